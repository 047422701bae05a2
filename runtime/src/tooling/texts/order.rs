//! The order in which a reader of the script meets scenes and steps.

use cuewire_shared::Time;
use cuewire_shared::doc::Exit;
use cuewire_shared::time_expr::Edge;

use crate::Story;
use crate::program::{
    Act, Anchor, Formula, Lane, LocaleIx, Program, SceneIx, SlotKind, Step, StepIx, TextIx,
};
use crate::story::Locales;
use cuewire_shared::doc::TextField;

/// Each node that `roots` lead to, after all that leads to it other than by a loop.
fn in_wire_order(
    count: usize,
    roots: impl Iterator<Item = usize>,
    successors: impl Fn(usize) -> Vec<usize>,
) -> Vec<usize> {
    let (mut order, mut seen) = (Vec::new(), vec![false; count]);
    for root in roots {
        if std::mem::replace(&mut seen[root], true) {
            continue;
        }
        let (from, mut path) = (order.len(), vec![(root, successors(root))]);
        while let Some((node, pending)) = path.last_mut() {
            match pending.pop() {
                Some(next) if std::mem::replace(&mut seen[next], true) => {}
                Some(next) => path.push((next, successors(next))),
                None => {
                    order.push(*node);
                    path.pop();
                }
            }
        }
        order[from..].reverse();
    }
    order
}

pub(super) fn scenes(story: &Story) -> Vec<SceneIx> {
    let (count, place) = (story.scenes().count(), |name: &str| story.find_scene(name));
    let first = story.first_scene().and_then(place).map(|scene| scene.0 as usize);
    let order = in_wire_order(count, first.into_iter().chain(0..count), |scene| {
        let named = story.scene(SceneIx::new(scene)).compiled.read.iter();
        named.filter_map(|(name, _)| Some(place(name)?.0 as usize)).collect()
    });
    order.into_iter().map(SceneIx::new).collect()
}

pub(super) struct ReadingOrder {
    pub steps: Vec<StepIx>,
    /// By step, the last text that is read on the first way there.
    pub before: Vec<Option<TextIx>>,
    /// By step, the step of the flow that it is, or is pinned to through any others.
    pub root: Vec<Option<StepIx>>,
}

/// The first step other than `own` that a formula reads, looking through timings.
fn first_read(program: &Program, formula: &Formula, own: StepIx) -> Option<(StepIx, Edge)> {
    let (mut formulas, mut found) = (vec![formula], None);
    for place in 0..cuewire_shared::limits::NESTING {
        formulas.get(place).copied()?.for_each_slot(&mut |slot| match program.slot_kind(slot) {
            SlotKind::Step(step, edge) if step != own && edge != Edge::Duration => {
                found.get_or_insert((step, edge));
            }
            SlotKind::Step(..) | SlotKind::Spare => {}
            SlotKind::Timing(_) => formulas.extend(program.derived(slot)),
        });
        if found.is_some() {
            break;
        }
    }
    found
}

fn spoken(step: &Step) -> Option<TextIx> {
    let (field, text) = step.act.facts().text?;
    (field != TextField::Caption).then_some(text)
}

impl ReadingOrder {
    pub fn new(story: &Story, scene: SceneIx) -> Self {
        let data = story.scene(scene);
        let program = &data.compiled.program;
        let count = program.steps.len();
        let entries = data.entries.iter().filter_map(|name| program.step_named(name));
        let on_flow = program.indexed_steps().filter(|(_, step)| step.lane == Lane::Flow);
        let roots = program.start.into_iter().chain(entries).chain(on_flow.map(|(at, _)| at));
        let flow = in_wire_order(count, roots.map(|step| step.0 as usize), |step| {
            let step = &program.steps[step];
            step.exits().filter_map(|exit| Some(step.target(exit)?.0 as usize)).collect()
        });
        let flow: Vec<_> = flow.into_iter().map(StepIx::new).collect();
        let mut playable =
            Self { steps: Vec::new(), before: vec![None; count], root: vec![None; count] };
        playable.place(story, scene, &flow);
        playable.follow_lines(program);
        playable
    }

    /// Puts each pinned step beside the step that it is pinned to.
    fn place(&mut self, story: &Story, scene: SceneIx, flow: &[StepIx]) {
        let source = story.playable(scene, Locales::both(LocaleIx::SOURCE));
        let (program, count) = (source.program, self.root.len());
        let (mut leading, mut trailing) = (vec![Vec::new(); count], vec![Vec::new(); count]);
        let mut by_clock = Vec::new();
        let pinned = || program.indexed_steps().filter(|(_, step)| step.lane != Lane::Flow);
        for (index, step) in pinned() {
            match (step.after, &step.anchor) {
                (Some(after), _) => trailing[after].push(index),
                (None, Anchor::At(time) | Anchor::EndsAt(time)) => {
                    let leads =
                        matches!(step.anchor, Anchor::EndsAt(_)) || time.constant < Time::ZERO;
                    match first_read(program, time, index) {
                        Some((to, Edge::Start)) if leads => leading[to].push(index),
                        Some((to, _)) => trailing[to].push(index),
                        None => by_clock.push((time.constant, index)),
                    }
                }
                (None, Anchor::Wire) => {}
            }
        }
        // Natural lengths tell well enough where a step that is pinned to the clock belongs.
        by_clock.sort();
        let (mut by_clock, mut clock) = (by_clock.into_iter().peekable(), Time::ZERO);
        let mut tops = Vec::new();
        for &step in flow {
            tops.extend(std::iter::from_fn(|| Some(by_clock.next_if(|(at, _)| *at < clock)?.1)));
            tops.push(step);
            clock += source.natural_length(step).unwrap_or_default();
        }
        tops.extend(by_clock.map(|(_, step)| step).chain(pinned().map(|(step, _)| step)));
        let mut placed = vec![false; count];
        for top in tops {
            let root = Some(top).filter(|top| program.steps[*top].lane == Lane::Flow);
            let mut pending = vec![(top, false)];
            while let Some((step, is_due)) = pending.pop() {
                if is_due {
                    self.steps.push(step);
                    self.root[step] = root;
                } else if !std::mem::replace(&mut placed[step], true) {
                    pending.extend(trailing[step].iter().rev().map(|step| (*step, false)));
                    pending.push((step, true));
                    pending.extend(leading[step].iter().rev().map(|step| (*step, false)));
                }
            }
        }
    }

    fn follow_lines(&mut self, program: &Program) {
        let (mut latest, mut wired) = (None, vec![false; self.before.len()]);
        for &index in &self.steps {
            let step = &program.steps[index];
            if !std::mem::replace(&mut wired[index], true) {
                self.before[index] = latest;
            }
            latest = spoken(step).or(self.before[index]);
            for exit in step.exits() {
                let Some(next) = step.target(exit).filter(|next| !wired[*next]) else { continue };
                wired[next] = true;
                self.before[next] = if let (Act::Choice(choice), Exit::Case(at)) = (&step.act, exit)
                {
                    choice.options.get(at).map(|option| option.text)
                } else {
                    latest
                };
            }
        }
    }
}
