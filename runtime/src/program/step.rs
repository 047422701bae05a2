use cuewire_shared::doc::{Exit, Name, TextId};

use super::Origin;
use super::act::Act;
use super::formula::Formula;
use super::index::{Slot, StepIx};

#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub origin: Origin,
    pub id: TextId,
    /// Inside a use with shared memory, the id that it has in the used scene.
    pub shared_memory: Option<TextId>,
    pub act: Act,
    pub lane: Lane,
    pub is_gate: bool,
    pub anchor: Anchor,
    pub extent: Extent,
    pub follow: Follow,
    pub next: Option<StepIx>,
    /// Where each option or case leads.
    pub cases: Vec<Option<StepIx>>,
    pub timeout: Option<Box<(Formula, Option<StepIx>)>>,
    /// Off the flow, the step that it is wired after.
    pub after: Option<StepIx>,
    /// Whether some expression reads its visits.
    pub counted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lane {
    Flow,
    /// On the flow of a template that plays beside the scene's flow.
    SideFlow,
    Pinned,
}

#[derive(Clone, Debug, Default)]
pub(crate) enum Anchor {
    #[default]
    Wire,
    At(Box<Formula>),
    EndsAt(Box<Formula>),
}

#[derive(Clone, Debug, Default)]
pub(crate) enum Extent {
    #[default]
    Natural,
    Length(Box<Formula>),
    Until(Box<Formula>),
}

#[derive(Clone, Debug, Default)]
pub(crate) enum Follow {
    #[default]
    AtEnd,
    AtStart,
    After(Box<Formula>),
}

#[cfg(feature = "internal-tooling")]
impl Anchor {
    pub fn formula(&self) -> Option<&Formula> {
        match self {
            Self::At(formula) | Self::EndsAt(formula) => Some(formula),
            Self::Wire => None,
        }
    }
}

#[cfg(feature = "internal-tooling")]
impl Follow {
    pub fn delay(&self) -> Option<&Formula> {
        if let Self::After(delay) = self { Some(delay) } else { None }
    }
}

impl Step {
    pub fn new(origin: Origin, id: TextId, lane: Lane) -> Self {
        Self {
            origin,
            id,
            shared_memory: None,
            act: Act::Wait,
            lane,
            is_gate: false,
            anchor: Anchor::Wire,
            extent: Extent::Natural,
            follow: Follow::AtEnd,
            next: None,
            cases: Vec::new(),
            timeout: None,
            after: None,
            counted: false,
        }
    }

    pub fn name(&self) -> &Name {
        &self.origin.name
    }

    /// What its visits, its spent options and its picks are remembered by.
    pub fn memory_id(&self) -> &TextId {
        self.shared_memory.as_ref().unwrap_or(&self.id)
    }

    pub fn target(&self, exit: Exit) -> Option<StepIx> {
        match exit {
            Exit::Next => self.next,
            Exit::Case(index) => self.cases.get(index).copied().flatten(),
            Exit::Timeout => self.timeout.as_ref().and_then(|timeout| timeout.1),
        }
    }

    pub fn exits(&self) -> impl Iterator<Item = Exit> + use<> {
        let timeout = self.timeout.is_some().then_some(Exit::Timeout);
        let next = (!matches!(self.act, Act::Goto { .. })).then_some(Exit::Next);
        (0..self.cases.len()).map(Exit::Case).chain(next).chain(timeout)
    }

    /// Whether a stretch of the flow ends after it.
    pub fn is_fork(&self) -> bool {
        self.is_gate || self.act.facts().steers
    }

    /// Whether it lasts to the scene's end, having no length of its own and none given.
    #[cfg(feature = "internal-tooling")]
    pub fn is_open(&self) -> bool {
        use super::Length;
        let has_no_length = matches!(self.act.facts().length, Length::Open | Length::Looped);
        has_no_length && matches!(self.extent, Extent::Natural)
    }

    /// Its anchor's, its extent's, its wire's and its timeout's.
    #[cfg(feature = "internal-tooling")]
    pub fn formulas(&self) -> impl Iterator<Item = &Formula> {
        let extent = match &self.extent {
            Extent::Length(formula) | Extent::Until(formula) => Some(&**formula),
            Extent::Natural => None,
        };
        let timeout = self.timeout.as_deref().map(|(after, _)| after);
        [self.anchor.formula(), extent, self.follow.delay(), timeout].into_iter().flatten()
    }

    /// Whether the compiler made it, so that no event or timeline shows it.
    pub fn is_hidden(&self) -> bool {
        matches!(self.act, Act::Return(_) | Act::Linger(_))
    }

    /// Off the flow and placed by nothing, it never plays.
    pub fn is_adrift(&self) -> bool {
        self.lane == Lane::Pinned && self.after.is_none() && matches!(self.anchor, Anchor::Wire)
    }

    /// The times that decide when a wire leaves this step, which is `own`.
    pub fn for_each_follow_slot(&self, own: StepIx, visit: &mut impl FnMut(Slot)) {
        match &self.follow {
            Follow::AtEnd => visit(own.end()),
            Follow::AtStart => visit(own.start()),
            Follow::After(delay) => {
                visit(own.start());
                delay.for_each_slot(visit);
            }
        }
    }
}
