//! One line on screen: which page shows, and how much of it is typed.

use std::sync::Arc;

use cuewire_shared::Time;
use serde::{Deserialize, Serialize};

use super::Life;
use super::items::Age;
use super::motion::progress;
use crate::program::StepIx;
use crate::schedule::Serial;
use crate::text::Typeset;

/// The share of its time within which an automatic page is typed.
const TYPED_WITHIN: f64 = 0.9;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Spoken {
    pub serial: Serial,
    /// The `Say`.
    pub step: StepIx,
    pub start: Time,
    pub text: Arc<Typeset>,
    pub name: Option<Arc<str>>,
    /// Whether its cue is over, and it only stays on screen.
    pub lingers: bool,
    /// The start of the line that it lingers from.
    first_start: Option<Time>,
    /// When its last page is over, if the pages turn by themselves.
    end: Option<Time>,
    first_turn: Turn,
    /// In time order. An automatic line has all of its turns from the start.
    later_turns: Vec<Turn>,
    fired_events: usize,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Turn {
    at: Time,
    page: usize,
    /// How long typing the page takes from `at`; zero once a click has finished it.
    typing: Time,
}

impl Turn {
    fn to(text: &Typeset, page: usize, at: Time) -> Self {
        let typing = text.page(page).typing;
        Self { at, page, typing: typing.end - typing.start }
    }
}

impl Spoken {
    /// With a `length`, the pages turn by themselves, and the typing speeds up if it must to fit.
    pub fn new(
        life: Life,
        text: Arc<Typeset>,
        name: Option<Arc<str>>,
        length: Option<Time>,
    ) -> Self {
        let Life { serial, step, start, .. } = life;
        let timed = |page: usize, length: Time| {
            let [from, to] = [page, page + 1].map(|page| text.share_before(page, length));
            let turn = Turn::to(&text, page, start + from);
            Turn { typing: turn.typing.min((to - from).scaled(TYPED_WITHIN)), ..turn }
        };
        let (first_turn, later_turns) = match length {
            None => (Turn::to(&text, 0, start), Vec::new()),
            Some(length) => {
                (timed(0, length), (1..text.page_count()).map(|page| timed(page, length)).collect())
            }
        };
        Self {
            serial,
            step,
            start,
            text,
            name,
            lingers: false,
            first_start: None,
            end: length.map(|length| start + length),
            first_turn,
            later_turns,
            fired_events: 0,
        }
    }

    /// The same line as it stays on screen from `start`: its last page, whole.
    pub fn lingering(&self, Age { start, serial }: Age) -> Self {
        let page = self.text.page_count() - 1;
        let at = self.page_came(page).map_or(start, |came| came.min(start));
        Self {
            serial,
            start,
            lingers: true,
            first_start: Some(self.came()),
            first_turn: Turn { at, page, typing: Time::ZERO },
            later_turns: Vec::new(),
            fired_events: self.text.events.len(),
            ..self.clone()
        }
    }

    /// When it came on screen.
    pub fn came(&self) -> Time {
        self.first_start.unwrap_or(self.start)
    }

    /// When a page is first shown, if that is known.
    pub fn page_came(&self, page: usize) -> Option<Time> {
        let later = self.later_turns.get(self.later_turns.partition_point(|turn| turn.page < page));
        Some(if self.first_turn.page == page { self.first_turn.at } else { later?.at })
    }

    /// For one that was read from a save.
    pub fn is_valid(&self) -> bool {
        self.text.is_valid() && self.turns().all(|turn| turn.page < self.text.page_count())
    }

    fn turns(&self) -> impl Iterator<Item = &Turn> {
        std::iter::once(&self.first_turn).chain(&self.later_turns)
    }

    /// The turn that holds at `time`, and how many came before it.
    fn turn_at(&self, time: Time) -> (usize, Turn) {
        let index = self.later_turns.partition_point(|turn| turn.at <= time);
        (index, *self.later_turns[..index].last().unwrap_or(&self.first_turn))
    }

    /// The page that shows, and the end of what is typed, as a byte of the whole text.
    pub fn typed_at(&self, time: Time) -> (usize, usize) {
        self.typed_in(self.turn_at(time).1, time)
    }

    /// As [`Self::typed_at`], at a multiple of the speed. An automatic page is still typed in time.
    pub fn typed_at_speed(&self, time: Time, speed: f64) -> usize {
        let (index, turn) = self.turn_at(time);
        let mut typing = turn.typing.scaled(speed.recip());
        if let Some(end) = self.end {
            let next_page = self.later_turns[index..].iter().find(|next| next.page > turn.page);
            let room = (next_page.map_or(end, |next| next.at) - turn.at).scaled(TYPED_WITHIN);
            typing = typing.min(room.max(turn.typing));
        }
        self.typed_in(Turn { typing, ..turn }, time).1
    }

    fn typed_in(&self, turn: Turn, time: Time) -> (usize, usize) {
        let page = self.text.page(turn.page);
        let share = progress(turn.at, turn.typing, time);
        let clock = page.typing.start + (page.typing.end - page.typing.start).scaled(share);
        (turn.page, self.text.typed_by(clock).clamp(page.bytes.start, page.bytes.end))
    }

    pub fn is_typing(&self, time: Time) -> bool {
        let (_, turn) = self.turn_at(time);
        time < turn.at + turn.typing
            && self.typed_in(turn, time).1 < self.text.page(turn.page).bytes.end
    }

    pub fn finish_typing(&mut self, now: Time) {
        let (index, turn) = self.turn_at(now);
        self.later_turns.insert(index, Turn { at: now, typing: Time::ZERO, ..turn });
    }

    /// The page after the one that shows, if there is one.
    pub fn next_page(&self, now: Time) -> Option<usize> {
        Some(self.turn_at(now).1.page + 1).filter(|page| *page < self.text.page_count())
    }

    /// For a line that waits for clicks.
    pub fn turn_page(&mut self, now: Time) -> bool {
        let turn = self.next_page(now).map(|page| Turn::to(&self.text, page, now));
        self.later_turns.extend(turn);
        turn.is_some()
    }

    /// When the next inline event fires, unless that depends on a click to come.
    pub fn next_event_time(&self) -> Option<Time> {
        let event = self.text.events.get(self.fired_events)?;
        let mut turns = self.turns().skip_while(|turn| turn.page < event.page);
        let (turn, clock) = (turns.next()?, self.text.page(event.page).typing);
        let typed = turn.at
            + turn.typing.scaled(progress(clock.start, clock.end - clock.start, event.time));
        Some(turns.next().map_or(typed, |cut_short| typed.min(cut_short.at)))
    }

    pub fn fired_events(&self) -> impl Iterator<Item = &Arc<str>> {
        self.text.events.iter().take(self.fired_events).map(|event| &event.name)
    }

    pub fn take_event(&mut self) -> Option<Arc<str>> {
        let event = self.text.events.get(self.fired_events)?;
        self.fired_events += 1;
        Some(event.name.clone())
    }
}
