mod chase;
mod errands;
mod patrol;
mod reactions;
mod see_target;

use bt::prelude::*;
use bt_nav::{
    Agent, AgentId, Chase, Collider, ColliderId, Grid, IntoPoint, Level, NavView, Patrol,
    SeeTarget, Slot, Target, World,
};

use crate::levels::{bake, walled_yard};

const DT: f32 = 1.0 / 60.0;

fn guard_tree<L: Level + 'static>(sight: f32) -> Tree<NavView<'static, L>> {
    selector()
        .child(reactive_sequence().child(SeeTarget::within(sight)).child(Chase::default()))
        .child(Patrol::within(1.0))
        .build()
}

/// One agent with a brain.
struct Scene<L: Level + 'static> {
    world: World<L>,
    guard: AgentId,
    brain: Brain<NavView<'static, L>>,
}

impl<L: Level> Scene<L> {
    fn new(level: L, spawn: impl IntoPoint<L::Point>, tree: Tree<NavView<'static, L>>) -> Self {
        let mut world = World::new(level);
        Self { guard: world.spawn(Agent::new(spawn)), world, brain: tree.spawn(7) }
    }

    fn add(&mut self, position: impl IntoPoint<L::Point>) -> ColliderId {
        self.world.colliders_mut().insert(Collider::ball(0.3), position).unwrap()
    }

    fn put(&mut self, id: ColliderId, position: impl IntoPoint<L::Point>) {
        self.world.colliders_mut().set_position(id, position).unwrap();
    }

    fn frame(&mut self) -> Status {
        let status = self.brain.tick(&mut self.world.view(self.guard).unwrap(), DT);
        self.world.step(DT);
        status
    }

    /// The status of the last frame.
    fn run(&mut self, seconds: u32) -> Status {
        (0..seconds * 60).fold(Status::Running, |_, _| self.frame())
    }

    /// The first status within a minute that is not Running.
    fn finish(&mut self) -> Option<Status> {
        (0..3600).map(|_| self.frame()).find(|&status| status != Status::Running)
    }

    fn agent(&self) -> &Agent<L::Point> {
        self.world.agent(self.guard).unwrap()
    }

    fn agent_mut(&mut self) -> &mut Agent<L::Point> {
        self.world.agent_mut(self.guard).unwrap()
    }

    fn target(&self) -> Option<Target<L::Point>> {
        self.agent().targets().get(&Slot::DEFAULT)
    }

    fn aim(&mut self, target: Target<L::Point>) {
        self.agent_mut().targets_mut().set(&Slot::DEFAULT, Some(target));
    }

    fn is_running(&self, leaf: &str) -> bool {
        let mut running = self.brain.running().into_iter();
        running.any(|id| self.brain.outline()[id].name().eq_ignore_ascii_case(leaf))
    }
}

#[test]
fn a_guard_allocates_nothing_once_it_has_been_through_its_routine() {
    fn check<L: Level + 'static>(level: L, at: fn(f32, f32) -> L::Point) {
        let look = SeeTarget::within(5.0).slot("in sight").force_failure();
        let chase = reactive_sequence()
            .child(SeeTarget::within(5.0).through_walls())
            .child(Chase::default());
        let tree = selector().child(look).child(chase).child(Patrol::within(1.0));
        let mut scene = Scene::new(level, at(8.0, 12.0), tree.build());
        let enemy = scene.add(at(0.0, 0.0));
        let mut routine = || {
            let mut chased = 0;
            for frame in 0..1800 {
                let is_near = frame % 900 < 200;
                scene.put(
                    enemy,
                    if is_near { at(11.5, 12.0 + frame as f32 / 2e3) } else { at(90.0, 0.0) },
                );
                scene.frame();
                chased += usize::from(scene.target().is_some());
            }
            assert!((200..900).contains(&chased));
        };
        routine();
        assert_eq!(allocation_counter::measure(routine).count_total, 0);
    }
    check(bake(&walled_yard()), |x, z| [x, 0.0, z].into());
    check(Grid::from_fn(20, 20, |x, y| x != 10 || y > 14).unwrap(), |x, y| [x, y].into());
}
