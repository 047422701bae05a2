//! The window while other threads are at work.

use std::rc::Rc;
use std::time::Duration;

use cuewire_shared::Code;
use cuewire_tools::jobs::Progress;
use cuewire_tools::scene::diagram::TimeField;
use cuewire_window::app::Options;
use cuewire_workbench::{DocKey, Edit, Named, Workbench};
use egui::Key;
use egui_kittest::kittest::Queryable;

use crate::driver::{Editor, write};
use crate::stories::on_timeline;

/// Drags the blast too early for the warning, and undoes and redoes that without waiting.
/// Returns the warning's times and the problems, once the workers are done.
fn drag_the_blast(patience: Duration) -> ((i64, i64), Vec<String>) {
    let dir = Rc::new(tempfile::tempdir().unwrap());
    let project = dir.path().join("project");
    for (path, bytes) in cuewire_samples::Sample::named("launch").unwrap().files() {
        write(&project.join(path), bytes);
    }
    let mut editor = Editor::start_with(&dir, Some(project), patience);
    let is_idle =
        |editor: &Editor| !editor.bench().is_checking() && !editor.bench().has_background_edit();
    editor.until(is_idle);
    assert_eq!(editor.faults(), [""; 0]);
    editor.key(Key::F);
    let at = |millis| on_timeline(&editor, millis, "Cue blast");
    let (from, way) = (editor.at("Cue blast"), at(1300) - at(editor.cue("blast").0));
    editor.drag(from, from + way);
    editor.ctrl(Key::Z);
    editor.ctrl(Key::Y);
    editor.until(is_idle);
    (editor.cue("warning"), editor.faults())
}

#[test]
fn a_drag_ends_the_same_however_long_a_frame_waits_for_the_workers() {
    let expected = drag_the_blast(Duration::MAX);
    assert!(expected.1.iter().any(|fault| fault.contains("warning")), "{expected:?}");
    assert_eq!(drag_the_blast(Options::PATIENCE), expected);
    assert_eq!(drag_the_blast(Duration::ZERO), expected);
}

#[test]
fn a_job_that_panics_is_shown_in_the_status_bar_and_among_the_problems() {
    let mut editor = Editor::with_sample("launch");
    let app = editor.harness.state_mut().as_mut().unwrap();
    app.start_job("Counting", |_| -> u32 { panic!("no step 7") }, |_, _| {});
    editor.until(|editor| editor.sees_part("Counting failed: no step 7"));
    assert_eq!(editor.bench().problems().filter(|it| it.code == Code::Internal).count(), 1);
}

fn impatient(scenes: usize, line: &str) -> Editor {
    let dir = Rc::new(tempfile::tempdir().unwrap());
    let project = dir.path().join("project");
    write(&project.join("project.ron"), r#"Project(first_scene: "s0", locales: ["en", "de"])"#);
    for scene in 0..scenes {
        let step = |n: usize| format!(r#""l{n}": (action: {line}, next: "l{}"),"#, n + 1);
        let steps = String::from_iter((0..15).map(step));
        let text = format!(r#"Scene(start: "l0", steps: {{{steps} "l15": (action: Wait)}})"#);
        write(&project.join(format!("scenes/s{scene}.ron")), text);
    }
    let mut editor = Editor::start_with(&dir, Some(project), Duration::ZERO);
    editor.until(|editor| editor.app().bench().is_some());
    editor
}

#[test]
fn export_waits_for_the_checks_by_itself() {
    let mut editor = impatient(150, r#"Say(text: "Hi.")"#);
    editor.will_pick(editor.path("../out"));
    editor.command("Export split, for a large game…");
    editor.until(|editor| editor.sees_part("301 files written"));
    assert!(editor.read("../out/locales/de/chapters/s149.ron").contains("s149"));

    write(&editor.path("scenes/s149.ron"), r#"Scene(start: "nowhere")"#);
    editor.until(|editor| editor.bench().bundle().scenes["s149"].steps.is_empty());
    editor.will_pick(editor.path("../game.ron"));
    editor.ctrl(Key::E);
    editor.until(|editor| editor.sees("Not exported"));
    assert!(editor.sees_part("nowhere") && !editor.path("../game.ron").exists());
}

#[test]
fn a_reload_keeps_the_edits_that_are_made_while_it_runs_and_reads_only_what_has_changed() {
    let editor = impatient(3, r#"Say(text: "Hi.")"#);
    let mut bench = Workbench::open(&editor.path("")).unwrap();
    let lengthen = |step: &str| Edit::SetTime(step.into(), TimeField::Length, Some("9s".into()));
    let (file, untouched) = (editor.path("scenes/s0.ron"), bench.bundle().scenes["s1"].clone());
    write(&file, editor.read("scenes/s0.ron").replacen("Hi.", "Hello there.", 1));

    let cancelled = Progress::default();
    cancelled.cancel();
    assert!(bench.begin_reload().run(&cancelled).is_err());
    let reloaded = bench.begin_reload().run(&Progress::default()).unwrap();
    bench.run(lengthen("l7")).unwrap();
    assert_eq!(bench.finish_reload(reloaded), Some(vec![DocKey::Scene("s0".into())]));
    let text = cuewire_shared::file::write(&**bench.scene().unwrap());
    assert!(text.contains("Hello there.") && text.contains("9s"), "{text}");
    assert!(std::sync::Arc::ptr_eq(&untouched, &bench.bundle().scenes["s1"]));

    // What was read before a save must not take its place.
    write(&editor.path("scenes/s2.ron"), "Scene()");
    let overtaken = bench.begin_reload().run(&Progress::default()).unwrap();
    bench.save().unwrap();
    assert_eq!(bench.finish_reload(overtaken), None);
    assert!(bench.unsaved().is_empty() && editor.read("scenes/s0.ron").contains("9s"));
}

#[test]
fn many_problems_of_one_cause_are_folded_by_scene() {
    let mut editor = impatient(3, r#"Say(text: "{1}", voice: "a.wav")"#);
    editor.until(|editor| !editor.bench().is_checking());
    editor.click("Problems panel");
    editor.until(|editor| editor.sees("Missing voice: 90 in 3 scenes"));
    assert!(editor.sees("de 45, en 45") && !editor.sees_part("a.wav` is missing"));
    editor.click("Missing voice: 90 in 3 scenes");
    editor.key(Key::Backtick);
    editor.click("s2: 30");
    let first = editor.harness.query_all_by_label_contains("Problem: `a.wav` is missing").next();
    editor.click_at(first.unwrap().rect().center());
    assert_eq!(editor.bench().scene_name().as_str(), "s2");
}

#[test]
fn a_rename_in_a_large_project_is_a_task_and_one_undo_step() {
    let mut editor = impatient(150, r#"Say(text: "Hi.")"#);
    let rename = |editor: &mut Editor, new: &str| {
        let app = editor.harness.state_mut().as_mut().unwrap();
        app.run(Edit::Rename(Named::Scene, "s0".into(), new.into()));
    };
    rename(&mut editor, "s1");
    assert!(!editor.app().is_working());
    editor.until(|editor| editor.sees_part("is taken"));
    rename(&mut editor, "opening");
    editor.until(|editor| editor.bench().scene_name().as_str() == "opening");
    assert_eq!(editor.bench().project().first_scene.as_deref(), Some("opening"));
    editor.ctrl(Key::Z);
    assert!(editor.bench().unsaved().is_empty() && editor.bench().scene_name().as_str() == "s0");
}

/// Large, with a cast, and with nothing left to do.
fn large_with_a_cast() -> Editor {
    let mut editor = impatient(150, r#"Say(who: "ana", text: "Hi.")"#);
    let project = r#"Project(first_scene: "s0", cast: {"ana": (name: "Ana"), "bo": (name: "Bo")})"#;
    write(&editor.path("project.ron"), project);
    editor.until(|it| it.bench().project().cast.len() == 2 && !it.bench().is_checking());
    editor
}

#[test]
fn typing_goes_on_in_a_card_while_its_key_is_renamed_and_a_save_waits_for_that() {
    let mut editor = large_with_a_cast();
    editor.click("Project panel");
    editor.click("ana");
    for key in ["cleo", "dee"] {
        let (old, name) = editor
            .bench()
            .project()
            .cast
            .iter()
            .find(|it| it.0.as_str() != "bo")
            .map(|(key, it)| (key.clone(), it.name.clone()))
            .unwrap();
        editor.fill(&format!("{old}: Key"), key);
        editor.key(Key::Tab);
        editor.key(Key::End);
        editor.type_text(" A");
        editor.until(|it| it.bench().project().cast.contains_key(key));
        editor.type_text("B");
        assert_eq!(editor.bench().project().cast[key].name, format!("{name} AB"));
    }
    editor.fill("dee: Key", "eve");
    editor.ctrl(Key::S);
    editor.until(|it| it.sees("Saved."));
    assert!(editor.bench().unsaved().is_empty() && editor.read("scenes/s149.ron").contains("eve"));
}

#[test]
fn typing_goes_on_while_the_project_is_saved_in_a_new_folder() {
    let mut editor = large_with_a_cast();
    editor.click("Node l0");
    editor.click("Inspector panel");
    editor.will_pick(editor.path("../copy"));
    editor.command("Save as…");
    editor.fill("Text", "One");
    editor.until(|it| it.bench().root().ends_with("copy") && !it.app().is_working());
    editor.type_text(" two");
    editor.ctrl(Key::S);
    editor.until(|it| it.bench().unsaved().is_empty());
    assert!(editor.read("../copy/scenes/s0.ron").contains("One two"));
}
