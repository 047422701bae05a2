//! Puts wired boxes into columns, so that every wire leads to the right and as straight as it can.

use std::collections::BTreeMap;

/// A wire keeps a gap open in this many columns at most, which bounds the work.
const LONGEST_LANE: usize = 16;

/// Every wire leads to a later box of the list. Of two boxes that no wire leads to, the later goes on top.
pub(super) struct Wired {
    pub height: f64,
    /// How far below the box's input each wire leaves, and the box that it leads to.
    pub wires: Vec<(f64, usize)>,
}

/// A box, or a gap for the wires that pass a column on their way to one.
struct Slot {
    target: usize,
    height: f64,
    /// Where its top would make its wires level.
    wanted: f64,
}

/// Each box's column, from 0, and its top.
pub(super) fn place(boxes: &[Wired], gap: f64) -> Vec<(usize, f64)> {
    let mut placed = vec![(0, 0.0); boxes.len()];
    for (from, wired) in boxes.iter().enumerate() {
        for (_, to) in &wired.wires {
            placed[*to].0 = placed[*to].0.max(placed[from].0 + 1);
        }
    }
    // By column and target, the heights at which wires arrive.
    let mut arriving = BTreeMap::<usize, BTreeMap<usize, Vec<f64>>>::new();
    for first in (0..boxes.len()).filter(|at| placed[*at].0 == 0) {
        arriving.entry(0).or_default().insert(first, vec![0.0]);
    }
    while let Some((column, targets)) = arriving.pop_first() {
        let slot = |(target, wires): (usize, Vec<f64>)| Slot {
            target,
            height: if placed[target].0 == column { boxes[target].height } else { 0.0 },
            wanted: wires.iter().sum::<f64>() / wires.len() as f64,
        };
        let mut slots: Vec<_> = targets.into_iter().map(slot).collect();
        slots.sort_by(|a, b| a.wanted.total_cmp(&b.wanted).then(b.target.cmp(&a.target)));
        for (slot, top) in slots.iter().zip(stacked(&slots, gap)) {
            let passing = [(0.0, slot.target)];
            let is_box = placed[slot.target].0 == column;
            if is_box {
                placed[slot.target].1 = top;
            }
            for (offset, to) in if is_box { &boxes[slot.target].wires[..] } else { &passing } {
                let last = placed[*to].0;
                let next = if last - column > LONGEST_LANE { last } else { column + 1 };
                arriving.entry(next).or_default().entry(*to).or_default().push(top + offset);
            }
        }
    }
    placed
}

/// The tops nearest to those wanted at which no two overlap: slots that would are moved as one.
fn stacked(slots: &[Slot], gap: f64) -> Vec<f64> {
    let below =
        slots.iter().scan(0.0, |y, slot| Some(std::mem::replace(y, *y + slot.height + gap)));
    let below: Vec<f64> = below.collect();
    // Each run's size, and the sum of the shifts that its slots want.
    let mut runs: Vec<(usize, f64)> = Vec::new();
    for (slot, below) in slots.iter().zip(&below) {
        let mut run = (1, slot.wanted - below);
        while let Some(above) = runs.pop_if(|above| above.1 / above.0 as f64 > run.1 / run.0 as f64)
        {
            run = (run.0 + above.0, run.1 + above.1);
        }
        runs.push(run);
    }
    let shifts =
        runs.into_iter().flat_map(|(size, sum)| std::iter::repeat_n(sum / size as f64, size));
    shifts.zip(below).map(|(shift, below)| shift + below).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn placed(wires: &[&[usize]]) -> Vec<(usize, f64)> {
        let wired = |to: &&[usize]| Wired {
            height: 90.0,
            wires: (0..).map(f64::from).zip(to.iter().copied()).collect(),
        };
        place(&wires.iter().map(wired).collect::<Vec<_>>(), 10.0)
    }

    #[test]
    fn a_chain_is_level_and_branches_spread_in_the_order_of_their_ports() {
        assert_eq!(placed(&[&[1], &[2], &[]]), [(0, 0.0), (1, 0.0), (2, 0.0)]);
        assert_eq!(
            placed(&[&[2, 1], &[3], &[3], &[]]),
            [(0, 0.0), (1, 50.5), (1, -49.5), (2, 0.5)]
        );
    }

    #[test]
    fn a_wire_that_skips_a_column_pushes_its_box_aside() {
        assert_eq!(placed(&[&[2, 1], &[2], &[]])[1], (1, 5.5));
    }
}
