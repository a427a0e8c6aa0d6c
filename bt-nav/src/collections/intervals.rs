use smallvec::SmallVec;

/// Disjoint intervals of real numbers, in ascending order.
#[derive(Clone, Debug, Default)]
pub(crate) struct Intervals(SmallVec<[f64; 2], 4>);

impl Intervals {
    pub fn new(range: [f64; 2]) -> Self {
        Self(SmallVec::from([range]))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = [f64; 2]> {
        self.0.iter().copied()
    }

    /// The range from the first interval's start to the last one's end.
    pub fn get_span(&self) -> Option<[f64; 2]> {
        Some([self.0.first()?[0], self.0.last()?[1]])
    }

    /// Returns the parts that lie within `[min, max]`.
    pub fn intersect(&self, [min, max]: [f64; 2]) -> Self {
        let parts = self.iter().map(|[start, end]| [start.max(min), end.min(max)]);
        Self(parts.filter(|[start, end]| start < end).collect())
    }

    pub fn subtract(&mut self, [min, max]: [f64; 2]) {
        let first = self.0.partition_point(|&[_, end]| end <= min);
        let last = self.0.partition_point(|&[start, _]| start < max);
        if first < last && min < max {
            let remainders = [[self.0[first][0], min], [max, self.0[last - 1][1]]];
            self.0.drain(first..last);
            for remainder in remainders.into_iter().rev().filter(|[start, end]| start < end) {
                self.0.insert(first, remainder);
            }
        }
    }
}
