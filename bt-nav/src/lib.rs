//! Paths, moving agents and senses for game AI, with behaviour-tree leaves for [`bt`].
//!
//! [`Geometry`] is baked into a [`Navmesh`]; a game may have a [`Grid`], a [`HexGrid`] or a
//! [`WaypointGraph`] instead. Each is a
//! [`Level`], which finds a [`Path`] for an [`Agent`] to walk. A [`Crowd`] keeps agents apart,
//! and they sense [`Colliders`] and [`Noises`]. All of these work without a tree. Leaves such as
//! [`Patrol`], [`SeeTarget`] and [`Chase`] drive them from one, through a [`NavView`] or a context
//! of your own.
//!
//! ```
//! use bt::prelude::*;
//! use bt_nav::*;
//!
//! let floor = Geometry::new().floor([0.0, 0.0], [10.0, 10.0], 0.0);
//! let mut world = World::new(Navmesh::bake(&floor, &BakeSettings::default())?);
//! let guard = world.spawn(Agent::new([5.0, 0.0, 5.0]));
//! world.colliders_mut().insert(Collider::ball(0.5), [7.0, 0.0, 5.0])?;
//!
//! let tree = selector()
//!     .child(reactive_sequence().child(SeeTarget::within(2.0)).child(Chase::default()))
//!     .child(Patrol::within(1.0))
//!     .build::<NavView>();
//! let mut brain = tree.spawn(1);
//!
//! for _ in 0..60 {
//!     brain.tick(&mut world.view(guard).unwrap(), 1.0 / 60.0);
//!     world.step(1.0 / 60.0);
//! }
//! assert!(world.agent(guard).unwrap().position().x > 6.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod agent;
mod bake;
mod collections;
mod crowd;
mod draw;
mod graph;
mod grid;
mod import;
mod leaves;
mod math;
mod navmesh;
mod query;
mod search;
mod senses;
mod world;

pub use glam;

#[cfg(feature = "gltf")]
pub use crate::import::gltf::GltfError;
#[cfg(feature = "obj")]
pub use crate::import::obj::ObjError;
#[cfg(feature = "files")]
pub use crate::leaves::register;
pub use crate::{
    agent::{Agent, AgentSettings, LinkCrossing, MoveId, MoveState, Sight},
    bake::{BakeError, BakeSettings, Baker, PartId},
    crowd::Crowd,
    draw::svg::Svg,
    graph::{GraphEdge, GraphError, HexGrid, WaypointGraph},
    grid::{Cell, DistanceMap, Grid, GridError, Moves},
    import::{
        convex_polygon::ConvexPolygon,
        geometry::{Geometry, IndexError},
        volume::Volume,
    },
    leaves::{
        Chase, FaceTarget, Flee, HearNoise, InRange, Investigate, IsReachable, MoveTo, NavView,
        Patrol, PatrolWaypoints, SeeTarget, Senses, Walks,
    },
    math::point::{IntoPoint, Point},
    navmesh::{BakeWarning, LinkError, LinkKind, Navmesh, OffMeshLink, PolygonError},
    query::{
        debug_draw::{DebugDraw, Ink},
        level::{Level, Raycast},
        nav_query::UnknownDoor,
        options::{QueryOptions, WithOptions},
        path::Path,
        sliced::Search,
    },
    senses::{
        Collider, ColliderError, ColliderId, Colliders, Noise, Noises, Overlap, Physics, Slot,
        Target, Targets,
    },
    world::{AgentId, World},
};
#[cfg(feature = "baked")]
pub use crate::{bake::TileSet, navmesh::LoadError};
#[cfg(feature = "serde")]
pub use crate::{
    math::validation::InvalidValue,
    world::{RestoreError, SavedWorld},
};
