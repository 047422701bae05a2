//! Telling git about the merge driver.

use std::path::Path;

use cuewire_shared::diagnostic::Outcome;
use cuewire_shared::{Code, Diagnostic};

use crate::disk::{write_atomically, write_failure};
use crate::system;

/// They count from the project's folder, wherever in the repository that is.
const ATTRIBUTES: [&str; 3] = [
    "/project.ron merge=cuewire",
    "/scenes/**/*.ron merge=cuewire",
    "/locales/*/strings.ron merge=cuewire",
];

/// Makes the repository around a project's folder merge its files with this program.
pub fn set_up(root: &Path) -> Outcome<()> {
    let refuse = |message: String, hint: &str| Box::new(Diagnostic::new(Code::Io, message, hint));
    if !root.join(cuewire_shared::asset_path::PROJECT_FILE).is_file() {
        return Err(refuse(
            "merging is set up for a project, and this is none".into(),
            "open a project's folder",
        ));
    }
    let program = std::env::current_exe().map_err(|error| {
        refuse(format!("this program cannot find itself: {error}"), "start it again")
    })?;
    let git = |arguments: &[&str], failed: &str, hint: &str| -> Outcome<()> {
        let output = system::command("git").args(arguments).current_dir(root).output();
        let output = output.map_err(|error| {
            refuse(
                format!("git cannot be run: {error}"),
                "install git, and see that it is on the PATH",
            )
        })?;
        if output.status.success() {
            return Ok(());
        }
        let said = String::from_utf8_lossy(&output.stderr);
        Err(refuse(format!("{failed} ({})", said.lines().next().unwrap_or_default()), hint))
    };
    git(
        &["rev-parse", "--show-toplevel"],
        "the project is not in a git repository",
        "make or clone a repository around the project first",
    )?;
    let driver = format!("{} merge %O %A %B --name %P", quoted(&program));
    // Without `recursive`, a base made from several ancestors could itself hold marks.
    for (key, value) in [("name", "Cuewire"), ("driver", driver.as_str()), ("recursive", "binary")]
    {
        git(
            &["config", "--local", "--replace-all", &format!("merge.cuewire.{key}"), value],
            "git's settings cannot be changed",
            "check that the repository can be written to",
        )?;
    }
    add_attributes(&cuewire_runtime::tooling::inside(root, ".gitattributes")?)
}

/// git expands `%`, and then hands the command to `sh`, on Windows too.
fn quoted(program: &Path) -> String {
    let path = system::shown(program).replace(std::path::MAIN_SEPARATOR, "/");
    format!("'{}'", path.replace('\'', r"'\''").replace('%', "%%"))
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

/// What git would have made of the files without the driver. `None` if git cannot say.
pub fn merge_lines(base: &Path, ours: &Path, theirs: &Path) -> Option<Vec<u8>> {
    let labels = ["-L", "ours", "-L", "base", "-L", "theirs"];
    let mut git = system::command("git");
    git.args(["merge-file", "--stdout"]).args(labels).arg("--").args([ours, base, theirs]);
    // The status is the number of conflicts, up to 127.
    let output = git.output().ok().filter(|output| !output.stdout.is_empty())?;
    (0..128).contains(&output.status.code()?).then_some(output.stdout)
}
