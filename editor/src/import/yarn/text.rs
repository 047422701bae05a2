//! Writes a line or an option in Cuewire's markup.

use cuewire_shared::markup;
use cuewire_shared::value::Type;

use super::formula::Formulas;
use super::syntax::{Expr, Unit};
use super::tags::{self, Piece, Tag, is_space, spelling};

pub enum Speaker {
    Narrator,
    Named(String),
    /// Markup with a placeholder in it.
    Computed(String),
}

pub fn option(units: &[Unit], formulas: &mut Formulas) -> String {
    write(&pieces(units, formulas), formulas)
}

pub fn line(units: &[Unit], formulas: &mut Formulas) -> (Speaker, String) {
    let mut pieces = pieces(units, formulas);
    let name = take_character_tag(&mut pieces).or_else(|| take_name(&mut pieces));
    let speaker = match name.as_deref().map(|name| (name, spelling(name))) {
        Some((_, Some(name))) if !name.trim().is_empty() => Speaker::Named(name.trim().to_owned()),
        Some((name, None)) => {
            Speaker::Computed(write(&name.iter().map(Piece::Unit).collect::<Vec<_>>(), formulas))
        }
        _ => Speaker::Narrator,
    };
    (speaker, write(&pieces, formulas))
}

fn pieces<'a>(units: &'a [Unit], formulas: &mut Formulas) -> Vec<Piece<'a>> {
    tags::pieces(units).unwrap_or_else(|| {
        let hint = match units.windows(2).any(|pair| pair == [Unit::Char('['), Unit::Char('[')]) {
            true => "[[text|Node]] is Yarn 1; write `-> text`, with <<jump Node>> under it",
            false => "close each tag that is open, and write \\[ for a plain [",
        };
        formulas.losses.push(("the markup cannot be read, so it shows as written".into(), hint));
        units.iter().map(Piece::Unit).collect()
    })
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

fn write(pieces: &[Piece<'_>], formulas: &mut Formulas) -> String {
    // Each open tag, with whether it was written as one that needs closing.
    let (mut text, mut open) = (String::new(), Vec::<(&str, bool)>::new());
    let closing =
        |(name, is_span): (&str, bool)| if is_span { format!("[/{name}]") } else { String::new() };
    for piece in pieces {
        text += &match piece {
            Piece::Unit(unit) => write_unit(unit, formulas),
            Piece::Point(tag) if tag.is_replaced() => forms(tag, formulas),
            Piece::Point(tag) => write_tag(tag, "/", formulas).0,
            Piece::Open(tag) => {
                let (written, is_span) = write_tag(tag, "", formulas);
                open.push((&tag.name, is_span));
                written
            }
            Piece::Close(name) if name.is_empty() => open.drain(..).rev().map(closing).collect(),
            Piece::Close(name) => {
                let index = open.iter().rposition(|(own, _)| own == name);
                index.map(|index| closing(open.remove(index))).unwrap_or_default()
            }
        };
    }
    text
}

fn write_unit(unit: &Unit, formulas: &mut Formulas) -> String {
    match unit {
        Unit::Char(c) | Unit::Escaped(c) => markup::escape(&c.to_string()),
        Unit::Expr(expr) => format!("{{{}}}", formulas.shown(expr)),
    }
}

/// The tag, and whether it begins a span. Nothing, if Cuewire cannot hold it.
fn write_tag(tag: &Tag<'_>, end: &str, formulas: &mut Formulas) -> (String, bool) {
    let values = match (tag.name.as_str(), tag.property(&tag.name)) {
        ("pause", None) => Some("=1s".to_owned()),
        ("pause", Some(length)) => spelling(length).map(|length| format!("={length}")),
        _ => spelling(tag.written),
    };
    let written = values.map(|values| format!("[{}{}{end}]", tag.name, values.trim_end()));
    match written.as_deref().map(markup::parse).as_ref().map(|parsed| parsed.as_deref()) {
        Some(Ok([only])) => (written.unwrap_or_default(), matches!(only, markup::Piece::Open(_))),
        _ => {
            let cause = format!("the tag `{}` is left out: Cuewire cannot use its value", tag.name);
            formulas
                .losses
                .push((cause, "give it a fixed value, as in [color=#31d2db] or [speed=2]"));
            (String::new(), false)
        }
    }
}

/// `[plural value={$n} one="a coin" other="% coins"/]` as a placeholder with forms.
fn forms(tag: &Tag<'_>, formulas: &mut Formulas) -> String {
    let is_counted = tag.name != "select";
    let subject = tag.property("value").and_then(tags::value_of);
    let fits = |subject: &Expr| !is_counted || formulas.types.of(subject) == Type::Number;
    let Some(subject) = subject.filter(fits) else {
        let cause = format!("the `{}` is left out: it has no usable value", tag.name);
        formulas.losses.push((cause, "give it one, as in value={$count}"));
        return String::new();
    };
    let subject = formulas.shown(&subject);
    let value = if is_counted { "#".to_owned() } else { format!("{{{subject}}}") };
    let mut written = format!("{{{subject}, {},", tag.name);
    for (key, words) in &tag.properties {
        if matches!(key.as_str(), "value" | "trimwhitespace") {
            continue;
        }
        let words = words.iter().map(|unit| match unit {
            Unit::Char('%') => value.clone(),
            Unit::Char(c @ ('#' | '}')) | Unit::Escaped(c @ ('#' | '}')) => format!("{{'{c}'}}"),
            _ => write_unit(unit, formulas),
        });
        written += &format!(" {key} {{{}}}", words.collect::<String>());
    }
    if tag.property("other").is_none() {
        written += &format!(" other {{{value}}}");
    }
    written + "}"
}
