//! The Rust side of `detour.cpp`.

#![allow(unsafe_code, reason = "the peer is written in C++")]

use std::{collections::HashMap, ffi::c_void, marker::PhantomData};

use bt_nav::{AgentSettings, ConvexPolygon, Geometry, glam::Vec3};

const CORNERS: usize = 6;
const NONE: u16 = u16::MAX;

unsafe extern "C" {
    fn peer_bake(vertices: *const Vec3, triangles: i32, resolution: Resolution) -> *mut c_void;
    fn peer_assemble(
        vertices: *const [u16; 3],
        vertex_count: i32,
        polygons: *const [[u16; CORNERS]; 2],
        polygon_count: i32,
        min: &Vec3,
        max: &Vec3,
        cell: f32,
    ) -> *mut c_void;
    fn peer_path(peer: *mut c_void, from: &[f32; 3], to: &[f32; 3]) -> f32;
    fn peer_polygon(peer: *mut c_void, index: i32, corners: &mut [Vec3; CORNERS]) -> i32;
    fn peer_free(peer: *mut c_void);
    fn crowd_new(
        peer: *mut c_void,
        starts: *const Vec3,
        count: i32,
        radius: f32,
        height: f32,
        speed: f32,
        acceleration: f32,
        avoidance: bool,
    ) -> *mut c_void;
    fn crowd_move_to(crowd: *mut c_void, agent: i32, goal: &Vec3);
    fn crowd_position(crowd: *mut c_void, agent: i32) -> *const Vec3;
    fn crowd_update(crowd: *mut c_void, dt: f32);
    fn crowd_free(crowd: *mut c_void);
}

/// The size of a cell in metres, and the agent's in cells.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Resolution {
    cell: f32,
    cell_height: f32,
    height: i32,
    climb: i32,
    radius: i32,
}

impl Resolution {
    const RECAST_DEMO: Self = Self { cell: 0.3, cell_height: 0.2, height: 10, climb: 4, radius: 2 };
    /// The agent of `BakeSettings::default`, in cells that are fine enough for a 1 m door.
    pub const DEFAULT_AGENT: Self =
        Self { cell: 0.1, cell_height: 0.1, height: 18, climb: 5, radius: 4 };
}

/// A navmesh with its query object.
pub struct Detour(*mut c_void);

impl Detour {
    pub fn bake(geometry: &Geometry) -> Self {
        Self::bake_at(geometry, Resolution::RECAST_DEMO)
    }

    pub fn bake_at(geometry: &Geometry, resolution: Resolution) -> Self {
        let triangles = geometry.triangles();
        // SAFETY: the pointer is to that many triangles, and a `Vec3` is three floats.
        Self(unsafe { peer_bake(triangles.as_ptr().cast(), triangles.len() as i32, resolution) })
    }

    /// Takes polygons of at most six corners that are wound as Recast winds them.
    pub fn from_polygons(polygons: &[ConvexPolygon]) -> Self {
        let corners = || polygons.iter().flat_map(|polygon| polygon.corners().iter().copied());
        let (min, max) =
            (corners().fold(Vec3::MAX, Vec3::min), corners().fold(Vec3::MIN, Vec3::max));
        // The finest power of two at which Detour's 16 bits span the level.
        let cell = ((max - min).max_element() / 65_000.0).log2().ceil().exp2();

        let (mut vertices, mut numbers) = (Vec::new(), HashMap::new());
        let mut number = |&corner: &Vec3| {
            let vertex = ((corner - min) / cell).round().to_array().map(|n| n as u16);
            *numbers.entry(vertex).or_insert_with(|| {
                vertices.push(vertex);
                u16::try_from(vertices.len() - 1).expect("Detour takes 65,535 vertices a tile")
            })
        };
        let outlines: Vec<Vec<_>> =
            polygons.iter().map(|p| p.corners().iter().map(&mut number).collect()).collect();
        let edge = |outline: &[u16], i: usize| (outline[i], outline[(i + 1) % outline.len()]);
        let mut owners = HashMap::new();
        for (polygon, outline) in outlines.iter().enumerate() {
            owners.extend((0..outline.len()).map(|i| (edge(outline, i), polygon as u16)));
        }
        let rows = outlines.iter().map(|outline| {
            assert!(outline.len() <= CORNERS, "Detour takes {CORNERS} corners a polygon");
            let mut row = [[NONE; CORNERS]; 2];
            for (i, (from, to)) in (0..outline.len()).map(|i| edge(outline, i)).enumerate() {
                (row[0][i], row[1][i]) = (from, owners.get(&(to, from)).copied().unwrap_or(NONE));
            }
            row
        });
        let rows: Vec<_> = rows.collect();
        let (vertex_count, count) = (vertices.len() as i32, rows.len() as i32);
        // SAFETY: each pointer is to that many items, and each index in `rows` is in range.
        Self(unsafe {
            peer_assemble(vertices.as_ptr(), vertex_count, rows.as_ptr(), count, &min, &max, cell)
        })
    }

    /// Locates both ends, searches and straightens. The length is NaN unless the path is complete.
    pub fn path_length(&mut self, from: [f32; 3], to: [f32; 3]) -> f32 {
        // SAFETY: the peer lives until it is dropped.
        unsafe { peer_path(self.0, &from, &to) }
    }

    pub fn polygons(&self) -> impl Iterator<Item = ConvexPolygon> {
        (0..).map_while(|index| {
            let mut corners = [Vec3::ZERO; CORNERS];
            // SAFETY: the peer lives until it is dropped, and writes at most six corners.
            let count = unsafe { peer_polygon(self.0, index, &mut corners) } as usize;
            (count > 0).then(|| ConvexPolygon::new(corners.into_iter().take(count)))
        })
    }
}

impl Drop for Detour {
    fn drop(&mut self) {
        // SAFETY: nothing uses the peer after this.
        unsafe { peer_free(self.0) }
    }
}

/// Agents on a [`Detour`] mesh, numbered from 0.
pub struct DetourCrowd<'a> {
    crowd: *mut c_void,
    count: usize,
    mesh: PhantomData<&'a Detour>,
}

impl<'a> DetourCrowd<'a> {
    pub fn new(mesh: &'a Detour, starts: &[Vec3], settings: AgentSettings) -> Self {
        let AgentSettings { radius, height, speed, acceleration, avoidance, .. } = settings;
        let count = starts.len();
        // SAFETY: the pointer is to that many points, and the mesh outlives the crowd.
        let crowd = unsafe {
            crowd_new(
                mesh.0,
                starts.as_ptr(),
                count as i32,
                radius,
                height,
                speed,
                acceleration,
                avoidance,
            )
        };
        Self { crowd, count, mesh: PhantomData }
    }

    pub fn move_to(&mut self, agent: usize, goal: Vec3) {
        assert!(agent < self.count);
        // SAFETY: the crowd lives until it is dropped, and has that agent.
        unsafe { crowd_move_to(self.crowd, agent as i32, &goal) }
    }

    pub fn position(&self, agent: usize) -> Vec3 {
        assert!(agent < self.count);
        // SAFETY: the crowd has that agent, whose position is three floats.
        unsafe { *crowd_position(self.crowd, agent as i32) }
    }

    pub fn update(&mut self, dt: f32) {
        // SAFETY: the crowd lives until it is dropped.
        unsafe { crowd_update(self.crowd, dt) }
    }
}

impl Drop for DetourCrowd<'_> {
    fn drop(&mut self) {
        // SAFETY: nothing uses the crowd after this.
        unsafe { crowd_free(self.crowd) }
    }
}
