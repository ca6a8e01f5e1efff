//! A stand-in for `fxhash`. Nothing in the engine depends on the order of a map.

pub type FxHashMap<K, V> = std::collections::HashMap<K, V>;
