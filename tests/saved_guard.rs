//! The navigation leaves, through a save.

use bt::prelude::*;
use bt_nav::{
    Agent, AgentId, Chase, Collider, Grid, NavView, Patrol, SeeTarget, World, glam::Vec2,
};

const DT: f32 = 1.0 / 30.0;

fn play(
    world: &mut World<Grid>,
    guard: AgentId,
    brain: &mut Brain<NavView<'static, Grid>>,
    frames: usize,
) -> Vec<Vec2> {
    let mut frame = |_| {
        brain.tick(&mut world.view(guard).unwrap(), DT);
        world.step(DT);
        world.agent(guard).unwrap().position()
    };
    (0..frames).map(&mut frame).collect()
}

#[test]
fn a_guard_saved_at_any_moment_goes_on_as_the_unsaved_one() {
    let chase = reactive_sequence().child(SeeTarget::within(3.0)).child(Chase::default());
    let tree = selector().child(chase.cooldown(2.0)).child(Patrol::within(4.0)).build();
    let mut world = World::new(Grid::from_fn(12, 12, |_, _| true).unwrap());
    let (guard, mut brain) = (world.spawn(Agent::new([6.0, 6.0])), tree.spawn(1));
    world.colliders_mut().insert(Collider::ball(0.3), [9.5, 6.0]).unwrap();
    let mut ran = std::collections::BTreeSet::new();
    for _ in 0..80 {
        ran.extend(brain.running().into_iter().map(|node| tree.outline()[node].name()));
        let mut restored = tree.restore(&brain.save().unwrap()).unwrap();
        let saved = play(&mut world.clone(), guard, &mut restored, 90);
        assert_eq!(saved, play(&mut world.clone(), guard, &mut brain.clone(), 90));
        play(&mut world, guard, &mut brain, 7);
    }
    assert!(ran.contains("patrol") && ran.contains("chase"));
}
