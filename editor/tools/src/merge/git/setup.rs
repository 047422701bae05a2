//! Telling git about the merge driver and the hook.

use std::path::Path;

use cuewire_shared::diagnostic::Outcome;
use cuewire_shared::{Code, Diagnostic};

use super::Git;
use crate::files::disk::{write_atomically, write_failure};
use crate::system;

/// They count from the project's folder, wherever in the repository that is.
const ATTRIBUTES: [&str; 3] = [
    "/project.ron merge=cuewire",
    "/scenes/**/*.ron merge=cuewire",
    "/locales/*/strings.ron merge=cuewire",
];

/// Hands the driver git's name for their side, which tells the commit that is being picked.
pub(super) const THEIR_LABEL: &str = "CUEWIRE_THEIRS";
/// The one hook that git runs before it commits a merge, a cherry-pick or a step of a rebase.
const HOOK: &str = "hooks/prepare-commit-msg";
const HOOK_HEADING: &str =
    "#!/bin/sh\n# Written by `cuewire merge --setup`, which may write it again.\n";
const FINISH: &str = "merge --finish";
/// How the driver's command ends in a clone that has no hook and no fallback yet.
const BARE_ARGUMENTS: &str = "' merge %O %A %B --name %P";
const UNWRITABLE: [&str; 2] =
    ["git's settings cannot be changed", "check that the repository can be written to"];

/// Makes the repository around a project's folder merge its files with this program.
/// Returns what the user must still do, if the hook's place is taken.
pub fn set_up(root: &Path) -> Outcome<Option<String>> {
    if !root.join(cuewire_shared::asset_path::PROJECT_FILE).is_file() {
        let message = "merging is set up for a project, and this is none";
        return Err(Diagnostic::new(Code::Io, message, "open a project's folder").into());
    }
    let outside = [
        "the project is not in a git repository",
        "make or clone a repository around the project first",
    ];
    Git(root).run(&["rev-parse", "--show-toplevel"], &[], outside)?;
    let lacking = configure(Git(root))?;
    add_attributes(&cuewire_runtime::tooling::inside(root, ".gitattributes")?)?;
    Ok(lacking)
}

/// Sets a project's clone up again, if it was set up by an earlier release or a program that is gone.
pub fn renew_for_project(root: &Path) {
    if is_merged_by_us(root) {
        renew(Git(root));
    }
}

/// Finishes an upgrade: renews a setup that an earlier release made from this program's very path,
/// and returns whether it did. No checkout that was never set up is touched, and no container or
/// second copy turns git to itself.
pub fn renew_after_upgrade(root: &Path) -> bool {
    let is_outdated = || {
        let driver = Git(root).ask(&["config", "--local", "--get", "merge.cuewire.driver"]);
        let own = own_path().map(|program| quoted(&program).replace('%', "%%"));
        driver
            .zip(own.ok())
            .is_some_and(|(driver, own)| driver.strip_suffix(&BARE_ARGUMENTS[1..]) == Some(&own))
    };
    is_merged_by_us(root) && is_outdated() && configure(Git(root)).is_ok()
}

/// Other projects may have no git, and macOS offers to install it whenever it is run.
fn is_merged_by_us(root: &Path) -> bool {
    let attributes = cuewire_runtime::tooling::read_text(&root.join(".gitattributes"));
    attributes.is_ok_and(|text| text.contains("merge=cuewire"))
}

/// A driver's command that someone wrote themselves stays. A failure is tried again next time.
pub(super) fn renew(git: Git<'_>) {
    let settings =
        git.ask(&["config", "--local", "--get-regexp", r"^merge\.cuewire\."]).unwrap_or_default();
    let setting = |key: &str| {
        settings.lines().find_map(|line| line.strip_prefix(&format!("merge.cuewire.{key} ")))
    };
    if setting("recursive") == Some("binary") {
        merge_ancestors_too(git);
    }
    let is_outdated = |driver: &str| match setting("program") {
        Some(program) if driver == driver_command(program) => !Path::new(program).is_file(),
        _ => driver.starts_with('\'') && driver.ends_with(BARE_ARGUMENTS),
    };
    if setting("driver").is_some_and(is_outdated) {
        drop(configure(git));
    }
}

/// With this key set to `binary`, git takes an older ancestor as the base of a criss-cross merge.
fn merge_ancestors_too(git: Git<'_>) {
    git.ask(&["config", "--local", "--unset-all", "merge.cuewire.recursive"]);
}

fn own_path() -> Outcome<String> {
    let program = std::env::current_exe().map_err(|error| {
        Diagnostic::new(
            Code::Io,
            format!("this program cannot find itself: {error}"),
            "start it again",
        )
    })?;
    Ok(system::shown(&program).replace(std::path::MAIN_SEPARATOR, "/"))
}

fn configure(git: Git<'_>) -> Outcome<Option<String>> {
    let program = own_path()?;
    for (key, value) in
        [("name", "Cuewire"), ("program", &program), ("driver", &driver_command(&program))]
    {
        git.run(
            &["config", "--local", "--replace-all", &format!("merge.cuewire.{key}"), value],
            &[],
            UNWRITABLE,
        )?;
    }
    merge_ancestors_too(git);
    add_hook(git, &program)
}

/// git expands `%`, and then hands the command to `sh`, on Windows too. It keeps our version as it
/// stands when a driver fails, so one that fails without writing is followed by git's line merge.
fn driver_command(program: &str) -> String {
    let (program, ours) =
        (quoted(program).replace('%', "%%"), "$(git hash-object --no-filters %A)");
    format!(
        "was={ours}; {THEIR_LABEL}=%Y {program} merge %O %A %B --name=%P && exit; \
         if [ \"$was\" = \"{ours}\" ]; then git merge-file -L ours -L base -L theirs %A %O %B; \
         echo Cuewire did not merge %P, so it is merged by line: check it, and set merging up again. >&2; fi; \
         exit 1"
    )
}

fn quoted(program: &str) -> String {
    format!("'{}'", program.replace('\'', r"'\''"))
}

pub(super) fn is_hooked(git: Git<'_>) -> bool {
    git.read(HOOK).is_some_and(|hook| hook.contains(FINISH))
}

/// Anyone else's hook stays as it is, and so does a folder of hooks that other repositories may share.
fn add_hook(git: Git<'_>, program: &str) -> Outcome<Option<String>> {
    let Some(path) = git.path(HOOK) else { return Ok(None) };
    // Only a verdict stops the commit, and not a program that is gone.
    let line = format!("{} {FINISH} || [ $? -ne 1 ] || exit 1", quoted(program));
    let is_own = |hook: String| {
        hook.strip_prefix(HOOK_HEADING).is_some_and(|rest| rest.lines().count() == 1)
    };
    let is_free = path.symlink_metadata().is_err() || git.read(HOOK).is_some_and(is_own);
    if !is_free || git.ask(&["config", "--get", "core.hooksPath"]).is_some() {
        let advice = format!(
            "Your own hooks are left as they are. For merges to be checked across files, add this line to {}: {line}",
            system::shown(&path)
        );
        return Ok((!is_hooked(git)).then_some(advice));
    }
    write_atomically(&path, format!("{HOOK_HEADING}{line}\n").as_bytes())?;
    #[cfg(unix)]
    std::fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o755))
        .map_err(|error| write_failure(&path, &error))?;
    Ok(None)
}

fn add_attributes(path: &Path) -> Outcome<()> {
    let mut bytes = match std::fs::read(path) {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => Vec::new(),
        read => read.map_err(|error| write_failure(path, &error))?,
    };
    let text = String::from_utf8_lossy(&bytes).into_owned();
    let missing: Vec<_> =
        ATTRIBUTES.into_iter().filter(|wanted| text.lines().all(|l| l.trim() != *wanted)).collect();
    if missing.is_empty() {
        return Ok(());
    }
    let end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let gap = if text.is_empty() || text.ends_with('\n') { "" } else { end };
    bytes.extend(format!("{gap}{}{end}", missing.join(end)).bytes());
    write_atomically(path, &bytes)
}
