//! Picking a side for each conflict in a file, whoever wrote its marks.

use std::path::{Path, PathBuf};

use cuewire_runtime::tooling::{Folder, read_text};
use cuewire_shared::diagnostic::Outcome;
use cuewire_shared::file::Shape;
use cuewire_shared::{Code, Diagnostic};

use super::{Clash, Marked, Side, files, single_file};
use crate::files::documents::Doc;

fn canonical(text: &str) -> Outcome<String> {
    Ok(files::read_any(text)?.text())
}

pub fn marked_files(folder: &Folder) -> Vec<PathBuf> {
    let marked = folder.unreadable.iter().filter(|diagnostic| diagnostic.code == Code::Conflict);
    marked.map(|diagnostic| folder.root.join(&diagnostic.file)).collect()
}

pub struct Resolution {
    pub path: PathBuf,
    /// The file as it was read.
    text: String,
    pub file: Marked,
    /// One for each conflict.
    pub picks: Vec<Option<Side>>,
    pub warnings: Vec<String>,
}

impl Resolution {
    pub fn open(path: &Path) -> Outcome<Self> {
        let text = read_text(path)?;
        let lines = Marked::parse(&text).ok_or_else(|| {
            let hint = "redo the merge in git, or mend the marks in a text editor";
            Diagnostic::new(Code::Conflict, "the file's conflict marks do not pair up", hint)
                .in_file(path.to_string_lossy())
        })?;
        let [ours, theirs] = Side::BOTH.map(|side| lines.keeping(|_| side));
        // git's own marks go by line. By entry they are fewer, and any combine of sides can be read.
        let remerged = lines.base().and_then(|base| super::merge(&base, &ours, &theirs).ok());
        let (file, warnings) = match (remerged, canonical(&ours), canonical(&theirs)) {
            (Some(merged), ..) => (merged.file, merged.warnings),
            (None, Ok(ours), Ok(theirs)) => (Marked::between(&ours, &theirs), Vec::new()),
            _ => (lines, Vec::new()),
        };
        let picks = vec![None; file.clashes().len()];
        Ok(Self { path: path.to_owned(), text, file, picks, warnings })
    }

    pub fn is_stale(&self) -> bool {
        !read_text(&self.path).is_ok_and(|text| text == self.text)
    }

    /// What the picks would break, once they are all made.
    pub fn loose_ends(&self) -> Vec<String> {
        let read = |pick: &dyn Fn(usize) -> Side| files::read_any(&self.file.keeping(pick)).ok();
        let picks: Option<Vec<Side>> = self.picks.iter().copied().collect();
        let found = picks.and_then(|picks| {
            let docs =
                [read(&|index| picks[index])?, read(&|_| Side::Ours)?, read(&|_| Side::Theirs)?];
            let mut found = Vec::new();
            if let [Doc::Scene(picked), Doc::Scene(ours), Doc::Scene(theirs)] = &docs {
                found.extend(super::scenes::unwired(picked, [ours, theirs]).map(|name| {
                    format!("with these picks nothing leads to `{name}`; wire it in afterwards")
                }));
            }
            let errors = single_file::errors_of_picks(&docs);
            found.extend(errors.iter().map(|error| format!("with these picks {error}")));
            Some(found)
        });
        found.unwrap_or_default()
    }

    /// Writes the picked sides, unless one is missing or the result could not be read.
    pub fn save(&self) -> Outcome<()> {
        let picks: Vec<Side> =
            self.picks.iter().copied().collect::<Option<_>>().ok_or_else(|| {
                Diagnostic::new(Code::Conflict, "a conflict is still open", "pick a side for each")
            })?;
        let doc = files::read_any(&self.file.keeping(|index| picks[index]))?;
        crate::files::disk::write_atomically(&self.path, files::readable_text(&doc)?.as_bytes())
    }
}

/// One field of a conflict, with our value and theirs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    pub label: String,
    pub values: [Option<String>; 2],
}

impl Clash {
    pub fn rows(&self) -> Vec<Row> {
        let mut rows: Vec<Row> = Vec::new();
        for (side, lines) in self.sides.iter().enumerate().filter(|(_, lines)| !lines.is_empty()) {
            let mut fields = Vec::new();
            if self.path.is_empty() {
                fields.push(("lines".to_owned(), lines.trim().to_owned()));
            } else {
                let comments: Vec<_> =
                    lines.lines().map(str::trim).filter(|l| l.starts_with('/')).collect();
                fields.extend(
                    (!comments.is_empty()).then(|| ("comment".to_owned(), comments.join("\n"))),
                );
                flatten(&Shape::parse(lines), "", &mut fields);
            }
            let mut at = 0;
            for (label, value) in fields {
                let found = rows.iter().position(|row| row.label == label);
                at = found.unwrap_or(at);
                if found.is_none() {
                    rows.insert(at, Row { label, values: [None, None] });
                }
                rows[at].values[side] = Some(value);
                at += 1;
            }
        }
        rows
    }
}

fn flatten(shape: &Shape, label: &str, fields: &mut Vec<(String, String)>) {
    let own_label = if label.is_empty() { "value" } else { label }.to_owned();
    if shape.bracket.is_none() {
        return fields.push((own_label, shape.plain_head()));
    } else if shape.children.iter().all(|child| child.key.is_none() && child.bracket.is_none()) {
        return fields.push((own_label, shape.text()));
    } else if !shape.head.is_empty() {
        fields.push((own_label, shape.head.clone()));
    }
    // An action's fields read as the step's own.
    let prefix = if label == "action" { "" } else { label };
    for (index, child) in shape.children.iter().enumerate() {
        let label = match &child.key {
            Some(key) if prefix.is_empty() => key.replace('_', " "),
            Some(key) => format!("{prefix}: {}", key.replace('_', " ")),
            None => format!("{} {}", prefix.trim_end_matches('s'), index + 1),
        };
        flatten(child, &label, fields);
    }
}
