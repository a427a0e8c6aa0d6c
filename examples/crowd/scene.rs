//! The hero's guards by the thousand, kept as an ECS would keep them and run on rayon.

use bt::{Rng, prelude::*};
use bt_nav::{
    Agent, AgentSettings, Chase, Collider, ColliderError, Colliders, Crowd, Level, NavView,
    Navmesh, Patrol, SeeTarget, glam::Vec3,
};
use rayon::prelude::*;

pub const DT: f32 = 1.0 / 60.0;
pub const GUARDS_PER_INTRUDER: usize = 100;

/// In metres: how far guards see and patrol, and how far an intruder goes at a time.
pub const SIGHT: f32 = 4.0;
pub const BEAT: f32 = 3.0;
pub const PROWL: f32 = 30.0;

pub const GUARD_SPEED: f32 = 3.0;
pub const INTRUDER_SPEED: f32 = 3.5;

pub struct Scene {
    pub mesh: Navmesh,
    pub guards: Vec<(Brain<NavView<'static>>, Agent)>,
    pub intruders: Vec<Agent>,
    colliders: Colliders,
    crowd: Crowd,
    rng: Rng,
}

impl Scene {
    /// A guard at each post, and an intruder at each entry.
    pub fn new(
        mesh: Navmesh,
        posts: &[Vec3],
        entries: &[Vec3],
        settings: AgentSettings,
    ) -> Result<Self, ColliderError> {
        let tree = selector()
            .child(reactive_sequence().child(SeeTarget::within(SIGHT)).child(Chase::default()))
            .child(Patrol::within(BEAT))
            .build::<NavView>();
        let agent = |at: Vec3, speed| Agent::new(at).with_settings(settings).with_speed(speed);
        let guards = (0..).zip(posts).map(|(seed, &at)| (tree.spawn(seed), agent(at, GUARD_SPEED)));
        let mut colliders = Colliders::new();
        let intruders = entries.iter().map(|&at| {
            let body = colliders.insert(Collider::capsule(settings.radius, settings.height), at)?;
            Ok(agent(at, INTRUDER_SPEED).with_body(body))
        });
        let (guards, intruders) = (guards.collect(), intruders.collect::<Result<_, _>>()?);
        Ok(Self { mesh, guards, intruders, colliders, crowd: Crowd::new(), rng: Rng::new(0) })
    }

    pub fn frame(&mut self) -> Result<(), ColliderError> {
        let Self { mesh, guards, intruders, colliders, crowd, rng } = self;
        crowd.prepare(mesh, guards.iter_mut().map(|(_, agent)| agent).chain(intruders.iter_mut()));
        guards.par_iter_mut().with_min_len(256).for_each(|(brain, agent)| {
            brain.tick(&mut NavView::new(agent, &*mesh, &*colliders), DT);
            crowd.step(agent, &*mesh, DT);
        });
        for intruder in intruders {
            if !intruder.state().is_moving()
                && let Some(point) = mesh.random_point(intruder.position(), PROWL, rng)
            {
                intruder.move_to(point, 0.5);
            }
            crowd.step(intruder, mesh, DT);
            if let Some(body) = intruder.body() {
                colliders.set_position(body, intruder.position())?;
            }
        }
        Ok(())
    }

    pub fn agents(&self) -> impl Iterator<Item = &Agent> {
        self.guards.iter().map(|(_, agent)| agent).chain(&self.intruders)
    }

    /// FNV-1a over where everyone is, where they face and how they move.
    pub fn checksum(&self) -> u64 {
        let vectors = self.agents().flat_map(|a| [a.position(), a.facing(), a.velocity()]);
        vectors.flat_map(|vector| vector.to_array()).fold(0xcbf2_9ce4_8422_2325, |hash, number| {
            (hash ^ u64::from(number.to_bits())).wrapping_mul(0x100_0000_01b3)
        })
    }
}
