/// A hash of a level's contents, so that a path is followed only where it was found. A copy of the
/// level has the same, and so does one that is made again or loaded in another run of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ContentHash(
    #[cfg_attr(feature = "serde", serde(with = "crate::math::large_integer"))] u64,
);

impl ContentHash {
    /// That of no level, and the one to begin with.
    pub const NONE: Self = Self(0);

    /// Mixes in a number, with SplitMix64's finaliser.
    #[inline]
    #[must_use]
    pub fn with(self, number: u64) -> Self {
        let hash = (self.0 ^ number).wrapping_add(0x9E37_79B9_7F4A_7C15);
        let hash = (hash ^ hash >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let hash = (hash ^ hash >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        Self(hash ^ hash >> 31)
    }

    #[must_use]
    pub fn with_floats(self, numbers: impl IntoIterator<Item = f32>) -> Self {
        numbers
            .into_iter()
            .fold(self, |content_hash, number| content_hash.with(number.to_bits().into()))
    }

    pub fn to_bits(self) -> u64 {
        self.0
    }

    /// Merges in the hash of an unordered set. An empty set changes nothing.
    #[must_use]
    pub fn with_set(self, set: Self) -> Self {
        Self(self.0 ^ set.0)
    }

    /// Puts a member into an unordered set of them, or takes it out again.
    #[inline]
    pub fn toggle(&mut self, member: u64) {
        self.0 ^= Self::NONE.with(member).0;
    }
}
