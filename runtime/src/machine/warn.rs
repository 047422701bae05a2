//! What goes wrong while playing. Each is said once for a step.

use cuewire_shared::diagnostic::Excess;
use cuewire_shared::{Code, Diagnostic, Time, limits};

use super::{Context, Machine, Mode};
use crate::Problem;
use crate::event::EventKind;
use crate::program::{ActorIx, Anchor, Extent, Lane, Slot, SlotKind, StepIx};
use crate::schedule::{Field, Serial};

impl Machine {
    fn warn(&mut self, cx: &mut Context<'_>, step: StepIx, field: &str, diagnostic: Diagnostic) {
        // A check wants the largest amount, which may come in a later lap.
        let is_measured = self.mode == Mode::Steered && diagnostic.excess.is_some();
        let key = (self.run.scene, step, diagnostic.code.as_str().to_owned());
        if is_measured || self.warned.insert(key) {
            let placed = self.playable(cx.story).program.blame(step, &[field], diagnostic);
            self.emit(
                cx,
                Some((Serial::default(), step)),
                self.skipping,
                EventKind::Problem(Problem::new(placed)),
            );
        }
    }

    pub(super) fn warn_late(&mut self, cx: &mut Context<'_>, index: StepIx, amount: Time) {
        let (step, locale) =
            (self.playable(cx.story).step(index), cx.story.locale_name(self.locales.voice));
        let (field, hint) = match (&step.anchor, &step.extent, &step.follow) {
            (Anchor::EndsAt(_), ..)
                if step.lane == Lane::Flow
                    && self.playable(cx.story).program.start != Some(index) =>
            {
                (
                    "ends_at",
                    "it cannot start before its wire arrives: shorten it or the step before it, or unwire it and pin it",
                )
            }
            (Anchor::EndsAt(_), ..) => (
                "ends_at",
                "shorten it, or move what it ends on later; it cannot start before a gate opens",
            ),
            (Anchor::At(_), ..) => ("at", "shorten what comes before it, or give it a later time"),
            (_, Extent::Until(_), _) => ("until", "end it at a time that is known before it comes"),
            (_, Extent::Length(_), _) => ("length", "give it a length of 0 or more"),
            _ => ("sync", "nothing can follow a step before that step starts"),
        };
        let millis = amount.as_micros() as f64 / 1000.0;
        let message = format!("`{}` is late by {millis} ms in {locale}", step.origin.local);
        let late = Diagnostic::new(Code::Late, message, hint).by(Excess::Time(amount));
        self.warn(cx, index, field, late.in_locale(locale));
    }

    pub(super) fn warn_unknown_time(&mut self, cx: &mut Context<'_>, step: StepIx, field: Field) {
        let field = match field {
            Field::At => "at",
            Field::EndsAt => "ends_at",
            Field::Length => "length",
            Field::Until => "until",
            Field::Sync => "sync",
            Field::Timeout => "timeout",
        };
        let name = &self.playable(cx.story).step(step).origin.local;
        let message = format!(
            "the `{field}` of `{name}` is ignored: it needs a time that is not known when the flow gets there"
        );
        let hint = "it may name a step on another branch; max(…) leaves out what is unknown";
        self.warn(cx, step, field, Diagnostic::new(Code::UnknownTime, message, hint));
    }

    pub(super) fn warn_arithmetic(&mut self, cx: &mut Context<'_>, step: StepIx) {
        let name = &self.playable(cx.story).step(step).origin.local;
        let message =
            format!("an expression of `{name}` has no usable result, so a stand-in is used");
        let hint = "look for a division by zero, a text that keeps growing, or a game's function of the wrong type";
        self.warn(cx, step, "action", Diagnostic::new(Code::Arithmetic, message, hint));
    }

    pub(super) fn report_past_limit(&mut self, cx: &mut Context<'_>, slot: Slot) {
        let program = self.playable(cx.story).program;
        let (section, origin) = match program.slot_kind(slot) {
            SlotKind::Step(step, _) => ("steps", &program.steps[step].origin),
            SlotKind::Timing(timing) => ("timings", &program.timings[timing].origin),
            SlotKind::Spare => return,
        };
        let message = format!("the times of `{}` add up to more than 1,000 hours", origin.local);
        let hint = "look for a wrong unit, or a time that is added again and again";
        let placed =
            program.blame_node(section, origin, &[], Diagnostic::new(Code::Limit, message, hint));
        self.emit(cx, None, self.skipping, EventKind::Problem(Problem::new(placed)));
    }

    pub(super) fn report_circle(
        &mut self,
        cx: &mut Context<'_>,
        step: StepIx,
        held: ActorIx,
        by: ActorIx,
    ) {
        let mistake = self.playable(cx.story).program.circle_of_holders(held, by);
        self.warn(cx, step, "action", mistake.coded(Code::Cycle));
    }

    pub fn report_stuck(&mut self, cx: &mut Context<'_>, step: StepIx) {
        let name = &self.playable(cx.story).step(step).origin.local;
        let visits = limits::VISITS_AT_ONCE;
        let message = format!(
            "the scene is stuck: the flow comes back to `{name}` again and again with no time passing"
        );
        let hint = format!(
            "put a step with a length, or a gate, in the loop; {visits} visits at one instant end the scene"
        );
        self.warn(cx, step, "next", Diagnostic::new(Code::Stuck, message, hint));
    }
}
