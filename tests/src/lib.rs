/// Compiles the manual's game loop.
#[cfg(doctest)]
#[doc = include_str!("../../docs/runtime.md")]
struct Manual;
