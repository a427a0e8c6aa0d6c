//! Users' nodes that declare their control flow as the built-in ones do.

use super::*;
use Status::{Failure, Running, Success};
use bt::{Deadline, Transition};

#[test]
fn a_composite_with_a_transition_follows_it() {
    /// Runs its second child only if the first fails, and then always its third.
    #[derive(Composite)]
    #[composite(resumes, transition = |index, status| match (index, status) {
        (0, Success) => Transition::Child(2),
        _ => Transition::Child(index + 1),
    })]
    struct Recover;

    let (mut brain, mut world) = brain(composite(Recover).children(["a", "b", "c"].map(task)));
    assert_eq!(
        world.finish("a", Success).step(&mut brain),
        "start a, a 1, a Succeeded, start c, c 1"
    );
    assert_eq!(world.finish("c", Failure).tick(&mut brain, 0.0), (Failure, "c 2, c Failed".into()));
    assert_eq!(world.finish("a", Failure).step(&mut brain), "start a, a 1, a Failed, start b, b 1");
}

#[test]
fn a_transition_to_an_earlier_child_is_a_build_error() {
    #[derive(Composite)]
    #[composite(transition = |_, _| Transition::Child(0))]
    struct Cycle;

    let error = composite(Cycle).child(succeed()).try_build::<()>().unwrap_err();
    let expected =
        "`transition` leads from child 0 to child 0 on Success; expected a later child at cycle";
    assert_eq!(error.to_string(), expected);
}

#[test]
fn a_gate_is_asked_only_before_its_child_starts() {
    #[derive(Decorator)]
    #[decorator(gate)]
    struct WhenArmed;

    impl Decorator<World> for WhenArmed {
        fn can_start(&self, world: &World, _: &mut Tick<Self>) -> bool {
            world.flags.contains(&"armed")
        }

        fn stop(&self, world: &mut World, _: &mut Tick<Self>, _: Outcome) {
            world.flags.push("stopped");
        }
    }

    let attack = task("attack").guard(flag("enemy")).decorate(WhenArmed);
    let (mut brain, mut world) = brain(selector().child(attack).child(task("patrol")));
    let steps: [(&[&str], &str, bool); 5] = [
        (&["enemy"], "start patrol, patrol 1", false),
        (&["armed"], "patrol 2", false),
        (&["armed", "enemy"], "patrol Interrupted, start attack, attack 1", false),
        (&["enemy"], "attack 2", false),
        (&[], "attack Interrupted, start patrol, patrol 1", true),
    ];
    for (flags, hooks, is_stopped) in steps {
        world.flags = flags.into();
        assert_eq!(
            (&*world.step(&mut brain), world.flags.contains(&"stopped")),
            (hooks, is_stopped)
        );
    }
}

#[test]
fn a_resuming_decorator_is_called_again_when_its_timeout_expires() {
    #[derive(Decorator)]
    #[decorator(run = Timer, resumes, timeout = |_, timer| timer.get_deadline(2.0))]
    struct Watchdog;

    impl Decorator<World> for Watchdog {
        fn start(&self, _: &mut World, tick: &mut Tick<Self>) {
            *tick.run = tick.timer();
        }

        fn tick(
            &self,
            world: &mut World,
            tick: &mut Tick<Self>,
            child: &mut impl Child<World>,
        ) -> Status {
            world.flags.push("called");
            if tick.elapsed(*tick.run, 2.0) { Success } else { child.tick(world, tick) }
        }
    }

    let (mut brain, mut world) = brain(idle().decorate(Watchdog));
    let ticks = [(); 5].map(|()| (brain.tick(&mut world, 0.5), world.flags.len()));
    assert_eq!(ticks, [(Running, 1), (Running, 1), (Running, 1), (Running, 1), (Success, 2)]);
}

#[test]
fn the_declared_deadline_of_a_users_action_decides_a_race() {
    #[derive(Action)]
    #[action(run = Timer, deadline = Self::get_deadline)]
    struct Fuse {
        seconds: f32,
    }

    impl Fuse {
        fn get_deadline(&self, timer: &Timer) -> Deadline {
            timer.get_deadline(self.seconds)
        }
    }

    impl Action<World> for Fuse {
        fn start(&self, _: &mut World, tick: &mut Tick<Self>) {
            *tick.run = tick.timer();
        }

        fn tick(&self, _: &mut World, tick: &mut Tick<Self>) -> Status {
            if tick.is_expired(self.get_deadline(tick.run)) { Failure } else { Running }
        }
    }

    for (seconds, expected) in [(0.4, Failure), (0.6, Success)] {
        let (mut brain, mut world) = brain(race().child(wait(0.5)).child(Fuse { seconds }));
        assert_eq!([(); 2].map(|()| brain.tick(&mut world, 1.0)), [Running, expected]);
    }
}

#[test]
fn an_idempotent_action_does_not_interrupt_the_action_that_follows_it() {
    #[derive(Action)]
    #[action(idempotent)]
    struct Approach;

    impl Action<World> for Approach {
        fn tick(&self, world: &mut World, _: &mut Tick<Self>) -> Status {
            if world.flags.contains(&"near") { Success } else { Running }
        }
    }

    let (mut brain, mut world) = brain(reactive_sequence().child(Approach).child(task("attack")));
    world.step(&mut brain);
    world.flags = vec!["near"];
    assert_eq!([(); 2].map(|()| world.step(&mut brain)), ["start attack, attack 1", "attack 2"]);
    world.flags.clear();
    assert_eq!(world.tick(&mut brain, 0.0), (Running, "attack Interrupted".into()));
}
