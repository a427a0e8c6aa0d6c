//! Joins polygons wherever their edges overlap, within a tile and between tiles alike.

use glam::{I64Vec2, IVec2, Vec2};

use super::polygon::Polygon;
use crate::math::plane::edges;

/// Polygons that tile the ground have fewer openings than edges. Many more are the sign of heaps
/// of polygons in one place, whose openings grow with the square of their number.
const MAX_PER_EDGE: usize = 2;

/// Each floor above another adds edges that are compared but not joined.
const MAX_COMPARISONS_PER_EDGE: usize = 1000;

/// Indices into [`Exit::ends`].
pub(super) const LEFT: usize = 0;
pub(super) const RIGHT: usize = 1;

/// A portal between two polygons, passed in one direction.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Exit {
    /// Left and right, as seen by an agent that leaves.
    pub ends: [Vec2; 2],
    /// The index of each polygon in its tile.
    pub from: u32,
    pub to: u32,
    /// The tile of `to`, as an index into [`SLOT_OFFSETS`](super::SLOT_OFFSETS).
    pub slot: u8,
}

impl Exit {
    pub fn get_middle(&self) -> Vec2 {
        self.ends[LEFT].midpoint(self.ends[RIGHT])
    }
}

/// A polygon's edge, as a stretch of the line that it lies on.
struct Stretch {
    /// The line's direction in lowest terms, and its offset from the origin.
    line: [i64; 3],
    /// Both ends in the line's direction: how far along it, and where.
    ends: [(i64, Vec2); 2],
    /// Whether the polygon is left of the line.
    on_left: bool,
    polygon: u32,
}

/// Returns the exits of the polygons in slot 0, sorted by polygon and then by position. Each of
/// `polygons` comes with its slot and its index in that tile.
///
/// Edges more than `max_gap` apart in height are on other floors. The error is a polygon that lies
/// in a heap of others.
pub(crate) fn find_exits<'a>(
    polygons: &[(u8, u32, &'a Polygon)],
    max_gap: f32,
) -> Result<Vec<Exit>, &'a Polygon> {
    let mut stretches: Vec<Stretch> =
        (0..).zip(polygons.iter().map(|it| it.2)).flat_map(get_stretches).collect();
    stretches.sort_unstable_by_key(|stretch| (stretch.line, stretch.ends[0].0, stretch.polygon));

    let (mut exits, mut comparisons) = (Vec::<Exit>::new(), 0_usize);
    for (i, a) in stretches.iter().enumerate() {
        let overlapping =
            stretches[i + 1..].iter().take_while(|b| b.line == a.line && b.ends[0].0 < a.ends[1].0);
        let overlapping = overlapping.inspect(|_| comparisons += 1);
        for b in overlapping.filter(|b| b.on_left != a.on_left && b.polygon != a.polygon) {
            let start = b.ends[0].1;
            let (_, end) = std::cmp::min_by_key(a.ends[1], b.ends[1], |end| end.0);
            let height = |of: &Stretch, at| polygons[of.polygon as usize].2.height(at);
            if (height(a, start.midpoint(end)) - height(b, start.midpoint(end))).abs() <= max_gap {
                for (from, to) in [(a, b), (b, a)] {
                    let ends: [Vec2; 2] = if from.on_left { [end, start] } else { [start, end] };
                    let [(from_slot, from, _), (slot, to, _)] =
                        [from, to].map(|it| polygons[it.polygon as usize]);
                    exits.extend((from_slot == 0 && start != end).then_some(Exit {
                        ends,
                        from,
                        to,
                        slot,
                    }));
                }
            }
        }
        if exits.len() > 2 * MAX_PER_EDGE * stretches.len()
            || comparisons / stretches.len() > MAX_COMPARISONS_PER_EDGE
        {
            return Err(polygons[a.polygon as usize].2);
        }
    }
    exits.sort_by_key(|exit| (exit.from, exit.ends.map(|end| end.to_array().map(f32::to_bits))));
    Ok(exits)
}

fn get_stretches((polygon, shape): (u32, &Polygon)) -> impl Iterator<Item = Stretch> {
    let sides = edges(&shape.cells).zip(edges(&shape.outline));
    sides.filter(|((a, b), _)| a != b).map(move |((a, b), (from, to))| {
        let on_left = a.to_array() < b.to_array();
        let direction = reduce_to_lowest_terms(if on_left { b - a } else { a - b });
        let end = |cell: IVec2, point| (direction.dot(cell.as_i64vec2()), point);
        let (from, to) = (end(a, from), end(b, to));
        Stretch {
            line: [direction.x, direction.y, direction.perp_dot(a.as_i64vec2())],
            ends: if on_left { [from, to] } else { [to, from] },
            on_left,
            polygon,
        }
    })
}

fn reduce_to_lowest_terms(direction: IVec2) -> I64Vec2 {
    let (mut divisor, mut rest) = (direction.x.abs(), direction.y.abs());
    while rest != 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    (direction / divisor).as_i64vec2()
}
