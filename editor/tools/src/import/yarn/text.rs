//! Writes a line or an option in Cuewire's markup, whether a script or a string table has it.

use cuewire_shared::{Mistake, markup};

use super::syntax::{Expr, Unit};
use super::tags::{self, Piece, Tag, is_space, spelling};
use super::unity_tags;

pub enum Speaker {
    Named(String),
    /// Markup with a placeholder in it.
    Computed(String),
}

/// What a text's expressions become.
pub trait Values {
    /// As it stands in a placeholder.
    fn shown(&mut self, expr: &Expr) -> String;
    fn may_be_number(&self, expr: &Expr) -> bool;
}

pub struct Text<'a> {
    values: &'a mut dyn Values,
    /// What the texts written so far could not keep.
    pub losses: Vec<Mistake>,
}

impl<'a> Text<'a> {
    pub fn new(values: &'a mut dyn Values) -> Self {
        Self { values, losses: Vec::new() }
    }

    /// With any speaker's name left in it, as an option has.
    pub fn whole(&mut self, units: &[Unit]) -> String {
        let pieces = self.pieces(units);
        self.write(&pieces)
    }

    pub fn line(&mut self, units: &[Unit]) -> (Option<Speaker>, String) {
        let mut pieces = self.pieces(units);
        let name = take_character_tag(&mut pieces).or_else(|| take_name(&mut pieces));
        let speaker = name.and_then(|name| match spelling(&name) {
            Some(name) => (!name.trim().is_empty()).then(|| Speaker::Named(name.trim().to_owned())),
            None => {
                let name: String = name.iter().map(|unit| self.unit(unit)).collect();
                Some(Speaker::Computed(name.trim().to_owned()))
            }
        });
        (speaker, self.write(&pieces))
    }

    fn pieces<'u>(&mut self, units: &'u [Unit]) -> Vec<Piece<'u>> {
        let pieces = tags::pieces(units).unwrap_or_else(|| {
            let hint = match units.windows(2).any(|two| two == [Unit::Char('['), Unit::Char('[')]) {
                true => "[[text|Node]] is Yarn 1; write `-> text`, with <<jump Node>> under it",
                false => "close each tag that is open, and write \\[ for a plain [",
            };
            self.losses
                .push(Mistake::new("the markup cannot be read, so it shows as written", hint));
            units.iter().map(Piece::Unit).collect()
        });
        unity_tags::convert(&pieces, &mut self.losses)
    }

    fn write(&mut self, pieces: &[Piece<'_>]) -> String {
        // Each open tag, with whether it was written as one that needs closing.
        let (mut text, mut open) = (String::new(), Vec::<(&str, bool)>::new());
        let closing = |(name, is_span): (&str, bool)| {
            if is_span { format!("[/{name}]") } else { String::new() }
        };
        for piece in pieces {
            text += &match piece {
                Piece::Unit(unit) => self.unit(unit),
                Piece::Markup(markup) => markup.clone(),
                Piece::Point(tag) if tag.is_replaced() => self.forms(tag),
                Piece::Point(tag) => self.tag(tag, "/").0,
                Piece::Open(tag) => {
                    let (written, is_span) = self.tag(tag, "");
                    open.push((&tag.name, is_span));
                    written
                }
                Piece::Close(name) if name.is_empty() => {
                    open.drain(..).rev().map(closing).collect()
                }
                Piece::Close(name) => {
                    let index = open.iter().rposition(|(own, _)| own == name);
                    index.map(|index| closing(open.remove(index))).unwrap_or_default()
                }
            };
        }
        text
    }

    fn unit(&mut self, unit: &Unit) -> String {
        match unit {
            Unit::Char(c) | Unit::Escaped(c) => markup::escape(&c.to_string()),
            Unit::Expr(expr) => format!("{{{}}}", self.values.shown(expr)),
        }
    }

    /// The tag, and whether it begins a span. Nothing, if Cuewire cannot hold it.
    fn tag(&mut self, tag: &Tag<'_>, end: &str) -> (String, bool) {
        let values = match (tag.name.as_str(), tag.property(&tag.name).map(spelling)) {
            ("pause", None) => Some("=1s".to_owned()),
            // In Yarn a whole number is milliseconds, and one with a point is seconds.
            ("pause", Some(length)) => length.map(|length| match length.parse::<f64>() {
                Ok(seconds) if length.contains('.') => format!("={seconds}s"),
                _ => format!("={length}"),
            }),
            _ => spelling(tag.written),
        };
        let written = values.map(|values| format!("[{}{}{end}]", tag.name, values.trim_end()));
        match written.as_deref().map(markup::parse).as_ref().map(|parsed| parsed.as_deref()) {
            Some(Ok([only])) => {
                (written.unwrap_or_default(), matches!(only, markup::Piece::Open(_)))
            }
            _ => {
                let cause =
                    format!("the tag `{}` is left out: Cuewire cannot use its value", tag.name);
                let hint = "give it a fixed value, as in [color=#31d2db] or [speed=2]";
                self.losses.push(Mistake::new(cause, hint));
                (String::new(), false)
            }
        }
    }

    /// `[plural value={$n} one="a coin" other="% coins"/]` as a placeholder with forms.
    fn forms(&mut self, tag: &Tag<'_>) -> String {
        let is_counted = tag.name != "select";
        let subject = tag.property("value").and_then(tags::value_of);
        let Some(subject) = subject.filter(|own| !is_counted || self.values.may_be_number(own))
        else {
            let cause = format!("the `{}` is left out: it has no usable value", tag.name);
            self.losses.push(Mistake::new(cause, "give it one, as in value={$count}"));
            return String::new();
        };
        let subject = self.values.shown(&subject);
        let value = if is_counted { "#".to_owned() } else { format!("{{{subject}}}") };
        let mut written = format!("{{{subject}, {},", tag.name);
        for (key, words) in &tag.properties {
            let lower = key.to_lowercase();
            let key = match lower.as_str() {
                "value" | "trimwhitespace" => continue,
                // As a condition shows.
                "true" => "True",
                "false" => "False",
                _ if is_counted || lower == "other" => &lower,
                _ => key,
            };
            written += &format!(" {key} {{{}}}", self.form(words, &value));
        }
        if tag.property("other").is_none() {
            written += &format!(" other {{{value}}}");
        }
        written + "}"
    }

    fn form(&mut self, words: &[Unit], value: &str) -> String {
        let pieces: Vec<_> = words.iter().map(Piece::Unit).collect();
        let pieces = unity_tags::convert(&pieces, &mut self.losses);
        let written = pieces.iter().map(|piece| match piece {
            Piece::Unit(Unit::Char('%')) => value.to_owned(),
            Piece::Unit(Unit::Char(c @ ('#' | '}')) | Unit::Escaped(c @ ('#' | '}'))) => {
                format!("{{'{c}'}}")
            }
            _ => self.write(std::slice::from_ref(piece)),
        });
        written.collect()
    }
}

/// Takes out `[character name="Mae"/]`, or the pair of tags with what they hold.
fn take_character_tag(pieces: &mut Vec<Piece<'_>>) -> Option<Vec<Unit>> {
    let (at, name) = pieces.iter().enumerate().find_map(|(at, piece)| match piece {
        Piece::Open(tag) | Piece::Point(tag) if tag.name == "character" => {
            Some((at, tag.property("name")?))
        }
        _ => None,
    })?;
    let held = match &pieces[at..] {
        [Piece::Open(_), Piece::Unit(_), ..] => {
            let is_end = |piece: &Piece<'_>| !matches!(piece, Piece::Unit(_));
            let end = 1 + pieces[at + 1..].iter().position(is_end)?;
            matches!(&pieces[at + end], Piece::Close(name) if name == "character").then_some(end)?
        }
        _ => 0,
    };
    pieces.drain(at..=at + held);
    Some(name.to_vec())
}

/// Takes out the words before the first colon. Tags among them stay.
fn take_name(pieces: &mut Vec<Piece<'_>>) -> Option<Vec<Unit>> {
    let char_at = |at: usize| match pieces.get(at) {
        Some(Piece::Unit(Unit::Char(c) | Unit::Escaped(c))) => *c,
        _ => ' ',
    };
    let colon = pieces.iter().position(|piece| matches!(piece, Piece::Unit(Unit::Char(':'))))?;
    let (before, after) = (char_at(colon.checked_sub(1)?), char_at(colon + 1));
    let is_clock_or_address = before.is_ascii_digit() && after.is_ascii_digit() || after == '/';
    let has_forms =
        pieces[..colon].iter().any(|p| matches!(p, Piece::Point(tag) if tag.is_replaced()));
    if is_clock_or_address || has_forms || colon + 1 == pieces.len() {
        return None;
    }
    let mut name = Vec::new();
    let (mut at, mut has_begun) = (0, false);
    pieces.retain(|piece| {
        at += 1;
        match piece {
            Piece::Unit(unit) if at <= colon => name.push((*unit).clone()),
            Piece::Unit(unit) => has_begun |= at > colon + 1 && !is_space(unit),
            Piece::Point(tag) if tag.is_replaced() => has_begun = true,
            _ => return true,
        }
        has_begun
    });
    Some(name)
}
