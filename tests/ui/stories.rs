//! Whole jobs, from an empty scene to a saved one, by gestures alone.

use cuewire_runtime::{EventKind, Player, Setup, Story};
use cuewire_shared::Time;
use egui::{Key, Modifiers, Pos2, pos2};

use crate::driver::{Editor, PROJECT};
use crate::inspector::{create, enter, pick};

pub fn on_timeline(editor: &Editor, millis: i64, lane: &str) -> Pos2 {
    pos2(editor.app().panels().unwrap().timeline.x_of(Time::from_millis(millis)), editor.at(lane).y)
}

/// Adds a step after the selected one, and returns its name.
pub fn add(editor: &mut Editor, search: &str) -> String {
    editor.chord(Modifiers::SHIFT, Key::A);
    editor.type_text(search);
    editor.key(Key::Enter);
    editor.bench().selection().only_node().unwrap().to_string()
}

#[test]
fn launch_is_wired_scrubbed_saved_exported_and_played() {
    let assets = cuewire_samples::Sample::named("launch").unwrap().files();
    let assets = assets.iter().map(|(path, bytes)| (path.to_str().unwrap(), *bytes));
    let documents = [("project.ron", PROJECT.as_bytes()), ("scenes/main.ron", b"Scene()")];
    let files: Vec<_> =
        assets.filter(|(path, _)| path.ends_with(".wav")).chain(documents).collect();
    let mut editor = Editor::with_files(&files);

    add(&mut editor, "Sound");
    create(&mut editor, "Clip", "blast");
    pick(&mut editor, "Starts", "at a fixed time");
    enter(&mut editor, "Starts time", "5");
    editor.double_click_at(editor.at("Node blast") + egui::vec2(200.0, 60.0));
    editor.type_text("Voss says");
    editor.key(Key::Enter);
    editor.fill("Text", "Incoming!");
    create(&mut editor, "Voice", "incoming");
    editor.drag(editor.at("blast: start"), editor.at("incoming: ends at"));
    assert_eq!([editor.cue("incoming"), editor.cue("blast")], [(3000, 5000), (5000, 6000)]);

    editor.drag(on_timeline(&editor, 500, "Ruler"), on_timeline(&editor, 2500, "Ruler"));
    assert_eq!(editor.bench().frame().unwrap().lines().count(), 0);
    editor.command("Next language");
    assert_eq!(editor.bench().frame().unwrap().lines().next().unwrap().text.plain, "Incoming!");

    editor.ctrl(Key::S);
    editor.will_pick(editor.dir.path().join("game.ron"));
    editor.ctrl(Key::E);
    let bundle = std::fs::read_to_string(editor.dir.path().join("game.ron")).unwrap();
    for story in
        [Story::from_bundle(&bundle).unwrap(), Story::from_folder(editor.path("")).unwrap()]
    {
        for (locale, start) in [("en", 3000), ("de", 2000)] {
            let mut player = Player::start(&story, "main", Setup::new().locale(locale)).unwrap();
            player.update(Time::from_secs(10));
            let events = std::iter::from_fn(|| player.next_event());
            let edges = events.filter(|event| {
                event.step.as_deref() == Some("incoming")
                    && matches!(event.kind, EventKind::Line { .. } | EventKind::Ended)
            });
            assert_eq!(
                edges.map(|event| event.time.as_millis()).collect::<Vec<_>>(),
                [start, 5000],
                "{locale}"
            );
        }
    }
}
