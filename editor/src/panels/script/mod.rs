pub mod thread;

use super::Cx;

#[derive(Default)]
pub struct ScriptPanel {}

impl ScriptPanel {
    pub fn show(&mut self, _ui: &mut egui::Ui, _cx: &mut Cx<'_>) {}
}
