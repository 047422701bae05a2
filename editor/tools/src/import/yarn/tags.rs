//! Reads Yarn's markup.

use super::syntax::{Expr, Unit};

#[derive(Clone, Debug)]
pub enum Piece<'a> {
    Unit(&'a Unit),
    Open(Tag<'a>),
    /// `[name/]`.
    Point(Tag<'a>),
    /// An empty name closes all.
    Close(String),
    /// One of Unity's tags, in Cuewire's markup already.
    Markup(String),
}

#[derive(Clone, Debug)]
pub struct Tag<'a> {
    pub name: String,
    /// `[wave=2]` is short for `[wave wave=2]`.
    pub properties: Vec<(String, &'a [Unit])>,
    /// All between the name and the end.
    pub written: &'a [Unit],
}

impl<'a> Tag<'a> {
    /// Yarn finds a key in any case.
    pub fn property(&self, key: &str) -> Option<&'a [Unit]> {
        self.properties
            .iter()
            .find(|(own, _)| own.eq_ignore_ascii_case(key))
            .map(|(_, value)| *value)
    }

    /// Whether it stands for words, as a placeholder does.
    pub fn is_replaced(&self) -> bool {
        matches!(self.name.as_str(), "select" | "plural" | "ordinal")
    }
}

/// The characters, if there is no expression among them.
pub fn spelling(units: &[Unit]) -> Option<String> {
    let char_of = |unit: &Unit| match unit {
        Unit::Char(c) | Unit::Escaped(c) => Some(*c),
        Unit::Expr(_) => None,
    };
    units.iter().map(char_of).collect()
}

/// A property's value as an expression.
pub fn value_of(units: &[Unit]) -> Option<Expr> {
    match units {
        [Unit::Expr(expr)] => Some(expr.clone()),
        _ => spelling(units).map(|text| {
            let number = cuewire_shared::value::Type::Number.parse(&text);
            Expr::Value(number.unwrap_or_else(|| text.into()))
        }),
    }
}

pub fn is_space(unit: &Unit) -> bool {
    matches!(unit, Unit::Char(c) if c.is_whitespace())
}

/// `None` if a tag is malformed, or closes one that is not open.
pub fn pieces(units: &[Unit]) -> Option<Vec<Piece<'_>>> {
    let (mut reader, mut pieces, mut open) = (Reader(units), Vec::new(), Vec::new());
    let mut follows_space = true;
    while let Some(unit) = reader.take(1).first() {
        if *unit != Unit::Char('[') {
            follows_space = is_space(unit);
            pieces.push(Piece::Unit(unit));
            continue;
        }
        let piece = reader.tag()?;
        match &piece {
            Piece::Open(tag) if tag.name == "nomarkup" => {
                pieces.extend(reader.verbatim()?.iter().map(Piece::Unit));
                follows_space = false;
                continue;
            }
            Piece::Open(tag) => open.push(tag.name.clone()),
            Piece::Close(name) if name.is_empty() => open.clear(),
            Piece::Close(name) => drop(open.remove(open.iter().rposition(|own| own == name)?)),
            Piece::Point(tag) if tag.is_replaced() => follows_space = false,
            // Or the spaces on its two sides would both show.
            Piece::Point(tag) if follows_space && reader.0.first().is_some_and(is_space) => {
                let trims = tag.property("trimwhitespace").and_then(spelling);
                reader
                    .take(usize::from(!trims.is_some_and(|own| own.eq_ignore_ascii_case("false"))));
            }
            _ => {}
        }
        pieces.push(piece);
    }
    Some(pieces)
}

struct Reader<'a>(&'a [Unit]);

impl<'a> Reader<'a> {
    fn take(&mut self, count: usize) -> &'a [Unit] {
        let taken;
        (taken, self.0) = self.0.split_at(count.min(self.0.len()));
        taken
    }

    fn take_until(&mut self, ends: impl Fn(&Unit) -> bool) -> &'a [Unit] {
        self.take(self.0.iter().position(ends).unwrap_or(usize::MAX))
    }

    fn eat(&mut self, sign: char) -> bool {
        self.take_until(|unit| !is_space(unit));
        let is_there = self.0.first() == Some(&Unit::Char(sign));
        self.take(usize::from(is_there));
        is_there
    }

    fn word(&mut self) -> &'a [Unit] {
        self.take_until(|unit| !is_space(unit));
        self.take_until(|unit| is_space(unit) || matches!(unit, Unit::Char('=' | '/' | '[' | ']')))
    }

    fn name(&mut self) -> Option<String> {
        let is_name = |name: &String| name.chars().all(|c| c.is_alphanumeric() || "_-".contains(c));
        spelling(self.word()).filter(is_name)
    }

    fn value(&mut self) -> Option<&'a [Unit]> {
        if !self.eat('"') {
            return Some(self.word());
        }
        let value = self.take_until(|unit| *unit == Unit::Char('"'));
        self.eat('"').then_some(value)
    }

    /// Reads on from a `[`.
    fn tag(&mut self) -> Option<Piece<'a>> {
        if self.eat('/') {
            let name = self.name()?;
            return self.eat(']').then_some(Piece::Close(name));
        }
        let name = self.name().filter(|name| !name.is_empty())?;
        let (after_name, mut properties) = (self.0, Vec::new());
        if self.eat('=') {
            properties.push((name.clone(), self.value()?));
        }
        loop {
            let written = &after_name[..after_name.len() - self.0.len()];
            if self.eat(']') {
                return Some(Piece::Open(Tag { name, properties, written }));
            } else if self.eat('/') {
                return self.eat(']').then_some(Piece::Point(Tag { name, properties, written }));
            }
            let key = self.name().filter(|key| !key.is_empty() && self.eat('='))?;
            properties.push((key, self.value()?));
        }
    }

    /// Reads past the end of a `[nomarkup]`.
    fn verbatim(&mut self) -> Option<&'a [Unit]> {
        let start = self.0;
        loop {
            self.take_until(|unit| *unit == Unit::Char('['));
            let inside = &start[..start.len() - self.0.len()];
            self.take(1).first()?;
            let mut ahead = Reader(self.0);
            if matches!(ahead.tag(), Some(Piece::Close(name)) if name.is_empty() || name == "nomarkup")
            {
                *self = ahead;
                return Some(inside);
            }
        }
    }
}
