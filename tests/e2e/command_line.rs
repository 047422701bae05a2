//! Exit statuses and JSON, which scripts rely on.

use std::io;

use cuewire::cli::{self, Console};
use cuewire_runtime::{Player, Setup, Story};
use serde_json::json;

use crate::sandbox::{Playing, Sandbox};

fn shop() -> Sandbox {
    let project =
        r#"cast: {"bo": (name: "Bo")}, variables: {"gold": 0, "name": "Ada", "vip": false}"#;
    Sandbox::project(project).main(
        r#"actors: {"bo": (position: (30, 10))}, layout: {"a": (7, 7)}"#,
        r#""a": (action: Say(who: "bo", text: "[b]Hi[/b] there"), length: "1s", next: "ask"),
        "ask": (action: Choice(options: [(text: "Buy", when: "gold >= 5", next: "pay"), (text: "Go")])),
        "pay": (action: Set(values: {"gold": "gold - 2.5"}), next: "give"),
        "give": (action: Call(name: "give", args: ["name", "2", "vip"])),"#,
    )
}

#[test]
fn new_makes_a_clean_project_and_replaces_nothing() {
    let sandbox = Sandbox::empty();
    for line in ["new @/game", "check @/game --deny-warnings", "fmt @/game --check", "play @/game"]
    {
        assert_eq!(sandbox.run(line).status, 0, "{line}");
    }
    let sandbox = sandbox.file("game/project.ron", "mine").file("half/scenes/intro.ron", "mine");
    for (folder, file) in [("game", "project.ron"), ("half", "scenes/intro.ron")] {
        assert_eq!(sandbox.run(&format!("new @/{folder}")).status, 1);
        assert_eq!(sandbox.read(&format!("{folder}/{file}")), "mine");
    }
}

#[test]
fn wrong_usage_is_status_2_with_a_reason() {
    let shop = shop();
    for (line, word) in [
        ("timeline", "<PATH>"),
        ("timeline @ --wait soon", "not an amount"),
        ("timeline @ --scene mian", "did you mean `main`"),
        ("timeline @ --locale fr", "no locale `fr`"),
        ("timeline @ --set glod=1", "did you mean `gold`"),
        ("timeline @ --set gold=lots", "holds a number"),
        ("timeline @ --set gold=NaN", "holds a number"),
        ("timeline @ --set gold", "VAR=VALUE"),
        ("timeline @ --choose 0", "from 1"),
        ("timeline @ --choose 1", "no open option 1"),
        ("frame @ --at 1s", "--json"),
        ("frame @ --at 1s -o @/a.gif", ".png"),
        ("play @ --fps 0", "such as 60"),
    ] {
        let ran = shop.run(line);
        assert_eq!((ran.status, ran.out.as_str()), (2, ""), "{line}");
        ran.assert_says(&[word]);
    }
    assert_eq!(shop.run("--help").status, 0);
}

#[test]
fn check_fails_on_warnings_only_when_asked() {
    let sandbox = Sandbox::steps("\"a\": (action: Wait),\n\"b\": (action: Wait),");
    assert_eq!((sandbox.check().status, sandbox.run("check @ --deny-warnings").status), (0, 1));
    let found = &sandbox.check().json()["diagnostics"][0];
    let fields = ["severity", "code", "file", "line", "step", "locale"].map(|key| &found[key]);
    assert_eq!(json!(fields), json!(["warning", "never-plays", "scenes/main.ron", 3, "b", null]));
}

#[test]
fn play_prints_one_event_a_line() {
    let ran = shop().run("play @ --set gold=7.5 --set name=12 --set vip=true --wait 0.5ms --json");
    let events = ran.json_lines();
    let of = |kind: &str| events.iter().find(|event| event["event"] == kind).unwrap();
    let pick =
        |kind, keys: &[&str]| json!(keys.iter().map(|key| &of(kind)[key]).collect::<Vec<_>>());
    assert_eq!(
        pick("line", &["ms", "step", "who", "name", "text"]),
        json!([0, "a", "bo", "Bo", "Hi there"])
    );
    let options = json!([{"text": "Buy", "open": true}, {"text": "Go", "open": true}]);
    assert_eq!(of("options")["options"], options);
    assert_eq!(pick("set", &["ms", "variable", "value"]), json!([1000.5, "gold", 5]));
    assert_eq!(pick("call", &["name", "args", "skipped"]), json!(["give", ["12", 2, true], false]));
    assert_eq!(events.last().unwrap()["variables"], json!({"gold": 5, "name": "12", "vip": true}));
    let count = |kind: &str| events.iter().filter(|event| event["event"] == kind).count();
    assert_eq!([count("started"), count("ended"), count("finished")], [4, 4, 1]);
    assert!(!ran.out.contains(".0"));
}

#[test]
fn play_skips_when_told_and_keeps_problems_out_of_the_events() {
    let ran = Sandbox::steps(
        r#""a": (action: Wait, length: "9s", next: "b"),
        "b": (action: Call(name: "open", wait: true), at: "1s"),"#,
    )
    .run("play @ --skip-at 1s --fps 7 --json");
    let events: Vec<_> =
        ran.json_lines().iter().map(|e| json!([e["event"], e["skipped"]])).collect();
    let expected = json!([
        ["started", false],
        ["ended", true],
        ["started", true],
        ["call", true],
        ["ended", true],
        ["finished", true]
    ]);
    assert_eq!(json!(events), expected);
    ran.assert_says(&["warning[late]"]);
}

#[test]
fn frame_describes_and_draws() {
    let shop = shop();
    let json = shop.run("frame @ --at 100ms --json -o @/out/a.png").json();
    assert_eq!(json!([json["actors"]["bo"]["x"], json["actors"]["bo"]["y"]]), json!([30, 10]));
    let fields = ["step", "who", "text", "shown"].map(|key| &json["lines"][0][key]);
    assert_eq!(json!(fields), json!(["a", "bo", "Hi there", "Hi t"]));
    assert_eq!(image::image_dimensions(shop.path("out/a.png")).unwrap(), (960, 540));
    let gold = |at: &str| {
        shop.run(&format!("frame @ --set gold=5 --at {at} --json")).json()["variables"]["gold"]
            .clone()
    };
    assert_eq!([gold("1999"), gold("2s"), gold("99s")], [json!(5), json!(2.5), json!(2.5)]);
}

#[test]
fn a_bundle_plays_as_its_project_did_with_no_other_file() {
    let project = Sandbox::project(r#"locales: ["en", "de"]"#)
        .main(
            r#"layout: {"a": (7, 7)}"#,
            r#""a": (action: Say(text: "Hi", voice: "hi.wav"), note: "secret")"#,
        )
        .file(
            "locales/de/strings.ron",
            r#"Strings(texts: {"main.a": (source: "Hi", text: "Hallo")})"#,
        )
        .wav("hi.wav", 400)
        .wav("locales/de/hi.wav", 700);
    assert_eq!(project.run("export @ -o @/game.ron").status, 0);
    let text = project.read("game.ron");
    assert!(!text.contains("layout") && !text.contains("secret"));
    let alone = Sandbox::empty().file("game.ron", &text);
    assert_eq!(
        alone.run("play @/game.ron --locale de --json").out,
        project.run("play @ --locale de --json").out
    );
    assert_eq!(alone.run("check @/game.ron --deny-warnings").status, 0);
    let story = Story::from_bundle(&text).unwrap();
    let mut player = Player::start(&story, "main", Setup::new().locale("de")).unwrap();
    assert_eq!(player.at(5000).news(), ["0 say Hallo", "700 finished"]);
}

#[test]
fn export_writes_nothing_on_errors_and_never_over_a_source() {
    let broken = Sandbox::steps(r#""a": (action: Wait, next: "nowhere")"#).file("old.ron", "old");
    assert_eq!(
        (broken.run("export @ -o @/old.ron").status, broken.read("old.ron")),
        (1, "old".into())
    );
    let shop = shop().file("newer.ron", "Bundle(version: 99)");
    for file in ["project.ron", "scenes/main.ron", "newer.ron"] {
        let before = shop.read(file);
        assert_eq!(shop.run(&format!("export @ -o @/{file}")).status, 1);
        assert_eq!(shop.read(file), before);
    }
}

#[test]
fn only_the_scenes_that_a_command_needs_can_stop_it() {
    let sandbox = Sandbox::steps(r#""a": (action: Wait, length: "1s")"#)
        .scene("wrong", "", r#""a": (action: Wait, next: "nowhere")"#)
        .scene("leaves", "", r#""a": (action: Goto(scene: "wrong"))"#)
        .file("scenes/garbled.ron", "Scene(");
    for (line, status) in [
        ("check @", 1),
        ("check @/scenes/main.ron", 0),
        ("timeline @", 0),
        ("play @/scenes/main.ron", 0),
        ("frame @ --at 0 --json", 0),
        ("timeline @ --scene garbled", 1),
        ("timeline @ --scene leaves", 1),
    ] {
        assert_eq!(sandbox.run(line).status, status, "{line}");
    }
}

#[test]
fn an_unreadable_file_has_no_follow_on_errors() {
    let user = r#""a": (action: Use(scene: "part")), "b": (action: Wait, at: "end:a.x")"#;
    let template = Sandbox::steps(user).file("scenes/part.ron", "Scene(");
    let project = shop().file("project.ron", "Project(name: )");
    let first = Sandbox::project("").file("scenes/main.ron", "");
    for sandbox in [template, project, first] {
        for line in ["check @ --json", "check @/scenes/main.ron --json", "timeline @ --json"] {
            assert_eq!(sandbox.run(line).findings(), ["syntax"], "{line}");
        }
    }
}

#[test]
fn a_closed_pipe_ends_the_output_quietly_and_keeps_the_verdict() {
    struct Closed;
    impl io::Write for Closed {
        fn write(&mut self, _: &[u8]) -> io::Result<usize> {
            Err(io::ErrorKind::BrokenPipe.into())
        }
        fn flush(&mut self) -> io::Result<()> {
            Err(io::ErrorKind::BrokenPipe.into())
        }
    }
    let broken = Sandbox::steps(r#""a": (action: Wait, next: "nowhere")"#);
    for (sandbox, status) in [(shop(), 0), (broken, 1)] {
        for command in ["check", "timeline", "play"] {
            let console = &mut Console { out: &mut Closed, err: &mut Closed, is_coloured: false };
            let arguments = ["cuewire".into(), command.into(), sandbox.path("").into()];
            assert_eq!(cli::run_in(console, arguments), status, "{command}");
        }
    }
}
