use std::fmt;
use std::ops::{Add, Mul, Sub};

use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Real;

/// A place on the stage, with y down. Cuewire only carries z through, for 3D games.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// Rightward.
    pub x: f64,
    /// Downward.
    pub y: f64,
    /// Zero unless the scene gives three coordinates.
    pub z: f64,
}

impl Point {
    /// A point with z at zero.
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y, z: 0.0 }
    }

    /// The length of the straight line to `other`.
    pub fn distance(self, other: Self) -> f64 {
        let d = other - self;
        (d.x * d.x + d.y * d.y + d.z * d.z).sqrt()
    }
}

impl From<(f64, f64)> for Point {
    fn from((x, y): (f64, f64)) -> Self {
        Self::new(x, y)
    }
}

impl From<(f64, f64, f64)> for Point {
    fn from((x, y, z): (f64, f64, f64)) -> Self {
        Self { x, y, z }
    }
}

impl Add for Point {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        (self.x + other.x, self.y + other.y, self.z + other.z).into()
    }
}

impl Sub for Point {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        (self.x - other.x, self.y - other.y, self.z - other.z).into()
    }
}

impl Mul<f64> for Point {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f64) -> Self {
        (self.x * factor, self.y * factor, self.z * factor).into()
    }
}

impl Serialize for Point {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // A binary format cannot tell its reader whether z follows.
        if !serializer.is_human_readable() {
            return (self.x, self.y, self.z).serialize(serializer);
        }
        let [x, y, z] = [self.x, self.y, self.z].map(Real::new);
        if z != Real::ZERO { (x, y, z).serialize(serializer) } else { (x, y).serialize(serializer) }
    }
}

pub(crate) struct PointVisitor;

impl<'de> Visitor<'de> for PointVisitor {
    type Value = Point;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a point such as (30, 10)")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Point, A::Error> {
        let mut next = || seq.next_element::<Real>().map(|n| n.map(Real::get));
        match (next()?, next()?, next()?, next()?) {
            (Some(x), Some(y), z, None) => Ok((x, y, z.unwrap_or(0.0)).into()),
            _ => Err(de::Error::custom(
                "a point has two or three numbers\nwrite (x, y) or (x, y, z)",
            )),
        }
    }
}

impl<'de> Deserialize<'de> for Point {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_tuple(3, PointVisitor)
    }
}
