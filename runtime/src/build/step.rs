use cuewire_shared::doc::{Awaited, Position, SyncMode};
use cuewire_shared::{Real, limits};

use super::*;

/// One action with its timing, for a [`Scene`]. Texts, expressions and times are written as in a
/// file.
#[derive(Clone, Debug)]
#[must_use]
pub struct Step {
    pub(super) step: doc::Step,
    pub(super) mistakes: Vec<Diagnostic>,
}

impl Step {
    fn of(action: Action) -> Self {
        Self { step: action.into(), mistakes: Vec::new() }
    }

    fn with(mut self, change: impl FnOnce(&mut doc::Step)) -> Self {
        change(&mut self.step);
        self
    }

    fn wrong(mut self, message: String, hint: &str) -> Self {
        self.mistakes.push(Diagnostic::new(Code::BadValue, message, hint));
        self
    }

    /// A pause.
    pub fn wait(length: impl Into<Time>) -> Self {
        Self::of(Action::Wait).length(&length.into().to_string())
    }

    /// A line of a cast member's.
    pub fn say(who: &str, text: &str) -> Self {
        let say = doc::Say { who: Some(who.into()), text: text.into(), ..Default::default() };
        Self::of(Action::Say(say))
    }

    /// A line of the narrator's.
    pub fn narrate(text: &str) -> Self {
        Self::of(Action::Say(doc::Say { text: text.into(), ..Default::default() }))
    }

    /// A sound.
    pub fn sound(clip: &str) -> Self {
        Self::of(Action::Sound(doc::Sound { clip: clip.into(), ..Default::default() }))
    }

    /// Moves an actor through each point of `path`, at `speed` units a second.
    pub fn walk(actor: &str, path: impl IntoIterator<Item = impl Into<Point>>, speed: f64) -> Self {
        let path: Vec<Point> = path.into_iter().map(Into::into).collect();
        let mistakes = path.iter().find_map(|point| bad_place(*point)).into_iter().collect();
        let mut via: Vec<_> = path.into_iter().map(Position::At).collect();
        let Some(to) = via.pop() else {
            return Self::of(Action::Wait).wrong("the path is empty".into(), "give it a point");
        };
        let journey = doc::Journey { to, via, speed: Some(Real::new(speed)), ..Default::default() };
        let action = Action::Move(doc::Move { actors: [(actor, journey)].into() });
        let step = Self { mistakes, ..Self::of(action) };
        match speed.abs() <= limits::MAGNITUDE {
            true => step,
            false => step.wrong(format!("{speed} is not a speed"), "keep it from 0 to 1e12"),
        }
    }

    /// Sets a variable to an expression, such as `"gold + 5"`.
    pub fn set(variable: &str, expression: &str) -> Self {
        Self::of(Action::Set(doc::Set { values: [(variable, expression.into())].into() }))
    }

    /// Asks the game to do something. Each argument is an expression.
    pub fn call(name: &str, args: &[&str]) -> Self {
        let args = args.iter().map(|&arg| arg.into()).collect();
        Self::of(Action::Call(doc::Call { name: name.into(), args, ..Default::default() }))
    }

    /// A choice. Each option is its text, and the step that it leads to.
    pub fn choice<'a>(options: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let options = options.into_iter().map(|(text, next)| doc::ChoiceOption {
            text: text.into(),
            next: Some(next.into()),
            ..Default::default()
        });
        Self::of(Action::Choice(doc::Choice { options: options.collect(), ..Default::default() }))
    }

    /// Goes to the step `next` if `condition` holds, and else follows its own wire.
    pub fn when(condition: &str, next: &str) -> Self {
        let cases = vec![doc::Case { when: condition.into(), next: Some(next.into()) }];
        Self::of(Action::Branch(doc::Branch { cases }))
    }

    /// Waits for [`Player::signal`](crate::Player::signal).
    pub fn wait_for_signal(name: &str) -> Self {
        Self::of(Action::WaitFor(doc::WaitFor { event: Awaited::Signal(name.into()) }))
    }

    /// Waits until an actor has arrived.
    pub fn wait_for_arrival(actor: &str) -> Self {
        Self::of(Action::WaitFor(doc::WaitFor { event: Awaited::Arrived(actor.into()) }))
    }

    /// Goes on at the start of another scene.
    pub fn goto(scene: &str) -> Self {
        Self::of(Action::Goto(doc::Goto { scene: Some(scene.into()), step: None }))
    }

    /// Gives a line its clip, which then decides its length.
    pub fn voice(mut self, clip: &str) -> Self {
        let Action::Say(say) = &mut self.step.action else {
            return self.wrong("only a line has a voice".into(), "use `Step::sound`");
        };
        say.voice = Some(clip.into());
        self
    }

    /// Makes a line wait for a click, or a call for the game.
    pub fn waited(mut self) -> Self {
        match &mut self.step.action {
            Action::Say(say) => say.advance = Some(doc::Advance::Click),
            Action::Call(call) => call.wait = true,
            _ => return self.wrong("only a line or a call is waited for".into(), "leave it out"),
        }
        self
    }

    /// Wires it to a step by name, as for a loop.
    pub fn next(self, next: &str) -> Self {
        self.with(|step| step.next = Some(next.into()))
    }

    /// Starts it at a time, such as `"end:orders + 250ms"`.
    pub fn at(self, time: &str) -> Self {
        self.with(|step| step.at = Some(time.into()))
    }

    /// Starts it so that it ends at a time.
    pub fn ends_at(self, time: &str) -> Self {
        self.with(|step| step.ends_at = Some(time.into()))
    }

    /// Replaces its natural length.
    pub fn length(self, time: &str) -> Self {
        self.with(|step| step.length = Some(time.into()))
    }

    /// Makes it last until a time.
    pub fn until(self, time: &str) -> Self {
        self.with(|step| step.until = Some(time.into()))
    }

    /// Lets the next step follow at its start, as `sync: Async` does.
    pub fn alongside(self) -> Self {
        self.with(|step| step.sync = SyncMode::Async)
    }

    /// Makes a gate give up that long after its start, and go to the step `next`.
    pub fn timeout(self, after: &str, next: &str) -> Self {
        let timeout = doc::Timeout { after: after.into(), next: Some(next.into()) };
        self.with(|step| step.timeout = Some(timeout))
    }
}
