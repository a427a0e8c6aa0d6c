//! Only vertices and faces matter to a bake, so they are read here. `tobj` would name no line in
//! an error, and misreads byte order marks, trailing comments and concave faces.

use earcut::{Earcut, utils3d::project3d_to_2d};
use glam::Vec3;

use crate::{
    ConvexPolygon, Geometry,
    import::text::{lines, quoted},
};

/// Splitting a face takes quadratic time at worst.
const MAX_CORNERS: usize = 10_000;
const MAX_MEBIBYTES: usize = 256;
const MAX_TRIANGLES: usize = 5_000_000;

/// Why an OBJ file could not be read. Lines count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ObjError {
    /// A statement is malformed.
    #[error("line {line}: {problem}")]
    #[non_exhaustive]
    Statement {
        /// Where the statement starts.
        line: usize,
        /// What is wrong with it.
        problem: String,
    },
    /// The text holds no `f` statement.
    #[error("no faces found: is this a Wavefront OBJ file?")]
    NoFaces,
    /// It is larger than any level for navigation need be.
    #[error("the file is past the limit of {MAX_MEBIBYTES} MiB or {MAX_TRIANGLES} triangles")]
    TooLarge,
}

impl Geometry {
    /// Reads the contents of a Wavefront OBJ file. Needs the `obj` feature.
    ///
    /// Faces may be concave. Everything but vertices and faces is skipped.
    ///
    /// ```
    /// let obj = "v 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nf 1 2 3 4";
    /// assert_eq!(bt_nav::Geometry::from_obj(obj)?.triangles().len(), 2);
    /// # Ok::<(), bt_nav::ObjError>(())
    /// ```
    pub fn from_obj(contents: impl AsRef<[u8]>) -> Result<Self, ObjError> {
        let faces = faces(contents.as_ref())?;
        Ok(faces.iter().flat_map(|face| triangulate(face)).fold(Self::new(), Self::triangle))
    }
}

impl ConvexPolygon {
    /// Reads each face of a Wavefront OBJ file as one polygon, for
    /// [`Navmesh::from_polygons`](crate::Navmesh::from_polygons). Needs the `obj` feature.
    pub fn from_obj(contents: impl AsRef<[u8]>) -> Result<Vec<Self>, ObjError> {
        Ok(faces(contents.as_ref())?.into_iter().map(Self::new).collect())
    }
}

fn faces(contents: &[u8]) -> Result<Vec<Vec<Vec3>>, ObjError> {
    if contents.len() > MAX_MEBIBYTES << 20 {
        return Err(ObjError::TooLarge);
    }
    let (text, ..) = encoding_rs::UTF_8.decode(contents);
    let (mut vertices, mut faces, mut triangles) = (Vec::new(), Vec::new(), 0);
    for (line, statement) in statements(&text) {
        let at_line = |problem| ObjError::Statement { line, problem };
        let mut words = statement.split_whitespace();
        match words.next() {
            Some("v") => vertices.push(vertex(words).map_err(at_line)?),
            Some("f") => {
                let corners = face(words, &vertices).map_err(at_line)?;
                triangles += corners.len() - 2;
                faces.push(corners);
            }
            _ => {}
        }
        if triangles > MAX_TRIANGLES {
            return Err(ObjError::TooLarge);
        }
    }
    if faces.is_empty() { Err(ObjError::NoFaces) } else { Ok(faces) }
}

/// Numbered lines without their comments. One that ends in a backslash goes on in the next.
fn statements(text: &str) -> impl Iterator<Item = (usize, String)> {
    let mut lines =
        lines(text).map(|(n, line)| (n, line.split('#').next().unwrap_or(line).trim_end()));
    std::iter::from_fn(move || {
        let (number, line) = lines.next()?;
        let mut statement = line.to_owned();
        while statement.ends_with('\\') {
            statement.pop();
            statement.extend([" ", lines.next().map_or("", |(_, line)| line)]);
        }
        Some((number, statement))
    })
}

fn vertex<'a>(mut words: impl Iterator<Item = &'a str>) -> Result<Vec3, String> {
    let mut coordinate = || {
        let word = words.next().ok_or("a vertex needs three coordinates")?;
        let number = word.parse::<f32>().ok().filter(|number| number.is_finite());
        number.ok_or_else(|| format!("{} is not a finite number such as -1.5", quoted(word)))
    };
    Ok(Vec3::new(coordinate()?, coordinate()?, coordinate()?))
}

fn face<'a>(
    mut words: impl Iterator<Item = &'a str>,
    vertices: &[Vec3],
) -> Result<Vec<Vec3>, String> {
    let count = vertices.len();
    let corner = |word: &str| {
        let number = word.split('/').next().unwrap_or(word);
        let index = match number.parse::<isize>() {
            Ok(from_end @ ..0) => count.checked_add_signed(from_end),
            Ok(from_start) => from_start.unsigned_abs().checked_sub(1),
            Err(_) => return Err(format!("{} is not a vertex number", quoted(word))),
        };
        let vertex = index.and_then(|index| vertices.get(index).copied());
        vertex.ok_or_else(|| format!("no vertex {number} among the {count} before this face"))
    };
    let corners = words.by_ref().take(MAX_CORNERS).map(corner).collect::<Result<Vec<_>, _>>()?;
    match corners.len() + words.count() {
        3..=MAX_CORNERS => Ok(corners),
        n => Err(format!("a face needs 3 to {MAX_CORNERS} corners, but has {n}")),
    }
}

/// Keeps the face's winding: the projection and the triangles both run anticlockwise.
fn triangulate(corners: &[Vec3]) -> Vec<[Vec3; 3]> {
    if let &[a, b, c] = corners {
        return vec![[a, b, c]];
    }
    let points: Vec<_> = corners.iter().map(|c| c.as_dvec3().to_array()).collect();
    let (mut flat, mut indices) = (Vec::new(), Vec::<usize>::new());
    if project3d_to_2d(&points, points.len(), &mut flat) {
        Earcut::new().earcut(flat, &[], &mut indices);
    }
    let (triangles, _) = indices.as_chunks::<3>();
    triangles.iter().map(|t| t.map(|i| corners[i])).collect()
}
