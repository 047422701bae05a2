//! What `cuewire check` finds, and what it leaves alone.

mod ownership;

use crate::sandbox::Sandbox;

#[track_caller]
fn assert_finds(sandbox: &Sandbox, expected: &[&str]) {
    assert_eq!(sandbox.check().findings(), expected);
}

#[test]
fn a_step_that_can_never_play() {
    let sandbox = Sandbox::steps(
        r#""a": (action: Choice(options: [(text: "Go", next: "b")]), next: "shut_out"),
        "b": (action: Wait),
        "shut_out": (action: Wait),
        "loose": (action: Wait),
        "hanging": (action: Wait, at: "end:loose"),"#,
    );
    assert_finds(&sandbox, &["never-plays shut_out", "never-plays loose", "never-plays hanging"]);
}

#[test]
fn a_cue_that_is_never_seen_but_not_a_hint_for_an_idle_player() {
    let sandbox = Sandbox::steps(
        r#""a": (action: WaitFor(event: Click), next: "last"),
        "last": (action: Show(text: "x"), sync: Async),
        "backward": (action: Show(text: "x"), at: "end:a", until: "start:a"),
        "hint": (action: Show(text: "x"), at: "start:a + 60s", until: "end:a"),"#,
    );
    assert_finds(&sandbox, &["never-seen last", "never-seen backward"]);
}

#[test]
fn two_voices_over_each_other_in_one_locale() {
    let sandbox = Sandbox::project(r#"locales: ["en", "de"]"#)
        .main("", r#""a": (action: Say(text: "x", voice: "v.wav")), "b": (action: Say(text: "x", voice: "v.wav"), at: "2s")"#)
        .wav("v.wav", 2000)
        .wav("locales/de/v.wav", 2300);
    assert_finds(&sandbox, &["missing-translation de", "voices-overlap b de"]);
    sandbox.check().assert_says(&["over `a` for 300 ms"]);
}

#[test]
fn a_choice_that_can_run_dry_with_no_exit() {
    let hub = |exit: &str| {
        Sandbox::steps(&format!(
            r#""a": (action: Choice(options: [(text: "x", once: true, next: "b")]), {exit}),
            "b": (action: Wait, next: "a"), "c": (action: Wait, at: 0),"#
        ))
    };
    assert_finds(&hub(""), &["runs-dry a"]);
    assert_finds(&hub(r#"next: "c""#), &["late c en"]);
}

#[test]
fn a_missing_asset() {
    let sandbox = Sandbox::steps(
        r#""a": (action: Show(image: "gone.png"), length: "1s", next: "b"),
        "b": (action: Show(image: "junk.png"), length: "1s", next: "c"),
        "c": (action: Sound(clip: "gone.ogg")),"#,
    );
    assert_finds(
        &sandbox.file("junk.png", "junk"),
        &["missing-asset a", "missing-asset b", "missing-asset c"],
    );
}

#[test]
fn a_pinned_cue_that_holds_the_scene_long_after_the_flow() {
    let pinned = |length: &str| {
        Sandbox::steps(&format!(
            r#""a": (action: Wait, length: "1s"), "b": (action: Wait, at: 0, length: "{length}")"#
        ))
    };
    assert_finds(&pinned("60s"), &["holds-scene b"]);
    assert_finds(&pinned("3s"), &[]);
}

#[test]
fn a_late_cue_on_a_branch_that_no_default_take_reaches() {
    let sandbox = Sandbox::project(r#"variables: {"rich": false}"#).main(
        "",
        r#""a": (action: Branch(cases: [(when: "rich", next: "b")])),
        "b": (action: Wait, length: "3s", next: "c"), "c": (action: Wait, at: "2s"),"#,
    );
    assert_finds(&sandbox, &["late c en"]);
}

#[test]
fn a_files_mistakes_of_meaning_are_reported_together() {
    let sandbox = Sandbox::steps(
        r#""a": (action: Show(text: "x"), next: "b"),
        "b": (action: WaitFor(event: Click), length: "1s", next: "c"),
        "c": (action: Say(text: "[b"), next: "d"),
        "d": (action: Sound(clip: "../x.wav"), next: "e"),
        "e": (action: Fade(to: 2)),
        "f": (action: Wait, at: 0, next: "e"),
        "1st": (action: Wait),"#,
    );
    let expected = [
        "open-ended a",
        "misplaced b",
        "bad-markup c",
        "bad-path d",
        "bad-value e",
        "bad-wire f",
        "bad-name 1st",
    ];
    assert_finds(&sandbox, &expected);
}

#[test]
fn every_code_is_in_the_manual() {
    let manual = include_str!("../../docs/reference/command-line.md");
    for code in cuewire_shared::Code::ALL {
        assert!(manual.contains(&format!("| `{}` |", code.as_str())), "{}", code.as_str());
    }
}
