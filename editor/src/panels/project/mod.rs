use super::Cx;

#[derive(Default)]
pub struct ProjectPanel {}

impl ProjectPanel {
    pub fn show(&mut self, _ui: &mut egui::Ui, _cx: &mut Cx<'_>) {}
}
