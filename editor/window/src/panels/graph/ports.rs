//! A node's box, and where its ports are on it.

use cuewire_shared::doc::{ActionKind, Exit, Name, Scene};
use cuewire_shared::time_expr::{Edge, TimeRef};
use cuewire_tools::scene::diagram::{self, Outlet, TimeField};
use egui::{Pos2, Rect, Vec2, vec2};

use super::geometry::{CONTENT, HEADER, ROW, WIDTH};
use crate::actions;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Port {
    FlowIn(Name),
    FlowOut(Outlet),
    TimeIn(Name, TimeField),
    TimeOut(TimeRef),
}

impl Port {
    pub fn is_flow(&self) -> bool {
        matches!(self, Self::FlowIn(_) | Self::FlowOut(_))
    }

    pub fn is_input(&self) -> bool {
        matches!(self, Self::FlowIn(_) | Self::TimeIn(..))
    }

    pub fn node(&self) -> Option<&str> {
        match self {
            Self::FlowIn(node) | Self::TimeIn(node, _) => Some(node),
            Self::FlowOut(outlet) => outlet.step().map(Name::as_str),
            Self::TimeOut(time) => Some(diagram::node_of(&time.name)),
        }
    }

    /// Its accessible name, such as "blast: start".
    pub fn label(&self) -> String {
        let own = match self {
            Self::FlowOut(Outlet::Start) => return "Scene start".to_owned(),
            Self::FlowIn(_) => "in".to_owned(),
            Self::FlowOut(Outlet::Exit(_, Exit::Next)) => "next".to_owned(),
            Self::FlowOut(Outlet::Exit(_, Exit::Timeout)) => "timeout".to_owned(),
            Self::FlowOut(Outlet::Exit(_, Exit::Case(index))) => format!("exit {}", index + 1),
            Self::TimeIn(_, field) => field.label().to_owned(),
            Self::TimeOut(time) => time.edge.map_or("time", Edge::as_str).to_owned(),
        };
        format!("{}: {own}", self.node().unwrap_or_default())
    }
}

#[derive(Debug, PartialEq)]
pub struct Node {
    pub name: Name,
    pub rect: Rect,
    /// `None` for a timing.
    pub kind: Option<ActionKind>,
}

impl Node {
    pub fn new(scene: &Scene, name: Name, corner: Pos2) -> Self {
        let size = vec2(WIDTH, diagram::node_height(scene, &name) as f32);
        let kind = scene.steps.get(&name).map(|step| step.action.kind());
        Self { name, rect: Rect::from_min_size(corner, size), kind }
    }

    /// Each port, with its offset from the node's top left.
    pub fn ports(&self, scene: &Scene) -> Vec<(Port, Vec2)> {
        let name = &self.name;
        let row = |top: f32, index: usize| top + ROW * (index as f32 + 0.5);
        let inputs = |fields: &[TimeField], top: f32| -> Vec<_> {
            let fields = fields.iter().enumerate();
            fields
                .map(|(index, field)| {
                    (Port::TimeIn(name.clone(), *field), vec2(0.0, row(top, index)))
                })
                .collect()
        };
        let time = |edge| Port::TimeOut(TimeRef { edge, name: name.to_string() });
        let Some(step) = scene.steps.get(name) else {
            let mut ports = inputs(&TimeField::OF_TIMING, HEADER + diagram::FOOT as f32);
            ports.push((time(None), vec2(WIDTH, HEADER / 2.0)));
            return ports;
        };
        let exits = step.exits();
        let times_top = HEADER + CONTENT + ROW * (exits.len() - 1) as f32;
        let mut ports = inputs(&diagram::time_inputs(step), times_top);
        ports.push((Port::FlowIn(name.clone()), vec2(0.0, HEADER / 2.0)));
        let leads_on = actions::next_label(step).is_some();
        ports.extend(exits.iter().enumerate().filter(|_| leads_on).map(|(index, (exit, _))| {
            let y = index.checked_sub(1).map_or(HEADER / 2.0, |index| row(HEADER + CONTENT, index));
            (Port::FlowOut(Outlet::Exit(name.clone(), *exit)), vec2(WIDTH, y))
        }));
        ports.extend(
            Edge::ALL
                .into_iter()
                .enumerate()
                .map(|(index, edge)| (time(Some(edge)), vec2(WIDTH, row(times_top, index)))),
        );
        ports
    }
}
