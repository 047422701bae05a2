//! Several scenes at once, triggers and flourishes.

use cuewire_runtime::director::TriggerState::*;
use cuewire_runtime::director::{Director, PlayId, Request, Save};
use cuewire_runtime::{ErrorKind, EventKind, Restored, Setup, Story, Wants};

use crate::sandbox::{Sandbox, ms};

const SCENES: &str = r#"
    "blink": (start: "a", steps: {
        "a": (action: Wait, length: "333ms", next: "on"),
        "on": (action: Set(values: {"n": "1"}), next: "b"),
        "b": (action: Wait, length: "1ms", next: "off"),
        "off": (action: Set(values: {"n": "0"}))}),
    "watch": (start: "a", steps: {
        "a": (action: WaitFor(event: Condition("n == 1")), next: "saw"),
        "saw": (action: Call(name: "saw", args: ["n"]))}),
    "listen": (start: "a", steps: {
        "a": (action: WaitFor(event: Signal("bell")), next: "b"), "b": (action: Call(name: "heard"))}),
    "talk": (start: "a", steps: {
        "a": (action: Call(name: "talk"), next: "line"), "line": (action: Say(text: "Hi"), length: "1s")}),
    "click": (start: "a", steps: {"a": (action: WaitFor(event: Click))}),
    "ask": (start: "a", steps: {
        "a": (action: Choice(options: [(text: "Once", once: true), (text: "Again")]), next: "b"),
        "b": (action: Call(name: "visit", args: ["visits(a)"]))}),
    "flip": (start: "a", steps: {"a": (action: Set(values: {"n": "1 - n"}))}),
    "bars": (start: "a", steps: {"a": (action: Letterbox(to: 0.1), length: "200ms")}),
"#;

fn text(triggers: &str) -> String {
    format!(
        r#"Bundle(project: (variables: {{"n": 0}}, triggers: {{{triggers}}}), scenes: {{{SCENES}}})"#
    )
}

fn direct(triggers: &str) -> Director {
    Director::new(&Story::from_bundle(&text(triggers)).unwrap(), Setup::new()).unwrap()
}

fn start(director: &mut Director, scene: &str) -> PlayId {
    director.play(Request::background(scene)).unwrap()
}

fn calls(director: &mut Director) -> Vec<String> {
    let events = std::iter::from_fn(|| director.next_event());
    let calls = events.filter_map(|(_, event)| match event.kind {
        EventKind::Call { name, args, .. } => {
            let args: String = args.iter().map(|arg| format!(" {arg}")).collect();
            Some(format!("{} {name}{args}", event.time.as_millis()))
        }
        EventKind::Problem(problem) => Some(problem.code().to_owned()),
        _ => None,
    });
    calls.collect()
}

#[test]
fn a_set_opens_conditions_and_fires_triggers_at_its_instant_at_any_frame_rate() {
    for frame in [1, 16, 2000] {
        let mut director = direct(r#""t": (scene: "talk", when: "n == 1")"#);
        for scene in ["watch", "blink", "watch"] {
            start(&mut director, scene);
        }
        (0..2000 / frame).for_each(|_| director.update(ms(frame)));
        assert_eq!(calls(&mut director), ["333 saw 1", "333 saw 1", "333 talk"]);
        assert_eq!((director.playing().count(), director.trigger("t")), (0, Some(Done)));
    }
}

#[test]
fn a_click_goes_to_one_scene_and_a_signal_to_all() {
    let mut director = direct(
        r#""t": (scene: "talk", signal: "bell"), "u": (scene: "talk", signal: "bell", when: "n > 0")"#,
    );
    let [first, second, _] = ["click"; 3].map(|scene| start(&mut director, scene));
    director.click();
    assert_eq!(director.focus(), Some(second));
    director.set_focus(Some(first));
    director.click();
    assert!(director.playing().eq([second]));
    for scene in ["listen"; 2] {
        start(&mut director, scene);
    }
    director.signal("bell");
    director.update(ms(5000));
    assert_eq!(calls(&mut director), ["0 heard", "0 heard", "0 talk"]);
}

#[test]
fn visits_and_once_only_options_last_and_an_old_gate_is_refused() {
    let mut director = direct("");
    let gate = |director: &mut Director| {
        let play = start(director, "ask");
        let Wants::Choice(gate) = director.frame(play).unwrap().wants() else { panic!() };
        gate
    };
    let first = gate(&mut director);
    director.choose(first, 0).unwrap();
    let second = gate(&mut director);
    assert_eq!(director.choose(first, 1).unwrap_err().kind(), ErrorKind::StaleGate);
    assert_eq!(director.choose(second, 0).unwrap_err().kind(), ErrorKind::ClosedOption);
    director.choose(second, 1).unwrap();
    assert_eq!(calls(&mut director), ["0 visit 1", "0 visit 2"]);
}

#[test]
fn a_condition_fires_again_only_after_it_was_false() {
    let mut director = direct(r#""t": (scene: "talk", when: "n > 0", repeat: true)"#);
    for n in [1, 2, 0, 3] {
        director.set("n", n).unwrap();
        director.update(ms(2000));
    }
    assert_eq!(calls(&mut director), ["0 talk", "6000 talk"]);
    assert_eq!((director.trigger("t"), director.trigger("x")), (Some(Pending), None));
}

#[test]
fn scenes_wait_for_the_screen_by_priority() {
    let mut director = direct(
        r#""a": (scene: "talk", when: "n > 0"), "b": (scene: "talk", when: "n > 0", priority: 2),
           "c": (scene: "talk", when: "n > 0", screen: false)"#,
    );
    let states = |director: &Director| ["a", "b", "c"].map(|name| director.trigger(name).unwrap());
    director.set("n", 1).unwrap();
    assert_eq!(states(&director), [Pending, Playing, Playing]);
    director.update(ms(1000));
    assert_eq!(states(&director), [Playing, Done, Done]);
}

#[test]
fn an_openings_picture_stays_and_a_skip_runs_through_the_flourishes() {
    let mut director = direct(r#""t": (scene: "talk", when: "n == 1", screen: false)"#);
    let play = director.play(Request::on_screen("blink").opening("bars").closing("talk")).unwrap();
    assert!(director.frame(play).is_none());
    director.update(ms(300));
    assert_eq!(director.frame(play).unwrap().scene(), "blink");
    assert_eq!(director.flourish(play).unwrap().letterbox(), 0.1);
    director.skip();
    let events: Vec<_> = std::iter::from_fn(|| director.next_event()).collect();
    assert_eq!(events.iter().filter(|(_, event)| event.kind == EventKind::Finished).count(), 1);
    assert_eq!((director.screen(), director.trigger("t")), (None, Some(Playing)));
}

#[test]
fn triggers_that_set_each_other_off_for_ever_are_stopped() {
    let mut director = direct(
        r#""a": (scene: "flip", when: "n == 0", repeat: true), "b": (scene: "flip", when: "n == 1", repeat: true)"#,
    );
    director.update(ms(16));
    assert_eq!(calls(&mut director), ["stuck"]);
}

const BUSY: &str = r#""a": (scene: "talk", when: "n == 1", opening: "bars", closing: "bars"),
    "b": (scene: "talk", when: "n == 1")"#;

#[test]
fn a_save_at_any_instant_gives_the_same_events_and_frames() {
    let story = Story::from_bundle(&text(BUSY)).unwrap();
    let rest = |mut director: Director| {
        let seen = (0..30).map(|_| {
            let frames = director.playing().map(|id| (director.frame(id), director.flourish(id)));
            let frames = format!("{:?}", frames.collect::<Vec<_>>());
            director.update(ms(100));
            (frames, std::iter::from_fn(|| director.next_event()).collect::<Vec<_>>())
        });
        seen.collect::<Vec<_>>()
    };
    for at in (0..2900).step_by(111) {
        let mut director = direct(BUSY);
        for scene in ["watch", "blink", "listen"] {
            start(&mut director, scene);
        }
        director.update(ms(at));
        let save: Save = director.save().to_string().parse().unwrap();
        let (loaded, how) = Director::restore(&story, &save, Setup::new()).unwrap();
        assert_eq!((how, rest(loaded)), (Restored::Exact, rest(director)), "at {at}");
    }
}

#[test]
fn a_save_goes_on_after_a_patch() {
    let mut director = direct(BUSY);
    director.set("n", 1).unwrap();
    director.update(ms(700));
    calls(&mut director);
    let patched =
        text(&format!(r#"{BUSY}, "new": (scene: "watch", when: "m == 7", screen: false)"#))
            .replace(r#""Hi"), length: "1s""#, r#""Hello"), length: "2s""#)
            .replace(r#""n": 0"#, r#""n": 0, "m": 7"#);
    let (story, save) = (Story::from_bundle(&patched).unwrap(), director.save());
    let (mut loaded, how) = Director::restore(&story, &save, Setup::new()).unwrap();
    assert!(matches!(how, Restored::Resumed { step: Some(step), .. } if &*step == "line"));
    loaded.update(ms(9000));
    let calls = calls(&mut loaded);
    assert_eq!((calls.len(), calls[0].as_str()), (2, "700 saw 1"), "{calls:?}");
    assert_eq!(["a", "b", "new"].map(|name| loaded.trigger(name)), [Some(Done); 3]);

    let kind = |text: &str| text.parse::<Save>().unwrap_err().kind();
    assert_eq!(kind(&save.to_string()[..90]), ErrorKind::DamagedSave);
    assert_eq!(kind("cuewire-director 2\n()"), ErrorKind::NewerVersion);
}

#[test]
fn check_catches_a_triggers_mistakes() {
    for (trigger, says) in [
        (r#"scene: "mian", signal: "bell""#, "no scene `mian`"),
        (r#"scene: "main", signal: "bell", closing: "bars""#, "no scene `bars`"),
        (r#"scene: "main", signal: "bel""#, "no signal `bel`"),
        (r#"scene: "main", when: "gold > 1""#, "no variable `gold`"),
        (r#"scene: "main", when: "1 + 1""#, "compare it"),
        (r#"scene: "main", when: "visits(a) > 1""#, "cannot count"),
        (r#"scene: "main""#, "nothing fires"),
    ] {
        let fields = format!(r#"signals: ["bell"], triggers: {{"t": ({trigger})}}"#);
        let project = Sandbox::project(&fields).main("", r#""a": (action: Wait)"#);
        project.run("check @").assert_says(&[says, "project.ron"]);
    }
}

#[test]
fn a_save_finds_renamed_scenes_that_have_yet_to_play() {
    let mut director = direct("");
    director.play(Request::on_screen("talk").opening("bars").closing("flip")).unwrap();
    director.update(ms(100));
    let renamed = text("")
        .replace(r#""talk": (start"#, r#""chat": (id: "talk", start"#)
        .replace(r#""flip": (start"#, r#""flop": (id: "flip", start"#);
    let story = Story::from_bundle(&renamed).unwrap();
    let (mut restored, _) = Director::restore(&story, &director.save(), Setup::new()).unwrap();
    restored.update(ms(5000));
    assert_eq!(restored.variable("n"), Some(&1.into()), "the closing flourish has played");
}
