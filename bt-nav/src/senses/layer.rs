//! The colliders of one layer, filed by the square that each stands in. Those of about one size
//! share a hashed lattice, whose squares are several times as wide as they are.
//!
//! Beside a tree of boxes, a move costs next to nothing, and so does a look at an empty place.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use slab::Slab;

use super::collider::Shape;
use crate::{ColliderId, collections::spatial_hash::SpatialHash};

const LEAST_SIDE: u32 = 8;

/// The least side of a square, as a multiple of how far a collider in it reaches.
const ROOMINESS: f32 = 8.0;

const END: u32 = u32::MAX;

#[derive(Clone, Debug, Default)]
pub(super) struct Layer {
    members: Slab<Member>,
    grid_levels: Vec<GridLevel>,
}

#[derive(Clone, Debug)]
pub(super) struct Member {
    pub id: ColliderId,
    pub shape: Shape,
    pub position: Vec3,
    grid_level: usize,
    square: IVec2,
    /// The next in its bucket.
    next: u32,
}

#[derive(Clone, Debug)]
struct GridLevel {
    side: u32,
    /// How far any of its members reaches from its position, along X or Z.
    reach: f32,
    spatial_hash: SpatialHash,
    /// The first member in each bucket.
    buckets: Vec<u32>,
    count: usize,
}

impl Layer {
    pub fn get(&self, key: usize) -> &Member {
        &self.members[key]
    }

    /// Returns the member's key.
    pub fn insert(&mut self, id: ColliderId, shape: Shape, position: Vec3) -> usize {
        let reach = shape.bounds(Vec3::ZERO).maxs.xz().max_element();
        let side = ((ROOMINESS * reach) as u32).next_power_of_two().max(LEAST_SIDE);
        let number =
            self.grid_levels.iter().position(|grid_level| grid_level.side == side).unwrap_or_else(
                || {
                    let spatial_hash = SpatialHash::new(side as f32, 1);
                    self.grid_levels.push(GridLevel {
                        side,
                        reach,
                        spatial_hash,
                        buckets: Vec::new(),
                        count: 0,
                    });
                    self.grid_levels.len() - 1
                },
            );
        let grid_level = &mut self.grid_levels[number];
        (grid_level.reach, grid_level.count) = (grid_level.reach.max(reach), grid_level.count + 1);
        if 4 * grid_level.count > grid_level.buckets.len() {
            grid_level.spatial_hash = SpatialHash::new(side as f32, 8 * grid_level.count);
            grid_level.buckets = vec![END; grid_level.spatial_hash.buckets()];
            let members = self.members.iter_mut().filter(|(_, member)| member.grid_level == number);
            members.for_each(|(key, member)| grid_level.file(key, member));
        }
        let key = self.members.insert(Member {
            id,
            shape,
            position,
            grid_level: number,
            square: IVec2::ZERO,
            next: END,
        });
        grid_level.file(key, &mut self.members[key]);
        key
    }

    pub fn set_position(&mut self, key: usize, position: Vec3) {
        let member = &mut self.members[key];
        let grid_level = member.grid_level;
        member.position = position;
        if self.grid_levels[grid_level].spatial_hash.square(position.xz()) != member.square {
            self.unfile(key);
            self.grid_levels[grid_level].file(key, &mut self.members[key]);
        }
    }

    pub fn remove(&mut self, key: usize) {
        self.unfile(key);
        self.grid_levels[self.members.remove(key).grid_level].count -= 1;
    }

    fn unfile(&mut self, key: usize) {
        let Member { grid_level, square, next, .. } = self.members[key];
        let grid_level = &mut self.grid_levels[grid_level];
        let mut link = &mut grid_level.buckets[grid_level.spatial_hash.bucket(square)];
        while *link != key as u32 {
            let before = *link as usize;
            link = &mut self.members[before].next;
        }
        *link = next;
    }

    /// Gives each member that may reach into a circle, as seen from above.
    #[inline]
    pub fn each_near(&self, centre: Vec2, radius: f32, mut found: impl FnMut(&Member)) {
        for (number, GridLevel { reach, spatial_hash, buckets, count, .. }) in
            self.grid_levels.iter().enumerate()
        {
            let range = radius + reach;
            let mut offer = |member: &Member| {
                if (member.position.xz() - centre).abs().max_element() <= range {
                    found(member);
                }
            };
            let (min, max) =
                (spatial_hash.square(centre - range), spatial_hash.square(centre + range));
            let squares = (max.as_i64vec2() - min.as_i64vec2() + 1).element_product();
            if *count > 0 && squares > self.members.len() as i64 {
                let members = self.members.iter().map(|(_, member)| member);
                members.filter(|member| member.grid_level == number).for_each(offer);
            } else if *count > 0 {
                for y in min.y..max.y + 1 {
                    for square in (min.x..max.x + 1).map(|x| IVec2::new(x, y)) {
                        let mut key = buckets[spatial_hash.bucket(square)];
                        while let Some(member) = self.members.get(key as usize) {
                            if member.square == square {
                                offer(member);
                            }
                            key = member.next;
                        }
                    }
                }
            }
        }
    }
}

impl GridLevel {
    fn file(&mut self, key: usize, member: &mut Member) {
        member.square = self.spatial_hash.square(member.position.xz());
        let bucket = &mut self.buckets[self.spatial_hash.bucket(member.square)];
        member.next = std::mem::replace(bucket, key as u32);
    }
}
