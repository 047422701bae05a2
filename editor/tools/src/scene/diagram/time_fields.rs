//! The fields that hold times, and the wires that lead into them.

use cuewire_shared::doc::{Action, Name, Scene, Step, SyncMode, TimeText, Timeout, Timing};
use cuewire_shared::time_expr::{TimeExpr, TimeRef};

/// A field of a step or a timing that holds a time expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum TimeField {
    At,
    EndsAt,
    Until,
    Length,
    For,
    Timeout,
    Linger,
    Base,
    Add,
    Subtract,
}

impl TimeField {
    pub const OF_STEP: [Self; 7] =
        [Self::At, Self::EndsAt, Self::Until, Self::Length, Self::For, Self::Timeout, Self::Linger];
    pub const OF_TIMING: [Self; 3] = [Self::Base, Self::Add, Self::Subtract];

    /// As an artist reads it.
    pub fn label(self) -> &'static str {
        match self {
            Self::At => "starts at",
            Self::EndsAt => "ends at",
            Self::Until => "lasts until",
            Self::Length => "lasts for",
            Self::For => "next after",
            Self::Timeout => "times out after",
            Self::Linger => "lingers until",
            Self::Base => "base",
            Self::Add => "add",
            Self::Subtract => "subtract",
        }
    }

    pub fn of_step(self, step: &Step) -> Option<&TimeText> {
        match self {
            Self::At => step.at.as_ref(),
            Self::EndsAt => step.ends_at.as_ref(),
            Self::Until => step.until.as_ref(),
            Self::Length => step.length.as_ref(),
            Self::For => {
                if let SyncMode::For(delay) = &step.sync {
                    Some(delay)
                } else {
                    None
                }
            }
            Self::Timeout => step.timeout.as_ref().map(|timeout| &timeout.after),
            Self::Linger => {
                if let Action::Say(say) = &step.action {
                    say.linger.as_ref()
                } else {
                    None
                }
            }
            Self::Base | Self::Add | Self::Subtract => None,
        }
    }

    fn of_timing(self, timing: &Timing) -> Option<&TimeText> {
        match self {
            Self::Base => timing.base.as_ref(),
            Self::Add => timing.add.as_ref(),
            Self::Subtract => timing.subtract.as_ref(),
            _ => None,
        }
    }

    pub fn get<'a>(self, scene: &'a Scene, node: &str) -> Option<&'a TimeText> {
        match Self::OF_TIMING.contains(&self) {
            true => self.of_timing(scene.timings.get(node)?),
            false => self.of_step(scene.steps.get(node)?),
        }
    }

    /// Sets the field, and clears those that cannot stand beside it.
    pub fn set_on_step(self, step: &mut Step, time: Option<TimeText>) {
        match self {
            _ if time.is_none() => {}
            Self::At => step.ends_at = None,
            Self::EndsAt => (step.at, step.until) = (None, None),
            Self::Until => (step.length, step.ends_at) = (None, None),
            Self::Length => step.until = None,
            _ => {}
        }
        match self {
            Self::At => step.at = time,
            Self::EndsAt => step.ends_at = time,
            Self::Until => step.until = time,
            Self::Length => step.length = time,
            Self::For => step.sync = time.map_or(SyncMode::Wait, SyncMode::For),
            Self::Timeout => {
                let next = step.timeout.take().and_then(|timeout| timeout.next);
                step.timeout = time.map(|after| Timeout { after, next }.into());
            }
            Self::Linger => {
                if let Action::Say(say) = &mut step.action {
                    say.linger = time;
                }
            }
            Self::Base | Self::Add | Self::Subtract => {}
        }
    }

    pub fn set(self, scene: &mut Scene, node: &str, time: Option<TimeText>) {
        match (scene.timings.get_mut(node), self) {
            (Some(timing), Self::Base) => timing.base = time,
            (Some(timing), Self::Add) => timing.add = time,
            (Some(timing), Self::Subtract) => timing.subtract = time,
            _ => scene
                .step_mut(node)
                .into_iter()
                .for_each(|step| self.set_on_step(step, time.clone())),
        }
    }
}

/// A time that one node's field reads from another.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TimeWire {
    pub from: TimeRef,
    pub to: Name,
    pub field: TimeField,
}

/// Each time field that is set, with its node.
pub fn time_fields(scene: &Scene) -> impl Iterator<Item = (&Name, TimeField, &TimeText)> {
    let steps = scene.steps.iter().flat_map(|(name, step)| {
        TimeField::OF_STEP
            .into_iter()
            .filter_map(move |field| Some((name, field, field.of_step(step)?)))
    });
    steps.chain(scene.timings.iter().flat_map(|(name, timing)| {
        TimeField::OF_TIMING
            .into_iter()
            .filter_map(move |field| Some((name, field, field.of_timing(timing)?)))
    }))
}

/// The wires into one field.
pub fn wires_into(to: &Name, field: TimeField, text: &str) -> Vec<TimeWire> {
    let expr = TimeExpr::parse(text).unwrap_or_default();
    let wire = |from: &TimeRef| TimeWire { from: from.clone(), to: to.clone(), field };
    expr.refs().into_iter().map(wire).collect()
}

pub fn time_wires(scene: &Scene) -> Vec<TimeWire> {
    time_fields(scene).flat_map(|(to, field, text)| wires_into(to, field, text)).collect()
}

/// The time inputs that a step's node shows: those that apply to it, and any that are set.
pub fn time_inputs(step: &Step) -> Vec<TimeField> {
    let takes_length = !step.action.is_logic() && !step.action.is_gate(&Default::default());
    let applies = |field: &TimeField| match field {
        TimeField::At => true,
        TimeField::EndsAt | TimeField::Until | TimeField::Length => takes_length,
        _ => false,
    };
    TimeField::OF_STEP
        .into_iter()
        .filter(|field| applies(field) || field.of_step(step).is_some())
        .collect()
}
