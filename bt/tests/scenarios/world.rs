use bt::prelude::*;
use std::collections::HashMap;

#[derive(Context, Default)]
pub struct World {
    pub flags: Vec<&'static str>,
    /// Each is returned by the next tick of the action of that name.
    pub results: HashMap<&'static str, Status>,
    pub destination: Option<&'static str>,
    pub log: Vec<String>,
}

impl World {
    /// Ticks, and gives the status and the hooks that were called.
    pub fn tick(&mut self, brain: &mut Brain<World>, dt: f32) -> (Status, String) {
        (brain.tick(self, dt), self.hooks())
    }

    /// The hooks of a tick that takes no time.
    pub fn step(&mut self, brain: &mut Brain<World>) -> String {
        self.tick(brain, 0.0).1
    }

    pub fn hooks(&mut self) -> String {
        std::mem::take(&mut self.log).join(", ")
    }

    pub fn finish(&mut self, name: &'static str, status: Status) -> &mut Self {
        self.results.insert(name, status);
        self
    }
}

/// Logs its hooks and its age, heads for its own name, and declines if that is flagged `!name`.
#[derive(Action)]
#[action(run = u32)]
pub struct Hooked(#[param(skip)] pub &'static str);

impl Action<World> for Hooked {
    fn can_start(&self, world: &World, _: &mut Tick<Self>) -> bool {
        !world.flags.iter().any(|flag| flag.strip_prefix('!') == Some(self.0))
    }

    fn start(&self, world: &mut World, _: &mut Tick<Self>) {
        world.destination = Some(self.0);
        world.log.push(format!("start {}", self.0));
    }

    fn tick(&self, world: &mut World, tick: &mut Tick<Self>) -> Status {
        *tick.run += 1;
        world.log.push(format!("{} {}", self.0, tick.run));
        world.results.remove(self.0).unwrap_or(Status::Running)
    }

    fn stop(&self, world: &mut World, _: &mut Tick<Self>, why: Outcome) {
        world.destination = None;
        world.log.push(format!("{} {why:?}", self.0));
    }
}
