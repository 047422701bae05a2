//! A repository in a temporary folder.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use tempfile::TempDir;

pub const SCENE: &str =
    r#"Scene(start: "a", steps: {"a": (action: Say(who: "voss", text: "One."))})"#;
pub const FILE: &str = "story/scenes/act 1/main.ron";

pub struct Repository {
    dir: TempDir,
    pub program: PathBuf,
}

impl Repository {
    /// A project in a subfolder, and a program whose path needs quoting. It is no repository yet.
    pub fn new() -> Self {
        let dir = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let program = dir.path().join(format!("Ada's 100%A tool{}", std::env::consts::EXE_SUFFIX));
        std::fs::hard_link(env!("CARGO_BIN_EXE_cuewire"), &program).unwrap();
        let repository = Self { dir, program };
        repository.write("story/project.ron", "Project()");
        repository.write(FILE, SCENE);
        repository
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.dir.path().join("work").join(file)
    }

    pub fn write(&self, file: &str, text: &str) {
        std::fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        std::fs::write(self.path(file), text).unwrap();
    }

    pub fn read(&self, file: &str) -> String {
        std::fs::read_to_string(self.path(file)).unwrap()
    }

    /// Apart from the user's settings, and from the repository that this test is in.
    pub fn command(&self, program: &Path, arguments: &[&str]) -> Command {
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

    pub fn cuewire(&self, arguments: &[&str]) -> Output {
        self.command(&self.program, arguments).output().unwrap()
    }

    pub fn git(&self, arguments: &[&str]) {
        let output = self.try_git(arguments);
        assert!(output.status.success(), "{output:?}");
    }

    pub fn try_git(&self, arguments: &[&str]) -> Output {
        self.command(Path::new("git"), arguments).env("GIT_EDITOR", "true").output().unwrap()
    }

    pub fn commit_all(&self) {
        self.git(&["add", "-A"]);
        self.git(&["commit", "--allow-empty", "-m", "Edit"]);
    }

    /// Makes it a repository that is set up, on the branch `ours`.
    pub fn set_up(&self) {
        self.git(&["init", "-b", "ours"]);
        assert!(self.cuewire(&["merge", "--setup", "story"]).status.success());
    }

    pub fn commit(&self, scene: &str) {
        self.write(FILE, scene);
        self.commit_all();
    }

    pub fn merge_branches(&self, ours: &str, theirs: &str) -> Output {
        self.set_up();
        self.commit(SCENE);
        self.git(&["checkout", "-b", "theirs"]);
        self.commit(theirs);
        self.git(&["checkout", "ours"]);
        self.commit(ours);
        self.try_git(&["merge", "theirs"])
    }
}

pub fn said(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}
