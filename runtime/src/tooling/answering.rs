//! Changes what a take answers.

use cuewire_shared::Time;
use cuewire_shared::doc::{Answer, Exit, Take};

use super::{CueSpan, TakePlan};

/// `take` with its answer to one visit of a gate changed.
fn answered(take: &Take, plan: &TakePlan, gate: &CueSpan, change: impl Fn(&mut Answer)) -> Take {
    let mut take = take.clone();
    let Some((visit, _)) = gate.answer else { return take };
    let answers = take.answers.get_or_default(plan.answer_key(&gate.scene, &gate.step));
    answers.resize(answers.len().max(visit + 1), Answer::default());
    change(&mut answers[visit]);
    while answers.pop_if(|answer| *answer == Answer::default()).is_some() {}
    take.answers.retain(|_, answers| !answers.is_empty());
    take
}

/// `option` counts from 0. A wait that ran the choice's time out is dropped, or it would win.
pub fn choosing(take: &Take, plan: &TakePlan, gate: &CueSpan, option: usize) -> Take {
    answered(take, plan, gate, |answer| {
        answer.option = u32::try_from(option + 1).ok();
        if has_timed_out(gate) {
            let half = (gate.end - gate.start).scaled(0.5);
            answer.wait = (half < plan.wait).then(|| half.to_string().into());
        }
    })
}

/// With the gate opening `length` after its start, if its time does not run out first.
pub fn lasting(take: &Take, plan: &TakePlan, gate: &CueSpan, length: Time) -> Take {
    let wait = length.max(Time::ZERO) - gate.natural.unwrap_or_default();
    answered(take, plan, gate, |answer| answer.wait = Some(wait.to_string().into()))
}

pub fn has_timed_out(gate: &CueSpan) -> bool {
    matches!(gate.answer, Some((_, Exit::Timeout)))
}
