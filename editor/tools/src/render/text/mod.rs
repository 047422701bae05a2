//! Shapes and wraps text. A whole page is set at once, so typing it out moves no word.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use cuewire_runtime::{Color, Text};
use parley::{
    Alignment, AlignmentOptions, FontData, FontFamily, FontStyle, FontWeight, Layout,
    LayoutContext, LineHeight, OverflowWrap, StyleProperty,
};
use vello_cpu::kurbo::{Size, Vec2};

use super::fonts::Fonts;
use super::hyphens;
use crate::cache::{Cache, Weighed};

const BUDGET: usize = 2 << 20;
/// More than any stage can show legibly.
const MOST_BYTES: usize = 8192;
/// Text shrinks to fit, but not below this share of its size.
const SMALLEST_SHARE: f32 = 0.3;

/// What to set, and in how much room.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Request {
    text: String,
    marks: Vec<(Range<usize>, Mark)>,
    /// The bits of the font size, and of the room's width and height.
    measures: [u32; 3],
    centred: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Mark {
    Bold,
    Italic,
    Color(Color),
    Wave,
    Shake,
}

impl Request {
    pub fn plain(text: &str, size: f64, room: impl Into<Size>) -> Self {
        let room = room.into();
        Self {
            text: text[..text.floor_char_boundary(MOST_BYTES)].trim_end().into(),
            marks: Vec::new(),
            measures: [size, room.width, room.height].map(|n| (n.max(1.0) as f32).to_bits()),
            centred: false,
        }
    }

    pub fn whole(text: Text<'_>, size: f64, room: impl Into<Size>) -> Self {
        Self::page(text, 0..text.plain.len(), size, room)
    }

    /// Letters' bytes count from the page's start.
    pub fn page(text: Text<'_>, page: Range<usize>, size: f64, room: impl Into<Size>) -> Self {
        let mut request = Self::plain(text.plain.get(page.clone()).unwrap_or_default(), size, room);
        let is_broken =
            text.plain.get(page.end..).is_some_and(|rest| rest.starts_with(char::is_alphabetic));
        if let Some(words) = request.text.strip_suffix(hyphens::SOFT).filter(|_| is_broken) {
            request.text = format!("{words}-");
        }
        let inside = |byte: usize| byte.saturating_sub(page.start).min(request.text.len());
        let marks = text.spans.iter().filter_map(|span| {
            let mark = match span.tag.as_str() {
                "b" => Mark::Bold,
                "i" => Mark::Italic,
                "color" => Mark::Color(Color::parse(span.value.as_deref()?)?),
                "wave" => Mark::Wave,
                "shake" => Mark::Shake,
                _ => return None,
            };
            let bytes = inside(span.bytes.start)..inside(span.bytes.end);
            (!bytes.is_empty()).then_some((bytes, mark))
        });
        Self { marks: marks.take(MOST_BYTES).collect(), ..request }
    }

    pub fn bold(mut self) -> Self {
        self.marks.push((0..self.text.len(), Mark::Bold));
        self
    }

    pub fn centred(self) -> Self {
        Self { centred: true, ..self }
    }

    fn ink_at(&self, byte: usize) -> Ink {
        let marks = self.marks.iter().filter(|(bytes, _)| bytes.contains(&byte));
        marks.fold(Ink::default(), |ink, (_, mark)| match mark {
            Mark::Color(color) => Ink { color: Some(*color), ..ink },
            Mark::Wave => Ink { wave: true, ..ink },
            Mark::Shake => Ink { shake: true, ..ink },
            Mark::Bold | Mark::Italic => ink,
        })
    }
}

/// Set text. It is as wide as its longest row.
#[derive(Default)]
pub struct Block {
    pub size: Size,
    /// Whether it begins with a paragraph that reads from the right.
    pub right_to_left: bool,
    pub runs: Vec<Run>,
}

/// Letters that share a face and an ink.
pub struct Run {
    pub font: FontData,
    pub size: f32,
    pub coords: Vec<i16>,
    /// In degrees, for a face with no italic of its own.
    pub skew: Option<f32>,
    pub embolden: bool,
    pub ink: Ink,
    pub letters: Vec<Letter>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Ink {
    pub color: Option<Color>,
    pub wave: bool,
    pub shake: bool,
}

pub struct Letter {
    pub id: u32,
    /// From the block's top left.
    pub at: Vec2,
    /// Where its character is in the text.
    pub byte: usize,
    /// Where its word starts, in a script whose letters join.
    pub joined_to: Option<usize>,
}

impl Weighed for Arc<Block> {
    fn bytes(&self) -> usize {
        self.runs.iter().map(|run| size_of::<Run>() + size_of_val(&run.letters[..])).sum()
    }
}

pub struct Typesetter {
    fonts: Fonts,
    layouts: LayoutContext<()>,
    cache: Cache<Request, Arc<Block>>,
}

/// A paragraph's first byte in the text, and its layout. Each has a direction of its own.
type Paragraph = (usize, Layout<()>);

impl Typesetter {
    pub fn new(root: &Path) -> Self {
        let cache = Cache::new(BUDGET, Duration::ZERO);
        Self { fonts: Fonts::new(root), layouts: LayoutContext::new(), cache }
    }

    /// `files` are the project's fonts for the locale.
    pub fn set_locale<'a>(&mut self, locale: &str, files: impl Iterator<Item = &'a str>) {
        if self.fonts.select(locale, files.collect()) {
            self.cache.clear();
        }
    }

    pub fn forget_files(&mut self) {
        self.fonts.forget_files();
    }

    pub fn set(&mut self, request: Request) -> Arc<Block> {
        self.cache.get(&request).unwrap_or_else(|| {
            let block = Arc::new(self.fit(&request));
            self.cache.insert(request, block)
        })
    }

    /// The characters of `text` that are drawn as boxes.
    pub fn lacking(&mut self, text: &str) -> Vec<char> {
        let request = Request::plain(text, 16.0, (1e6, 1e6));
        let block = gather(&request, self.paragraphs(&request, 16.0, 1e6), 1e6);
        let boxes = block.runs.iter().flat_map(|run| &run.letters).filter(|letter| letter.id == 0);
        let lacking = boxes.filter_map(|letter| request.text.get(letter.byte..)?.chars().next());
        lacking.filter(|c| !c.is_control()).collect()
    }

    fn fit(&mut self, request: &Request) -> Block {
        let [wanted, width, height] = request.measures.map(f32::from_bits);
        let mut size = wanted;
        loop {
            let paragraphs = self.paragraphs(request, size, width);
            let taken: f32 = paragraphs.iter().map(|(_, layout)| layout.height()).sum();
            if taken <= height || size <= wanted * SMALLEST_SHARE {
                return gather(request, paragraphs, width);
            }
            size *= (height / taken).sqrt().clamp(0.6, 0.93);
        }
    }

    fn paragraphs(&mut self, request: &Request, size: f32, width: f32) -> Vec<Paragraph> {
        let mut next = 0;
        let paragraphs = request.text.split('\n').map(|whole| {
            let (start, text) = (next, whole.trim_end_matches('\r'));
            next += whole.len() + 1;
            (
                start,
                hyphens::lay_out(text, |text| self.paragraph(request, start, text, size, width)),
            )
        });
        paragraphs.collect()
    }

    /// `start` is where `text` is in the request's.
    fn paragraph(
        &mut self,
        request: &Request,
        start: usize,
        text: &str,
        size: f32,
        width: f32,
    ) -> Layout<()> {
        let direction = self.fonts.direction_of(text);
        let Fonts { context, families, language, .. } = &mut self.fonts;
        let mut builder = self.layouts.ranged_builder(context, text, 1.0, false);
        builder.set_base_direction(direction);
        builder.push_default(StyleProperty::FontFamily(FontFamily::List(families[..].into())));
        builder.push_default(StyleProperty::Locale(*language));
        builder.push_default(StyleProperty::FontSize(size));
        builder.push_default(StyleProperty::LineHeight(LineHeight::FontSizeRelative(1.3)));
        builder.push_default(StyleProperty::OverflowWrap(OverflowWrap::Anywhere));
        for (bytes, mark) in &request.marks {
            let [from, to] =
                [bytes.start, bytes.end].map(|b| b.saturating_sub(start).min(text.len()));
            match mark {
                _ if from == to => {}
                Mark::Bold => builder.push(StyleProperty::FontWeight(FontWeight::BOLD), from..to),
                Mark::Italic => builder.push(StyleProperty::FontStyle(FontStyle::Italic), from..to),
                _ => {}
            }
        }
        let mut layout = builder.build(text);
        let alignment = if request.centred { Alignment::Center } else { Alignment::Start };
        layout.set_alignment(alignment, AlignmentOptions::default());
        layout.break_all_lines(Some(width));
        layout
    }
}

/// Stacks paragraphs that were aligned in `room`, and trims the room to the longest row.
fn gather(request: &Request, paragraphs: Vec<Paragraph>, room: f32) -> Block {
    let width = paragraphs.iter().map(|(_, layout)| layout.width()).fold(0.0, f32::max);
    let right_to_left = paragraphs.first().is_some_and(|(_, layout)| layout.is_rtl());
    let (mut runs, mut top) = (Vec::<Run>::new(), 0.0);
    for (start, layout) in &paragraphs {
        let share = if request.centred { 0.5 } else { f32::from(u8::from(layout.is_rtl())) };
        for line in layout.lines() {
            let (metrics, slack) = (line.metrics(), (room - width).max(0.0) * share);
            let (mut x, y) =
                (metrics.offset + metrics.inline_min_coord - slack, top + metrics.baseline);
            for shaped in line.runs() {
                let first = runs.len();
                // A ligature's glyphs come with one of its clusters, and span them all.
                let mut pen = x;
                for cluster in shaped.visual_clusters() {
                    let byte = start + cluster.text_range().start;
                    let (ink, joined_to) = (request.ink_at(byte), joined_word(&request.text, byte));
                    if runs[first..].last().is_none_or(|run| run.ink != ink) {
                        runs.push(Run::of(&shaped, ink));
                    }
                    for glyph in cluster.glyphs() {
                        let at = Vec2::new((pen + glyph.x).into(), (y + glyph.y).into());
                        pen += glyph.advance;
                        if let Some(run) = runs.last_mut() {
                            run.letters.push(Letter { id: glyph.id, at, byte, joined_to });
                        }
                    }
                }
                x += shaped.advance();
            }
        }
        top += layout.height();
    }
    Block { size: Size::new(width.into(), top.into()), right_to_left, runs }
}

fn joined_word(text: &str, byte: usize) -> Option<usize> {
    let joins = |c| matches!(c, '\u{620}'..='\u{8ff}');
    let (before, rest) = text.split_at_checked(byte)?;
    rest.starts_with(joins).then(|| before.trim_end_matches(joins).len())
}

impl Run {
    fn of(shaped: &parley::Run<'_, ()>, ink: Ink) -> Self {
        Self {
            font: shaped.font().clone(),
            size: shaped.font_size(),
            coords: shaped.normalized_coords().iter().map(|coord| coord.to_bits()).collect(),
            skew: shaped.synthesis().skew(),
            embolden: shaped.synthesis().embolden(),
            ink,
            letters: Vec::new(),
        }
    }
}

#[cfg(test)]
mod tests;
