//! Crashes, two windows on one project, and a folder that goes away.

use std::path::PathBuf;

use cuewire_workbench::Edit;
use egui::Key;

use crate::driver::{Editor, write};

const SCENE: &str =
    r#"Scene(steps: {"a": (action: Wait), "b": (action: Wait), "c": (action: Wait)})"#;

fn delete(editor: &mut Editor, step: &str) {
    editor.harness.state_mut().as_mut().unwrap().run(Edit::Delete([step.into()].into()));
    editor.settle();
}

fn steps(editor: &Editor) -> Vec<&str> {
    editor.scene().steps.names().collect()
}

fn another_window(editor: &Editor) -> Editor {
    Editor::start(&editor.dir, Some(editor.path("")))
}

fn recovery_files(editor: &Editor) -> Vec<PathBuf> {
    let folder = editor.dir.path().join("home/recovery");
    let files = cuewire_runtime::tooling::files_under(&folder).into_iter();
    files.filter(|file| file.ends_with(".json")).map(|file| folder.join(file)).collect()
}

/// Ends the editor with no chance to ask, and starts one on `open`.
fn crash(editor: Editor, open: Option<&str>) -> Editor {
    let dir = editor.dir.clone();
    drop(editor);
    Editor::start(&dir, open.map(|folder| dir.path().join(folder)))
}

fn rename_folder(editor: &Editor) -> PathBuf {
    let renamed = editor.dir.path().join("renamed");
    std::fs::rename(editor.dir.path().join("project"), &renamed).unwrap();
    renamed
}

#[test]
fn a_second_window_neither_offers_nor_removes_the_firsts_work() {
    let mut first = Editor::with_scene(SCENE);
    delete(&mut first, "a");
    first.until(|editor| recovery_files(editor).len() == 1);
    let mut second = another_window(&first);
    assert!(!second.sees_part("Recover"));
    second.command("Quit");
    let mut third = crash(first, Some("project"));
    third.click("Recover");
    assert_eq!(steps(&third), ["b", "c"]);
}

#[test]
fn the_work_of_two_crashed_windows_is_recovered_together() {
    let mut first = Editor::with_scene(SCENE);
    let mut second = another_window(&first);
    delete(&mut first, "a");
    delete(&mut second, "b");
    drop(second);
    let mut editor = crash(first, Some("project"));
    editor.click("Recover");
    editor.click("Recover");
    assert_eq!(steps(&editor), ["c"]);
    editor.ctrl(Key::S);
    assert_eq!(recovery_files(&editor), [""; 0].map(PathBuf::from));
}

#[test]
fn two_windows_save_without_overwriting_each_other() {
    let mut first = Editor::with_scene(SCENE);
    let mut second = another_window(&first);
    delete(&mut first, "a");
    delete(&mut second, "b");
    first.ctrl(Key::S);
    second.ctrl(Key::S);
    assert_eq!(steps(&another_window(&first)), ["c"]);
}

#[test]
fn later_edits_are_added_to_the_file_and_a_torn_end_is_left_out() {
    let mut editor = Editor::with_scene(SCENE);
    delete(&mut editor, "a");
    editor.until(|editor| recovery_files(editor).len() == 1);
    delete(&mut editor, "b");
    let (dir, file) = (editor.dir.clone(), recovery_files(&editor).remove(0));
    drop(editor);
    write(&file, std::fs::read_to_string(&file).unwrap() + r#"{"project":"#);
    let mut editor = Editor::start(&dir, Some(dir.path().join("project")));
    editor.click("Recover");
    assert_eq!(steps(&editor), ["c"]);
}

#[test]
fn the_first_releases_recovery_file_is_offered() {
    for is_changed_since in [false, true] {
        let editor = Editor::with_scene(SCENE);
        let stamp = cuewire_runtime::tooling::Stamp::of(&editor.path("scenes/main.ron"));
        let kept = serde_json::json!({
            "project": editor.bench().path(),
            "documents": [[{"Scene": "main"}, r#"Scene(steps: {"a": (action: Wait)})"#]],
            "bases": [[{"Scene": "main"}, stamp]],
        });
        write(&editor.dir.path().join("home/recovery/0123456789abcdef.json"), kept.to_string());
        if is_changed_since {
            write(&editor.path("scenes/main.ron"), SCENE.replace("\"c\"", "\"later\""));
        }
        let mut editor = crash(editor, None);
        editor.click("Recover unsaved work in project");
        editor.click("Recover");
        assert_eq!(steps(&editor), ["a"]);
        assert_eq!(editor.sees("The file changed on disk"), is_changed_since);
    }
}

#[test]
fn a_renamed_folder_is_not_made_again_and_can_be_found() {
    let mut editor = Editor::with_scene(SCENE);
    delete(&mut editor, "a");
    let renamed = rename_folder(&editor);
    editor.ctrl(Key::S);
    assert!(editor.sees("The project's folder is gone") && !editor.path("").exists());
    let other = editor.dir.path().join("other");
    cuewire_tools::files::new_project::create_project(&other).unwrap();
    editor.will_pick(other);
    editor.click("Find it…");
    assert!(editor.sees_part("holds another project"));
    editor.click("OK");
    editor.will_pick(&renamed);
    editor.click("Find it…");
    editor.ctrl(Key::S);
    assert!(!editor.path("").exists());
    assert_eq!(steps(&Editor::start(&editor.dir, Some(renamed))), ["b", "c"]);
}

#[test]
fn a_deleted_project_is_saved_whole_even_after_a_crash() {
    for crashes in [false, true] {
        let mut editor = Editor::with_sample("launch");
        let bundle = editor.bench().bundle().clone();
        std::fs::remove_dir_all(editor.path("")).unwrap();
        editor.until(|editor| editor.sees("The project's folder is gone"));
        if crashes {
            editor = crash(editor, None);
            editor.click("Recover unsaved work in project");
        }
        editor.will_pick(editor.path(""));
        editor.click("Save it elsewhere…");
        let saved = another_window(&editor);
        let saved = saved.bench().bundle();
        assert!(cuewire_workbench::DocKey::differing(saved, &bundle).is_empty());
        assert!(!editor.sees("The project's folder is gone") && recovery_files(&editor).is_empty());
    }
}

#[test]
fn work_is_offered_for_a_project_that_has_moved_since_the_crash() {
    let mut editor = Editor::with_scene(SCENE);
    delete(&mut editor, "a");
    rename_folder(&editor);
    let mut editor = crash(editor, Some("renamed"));
    editor.click("Recover");
    assert_eq!(steps(&editor), ["b", "c"]);
}

#[test]
fn a_folder_that_is_replaced_is_watched_again() {
    let mut editor = Editor::with_scene(SCENE);
    let renamed = rename_folder(&editor);
    for file in ["project.ron", "scenes/main.ron"] {
        write(&editor.path(file), std::fs::read(renamed.join(file)).unwrap());
    }
    for name in ["d", "ee"] {
        write(&editor.path("scenes/main.ron"), SCENE.replace("\"c\"", &format!("\"{name}\"")));
        editor.until(|editor| steps(editor) == ["a", "b", name]);
    }
}

#[test]
fn a_scene_whose_file_is_away_for_a_while_stays_or_comes_back() {
    let mut editor = Editor::with_scene(SCENE);
    write(&editor.path("scenes/other.ron"), SCENE);
    editor.until(|editor| editor.bench().bundle().scenes.len() == 2);
    std::fs::remove_file(editor.path("scenes/main.ron")).unwrap();
    editor.until(|editor| editor.bench().scene_name().as_str() == "other");
    write(&editor.path("scenes/main.ron"), SCENE);
    editor.until(|editor| editor.bench().scene_name().as_str() == "main");
}
