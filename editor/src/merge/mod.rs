//! Three-way merges of scenes, projects and string tables.
//!
//! A merge is made twice: once with every conflict settled our way, and once theirs. The entries
//! in which the two results differ are the conflicts, so either side of each has all clean changes.

mod lists;
mod marks;
mod resolution;
mod scenes;
mod setup;
mod values;

use std::collections::BTreeSet;

use cuewire_shared::diagnostic::Outcome;
use cuewire_shared::doc::{Project, Scene, Strings};
use cuewire_shared::file::{self, Comments, Document, Shape};
use cuewire_shared::{Code, Diagnostic};

pub use marks::{Clash, Marked};
pub use resolution::{Resolution, Row, marked_files};
pub use setup::{merge_lines, set_up};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Ours,
    Theirs,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Ours, Self::Theirs];

    pub fn of<T>(self, [ours, theirs]: [T; 2]) -> T {
        if self == Self::Ours { ours } else { theirs }
    }
}

pub struct Merged {
    pub file: Marked,
    /// What the merge decided or broke that someone should look at.
    pub warnings: Vec<String>,
}

/// Merges the texts of one file. An empty `base` means that both sides added it.
/// An error's file is `BASE`, `OURS` or `THEIRS`.
pub fn merge(base: &str, ours: &str, theirs: &str) -> Outcome<Merged> {
    let (texts, mut warnings) = ([base, ours, theirs], Vec::new());
    let results = match file::root_name(ours) {
        Some(Scene::NAME) => {
            let mut inputs = read_all::<Scene>(texts)?;
            scenes::reconcile(&mut inputs, &mut warnings);
            let mut results = merge_documents(&inputs, shape)?;
            scenes::review(&inputs, &mut results, &mut warnings);
            results.each_ref().map(file::write)
        }
        Some(Project::NAME) => {
            merge_documents(&read_all(texts)?, project_shape)?.each_ref().map(file::write)
        }
        Some(Strings::NAME) => {
            merge_documents(&read_all::<Strings>(texts)?, shape)?.each_ref().map(file::write)
        }
        _ => return Err(unknown_kind().in_file("OURS").into()),
    };
    Ok(Merged { file: Marked::between(&results[0], &results[1]), warnings })
}

fn unknown_kind() -> Diagnostic {
    let hint = "start it with `Scene(`, `Project(` or `Strings(`";
    Diagnostic::new(Code::Syntax, "it is not a scene, a project or a string table", hint)
}

fn canonical(text: &str) -> Outcome<String> {
    Ok(match file::root_name(text) {
        Some(Scene::NAME) => file::write(&file::read::<Scene>(text)?),
        Some(Project::NAME) => file::write(&file::read::<Project>(text)?),
        Some(Strings::NAME) => file::write(&file::read::<Strings>(text)?),
        _ => return Err(unknown_kind().into()),
    })
}

fn read_all<D: Document + Default>([base, ours, theirs]: [&str; 3]) -> Outcome<[D; 3]> {
    let read = |text, name: &str| file::read(text).map_err(|error| Box::new(error.in_file(name)));
    let base = if base.trim().is_empty() { D::default() } else { read(base, "BASE")? };
    Ok([base, read(ours, "OURS")?, read(theirs, "THEIRS")?])
}

fn shape<D: Document>(document: &D) -> Shape {
    Shape::parse(&file::write(document))
}

/// `locales` is the one list that is not empty when it is left out.
fn project_shape(project: &Project) -> Shape {
    let mut shape = shape(project);
    if shape.get("locales").is_none() {
        let locales = format!("locales: {}", file::to_compact(&project.locales));
        shape.children.push(Shape::parse(&locales));
    }
    shape
}

fn merge_documents<D: Document>(inputs: &[D; 3], shape: fn(&D) -> Shape) -> Outcome<[D; 2]> {
    let shapes = inputs.each_ref().map(shape);
    let merged = Side::BOTH.map(|winner| values::merge_file(&shapes, winner));
    let mut results: [D; 2] = [file::read(&merged[0].text())?, file::read(&merged[1].text())?];
    let [base, ours, theirs] = inputs.each_ref().map(D::comments);
    let entries = merged.each_ref().map(entries);
    for (result, own) in results.iter_mut().zip([ours, theirs]) {
        *result.comments_mut() = Comments::merged(base, ours, theirs);
        // An entry that only one side keeps has its comments inside the marks with it.
        for (field, key) in entries[0].symmetric_difference(&entries[1]) {
            result.comments_mut().copy_entry(own, field, key);
        }
    }
    Ok(results)
}

fn entries(file: &Shape) -> BTreeSet<(&str, &str)> {
    let tables = file.children.iter().filter(|field| field.bracket == Some('{'));
    let entries = tables.flat_map(|field| field.children.iter().map(move |entry| (field, entry)));
    entries.filter_map(|(field, entry)| field.key.as_deref().zip(entry.key.as_deref())).collect()
}
