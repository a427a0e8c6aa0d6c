//! The game, a frame at a time. The guard is run by its tree, and the intruder by a script.

use std::error::Error;

use bt::{NodeId, debug::Debugger, prelude::*};
use bt_nav::{Agent, AgentId, World, glam::Vec3};

use crate::{guard::Guard, intruder::Intruder, stage::Stage};

pub const FRAMES_A_SECOND: usize = 60;
pub const DT: f32 = 1.0 / FRAMES_A_SECOND as f32;

const GUARD_SPEED: f32 = 3.0;

/// What the guard is doing.
#[derive(Clone, Copy, PartialEq)]
pub enum State {
    Patrol,
    Chase,
    Attack,
    /// Anything else that a tree file has it do.
    Other,
}

impl State {
    pub fn name(self) -> &'static str {
        match self {
            Self::Patrol => "patrol",
            Self::Chase => "chase",
            Self::Attack => "attack",
            Self::Other => "other",
        }
    }

    /// Returns the state of the running leaf, or `None` if the tree has just finished.
    fn from_brain(brain: &Brain<Guard<'static>>) -> Option<Self> {
        let running: Vec<NodeId> = brain.running();
        let is_running = |state: &Self| {
            running.iter().any(|&node| brain.outline()[node].description.name == state.name())
        };
        let state: Option<Self> =
            [Self::Attack, Self::Chase, Self::Patrol].into_iter().find(is_running);
        state.or((!running.is_empty()).then_some(Self::Other))
    }
}

pub struct Frame {
    pub time: f32,
    pub state: State,
    pub guard: Vec3,
    pub facing: Vec3,
    pub intruder: Option<Vec3>,
    /// The number of the hit on the intruder, if an attack hits in this frame.
    pub hit_number: Option<u32>,
}

pub struct Story<'s> {
    stage: &'s Stage,
    world: World,
    guard: AgentId,
    brain: Brain<Guard<'static>>,
    intruder: Intruder,
    hit_count: u32,
    pub frames: Vec<Frame>,
}

impl<'s> Story<'s> {
    pub fn new(stage: &'s Stage, brain: Brain<Guard<'static>>) -> Self {
        let mut world = World::new(stage.mesh.clone());
        let guard = world.spawn(Agent::new(stage.post).with_speed(GUARD_SPEED));
        let intruder = Intruder::Due { at: 2.0 };
        Self { stage, world, guard, brain, intruder, hit_count: 0, frames: Vec::new() }
    }

    /// When the next frame begins, in seconds.
    pub fn time(&self) -> f32 {
        self.frames.len() as f32 * DT
    }

    /// Whether the intruder has come and gone, and the guard has had time to walk back.
    pub fn is_over(&self) -> bool {
        matches!(self.intruder, Intruder::Gone { at } if self.time() > at + 11.0)
    }

    /// Plays one frame, in which the guard runs this tree. Returns it if the guard's state has
    /// changed or an attack has hit.
    pub fn step(
        &mut self,
        tree: &Tree<Guard<'static>>,
        debugger: &Debugger,
    ) -> Result<Option<&Frame>, Box<dyn Error>> {
        let time = self.time();
        if self.is_over() {
            self.intruder = Intruder::Due { at: time };
            self.hit_count = 0;
        }
        let previous_hit_count: u32 = self.hit_count;
        let nav = self.world.view(self.guard).ok_or("the guard is gone")?;
        let mut context = Guard { nav, hit_count: &mut self.hit_count };
        self.brain.reload(tree, &mut context);
        let before = self.brain.now();
        debugger.tick((1, "Guard"), &mut self.brain, &mut context, DT);
        if self.brain.now() == before {
            // The editor holds the guard, so the whole world stands still.
            return Ok(None);
        }

        let (guard, facing) = (context.nav.agent.position(), context.nav.agent.facing());
        let previous_state: Option<State> = self.frames.last().map(|frame| frame.state);
        let state: State =
            State::from_brain(&self.brain).or(previous_state).unwrap_or(State::Other);
        let hit_number: Option<u32> =
            (self.hit_count > previous_hit_count).then_some(self.hit_count);
        let intruder = self.intruder.id().and_then(|id| self.world.agent(id)).map(Agent::position);
        self.frames.push(Frame { time, state, guard, facing, intruder, hit_number });

        self.intruder =
            self.intruder.act(&mut self.world, self.stage, guard, self.hit_count, time)?;
        self.world.step(DT);
        Ok(self.frames.last().filter(|_| previous_state != Some(state) || hit_number.is_some()))
    }
}
