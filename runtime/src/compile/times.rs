//! Resolves time expressions, and works out which times wait for which.

use cuewire_shared::doc::{self, Action, SyncMode, TimeText};
use cuewire_shared::time_expr::{Edge, Sign, Term, TimeExpr, TimeRef};
use cuewire_shared::{Code, Mistake, Time, amount};

use super::{Compiler, Place};
use crate::program::Length;
use crate::program::{
    Act, Anchor, Extent, Follow, Formula, Lane, Node, ScopeIx, Slot, SlotKind, SlotLists, StepIx,
};

const MOST_AMOUNTS: usize = 256;

impl Compiler<'_> {
    pub(super) fn timings(&mut self) {
        for (index, source) in std::mem::take(&mut self.timing_sources).iter().enumerate() {
            let mut sum = Some(Formula::default());
            for (field, sign, text) in [
                ("base", Sign::Plus, &source.base),
                ("add", Sign::Plus, &source.add),
                ("subtract", Sign::Minus, &source.subtract),
            ] {
                let Some(text) = text else { continue };
                match (self.formula(Place::Timing(index, field), text), &mut sum) {
                    (Some(part), Some(sum)) => sum.push(sign, part),
                    _ => sum = None,
                }
            }
            self.program.timings[index].formula = sum;
        }
    }

    pub(super) fn step_times(&mut self, step: StepIx, source: &doc::Step) {
        let place = |field| Place::Step(step, field);
        let at = self.moment(place("at"), &source.at);
        let mut ends_at = self.moment(place("ends_at"), &source.ends_at);
        let until = self.moment(place("until"), &source.until);
        let length = source.length.as_ref().and_then(|text| self.formula(place("length"), text));
        let length = length.map(Box::new);
        for (both, first, second) in [
            (at.is_some() && ends_at.is_some(), "at", "ends_at"),
            (length.is_some() && until.is_some(), "length", "until"),
            (ends_at.is_some() && until.is_some(), "ends_at", "until"),
        ] {
            if both {
                let cause = format!("`{}` has both `{first}` and `{second}`", self.name_of(step));
                let hint = "keep one; to fix a start and an end, use `at` with `until`";
                self.wrong(place(second), Code::Misplaced, cause, hint);
                ends_at = None;
            }
        }
        let follow = match &source.sync {
            SyncMode::Wait => Follow::AtEnd,
            SyncMode::Async => Follow::AtStart,
            SyncMode::For(delay) => self
                .formula(place("sync"), delay)
                .map(Box::new)
                .map_or(Follow::AtStart, Follow::After),
        };
        let timeout =
            source.timeout.as_ref().and_then(|t| self.formula(place("timeout"), &t.after));
        let step = &mut self.program.steps[step];
        step.anchor = at.map(Anchor::At).or(ends_at.map(Anchor::EndsAt)).unwrap_or_default();
        step.extent = length.map(Extent::Length).or(until.map(Extent::Until)).unwrap_or_default();
        step.follow = follow;
        step.timeout = timeout.map(|after| Box::new((after, None)));
    }

    pub(super) fn linger_times(&mut self, step: StepIx) {
        let Act::Linger(line) = self.program.steps[step].act else { return };
        let source = self.sources[line].clone();
        let Some(Action::Say(say)) = source.as_deref().map(|source| &source.action) else { return };
        if let Some(until) = self.moment(Place::Action(line, "linger"), &say.linger) {
            let step = &mut self.program.steps[step];
            step.anchor = Anchor::At(Formula::of(line.end()).into());
            step.extent = Extent::Until(until);
        }
    }

    /// A fixed amount, where a relation would make no sense.
    pub(super) fn amount(&mut self, place: Place<'_>, text: Option<&TimeText>) -> Time {
        let parsed = text.and_then(|text| self.accept(place, Code::BadTime, amount::parse(text)));
        parsed.unwrap_or_default()
    }

    /// Where the times of a scope count from, if not from the scene's start.
    fn zero_of(&self, scope: ScopeIx) -> Option<Slot> {
        self.program.scopes[scope].used_by.map(StepIx::start)
    }

    /// A formula for a moment of the scene, rather than a length.
    fn moment(&mut self, place: Place<'_>, text: &Option<TimeText>) -> Option<Box<Formula>> {
        let mut formula = self.formula(place, text.as_ref()?)?;
        if let Some(zero) = self.zero_of(self.scope_of(place)) {
            formula.push(Sign::Plus, Formula::of(zero));
        }
        Some(formula.into())
    }

    fn formula(&mut self, place: Place<'_>, text: &TimeText) -> Option<Formula> {
        if let Some(&constant) = self.amounts.get(text) {
            return Some(Formula { constant, terms: Vec::new() });
        }
        let expr = self.accept(place, Code::BadTime, TimeExpr::parse(text))?;
        let formula = self.resolve(place, &expr)?;
        if matches!(expr.terms[..], [(_, Term::Amount(_))]) && self.amounts.len() < MOST_AMOUNTS {
            self.amounts.insert(text.clone(), formula.constant);
        }
        Some(formula)
    }

    fn resolve(&mut self, place: Place<'_>, expr: &TimeExpr) -> Option<Formula> {
        Formula::from_expr(expr, &mut |time| {
            let found = self.reference(self.scope_of(place), time);
            self.accept(place, Code::UnknownName, found)
        })
    }

    fn reference(&self, scope: ScopeIx, time: &TimeRef) -> Result<Formula, Mistake> {
        let name = &time.name;
        match (time.edge, self.node(scope, name)) {
            (None, Some(Node::Timing(timing))) => {
                Ok(Formula::of(self.program.timing_slot(timing as usize)))
            }
            (None, Some(Node::Step(_))) => Err(Mistake::new(
                format!("`{name}` is a step, which has several times"),
                format!("write start:{name}, end:{name} or duration:{name}"),
            )),
            (None, None) => Err(Mistake::new(
                format!("there is no timing `{name}`"),
                self.suggest(
                    name,
                    self.scopes[scope].scene.timings.names(),
                    "add it, or write start:step or end:step",
                ),
            )),
            (Some(_), Some(Node::Timing(_))) => Err(Mistake::new(
                format!("`{name}` is a timing, which is one time"),
                format!("write just {name}"),
            )),
            (Some(edge), _) => {
                let mut formula = Formula::of(self.step(scope, name)?.slot(edge));
                if let Some(zero) = self.zero_of(scope).filter(|_| edge != Edge::Duration) {
                    formula.push(Sign::Minus, Formula::of(zero));
                }
                Ok(formula)
            }
        }
    }

    /// The times that `slot` is worked out from, wires on the flow aside.
    pub(super) fn for_each_input(&self, slot: Slot, visit: &mut impl FnMut(Slot)) {
        let SlotKind::Step(own, edge) = self.program.slot_kind(slot) else {
            return self.program.derived(slot).into_iter().for_each(|f| f.for_each_slot(visit));
        };
        let step = &self.program.steps[own];
        match (edge, &step.anchor, &step.extent) {
            (Edge::Start, Anchor::At(formula) | Anchor::EndsAt(formula), _)
            | (Edge::End, _, Extent::Until(formula))
            | (Edge::Duration, _, Extent::Length(formula)) => formula.for_each_slot(visit),
            (Edge::End, _, Extent::Length(_)) => visit(own.duration()),
            _ => {}
        }
        if edge == Edge::Start {
            // A Move on the flow is measured as it is laid out, so its start waits for nothing.
            let measured = matches!(
                (step.act.facts().length, &step.extent),
                (Length::Travel, Extent::Natural)
            );
            if matches!(step.anchor, Anchor::EndsAt(_)) && !measured {
                visit(own.duration());
            }
            if let Some(before) = step.after {
                self.program.steps[before].for_each_follow_slot(before, visit);
            }
        }
    }

    /// Returns each slot with each of its inputs.
    pub(super) fn dependencies(&mut self) -> Vec<(Slot, Slot)> {
        let slots = self.program.slot_count();
        let (mut inputs, mut dependents, mut needs) =
            (Vec::with_capacity(slots / 3), Vec::with_capacity(slots / 3), vec![0; slots]);
        for slot in (0..slots).map(Slot::new) {
            // The flow lays its own steps out, and never waits.
            let waits = !matches!(self.program.slot_kind(slot), SlotKind::Step(step, Edge::Start)
                if self.program.steps[step].lane == Lane::Flow);
            self.for_each_input(slot, &mut |input| {
                inputs.push((slot, input));
                dependents.extend(waits.then_some((input, slot)));
                needs[slot] += u32::from(waits);
            });
        }
        self.program.dependents = SlotLists::new(slots, &dependents);
        self.program.needs = if dependents.is_empty() { Vec::new() } else { needs };
        inputs
    }
}
