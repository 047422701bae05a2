//! Kills the process while it writes, and finds every file whole: as it was, or as it would be.
//!
//! `CUEWIRE_KILLS=500` runs that many rounds of each.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant, SystemTime};

use cuewire_runtime::tooling::files_under;
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::child;
use crate::sandbox::Sandbox;

const SCENES: usize = 12;

fn project() -> Sandbox {
    let step =
        format!(r#""a": (action: Say(who: "ana", text: "Hi"), tags: ["{}"])"#, "x".repeat(20_000));
    let project = Sandbox::project(r#"cast: {"ana": (name: "Ana")}"#).main("", &step);
    (1..SCENES).fold(project, |project, n| project.scene(&format!("s{n}"), "", &step))
}

fn contents(sandbox: &Sandbox) -> BTreeMap<String, String> {
    let files = files_under(&sandbox.path("")).into_iter();
    files.map(|file| (file.clone(), sandbox.read(&file))).collect()
}

fn sizes(folder: &Path) -> BTreeMap<OsString, Option<u64>> {
    let entries = fs::read_dir(folder).unwrap().flatten();
    entries.map(|entry| (entry.file_name(), entry.metadata().ok().map(|m| m.len()))).collect()
}

fn unfinished(folder: &Path) -> Vec<OsString> {
    sizes(folder).into_keys().filter(|name| name.to_string_lossy().starts_with('.')).collect()
}

/// Starts the command, and returns at its first change to the folder.
fn start_writing(sandbox: &Sandbox, line: &str, folder: &Path) -> Child {
    let before = sizes(folder);
    let mut command = child::command(sandbox, line);
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    while sizes(folder) == before && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_micros(50));
    }
    child
}

/// The files after an undisturbed run, and how long it was seen to write for.
fn finished(sandbox: &Sandbox, line: &str, folder: &str) -> (BTreeMap<String, String>, Duration) {
    let folder = sandbox.path(folder);
    let mut child = start_writing(sandbox, line, &folder);
    let (began, mut took, mut seen) = (Instant::now(), Duration::ZERO, sizes(&folder));
    while child.try_wait().unwrap().is_none() {
        if std::mem::replace(&mut seen, sizes(&folder)) != seen {
            took = began.elapsed();
        }
    }
    assert!(child.wait().unwrap().success(), "{line}");
    (contents(sandbox), took)
}

/// Kills the command until enough kills have come in the middle of its writing to `folder`.
fn survives(setup: fn() -> Sandbox, line: &str, folder: &str) {
    let wanted = std::env::var("CUEWIRE_KILLS").map_or(5, |count| count.parse().unwrap());
    let (old, (new, mut window)) = (contents(&setup()), finished(&setup(), line, folder));
    let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[8; 32]);
    let mut midway = 0;
    for _ in 0..wanted * 40 {
        let sandbox = setup();
        let mut child = start_writing(&sandbox, line, &sandbox.path(folder));
        std::thread::sleep(window * (random.next_u32() % 100) / 100);
        child.kill().unwrap();
        child.wait().unwrap();
        let now = contents(&sandbox);
        for file in old.keys().chain(now.keys()) {
            let is_whole = now.get(file) == old.get(file) || now.get(file) == new.get(file);
            assert!(is_whole, "`{line}` left {file} neither old nor new");
        }
        let checked = sandbox.check().findings();
        assert!(!checked.iter().any(|code| code == "syntax" || code == "io"), "{checked:?}");
        if now == new {
            window = window * 9 / 10;
        } else if now != old || !unfinished(&sandbox.path(folder)).is_empty() {
            midway += 1;
        }
        if midway == wanted {
            return;
        }
    }
    panic!("only {midway} kills came while `{line}` was writing");
}

#[test]
fn a_save() {
    survives(project, "save @", "scenes");
}

#[test]
fn fmt() {
    survives(project, "fmt @", "scenes");
}

#[test]
fn an_export() {
    survives(|| project().file("out/game.ron", "Bundle()"), "export @ -o @/out/game.ron", "out");
}

#[test]
fn an_import() {
    let setup = || {
        let node = |n| format!("title: s{n}\n---\nBo: Line {n}.\n===\n");
        project().file("new.yarn", (SCENES / 2..SCENES * 3 / 2).map(node).collect::<String>())
    };
    survives(setup, "import @/new.yarn -o @ --overwrite", "scenes");
}

#[test]
fn what_a_crash_leaves_is_not_read_and_a_later_save_removes_it() {
    let [abandoned, in_use, own] = [".cuewire-a1B2c3.tmp", ".cuewire-d4E5f6.tmp", ".cuewire-notes"];
    let mut sandbox = Sandbox::steps(r#""a": (action: Wait)"#);
    for (name, hours) in [(abandoned, 1), (in_use, 0), (own, 1)] {
        let path = format!("scenes/{name}");
        sandbox = sandbox.file(&path, "Scene(ste");
        let file = fs::File::options().write(true).open(sandbox.path(&path)).unwrap();
        file.set_modified(SystemTime::now() - Duration::from_secs(hours * 3600)).unwrap();
    }
    assert_eq!(sandbox.check().findings(), [""; 0]);
    assert_eq!(sandbox.run("fmt @").status, 0);
    assert_eq!(unfinished(&sandbox.path("scenes")), [in_use, own]);
}
