/// Stands in for the crate: a fast hash for integer keys.
mod rustc_hash {
    use std::collections::{HashMap, HashSet};
    use std::hash::{BuildHasherDefault, Hasher};

    pub type FxHashMap<K, V> = HashMap<K, V, BuildHasherDefault<Folded>>;
    #[allow(dead_code)]
    pub type FxHashSet<K> = HashSet<K, BuildHasherDefault<Folded>>;

    #[derive(Default)]
    pub struct Folded(u64);

    impl Hasher for Folded {
        #[inline]
        fn write(&mut self, bytes: &[u8]) {
            for chunk in bytes.chunks(8) {
                let mut word = [0; 8];
                word[..chunk.len()].copy_from_slice(chunk);
                let product = u128::from(self.0 ^ u64::from_le_bytes(word)) * 0x9e37_79b9_7f4a_7c15;
                self.0 = (product >> 64) as u64 ^ product as u64;
            }
        }

        fn finish(&self) -> u64 {
            self.0
        }
    }
}
