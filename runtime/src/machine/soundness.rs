//! Whether a machine that was read from a save can be played without a panic.
//!
//! The audit bounds every index and number. What is left is where two fields must agree.

use super::{Machine, Mode};
use crate::save::is_within_bounds;
use crate::story::Story;

impl Machine {
    /// Its scenes must be the story's already.
    pub fn is_sound(&self, story: &Story) -> bool {
        let (program, stage) = (self.script(story).program, &self.run.stage);
        // These name steps of other scenes too, or hold any number, and none is used as an index.
        let (entered, warned, memory, epoch, awaited_arguments) = Default::default();
        let rest = Self { entered, warned, memory, epoch, awaited_arguments, ..self.clone() };
        let has_its_poses = stage.bearings.iter().zip(&program.actors).all(|(bearing, actor)| {
            let poses = [bearing.now().pose, bearing.now().travel_pose];
            poses.iter().flatten().all(|pose| pose.0 < actor.poses.len())
        });
        let menu = self.gate().and_then(|gate| gate.menu.as_deref());
        let options = menu.into_iter().flat_map(|menu| &menu.options).map(|(text, _)| text);
        let mut texts = (stage.overlays.present.values().flat_map(|shown| &shown.text))
            .chain(menu.and_then(|menu| menu.prompt.as_ref()))
            .chain(options);
        self.mode == Mode::Live
            && is_within_bounds(&rest, program)
            && self.run.layout.is_sound(program)
            && stage.channels.len() == program.channels.len()
            && stage.bearings.len() == program.actors.len()
            && has_its_poses
            && stage.portraits.now().iter().flat_map(|box_| box_.lit).all(|seat| seat < 2)
            && stage.lines.present.values().all(|line| line.is_sound())
            && texts.all(|text| text.is_sound())
    }
}
