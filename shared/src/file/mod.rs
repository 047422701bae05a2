//! Documents to and from text. Nothing here touches the disk.

mod bundle_parts;
mod decode;
mod explain;
mod lenient;
mod read;
mod shape;
mod size;
mod write;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Diagnostic;
use crate::doc::{Bundle, Chapter, Index, Project, Scene, Strings};
use crate::limits::{self, FileSize};

pub use crate::syntax::comments::Comments;
pub use crate::syntax::token::root_name;
pub use crate::syntax::tree::locate;
pub use bundle_parts::{bundle_parts, join_bundle};
pub use decode::decode;
pub use explain::check_conflict_marks;
pub use read::{from_compact, read, read_take};
pub use shape::{Part, Shape};
pub use size::{check_length, check_lines, check_values};
pub use write::{to_compact, write};

/// The content of one file.
pub trait Document: Serialize + DeserializeOwned {
    /// The word that the file starts with.
    const NAME: &str;
    const LARGEST: FileSize;
    /// The newest format version of it that this release reads.
    const NEWEST: u32;
    fn version(&self) -> u32;
    fn comments(&self) -> &Comments;
    fn comments_mut(&mut self) -> &mut Comments;
    /// What keeps it from being opened at all, though it is well formed.
    fn refusal(&self) -> Option<Diagnostic> {
        None
    }
}

macro_rules! documents {
    ($($name:ident $newest:literal up to $largest:ident $(unless $refusal:ident)?),*) => {$(
        impl Document for $name {
            const NAME: &str = stringify!($name);
            const LARGEST: FileSize = limits::$largest;
            const NEWEST: u32 = $newest;
            fn version(&self) -> u32 {
                self.version.0
            }
            fn comments(&self) -> &Comments {
                &self.comments
            }
            fn comments_mut(&mut self) -> &mut Comments {
                &mut self.comments
            }
            $(fn refusal(&self) -> Option<Diagnostic> {
                self.$refusal()
            })?
        }
    )*};
}
documents! {
    Project 2 up to DOCUMENT,
    Scene 2 up to DOCUMENT unless past_limit,
    Strings 2 up to STRINGS,
    Bundle 2 up to BUNDLE unless unfit,
    Index 2 up to DOCUMENT unless unfit,
    Chapter 2 up to STRINGS unless unfit
}

fn options() -> ron::Options {
    use ron::extensions::Extensions;
    let extensions = Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES;
    ron::Options::default().with_default_extension(extensions)
}

#[cfg(test)]
mod tests;
