//! Places in a program's lists. Each is a type, so that one cannot index another's list,
//! and so that `machine/bounds.rs` can tell by its name how large it may be.

use cuewire_shared::time_expr::Edge;
use serde::{Deserialize, Serialize};

use super::paged::Paged;

macro_rules! index_types {
    ($($(#[$meta:meta])* $name:ident,)*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub(crate) struct $name(pub u32);

        impl $name {
            pub const fn new(index: usize) -> Self {
                Self(index as u32)
            }
        }

        impl<T> std::ops::Index<$name> for Vec<T> {
            type Output = T;
            fn index(&self, index: $name) -> &T {
                &self[index.0 as usize]
            }
        }

        impl<T> std::ops::IndexMut<$name> for Vec<T> {
            fn index_mut(&mut self, index: $name) -> &mut T {
                &mut self[index.0 as usize]
            }
        }

        impl<T> std::ops::Index<$name> for Paged<T> {
            type Output = T;
            #[inline(always)]
            fn index(&self, index: $name) -> &T {
                &self[index.0 as usize]
            }
        }

        impl<T: Clone> std::ops::IndexMut<$name> for Paged<T> {
            fn index_mut(&mut self, index: $name) -> &mut T {
                &mut self[index.0 as usize]
            }
        }
    )*};
}

index_types! {
    SceneIx,
    LocaleIx,
    StepIx,
    /// The scene itself, or one use of a template in it.
    ScopeIx,
    ActorIx,
    MarkIx,
    TextIx,
    AssetIx,
    LookIx,
    ShotIx,
    /// One animated property of one thing.
    ChannelIx,
    /// A time that may be known: three for each step that it has room for, then one for each timing.
    Slot,
}

impl ScopeIx {
    pub const ROOT: Self = Self(0);
}

impl LocaleIx {
    pub const SOURCE: Self = Self(0);
}

impl StepIx {
    pub fn slot(self, edge: Edge) -> Slot {
        Slot(self.0 * 3 + edge as u32)
    }

    pub fn start(self) -> Slot {
        self.slot(Edge::Start)
    }

    pub fn end(self) -> Slot {
        self.slot(Edge::End)
    }

    pub fn duration(self) -> Slot {
        self.slot(Edge::Duration)
    }
}
