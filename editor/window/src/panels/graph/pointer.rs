//! What clicks on the graph do, and where its drags begin and end.

use cuewire_shared::doc::Name;
use cuewire_workbench::{Command, Selection};
use egui::{PointerButton, Pos2, Response, Ui};

use super::add_node::AddNodePopup;
use super::drag::Drag;
use super::hit::{Hit, HitTest};
use super::ports::Port;
use super::{State, paint};
use crate::actions::Flow;
use crate::context::{Cx, ProblemIndex};

impl State {
    pub(super) fn interact(
        &mut self,
        ui: &Ui,
        cx: &mut Cx<'_>,
        hit_test: &HitTest<'_>,
        canvas: &Response,
        [pressed_at, at]: [Pos2; 2],
        problems: &ProblemIndex,
    ) {
        let modifiers = ui.input(|input| input.modifiers);
        if cx.drag_cancelled {
            self.drag = None;
        } else if canvas.drag_started_by(PointerButton::Primary) {
            self.drag = Some(Drag::begin(hit_test, pressed_at, modifiers, cx));
        } else if let Some(drag) = self.drag.take_if(|_| !canvas.dragged()) {
            self.add_node = drag.finish(hit_test, at, modifiers, cx);
        } else if canvas.clicked() || canvas.secondary_clicked() {
            let has_badge_here = |name: &&Name| {
                hit_test.model.find(name).is_some_and(|node| {
                    paint::badge_rect(hit_test.model.nodes[node].rect).expand(4.0).contains(at)
                })
            };
            self.explained = problems.nodes().find(has_badge_here).cloned();
            let hit = self.explained.clone().map_or_else(|| hit_test.hit(at), Hit::Node);
            select(cx, &hit, modifiers.shift || modifiers.command, canvas.secondary_clicked());
            if canvas.secondary_clicked() {
                self.menu = Some((hit, at));
            } else if canvas.double_clicked() {
                self.open(cx, hit, at);
            }
        }
    }

    /// What a double click does.
    fn open(&mut self, cx: &mut Cx<'_>, hit: Hit, at: Pos2) {
        match hit {
            Hit::Nothing => self.add_node = Some(AddNodePopup::new(at, None)),
            Hit::Wire(Selection::FlowWire(outlet)) => {
                self.add_node = Some(AddNodePopup::new(at, Some(Port::FlowOut(outlet))))
            }
            Hit::Node(name) => {
                let here = cx.bench.scene_name().clone();
                let step = cx.scene.steps.get(&name);
                let (scene, node) = match step.map_or(Flow::Next, |step| Flow::of(&step.action)) {
                    Flow::Template(used) => (used.scene.clone(), None),
                    Flow::Jump(goto) => (goto.scene.clone().unwrap_or(here), goto.step.clone()),
                    Flow::Next | Flow::Cases => (here, Some(name)),
                };
                cx.run(Command::Reveal { scene, node });
            }
            _ => {}
        }
    }
}

fn select(cx: &mut Cx<'_>, hit: &Hit, toggles: bool, keeps_many: bool) {
    let present = cx.bench.selection();
    let node = |name: &Name| match (toggles, keeps_many && present.nodes().contains(name)) {
        (_, true) => present.clone(),
        (true, _) => present.toggled(name),
        _ => Selection::node(name),
    };
    cx.run(Command::Select(match hit {
        Hit::Node(name) => node(name),
        Hit::Port(port) => port.node().map_or(Selection::Scene, |name| node(&name.into())),
        Hit::Wire(wire) => wire.clone(),
        Hit::GroupHeader(key) => Selection::Group(key.clone()),
        Hit::Nothing if toggles => present.clone(),
        Hit::Nothing => Selection::Scene,
    }));
}
