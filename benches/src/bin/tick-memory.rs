//! Counts bytes and allocations. It is apart from the timing, which a counting allocator slows.

use allocation_counter::measure;
use bt_benches::tick::{CONTENDERS, WORKLOADS, World};

fn main() {
    const AGENTS: usize = 1000;
    const FRAMES: usize = 200;
    for (name, workload) in WORKLOADS {
        for (contender, spawn) in CONTENDERS {
            let mut crowds = Vec::with_capacity(2);
            // The difference leaves out what all agents share.
            let [few, many] =
                [AGENTS, 2 * AGENTS].map(|n| measure(|| crowds.push(spawn(workload, n))));
            let bytes = (many.bytes_current - few.bytes_current) as usize / AGENTS;
            let bytes = bytes - size_of::<World>().next_multiple_of(8);
            let allocations = measure(|| crowds[0].run(FRAMES)).count_total as f64;
            let per_tick = allocations / (AGENTS * FRAMES) as f64;
            println!(
                "# memory/{name}/{contender}: {bytes} bytes per agent, {per_tick} allocations per tick"
            );
        }
    }
}
