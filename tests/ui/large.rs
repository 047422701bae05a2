//! A scene so large that panels draw it coarsely, and do their work on other threads.

use cuewire_shared::Time;
use cuewire_workbench::Command;
use egui::{Key, vec2};
use egui_kittest::kittest::Queryable;

use crate::driver::Editor;

const STEPS: usize = 2100;

/// Lines of a second each, one after another.
fn large() -> Editor {
    let mut steps = r#""pinned": (action: Wait, at: "500ms", length: "300ms"),"#.to_owned();
    let mut layout = r#""pinned": (0, -250),"#.to_owned();
    for n in 0..STEPS {
        let next = if n + 1 < STEPS { format!(r#"next: "s{}""#, n + 1) } else { String::new() };
        steps += &format!(
            r#""s{n}": (action: Say(who: "voss", text: "Line {n}."), length: "1s", {next}),"#
        );
        layout += &format!(r#""s{n}": ({}, {}),"#, n % 40 * 290, n / 40 * 250);
    }
    Editor::with_scene(&format!(r#"Scene(start: "s0", steps: {{{steps}}}, layout: {{{layout}}})"#))
}

fn wait_to_see(editor: &mut Editor, text: &str) {
    for _ in 0..3000 {
        if editor.sees_part(text) {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
        editor.harness.step();
    }
    panic!("{text:?} never showed");
}

#[test]
fn a_speck_on_the_timeline_is_picked_and_dragged_and_catches_on_no_neighbour() {
    let mut editor = large();
    assert_eq!(editor.harness.query_all_by_label_contains("Cue s").count(), 0);
    let timeline = &editor.app().panels().unwrap().timeline;
    let at = timeline.cue_rect(editor.bench().preview().unwrap(), "s1000").unwrap().center();
    let way = vec2(timeline.x_of(Time::from_secs(100)) - timeline.x_of(Time::ZERO), 0.0);
    editor.click_at(at);
    assert_eq!(editor.bench().selection().only_node().unwrap().as_str(), "s1000");
    editor.wait(0.6);
    editor.drag(at, at + way);
    assert_eq!(editor.step("s1000").at.as_deref(), Some("end:s999 + 100s"));
    assert_eq!(editor.cue("s2099"), (2_199_000, 2_200_000));
}

/// Zooms in, holds a cue, moves it this far, and waits for the scene to follow.
fn hold_and_delay(editor: &mut Editor, step: &str, millis: i64) -> egui::Pos2 {
    let (area, scale) = editor.app().panels().unwrap().timeline.shown();
    editor.hover(area.left_center() + vec2(10.0, 0.0));
    editor.send(egui::Event::Zoom(100.0 / scale as f32));
    let from = editor.at(&format!("Cue {step}"));
    let to = from + vec2(millis as f32 / 10.0, 0.0);
    editor.hold_and_move(from, to);
    editor.wait(0.1);
    while editor.bench().has_background_edit() {
        editor.harness.step();
    }
    to
}

#[test]
fn a_long_scene_follows_a_drag_while_it_is_held_and_escape_takes_it_back() {
    let mut editor = large();
    let to = hold_and_delay(&mut editor, "s2", 500);
    assert_eq!((editor.cue("s2").0, editor.cue("s2099").0), (2500, 2_099_500));
    editor.send(egui::Event::PointerMoved(to + vec2(20.0, 0.0)));
    editor.key(Key::Escape);
    editor.release(to);
    assert_eq!((editor.cue("s2").0, editor.cue("s2099").0), (2000, 2_099_000));
    assert!(!editor.bench().can_undo() && editor.bench().unsaved().is_empty());
}

#[test]
fn in_a_long_scene_an_edge_catches_once_the_pointer_rests() {
    let mut editor = large();
    let to = hold_and_delay(&mut editor, "pinned", 1480);
    editor.release(to);
    assert_eq!(editor.step("pinned").at.as_deref(), Some("start:s2"));
    editor.ctrl(Key::Z);
    assert_eq!(editor.cue("pinned").0, 500);
}

#[test]
fn a_long_picker_finds_and_picks_the_right_step() {
    let mut editor = large();
    editor.click("First step");
    editor.type_text("line 2098");
    editor.key(Key::Enter);
    assert_eq!(editor.scene().start.as_deref(), Some("s2098"));
}

#[test]
fn enter_in_a_slow_search_waits_for_its_first_hit() {
    let mut editor = large();
    editor.ctrl(Key::F);
    editor.type_text("line 1234");
    editor.key(Key::Enter);
    wait_to_see(&mut editor, "Node s1234");
    assert_eq!(editor.bench().selection().only_node().unwrap().as_str(), "s1234");
}

#[test]
fn a_translation_loses_no_letter_while_the_table_catches_up() {
    let mut editor = large();
    editor.click("Translations panel");
    wait_to_see(&mut editor, "main.s0 in de");
    assert!(editor.sees("Missing: 2101"), "the lines and their speaker's name");
    editor.click("main.s0 in de");
    "Null".chars().for_each(|letter| editor.send(egui::Event::Text(letter.into())));
    assert_eq!(editor.bench().bundle().strings["de"].texts["main.s0"].text.as_str(), "Null");
    wait_to_see(&mut editor, "Missing: 2100");
}

#[test]
fn letters_that_come_in_one_frame_with_what_leaves_their_field_are_kept() {
    let press = |key, modifiers| egui::Event::Key {
        key,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers,
    };
    let (plain, command) = (egui::Modifiers::NONE, egui::Modifiers::COMMAND);
    for leaving in [press(Key::Escape, plain), press(Key::Tab, plain), press(Key::S, command)] {
        let mut editor = Editor::with_sample("launch");
        editor.click("Translations panel");
        editor.click("launch.warning in de");
        let events = [press(Key::Num1, plain), egui::Event::Text("1".into()), leaving.clone()];
        editor.harness.input_mut().events.extend(events);
        editor.wait(0.2);
        assert!(editor.bench().bundle().strings["de"].texts["launch.warning"].text.ends_with('1'));
        let is_save = leaving == press(Key::S, command);
        assert_eq!(editor.bench().unsaved().len(), usize::from(!is_save), "{leaving:?}");
    }
}

#[test]
fn the_stage_shows_all_of_a_translation_as_it_is_typed() {
    let mut editor = large();
    editor.click("Translations panel");
    wait_to_see(&mut editor, "main.s1 in de");
    editor.click("main.s1 in de");
    editor.type_text("Eins, zwei, drei");
    let line = editor.bench().frame().unwrap().lines().next().unwrap();
    assert_eq!(line.shown(), "Eins, zwei, drei");
}

#[test]
fn the_script_comes_to_the_row_of_a_far_playhead() {
    let words = "A line that is long enough to take up several rows of the script. ".repeat(4);
    let line = |n: usize| {
        format!(r#""s{n}": (action: Say(text: "{words}"), length: "1s", next: "s{}"),"#, n + 1)
    };
    let steps: String = (0..300).map(line).collect();
    let last = r#""s300": (action: Say(text: "The end."), length: "1s")"#;
    let mut editor =
        Editor::with_scene(&format!(r#"Scene(start: "s0", steps: {{{steps} {last}}})"#));
    editor.click("Script panel");
    editor.harness.state_mut().as_mut().unwrap().run(Command::Seek(Time::from_millis(300_500)));
    editor.wait(0.3);
    assert!(editor.sees("s300 in the script"));
}
