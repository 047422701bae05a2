//! The text that players read: `{expression}` placeholders and `[tag]…[/tag]` markup.

use std::ops::Range;

use crate::expr::Expr;
use crate::{Color, Mistake, Time, amount, limits, names};

#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    Text(String),
    Placeholder(Expr),
    /// Starts a span, which lasts to its `Close` or to the text's end.
    Open(Tag),
    /// Ends the span of the `Open` at this index among the pieces.
    Close(usize),
    /// A tag that holds no text: a pause, an event, or `[name/]`.
    Point(Tag),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tag {
    pub name: String,
    pub value: Option<String>,
}

impl Tag {
    fn value_of(&self, name: &str) -> Option<&str> {
        self.value.as_deref().filter(|_| self.name == name)
    }

    /// How many times as fast the text inside is typed.
    pub fn speed(&self) -> Option<f64> {
        let speed = self.value_of("speed")?.parse().ok();
        speed.filter(|speed| (0.001..=1e6).contains(speed))
    }

    pub fn pause(&self) -> Option<Time> {
        amount::parse(self.value_of("pause")?).ok()
    }

    pub fn event(&self) -> Option<&str> {
        self.value_of("event").filter(|name| !name.is_empty())
    }

    /// The right form, if this is one of Cuewire's own tags with a value that it cannot use.
    fn misuse(&self) -> Option<&'static str> {
        let color = || self.value_of("color").and_then(Color::parse);
        match self.name.as_str() {
            "color" if color().is_none() => Some("[color=#31d2db]"),
            "speed" if self.speed().is_none() => Some("[speed=2]"),
            "pause" if self.pause().is_none() => Some("[pause=500ms]"),
            "event" if self.event().is_none() => Some("[event=flash]"),
            _ => None,
        }
    }
}

/// A stretch of the source: plain text, or what stands between brackets.
enum Part<'a> {
    Text(&'a str),
    Placeholder(Range<usize>),
    Tag(&'a str),
}

fn split(text: &str) -> Result<Vec<Part<'_>>, Mistake> {
    let (mut parts, mut at) = (Vec::new(), 0);
    while let Some(open) = text[at..].find(['{', '[']).map(|found| at + found) {
        let (sign, inside) = text[open..].split_at(1);
        if inside.starts_with(sign) {
            parts.push(Part::Text(&text[at..=open]));
            at = open + 2;
            continue;
        }
        let length = match sign {
            "{" => placeholder_length(inside),
            _ => inside.find(']'),
        };
        let length = length.ok_or_else(|| {
            let hint = format!("close it, or write {sign}{sign} for a plain {sign}");
            Mistake::new(format!("a `{sign}` is never closed"), hint)
        })?;
        parts.push(Part::Text(&text[at..open]));
        parts.push(match sign {
            "{" => Part::Placeholder(open + 1..open + 1 + length),
            _ => Part::Tag(&inside[..length]),
        });
        at = open + length + 2;
    }
    parts.push(Part::Text(&text[at..]));
    Ok(parts)
}

/// The offset of the `}` that is outside quotes.
fn placeholder_length(inside: &str) -> Option<usize> {
    let mut quote = None;
    let mut chars = inside.char_indices();
    while let Some((at, c)) = chars.next() {
        match (quote, c) {
            (None, '}') => return Some(at),
            (None, '"' | '\'') => quote = Some(c),
            (Some(_), '\\') => drop(chars.next()),
            (Some(open), _) if open == c => quote = None,
            _ => {}
        }
    }
    None
}

pub fn parse(text: &str) -> Result<Vec<Piece>, Mistake> {
    let mut pieces = Vec::with_capacity(1);
    let mut open = Vec::new();
    for part in split(text)? {
        let piece = match (part, pieces.last_mut()) {
            (Part::Text(""), _) => continue,
            (Part::Text(more), Some(Piece::Text(text))) => {
                text.push_str(more);
                continue;
            }
            (Part::Text(text), _) => Piece::Text(text.to_owned()),
            (Part::Placeholder(range), _) => Piece::Placeholder(Expr::parse(&text[range])?),
            (Part::Tag(inside), _) => match inside.trim().strip_prefix('/') {
                Some(name) => close(&tag_name(name), &mut open)?,
                None => opening(inside.trim())?,
            },
        };
        if let Piece::Open(tag) = &piece {
            open.push((tag.name.clone(), pieces.len()));
        }
        if open.len() > limits::NESTING {
            let cause = format!("more than {} tags are open at once", limits::NESTING);
            return Err(Mistake::new(cause, "close each tag: [b]…[/b]"));
        }
        pieces.push(piece);
    }
    Ok(pieces)
}

fn tag_name(typed: &str) -> String {
    match typed.trim() {
        "colour" => "color",
        "bold" => "b",
        "italic" => "i",
        name => name,
    }
    .to_owned()
}

fn opening(inside: &str) -> Result<Piece, Mistake> {
    let body = inside.trim_end_matches('/').trim_end();
    let (name, value) = body.split_at(body.find(['=', ' ']).unwrap_or(body.len()));
    if !names::is_name(&name.replace('-', "_")) {
        let cause = format!("`[{inside}]` is not a tag");
        return Err(Mistake::new(cause, "write [[ for a plain ["));
    }
    let value = value.trim_start_matches(['=', ' ']);
    let unquoted = value.strip_prefix('"').and_then(|v| v.strip_suffix('"'));
    let tag = Tag {
        name: tag_name(name),
        value: (!value.is_empty()).then(|| unquoted.unwrap_or(value).to_owned()),
    };
    if let Some(example) = tag.misuse() {
        let cause = format!("`[{inside}]` has no usable value");
        return Err(Mistake::new(cause, format!("write it like {example}")));
    }
    if inside.ends_with('/') || matches!(name, "pause" | "event") {
        Ok(Piece::Point(tag))
    } else {
        Ok(Piece::Open(tag))
    }
}

fn close(name: &str, open: &mut Vec<(String, usize)>) -> Result<Piece, Mistake> {
    let found = open.iter().rposition(|(o, _)| name.is_empty() || o == name);
    let index = found.ok_or_else(|| {
        let open = open.iter().map(|(name, _)| name.as_str());
        Mistake::new(
            format!("`[/{name}]` closes a tag that is not open"),
            names::suggest(name, open, &format!("remove it, or add [{name}] before it")),
        )
    })?;
    Ok(Piece::Close(open.remove(index).1))
}

/// The text without its tags, for labels. Placeholders and broken markup stay as typed.
pub fn plain(text: &str) -> String {
    let Ok(parts) = split(text) else {
        return text.to_owned();
    };
    let shown = parts.into_iter().map(|part| match part {
        Part::Text(plain) => plain,
        Part::Placeholder(range) => &text[range.start - 1..=range.end],
        Part::Tag(_) => "",
    });
    shown.collect()
}

/// Markup that shows exactly `plain`.
pub fn escape(plain: &str) -> String {
    plain.replace('{', "{{").replace('[', "[[")
}

/// Rewrites each placeholder's expression, and leaves the rest as typed.
pub fn map_placeholders(text: &str, rewrite: &mut impl FnMut(&str) -> String) -> String {
    let (mut rewritten, mut copied) = (String::new(), 0);
    for part in split(text).unwrap_or_default() {
        if let Part::Placeholder(range) = part {
            rewritten += &text[copied..range.start];
            copied = range.end;
            rewritten += &rewrite(&text[range]);
        }
    }
    rewritten + &text[copied..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn doubled_signs_are_plain() {
        let text = "a {b} [c] {{d}}";
        assert_eq!(parse(&escape(text)), Ok(vec![Piece::Text(text.into())]));
    }

    #[test]
    fn tags_may_overlap_and_be_unknown() {
        let pieces = parse("[b]a[glow=2]b[/b]c[/][pause=1s]{'}'}").unwrap();
        assert_eq!(pieces[4], Piece::Close(0));
        assert_eq!(pieces[6], Piece::Close(2));
        assert!(matches!(&pieces[7], Piece::Point(t) if t.pause() == Some(Time::from_secs(1))));
        assert_eq!(pieces[8], Piece::Placeholder(Expr::Literal("}".into())));
    }

    #[test]
    fn says_what_is_wrong() {
        for (text, expected) in [
            ("a [b", "[["),
            ("{gold", "{{"),
            ("[wave]a[/wvae]", "did you mean `wave`"),
            ("[color=nope]a", "#31d2db"),
            ("[1]", "not a tag"),
        ] {
            let said = parse(text).unwrap_err().to_string();
            assert!(said.contains(expected), "{text}: {said}");
        }
    }
}
