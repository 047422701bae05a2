//! Scenes made in code.

use cuewire_runtime::build::{Scene, Step, StoryBuilder};
use cuewire_runtime::director::Director;
use cuewire_runtime::{ErrorKind, Player, Problem, Setup, Space, Story, Wants};

use crate::sandbox::{Playing, Sandbox, ms};

fn main_scene() -> Scene {
    Scene::new("main").actor("bo", (0.0, 0.0))
}

fn play(builder: StoryBuilder) -> Player {
    let story = builder.build().unwrap();
    assert_eq!(story.warnings().collect::<Vec<_>>(), []);
    Player::start(&story, "main", Setup::new()).unwrap()
}

#[test]
fn built_steps_stage_a_scene() {
    let scene = main_scene()
        .mark("door", (70.0, 0.0))
        .then("enter", Step::place("bo", (10.0, 20.0)))
        .then("sign", Step::show("art/sign.png", (5.0, 5.0)).alongside())
        .then("title", Step::caption("Dawn", (480.0, 40.0)).length(ms(1000)))
        .then("pan", Step::camera_to((100.0, 0.0)))
        .then("spin", Step::animate("bo", "rotation", [(ms(0), 0.0), (ms(1000), 90.0)]))
        .then("go", Step::from_ron(r#"(action: Place(actors: {"bo": (to: "door")})) // Off."#))
        .then("track", Step::camera_follow("bo"))
        .then("dark", Step::fade(1.0).length("2s"));
    let mut player = play(Story::builder().picture("art\\sign.png").scene(scene));
    assert_eq!(player.at(500).xy("bo"), (10.0, 20.0));
    let shown = player.frame().overlays().map(|overlay| {
        (overlay.picture.map(|p| p.path), overlay.text.map(|t| t.plain), overlay.transform.space)
    });
    let expected =
        [(Some("art/sign.png"), None, Space::World), (None, Some("Dawn"), Space::Screen)];
    assert_eq!(shown.collect::<Vec<_>>(), expected);
    assert_eq!(player.at(2500).frame().camera().position.x, 100.0);
    assert_eq!(player.frame().actor("bo").unwrap().transform.rotation, 45.0);
    assert_eq!(player.at(5000).frame().camera().position.x, 70.0);
    assert_eq!(player.frame().fade().a, 128);
}

#[test]
fn built_steps_fork_wait_and_use_templates() {
    let greet = Scene::new("greet").param("whom", "you").then("hi", Step::narrate("Hi $whom"));
    let scene = main_scene()
        .then("click", Step::wait_for_click())
        .then("paid", Step::wait_for_condition("gold > 0"))
        .then("fork", Step::branch([("gold > 9", "rich"), ("gold > 4", "well_off")]))
        .unwired("rich", Step::narrate("Rich"))
        .unwired("well_off", Step::template("greet", &[("whom", "Ann".into())]));
    let mut player = play(Story::builder().variable("gold", 0).scene(greet).scene(scene));
    player.click();
    assert_eq!(player.frame().wants(), Wants::Condition);
    player.set("gold", 5).unwrap();
    assert_eq!(player.news(), ["0 say Hi Ann"]);
}

#[test]
fn what_a_file_could_not_hold_is_refused_at_its_step() {
    for (step, code) in [
        (Step::fade(f64::NAN), "bad-value"),
        (Step::fade(2.0), "bad-value"),
        (Step::place("bo", (f64::INFINITY, 0.0)), "bad-value"),
        (Step::walk("bo", [(1.0, 1.0)], f64::NAN), "bad-value"),
        (Step::walk("bo", [(0.0, 0.0); 0], 1.0), "bad-value"),
        (Step::animate("bo", "glow", [(ms(1), 1e300)]), "bad-value"),
        (Step::template("main", &[("n", f64::NAN.into())]), "bad-value"),
        (Step::show("../out.png", (0.0, 0.0)).alongside(), "bad-path"),
        (Step::wait("soon"), "unknown-name"),
        (Step::from_ron("(action: Fad())"), "syntax"),
        (Step::from_ron(""), "syntax"),
        (Step::from_ron(r#"(action: Wait), "b": (action: Wait)"#), "bad-value"),
    ] {
        let error = Story::builder().scene(main_scene().then("a", step)).build().unwrap_err();
        let problem = &error.problems()[0];
        let found = (problem.code(), problem.scene(), problem.step());
        assert_eq!(found, (code, Some("main"), Some("a")), "{error}");
    }
    for (builder, code) in [
        (Story::builder().clip("a.wav", ms(-1)), "bad-value"),
        (Story::builder().picture("/a.png"), "bad-path"),
        (Story::builder().scene(main_scene().mark("m", (f64::NAN, 0.0))), "bad-value"),
        (Story::builder().scene(main_scene().param("p", f64::NAN)), "bad-value"),
    ] {
        assert_eq!(builder.build().unwrap_err().problems()[0].code(), code);
    }
}

#[test]
fn a_story_lists_its_warnings_once_each() {
    let story = Sandbox::project(r#"locales: ["en", "de"]"#)
        .main("", r#""a": (action: Sound(clip: "gone.wav"), next: "b"), "b": (action: Say(text: "Hi", voice: "hi.wav"))"#)
        .wav("hi.wav", 100)
        .story();
    let warnings: Vec<Problem> = story.warnings().collect();
    let found: Vec<_> = warnings.iter().map(|w| (w.code(), w.step(), w.locale())).collect();
    assert_eq!(
        found,
        [("missing-asset", Some("a"), None), ("missing-voice", Some("b"), Some("de"))]
    );
}

#[test]
fn a_director_says_that_a_story_has_no_scenes() {
    let error = Director::new(&Story::builder().build().unwrap(), Setup::new()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::UnknownScene);
    assert!(error.to_string().contains("no scenes"), "{error}");
}
