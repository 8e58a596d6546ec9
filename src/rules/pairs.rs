//! A small map that keeps the order in which things were named.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::text::{Id, is_same};

/// The most names that are read from a file, since each is checked against those before it.
const MOST_READ: usize = 5000;

/// With a handful of short keys, a scan beats hashing and a clone is one allocation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Pairs<V>(Vec<(Id, V)>);

impl<V> Pairs<V> {
    /// From names that are known to differ, which spares a scan for each.
    pub fn from_distinct(items: impl IntoIterator<Item = (Id, V)>) -> Self {
        Self(items.into_iter().collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub fn get(&self, name: &str) -> Option<&V> {
        self.0.iter().find(|(own, _)| is_same(own, name)).map(|(_, value)| value)
    }

    pub fn get_mut(&mut self, name: &str) -> Option<&mut V> {
        self.0.iter_mut().find(|(own, _)| is_same(own, name)).map(|(_, value)| value)
    }

    pub fn set(&mut self, name: &Id, value: V) {
        match self.get_mut(name) {
            Some(own) => *own = value,
            None => self.0.push((name.clone(), value)),
        }
    }

    pub fn get_or_default(&mut self, name: &Id) -> &mut V
    where
        V: Default,
    {
        let at = self.0.iter().position(|(own, _)| is_same(own, name)).unwrap_or_else(|| {
            self.0.push((name.clone(), V::default()));
            self.0.len() - 1
        });
        &mut self.0[at].1
    }

    pub fn remove(&mut self, name: &str) {
        self.0.retain(|(own, _)| !is_same(own, name));
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&Id, &V)> + Clone {
        self.0.iter().map(|(name, value)| (name, value))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.0.iter().map(|(name, _)| name.as_str())
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut V> {
        self.0.iter_mut().map(|(_, value)| value)
    }

    pub fn values(&self) -> impl Iterator<Item = &V> + Clone {
        self.0.iter().map(|(_, value)| value)
    }
}

impl<V> Default for Pairs<V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<K: Into<Id>, V> FromIterator<(K, V)> for Pairs<V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(items: I) -> Self {
        let mut pairs = Self::default();
        items.into_iter().for_each(|(name, value)| pairs.set(&name.into(), value));
        pairs
    }
}

impl<V: Serialize> Serialize for Pairs<V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

impl<'de, V: Deserialize<'de>> Deserialize<'de> for Pairs<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct InOrder<V>(PhantomData<V>);

        impl<'de, V: Deserialize<'de>> Visitor<'de> for InOrder<V> {
            type Value = Pairs<V>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a table of names and values")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Pairs<V>, A::Error> {
                let entries = std::iter::from_fn(|| map.next_entry::<Id, V>().transpose());
                let pairs: Vec<_> = entries.take(MOST_READ + 1).collect::<Result<_, _>>()?;
                if pairs.len() > MOST_READ {
                    return Err(serde::de::Error::custom(format_args!("a table can have at most {MOST_READ} names")));
                }
                Ok(pairs.into_iter().collect())
            }
        }

        deserializer.deserialize_map(InOrder(PhantomData))
    }
}

impl<V: JsonSchema> JsonSchema for Pairs<V> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        BTreeMap::<String, V>::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        BTreeMap::<String, V>::json_schema(generator)
    }
}
