use core::convert::Infallible;
use rand::{RngExt, SeedableRng, TryRng};
use rand_xoshiro::SplitMix64;

/// An agent's own random generator: the same seed gives the same numbers on every platform.
///
/// It implements the traits of [`rand`]. Unlike those, its own methods never panic.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rng(SplitMix64);

impl Rng {
    /// A generator whose numbers follow from `seed`. Neighbouring seeds give unrelated numbers.
    #[inline]
    pub fn new(seed: u64) -> Self {
        Self(SplitMix64::seed_from_u64(seed))
    }

    /// A number from `low` to `high`.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.random::<f32>()
    }

    /// True with this probability: never at 0 or less, always at 1 or more.
    pub fn chance(&mut self, probability: f32) -> bool {
        self.random::<f32>() < probability
    }

    /// The seed that would go on from here.
    #[cfg(feature = "serde")]
    pub(crate) fn seed(&self) -> u64 {
        u64::from_le_bytes(self.0.state())
    }
}

impl TryRng for Rng {
    type Error = Infallible;

    #[inline]
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.0.try_next_u32()
    }

    #[inline]
    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        self.0.try_next_u64()
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.0.try_fill_bytes(bytes)
    }
}
