//! Whole jobs, from an empty scene to a saved one, by gestures alone.
//!
//! With `CUEWIRE_UPDATE_PICTURES=1` these also take the pictures of the README and the tutorial.

use std::path::Path;
use std::rc::Rc;

use cuewire_runtime::{EventKind, Player, Setup, Story};
use cuewire_shared::{Point, Time};
use egui::{Key, Modifiers, Pos2, pos2};

use crate::driver::{Editor, PROJECT};
use crate::inspector::{create, enter, pick};

fn on_timeline(editor: &Editor, millis: i64, lane: &str) -> Pos2 {
    pos2(editor.app().panels().unwrap().timeline.x_of(Time::from_millis(millis)), editor.at(lane).y)
}

fn on_stage(editor: &Editor, x: f64, y: f64) -> Pos2 {
    editor.app().panels().unwrap().stage.window_point(Point::new(x, y)).unwrap()
}

/// Adds a step after the selected one, and returns its name.
fn add(editor: &mut Editor, search: &str) -> String {
    editor.chord(Modifiers::SHIFT, Key::A);
    editor.type_text(search);
    editor.key(Key::Enter);
    editor.bench().selection().only_node().unwrap().to_string()
}

fn deselect(editor: &mut Editor) {
    editor.click_at(editor.rect("Graph canvas").left_bottom() + egui::vec2(4.0, -4.0));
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

#[test]
fn the_launch_sample_opens_as_the_readme_shows_it() {
    let mut editor = Editor::with_sample("launch");
    editor.click("Node warning");
    editor.click_at(on_timeline(&editor, 4500, "Ruler"));
    assert!(editor.sees("Playing warning"));
    editor.picture_for_docs("editor");
}

/// docs/tutorial.md, step by step.
#[test]
fn the_tutorial_builds_the_door_scene() {
    let dir = Rc::new(tempfile::tempdir().unwrap());
    let mut editor = Editor::start(&dir, None);
    editor.will_pick(editor.path(""));
    editor.click("New project…");
    editor.ctrl(Key::A);
    editor.key(Key::Delete);
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("../samples/projects/door");
    editor.will_pick_all([sample.join("art"), sample.join("sfx")]);
    editor.command("Add files");
    editor.click("Project panel");
    editor.click("Settings");
    pick(&mut editor, "Usual style", "Bubble");
    pick(&mut editor, "Lines go on", "On a click");
    editor.click("Graph panel");

    let drop_on_stage = |editor: &mut Editor, asset: &str, x, y| {
        editor.drag(editor.at(&format!("Asset art/{asset}")), on_stage(editor, x, y));
    };
    drop_on_stage(&mut editor, "oak.png", 400.0, 200.0);
    drop_on_stage(&mut editor, "door_closed.png", 720.0, 350.0);
    deselect(&mut editor);
    create(&mut editor, "Add actor", "pip");
    editor.drag(editor.at("Asset art/pip.json"), editor.at("pip on stage"));
    let standing = editor.bench().frame().unwrap().actor("pip").unwrap().transform.position;
    let grip = editor.at("pip on stage");
    editor.drag(
        grip,
        grip + (on_stage(&editor, 30.0, 456.0) - on_stage(&editor, standing.x, standing.y)),
    );
    add(&mut editor, "click");
    editor.picture_for_docs("tutorial-1-stage");

    let walk_to = |editor: &mut Editor, x| {
        let step = add(editor, "Move");
        editor.drag(editor.at(&format!("Target of pip in {step}")), on_stage(editor, x, 456.0));
        step
    };
    walk_to(&mut editor, 330.0);
    editor.click("pip: Hops and waypoints");
    enter(&mut editor, "pip: Hop height", "36");
    enter(&mut editor, "pip: Hops", "5");
    editor.click("Script panel");
    editor.click("Write the next line");
    editor.type_text("Pip: Evening post! One last letter.");
    editor.key(Key::Enter);
    editor.type_text("Pip: Funny. I know that handwriting.");
    editor.key(Key::Enter);
    editor.key(Key::Escape);
    editor.click_at(on_timeline(&editor, 6000, "Ruler"));
    editor.picture_for_docs("tutorial-2-lines");

    editor.click("Graph panel");
    editor.click("Cue funny_i_know_that");
    let walk = walk_to(&mut editor, 600.0);
    add(&mut editor, "pause");
    add(&mut editor, "Sound");
    create(&mut editor, "Clip", "creak");
    pick(&mut editor, "Next step follows", "after");
    enter(&mut editor, "Next step follows time", "500ms");
    let step_in = walk_to(&mut editor, 720.0);
    add(&mut editor, "Place");
    pick(&mut editor, "pip: Visible", "Hidden");
    add(&mut editor, "Sound");
    create(&mut editor, "Clip", "shut");

    editor.double_click_at(editor.at("Cue creak"));
    drop_on_stage(&mut editor, "door_open.png", 720.0, 350.0);
    let shut = on_timeline(&editor, editor.cue("shut").0, "Cue shut");
    editor.hold_and_move(editor.at("Cue door_open: end"), shut);
    editor.picture_for_docs("tutorial-3-relation");
    editor.release(shut);
    editor.click("Cue funny_i_know_that");
    let arrival = on_timeline(&editor, editor.cue(&walk).1, &format!("Cue {walk}"));
    editor.drag(editor.at("Cue funny_i_know_that: linger"), arrival);
    deselect(&mut editor);
    editor.ctrl(Key::L);
    editor.key(Key::F);
    editor.ctrl(Key::S);
    let mid_walk = editor.cue(&walk).0 + 1500;
    editor.click_at(on_timeline(&editor, mid_walk, "Ruler"));
    editor.picture_for_docs("tutorial-4-done");

    assert_eq!(editor.bench().frame().unwrap().lines().next().unwrap().step, "funny_i_know_that");
    let opens = editor.cue(&walk).1 + 1000;
    assert_eq!(editor.cue("door_open"), (opens, editor.cue(&step_in).1));
    assert_eq!(editor.cue(&step_in).0, opens + 500);
    assert_eq!(editor.step("door_open").until.as_deref(), Some("start:shut"));
    assert_eq!((editor.bench().problems().count(), editor.bench().unsaved().len()), (0, 0));
}
