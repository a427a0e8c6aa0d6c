//! Everyone as they were when the frame began, sorted into the squares of a hashed lattice.

use std::ops::Range;

use glam::{IVec2, Vec2, Vec3Swizzles};

use super::{look_ahead::HORIZON, neighbour::Neighbour};
use crate::collections::spatial_hash::{Buckets, SpatialHash};

/// Of a heap on one spot, an agent looks at no more than this many in each row of squares.
const MAX_IN_ROW: usize = 256;

#[derive(Clone, Debug, Default)]
pub(crate) struct Neighbours {
    unsorted: Vec<Neighbour>,
    sorted: Vec<Neighbour>,
    /// Of `sorted`, from above. Most are too far to need more.
    places: Vec<Vec2>,
    buckets: Buckets,
    spatial_hash: SpatialHash,
    total_speed: f64,
    max_radius: f32,
    /// How far agents look, which is the side of a square.
    reach: f32,
}

impl Neighbours {
    pub fn clear(&mut self) {
        self.unsorted.clear();
        (self.total_speed, self.max_radius) = (0.0, 0.0);
    }

    #[inline]
    pub fn add(&mut self, neighbour: Neighbour, top_speed: f32) {
        self.total_speed += f64::from(top_speed);
        self.max_radius = self.max_radius.max(neighbour.radius);
        self.unsorted.push(neighbour);
    }

    pub fn sort(&mut self) {
        let count = self.unsorted.len();
        let mean_speed = (self.total_speed / count.max(1) as f64) as f32;
        self.reach = (2.5 * self.max_radius + mean_speed * HORIZON).max(1e-3);
        self.spatial_hash = SpatialHash::new(self.reach, 4 * count);
        self.sorted.resize(count, Neighbour::default());
        self.places.resize(count, Vec2::ZERO);
        let spatial_hash = &self.spatial_hash;
        let all = self
            .unsorted
            .iter()
            .map(|one| (spatial_hash.bucket(spatial_hash.square(one.position.xz())), one));
        self.buckets.sort(spatial_hash, all, |index, &one| {
            (self.sorted[index], self.places[index]) = (one, one.position.xz());
        });
    }

    /// Gives each other agent within `range` whom `me` has to mind, with its distance squared.
    #[inline]
    pub fn each_near<'a>(
        &'a self,
        me: &Neighbour,
        range: f32,
        height: f32,
        mut found: impl FnMut(&'a Neighbour, f32),
    ) {
        if self.sorted.is_empty() {
            return;
        }
        let (at, range) = (me.position.xz(), range.min(self.reach));
        let (min, max) =
            (self.spatial_hash.square(at - range), self.spatial_hash.square(at + range));
        let mut scan = |first: usize, last: usize| {
            let Range { start, end } = self.buckets.places(first, last);
            let end = end.min(start + MAX_IN_ROW);
            for (place, other) in self.places[start..end].iter().zip(&self.sorted[start..end]) {
                let squared = place.distance_squared(at);
                if squared < range * range
                    && other.seat != me.seat
                    && other.priority >= me.priority
                    && (other.position.y - me.position.y).abs() <= height
                {
                    found(other, squared);
                }
            }
        };
        // A few are quicker to look through than to look up, and their rows could share buckets.
        if self.sorted.len() <= 32 {
            return scan(0, self.spatial_hash.buckets() - 1);
        }
        for y in min.y..=max.y {
            let [first, last] = [min.x, max.x].map(|x| self.spatial_hash.bucket(IVec2::new(x, y)));
            if first <= last {
                scan(first, last);
            } else {
                scan(first, self.spatial_hash.buckets() - 1);
                scan(0, last);
            }
        }
    }

    /// The velocity with which one who stands steps out of all who overlap it.
    #[inline]
    pub fn push_on(&self, me: &Neighbour, height: f32, dt: f32) -> Vec2 {
        let mut push = Vec2::ZERO;
        self.each_near(me, me.radius + self.max_radius, height, |other, _| {
            let (direction, distance) = me.bearing(other);
            push += Neighbour::push(direction, distance, me.radius + other.radius, dt);
        });
        push
    }
}
