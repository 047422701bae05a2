//! One line on screen: which page shows, and how much of it is typed.

use super::*;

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
    /// In time order. An automatic line has all of its turns from the start.
    turns: Vec<Turn>,
    fired_events: usize,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Turn {
    at: Time,
    page: usize,
    /// How long typing the page takes from `at`; zero once a click has finished it.
    typing: Time,
}

impl Item for Spoken {
    fn start(&self) -> Time {
        self.start
    }

    fn order(&self) -> impl Ord + '_ {
        (self.start, self.serial)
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
        let mut line = Self {
            serial,
            step,
            start,
            text,
            name,
            lingers: false,
            turns: Vec::new(),
            fired_events: 0,
        };
        line.turns = match length {
            None => vec![line.turn_to(0, start)],
            Some(length) => (0..line.text.pages.len())
                .map(|page| {
                    let [from, to] =
                        [page, page + 1].map(|page| line.text.share_before(page, length));
                    let turn = line.turn_to(page, start + from);
                    Turn { typing: turn.typing.min((to - from).scaled(0.9)), ..turn }
                })
                .collect(),
        };
        line
    }

    /// The same line as it stays on screen from `start`: its last page, whole.
    pub fn lingering(&self, serial: Serial, start: Time) -> Self {
        let turns = vec![Turn { at: start, page: self.text.pages.len() - 1, typing: Time::ZERO }];
        Self {
            serial,
            start,
            lingers: true,
            turns,
            fired_events: self.text.events.len(),
            ..self.clone()
        }
    }

    /// For one that was read from a save.
    pub fn is_sound(&self) -> bool {
        self.text.is_sound()
            && !self.turns.is_empty()
            && self.turns.iter().all(|turn| turn.page < self.text.pages.len())
    }

    fn turn_to(&self, page: usize, at: Time) -> Turn {
        let typing = &self.text.pages[page].typing;
        Turn { at, page, typing: typing.end - typing.start }
    }

    fn turn_at(&self, time: Time) -> (usize, Turn) {
        let index = self.turns.partition_point(|turn| turn.at <= time).saturating_sub(1);
        (index, self.turns[index])
    }

    /// The page that shows, and the end of what is typed, as a byte of the whole text.
    pub fn typed_at(&self, time: Time) -> (usize, usize) {
        let (_, turn) = self.turn_at(time);
        let page = &self.text.pages[turn.page];
        let share = progress(turn.at, turn.typing, time);
        let clock = page.typing.start + (page.typing.end - page.typing.start).scaled(share);
        (turn.page, self.text.typed_by(clock).clamp(page.bytes.start, page.bytes.end))
    }

    pub fn is_typing(&self, time: Time) -> bool {
        let (page, typed) = self.typed_at(time);
        typed < self.text.pages[page].bytes.end
    }

    pub fn finish_typing(&mut self, now: Time) {
        let (index, turn) = self.turn_at(now);
        self.turns.insert(index + 1, Turn { at: now, typing: Time::ZERO, ..turn });
    }

    /// The page after the one that shows, if there is one.
    pub fn next_page(&self, now: Time) -> Option<usize> {
        Some(self.turn_at(now).1.page + 1).filter(|page| *page < self.text.pages.len())
    }

    /// For a line that waits for clicks.
    pub fn turn_page(&mut self, now: Time) -> bool {
        let turn = self.next_page(now).map(|page| self.turn_to(page, now));
        self.turns.extend(turn);
        turn.is_some()
    }

    /// When the next inline event fires, unless that depends on a click to come.
    pub fn next_event_time(&self) -> Option<Time> {
        let event = self.text.events.get(self.fired_events)?;
        let index = self.turns.partition_point(|turn| turn.page < event.page);
        let (turn, clock) = (self.turns.get(index)?, &self.text.pages[event.page].typing);
        let typed = turn.at
            + turn.typing.scaled(progress(clock.start, clock.end - clock.start, event.time));
        Some(self.turns.get(index + 1).map_or(typed, |cut_short| typed.min(cut_short.at)))
    }

    pub fn take_event(&mut self) -> Option<Arc<str>> {
        let event = self.text.events.get(self.fired_events)?;
        self.fired_events += 1;
        Some(event.name.clone())
    }
}
