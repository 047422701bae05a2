//! Lines outside the box: bubbles and subtitles.

use cuewire_runtime::{Frame, Line, Style};
use vello_cpu::kurbo::{BezPath, Point, Rect, Shape, Size, Vec2};

use super::canvas::{Canvas, Pen, TOLERANCE};
use super::dialogue_box::typing;
use super::scenery::Heads;
use super::text::Request;
use super::{HitTarget, palette};

const MARGIN: f64 = 12.0;
const BUBBLE_ROOM: Size = Size::new(340.0, 160.0);
const BUBBLE_PADDING: Size = Size::new(20.0, 12.0);
const BUBBLE_RADIUS: f64 = 18.0;
const TAIL: f64 = 18.0;

/// Stacks the subtitles at the foot of `area`, the newest lowest, and returns their top.
pub fn subtitles(canvas: &mut Canvas<'_>, frame: &Frame<'_>, area: Rect) -> f64 {
    let lines: Vec<_> = frame.lines().filter(|line| line.style == Style::Subtitle).collect();
    let mut top = area.y1;
    for line in lines.iter().rev() {
        let room = ((area.width() - 80.0).min(840.0), 90.0);
        let block = canvas
            .typesetter
            .set(Request::page(line.text, line.page.clone(), 23.0, room).centred());
        let gap = if top == area.y1 { 28.0 } else { 12.0 };
        let middle = Point::new(area.center().x, top - gap - block.size.height / 2.0);
        let text = Rect::from_center_size(middle, block.size);
        let back = text.inflate(16.0, 6.0);
        canvas.fill(&back.to_rounded_rect(8.0), palette::SUBTITLE_BACK);
        canvas.text(&block, text.origin(), typing(line, palette::TEXT));
        if line.awaits_click {
            let x = if block.right_to_left { back.x0 - 14.0 } else { back.x1 + 14.0 };
            canvas.click_marker(Point::new(x, back.y1 - 10.0), palette::TEXT);
        }
        canvas.hit(HitTarget::Line(line.step.into()), back);
        top = back.y0;
    }
    top
}

/// Draws each bubble by its speaker, inside `area` and clear of the earlier ones where it can.
pub fn bubbles(canvas: &mut Canvas<'_>, frame: &Frame<'_>, heads: &Heads<'_>, area: Rect) {
    let (area, mut taken) = (area.inflate(-MARGIN, -MARGIN), Vec::new());
    for line in frame.lines().filter(|line| line.style == Style::Bubble) {
        let speaker = heads.iter().find(|(name, _)| Some(*name) == line.actor);
        let speaker = speaker.map(|(_, bounds)| *bounds).filter(Rect::is_finite);
        let request = Request::page(line.text, line.page.clone(), 20.0, BUBBLE_ROOM).centred();
        let block = canvas.typesetter.set(request);
        let size = Size::new(block.size.width.max(40.0), block.size.height) + BUBBLE_PADDING * 2.0;
        let body = find_room(size, speaker, area, &taken);
        taken.push(body);

        let mut shape = body.to_rounded_rect(BUBBLE_RADIUS).to_path(TOLERANCE);
        shape.extend(speaker.map(|speaker| tail(body, speaker)).unwrap_or_default());
        let shadow = (body + Vec2::new(0.0, 4.0)).inflate(2.0, 2.0);
        canvas.fill(&shadow.to_rounded_rect(BUBBLE_RADIUS + 2.0), palette::SHADOW);
        canvas.stroke(&shape, 5.0, palette::DARK_TEXT);
        canvas.fill(&shape, palette::BUBBLE);
        let origin = Rect::from_center_size(body.center(), block.size).origin();
        canvas.text(&block, origin, typing(&line, palette::DARK_TEXT));
        if speaker.is_none() {
            name_tag(canvas, &line, body);
        }
        if line.awaits_click {
            let x = if block.right_to_left { body.x0 + 15.0 } else { body.x1 - 15.0 };
            canvas.click_marker(Point::new(x, body.y1 - 11.0), palette::DARK_TEXT);
        }
        canvas.hit(HitTarget::Line(line.step.into()), body);
    }
}

/// Over the speaker, else under them; at the top of `area` if they are not on stage.
fn find_room(size: Size, speaker: Option<Rect>, area: Rect, taken: &[Rect]) -> Rect {
    let (x, y) = match speaker {
        Some(at)
            if at.y0 - TAIL - size.height < area.y0 && at.y1 + TAIL + size.height < area.y1 =>
        {
            (at.center().x, at.y1 + TAIL)
        }
        Some(at) => (at.center().x, at.y0 - TAIL - size.height),
        None => (area.center().x, area.y0 + MARGIN),
    };
    let inside = |x: f64, y: f64| {
        let corner =
            (x.min(area.x1 - size.width).max(area.x0), y.min(area.y1 - size.height).max(area.y0));
        Rect::from_origin_size(corner, size)
    };
    let wanted = inside(x - size.width / 2.0, y);
    let beside = taken.iter().flat_map(|other| {
        [
            inside(wanted.x0, other.y0 - MARGIN - size.height),
            inside(other.x1 + MARGIN, wanted.y0),
            inside(other.x0 - MARGIN - size.width, wanted.y0),
            inside(wanted.x0, other.y1 + MARGIN),
        ]
    });
    let mut places = std::iter::once(wanted).chain(beside);
    places.find(|place| taken.iter().all(|other| !other.overlaps(*place))).unwrap_or(wanted)
}

/// Wound like the body, so that the two fill as one.
fn tail(body: Rect, speaker: Rect) -> BezPath {
    let (toward, inset) = (speaker.center(), BUBBLE_RADIUS + 12.0);
    let x = toward.x.min(body.x1 - inset).max(body.x0 + inset);
    let (edge, down) = if toward.y < body.y0 { (body.y0, -1.0) } else { (body.y1, 1.0) };
    let lean = (toward.x - x).clamp(-TAIL, TAIL);
    let mut tail = BezPath::new();
    tail.move_to((x + 11.0 * down, edge - down));
    tail.line_to((x + lean, edge + down * (TAIL - 3.0)));
    tail.line_to((x - 11.0 * down, edge - down));
    tail.close_path();
    tail
}

/// Says who speaks, when there is nobody to point at.
fn name_tag(canvas: &mut Canvas<'_>, line: &Line<'_>, body: Rect) {
    let Some(name) = line.name.filter(|name| !name.is_empty()) else { return };
    let color = line.color.map_or(palette::PANEL_EDGE, palette::of);
    let block = canvas.typesetter.set(Request::plain(name, 14.0, (BUBBLE_ROOM.width, 20.0)).bold());
    let text = Rect::from_center_size((body.center().x, body.y0 - 2.0), block.size);
    canvas.fill(&text.inflate(10.0, 2.0).to_rounded_rect(11.0), color);
    canvas.text(&block, text.origin(), Pen::new(palette::against(color)));
}
