//! A galley whose rows are in reading order, and where its caret goes.

use std::ops::Range;
use std::sync::Arc;

use egui::emath::GuiRounding;
use egui::epaint::text::{FontsView, PlacedRow, Row, RowVisuals};
use egui::epaint::{Mesh, Vertex};
use egui::text::{ByteIndex, CCursor, LayoutJob};
use egui::{Galley, Rangef, Rect, Vec2, pos2, vec2};
use unicode_bidi::{Level, ParagraphBidiInfo};

use super::letters::{self, Letter};
use super::levels;

pub struct Ordered {
    /// Each glyph's `pos.x` is that of the caret before it, and each row's width is that of the
    /// caret at its end. So egui finds the caret's place, though not the way back from one.
    pub galley: Arc<Galley>,
    rows: Vec<RowPlaces>,
}

struct RowPlaces {
    /// How many characters come before it.
    start: usize,
    from_right: bool,
    /// What each of its characters covers.
    spans: Vec<Rangef>,
}

/// A row's letters, as typed.
struct Line {
    letters: Vec<Letter>,
    base: Level,
    indent: f32,
    /// Without the spaces that hang past a wrapped row.
    width: f32,
    height: f32,
    ends_with_newline: bool,
}

impl Ordered {
    /// Lays out the job of egui's own galley again.
    pub(super) fn new(fonts: &mut FontsView<'_>, own: &Galley) -> Self {
        let (lines, elided) = lines(fonts, own);
        let width = lines.iter().map(|line| line.indent + line.width).fold(0.0, f32::max).ceil();
        let left = -width * own.job.halign.to_factor();
        let mut galley = own.clone();
        (galley.job, galley.elided) = (Arc::new(LayoutJob::clone(&own.job)), elided);
        (galley.num_vertices, galley.num_indices, galley.mesh_bounds) = (0, 0, Rect::NOTHING);
        let Some(blank) = std::mem::take(&mut galley.rows).pop() else {
            return Self { galley: Arc::new(galley), rows: Vec::new() };
        };
        let (mut rows, mut start, mut top) = (Vec::new(), 0, 0.0);
        for line in &lines {
            let share = match own.job.halign {
                egui::Align::Min => f32::from(u8::from(line.base.is_rtl())),
                align => align.to_factor(),
            };
            let spans = line.spans(line.indent + (width - line.indent - line.width) * share);
            let (row, pos) = (line.row(&blank, &spans, own.pixels_per_point), pos2(left, top));
            galley.mesh_bounds |= row.visuals.mesh_bounds.translate(pos.to_vec2());
            galley.num_vertices += row.visuals.mesh.vertices.len();
            galley.num_indices += row.visuals.mesh.indices.len();
            let (pos, ends_with_newline) =
                (pos.round_to_pixels(own.pixels_per_point), line.ends_with_newline);
            galley.rows.push(PlacedRow { pos, row: Arc::new(row), ends_with_newline });
            rows.push(RowPlaces { start, from_right: line.base.is_rtl(), spans });
            start += line.letters.len() + usize::from(ends_with_newline);
            top += line.height;
        }
        galley.rect = Rect::from_min_size(pos2(left, 0.0), vec2(width, top));
        Self { galley: Arc::new(galley), rows }
    }

    /// Whether its first paragraph does.
    pub fn reads_from_right(&self) -> bool {
        self.rows.first().is_some_and(|row| row.from_right)
    }

    /// The cursor nearest to a place in the galley.
    pub fn cursor_at(&self, at: Vec2) -> CCursor {
        let rows = &self.galley.rows;
        let index = rows.iter().position(|row| at.y < row.max_y());
        let index = index.unwrap_or(rows.len().saturating_sub(1));
        let Some((row, places)) = rows.get(index).zip(self.rows.get(index)) else {
            return CCursor::default();
        };
        let (x, end) = (at.x - row.pos.x, places.spans.len());
        let is_left = places.spans.iter().all(|span| x < span.min);
        let column = if is_left || places.spans.iter().all(|span| span.max < x) {
            if is_left == places.from_right { end } else { 0 }
        } else {
            // From the end, so that a letter keeps its marks.
            let carets = row.glyphs.iter().map(|glyph| glyph.pos.x).chain([row.size.x]);
            let away = carets.map(|caret| (caret - x).abs()).enumerate();
            let nearest = away.min_by(|a, b| a.1.total_cmp(&b.1).then(b.0.cmp(&a.0)));
            nearest.map_or(0, |(column, _)| column)
        };
        CCursor { prefer_next_row: column < end, ..CCursor::new(places.start + column) }
    }

    /// What some characters cover, which is in pieces where the direction changes.
    pub fn covered(&self, characters: Range<usize>) -> Vec<Rect> {
        let mut rects = Vec::new();
        for (row, places) in self.galley.rows.iter().zip(&self.rows) {
            let own = (places.start..).zip(&places.spans).filter(|(at, _)| characters.contains(at));
            let mut spans: Vec<_> = own.map(|(_, span)| *span).collect();
            spans.sort_by(|a, b| a.min.total_cmp(&b.min).then(a.max.total_cmp(&b.max)));
            for run in spans.chunk_by(|a, b| b.min <= a.max + 0.1) {
                let across = row.pos.x + run[0].min..=row.pos.x + run[run.len() - 1].max;
                rects.push(Rect::from_x_y_ranges(across, row.min_y()..=row.max_y()));
            }
        }
        rects
    }
}

/// The rows, and whether some text is cut off.
fn lines(fonts: &mut FontsView<'_>, own: &Galley) -> (Vec<Line>, bool) {
    let (job, mut lines, mut start) = (&*own.job, Vec::<Line>::new(), 0);
    // What egui found room for must not break now, for a sum that is rounded otherwise.
    let is_wrapped = own.elided || own.rows.iter().rev().skip(1).any(|row| !row.ends_with_newline);
    let room = if is_wrapped { job.wrap.max_width } else { f32::INFINITY };
    for paragraph in job.text.split(|c| c == '\n' && job.break_on_newline) {
        let (format, (base, levels)) =
            (job.format_at_byte(ByteIndex(start)), levels::of(paragraph));
        let mut rest = letters::of(fonts, job, start, &levels);
        let least = letters::of_word(fonts, " ", base, format).pop().map_or(0.0, |it| it.height);
        start += paragraph.len() + 1;
        loop {
            let indent = job.sections.first().filter(|_| lines.is_empty());
            let indent = indent.map_or(0.0, |section| section.leading_space);
            let is_last = lines.len() + 1 >= job.wrap.max_rows;
            let after = rest.split_off(fitting(&rest, room - indent, job.wrap.break_anywhere));
            let mut letters = std::mem::replace(&mut rest, after);
            let is_cut = is_last && (!rest.is_empty() || start < job.text.len());
            if let Some(sign) = job.wrap.overflow_character.filter(|_| is_cut) {
                let sign = letters::of_word(fonts, &sign.to_string(), base, format);
                letters.truncate(fitting(&letters, room - indent - width_of(&sign), true));
                letters.extend(sign);
            }
            let words = letters.iter().rposition(|it| !it.glyph.chr.is_whitespace());
            let words = words.map_or(0, |last| last + 1);
            letters[words..].iter_mut().for_each(|space| space.level = base);
            let width = width_of(if rest.is_empty() { &letters } else { &letters[..words] });
            let least = if lines.is_empty() { least.max(job.first_row_min_height) } else { least };
            let height = letters.iter().map(|letter| letter.height).fold(least, f32::max);
            let ends_with_newline = rest.is_empty() && start <= job.text.len() && !is_last;
            lines.push(Line {
                letters,
                base,
                indent,
                width: width.min(room),
                height,
                ends_with_newline,
            });
            if is_last {
                return (lines, is_cut);
            } else if rest.is_empty() {
                break;
            }
        }
    }
    (lines, false)
}

fn width_of(letters: &[Letter]) -> f32 {
    letters.iter().map(Letter::width).sum()
}

/// How many letters go in a row: whole words if it can be, and at least one.
fn fitting(letters: &[Letter], room: f32, break_anywhere: bool) -> usize {
    let is_space =
        |letter: &Letter| letter.glyph.chr.is_whitespace() && letter.glyph.chr != '\u{a0}';
    let mut width = 0.0;
    let past = letters.iter().position(|letter| {
        width += letter.width();
        width > room && letter.width() > 0.0 && !is_space(letter)
    });
    let Some(past) = past else { return letters.len() };
    let space = letters[..past].iter().rposition(is_space).filter(|_| !break_anywhere);
    space.map_or(past.max(1), |space| space + 1)
}

impl Line {
    /// What each letter covers, in a row that has its words from `left`.
    fn spans(&self, left: f32) -> Vec<Rangef> {
        let hanging = if self.base.is_rtl() { width_of(&self.letters) - self.width } else { 0.0 };
        let levels: Vec<_> = self.letters.iter().map(|letter| letter.level).collect();
        let (mut spans, mut x) = (vec![Rangef::point(0.0); levels.len()], left - hanging);
        for index in ParagraphBidiInfo::reorder_visual(&levels) {
            spans[index] = Rangef::new(x, x + self.letters[index].width());
            x = spans[index].max;
        }
        spans
    }

    /// Between two directions, the caret keeps to the run that is inside the other.
    fn caret(&self, spans: &[Rangef], column: usize) -> f32 {
        let beside = |index: usize| Some((self.letters.get(index)?.level, spans[index]));
        let edge = |(level, span): (Level, Rangef), is_after: bool| {
            if level.is_rtl() == is_after { span.min } else { span.max }
        };
        match (column.checked_sub(1).and_then(beside), beside(column)) {
            (Some(before), Some(next)) if next.0 > before.0 => edge(next, false),
            (Some(before), _) => edge(before, true),
            (None, next) => next.map_or(0.0, |next| edge(next, false)),
        }
    }

    fn row(&self, blank: &Row, spans: &[Rangef], pixels_per_point: f32) -> Row {
        let mut mesh = Mesh::default();
        for (letter, span) in self.letters.iter().zip(spans) {
            let shift = vec2(span.min - letter.left, (self.height - letter.height) * letter.valign);
            let shift = shift.round_to_pixels(pixels_per_point);
            for corners in letter.corners.chunks(4) {
                let first = mesh.vertices.len() as u32;
                mesh.indices.extend([0, 1, 2, 2, 1, 3].map(|corner| first + corner));
                mesh.vertices
                    .extend(corners.iter().map(|it| Vertex { pos: it.pos + shift, ..*it }));
            }
        }
        let glyphs = self.letters.iter().enumerate().map(|(column, letter)| {
            let mut glyph = letter.glyph;
            // With no vertices, so that egui colours no selection by its own idea of it.
            (glyph.pos.x, glyph.first_vertex) =
                (self.caret(spans, column), mesh.vertices.len() as u32);
            glyph
        });
        let mut row = blank.clone();
        row.glyphs = glyphs.collect();
        row.size = vec2(self.caret(spans, self.letters.len()), self.height);
        let (mesh_bounds, glyph_vertex_range) = (mesh.calc_bounds(), 0..mesh.vertices.len());
        row.visuals = RowVisuals { mesh, mesh_bounds, glyph_index_start: 0, glyph_vertex_range };
        row
    }
}
