//! The open scene's cues along the working take, and the wires that lead from one to the next.

use cuewire_runtime::tooling::CueSpan;
use cuewire_shared::Time;
use cuewire_shared::doc::{ActionKind, Answer, Exit, Scene, Step};
use cuewire_tools::scene::diagram::Outlet;
use cuewire_workbench::relations::moment;
use cuewire_workbench::{Command, Edit, Link, Workbench};

use crate::actions::Flow;

pub use moment::own_cues;

pub fn all_cues(bench: &Workbench) -> &[CueSpan] {
    bench.preview().map_or(&[], |preview| &preview.recording.cues)
}

/// The scene's own cues that have begun by the playhead, the latest first.
pub fn begun(bench: &Workbench) -> impl Iterator<Item = &CueSpan> {
    let cues = all_cues(bench);
    let count = cues.partition_point(|cue| cue.start <= bench.transport().playhead);
    cues[..count].iter().rev().filter(|cue| moment::is_own(bench, cue))
}

/// The wire by which the take leaves a cue.
pub fn outlet_after(bench: &Workbench, place: usize) -> Option<Outlet> {
    let cue = all_cues(bench).get(place)?;
    let step = bench.scene()?.steps.get(&cue.step)?;
    let exit = match Flow::of(&step.action) {
        Flow::Jump(_) => return Some(outlet_before(bench, place)),
        Flow::Cases if cue.answer.is_none() => {
            let onward = own_cues(bench).find(|(later, cue)| *later > place && cue.on_flow);
            let onward = onward.map(|(_, cue)| &cue.step);
            step.each_exit().find(|(_, to)| *to == onward).map_or(Exit::Next, |e| e.0)
        }
        Flow::Next | Flow::Cases | Flow::Template(_) => {
            cue.answer.map_or(Exit::Next, |(_, exit)| exit)
        }
    };
    Some(Outlet::Exit(cue.step.clone(), exit))
}

/// The last wire of the flow before a cue. Past the last cue, that is the flow's end.
pub fn outlet_before(bench: &Workbench, place: usize) -> Outlet {
    let last = own_cues(bench).rfind(|(earlier, cue)| *earlier < place && cue.on_flow);
    last.and_then(|(earlier, _)| outlet_after(bench, earlier)).unwrap_or(Outlet::Start)
}

/// Where a step goes that should play at `time`, or as soon after as the flow allows.
pub fn outlet_at(bench: &Workbench, time: Time) -> Outlet {
    let is_ahead = |cue: &CueSpan| cue.on_flow && cue.start >= time && cue.end > time;
    let ahead = own_cues(bench).find(|(_, cue)| is_ahead(cue));
    outlet_before(bench, ahead.map_or(usize::MAX, |(place, _)| place))
}

/// Puts steps into a wire, in order, and selects the last.
pub fn insertion(scene: &Scene, outlet: Outlet, steps: impl IntoIterator<Item = Step>) -> Edit {
    // An option or a timeout with no wire of its own goes on by its step's `next`.
    let falls_to = match &outlet {
        Outlet::Exit(step, Exit::Case(_) | Exit::Timeout) if outlet.target(scene).is_none() => {
            let step = scene.steps.get(step);
            step.filter(|step| step.action.kind() != ActionKind::Branch)
                .and_then(|step| step.next.clone())
        }
        _ => None,
    };
    let wire = falls_to.map(|next| Edit::Wire(outlet.clone(), Some(next)));
    let links = std::iter::once(Link::After(outlet)).chain(std::iter::repeat(Link::Append));
    let added = steps.into_iter().zip(links).map(|(step, link)| Edit::add_step(step, link));
    Edit::Many(wire.into_iter().chain(added).collect())
}

/// Has the take answer this visit to a choice with an option, counted from 0.
pub fn answer(bench: &Workbench, cue: &CueSpan, option: usize) -> Option<Command> {
    let (visit, exit) = cue.answer?;
    cue.options.get(option).filter(|(_, is_open)| *is_open)?;
    let mut take = bench.take().clone();
    let key = bench.preview()?.plan.answer_key(&cue.scene, &cue.step);
    let answers = take.answers.get_or_default(key);
    answers.resize(answers.len().max(visit + 1), Answer::default());
    answers[visit].option = Some(option as u32 + 1);
    if exit == Exit::Timeout {
        answers[visit].wait = Some((cue.end - cue.start).scaled(0.5).to_string().into());
    }
    Some(Command::SetTake(take))
}

/// Where the stage shows all of a cue's words.
pub fn fully_shown(cue: &CueSpan) -> Time {
    (cue.end - Time::from_millis(1)).max(cue.start)
}
