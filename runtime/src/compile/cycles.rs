//! Finds times that depend on each other in a circle.

use std::collections::BTreeSet;

use cuewire_shared::Code;
use cuewire_shared::doc::Name;
use cuewire_shared::time_expr::Edge;

use super::{Compiler, Place};
use crate::program::Length;
use crate::program::{Act, Extent, Lane, Slot, SlotKind, SlotLists, StepIx};

/// More would only repeat the same knot.
const MOST_REPORTED: usize = 20;
const MOST_NAMED: usize = 12;

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    New,
    OnPath,
    Done,
}

/// Walks depth first without recursion. `edge` gets the path so far, the node that the edge
/// leads to, and whether that node is on the path.
fn walk(
    lists: &SlotLists,
    count: usize,
    roots: impl Iterator<Item = Slot>,
    mut edge: impl FnMut(&[(Slot, usize)], Slot, bool),
) {
    let mut marks = vec![Mark::New; count];
    let mut path = Vec::new();
    for root in roots {
        if marks[root] == Mark::New {
            marks[root] = Mark::OnPath;
            path.push((root, 0));
        }
        while let Some((node, taken)) = path.last_mut() {
            let Some(&next) = lists.of(*node).get(*taken) else {
                marks[*node] = Mark::Done;
                path.pop();
                continue;
            };
            *taken += 1;
            edge(&path, next, marks[next] == Mark::OnPath);
            if marks[next] == Mark::New {
                marks[next] = Mark::OnPath;
                path.push((next, 0));
            }
        }
    }
}

impl Compiler<'_> {
    pub(super) fn find_cycles(&mut self, entries: &BTreeSet<Name>, inputs: Vec<(Slot, Slot)>) {
        let count = self.program.slot_count();
        let mut pairs = self.forward_wires(entries);
        pairs.reserve(count + inputs.len());
        pairs.extend(inputs);
        for (own, step) in self.program.indexed_steps() {
            pairs.push((own.end(), own.start()));
            let measured = match (step.act.facts().length, &step.extent) {
                (_, Extent::Until(_)) | (Length::Travel | Length::Open, Extent::Natural) => true,
                (Length::Template(instance), _) => instance.inline,
                _ => false,
            };
            pairs.extend(measured.then_some((own.duration(), own.end())));
            if let Act::Return(user) = step.act {
                pairs.push((user.end(), own.start()));
            }
        }
        let mut circles: Vec<Vec<Slot>> = Vec::new();
        let roots = (0..count).map(Slot::new);
        walk(&SlotLists::new(count, &pairs), count, roots, |path, next, closes| {
            if closes && circles.len() < MOST_REPORTED {
                let slots = path.iter().map(|(slot, _)| *slot);
                circles.push(slots.skip_while(|slot| *slot != next).collect());
            }
        });
        circles.iter().for_each(|circle| self.report_circle(circle));
    }

    /// For each wire of the flow that closes no loop, the start that it sets and what that needs.
    fn forward_wires(&self, entries: &BTreeSet<Name>) -> Vec<(Slot, Slot)> {
        let program = &self.program;
        let mut wires = Vec::with_capacity(program.steps.len());
        for (own, step) in program.indexed_steps().filter(|(_, step)| step.lane == Lane::Flow) {
            let targets = step.exits().filter_map(|exit| step.target(exit));
            wires.extend(targets.map(|target| (own.start(), target.start())));
        }
        let entries = entries.iter().filter_map(|name| program.step_named(name));
        let roots = program.start.into_iter().chain(entries).map(StepIx::start);
        let count = program.slot_count();
        let mut pairs = Vec::with_capacity(count);
        walk(&SlotLists::new(count, &wires), count, roots, |path, next, closes| {
            if let (Some((from, _)), false) = (path.last(), closes)
                && let SlotKind::Step(from, _) = program.slot_kind(*from)
            {
                program.steps[from]
                    .for_each_follow_slot(from, &mut |slot| pairs.push((next, slot)));
            }
        });
        pairs
    }

    fn slot_name(&self, slot: Slot) -> String {
        match self.program.slot_kind(slot) {
            SlotKind::Timing(timing) => self.program.timings[timing].origin.name.to_string(),
            SlotKind::Spare => String::new(),
            SlotKind::Step(step, edge) => {
                format!("{}:{}", edge.as_str(), self.program.steps[step].name())
            }
        }
    }

    fn report_circle(&mut self, circle: &[Slot]) {
        let Some(first) = circle.first() else { return };
        let mut names: Vec<_> =
            circle.iter().take(MOST_NAMED).map(|s| self.slot_name(*s)).collect();
        if circle.len() > MOST_NAMED {
            names.push(format!("{} more", circle.len() - MOST_NAMED));
        }
        names.push(self.slot_name(*first));
        let cause =
            format!("these times wait for each other in a circle: {}", names.join(" needs "));
        // A wired step whose own field reads a time of the circle is waiting for its successor.
        let members: BTreeSet<Slot> = circle.iter().copied().collect();
        let lead_in = circle.iter().find_map(|slot| {
            let SlotKind::Step(step, edge) = self.program.slot_kind(*slot) else { return None };
            let mut reads_later = false;
            self.for_each_input(*slot, &mut |input| {
                reads_later |=
                    members.contains(&input) && input != step.start() && input != step.end();
            });
            let wired = self.program.steps[step].lane == Lane::Flow
                && self.program.steps[step].next.is_some();
            (reads_later && wired).then_some((step, edge))
        });
        let (place, hint) = match (lead_in, self.program.slot_kind(*first)) {
            (Some((step, edge)), _) => {
                let name = self.name_of(step);
                let hint = match edge {
                    Edge::Start => format!(
                        "`{name}` waits for a step that is wired after it: unwire it and pin it"
                    ),
                    _ => format!(
                        "give `{name}` `sync: Async`, so that the flow goes on while it lasts"
                    ),
                };
                (Place::Step(step, ""), hint)
            }
            (None, SlotKind::Step(step, _)) => (Place::Step(step, ""), BREAK_HINT.to_owned()),
            (None, SlotKind::Timing(timing)) => (Place::Timing(timing, ""), BREAK_HINT.to_owned()),
            (None, SlotKind::Spare) => return,
        };
        self.wrong(place, Code::Cycle, cause, hint);
    }
}

const BREAK_HINT: &str = "base one of them on a fixed time, or on a step outside the circle";
