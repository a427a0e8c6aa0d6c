//! The timers of the `Timed` workload, for the contenders that keep them outside a tree.

use super::{BRANCHES, COOLDOWN_SECONDS, TIMEOUT_SECONDS, World};

#[derive(Clone, Default)]
pub struct Timers {
    ready_times: [f32; BRANCHES as usize],
    deadline: f32,
    pub running_branch: Option<u32>,
}

impl Timers {
    /// The first branch whose condition holds and that is not cooling down.
    #[inline]
    pub fn find_best_branch(&self, world: &World) -> Option<u32> {
        let is_open = |branch: u32| world.get_open_branches() >> branch & 1 == 1;
        (0..BRANCHES)
            .find(|&branch| is_open(branch) && world.now >= self.ready_times[branch as usize])
    }

    #[inline]
    pub fn start_branch(&mut self, branch: u32, world: &World) {
        (self.running_branch, self.deadline) = (Some(branch), world.now + TIMEOUT_SECONDS);
    }

    #[inline]
    pub fn stop_branch(&mut self, world: &World) {
        if let Some(branch) = self.running_branch.take() {
            self.ready_times[branch as usize] = world.now + COOLDOWN_SECONDS;
        }
    }

    #[inline]
    pub fn is_timed_out(&self, world: &World) -> bool {
        world.now >= self.deadline
    }
}
