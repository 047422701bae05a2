//! An edit that bears on every scene of a large game shows at once, and the rest catches up.

use std::time::Duration;

use cuewire_runtime::tooling;
use cuewire_shared::doc::{Action, Project, Say, Step};
use cuewire_shared::{Code, Time};
use cuewire_tools::jobs::Progress;
use cuewire_tools::scene::diagram::TimeField;
use cuewire_workbench::{Background, Command, Edit, Link, Named, Workbench};

use crate::sandbox::{Sandbox, ms};

const SCENES: usize = 40;
const LINES: usize = 130;

/// The last scene alone reads `gold`, and has a recording.
fn game() -> Sandbox {
    let project = r#"Project(first_scene: "s0", locales: ["en", "de"], subtitled: ["de"],
        cast: {"ana": (name: "Ana")}, variables: {"gold": 1})"#;
    let line =
        |n| format!(r#""l{n}": (action: Say(who: "ana", text: "Hi."), next: "l{}"),"#, n + 1);
    let lines = String::from_iter((0..LINES).map(line));
    let scenes =
        (0..SCENES).fold(Sandbox::empty().file("project.ron", project), |sandbox, scene| {
            let last = match scene + 1 {
                SCENES => {
                    r#"Say(who: "ana", text: "{gold} gold."), next: "bye"),
                "bye": (action: Say(who: "ana", text: "Bye.", voice: "bye.wav")"#
                }
                _ => "Wait",
            };
            let steps =
                format!(r#""a": (action: Wait, next: "l0"), {lines} "l{LINES}": (action: {last})"#);
            sandbox.scene(&format!("s{scene}"), "", &steps)
        });
    let german = r#"Strings(texts: {"s39.l130": (source: "{gold} gold.", text: "{gold} Gold.")})"#;
    scenes.wav("bye.wav", 500).file("locales/de/strings.ron", german)
}

fn open(game: &Sandbox) -> Workbench {
    let background = Background { patience: Duration::ZERO, cache: None };
    let mut bench = Workbench::open_with(&game.path(""), background).unwrap();
    assert_eq!(errors(&mut bench), [""; 0]);
    bench
}

fn errors(bench: &mut Workbench) -> Vec<String> {
    bench.wait_for_checks(Duration::MAX);
    assert!(!bench.is_checking() && !tooling::is_deferred(bench.story()));
    let errors = bench.problems().filter(|it| it.is_error());
    errors.map(|it| format!("{}: {}", it.file, it.message)).collect()
}

fn change_project(bench: &mut Workbench, change: impl FnOnce(&mut Project)) {
    let mut project = Box::new(bench.project().clone());
    change(&mut project);
    bench.run(Edit::SetProject(project)).unwrap();
    bench.end_gesture();
}

fn call_her(bench: &mut Workbench, name: &str) {
    change_project(bench, |project| project.cast.get_mut("ana").unwrap().name = name.into());
}

fn shown_name(bench: &Workbench) -> String {
    let frame = bench.preview().unwrap().recording.frame_at(Time::ZERO);
    frame.lines().next().unwrap().name.unwrap().to_owned()
}

#[test]
fn any_scene_shows_it_before_all_are_compiled() {
    let game = game();
    let mut bench = open(&game);
    call_her(&mut bench, "Anna");
    assert_eq!(shown_name(&bench), "Anna");
    bench.run(Command::Reveal { scene: "s17".into(), node: None }).unwrap();
    bench.run(Edit::SetTime("l0".into(), TimeField::Length, Some("9s".into()))).unwrap();
    assert!(tooling::is_deferred(bench.story()));
    for _ in ["deferred", "whole"] {
        let first = bench.preview().unwrap().cues_of("l0").next().unwrap().end;
        assert_eq!((shown_name(&bench).as_str(), first), ("Anna", ms(9000)));
        assert_eq!(errors(&mut bench), [""; 0]);
    }
}

#[test]
fn what_it_breaks_elsewhere_is_found_and_not_exported_and_undoing_mends_it() {
    let game = game();
    let mut bench = open(&game);
    change_project(&mut bench, |project| project.variables.clear());
    assert!(tooling::is_deferred(bench.story()));
    assert!(bench.begin_export().write(&game.path("../broken.ron"), &Progress::default()).is_err());
    let found = errors(&mut bench);
    assert!(found.iter().any(|it| it.contains("s39") && it.contains("gold")), "{found:?}");

    bench.run(Command::Undo).unwrap();
    assert_eq!(errors(&mut bench), [""; 0]);
}

#[test]
fn an_export_has_it_and_the_files_that_it_names() {
    let (game, out) = (game().pictures(&["ana.png"]), Sandbox::empty());
    let mut bench = open(&game);
    call_her(&mut bench, "Anna");
    change_project(&mut bench, |it| {
        it.cast.get_mut("ana").unwrap().portrait = Some("ana.png".into())
    });
    bench.begin_export().write(&out.path("early.ron"), &Progress::default()).unwrap();
    assert_eq!(errors(&mut bench), [""; 0]);
    assert!(bench.problems().all(|problem| problem.code != Code::MissingAsset));
    bench.begin_export().write(&out.path("late.ron"), &Progress::default()).unwrap();
    assert_eq!(out.read("early.ron"), out.read("late.ron"));
    assert!(out.read("late.ron").contains(r#""ana.png": "#));
}

#[test]
fn a_line_that_is_reworded_meanwhile_keeps_its_recorded_words() {
    let game = game();
    let mut bench = open(&game);
    bench.run(Command::Reveal { scene: "s39".into(), node: None }).unwrap();
    call_her(&mut bench, "Anna");
    assert!(bench.bundle().strings.get("en").is_none());
    let mut line = Step::clone(&bench.scene().unwrap().steps["bye"]);
    let Action::Say(say) = &mut line.action else { unreachable!() };
    say.text = "Farewell.".into();
    bench.run(Edit::set_step(&"bye".into(), line)).unwrap();
    bench.end_gesture();
    assert_eq!(bench.bundle().strings["en"].voices["s39.bye"].words.as_deref(), Some("Bye."));
}

#[test]
fn a_rename_on_another_thread_is_one_undo_step_and_keeps_what_was_done_meanwhile() {
    for is_overtaken in [false, true] {
        let game = game();
        let mut bench = open(&game);
        let rename = |new: &str| Edit::Rename(Named::Variable, "gold".into(), new.into());
        assert!(bench.is_wide(&rename("coins")) && bench.begin_wide_edit(rename("not")).is_err());
        let renamed =
            bench.begin_wide_edit(rename("coins")).unwrap()(&Progress::default()).unwrap();
        assert!(bench.unsaved().is_empty());
        if is_overtaken {
            let say = Say { text: "{gold} more.".into(), ..Say::default() };
            bench.run(Edit::add_step(Action::Say(say), Link::Append)).unwrap();
        }
        bench.finish_wide_edit(renamed).unwrap();
        assert_eq!(errors(&mut bench), [""; 0]);
        bench.save().unwrap();
        assert!(game.read("locales/de/strings.ron").contains("{coins} Gold."));
        assert_eq!(game.read("scenes/s0.ron").contains("{coins} more."), is_overtaken);

        bench.run(Command::Undo).unwrap();
        assert_eq!(errors(&mut bench), [""; 0]);
        bench.save().unwrap();
        assert!(game.read("scenes/s39.ron").contains("{gold} gold."));
        assert_eq!(game.read("scenes/s0.ron").contains("{gold} more."), is_overtaken);
    }
}

#[test]
fn a_steps_rename_reaches_the_scenes_that_name_it_and_no_new_step_takes_a_pinned_id() {
    let away = r#""a": (action: Goto(scene: "s0", step: "l5")),
        "moved": (id: "s0.fresh_words", action: Wait)"#;
    let game = game().scene("away", "", away);
    let mut bench = open(&game);
    call_her(&mut bench, "Anna");
    bench.run(Edit::Rename(Named::Node, "l5".into(), "five".into())).unwrap();
    let say = Say { text: "Fresh words".into(), ..Say::default() };
    bench.run(Edit::add_step(Action::Say(say), Link::Append)).unwrap();
    bench.end_gesture();
    assert!(tooling::is_deferred(bench.story()));
    let name = bench.selection().nodes().first().unwrap().to_string();
    assert!(name.starts_with("fresh_words_"), "{name}");
    bench.save().unwrap();
    assert!(game.read("scenes/away.ron").contains(r#"step: "five""#));
}

#[test]
fn a_step_that_only_a_goto_leads_to_stays_on_the_flow_when_it_is_renamed() {
    let side = r#""a": (action: Wait), "door": (action: Say(text: "Who?", advance: Click), next: "in"),
        "in": (action: Say(text: "Come in."))"#;
    let away = r#""a": (action: Goto(scene: "inn", step: "door"))"#;
    let game = game().scene("inn", "", side).scene("away", "", away);
    let mut bench = open(&game);
    bench.run(Command::Reveal { scene: "inn".into(), node: None }).unwrap();
    call_her(&mut bench, "Anna");
    bench.run(Edit::Rename(Named::Node, "door".into(), "gate".into())).unwrap();
    bench.run(Command::Reveal { scene: "away".into(), node: None }).unwrap();
    let cues = |bench: &Workbench| bench.preview().unwrap().recording.cues.clone();
    let early = cues(&bench);
    assert!(tooling::is_deferred(bench.story()));
    assert_eq!(errors(&mut bench), [""; 0]);
    assert_eq!((early.len(), &early), (3, &cues(&bench)));
}
