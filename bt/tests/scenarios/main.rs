//! Situations that break behaviour-tree libraries.

mod declarations;
mod lifecycle;
mod nodes;
mod preemption;
mod reload;
mod time;
mod world;

use bt::prelude::*;
use world::{Hooked, World};

/// An action that runs until the world gives it a result.
fn task(name: &'static str) -> impl Node<World> {
    Hooked(name)
}

fn flag(name: &'static str) -> impl Node<World> {
    condition(move |world: &World| world.flags.contains(&name))
}

fn brain(root: impl Node<World>) -> (Brain<World>, World) {
    (root.build().spawn(1), World::default())
}
