//! Paints pixels that are already decoded.

use std::sync::Arc;

use vello_cpu::kurbo::{Affine, Rect};
use vello_cpu::peniko::{ImageQuality, ImageSampler};
use vello_cpu::{Image, ImageSource, Pixmap, RenderContext, Tint};

/// Stretches a pixmap over `rect`.
pub fn blit(
    context: &mut RenderContext,
    transform: Affine,
    pixmap: Arc<Pixmap>,
    rect: Rect,
    tint: Option<Tint>,
    crisp: bool,
) {
    // Only what is in view is filled, since the rasteriser loses precision far outside it.
    let view =
        Rect::new(-2.0, -2.0, f64::from(context.width()) + 2.0, f64::from(context.height()) + 2.0);
    let visible = rect.intersect(transform.inverse().transform_rect_bbox(view));
    let stretch = Affine::scale_non_uniform(
        rect.width() / f64::from(pixmap.width()),
        rect.height() / f64::from(pixmap.height()),
    );
    let quality = if crisp { ImageQuality::Low } else { ImageQuality::Medium };
    let sampler = ImageSampler { quality, ..ImageSampler::default() };
    context.set_transform(transform);
    context.set_paint(Image { image: ImageSource::Pixmap(pixmap), sampler });
    context.set_paint_transform(stretch.then_translate(rect.origin().to_vec2()));
    context.set_tint(tint);
    context.fill_rect(&visible);
    context.reset_tint();
    context.reset_paint_transform();
}
