//! What a game holds: a playthrough, with its past and its clock.

mod input;
mod linked;
mod replay;
mod restore;
mod rewind;
mod sounds;

use std::collections::VecDeque;

use cuewire_shared::{Time, Value};

use crate::clock::Clock;
use crate::event::Epoch;
use crate::frame::{EndedSound, Stretch};
use crate::game::{Lent, Link, lend};
use crate::machine::remote::{Note, Peek, Watcher};
use crate::machine::{Context, Host, Input, Machine, Opening};
use crate::program::Asks;
use crate::save::Beginning;
use crate::sound_log::SoundLog;
use crate::{Error, Event, Frame, Game, Setup, Story};
use replay::{History, Start};

/// Plays one scene, and those that it leads on to. Hand it time and input; read its events and its
/// frame. A game that plays more than one wants a [`Director`](crate::director::Director).
///
/// It owns all that it needs, and has no clock, thread or callback.
#[derive(Clone, Debug)]
pub struct Player {
    pub(crate) story: Story,
    pub(crate) machine: Machine,
    output: Output,
    clock: Clock,
    beginning: Beginning,
}

/// The game's end of a playthrough.
#[derive(Clone, Debug)]
struct Output {
    events: VecDeque<Event>,
    link: Link,
    history: History,
    ended_sounds: SoundLog,
    stretch: Stretch,
    /// The time that has passed since the end, in which the last sounds go on ageing.
    overtime: Time,
}

impl Output {
    fn new(events: VecDeque<Event>, mut link: Link, history: History) -> Self {
        let (ended_sounds, stretch) = (SoundLog::default(), Stretch::begin(Time::ZERO));
        link.hear(events.iter());
        Self { events, link, history, ended_sounds, stretch, overtime: Time::ZERO }
    }
}

struct Live<'a>(&'a mut Output, Lent<'a>);

impl Host for Live<'_> {
    fn event(&mut self, event: Event) {
        self.0.history.note(&event);
        self.0.link.tell(&event);
        self.0.events.push_back(event);
    }

    fn watcher(&self) -> Option<Watcher<'_>> {
        Some(Watcher { remote: self.0.link.editor.remote.as_deref()?, play: Player::PLAY })
    }

    fn sound_ended(&mut self, sound: EndedSound) {
        self.0.ended_sounds.push(sound, self.0.stretch);
    }

    fn function(&mut self, name: &str, args: &[Value]) -> Option<Value> {
        self.0.history.present.journal.note_result(self.0.link.function(name, args, &mut self.1))
    }

    fn is_loading(&mut self, is_missing: bool) -> bool {
        self.0.history.present.journal.note_hold(is_missing)
    }

    fn is_behind(&mut self, asks: Asks) -> bool {
        self.0.history.present.journal.note_hold(self.0.link.is_behind(asks, &self.1))
    }
}

impl Player {
    /// Starts a scene. Its first events and its first frame are ready at once.
    ///
    /// # Errors
    /// If the story has no such scene, `setup` names what the story lacks, or the scene is
    /// [not loaded](Story::next_need).
    pub fn start(story: &Story, scene: &str, setup: Setup) -> Result<Self, Error> {
        let (story, opening) = setup.opening(story, scene)?;
        let (beginning, mut link) = (Beginning::of(&story, &opening), setup.link);
        link.begin_from(&opening.memory.variables);
        link.editor.begin(&story);
        let history = History::new(Start::opening(&story, &opening).chapter(), setup.rewind_depth);
        let mut output = Output::new(VecDeque::new(), link, history);
        let machine = Self::open(&story, opening, &mut output);
        let mut player = Self { story, machine, output, clock: Clock::default(), beginning };
        player.checkpoint_if_due();
        Ok(player)
    }

    fn open(story: &Story, opening: Opening, output: &mut Output) -> Machine {
        let mut machine = Machine::laid_out(story, opening);
        if let Some(remote) = &output.link.editor.remote {
            let (play, memory) = (Self::PLAY, &machine.memory);
            remote.note(Peek { play, story, machine: &machine, memory }, Note::Began);
        }
        let cx = &mut Context { story, host: &mut Live(output, None) };
        machine.act(cx);
        machine.epoch = Epoch::fresh();
        machine.conclude(cx);
        machine.look_ahead(story);
        machine
    }

    /// Lets `elapsed` pass: a [`Time`] or a [`Duration`](std::time::Duration).
    ///
    /// A `Condition` that calls one of the game's functions is looked at again after each update.
    pub fn update(&mut self, elapsed: impl Into<Time>) {
        self.advance(elapsed.into(), &mut None);
    }

    /// Like [`update`](Self::update), with the game's world at hand for its functions and variables.
    pub fn update_with(&mut self, elapsed: impl Into<Time>, game: &mut dyn Game) {
        self.advance(elapsed.into(), &mut Some(game));
    }

    fn advance(&mut self, elapsed: Time, game: &mut Lent<'_>) {
        if self.obey_editor() {
            self.play_on(elapsed, game);
        }
        self.report_to_editor();
    }

    fn play_on(&mut self, elapsed: Time, game: &mut Lent<'_>) {
        self.output.link.hear(self.output.events.iter());
        let changed = self.output.link.exchange_variables(&self.machine.memory.variables, game);
        if !changed.is_empty() {
            self.apply(Input::SetAll(changed), game);
        }
        // A skip takes no time, in however many updates it is done.
        let was_in_skip = self.machine.is_held && self.machine.is_in_skip();
        let elapsed = if self.machine.has_waited_to_load(&self.story) {
            self.clock.after_loading(elapsed)
        } else {
            elapsed
        };
        if self.machine.is_held && !self.is_loading() {
            self.apply(Input::Heard, game);
        }
        let until = self.clock.target(self.time(), if was_in_skip { Time::ZERO } else { elapsed });
        while self.machine.goes_on_before(until) {
            let cx =
                &mut Context { story: &self.story, host: &mut Live(&mut self.output, lend(game)) };
            self.machine.step_toward(cx, until);
            self.machine.conclude(cx);
            self.checkpoint_if_due();
        }
        if self.machine.is_held {
            self.clock.owed = until - self.time();
            self.output.link.note_held(elapsed);
        } else {
            self.output.overtime += until - self.time();
            let can_ask = !self.clock.paused && !self.output.link.is_behind(Asks::Functions, game);
            if can_ask && self.machine.awaits_game_function(&self.story) {
                self.apply(Input::Recheck, game);
            }
        }
        self.output.link.write_variables(&self.machine.memory.variables, game);
        self.machine.look_ahead(&self.story);
    }

    /// Whether it waits for the next update before it asks the game something, so that the game can
    /// first act on its events. The time is made up for then. To go on within this frame, take the
    /// events and update by no time.
    pub fn is_held(&self) -> bool {
        let is_editors = self.machine.is_stopped() || self.output.link.editor.holds_plays();
        self.machine.is_held && !self.is_loading() && !is_editors
    }

    /// Whether a `Goto` waits for files that the story [needs](Story::next_need). Its time stands
    /// still, and the last frame holds.
    pub fn is_loading(&self) -> bool {
        self.machine.is_loading(&self.story)
    }

    fn checkpoint_if_due(&mut self) {
        let Self { story, machine, output, .. } = self;
        let steps = story.scene(machine.run.scene).compiled.program.steps.len();
        let is_due = output.history.is_checkpoint_due(steps) && !machine.is_finished();
        if std::mem::take(&mut machine.has_just_stopped) || is_due {
            *story = story.holding_only(machine.run.scene, machine.locales);
            output.history.checkpoint(machine.time(), Start::checkpoint(story, machine));
        }
    }

    fn apply(&mut self, input: Input, game: &mut Lent<'_>) {
        let state = |Self { machine, output, .. }: &Self| {
            let gate = machine.gate().map(|gate| gate.serial);
            (gate, machine.is_held, machine.memory.random_state, output.history.present.events)
        };
        let (before, at, asked) =
            (state(self), self.time(), self.output.history.present.journal.mark());
        self.output.history.present.is_in_input = true;
        let cx = &mut Context { story: &self.story, host: &mut Live(&mut self.output, lend(game)) };
        self.machine.apply(cx, &input);
        self.machine.conclude(cx);
        if self.time() != at {
            self.jumped(at);
        }
        // A condition may be looked at in every frame for hours; only a look that tells is kept.
        let is_idle = match input {
            Input::Recheck => state(self) == before,
            Input::Heard => {
                state(self) == before && self.output.history.present.journal.mark().0 == asked.0
            }
            _ => false,
        };
        let chapter = &mut self.output.history.present;
        chapter.is_in_input = false;
        if is_idle && !self.machine.has_just_stopped {
            chapter.journal.forget_since(asked);
        } else {
            chapter.journal.inputs.push((at, input, self.machine.time() - at));
            self.checkpoint_if_due();
        }
    }

    /// The oldest event that the game has not taken yet.
    #[inline]
    pub fn next_event(&mut self) -> Option<Event> {
        self.output.link.note_listening();
        self.output.events.pop_front()
    }

    /// The `Call`, `Do` and `Move` events whose work is still under way, each with the time at which
    /// it began. After a load or a rewind, take up the game's side of them from there.
    pub fn under_way(&self) -> Vec<Event> {
        self.machine.under_way(&self.story)
    }

    /// What to draw and sound now.
    pub fn frame(&self) -> Frame<'_> {
        self.output.link.editor.frame().unwrap_or_else(|| self.machine.frame(&self.story))
    }

    /// The time since the start. It stops at the end.
    pub fn time(&self) -> Time {
        self.machine.time()
    }

    /// Whether the scene is over. Its last frame holds.
    pub fn is_finished(&self) -> bool {
        self.machine.is_finished()
    }

    /// A variable's value.
    pub fn variable(&self, name: &str) -> Option<&Value> {
        self.machine.memory.variables.get(name)
    }

    /// A derived variable's value, as of now. `None` for one that calls the game's functions.
    pub fn derived(&self, name: &str) -> Option<Value> {
        self.machine.memory.derived(&self.story.bundle().project, name)
    }

    /// Every variable, by name.
    pub fn variables(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.machine.memory.variables.iter().map(|(name, value)| (name.as_str(), value))
    }

    /// Makes [`update`](Self::update) let no time pass, or work again. Input still takes effect.
    pub fn set_paused(&mut self, paused: bool) {
        self.clock.paused = paused;
    }

    /// Whether it is paused. Pause the sounds then too.
    pub fn is_paused(&self) -> bool {
        self.output.link.editor.speed().map_or(self.clock.paused, |speed| speed == 0.0)
    }

    /// Sets how much of the scene's time passes for each second of the game's.
    ///
    /// # Errors
    /// If `speed` is not from 0 to 1,000.
    pub fn set_speed(&mut self, speed: f64) -> Result<(), Error> {
        self.clock.set_speed(speed)
    }

    /// The speed; 1 unless it was set.
    pub fn speed(&self) -> f64 {
        self.output.link.editor.speed().filter(|speed| *speed > 0.0).unwrap_or(self.clock.speed)
    }
}
