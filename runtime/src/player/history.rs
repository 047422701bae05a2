//! A playthrough's past. The machine is deterministic, so a rare checkpoint and a journal of what
//! came from outside give every state in between.

use std::collections::VecDeque;

use cuewire_shared::{Time, Value};

use super::past_line::{LineId, PastLine};
use crate::event::Event;
use crate::journal::Journal;
use crate::machine::{Context, Host, Input, Machine, Opening};
use crate::story::Story;

const DEFAULT_DEPTH: usize = 20_000;
/// The least work between two checkpoints.
const CHAPTER: usize = 1024;
/// A line has three events, and a click.
const WORK_A_STEP: usize = 4;

#[derive(Clone, Debug)]
pub(super) struct History {
    /// Oldest first.
    pub earlier: VecDeque<Chapter>,
    pub present: Chapter,
    pub next_line: u64,
    pub depth: Option<usize>,
}

/// A checkpoint and what followed it.
#[derive(Clone, Debug)]
pub(super) struct Chapter {
    pub start: Start,
    pub journal: Journal,
    pub lines: Vec<PastLine>,
    pub events: usize,
    /// Whether an input is acting that the journal does not have yet.
    pub is_in_input: bool,
}

#[derive(Clone, Debug)]
pub(super) enum Start {
    Opening(Box<Opening>),
    Checkpoint(Box<Machine>),
}

impl Chapter {
    pub fn new(start: Start) -> Self {
        let (journal, lines) = Default::default();
        Self { start, journal, lines, events: 0, is_in_input: false }
    }

    pub fn time(&self) -> Time {
        match &self.start {
            Start::Opening(_) => Time::ZERO,
            Start::Checkpoint(machine) => machine.time(),
        }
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

    /// Plays silently from `start` to `time`, and returns the chapter as far as that.
    /// It stops short after `most_events`, since a saved journal may ask for years of a loop.
    pub fn replay(
        story: &Story,
        start: Start,
        journal: &Journal,
        time: Time,
        next_line: &mut u64,
        most_events: usize,
    ) -> (Self, Machine) {
        let (chapter, results) = (Self::new(start.clone()), journal.results.iter());
        let mut host = Replay { chapter, results, next_line, most_events };
        let mut machine = match start {
            Start::Opening(opening) => {
                Machine::new(&mut Context { story, host: &mut host }, *opening)
            }
            Start::Checkpoint(machine) => *machine,
        };
        for (at, input, ran) in journal.inputs.iter().take_while(|(at, ..)| *at <= time) {
            let input = match input {
                _ if *at + *ran <= time => input.clone(),
                Input::Skip | Input::SkipUntil(_) => Input::SkipUntil(time),
                // A click that ends a line early only runs the clock on.
                _ => break,
            };
            if !host.play_to(story, &mut machine, *at) {
                break;
            }
            host.chapter.is_in_input = true;
            let cx = &mut Context { story, host: &mut host };
            machine.apply(cx, &input);
            machine.conclude(cx);
            host.chapter.is_in_input = false;
            host.chapter.journal.inputs.push((*at, input, machine.time() - *at));
            if *at + *ran > time {
                break;
            }
        }
        host.play_to(story, &mut machine, time);
        (host.chapter, machine)
    }
}

struct Replay<'a> {
    chapter: Chapter,
    results: std::slice::Iter<'a, Option<Value>>,
    next_line: &'a mut u64,
    most_events: usize,
}

impl Replay<'_> {
    /// Returns whether it kept within `most_events`.
    fn play_to(&mut self, story: &Story, machine: &mut Machine, time: Time) -> bool {
        while machine.time() < time
            && !machine.is_finished()
            && self.chapter.events <= self.most_events
        {
            machine.step_toward(&mut Context { story, host: self }, time);
        }
        machine.conclude(&mut Context { story, host: self });
        self.chapter.events <= self.most_events
    }
}

impl Host for Replay<'_> {
    fn event(&mut self, event: Event) {
        self.chapter.note(&event, self.next_line);
    }

    fn function(&mut self, _: &str, _: &[Value]) -> Option<Value> {
        let result = self.results.next().cloned().flatten();
        self.chapter.journal.results.push(result.clone());
        result
    }
}

impl History {
    pub fn new(present: Chapter, depth: Option<usize>) -> Self {
        Self { earlier: VecDeque::new(), present, next_line: 0, depth }
    }

    pub fn opening(opening: Opening, depth: Option<usize>) -> Self {
        Self::new(Chapter::new(Start::Opening(Box::new(opening))), depth)
    }

    pub fn chapters(&self) -> impl DoubleEndedIterator<Item = &Chapter> {
        self.earlier.iter().chain([&self.present])
    }

    /// A checkpoint costs as much as the scene has steps, so it waits for the work of playing them.
    pub fn checkpoint_if_due(&mut self, story: &Story, machine: &Machine) {
        let steps = story.scene(machine.run.scene).compiled.program.steps.len();
        if self.present.work() < CHAPTER.max(steps * WORK_A_STEP) {
            return;
        }
        let next = Chapter::new(Start::Checkpoint(Box::new(machine.clone())));
        self.earlier.push_back(std::mem::replace(&mut self.present, next));
        let mut kept: usize = self.earlier.iter().map(Chapter::work).sum();
        let depth = self.depth.unwrap_or(DEFAULT_DEPTH);
        while let Some(oldest) = self.earlier.pop_front_if(|oldest| kept - oldest.work() >= depth) {
            kept -= oldest.work();
        }
    }
}
