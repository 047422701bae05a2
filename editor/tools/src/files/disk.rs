//! Writing files so that a crash or a full disk leaves the old one whole.

use std::collections::BTreeSet;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use cuewire_runtime::Story;
use cuewire_runtime::tooling::{self, inside, parallel};
use cuewire_shared::diagnostic::Outcome;
use cuewire_shared::doc::{Bundle, Scene};
use cuewire_shared::file::{self, Document};
use cuewire_shared::{Code, Diagnostic};

use crate::numbering::numbered;

/// How a file is named until it is whole. It is hidden, so nothing takes it for a project's own.
const UNFINISHED: (&str, &str) = (".cuewire-", ".tmp");
/// One that nobody has written to for this long was left by a crash.
const ABANDONED: Duration = Duration::from_secs(600);
/// Between tries at replacing a file that is held: about a second in all.
const PAUSES_MS: [u64; 7] = [10, 20, 40, 80, 160, 320, 400];

/// Writes a file whose name comes from a project, and so may not lead out of its folder.
pub fn write_inside(root: &Path, file: &str, bytes: &[u8]) -> Outcome<()> {
    write_atomically(&inside(root, file)?, bytes)
}

/// Writes a document in its canonical form, unless Cuewire could not read that again.
pub fn write_document<D: Document>(path: &Path, document: &D) -> Outcome<()> {
    write_document_text::<D>(path, &file::write(document))
}

/// The same, for a file whose name comes from a project.
pub fn write_document_inside<D: Document>(root: &Path, file: &str, document: &D) -> Outcome<()> {
    write_document(&inside(root, file)?, document)
}

/// Writes a bundle's text, unless it is too large for a game to load.
pub fn write_bundle(path: &Path, text: &str) -> Outcome<()> {
    let size = file::check_values(text, Bundle::LARGEST).map_err(unreadable::<Bundle>);
    size.map_err(|refusal| refusal.in_file(crate::system::shown(path)))?;
    write_atomically(path, text.as_bytes())
}

/// The text for [`write_bundle`], unless no game could read it.
pub fn bundle_text(path: &Path, story: &Story) -> Outcome<String> {
    let bundle = tooling::exported(story);
    let refused = |refusal: Box<Diagnostic>| refusal.in_file(crate::system::shown(path));
    if let Some(refusal) = bundle.refusal() {
        return Err(refused(unreadable::<Bundle>(refusal.into())).into());
    }
    let parts = parallel::map(&file::bundle_parts(&bundle), |part| {
        let text = file::write(part);
        // Strings are texts, which always parse.
        if part.strings.is_empty() {
            check_readable::<Bundle>(&text).map(|()| text)
        } else {
            Ok(text)
        }
    });
    Ok(file::join_bundle(parts.into_iter().collect::<Outcome<_>>().map_err(refused)?))
}

/// The same as [`write_document`], for one that is a text already.
pub fn write_document_text<D: Document>(path: &Path, text: &str) -> Outcome<()> {
    check_readable::<D>(text).map_err(|refusal| refusal.in_file(crate::system::shown(path)))?;
    write_atomically(path, text.as_bytes())
}

/// Refuses a text that is past the reader's limits, or that would not parse.
pub(crate) fn check_readable<D: Document>(text: &str) -> Outcome<()> {
    file::read::<D>(text).map(drop).map_err(unreadable::<D>)
}

fn unreadable<D: Document>(refusal: Box<Diagnostic>) -> Box<Diagnostic> {
    let hint = match D::NAME {
        _ if refusal.code != Code::Limit => &refusal.hint,
        Bundle::NAME => "export it split, so that the game loads a scene at a time",
        Scene::NAME => "split the scene, and join the parts with Goto",
        _ => "take some of it out, or split the project",
    };
    let reason = match D::NAME {
        Bundle::NAME => "no game could load the bundle",
        _ => "the file is not written, since it could not be opened again",
    };
    Diagnostic::new(refusal.code, format!("{reason}: {}", refusal.message), hint).into()
}

/// Replaces the file at `path` in one step, and makes its folder if need be.
/// A project, scene, string table or bundle goes through [`write_document`] instead.
pub fn write_atomically(path: &Path, mut bytes: &[u8]) -> Outcome<()> {
    let written = prepare(path, &mut bytes)
        .and_then(|ready| ready.map_or(Ok(()), |mut ready| ready.take_its_place()));
    written.map_err(|error| write_failure(path, &error))
}

/// The same, for the result of long work, which need not fit in memory. If the old file will not
/// make way, the new one is kept beside it, and the error says where.
pub(crate) fn copy_atomically(path: &Path, content: &mut dyn Read) -> Outcome<()> {
    let failure = |error| write_failure(path, &error);
    let Some(mut ready) = prepare(path, content).map_err(failure)? else { return Ok(()) };
    let Err(error) = ready.take_its_place() else { return Ok(()) };
    let mut refusal = failure(error);
    ready.place = free_name_beside(&ready.place);
    if ready.take_its_place().is_ok() {
        let kept = crate::system::shown(&ready.place);
        refusal.hint = format!("the new file is kept as {kept}; close whatever holds the old one");
    }
    Err(refusal)
}

fn free_name_beside(path: &Path) -> PathBuf {
    let extension = path.extension().map(|end| format!(".{}", end.to_string_lossy()));
    let named =
        |stem: &str| path.with_file_name(format!("{stem}{}", extension.as_deref().unwrap_or("")));
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    named(&numbered(&stem, |stem| named(stem).symlink_metadata().is_ok()))
}

/// Fails now, rather than after long work, if `path` plainly cannot be written.
pub(crate) fn check_writable(path: &Path) -> Outcome<()> {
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

/// A whole new file, beside the one that it is to replace. Dropping it removes it.
pub struct Ready {
    file: tempfile::TempPath,
    place: PathBuf,
}

impl Ready {
    /// The slow half of [`write_atomically`]. `None` if that would fail, or has no such half.
    pub fn beside(path: &Path, mut bytes: &[u8]) -> Option<Self> {
        let is_file = path.is_file() || !path.exists();
        is_file.then(|| prepare(path, &mut bytes).ok().flatten()).flatten()
    }

    /// The quick half.
    pub fn take_its_place(&mut self) -> io::Result<()> {
        // On Windows, tempfile's `persist` fails while anyone is reading the old file. This does not.
        patiently(|| std::fs::rename(&self.file, &self.place))?;
        self.file.disable_cleanup(true);
        Ok(())
    }
}

/// Tries again for a moment while another program holds a file, as virus scanners and indexers do.
pub(super) fn patiently(mut attempt: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    for pause in PAUSES_MS {
        match attempt() {
            Err(error) if is_held(&error) => std::thread::sleep(Duration::from_millis(pause)),
            done => return done,
        }
    }
    attempt()
}

fn is_held(error: &io::Error) -> bool {
    use io::ErrorKind::{ExecutableFileBusy, PermissionDenied, ResourceBusy};
    // ERROR_SHARING_VIOLATION and ERROR_LOCK_VIOLATION have no kind.
    matches!(error.kind(), PermissionDenied | ResourceBusy | ExecutableFileBusy)
        || (cfg!(windows) && matches!(error.raw_os_error(), Some(32 | 33)))
}

/// Whether the file system has no way to sync, as on some shares, rather than having failed to.
fn cannot_sync(error: &io::Error) -> bool {
    // These have no kind: ERROR_INVALID_FUNCTION and ERROR_NOT_SUPPORTED; ENOTTY and ENOTSUP.
    let codes: &[i32] = match std::env::consts::OS {
        "windows" => &[1, 50],
        "macos" => &[25, 45],
        _ => &[25, 95],
    };
    matches!(error.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput)
        || error.raw_os_error().is_some_and(|code| codes.contains(&code))
}

pub(super) fn sync(file: &std::fs::File) -> io::Result<()> {
    file.sync_all().or_else(|error| if cannot_sync(&error) { Ok(()) } else { Err(error) })
}

/// `None` for a device or a pipe, which is written to at once.
fn prepare(path: &Path, content: &mut dyn Read) -> io::Result<Option<Ready>> {
    // Through a link, so that the link stays one.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let old = path.metadata().ok();
    if old.as_ref().is_some_and(|old| !old.is_file() && !old.is_dir()) {
        return io::copy(content, &mut std::fs::File::create(&path)?).map(|_| None);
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
    let length = io::copy(content, &mut file)?;
    if let Some(old) = old {
        // A share or a memory stick may have no permissions to set.
        drop(file.as_file().set_permissions(old.permissions()));
    }
    sync(file.as_file())?;
    let file = file.into_temp_path();
    // Without a sync, a share may fail only as the file is closed, and that is not reported.
    if file.metadata()?.len() != length {
        return Err(io::Error::other("only a part of it reached the disk"));
    }
    Ok(Some(Ready { file, place: path }))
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

#[cfg(test)]
mod tests {
    use cuewire_shared::limits;

    use super::*;

    fn names(folder: &Path) -> Vec<String> {
        let entries = std::fs::read_dir(folder).unwrap().flatten();
        let names: BTreeSet<_> = entries.map(|e| e.file_name().into_string().unwrap()).collect();
        names.into_iter().collect()
    }

    #[test]
    fn what_could_not_be_read_again_leaves_the_old_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.ron");
        write_document(&path, &Scene::default()).unwrap();
        let old = std::fs::read(&path).unwrap();
        let large = Scene { note: "n".repeat(limits::DOCUMENT.bytes), ..Scene::default() };
        assert_eq!(write_document(&path, &large).unwrap_err().code, Code::Limit);
        assert_eq!(write_document_text::<Scene>(&path, "Scene(").unwrap_err().code, Code::Syntax);
        assert_eq!(std::fs::read(&path).unwrap(), old);
    }

    #[test]
    fn content_that_breaks_off_leaves_the_old_file() {
        struct Broken;
        impl Read for Broken {
            fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
                Err(io::ErrorKind::StorageFull.into())
            }
        }
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.mp4");
        write_atomically(&path, b"good").unwrap();
        assert!(copy_atomically(&path, &mut b"half".chain(Broken)).is_err());
        assert_eq!(std::fs::read(&path).unwrap(), b"good");
        assert_eq!(names(folder.path()), ["a.mp4"]);
    }

    #[test]
    fn long_work_is_kept_when_the_old_file_will_not_make_way() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.mp4");
        std::fs::create_dir_all(path.join("in the way")).unwrap();
        assert!(write_atomically(&path, b"quick").is_err());
        let refusal = copy_atomically(&path, &mut &b"long"[..]).unwrap_err();
        assert!(refusal.hint.contains("a_2.mp4"), "{refusal}");
        assert_eq!(names(folder.path()), ["a.mp4", "a_2.mp4"]);
        assert_eq!(std::fs::read(folder.path().join("a_2.mp4")).unwrap(), b"long");
    }

    #[test]
    fn only_a_held_file_is_tried_again() {
        let tries = |kind: io::ErrorKind| {
            let mut tries = 0;
            let done = patiently(|| {
                tries += 1;
                if tries < 3 { Err(kind.into()) } else { Ok(()) }
            });
            (tries, done.is_ok())
        };
        assert_eq!(tries(io::ErrorKind::PermissionDenied), (3, true));
        assert_eq!(tries(io::ErrorKind::NotFound), (1, false));
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_refused_sync_is_told_from_a_failed_one() {
        let [invalid, unsupported, broken, full] =
            [22, 95, 5, 28].map(io::Error::from_raw_os_error);
        assert!(cannot_sync(&invalid) && cannot_sync(&unsupported));
        assert!(!cannot_sync(&broken) && !cannot_sync(&full));
    }
}
