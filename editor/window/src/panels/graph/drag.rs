//! The drags of the graph. Each is only drawn until it is let go, and then makes one edit.

use std::collections::BTreeSet;

use cuewire_shared::doc::Name;
use cuewire_shared::time_expr::{Sign, Term, TimeExpr, TimeRef};
use cuewire_tools::scene::diagram::{Outlet, TimeField};
use cuewire_workbench::{Command, Edit, Selection};
use egui::{Modifiers, Pos2, Rect, Vec2};

use super::add_node::AddNodePopup;
use super::geometry::{HEADER, point};
use super::hit::{Hit, HitTest};
use super::model::{Model, Shift, Wire};
use super::ports::Port;
use crate::context::Cx;

/// Dragged nodes keep to this grid, so that wires come out straight.
const GRID: f32 = 10.0;

pub enum Drag {
    Nodes {
        nodes: BTreeSet<Name>,
        from: Pos2,
    },
    /// `lifted` is the wire that was picked up by one end.
    Wire {
        from: Port,
        lifted: Option<Selection>,
    },
    Box {
        from: Pos2,
        kept: BTreeSet<Name>,
    },
}

impl Drag {
    pub fn begin(hit_test: &HitTest<'_>, at: Pos2, modifiers: Modifiers, cx: &mut Cx<'_>) -> Self {
        let (selected, adds) = (cx.bench.selection().nodes(), modifiers.shift || modifiers.command);
        match hit_test.hit(at) {
            Hit::Port(port) => {
                match hit_test.model.wires.iter().rfind(|wire| wire.ports[1] == port) {
                    Some(wire) => {
                        Self::Wire { from: wire.ports[0].clone(), lifted: Some(wire.id.clone()) }
                    }
                    None => Self::Wire { from: port, lifted: None },
                }
            }
            Hit::Node(name) => {
                let others = selected.iter().filter(|_| adds || selected.contains(&name)).cloned();
                let nodes: BTreeSet<_> = others.chain([name.clone()]).collect();
                cx.run(Command::Select(Selection::of(nodes.clone())));
                Self::Nodes { nodes, from: at }
            }
            Hit::GroupHeader(key) => {
                let nodes = hit_test.model.groups[&key]
                    .iter()
                    .map(|node| hit_test.model.nodes[*node].name.clone())
                    .collect();
                cx.run(Command::Select(Selection::Group(key)));
                Self::Nodes { nodes, from: at }
            }
            Hit::Wire(_) | Hit::Nothing => {
                Self::Box { from: at, kept: if adds { selected.clone() } else { BTreeSet::new() } }
            }
        }
    }

    pub fn shift(&self, model: &Model, at: Pos2) -> Shift {
        let Self::Nodes { nodes, from } = self else { return Shift::NONE };
        let corner = nodes
            .first()
            .and_then(|name| model.find(name))
            .map_or(Vec2::ZERO, |node| model.nodes[node].rect.min.to_vec2());
        Shift {
            moved: model.marks(nodes),
            by: ((corner + (at - *from)) / GRID).round() * GRID - corner,
        }
    }

    /// The wire that a dragged step would drop into. A step that is wired in already stays so.
    pub fn wire_to_join(&self, hit_test: &HitTest<'_>, at: Pos2) -> Option<(Outlet, Name)> {
        let Self::Nodes { nodes, .. } = self else { return None };
        let step = nodes
            .first()
            .filter(|name| nodes.len() == 1 && hit_test.scene.steps.contains_key(name))?;
        let inlet = Port::FlowIn(step.clone());
        if hit_test.model.wires.iter().any(|wire| wire.ports[1] == inlet) {
            return None;
        }
        let fits = |wire: &Wire| wire.ports[0].is_flow() && wire.ports[0].node() != Some(step);
        match &hit_test.wire_near(at, HEADER, fits)?.id {
            Selection::FlowWire(outlet) => Some((outlet.clone(), step.clone())),
            _ => None,
        }
    }

    pub fn boxed(&self, model: &Model, at: Pos2) -> Option<Selection> {
        let Self::Box { from, kept } = self else { return None };
        let inside =
            model.nodes.iter().filter(|node| node.rect.intersects(Rect::from_two_pos(*from, at)));
        Some(Selection::of(inside.map(|node| node.name.clone()).chain(kept.iter().cloned())))
    }

    /// Returns the search to open, if a wire was dropped on empty space.
    pub fn finish(
        self,
        hit_test: &HitTest<'_>,
        at: Pos2,
        modifiers: Modifiers,
        cx: &mut Cx<'_>,
    ) -> Option<AddNodePopup> {
        match &self {
            Self::Nodes { nodes, .. } => {
                let shift = self.shift(hit_test.model, at);
                let places = nodes.iter().filter_map(|name| {
                    Some((
                        name.clone(),
                        point(hit_test.model.rect(hit_test.model.find(name)?, &shift).min),
                    ))
                });
                cx.run(Edit::MoveNodes(places.collect()));
                self.wire_to_join(hit_test, at)
                    .into_iter()
                    .for_each(|(outlet, step)| cx.run(Edit::Insert(outlet, step)));
            }
            Self::Box { .. } => self
                .boxed(hit_test.model, at)
                .into_iter()
                .for_each(|boxed| cx.run(Command::Select(boxed))),
            Self::Wire { from, lifted } => {
                let landing = hit_test.landing(from, at);
                let is_put_back = |wire: &Wire| {
                    Some(&wire.id) == lifted.as_ref() && Some(&wire.ports[1]) == landing.as_ref()
                };
                if hit_test.model.wires.iter().any(is_put_back) {
                    return None;
                }
                lifted.iter().filter_map(cut).for_each(|edit| cx.run(edit));
                match landing {
                    Some(to) => join(cx, from, &to, modifiers.shift)
                        .into_iter()
                        .for_each(|edit| cx.run(edit)),
                    None if lifted.is_none() && !hit_test.is_on_a_node(at) => {
                        return Some(AddNodePopup::new(at, Some(from.clone())));
                    }
                    None => {}
                }
            }
        }
        None
    }
}

pub fn cut(wire: &Selection) -> Option<Edit> {
    match wire {
        Selection::FlowWire(outlet) => Some(Edit::Wire(outlet.clone(), None)),
        Selection::TimeWire(wire) => Some(Edit::CutTimeWire(wire.clone())),
        _ => None,
    }
}

fn join(cx: &Cx<'_>, a: &Port, b: &Port, keeps_others: bool) -> Option<Edit> {
    match if a.is_input() { (b, a) } else { (a, b) } {
        (Port::FlowOut(outlet), Port::FlowIn(step)) => {
            Some(Edit::Wire(outlet.clone(), Some(step.clone())))
        }
        (Port::TimeOut(time), Port::TimeIn(node, field)) => Some(Edit::SetTime(
            node.clone(),
            *field,
            Some(wired_time(cx, node, *field, time, keeps_others).to_string().into()),
        )),
        _ => None,
    }
}

/// `time`, or with `keeps_others` the latest of it and what the field has.
fn wired_time(
    cx: &Cx<'_>,
    node: &str,
    field: TimeField,
    time: &TimeRef,
    keeps_others: bool,
) -> TimeExpr {
    let alone = |term| TimeExpr { terms: vec![(Sign::Plus, term)] };
    let new = alone(Term::Ref(time.clone()));
    let Some(old) = field
        .get(cx.scene, node)
        .filter(|_| keeps_others)
        .and_then(|text| TimeExpr::parse(text).ok())
    else {
        return new;
    };
    let others = match &old.terms[..] {
        [(Sign::Plus, Term::Max(options))] => options.clone(),
        _ => vec![old],
    };
    alone(Term::Max(
        others.into_iter().filter(|other| *other != new).chain([new.clone()]).collect(),
    ))
}
