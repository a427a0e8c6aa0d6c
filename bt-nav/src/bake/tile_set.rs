use std::{collections::BTreeMap, sync::Arc};

use glam::IVec2;

use super::{
    BakeError, BakeSettings,
    assembler::Assembler,
    tile_file::{DecodedTile, decode_tile},
};
use crate::{
    LoadError, Navmesh,
    navmesh::{Coverage, TileRange, WallGroup, Walls},
};

/// The loaded tiles of a level that streams from files, without its source geometry. Needs the
/// `baked` feature.
///
/// As a [`Baker`](crate::Baker) does, it makes navmeshes for [`Navmesh::update`], and can work on
/// another thread.
///
/// ```
/// use bt_nav::{BakeSettings, Baker, Geometry, Level, TileSet};
///
/// let settings = BakeSettings::default();
/// let baker = Baker::new(&Geometry::new().floor([1.0, 1.0], [24.0, 9.0], 0.0), &settings)?;
/// let files = [baker.bake_tile([0, 0])?, baker.bake_tile([1, 0])?];
///
/// let mut tiles = TileSet::new(&settings)?;
/// tiles.insert(&files[0])?;
/// let mut mesh = tiles.build_navmesh()?;
/// assert!(!mesh.is_reachable([2.0, 0.0, 5.0], [22.0, 0.0, 5.0]));
///
/// tiles.insert(&files[1])?;
/// mesh.update(tiles.build_navmesh()?);
/// assert!(mesh.is_reachable([2.0, 0.0, 5.0], [22.0, 0.0, 5.0]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[doc(alias = "streaming", alias = "addTile")]
pub struct TileSet {
    settings: BakeSettings,
    assembler: Assembler,
    /// By coordinates.
    tiles: BTreeMap<[i32; 2], LoadedTile>,
    /// The extent of the whole level, as far as any tile has told it.
    level: TileRange,
}

#[derive(Clone, Debug)]
struct LoadedTile {
    walls: Arc<WallGroup>,
    doors: Vec<u32>,
}

impl TileSet {
    /// A set with no tiles, for those that were baked with `settings`. Small islands are dropped
    /// and links are generated when tiles are joined, so those settings may differ from the bake's.
    pub fn new(settings: &BakeSettings) -> Result<Self, BakeError> {
        settings.validate()?;
        let (assembler, tiles) = Default::default();
        Ok(Self { settings: settings.clone(), assembler, tiles, level: TileRange::EMPTY })
    }

    /// Loads the `contents` of a file from [`Baker::bake_tile`](crate::Baker::bake_tile), in place
    /// of any tile at its coordinates, and returns those.
    pub fn insert(&mut self, contents: impl AsRef<[u8]>) -> Result<IVec2, LoadError> {
        let DecodedTile { coordinates, level, polygons, walls } =
            decode_tile(contents.as_ref(), &self.settings, &mut self.assembler.doors)?;
        let doors = polygons.iter().map(|it| it.label.door).chain(walls.iter().map(|it| it.1));
        let doors: Vec<u32> = doors.filter(|&door| door != 0).collect();
        self.tiles.insert(
            coordinates.into(),
            LoadedTile { walls: Arc::new(WallGroup::new(walls)), doors },
        );
        self.assembler.insert_tile(coordinates, polygons, &self.settings);
        (self.level, self.assembler.may_open) = (self.level.unite(level), true);
        Ok(coordinates)
    }

    /// Whether the tile at `coordinates` is loaded; see [`BakeSettings::find_tile`].
    pub fn contains(&self, coordinates: impl Into<IVec2>) -> bool {
        self.assembler.has_tile(coordinates.into())
    }

    /// Unloads each tile for whose coordinates `is_kept` is false.
    #[doc(alias = "remove", alias = "unload")]
    pub fn retain(&mut self, is_kept: impl FnMut(IVec2) -> bool) {
        self.assembler.retain_tiles(is_kept, &self.settings);
        self.tiles.retain(|&coordinates, _| self.assembler.has_tile(coordinates.into()));
    }

    /// The navmesh of the loaded tiles. Only the first comes [optimised](Navmesh::optimise).
    pub fn build_navmesh(&mut self) -> Result<Navmesh, BakeError> {
        self.assembler
            .doors
            .retain(self.tiles.values().flat_map(|tile| tile.doors.iter().copied()));
        let walls = Walls::of(self.tiles.values().map(|tile| tile.walls.clone()));
        let mut mesh: Navmesh = self.assembler.join_tiles(walls, &self.settings)?;
        self.assembler.publish_navmesh(&mut mesh);
        mesh.coverage = Some(Arc::new(Coverage {
            tile_size: self.settings.get_tile_size(),
            level: self.level,
            loaded: self.tiles.keys().map(|&it| TileRange::from_tile(it.into())).collect(),
            has_unknown_doors: true,
        }));
        Ok(mesh)
    }
}
