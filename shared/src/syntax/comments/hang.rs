//! Hangs comments on the values that are about to be written.

use std::collections::BTreeMap;

use super::{Comments, Label, Path, Spot, TypedDefault, head};
use crate::syntax::tree::Node;

/// The comments at one value, and at those inside it.
#[derive(Default)]
pub(crate) struct Hung<'a> {
    own: Vec<(Spot, &'a str)>,
    children: BTreeMap<usize, Hung<'a>>,
}

static BARE: Hung<'static> = Hung { own: Vec::new(), children: BTreeMap::new() };

impl<'a> Hung<'a> {
    pub fn at(&self, spot: Spot) -> impl Iterator<Item = &'a str> {
        self.own.iter().filter(move |(at, _)| *at == spot).map(|(_, text)| *text)
    }

    pub fn child(&self, index: usize) -> &Self {
        self.children.get(&index).unwrap_or(&BARE)
    }

    /// Whether a comment between its brackets needs a line to end.
    pub fn breaks_lines(&self) -> bool {
        let has = |hung: &Self, spots: [Spot; 2]| hung.own.iter().any(|(at, _)| spots.contains(at));
        let is_breaking =
            |child: &Self| has(child, [Spot::Above, Spot::Trailing]) || child.breaks_lines();
        has(self, [Spot::Opening, Spot::Closing]) || self.children.values().any(is_breaking)
    }
}

impl Comments {
    /// Adds the commented defaults to `root`. A comment whose value is gone stays at the end of
    /// what held that.
    pub(crate) fn hang_on<'a>(&'a self, root: &mut Node<'a>) -> Hung<'a> {
        for (path, typed) in self.defaults.iter().filter(|(path, _)| self.has_any_within(path)) {
            put_back(root, path, typed);
        }
        let mut all = Hung::default();
        for ((path, spot), lines) in &self.lines {
            let (mut node, mut hung, mut spot) = (&*root, &mut all, *spot);
            for label in path {
                let Some(index) = label.find(node) else {
                    spot = Spot::Closing;
                    break;
                };
                (node, hung) = (&node.children[index], hung.children.entry(index).or_default());
            }
            let spot = match (spot, node.bracket) {
                (Spot::Opening, None) => Spot::Trailing,
                (Spot::Closing, None) => Spot::Above,
                _ => spot,
            };
            hung.own.extend(lines.iter().map(|line| (spot, line.as_str())));
        }
        all
    }

    fn has_any_within(&self, path: &Path) -> bool {
        let first = self.lines.range((path.clone(), Spot::Above)..).next();
        first.is_some_and(|((found, _), _)| found.starts_with(path))
    }
}

fn put_back<'a>(root: &mut Node<'a>, path: &[Label], typed: &'a TypedDefault) -> Option<()> {
    let (field, within) = path.split_last()?;
    let (mut parent, mut heads) = (root, String::new());
    for label in within {
        let index = label.find(parent)?;
        parent = &mut parent.children[index];
        heads += head(parent);
    }
    if heads == typed.heads && parent.bracket == Some('(') && field.find(parent).is_none() {
        let before = typed.before.clone().and_then(|key| Label::Key(key).find(parent));
        parent.children.insert(before.unwrap_or(parent.children.len()), Node::parse(&typed.text));
    }
    Some(())
}
