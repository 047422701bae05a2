//! Puts the steps of each template that a scene uses among the scene's own.

mod expand;
mod size;
mod substitute;
