//! Variables, functions, gates that the game opens, `Goto` and skipping.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use cuewire_runtime::{ErrorKind, EventKind, Player, Setup, Story, Value, Wants};

use crate::sandbox::{Playing, Sandbox, ms};

const DECLARED: &str = r#"variables: {"x": 1, "y": 2}, signals: ["open"],
    calls: {"give": (args: [Text, Number], length: "3s"), "log": (args: [Number])},
    functions: {"has": (args: [Text], preview: false)}"#;

fn declared(steps: &str) -> Sandbox {
    Sandbox::project(DECLARED).main("", steps)
}

fn values(expressions: &str, setup: Setup) -> Vec<Value> {
    let step = format!(r#""a": (action: Call(name: "f", args: [{expressions}]))"#);
    let events = Sandbox::steps(&step).play_with(setup).events();
    let args = events.into_iter().find_map(|event| match event.kind {
        EventKind::Call { args, .. } => Some(args),
        _ => None,
    });
    args.unwrap()
}

#[test]
fn a_set_reads_the_values_from_before_it_and_a_branch_takes_the_first_true_case() {
    let mut player = declared(
        r#""a": (action: Set(values: {"x": "y", "y": "x"}), next: "b"),
        "b": (action: Branch(cases: [(when: "x < y"), (when: "x == 2", next: "c"), (when: "true")])),
        "c": (action: Call(name: "log", args: ["x * 10 + y"])),"#,
    )
    .play();
    assert_eq!(player.news(), ["0 x=2", "0 y=1", "0 log(21)", "0 finished"]);
}

#[test]
fn visits_counts_a_steps_playings() {
    let mut player = declared(
        r#""a": (action: Call(name: "log", args: ["visits(b)"]), next: "b"),
        "b": (action: Branch(cases: [(when: "visits(a) < 3", next: "a")])),"#,
    )
    .play();
    assert_eq!(player.news(), ["0 log(0)", "0 log(1)", "0 log(2)", "0 finished"]);
}

#[test]
fn random_follows_its_seed_and_stays_in_range() {
    let rolls = |seed| values(&r#""random(1, 6)","#.repeat(60), Setup::new().seed(seed));
    assert_eq!(rolls(7), rolls(7));
    assert_ne!(rolls(7), rolls(8));
    let faces: std::collections::BTreeSet<_> = rolls(7).iter().map(Value::to_string).collect();
    assert_eq!(Vec::from_iter(faces), ["1", "2", "3", "4", "5", "6"]);
    // SplitMix64's first output for seed 0, which no release may change.
    let first = (0xe220_a839_7b1d_cdaf_u64 >> 11) as f64 / (1_u64 << 53) as f64;
    assert_eq!(values(r#""random()""#, Setup::new()), [first.into()]);
}

#[test]
fn the_number_functions_give_the_usual_results() {
    let calls = r#""abs(-2)", "floor(1.9)", "ceil(1.1)", "round(2.5)", "sqrt(9)", "pow(2, 5)",
        "min(3, 1, 2)", "max(3, 1)", "clamp(9, 0, 5)", "if(1 > 2, 1, 7)", "7 % 4""#;
    assert_eq!(values(calls, Setup::new()), [2, 1, 2, 3, 3, 32, 1, 3, 5, 7, 3].map(Value::from));
}

#[test]
fn a_division_by_zero_is_zero_with_a_warning() {
    let sandbox = declared(r#""a": (action: Set(values: {"x": "y / (x - 1)"}))"#);
    assert_eq!(sandbox.play().news(), ["0 arithmetic", "0 x=0", "0 finished"]);
    assert_eq!(sandbox.check().findings(), ["arithmetic a"]);
}

#[test]
fn a_function_comes_from_the_game_or_else_has_its_preview_value() {
    let sandbox = declared(r#""a": (action: Say(text: "{has('key')}"))"#);
    assert_eq!(sandbox.play().news(), ["0 say false"]);
    let setup = Setup::new().function("has", |args| (args == ["key".into()]).into());
    assert_eq!(sandbox.play_with(setup).news(), ["0 say true"]);
}

#[test]
fn check_catches_a_typo_or_a_wrong_type_in_what_is_declared() {
    let ran = declared(
        r#""a": (action: Call(name: "giev"), next: "b"),
        "b": (action: Call(name: "give", args: ["1", "2"]), next: "c"),
        "c": (action: WaitFor(event: Signal("opne")), next: "d"),
        "d": (action: WaitFor(event: Condition("hsa('key')")), next: "e"),
        "e": (action: Set(values: {"x": "has('key')"})),"#,
    )
    .check();
    let expected = [
        "unknown-name a",
        "bad-expression b",
        "unknown-name c",
        "bad-expression d",
        "bad-expression e",
    ];
    assert_eq!(ran.findings(), expected);
    ran.assert_says(&["mean `give`", "takes a text, a number", "mean `open`", "mean `has`"]);
}

#[test]
fn a_waited_call_lasts_until_the_game_is_done_or_for_its_declared_length_in_a_take() {
    let sandbox =
        declared(r#""a": (action: Call(name: "give", args: ["'key'", "1"], wait: true))"#);
    assert_eq!(sandbox.cues(""), "a 0-3000");
    let mut player = sandbox.play();
    let Wants::Call(gate, "give") = player.at(8000).frame().wants() else { panic!() };
    player.finish_call(gate).unwrap();
    assert_eq!(player.news(), ["0 give(key, 1)", "8000 finished"]);
    assert_eq!(player.finish_call(gate).unwrap_err().kind(), ErrorKind::StaleGate);
}

#[test]
fn an_early_signal_is_kept_for_one_wait() {
    let mut player = declared(
        r#""a": (action: WaitFor(event: Signal("open")), at: "1s", next: "b"),
        "b": (action: WaitFor(event: Signal("open"))),"#,
    )
    .play();
    player.signal("open");
    assert_eq!(player.at(5000).frame().wants(), Wants::Signal("open"));
    player.signal("open");
    assert_eq!(player.news(), ["5000 finished"]);
}

#[test]
fn a_condition_opens_on_a_variable_a_visit_or_the_games_word() {
    let waiting = |condition: &str| {
        declared(&format!(
            r#""a": (action: WaitFor(event: Condition("{condition}"))), "b": (action: Wait, at: "1s")"#
        ))
    };
    let mut player = waiting("x >= 3").play();
    player.at(2000).set("x", 2).unwrap();
    player.at(3000).set("x", 3).unwrap();
    assert_eq!(player.news(), ["3000 finished"]);
    assert_eq!(player.set("x", "text").unwrap_err().kind(), ErrorKind::WrongValue);

    assert_eq!(waiting("visits(b) > 0").play().at(9000).news(), ["1000 finished"]);

    let has_key = Arc::new(AtomicBool::new(false));
    let inventory = has_key.clone();
    let setup = Setup::new().function("has", move |_| inventory.load(Ordering::Relaxed).into());
    let mut player = waiting("has('key')").play_with(setup);
    assert!(!player.at(2000).is_finished());
    has_key.store(true, Ordering::Relaxed);
    assert_eq!(player.at(2016).news(), ["2016 finished"]);
}

#[test]
fn goto_ends_this_scenes_cues_and_carries_the_variables_over() {
    let sandbox = declared(
        r#""a": (action: Set(values: {"x": "7"}), next: "go"),
        "go": (action: Goto(scene: "act/two", step: "late"), at: "1s"),
        "card": (action: Show(text: "x"), at: 0, length: "9s"),"#,
    )
    .scene(
        "act/two",
        "",
        r#""a": (action: Wait), "late": (action: Call(name: "log", args: ["x"]), at: "2s")"#,
    );
    assert_eq!(sandbox.cues(""), "card 0-1000, a 0-0, go 1000-1000, late 3000-3000");
    let mut player = sandbox.play();
    let frame = player.at(1000).frame();
    assert_eq!((frame.scene(), frame.overlays().count()), ("act/two", 0));
    assert_eq!(player.at(9000).news(), ["0 x=7", "3000 log(7)", "3000 finished"]);
}

#[test]
fn a_circle_of_gotos_that_takes_no_time_is_stuck() {
    let sandbox = Sandbox::steps(r#""a": (action: Goto(scene: "main"))"#);
    assert_eq!(sandbox.check().findings(), ["stuck a"]);
}

#[test]
fn a_loop_of_gates_that_open_at_once_is_stuck() {
    for gate in [
        r#"WaitFor(event: Arrived("bo"))"#,
        "WaitFor(event: Click), timeout: (after: 0)",
        "Choice(options: [])",
    ] {
        let sandbox = Sandbox::project("").main(
            r#"actors: {"bo": (position: (0, 0))}"#,
            &format!(r#""a": (action: {gate}, next: "a")"#),
        );
        assert_eq!(sandbox.play().news(), ["0 stuck", "0 finished"], "{gate}");
    }
}

#[test]
fn skipping_leaves_all_as_watching_would_and_delivers_each_call_once() {
    let sandbox = Sandbox::project(DECLARED)
        .main(
            r#"actors: {"bo": (position: (0, 0))}"#,
            r#""a": (action: Move(actors: {"bo": (to: (300, 0))}), next: "b"),
            "b": (action: Call(name: "give", args: ["'key'", "x"], wait: true), next: "c"),
            "c": (action: Set(values: {"x": "5"}), next: "d"),
            "d": (action: WaitFor(event: Click), next: "e"),
            "e": (action: Choice(options: [(text: "Ok")])),
            "music": (action: Sound(clip: "m.wav", looped: true), at: 0),"#,
        )
        .wav("m.wav", 2000);
    let mut player = sandbox.play();
    player.at(100).skip();
    assert_eq!(player.news(), ["3000 give(key, 1) skipped", "3000 x=5 skipped", "3000 options"]);
    assert_eq!(
        (player.xy("bo"), player.frame().sounds().next().unwrap().offset),
        ((300.0, 0.0), ms(1000))
    );
}

#[test]
fn skipping_stops_at_what_needs_the_player_or_the_game_and_stays_there() {
    for stop in [
        r#"action: Choice(options: [(text: "Ok")]), timeout: (after: "5s")"#,
        r#"action: WaitFor(event: Signal("open")), timeout: (after: "5s")"#,
        r#"action: WaitFor(event: Condition("x > 5")), timeout: (after: "5s")"#,
        r#"action: Call(name: "log", args: ["1"], wait: true, skippable: false), timeout: (after: "5s")"#,
    ] {
        let mut player =
            declared(&format!(r#""a": (action: Wait, length: "2s", next: "b"), "b": ({stop})"#))
                .play();
        for _ in 0..2 {
            player.skip();
            assert_eq!((player.time(), player.is_finished()), (ms(2000), false), "{stop}");
        }
    }
    let mut looping = declared(r#""a": (action: Wait, length: "2s", next: "a")"#).play();
    looping.skip();
    assert_eq!(looping.time(), ms(2000));
}

#[test]
fn a_story_and_a_player_can_go_to_any_thread() {
    fn owned_and_shared<T: Send + Sync + Clone + 'static>(_: &T) {}
    let story: Story = Sandbox::steps(r#""a": (action: Wait)"#).story();
    owned_and_shared(&story);
    let start = move |scene| Player::start(&story, scene, Setup::new());
    owned_and_shared(&start("main").unwrap());
    let error = std::thread::spawn(move || start("mian").unwrap_err()).join().unwrap();
    assert_eq!(error.kind(), ErrorKind::UnknownScene);
}

#[test]
fn a_call_may_leave_out_only_its_optional_arguments() {
    for (args, fits) in [("", false), ("1", true), ("1, true", true), ("1, 2", false)] {
        let project = Sandbox::project(r#"calls: {"f": (args: [Number, Bool], optional: 1)}"#);
        let sandbox =
            project.main("", &format!(r#""a": (action: Call(name: "f", args: [{args}]))"#));
        assert_eq!(sandbox.check().findings().is_empty(), fits, "{args}");
    }
}
