//! Looks at every number and index in a value, whatever its fields are, by serialising it to
//! nowhere. So a field that is added to the machine is checked without anyone thinking of it.

use std::fmt::Error;

use cuewire_shared::limits;
use serde::ser::{self, Serialize};

use crate::clock::Clock;
use crate::program::Program;

/// Whether each index is within its list, and each time, count and number is far from overflowing.
pub(crate) fn is_within_bounds(value: &impl Serialize, program: &Program) -> bool {
    value.serialize(BoundsCheck { program, below: 1 << 30 }).is_ok()
}

#[derive(Clone, Copy)]
struct BoundsCheck<'a> {
    program: &'a Program,
    /// The bound on a `u32`, which is a count unless it is inside an index.
    below: usize,
}

impl BoundsCheck<'_> {
    fn ignore(self) {}

    /// The length of the list that a type of this name indexes.
    fn length(self, name: &str) -> Option<usize> {
        let program = self.program;
        Some(match name {
            "StepIx" => program.steps.len(),
            "ScopeIx" => program.scopes.len(),
            "ActorIx" => program.actors.len(),
            "MarkIx" => program.marks.len(),
            "TextIx" => program.texts.len(),
            "AssetIx" => program.assets.len(),
            "LookIx" => program.looks.len(),
            "ChannelIx" => program.channels.len(),
            "Slot" => program.slot_count(),
            // These index the story, and the caller replaces them.
            "SceneIx" | "LocaleIx" => return None,
            // A new kind of index is refused until it is listed here.
            _ if name.ends_with("Ix") => 0,
            _ => return None,
        })
    }
}

type Outcome<T = ()> = Result<T, Error>;

fn require(holds: bool) -> Outcome {
    holds.then_some(()).ok_or(Error)
}

/// Methods that find nothing to refuse.
macro_rules! harmless {
    ($result:ty, $from:expr => $($method:ident($($argument:ty),*))*) => {$(
        fn $method(self, $(_: $argument),*) -> Outcome<$result> {
            Ok(self).map($from)
        }
    )*};
}

type Str = &'static str;

impl ser::Serializer for BoundsCheck<'_> {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    fn serialize_u32(self, number: u32) -> Outcome {
        require((number as usize) < self.below)
    }

    fn serialize_u64(self, count: u64) -> Outcome {
        require(count < 1 << 60)
    }

    fn serialize_i64(self, micros: i64) -> Outcome {
        require(micros.unsigned_abs() <= Clock::END.as_micros().unsigned_abs())
    }

    fn serialize_f32(self, number: f32) -> Outcome {
        self.serialize_f64(number.into())
    }

    fn serialize_f64(self, number: f64) -> Outcome {
        require(number.abs() <= limits::MAGNITUDE)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, name: Str, value: &T) -> Outcome {
        value.serialize(Self { below: self.length(name).unwrap_or(self.below), ..self })
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Outcome {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T>(self, _: Str, _: u32, _: Str, value: &T) -> Outcome
    where
        T: Serialize + ?Sized,
    {
        value.serialize(self)
    }

    harmless! { (), Self::ignore =>
        serialize_bool(bool) serialize_i8(i8) serialize_i16(i16) serialize_i32(i32)
        serialize_u8(u8) serialize_u16(u16) serialize_char(char) serialize_str(&str)
        serialize_bytes(&[u8]) serialize_none() serialize_unit() serialize_unit_struct(Str)
        serialize_unit_variant(Str, u32, Str)
    }

    harmless! { Self, std::convert::identity =>
        serialize_seq(Option<usize>) serialize_tuple(usize) serialize_tuple_struct(Str, usize)
        serialize_tuple_variant(Str, u32, Str, usize) serialize_map(Option<usize>)
        serialize_struct(Str, usize) serialize_struct_variant(Str, u32, Str, usize)
    }
}

/// The traits of lists, maps and structs, which look at each part in turn.
macro_rules! containers {
    ($($name:ident: $($method:ident($($key:ty)?))+,)*) => {$(
        impl ser::$name for BoundsCheck<'_> {
            type Ok = ();
            type Error = Error;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $(_: $key,)? value: &T) -> Outcome {
                value.serialize(*self)
            })+

            fn end(self) -> Outcome {
                Ok(())
            }
        }
    )*};
}

containers! {
    SerializeSeq: serialize_element(),
    SerializeTuple: serialize_element(),
    SerializeTupleStruct: serialize_field(),
    SerializeTupleVariant: serialize_field(),
    SerializeMap: serialize_key() serialize_value(),
    SerializeStruct: serialize_field(Str),
    SerializeStructVariant: serialize_field(Str),
}
