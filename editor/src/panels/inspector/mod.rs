use super::Cx;

#[derive(Default)]
pub struct InspectorPanel {}

impl InspectorPanel {
    pub fn show(&mut self, _ui: &mut egui::Ui, _cx: &mut Cx<'_>) {}
}
