//! A project's documents, as a merge reads, compares and writes them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use cuewire_shared::asset_path::{self, PROJECT_FILE};
use cuewire_shared::diagnostic::Outcome;
use cuewire_shared::doc::{Project, Scene, Strings};
use cuewire_shared::file::{self, Comments, Document, Shape};
use cuewire_shared::{Code, Diagnostic};
use unicode_normalization::UnicodeNormalization;

use super::{Marked, Side};
use crate::files::disk::check_readable;
use crate::files::documents::{Doc, DocKey};

/// What messages call the three versions.
pub const ROLES: [&str; 3] = ["BASE", "OURS", "THEIRS"];

/// The three versions of one file.
pub(super) struct Inputs {
    /// Twice the same, unless git made it of two ancestors that conflicted. History may stand in
    /// for one that cannot be read.
    pub bases: Outcome<[Doc; 2]>,
    pub sides: [Doc; 2],
}

impl Inputs {
    pub fn read(texts: [&str; 3]) -> Outcome<Self> {
        let blame =
            |role: usize| move |error: Box<Diagnostic>| Box::new(error.in_file(ROLES[role]));
        let kind = kind_of(texts[1]).map_err(blame(1))?;
        let base =
            |text: &str| if text.trim().is_empty() { Ok(blank(&kind)) } else { kind.read(text) };
        let bases = match Marked::parse(texts[0]).filter(|marked| marked.clashes().len() > 0) {
            Some(marked) => Side::BOTH.map(|side| base(&marked.keeping(|_| side))),
            None => {
                let base = base(texts[0]);
                [base.clone(), base]
            }
        };
        let [first, second] = bases;
        Ok(Self {
            bases: first.and_then(|first| Ok([first, second?])).map_err(blame(0)),
            sides: [kind.read(texts[1]).map_err(blame(1))?, kind.read(texts[2]).map_err(blame(2))?],
        })
    }
}

/// A key of the text's kind, with no name.
fn kind_of(text: &str) -> Outcome<DocKey> {
    match file::root_name(text) {
        Some(Scene::NAME) => Ok(DocKey::Scene("".into())),
        Some(Project::NAME) => Ok(DocKey::Project),
        Some(Strings::NAME) => Ok(DocKey::Strings("".into())),
        _ => {
            let hint = "start it with `Scene(`, `Project(` or `Strings(`";
            Err(Diagnostic::new(
                Code::Syntax,
                "it is not a scene, a project or a string table",
                hint,
            )
            .into())
        }
    }
}

pub(super) fn read_any(text: &str) -> Outcome<Doc> {
    kind_of(text)?.read(text)
}

pub(super) fn blank(key: &DocKey) -> Doc {
    match key {
        DocKey::Project => Doc::Project(Arc::default()),
        DocKey::Scene(_) => Doc::Scene(Arc::default()),
        DocKey::Strings(_) => Doc::Strings(Arc::default()),
    }
}

pub(super) fn is_of_kind(doc: &Doc, key: &DocKey) -> bool {
    std::mem::discriminant(doc) == std::mem::discriminant(&blank(key))
}

/// The document that a file holds, by its path from the project's folder.
pub(super) fn key_of(file: &str) -> Option<DocKey> {
    if file.split('/').any(|part| part.starts_with('.')) {
        return None;
    } else if let Some(within) = file.strip_prefix("scenes/") {
        let (name, _) =
            within.rsplit_once('.').filter(|(_, end)| end.eq_ignore_ascii_case("ron"))?;
        return Some(DocKey::Scene(name.nfc().collect::<String>().into()));
    }
    let locale = file.split('/').nth(1).filter(|locale| asset_path::strings_file(locale) == file);
    locale
        .map(|locale| DocKey::Strings(locale.into()))
        .or((file == PROJECT_FILE).then_some(DocKey::Project))
}

/// The folder of the project that a file is in, and which document of that it is.
pub(super) fn place_of(file: &Path) -> Option<(PathBuf, DocKey)> {
    let root = file.ancestors().skip(1).find(|folder| folder.join(PROJECT_FILE).is_file())?;
    let parts: Vec<_> = file.strip_prefix(root).ok()?.iter().map(|p| p.to_string_lossy()).collect();
    Some((root.to_owned(), key_of(&parts.join("/"))?))
}

pub(super) fn shape(doc: &Doc) -> Shape {
    match doc {
        Doc::Scene(scene) => Shape::of_document(&**scene),
        Doc::Strings(strings) => Shape::of_document(&**strings),
        Doc::Project(project) => {
            let mut shape = Shape::of_document(&**project);
            // It is the one list that is not empty when it is left out.
            if shape.get("locales").is_none() {
                let locales = format!("locales: {}", file::to_compact(&project.locales));
                shape.children.push(Shape::parse(&locales));
            }
            shape
        }
    }
}

pub(super) fn comments(doc: &Doc) -> &Comments {
    match doc {
        Doc::Project(project) => &project.comments,
        Doc::Scene(scene) => &scene.comments,
        Doc::Strings(strings) => &strings.comments,
    }
}

pub(super) fn comments_mut(doc: &mut Doc) -> &mut Comments {
    match doc {
        Doc::Project(project) => Arc::make_mut(project).comments_mut(),
        Doc::Scene(scene) => Arc::make_mut(scene).comments_mut(),
        Doc::Strings(strings) => Arc::make_mut(strings).comments_mut(),
    }
}

/// Its canonical text, unless that could not be read again.
pub(super) fn readable_text(doc: &Doc) -> Outcome<String> {
    let text = doc.text();
    match doc {
        Doc::Project(_) => check_readable::<Project>(&text)?,
        Doc::Scene(_) => check_readable::<Scene>(&text)?,
        Doc::Strings(_) => check_readable::<Strings>(&text)?,
    }
    Ok(text)
}
