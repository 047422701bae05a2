//! Reads the plain RON that Cuewire writes, several times as fast as ron does.
//!
//! It reports nothing: at a mistake, or at anything unusual, it gives up and ron reads the file.
//! So it may refuse what it likes, but what it accepts must mean what ron would make of it.

use std::borrow::Cow;
use std::fmt;

use serde::de::value::BorrowedStrDeserializer;
use serde::de::{self, DeserializeOwned, DeserializeSeed, Visitor};

pub(super) fn read<T: DeserializeOwned>(text: &str) -> Option<T> {
    let mut reader = Reader { text, at: 0, is_in_variant: false };
    let value = T::deserialize(&mut reader).ok()?;
    reader.peek().is_none().then_some(value)
}

#[derive(Debug)]
struct Unusual;

type Read<T> = Result<T, Unusual>;

impl fmt::Display for Unusual {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("left to ron")
    }
}

impl std::error::Error for Unusual {}

impl de::Error for Unusual {
    fn custom<T: fmt::Display>(_: T) -> Self {
        Self
    }
}

fn require(condition: bool) -> Read<()> {
    condition.then_some(()).ok_or(Unusual)
}

struct Reader<'de> {
    text: &'de str,
    at: usize,
    /// Whether the next value is all that a variant holds, so that a record shares its brackets.
    is_in_variant: bool,
}

impl<'de> Reader<'de> {
    fn rest(&self) -> &'de [u8] {
        self.text.as_bytes().get(self.at..).unwrap_or_default()
    }

    /// The next byte that is neither white space nor in a `//` comment.
    fn peek(&mut self) -> Option<u8> {
        loop {
            match self.rest() {
                [b' ' | b'\n' | b'\t', ..] => self.at += 1,
                // ron refuses a last comment that no line end follows.
                rest @ [b'/', b'/', ..] => match rest.iter().position(|byte| *byte == b'\n') {
                    Some(length) => self.at += length,
                    None => return Some(b'/'),
                },
                rest => return rest.first().copied(),
            }
        }
    }

    fn eat(&mut self, byte: u8) -> bool {
        let is_there = self.peek() == Some(byte);
        self.at += usize::from(is_there);
        is_there
    }

    fn expect(&mut self, byte: u8) -> Read<()> {
        require(self.eat(byte))
    }

    fn take_while(&mut self, belongs: impl Fn(u8) -> bool) -> &'de str {
        let from = self.at;
        self.at += self.rest().iter().take_while(|byte| belongs(**byte)).count();
        self.text.get(from..self.at).unwrap_or_default()
    }

    fn word(&mut self) -> &'de str {
        self.peek();
        self.take_while(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
    }

    fn string(&mut self) -> Read<Cow<'de, str>> {
        let is_plain = |byte| !matches!(byte, b'"' | b'\\');
        self.expect(b'"')?;
        let mut string = Cow::from(self.take_while(is_plain));
        while let [b'\\', escaped, ..] = self.rest() {
            string.to_mut().push(match escaped {
                b'"' | b'\\' => char::from(*escaped),
                b'n' => '\n',
                _ => return Err(Unusual),
            });
            self.at += 2;
            string.to_mut().push_str(self.take_while(is_plain));
        }
        self.expect(b'"').map(|()| string)
    }

    fn number<V: Visitor<'de>>(&mut self, visitor: V) -> Read<V::Value> {
        let text = self.take_while(|byte| byte.is_ascii_digit() || matches!(byte, b'-' | b'.'));
        let digits = text.strip_prefix('-').unwrap_or(text);
        require(digits.starts_with(|c: char| c.is_ascii_digit()) && !text.ends_with('.'))?;
        match (text.contains('.'), text.parse::<i64>()) {
            (true, _) => visitor.visit_f64(text.parse().map_err(|_| Unusual)?),
            (_, Ok(whole)) if whole < 0 => visitor.visit_i64(whole),
            (_, Ok(whole)) if text == digits => visitor.visit_u64(whole.unsigned_abs()),
            _ => Err(Unusual),
        }
    }

    /// Visits the items up to `close`, which is left for the caller.
    fn items<T>(&mut self, close: u8, visit: impl FnOnce(Items<'_, 'de>) -> Read<T>) -> Read<T> {
        visit(Items { reader: self, close, is_record: false })
    }

    fn list<V: Visitor<'de>>(&mut self, [open, close]: [u8; 2], visitor: V) -> Read<V::Value> {
        require(!std::mem::take(&mut self.is_in_variant))?;
        self.expect(open)?;
        let list = self.items(close, |items| visitor.visit_seq(items))?;
        self.expect(close).map(|()| list)
    }

    fn fields<V: Visitor<'de>>(&mut self, visitor: V) -> Read<V::Value> {
        self.items(b')', |items| visitor.visit_map(Items { is_record: true, ..items }))
    }
}

macro_rules! read_as {
    ($($how:ident: $($method:ident)*;)*) => {$($(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
            read_as!(@$how self visitor)
        }
    )*)*};
    (@number $reader:ident $visitor:ident) => {{
        $reader.is_in_variant = false;
        $reader.peek();
        $reader.number($visitor)
    }};
    (@text $reader:ident $visitor:ident) => {{
        $reader.is_in_variant = false;
        $visitor.visit_str(&$reader.string()?)
    }};
    (@unusual $reader:ident $visitor:ident) => {{
        drop($visitor);
        Err(Unusual)
    }};
}

impl<'de> de::Deserializer<'de> for &mut Reader<'de> {
    type Error = Unusual;

    read_as! {
        number: deserialize_i32 deserialize_i64 deserialize_u32 deserialize_u64 deserialize_f64;
        text: deserialize_str deserialize_string;
        unusual: deserialize_i8 deserialize_i16 deserialize_u8 deserialize_u16 deserialize_f32
            deserialize_char deserialize_bytes deserialize_byte_buf deserialize_unit
            deserialize_identifier deserialize_ignored_any;
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        match self.peek() {
            Some(b'"') => self.deserialize_str(visitor),
            Some(b'(') => self.list(*b"()", visitor),
            Some(b't' | b'f') => self.deserialize_bool(visitor),
            _ => self.deserialize_f64(visitor),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        require(!self.is_in_variant)?;
        visitor.visit_bool(self.word().parse().map_err(|_| Unusual)?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        // Cuewire leaves out what is `None`, and writes no `Some`.
        self.peek();
        let is_spelt = self.rest().starts_with(b"None") || self.rest().starts_with(b"Some");
        require(!is_spelt && !self.is_in_variant)?;
        visitor.visit_some(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        self.list(*b"[]", visitor)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Read<V::Value> {
        self.list(*b"()", visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        require(!self.is_in_variant)?;
        self.expect(b'{')?;
        let map = self.items(b'}', |items| visitor.visit_map(items))?;
        self.expect(b'}').map(|()| map)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Read<V::Value> {
        if std::mem::take(&mut self.is_in_variant) {
            return self.fields(visitor);
        }
        let word = self.word();
        require(word.is_empty() || word == name)?;
        self.expect(b'(')?;
        let record = self.fields(visitor)?;
        self.expect(b')').map(|()| record)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Read<V::Value> {
        require(!self.is_in_variant)?;
        visitor.visit_enum(self)
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, _: &'static str, _: V) -> Read<V::Value> {
        Err(Unusual)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &'static str, _: V) -> Read<V::Value> {
        Err(Unusual)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: usize,
        _: V,
    ) -> Read<V::Value> {
        Err(Unusual)
    }
}

impl<'de> de::EnumAccess<'de> for &mut Reader<'de> {
    type Error = Unusual;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Read<(S::Value, Self)> {
        Ok((seed.deserialize(BorrowedStrDeserializer::new(self.word()))?, self))
    }
}

impl<'de> de::VariantAccess<'de> for &mut Reader<'de> {
    type Error = Unusual;

    fn unit_variant(self) -> Read<()> {
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Read<S::Value> {
        self.expect(b'(')?;
        self.is_in_variant = true;
        let value = seed.deserialize(&mut *self)?;
        self.expect(b')').map(|()| value)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, _: V) -> Read<V::Value> {
        Err(Unusual)
    }

    fn struct_variant<V: Visitor<'de>>(self, _: &'static [&'static str], _: V) -> Read<V::Value> {
        Err(Unusual)
    }
}

/// The items of a list, the entries of a map, or the fields of a record.
struct Items<'a, 'de> {
    reader: &'a mut Reader<'de>,
    close: u8,
    is_record: bool,
}

impl<'de> Items<'_, 'de> {
    fn is_over(&mut self) -> bool {
        self.reader.peek() == Some(self.close)
    }

    fn value<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<S::Value> {
        let value = seed.deserialize(&mut *self.reader)?;
        require(self.reader.eat(b',') || self.is_over()).map(|()| value)
    }
}

impl<'de> de::SeqAccess<'de> for Items<'_, 'de> {
    type Error = Unusual;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<Option<S::Value>> {
        (!self.is_over()).then(|| self.value(seed)).transpose()
    }
}

impl<'de> de::MapAccess<'de> for Items<'_, 'de> {
    type Error = Unusual;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<Option<S::Value>> {
        match (self.is_over(), self.is_record) {
            (true, _) => Ok(None),
            (_, true) => {
                seed.deserialize(BorrowedStrDeserializer::new(self.reader.word())).map(Some)
            }
            (_, false) => seed.deserialize(&mut *self.reader).map(Some),
        }
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<S::Value> {
        self.reader.expect(b':')?;
        self.value(seed)
    }
}
