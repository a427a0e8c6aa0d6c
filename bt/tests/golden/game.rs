//! The context, types and nodes of the game that wrote the golden files.

use bt::file::Registry;
use bt::prelude::*;
use serde::{Deserialize, Serialize};

/// Collects the text that nodes emit.
#[derive(Context, Default)]
pub struct Game {
    pub messages: Vec<String>,
}

#[derive(Param, Clone, Copy, Debug, PartialEq)]
pub enum Gait {
    Walk,
    FlatOut,
}

#[derive(Param, Clone, Copy, Debug, PartialEq)]
pub struct Entity(pub u64);

/// Appends `text` to the game's messages.
#[bt::action]
pub fn emit(game: &mut Game, text: String) {
    game.messages.push(text);
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct WorkRun {
    tick_count: u32,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct WorkMemory {
    start_times: Vec<f64>,
}

/// Succeeds after `ticks` ticks, and emits the times of all its starts.
#[derive(Action)]
#[action(run = WorkRun, memory = WorkMemory, save)]
pub struct Work {
    pub ticks: u32,
}

impl Action<Game> for Work {
    fn start(&self, _: &mut Game, tick: &mut Tick<Self>) {
        let now: f64 = tick.now();
        tick.memory.start_times.push(now);
    }

    fn tick(&self, game: &mut Game, tick: &mut Tick<Self>) -> Status {
        tick.run.tick_count += 1;
        if tick.run.tick_count < self.ticks {
            return Status::Running;
        }
        game.messages.push(format!("started at {:?}", tick.memory.start_times));
        Status::Success
    }
}

pub fn create_registry() -> Registry<Game> {
    let mut registry: Registry<Game> = Registry::new();
    registry.add::<Emit>().add::<Work>();
    registry.add_type::<Gait>();
    registry.add_type::<Entity>();
    registry
}

/// Loads the tree `name` of `brains.bt.kdl`.
pub fn load_tree(name: &str) -> Tree<Game> {
    let files: [(&str, &str); 1] = [("brains.bt.kdl", include_str!("version-1/brains.bt.kdl"))];
    create_registry().load_from(&files, "brains.bt.kdl", Some(name)).unwrap()
}

/// A tree from the builder, with closures and no name or label.
pub fn build_tree() -> Tree<Game> {
    let emit_done = action(|game: &mut Game| game.messages.push("closure".into()));
    let steps = sequence().child(wait(0.5)).child(Work { ticks: 5 }).child(wait(1.0));
    selector()
        .child(idle().guard(condition(|game: &Game| game.messages.len() > 100)))
        .child(steps.child(emit_done).timeout(9.0).run_once())
        .build()
}
