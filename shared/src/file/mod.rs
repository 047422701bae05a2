//! Documents to and from text. Nothing here touches the disk.

mod comments;
mod decode;
mod explain;
mod lenient;
mod read;
mod shape;
mod token;
mod tree;
mod write;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub use comments::Comments;
pub use decode::decode;
pub use explain::check_conflict_marks;
pub use read::{from_compact, read, root_name};
pub use shape::{Part, Shape};
pub use tree::locate;
pub use write::{to_compact, write};

use crate::Diagnostic;
use crate::doc::{Bundle, Project, Scene, Strings};

/// The content of one file.
pub trait Document: Serialize + DeserializeOwned {
    /// The word that the file starts with.
    const NAME: &str;
    fn version(&self) -> u32;
    fn comments(&self) -> &Comments;
    fn comments_mut(&mut self) -> &mut Comments;
    /// What keeps it from being opened at all, though it is well formed.
    fn refusal(&self) -> Option<Diagnostic> {
        None
    }
}

macro_rules! documents {
    ($($name:ident $(unless $refusal:ident)?),*) => {$(
        impl Document for $name {
            const NAME: &str = stringify!($name);
            fn version(&self) -> u32 {
                self.version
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
documents!(Project, Scene, Strings, Bundle unless way_out);

fn options() -> ron::Options {
    use ron::extensions::Extensions;
    let extensions = Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES;
    ron::Options::default().with_default_extension(extensions)
}

#[cfg(test)]
mod tests;
