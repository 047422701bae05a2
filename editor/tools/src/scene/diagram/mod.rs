//! A scene as nodes, ports and wires. The graph draws this, and edits use it to place nodes.

mod arrange;
mod changes;
mod columns;
mod summary;

use cuewire_shared::Point;
use cuewire_shared::doc::{Action, Name, Scene, Step, SyncMode, TimeText, Timing};
use cuewire_shared::time_expr::{TimeExpr, TimeRef};

pub use arrange::{arrange, first_spot, free_spot, is_settled, positions};
pub use changes::{changed_keys, changed_nodes, same_name};
pub use summary::{Summary, exit_label, summary};

pub use super::flow::{Outlet, flow_wires, node_of};

pub const NODE_WIDTH: f64 = 230.0;
pub const HEADER: f64 = 28.0;
pub const CONTENT: f64 = 50.0;
pub const ROW: f64 = 18.0;
pub const FOOT: f64 = 6.0;
/// From one column of nodes to the next.
pub const COLUMN: f64 = NODE_WIDTH + 60.0;

/// The outlet at which following plain wires from the start ends.
pub fn end_of_flow(scene: &Scene) -> Outlet {
    let onward = |outlet: &Outlet| {
        outlet.target(scene).filter(|name| scene.steps.contains_key(*name)).map(Outlet::next_of)
    };
    std::iter::successors(Some(Outlet::Start), onward)
        .take(scene.steps.len() + 1)
        .last()
        .unwrap_or(Outlet::Start)
}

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
        match (self, &step.sync, &step.action) {
            (Self::At, ..) => step.at.as_ref(),
            (Self::EndsAt, ..) => step.ends_at.as_ref(),
            (Self::Until, ..) => step.until.as_ref(),
            (Self::Length, ..) => step.length.as_ref(),
            (Self::For, SyncMode::For(delay), _) => Some(delay),
            (Self::Timeout, ..) => step.timeout.as_ref().map(|timeout| &timeout.after),
            (Self::Linger, _, Action::Say(say)) => say.linger.as_ref(),
            _ => None,
        }
    }

    pub fn of_timing(self, timing: &Timing) -> Option<&TimeText> {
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
        match (self, &mut step.action) {
            (Self::At, _) => step.at = time,
            (Self::EndsAt, _) => step.ends_at = time,
            (Self::Until, _) => step.until = time,
            (Self::Length, _) => step.length = time,
            (Self::For, _) => step.sync = time.map_or(SyncMode::Wait, SyncMode::For),
            (Self::Timeout, _) => {
                let next = step.timeout.take().and_then(|timeout| timeout.next);
                step.timeout = time.map(|after| cuewire_shared::doc::Timeout { after, next });
            }
            (Self::Linger, Action::Say(say)) => say.linger = time,
            _ => {}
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
    let is_instant = matches!(step.action, Action::Set(_) | Action::Branch(_) | Action::Goto(_));
    let takes_length = !is_instant && !step.action.is_gate(&Default::default());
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

pub fn node_height(scene: &Scene, name: &str) -> f64 {
    let Some(step) = scene.steps.get(name) else { return HEADER + 3.0 * ROW + 2.0 * FOOT };
    let rows = step.each_exit().count() - 1 + time_inputs(step).len().max(3);
    HEADER + CONTENT + rows as f64 * ROW + FOOT
}

/// The least x and the least y of some points.
pub fn top_left(points: impl IntoIterator<Item = Point>) -> Point {
    points.into_iter().reduce(|a, b| Point::new(a.x.min(b.x), a.y.min(b.y))).unwrap_or_default()
}
