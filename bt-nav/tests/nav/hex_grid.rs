//! Hexagonal grids, against oracles that use only the cells' centres.

use bt::prelude::*;
use bt_nav::{
    Agent, AgentId, Cell, Chase, Collider, Flee, HexGrid, Level, MoveState, NavView, Patrol,
    SeeTarget, World,
    glam::{IVec2, Vec2},
};
use pathfinding::prelude::dijkstra_all;
use rand::RngExt;

use crate::levels::rng;

const CELL_SIZE: f32 = 2.0;

fn iter_cells() -> impl Iterator<Item = IVec2> {
    (0..9).flat_map(|row| (0..11).map(move |column| IVec2::new(column, row)))
}

fn create_grid() -> HexGrid {
    HexGrid::new([-7.0, 3.0], [11, 9], CELL_SIZE).unwrap()
}

fn generate_grid(seed: u64) -> HexGrid {
    let (mut grid, mut rng) = (create_grid(), rng(seed));
    for cell in iter_cells().skip(1) {
        let cost: u8 = rng.random_range(1..4);
        grid.set_cell(
            cell,
            if rng.random_bool(0.3) { Cell::WALL } else { Cell::FLOOR.with_cost(cost) },
        )
        .unwrap();
    }
    grid
}

#[test]
fn paths_are_the_cheapest_from_centre_to_centre() {
    for seed in 0..30 {
        let grid: HexGrid = generate_grid(seed);
        let list_steps = |&from: &IVec2| -> Vec<(IVec2, u32)> {
            let is_adjacent = |to: &IVec2| {
                (grid.get_centre(from).distance(grid.get_centre(*to)) - CELL_SIZE).abs() < 0.01
            };
            assert_eq!(
                iter_cells().filter(is_adjacent).count(),
                grid.iter_neighbours(from).filter(is_adjacent).count()
            );
            let open =
                iter_cells().filter(is_adjacent).filter(|&to| grid.get_cell(to).is_walkable());
            open.map(|to| (to, u32::from(grid.get_cell(from).cost() + grid.get_cell(to).cost())))
                .collect()
        };
        let costs = dijkstra_all(&IVec2::ZERO, list_steps);
        for cell in iter_cells().skip(1) {
            let path = grid.find_path(grid.get_centre([0, 0]), grid.get_centre(cell)).unwrap();
            assert_eq!(path.is_complete(), costs.contains_key(&cell), "seed {seed}, {cell}");
            assert!(
                costs.get(&cell).is_none_or(|&(_, cost)| (path.cost() - cost as f32).abs() < 0.01)
            );
        }
    }
}

#[test]
fn sight_is_blocked_by_exactly_the_opaque_cells_between() {
    let mut counts: [usize; 2] = [0; 2];
    for seed in 0..20 {
        let (grid, mut rng) = (generate_grid(seed), rng(seed));
        let find_nearest_cell = |point: Vec2| {
            let get_distance = |cell: &IVec2| grid.get_centre(*cell).distance(point);
            iter_cells().min_by(|a, b| get_distance(a).total_cmp(&get_distance(b))).unwrap()
        };
        for _ in 0..30 {
            let [from, to] = [(); 2]
                .map(|()| Vec2::new(rng.random_range(-5.0..5.0), rng.random_range(5.0..12.0)));
            let ends: [IVec2; 2] = [from, to].map(find_nearest_cell);
            assert_eq!(grid.find_cell(from), Some(ends[0]));
            let mut crossed =
                (0..3000).filter_map(|step| grid.find_cell(from.lerp(to, step as f32 / 3000.0)));
            let is_blocked: bool =
                crossed.any(|cell| !ends.contains(&cell) && grid.get_cell(cell).is_opaque());
            assert_eq!(grid.can_see(from, to), !is_blocked, "seed {seed}, {from} to {to}");
            counts[usize::from(is_blocked)] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 100), "{counts:?}");
}

#[test]
fn an_agent_leaves_a_cell_that_becomes_a_wall_and_ends_at_the_centre_of_its_goal() {
    let mut world = World::new(create_grid());
    let [start, goal] = [[1, 1], [8, 6]].map(|cell| world.level().get_centre(cell));
    let id: AgentId = world.spawn(Agent::new(start));
    world.level_mut().set_cell([1, 1], Cell::WALL).unwrap();
    world.agent_mut(id).unwrap().move_to(goal + Vec2::new(0.3, 0.3), 0.0);
    (0..100).for_each(|_| world.step(0.1));
    let agent: &Agent<Vec2> = world.agent(id).unwrap();
    assert_eq!((agent.state(), agent.position()), (MoveState::Arrived, goal));
}

#[test]
fn a_guard_patrols_chases_and_flees() {
    let mut world = World::new(create_grid());
    let [home, far] = [[2, 2], [6, 5]].map(|cell| world.level().get_centre(cell));
    let id: AgentId = world.spawn(Agent::new(home));
    let run = |world: &mut World<HexGrid>, root: Boxed<NavView<'static, HexGrid>>| -> Vec<Vec2> {
        let mut brain = root.build().spawn(0);
        let step = |_| {
            brain.tick(&mut world.view(id).unwrap(), 0.1);
            world.step(0.1);
            world.agent(id).unwrap().position()
        };
        (0..200).map(step).collect()
    };
    let patrol: Vec<Vec2> = run(&mut world, Patrol::within(4.5).boxed());
    assert!(
        patrol.iter().all(|it| it.distance(home) <= 4.5)
            && patrol.iter().any(|it| it.distance(home) > 2.5)
    );

    world.colliders_mut().insert(Collider::ball(0.4), far).unwrap();
    let after_sighting =
        |node: Boxed<_>| reactive_sequence().child(SeeTarget::within(30.0)).child(node).boxed();
    assert!(run(&mut world, after_sighting(Chase::default().boxed()))[199].distance(far) <= 1.0);
    assert!(
        run(&mut world, after_sighting(Flee::to_distance(6.0).boxed()))[199].distance(far) >= 6.0
    );
}

#[test]
fn invalid_sizes_and_cells_are_errors() {
    assert!(HexGrid::new([0.0, 0.0], [3, 3], f32::NAN).is_err());
    assert_eq!(
        create_grid().set_cell([11, 0], Cell::WALL).unwrap_err().to_string(),
        "the cell [11, 0] is outside the grid of [11, 9] cells"
    );
    assert!(create_grid().iter_neighbours([i32::MAX; 2]).next().is_none());
    assert!(!create_grid().can_see([0.0, 5.0], [9e5, 9e5]));
}
