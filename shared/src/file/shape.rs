//! A file's values and lines with no knowledge of their meaning, for merging.

use super::tree::Node;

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
        format!("{}{open}{children}{}", self.head, super::write::closing(open))
    }
}

/// The whole lines of a canonical file, of one of its fields, or of an entry of one.
#[derive(Debug)]
pub struct Part<'a> {
    pub key: String,
    /// With its comments. Where there are `parts`, only as far as the opening bracket.
    pub lines: &'a str,
    pub parts: Vec<Part<'a>>,
}

impl<'a> Part<'a> {
    /// Cuts up what [`super::write`] wrote.
    pub fn outline(canonical: &'a str) -> Self {
        Self::cut(canonical, &Node::parse(canonical), 0, &mut 0)
    }

    fn cut(text: &'a str, node: &Node<'_>, depth: usize, from: &mut usize) -> Self {
        let line_end = |at: usize| text[at..].find('\n').map_or(text.len(), |n| at + n + 1);
        let opens = depth == 0 || (depth == 1 && node.bracket == Some('{'));
        let to = line_end(if opens { node.start } else { node.end });
        let lines = text.get(*from..to).unwrap_or_default().trim_start_matches('\n');
        *from = to;
        let children = node.children.iter().filter(|_| opens);
        let parts = children.map(|child| Self::cut(text, child, depth + 1, from)).collect();
        *from = line_end(node.end);
        Self { key: node.label(0).into_owned(), lines, parts }
    }
}
