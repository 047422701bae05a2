//! No name in a project reads or writes outside its folder.

use std::collections::BTreeMap;

use cuewire_runtime::Story;
use cuewire_runtime::tooling::files_under;

use crate::sandbox::{Ran, Sandbox};
use crate::spelling::sheet_naming;

const SCENE: &str = r#"Scene(start: "a", steps: {"a": (action: Say(text: "Private"))})"#;

/// A project in `game/`, with a sound, a picture and a scene beside it in `else/`.
fn beside(project: &str, steps: &str) -> Sandbox {
    Sandbox::empty()
        .file("game/project.ron", format!(r#"Project(first_scene: "main", {project})"#))
        .file("game/scenes/main.ron", format!("Scene(start: \"a\", steps: {{\n\"a\": ({steps})}})"))
        .file("else/x.ron", SCENE)
        .wav("else/x.wav", 700)
        .pictures(&["else/x.png"])
}

fn outside(sandbox: &Sandbox) -> BTreeMap<String, Vec<u8>> {
    let files = files_under(&sandbox.path("")).into_iter().filter(|f| !f.starts_with("game/"));
    files.map(|file| (file.clone(), std::fs::read(sandbox.path(&file)).unwrap())).collect()
}

/// Runs a command that must fail and leave all else as it was.
#[track_caller]
fn refused(sandbox: &Sandbox, line: &str) -> Ran {
    let before = outside(sandbox);
    let ran = sandbox.run(line);
    assert_ne!(ran.status, 0, "{line}: {ran:?}");
    assert!(outside(sandbox) == before, "{line}");
    assert!(!ran.err.contains("Private") && !ran.out.contains("Private"), "{ran:?}");
    ran
}

/// Ways to spell `else/x` from `game/`, as RON has them.
fn ways_out(sandbox: &Sandbox) -> Vec<String> {
    let absolute = sandbox.path("else/x").to_string_lossy().replace('\\', "/");
    let ways =
        ["../else/x", r"..\\else\\x", "a/../../else/x", ".. /x", "C:/x", "C:x", r"\\\\?\\C:\\x"];
    ways.map(str::to_owned).into_iter().chain([absolute]).collect()
}

#[test]
fn an_assets_name_cannot_lead_out() {
    let elsewhere = beside("", "");
    for way in ways_out(&elsewhere) {
        for (project, step) in [
            ("", r#"action: Sound(clip: "@.wav")"#),
            ("", r#"action: Say(text: "Hi", voice: "@.wav")"#),
            ("", r#"action: Show(image: "@.png"), length: "1s""#),
            ("", r#"action: Show(frames: ["@.png"]), length: "1s""#),
            (r#"cast: {"bo": (portrait: "@.png")}"#, r#"action: Say(who: "bo", text: "Hi")"#),
            (r#"fonts: {"en": ["@.ttf"]}"#, "action: Wait"),
            (r#"locales: ["en", "@"]"#, "action: Wait"),
        ] {
            let sandbox = beside(&project.replace('@', &way), &step.replace('@', &way));
            refused(&sandbox, "export @/game -o @/game.ron").assert_says(&["error[bad-path]"]);
            assert!(Story::from_folder(sandbox.path("game")).is_err(), "{way}");
        }
        let voices = format!(r#"Strings(voices: {{"main.a": (file: "{way}.wav")}})"#);
        let sandbox = beside("", r#"action: Say(text: "Hi")"#);
        let sandbox = sandbox.file("game/locales/en/strings.ron", voices);
        refused(&sandbox, "check @/game").assert_says(&["error[bad-path]"]);
        let sandbox = beside("", r#"action: Show(image: "bo.json"), length: "1s""#);
        let sandbox = sandbox.file("game/bo.json", sheet_naming(&format!("{way}.png")));
        refused(&sandbox, "check @/game").assert_says(&["error[bad-path]", "beside the sheet"]);
    }
}

#[test]
fn a_sheet_may_name_its_picture_in_another_of_the_projects_folders() {
    let sandbox =
        Sandbox::steps(r#""a": (action: Show(image: "art/sheets/bo.json"), length: "1s")"#)
            .file("art/sheets/bo.json", sheet_naming("../pixels/all.png"))
            .pictures(&["art/pixels/all.png"]);
    assert_eq!(sandbox.story().assets().collect::<Vec<_>>(), ["art/pixels/all.png"]);
}

#[test]
fn a_scenes_or_a_locales_name_cannot_lead_out() {
    for action in ["Use", "Goto"] {
        let sandbox = beside("", &format!(r#"action: {action}(scene: "../../else/x")"#));
        refused(&sandbox, "play @/game").assert_says(&["../../else/x"]);
    }
    let sandbox = beside(r#"locales: ["en", "../../else"]"#, r#"action: Say(text: "Hi")"#)
        .file("de.csv", "id,translation\nmain.a,Hallo\n")
        .wav("takes/main.a.wav", 100);
    refused(&sandbox, "play @/game --scene ../../else/x");
    refused(&sandbox, "strings import @/game @/de.csv --locale ../../else");
    refused(&sandbox, "voice add @/game @/takes --locale ../../else");
    refused(&sandbox, "voice scratch @/game");
    refused(&sandbox, "voice script @/game -o @/game/scripts");
}

#[test]
fn a_bundle_that_names_the_outside_is_not_opened() {
    for field in [
        r#"assets: {"../else/x.wav": Clip(1)}"#,
        r#"assets: {"bo.json": Sheet(image: "../else/x.png")}"#,
        r#"assets: {"x.png": Alias("/else/x.png")}"#,
        r#"scenes: {"../../else/x": ()}"#,
        r#"strings: {"../../else": ()}"#,
    ] {
        let text = format!("Bundle(\n{field})");
        assert!(Story::from_bundle(&text).is_err(), "{field}");
        let sandbox = Sandbox::empty().file("game/game.ron", text);
        refused(&sandbox, "check @/game/game.ron").assert_says(&["bad-path", "game.ron:2"]);
    }
}

#[test]
fn ids_and_speakers_that_look_like_paths_make_files_inside() {
    let step = r#"action: Say(who: "../../else/who", text: "Hi"), id: "../../else/x""#;
    let sandbox = beside(r#"locales: ["en", "de"]"#, step)
        .file("de.csv", "id,translation\n../../else/x,Hallo\n")
        .file("a.yarn", "title: ../../else/x\n---\nHi\n===\n")
        .wav("takes/_.._.._else_x.wav", 100);
    let before = outside(&sandbox);
    for line in [
        "strings import @/game @/de.csv --locale de",
        "voice script @/game -o @/game/scripts",
        "voice add @/game @/takes",
        "import @/a.yarn -o @/game",
    ] {
        assert_eq!(sandbox.run(line).status, 0, "{line}");
    }
    assert!(sandbox.path("game/voice/_.._.._else_x.wav").is_file());
    assert!(outside(&sandbox) == before);
}

#[cfg(unix)]
mod links {
    use cuewire_workbench::{Edit, Workbench};

    use super::*;

    const LEADS_OUT: &str = "is a link that leads outside the project";

    fn linked(sandbox: Sandbox, link: &str, target: &str) -> Sandbox {
        let link = sandbox.path("game").join(link);
        std::fs::create_dir_all(link.parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(sandbox.path(target), link).unwrap();
        sandbox
    }

    #[test]
    fn nothing_is_read_through_one() {
        for (project, step, link, target) in [
            ("", r#"action: Sound(clip: "x.wav")"#, "x.wav", "else/x.wav"),
            ("", r#"action: Sound(clip: "SFX/x.wav")"#, "sfx", "else"),
            ("", r#"action: Say(text: "Hi", voice: "x.wav")"#, "locales/en", "else"),
            ("", r#"action: Show(image: "x.png"), length: "1s""#, "x.png", "else/x.png"),
            ("", r#"action: Show(image: "bo.json"), length: "1s""#, "bo.png", "else/x.png"),
            (r#"fonts: {"en": ["x.ttf"]}"#, "action: Wait", "x.ttf", "else/x.png"),
            ("", r#"action: Use(scene: "x")"#, "scenes/x.ron", "else/x.ron"),
            ("", r#"action: Goto(scene: "act/x")"#, "scenes/act", "else"),
            ("", "action: Wait", "locales/en/strings.ron", "else/x.ron"),
        ] {
            let sandbox = beside(project, step).file("game/bo.json", sheet_naming("bo.png"));
            let sandbox = linked(sandbox, link, target);
            refused(&sandbox, "export @/game -o @/game.ron").assert_says(&["bad-path", LEADS_OUT]);
            refused(&sandbox, "play @/game");
            assert!(Story::from_folder(sandbox.path("game")).is_err(), "{link}");
        }
    }

    #[test]
    fn a_bundles_picture_is_not_drawn_through_one() {
        let step = r#"action: Show(image: "x.png", scale: 50), length: "1s""#;
        let sandbox = beside("", step).pictures(&["game/x.png"]);
        sandbox.run("export @/game -o @/game/game.ron");
        let shows_it = |sandbox: &Sandbox| {
            assert_eq!(sandbox.run("frame @/game/game.ron --at 0 -o @/game/seen.png").status, 0);
            let seen = image::open(sandbox.path("game/seen.png")).unwrap().into_rgba8();
            seen.get_pixel(480, 270).0 == [255, 0, 0, 255]
        };
        assert!(shows_it(&sandbox));
        std::fs::remove_file(sandbox.path("game/x.png")).unwrap();
        assert!(!shows_it(&linked(sandbox, "x.png", "else/x.png")));
    }

    #[test]
    fn no_command_writes_through_one() {
        for (link, target, line) in [
            ("scenes/x.ron", "else/x.ron", "fmt @/game"),
            ("scenes/x.ron", "else/x.ron", "import @/x.yarn -o @/game --overwrite"),
            ("locales", "else", "strings import @/game @/de.csv --locale de"),
            ("voice", "else", "voice add @/game @/takes"),
            ("locales/en", "else", "voice add @/game @/takes"),
            ("voice", "else", "voice scratch @/game --program @/speak"),
            ("new/scenes", "else", "new @/game/new"),
        ] {
            let sandbox = beside(r#"locales: ["en", "de"]"#, r#"action: Say(text: "Hi")"#)
                .file("de.csv", "id,translation\nmain.a,Hallo\n")
                .file("x.yarn", "title: x\n---\nHi\n===\n")
                .wav("takes/main.a.wav", 100);
            let sandbox =
                sandbox.file("text", "#!/bin/sh\ncp \"$(dirname \"$0\")/else/x.wav\" \"$1\"\n");
            // A file that this process has had open for writing may be too busy to run.
            let mut install = std::process::Command::new("install");
            assert!(
                install
                    .args(["text", "speak"].map(|f| sandbox.path(f)))
                    .status()
                    .unwrap()
                    .success()
            );
            let ran = refused(&linked(sandbox, link, target), line);
            assert!(ran.err.contains(LEADS_OUT) || ran.out.contains(LEADS_OUT), "{line}: {ran:?}");
        }
    }

    #[test]
    fn the_editor_neither_saves_nor_copies_through_one() {
        let sandbox = linked(beside("", "action: Wait"), "art", "else").pictures(&["new.png"]);
        std::fs::create_dir(sandbox.path("empty")).unwrap();
        let sandbox = linked(sandbox, "scenes/act", "empty");
        let (before, mut bench) =
            (outside(&sandbox), Workbench::open(&sandbox.path("game")).unwrap());
        assert!(bench.run(Edit::NewScene("../../else/y".into())).is_err());
        bench.run(Edit::NewScene("act/y".into())).unwrap();
        assert!(bench.save().unwrap_err().message.contains(LEADS_OUT));
        let copied = bench.import_asset(&sandbox.path("new.png"));
        assert!(copied.unwrap_err().message.contains(LEADS_OUT));
        assert!(outside(&sandbox) == before);
        let save = bench.begin_save_as(&sandbox.path("copy")).unwrap();
        bench.finish_save_as(save(&Default::default()).unwrap()).unwrap();
        let files = ["project.ron", "scenes/act/y.ron", "scenes/main.ron"];
        assert_eq!(files_under(&sandbox.path("copy")), files);
    }
}
