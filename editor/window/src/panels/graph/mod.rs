//! The Graph panel: steps and timings as nodes, joined by flow wires and time wires.

mod add_node;
mod drag;
mod geometry;
mod hit;
mod menus;
mod minimap;
mod model;
mod node;
mod paint;
mod pointer;
mod ports;
mod route;
mod view;
mod zoomed_out;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use cuewire_shared::Point;
use cuewire_shared::doc::{Name, Scene};
use cuewire_workbench::Selection;
use egui::{Pos2, Rect, Response, Sense, Stroke, StrokeKind, Ui, UiBuilder, vec2};

use crate::context::{Cx, ProblemIndex, Verb};
use crate::{icons, widgets};
use add_node::AddNodePopup;
use drag::Drag;
use hit::{Hit, HitTest};
use minimap::Minimap;
use model::{Model, Shift};
use paint::Canvas;
pub(super) use view::View;

/// A scene opens no smaller than this, at its start, even if it then does not fit.
const OPENING_ZOOM: f32 = 0.45;

#[derive(Default)]
pub struct GraphPanel {
    /// With the scene that it was made of.
    model: Option<(Arc<Scene>, Model, Minimap)>,
    /// Where it was last shown.
    panel: Option<Rect>,
    pub(super) views: BTreeMap<Name, View>,
    state: State,
}

#[derive(Default)]
struct State {
    drag: Option<Drag>,
    add_node: Option<AddNodePopup>,
    /// What was right-clicked, and where in the graph.
    menu: Option<(Hit, Pos2)>,
    /// The node whose problems are shown.
    explained: Option<Name>,
    /// In the graph, while it is over the panel.
    pointer: Option<Pos2>,
    revealed: u64,
}

impl GraphPanel {
    /// Where pasted nodes should go: under the pointer, if it is over the graph.
    pub fn paste_spot(&self) -> Option<Point> {
        self.state.pointer.map(geometry::point)
    }

    pub fn node_at_pointer(&self) -> Option<&Name> {
        let ((_, model, _), at) = self.model.as_ref().zip(self.state.pointer)?;
        model.nodes.iter().rfind(|node| node.rect.contains(at)).map(|node| &node.name)
    }

    /// Where in the window the graph was last shown, and at what zoom.
    pub fn shown(&self, scene: &Name) -> Option<(Rect, f32)> {
        Some((self.panel?, self.views.get(scene)?.zoom))
    }

    /// Where in the window a node of the open scene is.
    pub fn node_rect(&self, scene: &Name, node: &str) -> Option<Rect> {
        let (_, model, _) = self.model.as_ref()?;
        Some(self.views.get(scene)?.to_screen(self.panel?) * model.nodes[model.find(node)?].rect)
    }

    fn refresh(&mut self, scene: &Arc<Scene>) {
        match &mut self.model {
            Some((of, ..)) if Arc::ptr_eq(of, scene) => {}
            Some((of, model, minimap)) => {
                let old = std::mem::replace(of, scene.clone());
                if model.follow(&old, scene) {
                    *minimap = Minimap::new(model);
                }
            }
            None => {
                let model = Model::new(scene);
                let minimap = Minimap::new(&model);
                self.model = Some((scene.clone(), model, minimap));
            }
        }
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        let Some(scene) = cx.bench.scene() else {
            return widgets::empty_hint(
                ui,
                cx.theme,
                icons::FILM_SLATE,
                "Add a scene in the Scenes panel.",
            );
        };
        self.refresh(scene);
        let (panel, problems) = (*self.panel.insert(ui.max_rect()), cx.problems);
        let Self { model: Some((_, model, minimap)), views, state, .. } = self else { return };
        let canvas = ui.interact(panel, ui.id().with("canvas"), Sense::CLICK | Sense::DRAG);
        widgets::name(&canvas, "Graph canvas");
        let view = views
            .entry(cx.bench.scene_name().clone())
            .or_insert_with(|| opening_view(model, panel));
        state.move_view(ui, cx, model, view, &canvas);
        let hit_test = HitTest { model, scene, zoom: view.zoom };
        let to_screen = view.to_screen(panel);
        let pointer = ui.ctx().pointer_latest_pos().map(|at| to_screen.inverse() * at);
        state.pointer = pointer.filter(|_| canvas.contains_pointer());
        if let Some(at) = pointer {
            let pressed_at = ui
                .input(|input| input.pointer.press_origin())
                .map_or(at, |origin| to_screen.inverse() * origin);
            state.interact(ui, cx, &hit_test, &canvas, [pressed_at, at], problems);
        }
        state.paint(ui, cx, &hit_test, (panel, to_screen), pointer.unwrap_or_default(), problems);
        if model.nodes.is_empty() && state.add_node.is_none() {
            let hint =
                "Double-click here to add the first step,\nor type a line in the Script panel.";
            ui.scope_builder(UiBuilder::new().max_rect(panel), |ui| {
                widgets::empty_hint(ui, cx.theme, icons::CURSOR_CLICK, hint)
            });
        }
        minimap.show(ui, cx.theme, panel, view);
        menus::toolbar(ui, cx, panel);
        state.popups(ui, cx, model, &canvas, to_screen, problems);
    }
}

fn opening_view(model: &Model, panel: Rect) -> View {
    let (all, start) = (model.bounds(&BTreeSet::new()), model.start_rect(&Shift::NONE));
    let mut view = View::fitting(all, panel);
    if model.nodes.is_empty() {
        view.centre = start.min + panel.size() / 2.0 - vec2(30.0, 70.0);
    } else if view.zoom < OPENING_ZOOM {
        view = View {
            zoom: OPENING_ZOOM,
            centre: all.min + (panel.size() / 2.0 - vec2(16.0, 46.0)) / OPENING_ZOOM,
        };
        view.bring_into_view(start, panel, 0.0);
    }
    view
}

impl State {
    fn move_view(
        &mut self,
        ui: &Ui,
        cx: &Cx<'_>,
        model: &Model,
        view: &mut View,
        canvas: &Response,
    ) {
        view.steer(ui, canvas);
        let selected = cx.bench.selection().nodes();
        if cx.is_invoked(Verb::Frame) {
            *view = View::fitting(model.bounds(selected), canvas.rect);
        }
        if std::mem::replace(&mut self.revealed, cx.bench.counters().reveal) != self.revealed
            && !selected.is_empty()
        {
            view.bring_into_view(model.bounds(selected), canvas.rect, minimap::ROOM);
        }
        if let Some(pointer) = ui.ctx().pointer_latest_pos().filter(|_| self.drag.is_some()) {
            view.follow_edge(ui, pointer, canvas.rect);
        }
        if cx.is_invoked(Verb::AddStep) {
            let after =
                cx.bench.selection().only_node().filter(|name| cx.scene.steps.contains_key(name));
            let is_on_toolbar = ui
                .ctx()
                .pointer_latest_pos()
                .is_some_and(|at| menus::toolbar_rect(canvas.rect).contains(at));
            self.add_node = Some(match after {
                Some(step) => {
                    AddNodePopup::after(step, model.bounds(selected).right_top() + vec2(60.0, 14.0))
                }
                None => AddNodePopup::new(
                    self.pointer.filter(|_| !is_on_toolbar).unwrap_or(view.centre),
                    None,
                ),
            });
        }
    }

    fn paint(
        &self,
        ui: &Ui,
        cx: &Cx<'_>,
        hit_test: &HitTest<'_>,
        (panel, to_screen): (Rect, egui::emath::TSTransform),
        at: Pos2,
        problems: &ProblemIndex,
    ) {
        let (model, drag) = (hit_test.model, self.drag.as_ref());
        let hovered = self
            .pointer
            .filter(|_| drag.is_none() && hit_test.zoom >= hit::DETAIL_ZOOM)
            .map(|at| hit_test.hit(at));
        let (hot_port, hot_wire, lifted) = match (drag, hovered) {
            (Some(Drag::Wire { from, lifted }), _) => {
                (hit_test.landing(from, at), None, lifted.as_ref())
            }
            (Some(drag), _) => (
                None,
                drag.wire_to_join(hit_test, at).map(|(outlet, _)| Selection::FlowWire(outlet)),
                None,
            ),
            (_, Some(Hit::Port(port))) => (Some(port), None, None),
            (_, Some(Hit::Wire(wire))) => (None, Some(wire), None),
            _ => (None, None, None),
        };
        let boxed = drag.and_then(|drag| drag.boxed(model, at));
        let (selection, shift) = (
            boxed.as_ref().unwrap_or(cx.bench.selection()),
            drag.map_or(Shift::NONE, |drag| drag.shift(model, at)),
        );
        let visible = (to_screen.inverse() * panel).expand(20.0);
        // A wire that is being moved is not drawn where it was.
        let wires = model.wires_in(visible, &shift).filter(|wire| Some(&wire.id) != lifted);
        let wires: Vec<_> = wires.collect();
        let detailed = if hit_test.zoom < hit::DETAIL_ZOOM { &[][..] } else { &wires };
        let canvas = Canvas {
            ui,
            cx,
            painter: ui.painter_at(panel),
            to_screen,
            model,
            shift: &shift,
            visible,
            wired: detailed.iter().flat_map(|wire| &wire.ports).collect(),
            wires,
            selection,
            problems,
            hot_port,
            hot_wire,
            near: self.pointer.filter(|_| {
                drag.is_none_or(|it| matches!(it, Drag::Wire { from, .. } if !from.is_flow()))
            }),
        };
        canvas.paint();
        let loose = match (drag, &self.add_node) {
            (Some(Drag::Wire { from, .. }), _) => Some((
                from,
                canvas
                    .hot_port
                    .as_ref()
                    .and_then(|port| model.port_at(cx.scene, port))
                    .unwrap_or(at),
            )),
            (_, Some(AddNodePopup { from: Some(from), at, .. })) => Some((from, *at)),
            _ => None,
        };
        if let Some((from, end, start)) =
            loose.and_then(|(from, end)| Some((from, end, model.port_at(cx.scene, from)?)))
        {
            canvas.wire(
                route::Route::direct(if from.is_input() { [end, start] } else { [start, end] }),
                from.is_flow(),
                false,
            );
        }
        if let Some(Drag::Box { from, .. }) = drag {
            let (rect, accent) = (to_screen * Rect::from_two_pos(*from, at), cx.theme.accent);
            canvas.painter.rect(
                rect,
                2,
                accent.gamma_multiply(0.12),
                Stroke::new(1.0, accent),
                StrokeKind::Middle,
            );
        }
    }
}
