//! A render with little room, with another ffmpeg, or stopped from outside.

use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};

use crate::sandbox::Sandbox;
use crate::{child, probe};

fn project(length: &str) -> Sandbox {
    let sandbox = Sandbox::project("stage: (size: (64, 64))")
        .main("", &format!(r#""a": (action: Wait, length: "{length}")"#));
    std::fs::create_dir(sandbox.path("temp")).unwrap();
    sandbox
}

fn render(sandbox: &Sandbox, options: &str) -> Command {
    let mut command = child::command(sandbox, &format!("render @ -o @/{options}"));
    command.env("TMPDIR", sandbox.path("temp"));
    command
}

fn temporary_folders(sandbox: &Sandbox) -> Vec<std::path::PathBuf> {
    sandbox.path("temp").read_dir().unwrap().map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn too_little_temporary_space_is_named_and_the_old_video_stays() {
    let sandbox = project("1s");
    for file in ["a.mp4", "a.gif"] {
        let mut free = render(&sandbox, file);
        assert!(free.output().unwrap().status.success());
        let old = std::fs::read(sandbox.path(file)).unwrap();
        // A limit on each file's size stands in for a full disk: a write past it fails.
        let mut cramped = Command::new("sh");
        cramped.args(["-c", r#"trap '' XFSZ; ulimit -f 1 && exec "$0" "$@""#]);
        cramped.arg(free.get_program()).args(free.get_args());
        cramped.envs(free.get_envs().map(|(name, value)| (name, value.unwrap())));
        let output = cramped.output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(1), "{said}");
        assert!(said.contains("too little space") && said.contains("TMPDIR"), "{said}");
        assert_eq!(std::fs::read(sandbox.path(file)).unwrap(), old);
        assert!(temporary_folders(&sandbox).is_empty());
    }
}

/// Once it is mixing the sound.
fn started(sandbox: &Sandbox) -> Child {
    let mut child = render(sandbox, "a.mp4").stdout(Stdio::null()).spawn().unwrap();
    while !temporary_folders(sandbox).iter().any(|folder| folder.join("sound.raw").exists()) {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::yield_now();
    }
    child
}

#[test]
fn an_interrupted_render_leaves_nothing_and_a_killed_ones_folder_goes_with_the_next() {
    let sandbox = project("600s");
    for signal in [2, 15] {
        let mut child = started(&sandbox);
        let kill = format!("kill -{signal} {}", child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        assert_eq!(child.wait().unwrap().signal(), Some(signal));
        assert!(temporary_folders(&sandbox).is_empty() && !sandbox.path("a.mp4").exists());
    }
    let folders_after_another = || {
        assert!(render(&sandbox, "b.gif --limit 100").output().unwrap().status.success());
        temporary_folders(&sandbox).len()
    };
    let mut child = started(&sandbox);
    let while_it_runs = folders_after_another();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!((while_it_runs, folders_after_another()), (1, 0));
}

#[test]
fn an_mp4_is_h264_by_whichever_encoder_there_is_or_says_that_it_is_not() {
    // The first has x264 only under OpenH264's name.
    let renames = r#"for word; do shift; case $word in
        libx264) exit 1;; libopenh264) word=libx264;; esac; set -- "$@" "$word"; done"#;
    for (script, codec, warns) in
        [(renames, "h264", false), (r#"case "$*" in *264*) exit 1;; esac"#, "mpeg4", true)]
    {
        let sandbox =
            project("1s").file("ffmpeg", format!("#!/bin/sh\n{script}\nexec ffmpeg \"$@\""));
        std::fs::set_permissions(sandbox.path("ffmpeg"), PermissionsExt::from_mode(0o755)).unwrap();
        let output =
            render(&sandbox, "a.mp4").env("CUEWIRE_FFMPEG", sandbox.path("ffmpeg")).output();
        let said = String::from_utf8(output.unwrap().stderr).unwrap();
        assert_eq!(said.contains("cannot make H.264"), warns, "{said}");
        assert_eq!(
            probe::fact(&sandbox.path("a.mp4"), "stream=codec_name"),
            format!("{codec}\naac")
        );
    }
}
