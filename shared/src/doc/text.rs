//! The kinds of string in a document. Each is kept as typed.

use std::borrow::Borrow;
use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize};

use crate::Value;

macro_rules! text_type {
    ($(#[$meta:meta])* $name:ident $(read through $mend:path)?) => {
        $(#[$meta])*
        #[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
        #[serde(transparent)]
        pub struct $name(pub Arc<str>);

        impl $name {
            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl Deref for $name {
            type Target = str;
            fn deref(&self) -> &str {
                &self.0
            }
        }

        impl Borrow<str> for $name {
            fn borrow(&self) -> &str {
                &self.0
            }
        }

        impl From<&str> for $name {
            fn from(text: &str) -> Self {
                Self(text.into())
            }
        }

        impl From<String> for $name {
            fn from(text: String) -> Self {
                Self(text.into())
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }

        /// A bare number or boolean reads as its spelling, so `length: 5000` needs no quotes.
        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Ok(match Value::deserialize(deserializer)? {
                    Value::Text(text) => Self(text)$(.mended($mend))?,
                    Value::Number(number) => number.to_string().into(),
                    Value::Bool(flag) => flag.to_string().into(),
                })
            }
        }
    };
}

text_type! {
    /// Names a step, timing, scene, actor, mark, variable, locale or the like.
    Name
}
text_type! {
    /// Identifies a text for translation and voice, whatever its step is called now.
    TextId
}
text_type! {
    /// A file in the project. An Aseprite sheet may be followed by `#tag`.
    AssetPath read through crate::asset_path::unescape
}

impl AssetPath {
    fn mended(self, mend: fn(&str) -> Option<String>) -> Self {
        mend(&self).map_or(self, Self::from)
    }
}

text_type! {
    /// A time expression.
    TimeText
}
text_type! {
    /// An expression over variables.
    ExprText
}
text_type! {
    /// Text that a player reads, with placeholders and tags.
    Markup
}
