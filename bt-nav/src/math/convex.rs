//! Clipping of segments and convex polygons in the horizontal plane, in `f64`.

use glam::{DVec2, DVec3, Vec3Swizzles};
use smallvec::SmallVec;

use super::plane::edges;

/// The vertices of a convex polygon, with the interior left of each edge.
pub(crate) type Convex = SmallVec<DVec2, 6>;

/// A linear function of a horizontal position: a height, or a signed distance from a line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Linear {
    pub gradient: DVec2,
    pub offset: f64,
}

impl Linear {
    /// The signed distance from the line through `start` and `end`, positive on its left. It is 0
    /// everywhere if the points coincide.
    #[inline]
    pub fn from_edge(start: DVec2, end: DVec2) -> Self {
        let gradient = (end - start).perp().normalize_or_zero();
        Self { gradient, offset: -gradient.dot(start) }
    }

    /// The height of the plane of a triangle that is not vertical.
    pub fn from_triangle([a, b, c]: [DVec3; 3]) -> Self {
        let normal = (b - a).cross(c - a);
        let gradient = -normal.xz() / normal.y;
        Self { gradient, offset: a.y - gradient.dot(a.xz()) }
    }

    #[inline]
    pub fn evaluate(self, point: DVec2) -> f64 {
        self.gradient.dot(point) + self.offset
    }

    #[inline]
    pub fn add_constant(self, constant: f64) -> Self {
        Self { offset: self.offset + constant, ..self }
    }

    #[inline]
    pub fn subtract(self, other: Self) -> Self {
        Self { gradient: self.gradient - other.gradient, offset: self.offset - other.offset }
    }

    #[inline]
    pub fn negate(self) -> Self {
        Self { gradient: -self.gradient, offset: -self.offset }
    }

    /// The two functions that are non-negative where this one is in `min..=max`.
    #[inline]
    pub fn bound(self, [min, max]: [f64; 2]) -> [Self; 2] {
        [self.add_constant(-min), self.negate().add_constant(max)]
    }
}

/// An axis-aligned rectangle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rectangle {
    pub min: DVec2,
    pub max: DVec2,
}

impl Rectangle {
    #[inline]
    pub fn from_points(points: impl IntoIterator<Item = DVec2>) -> Self {
        let empty = Self { min: DVec2::MAX, max: DVec2::MIN };
        points.into_iter().fold(empty, |bounds, point| Self {
            min: bounds.min.min(point),
            max: bounds.max.max(point),
        })
    }

    #[inline]
    pub fn expand(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    #[inline]
    pub fn intersects(self, other: Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }

    #[inline]
    pub fn contains(self, other: Self) -> bool {
        (self.min.cmple(other.min) & other.max.cmple(self.max)).all()
    }

    pub fn get_vertices(self) -> [DVec2; 4] {
        [self.min, self.min.with_x(self.max.x), self.max, self.min.with_y(self.max.y)]
    }

    #[inline]
    pub fn get_half_planes(self) -> [Linear; 4] {
        let Self { min, max } = self;
        [(DVec2::X, -min.x), (DVec2::Y, -min.y), (DVec2::NEG_X, max.x), (DVec2::NEG_Y, max.y)]
            .map(|(gradient, offset)| Linear { gradient, offset })
    }
}

/// A line, parameterised by the distance from `origin`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line {
    pub origin: DVec2,
    /// A unit vector.
    pub direction: DVec2,
}

impl Line {
    /// Returns the line of a segment, and the segment's parameter range. The direction of a
    /// segment of zero length is arbitrary.
    #[inline]
    pub fn from_segment([start, end]: [DVec2; 2]) -> (Self, [f64; 2]) {
        let (direction, length) = (end - start).normalize_and_length();
        (Self { origin: start, direction }, [0.0, length])
    }

    #[inline]
    pub fn get_point(self, parameter: f64) -> DVec2 {
        self.origin + self.direction * parameter
    }

    #[inline]
    pub fn get_segment(self, range: [f64; 2]) -> [DVec2; 2] {
        range.map(|parameter| self.get_point(parameter))
    }

    /// The parallel line at `distance` to the left, or to the right if it is negative.
    #[inline]
    pub fn offset_left(self, distance: f64) -> Self {
        Self { origin: self.origin + self.direction.perp() * distance, ..self }
    }

    /// Returns the part of `range` on which all of `constraints` are non-negative.
    #[inline]
    pub fn clip(
        self,
        [mut start, mut end]: [f64; 2],
        constraints: impl IntoIterator<Item = Linear>,
    ) -> Option<[f64; 2]> {
        for constraint in constraints {
            let value = constraint.evaluate(self.origin);
            let rate = constraint.gradient.dot(self.direction);
            match (value + rate * start >= 0.0, value + rate * end >= 0.0) {
                (true, true) => {}
                (false, false) => return None,
                (false, true) => start = (-value / rate).min(end),
                (true, false) => end = (-value / rate).max(start),
            }
        }
        Some([start, end])
    }
}

/// Returns the part of a convex polygon on which all of `constraints` are non-negative.
pub(crate) fn clip_polygon(
    vertices: &[DVec2],
    constraints: impl IntoIterator<Item = Linear>,
) -> Convex {
    let mut polygon = Convex::from(vertices);
    for constraint in constraints {
        clip_by_value(&mut polygon, |vertex| constraint.evaluate(vertex), DVec2::lerp);
    }
    polygon
}

/// Keeps the part of `polygon` on which the linear function `evaluate` is non-negative.
#[inline]
pub(crate) fn clip_by_value<T: Copy>(
    polygon: &mut SmallVec<T, 6>,
    evaluate: impl Fn(T) -> f64,
    interpolate: impl Fn(T, T, f64) -> T,
) {
    if polygon.iter().all(|&vertex| evaluate(vertex) >= 0.0) {
        return;
    }
    for (start, end) in edges(&std::mem::take(polygon)) {
        let (start_value, end_value) = (evaluate(start), evaluate(end));
        if start_value >= 0.0 {
            polygon.push(start);
        }
        if start_value * end_value < 0.0 {
            polygon.push(interpolate(start, end, start_value / (start_value - end_value)));
        }
    }
}

/// The signed distance from each edge of a polygon, positive inside.
pub(crate) fn get_half_planes(vertices: &[DVec2]) -> impl Iterator<Item = Linear> {
    edges(vertices).map(|(start, end)| Linear::from_edge(start, end))
}

/// Whether all of `vertices` are outside one of `half_planes`, or less than `depth` inside it.
#[inline]
pub(crate) fn is_separated(
    half_planes: impl IntoIterator<Item = Linear>,
    vertices: &[DVec2],
    depth: f64,
) -> bool {
    half_planes.into_iter().any(|plane| vertices.iter().all(|&at| plane.evaluate(at) < depth))
}

/// Positive if the interior is left of the edges.
pub(crate) fn compute_signed_area(vertices: &[DVec2]) -> f64 {
    edges(vertices).map(|(a, b)| (a - vertices[0]).perp_dot(b - vertices[0])).sum::<f64>() / 2.0
}

/// The mean of the vertices, which is inside a convex polygon.
pub(crate) fn compute_centre(vertices: &[DVec2]) -> DVec2 {
    vertices.iter().sum::<DVec2>() / vertices.len() as f64
}

#[inline]
pub(crate) fn compute_point_distance([start, end]: [DVec2; 2], point: DVec2) -> f64 {
    let length_squared = start.distance_squared(end).max(f64::MIN_POSITIVE);
    let fraction = (point - start).dot(end - start) / length_squared;
    start.lerp(end, fraction.clamp(0.0, 1.0)).distance(point)
}

pub(crate) fn compute_segment_distance(first: [DVec2; 2], second: [DVec2; 2]) -> f64 {
    let straddles = |[start, end]: [DVec2; 2], [a, b]: [DVec2; 2]| {
        (end - start).perp_dot(a - start) * (end - start).perp_dot(b - start) < 0.0
    };
    if straddles(first, second) && straddles(second, first) {
        return 0.0;
    }
    let [a, b] = second.map(|point| compute_point_distance(first, point));
    let [c, d] = first.map(|point| compute_point_distance(second, point));
    a.min(b).min(c).min(d)
}

/// Returns the convex hull of finite `points`. It has two vertices if they are collinear.
pub(crate) fn compute_convex_hull(mut points: Vec<DVec2>) -> Vec<DVec2> {
    points.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let mut hull: Vec<DVec2> = Vec::new();
    for _ in 0..2 {
        let first = hull.len();
        for &point in &points {
            while matches!(hull[first..], [.., a, b] if (b - a).perp_dot(point - a) <= 0.0) {
                hull.pop();
            }
            hull.push(point);
        }
        hull.pop_if(|_| points.len() > 1);
        points.reverse();
    }
    hull
}
