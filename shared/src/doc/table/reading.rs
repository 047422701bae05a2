//! A table in a file is a map.

use std::collections::btree_map::{BTreeMap, Entry};
use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Table;
use crate::doc::Name;

impl<V: Serialize> Serialize for Table<V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self)
    }
}

struct TableVisitor<V>(PhantomData<V>);

impl<'de, V: Deserialize<'de>> Visitor<'de> for TableVisitor<V> {
    type Value = Table<V>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map such as { \"name\": … }")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Table<V>, A::Error> {
        // A saved file is sorted, so its keys need no looking up.
        let mut sorted: Vec<(Name, V)> = Vec::new();
        let mut next = map.next_key::<Name>()?;
        while let Some(key) = next.take_if(|key| sorted.last().is_none_or(|last| last.0 < *key)) {
            sorted.push((key, map.next_value()?));
            next = map.next_key()?;
        }
        if next.is_none() {
            return Ok(Table::of_sorted(sorted));
        }
        let mut table = BTreeMap::from_iter(sorted);
        while let Some(key) = next {
            match table.entry(key) {
                Entry::Vacant(entry) => entry.insert(map.next_value()?),
                Entry::Occupied(entry) => {
                    return Err(de::Error::custom(format!(
                        "`{}` is here twice\nrename one of the two, or remove it",
                        entry.key()
                    )));
                }
            };
            next = map.next_key()?;
        }
        Ok(Table::of_sorted(table.into_iter().collect()))
    }
}

impl<'de, V: Deserialize<'de>> Deserialize<'de> for Table<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(TableVisitor(PhantomData))
    }
}
