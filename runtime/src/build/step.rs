use std::sync::Arc;

use cuewire_shared::doc::{self, Action, Awaited, ExprText, FieldValue, PickRule, SyncMode};
use cuewire_shared::{Code, Diagnostic, Value, file};

use super::time_expr::TimeExpr;
use super::{bad_place, bad_value};
use crate::action::{self, Field};

/// One action with its timing, for a [`Scene`](super::Scene). Texts, expressions and times are written as in a
/// file. [`from_ron`](Self::from_ron) makes any step that has no method here.
#[derive(Clone, Debug)]
#[must_use]
pub struct Step {
    pub(super) step: doc::Step,
    pub(super) mistakes: Vec<Diagnostic>,
}

impl Step {
    pub(super) fn of(action: Action) -> Self {
        Self { step: action.into(), mistakes: Vec::new() }
    }

    fn with(mut self, change: impl FnOnce(&mut doc::Step)) -> Self {
        change(&mut self.step);
        self
    }

    pub(super) fn wrong(mut self, message: String, hint: &str) -> Self {
        self.mistakes.push(Diagnostic::new(Code::BadValue, message, hint));
        self
    }

    /// A step as a scene's file has it.
    ///
    /// ```
    /// # use cuewire_runtime::build::Step;
    /// let quake = Step::from_ron(r#"(action: Camera(shake: 12), length: "2s")"#);
    /// ```
    pub fn from_ron(text: &str) -> Self {
        let scene = file::read::<doc::Scene>(&format!("Scene(steps: {{\"it\": {text}\n}})"));
        let nothing = Self::of(Action::Wait);
        match scene.map(|scene| scene.steps.get("it").filter(|_| scene.steps.len() == 1).cloned()) {
            Ok(Some(step)) => Self { step: Arc::unwrap_or_clone(step), ..nothing },
            Ok(None) => nothing.wrong("this is more than one step".into(), "add each by itself"),
            Err(mistake) => {
                let mistake = Diagnostic { line: None, column: None, ..*mistake };
                Self { mistakes: vec![mistake], ..nothing }
            }
        }
    }

    /// A pause.
    pub fn wait(length: impl Into<TimeExpr>) -> Self {
        Self::of(Action::Wait).length(length)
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

    /// Sets a variable to an expression, such as `"gold + 5"`.
    pub fn set(variable: &str, expression: &str) -> Self {
        Self::of(Action::Set(doc::Set { values: [(variable, expression.into())].into() }))
    }

    /// Asks the game to do something. Each argument is an expression.
    pub fn call(name: &str, args: &[&str]) -> Self {
        let args = args.iter().map(|&arg| arg.into()).collect();
        Self::of(Action::Call(doc::Call { name: name.into(), args, ..Default::default() }))
    }

    /// One of the game's own steps, which the story [declares](super::StoryBuilder::actions).
    pub fn action(action: &impl action::Action) -> Self {
        let (what, fields) = action.write();
        let mistakes = fields.iter().filter_map(|(name, field)| match field {
            Field::Value(value) => bad_value(name, value),
            Field::Position(point) => bad_place(*point),
            Field::Color(_) => None,
        });
        let mistakes = mistakes.collect();
        let fields = fields.iter().map(|(name, field)| (name, action::written(field))).collect();
        let doing = doc::Do { what: what.into(), fields, ..Default::default() };
        Self { mistakes, ..Self::of(Action::Do(doing)) }
    }

    /// Gives a field of an [`action`](Self::action) what its type cannot hold: an expression for a
    /// number, or a mark for a position.
    pub fn field(mut self, name: &str, text: &str) -> Self {
        let Action::Do(doing) = &mut self.step.action else {
            return self.wrong("only a game's own step has fields".into(), "leave `field` out");
        };
        doing.fields.insert(name.into(), FieldValue::Text(text.into()));
        self
    }

    /// Makes a call wait for the game, whose answer goes into a variable.
    pub fn answer_into(mut self, variable: &str) -> Self {
        let Action::Call(call) = &mut self.step.action else {
            return self.wrong("only a call has an answer".into(), "leave `answer_into` out");
        };
        (call.wait, call.into) = (true, Some(variable.into()));
        self
    }

    /// Makes a skip stop at a call, or at one of the game's own steps.
    pub fn unskippable(mut self) -> Self {
        let (Action::Call(doc::Call { skippable, .. }) | Action::Do(doc::Do { skippable, .. })) =
            &mut self.step.action
        else {
            return self.wrong("only the game's work can stop a skip".into(), "leave it out");
        };
        *skippable = false;
        self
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

    /// A fork. Each case is a condition, and the step that it leads to. The first that holds is
    /// taken, or else the step's own wire.
    pub fn branch<'a>(cases: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let case =
            |(when, next): (&str, &str)| doc::Case { when: when.into(), next: Some(next.into()) };
        Self::of(Action::Branch(doc::Branch { cases: cases.into_iter().map(case).collect() }))
    }

    /// A fork that varies. Each case is the step that it leads to; [`when`](Self::when) and
    /// [`once`](Self::once) close some. With none open it takes the step's own wire.
    pub fn pick<'a>(how: PickRule, cases: impl IntoIterator<Item = &'a str>) -> Self {
        let case = |next: &str| doc::PickCase { next: Some(next.into()), ..Default::default() };
        Self::of(Action::Pick(doc::Pick { how, cases: cases.into_iter().map(case).collect() }))
    }

    /// Opens a pick's case or a choice's option, counted from 0, only while a condition holds.
    pub fn when(self, case: usize, condition: &str) -> Self {
        self.with_case(case, |when, _| *when = Some(condition.into()))
    }

    /// Closes a pick's case or a choice's option, counted from 0, once it has been taken.
    pub fn once(self, case: usize) -> Self {
        self.with_case(case, |_, once| *once = true)
    }

    fn with_case(
        mut self,
        at: usize,
        change: impl FnOnce(&mut Option<ExprText>, &mut bool),
    ) -> Self {
        if let Action::Pick(pick) = &mut self.step.action
            && let Some(case) = pick.cases.get_mut(at)
        {
            change(&mut case.when, &mut case.once);
        } else if let Action::Choice(choice) = &mut self.step.action
            && let Some(option) = choice.options.get_mut(at)
        {
            change(&mut option.when, &mut option.once);
        } else {
            return self.wrong(format!("this step has no case or option {at}"), "count from 0");
        }
        self
    }

    /// Lets a [`template`](Self::template)'s visits, spent options and picks be its own, whoever uses it.
    pub fn shared_memory(mut self) -> Self {
        let Action::Use(used) = &mut self.step.action else {
            return self.wrong("only a template has a memory to share".into(), "leave it out");
        };
        used.memory = doc::UseMemory::Shared;
        self
    }

    /// Plays another scene in place, with values for its [parameters](super::Scene::param).
    pub fn template(scene: &str, args: &[(&str, Value)]) -> Self {
        let mistakes = args.iter().filter_map(|(name, value)| bad_value(name, value)).collect();
        let (scene, args) = (scene.into(), args.iter().cloned().collect());
        Self { mistakes, ..Self::of(Action::Use(doc::Use { scene, args, ..Default::default() })) }
    }

    /// Waits for [`Player::click`](crate::Player::click).
    pub fn wait_for_click() -> Self {
        Self::of(Action::WaitFor(doc::WaitFor { event: Awaited::Click }))
    }

    /// Waits until a condition holds, such as `"keys >= 3"`.
    pub fn wait_for_condition(condition: &str) -> Self {
        Self::of(Action::WaitFor(doc::WaitFor { event: Awaited::Condition(condition.into()) }))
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

    /// Gives a line or a choice one of the story's skins.
    pub fn skin(mut self, name: &str) -> Self {
        let Some(skin) = self.step.action.skin_mut() else {
            return self.wrong("only a line or a choice has a skin".into(), "leave it out");
        };
        *skin = Some(name.into());
        self
    }

    /// Makes a line wait for a click, or a call or an [`action`](Self::action) for the game.
    pub fn waited(mut self) -> Self {
        if let Action::Say(say) = &mut self.step.action {
            say.advance = Some(doc::Advance::Click);
        } else if let Action::Call(doc::Call { wait, .. }) | Action::Do(doc::Do { wait, .. }) =
            &mut self.step.action
        {
            *wait = true;
        } else {
            return self.wrong("only a line or the game is waited for".into(), "leave it out");
        }
        self
    }

    /// Wires it to a step by name, as for a loop.
    pub fn next(self, next: &str) -> Self {
        self.with(|step| step.next = Some(next.into()))
    }

    /// Starts it at a time, such as `"end:orders + 250ms"`.
    pub fn at(self, time: impl Into<TimeExpr>) -> Self {
        self.with(|step| step.at = Some(time.into().0))
    }

    /// Starts it so that it ends at a time.
    pub fn ends_at(self, time: impl Into<TimeExpr>) -> Self {
        self.with(|step| step.ends_at = Some(time.into().0))
    }

    /// Replaces its natural length.
    pub fn length(self, time: impl Into<TimeExpr>) -> Self {
        self.with(|step| step.length = Some(time.into().0))
    }

    /// Makes it last until a time.
    pub fn until(self, time: impl Into<TimeExpr>) -> Self {
        self.with(|step| step.until = Some(time.into().0))
    }

    /// Lets the next step follow at its start, as `sync: Async` does.
    pub fn alongside(self) -> Self {
        self.with(|step| step.sync = SyncMode::Async)
    }

    /// Makes a gate give up that long after its start, and go to the step `next`.
    pub fn timeout(self, after: impl Into<TimeExpr>, next: &str) -> Self {
        let timeout = doc::Timeout { after: after.into().0, next: Some(next.into()) };
        self.with(|step| step.timeout = Some(timeout.into()))
    }
}
