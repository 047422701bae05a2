//! The two ways to walk over a document's strings: to read them, and to change them.

use std::sync::Arc;

use super::casting::Casting;
use super::field::{Field, Role};
use super::game_action::FieldValue;
use super::staging::{Attachment, KeyValue, Position};
use super::table::Table;
use super::text::{AssetPath, ExprText, Markup, Name, TimeText};
use crate::Value;

pub(super) struct Reader<'a, 'v>(pub &'v mut dyn FnMut(Field, &'a Arc<str>));

impl<'a> Reader<'a, '_> {
    pub fn add(&mut self, field: impl Into<Field>, strings: &'a impl HasStrings) -> &mut Self {
        let field = field.into();
        strings.read(&mut |text| (self.0)(field, text));
        self
    }

    /// A table whose keys have a role.
    pub fn table<V>(&mut self, role: Role, table: &'a Table<V>, each: fn(&mut Self, &'a V)) {
        for (key, value) in table {
            each(self.add(role, key), value);
        }
    }
}

pub(super) struct Writer<'v>(pub &'v mut dyn FnMut(Field, &mut Arc<str>));

impl Writer<'_> {
    pub fn add(&mut self, field: impl Into<Field>, strings: &mut impl HasStrings) -> &mut Self {
        let field = field.into();
        strings.write(&mut |text| (self.0)(field, text));
        self
    }

    /// A table whose keys have a role.
    pub fn table<V: Clone>(
        &mut self,
        role: Role,
        table: &mut Table<V>,
        each: fn(&mut Self, &mut V),
    ) {
        for (mut key, mut value) in std::mem::take(table) {
            each(self.add(role, &mut key), &mut value);
            table.insert(key, value);
        }
    }
}

/// The value of a field, which holds any number of strings of one role.
pub(super) trait HasStrings {
    fn read<'a>(&'a self, each: &mut impl FnMut(&'a Arc<str>));
    fn write(&mut self, each: &mut impl FnMut(&mut Arc<str>));
}

/// For types that hold one string where they match a pattern.
macro_rules! has_string {
    ($($type:ty: $pattern:pat => $text:ident,)*) => {$(
        #[allow(irrefutable_let_patterns)]
        impl HasStrings for $type {
            fn read<'a>(&'a self, each: &mut impl FnMut(&'a Arc<str>)) {
                if let $pattern = self {
                    each($text);
                }
            }

            fn write(&mut self, each: &mut impl FnMut(&mut Arc<str>)) {
                if let $pattern = self {
                    each($text);
                }
            }
        }
    )*};
}

has_string! {
    Name: Name(text) => text,
    AssetPath: AssetPath(text) => text,
    TimeText: TimeText(text) => text,
    ExprText: ExprText(text) => text,
    Markup: Markup(text) => text,
    Attachment: Attachment { to: Name(text), .. } => text,
    Value: Value::Text(text) => text,
    FieldValue: FieldValue::Text(text) => text,
    Position: Position::Mark(Name(text)) => text,
    KeyValue: KeyValue::Position(Position::Mark(Name(text))) => text,
}

impl HasStrings for Casting {
    fn read<'a>(&'a self, each: &mut impl FnMut(&'a Arc<str>)) {
        self.members().iter().for_each(|member| member.read(each));
    }

    fn write(&mut self, each: &mut impl FnMut(&mut Arc<str>)) {
        self.members_mut().iter_mut().for_each(|member| member.write(each));
    }
}

macro_rules! has_items {
    ($($type:ty: $items:ident $items_mut:ident,)*) => {$(
        impl<T: HasStrings + Clone> HasStrings for $type {
            fn read<'a>(&'a self, each: &mut impl FnMut(&'a Arc<str>)) {
                self.$items().for_each(|item| item.read(each));
            }

            fn write(&mut self, each: &mut impl FnMut(&mut Arc<str>)) {
                self.$items_mut().for_each(|item| item.write(each));
            }
        }
    )*};
}

has_items! {
    Option<T>: iter iter_mut,
    Vec<T>: iter iter_mut,
    Table<T>: values values_mut,
}
