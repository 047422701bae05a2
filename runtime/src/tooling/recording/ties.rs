//! Which times of a scene are tied to others, so that an edit cannot just move them along.

use std::collections::BTreeSet;

use cuewire_shared::time_expr::{Edge, Sign};

use crate::program::{Extent, Formula, Operand, Program, Slot, SlotKind, StepIx};

/// A time that is worked out through more timings than this is taken to be tied to all.
const MOST_TIMINGS: usize = 200;

/// The first and the last of some sections.
type Span = Option<(usize, usize)>;

fn joined(a: Span, b: Span) -> Span {
    a.into_iter().chain(b).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}

/// The steps whose duration some time reads. That is known before they play.
pub(super) fn measured_steps(program: &Program) -> BTreeSet<StepIx> {
    let of_timings = program.timings.iter().flat_map(|timing| &timing.formula);
    let mut measured = BTreeSet::new();
    for formula in program.steps.iter().flat_map(|step| step.formulas()).chain(of_timings) {
        formula.for_each_slot(&mut |slot| {
            if let SlotKind::Step(step, Edge::Duration) = program.slot_kind(slot) {
                measured.insert(step);
            }
        });
    }
    measured
}

/// For each section, given by its steps, whether some time from it on is counted from an earlier
/// section, or from the scene's start.
pub(super) fn tied_sections(program: &Program, sections: &[&[StepIx]]) -> Vec<bool> {
    let mut spans = vec![None; program.steps.len()];
    for (section, steps) in sections.iter().enumerate() {
        steps.iter().for_each(|it| spans[*it] = joined(spans[*it], Some((section, section))));
    }
    let mut tied = vec![false; sections.len()];
    for (index, step) in program.indexed_steps() {
        let mut reading = Reading { program, spans: &spans, read: None, timings: 0 };
        let (mut moments, mut lengths) = (Vec::from_iter(step.anchor.formula()), Vec::new());
        match &step.extent {
            Extent::Until(until) => moments.push(until),
            Extent::Length(length) if !length.terms.is_empty() => {
                // It ends so long after its start, which may be sections before that is known.
                reading.read = spans[index];
                lengths.push(&**length);
            }
            Extent::Length(_) | Extent::Natural => {}
        }
        reading.read = joined(reading.read, step.after.and_then(|before| spans[before]));
        lengths.extend(step.after.and_then(|before| program.steps[before].follow.delay()));
        lengths.extend(step.follow.delay());
        lengths.extend(step.timeout.as_deref().map(|(after, _)| after));
        let wanted = moments.iter().map(|it| (it, 1)).chain(lengths.iter().map(|it| (it, 0)));
        // Not `any`: each must be read, since that notes which sections it reaches.
        let is_fixed = wanted.filter(|(it, slope)| reading.slope(it) != Some(*slope)).count() > 0;
        let first = if is_fixed { Some(0) } else { reading.read.map(|read| read.0) };
        let last = match reading.timings > MOST_TIMINGS {
            true => Some(sections.len() - 1),
            false => joined(reading.read, spans[index]).map(|span| span.1),
        };
        if let Some((first, last)) = first.zip(last) {
            tied[first + 1..=last].fill(true);
        }
    }
    tied
}

struct Reading<'a> {
    program: &'a Program,
    spans: &'a Vec<Span>,
    /// Of the steps whose times it has read.
    read: Span,
    timings: usize,
}

impl Reading<'_> {
    /// How far a formula moves when every start and end moves by one; `None` if that varies.
    fn slope(&mut self, formula: &Formula) -> Option<i64> {
        let terms = formula.terms.iter().map(|(sign, operand)| {
            let slope = match operand {
                Operand::Slot(slot) => self.slope_of(*slot),
                Operand::Max(options) => {
                    let slopes = Vec::from_iter(options.iter().map(|option| self.slope(option)));
                    slopes.first().filter(|first| slopes.iter().all(|it| it == *first)).copied()?
                }
            };
            Some(if *sign == Sign::Plus { slope? } else { -slope? })
        });
        // Every term is read, even after one that varies.
        Vec::from_iter(terms).into_iter().sum()
    }

    fn slope_of(&mut self, slot: Slot) -> Option<i64> {
        let program = self.program;
        let derived = program.derived(slot).filter(|formula| !formula.terms.is_empty());
        self.timings += usize::from(derived.is_some());
        (self.timings <= MOST_TIMINGS).then_some(())?;
        if let SlotKind::Step(step, edge) = program.slot_kind(slot) {
            self.read = joined(self.read, self.spans[step]);
            if edge != Edge::Duration {
                return Some(1);
            }
        }
        derived.map_or(Some(0), |formula| self.slope(formula))
    }
}
