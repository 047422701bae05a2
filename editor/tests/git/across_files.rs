//! Renames and errors, of which git sees nothing.

use crate::edits::*;
use crate::repository::{Repository, said};

#[test]
fn a_rename_is_followed_in_a_file_that_both_changed() {
    let repository = Repository::started();
    for (rename, new_use, _) in RENAMES {
        let (renamed, used) = (Files::after(&[*rename]), Files::after(&[*new_use]));
        for (ours, theirs) in [(&renamed, &used), (&used, &renamed)] {
            repository.diverge(ours, theirs);
            repository.git(&["merge", "theirs"]);
            repository.assert_holds(&Files::after(&[*new_use, *rename]));
        }
    }
}

#[test]
fn a_rename_is_followed_in_a_file_that_one_side_changed() {
    let repository = Repository::started();
    for (rename, new_use) in
        RENAMES.iter().filter_map(|(rename, _, other)| Some((*rename, (*other)?)))
    {
        let (renamed, used) = (Files::after(&[rename]), Files::after(&[new_use]));
        for (ours, theirs) in [(&renamed, &used), (&used, &renamed)] {
            repository.diverge(ours, theirs);
            let output = repository.try_git(&["merge", "theirs"]);
            assert!(
                said(&output).contains("Followed a rename in story/"),
                "{rename:?}: {output:?}"
            );
            repository.git(&["commit", "--no-edit"]);
            repository.assert_holds(&Files::after(&[new_use, rename]));
        }
    }
}

#[test]
fn a_rename_is_followed_though_something_new_has_the_old_name() {
    use Edit::{Add, Rename, Replace};
    let repository = Repository::started();
    let gold = |entry| Replace(PROJECT, "variables: {", entry);
    let pay = Add(MAIN, r#""pay": (action: Say(text: "Pay {gold}."), at: "12s")"#);
    let door = Replace(MAIN, "marks: {", r#"marks: {"door": (1, 2), "#);
    let enter =
        Add(MAIN, r#""in": (action: Move(actors: {"cat": (to: "door")}), at: "1s", length: "1s")"#);
    let ann = Replace(PROJECT, "cast: {", r#"cast: {"ann": (name: "Little Ann"), "#);
    for (new_use, edits) in [
        (SHOW_GOLD, &[RENAME_GOLD, gold(r#"variables: {"gold": 100, "#)][..]),
        (RENAMES[0].1, &[RENAME_GOLD, gold(r#"variables: {"gold": 0, "#), pay]),
        (enter, &[Rename("door", "gate"), door]),
        (RENAMES[1].2.unwrap(), &[RENAMES[1].0, ann]),
    ] {
        let (renamed, used) = (Files::after(edits), Files::after(&[new_use]));
        for (ours, theirs) in [(&renamed, &used), (&used, &renamed)] {
            repository.diverge(ours, theirs);
            if said(&repository.try_git(&["merge", "theirs"])).contains("Followed a rename") {
                repository.git(&["commit", "--no-edit"]);
            }
            repository.assert_holds(&Files::after(&[&[new_use], edits].concat()));
        }
    }
    // A line that shows another variable is no rename of the first.
    let switched = [gold(r#"variables: {"gems": 0, "#), Replace(MAIN, "{gold}", "{gems}")];
    repository.diverge(&Files::after(&switched), &Files::after(&[SHOW_GOLD]));
    repository.git(&["merge", "theirs"]);
    repository.assert_holds(&Files::after(&[switched[0], switched[1], SHOW_GOLD]));
}

#[test]
fn changes_that_cannot_both_hold_are_a_conflict() {
    let repository = Repository::started();
    for pair in CLASHES {
        let [first, second] = pair.map(|edit| Files::after(&[edit]));
        for (ours, theirs) in [(&first, &second), (&second, &first)] {
            repository.diverge(ours, theirs);
            let output = repository.try_git(&["merge", "theirs"]);
            assert!(
                said(&output).contains("with both sides' changes there is an error"),
                "{pair:?}: {output:?}"
            );
            let unmerged = repository.unmerged();
            assert!(!output.status.success() && !unmerged.is_empty(), "{pair:?}: {output:?}");
            assert!(unmerged.lines().all(|file| repository.read(file).contains("<<<<<<< ours")));
            repository.git(&["merge", "--abort"]);
            repository.assert_holds(ours);
        }
    }
}

#[test]
fn a_pick_a_squash_and_a_rebase_follow_too() {
    let (repository, in_main) = (Repository::started(), RENAMES[0].1);
    let ways: [(&[&str], &[&[&str]]); 3] = [
        (&["cherry-pick", "theirs"], &[&["cherry-pick", "--continue"]]),
        (&["rebase", "theirs"], &[&["commit", "--no-edit"], &["rebase", "--continue"]]),
        (&["rebase", "ours", "theirs"], &[&["commit", "--no-edit"], &["rebase", "--continue"]]),
    ];
    for (start, finish) in ways {
        repository.diverge(&Files::after(&[RENAME_GOLD]), &Files::after(&[in_main]));
        repository.git(start);
        repository.assert_holds(&Files::after(&[in_main, RENAME_GOLD]));
        repository.diverge(&Files::after(&[RENAME_GOLD]), &Files::after(&[SHOW_GOLD]));
        assert!(said(&repository.try_git(start)).contains("Followed a rename"), "{start:?}");
        finish.iter().for_each(|command| repository.git(command));
        repository.assert_holds(&Files::after(&[SHOW_GOLD, RENAME_GOLD]));
        assert_eq!(repository.try_git(&["rev-list", "--count", "HEAD"]).stdout, b"3\n");
    }
    repository.diverge(&Files::after(&[RENAME_GOLD]), &Files::after(&[SHOW_GOLD]));
    repository.git(&["merge", "--squash", "theirs"]);
    assert!(said(&repository.try_git(&["commit", "--no-edit"])).contains("Followed a rename"));
    repository.git(&["commit", "--no-edit"]);
    repository.assert_holds(&Files::after(&[SHOW_GOLD, RENAME_GOLD]));
}

#[test]
fn a_conflict_across_files_is_resolved_once_in_a_rebase() {
    let (repository, deleted) = (Repository::started(), Files::after(&[DELETE_SPARE]));
    repository.diverge(&Files::after(&[SHOW_SPARE]), &deleted);
    // One that is called off is stopped again.
    for is_last in [false, true] {
        assert!(!repository.try_git(&["rebase", "theirs"]).status.success());
        assert_eq!(repository.unmerged(), "story/project.ron\nstory/scenes/side.ron\n");
        if !is_last {
            repository.git(&["rebase", "--abort"]);
        }
    }
    repository.git(&["checkout", "--theirs", "story"]);
    repository.git(&["add", "story"]);
    repository.git(&["commit", "--no-edit"]);
    repository.git(&["rebase", "--continue"]);
    repository.assert_holds(&Files::after(&[SHOW_SPARE]));
}

#[test]
fn work_that_is_not_committed_is_never_written_over() {
    let repository = Repository::started();
    repository.diverge(&Files::after(&[SHOW_GOLD]), &Files::after(&[RENAME_GOLD]));
    let (file, work) = ("story/scenes/side.ron", "Scene(note: \"Not committed.\")");
    repository.write(file, work);
    let output = repository.try_git(&["merge", "theirs"]);
    assert!(!output.status.success() && said(&output).contains("`gold`"), "{output:?}");
    assert_eq!(repository.read(file), work);
}

#[test]
fn someone_elses_hook_stays_and_the_driver_stops_in_its_place() {
    let (repository, hook) = (Repository::started(), ".git/hooks/prepare-commit-msg");
    repository.write(hook, "#!/bin/sh\nexit 0\n");
    assert!(said(&repository.cuewire(&["merge", "--setup", "story"])).contains("add this line"));
    assert_eq!(repository.read(hook), "#!/bin/sh\nexit 0\n");
    repository.diverge(&Files::after(&[RENAME_GOLD]), &Files::after(&[SHOW_GOLD, HARMLESS[1]]));
    assert!(said(&repository.try_git(&["merge", "theirs"])).contains("cuewire merge --finish"));
    repository.git(&["add", "story"]);
    repository.cuewire(&["merge", "--finish"]);
    repository.git(&["commit", "--no-edit"]);
    repository.assert_holds(&Files::after(&[SHOW_GOLD, HARMLESS[1], RENAME_GOLD]));
}

#[test]
fn a_rename_that_was_turned_down_is_not_followed() {
    let (repository, ours) = (Repository::started(), Files::after(&[SHOW_GOLD]));
    repository.diverge(&ours, &Files::after(&[RENAME_GOLD]));
    repository.git(&["merge", "--no-commit", "theirs"]);
    let chosen = Files::after(&[SHOW_GOLD, HARMLESS[0]]);
    repository.commit_files(&chosen);
    repository.assert_holds(&chosen);
}

#[test]
fn a_pose_that_the_other_sides_sheet_lacks_is_a_conflict() {
    let repository = Repository::started();
    image::RgbaImage::new(1, 1).save(repository.path("story/dog.png")).unwrap();
    for (sheet, tag) in [("old", "sit"), ("new", "run")] {
        let frame = r#"{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}, "duration": 100}"#;
        let tags = format!(r#"[{{"name": "{tag}", "from": 0, "to": 0}}]"#);
        let text = format!(
            r#"{{"frames": [{frame}], "meta": {{"image": "dog.png", "frameTags": {tags}}}}}"#
        );
        repository.write(&format!("story/{sheet}.json"), &text);
    }
    let dressed =
        Files::after(&[Edit::Replace(MAIN, r#""dog": ("#, r#""dog": (sprite: "old.json", "#)]);
    repository.commit_files(&dressed);
    repository.git(&["branch", "-f", "start"]);
    let sit = Edit::Add(MAIN, r#""sit": (action: Place(actors: {"dog": (pose: "sit")}), at: 0)"#);
    let [ours, theirs] =
        [Edit::Rename("old.json", "new.json"), sit].map(|e| dressed.with(e).unwrap());
    repository.diverge(&ours, &theirs);
    assert!(said(&repository.try_git(&["merge", "theirs"])).contains("has no pose `sit`"));
    assert_eq!(repository.unmerged(), "story/scenes/main.ron\n");
}
