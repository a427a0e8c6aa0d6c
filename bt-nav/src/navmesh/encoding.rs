//! What the files of navmeshes and of tiles share: eight bytes that identify the kind of file, the
//! version and a CRC-32 of the rest as little-endian `u32`s, and then a body in postcard's format.

use glam::{IVec2, Vec2, Vec3};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{Doors, Label, OffMeshConnection, Polygon, Wall, ready::MAX_CORNERS};
use crate::math::point::is_usable;

/// Differences between cells, and their products, must not overflow.
const MAX_CELL: u32 = 1 << 29;

/// Why a baked file could not be loaded.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// The file does not begin as a baked one does.
    #[error("this is not a baked navmesh")]
    NotANavmesh,
    /// The file does not begin as that of a tile does.
    #[error("this is not a baked navmesh tile")]
    NotATile,
    /// The file is of a version that this one cannot read.
    #[error("the baked navmesh is of version {0}, which this program cannot read; bake it again")]
    Version(u32),
    /// The file is not as it was written.
    #[error("the baked navmesh is damaged or cut short: {0}")]
    Damaged(&'static str),
    /// The tile was baked with another value of this setting than its [`TileSet`](crate::TileSet)
    /// has.
    #[error("the tile was baked with another {0} than that of the tile set")]
    Setting(&'static str),
}

pub(crate) fn encode_file(magic: &[u8; 8], version: u32, body: &impl Serialize) -> Vec<u8> {
    let body: Vec<u8> = postcard::to_vec(body).expect("plain data always serialises");
    [&magic[..], &version.to_le_bytes(), &crc32fast::hash(&body).to_le_bytes(), &body].concat()
}

/// Returns the version and the verified body of a file, given what follows its first eight bytes.
pub(crate) fn split_file(bytes: &[u8], max_version: u32) -> Result<(u32, &[u8]), LoadError> {
    let (version, rest) = split_integer(bytes)?;
    if !(1..=max_version).contains(&version) {
        return Err(LoadError::Version(version));
    }
    let (checksum, body) = split_integer(rest)?;
    ensure(checksum == crc32fast::hash(body), "its checksum is wrong")?;
    Ok((version, body))
}

/// Returns the value at the start of `body`, and the bytes after it.
pub(crate) fn decode_body<T: DeserializeOwned>(body: &[u8]) -> Result<(T, &[u8]), LoadError> {
    postcard::take_from_bytes(body).or(Err(LoadError::Damaged("it cannot be decoded")))
}

fn split_integer(bytes: &[u8]) -> Result<(u32, &[u8]), LoadError> {
    let (integer, rest) =
        bytes.split_first_chunk().ok_or(LoadError::Damaged("its header is incomplete"))?;
    Ok((u32::from_le_bytes(*integer), rest))
}

pub(crate) fn ensure(condition: bool, problem: &'static str) -> Result<(), LoadError> {
    condition.then_some(()).ok_or(LoadError::Damaged(problem))
}

/// Translates between a navmesh's door numbers and a file's, which count from 1 with no gaps.
pub(crate) struct DoorMap(Vec<u32>);

impl DoorMap {
    /// From the numbers in `source` to those of the same names in `target`.
    pub fn for_encoding(source: &Doors, target: &Doors) -> Self {
        let mut numbers: Vec<u32> = Vec::new();
        for (name, number) in source.iter() {
            numbers.resize(number as usize, 0);
            numbers.push(target.find_number(name).unwrap_or(0));
        }
        Self(numbers)
    }

    /// From the numbers of a file that lists `names` to those in `doors`, which gains the new
    /// names.
    pub fn for_decoding<'a>(names: impl Iterator<Item = &'a str>, doors: &mut Doors) -> Self {
        Self([0].into_iter().chain(names.map(|name| doors.get_or_insert(Some(name)))).collect())
    }

    pub fn encode_number(&self, number: u32) -> u32 {
        self.0.get(number as usize).copied().unwrap_or(0)
    }

    pub fn decode_number(&self, number: u32) -> Result<u32, LoadError> {
        self.0.get(number as usize).copied().ok_or(LoadError::Damaged("a door is missing"))
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredPolygon {
    corners: Vec<([f32; 2], [i32; 2])>,
    surface: Vec<[[f32; 3]; 3]>,
    label: (u8, u32),
}

impl StoredPolygon {
    pub fn encode(polygon: &Polygon, doors: &DoorMap) -> Self {
        let corners = polygon.outline.iter().zip(polygon.cells.iter());
        Self {
            corners: corners.map(|(&at, &cell)| (at.into(), cell.into())).collect(),
            surface: polygon.surface.iter().map(|triangle| triangle.map(Into::into)).collect(),
            label: (polygon.label.area, doors.encode_number(polygon.label.door)),
        }
    }

    pub fn decode(&self, doors: &DoorMap) -> Result<Polygon, LoadError> {
        let Self { corners, surface, label: (area, door) } = self;
        let is_corner = |&([x, z], cell): &([f32; 2], [i32; 2])| {
            is_usable(Vec3::new(x, 0.0, z)) && cell.iter().all(|n| n.unsigned_abs() < MAX_CELL)
        };
        let is_valid: bool = (3..=MAX_CORNERS).contains(&corners.len())
            && corners.iter().all(is_corner)
            && !surface.is_empty()
            && surface.as_flattened().iter().all(|&vertex| is_usable(vertex.into()));
        ensure(is_valid, "a polygon is malformed")?;
        Ok(Polygon::new(
            corners.iter().map(|corner| Vec2::from(corner.0)).collect(),
            corners.iter().map(|corner| IVec2::from(corner.1)).collect(),
            surface.iter().map(|triangle| triangle.map(Vec3::from)).collect(),
            Label { area: *area, door: doors.decode_number(*door)? },
        ))
    }
}

/// A triangle that blocks sight, and its door.
#[derive(Serialize, Deserialize)]
pub(crate) struct StoredWall([[f32; 3]; 3], u32);

impl StoredWall {
    pub fn encode((vertices, door): Wall, doors: &DoorMap) -> Self {
        Self(vertices.map(Into::into), doors.encode_number(door))
    }

    pub fn decode(&self, doors: &DoorMap) -> Result<Wall, LoadError> {
        let vertices: [Vec3; 3] = self.0.map(Vec3::from);
        ensure(vertices.into_iter().all(is_usable), "a wall is malformed")?;
        Ok((vertices, doors.decode_number(self.1)?))
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredLink {
    ends: [[f32; 3]; 2],
    is_two_way: bool,
    label: (u8, u32),
}

impl StoredLink {
    pub fn encode(connection: &OffMeshConnection, doors: &DoorMap) -> Self {
        Self {
            ends: connection.requested_ends.map(Into::into),
            is_two_way: connection.is_two_way,
            label: (connection.label.area, doors.encode_number(connection.label.door)),
        }
    }

    pub fn decode(&self, number: u32, doors: &DoorMap) -> Result<OffMeshConnection, LoadError> {
        let ends: [Vec3; 2] = self.ends.map(Vec3::from);
        ensure(ends.into_iter().all(is_usable), "a link is malformed")?;
        let label = Label { area: self.label.0, door: doors.decode_number(self.label.1)? };
        Ok(OffMeshConnection::new(number, ends, self.is_two_way, label))
    }
}
