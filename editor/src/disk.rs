//! Writing files so that a crash or a full disk leaves the old one whole.

use std::collections::BTreeSet;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use cuewire_runtime::tooling::inside;
use cuewire_shared::diagnostic::Outcome;
use cuewire_shared::doc::Bundle;
use cuewire_shared::{Code, Diagnostic, file};

/// How a file is named until it is whole. It is hidden, so nothing takes it for a project's own.
const UNFINISHED: (&str, &str) = (".cuewire-", ".tmp");
/// One that nobody has written to for this long was left by a crash.
const ABANDONED: Duration = Duration::from_secs(600);

/// Writes a file whose name comes from a project, and so may not lead out of its folder.
pub fn write_inside(root: &Path, file: &str, bytes: &[u8]) -> Outcome<()> {
    write_atomically(&inside(root, file)?, bytes)
}

/// Writes a bundle's text, unless no game could load it, as when it is past a limit.
pub fn write_bundle(path: &Path, text: &str) -> Outcome<()> {
    file::read::<Bundle>(text).map_err(|refusal| {
        let message = format!("no game could load the bundle: {}", refusal.message);
        let is_large = refusal.code == Code::Limit;
        let hint = if is_large { "split the project, and export each part" } else { &refusal.hint };
        Diagnostic::new(refusal.code, message, hint).in_file(crate::system::shown(path))
    })?;
    write_atomically(path, text.as_bytes())
}

/// Replaces the file at `path` in one step, and makes its folder if need be.
pub fn write_atomically(path: &Path, mut bytes: &[u8]) -> Outcome<()> {
    copy_atomically(path, &mut bytes)
}

/// The same, for content that need not fit in memory.
pub fn copy_atomically(path: &Path, content: &mut dyn Read) -> Outcome<()> {
    replace(path, content).map_err(|error| write_failure(path, &error))
}

/// Fails now, rather than after long work, if `path` plainly cannot be written.
pub fn check_writable(path: &Path) -> Outcome<()> {
    let tried = match path.metadata() {
        Ok(old) if old.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        Ok(old) if old.permissions().readonly() => Err(read_only()),
        Ok(_) => Ok(()),
        Err(_) => {
            let nearest = path.ancestors().find(|folder| folder.exists());
            tempfile::tempfile_in(nearest.unwrap_or(Path::new("."))).map(drop)
        }
    };
    tried.map_err(|error| write_failure(path, &error))
}

fn read_only() -> io::Error {
    io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only")
}

pub fn write_failure(path: &Path, error: &io::Error) -> Box<Diagnostic> {
    let hint = match error.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => {
            "free some space, or save somewhere else"
        }
        _ => "check that the folder and the file can be written to, or save somewhere else",
    };
    // The temporary file's name, which tempfile adds, means nothing to the user.
    let cause = error.to_string();
    let cause = cause.split(" at path ").next().unwrap_or_default();
    let diagnostic =
        Diagnostic::new(Code::Io, format!("the file cannot be written: {cause}"), hint);
    Box::new(diagnostic.in_file(crate::system::shown(path)))
}

fn replace(path: &Path, content: &mut dyn Read) -> io::Result<()> {
    // Through a link, so that the link stays one.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let old = path.metadata().ok();
    if old.as_ref().is_some_and(|old| !old.is_file() && !old.is_dir()) {
        return io::copy(content, &mut std::fs::File::create(&path)?).map(drop);
    }
    // Version control systems mark a file read-only until it is checked out.
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(read_only());
    }
    std::fs::create_dir_all(folder)?;
    sweep(folder);
    // Opened as any new file is, since tempfile's own are private to their owner.
    let mut file = tempfile::Builder::new()
        .prefix(UNFINISHED.0)
        .suffix(UNFINISHED.1)
        .make_in(folder, |path| std::fs::File::create_new(path))?;
    io::copy(content, &mut file)?;
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file().sync_all()?;
    // On Windows, tempfile's `persist` fails while anyone is reading the old file. This does not.
    let mut written = file.into_temp_path();
    std::fs::rename(&written, &path)?;
    written.disable_cleanup(true);
    Ok(())
}

/// Removes what crashes have left in a folder, the first time that this process writes there.
fn sweep(folder: &Path) {
    static SWEPT: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    if !SWEPT.lock().is_ok_and(|mut swept| swept.insert(folder.to_owned())) {
        return;
    }
    for entry in std::fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if name.starts_with(UNFINISHED.0) && name.ends_with(UNFINISHED.1) && age() > Some(ABANDONED)
        {
            // One that stays is in nobody's way.
            drop(std::fs::remove_file(entry.path()));
        }
    }
}
