//! A Mac's keys and touchpad, and a Linux desktop's menu.

use std::path::Path;
use std::rc::Rc;

use cuewire_window::app::Verb;
use cuewire_window::desktop::Launcher;
use cuewire_workbench::Edit;
use egui::os::OperatingSystem;
use egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, TouchPhase, Vec2, vec2};

use crate::driver::Editor;

/// The keys as a Mac reports them.
const CMD: Modifiers = Modifiers::MAC_CMD.plus(Modifiers::COMMAND);
const CONTROL: Modifiers = Modifiers::CTRL;

fn on_a_mac() -> Editor {
    let mut editor = Editor::with_sample("launch");
    editor.harness.ctx.set_os(OperatingSystem::Mac);
    editor.settle();
    editor
}

fn swipe(editor: &mut Editor, delta: Vec2) {
    let (unit, phase, modifiers) = (MouseWheelUnit::Point, TouchPhase::Move, Modifiers::NONE);
    editor.send(Event::MouseWheel { unit, delta, phase, modifiers });
    editor.wait(0.5);
}

fn pinch(editor: &mut Editor, factor: f32) {
    editor.send(Event::Zoom(factor));
    editor.settle();
}

#[test]
fn a_mac_edits_with_cmd_and_backspace() {
    let mut editor = on_a_mac();
    let steps = editor.scene().steps.len();
    editor.click("Node luggage");
    editor.click_with(editor.at("Node siren"), PointerButton::Primary, CMD);
    editor.key(Key::Backspace);
    assert_eq!(editor.scene().steps.len(), steps - 2);
    editor.chord(CONTROL, Key::Z);
    assert_eq!(editor.scene().steps.len(), steps - 2);
    editor.chord(CMD, Key::Z);
    assert_eq!(editor.scene().steps.len(), steps);
    editor.chord(CMD | Modifiers::SHIFT, Key::Z);
    assert_eq!(editor.scene().steps.len(), steps - 2);
    editor.chord(CMD, Key::Q);
    assert!(editor.sees("Cancel"), "it asks about the unsaved work");
}

#[test]
fn a_mac_is_never_told_to_press_ctrl() {
    let mut editor = on_a_mac();
    for keys in Verb::all().filter_map(|verb| verb.keys(&editor.harness.ctx)) {
        assert!(!keys.contains("Ctrl") && !keys.contains('⌃'), "{keys}");
    }
    let palette = Verb::Palette.keys(&editor.harness.ctx).unwrap();
    assert!(["⌘K", "Cmd+K"].contains(&palette.as_str()), "{palette}");
    assert!(editor.sees_part(&palette));
    editor.click("File menu");
    assert!(!editor.sees_part("Ctrl"));
}

#[test]
fn a_touchpad_pans_and_pinches_the_graph() {
    let mut editor = on_a_mac();
    let before = editor.rect("Node quiet");
    editor.hover(before.center());
    swipe(&mut editor, vec2(20.0, 30.0));
    let panned = editor.rect("Node quiet");
    assert!((panned.min - before.min - vec2(20.0, 30.0)).length() < 1.0, "{panned:?}");
    pinch(&mut editor, 1.25);
    assert!((editor.rect("Node quiet").width() - before.width() * 1.25).abs() < 1.0);
}

#[test]
fn a_touchpad_pans_and_pinches_the_timeline() {
    let mut editor = on_a_mac();
    let before = editor.rect("Cue warning");
    editor.hover(before.center());
    pinch(&mut editor, 2.0);
    let zoomed = editor.rect("Cue warning");
    assert!((zoomed.width() - before.width() * 2.0).abs() < 2.0, "{before:?} {zoomed:?}");
    // No swipe is quite level.
    swipe(&mut editor, vec2(-50.0, 10.0));
    let panned = editor.rect("Cue warning");
    assert!((panned.width() - zoomed.width()).abs() < 1.0, "{panned:?}");
    assert!((zoomed.left() - panned.left() - 50.0).abs() < 1.0, "{panned:?}");
}

#[test]
fn the_welcome_screen_adds_the_program_to_the_menu_and_removes_it() {
    let dir = Rc::new(tempfile::tempdir().unwrap());
    let entry = dir.path().join("applications/cuewire.desktop");
    let icon = dir.path().join("icons/hicolor/scalable/apps/cuewire.svg");
    let started_from = |program: &str| {
        let mut editor = Editor::start(&dir, None);
        let launcher = Launcher::new(dir.path(), Path::new(program));
        editor.harness.state_mut().as_mut().unwrap().offer_launcher(launcher);
        editor.settle();
        editor
    };
    started_from("/old/cuewire").click("Add to the applications menu");
    assert!(started_from("/old/cuewire").sees("Remove from the applications menu"));

    let mut moved = started_from("/new/cuewire");
    moved.click("Add to the applications menu");
    let text = std::fs::read_to_string(&entry).unwrap();
    assert!(text.contains("\nExec=\"/new/cuewire\" %f\n") && icon.is_file(), "{text}");
    moved.click("Remove from the applications menu");
    assert!(!entry.exists() && !icon.exists());
}

#[test]
fn a_scene_cannot_have_a_name_that_windows_refuses() {
    let mut editor = Editor::with_sample("launch");
    for name in ["con", "act/Aux", "lpt1/intro", "why?", "console"] {
        editor.harness.state_mut().as_mut().unwrap().run(Edit::NewScene(name.into()));
        assert_eq!(editor.bench().scene_name().as_str() == name, name == "console", "{name}");
    }
}
