//! Relations by dragging.

use cuewire_tools::scene::diagram::TimeField::{self, *};
use egui::PointerButton;

use super::*;

const LINE: &str = r#"action: Say(who: "pilot", text: "Incoming!"), length: "2s""#;

fn field(editor: &Editor, node: &str, field: TimeField) -> Option<String> {
    field.get(editor.scene(), node).map(ToString::to_string)
}

#[track_caller]
fn assert_field(editor: &Editor, node: &str, which: TimeField, expected: &str) {
    assert_eq!(field(editor, node, which).as_deref(), Some(expected));
}

/// A blast at 5 s, and a line of 2 s that is placed like this.
fn lead_in(placed: &str) -> Editor {
    let blast = r#""blast": (action: Wait, at: "5s", length: "1s")"#;
    scene("blast", &format!(r#"{blast}, "line": ({LINE}, {placed})"#))
}

fn chain() -> Editor {
    scene(
        "a",
        r#""a": (action: Wait, length: "1s", next: "b"), "b": (action: Wait, length: "1s", next: "c"),
           "c": (action: Wait, length: "1s")"#,
    )
}

#[test]
fn an_end_that_snaps_to_a_start_is_related_to_it() {
    let mut editor = lead_in(r#"at: "500ms""#);
    let (from, to) = way(&editor, "Cue line", 2470);
    editor.hold_and_move(from, to);
    assert!(editor.sees("Ends at the start of “blast”"));
    editor.release(to);
    assert_field(&editor, "line", EndsAt, "start:blast");
    assert_eq!(field(&editor, "line", At), None);
    drag_by(&mut editor, "Cue line", -500);
    assert_field(&editor, "line", EndsAt, "start:blast - 500ms");
    drag_by(&mut editor, "Cue blast", -1000);
    assert_eq!(editor.cue("line"), (1500, 3500));
    (0..3).for_each(|_| editor.ctrl(Key::Z));
    assert!(editor.bench().unsaved().is_empty() && !editor.bench().can_undo());
}

#[test]
fn the_scene_ripples_during_a_drag_and_escape_takes_it_back() {
    let mut editor = Editor::with_sample("launch");
    let (from, to) = way(&editor, "Cue blast", 1000);
    editor.hold_and_move(from, to);
    assert_eq!((editor.cue("warning").1, editor.cue("siren").0), (6000, 3750));
    editor.key(Key::Escape);
    editor.hover(to + vec2(20.0, 0.0));
    editor.release(to);
    assert_eq!(editor.cue("warning").1, 5000);
    assert!(editor.bench().unsaved().is_empty() && !editor.bench().can_undo());
}

#[test]
fn a_drag_keeps_a_relation_through_a_timing() {
    let mut editor = Editor::with_sample("launch");
    drag_by(&mut editor, "Cue siren", -1500);
    assert_field(&editor, "siren", At, "alarm");
    assert_field(&editor, "alarm", Add, "-1.25s");
    assert_eq!(editor.cue("siren"), (1250, 1750));
}

#[test]
fn a_wired_step_is_delayed_from_its_predecessor_and_dragged_back_is_not() {
    let mut editor = chain();
    // Its start passes where `c` starts and its end where `c` ends, but `c` moves with it.
    drag_by(&mut editor, "Cue b", 1000);
    assert_field(&editor, "b", At, "end:a + 1s");
    assert_eq!(editor.cue("c"), (3000, 4000));
    drag_by(&mut editor, "Cue b", -1400);
    assert_eq!((field(&editor, "b", At), editor.cue("b")), (None, (1000, 2000)));
}

#[test]
fn a_step_where_branches_meet_is_delayed_on_each() {
    let mut editor = scene(
        "ask",
        r#""ask": (action: Choice(options: [(text: "A", next: "a"), (text: "B", next: "b")])),
           "a": (action: Wait, length: "1s", next: "meet"), "b": (action: Wait, length: "2s", next: "meet"),
           "meet": (action: Wait, length: "1s")"#,
    );
    drag_by(&mut editor, "Cue meet", 500);
    assert_field(&editor, "meet", At, "max(end:a, end:b) + 500ms");
    editor.click("Cue ask");
    editor.click("Answer: B");
    assert_eq!(editor.cue("meet").0, 3500);
    assert_eq!(editor.faults(), [""; 0]);
}

#[test]
fn a_wired_lead_in_comes_off_its_wire() {
    let mut editor = scene(
        "line",
        &format!(
            r#""line": ({LINE}, next: "blast"), "blast": (action: Wait, at: "5s", length: "1s")"#
        ),
    );
    let (from, to) = way(&editor, "Cue line", 3000);
    editor.hold_and_move(from, to);
    assert_eq!(editor.scene().start.as_deref(), Some("blast"));
    editor.hover(from.lerp(to, 0.5));
    assert_eq!(editor.scene().start.as_deref(), Some("line"), "moving on wires it again");
    editor.hover(to);
    editor.release(to);
    assert_field(&editor, "line", EndsAt, "start:blast");
    assert_eq!((editor.cue("line"), &editor.step("line").next), ((3000, 5000), &None));
    assert_eq!(editor.faults(), [""; 0]);
}

#[test]
fn a_step_wired_after_its_target_can_be_pulled_back_to_lead_in() {
    let blast = r#""blast": (action: Wait, at: "4s", length: "1s", next: "line")"#;
    let mut editor = scene("blast", &format!(r#"{blast}, "line": ({LINE})"#));
    drag_by(&mut editor, "Cue line", -3000);
    assert_field(&editor, "line", EndsAt, "start:blast");
    assert_eq!((editor.cue("line"), &editor.step("blast").next), ((2000, 4000), &None));
}

#[test]
fn no_snap_makes_a_circle() {
    let mut editor = lead_in(r#"ends_at: "start:blast - 1s""#);
    drag_by(&mut editor, "Cue blast", -1000);
    assert_field(&editor, "blast", At, "4s");
}

#[test]
fn no_snap_reaches_back_across_a_gate() {
    let mut editor = scene(
        "pause",
        &format!(
            r#""pause": (action: Wait, length: "3s", next: "gate"), "line": ({LINE}, at: "500ms"),
            "gate": (action: WaitFor(event: Click), next: "blast"), "blast": (action: Wait, length: "1s")"#
        ),
    );
    drag_by(&mut editor, "Cue line", 1500);
    assert_field(&editor, "line", At, "2s");
}

#[test]
fn edges_trim_and_relate() {
    let mut editor = lead_in(r#"at: "1s""#);
    drag_by(&mut editor, "Cue line: start", 530);
    assert_eq!(
        (field(&editor, "line", Length), editor.cue("line")),
        (None, (1550, 3000)),
        "its own length"
    );
    drag_by(&mut editor, "Cue line: start", -350);
    assert_eq!(editor.cue("line"), (1200, 3000));
    drag_by(&mut editor, "Cue line: end", 1000);
    assert_field(&editor, "line", Length, "2.8s");
    drag_by(&mut editor, "Cue line: end", 2020);
    assert_field(&editor, "line", Until, "end:blast");
    editor.right_click("Cue line");
    editor.click("Cut: lasts until the end of “blast”");
    assert_eq!((field(&editor, "line", Until), editor.cue("line")), (None, (1200, 6000)));
}

#[test]
fn the_playhead_catches_and_alt_lets_nothing_catch() {
    let mut editor = lead_in(r#"at: "500ms""#);
    editor.click_at(on_ruler(&editor, 1500));
    drag_by(&mut editor, "Cue line", 960);
    assert_field(&editor, "line", At, "1.5s");
    let (from, to) = way(&editor, "Cue line", 1480);
    editor.hold_and_move(from, to - vec2(1.0, 0.0));
    editor.harness.event_modifiers(Event::PointerMoved(to), Modifiers::ALT);
    editor.button(to, PointerButton::Primary, false, Modifiers::ALT);
    editor.settle();
    assert_eq!(field(&editor, "line", EndsAt), None);
    assert!((2979..=2980).contains(&editor.cue("line").0));
}

#[test]
fn an_open_cue_is_ended_across_gates() {
    let mut editor = scene(
        "one",
        r#""one": (action: WaitFor(event: Click), next: "two"), "two": (action: WaitFor(event: Click), next: "open"),
           "open": (action: Wait, length: "3s"), "door": (action: Show(text: "Door"), at: "0s")"#,
    );
    drag_by(&mut editor, "Cue door: end", -2000);
    assert_field(&editor, "door", Until, "start:open + 1s");
    drag_by(&mut editor, "Cue door: end", -1000);
    assert_field(&editor, "door", Until, "start:open");
    drag_by(&mut editor, "Cue one: wait", 1000);
    assert_eq!(editor.cue("door"), (0, 3000));
    drag_by(&mut editor, "Cue door: end", -500);
    assert_field(&editor, "door", Until, "start:two + 500ms");
    assert_eq!(editor.faults(), [""; 0]);
}

#[test]
fn a_line_is_dragged_out_to_linger() {
    let mut editor = lead_in(r#"at: "1s""#);
    editor.click("Cue line");
    drag_by(&mut editor, "Cue line: linger", 1000);
    assert_field(&editor, "line", Linger, "end:line + 1s");
    drag_by(&mut editor, "Cue line: linger", 2000);
    assert_field(&editor, "line", Linger, "end:blast");
    drag_by(&mut editor, "Cue line: linger", -3500);
    assert_eq!((field(&editor, "line", Linger), editor.cue("line")), (None, (1000, 3000)));
}

#[test]
fn the_lane_under_the_pointer_picks_among_edges_at_one_time() {
    let mut editor = Editor::with_sample("launch");
    let (from, to) = way(&editor, "Cue siren", 2250);
    editor.drag(from, pos2(to.x, editor.at("Cue fly").y));
    assert_field(&editor, "siren", At, "end:fly");
}

#[test]
fn a_step_is_unwired_where_it_stands() {
    let mut editor = chain();
    editor.right_click("Cue b");
    editor.click("Unwire and pin here");
    assert_eq!((editor.cue("b"), editor.cue("c")), ((1000, 2000), (1000, 2000)));
}

#[test]
fn no_drag_of_any_sample_cue_breaks_its_scene() {
    use cuewire_workbench::relations::{Grip, Pull, Retime};
    for sample in ["launch", "door", "shop"] {
        let editor = Editor::with_sample(sample);
        let mut bench = cuewire_workbench::Workbench::open(&editor.path("")).unwrap();
        let cues = &editor.bench().preview().unwrap().recording.cues;
        for (cue, grip) in cues.iter().flat_map(|cue| {
            [Grip::Body, Grip::Start, Grip::End, Grip::Linger].map(|grip| (cue, grip))
        }) {
            let step = editor
                .scene()
                .steps
                .get(&cue.step)
                .filter(|step| grip.applies_to(bench.bundle(), step, cue));
            let Some(Ok(mut retime)) = step.map(|_| Retime::begin(&bench, cue, grip)) else {
                continue;
            };
            for millis in [-2600, 700] {
                let (by, reach) = (Time::from_millis(millis), Some(Time::from_millis(150)));
                let proposal =
                    retime.propose(&bench, &Pull { by, reach, is_level_with: &|_| false });
                bench.run(proposal.edit).unwrap();
                let mut problems = bench.problems_of(bench.scene_name());
                let broken =
                    problems.find(|p| p.is_error() || p.code == cuewire_shared::Code::UnknownTime);
                assert_eq!(broken, None, "{sample}, {}, {grip:?}: {}", cue.step, proposal.label);
            }
            bench.cancel_gesture();
        }
    }
}
