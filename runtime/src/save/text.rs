//! What the player's and the director's saves share as text: a header, and serde as one string.

use std::str::Lines;

use crate::{Error, ErrorKind};

/// The version that this release writes, and the newest that it reads.
pub(crate) const VERSION: u64 = 1;

pub(crate) fn damaged(cause: &str) -> Error {
    Error::new(ErrorKind::DamagedSave, format!("{cause}; load an earlier save"))
}

/// Reads `<kind> <version>`, and returns the word after that and the other lines.
pub(crate) fn read_header<'a>(text: &'a str, kind: &str) -> Result<(&'a str, Lines<'a>), Error> {
    let mut lines = text.trim_start_matches('\u{feff}').trim_start().lines();
    let mut words = lines.next().unwrap_or_default().split_whitespace();
    match words.next().filter(|word| *word == kind).and_then(|_| words.next()?.parse().ok()) {
        Some(VERSION) => Ok((words.next().unwrap_or_default(), lines)),
        Some(version) if version > VERSION => {
            let message = format!(
                "the save is of version {version}, and this release reads up to {VERSION}; load it with a newer release"
            );
            Err(Error::new(ErrorKind::NewerVersion, message))
        }
        _ => Err(damaged(&format!("this is no such save: it does not begin with `{kind}`"))),
    }
}

pub(crate) fn read_line<T: serde::de::DeserializeOwned>(line: &str) -> Result<T, Error> {
    cuewire_shared::file::from_compact(line)
        .ok_or_else(|| damaged("the save is damaged or cut short in its second line"))
}

/// Makes a save one string to serde, so that it fits any format.
macro_rules! serde_as_text {
    ($save:ty) => {
        impl serde::Serialize for $save {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(&self.to_string())
            }
        }

        impl<'de> serde::Deserialize<'de> for $save {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let text: String = serde::Deserialize::deserialize(deserializer)?;
                text.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use serde_as_text;
