//! Right-to-left text in egui, which shapes each word rightly but sets words from the left.
//!
//! [`ReadingOrder`] lays out afresh each such text that a pass has painted, so a label needs
//! nothing done for it. A field has a caret too, and so is a [`super::TextField`].

mod letters;
mod levels;
mod ordered;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use egui::layers::ShapeIdx;
use egui::{Context, Galley, LayerId, Shape, Ui};

pub use levels::{has_right_to_left, reads_from_right};
pub use ordered::Ordered;

/// By the address of egui's own galley, which is kept so that the address is not used again.
/// egui makes a new one when the fonts change.
type Laid = HashMap<usize, (Arc<Galley>, Arc<Ordered>)>;

#[derive(Default)]
pub struct ReadingOrder {
    this_pass: Laid,
    last_pass: Laid,
    /// The addresses of the jobs of this pass's ordered galleys, which a copy of one shares.
    own_jobs: HashSet<usize>,
}

/// `galley` in reading order, unless it has no right-to-left text.
pub fn in_order(ctx: &Context, galley: &Arc<Galley>) -> Option<Arc<Ordered>> {
    let is_needed = has_right_to_left(galley.text());
    is_needed.then(|| ctx.plugin_or_default::<ReadingOrder>().lock().ordered(ctx, galley))
}

impl ReadingOrder {
    fn ordered(&mut self, ctx: &Context, galley: &Arc<Galley>) -> Arc<Ordered> {
        let address = Arc::as_ptr(galley).addr();
        let (_, ordered) = self.this_pass.entry(address).or_insert_with(|| {
            let lay_out = || ctx.fonts_mut(|fonts| Arc::new(Ordered::new(fonts, galley)));
            self.last_pass.remove(&address).unwrap_or_else(|| (galley.clone(), lay_out()))
        });
        self.own_jobs.insert(Arc::as_ptr(&ordered.galley.job).addr());
        ordered.clone()
    }

    fn is_out_of_order(&self, shape: &Shape) -> bool {
        match shape {
            Shape::Text(text) => {
                has_right_to_left(text.galley.text())
                    && !self.own_jobs.contains(&Arc::as_ptr(&text.galley.job).addr())
            }
            Shape::Vec(shapes) => shapes.iter().any(|shape| self.is_out_of_order(shape)),
            _ => false,
        }
    }

    fn put_in_order(&mut self, ctx: &Context, shape: &mut Shape) {
        match shape {
            _ if !self.is_out_of_order(shape) => {}
            Shape::Text(text) => text.galley = self.ordered(ctx, &text.galley).galley.clone(),
            Shape::Vec(shapes) => shapes.iter_mut().for_each(|shape| self.put_in_order(ctx, shape)),
            _ => {}
        }
    }
}

impl egui::Plugin for ReadingOrder {
    fn debug_name(&self) -> &'static str {
        "reading order"
    }

    fn on_end_pass(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx();
        let layers: Vec<_> = ctx.memory(|memory| memory.layer_ids().collect());
        for layer in layers.into_iter().chain([LayerId::background()]) {
            // Copied out, since laying out needs the context too.
            let found: Vec<_> = ctx.graphics(|graphics| {
                let shapes = graphics.get(layer).into_iter().flat_map(|list| list.all_entries());
                let wrong = shapes.enumerate().filter(|(_, it)| self.is_out_of_order(&it.shape));
                wrong.map(|(index, it)| (ShapeIdx(index), it.clone())).collect()
            });
            for (index, mut it) in found {
                self.put_in_order(ctx, &mut it.shape);
                ctx.graphics_mut(|all| all.entry(layer).set(index, it.clip_rect, it.shape));
            }
        }
        self.last_pass = std::mem::take(&mut self.this_pass);
        self.own_jobs.clear();
    }
}
