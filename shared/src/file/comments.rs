use std::collections::BTreeMap;

use serde::Serialize;

use super::token;
use super::tree::Node;

/// A file's typed comments, each with what it stood at: the file, a field, or an entry of one.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Comments(BTreeMap<Vec<String>, Vec<String>>);

impl Comments {
    pub(super) fn read(text: &str) -> Self {
        let mut comments = Self::default();
        let mut tokens = token::code(text).keeping_comments();
        let code = &text[tokens.peek().map_or(text.len(), |first| first.at)..];
        // Most files have none, or only a heading, and are not gone through again.
        let root = match code.contains("//") || code.contains("/*") {
            true => Node::root(&mut tokens, 2),
            false => Node::default(),
        };
        tokens.peek();
        for comment in tokens.comments {
            let mut path = Vec::new();
            let mut node = &root;
            while let Some(child) = owner(node, comment.at, text) {
                path.extend(child.key.map(|key| key.unquoted().into_owned()));
                if path.len() == 2 || child.bracket != Some('{') {
                    break;
                }
                node = child;
            }
            let lines = comment.text.trim_end().replace("\r\n", "\n");
            comments.0.entry(path).or_default().push(lines);
        }
        comments
    }

    /// Moves the comments whose place is not in `root` to the nearest place that is.
    pub(super) fn fitted_to(&self, root: &Node<'_>) -> Self {
        let mut fitted = Self::default();
        if self.0.is_empty() {
            return fitted;
        }
        let mut places = std::collections::BTreeSet::new();
        for field in &root.children {
            let name = field.label(0).into_owned();
            let entries = field.children.iter().filter(|_| field.bracket == Some('{'));
            places.extend(entries.map(|entry| vec![name.clone(), entry.label(0).into_owned()]));
            places.insert(vec![name]);
        }
        for (path, lines) in &self.0 {
            let mut path = path.clone();
            while !places.contains(&path) && path.pop().is_some() {}
            fitted.0.entry(path).or_default().extend(lines.clone());
        }
        fitted
    }

    pub(super) fn at(&self, path: &[String]) -> &[String] {
        self.0.get(path).map_or(&[], Vec::as_slice)
    }

    /// Each place's comments, with what either side added and without what either removed.
    pub fn merged(base: &Self, ours: &Self, theirs: &Self) -> Self {
        let merged = ours.0.keys().chain(theirs.0.keys()).map(|path| {
            let [base, ours, theirs] = [base, ours, theirs].map(|side| side.at(path));
            let kept = ours.iter().filter(|line| theirs.contains(line) || !base.contains(line));
            let added = theirs.iter().filter(|line| !ours.contains(line) && !base.contains(line));
            let lines =
                if ours == base { theirs.to_vec() } else { kept.chain(added).cloned().collect() };
            (path.clone(), lines)
        });
        Self(merged.filter(|(_, lines)| !lines.is_empty()).collect())
    }

    /// Gives an entry the comments that it has in `other`.
    pub fn copy_entry(&mut self, other: &Self, field: &str, key: &str) {
        let path = vec![field.to_owned(), key.to_owned()];
        match other.0.get(&path) {
            Some(lines) => self.0.insert(path, lines.clone()),
            None => self.0.remove(&path),
        };
    }

    /// Lets the comments of a renamed entry follow it, or with no new name drops them.
    pub fn follow(&mut self, field: &str, old: &str, new: Option<&str>) {
        let lines = self.0.remove(&[field.to_owned(), old.to_owned()][..]);
        if let (Some(lines), Some(new)) = (lines, new) {
            self.0.insert(vec![field.to_owned(), new.to_owned()], lines);
        }
    }
}

/// The child that a comment is inside, trails on the same line, or else stands above.
fn owner<'n, 'a>(node: &'n Node<'a>, at: usize, text: &str) -> Option<&'n Node<'a>> {
    let following = node.children.partition_point(|child| child.start < at);
    let before = following.checked_sub(1).map(|index| &node.children[index]);
    let trailed = before.filter(|child| at < child.end || !text[child.end..at].contains('\n'));
    let inside = (node.start..node.end).contains(&at);
    trailed.or(node.children.get(following).filter(|_| inside))
}
