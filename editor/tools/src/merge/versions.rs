//! The versions of a project that a merge starts from.

use cuewire_shared::doc::Bundle;

use crate::files::documents::DocKey;

#[derive(Clone)]
pub(super) struct Versions {
    pub base: Bundle,
    /// Where the sides have two latest ancestors that conflict, the base as the second has it.
    pub rival_base: Option<Bundle>,
    pub sides: [Bundle; 2],
}

impl Versions {
    pub fn new([base, rival]: [Bundle; 2], sides: [Bundle; 2]) -> Self {
        Self { rival_base: DocKey::differing(&base, &rival).first().map(|_| rival), base, sides }
    }

    pub fn bases_mut(&mut self) -> impl Iterator<Item = &mut Bundle> {
        std::iter::once(&mut self.base).chain(&mut self.rival_base)
    }
}
