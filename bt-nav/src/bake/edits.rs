//! What a baker has changed in a level, in the form in which a world saves it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{BakeError, Baker, PartId};
use crate::{Geometry, Navmesh, navmesh::TileRange};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct BakerEdits {
    parts: Vec<(PartId, Arc<Geometry>)>,
    next_part: PartId,
    loaded: Vec<TileRange>,
}

impl BakerEdits {
    /// There are none for a navmesh that no baker has made.
    pub fn from_navmesh(navmesh: &Navmesh) -> Option<Self> {
        let Baker { parts, next_part, loaded, .. } = Baker::get_source(navmesh)?;
        let parts = parts.iter().map(|(&id, (_, geometry))| (id, geometry.clone())).collect();
        Some(Self { parts, next_part: *next_part, loaded: loaded.clone() })
    }

    pub fn get_part_count(&self) -> usize {
        self.parts.len()
    }

    /// Gives `baker` these edits in place of its own, and bakes the tiles in which they differ.
    pub fn apply_to_baker(mut self, mut baker: Baker) -> Result<Navmesh, BakeError> {
        self.parts.sort_by_key(|&(id, _)| id);
        let is_saved = |id: PartId, geometry: &Arc<Geometry>| {
            self.parts
                .binary_search_by_key(&id, |part| part.0)
                .is_ok_and(|it| self.parts[it].1 == *geometry)
        };
        let obsolete = baker.parts.iter().filter(|(id, (_, geometry))| !is_saved(**id, geometry));
        for id in obsolete.map(|(&id, _)| id).collect::<Vec<PartId>>() {
            baker.remove(id);
        }
        baker.next_part = self.next_part;
        for (id, geometry) in self.parts {
            baker.next_part = baker.next_part.max(id.get_successor());
            if !baker.parts.contains_key(&id) {
                baker.insert_part(id, geometry)?;
            }
        }
        baker.set_loaded_ranges(self.loaded);
        baker.bake()
    }
}
