//! Finds the islands that are too small to keep. An island can extend over several tiles, and is
//! followed only until it is known to be large enough.

use std::collections::BTreeMap;

use crate::{
    collections::sparse_grid::GridKey,
    navmesh::{Exit, Polygon, get_neighbour_key},
};

/// A tile, and the index of a polygon in it.
type PolygonKey = (GridKey, u32);

pub(super) struct IslandFilter<F> {
    /// Gives the polygons of a tile, and their exits.
    get_tile: F,
    min_area: f64,
    /// Whether each polygon is kept, or `None` while its island is being measured.
    results: BTreeMap<PolygonKey, Option<bool>>,
}

impl<'a, F: Fn(GridKey) -> Option<(&'a [Polygon], &'a [Exit])>> IslandFilter<F> {
    pub fn new(get_tile: F, min_area: f32) -> Self {
        Self { get_tile, min_area: min_area.into(), results: BTreeMap::new() }
    }

    pub fn is_kept(&mut self, seed: PolygonKey) -> bool {
        if let Some(&Some(is_kept)) = self.results.get(&seed) {
            return is_kept;
        }
        let mut island: Vec<PolygonKey> = vec![seed];
        self.results.insert(seed, None);
        let (mut area, mut measured_count, mut is_kept) = (0.0_f64, 0_usize, false);
        while !is_kept && let Some(&(key, index)) = island.get(measured_count) {
            measured_count += 1;
            let Some((polygons, exits)) = (self.get_tile)(key) else {
                continue;
            };
            area += f64::from(polygons[index as usize].area());
            is_kept = area >= self.min_area;
            let exits: &[Exit] = &exits[exits.partition_point(|exit| exit.from < index)..];
            for exit in exits.iter().take_while(|exit| exit.from == index) {
                let next: PolygonKey = (get_neighbour_key(key, exit.slot.into()), exit.to);
                let result: Option<bool> = *self.results.entry(next).or_insert_with(|| {
                    island.push(next);
                    None
                });
                is_kept |= result == Some(true);
            }
        }
        self.results.extend(island.into_iter().map(|polygon| (polygon, Some(is_kept))));
        is_kept
    }
}
