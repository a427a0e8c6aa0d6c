//! The hash function of node signatures. Saves hold its results, so it is part of that format.

use core::hash::Hasher;

/// 32 bits, because JavaScript and TOML cannot hold every `u64`, and to keep saves small.
pub type Hash = u32;

/// FNV-1a, which is the same on every platform, over length-prefixed parts.
pub fn hash_parts(parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Hash {
    let mut hasher = fnv::FnvHasher::default();
    for part in parts {
        hasher.write(&(part.as_ref().len() as u32).to_le_bytes());
        hasher.write(part.as_ref());
    }
    let wide: u64 = hasher.finish();
    (wide ^ wide >> 32) as Hash
}

pub fn combine_hashes(hashes: impl IntoIterator<Item = Hash>) -> Hash {
    hash_parts(hashes.into_iter().map(Hash::to_le_bytes))
}
