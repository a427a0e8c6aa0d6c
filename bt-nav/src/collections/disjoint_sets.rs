/// Union-find over the indices `0..count`. A set's representative is its lowest index.
pub(crate) struct DisjointSets {
    parents: Vec<u32>,
}

impl DisjointSets {
    pub fn new(count: usize) -> Self {
        Self { parents: (0..count as u32).collect() }
    }

    pub fn find_root(&mut self, mut index: u32) -> u32 {
        while self.parents[index as usize] != index {
            let grandparent = self.parents[self.parents[index as usize] as usize];
            self.parents[index as usize] = grandparent;
            index = grandparent;
        }
        index
    }

    /// Numbers the sets from 0. Returns the number of each index's set, and how many there are.
    pub fn number_sets(mut self) -> (Vec<u32>, usize) {
        let mut count: u32 = 0;
        // A parent has a lower index than its child, and so is numbered first.
        for index in 0..self.parents.len() {
            let parent = self.parents[index] as usize;
            self.parents[index] = if parent == index { count } else { self.parents[parent] };
            count += u32::from(parent == index);
        }
        (self.parents, count as usize)
    }

    pub fn merge_sets(&mut self, first: u32, second: u32) {
        let (first, second) = (self.find_root(first), self.find_root(second));
        self.parents[first.max(second) as usize] = first.min(second);
    }
}
