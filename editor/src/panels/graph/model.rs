//! Where the nodes, ports and wires are, in the graph's own coordinates.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use cuewire_shared::doc::{Action, ActionKind, Exit, Name, Scene};
use cuewire_shared::time_expr::{Edge, TimeRef};
use egui::{Pos2, Rect, Vec2, pos2, vec2};

use super::route::Route;
use crate::diagram::{self, Outlet, TimeField};
use crate::workbench::Selection;

pub const WIDTH: f32 = diagram::NODE_WIDTH as f32;
pub const HEADER: f32 = diagram::HEADER as f32;
pub const CONTENT: f32 = diagram::CONTENT as f32;
pub const ROW: f32 = diagram::ROW as f32;
pub const GROUP_HEADER: f32 = 30.0;
const START_SIZE: Vec2 = vec2(64.0, HEADER);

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

pub struct Node {
    pub name: Name,
    pub rect: Rect,
    /// `None` for a timing.
    pub kind: Option<ActionKind>,
}

impl Node {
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
        let leads_on = !matches!(step.action, Action::Goto(_)) || step.next.is_some();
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

pub struct Wire {
    /// What selecting it selects.
    pub id: Selection,
    pub ports: [Port; 2],
    /// Each end's node, which the scene's start has none of, and its offset from that.
    ends: [(Option<usize>, Vec2); 2],
}

#[derive(Default)]
pub struct Model {
    pub nodes: Vec<Node>,
    pub wires: Vec<Wire>,
    /// The ports that have a wire.
    pub wired: std::collections::HashSet<Port>,
    /// Each group's nodes.
    pub groups: BTreeMap<Name, Vec<usize>>,
    index: HashMap<Name, usize>,
    first: Option<usize>,
}

/// Nodes that are being dragged, and how far.
pub struct Shift<'a> {
    pub nodes: &'a BTreeSet<Name>,
    pub by: Vec2,
}

impl Shift<'_> {
    pub const NONE: Shift<'static> = Shift { nodes: &BTreeSet::new(), by: Vec2::ZERO };
}

impl Model {
    pub fn new(scene: &Scene) -> Self {
        let nodes = diagram::positions(scene).into_iter().map(|(name, at)| Node {
            rect: Rect::from_min_size(
                pos2(at.x as f32, at.y as f32),
                vec2(WIDTH, diagram::node_height(scene, &name) as f32),
            ),
            kind: scene.steps.get(&name).map(|step| step.action.kind()),
            name,
        });
        let mut model = Self { nodes: nodes.collect(), ..Self::default() };
        model.index = model
            .nodes
            .iter()
            .enumerate()
            .map(|(index, node)| (node.name.clone(), index))
            .collect();
        model.first = scene.start.as_ref().and_then(|start| model.find(start));
        let flow = diagram::flow_wires(scene).map(|(from, to)| {
            (Selection::FlowWire(from.clone()), [Port::FlowOut(from), Port::FlowIn(to.clone())])
        });
        let times = diagram::time_wires(scene).into_iter().map(|wire| {
            // A time inside a template comes out of its `Use`.
            let node = diagram::node_of(&wire.from.name).to_owned();
            let edge = wire.from.edge.or((node != wire.from.name).then_some(Edge::Start));
            let ports = [
                Port::TimeOut(TimeRef { edge, name: node }),
                Port::TimeIn(wire.to.clone(), wire.field),
            ];
            (Selection::TimeWire(wire), ports)
        });
        let wires = times.chain(flow).filter_map(|(id, ports)| {
            Some(Wire {
                id,
                ends: [model.locate(scene, &ports[0])?, model.locate(scene, &ports[1])?],
                ports,
            })
        });
        model.wires = wires.collect();
        model.wired = model.wires.iter().flat_map(|wire| wire.ports.clone()).collect();
        let members =
            |names: &[Name]| names.iter().filter_map(|name| model.find(name)).collect::<Vec<_>>();
        model.groups = scene
            .groups
            .iter()
            .map(|(key, group)| (key.clone(), members(&group.nodes)))
            .filter(|(_, m)| !m.is_empty())
            .collect();
        model
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.index.get(name).copied()
    }

    fn locate(&self, scene: &Scene, port: &Port) -> Option<(Option<usize>, Vec2)> {
        let Some(name) = port.node() else {
            return Some((None, vec2(START_SIZE.x, START_SIZE.y / 2.0)));
        };
        let node = self.find(name)?;
        let offset = match port {
            Port::FlowIn(_) => self.nodes[node].kind.map(|_| vec2(0.0, HEADER / 2.0))?,
            Port::FlowOut(Outlet::Exit(_, Exit::Next)) => vec2(WIDTH, HEADER / 2.0),
            _ => self.nodes[node].ports(scene).into_iter().find(|(found, _)| found == port)?.1,
        };
        Some((Some(node), offset))
    }

    pub fn port_at(&self, scene: &Scene, port: &Port) -> Option<Pos2> {
        self.locate(scene, port).map(|(node, offset)| self.holder(node, &Shift::NONE).min + offset)
    }

    pub fn rect(&self, node: usize, shift: &Shift<'_>) -> Rect {
        let Node { name, rect, .. } = &self.nodes[node];
        if shift.nodes.contains(name) { rect.translate(shift.by) } else { *rect }
    }

    /// The flag that the flow starts from: beside the first step, or where that would go.
    pub fn start_rect(&self, shift: &Shift<'_>) -> Rect {
        let corner = || {
            let spot = diagram::first_spot(
                self.nodes.iter().map(|node| super::drag::point(node.rect.min)),
            );
            pos2(spot.x as f32, spot.y as f32)
        };
        let beside = self.first.map_or_else(corner, |first| self.rect(first, shift).min);
        Rect::from_min_size(beside - vec2(START_SIZE.x + 36.0, 0.0), START_SIZE)
    }

    /// What a wire's end is on.
    fn holder(&self, node: Option<usize>, shift: &Shift<'_>) -> Rect {
        node.map_or_else(|| self.start_rect(shift), |node| self.rect(node, shift))
    }

    pub fn route(&self, wire: &Wire, shift: &Shift<'_>) -> Route {
        let nodes = wire.ends.map(|(node, _)| self.holder(node, shift));
        Route::between([0, 1].map(|end| nodes[end].min + wire.ends[end].1), nodes)
    }

    pub fn group_rect(&self, members: &[usize], shift: &Shift<'_>) -> Rect {
        let inside = members
            .iter()
            .fold(Rect::NOTHING, |all, node| all.union(self.rect(*node, shift)))
            .expand(16.0);
        inside.with_min_y(inside.top() - GROUP_HEADER + 6.0)
    }

    /// Around the named nodes, or with none named around all.
    pub fn bounds(&self, names: &BTreeSet<Name>) -> Rect {
        if names.is_empty() {
            let groups = self.groups.values().map(|members| self.group_rect(members, &Shift::NONE));
            return self
                .nodes
                .iter()
                .map(|node| node.rect)
                .chain(groups)
                .fold(self.start_rect(&Shift::NONE), Rect::union);
        }
        names
            .iter()
            .filter_map(|name| self.find(name))
            .fold(Rect::NOTHING, |all, node| all.union(self.nodes[node].rect))
    }
}
