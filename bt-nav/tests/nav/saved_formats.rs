//! A saved world survives text formats that lack null or 64-bit integers.

use bt_nav::{Agent, AgentId, Collider, Noise, Point, SavedWorld, Slot, Target, World};
use bt_nav::{BakeSettings, Baker, Cell, Geometry, Grid, Level, QueryOptions};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use crate::levels::floor;

/// Rounds every number to a double, as JavaScript does.
fn round_numbers(value: &mut Value) {
    match value {
        Value::Number(number) if number.is_u64() => {
            *value = (number.as_f64().unwrap() as u64).into()
        }
        Value::Array(items) => items.iter_mut().for_each(round_numbers),
        Value::Object(fields) => fields.values_mut().for_each(round_numbers),
        _ => {}
    }
}

/// Fills `world` with state, and checks each format in several frames.
fn assert_round_trips<P, L>(mut world: World<L>, start: P, goal: P)
where
    P: Point + Serialize + DeserializeOwned,
    L: Level<Point = P>,
{
    let body =
        world.colliders_mut().insert(Collider::ball(0.4).for_entity(u64::MAX - 1), goal).unwrap();
    let removed = world.colliders_mut().insert(Collider::ball(0.4), start).unwrap();
    let agents: [AgentId; 3] =
        [start, start, goal].map(|position| world.spawn(Agent::new(position)));
    world.colliders_mut().remove(removed);
    world.despawn(agents[0]);
    world.noises_mut().emit(Noise::new(goal, 5.0));
    world.crowd_mut().set_budget(1);
    let agent: &mut Agent<P> = world.agent_mut(agents[1]).unwrap();
    agent.set_options(QueryOptions::default().exclude(3).area_cost(5, 2.5));
    agent.targets_mut().set(&Slot::DEFAULT, Some(Target::Collider(body)));
    agent.move_to(goal, 0.0);

    let encode = |saved: &SavedWorld<P>| postcard::to_vec(saved).unwrap();
    for frame in 0..30 {
        let saved: SavedWorld<P> = world.save();
        let mut json: Value =
            serde_json::from_str(&serde_json::to_string(&saved).unwrap()).unwrap();
        round_numbers(&mut json);
        let copies: [SavedWorld<P>; 3] = [
            serde_json::from_value(json).unwrap(),
            toml::from_str(&toml::to_string(&saved).unwrap()).unwrap(),
            serde_saphyr::from_str(&serde_saphyr::to_string(&saved).unwrap()).unwrap(),
        ];
        assert_eq!(copies.map(|copy| encode(&copy) == encode(&saved)), [true; 3], "frame {frame}");
        world.step(0.1);
    }
}

#[test]
fn a_navmesh_world_round_trips_through_doubles_toml_and_yaml() {
    let mut baker = Baker::new(&floor(20.0), &BakeSettings::default()).unwrap();
    baker.add(&Geometry::new().cuboid([10.0, 0.0, 0.0], [10.2, 3.0, 15.0])).unwrap();
    assert_round_trips(
        World::new(baker.bake().unwrap()),
        [2.0, 0.0, 5.0].into(),
        [18.0, 0.0, 5.0].into(),
    );
}

#[test]
fn a_grid_world_round_trips_through_doubles_toml_and_yaml() {
    let mut grid: Grid = Grid::from_ascii("...#...\n...#...\n.......").unwrap();
    grid.set_cell([1, 1], Cell::FLOOR.with_cost(3)).unwrap();
    assert_round_trips(World::new(grid), [0.5, 0.5].into(), [6.5, 0.5].into());
}
