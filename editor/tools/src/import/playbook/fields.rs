//! Takes typed values out of a YAML map, and knows which of its keys nobody asked for.

use cuewire_shared::diagnostic::Outcome;
use cuewire_shared::{Diagnostic, Point, Time, amount, limits, names};
use unicode_normalization::UnicodeNormalization;

use super::yaml::{Content, Entry, Node, Place};

pub struct Fields<'a> {
    pub place: Place,
    unread: Vec<&'a Entry>,
    asked: Vec<&'static str>,
}

/// Whether two words differ only as `scriptName`, `ScriptName` and `script_name` do,
/// or by full-width letters.
pub fn same_word(a: &str, b: &str) -> bool {
    fn letters(word: &str) -> impl Iterator<Item = char> {
        word.nfkc().filter(|c| !"_-. ".contains(*c)).map(|c| c.to_ascii_lowercase())
    }
    letters(a).eq(letters(b))
}

impl<'a> Fields<'a> {
    /// `example` shows the right form, should the node be no map.
    pub fn of(node: &'a Node, example: &str) -> Outcome<Self> {
        let Content::Map(entries) = &node.content else {
            return Err(node.place.error("this has no fields", format!("write it like {example}")));
        };
        Ok(Self { place: node.place, unread: entries.iter().collect(), asked: Vec::new() })
    }

    /// A field that is left empty counts as left out.
    pub fn take(&mut self, key: &'static str) -> Option<&'a Entry> {
        self.asked.push(key);
        let found = self.unread.iter().position(|entry| same_word(&entry.key, key))?;
        Some(self.unread.remove(found)).filter(|e| !matches!(e.value.content, Content::Nothing))
    }

    pub fn require(&mut self, key: &'static str) -> Outcome<&'a Entry> {
        self.take(key).ok_or_else(|| {
            let hint = match names::nearest(key, self.unread.iter().map(|entry| &*entry.key)) {
                Some(typo) => format!("is `{typo}` meant to be `{key}`?"),
                None => format!("add `{key}:` and its value"),
            };
            self.place.error(format!("`{key}` is missing"), hint)
        })
    }

    pub fn left_over(self) -> impl Iterator<Item = Diagnostic> {
        self.unread.into_iter().map(move |Entry { key, place, .. }| {
            let known = format!("the fields here are {}", self.asked.join(", "));
            let hint = names::suggest(key, self.asked.iter().copied(), &known);
            place.warning(format!("the field `{key}` is left out"), hint)
        })
    }
}

impl Entry {
    pub fn wrong(&self, wanted: &str, hint: &str) -> Box<Diagnostic> {
        let cause = match &self.value.content {
            Content::Text(text) => format!("`{}` is `{text}`, which is not {wanted}", self.key),
            _ => format!("`{}` is not {wanted}", self.key),
        };
        self.value.place.error(cause, hint)
    }

    pub fn text(&self) -> Outcome<&str> {
        match &self.value.content {
            Content::Text(text) => Ok(text),
            _ => Err(self.wrong("a text", "put quotes around a text that begins with [ or {")),
        }
    }

    fn parsed<T>(&self, parse: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        parse(self.text().ok()?.nfkc().collect::<String>().trim())
    }

    pub fn flag(&self) -> Outcome<bool> {
        let flag = self.parsed(|text| match text.to_lowercase().as_str() {
            "true" | "yes" | "y" | "on" | "1" => Some(true),
            "false" | "no" | "n" | "off" | "0" => Some(false),
            _ => None,
        });
        flag.ok_or_else(|| self.wrong("true or false", "write one of the two"))
    }

    pub fn millis(&self) -> Outcome<Time> {
        let time = self.parsed(|text| amount::parse(text).ok());
        time.ok_or_else(|| self.wrong("a number of milliseconds", "write it like 1500"))
    }

    pub fn speed(&self) -> Outcome<f64> {
        let speed = number(&self.value).filter(|speed| *speed >= 0.001);
        speed.ok_or_else(|| self.wrong("a speed above 0", "write cells a second, like 2.5"))
    }

    /// `[x, y]`, or `{x: …, y: …}` as Unity writes a vector.
    pub fn cell(&self) -> Outcome<Point> {
        let pair = match &self.value.content {
            Content::List(items) => items.as_array().map(|[x, y]| (x, y)),
            Content::Map(entries) if entries.len() == 2 => {
                let axis = |key| entries.iter().find(|entry| same_word(&entry.key, key));
                axis("x").zip(axis("y")).map(|(x, y)| (&x.value, &y.value))
            }
            _ => None,
        };
        let cell = pair.and_then(|(x, y)| Some(Point::new(number(x)?, number(y)?)));
        cell.ok_or_else(|| self.wrong("a cell", "write two numbers, like [4, 2.5]"))
    }
}

fn number(node: &Node) -> Option<f64> {
    let Content::Text(text) = &node.content else { return None };
    text.nfkc()
        .collect::<String>()
        .trim()
        .parse()
        .ok()
        .filter(|number: &f64| number.abs() <= limits::MAGNITUDE)
}
