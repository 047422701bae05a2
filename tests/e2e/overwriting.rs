//! An export replaces an earlier export, and nothing else unless it is told to.

use std::fs;

use crate::sandbox::Sandbox;

const STEPS: &str = r#""a": (action: Say(text: "Hold your course."), note: "Calm, \"dry\"", next: "b"),
    "b": (action: Say(text: "- Aye."), length: "200ms")"#;

fn project() -> Sandbox {
    Sandbox::project("stage: (size: (64, 64))").main("", STEPS)
}

fn reworded(project: Sandbox) -> Sandbox {
    project.main("", &STEPS.replace("Aye", "Never").replace("Calm", "Loud"))
}

/// The command is refused and leaves the file as it is, until `--overwrite` is added.
#[track_caller]
fn assert_spared(project: &Sandbox, command: &str, file: &str) {
    let before = fs::read(project.path(file)).unwrap();
    let ran = project.run(command);
    assert_eq!(ran.status, 1, "{command}");
    ran.assert_says(&["not replaced", "--overwrite"]);
    assert_eq!(fs::read(project.path(file)).unwrap(), before);
    assert_eq!(project.run(&format!("{command} --overwrite")).status, 0);
    assert_ne!(fs::read(project.path(file)).unwrap(), before);
}

#[test]
fn each_export_replaces_its_own_kind_and_an_empty_file_but_no_other() {
    let commands = [("export @", "ron"), ("frame @ --at 1s", "png")].into_iter();
    let renders = ["srt", "vtt", "gif", "mp4", "webm"].map(|kind| ("render @ --fps 2", kind));
    for (command, kind) in commands.chain(renders) {
        let (file, moved) = (format!("out/a.{kind}"), format!("out/b.{kind}"));
        let project = project().file(&file, "");
        assert_eq!(project.run(&format!("{command} -o @/{file}")).status, 0, "{kind}");
        // As if it were from the last release, or from another computer.
        fs::copy(project.path(&file), project.path(&moved)).unwrap();
        let project = reworded(project);
        for file in [&file, &moved] {
            let ran = project.run(&format!("{command} -o @/{file}"));
            assert_eq!(ran.status, 0, "{}", ran.err);
        }
        let notes = format!("out/notes.{kind}");
        assert_spared(
            &project.file(&notes, "My notes"),
            &format!("{command} -o @/{notes}"),
            &notes,
        );
    }
}

#[test]
fn subtitles_that_someone_has_written_or_retimed_are_spared() {
    let project = project().file("a.srt", "1\n00:00:01,000 --> 00:00:02,000\nMy own words\n\n");
    assert_spared(&project, "render @ -o @/a.srt", "a.srt");
    let retimed = project.read("a.srt").replace("00:00:00,000", "00:00:00,120");
    assert_spared(&project.file("a.srt", retimed), "render @ -o @/a.srt", "a.srt");
}

#[test]
fn an_older_export_that_a_checkout_brings_back_is_replaced() {
    let project = project();
    project.run("render @ -o @/a.srt");
    let (older, project) = (project.read("a.srt"), reworded(project));
    project.run("render @ -o @/a.srt");
    let project = project.file("a.srt", older);
    assert_eq!(project.run("render @ -o @/a.srt").status, 0);
    assert!(project.read("a.srt").contains("Never"));
}

#[test]
fn a_frame_spares_the_projects_pictures_and_a_painting() {
    let project = project().main("", r#""a": (action: Show(image: "red.png"), length: "1s")"#);
    let project = project.pictures(&["red.png"]);
    assert_spared(&project, "frame @ --at 0 -o @/red.png", "red.png");
    image::RgbImage::new(64, 64).save(project.path("painted.png")).unwrap();
    assert_spared(&project, "frame @ --at 0 -o @/painted.png", "painted.png");
}

#[test]
fn a_script_that_an_actor_has_written_in_is_spared() {
    const COMMAND: &str = "voice script @ -o @/out";
    const SHEET: &str = "out/en/narrator.csv";
    let project = project();
    project.run(COMMAND);
    let mut project = reworded(project);
    assert_eq!(project.run(COMMAND).status, 0);
    assert!(project.read(SHEET).contains("Never"));
    let remarks = [
        ("Loud", "Loud: take 3"),
        ("unrecorded", "done"),
        ("status\r", "status,take\r"),
        (",", ";"),
    ];
    for has_page in [true, false] {
        for (old, new) in remarks {
            let annotated = project.read(SHEET).replacen(old, new, 1);
            project = project.file(SHEET, annotated);
            if !has_page {
                fs::remove_file(project.path("out/en/narrator.html")).unwrap();
            }
            assert_spared(&project, COMMAND, SHEET);
        }
    }
    fs::remove_file(project.path("out/en/narrator.html")).unwrap();
    assert_eq!(project.run(COMMAND).status, 0);
}
