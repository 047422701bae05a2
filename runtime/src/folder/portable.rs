//! File names that serve here and would fail on another system.

use std::collections::{BTreeSet, HashMap};

use cuewire_shared::asset_path::{self, AssetKind, PROJECT_FILE};
use cuewire_shared::doc::Project;
use cuewire_shared::{Code, Diagnostic, Mistake};

use super::lookup::folded;

/// Judges a project's scenes, translations and assets, given all of its files' paths.
pub fn check_file_names<'a>(
    project: &Project,
    files: impl IntoIterator<Item = &'a str>,
) -> Vec<Diagnostic> {
    let strings = project.locales.iter().map(|locale| asset_path::strings_file(locale));
    let fixed = strings.chain([PROJECT_FILE.to_owned(), "scenes".to_owned()]);
    let fixed: HashMap<_, _> = fixed.map(|path| (folded(&path), path)).collect();
    let (mut found, mut folders, mut seen) = (Vec::new(), BTreeSet::new(), HashMap::new());
    let is_read = |file: &&str| AssetKind::of(file).is_some() || super::without_ron(file).is_some();
    for file in files.into_iter().filter(is_read) {
        let above = file.match_indices('/').map(|(at, _)| &file[..at]);
        for path in above.filter(|folder| folders.insert(*folder)).chain([file]) {
            let (key, name) = (folded(path), path.rsplit('/').next().unwrap_or(path));
            let wanted = fixed.get(&key).filter(|wanted| *wanted != path);
            let twin = *seen.entry(key).or_insert(path);
            let mistake = match wanted {
                // What lies in twin folders is told of with them.
                _ if !twin.ends_with(name) => Some(Mistake::new(
                    format!("`{path}` and `{twin}` are one name on Windows or macOS"),
                    "rename one of the two",
                )),
                Some(wanted) => Some(Mistake::new(
                    format!("where letter case counts, `{path}` is not found as `{wanted}`"),
                    format!("rename it to `{wanted}`"),
                )),
                None => asset_path::unfit_for_windows(name),
            };
            found.extend(mistake.map(|mistake| mistake.coded(Code::NotPortable).in_file(path)));
        }
    }
    found
}
