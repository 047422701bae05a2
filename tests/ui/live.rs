//! Playing as the player, and the take that the run leaves.

use cuewire_shared::Time;
use cuewire_workbench::{Command, PlaytestInput, Workbench};
use egui::Key;
use proptest::prelude::*;

use crate::driver::{Editor, write};

const GATES: &str = r#"Scene(start: "hello", steps: {
    "hello": (action: Say(text: "A long line that is clicked away early.", advance: Click), next: "ask"),
    "ask": (action: Choice(options: [(text: "Again", next: "hello"), (text: "On")]), next: "bell",
        timeout: (after: "4s", next: "hello")),
    "bell": (action: WaitFor(event: Signal("bell")), next: "door"),
    "door": (action: Call(name: "open", args: ["gold + 1"], wait: true), next: "rich"),
    "rich": (action: WaitFor(event: Condition("gold >= 3")), next: "end"),
    "end": (action: Wait, length: "500ms")})"#;

fn playhead(editor: &Editor) -> i64 {
    editor.bench().transport().playhead.as_millis()
}

fn waiting_at(bench: &Workbench) -> Option<String> {
    Some(bench.playtest()?.waiting()?.step.to_string())
}

#[test]
fn a_run_by_clicks_and_buttons_becomes_the_take() {
    let mut editor = Editor::with_scene(GATES);
    editor.click("Play as the player");
    let mut began = Vec::new();
    for label in ["Stage picture", "On on stage", "Send bell", "Finish open", "Set gold to 3"] {
        let gate = editor.bench().playtest().unwrap().waiting().unwrap().clone();
        began.push((gate.step.to_string(), gate.start.as_millis()));
        editor.click(label);
        assert_ne!(waiting_at(editor.bench()).as_deref(), Some(gate.step.as_str()), "{label}");
    }
    assert_eq!(editor.bench().playtest().unwrap().calls().next().unwrap().1, "open(1)");
    editor.wait(1.0);
    assert!(editor.bench().playtest().is_none() && !editor.bench().take_strays_from_run());
    began.iter().for_each(|(step, start)| assert_eq!(editor.cue(step).0, *start, "{step}"));
    assert_eq!(editor.cue("end").1, playhead(&editor));
    assert!(editor.bench().take().answers["hello"][0].wait.as_ref().unwrap().starts_with('-'));
}

#[test]
fn space_pauses_and_escape_or_an_edit_stops() {
    let mut editor = Editor::with_scene(GATES);
    editor.ctrl(Key::P);
    editor.wait(5.0);
    editor.key(Key::Space);
    let paused = playhead(&editor);
    editor.wait(0.5);
    assert!(paused > 5000 && playhead(&editor) == paused && editor.bench().playtest().is_some());
    editor.key(Key::Escape);
    assert!(editor.bench().playtest().is_none() && editor.cue("hello").1 > paused);

    editor.click("hello on stage");
    editor.ctrl(Key::P);
    editor.key(Key::Delete);
    assert!(editor.bench().playtest().is_none() && !editor.bench().transport().playing);
}

fn live_bench(scene: &str) -> (tempfile::TempDir, Workbench) {
    let dir = tempfile::TempDir::new().unwrap();
    write(&dir.path().join("project.ron"), crate::driver::PROJECT);
    write(&dir.path().join("scenes/main.ron"), scene);
    let mut bench = Workbench::open(dir.path()).unwrap();
    bench.run(Command::SetPlaytest(true)).unwrap();
    (dir, bench)
}

#[test]
fn a_variable_changed_on_the_way_is_in_the_take_or_owned_up_to() {
    let scene = r#"Scene(start: "gate", steps: {
        "gate": (action: WaitFor(event: Click), next: "test"),
        "test": (action: Branch(cases: [(when: "gold > 0", next: "rich")]), next: "gate"),
        "rich": (action: Wait, length: "1s")})"#;
    for poor_laps in [0, 1] {
        let (_dir, mut bench) = live_bench(scene);
        let set = PlaytestInput::Set("gold".into(), 5.into());
        for input in
            vec![PlaytestInput::Click; poor_laps].into_iter().chain([set, PlaytestInput::Click])
        {
            bench.advance(Time::from_millis(300));
            bench.run(Command::Playtest(input)).unwrap();
        }
        bench.advance(Time::from_secs(2));
        assert_eq!(bench.take_strays_from_run(), poor_laps > 0);
        assert_eq!(bench.take().variables.contains_key("gold"), poor_laps == 0);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: proptest::test_runner::RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn scrubbing_the_take_shows_what_the_run_showed(
        moves in prop::collection::vec((1..3_000_000_i64, 0..7_usize), 1..30),
    ) {
        let (_dir, mut bench) = live_bench(GATES);
        let showing = |frame: cuewire_runtime::Frame<'_>| {
            let lines: Vec<_> = frame.lines().map(|line| line.step).collect();
            let countdown = frame.choice().map(|choice| choice.countdown);
            format!("{lines:?} {countdown:?} {:?}", std::mem::discriminant(&frame.wants()))
        };
        let mut seen = Vec::new();
        for (micros, input) in moves {
            bench.advance(Time::from_micros(micros));
            let now = bench.transport().playhead;
            seen.push((now, showing(bench.frame().unwrap())));
            bench.advance(Time::from_micros(1));
            let input = match input {
                0 | 1 => PlaytestInput::Choose(input),
                2 => PlaytestInput::Signal("bell".into()),
                3 => PlaytestInput::FinishCall,
                4 => PlaytestInput::Set("gold".into(), 3.into()),
                _ => PlaytestInput::Click,
            };
            bench.run(Command::Playtest(input)).unwrap();
        }
        bench.run(Command::SetPlaytest(false)).unwrap();
        prop_assert!(!bench.take_strays_from_run());
        for (time, shown) in seen {
            bench.run(Command::Seek(time)).unwrap();
            prop_assert_eq!(showing(bench.frame().unwrap()), shown, "at {}", time);
        }
    }
}
