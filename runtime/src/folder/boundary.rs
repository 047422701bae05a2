//! Keeps reading and writing inside a project's folder.

use std::path::{Component, Path, PathBuf};

use cuewire_shared::diagnostic::Outcome;
use cuewire_shared::{Code, Mistake, asset_path};

/// Where `file` is in the project at `root`, unless its name or a link on the way leads out.
/// The file need not exist.
pub fn inside(root: &Path, file: &str) -> Outcome<PathBuf> {
    let refuse = |mistake: Mistake| Box::new(mistake.coded(Code::BadPath).in_file(file));
    let (mut path, mut within) = (root.to_owned(), PathBuf::new());
    for part in Path::new(file).components().filter(|part| *part != Component::CurDir) {
        let Component::Normal(name) = part else { return Err(refuse(asset_path::outside(file))) };
        path.push(name);
        within.push(name);
        if path.is_symlink() && leads_out(root, &path) {
            return Err(refuse(link_out(&within.to_string_lossy())));
        }
    }
    Ok(path)
}

/// A link to nothing does not: it cannot be read, and a write replaces the link itself.
pub(super) fn leads_out(root: &Path, link: &Path) -> bool {
    let Ok(target) = link.canonicalize() else { return false };
    !root.join(".").canonicalize().is_ok_and(|root| target.starts_with(root))
}

pub(super) fn link_out(link: &str) -> Mistake {
    Mistake::new(
        format!("`{link}` is a link that leads outside the project"),
        "put a copy in the link's place",
    )
}
