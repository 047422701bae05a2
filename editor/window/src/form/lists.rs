//! Lists and tables, with buttons to add, move and remove.

use cuewire_shared::doc::{Name, Table};

use super::{Form, Names, Picked};
use crate::context::Request;
use crate::icons;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ListChange {
    Add,
    Remove(usize),
    /// With the item after it.
    Swap(usize),
}

impl ListChange {
    pub fn apply<T>(self, list: &mut Vec<T>, new: impl FnOnce(&[T]) -> T) {
        match self {
            Self::Add => list.push(new(list)),
            Self::Remove(index) => drop(list.remove(index)),
            Self::Swap(index) => list.swap(index, index + 1),
        }
    }
}

impl<'c> Form<'_, 'c> {
    /// A card for each item. `item` must first fill the line that holds the card's buttons.
    /// The change is the caller's to apply, since it may have ids to pin first.
    pub fn list<T>(
        &mut self,
        noun: &str,
        list: &mut [T],
        mut item: impl FnMut(&mut Form<'_, 'c>, usize, &mut T),
    ) -> Option<ListChange> {
        let (mut change, count) = (None, list.len());
        for (index, value) in list.iter_mut().enumerate() {
            let mut card = self.card(&format!("{noun} {}", index + 1));
            if card.icon(icons::TRASH, "Remove", false).clicked() {
                change = Some(ListChange::Remove(index));
            }
            if index + 1 < count && card.icon(icons::ARROW_DOWN, "Move down", false).clicked() {
                change = Some(ListChange::Swap(index));
            }
            if index > 0 && card.icon(icons::ARROW_UP, "Move up", false).clicked() {
                change = Some(ListChange::Swap(index - 1));
            }
            item(&mut card, index, value);
        }
        let is_added = self.button(icons::PLUS, &format!("Add {}", noun.to_lowercase())).clicked();
        change.or(is_added.then_some(ListChange::Add))
    }

    /// A card for each entry, whose key is picked from `names`.
    pub fn table<V: Clone>(
        &mut self,
        names: Names<'_>,
        table: &mut Table<V>,
        new: impl FnOnce(&Self, &Name) -> V,
        mut entry: impl FnMut(&mut Form<'_, 'c>, &Name, &mut V),
    ) {
        let (keys, noun): (Vec<_>, _) =
            (table.keys().cloned().collect(), names.noun().unwrap_or_default());
        for key in &keys {
            let mut card = self.card(key);
            let is_removed = card.icon(icons::TRASH, "Remove", false).clicked();
            let button = card.dropdown(key, false);
            let renamed =
                card.pick_name(&button, names, None, |name| keys.contains(name)).flatten();
            table.get_mut(key).into_iter().for_each(|value| entry(&mut card, key, value));
            match renamed {
                _ if is_removed => drop(table.remove(key)),
                Some(new) => table.rename(key, &new),
                None => {}
            }
        }
        let button = self.button(icons::PLUS, &format!("Add {noun}"));
        if let Some(Some(key)) = self.pick_name(&button, names, None, |name| keys.contains(name)) {
            let value = new(self, &key);
            table.insert(key, value);
        }
    }

    /// A button that asks for a new thing's name, and refuses one that `is_taken`.
    pub fn add_named(&mut self, noun: &str, is_taken: impl Fn(&str) -> bool) -> Option<Name> {
        let button = self.button(icons::PLUS, &format!("Add {noun}"));
        let Picked::New(name) = self.menu::<()>(&button, Some(noun), |_| Vec::new())? else {
            return None;
        };
        if is_taken(&name) {
            self.cx.request(Request::Tell(format!("The name “{name}” is taken.")));
            return None;
        }
        Some(name.into())
    }

    /// Like [`Self::add_named`], for a name that expressions must be able to spell.
    pub fn add_word(&mut self, noun: &str, is_taken: impl Fn(&str) -> bool) -> Option<Name> {
        let word =
            self.add_named(noun, |name| is_taken(&name.replace(' ', "_")))?.replace(' ', "_");
        if !cuewire_shared::names::is_name(&word) || cuewire_shared::expr::is_keyword(&word) {
            let advice = "Use letters, digits and _, and do not start with a digit.";
            self.cx.request(Request::Tell(format!("“{word}” cannot be a name. {advice}")));
            return None;
        }
        Some(word.into())
    }
}
