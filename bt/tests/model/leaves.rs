//! Nodes whose results are random but repeatable, and which log every hook.

use bt::prelude::*;
use bt::rand::RngExt;
use bt::{Rng, State};
use serde::{Deserialize, Serialize};
use std::marker::PhantomData;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hook {
    Check,
    /// A call of a function.
    Call,
    Start,
    /// With the ticks before it in this run, and the starts before this run.
    Tick {
        age: u32,
        runs: u32,
        dt: f32,
    },
    Stop(Outcome),
}

#[derive(Context)]
pub struct World {
    seed: u64,
    frame: u32,
    pub hooks: Vec<(u32, Hook)>,
}

impl World {
    pub fn new(seed: u64, frame: u32) -> Self {
        Self { seed, frame, hooks: Vec::new() }
    }

    /// A number below `limit` that changes every `period` frames.
    fn get_random(&self, id: u32, period: u32, limit: u32) -> u32 {
        let epoch = (self.frame + id) / period;
        Rng::new(self.seed << 40 ^ u64::from(id) << 20 ^ u64::from(epoch)).random_range(0..limit)
    }

    pub fn holds(&self, id: u32) -> bool {
        self.get_random(id, 7, 2) == 0
    }

    pub fn may_start(&self, id: u32) -> bool {
        self.get_random(id, 3, 6) != 0
    }

    pub fn get_result(&self, id: u32) -> Status {
        match self.get_random(id, 1, 8) {
            0 | 1 => Status::Success,
            2 => Status::Failure,
            _ => Status::Running,
        }
    }

    pub fn get_switch_index(&self) -> usize {
        self.get_random(0, 5, 4) as usize
    }

    pub fn get_score(&self, id: u32) -> f32 {
        self.get_random(id, 4, 4) as f32 * 0.5
    }
}

#[derive(Condition)]
pub struct Check {
    pub id: u32,
}

impl Condition<World> for Check {
    fn check(&self, world: &mut World, _: &mut Tick<Self>) -> bool {
        world.hooks.push((self.id, Hook::Check));
        world.holds(self.id)
    }
}

/// A count of ticks. Each type has another layout, to exercise the sharing of cells.
pub trait Age: State + Serialize + for<'de> Deserialize<'de> {
    fn next(&mut self) -> u32;
}

impl Age for u8 {
    fn next(&mut self) -> u32 {
        std::mem::replace(self, self.wrapping_add(1)).into()
    }
}

impl Age for Vec<u32> {
    fn next(&mut self) -> u32 {
        self.push(0);
        self.len() as u32 - 1
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[repr(align(128))]
pub struct Aligned(u8);

impl Age for Aligned {
    fn next(&mut self) -> u32 {
        assert!(std::hint::black_box(&raw const *self).is_aligned());
        self.0.next()
    }
}

macro_rules! logging_action {
    ($name:ident, $preempts:literal) => {
        #[derive(Action)]
        #[action(run = R, memory = u32, preempts = $preempts, save)]
        pub struct $name<R> {
            id: u32,
            #[param(skip)]
            age: PhantomData<R>,
        }

        impl<R> $name<R> {
            pub fn new(id: u32) -> Self {
                Self { id, age: PhantomData }
            }
        }

        impl<R: Age> Action<World> for $name<R> {
            fn can_start(&self, world: &World, _: &mut Tick<Self>) -> bool {
                world.may_start(self.id)
            }

            fn start(&self, world: &mut World, _: &mut Tick<Self>) {
                world.hooks.push((self.id, Hook::Start));
            }

            fn tick(&self, world: &mut World, tick: &mut Tick<Self>) -> Status {
                let hook = Hook::Tick { age: tick.run.next(), runs: *tick.memory, dt: tick.dt() };
                world.hooks.push((self.id, hook));
                world.get_result(self.id)
            }

            fn stop(&self, world: &mut World, tick: &mut Tick<Self>, why: Outcome) {
                *tick.memory += 1;
                world.hooks.push((self.id, Hook::Stop(why)));
            }
        }
    };
}

logging_action!(Act, true);
logging_action!(TestAct, false);

/// A function that cannot fail.
#[bt::action]
pub fn effect(world: &mut World, id: u32) {
    world.hooks.push((id, Hook::Call));
}

/// A function that can fail.
#[bt::action]
pub fn attempt(world: &mut World, id: u32) -> bool {
    world.hooks.push((id, Hook::Call));
    world.holds(id)
}

/// A decorator with hooks.
#[derive(Decorator)]
#[decorator(resumes)]
pub struct Lock {
    pub id: u32,
}

impl Decorator<World> for Lock {
    fn can_start(&self, world: &World, _: &mut Tick<Self>) -> bool {
        world.may_start(self.id)
    }

    fn start(&self, world: &mut World, _: &mut Tick<Self>) {
        world.hooks.push((self.id, Hook::Start));
    }

    fn stop(&self, world: &mut World, _: &mut Tick<Self>, why: Outcome) {
        world.hooks.push((self.id, Hook::Stop(why)));
    }
}

/// Scores its child by the world.
#[derive(Decorator)]
pub struct Scorer {
    pub id: u32,
}

impl Decorator<World> for Scorer {
    fn score(&self, world: &World, _: &mut Tick<Self>) -> Option<f32> {
        Some(world.get_score(self.id))
    }
}

macro_rules! erratic_composite {
    ($name:ident $(, $flow:ident)?) => {
        /// Ticks and halts any children, even missing ones, and returns any status.
        #[derive(Composite)]
        #[composite(run = Vec<u32>, $($flow)?)]
        pub struct $name;

        impl Composite<World> for $name {
            fn tick(&self, world: &mut World, tick: &mut Tick<Self>, children: &mut impl Children<World>) -> Status {
                let statuses = [Status::Success, Status::Failure, Status::Running, Status::Running];
                tick.run.next();
                for _ in 0..tick.rng().random_range(0..4) {
                    let index = tick.rng().random_range(0..=children.count());
                    match tick.rng().random_range(0..10) {
                        0 => children.halt(index, world, tick),
                        kind @ 1..4 => _ = children.tick_while(statuses[kind - 1], index, world, tick),
                        _ => _ = children.tick(index, world, tick),
                    }
                }
                statuses[tick.rng().random_range(0..4)]
            }
        }
    };
}

erratic_composite!(Erratic);
erratic_composite!(ErraticResuming, resumes);
erratic_composite!(ErraticConcurrent, concurrent);
