//! A text with its placeholders filled in: plain characters, spans, pages and typing times.

use std::ops::Range;
use std::sync::Arc;

use cuewire_shared::expr::World;
use cuewire_shared::locale::grouped;
use cuewire_shared::markup::{Piece, Tag};
use cuewire_shared::{Time, Value, markup};
use serde::{Deserialize, Serialize};
use unicode_segmentation::UnicodeSegmentation;

use super::pace::Pace;
use super::pages::{line_fits_a_page, page_ends, surely_fits_a_page};
use super::span::Span;
use super::{Body, Text};

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Typeset {
    pub plain: Arc<str>,
    #[serde(with = "super::span")]
    pub spans: Vec<Span>,
    typing: Typing,
    pub events: Vec<InlineEvent>,
}

#[derive(Debug, Serialize, Deserialize)]
enum Typing {
    /// One page at one pace, as most lines are. It needs no tables.
    Steady { graphemes: u32, each: Time },
    Paced {
        /// Each grapheme's last byte and one, and when the typewriter gets there.
        graphemes: Box<[(u32, Time)]>,
        pages: Box<[Page]>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Page {
    pub bytes: Range<usize>,
    /// On the typewriter's clock, which runs through all the pages.
    pub typing: Range<Time>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct InlineEvent {
    pub name: Arc<str>,
    pub page: usize,
    /// On the typewriter's clock.
    pub time: Time,
}

impl Text {
    /// `None` if it has a placeholder, and so may differ each time.
    fn kept(&self, pace: &Pace, world: &mut impl World) -> Option<&Arc<Typeset>> {
        let make = || self.typeset.get_or_init(|| Arc::new(Typeset::new(self, pace, world)));
        self.typeset.get().or_else(|| self.is_fixed().then(make))
    }

    /// Its words, if they are all that it has and one page holds them.
    fn short_words(&self, pace: &Pace) -> Option<&Arc<str>> {
        let Body::Plain(words) = &self.body else { return None };
        let fits = self.is_one_line && line_fits_a_page(words, pace.page_columns, pace.page_rows);
        fits.then_some(words)
    }

    pub fn typeset(&self, pace: &Pace, world: &mut impl World) -> Arc<Typeset> {
        if let Some(words) = self.short_words(pace) {
            return Arc::new(Typeset::steady(words.clone(), self.visible_characters, pace));
        }
        self.kept(pace, world).cloned().unwrap_or_else(|| Arc::new(Typeset::new(self, pace, world)))
    }

    pub fn plain(&self, pace: &Pace, world: &mut impl World) -> Arc<str> {
        if let Body::Plain(words) = &self.body {
            return words.clone();
        }
        match self.kept(pace, world) {
            Some(kept) => kept.plain.clone(),
            None => Typeset::new(self, pace, world).plain,
        }
    }
}

/// The plain text, and each tag with its bytes in it.
#[derive(Default)]
struct Flat<'a> {
    plain: String,
    tags: Vec<(&'a Tag, Range<usize>)>,
    /// Where each of [`Text::written_parts`] that shows lies in it.
    written: Vec<Range<usize>>,
}

impl<'a> Flat<'a> {
    /// `count` is what a `#` stands for.
    fn add(
        &mut self,
        pieces: &'a [Piece],
        count: Option<&Value>,
        locale: &str,
        world: &mut impl World,
    ) {
        // Each open tag's place among the pieces, and among the tags.
        let (mut open, mut part) = (Vec::new(), self.plain.len());
        for (index, piece) in pieces.iter().enumerate() {
            let here = self.plain.len();
            let is_filled_in = matches!(
                piece,
                Piece::Placeholder(_) | Piece::Grouped(_) | Piece::Number | Piece::Forms(_)
            );
            self.written.extend(is_filled_in.then_some(part..here));
            match piece {
                Piece::Text(text) => self.plain += text,
                Piece::Placeholder(expr) => {
                    self.plain += &markup::shown_value(&expr.eval(world), locale)
                }
                Piece::Grouped(expr) => self.plain += &grouped(&expr.eval(world), locale),
                Piece::Number => {
                    self.plain.extend(count.map(|count| markup::shown_value(count, locale)))
                }
                Piece::Forms(forms) => {
                    let value = forms.subject.eval(world);
                    let count = forms.counting.map(|_| &value).or(count);
                    self.add(forms.pick(&value, locale), count, locale, world);
                }
                Piece::Open(tag) => {
                    open.push((index, self.tags.len()));
                    self.tags.push((tag, here..here));
                }
                Piece::Point(tag) => self.tags.push((tag, here..here)),
                Piece::Close(opened) => {
                    if let Some(found) = open.iter().position(|(index, _)| index == opened) {
                        self.tags[open.remove(found).1].1.end = here;
                    }
                }
            }
            part = if is_filled_in { self.plain.len() } else { part };
        }
        self.written.push(part..self.plain.len());
        open.into_iter().for_each(|(_, tag)| self.tags[tag].1.end = self.plain.len());
    }
}

impl Typeset {
    fn new(text: &Text, pace: &Pace, world: &mut impl World) -> Self {
        if let [Piece::Text(plain)] = text.markup()
            && surely_fits_a_page(plain, pace.page_columns, pace.page_rows)
        {
            return Self::steady(plain.as_str().into(), text.visible_characters, pace);
        }
        let (pieces, mut flat) = (text.pieces(), Flat::default());
        flat.add(&pieces, None, &text.locale, world);
        Self::paced(flat, &text.locale, pace)
    }

    fn steady(plain: Arc<str>, graphemes: u32, pace: &Pace) -> Self {
        let typing = Typing::Steady { graphemes, each: pace.typing_per_character };
        Self { plain, spans: Vec::new(), typing, events: Vec::new() }
    }

    fn paced(Flat { plain, tags, written }: Flat<'_>, locale: &str, pace: &Pace) -> Self {
        let (mut graphemes, mut events) = (Vec::with_capacity(plain.len()), Vec::new());
        let (mut clock, mut speeds) = (Time::ZERO, Vec::new());
        let mut coming = tags.iter().peekable();
        // The empty grapheme at the end takes the tags that follow the last real one.
        for (at, grapheme) in plain.grapheme_indices(true).chain([(plain.len(), "")]) {
            while let Some((tag, bytes)) = coming.next_if(|(_, bytes)| bytes.start <= at) {
                clock += tag.pause().unwrap_or_default();
                speeds.extend(tag.speed().map(|speed| (bytes.end, speed)));
                events.extend(tag.event().map(|name| (name, at, clock)));
            }
            speeds.retain(|(end, _)| *end > at);
            if !grapheme.is_empty() {
                let each = pace.typing_per_character;
                clock += speeds.last().map_or(each, |(_, speed)| each.scaled(speed.recip()));
                graphemes.push(((at + grapheme.len()) as u32, clock));
            }
        }
        let mut pages: Vec<Page> = Vec::new();
        for end in page_ends(&plain, &written, locale, pace) {
            let (start, since) =
                pages.last().map_or((0, Time::ZERO), |page| (page.bytes.end, page.typing.end));
            let last =
                graphemes[..graphemes.partition_point(|(after, _)| *after as usize <= end)].last();
            let until = last.filter(|_| end < plain.len()).map_or(clock, |(_, time)| *time);
            pages.push(Page { bytes: start..end, typing: since..until });
        }
        let events = events.into_iter().map(|(name, at, time)| {
            let page = pages.partition_point(|page| page.bytes.end <= at).min(pages.len() - 1);
            InlineEvent { name: name.into(), page, time }
        });
        let events = events.collect();
        let spans = tags.into_iter().map(|(tag, bytes)| Span {
            tag: tag.name.clone(),
            value: tag.value.clone(),
            bytes,
        });
        let typing = Typing::Paced { graphemes: graphemes.into(), pages: pages.into() };
        Self { spans: spans.collect(), plain: plain.into(), typing, events }
    }

    /// Whether it has a page, and every range and place in it can be used to slice the text.
    pub fn is_valid(&self) -> bool {
        let pages = (0..self.page_count()).map(|page| self.page(page).bytes);
        let mut ranges = pages.chain(self.spans.iter().map(|span| span.bytes.clone()));
        let graphemes = match &self.typing {
            Typing::Steady { .. } => &[],
            Typing::Paced { graphemes, .. } => &graphemes[..],
        };
        self.page_count() > 0
            && ranges.all(|bytes| self.plain.get(bytes).is_some())
            && graphemes.iter().all(|(after, _)| self.plain.is_char_boundary(*after as usize))
            && self.events.iter().all(|event| event.page < self.page_count())
    }

    pub fn page_count(&self) -> usize {
        match &self.typing {
            Typing::Steady { .. } => 1,
            Typing::Paced { pages, .. } => pages.len(),
        }
    }

    pub fn page(&self, page: usize) -> Page {
        match &self.typing {
            Typing::Steady { graphemes, each } => {
                let end = Time::from_micros(each.as_micros().saturating_mul((*graphemes).into()));
                Page { bytes: 0..self.plain.len(), typing: Time::ZERO..end }
            }
            Typing::Paced { pages, .. } => pages[page].clone(),
        }
    }

    /// The bytes that are typed by this time on the typewriter's clock.
    pub fn typed_by(&self, clock: Time) -> usize {
        match &self.typing {
            Typing::Steady { graphemes, each } => {
                let (typed, all) =
                    (clock.as_micros().checked_div(each.as_micros()), self.plain.len());
                match typed.filter(|typed| *typed < (*graphemes).into()).map(|n| n.max(0) as usize)
                {
                    None => all,
                    Some(typed) if self.plain.is_ascii() => typed,
                    Some(typed) => {
                        self.plain.grapheme_indices(true).nth(typed).map_or(all, |next| next.0)
                    }
                }
            }
            Typing::Paced { graphemes, .. } => {
                let typed = &graphemes[..graphemes.partition_point(|(_, time)| *time <= clock)];
                typed.last().map_or(0, |(after, _)| *after as usize)
            }
        }
    }

    /// How much of `length` the pages before `page` get: their share of the text.
    pub fn share_before(&self, page: usize, length: Time) -> Time {
        match page {
            0 => Time::ZERO,
            _ if page >= self.page_count() => length,
            _ => length.scaled(self.page(page).bytes.start as f64 / self.plain.len().max(1) as f64),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_steady_text_types_as_the_tables_would_have_it() {
        for plain in ["", "Hold on.", "Gro\u{308}ße", "来た。👩‍🚀!"] {
            for typing_per_character in [Time::ZERO, Time::from_millis(25)] {
                let pace = Pace {
                    typing_per_character,
                    page_columns: 56,
                    page_rows: 3,
                    ..Pace::default()
                };
                let steady =
                    Typeset::steady(plain.into(), Text::verbatim(plain).visible_characters, &pace);
                let paced =
                    Typeset::paced(Flat { plain: plain.into(), ..Flat::default() }, "en", &pace);
                assert_eq!(
                    (steady.page_count(), steady.page(0)),
                    (paced.page_count(), paced.page(0))
                );
                for clock in (0..300).map(Time::from_millis) {
                    assert_eq!(steady.typed_by(clock), paced.typed_by(clock), "{plain} at {clock}");
                }
            }
        }
    }
}
