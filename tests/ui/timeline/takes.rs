//! Takes, and finding one.

use cuewire_shared::Value;
use cuewire_workbench::relations::play_from_here;
use cuewire_workbench::{Command, Selection, Workbench};

use super::*;

const SHOP: &str = r#"
    "pay": (action: Set(values: {"gold": "gold - 2"}), next: "ask"),
    "ask": (action: Choice(options: [(text: "Leave", next: "bye"), (text: "Buy", next: "check")]),
            timeout: (after: "20s", next: "bored")),
    "hint": (action: Say(text: "Well?"), at: "start:ask + 5s", until: "end:ask"),
    "check": (action: Branch(cases: [(when: "gold > 10 and gold < 12", next: "sold"), (when: "1 > 2", next: "never")]), next: "bye"),
    "sold": (action: Say(text: "Sold.")), "bye": (action: Say(text: "Bye.")), "never": (action: Say(text: "No.")),
    "bored": (action: Say(text: "Next!")), "adrift": (action: Say(text: "Lost."))"#;

fn plays(editor: &Editor, step: &str) -> bool {
    editor.bench().preview().unwrap().cues_of(step).next().is_some()
}

fn play_from(editor: &mut Editor, step: &str) {
    editor.harness.state_mut().as_mut().unwrap().run(Command::Select(Selection::node(step)));
    editor.chord(Modifiers::SHIFT, Key::Space);
}

#[test]
fn a_take_is_made_saved_loaded_and_deleted() {
    let mut editor = scene("pay", SHOP);
    editor.click("Cue ask");
    editor.click("Answer: Buy");
    drag_by(&mut editor, "Cue ask: wait", 1500);
    assert_eq!(editor.cue("check").0, 2500);
    assert!(editor.bench().unsaved().is_empty(), "the working take is no edit");
    editor.click("Takes");
    editor.fill("Starting gold", "13");
    editor.key(Key::Enter);
    assert!(plays(&editor, "sold"));
    editor.fill("Name of the take", "Rich buyer");
    editor.click("Save the take");
    assert_eq!(editor.scene().takes["Rich buyer"], *editor.bench().take());
    editor.click("Default take");
    assert!(plays(&editor, "bye"));
    editor.click("Take Rich buyer");
    assert_eq!(editor.cue("sold").0, 2500);
    editor.click("Delete the take Rich buyer");
    assert!(editor.scene().takes.is_empty());
}

#[test]
fn a_choice_can_run_out_and_be_answered_again() {
    let mut editor = scene("pay", SHOP);
    editor.click("Cue ask");
    editor.click("Nothing, until time runs out");
    assert_eq!(editor.cue("bored").0, 20_000);
    editor.click("Cue ask");
    editor.click("Answer: Leave");
    assert_eq!(editor.cue("bye").0, 1000);
}

#[test]
fn escape_takes_a_dragged_wait_back() {
    let mut editor = scene("pay", SHOP);
    let (from, to) = way(&editor, "Cue ask: wait", 2000);
    editor.hold_and_move(from, to);
    assert_eq!(editor.cue("ask").1, 3000);
    editor.key(Key::Escape);
    editor.release(to);
    assert_eq!(editor.cue("ask").1, 1000);
}

#[test]
fn play_from_here_finds_answers_variables_and_waits() {
    let mut editor = scene("pay", SHOP);
    for step in ["sold", "hint", "bored", "bye"] {
        play_from(&mut editor, step);
        assert!(editor.bench().transport().playing, "{step}");
        assert!((0..300).contains(&(playhead(&editor) - editor.cue(step).0)), "{step}");
        if step == "sold" {
            assert_eq!(editor.bench().take().variables["gold"], Value::from(13));
        }
    }
}

#[test]
fn an_idle_hint_is_waited_for_no_longer_than_it_needs() {
    let mut editor = scene("pay", &SHOP.replace(r#"timeout: (after: "20s", next: "bored")"#, ""));
    play_from(&mut editor, "hint");
    assert_eq!(editor.cue("hint"), (5000, 7000));
}

#[test]
fn play_from_here_says_why_there_is_no_way() {
    let mut editor = scene("pay", SHOP);
    for (step, why) in
        [("adrift", "o wire leads to"), ("never", "starting variable that was tried")]
    {
        play_from(&mut editor, step);
        assert!(editor.sees_part(why), "{step}");
        assert!(!editor.bench().transport().playing);
    }
}

#[test]
fn every_step_of_the_branching_samples_can_be_played_from() {
    for sample in ["shop", "ambush"] {
        let editor = Editor::with_sample(sample);
        for step in editor.scene().steps.keys().filter(|step| !plays(&editor, step)) {
            let mut bench = Workbench::open(&editor.path("")).unwrap();
            bench.run(Command::Select(Selection::node(step))).unwrap();
            play_from_here(&bench)
                .unwrap()
                .into_iter()
                .for_each(|command| bench.run(command).unwrap());
            let cue = bench.preview().unwrap().cues_of(step).next().unwrap();
            assert_eq!(cue.start, bench.transport().playhead, "{step}");
        }
    }
}
