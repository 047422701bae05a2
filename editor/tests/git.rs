//! The built program as the merge driver of a real repository.

#![allow(clippy::unwrap_used)]

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use tempfile::TempDir;

const SCENE: &str = r#"Scene(start: "a", steps: {"a": (action: Say(who: "voss", text: "One."))})"#;
const FILE: &str = "story/scenes/act 1/main.ron";

struct Repository {
    dir: TempDir,
    program: PathBuf,
}

impl Repository {
    /// A project in a subfolder, and a program whose path needs quoting. It is no repository yet.
    fn new() -> Self {
        let dir = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let program = dir.path().join(format!("Ada's 100%A tool{}", std::env::consts::EXE_SUFFIX));
        std::fs::hard_link(env!("CARGO_BIN_EXE_cuewire"), &program).unwrap();
        let repository = Self { dir, program };
        repository.write("story/project.ron", "Project()");
        repository.write(FILE, SCENE);
        repository
    }

    fn path(&self, file: &str) -> PathBuf {
        self.dir.path().join("work").join(file)
    }

    fn write(&self, file: &str, text: &str) {
        std::fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        std::fs::write(self.path(file), text).unwrap();
    }

    fn read(&self, file: &str) -> String {
        std::fs::read_to_string(self.path(file)).unwrap()
    }

    /// Apart from the user's settings, and from the repository that this test is in.
    fn command(&self, program: &Path, arguments: &[&str]) -> Command {
        let mut command = Command::new(program);
        for (name, _) in
            std::env::vars_os().filter(|(n, _)| n.to_string_lossy().starts_with("GIT_"))
        {
            command.env_remove(name);
        }
        command.args(arguments).current_dir(self.path(""));
        command
            .env("GIT_CONFIG_NOSYSTEM", "1")
            .env("GIT_CONFIG_GLOBAL", self.dir.path().join("none"));
        command
            .env("XDG_CONFIG_HOME", self.dir.path())
            .env("GIT_CEILING_DIRECTORIES", self.dir.path());
        for role in ["AUTHOR", "COMMITTER"] {
            command
                .env(format!("GIT_{role}_NAME"), "Test")
                .env(format!("GIT_{role}_EMAIL"), "test@example.com");
        }
        command
    }

    fn cuewire(&self, arguments: &[&str]) -> Output {
        self.command(&self.program, arguments).output().unwrap()
    }

    fn git(&self, arguments: &[&str]) {
        let output = self.command(Path::new("git"), arguments).output().unwrap();
        assert!(output.status.success(), "{output:?}");
    }

    fn commit(&self, scene: &str) {
        self.write(FILE, scene);
        self.git(&["add", "."]);
        self.git(&["commit", "-m", "Edit"]);
    }

    fn merge_branches(&self, ours: &str, theirs: &str) -> Output {
        self.git(&["init", "-b", "ours"]);
        assert!(self.cuewire(&["merge", "--setup", "story"]).status.success());
        self.commit(SCENE);
        self.git(&["checkout", "-b", "theirs"]);
        self.commit(theirs);
        self.git(&["checkout", "ours"]);
        self.commit(ours);
        self.command(Path::new("git"), &["merge", "--no-edit", "theirs"]).output().unwrap()
    }
}

fn said(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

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
