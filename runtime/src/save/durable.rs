//! How the structs of a save's durable part are written.

pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A struct whose fields are left out when they hold their default. An unknown one is ignored.
macro_rules! durable {
    ($($(#[$meta:meta])* $name:ident { $($(#[$field_meta:meta])* $field:ident: $type:ty,)* })*) => {$(
        $(#[$meta])*
        #[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(default)]
        pub(crate) struct $name {$(
            $(#[$field_meta])*
            #[serde(skip_serializing_if = "crate::save::durable::is_default")]
            pub $field: $type,
        )*}
    )*};
}
pub(crate) use durable;
