use super::Cx;

#[derive(Default)]
pub struct AssetsPanel {}

impl AssetsPanel {
    pub fn show(&mut self, _ui: &mut egui::Ui, _cx: &mut Cx<'_>) {}
}
