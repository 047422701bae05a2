use super::Cx;

#[derive(Default)]
pub struct TimelinePanel {}

impl TimelinePanel {
    pub fn show(&mut self, _ui: &mut egui::Ui, _cx: &mut Cx<'_>) {}
}
