//! What the timeline reads from the step behind each cue. It is kept while that step stays the same.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use cuewire_runtime::tooling::CueSpan;
use cuewire_shared::doc::{Name, Scene, Step, Table};
use cuewire_shared::time_expr::{TimeExpr, TimeRef};
use cuewire_tools::jobs::drop_in_background;
use cuewire_tools::scene::diagram::{self, TimeField, same_name};
use cuewire_workbench::relations::{times_read, written_step};
use cuewire_workbench::{Preview, Workbench};

use crate::actions::{Flow, TrackKey, other_tracks};

pub struct Source {
    /// Its place among the sources, which it keeps when it is read again.
    pub id: usize,
    pub step: Arc<Step>,
    /// The step's name, after its scene's if that is not the open one.
    pub name: Name,
    /// Whether it is a step of the open scene itself, and so can be changed here.
    pub is_own: bool,
    pub track: TrackKey,
    /// The place of that in [`Sources::tracks`].
    pub track_id: usize,
    /// Those of its other actors, on which it shows too.
    pub other_track_ids: Vec<usize>,
    pub linger: Option<TimeExpr>,
    /// The edges and timings that place it.
    pub reads: Vec<(TimeField, TimeRef)>,
    /// The scene and the step, as its cues have them.
    path: [Name; 2],
}

impl Source {
    pub fn is_of(&self, cue: &CueSpan) -> bool {
        same_name(&self.path[1], &cue.step) && same_name(&self.path[0], &cue.scene)
    }
}

#[derive(Default)]
pub struct Sources {
    made_from: Table<Arc<Scene>>,
    pub all: Vec<Rc<Source>>,
    pub tracks: Vec<TrackKey>,
    by_name: HashMap<Name, usize>,
}

impl Sources {
    pub fn find(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).copied()
    }

    pub fn id_of(&mut self, bench: &Workbench, preview: &Preview, cue: &CueSpan) -> usize {
        let name = match cue.scene == preview.plan.scene {
            true => cue.step.clone(),
            false => preview.plan.answer_key(&cue.scene, &cue.step),
        };
        let id = *self.by_name.entry(name.clone()).or_insert(self.all.len());
        if id == self.all.len() {
            let source = self.read(bench, id, name, [cue.scene.clone(), cue.step.clone()]);
            self.all.push(source);
        }
        id
    }

    /// Reads again what edits have touched. Returns whether the ids still mean what they did.
    pub fn follow(&mut self, bench: &Workbench) -> bool {
        let stale = self.stale(bench);
        match &stale {
            None => {
                let fresh = Self { made_from: bench.bundle().scenes.clone(), ..Self::default() };
                // After a checkout it is the last to hold every scene as it was.
                drop_in_background(std::mem::replace(self, fresh).made_from);
            }
            Some(stale) => {
                for id in stale {
                    let old = self.all[*id].clone();
                    self.all[*id] = self.read(bench, *id, old.name.clone(), old.path.clone());
                }
                let open = bench.scene().map(|scene| (bench.scene_name().clone(), scene.clone()));
                self.made_from.extend(open);
            }
        }
        stale.is_some()
    }

    /// `None` if more has changed than the fields of the open scene's nodes.
    fn stale(&self, bench: &Workbench) -> Option<Vec<usize>> {
        let (open, scenes) = (bench.scene_name(), &bench.bundle().scenes);
        let changed = diagram::changed_keys(&self.made_from, scenes, Arc::ptr_eq)?;
        if changed.iter().any(|scene| *scene != open) {
            return None;
        }
        let scene = scenes.get(open)?;
        let mut stale = Vec::new();
        for node in diagram::changed_nodes(self.made_from.get(open)?, scene)? {
            let mut add = |follows: &dyn Fn(&Source) -> bool| {
                stale.extend(self.all.iter().filter(|it| follows(it)).map(|it| it.id));
            };
            match scene.steps.get(node).map(|step| Flow::of(&step.action)) {
                None => add(&|it| it.reads.iter().any(|(_, read)| read.name == node.as_str())),
                Some(Flow::Template(_)) => add(&|it| diagram::node_of(&it.name) == node.as_str()),
                Some(Flow::Next | Flow::Cases | Flow::Jump(_)) => stale.extend(self.find(node)),
            }
        }
        Some(stale)
    }

    fn read(&mut self, bench: &Workbench, id: usize, name: Name, path: [Name; 2]) -> Rc<Source> {
        use TimeField::*;
        let step = written_step(bench.bundle(), &path[0], &path[1]).unwrap_or_default();
        let is_own = path[0] == *bench.scene_name() && !path[1].contains('.');
        let expr =
            |field: TimeField| TimeExpr::parse(field.of_step(&step).filter(|_| is_own)?).ok();
        let reads = [At, EndsAt, Until, Linger].into_iter().filter_map(|field| {
            let times = times_read(bench.scene()?, &expr(field)?);
            Some(times.into_iter().map(move |time| (field, time)))
        });
        let (reads, linger, track) = (reads.flatten().collect(), expr(Linger), TrackKey::of(&step));
        let mut id_of = |track: TrackKey| {
            self.tracks.iter().position(|key| *key == track).unwrap_or_else(|| {
                self.tracks.push(track);
                self.tracks.len() - 1
            })
        };
        let (track_id, other_track_ids) =
            (id_of(track.clone()), other_tracks(&step).map(id_of).collect());
        Rc::new(Source {
            id,
            step,
            name,
            is_own,
            track,
            track_id,
            other_track_ids,
            linger,
            reads,
            path,
        })
    }
}
