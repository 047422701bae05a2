//! The API of the first release, used as a game uses it.
//!
//! Frozen: a change that stops this from compiling or passing breaks games. Add to it, and neither
//! remove nor alter a line.

// Most of it only has to compile.
#![allow(dead_code, clippy::type_complexity, clippy::unwrap_used)]

/// Each function has this signature.
macro_rules! signatures {
    ($($function:expr => $signature:ty;)*) => { $(let _: $signature = $function;)* };
}

/// The value has these public fields, of exactly these types.
macro_rules! fields {
    ($value:expr => $($field:ident: $type:ty),*) => {
        $(let _: *const $type = &raw const $value.$field;)*
    };
}

/// Each type has these traits, and may be sent between threads.
macro_rules! implements {
    ($($type:ty),* => $($bound:path),*) => {{
        fn check<T: Send + Sync + Unpin + std::fmt::Debug $(+ $bound)*>() {}
        $(check::<$type>();)*
    }};
}

mod building;
mod directing;
mod drawing;
mod playing;
mod values;

fn yields<T>(_: impl Iterator<Item = T>) {}
