//! The jobs of a second draft, each within its count of gestures, and what they must keep.

use cuewire_shared::doc::{Action, Name};
use egui::{Key, Modifiers, PointerButton, vec2};

use crate::driver::Editor;
use crate::inspector::{enter, pick};
use crate::script::lines;
use crate::stage::seek;
use crate::stories::on_timeline;

/// `two` has a pause and a cut, and `three` has a cut and a title.
const TALK: &str = r#"Scene(version: 2, start: "one",
    shots: {"left": (follow: "voss", zoom: 2), "right": (follow: "pilot", zoom: 2)},
    actors: {"voss": (position: (300, 400)), "pilot": (position: (660, 400), facing: Left),
        "key": (attach: (to: "voss", offset: (40, -50)), layer: 1, scale: 0.4)},
    steps: {
        "one": (action: Say(who: "voss", text: "One"), length: "2s", next: "two"),
        "two": (action: Say(who: "pilot", text: "Two"), at: "end:one + 500ms", length: "3s", next: "three"),
        "three": (action: Say(who: "voss", text: "Three"), length: "1s", next: "four"),
        "four": (action: Say(who: "pilot", text: "Four"), length: "2s"),
        "on_two": (action: Shot(name: "right"), at: "start:two"),
        "on_three": (action: Shot(name: "left"), at: "start:three - 100ms"),
        "title": (action: Show(text: "!", space: Screen), at: "start:three + 200ms", length: "600ms"),
    })"#;

fn within(editor: &mut Editor, most: usize, job: impl FnOnce(&mut Editor)) {
    let before = editor.gestures;
    job(editor);
    let made = editor.gestures - before;
    assert!((1..=most).contains(&made), "{made} gestures");
    assert_eq!(editor.faults(), [""; 0]);
}

fn shot_at(editor: &mut Editor, millis: i64) -> String {
    seek(editor, millis);
    editor.bench().frame().unwrap().shot().unwrap_or_default().to_owned()
}

fn starts<const N: usize>(editor: &Editor, steps: [&str; N]) -> [i64; N] {
    steps.map(|step| editor.cue(step).0)
}

fn type_line(editor: &mut Editor, line: &str) {
    editor.type_text(line);
    editor.key(Key::Enter);
}

fn add_to_selection(editor: &mut Editor, label: &str) {
    editor.click_with(editor.at(label), PointerButton::Primary, Modifiers::SHIFT);
}

/// Names the beat of `three`, up to one of `four`.
fn with_beats() -> Editor {
    let mut editor = Editor::directing(TALK);
    for (line, title) in [("four", "Parting"), ("three", "The offer")] {
        editor.click(&format!("Cue {line}"));
        editor.key(Key::M);
        type_line(&mut editor, title);
    }
    assert_eq!(starts(&editor, ["three", "four"]), [5500, 6500]);
    editor
}

#[test]
fn a_close_up_of_the_speaker_takes_two_gestures_and_so_does_its_second_use() {
    let mut editor = Editor::directing(TALK);
    within(&mut editor, 2, |editor| {
        editor.click("Cue four");
        editor.key(Key::Num1);
    });
    let shot = shot_at(&mut editor, 6500);
    assert_eq!(editor.scene().shots[shot.as_str()].follow.as_deref(), Some("pilot"));
    assert_eq!(shot_at(&mut editor, 6499), "left");

    within(&mut editor, 2, |editor| {
        editor.right_click("Cue one");
        editor.click(&format!("Cut to {shot}"));
    });
    assert_eq!((shot_at(&mut editor, 0), editor.scene().shots.len()), (shot.clone(), 3));

    // The cuts are on their lines, and not at times.
    editor.click("Cue one");
    enter(&mut editor, "Lasts time", "3");
    assert_eq!([7499, 7500].map(|at| shot_at(&mut editor, at)), ["left", &shot]);
}

#[test]
fn a_prop_changes_hands_in_three_gestures_and_is_carried() {
    let mut editor = Editor::directing(TALK);
    within(&mut editor, 3, |editor| {
        editor.click_at(on_timeline(editor, 1500, "Ruler"));
        editor.right_click("key on stage");
        editor.click("Give to Pilot");
    });
    let holder = |editor: &mut Editor, millis| {
        seek(editor, millis);
        editor.bench().frame().unwrap().actor("key").unwrap().held_by.unwrap().to_owned()
    };
    assert_eq!([1000, 2000, 8000].map(|at| holder(&mut editor, at)), ["voss", "pilot", "pilot"]);
}

#[test]
fn a_choice_whose_two_outcomes_rejoin_takes_seven_gestures() {
    let mut editor = Editor::directing(TALK);
    within(&mut editor, 7, |editor| {
        editor.click("one in the script");
        editor.key(Key::Enter);
        for line in ["> Agree", "Pilot: Yes.", "> Refuse"] {
            type_line(editor, line);
        }
        editor.type_text("Pilot: No.");
        editor.key(Key::Escape);
    });
    let rest = ["pilot|Two", "voss|Three", "pilot|Four"];
    assert_eq!(lines(&editor), [&["voss|One", "pilot|No."][..], &rest].concat());
    editor.click("Follow Agree");
    assert_eq!(lines(&editor), [&["voss|One", "pilot|Yes."][..], &rest].concat());
    assert_eq!(editor.cue("two").0, editor.cue("yes").1 + 500);
}

#[test]
fn two_lines_swap_in_one_gesture_each_with_its_shot_and_its_pause() {
    let gestures: [fn(&mut Editor); 4] = [
        |editor| editor.chord(Modifiers::ALT, Key::ArrowUp),
        |editor| {
            let [from, to] = ["three", "two"].map(|it| editor.rect(&format!("{it} in the script")));
            editor.drag(from.left_center() + vec2(24.0, 0.0), to.left_top() + vec2(24.0, 2.0));
        },
        |editor| editor.drag(editor.at("Cue three"), on_timeline(editor, 2700, "Cue three")),
        |editor| editor.drag(editor.at("Cue two"), on_timeline(editor, 6400, "Cue three")),
    ];
    for (nth, gesture) in gestures.into_iter().enumerate() {
        let mut editor = Editor::directing(TALK);
        editor.click("Cue three");
        within(&mut editor, 1, gesture);
        let steps = ["three", "on_three", "title", "two", "on_two", "four"];
        assert_eq!(starts(&editor, steps), [2000, 1900, 2200, 3500, 3500, 6500], "{nth}");
        assert_eq!(editor.step("one").next.as_deref(), Some("three"));
        editor.ctrl(Key::Z);
        assert!(editor.bench().unsaved().is_empty(), "{nth}");
    }
}

#[test]
fn a_selected_beat_is_moved_copied_or_deleted_in_one_gesture() {
    let selected = || {
        let mut editor = with_beats();
        editor.click("Beat The offer");
        editor
    };
    let mut editor = selected();
    within(&mut editor, 1, |editor| editor.chord(Modifiers::ALT, Key::ArrowDown));
    assert_eq!(starts(&editor, ["four", "three", "on_three", "title"]), [5500, 7500, 7400, 7700]);

    let mut editor = selected();
    within(&mut editor, 1, |editor| {
        let way = on_timeline(editor, 1000, "Ruler") - on_timeline(editor, 0, "Ruler");
        editor.drag(editor.at("Beat The offer"), editor.at("Beat The offer") + way);
    });
    assert_eq!(starts(&editor, ["three", "on_three", "title", "four"]), [6500, 6400, 6700, 7500]);

    let mut editor = selected();
    within(&mut editor, 1, |editor| editor.ctrl(Key::D));
    assert_eq!(lines(&editor)[2..], ["voss|Three", "voss|Three", "pilot|Four"]);
    let cues = &editor.bench().preview().unwrap().recording.cues;
    let titles = cues.iter().filter(|cue| matches!(editor.step(&cue.step).action, Action::Show(_)));
    assert_eq!(titles.map(|cue| cue.start.as_millis()).collect::<Vec<_>>(), [5700, 6700]);

    let mut editor = selected();
    within(&mut editor, 1, |editor| editor.key(Key::Delete));
    assert_eq!(lines(&editor), ["voss|One", "pilot|Two", "pilot|Four"]);
    assert!(["title", "on_three"].iter().all(|it| !editor.scene().steps.contains_key(it)));
    assert_eq!(editor.cue("four").0, 5500);
}

#[test]
fn a_pause_stays_before_its_step_when_a_line_comes_or_goes_ahead_of_it() {
    let mut editor = Editor::directing(TALK);
    editor.click("one in the script");
    editor.key(Key::Enter);
    editor.type_text("Voss: Between");
    editor.key(Key::Escape);
    let between = editor.cue("between");
    assert_eq!((between.0, editor.cue("two").0), (2000, between.1 + 500));
    for (line, start) in [("between", 2500), ("one", 500)] {
        editor.click(&format!("Cue {line}"));
        editor.key(Key::Delete);
        assert_eq!(starts(&editor, ["two", "on_two"]), [start; 2]);
    }
}

#[test]
fn a_line_is_copied_and_cut_with_what_is_pinned_to_it() {
    let mut editor = Editor::directing(TALK);
    editor.click("Cue two");
    editor.ctrl(Key::D);
    editor.click("Cue three");
    let line = editor.cut();
    assert!(["title", "on_three"].iter().all(|it| !editor.scene().steps.contains_key(it)));
    editor.click("Cue one");
    editor.paste(&line);
    assert_eq!(starts(&editor, ["three", "on_three", "title", "on_two"]), [2000, 1900, 2200, 3500]);
    let shots = editor.scene().steps.values().filter(|it| matches!(it.action, Action::Shot(_)));
    assert_eq!(shots.count(), 3);
}

#[test]
fn what_was_pinned_to_a_deleted_line_goes_to_its_neighbour_and_no_cut_is_doubled_or_late() {
    let mut editor = Editor::directing(TALK);
    let delete = |editor: &mut Editor, line: &str| {
        editor.click(&format!("Cue {line}"));
        editor.key(Key::Delete);
    };
    delete(&mut editor, "two");
    assert!(!editor.scene().steps.contains_key("on_two"));
    delete(&mut editor, "three");
    let pins =
        |editor: &Editor| ["on_three", "title"].map(|it| editor.step(it).at.clone().unwrap());
    assert_eq!(pins(&editor), ["start:four - 100ms", "start:four"].map(Into::into));
    delete(&mut editor, "one");
    assert_eq!((starts(&editor, ["four", "on_three"]), editor.faults()), ([0, 0], vec![]));
}

#[test]
fn the_number_of_signs_says_which_choice_an_option_is_of() {
    let mut editor = Editor::directing(TALK);
    editor.click("one in the script");
    editor.key(Key::Enter);
    for line in
        ["> Ask", "Pilot: What?", ">> Gold", "Pilot: None.", ">> Time", "Pilot: Noon.", "> Leave"]
    {
        type_line(&mut editor, line);
    }
    editor.type_text("Pilot: Bye.");
    editor.key(Key::Escape);
    let menus = editor.scene().steps.values().filter_map(|step| {
        let Action::Choice(choice) = &step.action else { return None };
        Some(choice.options.iter().map(|it| it.text.as_str()).collect::<Vec<_>>().join(" "))
    });
    assert_eq!(menus.collect::<Vec<_>>(), ["Ask Leave", "Gold Time"]);
    assert!(
        ["none", "noon", "bye"].iter().all(|it| editor.step(it).next.as_deref() == Some("two"))
    );
}

#[test]
fn an_undo_while_typing_keeps_the_caret_and_a_click_on_a_rows_time_only_selects() {
    let mut editor = Editor::directing(TALK);
    editor.click("one in the script");
    editor.key(Key::Enter);
    editor.ctrl(Key::Z);
    editor.type_text(" more");
    editor.key(Key::Escape);
    assert_eq!(lines(&editor)[..2], ["voss|One more", "pilot|Two"]);
    editor.click_at(editor.rect("four in the script").left_center() + vec2(24.0, 0.0));
    editor.key(Key::Delete);
    assert_eq!(lines(&editor).len(), 3);
}

#[test]
fn what_is_added_at_the_scenes_start_stays_there_when_the_first_line_moves() {
    let mut editor = Editor::directing(TALK);
    editor.key(Key::Home);
    editor.chord(Modifiers::SHIFT, Key::A);
    type_line(&mut editor, "fade in");
    editor.click("Cue one");
    editor.chord(Modifiers::ALT, Key::ArrowDown);
    assert_eq!(starts(&editor, ["fade_in", "one"]), [0, 3500]);
}

#[test]
fn several_cues_are_nudged_together_and_keep_their_relations() {
    let mut editor = Editor::directing(TALK);
    editor.click("Cue three");
    add_to_selection(&mut editor, "Cue title");
    (0..3).for_each(|_| editor.chord(Modifiers::ALT, Key::ArrowRight));
    assert_eq!(starts(&editor, ["three", "title", "four"]), [5599, 5799, 6599]);
    assert_eq!(editor.step("title").at.as_deref(), Some("start:three + 200ms"));
}

#[test]
fn what_is_pasted_plays_at_the_playhead_or_after_the_selected_line() {
    let mut editor = Editor::directing(TALK);
    let pasted =
        |editor: &Editor| -> Name { editor.bench().selection().nodes().first().unwrap().clone() };
    editor.click("Cue title");
    let title = editor.copy();
    editor.click_at(on_timeline(&editor, 1000, "Ruler"));
    let playhead = editor.bench().transport().playhead.as_millis();
    editor.paste(&title);
    assert_eq!(editor.cue(&pasted(&editor)), (playhead, playhead + 600));

    editor.click("Cue four");
    let line = editor.copy();
    editor.click("Cue one");
    editor.paste(&line);
    assert_eq!(lines(&editor)[..3], ["voss|One", "pilot|Four", "pilot|Two"]);
    assert_eq!((editor.cue("two").0, editor.faults()), (4500, vec![]));
}

#[test]
fn the_inspector_edits_what_a_selection_shares() {
    let mut editor = Editor::directing(TALK);
    editor.click("Cue one");
    add_to_selection(&mut editor, "Cue four");
    pick(&mut editor, "Style", "Subtitle");
    let style =
        |step| if let Action::Say(say) = &editor.step(step).action { say.style } else { None };
    let subtitle = Some(cuewire_shared::doc::Style::Subtitle);
    assert_eq!(["one", "two", "four"].map(style), [subtitle, None, subtitle]);
    editor.ctrl(Key::Z);
    assert!(editor.bench().unsaved().is_empty());
}
