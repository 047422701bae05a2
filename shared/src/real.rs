use serde::{Deserialize, Deserializer, Serialize, de};

use crate::limits;

/// A number from a file: never NaN, and never so large that geometry overflows.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize)]
#[serde(transparent)]
pub struct Real(f64);

impl Real {
    pub const ZERO: Self = Self(0.0);
    pub const ONE: Self = Self(1.0);

    /// The nearest allowed number; NaN is zero.
    pub const fn new(number: f64) -> Self {
        if number.is_nan() {
            Self::ZERO
        } else {
            Self(number.clamp(-limits::MAGNITUDE, limits::MAGNITUDE) + 0.0)
        }
    }

    pub const fn get(self) -> f64 {
        self.0
    }

    pub(crate) fn checked<E: de::Error>(number: f64) -> Result<Self, E> {
        if number.abs() <= limits::MAGNITUDE {
            Ok(Self::new(number))
        } else {
            Err(E::custom(format!(
                "{number:e} is not a usable number\nkeep numbers between -1e12 and 1e12"
            )))
        }
    }
}

impl<'de> Deserialize<'de> for Real {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::checked(f64::deserialize(deserializer)?)
    }
}
