use super::Cx;

#[derive(Default)]
pub struct SearchPanel {}

impl SearchPanel {
    pub fn show(&mut self, _ui: &mut egui::Ui, _cx: &mut Cx<'_>) {}
}
