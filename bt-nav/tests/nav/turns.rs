use std::collections::HashSet;

use bt::prelude::*;
use bt_nav::{
    Agent, Chase, Collider, Grid, MoveState, Moves, SeeTarget, World,
    glam::{IVec2, Vec2},
};

use crate::levels::grid;

fn bound(grid: &Grid, from: [i32; 2], to: [i32; 2]) -> Agent<Vec2> {
    let mut agent = Agent::new(grid.centre(from));
    agent.move_to(grid.centre(to), 0.0);
    agent
}

/// The cell that the agent steps to on each turn, until its move is over.
fn turns(agent: &mut Agent<Vec2>, grid: &Grid, occupied: &[[i32; 2]]) -> Vec<Option<[i32; 2]>> {
    let mut occupied: HashSet<_> = occupied.iter().map(|&cell| IVec2::from(cell)).collect();
    let turn =
        || agent.state().is_moving().then(|| agent.take_turn(grid, &mut occupied).map(Into::into));
    std::iter::from_fn(turn).take(99).collect()
}

#[test]
fn an_agent_steps_one_cell_a_turn_by_the_grids_moves() {
    let level = grid(&[".#.", "..."]).with_moves(Moves::Four);
    let mut agent = bound(&level, [0, 0], [2, 0]);
    assert_eq!(turns(&mut agent, &level, &[]), [[0, 1], [1, 1], [2, 1], [2, 0]].map(Some));
    assert_eq!((agent.state(), agent.facing()), (MoveState::Arrived, Vec2::NEG_Y));
}

#[test]
fn an_agent_waits_for_a_blocked_corridor_and_then_takes_the_long_way_or_gives_up() {
    let ring = grid(&[".....", ".###.", ".###.", ".###.", ".###.", "....."]);
    let mut agent = bound(&ring, [1, 0], [3, 0]);
    let steps = turns(&mut agent, &ring, &[[2, 0]]);
    assert_eq!((steps[0], steps.iter().flatten().count()), (None, 16));
    assert_eq!(agent.state(), MoveState::Arrived);

    let mut agent = bound(&ring, [1, 0], [3, 0]);
    assert!(!turns(&mut agent, &ring, &[[2, 0], [2, 5]]).contains(&Some([2, 0])));
    assert!(agent.is_stuck());
}

#[test]
fn beside_an_occupied_destination_an_agent_has_arrived() {
    let level = grid(&["...."]);
    let mut agent = bound(&level, [0, 0], [3, 0]);
    assert_eq!(turns(&mut agent, &level, &[[3, 0]]), [Some([1, 0]), Some([2, 0]), None]);
    assert_eq!(agent.state(), MoveState::Arrived);
}

#[test]
fn a_pack_surrounds_its_prey_and_never_shares_a_cell() {
    let level = grid(&["............"; 7]);
    let mut world = World::new(level.clone());
    let body = world.colliders_mut().insert(Collider::ball(0.3), [9.5, 3.5]).unwrap();
    world.spawn(Agent::new([9.5, 3.5]).with_body(body));
    let hunt = reactive_sequence()
        .child(SeeTarget::within(20.0))
        .child(Chase::default().stopping_distance(1.5));
    let tree = hunt.build::<bt_nav::NavView<Grid>>();
    let mut pack =
        [0, 3, 6].map(|y| (world.spawn(Agent::new(level.centre([0, y]))), tree.spawn(0)));
    let mut statuses = [Status::Running; 3];
    for _ in 0..14 {
        statuses =
            pack.each_mut().map(|(id, brain)| brain.tick(&mut world.view(*id).unwrap(), 1.0));
        world.take_turn();
        let cells: HashSet<_> =
            world.agents().map(|(_, agent)| level.cell_at(agent.position())).collect();
        assert_eq!(cells.len(), 4);
    }
    assert_eq!(statuses, [Status::Success; 3]);
}
