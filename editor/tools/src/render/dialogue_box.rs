//! The box at the foot of the stage: portraits, a name plate, a line, and a choice.

use cuewire_runtime::{Frame, Line, Portrait, Side, Style};
use vello_cpu::kurbo::{Affine, Point, Rect, Size, Vec2};

use super::HitTarget;
use super::canvas::{Canvas, Pen};
use super::menu::Menu;
use super::palette::{self, Color};
use super::pictures::Sprite;
use super::text::{Block, Request};

const MARGIN: f64 = 16.0;
const PADDING: Vec2 = Vec2::new(26.0, 20.0);
const WIDEST: f64 = 1100.0;
const TEXT_SIZE: f64 = 22.0;
/// Three rows.
const TEXT_HEIGHT: f64 = 86.0;
const GAP: f64 = 8.0;
const PORTRAIT: f64 = 164.0;
const SLIDE_SECONDS: f64 = 0.25;

/// Draws the box if it is up, and returns the top of what it covers.
pub fn draw(canvas: &mut Canvas<'_>, frame: &Frame<'_>, screen: Rect) -> f64 {
    let line = frame.lines().filter(|line| line.style == Style::Box).last();
    let (seats, choice) = (frame.dialogue_box(), frame.choice());
    if line.is_none() && choice.is_none() && seats.is_none() {
        return screen.y1;
    }
    let [left, right] = seats.map_or([None; 2], |seats| [seats.left, seats.right]).map(|seat| {
        let portrait = seat?;
        Some((portrait, portrait.picture.map(|picture| canvas.pictures.sprite(picture))?))
    });
    let half = (screen.width() / 2.0 - MARGIN).min(WIDEST / 2.0);
    let (x0, x1, y1) = (screen.center().x - half, screen.center().x + half, screen.y1 - MARGIN);
    let inset = |taken: bool| if taken { PORTRAIT + 20.0 } else { PADDING.x };
    let (from, to) = (x0 + inset(left.is_some()), x1 - inset(right.is_some()));

    let room = Size::new(to - from, TEXT_HEIGHT);
    let spoken = line.as_ref().map(|line| {
        canvas.typesetter.set(Request::page(line.text, line.page.clone(), TEXT_SIZE, room))
    });
    let prompt = choice.and_then(|choice| choice.prompt);
    let prompt = prompt.map(|text| canvas.typesetter.set(Request::whole(text, TEXT_SIZE, room)));
    let texts: f64 = spoken.iter().chain(&prompt).map(|block| block.size.height + GAP).sum();
    let menu_room = Size::new(room.width, screen.height() * 0.75 - texts);
    let menu = choice.map(|choice| Menu::new(canvas, &choice, menu_room));
    let height = menu.as_ref().map_or(0.0, |menu| texts + menu.height()).max(TEXT_HEIGHT);
    let panel = Rect::new(x0, y1 - height - PADDING.y - 12.0, x1, y1);

    let accent = line.as_ref().and_then(|line| line.color).map_or(palette::PANEL_EDGE, palette::of);
    canvas.fill(&panel.to_rounded_rect(16.0), palette::PANEL);
    canvas.stroke(&panel.inflate(1.0, 1.0).to_rounded_rect(17.0), 2.0, accent);
    for (seat, side) in [(&left, Side::Left), (&right, Side::Right)] {
        if let Some((portrait, sprite)) = seat {
            draw_portrait(canvas, portrait, sprite.as_ref(), side, panel);
        }
    }
    let step = line.as_ref().map(|line| line.step).or(choice.map(|choice| choice.step));
    step.into_iter().for_each(|step| canvas.hit(HitTarget::Line(step.into()), panel));

    let mut top = panel.y0 + PADDING.y;
    let mut write = |canvas: &mut Canvas<'_>, block: &Block, pen| {
        let x = if block.right_to_left { to - block.size.width } else { from };
        canvas.text(block, Point::new(x, top), pen);
        top += block.size.height + GAP;
    };
    let is_right_lit = seats.and_then(|seats| seats.right).is_some_and(|seat| seat.lit);
    if let Some((line, block)) = line.as_ref().zip(spoken) {
        write(canvas, &block, typing(line, palette::TEXT));
        let at_right = is_right_lit || block.right_to_left;
        name_plate(canvas, line, Rect::new(from, panel.y0, to, panel.y0), at_right, accent);
        if line.awaits_click {
            let x = if block.right_to_left { from } else { to };
            canvas.click_marker(Point::new(x, panel.y1 - 15.0), palette::TEXT);
        }
    }
    prompt.into_iter().for_each(|block| write(canvas, &block, Pen::new(palette::TEXT)));
    menu.into_iter().for_each(|menu| menu.draw(canvas, Point::new(from, top)));
    panel.y0 - 14.0
}

/// A pen that stops where the line's typing has got to.
pub fn typing(line: &Line<'_>, color: Color) -> Pen {
    Pen { typed: line.typed.saturating_sub(line.page.start), ..Pen::new(color) }
}

/// Sits on `edge`, the top of the box between the portraits.
fn name_plate(canvas: &mut Canvas<'_>, line: &Line<'_>, edge: Rect, at_right: bool, color: Color) {
    let Some(name) = line.name.filter(|name| !name.is_empty()) else { return };
    let block =
        canvas.typesetter.set(Request::plain(name, 17.0, (edge.width() - 28.0, 24.0)).bold());
    let size = Size::new(block.size.width + 28.0, 28.0);
    let x = if at_right { edge.x1 - size.width } else { edge.x0 };
    let plate = Rect::from_origin_size((x, edge.y0 - 14.0), size);
    canvas.fill(&plate.to_rounded_rect(14.0), color.with_alpha(1.0));
    let origin = Rect::from_center_size(plate.center(), block.size).origin();
    canvas.text(&block, origin, Pen::new(palette::against(color)));
}

/// `sprite` is `None` if the portrait's file could not be read.
fn draw_portrait(
    canvas: &mut Canvas<'_>,
    portrait: &Portrait<'_>,
    sprite: Option<&Sprite>,
    side: Side,
    panel: Rect,
) {
    let away = (1.0 - portrait.age.as_secs_f64() / SLIDE_SECONDS).clamp(0.0, 1.0).powi(2);
    let (edge, inward) = if side == Side::Left { (panel.x0, 1.0) } else { (panel.x1, -1.0) };
    let foot = Vec2::new(edge + inward * (PORTRAIT / 2.0 + 8.0 - away * 40.0), panel.y1);
    let light = if portrait.lit { Color::WHITE } else { palette::UNLIT };
    let Some(sprite) = sprite else {
        let path = portrait.picture.map_or(portrait.who, |picture| picture.path);
        let block =
            canvas.typesetter.set(Request::plain(path, 14.0, (PORTRAIT - 40.0, 70.0)).centred());
        let card = Rect::from_center_size(foot.to_point() - (0.0, 59.0), (PORTRAIT - 24.0, 90.0));
        canvas.fill(&card.to_rounded_rect(10.0), palette::OPTION);
        let origin = Rect::from_center_size(card.center(), block.size).origin();
        return canvas.text(&block, origin, Pen::new(palette::MISSING));
    };
    let (points, scale) = (canvas.to_stage, PORTRAIT / sprite.size.max_side().max(1.0));
    canvas.to_stage = points
        * Affine::translate((-sprite.size.width / 2.0, -sprite.size.height))
            .then_scale_non_uniform(scale * inward, scale)
            .then_translate(foot);
    canvas.picture(&sprite.cut, sprite.inked, light.with_alpha(1.0 - away as f32), scale >= 2.0);
    canvas.to_stage = points;
}
