//! The live link's commands.

use std::sync::Arc;

use cuewire_link::editor::{Order, Pace, StepId};
use cuewire_workbench::LiveCommand;

use super::App;
use super::session::Session;
use crate::context::Pane;

impl App {
    pub(super) fn toggle_link(&mut self) {
        let Some(Session { bench, .. }) = &mut self.session else { return };
        if bench.live().is_some() {
            bench.turn_link_off();
            return self.tell("The live link is off.");
        }
        let ctx = self.ctx.clone();
        match bench.turn_link_on(&self.home, Arc::new(move || ctx.request_repaint())) {
            Ok(()) => self.prefs.layout.bring_forward(Pane::Link),
            Err(mistake) => self.warn(&mistake),
        }
    }

    pub(super) fn toggle_following(&mut self) {
        let is_followed = self.bench().and_then(|it| it.live()).is_some_and(|it| it.is_followed);
        self.run(LiveCommand::Follow(!is_followed));
    }

    pub(super) fn toggle_game_pause(&mut self) {
        let pace = self.bench().and_then(|it| it.game()).map(|game| &game.status.pace);
        let is_going = matches!(pace, Some(Pace::Running | Pace::Stepping));
        self.run(LiveCommand::Order(if is_going { Order::Pause } else { Order::Resume }));
    }

    /// On every selected step, unless they all have one.
    pub(super) fn toggle_breakpoints(&mut self) {
        let Some((bench, scene)) = self.bench().and_then(|it| Some((it, it.scene()?))) else {
            return;
        };
        let steps = bench.selection().nodes().iter().filter(|node| scene.steps.contains_key(node));
        let steps = Vec::from_iter(
            steps.map(|step| StepId { scene: bench.scene_name().clone(), step: step.clone() }),
        );
        if steps.is_empty() {
            return self.tell("Only a step can have a breakpoint. Select one.");
        }
        let is_set = !steps.iter().all(|step| bench.breakpoints().contains(step));
        if is_set && bench.live().is_none() {
            self.tell("A game stops there once the live link is on. That is in the Play menu.");
        }
        steps.into_iter().for_each(|step| self.run(LiveCommand::SetBreakpoint(step, is_set)));
    }

    pub(super) fn hear_game(&mut self) {
        while let Some(news) = self.session.as_mut().and_then(|it| it.bench.hear_game()) {
            match news {
                Ok(text) => self.tell(text),
                Err(mistake) => self.warn(&mistake),
            }
        }
    }
}
