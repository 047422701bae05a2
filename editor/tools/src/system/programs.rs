//! Finding and starting other programs: ffmpeg, git and the speech program.

use std::env;
use std::env::consts::EXE_SUFFIX;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Runs `program` from the PATH, else from beside the editor, else from where installers put it.
pub fn command(program: impl AsRef<OsStr>) -> Command {
    let program = Path::new(&program);
    let path = env::var_os("PATH").unwrap_or_default();
    let is_on_path = find(program, env::split_paths(&path)).is_some();
    let elsewhere = if is_on_path { None } else { find(program, other_folders()) };
    without_console(Command::new(elsewhere.as_deref().unwrap_or(program)))
}

/// Only a bare name is looked for: a path means what it says.
fn find(program: &Path, folders: impl IntoIterator<Item = PathBuf>) -> Option<PathBuf> {
    let mut file = program.file_name().filter(|name| *name == program)?.to_owned();
    if program.extension().is_none() {
        file.push(EXE_SUFFIX);
    }
    folders.into_iter().map(|folder| folder.join(&file)).find(|path| path.is_file())
}

fn other_folders() -> Vec<PathBuf> {
    let beside = env::current_exe().ok().and_then(|editor| Some(editor.parent()?.to_owned()));
    let mut folders = Vec::from_iter(beside);
    if cfg!(target_os = "macos") {
        // What the Finder starts has neither Homebrew nor MacPorts on its PATH.
        folders
            .extend(["/opt/homebrew/bin", "/usr/local/bin", "/opt/local/bin"].map(PathBuf::from));
    } else if cfg!(windows) {
        // An installer's change to the PATH reaches only programs that are started after it.
        let places = [
            ("LOCALAPPDATA", r"Microsoft\WinGet\Links"),
            ("ProgramFiles", "eSpeak NG"),
            ("ProgramFiles", r"Git\cmd"),
        ];
        let full = |(variable, folder)| Some(PathBuf::from(env::var_os(variable)?).join(folder));
        folders.extend(places.into_iter().filter_map(full));
    }
    folders
}

/// Windows opens a console window for each child of a program that has none.
#[cfg(windows)]
fn without_console(mut command: Command) -> Command {
    use std::io::IsTerminal;
    use std::os::windows::process::CommandExt;
    const CREATE_NO_WINDOW: u32 = 0x0800_0000;
    // In a terminal the child shares our console, so that Ctrl+C ends it too.
    if !std::io::stderr().is_terminal() {
        command.creation_flags(CREATE_NO_WINDOW);
    }
    command
}

#[cfg(not(windows))]
fn without_console(command: Command) -> Command {
    command
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bare_name_is_found_in_the_first_folder_that_has_it() {
        let dir = tempfile::tempdir().unwrap();
        let folders = ["empty", "first", "second"].map(|name| dir.path().join(name));
        let file = format!("tool{EXE_SUFFIX}");
        for folder in &folders[1..] {
            crate::files::disk::write_atomically(&folder.join(&file), b"").unwrap();
        }
        let found = |program: &str| find(Path::new(program), folders.clone());
        assert_eq!(found("tool"), Some(folders[1].join(&file)));
        assert_eq!(found(&file), Some(folders[1].join(&file)));
        assert_eq!([found("other"), found("./tool"), found("")], [None, None, None]);
    }
}
