use crate::NodeId;
use crate::debug::wire::Cost;
use alloc::{sync::Arc, vec::Vec};
use core::sync::atomic::{AtomicU64, Ordering::Relaxed};
use core::time::Duration;
use smallvec::SmallVec;
use std::time::Instant;

/// The calls and nanoseconds of each node of one tree, which every thread adds to.
#[derive(Clone)]
pub struct Profile {
    pub tree: u64,
    totals: Arc<[[AtomicU64; 2]]>,
}

impl Profile {
    pub fn new(tree: u64, nodes: usize) -> Self {
        Self { tree, totals: (0..nodes).map(|_| Default::default()).collect() }
    }

    pub fn stopwatch(&self) -> Stopwatch {
        Stopwatch { profile: self.clone(), entered: SmallVec::new() }
    }

    pub fn costs(&self) -> Vec<Cost> {
        let cost = |[calls, nanos]: &[AtomicU64; 2]| Cost {
            calls: calls.load(Relaxed),
            time: Duration::from_nanos(nanos.load(Relaxed)),
        };
        self.totals.iter().map(cost).collect()
    }
}

/// Times the nodes of one tick.
pub struct Stopwatch {
    profile: Profile,
    entered: SmallVec<Instant, 16>,
}

impl Stopwatch {
    pub fn enter(&mut self) {
        self.entered.push(Instant::now());
    }

    pub fn leave(&mut self, node: NodeId) {
        let spent = self.entered.pop().map_or(0, |entered| entered.elapsed().as_nanos());
        let [calls, nanos] = &self.profile.totals[node.index()];
        calls.fetch_add(1, Relaxed);
        nanos.fetch_add(spent as u64, Relaxed);
    }
}
