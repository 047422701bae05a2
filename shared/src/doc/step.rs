use serde::{Deserialize, Serialize};

use super::action::Action;
use super::is_default;
use super::project::Settings;
use super::text::{Name, TextId, TimeText};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    pub action: Action,
    #[serde(default, skip_serializing_if = "is_default")]
    pub next: Option<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub at: Option<TimeText>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ends_at: Option<TimeText>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub length: Option<TimeText>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub until: Option<TimeText>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub sync: SyncMode,
    #[serde(default, skip_serializing_if = "is_default")]
    pub timeout: Option<Box<Timeout>>,
    /// `<scene>.<step>` if left out. Renaming a step writes its old id here.
    #[serde(default, skip_serializing_if = "is_default")]
    pub id: Option<TextId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub note: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tags: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub status: Option<Status>,
    /// For translators and actors.
    #[serde(default, skip_serializing_if = "is_default")]
    pub context: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub comments: Vec<Comment>,
}

record! {
    /// A reviewer's note on a step, with the moment that they were looking at.
    Comment {
        by: String,
        text: String,
        /// The scene that was played, if it is not the step's own.
        scene: Option<Name>,
        /// One of that scene's named takes, unless it was played as it is by default.
        take: Option<Name>,
        locale: Option<Name>,
        at: TimeText,
        /// It stays, unseen, so that a later file from the same reviewer does not bring it back.
        done: bool,
    }
}

/// How finished a step's text is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Status {
    Placeholder,
    Draft,
    Review,
    Final,
}

impl Status {
    pub const ALL: [Self; 4] = [Self::Placeholder, Self::Draft, Self::Review, Self::Final];

    /// As a table has it.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Placeholder => "placeholder",
            Self::Draft => "draft",
            Self::Review => "review",
            Self::Final => "final",
        }
    }
}

impl From<Action> for Step {
    fn from(action: Action) -> Self {
        Self { action, ..Self::default() }
    }
}

/// When `next` follows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum SyncMode {
    #[default]
    Wait,
    Async,
    For(TimeText),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Timeout {
    pub after: TimeText,
    /// The step's own `next` if left out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub next: Option<Name>,
}

/// One of the wires that can leave a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Exit {
    Next,
    /// An option of a `Choice` or a case of a `Branch` or a `Pick`, from 0.
    Case(usize),
    Timeout,
}

impl Step {
    /// Each exit that the step has, with the step that it is wired to.
    pub fn exits(&self) -> Vec<(Exit, Option<&Name>)> {
        self.each_exit().collect()
    }

    /// [`Self::exits`], without making a list of them.
    pub fn each_exit(&self) -> impl Iterator<Item = (Exit, Option<&Name>)> {
        let cases = (0..).map(Exit::Case).zip(self.action.cases().map(|case| case.next));
        let timeout = self.timeout.as_ref();
        let timeout = timeout.map(|timeout| (Exit::Timeout, timeout.next.as_ref()));
        let next = (Exit::Next, self.next.as_ref());
        std::iter::once(next).chain(cases).chain(timeout)
    }

    pub fn exit_mut(&mut self, exit: Exit) -> Option<&mut Option<Name>> {
        match exit {
            Exit::Next => Some(&mut self.next),
            Exit::Timeout => Some(&mut self.timeout.as_mut()?.next),
            Exit::Case(index) => self.action.case_next_mut(index),
        }
    }

    /// Whether it is a gate. A line that only the project's default would make one stays
    /// automatic if it is timed, so changing that default breaks no lead-in or caption.
    pub fn is_gate(&self, settings: &Settings, on_flow: bool) -> bool {
        let by_default = matches!(&self.action, Action::Say(say) if say.advance.is_none());
        let timed = self.length.is_some() || self.until.is_some() || self.ends_at.is_some();
        let beside = !on_flow || self.sync != SyncMode::Wait;
        self.action.is_gate(settings) && !(by_default && (timed || beside))
    }
}
