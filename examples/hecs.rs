//! Guards as hecs entities. They hunt thieves with `bt-nav`'s leaves, and arrest them with their own.

use bt::prelude::*;
use bt_nav::{Agent, BakeSettings, Chase, Collider, ColliderId, Colliders, Crowd, Geometry};
use bt_nav::{NavView, Navmesh, Patrol, SeeTarget, Slot};
use hecs::{CommandBuffer, Entity};
use std::error::Error;

type Mind = Brain<Guard<'static>>;

struct Arrests(u32);

struct Caught;

#[derive(Context)]
struct Guard<'a> {
    nav: NavView<'a>,
    arrests: &'a mut Arrests,
    commands: &'a mut CommandBuffer,
}

bt_nav::navigates!(Guard<'_>, nav, Navmesh);

#[bt::action]
fn arrest(guard: &mut Guard) -> bool {
    let body = guard.nav.agent.targets().get(&Slot::DEFAULT).and_then(|target| target.collider());
    let Some(thief) = body.and_then(|body| Entity::from_bits(body.entity())) else { return false };
    guard.commands.insert_one(thief, Caught);
    guard.arrests.0 += 1;
    true
}

struct Game {
    world: hecs::World,
    level: Navmesh,
    colliders: Colliders,
    crowd: Crowd,
}

impl Game {
    fn new() -> Result<Self, Box<dyn Error>> {
        let yard = Geometry::new().floor([0.0, 0.0], [30.0, 20.0], 0.0);
        let level = Navmesh::bake(&yard, &BakeSettings::default())?;
        let (mut world, mut colliders) = (hecs::World::new(), Colliders::new());
        let hunt = reactive_sequence().child(SeeTarget::within(7.0)).child(Chase::default());
        let tree = selector().child(hunt.child(Arrest)).child(Patrol::within(3.0)).build::<Guard>();
        for (seed, x) in [(1, 5.0), (2, 25.0)] {
            world.spawn((tree.spawn(seed), Agent::new([x, 0.0, 5.0]), Arrests(0)));
            for z in [11.0, 16.0] {
                let thief = world.spawn(());
                let body = Collider::capsule(0.4, 1.8).for_entity(thief.to_bits().get());
                world.insert_one(thief, colliders.insert(body, [x, 0.0, z])?)?;
            }
        }
        Ok(Self { world, level, colliders, crowd: Crowd::new() })
    }

    fn frame(&mut self, dt: f32) {
        let (Self { world, level, colliders, crowd }, mut commands) = (self, CommandBuffer::new());
        crowd.prepare(level, world.query_mut::<&mut Agent>());
        for (mind, agent, arrests) in world.query_mut::<(&mut Mind, &mut Agent, &mut Arrests)>() {
            let nav = NavView::new(agent, level, colliders);
            mind.tick(&mut Guard { nav, arrests, commands: &mut commands }, dt);
            crowd.step(agent, level, dt);
        }
        commands.run_on(world);
        for (thief, &body, _) in world.query_mut::<(Entity, &ColliderId, &Caught)>() {
            colliders.remove(body);
            commands.despawn(thief);
        }
        commands.run_on(world);
    }

    fn thieves(&self) -> usize {
        self.world.query::<&ColliderId>().iter().count()
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut game = Game::new()?;
    for second in 0..6 {
        println!("{second} s: {} thieves", game.thieves());
        (0..60).for_each(|_| game.frame(1.0 / 60.0));
    }
    Ok(())
}

#[test]
fn each_guard_arrests_its_two_thieves() {
    let mut game = Game::new().unwrap();
    (0..360).for_each(|_| game.frame(1.0 / 60.0));
    let arrests: Vec<u32> = game.world.query_mut::<&Arrests>().into_iter().map(|it| it.0).collect();
    assert_eq!((game.thieves(), arrests), (0, vec![2, 2]));
}
