//! What is under the pointer.

use cuewire_shared::doc::{Name, Scene};
use cuewire_tools::scene::diagram::Outlet;
use cuewire_workbench::Selection;
use egui::{Pos2, Rect, vec2};

use super::geometry::GROUP_HEADER;
use super::model::{Model, Shift, Wire};
use super::ports::{Node, Port};

/// Below this zoom, nodes are plain boxes without ports.
pub const DETAIL_ZOOM: f32 = 0.34;
/// On screen, in points.
const REACH: f32 = 9.0;

#[derive(Clone, Debug, PartialEq)]
pub enum Hit {
    Nothing,
    Port(Port),
    Node(Name),
    Wire(Selection),
    GroupHeader(Name),
}

pub struct HitTest<'a> {
    pub model: &'a Model,
    pub scene: &'a Scene,
    pub zoom: f32,
}

impl HitTest<'_> {
    fn reach(&self) -> f32 {
        REACH / self.zoom.min(1.0)
    }

    fn node_near(&self, at: Pos2, margin: f32) -> Option<&Node> {
        self.model.nodes.iter().rfind(|node| node.rect.expand(margin).contains(at))
    }

    fn nearest_port(
        &self,
        node: &Node,
        at: Pos2,
        fits: impl Fn(&Port) -> bool,
    ) -> Option<(Port, f32)> {
        let ports = node.ports(self.scene).into_iter().filter(|(port, _)| fits(port));
        ports
            .map(|(port, offset)| (port, at.distance(node.rect.min + offset)))
            .min_by(|a, b| a.1.total_cmp(&b.1))
    }

    fn is_on_start(&self, at: Pos2) -> bool {
        self.model.start_rect(&Shift::NONE).expand(self.reach()).contains(at)
    }

    pub fn hit(&self, at: Pos2) -> Hit {
        let port =
            self.node_near(at, self.reach()).and_then(|node| self.nearest_port(node, at, |_| true));
        if let Some((port, _)) =
            port.filter(|(_, distance)| *distance <= self.reach() && self.zoom >= DETAIL_ZOOM)
        {
            return Hit::Port(port);
        } else if let Some(node) = self.node_near(at, 0.0) {
            return Hit::Node(node.name.clone());
        } else if self.is_on_start(at) {
            return Hit::Port(Port::FlowOut(Outlet::Start));
        } else if let Some(wire) =
            self.wire_near(at, self.reach() * 0.7, |_| self.zoom >= DETAIL_ZOOM)
        {
            return Hit::Wire(wire.id.clone());
        }
        let header = self.model.groups.iter().find(|(_, members)| {
            let rect = self.model.group_rect(members, &Shift::NONE);
            Rect::from_min_size(rect.min, vec2(rect.width(), GROUP_HEADER)).contains(at)
        });
        header.map_or(Hit::Nothing, |(key, _)| Hit::GroupHeader(key.clone()))
    }

    pub fn wire_near(&self, at: Pos2, within: f32, fits: impl Fn(&Wire) -> bool) -> Option<&Wire> {
        let (area, still) = (Rect::from_pos(at).expand(within), Shift::NONE);
        let wires = self.model.wires_in(area, &still).filter(|wire| fits(wire));
        let near = wires.filter_map(|wire| {
            Some((wire, self.model.route(wire, &Shift::NONE).distance(at, within)?))
        });
        near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(wire, _)| wire)
    }

    /// Where a wire from `from` would land: anywhere on a node will do, and the nearest port
    /// that fits is taken.
    pub fn landing(&self, from: &Port, at: Pos2) -> Option<Port> {
        let fits =
            |port: &Port| port.is_flow() == from.is_flow() && port.is_input() != from.is_input();
        let start = Port::FlowOut(Outlet::Start);
        if fits(&start) && self.is_on_start(at) {
            return Some(start);
        }
        let node = self.node_near(at, self.reach() * 1.5)?;
        // Only an option may lead back to its own step, as in a menu that repeats.
        let may_loop = matches!(from, Port::FlowOut(Outlet::Exit(_, exit)) if *exit != cuewire_shared::doc::Exit::Next);
        let (port, distance) = self.nearest_port(node, at, fits)?;
        (from.node() != Some(&node.name) || (may_loop && distance < self.reach() * 2.0))
            .then_some(port)
    }

    pub fn is_on_a_node(&self, at: Pos2) -> bool {
        self.node_near(at, self.reach() * 1.5).is_some()
    }
}
