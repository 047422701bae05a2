//! Files with git's conflict marks.

use crate::driver::{Editor, write};

/// As git writes it without the driver: by line, in the middle of steps.
fn marked_scene(base: &str) -> String {
    format!(
        r#"Scene(start: "a", steps: {{
    "a": (
<<<<<<< HEAD
        action: Say(text: "Mine."), next: "b"), "b": (action: Wait, length: "1s",
{base}=======
        action: Say(text: "Theirs."), next: "b"), "b": (action: Wait, length: "2s",
>>>>>>> topic
    ),
}})"#
    )
}

fn on_disk(editor: &Editor, file: &str) -> String {
    std::fs::read_to_string(editor.path(file)).unwrap()
}

#[test]
fn a_side_is_picked_for_each_step_and_only_then_saved() {
    let mut editor = Editor::with_scene(&marked_scene(""));
    assert!(editor.sees("Mine.") && editor.sees("Theirs."));
    editor.click("Step “a”: keep mine");
    editor.click("Save the result");
    editor.click("Step “b”: keep theirs");
    assert_eq!(on_disk(&editor, "scenes/main.ron"), marked_scene(""));
    editor.click("Save the result");
    assert!(on_disk(&editor, "scenes/main.ron").contains("Mine."));
    let (start, end) = editor.cue("b");
    assert_eq!(end - start, 2000);
}

#[test]
fn a_base_section_settles_what_only_one_side_changed() {
    let base = "||||||| base\naction: Say(text: \"Old.\"), next: \"b\"), \"b\": (action: Wait, length: \"1s\",\n";
    let mut editor = Editor::with_scene(&marked_scene(base));
    editor.click("Step “a”: keep mine");
    editor.click("Save the result");
    assert_eq!(editor.step("b").length.as_deref(), Some("2s"));
}

#[test]
fn marks_that_arrive_are_noticed_and_can_be_put_off() {
    let mut editor = Editor::with_scene("Scene()");
    write(&editor.path("scenes/main.ron"), marked_scene(""));
    editor.send(egui::Event::WindowFocused(true));
    editor.settle();
    editor.click("Later");
    assert!(!editor.sees("Save the result"));
    assert_eq!(on_disk(&editor, "scenes/main.ron"), marked_scene(""));
    editor.command("Resolve merge conflicts");
    editor.settle();
    editor.click("All mine");
    editor.click("Save the result");
    assert_eq!(editor.step("b").length.as_deref(), Some("1s"));
}

#[test]
fn the_project_file_and_then_its_strings_are_resolved_on_opening() {
    let project = "Project(locales: [\"en\", \"de\"],\n<<<<<<< a\nname: \"A\"\n=======\nname: \"B\"\n>>>>>>> b\n)";
    let strings = "Strings(texts: {\n<<<<<<< a\n\"x\": (text: \"A\")\n=======\n>>>>>>> b\n})";
    let mut editor = Editor::with_files(&[
        ("project.ron", project.as_bytes()),
        ("locales/de/strings.ron", strings.as_bytes()),
    ]);
    editor.click("“name”: keep theirs");
    editor.click("Save the result");
    editor.settle();
    editor.click("Translation “x”: keep mine");
    editor.click("Save the result");
    assert_eq!(editor.bench().project().name, "B");
    assert_eq!(editor.bench().bundle().strings["de"].texts["x"].text.as_str(), "A");
}

#[test]
fn picks_that_break_the_flow_are_pointed_out() {
    let scene = |next: &str| {
        let contested = "<<<<<<< a\n=======\n\"b\": (action: Wait),\n>>>>>>> b";
        format!("Scene(start: \"a\", steps: {{\"a\": (action: Wait, {next}),\n{contested}\n}})")
    };
    let mut editor = Editor::with_scene(&scene(""));
    editor.click("Step “b”: keep theirs");
    assert!(editor.sees_part("nothing leads to “b”"));
    let mut editor = Editor::with_scene(&scene("next: \"b\""));
    editor.click("Step “b”: keep mine");
    assert!(editor.sees_part("“b” is gone"));
    editor.click("Step “b”: keep theirs");
    assert!(!editor.sees_part("With these picks"));
}
