//! Playbook YAML, through `import` and the player.

use cuewire_runtime::{Player, Setup};
use cuewire_shared::Point;

use crate::sandbox::{Playing, Ran, Sandbox, ms};

pub const GATE: &str = include_str!("../fixtures/import/gate.yaml");

fn import(playbook: impl AsRef<[u8]>) -> (Sandbox, Ran) {
    let sandbox = Sandbox::empty().file("main.yaml", playbook);
    let ran = sandbox.run("import @/main.yaml -o @");
    (sandbox, ran)
}

#[test]
fn every_step_type_plays_at_the_right_times() {
    let (sandbox, ran) = import(GATE);
    ran.assert_says(&["`Bryn` has no starting place", "main.yaml:3:5"]);
    assert_eq!(sandbox.check().findings(), [""; 0]);
    let cues = [
        "move_bryn_guard_2 0-0",
        // The guard's 5 cells at 2.5 a second take longer than Bryn's 6 at 4.
        "move_bryn_guard_2_2 0-2000",
        "camera_guard_2 2000-3000",
        // 33 characters to read, and a second until the click.
        "halt_café_crowd_sighs 2000-5650",
        "opengate 5650-6650",
        "camera 6650-7650",
        "over_here 6900-8400",
        "thunder 8100-8100",
        "move_bryn 8100-10100",
    ];
    assert_eq!(sandbox.cues(""), cues.join(", "));
    let mut player = sandbox.play();
    assert_eq!(player.at(1000).xy("Bryn"), (6.0, 5.0));
    assert_eq!(player.xy("Guard (2)"), (10.5, 3.0));
    assert_eq!(player.at(60_000).shown(), ["Halt, café crowd! [sighs] {twice}"]);
    let frame = sandbox.run("frame @ --at 7s --json").json();
    assert_eq!([&frame["lines"][0]["who"], &frame["lines"][0]["name"]], ["Mira", "???"]);
    assert!(sandbox.read("scenes/main.ron").contains("mood: \"Silhouette\""));
}

#[test]
fn each_character_has_their_side() {
    let (sandbox, _) = import(GATE);
    let mut player = sandbox.play();
    let frame = player.at(2500).frame();
    let seats = frame.dialogue_box().unwrap();
    let seats = [seats.left, seats.right].map(|seat| seat.map(|seat| (seat.who, seat.lit)));
    assert_eq!(seats, [Some(("Bryn", false)), Some(("Guard (2)", true))]);
}

#[test]
fn the_game_can_say_where_a_character_starts() {
    let (sandbox, _) = import("- {type: puppeteering, characterMovements: {Bo: {to: [8, 0]}}}");
    let setup = Setup::new().actor("Bo", Point::new(0.0, 0.0));
    let mut player = Player::start(&sandbox.story(), "main", setup).unwrap();
    player.update(ms(500));
    assert_eq!(player.xy("Bo"), (2.0, 0.0));
}

#[test]
fn the_camera_starts_where_the_action_is() {
    let (sandbox, _) = import("- {type: puppeteering, characterMovements: {Bo: {to: [-40, 7]}}}");
    let frame = sandbox.run("frame @ --at 0 --json").json();
    assert_eq!([&frame["camera"]["x"], &frame["camera"]["y"]], [-40.0, 7.0]);
}

#[test]
fn other_spellings_give_the_same_scene() {
    let expected = import(GATE).0.read("scenes/main.ron");
    let utf16 = format!("\u{feff}{GATE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        format!("steps:\n{GATE}"),
        format!("```yaml\n{GATE}```\n"),
        GATE.replace('\n', "\r\n"),
        GATE.replace('\n', "\r"),
        GATE.replace(": ", ":\u{a0}")
            .replace(" {to:\u{a0}", " {to: ")
            .replace("{to:\u{a0}", "{to: ")
            .replace("speed:\u{a0}", "speed: "),
        GATE.replace("false", "No").replace("scriptName", "script_name"),
        GATE.replace("camera", "Ｃａｍｅｒａ.").replace("[10, 4.5]", "{x: 10, y: '4.5'}"),
        GATE.replace("  synchronous: false\n-", "  <<: {synchronous: false}\n-"),
        GATE.replacen("Name: Bryn", "Name: &hero Bryn", 1).replace("Name: Bryn", "Name: *hero"),
    ];
    for text in texts.into_iter().map(String::into_bytes).chain([utf16]) {
        let (sandbox, ran) = import(&text);
        assert_eq!(ran.status, 0, "{}", ran.err);
        assert_eq!(sandbox.read("scenes/main.ron"), expected);
    }
}

#[test]
fn what_is_left_out_is_named_with_its_line() {
    let (sandbox, ran) = import(
        "title: Act 1\nsteps:\n- type: playSound\n  synchUntilInMs: 300\n- type: dialogSnippet\n  \
         dialog: <size=9>$5 is our #1 price\n  synchronus: false\n  leftCharacterName: Dr. No\n  active: right",
    );
    ran.assert_says(&["`title`", ":1:1", "`playSound`", ":3:9", "[size=9]", "`#1 price`", ":6:11"]);
    ran.assert_says(&["did you mean `synchronous`", ":7:3", "a narrator speaks"]);
    assert_eq!(sandbox.cues(""), "not_imported 0-0, _5_is_our 300-2750");
}

#[test]
fn a_value_that_cannot_be_read_refuses_the_import() {
    let deep = "- ".repeat(100) + "a";
    for (playbook, words) in [
        ("", ["no steps", "main.yaml"]),
        ("a: [1]\nb: [2]", ["not one list", ":1:1"]),
        ("- type: camera\n  to: [1,5, 2]", ["not a cell", ":2:7"]),
        ("- type: camera\n  to: [.nan, 2]", ["not a cell", ":2:7"]),
        ("- type: camera\n  type: camera", ["twice", ":2:3"]),
        ("- type: camera", ["one of `scrollIntoView` and `to`", ":1:"]),
        ("- type: camera\n  synchUntilInMs: 1,500", ["`1,500`", ":2:19"]),
        ("- {type: camera, synchUntilInMs: 1, synchUntilInMillis: 2}", ["differ", ":1:"]),
        ("- type: dialogSnippet\n  dialog: [sighs]", ["quotes", ":2:11"]),
        ("- type: dialogSnippet\n  dialog: Listen: no", ["not YAML", ":2:"]),
        ("- type: dialogSnippet\n  active: both", ["left or right", ":2:11"]),
        ("- type: customScript\n  scriptNam: a", ["`scriptNam`", ":1:"]),
        (
            "- {type: puppeteering, characterMovements: {A: {to: [1, 1], speed: 0}}}",
            ["above 0", ":1:"],
        ),
        ("&a [*a]", ["part of itself", ":1:"]),
        (&deep, ["too deeply", ":1:"]),
    ] {
        let (sandbox, ran) = import(playbook);
        ran.assert_says(&words);
        assert_eq!((ran.status, sandbox.path("scenes").exists()), (1, false), "{playbook}");
    }
}

#[test]
fn a_file_named_like_a_windows_device_gives_a_scene_that_is_not() {
    let file = cuewire_tools::import::SourceFile { name: "Aux.yaml".into(), text: GATE.into() };
    let imported = cuewire_tools::import::playbook::import(&file);
    assert_eq!(imported.scenes.names().collect::<Vec<_>>(), ["_Aux"]);
    assert_eq!(imported.project.first_scene.as_deref(), Some("_Aux"));
}
