//! What differs by locale: texts, voices, pictures and fonts.

pub(super) mod fonts;
pub(super) mod localize;
pub(crate) mod pseudo;
pub(crate) mod translations;
pub(crate) mod voices;
