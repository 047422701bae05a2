use super::Cx;

#[derive(Default)]
pub struct StagePanel {}

impl StagePanel {
    pub fn show(&mut self, _ui: &mut egui::Ui, _cx: &mut Cx<'_>) {}
}
