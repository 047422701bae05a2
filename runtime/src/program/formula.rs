use cuewire_shared::Time;
use cuewire_shared::time_expr::{Sign, Term, TimeExpr, TimeRef};

use super::Slot;

/// A time expression with its names resolved.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Formula {
    pub constant: Time,
    pub terms: Vec<(Sign, Operand)>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Operand {
    Slot(Slot),
    Max(Vec<Formula>),
}

impl Formula {
    pub fn of(slot: Slot) -> Self {
        Self { constant: Time::ZERO, terms: vec![(Sign::Plus, Operand::Slot(slot))] }
    }

    /// `None` if a name does not resolve. Every name is tried even so, so that each is reported.
    pub fn from_expr(
        expr: &TimeExpr,
        resolve: &mut impl FnMut(&TimeRef) -> Option<Self>,
    ) -> Option<Self> {
        let (mut formula, mut whole) = (Self::default(), true);
        for (sign, term) in &expr.terms {
            match term {
                Term::Amount(amount) => formula.constant += signed(*sign, *amount),
                Term::Ref(time) => match resolve(time) {
                    Some(part) => formula.push(*sign, part),
                    None => whole = false,
                },
                Term::Max(options) => {
                    let resolved: Vec<_> =
                        options.iter().filter_map(|o| Self::from_expr(o, resolve)).collect();
                    whole &= resolved.len() == options.len();
                    formula.terms.push((*sign, Operand::Max(resolved)));
                }
            }
        }
        whole.then_some(formula)
    }

    pub fn push(&mut self, sign: Sign, other: Self) {
        let combined = |inner| if inner == sign { Sign::Plus } else { Sign::Minus };
        self.constant += signed(sign, other.constant);
        self.terms.extend(other.terms.into_iter().map(|(inner, term)| (combined(inner), term)));
    }

    pub fn for_each_slot(&self, visit: &mut impl FnMut(Slot)) {
        for (_, operand) in &self.terms {
            match operand {
                Operand::Slot(slot) => visit(*slot),
                Operand::Max(options) => options.iter().for_each(|o| o.for_each_slot(visit)),
            }
        }
    }

    /// The value, with `max` leaving out what is unknown.
    pub fn eval(&self, known: &impl Fn(Slot) -> Option<Time>) -> Option<Time> {
        self.terms.iter().try_fold(self.constant, |sum, (sign, operand)| {
            let value = match operand {
                Operand::Slot(slot) => known(*slot),
                Operand::Max(options) => options.iter().filter_map(|o| o.eval(known)).max(),
            };
            Some(sum + signed(*sign, value?))
        })
    }
}

pub(crate) fn signed(sign: Sign, time: Time) -> Time {
    match sign {
        Sign::Plus => time,
        Sign::Minus => -time,
    }
}

/// For each slot, a list of slots, packed into one allocation.
#[derive(Clone, Debug, Default)]
pub(crate) struct SlotLists {
    starts: Vec<u32>,
    items: Vec<Slot>,
}

impl SlotLists {
    /// From pairs of a slot and an item of its list. Each list keeps the pairs' order.
    pub fn new(slots: usize, pairs: &[(Slot, Slot)]) -> Self {
        if pairs.is_empty() {
            return Self::default();
        }
        let mut starts = vec![0; slots + 1];
        for (slot, _) in pairs {
            starts[*slot] += 1;
        }
        for index in 1..=slots {
            starts[index] += starts[index - 1];
        }
        let mut items = vec![Slot(0); pairs.len()];
        for (slot, item) in pairs.iter().rev() {
            starts[*slot] -= 1;
            items[starts[*slot] as usize] = *item;
        }
        Self { starts, items }
    }

    #[inline]
    pub fn of(&self, slot: Slot) -> &[Slot] {
        match self.starts.get(slot.0 as usize..) {
            Some(&[first, end, ..]) => &self.items[first as usize..end as usize],
            _ => &[],
        }
    }
}
