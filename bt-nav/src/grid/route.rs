//! Searches a grid, and turns the result into waypoints.

use glam::{IVec2, Vec2, Vec3Swizzles};

use super::{
    CLEARANCE, Moves, centre,
    data::GridData,
    steps::{Leap, Walk},
};
use crate::{
    QueryOptions,
    query::{nav_query::NavLocation, path::Waypoint, scratch::Scratch},
};

pub(super) fn route(
    data: &GridData,
    [start, end]: [NavLocation; 2],
    options: &QueryOptions,
    scratch: &mut Scratch,
    waypoints: &mut Vec<Waypoint>,
) -> f32 {
    let any_angle = options.any_angle && data.moves != Moves::Four;
    let least_cost = data.cost_range[0];
    let goal = data.position(end.node);
    let offset = goal - data.position(start.node);

    if let Some(cost) = direct(data, [start, end], options, least_cost, waypoints) {
        return cost;
    }

    let ends = [start.node, end.node];
    let cost = if data.can_jump() && data.jumps.reaches(start.node, offset) {
        scratch.states.clear();
        scratch.states.extend(ends);
        f64::from(data.span(offset)) * f64::from(least_cost)
    } else if data.can_jump() {
        let leap = Leap::new(data, ends);
        scratch.search(&leap, data.cells.len(), ends, options.budget) * f64::from(least_cost)
    } else {
        scratch.search(&Walk::new(data, Some(goal)), data.cells.len(), ends, options.budget)
    };

    let last = scratch.states.last().copied().unwrap_or(start.node);
    let end = if last == end.node { end } else { data.middle(data.position(last)) };
    waypoints.reserve(2 * scratch.states.len().min(256));
    waypoints.push(Waypoint::corner(start));
    add_turns(data, &scratch.states, any_angle, waypoints);
    waypoints.push(Waypoint::corner(end));
    if matches!(data.moves, Moves::EightPastCorners | Moves::EightBetweenCorners) {
        pin_ends(data, waypoints);
    }
    if any_angle {
        straighten(data, waypoints);
    }
    data.in_world_units(cost)
}

/// The straight line, if paths run at any angle and it touches no cell that costs more than `cost`.
pub(super) fn direct(
    data: &GridData,
    ends @ [start, end]: [NavLocation; 2],
    options: &QueryOptions,
    cost: u8,
    waypoints: &mut Vec<Waypoint>,
) -> Option<f32> {
    (options.any_angle && data.moves != Moves::Four && is_clear(data, start, end, cost)).then(
        || {
            waypoints.extend(ends.map(Waypoint::corner));
            let span = data.span(data.position(end.node) - data.position(start.node));
            data.in_world_units(f64::from(span) * f64::from(cost))
        },
    )
}

/// Adds the cells where the way bends. From one node to the next it runs diagonally, and then
/// straight. Straightening also needs the cells on either side of a change of cost.
fn add_turns(data: &GridData, nodes: &[u32], any_angle: bool, waypoints: &mut Vec<Waypoint>) {
    let (mut at, mut heading) = (data.position(nodes[0]), IVec2::ZERO);
    let mut cost_changed = false;
    for &[from, to] in nodes.array_windows() {
        let leap = data.position(to) - at;
        let diagonal = leap.signum() * leap.abs().min_element();
        let cost_changes = any_angle && data.cost(from) != data.cost(to);
        for leg in [diagonal, leap - diagonal].into_iter().filter(|&leg| leg != IVec2::ZERO) {
            if heading != IVec2::ZERO && (heading != leg.signum() || cost_changed || cost_changes) {
                waypoints.push(Waypoint::corner(data.middle(at)));
            }
            (at, heading) = (at + leg, leg.signum());
        }
        cost_changed = cost_changes;
    }
}

/// A diagonal past a wall fits only through the very corner. Where an end of the path is off its
/// cell's middle, the diagonal from there is led through that corner.
fn pin_ends(data: &GridData, waypoints: &mut Vec<Waypoint>) {
    let pin = |end: Waypoint, next: Waypoint| {
        let cell = data.position(end.node);
        let leg = data.position(next.node) - cell;
        let is_needed =
            leg.x != 0 && leg.x.abs() == leg.y.abs() && end.position != data.middle(cell).position;
        let corner = centre(cell) + leg.signum().as_vec2() / 2.0;
        is_needed.then(|| Waypoint { position: data.to_world(corner), ..end })
    };
    let last = waypoints.len() - 1;
    let pins =
        [(last, pin(waypoints[last], waypoints[last - 1])), (1, pin(waypoints[0], waypoints[1]))];
    for (index, pin) in pins {
        waypoints.splice(index..index, pin);
    }
}

/// Drops each corner that can be cut without touching a wall or dearer ground.
fn straighten(data: &GridData, waypoints: &mut Vec<Waypoint>) {
    let (mut kept, mut cheapest) = (0, data.cost(waypoints[0].node));
    for i in 1..waypoints.len() {
        let corner = waypoints[i];
        let can_skip = waypoints.get(i + 1).is_some_and(|&next| {
            cheapest = cheapest.min(data.cost(corner.node)).min(data.cost(next.node));
            is_clear(data, waypoints[kept].place(), next.place(), cheapest)
        });
        if !can_skip {
            (kept, cheapest) = (kept + 1, data.cost(corner.node));
            waypoints[kept] = corner;
        }
    }
    waypoints.truncate(kept + 1);
}

/// Whether the line keeps its clearance from every cell that is blocked or costs more.
fn is_clear(data: &GridData, from: NavLocation, to: NavLocation, max_cost: u8) -> bool {
    // A little less, so that a line from a point at exactly the clearance passes.
    const PAD: f32 = CLEARANCE * 0.9;
    let [from, to]: [Vec2; 2] = [from, to].map(|end| data.to_local(end.position.xz()));
    let cells = |a: f32, b: f32| (a.min(b) - PAD).floor() as i32..=(a.max(b) + PAD).floor() as i32;
    let y_at = |x: f32, upright: f32| {
        let along = (x - from.x) / (to.x - from.x);
        if along.is_finite() { from.y + (to.y - from.y) * along.clamp(0.0, 1.0) } else { upright }
    };
    let is_fine = |cell| data.open_node(cell).is_some_and(|node| data.cost(node) <= max_cost);
    cells(from.x, to.x).all(|x| {
        let (enter, leave) = (y_at(x as f32 - PAD, from.y), y_at(x as f32 + 1.0 + PAD, to.y));
        cells(enter, leave).all(|y| is_fine(IVec2::new(x, y)))
    })
}
