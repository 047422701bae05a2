use super::Cx;

#[derive(Default)]
pub struct GraphPanel {}

impl GraphPanel {
    pub fn paste_spot(&self) -> Option<cuewire_shared::Point> {
        None
    }

    pub fn show(&mut self, _ui: &mut egui::Ui, _cx: &mut Cx<'_>) {}
}
