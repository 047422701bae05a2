//! Every way of leaving a project keeps the edits, the half-typed texts and the running exports.

use egui::{Key, ViewportCommand, ViewportEvent, ViewportId};

use crate::driver::Editor;

const SCENE: &str = r#"Scene(start: "a", steps: {"a": (action: Say(text: "Hi"), length: "1s", next: "b"), "b": (action: Wait)})"#;

fn close_window(editor: &mut Editor) {
    let window = editor.harness.input_mut().viewports.entry(ViewportId::ROOT).or_default();
    window.events.push(ViewportEvent::Close);
    editor.harness.step();
    editor.harness.input_mut().viewports.values_mut().for_each(|window| window.events.clear());
    editor.settle();
}

/// As eframe does it: with no frame. Returns what the window is told to do.
fn close_minimised(editor: &mut Editor) -> Vec<ViewportCommand> {
    let (ctx, mut input) = (editor.harness.ctx.clone(), egui::RawInput::default());
    input.viewports.entry(ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
    let app = std::cell::RefCell::new(editor.harness.state_mut().as_mut().unwrap());
    let output = ctx.run_logic(&input, |_| app.borrow_mut().run_hidden());
    output.viewport_commands[&ViewportId::ROOT].clone()
}

fn typing_a_name(name: &str) -> Editor {
    let mut editor = Editor::with_scene(SCENE);
    editor.click("Node b");
    editor.fill("Name", name);
    editor
}

#[test]
fn a_minimised_window_comes_back_to_ask_and_otherwise_closes() {
    let mut editor = Editor::with_scene(SCENE);
    assert!(close_minimised(&mut editor).contains(&ViewportCommand::Close));

    let mut editor = Editor::with_scene(SCENE);
    editor.click("Node b");
    editor.key(Key::Delete);
    for mut editor in [editor, typing_a_name("pause")] {
        let commands = close_minimised(&mut editor);
        assert!(commands.contains(&ViewportCommand::CancelClose));
        assert!(commands.contains(&ViewportCommand::Minimized(false)));
        assert!(!commands.contains(&ViewportCommand::Close));
        editor.settle();
        editor.click("Save them");
        assert!(!editor.read("scenes/main.ron").contains("\"b\":"));
    }
}

#[test]
fn a_half_typed_name_is_saved_by_ctrl_s_and_by_closing() {
    let mut editor = typing_a_name("pause");
    editor.ctrl(Key::S);
    assert!(editor.read("scenes/main.ron").contains("\"pause\""));

    let mut in_dialog = Editor::with_scene(SCENE);
    in_dialog.click("Node b");
    in_dialog.key(Key::F2);
    in_dialog.type_text("pause");
    for mut editor in [typing_a_name("pause"), in_dialog] {
        close_window(&mut editor);
        editor.click("Save them");
        assert!(editor.app().bench().is_none());
        assert!(editor.read("scenes/main.ron").contains("\"pause\""));
    }
}

#[test]
fn a_half_typed_name_that_is_refused_keeps_the_window_open() {
    let mut editor = typing_a_name("a");
    close_window(&mut editor);
    assert!(editor.app().bench().is_some() && editor.sees_part("is taken"));
}

#[test]
fn leaving_waits_for_a_running_export_unless_it_is_stopped() {
    let mut editor = Editor::with_scene(SCENE);
    let (release, released) = std::sync::mpsc::channel::<()>();
    let output = editor.dir.path().join("export");
    let written = output.clone();
    let work = move |progress: &cuewire_tools::jobs::Progress| {
        released.recv().unwrap();
        progress.check().map(|()| std::fs::write(written, "whole").unwrap())
    };
    editor.harness.state_mut().as_mut().unwrap().start_job("Exporting", work, |_, _| {});
    for way in ["Close project", "Open", "New project", "Quit"] {
        editor.command(way);
        assert!(editor.sees("Waiting for work to finish"), "{way}");
        editor.click("Cancel");
    }
    assert!(!close_minimised(&mut editor).contains(&ViewportCommand::Close));
    release.send(()).unwrap();
    editor.until(|editor| editor.app().bench().is_none());
    assert_eq!(std::fs::read(output).unwrap(), b"whole");
}
