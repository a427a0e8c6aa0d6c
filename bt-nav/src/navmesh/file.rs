//! The baked file of a whole navmesh.
//!
//! The body of version 1 is a [`Contents`]. Version 2 appends a [`LinkTable`] and optionally a
//! [`StoredBase`]. It is written only if a link is wide, generated or removed, or there is a base.
//!
//! Search tables are not stored. They take a small part of a bake's time to make, and so they can
//! improve without outdating anyone's files.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Doors, LoadError, Navmesh, OffMeshConnection, Polygon, Tolerance, Wall, Walls,
    encoding::{
        DoorMap, StoredLink, StoredPolygon, StoredWall, decode_body, encode_file, ensure,
        split_file,
    },
    off_mesh::GENERATED_BIT,
    stored_base::StoredBase,
};

const MAGIC: &[u8; 8] = b"BTNAVMSH";

#[derive(Serialize, Deserialize)]
struct Contents {
    margin: f32,
    floor_gap: f32,
    is_optimised: bool,
    /// By number: the name, and whether it is closed.
    doors: Vec<(String, bool)>,
    polygons: Vec<StoredPolygon>,
    links: Vec<StoredLink>,
    walls: Vec<StoredWall>,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct LinkTable {
    /// For each of [`Contents::links`].
    numbers: Vec<u32>,
    next_number: u32,
    removed: Vec<u32>,
}

impl LinkTable {
    /// The table that version 1 implies.
    fn from_count(count: usize) -> Self {
        Self {
            numbers: (0..count as u32).collect(),
            next_number: count as u32,
            removed: Vec::new(),
        }
    }
}

impl Navmesh {
    /// The contents of a baked file, with the walls, links and the state of the doors. Needs the
    /// `baked` feature.
    ///
    /// ```
    /// use bt_nav::{Geometry, Navmesh};
    ///
    /// let baked = Navmesh::bake(&Geometry::new().floor([0.0, 0.0], [9.0, 9.0], 0.0), &Default::default())?;
    /// let loaded = Navmesh::from_bytes(baked.to_bytes())?;
    /// assert_eq!(loaded.area(), baked.area());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "save")]
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut stored_doors = Doors::default();
        self.doors.iter().for_each(|(name, _)| _ = stored_doors.get_or_insert(Some(name)));
        let doors = DoorMap::for_encoding(&self.doors, &stored_doors);
        let contents = Contents {
            margin: self.tolerance.margin,
            floor_gap: self.tolerance.floor_gap,
            is_optimised: self.is_optimised,
            doors: self
                .doors
                .iter()
                .map(|(name, it)| (name.into(), self.doors.is_closed(it)))
                .collect(),
            polygons: self
                .network
                .get_polygons()
                .map(|it| StoredPolygon::encode(it, &doors))
                .collect(),
            links: self.links.connections.iter().map(|it| StoredLink::encode(it, &doors)).collect(),
            walls: self.walls.iter().map(|wall| StoredWall::encode(wall, &doors)).collect(),
        };
        let table = LinkTable {
            numbers: self.links.connections.iter().map(|connection| connection.number).collect(),
            next_number: self.next_link_number,
            removed: self.removed_links.iter().copied().collect(),
        };
        match StoredBase::encode(self, &doors) {
            Some(base) => encode_file(MAGIC, 2, &(contents, table, base)),
            None if table == LinkTable::from_count(contents.links.len()) => {
                encode_file(MAGIC, 1, &contents)
            }
            None => encode_file(MAGIC, 2, &(contents, table)),
        }
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote, on any platform. Needs the `baked` feature.
    #[doc(alias = "load")]
    pub fn from_bytes(contents: impl AsRef<[u8]>) -> Result<Self, LoadError> {
        let rest: &[u8] = contents.as_ref().strip_prefix(MAGIC).ok_or(LoadError::NotANavmesh)?;
        let (version, body) = split_file(rest, 2)?;
        let (contents, rest): (Contents, &[u8]) = decode_body(body)?;
        let (table, rest): (LinkTable, &[u8]) = match version {
            1 => (LinkTable::from_count(contents.links.len()), &[]),
            _ => decode_body(rest)?,
        };
        let base: Option<StoredBase> =
            if rest.is_empty() { None } else { Some(decode_body(rest)?.0) };
        contents.decode(table, base)
    }
}

impl Contents {
    fn decode(self, table: LinkTable, base: Option<StoredBase>) -> Result<Navmesh, LoadError> {
        let Self { margin, floor_gap, .. } = self;
        ensure(margin.is_finite() && floor_gap.is_finite(), "a tolerance is not finite")?;
        let mut doors = Doors::default();
        let numbers = DoorMap::for_decoding(self.doors.iter().map(|door| &*door.0), &mut doors);
        for (number, &(_, is_closed)) in (1..).zip(&self.doors) {
            doors.set_closed(numbers.decode_number(number)?, is_closed);
        }
        let polygons: Vec<Polygon> =
            self.polygons.iter().map(|it| it.decode(&numbers)).collect::<Result<_, _>>()?;
        let walls: Vec<Wall> =
            self.walls.iter().map(|it| it.decode(&numbers)).collect::<Result<_, _>>()?;
        let is_table_valid: bool = table.numbers.len() == self.links.len()
            && table.numbers.is_sorted_by_key(|&number| number < GENERATED_BIT)
            && table.next_number < GENERATED_BIT;
        ensure(is_table_valid, "its link numbers are malformed")?;
        let links = self
            .links
            .iter()
            .zip(table.numbers)
            .map(|(link, number)| link.decode(number, &numbers));
        let connections: Vec<OffMeshConnection> = links.collect::<Result<_, _>>()?;
        let mut mesh = Navmesh::from_single_tile(polygons, doors, Tolerance { margin, floor_gap })
            .or(Err(LoadError::Damaged("its polygons overlap")))?;
        mesh.next_link_number = table.next_number;
        mesh.removed_links = Arc::new(table.removed.into_iter().collect());
        let mut mesh: Navmesh = mesh.with_connections(&connections);
        if self.is_optimised {
            mesh.optimise();
        } else if let Some(base) = base {
            mesh.table = base.decode(&mesh, &numbers)?;
        }
        Ok(mesh.within(Walls::new(walls)))
    }
}
