//! Saves and restores what the game has changed in a level.

use std::{any::Any, sync::Arc};

use serde::{Deserialize, Serialize};

use super::RestoreError;
use crate::{
    Baker, Grid, Level, Navmesh, UnknownDoor,
    bake::BakerEdits,
    graph::{GraphData, GraphState},
    grid::GridState,
    math::content_hash::ContentHash,
    navmesh::NavmeshState,
};

/// Each door's name, and whether it is open.
pub(super) type DoorStates = Vec<(String, bool)>;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) enum SavedLevel {
    /// That of a borrowed level, or of version 1.
    #[default]
    Unknown,
    Grid(GridState),
    Navmesh {
        state: NavmeshState,
        edits: Option<BakerEdits>,
        /// Of the polygons that the edits result in.
        shape: ContentHash,
    },
    Graph(GraphState),
}

pub(super) fn save_level<L: Level>(level: &L) -> (SavedLevel, DoorStates) {
    let level: &dyn Any = level.as_any().unwrap_or(&());
    if let Some(mesh) = level.downcast_ref::<Navmesh>() {
        let (state, edits) = (mesh.save_state(), BakerEdits::from_navmesh(mesh));
        let doors: DoorStates =
            mesh.doors().map(|(name, is_open)| (name.into(), is_open)).collect();
        return (SavedLevel::Navmesh { state, edits, shape: mesh.shape }, doors);
    }
    if let Some(graph) = level.downcast_ref::<Arc<GraphData>>() {
        return (SavedLevel::Graph(graph.save_state()), Vec::new());
    }
    let state = level.downcast_ref::<Grid<L::Point>>().map(Grid::save_state);
    (state.map_or(SavedLevel::Unknown, SavedLevel::Grid), Vec::new())
}

/// Changes nothing if it fails.
pub(super) fn restore_level<L: Level>(
    level: &mut L,
    saved: SavedLevel,
    doors: &DoorStates,
) -> Result<(), RestoreError> {
    if let Some(mesh) = level.as_any_mut().and_then(|it| it.downcast_mut::<Navmesh>()) {
        *mesh = restore_navmesh(mesh.clone(), saved, doors)?;
    } else if let Some((name, _)) = doors.first() {
        return Err(UnknownDoor { name: name.clone() }.into());
    } else if let Some(grid) = level.as_any_mut().and_then(|it| it.downcast_mut::<Grid<L::Point>>())
        && let SavedLevel::Grid(state) = &saved
    {
        grid.restore_state(state)?;
    } else if let Some(graph) =
        level.as_any_mut().and_then(|it| it.downcast_mut::<Arc<GraphData>>())
        && let SavedLevel::Graph(state) = saved
        && !Arc::make_mut(graph).restore_state(state)
    {
        return Err(RestoreError::OtherGraph);
    }
    Ok(())
}

fn restore_navmesh(
    mut mesh: Navmesh,
    saved: SavedLevel,
    doors: &DoorStates,
) -> Result<Navmesh, RestoreError> {
    if let SavedLevel::Navmesh { state, edits, shape } = saved {
        state.validate()?;
        // A navmesh that is not optimised has its baker's search table.
        let needs_table: bool = mesh.is_optimised && !state.is_optimised;
        let own_edits: Option<BakerEdits> = BakerEdits::from_navmesh(&mesh);
        if let Some(edits) = edits.filter(|it| needs_table || Some(it) != own_edits.as_ref()) {
            if let Some(baker) = Baker::from_navmesh(&mesh) {
                mesh = edits
                    .apply_to_baker(baker)
                    .map_err(|error| RestoreError::Bake(error.to_string()))?;
            } else if edits.get_part_count() > 0 && mesh.shape != shape {
                return Err(RestoreError::Parts(edits.get_part_count()));
            }
        }
        mesh.restore_state(state);
    }
    mesh.restore_doors(doors)?;
    Ok(mesh)
}
