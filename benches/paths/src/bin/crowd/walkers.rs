//! A thousand agents who walk from one random point to the next, beside DetourCrowd.

use bt_benches::report::row;
use bt_nav::{
    Agent, AgentSettings, Crowd, Navmesh,
    glam::{Vec3, Vec3Swizzles},
};
use bt_path_benches::detour::{Detour, DetourCrowd};

use crate::{nanoseconds, scene::DT};

const AGENTS: usize = 1000;
const FRAMES: usize = 60 * 90;

/// How near to its goal an agent gets the next one, in metres.
const NEAR: f32 = 1.0;

/// Two overlap when they are nearer than this share of their radii.
const OVERLAP: f32 = 0.95;

/// Who walks where, and how well that goes.
struct Trips<'a> {
    points: &'a [Vec3],
    /// By agent: how many goals it has reached, and in which frame the first.
    reached: Vec<(usize, usize)>,
    overlaps: usize,
    nanoseconds: f64,
}

impl<'a> Trips<'a> {
    fn new(points: &'a [Vec3]) -> Self {
        Self { points, reached: vec![(0, FRAMES); AGENTS], overlaps: 0, nanoseconds: 0.0 }
    }

    fn goal(&self, agent: usize) -> Vec3 {
        self.points[((self.reached[agent].0 + 1) * AGENTS + agent) % self.points.len()]
    }

    /// Notes where everyone is, and returns the new orders.
    fn watch(&mut self, frame: usize, positions: &[Vec3], radius: f32) -> Vec<(usize, Vec3)> {
        // Not in the first second, in which those who began on top of each other part.
        if frame >= 60 && frame.is_multiple_of(10) {
            for (i, a) in positions.iter().enumerate() {
                let overlaps = |b: &&Vec3| a.distance(**b) < OVERLAP * 2.0 * radius;
                self.overlaps += positions[..i].iter().filter(overlaps).count();
            }
        }
        let orders = (0..AGENTS).filter_map(|agent| {
            let arrives = positions[agent].xz().distance(self.goal(agent).xz()) < NEAR;
            let (count, first) = &mut self.reached[agent];
            if arrives {
                (*count, *first) = (*count + 1, frame.min(*first));
            }
            (arrives || frame == 0).then(|| (agent, self.goal(agent)))
        });
        orders.collect()
    }

    fn summary(&self) -> String {
        let arrivals: usize = self.reached.iter().map(|trip| trip.0).sum();
        let first: usize = self.reached.iter().map(|trip| trip.1).sum();
        let mean = first as f32 * DT / AGENTS as f32;
        format!("{} overlaps, {arrivals} arrivals, the first after {mean:.2} s", self.overlaps)
    }
}

pub fn race(
    case: &str,
    mesh: &Navmesh,
    detour: &Detour,
    points: &[Vec3],
    settings: AgentSettings,
    target: f64,
) {
    let starts = &points[..AGENTS];
    let mut agents: Vec<_> =
        starts.iter().map(|&at| Agent::new(at).with_settings(settings)).collect();
    let (mut crowd, mut peer) = (Crowd::new(), DetourCrowd::new(detour, starts, settings));
    let [mut ours, mut theirs] = [(); 2].map(|()| Trips::new(points));
    for frame in 0..FRAMES {
        let positions: Vec<_> = agents.iter().map(Agent::position).collect();
        let orders = ours.watch(frame, &positions, settings.radius);
        ours.nanoseconds += nanoseconds(|| {
            for (agent, goal) in orders {
                agents[agent].move_to(goal, 0.0);
            }
            crowd.prepare(mesh, &mut agents);
            agents.iter_mut().for_each(|agent| crowd.step(agent, mesh, DT));
        });

        let positions: Vec<_> = (0..AGENTS).map(|agent| peer.position(agent)).collect();
        let orders = theirs.watch(frame, &positions, settings.radius);
        theirs.nanoseconds += nanoseconds(|| {
            orders.into_iter().for_each(|(agent, goal)| peer.move_to(agent, goal));
            peer.update(DT);
        });
    }
    let [our_time, peer_time] =
        [&ours, &theirs].map(|trips| trips.nanoseconds / (FRAMES * AGENTS) as f64);
    row(case, our_time, &[("DetourCrowd", peer_time)], target);
    println!("# {case}: ours has {}; the peer has {}", ours.summary(), theirs.summary());
}
