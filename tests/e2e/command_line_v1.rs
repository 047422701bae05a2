//! The command line of the first release: its options, exit statuses, codes and JSON.
//!
//! Frozen: a change that fails here breaks scripts. Add to it, and neither remove nor alter a line.

use std::collections::BTreeSet;

use cuewire_shared::Code;
use serde_json::{Value as Json, json};

use crate::sandbox::Sandbox;

/// Has one of everything that the JSON can tell of, and a `late` warning.
fn project() -> Sandbox {
    let project = r#"locales: ["en", "de"], cast: {"bo": (name: "Bo")},
        variables: {"gold": 0, "name": "Ada", "vip": false}"#;
    let steps = r#"
        "a": (action: Say(who: "bo", text: "Hi[event=wink] there"), length: "1s", tags: ["x"], next: "b"),
        "b": (action: Set(values: {"gold": "1"}), next: "c"),
        "c": (action: Call(name: "give", args: ["name", "2", "vip"]), at: "500ms", next: "d"),
        "d": (action: Choice(prompt: "Well?", options: [(text: "Buy", when: "vip"), (text: "Go")]),
            timeout: (after: "5s"), next: "e"),
        "e": (action: Say(text: "Bye")),
        "aside": (action: Say(who: "bo", text: "Hm"), at: "1s"),
        "hum": (action: Sound(clip: "hum.wav"), at: 0),
        "sign": (action: Show(image: "art/sign.png"), at: 0),
        "title": (action: Show(text: "Dawn", space: Screen), at: 0),"#;
    Sandbox::project(project)
        .main(r#"actors: {"bo": (position: (30, 10))}"#, steps)
        .wav("hum.wav", 2000)
        .pictures(&["art/sign.png"])
}

/// A shape names types, as in `"text|null"`. A list gives its items' shape and must have some, and
/// the key `*` stands for every key. More fields than it names are fine.
fn assert_has(json: &Json, shape: &Json, place: &str) {
    match (json, shape) {
        (_, Json::String(types)) => {
            let found = match json {
                Json::Null => "null",
                Json::Bool(_) => "bool",
                Json::Number(_) => "number",
                Json::String(_) => "text",
                Json::Array(_) => "list",
                Json::Object(_) => "object",
            };
            assert!(types.split('|').any(|one| one == found), "{place} is {json}, not {types}");
        }
        (Json::Array(items), Json::Array(shape)) if !items.is_empty() => {
            items.iter().for_each(|item| assert_has(item, &shape[0], &format!("{place}[]")));
        }
        (Json::Object(fields), Json::Object(shape)) => {
            for (key, shape) in shape {
                let meant: Vec<_> =
                    fields.iter().filter(|(k, _)| key == "*" || *k == key).collect();
                assert!(!meant.is_empty(), "{place} lacks `{key}`: {json}");
                for (key, field) in meant {
                    assert_has(field, shape, &format!("{place}.{key}"));
                }
            }
        }
        _ => panic!("{place} is {json}, not {shape}"),
    }
}

fn assert_prints(sandbox: &Sandbox, line: &str, status: u8, shape: &Json) -> Json {
    let ran = sandbox.run(line);
    assert_eq!((ran.status, ran.out.lines().count()), (status, 1), "{line}: {ran:?}");
    assert_has(&ran.json(), shape, line);
    ran.json()
}

const VALUE: &str = "number|bool|text";

fn diagnostics() -> Json {
    json!([{
        "severity": "text", "code": "text", "message": "text", "hint": "text",
        "file": "text|null", "line": "number|null", "scene": "text|null", "step": "text|null",
        "locale": "text|null", "amount": "number|null", "unit": "text|null",
    }])
}

#[test]
fn check_fit_and_timeline() {
    let project = project();
    let json = assert_prints(&project, "check @ --json", 0, &json!({"diagnostics": diagnostics()}));
    let late =
        json["diagnostics"].as_array().unwrap().iter().find(|d| d["code"] == "late").unwrap();
    let fields = ["severity", "file", "line", "scene", "step", "amount", "unit"].map(|k| &late[k]);
    assert_eq!(json!(fields), json!(["warning", "scenes/main.ron", 5, "main", "c", 500, "ms"]));

    let scene =
        json!({"scene": "text", "locale": "text", "complete": "bool", "findings": diagnostics()});
    assert_prints(&project, "fit @ --json", 0, &json!({"scenes": [scene], "diagnostics": "list"}));

    let cue = json!({"step": "text", "scene": "text", "start_ms": "number", "end_ms": "number"});
    let shape =
        json!({"length_ms": "number", "cues": [cue], "cut": "bool", "diagnostics": diagnostics()});
    let json = assert_prints(&project, "timeline @ --json", 0, &shape);
    assert!(json["cues"].as_array().unwrap().is_sorted_by_key(|cue| cue["start_ms"].as_f64()));
}

#[test]
fn input_with_errors_gives_the_same_objects_or_nothing() {
    let broken = Sandbox::steps(r#""a": (action: Wait, next: "nowhere")"#);
    for path in ["@", "@/absent"] {
        for (command, mut shape) in [
            ("check", json!({})),
            ("fit", json!({"scenes": "list"})),
            ("timeline", json!({"length_ms": "number", "cues": "list", "cut": "bool"})),
        ] {
            shape["diagnostics"] = diagnostics();
            assert_prints(&broken, &format!("{command} {path} --json"), 1, &shape);
        }
        for command in ["frame --at 0", "play", "voice scratch"] {
            let ran = broken.run(&format!("{command} {path} --json"));
            assert_eq!((ran.status, ran.out.as_str()), (1, ""), "{command} {path}");
        }
    }
}

#[test]
fn frame() {
    let placed = |own: Json| {
        let mut shape = json!({"x": "number", "y": "number", "z": "number", "rotation": "number",
            "scale": ["number"], "opacity": "number", "layer": "number"});
        shape.as_object_mut().unwrap().extend(own.as_object().unwrap().clone());
        shape
    };
    let shape = json!({
        "scene": "text",
        "actors": {"*": placed(json!({"visible": "bool", "facing": "text", "pose": "text|null"}))},
        "overlays": [placed(
            json!({"step": "text", "image": "text|null", "text": "text|null", "space": "text"})
        )],
        "lines": [{"step": "text", "who": "text|null", "name": "text|null", "text": "text",
            "shown": "text", "page": "text"}],
        "choice": {"step": "text", "prompt": "text|null", "left_ms": "number|null",
            "options": [{"text": "text", "open": "bool", "number": "number"}]},
        "sounds": [{"step": "text", "clip": "text", "offset_ms": "number", "volume": "number"}],
        "camera": {"x": "number", "y": "number", "z": "number", "zoom": "number"},
        "fade": "number",
        "letterbox": "number",
        "variables": {"*": VALUE},
    });
    let json = assert_prints(&project(), "frame @ --at 1.5s --json", 0, &shape);
    let picked = [
        "/actors/bo/facing",
        "/overlays/0/space",
        "/overlays/1/space",
        "/choice/options/0/number",
        "/choice/left_ms",
        "/sounds/0/offset_ms",
    ];
    let picked = picked.map(|pointer| json.pointer(pointer));
    assert_eq!(json!(picked), json!(["right", "world", "screen", 2, 4500, 1500]));
    assert_prints(&project(), "frame @ --at 0 --json", 0, &json!({"choice": "null"}));
}

#[test]
fn play() {
    let every = json!({"ms": "number", "event": "text", "step": "text|null", "scene": "text",
        "skipped": "bool"});
    let own = json!({
        "started": {"tags": "list"},
        "ended": {},
        "line": {"who": "text|null", "name": "text|null", "text": "text", "id": "text"},
        "inline": {"name": "text"},
        "options": {"options": [{"text": "text", "open": "bool"}]},
        "set": {"variable": "text", "value": VALUE},
        "call": {"name": "text", "args": [VALUE]},
        "finished": {"variables": {"*": VALUE}},
    });
    let events = project().run("play @ --json").json_lines();
    assert_has(&json!(events), &json!([every]), "play");
    assert!(events.is_sorted_by_key(|event| event["ms"].as_f64()));
    for (name, shape) in own.as_object().unwrap() {
        let named: Json = events.iter().filter(|event| event["event"] == *name).cloned().collect();
        assert_has(&named, &json!([shape]), name);
    }
}

#[test]
fn voice() {
    let project = project().wav("takes/main.a.wav", 300).wav("takes/stray.wav", 100);
    let shape = json!({
        "locale": "text",
        "added": [{"file": "text", "id": "text", "path": "text"}],
        "left_out": [{"file": "text", "reason": "text", "message": "text"}],
        "unrecorded": [{"id": "text", "file": "text"}],
    });
    assert_prints(&project, "voice add @ @/takes --json", 0, &shape);
    assert_prints(&project, "voice add @ @/takes --json", 0, &json!({"unchanged": ["text"]}));

    let shape = json!({"made": "list", "untranslated": "number", "diagnostics": diagnostics()});
    let json = assert_prints(&project, "voice scratch @ --program @/absent --json", 1, &shape);
    assert_eq!(json["diagnostics"][0]["file"], Json::Null);
    let shape = json!({"made": [{"locale": "text", "id": "text", "path": "text"}]});
    assert_prints(&project, "voice scratch @ --program espeak-ng --json", 0, &shape);
}

#[test]
fn every_command_keeps_its_options() {
    const TAKE: &str = "--scene --locale --set --choose --wait --limit --seed";
    for (command, take, options) in [
        ("", "", "--version"),
        ("new", "", ""),
        ("check", "", "--deny-warnings --json"),
        ("fit", "", "--locale --pseudo --deny-warnings --json"),
        ("timeline", TAKE, "--json"),
        ("frame", TAKE, "--at --json -o --output"),
        ("play", TAKE, "--fps --skip-at --json"),
        ("render", TAKE, "-o --output --width --fps --step-names --timecode"),
        ("export", "", "-o --output"),
        ("import", "", "-o --output --overwrite"),
        ("voice script", "", "-o --output --locale"),
        ("voice add", "", "--locale --replace --json"),
        ("voice scratch", "", "--locale --program --json"),
        ("voice accept", "", "--locale"),
        ("strings export", "", "--locale -o --output"),
        ("strings import", "", "--locale --deny-warnings"),
        ("fmt", "", "--check"),
        ("merge", "", "--name --setup"),
    ] {
        let help = Sandbox::empty().run(&format!("{command} --help"));
        assert_eq!(help.status, 0, "{command}");
        let listed = help.out.lines().map(str::trim).filter(|line| line.starts_with('-'));
        let listed: BTreeSet<_> = listed.flat_map(|line| line.split([' ', ',']).take(3)).collect();
        for option in take.split_whitespace().chain(options.split_whitespace()) {
            assert!(listed.contains(option), "`{command}` lacks {option}");
        }
    }
}

#[test]
fn every_command_keeps_its_exit_statuses() {
    let project = project()
        .wav("takes/main.a.wav", 300)
        .file("in/hi.yarn", "title: Hi\n---\nHello.\n===\n")
        .file("in/base.ron", r#"Scene(note: "base")"#)
        .file("in/ours.ron", r#"Scene(note: "ours")"#)
        .file("in/theirs.ron", r#"Scene(note: "theirs")"#);
    let take = "--scene main --locale de --set gold=1 --choose 2 --wait 1s --limit 9s --seed 1";
    let lines = [
        ("new @/out/game", "new @"),
        ("check @", "check @ --deny-warnings"),
        ("fit @ --pseudo", "fit @ --deny-warnings"),
        (&format!("timeline @ {take}"), "timeline @/absent"),
        (&format!("frame @ {take} --at 1s -o @/out/a.png"), "frame @/absent --at 1s --json"),
        (&format!("play @ {take} --fps 60 --skip-at 1s"), "play @/absent"),
        (&format!("render @ {take} -o @/out/a.srt"), "render @/absent -o @/out/a.srt"),
        ("export @ -o @/out/a.ron", "export @ -o @/project.ron"),
        ("import @/in/hi.yarn -o @/out/game", "import @/in/absent.yarn -o @/out/game"),
        ("voice script @ -o @/out/scripts", "voice script @/absent -o @/out/scripts"),
        ("voice add @ @/takes", "voice add @ @/absent"),
        ("voice accept @ main.a", "voice accept @/absent"),
        (
            "strings export @ --locale de -o @/out/de.csv",
            "strings export @/absent --locale de -o @/out/de.csv",
        ),
        ("strings import @ @/out/de.csv --locale de", "strings import @ @/absent.csv --locale de"),
        ("fmt @/out/game", "fmt @ --check"),
        (
            "merge @/in/base.ron @/in/ours.ron @/in/base.ron",
            "merge @/in/base.ron @/in/ours.ron @/in/theirs.ron",
        ),
    ];
    for (done, refused) in lines {
        for (line, status) in [(done, 0), (refused, 1), (&format!("{done} --no-such-option"), 2)] {
            let ran = project.run(line);
            assert_eq!(ran.status, status, "{line}: {}", ran.err);
        }
    }
}

#[test]
fn every_code_keeps_its_spelling_and_severity() {
    let errors = "io syntax version conflict limit bad-name bad-path bad-time bad-expression \
        bad-markup bad-value unknown-name duplicate-id misplaced open-ended bad-wire cycle stuck \
        template bad-script";
    let warnings = "late unknown-time arithmetic missing-voice missing-asset bad-translation \
        missing-translation stale unknown-id fuzzy never-plays never-seen voices-overlap runs-dry \
        holds-scene not-imported overflow scratch-voice partly-checked";
    for (severity, codes) in [("error", errors), ("warning", warnings)] {
        for name in codes.split_whitespace() {
            let code = Code::ALL.iter().find(|code| code.as_str() == name);
            assert_eq!(code.map(|code| code.severity().as_str()), Some(severity), "{name}");
        }
    }
}
