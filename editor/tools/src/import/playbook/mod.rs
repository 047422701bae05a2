//! Playbooks: YAML lists of steps, as Unity projects write them. Each file is one scene.

mod character;
mod fields;
mod steps;
mod yaml;

use std::sync::Arc;

use cuewire_shared::doc::{Action, Name, Position, Scene, Stage, Step};
use cuewire_shared::{Diagnostic, Real, asset_path, names};

use super::{Imported, SourceFile};
use crate::numbering::Numbering;
use crate::system::portable;
use steps::Worded;
use yaml::{Content, Node, Place};

const PIXELS_IN_A_CELL: f64 = 48.0;
const CELLS_A_SECOND: f64 = 4.0;
const EXAMPLE: &str = "a playbook is a list of steps, each beginning like `- type: dialogSnippet`";

pub fn import(file: &SourceFile) -> Imported {
    let mut reader = steps::Reader::new(&file.text);
    let mut flow = Vec::new();
    let documents = yaml::parse(&file.text).map_err(|error| reader.diagnostics.push(*error));
    for document in documents.unwrap_or_default() {
        for item in step_list(&document, &mut reader.diagnostics) {
            match reader.step(item) {
                Ok(step) => flow.extend(step),
                Err(error) => reader.diagnostics.push(*error),
            }
        }
    }
    let steps::Reader { mut project, mut scene, mut diagnostics, .. } = reader;
    if flow.is_empty() && !diagnostics.iter().any(Diagnostic::is_error) {
        diagnostics.push(*Place::START.error("the file has no steps", EXAMPLE));
    }
    let (unit, speed) = (Real::new(PIXELS_IN_A_CELL), Real::new(CELLS_A_SECOND));
    scene.stage = Some(Stage { unit, speed, ..Stage::default() });
    scene.camera.position = opening_view(&flow);
    wire(&mut scene, flow);
    let name = scene_name(&file.name);
    project.first_scene = Some(name.clone());
    diagnostics.sort_by_key(|diagnostic| diagnostic.line);
    let diagnostics = diagnostics.into_iter().map(|d| d.in_file(&file.name)).collect();
    Imported { project, scenes: [(name, scene)].into(), diagnostics }
}

/// The document's own list, or the one under its key.
fn step_list<'a>(document: &'a Node, diagnostics: &mut Vec<Diagnostic>) -> &'a [Node] {
    let list = |node: &'a Node| match &node.content {
        Content::List(items) => Some(&**items),
        _ => None,
    };
    match &document.content {
        Content::Nothing => return &[],
        Content::List(items) => return items,
        Content::Map(entries) if !entries.iter().any(|entry| &*entry.key == "type") => {
            let mut lists: Vec<_> = entries.iter().filter(|e| list(&e.value).is_some()).collect();
            if lists.len() > 1 {
                lists
                    .retain(|e| ["steps", "playbook"].iter().any(|k| fields::same_word(&e.key, k)));
            }
            if let [steps] = lists[..] {
                diagnostics.extend(entries.iter().filter(|e| e.key != steps.key).map(|other| {
                    let hint = format!("only the list under `{}` is read", steps.key);
                    other.place.warning(format!("`{}` is left out", other.key), hint)
                }));
                return list(&steps.value).unwrap_or_default();
            }
        }
        _ => {}
    }
    diagnostics.push(*document.place.error("this is not one list of steps", EXAMPLE));
    &[]
}

/// The first cell that anyone goes to, if the stage would not show it.
fn opening_view(flow: &[Worded<Step>]) -> Option<Position> {
    let first = flow.iter().find_map(|(_, step)| {
        let Action::Move(moving) = &step.action else { return None };
        moving.actors.values().next()
    })?;
    let Position::At(cell) = first.to else { return None };
    let (width, height) = Stage::default().size;
    let fits =
        |cells: f64, pixels: u32| (0.0..=pixels.into()).contains(&(cells * PIXELS_IN_A_CELL));
    (!fits(cell.x, width) || !fits(cell.y, height)).then_some(Position::At(cell))
}

/// The file's own name, with nothing that a path could make more of.
fn scene_name(file: &str) -> Name {
    let is_text = asset_path::stem(file).contains('.') && file.to_lowercase().ends_with(".txt");
    let stem = asset_path::stem(if is_text { asset_path::stem(file) } else { file });
    let words = stem.split(|c| !names::is_name_char(c) && c != '-').filter(|word| !word.is_empty());
    let name = words.collect::<Vec<_>>().join("_");
    if name.is_empty() { "playbook".into() } else { portable(&name).into() }
}

/// Names come from content, so importing an edited playbook again keeps most text ids.
fn wire(scene: &mut Scene, flow: Vec<Worded<Step>>) {
    let (mut numbering, mut previous) = (Numbering::default(), None::<Name>);
    for (words, step) in flow {
        let wanted = names::from_content(&words, 4)
            .unwrap_or_else(|| step.action.kind().as_str().to_lowercase());
        let name = numbering.free(&wanted, |name| scene.has_node(name));
        scene.steps.insert(name.clone(), Arc::new(step));
        match previous.replace(name.clone()).and_then(|previous| scene.step_mut(&previous)) {
            Some(previous) => previous.next = Some(name),
            None => scene.start = Some(name),
        }
    }
}
