//! Generates seeded buildings whose connectivity is known by construction.
//!
//! A building is a grid of rooms on each storey. Every room keeps a free margin along its walls,
//! so only the openings and the stairs decide which rooms connect.

use std::f32::consts::{FRAC_PI_2, TAU};

use bt_nav::{
    Geometry,
    glam::{Affine3A, Vec2, Vec3, Vec3Swizzles},
};
use rand::{RngExt, rngs::Xoshiro256PlusPlus};

use crate::levels::{create_placement, create_spiral_stair, rng};

const FREE_MARGIN: f32 = 1.0;
const SLAB_THICKNESS: f32 = 0.2;

pub struct Building {
    /// In the building's coordinates, as all other fields are.
    pub geometry: Geometry,
    /// From the building's coordinates to the world's.
    pub placement: Affine3A,
    pub rooms: Vec<Room>,
    /// The boxes that the agent must keep its radius from.
    pub obstacles: Vec<Obstacle>,
}

pub struct Room {
    /// The corners of the floor between the walls.
    pub min: Vec3,
    pub max: Vec3,
    /// Equal for exactly the rooms that connect.
    pub component: usize,
    /// Whether it contains a stair or a stairwell.
    pub has_stair: bool,
}

pub struct Obstacle {
    /// From the building's coordinates to those of `min` and `max`.
    to_local: Affine3A,
    min: Vec3,
    max: Vec3,
}

impl Obstacle {
    pub fn get_height_range(&self) -> [f32; 2] {
        [self.min.y, self.max.y].map(|height| height - self.to_local.translation.y)
    }

    pub fn compute_horizontal_distance(&self, point: Vec3) -> f32 {
        let local: Vec3 = self.to_local.transform_point3(point);
        local.xz().distance(local.clamp(self.min, self.max).xz())
    }
}

pub fn generate_building(seed: u64) -> Building {
    let mut rng = rng(seed);
    let building = Building {
        geometry: Geometry::new(),
        placement: create_placement(seed),
        rooms: Vec::new(),
        obstacles: Vec::new(),
    };
    let (storey_height, wall_thickness) = (rng.random_range(2.7..3.4), rng.random_range(0.08..0.4));
    let mut generator = Generator { rng, building, storey_height, wall_thickness };
    generator.add_storeys();
    generator.building
}

struct Generator {
    rng: Xoshiro256PlusPlus,
    building: Building,
    storey_height: f32,
    wall_thickness: f32,
}

impl Generator {
    fn add_storeys(&mut self) {
        // Two corridors would cross in a room that is smaller than `min_island_area`.
        let corridor_axis: usize = self.rng.random_range(0..2);
        // The first column has the stairs, which alternate between the first two rows.
        let axes: [Vec<f32>; 2] = [
            self.generate_axis(&[8.0], corridor_axis == 0),
            self.generate_axis(&[5.8, 6.0], corridor_axis == 1),
        ];
        let [column_count, row_count]: [usize; 2] = [axes[0].len() - 1, axes[1].len() - 1];
        let storey_count: usize = self.rng.random_range(1..=3);
        let mut connections: Vec<[usize; 2]> = Vec::new();
        let mut stairwell: Option<(usize, [Vec2; 2])> = None;
        for storey in 0..storey_count {
            let height: f32 = storey as f32 * self.storey_height;
            let stairwell_below: Option<(usize, [Vec2; 2])> = stairwell.take();
            for cell in 0..row_count * column_count {
                let (row, column, index) =
                    (cell / column_count, cell % column_count, self.building.rooms.len());
                let min = Vec3::new(axes[0][column], height, axes[1][row]);
                let max = Vec3::new(axes[0][column + 1], height, axes[1][row + 1]);
                let hole = stairwell_below.filter(|it| it.0 == cell).map(|it| it.1);
                self.add_slab([min.xz(), max.xz()], height, hole);

                for (axis, has_neighbour, stride) in
                    [(0, column > 0, 1), (2, row > 0, column_count)]
                {
                    let (mut end, mut far_start) = (max, min);
                    (end[axis], far_start[axis]) = (min[axis], max[axis]);
                    if self.add_wall([min, end], has_neighbour) {
                        connections.push([index, index - stride]);
                    }
                    if [column + 1 == column_count, row + 1 == row_count][axis / 2] {
                        self.add_wall([far_start, max], false);
                    }
                }

                let inset = Vec3::new(0.5, 0.0, 0.5) * self.wall_thickness;
                let (min, max) = (min + inset, max - inset);
                let has_flight = storey + 1 < storey_count && (row, column) == (storey % 2, 0);
                if has_flight {
                    stairwell = Some((cell, self.add_flight(min.midpoint(max))));
                    connections.push([index, index + row_count * column_count]);
                } else if hole.is_none() {
                    self.add_furniture(min, max);
                }
                let has_stair: bool = has_flight || hole.is_some();
                self.building.rooms.push(Room { min, max, component: index, has_stair });
            }
        }
        for pair in connections {
            let [kept, merged] = pair.map(|index| self.building.rooms[index].component);
            for room in self.building.rooms.iter_mut().filter(|room| room.component == merged) {
                room.component = kept;
            }
        }
    }

    /// The positions of the walls along an axis, with rooms and corridors after `first_widths`.
    fn generate_axis(&mut self, first_widths: &[f32], has_corridors: bool) -> Vec<f32> {
        let mut widths: Vec<f32> = first_widths.to_vec();
        for _ in 0..self.rng.random_range(1..=2) {
            let range =
                if has_corridors && self.rng.random_bool(0.6) { 1.25..1.8 } else { 2.5..6.0 };
            widths.push(self.rng.random_range(range));
        }
        widths.iter().fold(vec![0.0], |mut positions, width| {
            positions.push(positions[positions.len() - 1] + width + self.wall_thickness);
            positions
        })
    }

    fn add_geometry(&mut self, geometry: Geometry) {
        self.building.geometry = std::mem::take(&mut self.building.geometry).merge(geometry);
    }

    fn add_obstacle(&mut self, min: Vec3, max: Vec3, transform: Affine3A) {
        let cuboid = Geometry::new().cuboid(min, max);
        self.add_geometry(cuboid.transformed(|vertex| transform.transform_point3(vertex)));
        self.building.obstacles.push(Obstacle { to_local: transform.inverse(), min, max });
    }

    fn add_slab(&mut self, [min, max]: [Vec2; 2], height: f32, hole: Option<[Vec2; 2]>) {
        let rectangles: Vec<[Vec2; 2]> = hole.map_or(vec![[min, max]], |[low, high]| {
            vec![
                [min, max.with_x(low.x)],
                [min.with_x(high.x), max],
                [min.with_x(low.x), high.with_y(low.y)],
                [low.with_y(high.y), max.with_x(high.x)],
            ]
        });
        for [a, b] in rectangles {
            let corners = [[a.x, height - SLAB_THICKNESS, a.y], [b.x, height, b.y]];
            self.add_geometry(Geometry::new().cuboid(corners[0], corners[1]));
        }
    }

    /// Adds the wall with the given centre line, and returns whether the agent can pass it.
    fn add_wall(&mut self, [start, end]: [Vec3; 2], is_interior: bool) -> bool {
        let (direction, length) = (end - start).normalize_and_length();
        let (half, top) = (self.wall_thickness / 2.0, self.storey_height - SLAB_THICKNESS);
        let door_width: f32 = self.rng.random_range(0.85..1.2_f32).max(0.9);
        let door_height: f32 = self.rng.random_range(1.7..2.3_f32).max(1.8);
        let (width, [sill, lintel], is_passable) = match self.rng.random_range(0..12) {
            _ if !is_interior => (0.0, [0.0; 2], false),
            0 | 1 => (0.0, [0.0; 2], false),
            2 | 3 => (0.7, [0.0, door_height], false),
            4 => (door_width, [0.0, 1.7], false),
            5 => (door_width, [0.6, top], false),
            6 => (door_width, [0.03, door_height + 0.03], true),
            _ => (door_width, [0.0, door_height], true),
        };
        let position: f32 = self.rng.random_range(half..length - half - width);
        let pieces: [[f32; 4]; 4] = [
            [-half, position, 0.0, top],
            [position + width, length + half, 0.0, top],
            [position, position + width, 0.0, sill],
            [position, position + width, lintel, top],
        ];
        for [from, to, bottom, top] in
            pieces.into_iter().filter(|it| it[0] < it[1] && it[2] < it[3])
        {
            let side: Vec3 = direction.zyx() * half;
            let min: Vec3 = start + direction * from - side + Vec3::Y * bottom;
            let max: Vec3 = start + direction * to + side + Vec3::Y * top;
            self.add_obstacle(min, max, Affine3A::IDENTITY);
        }
        is_passable
    }

    /// Adds a stair or a ramp to the next storey, and returns the corners of its stairwell.
    fn add_flight(&mut self, centre: Vec3) -> [Vec2; 2] {
        let rise: f32 = self.storey_height;
        let step_count: u32 = (rise / self.rng.random_range(0.16..0.22)).round() as u32;
        let kind: u32 = self.rng.random_range(0..5);
        if kind < 2 {
            let radius: f32 = self.rng.random_range(1.15..1.7);
            let stair = create_spiral_stair(radius, FRAC_PI_2..TAU, rise, step_count)
                .cuboid([0.0, rise - 0.05, 0.0], [radius, rise, radius]);
            self.add_geometry(stair.transformed(|vertex| vertex + centre));
            let newel = Vec3::new(0.1, 0.0, 0.1);
            self.add_obstacle(
                centre - newel,
                (centre + newel).with_y(centre.y + rise),
                Affine3A::IDENTITY,
            );
            return [centre.xz() - radius, centre.xz() + radius];
        }
        let half_length: f32 = self.rng.random_range(2.0..2.9);
        let half_width: f32 = self.rng.random_range(0.4..0.8_f32).max(0.5);
        let mut flight = Geometry::new();
        if kind == 2 {
            flight =
                flight.ramp([-half_length, 0.0, 0.0], [half_length, rise, 0.0], 2.0 * half_width);
        }
        for step in (0..step_count).filter(|_| kind > 2) {
            let [from, to] = [step, step + 1].map(|it| it as f32 / step_count as f32);
            let [start, end] = [from, to].map(|fraction| half_length * (2.0 * fraction - 1.0));
            let bottom: f32 = if kind == 3 { 0.0 } else { rise * to - 0.04 };
            flight = flight.cuboid([start, bottom, -half_width], [end, rise * to, half_width]);
        }
        self.add_geometry(flight.transformed(|vertex| vertex + centre));
        for z in [-half_width - 0.1, half_width].into_iter().take(self.rng.random_range(0..=2)) {
            let min = centre + Vec3::new(-half_length, 0.0, z);
            let size = Vec3::new(2.0 * half_length, rise + 1.0, 0.1);
            self.add_obstacle(min, min + size, Affine3A::IDENTITY);
        }
        [-1.0, 1.0].map(|sign| centre.xz() + sign * Vec2::new(half_length, half_width))
    }

    /// Adds rotated tables, crates and wardrobes, which may overlap.
    fn add_furniture(&mut self, min: Vec3, max: Vec3) {
        for _ in 0..self.rng.random_range(0..5) {
            let [x, y, z] = [0.15..0.9, 0.6..2.2, 0.15..0.6].map(|it| self.rng.random_range(it));
            let inset: f32 = FREE_MARGIN + Vec2::new(x, z).length();
            if (max - min).xz().min_element() <= 2.0 * inset + 0.01 {
                continue;
            }
            let [centre_x, centre_z] =
                [0, 2].map(|axis| self.rng.random_range(min[axis] + inset..max[axis] - inset));
            let transform = Affine3A::from_translation(Vec3::new(centre_x, min.y, centre_z))
                * Affine3A::from_rotation_y(self.rng.random_range(0.0..TAU));
            let is_table: bool = y < 1.1;
            let bottom: f32 = if is_table { y - 0.04 } else { 0.0 };
            self.add_obstacle(Vec3::new(-x, bottom, -z), Vec3::new(x, y, z), transform);
            for corner in (0..4).filter(|_| is_table) {
                let leg = Vec3::new([-x, x - 0.05][corner % 2], 0.0, [-z, z - 0.05][corner / 2]);
                self.add_obstacle(leg, leg + Vec3::new(0.05, bottom, 0.05), transform);
            }
        }
    }
}
