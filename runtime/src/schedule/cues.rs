//! The cues that are laid out and not yet over, and when each is due.

use cuewire_shared::Time;
use serde::{Deserialize, Serialize};

use super::queue::Queue;
use crate::program::StepIx;

/// Counts cues in the order that they were laid out, across the scenes of one playthrough.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(transparent)]
pub(crate) struct Serial(pub u64);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct CueId {
    pub serial: Serial,
    place: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Cue {
    serial: Serial,
    pub step: StepIx,
    pub start: Time,
    /// `None` while it is open.
    pub end: Option<Time>,
    pub laid_at: Time,
    /// Whether its start has been played.
    pub begun: bool,
    pub starts_lap: bool,
    /// How far it was moved; said when it begins, since it may yet be dropped.
    pub late: Time,
    /// For a `Move` on the flow, the time that each actor takes.
    pub travel: Box<[Time]>,
}

/// Ordered as events are: at one instant, earlier cues end, then new ones play as laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Due {
    pub time: Time,
    starts_then: bool,
    pub cue: CueId,
    pub is_end: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Cues {
    /// Places are used again, so a scene that loops for ever does not grow.
    places: Vec<Option<Cue>>,
    free: Vec<u32>,
    /// Entries of dropped cues stay until they reach the top.
    queue: Queue<Due>,
    pub next_serial: Serial,
}

impl Cues {
    pub fn add(&mut self, step: StepIx, start: Time, laid_at: Time) -> CueId {
        let place = self.free.pop().unwrap_or_else(|| {
            self.places.push(None);
            self.places.len() as u32 - 1
        });
        let id = CueId { serial: self.next_serial, place };
        self.next_serial.0 += 1;
        self.places[place as usize] = Some(Cue {
            serial: id.serial,
            step,
            start,
            end: None,
            laid_at,
            begun: false,
            starts_lap: false,
            late: Time::ZERO,
            travel: Box::default(),
        });
        self.queue.push(Due { time: start, starts_then: true, cue: id, is_end: false });
        id
    }

    pub fn get(&self, id: CueId) -> Option<&Cue> {
        self.places.get(id.place as usize)?.as_ref().filter(|cue| cue.serial == id.serial)
    }

    pub fn get_mut(&mut self, id: CueId) -> Option<&mut Cue> {
        self.places.get_mut(id.place as usize)?.as_mut().filter(|cue| cue.serial == id.serial)
    }

    pub fn set_end(&mut self, id: CueId, end: Time) {
        if let Some(cue) = self.get_mut(id) {
            cue.end = Some(end);
            let starts_then = cue.start == end;
            self.queue.push(Due { time: end, starts_then, cue: id, is_end: true });
        }
    }

    pub fn remove(&mut self, id: CueId) -> Option<Cue> {
        self.get(id)?;
        self.free.push(id.place);
        let cue = self.places[id.place as usize].take();
        self.tidy();
        cue
    }

    /// The cues that have yet to begin.
    pub fn waiting(&self) -> impl Iterator<Item = (Serial, StepIx)> {
        self.places.iter().flatten().filter(|cue| !cue.begun).map(|cue| (cue.serial, cue.step))
    }

    pub fn iter(&self) -> impl Iterator<Item = (CueId, &Cue)> {
        let places = (0..).zip(&self.places);
        places.filter_map(|(place, cue)| {
            cue.as_ref().map(|cue| (CueId { serial: cue.serial, place }, cue))
        })
    }

    pub(super) fn is_valid(&self) -> bool {
        self.free.iter().all(|place| matches!(self.places.get(*place as usize), Some(None)))
    }

    fn tidy(&mut self) {
        // A loop may drop a far-off cue in every lap, and those never reach the top.
        if self.queue.len() > 4 * self.places.len() + 64 {
            let mut queue = std::mem::take(&mut self.queue);
            queue.retain(|due| self.get(due.cue).is_some());
            self.queue = queue;
        }
        while self.queue.first().is_some_and(|due| self.get(due.cue).is_none()) {
            self.queue.pop();
        }
    }

    pub fn next_time(&self) -> Option<Time> {
        self.queue.first().map(|due| due.time)
    }

    /// If what is due next is a cue's start.
    pub fn next_to_begin(&self, now: Time) -> Option<(Serial, StepIx)> {
        let due = self.queue.first().filter(|due| due.time <= now && !due.is_end)?;
        Some((due.cue.serial, self.get(due.cue)?.step))
    }

    pub fn pop_due(&mut self, now: Time) -> Option<Due> {
        self.next_time().filter(|time| *time <= now)?;
        let due = self.queue.pop()?;
        self.tidy();
        Some(due)
    }

    pub fn put_back(&mut self, due: Due) {
        self.queue.push(due);
        self.tidy();
    }

    /// Removes every cue, and returns those that have begun, in order.
    pub fn drain_begun(&mut self) -> Vec<(Serial, Cue)> {
        let all =
            std::mem::replace(self, Self { next_serial: self.next_serial, ..Self::default() });
        let begun = all.places.into_iter().flatten().filter(|cue| cue.begun);
        let mut begun: Vec<_> = begun.map(|cue| (cue.serial, cue)).collect();
        begun.sort_by_key(|(serial, _)| *serial);
        begun
    }
}
