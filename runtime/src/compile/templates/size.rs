//! Counts what a `Use` would expand to, so that one far too large is refused before it is built.

use std::collections::BTreeSet;

use cuewire_shared::doc::{Action, Bundle, Name, Use};
use cuewire_shared::limits;

use crate::compile::{Compiler, Place};
use crate::program::FastMap;

/// By template, the steps, timings and uses in one playing of it.
type Sizes<'a> = FastMap<&'a Name, usize>;

/// A lower bound: a template that an argument names, or that is wrong in itself, counts as empty.
fn least_size<'a>(bundle: &'a Bundle, used: &Use, depth: usize, sizes: &mut Sizes<'a>) -> usize {
    let found = bundle.scenes.get_key_value(&used.scene).filter(|_| depth < limits::NESTING);
    let Some((name, template)) = found else { return 0 };
    let once = sizes.get(name).copied().unwrap_or_else(|| {
        sizes.insert(name, 0);
        let inner = template.steps.values().map(|step| {
            let Action::Use(inner) = &step.action else { return 0 };
            least_size(bundle, inner, depth + 1, sizes)
        });
        let size =
            inner.fold(1 + template.steps.len() + template.timings.len(), usize::saturating_add);
        sizes.insert(name, size);
        size
    });
    once.saturating_mul(used.each.len().max(1))
}

impl Compiler<'_> {
    pub fn is_plainly_too_large(&mut self, place: Place<'_>, used: &Use) -> bool {
        let mut sizes = Sizes::default();
        let is_too_large = least_size(self.bundle, used, 0, &mut sizes) > self.room;
        if is_too_large {
            // A change to any of them may mend it, so they count as read.
            for name in sizes.into_keys().collect::<BTreeSet<_>>() {
                self.scene(place, name);
            }
        }
        is_too_large
    }
}
