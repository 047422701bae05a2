//! The window while other threads are at work.

use std::rc::Rc;
use std::time::Duration;

use cuewire_shared::Code;
use cuewire_window::app::Options;
use egui::Key;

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
