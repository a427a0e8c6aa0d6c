use super::*;
use Status::{Failure, Running, Success};

/// The ticks of `dt` after the first that the brain takes to finish.
fn ticks_to_finish(brain: &mut Brain<World>, dt: f32) -> Option<usize> {
    (0..10_000).position(|_| brain.tick(&mut World::default(), dt) != Running)
}

#[test]
fn a_cooldown_runs_down_while_its_branch_is_not_visited() {
    let busy = idle().guard(flag("busy"));
    let (mut brain, mut world) = brain(selector().child(busy).child(task("shout").cooldown(5.0)));
    world.finish("shout", Success).step(&mut brain);
    assert_eq!(world.tick(&mut brain, 1.0), (Failure, String::new()));
    world.flags = vec!["busy"];
    world.tick(&mut brain, 4.0);
    world.flags.clear();
    assert_eq!(world.step(&mut brain), "start shout, shout 1");
}

#[test]
fn timers_stand_still_in_a_pause() {
    let (mut brain, _) = brain(wait(0.001).timeout(0.001));
    assert_eq!(ticks_to_finish(&mut brain, 0.0), None);
}

#[test]
fn a_wait_is_exact_at_any_frame_rate_and_after_a_thousand_hours() {
    for (seconds, dt, ticks) in
        [(0.1, 0.01, 10), (1.0, 0.01, 100), (0.1, 1.0 / 60.0, 6), (3.0, 1.0 / 144.0, 432)]
    {
        let (mut brain, mut world) = brain(wait(seconds));
        assert_eq!(ticks_to_finish(&mut brain, dt), Some(ticks));
        brain.tick(&mut world, 3600.0 * 1000.0);
        brain.halt(&mut world);
        assert_eq!(ticks_to_finish(&mut brain, dt), Some(ticks));
    }
}

#[test]
fn a_senseless_dt_counts_as_zero() {
    let (mut brain, mut world) = brain(wait(1.0));
    for dt in [0.0, -5.0, f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, -0.0] {
        assert_eq!((brain.tick(&mut world, dt), brain.now()), (Running, 0.0));
    }
    assert_eq!(brain.tick(&mut world, 1.0), Success);
}

#[test]
fn a_timeout_interrupts_and_a_delay_holds_back() {
    let (mut brain, mut world) = brain(task("a").timeout(2.0).delay(1.0));
    let ticks = [(); 4].map(|()| world.tick(&mut brain, 1.0));
    let expected = [
        (Running, ""),
        (Running, "start a, a 1"),
        (Running, "a 2"),
        (Failure, "a 3, a Interrupted"),
    ];
    assert_eq!(ticks, expected.map(|(status, hooks)| (status, hooks.into())));
}

#[test]
fn a_throttle_ticks_its_child_once_in_each_interval() {
    let (mut brain, mut world) = brain(task("a").throttle(1.0));
    assert_eq!(
        [(); 5].map(|()| world.tick(&mut brain, 0.5).1),
        ["start a, a 1", "", "a 2", "", "a 3"]
    );
}

fn fire() -> impl Node<World> {
    action(|world: &mut World| world.flags.push("shot"))
}

#[test]
fn a_loop_of_timers_runs_equally_often_at_every_frame_rate() {
    for rate in [10_u16, 30, 60, 144] {
        let (mut brain, mut world) = brain(sequence().child(wait(0.11)).child(fire()).forever());
        (0..=60 * rate).for_each(|_| _ = brain.tick(&mut world, 1.0 / f32::from(rate)));
        assert_eq!(world.flags.len(), 545, "{rate} Hz");
    }
}

#[test]
fn a_long_frame_causes_no_burst() {
    let step = || sequence().child(wait(0.11)).child(fire());
    let trees = [
        step().forever().boxed(),
        sequence().children([(); 9].map(|()| step())).boxed(),
        fire().delay(0.11).forever().boxed(),
    ];
    for tree in trees {
        let (mut brain, mut world) = brain(tree);
        let shot_counts = [0.0, 10.0, 0.05, 0.05, 0.05].map(|dt| {
            brain.tick(&mut world, dt);
            world.flags.len()
        });
        assert_eq!(shot_counts, [0, 1, 1, 1, 2]);
    }
}

#[test]
fn of_two_deadlines_in_one_tick_the_earlier_wins() {
    for dt in [1.0 / 7.0, 0.1, 1.0 / 60.0, 5.0] {
        for (limit, seconds) in [(1.0, 0.95), (1.0, 1.05), (1.02, 1.01), (1.02, 1.05)] {
            let trees = [
                wait(seconds).timeout(limit).boxed(),
                race().child(wait(limit).invert()).child(wait(seconds)).boxed(),
                race().child(succeed().delay(seconds)).child(idle().timeout(limit)).boxed(),
                parallel()
                    .successes(1)
                    .failures(1)
                    .child(wait(seconds))
                    .child(wait(limit).invert())
                    .boxed(),
            ];
            for tree in trees {
                let (mut brain, mut world) = brain(tree);
                let status =
                    std::iter::repeat_with(|| brain.tick(&mut world, dt)).find(|&it| it != Running);
                assert_eq!(status, Some((seconds < limit).into()), "dt {dt}\n{}", brain.diagram());
            }
        }
    }
}
