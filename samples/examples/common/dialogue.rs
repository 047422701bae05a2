//! Draws the box, portraits, bubbles, subtitles and choices, plainly.

use cuewire_runtime::{Choice, Frame, GateId, Line, Portrait, Style};
use macroquad::prelude::*;

use super::screen::{Placing, Screen, color};

const PANEL: Color = Color::new(0.07, 0.08, 0.15, 0.93);
const BUTTON: Color = Color::new(0.17, 0.2, 0.34, 1.0);
const BUTTON_LIT: Color = Color::new(0.3, 0.36, 0.6, 1.0);
const TEXT_SIZE: f32 = 22.0;
const PORTRAIT: f32 = 164.0;
const PADDING: Vec2 = vec2(16.0, 8.0);

/// Returns the open option under the mouse.
pub fn draw(
    screen: &Screen,
    frame: &Frame<'_>,
    stage: Vec2,
    mouse: Vec2,
) -> Option<(GateId, usize)> {
    let panel = Rect::new(16.0, stage.y - 146.0, stage.x - 32.0, 130.0);
    if let Some(seats) = frame.dialogue_box() {
        fill(panel, PANEL);
        for (seat, edge, inward) in [(seats.left, panel.x, 1.0), (seats.right, panel.right(), -1.0)]
        {
            if let Some(seat) = seat {
                portrait(screen, seat, vec2(edge, panel.bottom()), inward);
            }
        }
    }
    for line in frame.lines() {
        match line.style {
            Style::Box => boxed(screen, frame, &line, panel),
            _ => floating(screen, frame, &line, stage),
        }
    }
    menu(screen, frame, &frame.choice()?, panel, mouse)
}

fn fill(rect: Rect, color: Color) {
    draw_rectangle(rect.x, rect.y, rect.w, rect.h, color);
}

fn click_marker(line: &Line<'_>, at: Vec2, color: Color) {
    if line.awaits_click {
        draw_poly(at.x, at.y, 3, 6.0, 90.0, color);
    }
}

fn portrait(screen: &Screen, seat: Portrait<'_>, corner: Vec2, inward: f32) {
    let Some(picture) = seat.picture else { return };
    let arrived = (seat.age.as_secs_f64() as f32 * 5.0).min(1.0);
    let placing = Placing {
        at: corner + vec2(inward * (arrived * 40.0 - 32.0), 0.0),
        pivot: vec2(0.0, 1.0),
        scale: vec2(inward, 1.0) * PORTRAIT / screen.size_of(picture).max_element(),
        radians: 0.0,
    };
    screen.picture(picture, placing, if seat.lit { WHITE } else { GRAY }.with_alpha(arrived));
}

fn boxed(screen: &Screen, frame: &Frame<'_>, line: &Line<'_>, panel: Rect) {
    let inset = PORTRAIT + 20.0;
    let (origin, width) = (panel.point() + vec2(inset, 8.0), panel.w - inset * 2.0);
    screen.fonts.label(
        line.name.unwrap_or_default(),
        origin,
        18.0,
        line.color.map_or(WHITE, color),
    );
    let page = screen.fonts.wrap(line.text, line.page.clone(), TEXT_SIZE, width);
    page.draw(origin + vec2(0.0, 28.0), line.typed, WHITE, frame.time());
    click_marker(line, vec2(origin.x + width, panel.bottom() - 14.0), WHITE);
}

/// A bubble over its speaker, or else a subtitle.
fn floating(screen: &Screen, frame: &Frame<'_>, line: &Line<'_>, stage: Vec2) {
    let speaker =
        line.actor.filter(|_| line.style == Style::Bubble).and_then(|name| frame.actor(name));
    let head = speaker.map(|actor| {
        let placing = Placing::of(&actor.transform, actor.facing, &frame.camera());
        let height = actor.picture.map_or(0.0, |picture| screen.size_of(picture).y);
        placing.at - vec2(0.0, height * placing.scale.y * placing.pivot.y)
    });
    let (foot, width, back, ink) = match head {
        Some(head) => (head - vec2(0.0, 14.0), 340.0, WHITE, BLACK),
        None => (vec2(stage.x / 2.0, stage.y - 24.0), stage.x * 0.8, PANEL, WHITE),
    };
    let page = screen.fonts.wrap(line.text, line.page.clone(), TEXT_SIZE, width);
    let size = page.size + PADDING * 2.0;
    let corner = (foot - size * vec2(0.5, 1.0)).min(stage - size).max(Vec2::ZERO);
    fill(Rect::new(corner.x, corner.y, size.x, size.y), back);
    if head.is_some() {
        let root = vec2(foot.x.clamp(corner.x + 12.0, corner.x + size.x - 12.0), corner.y + size.y);
        draw_triangle(root - vec2(10.0, 0.0), root + vec2(10.0, 0.0), root + vec2(0.0, 12.0), back);
    }
    page.draw(corner + PADDING, line.typed, ink, frame.time());
    click_marker(line, corner + size - 10.0, ink);
}

/// Stacks the prompt, the options and the countdown upward from the foot of the box.
fn menu(
    screen: &Screen,
    frame: &Frame<'_>,
    choice: &Choice<'_>,
    panel: Rect,
    mouse: Vec2,
) -> Option<(GateId, usize)> {
    const ROW: f32 = 34.0;
    let rows = choice.options().count() + usize::from(choice.prompt.is_some());
    let (left, width) = (panel.x + PORTRAIT + 20.0, panel.w - (PORTRAIT + 20.0) * 2.0);
    let mut row = Rect::new(left, panel.bottom() - 16.0 - rows as f32 * ROW, width, ROW - 2.0);
    let mut next_row = || {
        row.y += ROW;
        row.offset(vec2(0.0, -ROW))
    };
    let button = |rect: Rect, text: cuewire_runtime::Text<'_>, back, ink| {
        fill(rect, back);
        let page = screen.fonts.wrap(text, 0..text.plain.len(), 19.0, f32::INFINITY);
        page.draw(rect.point() + vec2(PADDING.x, 3.0), usize::MAX, ink, frame.time());
    };
    if let Some(prompt) = choice.prompt {
        button(next_row(), prompt, PANEL, WHITE);
    }
    let mut pointed_at = None;
    for option in choice.options() {
        let rect = next_row();
        let is_lit = option.open && rect.contains(mouse);
        let ink = WHITE.with_alpha(if option.open { 1.0 } else { 0.35 });
        button(rect, option.text, if is_lit { BUTTON_LIT } else { BUTTON }, ink);
        pointed_at = pointed_at.or(is_lit.then_some((choice.gate, option.index)));
    }
    if let Some(countdown) = choice.countdown {
        let share = (countdown.left.as_secs_f64() / countdown.total.as_secs_f64()) as f32;
        fill(Rect { w: width * share, h: 6.0, ..next_row() }, GOLD);
    }
    pointed_at
}
