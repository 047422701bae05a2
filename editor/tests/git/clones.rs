//! Histories, checkouts and settings as clones really have them.

use crate::repository::{FILE, Repository, SCENE, said};

const EARLIER_DRIVER: &str = "merge %O %A %B --name %P";

/// As `fmt` writes it, so that git can merge it by line.
fn lines([a, b, c]: [&str; 3]) -> String {
    let step = |name, text| {
        format!("        \"{name}\": (\n            action: Say(text: \"{text}\"),\n        ),\n")
    };
    format!(
        "Scene(\n    version: 1,\n    steps: {{\n{}{}{}    }},\n)\n",
        step("a", a),
        step("b", b),
        step("c", c)
    )
}

impl Repository {
    /// As the first release left it.
    fn set_up_as_before(&self) {
        let program = self
            .program
            .to_str()
            .unwrap()
            .replace('\\', "/")
            .replace('\'', r"'\''")
            .replace('%', "%%");
        self.git(&["config", "--remove-section", "merge.cuewire"]);
        self.git(&["config", "merge.cuewire.driver", &format!("'{program}' {EARLIER_DRIVER}")]);
        self.git(&["config", "merge.cuewire.recursive", "binary"]);
        std::fs::remove_file(self.path(".git/hooks/prepare-commit-msg")).unwrap();
    }

    /// Each branch commits its first version, merges the other's as its second, and commits its third.
    fn criss_cross(ours: [[&str; 3]; 3], theirs: [[&str; 3]; 3]) -> Self {
        let repository = Self::new();
        repository.set_up();
        repository.commit(&lines(["A", "B", "C"]));
        repository.git(&["branch", "theirs"]);
        for (branch, versions) in [("theirs", theirs), ("ours", ours)] {
            repository.git(&["checkout", branch]);
            repository.commit(&lines(versions[0]));
            repository.git(&["tag", &format!("first-{branch}")]);
        }
        for (branch, other, versions) in
            [("theirs", "first-ours", theirs), ("ours", "first-theirs", ours)]
        {
            repository.git(&["checkout", branch]);
            repository.try_git(&["merge", "--no-commit", other]);
            versions[1..].iter().for_each(|version| repository.commit(&lines(*version)));
        }
        repository
    }
}

#[test]
fn a_criss_cross_keeps_an_edit_that_was_taken_back() {
    for is_from_before in [false, true] {
        let both = ["A2", "B2", "C"];
        let repository = Repository::criss_cross(
            [["A2", "B", "C"], both, ["A", "B2", "C"]],
            [["A", "B2", "C"], both, ["A2", "B2", "C2"]],
        );
        if is_from_before {
            repository.set_up_as_before();
        }
        repository.git(&["merge", "theirs"]);
        assert_eq!(repository.read(FILE), lines(["A", "B2", "C2"]));
        assert!(!repository.read(".git/config").contains("recursive"));
        assert!(repository.path(".git/hooks/prepare-commit-msg").exists());
    }
}

#[test]
fn ancestors_that_conflicted_conflict_again_unless_the_sides_agree() {
    for (is_from_before, settled) in [(false, "A1"), (true, "A1"), (false, "A"), (true, "A2")] {
        let ours = [["A1", "B", "C"], ["A1", "B", "C"], ["A1", "B2", "C"]];
        let repository = Repository::criss_cross(
            ours,
            [["A2", "B", "C"], [settled, "B", "C"], [settled, "B", "C2"]],
        );
        if is_from_before {
            repository.set_up_as_before();
        }
        let output = repository.try_git(&["merge", "theirs"]);
        assert_eq!(output.status.success(), settled == "A1", "{output:?}");
        let merged = cuewire_tools::merge::Marked::parse(&repository.read(FILE)).unwrap();
        let kept = cuewire_tools::merge::Side::BOTH.map(|side| merged.keeping(|_| side));
        assert_eq!(kept, ["A1", settled].map(|a| lines([a, "B2", "C2"])));
    }
}

#[test]
fn a_program_that_is_gone_leaves_gits_line_merge_and_blocks_no_commit() {
    for (theirs, has_marks) in [(["A", "B", "C2"], false), (["A3", "B", "C"], true)] {
        let repository = Repository::new();
        repository.set_up();
        repository.commit(&lines(["A", "B", "C"]));
        std::fs::remove_file(&repository.program).unwrap();
        repository.git(&["checkout", "-b", "theirs"]);
        repository.commit(&lines(theirs));
        repository.git(&["checkout", "ours"]);
        repository.commit(&lines(["A2", "B", "C"]));
        let output = repository.try_git(&["merge", "theirs"]);
        assert!(!output.status.success() && said(&output).contains("merged by line"), "{output:?}");
        let merged = repository.read(FILE);
        assert!(theirs[1..].iter().chain(&["A2"]).all(|text| merged.contains(text)), "{merged}");
        assert_eq!(merged.contains("=======") && merged.contains("A3"), has_marks);
        repository.commit_all();
    }
}

#[test]
fn a_checkout_with_windows_line_ends_is_canonical_and_merges() {
    let repository = Repository::new();
    assert!(
        repository
            .merge_branches(&SCENE.replace("One", "Two"), &SCENE.replace("voss", "pilot"))
            .status
            .success()
    );
    assert!(repository.cuewire(&["fmt", "story"]).status.success());
    repository.commit_all();
    repository.git(&["config", "core.autocrlf", "true"]);
    std::fs::remove_dir_all(repository.path("story")).unwrap();
    repository.git(&["checkout", "--", "."]);
    assert!(repository.read(FILE).contains("\r\n"));
    assert!(repository.cuewire(&["fmt", "--check", "story"]).status.success());
    let scene = repository.read(FILE);
    repository.git(&["checkout", "-B", "theirs"]);
    repository.commit(&scene.replace("Two", "Three"));
    repository.git(&["checkout", "ours"]);
    repository.commit(&scene.replace("pilot", "cook"));
    repository.git(&["merge", "theirs"]);
    assert_eq!(repository.read(FILE), scene.replace("Two", "Three").replace("pilot", "cook"));
}

#[test]
fn a_folder_may_be_named_like_an_option() {
    for is_from_before in [false, true] {
        let (repository, file) = (Repository::new(), FILE.replace("story", "-game"));
        repository.set_up();
        std::fs::rename(repository.path("story"), repository.path("-game")).unwrap();
        repository.commit_all();
        if is_from_before {
            repository.set_up_as_before();
        }
        repository.git(&["branch", "theirs"]);
        for (branch, old, new) in [("theirs", "One", "Two"), ("ours", "voss", "pilot")] {
            repository.git(&["checkout", branch]);
            repository.write(&file, &SCENE.replace(old, new));
            repository.commit_all();
        }
        repository.git(&["merge", "theirs"]);
        assert!(repository.read(&file).contains(r#"Say(who: "pilot", text: "Two.")"#));
    }
}

#[test]
fn opening_a_project_points_git_at_the_program_if_that_has_moved() {
    let repository = Repository::new();
    repository.set_up();
    let before = repository.read(".git/config");
    cuewire_tools::merge::renew_for_project(&repository.path("story"));
    assert_eq!(repository.read(".git/config"), before);
    std::fs::remove_file(&repository.program).unwrap();
    cuewire_tools::merge::renew_for_project(&repository.path("story"));
    assert!(!repository.read(".git/config").contains("Ada"));
}

#[test]
fn formatting_renews_an_earlier_setup_of_this_program_only() {
    let (repository, hook) = (Repository::new(), ".git/hooks/prepare-commit-msg");
    repository.set_up();
    repository.set_up_as_before();
    let before = repository.read(".git/config");
    repository.cuewire(&["check", "story"]);
    repository.cuewire(&["fmt", "--check", "story"]);
    let elsewhere = env!("CARGO_BIN_EXE_cuewire").as_ref();
    assert!(repository.command(elsewhere, &["fmt", "story"]).output().unwrap().status.success());
    assert_eq!((repository.read(".git/config"), repository.path(hook).exists()), (before, false));
    assert!(said(&repository.cuewire(&["fmt", "story"])).contains("up to date now"));
    assert!(
        !repository.read(".git/config").contains("recursive") && repository.path(hook).exists()
    );
    assert_eq!(said(&repository.cuewire(&["fmt", "story"])), "");
}
