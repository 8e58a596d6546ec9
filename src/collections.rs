//! Hash tables with a fixed key. The standard library's own take theirs from the system, behind the host's back.

use std::hash::{BuildHasherDefault, DefaultHasher};

pub(crate) type HashMap<K, V> = std::collections::HashMap<K, V, BuildHasherDefault<DefaultHasher>>;
pub(crate) type HashSet<T> = std::collections::HashSet<T, BuildHasherDefault<DefaultHasher>>;
