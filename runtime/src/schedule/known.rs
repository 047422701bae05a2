//! Which times are known. Each slot counts the inputs that it lacks, so nothing is searched.

use std::collections::{HashMap, VecDeque};
use std::num::NonZeroU64;

use cuewire_shared::Time;
use serde::{Deserialize, Serialize};

use crate::program::{Formula, Program, Slot};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Known {
    values: Vec<MaybeTime>,
    missing: Vec<u32>,
    /// Slots whose last input has just become known.
    pub ready: VecDeque<Slot>,
}

/// An `Option<Time>` in half the memory, since there are three for each step.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Option<Time>", into = "Option<Time>")]
struct MaybeTime(Option<NonZeroU64>);

impl From<Option<Time>> for MaybeTime {
    #[inline]
    fn from(time: Option<Time>) -> Self {
        let from_earliest = |time: Time| time.as_micros().abs_diff(i64::MIN).max(1);
        Self(time.map(from_earliest).and_then(NonZeroU64::new))
    }
}

impl From<MaybeTime> for Option<Time> {
    #[inline]
    fn from(MaybeTime(time): MaybeTime) -> Self {
        time.map(|micros| Time::from_micros(i64::MIN.wrapping_add_unsigned(micros.get())))
    }
}

impl Known {
    pub fn new(program: &Program) -> Self {
        let values = vec![MaybeTime(None); program.slot_count()];
        Self { values, missing: program.needs.clone(), ready: VecDeque::new() }
    }

    /// Whether the counts are those that the values give.
    pub fn is_valid(&self, program: &Program) -> bool {
        let mut again = Self::new(program);
        for slot in (0..self.values.len().min(again.values.len())).map(Slot::new) {
            self.get(slot).into_iter().for_each(|value| again.set(program, slot, value));
        }
        (&again.values, &again.missing) == (&self.values, &self.missing)
    }

    #[inline]
    pub fn get(&self, slot: Slot) -> Option<Time> {
        self.values[slot].into()
    }

    pub fn has_inputs(&self, slot: Slot) -> bool {
        self.missing.get(slot.0 as usize).is_none_or(|missing| *missing == 0)
    }

    #[inline]
    pub fn set(&mut self, program: &Program, slot: Slot, value: Time) {
        if std::mem::replace(&mut self.values[slot], Some(value).into()).0.is_some() {
            return;
        }
        for &dependent in program.dependents.of(slot) {
            self.missing[dependent] -= 1;
            if self.missing[dependent] == 0 {
                self.ready.push_back(dependent);
            }
        }
    }

    /// Makes a time unknown again, with the timings and lengths that were worked out from it.
    pub fn unset(&mut self, program: &Program, slot: Slot) {
        let mut pending = Vec::new();
        let mut next = Some(slot);
        while let Some(slot) = next {
            if self.values[slot].0.take().is_some() {
                for &dependent in program.dependents.of(slot) {
                    self.missing[dependent] += 1;
                    pending.extend(program.derived(dependent).map(|_| dependent));
                }
            }
            next = pending.pop();
        }
    }

    /// The value of a formula whose inputs are all known.
    pub fn exactly(&self, formula: &Formula) -> Option<Time> {
        formula.eval(&|slot| self.get(slot))
    }

    /// The value as the flow takes it: `max` leaves out what is unknown, inside timings too.
    pub fn leniently(&self, program: &Program, formula: &Formula) -> Option<Time> {
        let mut pending = Vec::new();
        let push_unknown = |formula: &Formula, pending: &mut Vec<_>| {
            formula.for_each_slot(&mut |slot| {
                pending.extend(self.get(slot).is_none().then_some((slot, false)))
            });
        };
        push_unknown(formula, &mut pending);
        if pending.is_empty() {
            return self.exactly(formula);
        }
        let mut worked_out: HashMap<Slot, Option<Time>> = HashMap::new();
        let value = |done: &HashMap<_, Option<Time>>, formula: &Formula| {
            formula.eval(&|slot| self.get(slot).or_else(|| *done.get(&slot)?))
        };
        while let Some((slot, inputs_done)) = pending.pop() {
            let Some(derived) = program.derived(slot) else { continue };
            if inputs_done {
                worked_out.insert(slot, value(&worked_out, derived));
            } else if let std::collections::hash_map::Entry::Vacant(entry) = worked_out.entry(slot)
            {
                entry.insert(None);
                pending.push((slot, true));
                push_unknown(derived, &mut pending);
            }
        }
        value(&worked_out, formula)
    }
}
