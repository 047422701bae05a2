//! Exporting a take, and naming fonts.

use egui::Key;

use crate::driver::{Editor, PROJECT, write};

fn editor(length: &str) -> Editor {
    let scene = format!(
        r#"Scene(start: "a", steps: {{"a": (action: Say(text: "Hi"), length: "{length}")}})"#
    );
    Editor::with_files(&[
        ("project.ron", PROJECT.as_bytes()),
        ("scenes/main.ron", scene.as_bytes()),
        ("locales/de/strings.ron", br#"Strings(texts: {"main.a": (text: "Hallo")})"#),
    ])
}

fn pick(editor: &mut Editor, list: &str, option: &str) {
    editor.click(list);
    editor.click(option);
}

fn finish(editor: &mut Editor) {
    while editor.app().is_working() {
        editor.harness.step();
    }
    editor.settle();
}

#[test]
fn the_dialog_exports_in_the_chosen_language_format_and_size() {
    let mut editor = editor("200ms");
    let folder = editor.dir.path().to_owned();
    write(&folder.join("take.srt"), "mine");
    editor.command("Export a video");
    pick(&mut editor, "Video language", "de");
    pick(&mut editor, "Video format", "SRT subtitles");
    assert!(!editor.sees("Video size"));
    editor.will_pick(folder.join("take"));
    editor.click("Export…");
    let read = |file| std::fs::read(folder.join(file)).unwrap();
    assert!(editor.sees("Replace the file?") && read("take.srt") == b"mine");
    editor.click("Replace it");
    finish(&mut editor);
    assert_eq!(read("take.srt"), b"1\n00:00:00,000 --> 00:00:00,200\nHallo\n\n");

    editor.command("Export a video");
    pick(&mut editor, "Video format", "GIF, silent");
    pick(&mut editor, "Video size", "240 × 135");
    editor.will_pick(folder.join("take.gif"));
    editor.key(Key::Enter);
    finish(&mut editor);
    assert_eq!(read("take.gif")[..10], *b"GIF89a\xf0\0\x87\0");
}

#[test]
fn editing_goes_on_during_an_export_until_it_is_stopped() {
    let mut editor = editor("3600s");
    let output = editor.dir.path().join("long.mp4");
    for is_closed in [false, true] {
        editor.command("Export a video");
        editor.will_pick(&output);
        editor.click("Export…");
        editor.ctrl(Key::A);
        assert!(editor.app().is_working() && editor.bench().selection().only_node().is_some());
        match is_closed {
            true => {
                editor.command("Close project");
                editor.click("Stop the work");
            }
            false => editor.click("Cancel: Exporting long.mp4"),
        }
        finish(&mut editor);
        assert!(!output.exists());
        assert!(is_closed || editor.sees_part("Nothing was written"));
    }
}

#[test]
fn a_font_is_copied_in_for_a_language_and_goes_with_it() {
    let mut editor = editor("1s");
    let source = editor.dir.path().join("Story.ttf");
    write(&source, cuewire_assets::fonts::BOLD);
    pick(&mut editor, "Project panel", "Languages");
    editor.click("Add a font for de");
    editor.will_pick(source);
    editor.key(Key::Enter);
    assert_eq!(editor.bench().story().fonts("de").collect::<Vec<_>>(), ["fonts/Story.ttf"]);
    editor.click("de font 1: Remove");
    assert!(editor.bench().project().fonts.is_empty());
    editor.ctrl(Key::Z);
    editor.click("de: Remove");
    assert!(editor.bench().project().fonts.is_empty());
}
