use std::{
    any::Any,
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
#[cfg(feature = "parallel")]
use rayon::prelude::*;

use super::{BakeError, BakeSettings, assembler::Assembler, diagnosis, part::Part, tile, tiling};
use crate::{
    BakeWarning, Geometry, Navmesh,
    navmesh::{Coverage, SearchTable, Source, TileRange, Walls},
};

/// Names what one call of [`Baker::add`] added. It is never used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct PartId(u64);

impl PartId {
    pub(super) fn get_successor(self) -> Self {
        Self(self.0.saturating_add(1))
    }
}

/// A level that changes. It keeps its geometry and its baked tiles, and bakes again only those
/// tiles that a change touches.
///
/// It never touches the game's navmesh, so it can work on another thread.
/// [`Navmesh::update`] then swaps the result in between two frames.
///
/// ```
/// use bt_nav::{Baker, Geometry, Level, Volume};
///
/// let hall = Geometry::new().floor([0.0, 0.0], [20.0, 3.0], 0.0);
/// let mut baker = Baker::new(&hall, &Default::default())?;
/// let mut mesh = baker.bake()?;
/// let (from, to) = ([1.0, 0.0, 1.5], [19.0, 0.0, 1.5]);
///
/// let barrel = baker.add(&Geometry::new().obstacle(Volume::cylinder([9.0, 0.0, 1.5], 1.0, 1.2)))?;
/// mesh.update(baker.bake()?);
/// assert!(!mesh.is_reachable(from, to));
///
/// baker.remove(barrel);
/// mesh.update(baker.bake()?);
/// assert!(mesh.is_reachable(from, to));
/// # Ok::<(), bt_nav::BakeError>(())
/// ```
#[derive(Clone, Debug)]
#[doc(alias = "TileCache", alias = "dynamic", alias = "streaming")]
pub struct Baker {
    pub(super) settings: BakeSettings,
    /// The geometry that it began with.
    base: Arc<Part>,
    warnings: Arc<[BakeWarning]>,
    /// What has been added, each with its geometry.
    pub(super) parts: BTreeMap<PartId, (Arc<Part>, Arc<Geometry>)>,
    pub(super) next_part: PartId,
    /// None of its tiles is out of date.
    pub(super) assembler: Assembler,
    /// Where tiles may be missing.
    pending: Vec<TileRange>,
    pub(super) loaded: Vec<TileRange>,
    /// Once it is built, the search table of the base alone, if that is suited to one. Changed
    /// navmeshes use it and no later one, so that their searches do not depend on their history.
    base_table: Option<Option<Arc<SearchTable>>>,
}

impl Source for Baker {}

impl Baker {
    /// Checks the settings, and the part of the level that never goes. It bakes nothing yet.
    pub fn new(geometry: &Geometry, settings: &BakeSettings) -> Result<Self, BakeError> {
        settings.validate()?;
        let mut assembler = Assembler::default();
        let base = Part::new(geometry, true, settings, &mut assembler.doors)?;
        if base.get_faces().next().is_none() {
            return Err(BakeError::Empty);
        }
        let warnings: Vec<BakeWarning> = diagnosis::find_warnings(&base, settings);
        warnings.iter().for_each(|warning| log::warn!("{warning}"));
        Ok(Self {
            settings: settings.clone(),
            base: Arc::new(base),
            warnings: warnings.into(),
            parts: BTreeMap::new(),
            next_part: PartId(1),
            assembler,
            pending: vec![TileRange::ALL],
            loaded: vec![TileRange::ALL],
            base_table: None,
        })
    }

    /// The baker as it was when it made `navmesh`, with the same parts and [`PartId`]s. Use it to
    /// go on changing a level after a rollback or a restore. It bakes nothing.
    ///
    /// There is none for a navmesh that was loaded from bytes or tiles, or made from polygons.
    ///
    /// ```
    /// use bt_nav::{Baker, Geometry, Navmesh, Volume};
    ///
    /// let mut mesh = Navmesh::bake(&Geometry::new().floor([0.0, 0.0], [9.0, 9.0], 0.0), &Default::default())?;
    /// let (mut baker, area) = (Baker::from_navmesh(&mesh).unwrap(), mesh.area());
    /// baker.add(&Geometry::new().obstacle(Volume::cylinder([4.0, 0.0, 4.0], 1.0, 1.0)))?;
    /// mesh.update(baker.bake()?);
    /// assert!(mesh.area() < area);
    /// # Ok::<(), bt_nav::BakeError>(())
    /// ```
    pub fn from_navmesh(navmesh: &Navmesh) -> Option<Self> {
        let mut baker: Self = Self::get_source(navmesh)?.clone();
        baker.assembler.baseline = Some(navmesh.create_baseline());
        Some(baker)
    }

    pub(super) fn get_source(navmesh: &Navmesh) -> Option<&Self> {
        (navmesh.source.as_deref()? as &dyn Any).downcast_ref()
    }

    /// Adds triangles, [obstacles](Geometry::obstacle), areas or doors. To move them, remove them
    /// and add them again.
    pub fn add(&mut self, geometry: &Geometry) -> Result<PartId, BakeError> {
        let id: PartId = self.next_part;
        self.insert_part(id, Arc::new(geometry.clone()))?;
        self.next_part = id.get_successor();
        Ok(id)
    }

    pub(super) fn insert_part(
        &mut self,
        id: PartId,
        geometry: Arc<Geometry>,
    ) -> Result<(), BakeError> {
        // The doors of a part that is refused are dropped with the other unused ones.
        let part = Part::new(&geometry, false, &self.settings, &mut self.assembler.doors)?;
        self.assembler.may_open |= !part.only_blocks();
        self.invalidate_tiles(&part);
        self.parts.insert(id, (Arc::new(part), geometry));
        Ok(())
    }

    /// Takes away what was added, and tells whether it was still there.
    pub fn remove(&mut self, id: PartId) -> bool {
        let part = self.parts.remove(&id).inspect(|(part, _)| self.invalidate_tiles(part));
        self.assembler.may_open |= part.is_some();
        part.is_some()
    }

    /// Streams the level: from now on the navmesh has only the tiles that touch these rectangles,
    /// each given by two opposite corners as `[x, z]`. Other tiles are dropped, and are baked when
    /// they are next wanted. A tile is 64 cells wide.
    pub fn set_loaded(&mut self, rectangles: impl IntoIterator<Item = [impl Into<Vec2>; 2]>) {
        let size: f64 = self.settings.get_tile_size();
        let ranges =
            rectangles.into_iter().map(|it| TileRange::from_corners(it.map(Into::into), size));
        self.set_loaded_ranges(ranges.collect());
    }

    pub(super) fn set_loaded_ranges(&mut self, loaded: Vec<TileRange>) {
        if loaded != self.loaded {
            let is_loaded = |tile: IVec2| loaded.iter().any(|range| range.contains(tile));
            self.assembler.retain_tiles(is_loaded, &self.settings);
            self.pending.clone_from(&loaded);
            (self.loaded, self.assembler.may_open) = (loaded, true);
        }
    }

    /// The navmesh of the level as it is now. After an error, remove the cause and bake again.
    ///
    /// Only the first navmesh comes [optimised](Navmesh::optimise), since that takes time in
    /// proportion to the whole level.
    pub fn bake(&mut self) -> Result<Navmesh, BakeError> {
        self.bake_tiles(&|_| {})?;
        self.assemble()
    }

    /// The base, and then what has been added.
    pub(super) fn get_parts(&self) -> impl Iterator<Item = &Part> {
        [&self.base].into_iter().chain(self.parts.values().map(|(part, _)| part)).map(|it| &**it)
    }

    /// The tiles within the bounds of all geometry.
    pub(super) fn compute_level_range(&self) -> TileRange {
        let bounds = self.get_parts().filter_map(Part::get_bounds);
        let ranges = bounds
            .map(|it| TileRange::from_corners(it.map(Vec3::xz), self.settings.get_tile_size()));
        ranges.fold(TileRange::EMPTY, TileRange::unite)
    }

    fn invalidate_tiles(&mut self, part: &Part) {
        if let Some(bounds) = part.get_bounds() {
            let range: TileRange = tiling::find_affected_tiles(bounds, &self.settings);
            self.assembler.invalidate_range(range, &self.settings);
            self.pending.push(range);
        }
    }

    /// Calls `report_tile` with the total after each tile.
    pub(super) fn bake_tiles(
        &mut self,
        report_tile: &(dyn Fn(usize) + Sync),
    ) -> Result<(), BakeError> {
        let (settings, parts) = (&self.settings, self.get_parts().collect::<Vec<&Part>>());
        let mut keys: BTreeSet<[i32; 2]> = BTreeSet::new();
        for range in
            self.pending.iter().flat_map(|a| self.loaded.iter().filter_map(|b| a.intersect(b)))
        {
            tiling::collect_tiles(range, &parts, |face| face.is_walkable, settings, &mut keys)?;
        }
        let tiles = keys.into_iter().map(|[z, x]| IVec2::new(x, z));
        let tiles: Vec<IVec2> = tiles.filter(|&tile| !self.assembler.has_tile(tile)).collect();
        #[cfg(feature = "parallel")]
        let each_tile = tiles.par_iter();
        #[cfg(not(feature = "parallel"))]
        let each_tile = tiles.iter();
        let results = each_tile.map(|&coordinates| {
            tile::bake_tile(coordinates, &parts, settings).inspect(|_| report_tile(tiles.len()))
        });
        // Collected in order, so that neither the mesh nor the error depends on the threads.
        for (&coordinates, polygons) in tiles.iter().zip(results.collect::<Vec<_>>()) {
            self.assembler.insert_tile(coordinates, polygons?, &self.settings);
        }
        self.pending.clear();
        Ok(())
    }

    /// Builds it if the first navmesh had parts, or was not of the whole level.
    fn get_base_table(&mut self) -> Option<Arc<SearchTable>> {
        if self.base_table.is_none() {
            let mut baker: Self = self.clone();
            self.parts.keys().for_each(|&id| _ = baker.remove(id));
            baker.assembler.baseline = None;
            self.base_table = Some(baker.bake().ok().and_then(|mesh| mesh.get_table()));
        }
        self.base_table.clone()?
    }

    pub(super) fn assemble(&mut self) -> Result<Navmesh, BakeError> {
        let used_doors: Vec<u32> = self.get_parts().flat_map(Part::get_doors).collect();
        self.assembler.doors.retain(used_doors.into_iter());
        let walls = Walls::of(self.get_parts().map(|part| part.walls.clone()));
        let mut mesh: Navmesh = self.assembler.join_tiles(walls, &self.settings)?;
        let is_whole: bool = self.loaded == [TileRange::ALL];
        // A level may be streamed out or destroyed, but one that starts whole and empty is a
        // mistake.
        if mesh.network.get_polygon_count() == 0 && self.assembler.baseline.is_none() && is_whole {
            return Err(diagnosis::explain_empty_navmesh(&self.base, &self.settings));
        }
        self.assembler.publish_navmesh(&mut mesh);
        if is_whole && !mesh.is_optimised {
            let may_be_shorter: bool = self.parts.values().any(|(part, _)| part.has_faces());
            mesh.set_table(self.get_base_table(), may_be_shorter);
        } else if is_whole && self.parts.is_empty() {
            self.base_table = Some(mesh.get_table());
        }
        mesh.warnings = self.warnings.clone();
        mesh.coverage = (!is_whole).then(|| {
            Arc::new(Coverage {
                tile_size: self.settings.get_tile_size(),
                level: self.compute_level_range(),
                loaded: self.loaded.clone(),
                has_unknown_doors: false,
            })
        });
        let mut source: Self = self.clone();
        source.assembler.baseline = None;
        mesh.source = Some(Arc::new(source));
        Ok(mesh)
    }
}
