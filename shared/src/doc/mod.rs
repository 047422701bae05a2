//! Documents, as the files hold them. A document may be wrong; compiling finds out.
//!
//! Defaults are part of the format and never change.

/// A struct whose fields may all be left out, and are left out when they hold their default.
/// After it, `uses` names what only a look at its values can tell, for [`version`] to hear of.
macro_rules! record {
    ($(#[$meta:meta])* $name:ident {
        $($(#[$field_meta:meta])* $field:ident: $type:ty $(= $default:expr)?,)*
    } $(uses $feature:literal if $is_used:path)?) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, serde::Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct $name {
            $($(#[$field_meta])* pub $field: $type,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: record!(@default $type $(, $default)?),)* }
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                use serde::ser::SerializeStruct;
                let default = Self::default();
                let is_for_a_file = serializer.is_human_readable();
                let mut fields = serializer.serialize_struct(stringify!($name), 0)?;
                $(match stringify!($field) {
                    "comments" | "flaws" | "elsewhere" => {}
                    "version" if is_for_a_file => {
                        fields.serialize_field("version", &$crate::doc::version::lowest_for(self))?;
                    }
                    name if self.$field != default.$field => {
                        fields.serialize_field(name, &self.$field)?;
                    }
                    _ => {}
                })*
                $(if !is_for_a_file && $is_used(self) {
                    fields.serialize_field($feature, &())?;
                })?
                fields.end()
            }
        }
    };
    (@default $type:ty) => { <$type>::default() };
    (@default $type:ty, $default:expr) => { $default };
}

mod action;
mod bundle;
mod casting;
mod dialogue;
mod field;
mod game_action;
mod logic;
mod project;
mod references;
mod scene;
mod shot;
mod skin;
mod split;
mod staging;
mod step;
mod strings;
mod table;
mod text;
mod version;
mod walk;

pub use action::{Action, ActionKind, CaseRef, LookKind};
pub use bundle::*;
pub use casting::Casting;
pub use dialogue::*;
pub use field::{Field, Role, TextField, TimeKind};
pub use game_action::*;
pub use logic::*;
pub use project::*;
pub use scene::*;
pub use shot::*;
pub use skin::*;
pub use split::{Chapter, Index};
pub use staging::*;
pub use step::*;
pub use strings::*;
pub use table::{Cursor, Table};
pub use text::*;
pub use version::Version;

pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
