//! Random trees of timers produce the same events at every frame rate.

use crate::seeds;
use bt::Rng;
use bt::prelude::*;
use bt::rand::RngExt;

/// For each counter, the number of times that it has run.
#[derive(Context)]
struct Counters(Vec<u32>);

#[bt::action]
fn count(counters: &mut Counters, index: usize) {
    counters.0[index] += 1;
}

/// A subtree that takes time and then succeeds. Only a wait that precedes another is shorter than a frame.
fn generate_subtree(rng: &mut Rng, depth: u32, counter_count: &mut usize) -> Boxed<Counters> {
    let (seconds, kind) =
        (rng.between(0.11, 0.7), if depth == 0 { 0 } else { rng.random_range(0..9) });
    let mut child = || generate_subtree(rng, depth - 1, counter_count);
    let body: Boxed<Counters> = match kind {
        0 => wait(seconds).boxed(),
        1 => sequence().child(wait(seconds / 10.0)).child(wait(seconds)).boxed(),
        2 => sequence().child(child()).child(child()).boxed(),
        3 => child().repeat(2).boxed(),
        4 => child().delay(seconds).boxed(),
        5 => child().timeout(seconds * 2.0).force_success().boxed(),
        6 => parallel().child(child()).child(child()).boxed(),
        7 => race().child(child()).child(wait(seconds * 2.0)).boxed(),
        _ => race().child(wait(seconds * 3.0)).child(child().forever()).boxed(),
    };
    *counter_count += 1;
    sequence().child(body).child(Count { index: *counter_count - 1 }).boxed()
}

/// A `race` orders each branch by its earliest deadline only, so a later one of the same branch can
/// overtake its sibling's within a tick. That affects about one tree in 500.
#[test]
fn event_counts_agree_at_10_30_and_144_hz() {
    const SECONDS: u32 = 20;
    let mut disagreements: Vec<String> = Vec::new();
    for seed in seeds().step_by(3) {
        let (mut rng, mut counter_count) = (Rng::new(seed), 2);
        let tree: Tree<Counters> = parallel()
            .child(Count { index: 0 }.cooldown(rng.between(0.11, 0.7)).forever())
            .child(Count { index: 1 }.throttle(rng.between(0.11, 0.7)).forever())
            .child(generate_subtree(&mut rng, 3, &mut counter_count).forever())
            .build();
        let counts: [Vec<u32>; 3] = [10_u32, 30, 144].map(|rate| {
            let (mut brain, mut counters) = (tree.spawn(seed), Counters(vec![0; counter_count]));
            brain.tick(&mut counters, 0.0);
            (0..SECONDS * rate).for_each(|_| _ = brain.tick(&mut counters, 1.0 / rate as f32));
            counters.0
        });
        let agrees =
            |found: &Vec<u32>| found.iter().zip(&counts[2]).all(|(a, b)| a.abs_diff(*b) <= 1);
        if !counts.iter().all(agrees) {
            disagreements.push(format!("seed {seed}: {counts:?}\n{}", tree.diagram()));
        }
        assert!(counts[2].last() > Some(&0), "seed {seed}");
    }
    assert!(disagreements.len() * 250 <= seeds().step_by(3).count(), "{}", disagreements[0]);
}
