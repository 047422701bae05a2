//! Finds files by their folders' listings, so that every system finds the same ones.
//!
//! Asking the disk would not do: Windows and macOS overlook letter case, and macOS writes `é` as
//! two characters where others write one.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use cuewire_shared::doc::Asset;
use cuewire_shared::{Code, Diagnostic};
use unicode_normalization::UnicodeNormalization;

use super::boundary;

/// A name with its accents as a keyboard types them.
pub(super) fn composed(name: &str) -> String {
    if name.is_ascii() { name.to_owned() } else { name.nfc().collect() }
}

/// The same for any two names that some system takes for one.
pub(super) fn folded(name: &str) -> String {
    if name.is_ascii() { name.to_ascii_lowercase() } else { name.to_lowercase().nfc().collect() }
}

/// A project's folders, each listed once, when it is first looked in.
pub(super) struct Listings {
    pub root: PathBuf,
    /// By the folder's path as the disk spells it, with a last `/`.
    folders: HashMap<String, Listing>,
}

/// By folded name, the entries that have it.
type Listing = HashMap<String, Vec<Entry>>;

struct Entry {
    name: String,
    leads_out: bool,
}

fn list(root: &Path, folder: &str) -> Listing {
    let mut listing = Listing::new();
    for entry in std::fs::read_dir(root.join(folder)).into_iter().flatten().flatten() {
        let Ok(name) = entry.file_name().into_string() else { continue };
        let is_link = entry.file_type().is_ok_and(|kind| kind.is_symlink());
        let leads_out = is_link && boundary::leads_out(root, &entry.path());
        listing.entry(folded(&name)).or_default().push(Entry { name, leads_out });
    }
    listing
}

impl Listings {
    pub fn new(root: &Path) -> Self {
        Self { root: root.to_owned(), folders: HashMap::new() }
    }

    /// `path` as the disk spells it, or [`Asset::Refused`] if a link on the way leads out.
    /// `None` if there is nothing of that name.
    pub fn find(&mut self, path: &str) -> Option<Result<String, Asset>> {
        let mut spelt = String::with_capacity(path.len() + 1);
        for part in path.split('/') {
            if !self.folders.contains_key(&spelt) {
                self.folders.insert(spelt.clone(), list(&self.root, &spelt));
            }
            let alike = self.folders.get(&spelt)?.get(&folded(part))?;
            let entry = match alike.as_slice() {
                [only] => only,
                several => several.iter().min_by_key(|Entry { name, .. }| {
                    (name != part, composed(name) != composed(part), name)
                })?,
            };
            spelt += &entry.name;
            if entry.leads_out {
                return Some(Err(Asset::refused(Code::BadPath, boundary::link_out(&spelt))));
            }
            spelt.push('/');
        }
        spelt.pop();
        Some(Ok(spelt))
    }
}

/// An error if this disk has `wanted` only in another letter case, so that it would go unread.
pub(super) fn miscased(root: &Path, wanted: &str) -> Option<Diagnostic> {
    let is_missing = root.join(wanted).symlink_metadata().is_err();
    let found = is_missing.then(|| Listings::new(root).find(wanted))??.ok()?;
    let message = format!("`{found}` is not read, since letter case counts on this disk");
    Some(Diagnostic::new(Code::BadPath, message, format!("rename it to `{wanted}`")).in_file(found))
}
