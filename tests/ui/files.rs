//! Opening, saving and exporting, and that no work is lost on the way.

use std::rc::Rc;

use cuewire_runtime::Story;
use egui::{Key, Modifiers};

use crate::driver::{Editor, PROJECT, write};

const SCENE: &str = r#"Scene(start: "a", steps: {
    // Mind the pause.
    "a": (action: Wait, length: "1s", next: "b"), "b": (action: Wait, length: "2s")})"#;

fn edited() -> Editor {
    let mut editor = Editor::with_scene(SCENE);
    editor.click("Node b");
    editor.key(Key::Delete);
    editor
}

fn on_disk(editor: &Editor) -> String {
    editor.read("scenes/main.ron")
}

#[test]
fn with_no_path_it_offers_the_samples_new_and_open() {
    let dir = Rc::new(tempfile::tempdir().unwrap());
    let mut editor = Editor::start(&dir, None);
    editor.click("The door");
    assert_eq!(editor.app().title(), format!("door - {} - Cuewire", editor.bench().project().name));
    editor.command("Close project");
    editor.will_pick(dir.path().join("fresh"));
    editor.click("New project…");
    assert!(dir.path().join("fresh/project.ron").exists() && editor.bench().scene().is_some());
    let mut again = Editor::start(&dir, None);
    again.click("door");
    assert_eq!(again.bench().scene_name().as_str(), "door");
}

#[test]
fn without_a_system_dialog_the_window_has_its_own() {
    let mut editor = Editor::with_scene(SCENE);
    editor.ctrl(Key::O);
    assert!(editor.sees_part("Open a project.ron"));
}

#[test]
fn the_windows_own_dialog_shows_a_file_whatever_its_case() {
    let mut editor = Editor::with_scene(SCENE);
    ["TAKE1.WAV", "Ship.Png", "NOTES.TXT"]
        .iter()
        .for_each(|it| write(&editor.dir.path().join(it), ""));
    editor.command("Add files");
    editor.until(|editor| editor.sees_part("TAKE1.WAV"));
    assert!(editor.sees_part("Ship.Png") && !editor.sees_part("NOTES.TXT"));
}

#[test]
fn saving_is_canonical_and_keeps_comments() {
    let mut editor = edited();
    assert_eq!(editor.app().title(), "* main - Test - Cuewire");
    editor.ctrl(Key::S);
    assert_eq!(editor.app().title(), "main - Test - Cuewire");
    assert!(
        on_disk(&editor).contains("        // Mind the pause.\n        \"a\": (\n")
            && !on_disk(&editor).contains("\"b\"")
    );
    assert_eq!(
        std::fs::read_to_string(editor.path("project.ron")).unwrap(),
        PROJECT,
        "an unchanged file is not touched"
    );
}

#[test]
fn it_asks_before_dropping_unsaved_work() {
    let mut editor = edited();
    editor.command("Close project");
    editor.click("Cancel");
    assert!(!editor.bench().unsaved().is_empty());
    editor
        .harness
        .input_mut()
        .viewports
        .entry(egui::ViewportId::ROOT)
        .or_default()
        .events
        .push(egui::ViewportEvent::Close);
    editor.settle();
    assert!(editor.sees("Save your changes?"));
    editor.click("Save them");
    assert!(editor.app().bench().is_none() && !on_disk(&editor).contains("\"b\""));
}

#[test]
fn save_as_takes_the_assets_along_and_leaves_the_old_project() {
    let mut editor = Editor::with_sample("launch");
    let (old, copy) =
        (std::fs::read(editor.path("scenes/launch.ron")).unwrap(), editor.dir.path().join("copy"));
    editor.click("Node siren");
    editor.key(Key::Delete);
    editor.will_pick(&copy);
    editor.chord(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
    assert_eq!(editor.bench().root(), copy.canonicalize().unwrap());
    assert_eq!((editor.cue("warning"), editor.bench().unsaved().len()), ((3000, 5000), 0));
    assert_eq!(std::fs::read(editor.path("scenes/launch.ron")).unwrap(), old);
    assert!(Story::from_folder(&copy).is_ok());
}

#[test]
fn a_scene_with_errors_saves_but_does_not_export() {
    let mut editor = Editor::with_scene(&SCENE.replace("1s", "1 parsec"));
    editor.click("Node b");
    editor.key(Key::Delete);
    editor.ctrl(Key::S);
    assert!(on_disk(&editor).contains("1 parsec") && editor.bench().unsaved().is_empty());
    editor.will_pick(editor.path("out.ron"));
    editor.ctrl(Key::E);
    assert!(editor.sees("Not exported") && !editor.path("out.ron").exists());
}

#[test]
fn a_broken_file_gets_a_message_and_is_never_overwritten() {
    let broken = "Scene(\n  stpes: {})";
    let files = [("project.ron", PROJECT), ("scenes/main.ron", SCENE), ("scenes/bad.ron", broken)];
    let mut editor = Editor::with_files(&files.map(|(path, text)| (path, text.as_bytes())));
    assert!(editor.sees("scenes/bad.ron, line 2"));
    editor.key(Key::Enter);
    editor.ctrl(Key::N);
    editor.type_text("bad");
    editor.key(Key::Enter);
    assert!(editor.sees_part("is taken"));
    editor.key(Key::Escape);
    editor.ctrl(Key::S);
    assert_eq!(std::fs::read_to_string(editor.path("scenes/bad.ron")).unwrap(), broken);
}

#[test]
fn a_file_that_breaks_while_it_is_open_is_not_saved_over() {
    let mut editor = edited();
    write(&editor.path("scenes/main.ron"), "Scene(version: 99)");
    editor.ctrl(Key::S);
    assert!(editor.sees_part("Not saved"));
    assert_eq!((on_disk(&editor).as_str(), editor.scene().steps.len()), ("Scene(version: 99)", 1));
}

#[test]
fn a_failed_save_keeps_the_old_file_and_the_edits() {
    let mut editor = edited();
    let mut permissions = editor.path("scenes/main.ron").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(editor.path("scenes/main.ron"), permissions).unwrap();
    editor.ctrl(Key::S);
    assert!(editor.sees_part("Not saved") && editor.sees_part("read-only"));
    assert_eq!((on_disk(&editor).as_str(), editor.bench().unsaved().len()), (SCENE, 1));
}

#[test]
fn a_file_or_asset_changed_outside_is_reloaded() {
    let mut editor = Editor::with_sample("launch");
    std::fs::copy(editor.path("locales/de/voice/incoming.wav"), editor.path("voice/incoming.wav"))
        .unwrap();
    editor.until(|editor| editor.cue("warning") == (2000, 5000));
    let scene = std::fs::read_to_string(editor.path("scenes/launch.ron")).unwrap();
    write(&editor.path("scenes/launch.ron"), scene.replace("at: \"5s\"", "at: \"7.5s\""));
    editor.until(|editor| editor.cue("warning") == (4500, 7500));
    assert!(editor.bench().unsaved().is_empty());
}

#[test]
fn with_edits_on_both_sides_the_artist_chooses() {
    for (choice, steps) in [("Keep mine", 1), ("Load the disk's", 2)] {
        let mut editor = edited();
        write(&editor.path("scenes/main.ron"), SCENE.replace("2s", "30s"));
        editor.until(|editor| editor.sees("The file changed on disk"));
        editor.click(choice);
        editor.ctrl(Key::S);
        assert_eq!(
            (editor.scene().steps.len(), on_disk(&editor).contains("30s")),
            (steps, steps == 2)
        );
        editor.ctrl(Key::Z);
        assert_eq!(editor.scene().steps.len(), 3 - steps, "{choice}");
    }
}

#[test]
fn undo_stays_in_its_own_scene() {
    let files = [("project.ron", PROJECT), ("scenes/main.ron", SCENE), ("scenes/other.ron", SCENE)];
    let mut editor = Editor::with_files(&files.map(|(path, text)| (path, text.as_bytes())));
    editor.click("Node b");
    editor.key(Key::Delete);
    editor.click("Scene other");
    editor.ctrl(Key::Z);
    assert_eq!(editor.bench().bundle().scenes["main"].steps.len(), 1);
    editor.click("Tab main");
    editor.ctrl(Key::Z);
    assert!(editor.bench().unsaved().is_empty());
}

#[test]
fn shortcuts_do_not_fire_while_typing() {
    let mut editor = Editor::with_scene(SCENE);
    editor.click("Node b");
    editor.fill("Filter scenes", "m");
    [Key::Delete, Key::Backspace, Key::Space].into_iter().for_each(|key| editor.key(key));
    editor.ctrl(Key::D);
    assert_eq!((editor.scene().steps.len(), editor.bench().transport().playing), (2, false));
}

#[test]
fn a_paused_editor_asks_for_no_frames() {
    let mut editor = Editor::with_sample("shop");
    editor.key(Key::Space);
    editor.key(Key::Space);
    editor.until(|editor| {
        editor.harness.output().viewport_output[&egui::ViewportId::ROOT].repaint_delay
            == std::time::Duration::MAX
    });
}

/// Set for the copy of this test that is killed, to the folder that it works in.
const VICTIM: &str = "CUEWIRE_TEST_VICTIM";

#[test]
fn work_survives_the_editor_being_killed_in_mid_edit() {
    use std::io::BufRead;
    if let Some(folder) = std::env::var_os(VICTIM) {
        let dir = Rc::new(
            tempfile::Builder::new().prefix("work").rand_bytes(0).tempdir_in(folder).unwrap(),
        );
        write(&dir.path().join("project/project.ron"), PROJECT);
        write(&dir.path().join("project/scenes/main.ron"), SCENE);
        let mut editor = Editor::start(&dir, Some(dir.path().join("project")));
        editor.click("Node b");
        editor.key(Key::Delete);
        let kept = dir.path().join("home/recovery");
        editor.until(|_| cuewire_runtime::tooling::files_under(&kept).len() == 2);
        editor.hold_and_move(editor.at("Node a"), editor.at("Node a") + egui::vec2(0.0, 80.0));
        println!("\nediting");
        // Ends by itself if the test that should kill it is gone.
        return drop(std::io::stdin().read_line(&mut String::new()));
    }
    let dir = Rc::new(tempfile::tempdir().unwrap());
    let mut command = std::process::Command::new(std::env::current_exe().unwrap());
    command.args(["--nocapture", "work_survives_the_editor_being_killed"]).env(VICTIM, dir.path());
    let mut victim = command
        .stdin(std::process::Stdio::piped())
        .stdout(std::process::Stdio::piped())
        .spawn()
        .unwrap();
    assert!(
        std::io::BufReader::new(victim.stdout.take().unwrap())
            .lines()
            .any(|line| line.unwrap() == "editing")
    );
    victim.kill().unwrap();
    assert!(!victim.wait().unwrap().success());

    std::fs::rename(dir.path().join("work/home"), dir.path().join("home")).unwrap();
    let mut editor = Editor::start(&dir, None);
    editor.click("Recover unsaved work in project");
    assert_eq!(editor.scene().steps.len(), 2, "the file itself is as it was saved");
    editor.wait(2.0);
    editor.click("Recover");
    assert_eq!((editor.scene().steps.len(), editor.bench().unsaved().len()), (1, 1));
    editor.ctrl(Key::S);
    assert!(!Editor::start(&dir, None).sees_part("Recover"));
}
