//! The ruler, the playhead and the loop range.

use cuewire_shared::Time;
use cuewire_workbench::relations::stepping::nearest_frame;
use cuewire_workbench::{Command, Preview};
use egui::{Align2, CursorIcon, FontId, Rect, Response, Sense, Shape, Stroke, Ui, pos2, vec2};

use super::view::View;
use crate::context::Cx;
use crate::widgets;

/// Labels are at least this many pixels apart.
const LABEL_ROOM: f64 = 64.0;
const TICKS_A_LABEL: i64 = 5;

/// The times on screen that get a tick, and whether each gets a label.
fn ticks(view: &View) -> impl Iterator<Item = (Time, bool)> {
    let steps = (1..10).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i64.pow(power)));
    let mut steps = steps.filter(|millis| *millis as f64 / 1000.0 * view.scale >= LABEL_ROOM);
    let tick = steps.next().unwrap_or(i64::from(i32::MAX)) / TICKS_A_LABEL;
    let [first, last] = [view.area.min.x, view.area.max.x].map(|x| view.time(x).as_millis() / tick);
    let ticks = (first - TICKS_A_LABEL).max(0)..=last;
    ticks.map(move |index| (Time::from_millis(index * tick), index % TICKS_A_LABEL == 0))
}

/// What lies behind the bars.
pub fn grid(ui: &Ui, cx: &Cx<'_>, view: &View, preview: &Preview) {
    let (painter, heights) = (ui.painter(), view.area.y_range());
    let end = view.x(preview.recording.length);
    let after = Rect::from_x_y_ranges(end..=view.area.max.x.max(end), heights);
    painter.rect_filled(after, 0, cx.theme.panel.gamma_multiply(0.7));
    for (time, _) in ticks(view).filter(|(_, is_labelled)| *is_labelled) {
        painter.vline(view.x(time), heights, (1.0, cx.theme.grid));
    }
    painter.vline(end, heights, (1.0, cx.theme.outline));
    if preview.recording.was_cut {
        let (at, font) = (pos2(end + 4.0, view.area.max.y - 4.0), FontId::proportional(11.0));
        painter.text(at, Align2::LEFT_BOTTOM, "goes\non…", font, cx.theme.text_weak);
    }
    for gate in preview.recording.cues.iter().filter(|cue| cue.is_gate) {
        let waits = view.x((gate.start + gate.natural.unwrap_or_default()).min(gate.end));
        let rect = Rect::from_x_y_ranges(waits..=view.x(gate.end), heights);
        if rect.width() >= 2.0 && rect.intersects(view.area) {
            painter.rect_filled(rect, 0, cx.theme.gate.gamma_multiply(0.06));
        }
    }
}

pub fn show(ui: &Ui, cx: &mut Cx<'_>, view: &mut View, preview: &Preview) {
    let rect = ui.max_rect().with_max_y(view.area.min.y);
    let response = ui.interact(rect, ui.id().with("scrub"), Sense::CLICK | Sense::DRAG);
    widgets::name(&response, "Ruler");
    // A tap is pressed and let go within one frame.
    let is_held =
        response.is_pointer_button_down_on() && ui.input(|input| input.pointer.primary_down());
    if is_held || response.clicked() {
        scrub(ui, cx, view, &response, preview.recording.length);
    }
    let painter = ui.painter();
    loop_range(ui, cx, view, rect);
    painter.hline(rect.x_range(), rect.max.y, (1.0, cx.theme.outline));
    for (time, is_labelled) in ticks(view) {
        let (x, height) = (view.x(time), if is_labelled { 12.0 } else { 4.0 });
        painter.vline(x, rect.max.y - height..=rect.max.y, (1.0, cx.theme.outline));
        if is_labelled {
            let (at, font) = (pos2(x + 4.0, rect.max.y - 5.0), FontId::proportional(11.0));
            painter.text(at, Align2::LEFT_BOTTOM, widgets::seconds(time), font, cx.theme.text_weak);
        }
    }
    let tip = pos2(view.x(cx.bench.transport().playhead), rect.max.y);
    painter.vline(tip.x, tip.y..=view.area.max.y, (1.5, cx.theme.playhead));
    let head = [(0.0, 0.0), (-5.5, -6.0), (-5.5, -12.0), (5.5, -12.0), (5.5, -6.0)];
    let head = head.map(|(x, y)| tip + vec2(x, y)).into();
    painter.add(Shape::convex_polygon(head, cx.theme.playhead, Stroke::NONE));
}

fn time_at(ui: &Ui, view: &View, x: f32) -> Time {
    let time = view.time(x).max(Time::ZERO);
    if ui.input(|input| input.modifiers.alt) { time } else { nearest_frame(time) }
}

fn scrub(ui: &Ui, cx: &mut Cx<'_>, view: &mut View, response: &Response, length: Time) {
    let Some(pointer) = response.interact_pointer_pos() else { return };
    let (is_range, origin) =
        ui.input(|input| (input.modifiers.shift, input.pointer.press_origin()));
    let (time, transport) = (time_at(ui, view, pointer.x).min(length), cx.bench.transport());
    if let Some(origin) = origin.filter(|_| is_range) {
        let from = time_at(ui, view, origin.x).min(length);
        let range = (from != time).then_some((from.min(time), from.max(time)));
        if range != transport.loop_range {
            cx.run(Command::SetLoop(range));
        }
        return;
    }
    if time < length {
        view.pan_at_edge(ui, pointer.x);
    }
    if transport.playing {
        cx.run(Command::SetPlaying(false));
    }
    if time != transport.playhead {
        cx.run(Command::Scrub(time));
    }
}

fn loop_range(ui: &Ui, cx: &mut Cx<'_>, view: &View, ruler: Rect) {
    let Some((from, to)) = cx.bench.transport().loop_range else { return };
    let band = Rect::from_x_y_ranges(view.x(from)..=view.x(to), ruler.y_range());
    ui.painter().rect_filled(band, 0, cx.theme.selected_fill);
    for (name, x, is_start) in [("Loop start", band.min.x, true), ("Loop end", band.max.x, false)] {
        let grip = Rect::from_center_size(pos2(x, ruler.min.y + 6.0), vec2(12.0, 12.0));
        let response = ui.interact(grip, ui.id().with(name), Sense::DRAG);
        widgets::name(&response, name);
        ui.painter().rect_filled(grip.shrink2(vec2(3.0, 0.0)), 2, cx.theme.accent);
        ui.painter().vline(x, ruler.min.y..=view.area.max.y, (1.0, cx.theme.accent));
        let response = response.on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal);
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.dragged()) {
            let time = time_at(ui, view, pointer.x);
            let range = if is_start { (time, to) } else { (from, time) };
            if range.0 < range.1 && range != (from, to) {
                cx.run(Command::SetLoop(Some(range)));
            }
        }
    }
}
