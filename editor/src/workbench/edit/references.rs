//! Finds names inside a document's strings and replaces them, leaving the rest as typed.

use std::sync::Arc;

use cuewire_shared::doc::{Role, Scene};
use cuewire_shared::expr::{self, Use};
use cuewire_shared::{markup, names};

/// Replaces the steps and timings that a time expression names. It goes by words rather than by
/// parsing, since a template's `$name` is no time yet.
pub(super) fn map_times(text: &str, new_name: &impl Fn(&str) -> Option<String>) -> String {
    let is_word = |c: char| names::is_name_char(c) || c == '.';
    let (mut mapped, mut rest, mut after_number) = (String::new(), text, false);
    while let Some(start) = rest.find(is_word) {
        let (gap, from_word) = rest.split_at(start);
        let (word, after) =
            from_word.split_at(from_word.find(|c| !is_word(c)).unwrap_or(from_word.len()));
        let is_unit = after_number && gap.trim().is_empty();
        let is_name =
            !is_unit && !gap.ends_with(['$', '{']) && !after.trim_start().starts_with([':', '(']);
        after_number = word.starts_with(|c: char| c.is_ascii_digit());
        mapped += gap;
        mapped += &is_name.then(|| new_name(word)).flatten().unwrap_or_else(|| word.to_owned());
        rest = after;
    }
    mapped + rest
}

/// Replaces the names of one kind in whatever expressions a string holds.
pub(super) fn map_expressions(
    role: Role,
    text: &mut Arc<str>,
    kind: Use,
    new_name: &impl Fn(&str) -> Option<String>,
) {
    let mut rewrite = |source: &str| {
        expr::rename(source, &mut |found, name| new_name(name).filter(|_| found == kind))
    };
    match role {
        Role::Expression => *text = rewrite(text).into(),
        Role::Markup | Role::Argument if text.contains('{') => {
            *text = markup::map_placeholders(text, &mut rewrite).into()
        }
        _ => {}
    }
}

/// Replaces every reference to a step or timing. `new_name` gets whole dotted names.
pub(super) fn map_node_paths(scene: &mut Scene, new_name: &impl Fn(&str) -> Option<String>) {
    scene.visit(&mut |role, text| match role {
        Role::Step => *text = new_name(text).map_or(text.clone(), Arc::from),
        Role::Time => *text = map_times(text, new_name).into(),
        _ => map_expressions(role, text, Use::Step, new_name),
    });
}

/// Like [`map_node_paths`], where `new_name` gets a node's own name, and `<use>.<step>` follows.
pub(crate) fn map_node_names(scene: &mut Scene, new_name: &impl Fn(&str) -> Option<String>) {
    map_node_paths(scene, &|path| {
        let node = crate::diagram::node_of(path);
        Some(new_name(node)? + &path[node.len()..])
    });
}

/// Replaces a misspelt name in one string, whatever kind of name it is.
pub fn replace_name(role: Role, text: &mut Arc<str>, old: &str, new: &str) {
    let new_name = |name: &str| (name == old).then(|| new.to_owned());
    match role {
        Role::Time => *text = map_times(text, &new_name).into(),
        Role::Expression | Role::Markup => {
            [Use::Variable, Use::Step, Use::Function]
                .into_iter()
                .for_each(|kind| map_expressions(role, text, kind, &new_name));
        }
        _ if **text == *old => *text = new.into(),
        _ => {}
    }
}

/// Replaces a template's `$old` and `${old}`.
pub(super) fn rename_parameter(text: &str, old: &str, new: &str) -> String {
    let parts = text.split("$$").map(|part| {
        let pieces = part.split('$').enumerate().map(|(index, piece)| {
            let brace = if piece.starts_with('{') { "{" } else { "" };
            match piece[brace.len()..].strip_prefix(old) {
                Some(rest) if index > 0 && !rest.starts_with(names::is_name_char) => {
                    format!("{brace}{new}{rest}")
                }
                _ => piece.to_owned(),
            }
        });
        pieces.collect::<Vec<_>>().join("$")
    });
    parts.collect::<Vec<_>>().join("$$")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_names_are_replaced() {
        let to_x = |name: &str| ["s", "end", "max"].contains(&name).then(|| "x".to_owned());
        assert_eq!(
            map_times("max(end:s,end) + 2 s - $s + max", &to_x),
            "max(end:x,x) + 2 s - $s + x"
        );
        assert_eq!(rename_parameter("a $a ${a}b $ab $$a", "a", "z"), "a $z ${z}b $ab $$a");
    }
}
