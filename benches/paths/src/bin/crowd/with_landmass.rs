//! The guards' scene from bonsai-bt, landmass and a parry3d `Bvh`. It casts no rays for sight, and
//! does not check that a patrol's point can be reached.

use std::{collections::HashMap, f32::consts::TAU, sync::Arc};

use bonsai_bt::{
    BT,
    Behavior::{Action, Race, Select, Sequence, Wait},
    Event, RUNNING, Status, UpdateArgs,
};
use bt::Rng;
use bt_nav::{AgentSettings, ConvexPolygon, glam::Vec3};
use landmass::{
    Agent, AgentId, AgentState, Archipelago, ArchipelagoOptions, FromAgentRadius, Island,
    NavigationMesh, TargetReachedCondition, Transform, XYZ,
};
use parry3d::{
    bounding_volume::Aabb,
    partitioning::{Bvh, BvhWorkspace},
};

use crate::scene::{BEAT, DT, GUARD_SPEED, INTRUDER_SPEED, PROWL, SIGHT};

/// landmass has Z up, and another version of glam.
type Point = landmass::Vec3;

fn point(at: Vec3) -> Point {
    Point::new(at.x, -at.z, at.y)
}

fn around(centre: Point, radius: f32) -> Aabb {
    Aabb::from_half_extents(centre.to_array().into(), Vec3::splat(radius))
}

#[derive(Clone)]
enum Leaf {
    WhileSeeing(bool),
    Chase,
    Choose,
    Walk,
}

struct Guard {
    tree: BT<Leaf, ()>,
    agent: AgentId,
    home: Point,
    chases: bool,
}

pub struct Scene {
    world: Archipelago<XYZ>,
    guards: Vec<Guard>,
    intruders: Vec<(AgentId, Point)>,
    index: Bvh,
    workspace: BvhWorkspace,
    radius: f32,
    rng: Rng,
}

impl Scene {
    pub fn new(
        polygons: &[ConvexPolygon],
        posts: &[Vec3],
        entries: &[Vec3],
        settings: AgentSettings,
    ) -> Self {
        let radius = settings.radius;
        let mut world = Archipelago::new(ArchipelagoOptions::from_agent_radius(radius));
        let mesh = navigation_mesh(polygons).validate().expect("Detour's polygons are sound");
        world.add_island(Island::new(Transform::default(), Arc::new(mesh)));
        let mut spawn = |at, speed| {
            world.add_agent(Agent::create(point(at), Point::ZERO, radius, speed, speed))
        };

        let patrol = Sequence(vec![Wait(1.0), Action(Leaf::Choose), Action(Leaf::Walk)]);
        let tree = Select(vec![
            Race(vec![Action(Leaf::WhileSeeing(true)), Action(Leaf::Chase)]),
            Race(vec![Action(Leaf::WhileSeeing(false)), patrol]),
        ]);
        let guards = posts.iter().map(|&at| Guard {
            tree: BT::new(tree.clone(), ()),
            agent: spawn(at, GUARD_SPEED),
            home: point(at),
            chases: false,
        });
        let guards = guards.collect();
        let intruders = entries.iter().map(|&at| (spawn(at, INTRUDER_SPEED), point(at))).collect();
        let (index, workspace) = Default::default();
        Self { world, guards, intruders, index, workspace, radius, rng: Rng::new(0) }
    }

    pub fn frame(&mut self) {
        let Self { world, guards, intruders, index, workspace, radius, rng } = self;
        for (leaf, (id, position)) in (0..).zip(intruders.iter_mut()) {
            let agent = world.get_agent(*id).unwrap();
            *position = agent.position;
            index.insert_or_update_partially(around(*position, *radius), leaf, 0.0);
            if agent.state() != AgentState::Moving {
                let goal = random_point(world, *position, PROWL, rng);
                order(world, *id, goal, 0.5);
            }
        }
        index.refit(workspace);
        index.optimize_incremental(workspace);

        for Guard { tree, agent, home, chases } in guards.iter_mut() {
            let position = world.get_agent(*agent).unwrap().position;
            let sphere = around(position, SIGHT);
            let near = index.intersect_aabb(&sphere).map(|leaf| intruders[leaf as usize].1);
            let seen = (near.filter(|at| at.distance(position) <= SIGHT + *radius))
                .min_by(|a, b| a.distance(position).total_cmp(&b.distance(position)));
            if std::mem::replace(chases, seen.is_some()) && seen.is_none() {
                order(world, *agent, None, 0.0);
            }
            let mut has_chosen = false;
            let result = tree.tick(&Event::from(UpdateArgs { dt: DT.into() }), &mut |args, ()| {
                let is_moving = || world.get_agent(*agent).unwrap().state() == AgentState::Moving;
                match *args.action {
                    Leaf::WhileSeeing(sees) if sees == seen.is_some() => RUNNING,
                    Leaf::WhileSeeing(_) => (Status::Failure, args.dt),
                    Leaf::Walk if has_chosen || is_moving() => RUNNING,
                    Leaf::Walk => (Status::Success, args.dt),
                    Leaf::Chase => {
                        order(world, *agent, seen, 0.8);
                        RUNNING
                    }
                    Leaf::Choose => {
                        let goal = random_point(world, *home, BEAT, rng);
                        order(world, *agent, goal, 0.5);
                        has_chosen = true;
                        (Status::Success, args.dt)
                    }
                }
            });
            if result.is_none_or(|(status, _)| status != Status::Running) {
                tree.reset_bt();
            }
        }

        world.update(DT);
        for id in guards.iter().map(|guard| guard.agent).chain(intruders.iter().map(|&(id, _)| id))
        {
            let agent = world.get_agent_mut(id).unwrap();
            agent.velocity = *agent.get_desired_velocity();
            agent.position += agent.velocity * DT;
        }
    }

    /// How many walk, and how many chase.
    pub fn activity(&self) -> (usize, usize) {
        let walks = |&id: &AgentId| self.world.get_agent(id).unwrap().state() == AgentState::Moving;
        (
            self.world.get_agent_ids().filter(walks).count(),
            self.guards.iter().filter(|guard| guard.chases).count(),
        )
    }
}

fn order(world: &mut Archipelago<XYZ>, id: AgentId, goal: Option<Point>, stopping_distance: f32) {
    let agent = world.get_agent_mut(id).unwrap();
    agent.current_target = goal;
    agent.target_reached_condition = TargetReachedCondition::Distance(Some(stopping_distance));
}

fn random_point(
    world: &Archipelago<XYZ>,
    centre: Point,
    radius: f32,
    rng: &mut Rng,
) -> Option<Point> {
    let (angle, distance) = (rng.between(0.0, TAU), radius * rng.between(0.0, 1.0).sqrt());
    let at = centre + Point::new(angle.cos(), angle.sin(), 0.0) * distance;
    Some(world.sample_point(at, &world.archipelago_options.point_sample_distance).ok()?.point())
}

fn navigation_mesh(polygons: &[ConvexPolygon]) -> NavigationMesh<XYZ> {
    let (mut vertices, mut numbers) = (Vec::new(), HashMap::new());
    let mut number = |&corner: &Vec3| {
        *numbers.entry(corner.to_array().map(f32::to_bits)).or_insert_with(|| {
            vertices.push(point(corner));
            vertices.len() - 1
        })
    };
    let polygons: Vec<_> =
        polygons.iter().map(|p| p.corners().iter().map(&mut number).collect()).collect();
    NavigationMesh {
        vertices,
        polygon_type_indices: vec![0; polygons.len()],
        polygons,
        height_mesh: None,
    }
}
