//! The values of variables, arguments and expressions.

use std::fmt;
use std::sync::Arc;

use serde::de::{self, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The value of a variable or an argument.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// A number; those from Cuewire are always finite.
    Number(f64),
    /// True or false.
    Bool(bool),
    /// Plain text, never read as markup.
    Text(Arc<str>),
}

impl Value {
    /// The number, if it is one.
    pub fn as_number(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            _ => None,
        }
    }

    /// The boolean, if it is one.
    pub fn as_bool(&self) -> Option<bool> {
        match self {
            Self::Bool(flag) => Some(*flag),
            _ => None,
        }
    }

    /// The text, if it is one.
    pub fn as_text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }
}

impl Value {
    /// A number as it is shown: to six decimals, which hides binary rounding.
    pub(crate) fn rounded(number: f64) -> f64 {
        if number.abs() < 1e9 { (number * 1e6).round() / 1e6 + 0.0 } else { number }
    }
}

macro_rules! value_from {
    ($($from:ty => $variant:ident),*) => {$(
        impl From<$from> for Value {
            fn from(value: $from) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}
value_from!(f64 => Number, f32 => Number, i32 => Number, u32 => Number);
value_from!(bool => Bool, &str => Text, String => Text);

/// Numbers keep six decimals, after a point.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(n) => Self::rounded(*n).fmt(f),
            Self::Bool(flag) => flag.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}

/// The type of a [`Value`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Type {
    Number,
    Bool,
    Text,
}

impl Type {
    pub const ALL: [Self; 3] = [Self::Number, Self::Bool, Self::Text];

    pub fn of(value: &Value) -> Self {
        match value {
            Value::Number(_) => Self::Number,
            Value::Bool(_) => Self::Bool,
            Value::Text(_) => Self::Text,
        }
    }

    /// Zero, false or the empty text.
    pub fn blank(self) -> Value {
        match self {
            Self::Number => 0.into(),
            Self::Bool => false.into(),
            Self::Text => "".into(),
        }
    }

    /// Whether a variable of this type may hold `value`.
    pub fn admits(self, value: &Value) -> bool {
        Self::of(value) == self && value.as_number().is_none_or(f64::is_finite)
    }

    /// Reads a value of this type as typed in a form or on the command line.
    pub fn parse(self, text: &str) -> Option<Value> {
        let value = match self {
            Self::Number => Value::Number(text.trim().parse().ok()?),
            Self::Bool => Value::Bool(text.trim().to_ascii_lowercase().parse().ok()?),
            Self::Text => text.into(),
        };
        self.admits(&value).then_some(value)
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Number => "a number",
            Self::Bool => "true or false",
            Self::Text => "a text",
        })
    }
}

/// For a game's save in a binary format, which cannot tell its reader a value's type.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Value")]
enum Tagged {
    Number(f64),
    Bool(bool),
    Text(Arc<str>),
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !serializer.is_human_readable() {
            return Tagged::serialize(self, serializer);
        }
        match self {
            Self::Number(number) => serializer.serialize_f64(*number),
            Self::Bool(flag) => serializer.serialize_bool(*flag),
            Self::Text(text) => serializer.serialize_str(text),
        }
    }
}

struct ValueVisitor;

impl Visitor<'_> for ValueVisitor {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number, true, false or a text in quotes")
    }

    fn visit_bool<E: de::Error>(self, flag: bool) -> Result<Value, E> {
        Ok(flag.into())
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Value, E> {
        self.visit_f64(number as f64)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Value, E> {
        self.visit_f64(number as f64)
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Value, E> {
        if number.is_finite() {
            Ok(number.into())
        } else {
            Err(E::custom(format!(
                "{number} is not a usable number\nwrite an ordinary number, such as 0"
            )))
        }
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Value, E> {
        Ok(text.into())
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            return deserializer.deserialize_any(ValueVisitor);
        }
        match Tagged::deserialize(deserializer)? {
            Self::Number(number) => ValueVisitor.visit_f64(number),
            other => Ok(other),
        }
    }
}
