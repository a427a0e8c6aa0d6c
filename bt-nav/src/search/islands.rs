/// The island of a node that is not walkable.
pub(crate) const NO_ISLAND: u32 = u32::MAX;

/// Numbers the connected parts of a graph from 0, flooding from each of `walkable` in turn.
pub(crate) fn label<N: Iterator<Item = u32>>(
    node_count: usize,
    walkable: impl Iterator<Item = u32>,
    neighbours: impl Fn(u32) -> N,
) -> Vec<u32> {
    let mut islands = vec![NO_ISLAND; node_count];
    let mut open = Vec::new();
    let mut count = 0;
    for seed in walkable {
        if islands[seed as usize] != NO_ISLAND {
            continue;
        }
        islands[seed as usize] = count;
        open.push(seed);
        while let Some(node) = open.pop() {
            for next in neighbours(node) {
                if std::mem::replace(&mut islands[next as usize], count) == NO_ISLAND {
                    open.push(next);
                }
            }
        }
        count += 1;
    }
    islands
}
