//! A save is three lines of text: a header, what holds in any version of the story, and what
//! holds in this version alone.

mod events;
mod exact;
mod place;
mod resume;
mod route;
pub(crate) mod spans;

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use cuewire_shared::{Time, file};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub(crate) use events::StoredEvent;
pub(crate) use exact::{Exact, State, fingerprint};
pub(crate) use place::{Beginning, Place, SceneKey};
pub(crate) use resume::{Actors, Resumed, resume};

use crate::player::Clock;
use crate::{Error, ErrorKind};

const HEADER: &str = "cuewire-save";
const VERSION: u64 = 1;

/// A playthrough at one instant. Keep it as text, or inside the game's own save through serde, to
/// which it is one string.
///
/// ```
/// # use cuewire_runtime::*;
/// # let story = Story::from_bundle(r#"Bundle(scenes: {"launch": (start: "orders", steps: {
/// #     "orders": (action: Say(text: "Hold your course."))})})"#)?;
/// # let player = Player::start(&story, "launch", Setup::new())?;
/// let text = player.save().to_string();
/// let (player, restored) = Player::restore(&story, &text.parse()?, Setup::new())?;
/// assert_eq!(restored, Restored::Exact);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct Save {
    stored: Arc<Stored>,
    /// Empty if the checksum did not match.
    exact: Arc<str>,
}

/// The part that every later release reads. A field that is added needs a default.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Stored {
    pub place: Place,
    /// Those that the game had not taken.
    pub events: Vec<StoredEvent>,
    pub clock: Clock,
    pub beginning: Beginning,
}

impl Save {
    pub(crate) fn new(stored: Stored, exact: &Exact) -> Self {
        Self { stored: Arc::new(stored), exact: file::to_compact(exact).into() }
    }

    pub(crate) fn stored(&self) -> &Stored {
        &self.stored
    }

    pub(crate) fn exact(&self) -> Option<Exact> {
        file::from_compact(&self.exact)
    }

    /// The name that its scene had, to label a slot with.
    pub fn scene(&self) -> &str {
        &self.stored.place.scene.name
    }

    /// The player's time.
    pub fn time(&self) -> Time {
        self.stored.place.time
    }
}

fn checksum(stored: &str, exact: &str) -> String {
    format!("{:016x}", exact::hash([stored, exact]))
}

impl fmt::Display for Save {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (stored, exact) = (file::to_compact(&self.stored), &self.exact);
        writeln!(f, "{HEADER} {VERSION} {}\n{stored}\n{exact}", checksum(&stored, exact))
    }
}

impl FromStr for Save {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let damaged = |cause: &str| {
            Error::new(ErrorKind::DamagedSave, format!("{cause}; load an earlier save"))
        };
        let mut lines = text.trim_start_matches('\u{feff}').trim_start().lines();
        let [header, stored, exact] = [(); 3].map(|()| lines.next().unwrap_or_default());
        let mut words = header.split_whitespace();
        match (words.next(), words.next().and_then(|version| version.parse::<u64>().ok())) {
            (Some(HEADER), Some(VERSION)) => {}
            (Some(HEADER), Some(version)) if version > VERSION => {
                let message = format!(
                    "the save is of version {version}, and this release reads up to {VERSION}; load it with a newer release"
                );
                return Err(Error::new(ErrorKind::NewerVersion, message));
            }
            _ => return Err(damaged("this is no save: it does not begin as one does")),
        }
        let is_intact = words.next() == Some(&checksum(stored, exact));
        Ok(Self {
            stored: file::from_compact(stored)
                .ok_or_else(|| damaged("the save is damaged or cut short in its second line"))?,
            exact: if is_intact { exact } else { "" }.into(),
        })
    }
}

impl PartialEq for Save {
    fn eq(&self, other: &Self) -> bool {
        self.exact == other.exact
            && file::to_compact(&self.stored) == file::to_compact(&other.stored)
    }
}

impl Eq for Save {}

impl fmt::Debug for Save {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut save = f.debug_struct("Save");
        save.field("scene", &self.scene()).field("time", &self.time()).finish_non_exhaustive()
    }
}

impl Serialize for Save {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.to_string())
    }
}

impl<'de> Deserialize<'de> for Save {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
