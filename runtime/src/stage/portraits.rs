//! Since when the dialogue box is up, and who is at which end of it.

use cuewire_shared::Time;
use cuewire_shared::doc::Side;
use serde::{Deserialize, Serialize};

use crate::program::act::Face;
use crate::program::{Playable, StepIx};

/// One stay of the dialogue box on screen, across lines and choices.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct BoxRun {
    /// Negative if it came in the scene before.
    pub since: Time,
    /// Its latest line, or a later choice that has a skin of its own.
    pub skin_from: Option<StepIx>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Portraits {
    /// Left, then right.
    pub seats: [Option<Seat>; 2],
    /// The seat of the latest line's speaker.
    pub lit: Option<usize>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Seat {
    /// The line whose speaker or listener sits here.
    line: StepIx,
    listens: bool,
    pub since: Time,
}

impl Seat {
    pub fn face(self, playable: Playable<'_>) -> Option<&Face> {
        let say = playable.say(self.line)?;
        if self.listens { say.listener.as_deref() } else { say.speaker.as_ref() }
    }
}

impl Portraits {
    pub const SIDES: [Side; 2] = [Side::Left, Side::Right];

    pub(super) fn seat_of(&self, playable: Playable<'_>, face: &Face) -> Option<usize> {
        let mut faces = self.seats.iter().map(|seat| (*seat)?.face(playable));
        faces.position(|seated| seated.is_some_and(|seated| seated.who == face.who))
    }

    pub(super) fn shows_a_face(&self, playable: Playable<'_>) -> bool {
        let mut faces = self.seats.iter().filter_map(|seat| (*seat)?.face(playable));
        faces.any(|face| face.portrait.is_some())
    }

    /// Seats someone, who may have had the place `before`.
    fn seat(&mut self, place: usize, before: Option<usize>, seat: Seat) {
        let kept = before.and_then(|old| self.seats[old].take().filter(|_| old == place));
        self.seats[place] = Some(Seat { since: kept.unwrap_or(seat).since, ..seat });
    }

    pub fn follow(&mut self, playable: Playable<'_>, line: StepIx, now: Time) {
        let last_lit = self.lit.take();
        let Some(say) = playable.say(line) else { return };
        let Some(speaker) = &say.speaker else { return };
        let before = self.seat_of(playable, speaker);
        let across_from_listener = || Some(1 - self.seat_of(playable, say.listener.as_ref()?)?);
        let place = (say.side.map(|side| usize::from(side == Side::Right)))
            .or(before)
            .or_else(across_from_listener)
            .or_else(|| self.seats.iter().position(Option::is_none))
            .unwrap_or(1 - last_lit.unwrap_or(1));
        self.seat(place, before, Seat { line, listens: false, since: now });
        self.lit = Some(place);
        // A listener who is there already keeps their face, unless the line gives a mood.
        if let Some(listener) = say.listener.as_ref().filter(|listener| listener.who != speaker.who)
            && let before = self.seat_of(playable, listener)
            && (listener.mood.is_some() || before.is_none())
        {
            self.seat(1 - place, before, Seat { line, listens: true, since: now });
        }
    }
}
