use serde::{Deserialize, Serialize};

use super::dialogue::{Advance, Choice, Say};
use super::is_default;
use super::logic::{Branch, Call, Goto, Set, Use, WaitFor};
use super::project::Settings;
use super::staging::{Animate, Camera, Fade, Letterbox, Move, Place, Show, Sound};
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
    pub timeout: Option<Timeout>,
    /// `<scene>.<step>` if left out. Renaming a step writes its old id here.
    #[serde(default, skip_serializing_if = "is_default")]
    pub id: Option<TextId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub note: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tags: Vec<String>,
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

macro_rules! actions {
    ($($name:ident),*) => {
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        pub enum Action {
            #[default]
            Wait,
            $($name($name),)*
        }

        /// An [`Action`] without its fields.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum ActionKind { $($name,)* Wait }

        impl Action {
            pub fn kind(&self) -> ActionKind {
                match self {
                    Self::Wait => ActionKind::Wait,
                    $(Self::$name(_) => ActionKind::$name,)*
                }
            }
        }

        impl ActionKind {
            pub const ALL: &[Self] = &[$(Self::$name,)* Self::Wait];

            /// As a file spells it.
            pub fn as_str(self) -> &'static str {
                match self {
                    Self::Wait => "Wait",
                    $(Self::$name => stringify!($name),)*
                }
            }

            /// The action with every field at its default.
            pub fn blank(self) -> Action {
                match self {
                    Self::Wait => Action::Wait,
                    $(Self::$name => Action::$name($name::default()),)*
                }
            }
        }
    };
}

actions!(
    Say, Choice, Sound, Move, Place, Show, Animate, Camera, Fade, Letterbox, WaitFor, Set, Branch,
    Call, Use, Goto
);

impl Action {
    /// Whether it ends when the player or the game says so.
    pub fn is_gate(&self, settings: &Settings) -> bool {
        match self {
            Self::Say(say) => say.advance.unwrap_or(settings.advance) == Advance::Click,
            Self::Call(call) => call.wait,
            Self::Choice(_) | Self::WaitFor(_) => true,
            _ => false,
        }
    }

    /// Whether it can stand only on the flow, whatever its fields and the project's settings say.
    pub fn belongs_on_flow(&self) -> bool {
        use Action::*;
        matches!(self, Choice(_) | WaitFor(_) | Set(_) | Branch(_) | Goto(_))
    }

    /// Whether it has no length of its own, and so lasts to the scene's end.
    pub fn is_open(&self) -> bool {
        match self {
            Self::Show(_) => true,
            Self::Sound(sound) => sound.looped,
            Self::Animate(animate) => animate.looped,
            _ => false,
        }
    }
}

/// One of the wires that can leave a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Exit {
    Next,
    /// An option of a `Choice` or a case of a `Branch`, from 0.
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
        let (options, cases): (&[_], &[_]) = match &self.action {
            Action::Choice(choice) => (&choice.options, &[]),
            Action::Branch(branch) => (&[], &branch.cases),
            _ => (&[], &[]),
        };
        let cases =
            options.iter().map(|o| o.next.as_ref()).chain(cases.iter().map(|c| c.next.as_ref()));
        let cases = (0..).map(Exit::Case).zip(cases);
        let timeout = self.timeout.as_ref();
        let timeout = timeout.map(|timeout| (Exit::Timeout, timeout.next.as_ref()));
        let next = (Exit::Next, self.next.as_ref());
        std::iter::once(next).chain(cases).chain(timeout)
    }

    pub fn exit_mut(&mut self, exit: Exit) -> Option<&mut Option<Name>> {
        match (exit, &mut self.action) {
            (Exit::Next, _) => Some(&mut self.next),
            (Exit::Timeout, _) => Some(&mut self.timeout.as_mut()?.next),
            (Exit::Case(i), Action::Choice(choice)) => Some(&mut choice.options.get_mut(i)?.next),
            (Exit::Case(i), Action::Branch(branch)) => Some(&mut branch.cases.get_mut(i)?.next),
            (Exit::Case(_), _) => None,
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
