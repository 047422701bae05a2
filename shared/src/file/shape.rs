//! A file's values and lines with no knowledge of their meaning, for merging.

use super::{Comments, Document};
use crate::syntax::spelling::closing;
use crate::syntax::token::line_end;
use crate::syntax::tree::Node;

/// `key: head(children)`, where any part may be missing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Shape {
    /// Without its quotes.
    pub key: Option<String>,
    /// As the file spells it.
    pub head: String,
    pub bracket: Option<char>,
    pub children: Vec<Shape>,
}

impl Shape {
    pub fn parse(text: &str) -> Self {
        Self::of(&Node::parse(text))
    }

    /// A document's canonical values, which hold no default, whatever its comments are about.
    pub fn of_document<D: Document>(document: &D) -> Self {
        Self::parse(&super::write::write_with(document, &Comments::default()))
    }

    fn of(node: &Node<'_>) -> Self {
        Self {
            key: node.key.map(|key| key.unquoted().into_owned()),
            head: node.head.map(|head| head.text.to_owned()).unwrap_or_default(),
            bracket: node.bracket,
            children: node.children.iter().map(Self::of).collect(),
        }
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.key.as_deref() == Some(key))
    }

    /// The head, without the quotes and escapes of a text.
    pub fn plain_head(&self) -> String {
        ron::from_str(&self.head).unwrap_or_else(|_| self.head.clone())
    }

    /// Its value as RON, on one line.
    pub fn text(&self) -> String {
        let Some(open) = self.bracket else { return self.head.clone() };
        let children = self.children.iter().map(|child| match &child.key {
            Some(key) if open == '{' => format!("{}: {}", super::to_compact(key), child.text()),
            Some(key) => format!("{key}: {}", child.text()),
            None => child.text(),
        });
        let children = children.collect::<Vec<_>>().join(", ");
        format!("{}{open}{children}{}", self.head, closing(open))
    }
}

/// The whole lines of a canonical file, of one of its fields, or of an entry of one.
#[derive(Debug)]
pub struct Part<'a> {
    pub key: String,
    /// With its comments. Where there are `parts`, only as far as the opening bracket.
    pub lines: &'a str,
    pub parts: Vec<Part<'a>>,
    /// What follows the `parts`: the closing bracket, and the comments around that.
    pub tail: &'a str,
}

impl<'a> Part<'a> {
    /// Cuts up what [`super::write`] wrote.
    pub fn outline(canonical: &'a str) -> Self {
        Self::cut(canonical, &Node::parse(canonical), 0, &mut 0)
    }

    fn cut(text: &'a str, node: &Node<'_>, depth: usize, from: &mut usize) -> Self {
        let opens =
            depth == 0 || (depth == 1 && node.bracket == Some('{') && !node.children.is_empty());
        let up_to = |from: &mut usize, to: usize| {
            text.get(std::mem::replace(from, to)..to).unwrap_or_default().trim_start_matches('\n')
        };
        let lines = up_to(from, line_end(text, if opens { node.open } else { node.end }));
        let children = node.children.iter().filter(|_| opens);
        let parts = children.map(|child| Self::cut(text, child, depth + 1, from)).collect();
        let tail = up_to(from, if depth == 0 { text.len() } else { line_end(text, node.end) });
        Self { key: node.label(0).into_owned(), lines, parts, tail }
    }
}
