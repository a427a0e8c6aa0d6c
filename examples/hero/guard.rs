//! The guard's context, and the game's own node.

use bt::{file::Registry, prelude::*};
use bt_nav::{NavView, Navmesh};

/// What the guard's nodes borrow for one tick.
#[derive(Context)]
pub struct Guard<'a> {
    pub nav: NavView<'a>,
    /// How many attacks have hit the current intruder.
    pub hit_count: &'a mut u32,
}

bt_nav::navigates!(Guard<'_>, nav, Navmesh);

/// Winds up, hits the intruder and succeeds.
#[derive(Action)]
#[action(run = Timer, save)]
pub struct Attack {
    /// The duration of the wind-up.
    #[param(default = 0.5, min = 0.0)]
    seconds: f32,
}

impl Action<Guard<'_>> for Attack {
    fn start(&self, _: &mut Guard, tick: &mut Tick<Self>) {
        *tick.run = tick.timer();
    }

    fn tick(&self, guard: &mut Guard, tick: &mut Tick<Self>) -> Status {
        if !tick.elapsed(*tick.run, self.seconds) {
            return Status::Running;
        }
        *guard.hit_count += 1;
        Status::Success
    }
}

/// Returns the node types that the guard's tree file may use.
pub fn create_registry() -> Registry<Guard<'static>> {
    let mut registry: Registry<Guard> = Registry::new();
    bt_nav::register(&mut registry);
    registry.add::<Attack>();
    registry
}
