//! The editor's entry in a Linux desktop's applications menu.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use cuewire_assets::desktop;
use cuewire_shared::diagnostic::Outcome;
use cuewire_tools::files::disk::{write_atomically, write_failure};

pub struct Launcher {
    entry_file: PathBuf,
    icon_file: PathBuf,
    entry: String,
    is_added: bool,
}

impl Launcher {
    /// For the running program. `None` on macOS and Windows, which have ways of their own.
    pub fn of_this_program() -> Option<Self> {
        let own = eframe::storage_dir("cuewire").filter(|_| cfg!(target_os = "linux"))?;
        Self::new(own.parent()?, &std::env::current_exe().ok()?)
    }

    /// `data` is the user's `XDG_DATA_HOME`. `None` if an entry cannot spell one of the paths.
    pub fn new(data: &Path, program: &Path) -> Option<Self> {
        let entry_file = data.join("applications/cuewire.desktop");
        let icon_file = data.join("icons/hicolor/scalable/apps/cuewire.svg");
        let entry = entry(program.to_str()?, icon_file.to_str()?);
        let is_added = std::fs::read_to_string(&entry_file).is_ok_and(|there| there == entry);
        Some(Self { entry_file, icon_file, entry, is_added })
    }

    /// Whether the menu starts this very program, rather than one that was moved or replaced.
    pub fn is_added(&self) -> bool {
        self.is_added
    }

    pub fn add(&mut self) -> Outcome<()> {
        write_atomically(&self.icon_file, desktop::ICON_SVG)?;
        write_atomically(&self.entry_file, self.entry.as_bytes())?;
        self.is_added = true;
        Ok(())
    }

    pub fn remove(&mut self) -> Outcome<()> {
        for file in [&self.entry_file, &self.icon_file] {
            match std::fs::remove_file(file) {
                Err(error) if error.kind() != ErrorKind::NotFound => {
                    return Err(write_failure(file, &error));
                }
                _ => self.is_added = false,
            }
        }
        Ok(())
    }
}

/// With full paths: the program is on no PATH, and a desktop may not notice a new icon by name.
fn entry(program: &str, icon: &str) -> String {
    let line = |line: &str| match line.split_once('=') {
        Some(("Exec", _)) => format!("Exec={} %f\n", escaped(&quoted(program))),
        Some(("TryExec", _)) => format!("TryExec={}\n", escaped(program)),
        Some(("Icon", _)) => format!("Icon={}\n", escaped(icon)),
        _ => format!("{line}\n"),
    };
    desktop::ENTRY.lines().map(line).collect()
}

/// As one word of a command.
fn quoted(path: &str) -> String {
    let signs = ['\\', '"', '`', '$'];
    let inside = signs.iter().fold(path.to_owned(), |s, c| s.replace(*c, &format!("\\{c}")));
    // GLib looks for the program before it turns `%%` back into `%`.
    let through = if path.contains('%') { "env " } else { "" };
    format!("{through}\"{}\"", inside.replace('%', "%%"))
}

/// As the value of a key.
fn escaped(text: &str) -> String {
    text.replace('\\', r"\\").replace('\n', r"\n").replace('\r', r"\r").replace('\t', r"\t")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_path_is_one_word_of_the_command() {
        let exec = |program| {
            let entry = entry(program, "icon.svg");
            entry.lines().find_map(|line| line.strip_prefix("Exec=")).unwrap().to_owned()
        };
        assert_eq!(exec("/Ada's tööls/cuewire"), r#""/Ada's tööls/cuewire" %f"#);
        assert_eq!(exec("/$5 \"a\\b\"\n/c"), r#""/\\$5 \\"a\\\\b\\"\n/c" %f"#);
        assert_eq!(exec("/100%/c"), r#"env "/100%%/c" %f"#);
    }
}
