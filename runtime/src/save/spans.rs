//! Spans as a save holds them. `Span` itself promises no serialised form.

use std::ops::Range;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Span;

#[derive(Serialize, Deserialize)]
struct Stored {
    tag: String,
    value: Option<String>,
    bytes: Range<usize>,
}

pub fn serialize<S: Serializer>(spans: &[Span], serializer: S) -> Result<S::Ok, S::Error> {
    let stored = |Span { tag, value, bytes }| Stored { tag, value, bytes };
    serializer.collect_seq(spans.iter().cloned().map(stored))
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Span>, D::Error> {
    let span = |Stored { tag, value, bytes }| Span { tag, value, bytes };
    Ok(Vec::deserialize(deserializer)?.into_iter().map(span).collect())
}
