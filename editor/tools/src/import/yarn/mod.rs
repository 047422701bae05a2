//! Yarn Spinner scripts: each node becomes a scene.
//!
//! The passes are [`parse`], [`groups`], [`enums`], [`types`], [`node_map`] and [`flow`]. What they make is then compiled, so
//! that anything which Cuewire refuses is blamed on its line of the script.

mod blocks;
mod command;
mod draft;
mod enums;
mod expression;
mod flow;
mod formula;
mod groups;
mod node_map;
mod parse;
pub(super) mod project_file;
mod row;
mod smart;
mod syntax;
pub(crate) mod table;
mod tags;
mod text;
mod types;
mod unity_tags;

use std::collections::BTreeMap;
use std::sync::Arc;

use cuewire_runtime::tooling;
use cuewire_shared::doc::{Bundle, Name, Project};
use cuewire_shared::{Code, Diagnostic, Mistake};

use super::{Imported, SourceFile};
use draft::Draft;
use syntax::{Kind, Node, Place, Statement};

/// Reads files that belong together, as those of one Yarn project do.
pub fn import(files: &[SourceFile]) -> Imported {
    let mut report =
        Report { files: files.iter().map(|f| f.name.clone()).collect(), found: vec![] };
    let mut nodes = Vec::new();
    for (index, file) in files.iter().enumerate() {
        nodes.extend(parse::nodes(index, &file.text, &mut report));
    }
    let (project, drafts) = convert(nodes, &mut report).unwrap_or_default();
    let scenes = drafts.into_iter().map(|(name, draft)| (name, draft.scene)).collect();
    report.found.sort_by_key(|(place, _)| (place.file, place.line));
    report.found.dedup();
    Imported { project, scenes, diagnostics: report.found.into_iter().map(|(_, d)| d).collect() }
}

fn convert(mut nodes: Vec<Node>, report: &mut Report) -> Option<(Project, BTreeMap<Name, Draft>)> {
    // With a node missing, the later passes would blame sound lines.
    report.if_sound()?;
    groups::resolve(&mut nodes, report);
    enums::resolve(&mut nodes, report);
    report.if_sound()?;
    let statements: Vec<_> = nodes.iter().flat_map(Node::statements).collect();
    refuse_shared_ids(&statements, report);
    refuse_false_shadows(&statements, report);
    let smart = smart::in_order(&statements, report);
    let map = node_map::Map::new(&nodes, report);
    let types = types::Types::infer(&statements, report);
    report.if_sound()?;
    let mut formulas = formula::Formulas::new(types, report);
    formulas.project.calls = command::declare(&statements, &formulas);
    for title in map.tracked(&statements, report) {
        let counter = formulas.add_variable(&format!("visits_{title}"), 0.into());
        formulas.counters.insert(title.to_owned(), counter);
    }
    smart.iter().for_each(|smart| formulas.add_smart(smart, report));
    report.if_sound()?;
    let (project, drafts) = flow::write(map, formulas, report);
    compile(&project, &drafts, report);
    report.if_sound().map(|()| (project, drafts))
}

fn refuse_shared_ids(statements: &[&Statement], report: &mut Report) {
    let mut first_uses = BTreeMap::new();
    let heads =
        statements.iter().flat_map(|s| s.arms().iter().map(|arm| &arm.head).chain([&s.head]));
    for (id, place) in heads.filter_map(|head| Some((head.id.as_ref()?, head.place))) {
        let first = *first_uses.entry(id).or_insert(place);
        if first != place {
            let cause = format!("the line at {} has the id `{id}` too", report.name_of(first));
            report.refuse(place, Mistake::new(cause, "give each line an id of its own"));
        }
    }
}

fn refuse_false_shadows(statements: &[&Statement], report: &mut Report) {
    let mut texts = Vec::new();
    for Statement { head, kind } in statements {
        match kind {
            Kind::Line(text) => texts.push((head, text)),
            Kind::Options(arms) => texts.extend(arms.iter().map(|arm| (&arm.head, &arm.text))),
            _ => {}
        }
    }
    let by_id: BTreeMap<_, _> =
        texts.iter().filter_map(|(head, text)| Some((head.id.as_ref()?, *text))).collect();
    for (head, text) in texts.iter().copied() {
        let Some(id) = &head.shadows else { continue };
        let (cause, hint) = match by_id.get(id) {
            _ if head.id.is_some() => {
                ("a shadow line has an id of its own".into(), "remove its #line: tag")
            }
            None => (
                format!("no line has the id `{id}`, which this shadows"),
                "import the file that holds it too",
            ),
            Some(source) if *source != text => {
                (format!("this shadows `{id}`, but has other words"), "give both the same words")
            }
            Some(_) => continue,
        };
        report.refuse(head.place, Mistake::new(cause, hint));
    }
}

fn compile(project: &Project, drafts: &BTreeMap<Name, Draft>, report: &mut Report) {
    let scenes = drafts.iter().map(|(name, draft)| (name.clone(), Arc::new(draft.scene.clone())));
    let bundle =
        Bundle { project: project.clone().into(), scenes: scenes.collect(), ..Bundle::default() };
    let story = tooling::compile(bundle, None);
    for (name, draft) in drafts {
        let found = tooling::compile_diagnostics(&story, name, None);
        for Diagnostic { code, message, hint, step, .. } in
            found.into_iter().filter(Diagnostic::is_error)
        {
            let own_step = step.as_deref().and_then(|step| step.split('.').next());
            let place =
                own_step.and_then(|step| draft.places.get(step)).or(draft.places.values().next());
            report.add(place.copied().unwrap_or_default(), Diagnostic::new(code, message, hint));
        }
    }
}

struct Report {
    files: Vec<String>,
    found: Vec<(Place, Diagnostic)>,
}

impl Report {
    fn add(&mut self, place: Place, diagnostic: Diagnostic) {
        let file = self.files.get(place.file).cloned().unwrap_or_default();
        self.found.push((place, Diagnostic { file, line: Some(place.line), ..diagnostic }));
    }

    fn refuse(&mut self, place: Place, mistake: Mistake) {
        self.add(place, mistake.coded(Code::BadScript));
    }

    fn warn(&mut self, place: Place, cause: impl Into<String>, hint: &str) {
        self.add(place, Diagnostic::new(Code::NotImported, cause, hint));
    }

    fn name_of(&self, place: Place) -> String {
        format!("{}:{}", self.files.get(place.file).map_or("", String::as_str), place.line)
    }

    fn has_errors(&self) -> bool {
        self.found.iter().any(|(_, diagnostic)| diagnostic.is_error())
    }

    fn if_sound(&self) -> Option<()> {
        (!self.has_errors()).then_some(())
    }
}
