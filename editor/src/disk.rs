//! Writing files so that a crash or a full disk leaves the old one whole.

use std::io::{self, Write};
use std::path::Path;

use cuewire_shared::diagnostic::Outcome;
use cuewire_shared::{Code, Diagnostic};

/// Replaces the file at `path` in one step, and makes its folder if need be.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Outcome<()> {
    replace(path, bytes).map_err(|error| write_failure(path, &error))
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
    Box::new(diagnostic.in_file(path.to_string_lossy()))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Through a link, so that the link stays one.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let old = path.metadata().ok();
    if old.as_ref().is_some_and(|old| !old.is_file() && !old.is_dir()) {
        return std::fs::write(&path, bytes);
    }
    // Version control systems mark a file read-only until it is checked out.
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    std::fs::create_dir_all(folder)?;
    // Opened as any new file is, since tempfile's own are private to their owner.
    let mut file = tempfile::Builder::new()
        .prefix(".cuewire-")
        .make_in(folder, |path| std::fs::File::create_new(path))?;
    file.write_all(bytes)?;
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file().sync_all()?;
    file.persist(&path).map(drop).map_err(|failure| failure.error)
}
