//! Framing a view and keeping it as a shot, and changing a shot by its outline.

use std::sync::Arc;

use cuewire_runtime::{Camera, Frame};
use cuewire_shared::Point;
use cuewire_shared::doc::{Name, Scene};
use cuewire_workbench::relations::{moment, shots};
use cuewire_workbench::{Command, Edit};
use egui::{Button, Color32, PointerButton, Pos2, Rect, Response, Ui};

use super::StagePanel;
use super::outlines::{Grip, Outline};
use super::view::View;
use crate::context::{Cx, Request};
use crate::{icons, widgets};

/// The width that a long name leaves for the last button.
const CANCEL: f32 = 72.0;

/// A framing that is in no document yet.
pub struct NewView {
    pub camera: Camera,
    /// The shot that it began as.
    shot: Option<Name>,
    /// The content's counter. Any edit, and so saving it, ends it.
    pub content: u64,
}

pub struct FrameDrag {
    grip: Grip,
    from: Camera,
    pressed_at: Pos2,
    /// With the scene as the drag found it; `None` for the new view.
    shot: Option<(Name, Arc<Scene>)>,
    latest: Camera,
}

/// The outline that can be dragged.
pub struct Framed {
    outline: Outline,
    /// The shot that dragging changes; with none, it makes a new view.
    shot: Option<Name>,
}

fn steady(mut camera: Camera) -> Camera {
    camera.shake = Point::default();
    camera
}

impl StagePanel {
    /// Starts from the outline that can be dragged, or from what the camera sees.
    pub(super) fn begin_view(&mut self, cx: &Cx<'_>, frame: &Frame<'_>) {
        let selected = shots::selected(cx.bench).filter(|_| self.shows_set).map(Name::as_str);
        let shot = selected.or(frame.shot()).filter(|shot| cx.scene.shots.contains_key(shot));
        let camera = selected.and_then(|shot| frame.through(shot)).unwrap_or(frame.camera());
        let (shot, content) = (shot.map(Name::from), cx.bench.counters().content);
        self.new_view = Some(NewView { camera: steady(camera), shot, content });
    }

    /// What can be done with the new view.
    pub(super) fn view_buttons(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, frame: &Frame<'_>) {
        let Some(NewView { camera, shot, .. }) = &self.new_view else { return };
        let save = widgets::primary_button(ui, cx.theme, "Save as a shot…");
        if save.on_hover_text("Names this view, and cuts to it at the playhead").clicked() {
            let (framing, cut) =
                (Box::new(shots::fixed_at(camera)), shots::CutAt::playhead(cx.bench));
            cx.request(Request::AskForName {
                title: "Name the shot",
                suggested: shots::free_name(cx.scene, "view"),
                edit: Box::new(move |name| {
                    Edit::Many(vec![Edit::AddShot(name.clone(), framing.clone()), cut.to(&name)])
                }),
            });
        }
        let mut is_over = false;
        if let Some((shot, now)) = shot.as_ref().and_then(|it| Some((it, frame.through(it)?))) {
            let room =
                egui::vec2((ui.available_width() - CANCEL).max(CANCEL), ui.available_height());
            let update = Button::new(format!("Update {shot}")).truncate();
            let update = ui.allocate_ui(room, |ui| ui.add(update)).inner;
            if update.on_hover_text("Changes that shot, wherever the scene cuts to it").clicked() {
                shots::reframed(cx.scene, shot, &now, camera).into_iter().for_each(|it| cx.run(it));
                is_over = true;
            }
        }
        is_over |= ui.button("Cancel").on_hover_text("Drops this view (Esc)").clicked();
        self.new_view.take_if(|_| is_over);
    }

    /// Outlines the camera, the selected shot and the new view. The last of them can be dragged.
    pub(super) fn outlines(
        &self,
        ui: &Ui,
        cx: &Cx<'_>,
        frame: &Frame<'_>,
        view: View,
        is_editable: bool,
    ) -> Option<Framed> {
        let (theme, live) = (cx.theme, steady(frame.camera()));
        let selected = shots::selected(cx.bench).filter(|_| moment::is_in_scene(cx.bench));
        let selected = selected.and_then(|shot| Some((shot, steady(frame.through(shot)?))));
        let mut all: Vec<(Camera, &str, Color32, Option<&Name>)> = Vec::new();
        if selected.is_none_or(|(_, camera)| camera != live) {
            all.push((live, "Camera", theme.kinds.camera, None));
        }
        all.extend(
            selected.map(|(shot, camera)| (camera, shot.as_str(), theme.accent, Some(shot))),
        );
        all.extend(self.new_view.iter().map(|new| (new.camera, "New view", theme.time_wire, None)));
        let mut front = None;
        for (camera, name, color, shot) in all {
            let outline = Outline::paint(ui, theme, view, camera, name, color);
            front = Some((Framed { outline, shot: shot.cloned() }, color));
        }
        let (framed, color) = front.filter(|_| is_editable)?;
        framed.outline.paint_grips(ui, theme, color);
        Some(framed)
    }

    /// Returns what to say, if the outline has the pointer.
    pub(super) fn drag_outline(
        &mut self,
        cx: &mut Cx<'_>,
        frame: &Frame<'_>,
        Framed { outline, shot }: &Framed,
        stage: &Response,
    ) -> Option<String> {
        let (view, is_new) = (self.view?, self.new_view.is_some());
        let (origin, is_free) =
            stage.ctx.input(|input| (input.pointer.press_origin(), input.modifiers.alt));
        if stage.drag_started_by(PointerButton::Primary)
            && !cx.drag_cancelled
            && let Some(pressed_at) = origin
            && let Some(grip) = outline.grip_at(pressed_at, is_new)
        {
            if shot.is_none() && !is_new {
                self.begin_view(cx, frame);
            }
            let (shot, from) = (shot.clone().zip(cx.bench.scene().cloned()), outline.camera);
            self.frame_drag = Some(FrameDrag { grip, from, pressed_at, shot, latest: from });
        }
        let name = shot.as_ref().map_or("a new view".to_owned(), |shot| format!("the shot {shot}"));
        let Some(drag) = &mut self.frame_drag else {
            let is_idle = self.drag.is_none() && !stage.dragged();
            let grip = outline.grip_at(stage.hover_pos().filter(|_| is_idle)?, is_new)?;
            stage.ctx.set_cursor_icon(grip.cursor());
            return Some(format!("Drag to {} {name}", grip.verb()));
        };
        stage.ctx.set_cursor_icon(drag.grip.cursor());
        if let Some(at) = stage.interact_pointer_pos() {
            let to = drag.grip.pulled(view, drag.from, [drag.pressed_at, at], is_free);
            match (&drag.shot, &mut self.new_view) {
                _ if std::mem::replace(&mut drag.latest, to) == to => {}
                (Some((shot, scene)), _) => {
                    let edit = shots::reframed(scene, shot, &drag.from, &to);
                    edit.into_iter().for_each(|edit| cx.run(Command::EditSoon(edit)));
                }
                (None, Some(new)) => new.camera = to,
                (None, None) => {}
            }
            stage.ctx.request_repaint();
        }
        let said = format!("{}: {}", widgets::sentence(&name), measures(&drag.latest));
        self.frame_drag.take_if(|_| !stage.dragged());
        Some(said)
    }

    /// Takes back a drag of the new view. One of a shot is taken back with its edits.
    pub(super) fn cancel_frame_drag(&mut self) {
        if let (Some(drag), Some(new)) = (self.frame_drag.take(), &mut self.new_view) {
            new.camera = drag.from;
        }
    }
}

pub fn measures(camera: &Camera) -> String {
    match camera.rotation.round() {
        0.0 => format!("zoom {:.2}", camera.zoom),
        degrees => format!("zoom {:.2}, {} {degrees}°", camera.zoom, icons::ARROW_CLOCKWISE),
    }
}

/// The lines of thirds, to compose by.
pub fn paint_thirds(ui: &Ui, rect: Rect) {
    let stroke = (1.0, Color32::WHITE.gamma_multiply(0.35));
    for share in [1.0 / 3.0, 2.0 / 3.0] {
        let at = rect.min + rect.size() * share;
        ui.painter().vline(at.x, rect.y_range(), stroke);
        ui.painter().hline(rect.x_range(), at.y, stroke);
    }
}
