//! How long each line may last.

use std::collections::HashMap;

use cuewire_shared::time_expr::Edge;
use cuewire_shared::{Diagnostic, Time, limits};

use super::order::ReadingOrder;
use crate::Story;
use crate::program::{
    Act, Anchor, Extent, Follow, Formula, Lane, LocaleIx, Program, SceneIx, SlotKind, StepIx,
};
use crate::tooling::TakePlan;
use crate::tooling::routes::{Route, each_route};

/// A step's first cue on a route.
#[derive(Clone, Copy)]
struct Visit {
    start: Time,
    end: Time,
    /// When the stretch of the flow that was playing at its start was laid out.
    stretch: Time,
    /// When the flow's wire came to it.
    arrival: Time,
}

struct Visits<'a> {
    program: &'a Program,
    first: HashMap<StepIx, Visit>,
}

impl<'a> Visits<'a> {
    fn new(program: &'a Program, route: &Route) -> Self {
        let (mut first, mut stretch, mut arrival) = (HashMap::new(), Time::ZERO, Time::ZERO);
        for &(index, start, end) in &route.cues {
            let step = &program.steps[index];
            if step.lane == Lane::Flow && first.contains_key(&index) {
                stretch = start;
            }
            first.entry(index).or_insert(Visit { start, end, stretch, arrival });
            if step.lane == Lane::Flow {
                stretch = if step.is_fork() { end } else { stretch };
                arrival = match &step.follow {
                    Follow::AtEnd => end,
                    Follow::AtStart => start,
                    Follow::After(delay) => start + delay.constant,
                };
            }
        }
        Self { program, first }
    }

    /// A formula's value if `line` lasted `length`.
    fn eval(&self, time: &Formula, line: StepIx, length: Time, depth: usize) -> Option<Time> {
        time.eval(&|slot| match (self.program.slot_kind(slot), self.program.derived(slot)) {
            _ if slot == line.duration() => Some(length),
            (_, Some(inner)) => self.eval(inner, line, length, depth.checked_sub(1)?),
            (SlotKind::Step(step, edge), _) => self.first.get(&step).map(|visit| match edge {
                Edge::Start => visit.start,
                Edge::End => visit.end,
                Edge::Duration => visit.end - visit.start,
            }),
            (SlotKind::Timing(_) | SlotKind::Spare, None) => None,
        })
    }

    fn limit(&self, line: StepIx, reading: &ReadingOrder) -> Option<Time> {
        let (step, visit) = (&self.program.steps[line], self.first.get(&line)?);
        let at = |time, length| self.eval(time, line, length, limits::NESTING / 4);
        let deadline = match (&step.extent, &step.anchor) {
            (Extent::Length(_) | Extent::Until(_), _) => return Some(visit.end - visit.start),
            (_, Anchor::EndsAt(time)) => at(time, Time::ZERO)?,
            // A start that takes off the line's own duration is a lead-in too.
            (_, Anchor::At(time)) if at(time, Time::from_secs(1))? < at(time, Time::ZERO)? => {
                at(time, Time::ZERO)?
            }
            _ => return None,
        };
        let earliest = match reading.root[line] {
            Some(root) if root == line => visit.arrival,
            Some(root) => self.first.get(&root)?.stretch,
            None => Time::ZERO,
        };
        Some((deadline - earliest).max(Time::ZERO))
    }
}

/// For each line that has one, the tightest limit on any branch, in the source language.
pub(super) fn limits(
    story: &Story,
    scene: SceneIx,
    reading: &ReadingOrder,
) -> HashMap<StepIx, Time> {
    let (compiled, mut limits) = (&story.scene(scene).compiled, HashMap::<_, Time>::new());
    let timed = compiled.program.indexed_steps().filter(|(_, step)| {
        matches!(step.act, Act::Say(_))
            && !matches!((&step.extent, &step.anchor), (Extent::Natural, Anchor::Wire))
    });
    let timed: Vec<_> = timed.map(|(line, _)| line).collect();
    if timed.is_empty() || compiled.diagnostics.iter().any(Diagnostic::is_error) {
        return limits;
    }
    each_route(story, scene, LocaleIx::SOURCE, TakePlan::DEFAULT_WAIT, &mut |route| {
        let visits = Visits::new(&compiled.program, route);
        let whole = |line: &&StepIx| visits.first.get(line).map(|v| v.end) != route.cut_at;
        for &line in timed.iter().filter(whole) {
            if let Some(limit) = visits.limit(line, reading) {
                limits.entry(line).and_modify(|least| *least = limit.min(*least)).or_insert(limit);
            }
        }
    });
    limits
}
