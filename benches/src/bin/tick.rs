//! Times ticking and spawning.

use bt_benches::report::{HEADER, race, row};
use bt_benches::tick::{CONTENDERS, WORKLOADS, Workload};

/// The target speedups of single ticks and of batches.
fn get_targets(workload: Workload, agents: usize) -> [f64; 2] {
    let [small, large] = match workload {
        Workload::Guard => [[2.0, 3.0], [3.0, 4.0]],
        Workload::Soldier | Workload::Timed => [[3.0, 5.0], [12.0, 20.0]],
        Workload::Service => [[3.0, 4.0], [12.0, 16.0]],
        Workload::Deep => [[25.0, 40.0], [70.0, 120.0]],
    };
    match agents {
        1 => [1.0, 1.0],
        1000 => small,
        _ => large,
    }
}

fn report(name: &str, agents: usize, times: &[f64], per: usize, targets: [f64; 2]) {
    let names = CONTENDERS.map(|(name, _)| name);
    let times: Vec<_> = names.into_iter().zip(times.iter().map(|time| time / per as f64)).collect();
    let [single, batch] = targets;
    for (&(interface, ours), target) in times.iter().zip([single, single, batch]) {
        row(&format!("{name}/{interface}/{agents}"), ours, &times[3..5], target);
    }
    let others = times[3..].iter().map(|(name, time)| format!("{name} {time:.1} ns"));
    println!("# {name}/{agents}: {}", others.collect::<Vec<_>>().join(", "));
}

fn main() {
    const TICKS_PER_SAMPLE: usize = 100_000;
    let filter = std::env::args().nth(1).unwrap_or_default();
    println!("{HEADER}");
    for (name, workload) in WORKLOADS {
        for agents in [1, 1000, 100_000] {
            if !format!("tick/{name}/{agents}/").contains(&filter) {
                continue;
            }
            let mut crowds = CONTENDERS.map(|(_, spawn)| spawn(workload, agents));
            let times = race(&mut crowds, |crowd| crowd.run(TICKS_PER_SAMPLE / agents));
            let checksums = crowds.each_ref().map(|crowd| crowd.checksum());
            assert!(
                checksums.iter().all(|sum| *sum == checksums[0]),
                "unequal work: {checksums:?}"
            );
            report(
                &format!("tick/{name}"),
                agents,
                &times,
                TICKS_PER_SAMPLE,
                get_targets(workload, agents),
            );
        }
    }
    if "spawn/soldier".contains(&filter) {
        // Includes building or loading our tree once, and dropping the agents.
        const AGENTS: usize = 10_000;
        let mut spawners = CONTENDERS;
        let times = race(&mut spawners, |(_, spawn)| drop(spawn(Workload::Soldier, AGENTS)));
        report("spawn/soldier", AGENTS, &times, AGENTS, [10.0, 10.0]);
    }
}
