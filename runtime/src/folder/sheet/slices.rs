//! Aseprite's slices, and the point that each marks in each frame.

use cuewire_shared::doc::Table;
use cuewire_shared::{Mistake, Point, limits};
use serde::{Deserialize, Deserializer};

#[derive(Deserialize)]
pub(super) struct Slice {
    pub name: String,
    pub keys: Vec<Key>,
}

/// It holds from its frame until the next key.
#[derive(Deserialize)]
pub(super) struct Key {
    pub frame: u32,
    /// Without width or height where the slice is hidden.
    pub bounds: Bounds,
    /// From the top left of `bounds`.
    pub pivot: Option<Pivot>,
}

#[derive(Deserialize)]
pub(super) struct Bounds {
    pub x: i32,
    pub y: i32,
    pub w: u32,
    pub h: u32,
}

#[derive(Deserialize)]
pub(super) struct Pivot {
    pub x: i32,
    pub y: i32,
}

/// Passes over what another packer writes under this name, since the sheet plays without it.
pub(super) fn those_readable<'de, D: Deserializer<'de>>(slices: D) -> Result<Vec<Slice>, D::Error> {
    let slices = serde_json::Value::deserialize(slices)?;
    let listed = slices.as_array().into_iter().flatten();
    Ok(listed.filter_map(|slice| Slice::deserialize(slice).ok()).collect())
}

impl Key {
    fn point(&self) -> Option<Point> {
        let Bounds { x, y, w, h } = self.bounds;
        let within = match &self.pivot {
            Some(pivot) => Point::new(pivot.x.into(), pivot.y.into()),
            None => Point::new(w.into(), h.into()) * 0.5,
        };
        (w > 0 && h > 0).then(|| Point::new(x.into(), y.into()) + within)
    }
}

/// Each slice's point in each of `frames`, which are the sprite's numbers. Of two slices with one
/// name, the first counts.
pub(super) fn points(
    slices: &[Slice],
    frames: &[usize],
) -> Result<Table<Vec<Option<Point>>>, Mistake> {
    if slices.len().saturating_mul(frames.len()) > limits::SLICE_POINTS {
        let cause = "it has too many slices for its frames, so none of them is read";
        return Err(Mistake::new(cause, "in Aseprite, delete the slices that nothing needs"));
    }
    let mut points = Table::default();
    for slice in slices {
        let mut keys = Vec::from_iter(&slice.keys);
        keys.sort_by_key(|key| key.frame);
        let point = |frame: &usize| {
            keys[..keys.partition_point(|key| key.frame as usize <= *frame)].last()?.point()
        };
        points
            .get_or_insert_with(slice.name.as_str().into(), || frames.iter().map(point).collect());
    }
    Ok(points)
}
