//! Waypoint graphs: paths against an oracle, and agents and leaves on them.

use bt::prelude::*;
use bt_nav::{
    Agent, AgentId, Chase, Collider, GraphEdge, GraphError, IsReachable, Level, MoveState, MoveTo,
    NavView, Patrol, QueryOptions, SeeTarget, WaypointGraph, World,
    glam::{Vec2, Vec3},
};
use rand::RngExt;

use crate::levels::rng;

const DT: f32 = 1.0 / 30.0;

/// An edge's ends, whether it is one-way, its cost and its area.
type EdgeFields = ([usize; 2], bool, f32, u8);

fn generate_graph(seed: u64) -> (Vec<Vec3>, Vec<EdgeFields>, WaypointGraph) {
    let mut rng = rng(seed);
    let positions: Vec<Vec3> = (0..14).map(|_| Vec3::from_array(rng.random()) * 40.0).collect();
    let mut generate_edge = |_| {
        let from: usize = rng.random_range(0..14);
        let ends: [usize; 2] = [from, (from + rng.random_range(1..14)) % 14];
        (ends, rng.random_bool(0.5), rng.random_range(1.0..3.0), rng.random_range(0..4))
    };
    let fields: Vec<EdgeFields> = (0..26).map(&mut generate_edge).collect();
    let edges = fields.iter().map(|&([from, to], is_one_way, cost, area)| {
        let edge: GraphEdge = GraphEdge::new(from, to).cost(cost).area(area);
        if is_one_way { edge.one_way() } else { edge }
    });
    let graph: WaypointGraph = WaypointGraph::new(positions.iter().copied(), edges).unwrap();
    (positions, fields, graph)
}

#[test]
fn paths_between_vertices_cost_what_floyd_warshall_computes() {
    let mut counts: [usize; 2] = [0; 2];
    for seed in 0..60 {
        let (positions, edges, mut graph) = generate_graph(seed);
        let (options, area_costs) = match seed % 2 {
            0 => (QueryOptions::default(), [1.0; 4]),
            _ => (
                QueryOptions::default().exclude(3).area_cost(1, 0.5),
                [1.0, 0.5, 1.0, f32::INFINITY],
            ),
        };
        graph.set_edge_open(0, false).unwrap();
        let mut costs: [[f32; 14]; 14] = std::array::from_fn(|a| {
            std::array::from_fn(|b| if a == b { 0.0 } else { f32::INFINITY })
        });
        for &([a, b], is_one_way, cost, area) in &edges[1..] {
            let cost: f32 =
                positions[a].distance(positions[b]) * cost * area_costs[usize::from(area)];
            costs[a][b] = costs[a][b].min(cost);
            costs[b][a] = costs[b][a].min(if is_one_way { f32::INFINITY } else { cost });
        }
        let pairs = || (0..14).flat_map(|a| (0..14).map(move |b| (a, b)));
        for via in 0..14 {
            pairs().for_each(|(a, b)| costs[a][b] = costs[a][b].min(costs[a][via] + costs[via][b]));
        }
        let level = graph.with(&options);
        for (a, b) in pairs() {
            let (path, expected) =
                (level.find_path(positions[a], positions[b]).unwrap(), costs[a][b]);
            assert_eq!(
                [path.is_complete(), level.is_reachable(positions[a], positions[b])],
                [expected.is_finite(); 2],
                "seed {seed}, {a} to {b}"
            );
            assert!(
                !path.is_complete() || (path.cost() - expected).abs() < 0.01,
                "seed {seed}, {a} to {b}"
            );
            counts[usize::from(path.is_complete())] += 1;
        }
        let nearest =
            level.path_to_nearest(positions[0], positions[1..].iter().copied()).unwrap().1;
        let expected: f32 = costs[0][1..].iter().copied().fold(f32::INFINITY, f32::min);
        assert!(expected.is_infinite() || (nearest.cost() - expected).abs() < 0.01, "seed {seed}");
    }
    assert!(counts.iter().all(|&count| count > 1000), "{counts:?}");
}

#[test]
fn agents_stay_on_the_edges_at_their_speed_and_every_move_ends() {
    for seed in 0..40 {
        let (positions, edges, graph) = generate_graph(seed);
        let (mut world, mut rng) = (World::new(graph), rng(seed));
        let id: AgentId = world.spawn(Agent::new(positions[edges[0].0[0]]).with_speed(8.0));
        for _ in 0..6 {
            let ([a, b], ..) = edges[rng.random_range(0..edges.len())];
            let goal: Vec3 = positions[a].lerp(positions[b], rng.random());
            let is_reachable: bool =
                world.level().is_reachable(world.agent(id).unwrap().position(), goal);
            world.agent_mut(id).unwrap().move_to(goal, 0.0);
            // Half of the moves are replaced on the way.
            let frame_count: usize = if rng.random() { 25 } else { 3000 };
            for _ in 0..frame_count {
                let before: Vec3 = world.agent(id).unwrap().position();
                world.step(DT);
                let agent: &Agent = world.agent(id).unwrap();
                assert!(agent.position().distance(before) <= 8.0 * DT + 0.005, "seed {seed}");
                assert!(
                    world.level().nearest_point(agent.position(), 0.005).is_some(),
                    "seed {seed}"
                );
                if !agent.state().is_moving() {
                    break;
                }
            }
            let agent: &Agent = world.agent(id).unwrap();
            if frame_count > 25 {
                assert_eq!(agent.state() == MoveState::Arrived, is_reachable, "seed {seed}");
                assert!(
                    if is_reachable {
                        agent.position().distance(goal) < 0.005
                    } else {
                        agent.state() == MoveState::Failed
                    },
                    "seed {seed}"
                );
            }
        }
    }
}

/// A square of roads with sides of 10 m.
fn create_square(edges: impl IntoIterator<Item = GraphEdge>) -> WaypointGraph<Vec2> {
    WaypointGraph::new([[0.0, 0.0], [10.0, 0.0], [10.0, 10.0], [0.0, 10.0]], edges).unwrap()
}

fn iter_sides() -> impl Iterator<Item = GraphEdge> {
    (0..4).map(|index| GraphEdge::new(index, (index + 1) % 4))
}

#[test]
fn a_goal_behind_on_a_one_way_edge_is_reached_around_a_loop_or_not_at_all() {
    let (ahead, behind) = ([6.0, 0.0], [4.0, 0.0]);
    let ring = create_square(iter_sides().map(GraphEdge::one_way));
    assert_eq!(ring.find_path(behind, ahead).unwrap().length(), 2.0);
    assert_eq!(ring.find_path(ahead, behind).unwrap().length(), 38.0);

    let dead_end = create_square([GraphEdge::new(0, 1).one_way()]);
    assert!(
        dead_end.is_reachable(behind, ahead)
            && !dead_end.find_path(ahead, behind).unwrap().is_complete()
    );
    let both = create_square([[0, 1], [1, 0]].map(|ends| GraphEdge::from(ends).one_way()));
    assert_eq!(
        [[ahead, behind], [behind, ahead]].map(|[a, b]| both.find_path(a, b).unwrap().length()),
        [2.0; 2]
    );
}

#[test]
fn an_agent_takes_another_road_when_one_closes_ahead_of_it_or_under_it() {
    for closed in [0, 1] {
        let mut world = World::new(create_square(iter_sides()));
        let id: AgentId = world.spawn(Agent::new([1.0, 0.0]));
        world.agent_mut(id).unwrap().move_to([10.0, 9.0], 0.0);
        (0..20).for_each(|_| world.step(DT));
        world.level_mut().set_edge_open(closed, false).unwrap();
        (0..600).for_each(|_| world.step(DT));
        let agent: &Agent<Vec2> = world.agent(id).unwrap();
        let expected = [
            (MoveState::Arrived, Vec2::new(10.0, 9.0)),
            (MoveState::Failed, Vec2::new(10.0, 10.0)),
        ];
        assert_eq!((agent.state(), agent.position()), expected[closed]);
    }
}

#[test]
fn a_search_with_a_budget_is_cut_short_and_a_crowd_still_plans_every_path() {
    let positions = (0..300).map(|index| [index as f32, (index % 2) as f32]);
    let road: WaypointGraph<Vec2> =
        WaypointGraph::new(positions, (1..300).map(|index| [index - 1, index])).unwrap();
    let (start, goal) = ([0.0, 0.0], [298.0, 0.0]);
    assert!(
        road.with(&QueryOptions::default().budget(20))
            .find_path(start, goal)
            .unwrap()
            .is_cut_short()
    );

    let mut world = World::new(road);
    world.crowd_mut().set_budget(20);
    for id in [(); 3].map(|()| world.spawn(Agent::new(start).with_speed(50.0))) {
        world.agent_mut(id).unwrap().move_to(goal, 0.0);
    }
    (0..500).for_each(|_| world.step(DT));
    assert!(world.agents().all(|(_, agent)| agent.state() == MoveState::Arrived));
}

/// A pad, a mast of 20 m above it, a route from the top of that, and an unconnected route.
fn create_flight_world() -> (World<WaypointGraph>, AgentId) {
    let positions =
        [[0.0, 0.0, 0.0], [0.0, 20.0, 0.0], [30.0, 25.0, 0.0], [0.0, 20.0, 9.0], [9.0, 20.0, 9.0]];
    let mut world = World::new(WaypointGraph::new(positions, [[0, 1], [1, 2], [3, 4]]).unwrap());
    let id: AgentId = world.spawn(Agent::new([0.0; 3]).with_speed(5.0));
    (world, id)
}

/// The status of `root` and the seconds that have passed, once it finishes or after a minute.
fn run_until_finished(
    world: &mut World<WaypointGraph>,
    id: AgentId,
    root: impl Node<NavView<'static, WaypointGraph>>,
) -> (Status, f64) {
    let mut brain = root.build().spawn(0);
    loop {
        let status: Status = brain.tick(&mut world.view(id).unwrap(), DT);
        if status != Status::Running || brain.now() > 60.0 {
            return (status, brain.now());
        }
        world.step(DT);
    }
}

#[test]
fn a_vertical_flight_takes_as_long_as_a_horizontal_one() {
    let (mut world, id) = create_flight_world();
    let (status, seconds) = run_until_finished(&mut world, id, MoveTo::position([0.0, 20.0, 0.0]));
    assert!(
        status == Status::Success && (4.0..4.6).contains(&seconds),
        "{status:?} after {seconds} s"
    );
}

#[test]
fn a_flying_agent_chases_only_a_reachable_target_and_catches_it_in_3d() {
    for (position, expected) in [
        ([0.0, 15.0, 0.0], Status::Success),
        ([18.0, 23.0, 0.0], Status::Success),
        ([4.0, 20.0, 9.0], Status::Failure),
    ] {
        let (mut world, id) = create_flight_world();
        world.colliders_mut().insert(Collider::ball(0.3), position).unwrap();
        let root = reactive_sequence()
            .child(SeeTarget::within(50.0))
            .child(IsReachable::default())
            .child(Chase::default());
        assert_eq!(run_until_finished(&mut world, id, root).0, expected);
        let distance: f32 = world.agent(id).unwrap().position().distance(position.into());
        assert!(
            if expected == Status::Success { distance <= 1.0 } else { distance > 20.0 },
            "{distance}"
        );
    }
}

#[test]
fn a_patrol_covers_the_edges_within_its_range() {
    let (mut world, id) = create_flight_world();
    let (mut brain, mut max_distance) = (Patrol::within(25.0).rest(0.0).build().spawn(0), 0.0_f32);
    for _ in 0..6000 {
        Brain::<NavView<WaypointGraph>>::tick(&mut brain, &mut world.view(id).unwrap(), DT);
        world.step(DT);
        max_distance = max_distance.max(world.agent(id).unwrap().position().length());
    }
    assert!((22.0..=25.01).contains(&max_distance), "{max_distance}");
}

#[test]
fn invalid_input_is_an_error_that_names_it_and_odd_graphs_work() {
    let create = |x: f32, edge: GraphEdge| WaypointGraph::new([[0.0, 0.0], [x, 0.0]], [edge]);
    let edge: GraphEdge = GraphEdge::new(0, 1);
    assert!(matches!(create(f32::NAN, edge), Err(GraphError::Position { index: 1, .. })));
    assert!(matches!(create(1.0, edge.cost(0.0)), Err(GraphError::Cost { index: 0, .. })));
    assert_eq!(
        create(1.0, [0, 2].into()).unwrap_err().to_string(),
        "edge 0 ends at vertex 2; expected an index below 2"
    );
    for graph in [create(0.0, edge).unwrap(), create(5.0, [0, 0].into()).unwrap()] {
        assert_eq!(graph.find_path([0.0, 0.0], [0.0, 0.5]).unwrap().length(), 0.0);
        assert_eq!(graph.random_point([0.0, 0.0], f32::INFINITY, &mut rng(0)), Some(Vec2::ZERO));
        assert!(graph.find_path([0.0, 0.0], [f32::NAN; 2]).is_none());
    }
    let empty: WaypointGraph = WaypointGraph::new([Vec3::ZERO; 0], [edge; 0]).unwrap();
    assert!(empty.find_path([0.0; 3], [0.0; 3]).is_none());
}

#[test]
#[cfg(feature = "serde")]
fn a_saved_world_keeps_its_closed_edges_and_its_moves() {
    let mut world = World::new(create_square(iter_sides()));
    world.level_mut().set_edge_open(1, false).unwrap();
    let id: AgentId = world.spawn(Agent::new([9.0, 0.0]));
    world.agent_mut(id).unwrap().move_to([9.0, 10.0], 0.0);
    (0..20).for_each(|_| world.step(DT));
    let json: String = serde_json::to_string(&world.save()).unwrap();

    let mut other = World::new(create_square(iter_sides().skip(1)));
    assert_eq!(
        other.restore(serde_json::from_str(&json).unwrap()),
        Err(bt_nav::RestoreError::OtherGraph)
    );
    let mut loaded = World::new(create_square(iter_sides()));
    loaded.restore(serde_json::from_str(&json).unwrap()).unwrap();
    assert!(!loaded.level().is_edge_open(1));
    for _ in 0..300 {
        [&mut world, &mut loaded].into_iter().for_each(|world| world.step(DT));
        assert_eq!(loaded.agent(id).unwrap().position(), world.agent(id).unwrap().position());
    }
    assert_eq!(loaded.agent(id).unwrap().state(), MoveState::Arrived);
}
