//! What a reviewer needs to point at a moment, written over the picture.

use vello_cpu::kurbo::{Point, Rect};

use super::canvas::{Canvas, Pen};
use super::palette;
use super::text::Request;

const MARGIN: f64 = 14.0;
const TEXT_SIZE: f64 = 17.0;
const ROW: f64 = 27.0;
const MOST_ROWS: usize = 8;

#[derive(Clone, Debug, Default)]
pub struct BurnIn {
    /// At the top left.
    pub steps: Vec<String>,
    /// At the top right.
    pub timecode: Option<String>,
}

impl BurnIn {
    /// `screen` is in points.
    pub(super) fn draw(&self, canvas: &mut Canvas<'_>, screen: Rect) {
        let hidden = self.steps.len().saturating_sub(MOST_ROWS);
        let more = (hidden > 0).then(|| format!("and {hidden} more"));
        let left = self.steps.iter().take(MOST_ROWS).chain(&more).enumerate();
        let labels = left.map(|(row, text)| (text, row, false));
        for (text, row, at_right) in labels.chain(self.timecode.iter().map(|text| (text, 0, true)))
        {
            let block =
                canvas.typesetter.set(Request::plain(text, TEXT_SIZE, (screen.width() / 2.0, ROW)));
            let x = if at_right { screen.x1 - MARGIN - block.size.width } else { MARGIN };
            let origin = Point::new(x, MARGIN - 4.0 + row as f64 * ROW);
            let back = Rect::from_origin_size(origin, block.size).inflate(6.0, 1.0);
            canvas.fill(&back.to_rounded_rect(4.0), palette::SUBTITLE_BACK);
            canvas.text(&block, origin, Pen::new(palette::TEXT));
        }
    }
}
