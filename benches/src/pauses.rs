//! The editor's slowest frames: while real art plays, and in a game of 1,750 scenes.

use std::fs;
use std::sync::Arc;
use std::time::Duration;

use cuewire_runtime::tooling;
use cuewire_samples::Sample;
use cuewire_shared::asset_path::scene_file;
use cuewire_shared::doc::{Action, Say, Step, Translation};
use cuewire_window::app::{App, Verb};
use cuewire_workbench::{Command, Edit, Link, Named};

use crate::game::{Voices, game, scene_name};
use crate::measure::{median, time};
use crate::report::{Row, Target};
use crate::window::{FRAME, GESTURES, Gesture, Window};
use crate::{Fallible, work};

const SCENES: usize = 1750;
const ROUNDS: usize = 5;

fn worst(times: &[Duration]) -> Duration {
    times.iter().copied().max().unwrap_or_default()
}

fn against_a_frame(work: &str, time: Duration, most: f64) -> Row {
    Row::of_times(work, time, ("a frame at 60 Hz", FRAME), Target::AtMost(most))
}

fn playing() -> Fallible<[Row; 2]> {
    let folder = tempfile::tempdir()?;
    for (path, bytes) in Sample::named("market").ok_or("no sample")?.files() {
        let path = folder.path().join("project").join(path);
        fs::create_dir_all(path.parent().ok_or("no folder")?)?;
        fs::write(path, bytes)?;
    }
    let mut window = Window::start(folder)?;
    window.app.invoke(Verb::PlayPause);
    let mut times =
        window.paced_until(|app| app.bench().is_none_or(|it| !it.transport().playing))?;
    if times.len() < 3000 {
        return Err(format!("the market played for only {} frames", times.len()).into());
    }
    times.sort();
    Ok([
        against_a_frame(
            "the market playing: the 99th percentile",
            times[times.len() * 99 / 100],
            0.5,
        ),
        against_a_frame("the market playing: the worst frame", worst(&times), 1.0),
    ])
}

fn among(scenes: usize) -> Fallible<Window> {
    let mut bundle = game(scenes, scenes * 100, Voices::Silent)?;
    bundle.scenes.insert(scene_name(0).into(), Arc::new(work::mixed_scene(100)?));
    Window::open(&bundle, Some((1.0, 100.0)))
}

/// The edit that adds a letter.
type Keystroke = fn(&Window) -> Fallible<Edit>;

enum Doing {
    Pointing(Gesture),
    Typing(Keystroke),
    /// A few commands, each with the frames until the editor has done all that follows from it.
    Commanding(fn(&Window, usize) -> Fallible<Command>),
}

fn name_a_cast_member(window: &Window) -> Fallible<Edit> {
    let mut project = Box::new(window.bench()?.project().clone());
    project.cast.get_mut("ana").ok_or("no cast")?.name.push('a');
    Ok(Edit::SetProject(project))
}

fn set_a_variable(window: &Window, turn: usize) -> Fallible<Command> {
    let mut project = Box::new(window.bench()?.project().clone());
    project.variables.insert("gold".into(), (turn as f64 + 1.0).into());
    Ok(Edit::SetProject(project).into())
}

/// It is named again by its words as the gesture ends.
fn write_a_line(window: &Window, turn: usize) -> Fallible<Command> {
    let say = |text: &str| Action::Say(Say { text: text.into(), ..Say::default() });
    let selected = window.bench()?.selection().nodes().first().cloned();
    Ok(match (turn % 4, selected.zip(window.bench()?.scene())) {
        (0 | 2, _) => Edit::add_step(say(""), Link::Ahead(window.subject.clone())).into(),
        (1, Some((name, scene))) => {
            let step = Step { action: say("Quite new words"), ..Step::clone(&scene.steps[&name]) };
            Edit::set_step(&name, step).into()
        }
        _ => Command::Undo,
    })
}

fn rename_and_undo(named: Named, old: &str, turn: usize) -> Command {
    let rename = Edit::Rename(named, old.into(), "renamed".into());
    if turn.is_multiple_of(2) { rename.into() } else { Command::Undo }
}

const COMMANDS: [(&str, Doing); 7] = [
    ("writing a new line", Doing::Commanding(write_a_line)),
    ("setting a variable's first value", Doing::Commanding(set_a_variable)),
    (
        "renaming a step",
        Doing::Commanding(|it, turn| Ok(rename_and_undo(Named::Node, &it.subject, turn))),
    ),
    (
        "renaming a variable",
        Doing::Commanding(|_, turn| Ok(rename_and_undo(Named::Variable, "gold", turn))),
    ),
    (
        "renaming a cast member who is in every scene",
        Doing::Commanding(|_, turn| Ok(rename_and_undo(Named::Actor, "ana", turn))),
    ),
    (
        "adding and deleting a scene",
        Doing::Commanding(|_, turn| {
            Ok([Edit::NewScene, Edit::DeleteScene][turn % 2]("new".into()).into())
        }),
    ),
    (
        "changing the language",
        Doing::Commanding(|_, turn| {
            Ok(Command::SetLocale(turn.is_multiple_of(2).then(|| "de".into())))
        }),
    ),
];

fn command(
    window: &mut Window,
    command: fn(&Window, usize) -> Fallible<Command>,
) -> Fallible<Vec<Duration>> {
    let mut times = Vec::new();
    for turn in 0..4 {
        let (command, before) = (command(window, turn)?, window.bench()?.counters().content);
        let failure = format!("{command:?} changed nothing");
        times.push(time(|| window.app.run(command)) + window.frame(None));
        let is_done = |app: &App| {
            !app.is_working() && app.bench().is_none_or(|it| !tooling::is_deferred(it.story()))
        };
        times.extend(window.paced_until(is_done)?);
        if window.bench()?.counters().content == before {
            return Err(failure.into());
        }
    }
    window.rest()?;
    Ok(times)
}

fn reword(window: &Window) -> Fallible<Edit> {
    let line = window.bench()?.scene().and_then(|scene| scene.steps.get(&window.subject));
    let mut line = Step::clone(line.ok_or("no line")?);
    let Action::Say(say) = &mut line.action else { return Err("it is no line".into()) };
    say.text = format!("{}a", say.text).into();
    Ok(Edit::set_step(&window.subject, line))
}

fn translate(window: &Window) -> Fallible<Edit> {
    let bench = window.bench()?;
    let id = bench.scene().ok_or("no scene")?.text_id(bench.scene_name(), &window.subject);
    let old = bench.bundle().strings["de"].texts.get(&id).ok_or("no translation")?;
    let translation = Some(Translation { text: format!("{}a", old.text).into(), ..old.clone() });
    Ok(Edit::SetTranslation { locale: "de".into(), id, translation })
}

/// Letter by letter, each with its frame, and then undone.
fn type_and_undo(window: &mut Window, keystroke: Keystroke) -> Fallible<Vec<Duration>> {
    let mut times = Vec::new();
    for _ in 0..20 {
        let edit = keystroke(window)?;
        times.push(time(|| window.app.run(edit)) + window.frame(None));
        std::thread::sleep(FRAME * 4);
    }
    for _ in 0..20 {
        times.push(time(|| window.app.run(Command::Undo)) + window.frame(None));
    }
    window.rest()?;
    Ok(times)
}

/// Rewords the scenes outside the editor, and waits until it has them all.
fn reload(
    window: &mut Window,
    scenes: std::ops::Range<usize>,
    word: &'static str,
) -> Fallible<Duration> {
    for file in scenes.clone().map(|scene| window.project().join(scene_file(&scene_name(scene)))) {
        fs::write(&file, fs::read_to_string(&file)?.replacen("Line", &format!("Line {word}"), 1))?;
    }
    let has_it = |app: &App| {
        let last =
            app.bench().and_then(|bench| bench.bundle().scenes.get(&scene_name(scenes.end - 1)));
        let first = last.and_then(|scene| scene.steps.values().next()).map(|step| &step.action);
        matches!(first, Some(Action::Say(say)) if say.text.contains(word))
            && app.bench().is_some_and(|bench| !bench.is_checking())
    };
    Ok(worst(&window.paced_until(has_it)?))
}

fn save(window: &mut Window, verb: Verb) -> Fallible<Duration> {
    let began = time(|| window.app.invoke(verb));
    let saving = worst(&window.paced_until(|app| !app.is_working())?).max(began);
    if !window.bench()?.unsaved().is_empty() {
        return Err("the edits were not saved".into());
    }
    window.rest().map(|()| saving)
}

pub fn run() -> Fallible<Vec<Row>> {
    let (mut rows, mut windows) = (Vec::from(playing()?), [among(SCENES)?, among(1)?]);
    let gestures = GESTURES.into_iter().map(|(name, gesture)| (name, Doing::Pointing(gesture)));
    let typing: [(_, Keystroke); 3] = [
        ("typing and undoing", reword),
        ("translating and undoing", translate),
        ("typing a cast member's name and undoing", name_a_cast_member),
    ];
    let typing = typing.map(|(name, it)| (name, Doing::Typing(it)));
    for (name, doing) in gestures.chain(typing).chain(COMMANDS) {
        let mut rounds = [Vec::new(), Vec::new()];
        for _ in 0..ROUNDS {
            for (window, rounds) in windows.iter_mut().zip(&mut rounds) {
                let times = match doing {
                    Doing::Pointing(gesture) => window.perform(gesture),
                    Doing::Typing(keystroke) => type_and_undo(window, keystroke),
                    Doing::Commanding(each) => command(window, each),
                };
                rounds.push(worst(&times?));
            }
        }
        let ([large, small], name) =
            (rounds.map(median), format!("the worst frame of {name}, among 1,750 scenes"));
        rows.push(Row::of_times(&name, large, ("in a project of one", small), Target::AtMost(3.0)));
    }
    let [large, _] = &mut windows;
    large.app.run(translate(large)?);
    let language = save(large, Verb::Save)?;
    large.app.run(rename_and_undo(Named::Actor, "ana", 0));
    large.paced_until(|app| !app.is_working())?;
    let scenes = save(large, Verb::Save)?;
    let one = reload(large, 7..8, "one")?;
    let all = reload(large, 1..SCENES, "all")?;
    let began = time(|| large.app.invoke(Verb::ExportSplit));
    let export = worst(&large.paced_until(|app| !app.is_working())?).max(began);
    if !large.project().with_file_name("export").join("index.ron").exists() {
        return Err("nothing was exported".into());
    }
    fs::remove_dir_all(large.project().with_file_name("export"))?;
    let copy = save(large, Verb::SaveAs)?;
    if !large.bench()?.root().ends_with("export") {
        return Err("it was not saved in the new folder".into());
    }
    for (name, time) in [
        ("a language is saved", language),
        ("every scene and language is saved", scenes),
        ("one file is reloaded", one),
        ("a checkout of every scene is reloaded", all),
        ("it is exported", export),
        ("it is saved in a new folder", copy),
    ] {
        rows.push(against_a_frame(&format!("the worst frame while {name}"), time, 3.0));
    }
    Ok(rows)
}
