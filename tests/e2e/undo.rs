//! Undo and redo touch only the artist's own edits, whatever arrives from outside.

use cuewire_shared::doc::Translation;
use cuewire_tools::scene::diagram::TimeField;
use cuewire_workbench::{Command, DocKey, Edit, Side, Workbench};

use crate::sandbox::Sandbox;

pub const MAIN: &str = "scenes/main.ron";

pub fn open() -> (Sandbox, Workbench) {
    let steps = r#""a": (action: Say(text: "A"), length: "1s", next: "b"), "b": (action: Say(text: "B"), length: "2s")"#;
    let project = Sandbox::project(r#"locales: ["en", "de"]"#).main("", steps);
    let project = project.scene("old", "", r#""a": (action: Wait)"#);
    let bench = Workbench::open(&project.path("")).unwrap();
    (project, bench)
}

fn edit(bench: &mut Workbench, edit: Edit) {
    bench.run(edit).unwrap();
    bench.end_gesture();
}

pub fn set_length(bench: &mut Workbench, step: &str, length: &str) {
    edit(bench, Edit::SetTime(step.into(), TimeField::Length, Some(length.into())));
}

pub fn teammate_changes(project: &Sandbox, file: &str, old: &str, new: &str) {
    assert!(project.read(file).contains(old));
    std::fs::write(project.path(file), project.read(file).replace(old, new)).unwrap();
}

/// Goes as far as it can, and saves. Returns how many steps were passed over.
fn all(bench: &mut Workbench, command: &Command) -> usize {
    let can =
        if matches!(command, Command::Undo) { Workbench::can_undo } else { Workbench::can_redo };
    let passed = (0..10).filter(|_| can(bench) && bench.run(command.clone()).is_err()).count();
    assert!(!can(bench));
    bench.save().unwrap();
    passed
}

fn lengths(project: &Sandbox) -> Vec<String> {
    let scene: cuewire_shared::doc::Scene =
        cuewire_shared::file::read(&project.read(MAIN)).unwrap();
    scene.steps.values().map(|step| step.length.as_ref().unwrap().to_string()).collect()
}

#[test]
fn files_that_are_added_changed_and_deleted_outside_stay_so() {
    let (project, mut bench) = open();
    set_length(&mut bench, "a", "5s");
    let project = project.scene("new", "", r#""a": (action: Wait)"#);
    teammate_changes(&project, "project.ron", "\"de\"", "\"de\", \"fr\"");
    std::fs::remove_file(project.path("scenes/old.ron")).unwrap();
    assert_eq!(bench.reload().len(), 3);
    for (command, length) in [(Command::Undo, "1s"), (Command::Redo, "5s")] {
        assert_eq!((all(&mut bench, &command), lengths(&project)[0].as_str()), (0, length));
        assert!(
            project.path("scenes/new.ron").exists() && !project.path("scenes/old.ron").exists()
        );
        assert!(project.read("project.ron").contains("fr"));
    }
}

#[test]
fn an_edit_is_taken_out_of_a_file_that_a_teammate_has_changed_too() {
    for is_saved in [false, true] {
        let (project, mut bench) = open();
        set_length(&mut bench, "a", "5s");
        set_length(&mut bench, "a", "6s");
        if is_saved {
            bench.save().unwrap();
        }
        teammate_changes(&project, MAIN, "2s", "30s");
        bench.save().unwrap();
        assert_eq!(lengths(&project), ["6s", "30s"]);
        assert_eq!(all(&mut bench, &Command::Undo), 0);
        assert_eq!(lengths(&project), ["1s", "30s"]);
        teammate_changes(&project, MAIN, "30s", "400s");
        bench.reload();
        assert_eq!(all(&mut bench, &Command::Redo), 0);
        assert_eq!(lengths(&project), ["6s", "400s"]);
    }
}

#[test]
fn a_step_that_a_teammate_has_built_on_is_passed_over() {
    let (project, mut bench) = open();
    set_length(&mut bench, "b", "7s");
    set_length(&mut bench, "a", "5s");
    edit(&mut bench, Edit::NewScene("mine".into()));
    bench.run(Command::Reveal { scene: "main".into(), node: None }).unwrap();
    bench.save().unwrap();
    teammate_changes(&project, MAIN, "5s", "50s");
    let project = project.scene("mine", "", r#""theirs": (action: Wait)"#);
    bench.reload();
    assert_eq!(all(&mut bench, &Command::Undo), 2);
    assert_eq!(lengths(&project), ["50s", "2s"]);
    assert!(project.read("scenes/mine.ron").contains("theirs"));
}

#[test]
fn imported_translations_outlast_the_undo_of_the_one_that_made_their_file() {
    let (project, mut bench) = open();
    let translation = Some(Translation { source: "A".into(), text: "Meins".into() });
    edit(
        &mut bench,
        Edit::SetTranslation { locale: "de".into(), id: "main.a".into(), translation },
    );
    bench.save().unwrap();
    let project = project.file("de.csv", "id,text\nmain.b,Ihres\n");
    assert_eq!(project.run("strings import @ @/de.csv --locale de").status, 0);
    bench.reload();
    assert_eq!(all(&mut bench, &Command::Undo), 0);
    let strings = project.read("locales/de/strings.ron");
    assert!(strings.contains("Ihres") && !strings.contains("Meins"), "{strings}");
}

#[test]
fn a_clash_is_asked_about_and_only_the_clashing_part_is_given_up() {
    let main = DocKey::Scene("main".into());
    let clash = || {
        let (project, mut bench) = open();
        set_length(&mut bench, "a", "5s");
        teammate_changes(&project, MAIN, "1s", "10s");
        teammate_changes(&project, MAIN, "2s", "20s");
        assert!(bench.save().is_err() && bench.conflict() == Some(&main));
        (project, bench)
    };
    let (project, mut bench) = clash();
    bench.resolve(&main, Side::Editor);
    bench.save().unwrap();
    assert_eq!(lengths(&project), ["5s", "20s"]);
    all(&mut bench, &Command::Undo);
    assert_eq!(lengths(&project), ["10s", "20s"]);

    let (project, mut bench) = clash();
    bench.resolve(&main, Side::Disk);
    bench.run(Command::Undo).unwrap();
    assert!(bench.save().is_err() && bench.conflict() == Some(&main));
    assert_eq!(lengths(&project), ["10s", "20s"]);
}

#[test]
fn a_language_added_in_the_editor_keeps_the_file_that_it_already_had() {
    let (project, _) = open();
    let project =
        project.file("locales/fr/strings.ron", r#"Strings(texts: {"main.b": (text: "Leur")})"#);
    let mut bench = Workbench::open(&project.path("")).unwrap();
    let mut settings = bench.project().clone();
    settings.locales.push("fr".into());
    edit(&mut bench, Edit::SetProject(Box::new(settings)));
    let translation = Some(Translation { source: "A".into(), text: "Mien".into() });
    edit(
        &mut bench,
        Edit::SetTranslation { locale: "fr".into(), id: "main.a".into(), translation },
    );
    bench.save().unwrap();
    let strings = project.read("locales/fr/strings.ron");
    assert!(strings.contains("Leur") && strings.contains("Mien"), "{strings}");
}

#[test]
fn a_scene_opened_from_outside_the_scenes_folder_outlasts_a_reload() {
    let project = open().0.file("draft.ron", r#"Scene(steps: {"a": (action: Wait)})"#);
    let mut bench = Workbench::open(&project.path("draft.ron")).unwrap();
    set_length(&mut bench, "a", "5s");
    teammate_changes(&project, MAIN, "2s", "30s");
    bench.save().unwrap();
    assert!(project.read("draft.ron").contains("5s"));
}
