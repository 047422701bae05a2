//! A player's or a director's past. Both are deterministic, so a rare checkpoint and a journal of what
//! came from outside give every state in between.

use std::collections::VecDeque;

use cuewire_shared::Time;

use crate::error::{Error, ErrorKind};
use crate::event::Event;
use crate::journal::Journal;
use crate::past_line::{LineId, PastLine};
use crate::program::Asks;

const DEFAULT_DEPTH: usize = 20_000;
/// The least work between two checkpoints.
const CHAPTER: usize = 1024;
/// A line has three events, and a click.
const WORK_A_STEP: usize = 4;

/// Of states `S` and inputs `I`.
#[derive(Clone, Debug)]
pub(crate) struct History<S, I> {
    /// Oldest first.
    pub earlier: VecDeque<Chapter<S, I>>,
    pub present: Chapter<S, I>,
    pub next_line: u64,
    pub depth: Option<usize>,
}

/// A checkpoint and what followed it.
#[derive(Clone, Debug)]
pub(crate) struct Chapter<S, I> {
    pub start: S,
    pub time: Time,
    pub journal: Journal<I>,
    pub lines: Vec<PastLine>,
    pub events: usize,
    /// Whether an input is acting that the journal does not have yet.
    pub is_in_input: bool,
}

impl<S, I> Chapter<S, I> {
    pub fn new(start: S, time: Time, waits_for: Option<Asks>) -> Self {
        let (journal, lines) = (Journal::new(waits_for), Vec::new());
        Self { start, time, journal, lines, events: 0, is_in_input: false }
    }

    fn work(&self) -> usize {
        self.events + self.journal.inputs.len()
    }

    pub fn note(&mut self, event: &Event, next_line: &mut u64) {
        self.events += 1;
        let inputs = self.journal.inputs.len() + usize::from(self.is_in_input);
        if let Some(line) = PastLine::of(event, LineId(*next_line), inputs) {
            self.lines.push(line);
            *next_line += 1;
        }
    }
}

impl<S, I> History<S, I> {
    pub fn new(present: Chapter<S, I>, depth: Option<usize>) -> Self {
        Self { earlier: VecDeque::new(), present, next_line: 0, depth }
    }

    pub fn chapters(&self) -> impl DoubleEndedIterator<Item = &Chapter<S, I>> {
        self.earlier.iter().chain([&self.present])
    }

    pub fn note(&mut self, event: &Event) {
        self.present.note(event, &mut self.next_line);
    }

    /// For a new history in place of an old one, so that no id fits a line of both.
    pub fn number_lines_from(&mut self, first: u64) {
        self.present.lines.iter_mut().for_each(|line| line.id.0 += first);
        self.next_line += first;
    }

    pub fn lines(&self) -> impl DoubleEndedIterator<Item = &PastLine> {
        self.chapters().flat_map(|chapter| &chapter.lines)
    }

    pub fn earliest_time(&self) -> Time {
        self.earlier.front().unwrap_or(&self.present).time
    }

    /// The chapter that holds a time, and how many come after it.
    pub fn at_time(&self, time: Time, now: Time) -> Result<(usize, &Chapter<S, I>), Error> {
        let found = self.chapters().rev().enumerate().find(|(_, chapter)| chapter.time <= time);
        found.filter(|_| time <= now).ok_or_else(|| {
            let earliest = self.earliest_time();
            let message = format!("{time} is out of reach; rewind to between {earliest} and {now}");
            Error::new(ErrorKind::OutOfReach, message)
        })
    }

    /// A line, and how many chapters come after its own.
    pub fn at_line(&self, line: LineId) -> Result<(usize, PastLine), Error> {
        let found = self.chapters().rev().enumerate().find_map(|(later, chapter)| {
            Some((later, chapter.lines.iter().find(|past| past.id == line)?.clone()))
        });
        found.ok_or_else(|| {
            Error::new(ErrorKind::OutOfReach, "that line is out of reach; list the backlog again")
        })
    }

    /// Drops the `later` chapters, and puts in place of the last that is left what `replay` makes of
    /// its first `inputs`. Returns how many events have now not happened.
    pub fn go_back(
        &mut self,
        later: usize,
        inputs: usize,
        replay: impl FnOnce(&mut Chapter<S, I>) -> Chapter<S, I>,
    ) -> usize {
        let mut undone = self.present.events;
        for chapter in (0..later).map_while(|_| self.earlier.pop_back()) {
            undone += chapter.events;
            self.present = chapter;
        }
        self.present.journal.inputs.truncate(inputs);
        let mut chapter = replay(&mut self.present);
        chapter.lines.iter_mut().zip(&self.present.lines).for_each(|(line, old)| line.id = old.id);
        self.present = chapter;
        undone.saturating_sub(self.present.events)
    }

    /// A checkpoint costs as much as there are `steps`, so it waits for the work of playing them.
    pub fn is_checkpoint_due(&self, steps: usize) -> bool {
        self.present.work() >= CHAPTER.max(steps * WORK_A_STEP)
    }

    pub fn checkpoint(&mut self, time: Time, state: S) {
        self.present.lines.shrink_to_fit();
        self.present.journal.inputs.shrink_to_fit();
        let next = Chapter::new(state, time, self.present.journal.waits_for);
        self.earlier.push_back(std::mem::replace(&mut self.present, next));
        let mut kept: usize = self.earlier.iter().map(Chapter::work).sum();
        let depth = self.depth.unwrap_or(DEFAULT_DEPTH);
        while let Some(oldest) = self.earlier.pop_front_if(|oldest| kept - oldest.work() >= depth) {
            kept -= oldest.work();
        }
    }
}
