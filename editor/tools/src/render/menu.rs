//! A choice's options, as buttons in a grid, and its countdown.

use std::sync::Arc;

use cuewire_runtime::Choice;
use vello_cpu::kurbo::{Point, Rect, Size};

use super::canvas::{Canvas, Pen};
use super::text::{Block, Request};
use super::{HitTarget, palette};

const TEXT_SIZE: f64 = 18.0;
const GAP: f64 = 5.0;
const PADDING: Size = Size::new(14.0, 3.0);
const COUNTDOWN_HEIGHT: f64 = 8.0;
/// More options than this go into columns, if they are short enough.
const SHORT_LIST: usize = 2;
const MOST_ROWS: usize = 10;

pub struct Menu {
    /// Each option's index, whether it is open, and its text.
    options: Vec<(usize, bool, Arc<Block>)>,
    rows: usize,
    /// A button and the gap after it.
    cell: Size,
    width: f64,
    /// The share of the time that is left.
    countdown: Option<f64>,
}

impl Menu {
    pub fn new(canvas: &mut Canvas<'_>, choice: &Choice<'_>, room: Size) -> Self {
        let count = choice.options().count();
        let mut set = |room: Size| -> Vec<_> {
            let room = room - PADDING * 2.0 - Size::new(GAP, GAP);
            let set = choice.options().map(|option| {
                let block = canvas.typesetter.set(Request::whole(option.text, TEXT_SIZE, room));
                (option.index, option.open, block)
            });
            set.collect()
        };
        let across = room.width + GAP;
        let is_short = count > SHORT_LIST
            && (set(Size::new(across / 2.0, f64::INFINITY)).iter())
                .all(|(.., block)| block.size.height < TEXT_SIZE * 2.0);
        let columns = count.div_ceil(MOST_ROWS).max(1 + usize::from(is_short));
        let rows = count.div_ceil(columns).max(1);
        let largest = Size::new(across / columns as f64, room.height / rows as f64);
        let options = set(largest);
        let tallest = options.iter().map(|(.., block)| block.size.height).fold(0.0, f64::max);
        let cell =
            Size::new(largest.width, largest.height.min(tallest + PADDING.height * 2.0 + GAP));
        let countdown = choice
            .countdown
            .map(|c| (c.left.as_secs_f64() / c.total.as_secs_f64().max(1e-6)).clamp(0.0, 1.0));
        Self { options, rows, cell, width: room.width, countdown }
    }

    pub fn height(&self) -> f64 {
        self.rows as f64 * self.cell.height
            + self.countdown.map_or(-GAP, |_| COUNTDOWN_HEIGHT + 2.0)
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, origin: Point) {
        let from_right = self.options.iter().filter(|(.., block)| block.right_to_left).count();
        let from_right = from_right * 2 > self.options.len();
        // From a distance along the reading direction to one from the left.
        let across =
            |along: f64, width: f64| if from_right { self.width - along - width } else { along };
        for (place, (index, open, block)) in self.options.iter().enumerate() {
            let (column, row) = ((place / self.rows) as f64, (place % self.rows) as f64);
            let corner = origin
                + (across(column * self.cell.width, self.cell.width - GAP), row * self.cell.height);
            let button = Rect::from_origin_size(corner, self.cell - Size::new(GAP, GAP));
            let (back, pen) = match open {
                true => (palette::OPTION, Pen::new(palette::TEXT)),
                false => {
                    (palette::CLOSED_OPTION, Pen { plain: true, ..Pen::new(palette::CLOSED_TEXT) })
                }
            };
            canvas.fill(&button.to_rounded_rect(8.0), back);
            let x = match from_right {
                true => button.x1 - PADDING.width - block.size.width,
                false => button.x0 + PADDING.width,
            };
            canvas.text(block, Point::new(x, button.center().y - block.size.height / 2.0), pen);
            canvas.hit(HitTarget::Option(*index), button);
        }
        if let Some(left) = self.countdown {
            let color = if left < 0.3 { palette::COUNTDOWN_LOW } else { palette::COUNTDOWN };
            for (share, color) in [(1.0, palette::OPTION), (left, color)] {
                let corner =
                    origin + (across(0.0, self.width * share), self.height() - COUNTDOWN_HEIGHT);
                let bar = Rect::from_origin_size(corner, (self.width * share, COUNTDOWN_HEIGHT));
                canvas.fill(&bar.to_rounded_rect(COUNTDOWN_HEIGHT / 2.0), color);
            }
        }
    }
}
