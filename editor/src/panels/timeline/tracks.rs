//! Which track and lane each cue is on.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::sync::Arc;

use cuewire_runtime::tooling::CueSpan;
use cuewire_shared::Time;
use cuewire_shared::doc::{Action, Name, Step};
use cuewire_shared::time_expr::Edge;

use crate::diagram::TimeField;
use crate::relations::{edges_read, expr_in, written_step};
use crate::workbench::{Preview, Workbench};

/// In the order that they are shown.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum TrackKey {
    Actor(Name),
    Narrator,
    Sounds,
    Pictures,
    Camera,
    Templates,
    Logic,
}

impl TrackKey {
    fn of(step: &Step) -> Self {
        let actor = |name: Option<&Name>, otherwise| name.cloned().map_or(otherwise, Self::Actor);
        match &step.action {
            Action::Say(say) => actor(say.who.as_ref(), Self::Narrator),
            Action::Move(moving) => actor(moving.actors.keys().next(), Self::Logic),
            Action::Place(place) => actor(place.actors.keys().next(), Self::Logic),
            Action::Animate(animate) => actor(animate.actor.as_ref(), Self::Pictures),
            Action::Sound(_) => Self::Sounds,
            Action::Show(_) => Self::Pictures,
            Action::Camera(_) | Action::Fade(_) | Action::Letterbox(_) => Self::Camera,
            Action::Use(_) => Self::Templates,
            _ => Self::Logic,
        }
    }
}

pub struct Track {
    pub key: TrackKey,
    pub lanes: Range<usize>,
    pub has_sound: bool,
}

pub struct Bar {
    /// Its place in the recording's cues.
    pub cue: usize,
    pub step: Arc<Step>,
    /// The step's name, after its scene's if that is not the open one.
    pub name: Name,
    /// How often the step has played before.
    pub lap: usize,
    /// Whether it is a step of the open scene itself, and so can be changed here.
    pub is_own: bool,
    pub track: TrackKey,
    pub lane: usize,
    pub lingers_until: Option<Time>,
}

/// One of a cue's times, and an edge that it is worked out from. Cues are given by their place.
pub struct Link {
    pub from: (usize, Edge),
    pub to: (usize, TimeField),
}

#[derive(Default)]
pub struct Tracks {
    pub tracks: Vec<Track>,
    /// One for each cue, in their order.
    pub bars: Vec<Bar>,
    pub links: Vec<Link>,
    pub lanes: usize,
    by_name: HashMap<Name, Vec<usize>>,
}

/// A track's lanes, each with the time from which it is free. Markers get lanes of their own,
/// or they would hide the edges of bars.
#[derive(Default)]
struct Packing {
    lanes: [Vec<Time>; 2],
    has_sound: bool,
}

impl Packing {
    /// Returns whether it is a marker, and its lane among its like.
    fn add(&mut self, from: Time, to: Time) -> (bool, usize) {
        let lanes = &mut self.lanes[usize::from(from == to)];
        let lane = lanes.iter().position(|free| *free <= from).unwrap_or(lanes.len());
        lanes.resize(lanes.len().max(lane + 1), from);
        lanes[lane] = to.max(from + Time::from_micros(1));
        (from == to, lane)
    }
}

impl Tracks {
    /// During a drag, bars keep the lanes that they have in `held`, so that none jumps away.
    pub fn new(bench: &Workbench, preview: &Preview, held: Option<&Self>) -> Self {
        let (mut new, mut packings) = (Self::default(), BTreeMap::<_, Packing>::new());
        let mut places = Vec::new();
        for (place, cue) in preview.recording.cues.iter().enumerate() {
            let bar = new.bar(bench, preview, place, cue);
            let packing = packings.entry(bar.track.clone()).or_default();
            packing.has_sound |= cue.clip.is_some();
            places.push(packing.add(cue.start, bar.lingers_until.unwrap_or(cue.end)));
            new.bars.push(bar);
        }
        let mut firsts = BTreeMap::new();
        for (key, Packing { lanes: [bars, markers], has_sound }) in packings {
            let lanes = new.lanes..new.lanes + bars.len() + markers.len();
            firsts.insert(key.clone(), [lanes.start, lanes.start + bars.len()]);
            new.lanes = lanes.end;
            new.tracks.push(Track { key, lanes, has_sound });
        }
        for (bar, (is_marker, lane)) in new.bars.iter_mut().zip(places) {
            bar.lane = firsts[&bar.track][usize::from(is_marker)] + lane;
        }
        held.into_iter().for_each(|held| new.keep_lanes(held));
        new.link(bench, preview);
        new
    }

    fn bar(&mut self, bench: &Workbench, preview: &Preview, place: usize, cue: &CueSpan) -> Bar {
        let step = written_step(bench.bundle(), &cue.scene, &cue.step).unwrap_or_default();
        let is_own = cue.scene == preview.plan.scene && !cue.step.contains('.');
        let name = preview.plan.answer_key(&cue.scene, &cue.step);
        let laps = self.by_name.entry(name.clone()).or_default();
        laps.push(place);
        let linger = bench.scene().filter(|_| is_own).and_then(|scene| {
            preview.value_of(scene, &expr_in(scene, &cue.step, TimeField::Linger)?, cue.end)
        });
        Bar {
            cue: place,
            lap: laps.len() - 1,
            track: TrackKey::of(&step),
            lane: 0,
            lingers_until: linger.map(|time| time + cue.origin).filter(|time| *time > cue.end),
            step,
            name,
            is_own,
        }
    }

    fn keep_lanes(&mut self, held: &Self) {
        let mut tracks: Vec<_> = (held.tracks.iter())
            .map(|t| Track { key: t.key.clone(), lanes: t.lanes.clone(), has_sound: t.has_sound })
            .collect();
        self.lanes = held.lanes;
        for bar in &mut self.bars {
            let laps = held.by_name.get(&bar.name);
            let before = laps.and_then(|laps| laps.get(bar.lap).or(laps.first()));
            let track = tracks.iter().find(|track| track.key == bar.track);
            bar.lane = match (before, track) {
                (Some(before), _) => held.bars[*before].lane,
                (None, Some(track)) => track.lanes.start,
                (None, None) => {
                    let lanes = self.lanes..self.lanes + 1;
                    tracks.push(Track { key: bar.track.clone(), lanes, has_sound: false });
                    self.lanes += 1;
                    self.lanes - 1
                }
            };
        }
        self.tracks = tracks;
    }

    fn link(&mut self, bench: &Workbench, preview: &Preview) {
        let Some(scene) = bench.scene() else { return };
        let mut links = Vec::new();
        for bar in self.bars.iter().filter(|bar| bar.is_own) {
            for field in [TimeField::At, TimeField::EndsAt, TimeField::Until, TimeField::Linger] {
                let Some(expr) = expr_in(scene, &bar.name, field) else { continue };
                let near = bar.time_of(&preview.recording.cues[bar.cue], field);
                links.extend(edges_read(scene, &expr).into_iter().filter_map(|read| {
                    let (source, _) = self.near(preview, &read.name, near)?;
                    Some(Link { from: (source.cue, read.edge?), to: (bar.cue, field) })
                }));
            }
        }
        self.links = links;
    }

    /// The playing of a step that is nearest to a time.
    pub fn near<'a>(
        &'a self,
        preview: &'a Preview,
        name: &str,
        time: Time,
    ) -> Option<(&'a Bar, &'a CueSpan)> {
        let laps = self.by_name.get(name)?.iter().rev();
        laps.filter_map(|place| self.bars.get(*place).zip(preview.recording.cues.get(*place)))
            .min_by_key(|(_, cue)| (cue.start - time).max(time - cue.end).max(Time::ZERO))
    }

    pub fn is_on_lane(&self, name: &str, lane: usize) -> bool {
        self.by_name.get(name).into_iter().flatten().any(|place| self.bars[*place].lane == lane)
    }
}

impl Bar {
    /// The moment that a field places.
    pub fn time_of(&self, cue: &CueSpan, field: TimeField) -> Time {
        match field {
            TimeField::At => cue.start,
            TimeField::Linger => self.lingers_until.unwrap_or(cue.end),
            _ => cue.end,
        }
    }

    /// For screen readers.
    pub fn title(&self) -> String {
        match self.lap {
            0 => format!("Cue {}", self.name),
            lap => format!("Cue {} ({})", self.name, lap + 1),
        }
    }
}
