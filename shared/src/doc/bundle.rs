use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::*;
use crate::Time;
use crate::file::Comments;

record! {
    /// A whole project in one value: what is exported, and what is compiled.
    Bundle {
        version: u32 = VERSION,
        project: Arc<Project>,
        scenes: Table<Arc<Scene>>,
        /// By locale.
        strings: Table<Arc<Strings>>,
        /// By path, the files under `locales/` included.
        assets: Arc<Table<Asset>>,
        #[serde(skip)]
        comments: Comments,
    }
}

/// What playing needs to know of a file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Asset {
    /// A sound, with its decoded length in microseconds.
    Clip(Time),
    Picture,
    Sheet(Sheet),
    Font,
    /// With the reason.
    Unreadable(String),
}

record! {
    /// The frames of an Aseprite export.
    Sheet {
        image: AssetPath,
        frames: Vec<SheetFrame>,
        /// Each tag's frames, in playing order.
        tags: Table<Vec<u32>>,
        /// What plays when no tag is named.
        first_tag: Option<Name>,
    }
}

record! {
    SheetFrame {
        /// x, y, width and height in the picture.
        rect: [u32; 4],
        /// Where a trimmed frame sits within `size`.
        offset: [u32; 2],
        size: [u32; 2],
        micros: Time,
    }
}
