/// A set of small numbers that is emptied in constant time.
#[derive(Clone, Debug, Default)]
pub(crate) struct VisitedSet {
    round: u32,
    rounds: Vec<u32>,
}

impl VisitedSet {
    /// Empties the set, and makes room for the numbers below `count`.
    pub fn clear(&mut self, count: usize) {
        if self.rounds.len() < count || self.round == u32::MAX {
            (self.rounds, self.round) = (vec![0; count], 0);
        }
        self.round += 1;
    }

    #[inline]
    pub fn contains(&self, number: u32) -> bool {
        self.rounds[number as usize] == self.round
    }

    /// Tells whether the number is new.
    #[inline]
    pub fn insert(&mut self, number: u32) -> bool {
        std::mem::replace(&mut self.rounds[number as usize], self.round) != self.round
    }
}
