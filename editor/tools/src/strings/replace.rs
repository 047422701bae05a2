//! Keeps an export from landing on a translator's work.

use std::path::Path;

use cuewire_runtime::{Story, tooling};
use cuewire_shared::diagnostic::Outcome;
use cuewire_shared::{Code, Diagnostic, stable_hash};

use super::matching::Index;
use super::{Review, Row, damage, locale, merge, read, stored};

/// Stands beside each exported translation. It tells a row that nobody has touched from a
/// translator's revision, once the project's own translation has moved on.
pub(super) fn checksum(text: &str, is_stale: bool) -> String {
    let hash = stable_hash(damage::words(text).bytes().chain([u8::from(is_stale)]));
    // The letter keeps a spreadsheet from reading a number.
    format!("c{:08x}", hash >> 32)
}

/// Refuses while the file at `path` holds anything that would be lost with it.
pub fn may_replace(story: &Story, path: &Path, locale: &str) -> Outcome<()> {
    if !path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0) {
        return Ok(());
    }
    let spared = |why: &str, line, hint: &str| {
        let refusal = Diagnostic::new(Code::Io, format!("the file is not replaced: {why}"), hint);
        Err(Diagnostic { line, ..refusal }.in_file(crate::system::shown(path)).into())
    };
    const MOVE_IT: &str = "export under another name, or move the file away";
    let (bundle, entries) = (&tooling::filed_as_shown(story, locale), tooling::texts(story));
    let index = Index::new(&entries);
    let mut returned = match read(path, &bundle.project, &index, locale) {
        Ok(returned) if returned.has_other_languages => {
            return spared("it holds other languages too", None, MOVE_IT);
        }
        Ok(returned) => returned,
        Err(error) => {
            let why = format!("it may hold someone's work, and cannot be read ({})", error.message);
            return spared(&why, error.line, MOVE_IT);
        }
    };
    let named = returned.locale.as_deref();
    let locale = named
        .and_then(|named| locale::rival(named, locale, story.locales().skip(1)))
        .unwrap_or(locale);
    let is_safe = |row: &Row| {
        // A deleted line's translation stays in the project.
        let orphan = stored(bundle, locale, &row.id).filter(|_| index.find(&row.id).is_none());
        row.text.trim().is_empty()
            || row.checksum == checksum(&row.text, row.review != Review::Done)
            || orphan.is_some_and(|kept| damage::words(&kept.text) == damage::words(&row.text))
    };
    returned.rows.retain(|row| row.fault.is_some() || !is_safe(row));
    let merged = merge::merge(bundle, &index, locale, &returned.rows);
    let (new, unusable) =
        merged.map_or((0, returned.rows.len()), |all| (all.imported, all.skipped));
    let why = match new + unusable {
        0 => return Ok(()),
        1 => "it holds a translation that the project lacks".to_owned(),
        count => format!("it holds {count} translations that the project lacks"),
    };
    spared(
        &why,
        None,
        if new > 0 { "import it first, or export under another name" } else { MOVE_IT },
    )
}
