//! The baked file of one tile.

use std::collections::BTreeSet;

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::{BakeError, BakeSettings, Baker, part::Part, tile, tiling};
use crate::{
    LoadError,
    navmesh::{
        Doors, Polygon, TileRange, Wall,
        encoding::{
            DoorMap, StoredPolygon, StoredWall, decode_body, encode_file, ensure, split_file,
        },
    },
};

const MAGIC: &[u8; 8] = b"BTNAVTIL";
const VERSION: u32 = 1;

/// No tile within 100 km of the origin has a greater coordinate, at any cell size.
const MAX_COORDINATE: u32 = 1 << 20;

#[derive(Serialize, Deserialize)]
struct Contents {
    /// The values of [`get_tile_settings`].
    settings: [f32; 5],
    coordinates: [i32; 2],
    /// The minimum and the maximum tile of the whole level.
    level: [[i32; 2]; 2],
    /// By number.
    doors: Vec<String>,
    polygons: Vec<StoredPolygon>,
    walls: Vec<StoredWall>,
}

/// The settings that must be equal for tiles to fit together.
fn get_tile_settings(settings: &BakeSettings) -> [(&'static str, f32); 5] {
    [
        ("agent_radius", settings.agent_radius),
        ("agent_height", settings.agent_height),
        ("max_step", settings.max_step),
        ("max_slope", settings.max_slope),
        ("cell_size", settings.cell_size),
    ]
}

impl Baker {
    /// The coordinates of each tile that is worth [baking to bytes](Self::bake_tile), within the
    /// [loaded](Self::set_loaded) part of the level. Needs the `baked` feature.
    pub fn find_tiles(&self) -> Result<Vec<IVec2>, BakeError> {
        let (parts, mut keys) = (self.get_parts().collect::<Vec<&Part>>(), BTreeSet::new());
        for &range in &self.loaded {
            tiling::collect_tiles(
                range,
                &parts,
                |face| face.is_walkable,
                &self.settings,
                &mut keys,
            )?;
        }
        // A wall between two pieces of ground blocks sight, even in a tile that has no ground.
        let ground = keys.iter().map(|&[z, x]| TileRange::from_tile(IVec2::new(x, z)));
        let ground: TileRange = ground.fold(TileRange::EMPTY, TileRange::unite);
        for range in self.loaded.iter().filter_map(|range| range.intersect(&ground)) {
            tiling::collect_tiles(
                range,
                &parts,
                |face| !face.is_walkable,
                &self.settings,
                &mut keys,
            )?;
        }
        Ok(keys.into_iter().map(|[z, x]| IVec2::new(x, z)).collect())
    }

    /// Bakes one tile to the contents of a file for a [`TileSet`](crate::TileSet), with its doors
    /// and the triangles that block sight. Needs the `baked` feature.
    ///
    /// It keeps nothing, so a level of any size can be exported, on any number of threads.
    pub fn bake_tile(&self, coordinates: impl Into<IVec2>) -> Result<Vec<u8>, BakeError> {
        let (coordinates, parts) = (coordinates.into(), self.get_parts().collect::<Vec<&Part>>());
        let level: TileRange = self.compute_level_range();
        let polygons: Vec<Polygon> = match level.contains(coordinates) {
            true => tile::bake_tile(coordinates, &parts, &self.settings)?,
            false => Vec::new(),
        };
        let rectangle =
            TileRange::from_tile(coordinates).get_rectangle(self.settings.get_tile_size());
        let mut walls: Vec<Wall> = Vec::new();
        for group in parts.iter().map(|part| &part.walls) {
            let indices: Vec<u32> =
                group.tree.find_overlapping(tiling::extrude_rectangle(rectangle));
            walls.extend(indices.into_iter().map(|index| group.walls[index as usize]));
        }

        let mut tile_doors = Doors::default();
        for number in polygons.iter().map(|it| it.label.door).chain(walls.iter().map(|it| it.1)) {
            tile_doors.get_or_insert(self.assembler.doors.get_name(number));
        }
        let doors = DoorMap::for_encoding(&self.assembler.doors, &tile_doors);
        let contents = Contents {
            settings: get_tile_settings(&self.settings).map(|(_, value)| value),
            coordinates: coordinates.into(),
            level: [level.min.into(), level.max.into()],
            doors: tile_doors.iter().map(|(name, _)| name.into()).collect(),
            polygons: polygons.iter().map(|it| StoredPolygon::encode(it, &doors)).collect(),
            walls: walls.into_iter().map(|wall| StoredWall::encode(wall, &doors)).collect(),
        };
        Ok(encode_file(MAGIC, VERSION, &contents))
    }
}

pub(super) struct DecodedTile {
    pub coordinates: IVec2,
    pub level: TileRange,
    pub polygons: Vec<Polygon>,
    pub walls: Vec<Wall>,
}

/// Adds the tile's doors to `doors`, whose numbers the result uses.
pub(super) fn decode_tile(
    bytes: &[u8],
    settings: &BakeSettings,
    doors: &mut Doors,
) -> Result<DecodedTile, LoadError> {
    let (_, body) = split_file(bytes.strip_prefix(MAGIC).ok_or(LoadError::NotATile)?, VERSION)?;
    let contents: Contents = decode_body(body)?.0;
    let mut pairs = get_tile_settings(settings).into_iter().zip(contents.settings);
    if let Some(((name, _), _)) = pairs.find(|((_, expected), actual)| expected != actual) {
        return Err(LoadError::Setting(name));
    }
    let is_in_range: bool =
        contents.coordinates.iter().all(|it| it.unsigned_abs() <= MAX_COORDINATE);
    ensure(is_in_range, "its coordinates are out of range")?;
    let doors = DoorMap::for_decoding(contents.doors.iter().map(String::as_str), doors);
    Ok(DecodedTile {
        coordinates: contents.coordinates.into(),
        level: TileRange { min: contents.level[0].into(), max: contents.level[1].into() },
        polygons: contents.polygons.iter().map(|it| it.decode(&doors)).collect::<Result<_, _>>()?,
        walls: contents.walls.iter().map(|it| it.decode(&doors)).collect::<Result<_, _>>()?,
    })
}
