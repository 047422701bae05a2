//! Files and paths as people and their systems write them.

use cuewire_runtime::Story;

use crate::sandbox::Sandbox;

fn sound(clip: &str) -> Sandbox {
    Sandbox::steps(&format!(r#""a": (action: Sound(clip: "{clip}"))"#))
}

fn exported(sandbox: &Sandbox) -> Story {
    assert_eq!(sandbox.run("export @ -o @/game.ron").status, 0);
    Story::from_bundle(&sandbox.read("game.ron")).unwrap()
}

pub fn sheet_naming(picture: &str) -> String {
    format!(
        r#"{{"frames": [{{"frame": {{"w": 8, "h": 8}}}}],
        "meta": {{"image": "{picture}", "frameTags": [{{"name": "walk", "from": 0, "to": 0}}]}}}}"#
    )
}

#[test]
fn every_kind_of_file_reads_the_same_in_every_encoding() {
    let files = [
        ("project.ron", "Project(\nlocales: [\"en\", \"de\"],\nfirst_scene: Some(\"Main\"))"),
        ("locales/de/strings.ron", "Strings(\ntexts: {\"Main.a\": (text: \"Grüße\")})"),
        ("art/bo.JSON", &sheet_naming("bo.PNG")),
        (
            "scenes/Main.RON",
            r#"// Café
            Scene(start: "a", actors: {"bo": (position: Some((1, 2)), sprite: "art\\bo.JSON#walk")},
            steps: {"a": (action: Say(text: "Hi"), length: Some("1.5 S"))})"#,
        ),
    ];
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| text.into(),
        |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encode in encodings {
        for (mark, end) in [("", "\n"), ("\u{feff}", "\r\n"), ("", "\r\n"), ("", "\r")] {
            let sandbox = files.iter().fold(Sandbox::empty(), |sandbox, (file, text)| {
                sandbox.file(file, encode(&format!("{mark}{}", text.replace('\n', end))))
            });
            let sandbox = sandbox.pictures(&["art/bo.PNG"]);
            assert_eq!(sandbox.check().findings(), [""; 0]);
            assert_eq!(sandbox.cues(""), "a 0-1500");
            let frame = sandbox.run("frame @ --locale de --at 1s --json").json();
            assert_eq!(frame["lines"][0]["text"], "Grüße");
        }
    }
}

#[test]
fn a_path_finds_its_file_however_it_is_typed_or_stored() {
    for (typed, stored) in [
        (r"sfx\\blast.wav", "sfx/blast.wav"),
        (r"sfx\blast.wav", "sfx/blast.wav"),
        (r"sfx\new.wav", "sfx/new.wav"),
        (r".\sfx\trees\01.wav", "sfx/trees/01.wav"),
        ("My sounds/Big bang.WAV", "My sounds/Big bang.WAV"),
        ("\u{e9}t\u{e9}/\u{c9}cho.wav", "e\u{301}te\u{301}/E\u{301}cho.wav"),
        ("e\u{301}cho.wav", "\u{e9}cho.wav"),
    ] {
        let sandbox = sound(typed).wav(stored, 700);
        assert_eq!(sandbox.check().findings(), [""; 0], "{typed}");
        assert_eq!(sandbox.cues(""), "a 0-700");
        assert_eq!(exported(&sandbox).assets().collect::<Vec<_>>(), [stored]);
        assert_eq!(sandbox.run("timeline @/game.ron --json").cues(), ["a 0-700"]);
    }
}

#[test]
fn a_templates_argument_may_have_a_lone_backslash() {
    let uses = r#""a": (action: Use(scene: "part", each: [{"clip": "sfx\new.wav"}, {"clip": "sfx\old.wav"}]))"#;
    let sandbox = Sandbox::steps(uses)
        .scene(
            "part",
            r#"params: {"clip": "sfx/old.wav"}"#,
            r#""a": (action: Sound(clip: "$clip"))"#,
        )
        .wav("sfx/new.wav", 700)
        .wav("sfx/old.wav", 200);
    assert!(sandbox.cues("").contains("a 0-900"));
}

#[test]
fn a_scene_named_by_macos_is_found_as_typed() {
    let sandbox = Sandbox::steps("\"a\": (action: Use(scene: \"caf\u{e9}\"))").scene(
        "cafe\u{301}",
        "",
        r#""a": (action: Wait, length: "1s")"#,
    );
    assert_eq!(sandbox.cues(""), "a 0-1000, a.a 0-1000");
}

#[test]
fn another_letter_case_plays_the_same_everywhere_and_is_told_of() {
    let sandbox = Sandbox::project(r#"locales: ["en", "de"]"#)
        .main(
            r#"actors: {"bo": (position: (0, 0), sprite: "art/bo.json#walk")}"#,
            r#""a": (action: Sound(clip: "sfx/blast.wav"), next: "b"),
            "b": (action: Say(text: "Hi", voice: "vo/hi.wav"))"#,
        )
        .file("locales/de/strings.ron", r#"Strings(texts: {"main.b": (text: "Hallo")})"#)
        .file("art/Bo.json", sheet_naming("bo.png"))
        .pictures(&["art/BO.png"])
        .wav("SFX/Blast.WAV", 700)
        .wav("vo/hi.wav", 100)
        .wav("locales/de/vo/Hi.wav", 300);
    let ran = sandbox.check();
    assert_eq!(ran.findings(), ["not-portable a", "not-portable b de", "not-portable"]);
    ran.assert_says(&["`sfx/blast.wav` is on disk as `SFX/Blast.WAV`", "main.ron:2"]);
    assert_eq!(sandbox.cues("--locale de"), "a 0-700, b 700-1000");
    let files = ["SFX/Blast.WAV", "art/BO.png", "locales/de/vo/Hi.wav", "vo/hi.wav"];
    assert_eq!(exported(&sandbox).assets().collect::<Vec<_>>(), files);
}

/// Other systems' disks cannot hold these.
#[cfg(target_os = "linux")]
#[test]
fn names_that_would_not_travel_are_told_of() {
    for (files, said) in [
        (
            &["scenes/Door.ron", "scenes/door.ron"][..],
            "`scenes/door.ron` and `scenes/Door.ron` are one",
        ),
        (&["art/a.png", "art/A.PNG"], "are one name on Windows or macOS"),
        (&["Art/a.png", "art/a.png"], "`art` and `Art` are one"),
        (&["\u{e9}.png", "e\u{301}.png"], "are one name"),
        (&["scenes/Con.ron"], "keeps that name for a device"),
        (&["com1/a.png", "com1/b.png"], "Windows cannot hold `com1`"),
        (&["art./a.png"], "ends in a dot or a space"),
        (&["scenes/act 1: dawn.ron"], "has a `:`"),
    ] {
        let sandbox = Sandbox::steps(r#""a": (action: Wait)"#);
        let ran = files.iter().fold(sandbox, |sandbox, file| sandbox.file(file, "Scene()")).check();
        assert_eq!(ran.findings(), ["not-portable"], "{files:?}");
        ran.assert_says(&[said]);
    }
    sound("sfx/take:2.wav").check().assert_says(&["bad-path", "has a `:`"]);
    let twins = sound("a.wav").wav("A.wav", 100).wav("a.wav", 200);
    assert_eq!(twins.cues(""), "a 0-200");
}

#[test]
fn a_file_that_would_go_unread_for_its_letter_case_stops_an_export() {
    for (wanted, found) in [
        ("scenes", "Scenes"),
        ("project.ron", "Project.ron"),
        ("locales/en", "locales/EN"),
        ("locales/en/strings.ron", "locales/en/Strings.RON"),
    ] {
        let sandbox =
            Sandbox::steps(r#""a": (action: Wait)"#).file("locales/en/strings.ron", "Strings()");
        std::fs::rename(sandbox.path(wanted), sandbox.path(found)).unwrap();
        let (case_counts, ran) =
            (!sandbox.path(wanted).exists(), sandbox.run("export @ -o @/x.ron"));
        ran.assert_says(&[&format!("rename it to `{wanted}")]);
        assert_eq!(sandbox.path("x.ron").exists(), !case_counts, "{found}");
    }
}

#[test]
fn a_decimal_comma_is_explained_wherever_it_stands() {
    for length in [r#""1,5s""#, "1,5s", r#""2s + 1,5s""#] {
        let ran = Sandbox::steps(&format!(r#""a": (action: Wait, length: {length})"#)).check();
        ran.assert_says(&["comma in a number", "1.5s", "main.ron:2"]);
    }
    let sandbox = Sandbox::steps(r#""a": (action: Say(text: "So[pause=1,5s] be it"))"#);
    sandbox.check().assert_says(&["1.5s", "main.ron:2"]);
    Sandbox::project(r#"settings: (reading_base: "1,5s")"#).check().assert_says(&["comma in a"]);
    sandbox.run("frame @ --json --at 1,5s").assert_says(&["comma in a number"]);
}

#[test]
fn conflict_marks_are_named_in_every_kind_of_file() {
    for (file, line) in [
        ("project.ron", "check @"),
        ("scenes/main.ron", "check @"),
        ("locales/de/strings.ron", "check @"),
        ("bo.json", "check @"),
        ("game.ron", "check @/game.ron"),
        ("a.yarn", "import @/a.yarn -o @"),
        ("a.yaml", "import @/a.yaml -o @"),
        ("de.csv", "strings import @ @/de.csv --locale de"),
        ("de.po", "strings import @ @/de.po --locale de"),
    ] {
        let ran = Sandbox::project(r#"locales: ["en", "de"]"#)
            .main("", r#""a": (action: Show(image: "bo.json"), length: "1s")"#)
            .file(file, "Bundle(\r\n<<<<<<< HEAD\r\n=======\r\n>>>>>>> theirs\r\n)")
            .run(line);
        assert_eq!(ran.status, 1, "{file}");
        let place = if file == "bo.json" { "its line 2".to_owned() } else { format!("{file}:2") };
        ran.assert_says(&["error[conflict]", "git's conflict marks", &place]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_editor_lists_such_names_until_they_are_mended() {
    let sandbox =
        sound("a.wav").wav("a.wav", 100).wav("A.wav", 100).file("scenes/aux.ron", "Scene()");
    let mut bench = cuewire_workbench::Workbench::open(&sandbox.path("")).unwrap();
    for (mend, left) in [
        ("", &["scenes/aux.ron", "a.wav"][..]),
        ("A.wav", &["scenes/aux.ron"]),
        ("scenes/aux.ron", &[]),
    ] {
        if !mend.is_empty() {
            std::fs::remove_file(sandbox.path(mend)).unwrap();
        }
        bench.reload();
        bench.wait_for_checks(std::time::Duration::MAX);
        assert_eq!(bench.problems().map(|problem| &problem.file).collect::<Vec<_>>(), left);
    }
}
