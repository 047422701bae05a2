//! Clips and sprite sheets.

use cuewire_runtime::{Player, Setup, Time, tooling};

use crate::sandbox::{Playing, Sandbox, ms, public};

fn voiced() -> Sandbox {
    Sandbox::project(r#"locales: ["en", "de"]"#)
        .main("", r#""a": (action: Say(text: "Four", voice: "v.wav"))"#)
}

#[test]
fn each_locale_has_its_own_clip_length() {
    let sandbox = voiced().wav("v.wav", 2000).wav("locales/de/v.wav", 3125);
    assert_eq!([sandbox.cues(""), sandbox.cues("--locale de")], ["a 0-2000", "a 0-3125"]);
    let player = sandbox.play_with(Setup::new().voice_locale("de"));
    assert_eq!(player.frame().sounds().next().unwrap().clip, "locales/de/v.wav");
}

#[test]
fn a_length_is_counted_from_the_samples_and_not_the_header() {
    let sandbox = voiced().wav("v.wav", 2000);
    let bytes = std::fs::read(sandbox.path("v.wav")).unwrap();
    assert_eq!(sandbox.file("v.wav", &bytes[..44 + 16 * 1440]).cues(""), "a 0-1440");
}

#[test]
fn a_missing_or_unreadable_voice_falls_back_with_a_warning() {
    for (sandbox, cues, word) in [
        (voiced().wav("v.wav", 2000), "a 0-2000", "source language's clip"),
        (
            voiced().wav("v.wav", 2000).file("locales/de/v.wav", "junk"),
            "a 0-2000",
            "cannot be read",
        ),
        (voiced(), "a 0-1200", "reading time"),
        (voiced().file("v.wav", ""), "a 0-1200", "reading time"),
    ] {
        let ran = sandbox.run("timeline @ --locale de --json");
        assert_eq!(
            (ran.cues(), ran.findings()),
            (vec![cues.into()], vec!["missing-voice a de".into()])
        );
        ran.assert_says(&[word]);
    }
    assert_eq!(
        voiced().check().findings(),
        ["missing-translation de", "missing-voice a en", "missing-voice a de"]
    );
}

#[test]
#[ignore = "needs the public test data"]
fn public_clips_last_as_long_as_their_samples() {
    for (file, samples, rate) in [
        ("yarn-voice-over/tutorial-anne-01.wav", 27_342, 44_100),
        ("yarn-voice-over/tutorial-tom-01.wav", 88_200, 44_100),
        ("yarn-voice-over/tutorial-tom-01-zh.wav", 89_219, 44_100),
        ("librosa/198-209-0000.ogg", 306_717, 22_050),
        ("librispeech-flac/3005-163389-0007.flac", 32_720, 16_000),
        ("librispeech-flac/367-130732-0006.flac", 37_600, 16_000),
        ("derived/367-130732-0006.vbr.mp3", 37_600, 16_000),
    ] {
        let length = Time::from_secs_f64(f64::from(samples) / f64::from(rate));
        assert_eq!(tooling::measure(&public(&format!("audio/{file}"))), Ok(length), "{file}");
    }
}

/// The top left corner of the frame that shows, every half second.
fn corners(mut player: Player, count: usize) -> Vec<(u32, u32)> {
    let mut next = || {
        let region = player.frame().actor("bo").unwrap().picture.unwrap().region.unwrap();
        player.update(ms(500));
        (region.rect[0], region.rect[1])
    };
    (0..count).map(|_| next()).collect()
}

fn posing(pose: &str) -> Sandbox {
    let actors =
        format!(r#"actors: {{"bo": (position: (0, 0), sprite: "bo.json", pose: "{pose}")}}"#);
    Sandbox::project("").main(&actors, r#""a": (action: Wait, length: "9s")"#)
}

#[test]
fn a_sheet_in_either_form_plays_its_tags() {
    let frame =
        |x| format!(r#"{{"frame": {{"x": {x}, "y": 0, "w": 2, "h": 2}}, "duration": 500}}"#);
    let array = format!("[{}, {}, {}]", frame(0), frame(2), frame(4));
    let hash = format!(r#"{{"bo 9": {}, "bo 10": {}, "bo 11": {}}}"#, frame(0), frame(2), frame(4));
    let tags = r#"[{"name": "sway", "from": 0, "to": 2, "direction": "pingpong"}]"#;
    for frames in [array, hash] {
        let sheet = format!(
            r#"{{"frames": {frames}, "meta": {{"image": "C:\\art\\bo.png", "frameTags": {tags}}}}}"#
        );
        let sandbox = posing("sway").file("bo.json", &sheet).pictures(&["bo.png"]);
        assert_eq!(corners(sandbox.play(), 5), [0, 2, 4, 2, 0].map(|x| (x, 0)));
        let typo = posing("swya").file("bo.json", &sheet).pictures(&["bo.png"]);
        typo.check().assert_says(&["did you mean `sway`"]);
    }
}

#[test]
fn a_sheet_that_cannot_be_drawn_says_why() {
    for (sheet, word) in [
        ("{}", "not Aseprite's JSON"),
        (r#"{"frames": []}"#, "no frames"),
        (r#"{"frames": [{"frame": {"w": 2, "h": 2}, "rotated": true}]}"#, "rotated"),
        (r#"{"frames": [{"frame": {"w": 2, "h": 2}}]}"#, "is not beside it"),
    ] {
        let ran = posing("sway").file("bo.json", sheet).check();
        assert_eq!(ran.findings(), ["missing-asset"]);
        ran.assert_says(&[word]);
    }
}

#[test]
#[ignore = "needs the public test data"]
fn public_sheets_play_their_tags() {
    let play = |sheet: &str, pose: &str| {
        let read =
            |extension| std::fs::read(public(&format!("sprites/{sheet}.{extension}"))).unwrap();
        let picture = format!("{}.png", sheet.rsplit('/').next().unwrap());
        let mut player =
            posing(pose).file("bo.json", read("json")).file(&picture, read("png")).play();
        assert_eq!(player.at(0).frame().actor("bo").unwrap().picture.unwrap().path, picture);
        corners(player, 5)
    };
    let row = |columns: [u32; 5]| columns.map(|column| (column * 32, 0));
    assert_eq!(play("peachy/countAndColours", "Numbers"), row([0, 1, 2, 3, 0]));
    assert_eq!(play("peachy/countAndColours", "NumbersDown"), row([14, 13, 12, 11, 14]));
    assert_eq!(play("peachy/countAndColours", "PingPong"), row([15, 16, 17, 18, 17]));
    assert_eq!(play("excalibur/beetle", "Loop"), [(0, 0), (64, 0), (0, 64), (64, 0), (0, 0)]);
    assert_eq!(play("excalibur/beetle", "Animation 2")[..2], [(0, 64), (64, 0)]);
}
