//! A tag of markup, as a game reads it and as a save holds it.

use std::ops::Range;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// One tag of a text's markup.
///
/// Cuewire's own are `b`, `i`, `color`, `wave`, `shake`, `speed`, `pause` and `event`.
/// Any other is passed on as it was written.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Span {
    /// The tag's name: `color` in `[color=#f00]`.
    pub tag: String,
    /// What follows the name. [`Color::parse`](crate::Color::parse) reads a colour's.
    pub value: Option<String>,
    /// The bytes of the plain text that it covers; empty for a tag that holds no text.
    pub bytes: Range<usize>,
}

/// `Span` itself promises no serialised form.
#[derive(Serialize, Deserialize)]
struct Stored {
    tag: String,
    value: Option<String>,
    bytes: Range<usize>,
}

pub(super) fn serialize<S: Serializer>(spans: &[Span], serializer: S) -> Result<S::Ok, S::Error> {
    let stored = |Span { tag, value, bytes }| Stored { tag, value, bytes };
    serializer.collect_seq(spans.iter().cloned().map(stored))
}

pub(super) fn deserialize<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Vec<Span>, D::Error> {
    let span = |Stored { tag, value, bytes }| Span { tag, value, bytes };
    Ok(Vec::deserialize(deserializer)?.into_iter().map(span).collect())
}
