//! The Project, Assets and Search panels.

use cuewire_shared::doc::{Action, Advance};
use cuewire_shared::value::Type;
use cuewire_workbench::Selection;
use egui::Key;
use egui_kittest::kittest::{NodeT, Queryable};

use crate::driver::Editor;
use crate::inspector::{create, enter, pick};

fn on_page(page: &str) -> Editor {
    let mut editor = Editor::with_scene(
        r#"Scene(start: "line", steps: {"line": (action: Say(who: "voss", text: "{gold} left."))})"#,
    );
    pick(&mut editor, "Project panel", page);
    editor
}

fn line(editor: &Editor) -> (&str, &str) {
    let Action::Say(say) = &editor.step("line").action else { panic!() };
    (say.who.as_ref().unwrap(), &say.text)
}

#[test]
fn the_cast_is_edited_and_lines_follow_a_new_key() {
    let mut editor = on_page("Cast");
    create(&mut editor, "Add cast member", "Pip");
    create(&mut editor, "pip: Add mood", "happy");
    assert!(editor.bench().project().cast["pip"].portraits.contains_key("happy"));
    editor.click("pip");
    editor.click("voss");
    enter(&mut editor, "voss: Key", "admiral");
    enter(&mut editor, "admiral: Name", "The Admiral");
    assert_eq!(line(&editor).0, "admiral");
    assert_eq!(editor.bench().project().cast["admiral"].name, "The Admiral");
}

#[test]
fn variables_are_added_typed_and_renamed() {
    let mut editor = on_page("Variables");
    enter(&mut editor, "gold name", "coins");
    enter(&mut editor, "coins", "12");
    create(&mut editor, "Add variable", "has key");
    pick(&mut editor, "has_key type", "Yes or no");
    create(&mut editor, "Add variable", "2nd");
    assert_eq!(line(&editor).1, "{coins} left.");
    assert_eq!(
        editor.bench().project().variables,
        [("coins", 12.into()), ("has_key", false.into())].into()
    );
}

#[test]
fn languages_declarations_and_settings() {
    let mut editor = on_page("Languages");
    ["ja", "../x", "de"].into_iter().for_each(|code| create(&mut editor, "Add language", code));
    assert_eq!(editor.bench().project().locales, ["en", "de", "ja"].map(Into::into));
    editor.click("Game");
    create(&mut editor, "Add signal", "opened");
    create(&mut editor, "Add call", "give");
    editor.click("Call give: Add argument");
    pick(&mut editor, "Call give: Argument 1", "Text");
    editor.click("Settings");
    pick(&mut editor, "Lines go on", "On a click");
    let project = editor.bench().project();
    assert_eq!(
        (&project.signals, &project.calls["give"].args),
        (&vec!["opened".into()], &vec![Type::Text])
    );
    assert_eq!(project.settings.advance, Advance::Click);
}

#[test]
fn a_found_step_takes_an_asset_that_is_dragged_to_its_field() {
    let mut editor = Editor::with_sample("launch");
    editor.ctrl(Key::F);
    editor.type_text("INCOMING.wav");
    editor.click("Found warning in launch");
    assert_eq!(*editor.bench().selection(), Selection::node("warning"));
    editor.click("Assets panel");
    editor.fill("Filter the assets", "wav");
    let voice =
        editor.harness.get_by_label("Asset voice/incoming.wav").accesskit_node().description();
    assert!(voice.unwrap().contains("also in de"));
    editor.drag(editor.at("Asset sfx/siren.wav"), editor.at("Voice"));
    let Action::Say(say) = &editor.step("warning").action else { panic!() };
    assert_eq!(say.voice.as_deref(), Some("sfx/siren.wav"));
}

#[test]
fn steps_follow_a_renamed_mood_or_pose_of_their_own_actor() {
    let scene = |look: &str| {
        format!(
            r#"Scene(actors: {{"a": (pose: "{look}")}}, steps: {{
                "line": (action: Say(who: "a", mood: "{look}", listener: "b", listener_mood: "sad")),
                "walk": (action: Move(actors: {{"a": (pose: "{look}"), "b": (pose: "sad")}}))}})"#
        )
    };
    let mut editor = Editor::with_files(&[
        (
            "project.ron",
            br#"Project(cast: {"a": (poses: {"sad": "x.png"}, portraits: {"sad": "y.png"})})"#,
        ),
        ("scenes/main.ron", scene("sad").as_bytes()),
    ]);
    pick(&mut editor, "Project panel", "Cast");
    editor.click_at(
        editor
            .harness
            .get_all_by_label("a")
            .min_by_key(|node| node.rect().top() as i32)
            .unwrap()
            .rect()
            .center(),
    );
    enter(&mut editor, "a: mood sad name", "glum");
    enter(&mut editor, "a: pose sad name", "glum");
    assert_eq!(*editor.scene(), cuewire_shared::file::read(&scene("glum")).unwrap());
    assert!(editor.bench().project().cast["a"].poses.contains_key("glum"));
}

#[test]
fn a_trigger_is_set_up_and_follows_renames() {
    let mut editor = on_page("Game");
    create(&mut editor, "Add signal", "bell");
    create(&mut editor, "Add function", "luck");
    pick(&mut editor, "Project panel", "Triggers");
    create(&mut editor, "Add trigger", "rich");
    enter(&mut editor, "Trigger rich: When", "gold > luck()");
    pick(&mut editor, "Trigger rich: Signal", "bell");
    pick(&mut editor, "Trigger rich: Closing", "main");
    editor.click("Trigger rich: Repeat");
    pick(&mut editor, "Project panel", "Variables");
    enter(&mut editor, "gold name", "coins");
    pick(&mut editor, "Project panel", "Game");
    enter(&mut editor, "Signal bell name", "gong");
    enter(&mut editor, "Function luck name", "fate");
    pick(&mut editor, "Project panel", "Triggers");
    let trigger = editor.bench().project().triggers["rich"].clone();
    assert_eq!((trigger.scene.as_str(), trigger.closing.as_deref()), ("main", Some("main")));
    assert_eq!((trigger.when.as_deref(), trigger.repeat), (Some("coins > fate()"), true));
    assert_eq!(trigger.signal.as_deref(), Some("gong"));
    editor.click("Trigger rich: Remove");
    assert!(editor.bench().project().triggers.is_empty());
}
