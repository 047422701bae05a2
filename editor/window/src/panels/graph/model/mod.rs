//! Where the nodes, ports and wires are, in the graph's own coordinates.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use cuewire_shared::doc::{Exit, Name, Scene};
use cuewire_shared::time_expr::{Edge, TimeRef};
use cuewire_tools::scene::diagram::{self, Outlet, TimeField};
use cuewire_workbench::Selection;
use egui::{Pos2, Rect, Vec2, vec2};

use super::geometry::{GROUP_HEADER, HEADER, WIDTH, corner};
use super::ports::{Node, Port};
use super::route::Route;

/// An edit of more nodes than this is followed faster by starting anew.
const MOST_PATCHED: usize = 64;
const START_SIZE: Vec2 = vec2(diagram::START_WIDTH as f32, HEADER);

#[derive(Debug, PartialEq)]
pub struct Wire {
    /// What selecting it selects.
    pub id: Selection,
    pub ports: [Port; 2],
    /// Each end's node, which the scene's start has none of, and its offset from that.
    ends: [(Option<usize>, Vec2); 2],
    /// While neither of its nodes is dragged.
    bounds: Rect,
}

impl Wire {
    /// Time wires lie under flow wires; each comes with the node that it is written in.
    fn rank(&self) -> (bool, Option<usize>) {
        let is_flow = self.ports[0].is_flow();
        (is_flow, self.ends[usize::from(!is_flow)].0)
    }
}

#[derive(Debug, Default, PartialEq)]
pub struct Model {
    pub nodes: Vec<Node>,
    /// By rank.
    pub wires: Vec<Wire>,
    /// Each group's nodes.
    pub groups: BTreeMap<Name, Vec<usize>>,
    index: HashMap<Name, usize>,
    first: Option<usize>,
    /// Whether any node is arranged, and so has a place that depends on the others.
    is_arranged: bool,
}

/// Nodes that are being dragged, and how far.
#[derive(Default)]
pub struct Shift {
    /// By node; it may be empty.
    pub moved: Vec<bool>,
    pub by: Vec2,
}

impl Shift {
    pub const NONE: Self = Self { moved: Vec::new(), by: Vec2::ZERO };

    pub fn moves(&self, node: usize) -> bool {
        self.moved.get(node) == Some(&true)
    }
}

impl Model {
    pub fn new(scene: &Scene) -> Self {
        let places = diagram::positions(scene).into_iter();
        let nodes: Vec<_> = places.map(|(name, at)| Node::new(scene, name, corner(at))).collect();
        let index = nodes.iter().enumerate().map(|(index, node)| (node.name.clone(), index));
        let mut model = Self { index: index.collect(), nodes, ..Self::default() };
        model.is_arranged = !diagram::is_settled(scene);
        model.first = scene.start.as_ref().and_then(|start| model.find(start));
        let start = scene.start.as_ref().and_then(|to| model.flow_wire(scene, Outlet::Start, to));
        let (mut times, mut flow) = (Vec::new(), Vec::from_iter(start));
        for node in &model.nodes {
            times.extend(model.time_wires(scene, &node.name));
            flow.extend(model.flow_wires(scene, &node.name));
        }
        times.append(&mut flow);
        model.wires = times;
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

    /// Follows an edit of the scene that it was made of. Returns whether any node may look
    /// different from afar.
    pub fn follow(&mut self, old: &Scene, new: &Scene) -> bool {
        self.patch(old, new).unwrap_or_else(|| {
            *self = Self::new(new);
            true
        })
    }

    /// `None` if the edit goes beyond a few nodes and their wires.
    fn patch(&mut self, old: &Scene, new: &Scene) -> Option<bool> {
        let rewritten = diagram::changed_nodes(old, new)?;
        let moved = diagram::changed_keys(&old.layout, &new.layout, PartialEq::eq)?;
        if old.start != new.start || old.groups != new.groups || rewritten.len() > MOST_PATCHED {
            return None;
        }
        let (mut reshaped, mut has_changed) = (vec![false; self.nodes.len()], false);
        for name in moved.iter().chain(&rewritten) {
            let index = self.find(name)?;
            let at = new.layout.get(name).map_or(self.nodes[index].rect.min, |at| corner(*at));
            let node = Node::new(new, (*name).clone(), at);
            has_changed |= node != self.nodes[index];
            reshaped[index] |= node != self.nodes[index] || node.ports(old) != node.ports(new);
            self.nodes[index] = node;
        }
        let mut is_rewired = false;
        for name in rewritten {
            let (times, flow) = (self.time_wires(new, name), self.flow_wires(new, name));
            for (is_flow, wires) in [(false, times), (true, flow)] {
                let rank = (is_flow, self.find(name));
                let first = self.wires.partition_point(|wire| wire.rank() < rank);
                let own = first..self.wires.partition_point(|wire| wire.rank() <= rank);
                let before = self.wires[own.clone()].iter().map(|wire| &wire.ports);
                is_rewired |= before.ne(wires.iter().map(|wire| &wire.ports));
                self.wires.splice(own, wires);
            }
        }
        if self.is_arranged && (has_changed || is_rewired || reshaped.contains(&true)) {
            return None;
        }
        for place in 0..self.wires.len() {
            let Wire { id, ports, ends, .. } = &self.wires[place];
            if ends.iter().any(|(node, _)| node.is_some_and(|node| reshaped[node])) {
                self.wires[place] = self.wire(new, id.clone(), ports.clone())?;
            }
        }
        Some(has_changed)
    }

    fn wire(&self, scene: &Scene, id: Selection, ports: [Port; 2]) -> Option<Wire> {
        let ends = [self.locate(scene, &ports[0])?, self.locate(scene, &ports[1])?];
        let wire = Wire { id, ports, ends, bounds: Rect::NOTHING };
        Some(Wire { bounds: self.route(&wire, &Shift::NONE).bounds(), ..wire })
    }

    fn flow_wire(&self, scene: &Scene, from: Outlet, to: &Name) -> Option<Wire> {
        let ports = [Port::FlowOut(from.clone()), Port::FlowIn(to.clone())];
        self.wire(scene, Selection::FlowWire(from), ports)
    }

    /// Those that leave a node.
    fn flow_wires(&self, scene: &Scene, node: &Name) -> Vec<Wire> {
        let exits = scene.steps.get(node).into_iter().flat_map(|step| step.exits());
        let wire = |(exit, to): (_, Option<_>)| {
            self.flow_wire(scene, Outlet::Exit(node.clone(), exit), to?)
        };
        exits.filter_map(wire).collect()
    }

    /// Those that lead into a node.
    fn time_wires(&self, scene: &Scene, node: &Name) -> Vec<Wire> {
        let step = scene.steps.get(node);
        let fields: &[_] = if step.is_some() { &TimeField::OF_STEP } else { &TimeField::OF_TIMING };
        let wires = fields.iter().filter_map(|field| {
            let text = step.map_or_else(|| field.get(scene, node), |step| field.of_step(step))?;
            Some(diagram::wires_into(node, *field, text))
        });
        let wires = wires.flatten().filter_map(|wire| {
            // A time inside a template comes out of its `Use`.
            let name = diagram::node_of(&wire.from.name).to_owned();
            let edge = wire.from.edge.or((name != wire.from.name).then_some(Edge::Start));
            let ports =
                [Port::TimeOut(TimeRef { edge, name }), Port::TimeIn(node.clone(), wire.field)];
            self.wire(scene, Selection::TimeWire(wire), ports)
        });
        wires.collect()
    }

    /// By node, whether it is one of these.
    pub fn marks(&self, names: &BTreeSet<Name>) -> Vec<bool> {
        let mut marks = vec![false; self.nodes.len()];
        names.iter().filter_map(|name| self.find(name)).for_each(|node| marks[node] = true);
        marks
    }

    /// The wires that may cross `area`.
    pub fn wires_in<'a>(&'a self, area: Rect, shift: &Shift) -> impl Iterator<Item = &'a Wire> {
        self.wires.iter().filter(move |wire| {
            let is_dragged =
                |(node, _): &(Option<_>, _)| node.is_some_and(|node| shift.moves(node));
            match wire.ends.iter().any(is_dragged) {
                true => self.route(wire, shift).bounds().intersects(area),
                false => wire.bounds.intersects(area),
            }
        })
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

    pub fn rect(&self, node: usize, shift: &Shift) -> Rect {
        let rect = self.nodes[node].rect;
        if shift.moves(node) { rect.translate(shift.by) } else { rect }
    }

    /// The flag that the flow starts from: beside the first step, or where that would go.
    pub fn start_rect(&self, shift: &Shift) -> Rect {
        let places = self.nodes.iter().map(|node| super::geometry::point(node.rect.min));
        let beside = match self.first {
            Some(first) => self.rect(first, shift).min,
            None => corner(diagram::first_spot(places)),
        };
        Rect::from_min_size(beside - vec2(diagram::START_LEAD as f32, 0.0), START_SIZE)
    }

    /// What a wire's end is on.
    fn holder(&self, node: Option<usize>, shift: &Shift) -> Rect {
        node.map_or_else(|| self.start_rect(shift), |node| self.rect(node, shift))
    }

    pub fn ends(&self, wire: &Wire, shift: &Shift) -> [Pos2; 2] {
        wire.ends.map(|(node, offset)| self.holder(node, shift).min + offset)
    }

    pub fn route(&self, wire: &Wire, shift: &Shift) -> Route {
        Route::between(self.ends(wire, shift), wire.ends.map(|(node, _)| self.holder(node, shift)))
    }

    pub fn group_rect(&self, members: &[usize], shift: &Shift) -> Rect {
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

#[cfg(test)]
mod tests;
