//! The layout rules, each by a small scene with its right timeline.

use crate::sandbox::Sandbox;

/// What `cuewire timeline` must give.
struct Expected {
    take: &'static str,
    cues: &'static str,
    length: i64,
    findings: &'static [&'static str],
}

fn verify(scene: &str, expected: &Expected) {
    let path = format!("{}/fixtures/timing/scenes/{scene}.ron", env!("CARGO_MANIFEST_DIR"));
    let take = expected.take.split_whitespace();
    let ran = crate::sandbox::cuewire(["timeline", &path, "--json"].into_iter().chain(take));
    let (mut cues, mut wanted) = (ran.cues(), expected.cues.split(", ").collect::<Vec<_>>());
    let json = ran.json();
    assert!(json["cues"].as_array().unwrap().is_sorted_by_key(|cue| cue["start_ms"].as_i64()));
    cues.sort();
    wanted.sort();
    assert_eq!(cues, wanted);
    assert_eq!(json["length_ms"], expected.length);
    assert_eq!(ran.findings(), expected.findings);
}

macro_rules! cases {
    ($($scene:ident: $take:literal => $cues:literal, $length:literal, $findings:expr;)*) => {$(
        #[test]
        fn $scene() {
            let expected =
                Expected { take: $take, cues: $cues, length: $length, findings: &$findings };
            verify(stringify!($scene), &expected);
        }
    )*};
}

cases! {
    branches_merge: "--choose 2" =>
        "ask 0-1000, right 1000-4000, join 1000-4000, last 4000-4000", 4000, ["unknown-time last"];
    counted_loop: "" =>
        "card 0-1000, walk 0-1000, count 1000-1000, again 1000-1000, \
        card 1000-2000, walk 1000-2000, count 2000-2000, again 2000-2000", 2000, [];
    dropped_at_once: "" =>
        "gate 0-1000", 1000, [];
    flow_waits_for_pin: "" =>
        "hold 0-3500, sting 500-3500", 3500, [];
    hint_dropped: "--wait 3s" =>
        "chest 0-3000", 3000, [];
    hint_shown: "--wait 8s" =>
        "chest 0-8000, hint 5000-8000, ding 5000-5200", 8000, [];
    hub_runs_dry: "" =>
        "hub 0-1000, talk 1000-1500, hub 1500-2500, talk 2500-3000, \
        hub 3000-3000, bye 3000-4200", 4200, [];
    join: "" =>
        "a 0-3000, b 0-1000, both 0-3000, past 3000-3000", 3000, [];
    laid_out_again: "" =>
        "walk 0-1000, count 1000-1000, again 1000-1000, walk 1000-2000, \
        count 2000-2000, again 2000-2000, rest 2000-3000, card 3000-4000, \
        card 4000-8000", 8000, [];
    laps: "--choose 1,2 --wait 3s" =>
        "card 0-3500, ask 0-3000, chime 3000-3100, card 3000-6500, \
        ask 3000-6000, chime 6000-6100", 6500, [];
    lead_in: "" =>
        "blast 5000-6000, one 3550-5000, two 3550-5000", 6000, [];
    lead_in_across_gate: "--wait 2s" =>
        "gate 0-2000, pause 2000-2500, blast 2500-2500, whistle 2000-3500", 3500, ["late whistle en"];
    one_lap_at_a_time: "" =>
        "walk 0-1000, look 1500-1500, count 1500-1500, again 1500-1500, \
        walk 1500-2500, look 3000-3000, count 3000-3000, again 3000-3000", 3000, [];
    overrun: "" =>
        "long 0-6000, blast 6000-6000", 6000, ["late blast en"];
    pinned_before_loop: "" =>
        "gate 0-1000, card 1000-2000, walk 1000-2000, count 2000-2000, \
        again 2000-2000, walk 2000-3000, count 3000-3000, again 3000-3000", 3000, [];
    pinned_chain: "" =>
        "main 0-1000, first 2000-3000, second 3000-5000, third 3000-3500", 5000, [];
    span_over_gates: "--wait 2s" =>
        "door 0-4000, one 0-2000, two 2000-4000, leave 4000-5000", 5000, [];
    sync_modes: "" =>
        "a 0-2000, b 2000-7000, c 2000-5000, d 3000-3500", 7000, [];
    timeout: "--wait 10s" =>
        "ask 0-4000, silence 4000-5000", 5000, [];
}

fn launch(warning_millis: u32) -> Sandbox {
    let steps = r#"
        "a": (action: Say(text: "Hold your course."), next: "blast"),
        "blast": (action: Sound(clip: "blast.wav"), at: "5s"),
        "warning": (action: Say(text: "Incoming!", voice: "warning.wav"), ends_at: "start:blast"),
        "siren": (action: Sound(clip: "siren.wav"), at: "alarm"),"#;
    let timings =
        r#"timings: {"alarm": (base: "start:warning", add: "250ms", subtract: "duration:siren")}"#;
    let sandbox = Sandbox::project("").main(timings, steps);
    sandbox.wav("blast.wav", 1000).wav("siren.wav", 500).wav("warning.wav", warning_millis)
}

#[test]
fn a_lead_in_follows_the_length_of_its_clip() {
    for (clip, cues) in [
        (2000, "a 0-1850, siren 2750-3250, warning 3000-5000, blast 5000-6000"),
        (3000, "a 0-1850, siren 1750-2250, warning 2000-5000, blast 5000-6000"),
    ] {
        assert_eq!(launch(clip).cues(""), cues);
        assert_eq!(launch(clip).check().findings(), [""; 0]);
    }
}

#[test]
fn a_clip_that_cannot_fit_is_late_by_the_amount() {
    let ran = launch(6000).run("timeline @ --json");
    assert_eq!(ran.cues(), ["a 0-1850", "warning 0-6000", "siren 0-500", "blast 5000-6000"]);
    assert_eq!(ran.findings(), ["late warning en", "late siren en"]);
    ran.assert_says(&["`warning` is late by 1000 ms", "`siren` is late by 250 ms"]);
    assert_eq!(ran.json()["length_ms"], 6000);
}

#[test]
fn an_endless_scene_is_cut_at_the_limit_or_after_1000_laps() {
    let endless = Sandbox::steps(r#""a": (action: Wait, length: "1s", next: "a")"#);
    assert_eq!(endless.cues("--limit 2.5s"), "a 0-1000, a 1000-2000, a 2000-2500");
    let json = endless.run("timeline @ --json").json();
    assert_eq!((&json["length_ms"], &json["cut"]), (&1_000_000.into(), &true.into()));
}

#[test]
fn each_wrong_file_gets_one_error_with_its_line_and_names() {
    for (file, code, line, words) in [
        ("bad_amount", "bad-time", 5, &["2 parsecs"][..]),
        ("misspelt_field", "syntax", 5, &["`lenght`", "did you mean `length`"]),
        ("misspelt_step", "unknown-name", 5, &["`blats`", "did you mean `blast`"]),
        ("never_moves_on", "stuck", 5, &["stuck", "`alpha`"]),
        ("newer_version", "version", 2, &["version 99"]),
        ("repeated_step", "syntax", 6, &["`alpha` is here twice"]),
        ("timing_circle", "cycle", 7, &["hen needs egg"]),
        ("waits_for_its_successor", "cycle", 5, &["start:alpha needs start:blast", "unwire it"]),
    ] {
        let path = format!("{}/fixtures/errors/{file}.ron", env!("CARGO_MANIFEST_DIR"));
        for command in ["check", "timeline"] {
            let ran = crate::sandbox::cuewire([command, &path, "--json"]);
            assert_eq!((ran.status, ran.findings().len()), (1, 1), "{file}: {}", ran.err);
            let found = &ran.json()["diagnostics"][0];
            assert_eq!((&found["code"], &found["line"]), (&code.into(), &line.into()), "{file}");
            ran.assert_says(words);
            ran.assert_says(&[&format!("{file}.ron:{line}"), "hint: "]);
        }
    }
}
