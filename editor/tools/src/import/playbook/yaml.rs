//! YAML as a tree that knows its lines. Scalars stay text, so a character named `No` keeps it.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use cuewire_shared::diagnostic::Outcome;
use cuewire_shared::{Code, Diagnostic, limits};
use saphyr_parser::{Event, Marker, Parser, ScalarStyle};

/// Both count from 1.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub line: usize,
    pub column: usize,
}

impl Place {
    pub const START: Self = Self { line: 1, column: 1 };

    fn of(marker: &Marker) -> Self {
        Self { line: marker.line(), column: marker.col() + 1 }
    }

    pub fn error(self, cause: impl Into<String>, hint: impl Into<String>) -> Box<Diagnostic> {
        Box::new(self.diagnostic(Diagnostic::new(Code::BadScript, cause, hint)))
    }

    pub fn warning(self, cause: impl Into<String>, hint: impl Into<String>) -> Diagnostic {
        self.diagnostic(Diagnostic::new(Code::NotImported, cause, hint))
    }

    fn diagnostic(self, diagnostic: Diagnostic) -> Diagnostic {
        Diagnostic { line: Some(self.line), column: Some(self.column), ..diagnostic }
    }
}

/// Cheap to clone, so aliases cannot blow a small file up.
#[derive(Clone, Debug)]
pub struct Node {
    pub place: Place,
    pub content: Content,
    depth: usize,
}

#[derive(Clone, Debug)]
pub enum Content {
    Nothing,
    Text(Rc<str>),
    List(Rc<[Node]>),
    Map(Rc<[Entry]>),
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub key: Rc<str>,
    pub place: Place,
    pub value: Node,
}

/// A list or a map whose end has not come yet.
struct Open {
    place: Place,
    anchor: usize,
    items: Vec<Node>,
}

/// Each of the file's documents.
pub fn parse(text: &str) -> Outcome<Vec<Node>> {
    let (mut documents, mut open) = (Vec::new(), Vec::<Open>::new());
    let mut anchors = BTreeMap::<usize, Node>::new();
    // The parser takes one for the end of the file.
    if let Some(line) = text.lines().position(|line| line.contains('\0')) {
        let place = Place { line: line + 1, column: 1 };
        return Err(place.error("the line has a NUL character", "remove it"));
    }
    for event in Parser::new_from_str(&as_typed(text)) {
        let (event, span) = event.map_err(|error| {
            let hint = "indent with spaces, and put quotes around a text that has `: ` in it or begins with a sign such as [, { or *";
            Place::of(error.marker()).error(format!("this is not YAML: {}", error.info()), hint)
        })?;
        let place = Place::of(&span.start);
        let (node, anchor) = match event {
            Event::Scalar(text, style, anchor, _) => {
                let is_null = matches!(&*text, "" | "~" | "null" | "Null" | "NULL");
                let content = match style {
                    ScalarStyle::Plain if is_null => Content::Nothing,
                    _ => Content::Text(text.into()),
                };
                (Node { place, content, depth: 0 }, anchor)
            }
            Event::Alias(anchor) => {
                let endless = || place.error("this alias is part of itself", "write the value out");
                (anchors.get(&anchor).cloned().ok_or_else(endless)?, 0)
            }
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                open.push(Open { place, anchor, items: Vec::new() });
                continue;
            }
            Event::SequenceEnd | Event::MappingEnd => {
                let Some(Open { place, anchor, items }) = open.pop() else { continue };
                let depth = 1 + items.iter().map(|item| item.depth).max().unwrap_or(0);
                if depth > limits::NESTING {
                    return Err(place.error("this is nested too deeply", "check its brackets"));
                }
                let content = match event {
                    Event::MappingEnd => Content::Map(entries(&items)?.into()),
                    _ => Content::List(items.into()),
                };
                (Node { place, content, depth }, anchor)
            }
            _ => continue,
        };
        if anchor > 0 {
            anchors.insert(anchor, node.clone());
        }
        open.last_mut().map_or(&mut documents, |parent| &mut parent.items).push(node);
    }
    Ok(documents)
}

/// Undoes what copying from a web page adds: a code fence around the whole, and no-break spaces
/// where YAML needs plain ones. Every line keeps its number.
fn as_typed(text: &str) -> String {
    let is_fenced = text.trim_start().starts_with("```");
    let lines = text.split_inclusive('\n').map(|line| {
        if is_fenced && line.starts_with("```") {
            return "\n".to_owned();
        }
        let body = line.trim_start_matches([' ', '\u{a0}', '-']);
        let indent = line[..line.len() - body.len()].replace('\u{a0}', " ");
        match body.split_once(":\u{a0}") {
            Some((key, value)) if !key.contains(": ") => format!("{indent}{key}: {value}"),
            _ => indent + body,
        }
    });
    lines.collect()
}

/// Pairs keys with values, and fills in from the maps that `<<` names.
fn entries(items: &[Node]) -> Outcome<Vec<Entry>> {
    let (mut entries, mut merged, mut keys) = (Vec::new(), Vec::new(), BTreeSet::new());
    for [Node { place, content, .. }, value] in items.as_chunks().0 {
        let Content::Text(key) = content else {
            return Err(place.error("a key has to be a name", "put it in quotes"));
        };
        match (&**key, &value.content) {
            ("<<", Content::List(maps)) => merged.extend(maps.iter()),
            ("<<", _) => merged.push(value),
            _ if keys.insert(key.clone()) => {
                entries.push(Entry { key: key.clone(), place: *place, value: value.clone() });
            }
            _ => {
                let hint = "remove one of the two, or begin a new step with `- `";
                return Err(place.error(format!("`{key}` is here twice"), hint));
            }
        }
    }
    for map in merged {
        let Content::Map(more) = &map.content else {
            return Err(map.place.error("`<<` takes a map", "name one, as in <<: *defaults"));
        };
        entries.extend(more.iter().filter(|entry| keys.insert(entry.key.clone())).cloned());
    }
    Ok(entries)
}
