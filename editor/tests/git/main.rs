//! The built program as the merge driver of a real repository.

#![allow(clippy::unwrap_used)]

mod across_files;
mod clones;
mod edits;
mod random;
mod repository;

use repository::{FILE, Repository, SCENE, said};

#[test]
fn two_branches_that_changed_one_line_merge_cleanly() {
    let repository = Repository::new();
    let output =
        repository.merge_branches(&SCENE.replace("One", "Two"), &SCENE.replace("voss", "pilot"));
    assert!(output.status.success(), "{output:?}");
    assert!(repository.read(FILE).contains(r#"Say(who: "pilot", text: "Two.")"#));
    assert!(repository.cuewire(&["fmt", "--check", FILE]).status.success());
}

#[test]
fn a_true_conflict_stops_git_and_leaves_both_sides() {
    let repository = Repository::new();
    let theirs = SCENE.replace("One", "Three").replace("voss", "pilot");
    let output = repository.merge_branches(&SCENE.replace("One", "Two"), &theirs);
    assert_eq!(output.status.code(), Some(1));
    assert!(
        said(&output).contains(&format!("in {FILE}, both sides changed step `a`")),
        "{output:?}"
    );
    let step = |text| {
        format!(
            "        \"a\": (\n            action: Say(who: \"pilot\", text: \"{text}.\"),\n        ),\n"
        )
    };
    let marks = format!("<<<<<<< ours\n{}=======\n{}>>>>>>> theirs\n", step("Two"), step("Three"));
    assert!(repository.read(FILE).contains(&marks), "{}", repository.read(FILE));
}

#[test]
fn a_newer_file_is_merged_by_line_and_loses_nothing() {
    let repository = Repository::new();
    let (ours, theirs) = (SCENE.replace("One", "Two"), "Scene(version: 9, novelty: true)");
    let output = repository.merge_branches(&ours, theirs);
    assert_eq!(output.status.code(), Some(1));
    assert!(said(&output).contains("merged by line instead, because of THEIRS"), "{output:?}");
    assert!(repository.read(FILE).contains(&ours) && repository.read(FILE).contains(theirs));
}

#[test]
fn setting_up_needs_git_and_a_repository_and_can_be_repeated() {
    let (repository, arguments) = (Repository::new(), ["merge", "--setup", "story"]);
    repository.write("story/.gitattributes", "*.wav binary");
    let no_git = repository
        .command(&repository.program, &arguments)
        .env("PATH", repository.path(""))
        .output();
    assert!(said(&no_git.unwrap()).contains("git cannot be run"));
    assert!(said(&repository.cuewire(&arguments)).contains("not in a git repository"));
    assert_eq!(repository.read("story/.gitattributes"), "*.wav binary");
    repository.git(&["init"]);
    assert!(repository.cuewire(&arguments).status.success());
    let once = repository.read("story/.gitattributes");
    assert!(once.starts_with("*.wav binary\n/project.ron merge=cuewire\n"));
    assert!(repository.cuewire(&arguments).status.success());
    assert_eq!(repository.read("story/.gitattributes"), once);
}
