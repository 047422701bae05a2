//! From an edit in a long scene to its preview.

use std::hint::black_box;
use std::time::Duration;

use cuewire_shared::doc::{Action, Name, Say, Scene, Step};
use cuewire_shared::{Time, file};
use cuewire_tools::scene::diagram::{Outlet, TimeField};
use cuewire_workbench::{Command, Edit, Link, Workbench};

use crate::measure::{race, time};
use crate::report::{Row, Target};
use crate::{Fallible, draw, work};

const STEPS: usize = 5_000;

/// Each lengthens the scene just after the step of this index, so that all that follows is retimed.
type Lengthen = fn(&Scene, usize, usize) -> Edit;

fn step(index: usize) -> Name {
    work::step_name(index).into()
}

fn stretch(_: &Scene, near: usize, round: usize) -> Edit {
    Edit::SetTime(step(near + 1), TimeField::Length, Some(format!("{}ms", 900 + round).into()))
}

fn reword(scene: &Scene, near: usize, round: usize) -> Edit {
    let mut line = Step::clone(&scene.steps[&step(near + 2)]);
    if let Action::Say(say) = &mut line.action {
        say.text = format!("{} {round}", say.text).into();
    }
    Edit::set_step(&step(near + 2), line)
}

fn add(_: &Scene, near: usize, round: usize) -> Edit {
    let say = Say { text: work::line(round).into(), ..Say::default() };
    Edit::add_step(Action::Say(say), Link::After(Outlet::next_of(&step(near + 4))))
}

/// No patch serves for this one.
fn recast(scene: &Scene, near: usize, round: usize) -> Edit {
    let mut line = Step::clone(&scene.steps[&step(near + 2)]);
    if let Action::Say(say) = &mut line.action {
        (say.text, say.who) =
            (format!("{} {round}", say.text).into(), Some(["bo", "ana"][round % 2].into()));
    }
    Edit::set_step(&step(near + 2), line)
}

/// An edit, and the steps that it and the playhead are at.
const CASES: [(&str, Lengthen, [usize; 2]); 6] = [
    ("a changed length", stretch, [0, 0]),
    ("a reworded line", reword, [0, 0]),
    ("a new line", add, [0, 0]),
    ("a reworded line in the middle", reword, [STEPS / 2; 2]),
    ("a reworded line, with the playhead at the far end,", reword, [0, STEPS - 10]),
    ("another speaker", recast, [0, 0]),
];

fn length(bench: &Workbench) -> Option<Time> {
    Some(bench.preview()?.recording.length)
}

pub fn run() -> Fallible<Vec<Row>> {
    let (scene, folder) = (work::mixed_scene(STEPS)?, tempfile::tempdir()?);
    let text = file::write(&scene);
    work::write_project(&work::bundle_of(scene)?, folder.path())?;
    let rows = CASES.into_iter().map(|(name, lengthen, [near, shown])| {
        let mut bench = Workbench::open(folder.path()).map_err(|error| error.message)?;
        let cue = bench.preview().and_then(|preview| preview.cues_of(&step(shown)).next());
        let playhead = cue.ok_or("the step does not play")?.start;
        bench.run(Command::Seek(playhead)).map_err(|refusal| refusal.cause)?;
        let (mut round, mut is_retimed) = (0, true);
        let mut edit = || {
            let (before, scene) = (length(&bench), bench.scene().cloned().unwrap_or_default());
            let edit = lengthen(&scene, near, round);
            drop(scene);
            let took = time(|| (bench.run(edit), bench.frame().map(draw::all_of)));
            (round, is_retimed) = (round + 1, is_retimed && length(&bench) > before);
            // Another thread plays the rest and frees the old, which must not slow ron's turn.
            std::thread::sleep(Duration::from_millis(10));
            took
        };
        let mut parse = || {
            let took = time(|| work::parse_bare::<Scene>(&text));
            // The allocator tidies up after ron at the next large request, which must not be ours.
            black_box(Vec::<u8>::with_capacity(1 << 16));
            took
        };
        let [ours, bare] = race(41, [&mut edit, &mut parse]);
        if !is_retimed {
            return Err(format!("{name} did not retime the preview").into());
        }
        let name = format!("{name} to its preview, with 5,000 steps");
        Ok(Row::of_times(&name, ours, ("ron's bare parse", bare), Target::AtMost(0.1)))
    });
    rows.collect()
}
