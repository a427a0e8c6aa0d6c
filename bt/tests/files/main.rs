//! Tree files, running. What makes a file valid is tested in `documents`.

mod loader;
mod matching;
mod random_edits;
mod registry;
mod reload;
mod signals;
mod variables;
mod watcher;

use bt::file::Registry;
use bt::prelude::*;

#[derive(Context, Default)]
struct World {
    log: Vec<String>,
}

impl World {
    /// Ticks, and gives what was logged since last asked.
    fn tick(&mut self, brain: &mut Brain<World>, dt: f32) -> String {
        brain.tick(self, dt);
        std::mem::take(&mut self.log).join(", ")
    }
}

#[derive(Param, Clone, Copy, Debug, PartialEq)]
struct Entity(u64);

#[derive(Param, Clone, Copy, Debug, PartialEq)]
enum Gait {
    Walk,
    FlatOut,
}

/// Logs its speed and age for ever.
#[derive(Action)]
#[action(run = u32, aliases = ["stroll"], save)]
struct Walk {
    #[param(default = 1.0, min = 0.0, max = 9.0)]
    speed: f32,
    stopped: Output<bool>,
}

impl Action<World> for Walk {
    fn tick(&self, world: &mut World, tick: &mut Tick<Self>) -> Status {
        *tick.run += 1;
        world.log.push(format!("walk {} at {}", tick.run, self.speed));
        Status::Running
    }

    fn stop(&self, world: &mut World, tick: &mut Tick<Self>, _: Outcome) {
        self.stopped.set(tick, &true);
        world.log.push("stop".into());
    }
}

#[bt::action]
fn say(world: &mut World, text: &str) {
    world.log.push(text.into());
}

#[derive(Condition)]
struct Spot {
    found: Output<Entity>,
}

impl Condition<World> for Spot {
    fn check(&self, _: &mut World, tick: &mut Tick<Self>) -> bool {
        self.found.set(tick, &Entity(u64::MAX));
        true
    }
}

#[bt::action]
fn attack(world: &mut World, target: Entity, #[param(default = Gait::Walk)] gait: Gait) {
    world.log.push(format!("{target:?} {gait:?}"));
}

fn registry() -> Registry<World> {
    let mut registry = Registry::new();
    registry.add::<Walk>().add::<Say>().add::<Spot>().add::<Attack>();
    registry
}

fn load_with(registry: &Registry<World>, text: &str) -> Tree<World> {
    registry.load_from(&[("main.bt.kdl", text)], "main.bt.kdl", None).unwrap()
}

fn load(text: &str) -> Tree<World> {
    load_with(&registry(), text)
}

fn start(text: &str) -> (Brain<World>, World) {
    (load(text).spawn(0), World::default())
}
