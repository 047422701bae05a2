//! Files dropped from the system, and assets dragged out of their panel.

mod edits;
mod hints;
mod intent;
mod set;

use std::path::PathBuf;

use cuewire_shared::doc::AssetPath;
use cuewire_tools::files::pack::pack;
use cuewire_tools::files::psd::is_psd;
use cuewire_tools::files::sequence::{self, Sequence};
use cuewire_tools::import::is_script;
use cuewire_view::HitTarget;
use cuewire_workbench::{Command, Selection, Workbench};
use egui::{DragAndDrop, Pos2, Rect, StrokeKind, Ui};

use super::App;
use super::dialogs::voice;
use super::session::Session;
use crate::context::Pane;
use edits::Arrival;
use intent::{Content, DropTarget};

/// The system tells where the pointer is only after a drop. This is how long we wait to hear it.
const POINTER_DELAY: f64 = 0.3;
const NOT_ADDED: &str = "It could not be added to the project";

/// Files that have been dropped, until it is known where.
#[derive(Default)]
pub(super) struct Dropped {
    paths: Vec<PathBuf>,
    at_time: f64,
    /// The file that hovers, which is read once.
    hovering: Option<(PathBuf, Option<Content>)>,
}

fn is_project(path: &std::path::Path) -> bool {
    path.is_dir() || path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"))
}

/// A script, or a folder of them that is no project.
fn holds_scripts(path: &std::path::Path) -> bool {
    if !path.is_dir() {
        return is_script(path);
    }
    !path.join(cuewire_shared::asset_path::PROJECT_FILE).exists()
        && cuewire_runtime::tooling::files_under(path).iter().any(|file| is_script(file.as_ref()))
}

impl App {
    /// After the panels, so that a field which takes an asset itself has had its turn.
    pub(super) fn take_drops(&mut self, ui: &Ui) {
        let (pointer, now, is_released) =
            ui.input(|input| (input.pointer.hover_pos(), input.time, input.pointer.any_released()));
        ui.input(|input| {
            for file in &input.raw.dropped_files {
                self.dropped.paths.push(file.path().to_owned());
                self.dropped.at_time = now;
            }
        });
        self.hint_at_drop(ui, pointer);
        let pane = pointer.and_then(|at| self.pane_at(at));
        if let Some((_, rect)) = pane.filter(|(pane, _)| *pane != Pane::Assets)
            && let Some(asset) = DragAndDrop::payload::<AssetPath>(ui.ctx())
        {
            ui.painter().rect_stroke(rect, 0, (1.5, self.theme().accent), StrokeKind::Inside);
            if is_released {
                DragAndDrop::clear_payload(ui.ctx());
                let target = pointer.and_then(|at| self.drop_target(at)).unwrap_or_default();
                self.use_arrivals(&[Arrival::File(AssetPath::clone(&asset))], &target);
            }
        }
        if self.dropped.paths.is_empty() || self.is_prompting() {
            return;
        }
        self.ctx.request_repaint();
        if pointer.is_some() || now >= self.dropped.at_time + POINTER_DELAY {
            let paths = std::mem::take(&mut self.dropped.paths);
            self.use_files(paths, pointer);
        }
    }

    fn pane_at(&self, at: Pos2) -> Option<(Pane, Rect)> {
        self.prefs.layout.pane_at(at).filter(|_| self.session.is_some())
    }

    fn drop_target(&self, at: Pos2) -> Option<DropTarget> {
        let (Session { bench, panels, .. }, (pane, _)) =
            (self.session.as_ref()?, self.pane_at(at)?);
        let mut target = DropTarget {
            is_timed: matches!(pane, Pane::Stage | Pane::Timeline),
            replaces: self.ctx.input(|input| input.modifiers.shift),
            ..DropTarget::default()
        };
        match pane {
            Pane::Stage => {
                let (place, hit) = panels.stage.drop_target(at)?;
                target.place = Some(place);
                match hit {
                    Some(HitTarget::Actor(actor)) if !actor.contains('.') => {
                        target.actor = Some((**actor).into());
                    }
                    Some(HitTarget::Line(line)) => target.line = Some((**line).into()),
                    _ => {}
                }
            }
            Pane::Graph => target.line = panels.graph.node_at_pointer().cloned(),
            Pane::Timeline => (target.time, target.line) = panels.timeline.drop_target(bench, at),
            Pane::Script => target.line = panels.script.line_at(at).cloned(),
            Pane::Inspector => {
                target.line = bench.selection().only_node().cloned();
                if let Selection::Actor(actor) = bench.selection() {
                    target.actor = Some(actor.clone());
                }
            }
            _ => {}
        }
        Some(target)
    }

    fn use_files(&mut self, paths: Vec<PathBuf>, at: Option<Pos2>) {
        let (scripts, paths): (Vec<_>, Vec<_>) = paths.into_iter().partition(|p| holds_scripts(p));
        if !scripts.is_empty() {
            if !paths.is_empty() {
                self.tell("Only the scripts were taken. Drop the other files by themselves.");
            }
            return self.import(&scripts);
        }
        let (folders, paths): (Vec<_>, Vec<_>) = paths
            .into_iter()
            .partition(|path| self.session.is_some() && voice::is_of_recordings(path));
        folders.into_iter().for_each(|folder| self.add_recordings(folder));
        let (mut sequences, mut paths) = sequence::split(paths);
        if self.session.is_some() {
            paths.retain(|folder| {
                let before = sequences.len();
                sequences.extend(sequence::in_folder(folder));
                sequences.len() == before
            });
        }
        if let Some(project) = paths.iter().find(|path| is_project(path)).cloned() {
            return self.when_safe(move |app| app.open(&project));
        } else if self.session.is_none() {
            return self.tell("Open a project first, then drop pictures and sounds into it.");
        }
        // A sheet brings its own picture along.
        let of_sheets = paths.iter().filter_map(|path| Workbench::picture_of_sheet(path));
        let of_sheets: Vec<_> = of_sheets.filter_map(|path| path.canonicalize().ok()).collect();
        let is_of_sheet =
            |path: &PathBuf| path.canonicalize().is_ok_and(|p| of_sheets.contains(&p));
        paths.retain(|path| !is_of_sheet(path));
        let mut target = at.and_then(|at| self.drop_target(at)).unwrap_or_default();
        for psd in paths.extract_if(.., |path| is_psd(path)) {
            self.add_set(&psd, &target);
        }
        // An actor takes any number of poses, but one sprite, and a line takes one voice.
        if !paths.is_empty() && paths.len() + sequences.len() > 1 {
            (target.actor, target.line) = (None, None);
        }
        let mut arrivals: Vec<_> =
            sequences.iter().filter_map(|sequence| self.add_sequence(sequence, &target)).collect();
        arrivals.extend(paths.iter().filter_map(|path| {
            let imported = self.session.as_mut()?.bench.import_asset(path);
            Some(Arrival::File(self.or_report(NOT_ADDED, imported)?.into()))
        }));
        self.use_arrivals(&arrivals, &target);
    }

    fn add_sequence(&mut self, sequence: &Sequence, target: &DropTarget) -> Option<Arrival> {
        let Some((actor, pose)) = edits::pose_for(self.bench()?, sequence, target) else {
            let imported = self.session.as_mut()?.bench.import_sequence(sequence);
            let frames = self.or_report(NOT_ADDED, imported)?.into_iter().map(AssetPath::from);
            return Some(Arrival::Frames { name: sequence.name.clone(), frames: frames.collect() });
        };
        let packed = pack(sequence, &pose).inspect_err(|mistake| self.warn(mistake)).ok()?;
        let imported =
            self.session.as_mut()?.bench.import_packed(&format!("{actor}_{pose}"), &packed);
        Some(Arrival::Pose { actor, pose, sheet: self.or_report(NOT_ADDED, imported)?.into() })
    }

    /// All of one drop is one undo step.
    fn use_arrivals(&mut self, arrivals: &[Arrival], target: &DropTarget) {
        self.session.iter_mut().for_each(|session| session.bench.end_gesture());
        for arrival in arrivals {
            match self.bench().map(|bench| edits::edit_for(bench, arrival, target)) {
                Some(Ok((edit, done))) => {
                    let before = self.bench().and_then(|bench| bench.scene().cloned());
                    self.tell(done);
                    self.run(edit);
                    let after = self.bench().and_then(Workbench::scene).zip(before);
                    let entered = after.and_then(|(after, before)| {
                        after.actors.keys().find(|it| !before.actors.contains_key(it)).cloned()
                    });
                    entered
                        .into_iter()
                        .for_each(|it| self.run(Command::Select(Selection::Actor(it))));
                }
                Some(Err(mistake)) => self.warn(&mistake),
                None => {}
            }
        }
        self.session.iter_mut().for_each(|session| session.bench.end_gesture());
        self.ctx.request_repaint();
    }
}
