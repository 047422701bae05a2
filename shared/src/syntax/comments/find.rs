//! Finds what each comment of a typed file stands at.

use super::{Comments, Label, Path, Spot, TypedDefault, head};
use crate::syntax::spelling::one_line;
use crate::syntax::token::{self, Token};
use crate::syntax::tree::Node;

impl Comments {
    /// `compact` gives the document's canonical values, and is called only if need be.
    pub(crate) fn read(text: &str, compact: impl FnOnce() -> String) -> Self {
        let mut comments = Self::default();
        let mut tokens = token::code(text).keeping_comments();
        let start = tokens.peek().map_or(text.len(), |first| first.at);
        // Most files have none, or only a heading, and are not gone through again.
        if text[start..].contains("//") || text[start..].contains("/*") {
            Node::root(&mut tokens, 0);
            tokens.peek();
        }
        let (heading, rest) =
            tokens.comments.split_at(tokens.comments.partition_point(|c| c.at < start));
        heading.iter().for_each(|comment| comments.add(Path::new(), Spot::Above, comment));
        if rest.is_empty() {
            return comments;
        }
        let (mut typed, compact) = (Node::parse(text), compact());
        unwrap_some(&mut typed);
        let canonical = Node::parse(&compact);
        let lines = Lines(text.match_indices('\n').map(|(at, _)| at).collect());
        for comment in rest {
            let (indices, spot) = place(&typed, comment, &lines);
            let path = comments.path(&typed, &canonical, &indices);
            comments.add(path, spot, comment);
        }
        comments
    }

    fn add(&mut self, path: Path, spot: Spot, comment: &Token<'_>) {
        self.lines.entry((path, spot)).or_default().push(comment.text.trim_end().to_owned());
    }

    /// Names a typed value as the canonical form does, and notes the defaults on the way to it.
    fn path(&mut self, mut typed: &Node<'_>, canonical: &Node<'_>, indices: &[usize]) -> Path {
        let (mut path, mut heads, mut canonical) = (Path::new(), String::new(), Some(canonical));
        for &index in indices {
            let twin = |index: usize| {
                let parent = canonical?;
                match typed.children[index].key {
                    Some(_) => Label::of(typed, index).find(parent),
                    None => (index < parent.children.len()).then_some(index),
                }
            };
            let (child, found) = (&typed.children[index], canonical.zip(twin(index)));
            heads += head(canonical.unwrap_or(typed));
            path.push(found.map_or_else(|| Label::of(typed, index), |(at, n)| Label::of(at, n)));
            if found.is_none() && child.key.is_some() && typed.bracket == Some('(') {
                let next = (index + 1..typed.children.len()).find(|next| twin(*next).is_some());
                self.defaults.entry(path.clone()).or_insert_with(|| TypedDefault {
                    text: one_line(child),
                    heads: heads.clone(),
                    before: next.map(|next| typed.children[next].label(next).into_owned()),
                });
            }
            (typed, canonical) = (child, found.map(|(parent, at)| &parent.children[at]));
        }
        path
    }
}

/// The canonical form has no `Some(…)`.
fn unwrap_some(node: &mut Node<'_>) {
    if node.head.is_some_and(|head| head.text == "Some")
        && let Some(inner) = node.children.pop()
    {
        *node =
            Node { key: node.key, start: node.start, end: node.end, comma: node.comma, ..inner };
    }
    node.children.iter_mut().for_each(unwrap_some);
}

/// Where each line of a text ends.
struct Lines(Vec<usize>);

impl Lines {
    fn are_one(&self, from: usize, to: usize) -> bool {
        self.0.get(self.0.partition_point(|end| *end < from)).is_none_or(|end| *end >= to)
    }
}

/// The value that a comment stands at, by the indices that lead to it.
fn place(root: &Node<'_>, comment: &Token<'_>, lines: &Lines) -> (Vec<usize>, Spot) {
    let (at, mut indices, mut node) = (comment.at, Vec::new(), root);
    if at < root.open {
        return (indices, Spot::Above);
    } else if at >= root.end {
        return (indices, if lines.are_one(root.end, at) { Spot::Trailing } else { Spot::Below });
    }
    let is_inline = comment.text.starts_with("/*") && !comment.text.contains('\n');
    loop {
        let next = node.children.partition_point(|child| child.start < at);
        let (previous, following) = (node.children[..next].last(), node.children.get(next));
        let trails = lines.are_one(previous.map_or(node.open, |previous| previous.end), at);
        let leads = is_inline && lines.are_one(at, following.map_or(node.end, |next| next.start));
        let (index, spot) = match previous {
            Some(child) if at < child.end => match child.bracket {
                Some(_) if at > child.open => {
                    indices.push(next - 1);
                    node = child;
                    continue;
                }
                _ if is_inline => (Some(next - 1), Spot::AfterKey),
                Some(_) => (Some(next - 1), Spot::Opening),
                None => (Some(next - 1), Spot::Trailing),
            },
            Some(child)
                if trails && is_inline && (at < child.comma || (leads && following.is_none())) =>
            {
                (Some(next - 1), Spot::Beside)
            }
            _ if leads && following.is_some() => (Some(next), Spot::Before),
            Some(_) if trails => (Some(next - 1), Spot::Trailing),
            None if trails => (None, Spot::Opening),
            _ if following.is_some() => (Some(next), Spot::Above),
            _ => (None, Spot::Closing),
        };
        indices.extend(index);
        return (indices, spot);
    }
}
