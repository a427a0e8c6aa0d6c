//! The scene of the `crowd` example.

#[path = "../examples/crowd/scene.rs"]
mod scene;
#[path = "../examples/crowd/town.rs"]
mod town;

use bt_nav::Level;

use crate::scene::Scene;

fn on_threads<T: Send>(threads: usize, job: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(job)
}

#[test]
fn the_result_is_the_same_on_any_number_of_threads() {
    let checksum = |threads, frames| {
        let mut scene = town::scene(600, true).unwrap();
        on_threads(threads, || (0..frames).for_each(|_| scene.frame().unwrap()));
        scene.checksum()
    };
    assert_eq!(checksum(1, 150), checksum(3, 150));
    assert_ne!(checksum(1, 0), checksum(1, 5));
}

/// Runs for a minute of game time, and asserts that everyone stays sound and gets about.
fn soak_for_a_minute(scene: &mut Scene) {
    let mut walked = vec![0.0; scene.agents().count()];
    for _ in 0..3600 {
        scene.frame().unwrap();
        for (agent, walked) in scene.agents().zip(&mut walked) {
            assert!(
                scene.mesh.nearest_point(agent.position(), 0.01).is_some(),
                "off the mesh: {agent:?}"
            );
            assert!(agent.velocity().is_finite() && agent.facing().is_normalized(), "{agent:?}");
            assert!(!agent.is_stuck(), "stuck: {agent:?}");
            *walked += agent.velocity().length() * scene::DT;
        }
    }
    assert!(walked.iter().all(|&metres| metres > 5.0));
}

#[test]
fn a_few_guards_stay_sound_for_a_minute() {
    soak_for_a_minute(&mut town::scene(40, true).unwrap());
}

#[test]
#[ignore = "needs a release build: cargo test --release --test crowd -- --ignored"]
fn a_thousand_guards_stay_sound_in_flat_memory_for_ten_minutes() {
    // On one thread, whose allocations are then all there are.
    let growth = on_threads(1, || {
        let mut scene = town::scene(1000, true).unwrap();
        [(); 10]
            .map(|()| allocation_counter::measure(|| soak_for_a_minute(&mut scene)).bytes_current)
    });
    // Each agent's buffers grow to hold its longest path yet, and then no more.
    let [first, second] = [&growth[..5], &growth[5..]].map(|half| half.iter().sum::<i64>());
    assert!(first < 1_000_000 && second < first / 5, "{growth:?}");
}
