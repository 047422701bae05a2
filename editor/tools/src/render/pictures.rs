//! Decoded pictures, and the versions made of them: sheet frames, halved sizes and rims.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use cuewire_runtime::tooling::inside;
use cuewire_runtime::{Picture, Region};
use cuewire_shared::limits;
use vello_cpu::kurbo::{Affine, Rect, Size, Vec2};
use vello_cpu::peniko::{Color, ImageAlphaType};
use vello_cpu::{PixelMetadata, Pixmap, RenderContext, Resources, Tint, TintMode};

use super::blit::blit;
use super::decode::load_picture;
use crate::cache::{Cache, Weighed};

const BUDGET: usize = 512 << 20;

/// One version of a picture. The fields apply in order.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Cut {
    pub path: String,
    /// A sheet's frame, cut out so that its neighbours never bleed in. Empty for the whole file.
    pub layers: Vec<Layer>,
    /// If not 0, a white silhouette that is this many pixels larger on each side.
    pub rim: u16,
    pub halvings: u8,
}

/// A rectangle of a sheet, and where it goes within its frame.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Layer {
    rect: [u32; 4],
    offset: [u32; 2],
}

impl Layer {
    fn place(&self) -> Rect {
        let ([x, y], [.., width, height]) = (self.offset.map(f64::from), self.rect.map(f64::from));
        Rect::from_origin_size((x, y), (width, height))
    }
}

fn bounds(layers: &[Layer]) -> Option<Rect> {
    layers.iter().map(Layer::place).reduce(|all, layer| all.union(layer))
}

/// A picture that could be read.
pub struct Sprite {
    pub cut: Cut,
    /// What its pivot is measured on.
    pub size: Size,
    /// Where its pixels lie within `size`.
    pub inked: Rect,
}

pub struct Pictures {
    root: PathBuf,
    cache: Cache<Cut, Option<Arc<Pixmap>>>,
}

impl Weighed for Option<Arc<Pixmap>> {
    fn bytes(&self) -> usize {
        self.as_ref().map_or(0, |pixmap| pixmap.data_as_u8_slice().len())
    }
}

impl Pictures {
    pub fn new(root: &Path) -> Self {
        Self { root: root.to_owned(), cache: Cache::new(BUDGET, Duration::ZERO) }
    }

    pub fn forget(&mut self) {
        self.cache.clear();
    }

    pub fn sprite(&mut self, picture: Picture<'_>) -> Option<Sprite> {
        let regions = picture.region.into_iter().chain(picture.upper_layers());
        let layers = regions.map(|Region { rect, offset, .. }| Layer { rect, offset }).collect();
        let cut = Cut { path: picture.path.into(), layers, ..Cut::default() };
        let own = size_of(&*self.get(&cut)?);
        let size = picture.region.map_or(own, |r| Size::new(r.size[0].into(), r.size[1].into()));
        let corner = bounds(&cut.layers).unwrap_or_default().origin();
        Some(Sprite { cut, size, inked: Rect::from_origin_size(corner, own) })
    }

    pub fn get(&mut self, cut: &Cut) -> Option<Arc<Pixmap>> {
        self.cache.get(cut).unwrap_or_else(|| {
            let made = self.make(cut).map(Arc::new);
            self.cache.insert(cut.clone(), made)
        })
    }

    fn make(&mut self, cut: &Cut) -> Option<Pixmap> {
        if let Some(halvings) = cut.halvings.checked_sub(1) {
            Some(halved(self.get(&Cut { halvings, ..cut.clone() })?))
        } else if cut.rim > 0 {
            Some(rim(&self.get(&Cut { rim: 0, ..cut.clone() })?, cut.rim.into()))
        } else if !cut.layers.is_empty() {
            stacked(&*self.get(&Cut { layers: Vec::new(), ..cut.clone() })?, &cut.layers)
        } else {
            let image = load_picture(&inside(&self.root, &cut.path).ok()?).ok()?;
            let (width, height) = (image.width().try_into().ok()?, image.height().try_into().ok()?);
            let straight = PixelMetadata::new(ImageAlphaType::Alpha, true);
            (width > 0 && height > 0)
                .then(|| Pixmap::from_parts(image.into_raw(), width, height, straight))
        }
    }
}

fn size_of(pixmap: &Pixmap) -> Size {
    Size::new(pixmap.width().into(), pixmap.height().into())
}

/// The layers over each other, within their [`bounds`].
fn stacked(sheet: &Pixmap, layers: &[Layer]) -> Option<Pixmap> {
    if let [only] = layers {
        return cropped(sheet, only.rect);
    }
    let whole =
        bounds(layers).filter(|all| all.size().max_side() <= limits::PICTURE_SIDE.into())?;
    let cut: Vec<_> =
        layers.iter().map(|layer| cropped(sheet, layer.rect)).collect::<Option<_>>()?;
    Some(painted(whole.size().max(Size::new(1.0, 1.0)), |context| {
        for (layer, pixels) in layers.iter().zip(cut) {
            let place = layer.place() - whole.origin().to_vec2();
            blit(context, Affine::IDENTITY, Arc::new(pixels), place, None, true);
        }
    }))
}

/// `None` if the rectangle is not all inside the sheet.
fn cropped(sheet: &Pixmap, rect: [u32; 4]) -> Option<Pixmap> {
    let [x, y, width, height] = rect.map(|n| n.min(u16::MAX.into()) as usize);
    let stride = usize::from(sheet.width());
    if width == 0 || height == 0 {
        return Some(Pixmap::new(1, 1));
    } else if x + width > stride || y + height > sheet.height().into() {
        return None;
    }
    let mut bytes = Vec::with_capacity(width * height * 4);
    for row in sheet.data_as_u8_slice().chunks(stride * 4).skip(y).take(height) {
        bytes.extend_from_slice(&row[x * 4..(x + width) * 4]);
    }
    let premultiplied = PixelMetadata::new(ImageAlphaType::AlphaPremultiplied, true);
    Some(Pixmap::from_parts(bytes, width as u16, height as u16, premultiplied))
}

fn painted(size: Size, paint: impl FnOnce(&mut RenderContext)) -> Pixmap {
    let (width, height) = (size.width as u16, size.height as u16);
    let (mut context, mut pixmap) = (RenderContext::new(width, height), Pixmap::new(width, height));
    paint(&mut context);
    context.flush();
    context.render(&mut pixmap, &mut Resources::new());
    pixmap
}

fn halved(source: Arc<Pixmap>) -> Pixmap {
    let size = (size_of(&source) / 2.0).ceil();
    painted(size, |context| blit(context, Affine::IDENTITY, source, size.to_rect(), None, false))
}

fn rim(source: &Arc<Pixmap>, width: f64) -> Pixmap {
    let (size, tint) = (size_of(source), Tint { color: Color::WHITE, mode: TintMode::AlphaMask });
    painted(size + Size::new(width, width) * 2.0, |context| {
        for eighth in 0..8 {
            let shift = Vec2::from_angle(f64::from(eighth) * std::f64::consts::FRAC_PI_4) * width;
            let transform = Affine::translate(shift.round() + Vec2::splat(width));
            blit(context, transform, source.clone(), size.to_rect(), Some(tint), true);
        }
    })
}

#[cfg(test)]
mod tests {
    use image::RgbaImage;

    use super::*;

    #[test]
    fn pictures_and_their_versions_keep_to_one_budget() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::new(50_000, Duration::ZERO);
        let mut pictures = Pictures { cache, ..Pictures::new(folder.path()) };
        for path in (0..10).map(|n| format!("{n}.png")) {
            RgbaImage::new(64, 64).save(folder.path().join(&path)).unwrap();
            let half = pictures.get(&Cut { path, halvings: 1, ..Cut::default() });
            assert_eq!(half.unwrap().width(), 32);
            assert!((20_000..=50_000).contains(&pictures.cache.held_bytes()));
        }
    }
}
