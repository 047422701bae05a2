//! A file's shape, with positions, and no knowledge of its meaning.

use std::borrow::Cow;
use std::iter::Peekable;

use super::token::{self, Kind, Token};
use crate::Diagnostic;

/// Deeper than any document, and shallow enough for the stack.
const DEEPEST: usize = 64;

/// `key: head(children)`, where any part may be missing.
#[derive(Debug, Default)]
pub(super) struct Node<'a> {
    pub key: Option<Token<'a>>,
    pub head: Option<Token<'a>>,
    pub bracket: Option<char>,
    pub children: Vec<Node<'a>>,
    pub start: usize,
    pub end: usize,
}

impl<'a> Node<'a> {
    pub fn parse(text: &'a str) -> Self {
        let mut tokens = token::code(text).peekable();
        // Pass over attributes such as `#![enable(…)]`.
        loop {
            let node = Self::item(&mut tokens, 0);
            if !node.head.is_some_and(|head| head.text.starts_with('#')) {
                return node;
            }
        }
    }

    fn item(tokens: &mut Peekable<impl Iterator<Item = Token<'a>>>, depth: usize) -> Self {
        let is_atom = |token: &Token<'_>| matches!(token.kind, Kind::Word | Kind::Text);
        let mut node = Self {
            start: tokens.peek().map_or(0, |token| token.at),
            head: tokens.next_if(is_atom),
            ..Self::default()
        };
        if tokens.next_if(|token| token.kind == Kind::Colon).is_some() {
            node.key = std::mem::replace(&mut node.head, tokens.next_if(is_atom));
        }
        node.end = node.head.map_or(node.start, |h| h.at + h.text.len());
        let Some(open) = tokens.next_if(|token| token.kind == Kind::Open) else {
            return node;
        };
        node.bracket = open.text.chars().next();
        while let Some(token) = tokens.peek().copied().filter(|_| depth < DEEPEST) {
            if matches!(token.kind, Kind::Comma | Kind::Close) {
                tokens.next();
            } else {
                node.children.push(Self::item(tokens, depth + 1));
            }
            if token.kind == Kind::Close {
                node.end = token.at + 1;
                break;
            }
        }
        node
    }

    /// How a path names this node, given its place among its siblings.
    pub fn label(&self, index: usize) -> Cow<'a, str> {
        self.key.map_or_else(|| index.to_string().into(), |key| key.unquoted())
    }
}

/// Gives each diagnostic that has none the line and column that its path leads to in `text`.
/// Where the path names a field that is left out, the nearest enclosing place stands in.
pub fn locate<'d>(text: &str, diagnostics: impl IntoIterator<Item = &'d mut Diagnostic>) {
    let root = Node::parse(text);
    let line_starts: Vec<usize> = text.match_indices('\n').map(|(at, _)| at + 1).collect();
    // Indexed by parent, so that a mistake in each of many steps stays linear.
    let mut indexes = std::collections::HashMap::new();
    for diagnostic in diagnostics.into_iter().filter(|d| d.line.is_none()) {
        let mut node = &root;
        for key in &diagnostic.path {
            let index: &std::collections::HashMap<_, _> =
                indexes.entry(node.start).or_insert_with(|| {
                    let children = node.children.iter().enumerate();
                    children.map(|(index, child)| (child.label(index), child)).collect()
                });
            match index.get(key.as_str()) {
                Some(child) => node = child,
                None => break,
            }
        }
        let line = line_starts.partition_point(|start| *start <= node.start);
        let line_start = line.checked_sub(1).map_or(0, |index| line_starts[index]);
        diagnostic.line = Some(line + 1);
        diagnostic.column = Some(text[line_start..node.start].chars().count() + 1);
    }
}
