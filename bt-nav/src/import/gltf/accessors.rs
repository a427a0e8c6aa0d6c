//! Decodes accessors, whether plain, quantised, sparse or compressed with Draco. Each is decoded
//! once, however many primitives share it.

use std::{collections::BTreeMap, rc::Rc};

use draco_core::{DecodeLimits, DecoderBuffer, Mesh, MeshDecoder};

use super::{
    buffers::Buffers,
    error::{GltfError, MAX_TRIANGLE_COUNT, create_error, get_item},
    schema::{Accessor, Document, Integer, Primitive},
};

/// Values of `componentType`.
const I8: usize = 5120;
const U8: usize = 5121;
const I16: usize = 5122;
const U16: usize = 5123;
const U32: usize = 5125;
const F32: usize = 5126;

/// The components of each element in turn.
pub(super) type Floats = Rc<[f32]>;

pub(super) struct Accessors<'a> {
    document: &'a Document,
    pub buffers: Buffers<'a>,
    /// By accessor, and by the buffer view of the Draco mesh that holds its data, if any.
    floats: BTreeMap<(usize, Option<usize>), Floats>,
    /// By accessor.
    indices: BTreeMap<usize, Rc<[u32]>>,
    /// By buffer view, each with its indices.
    draco_meshes: BTreeMap<usize, (Rc<Mesh>, Rc<[u32]>)>,
}

impl<'a> Accessors<'a> {
    pub fn new(document: &'a Document, buffers: Buffers<'a>) -> Self {
        let (floats, indices, draco_meshes) = Default::default();
        Self { document, buffers, floats, indices, draco_meshes }
    }

    /// The attribute of `primitive` with the given `semantic`, if it has one.
    pub fn read_attribute(
        &mut self,
        primitive: &Primitive,
        semantic: &str,
        width: usize,
    ) -> Result<Option<Floats>, GltfError> {
        let Some(&Integer(index)) = primitive.attributes.get(semantic) else {
            return Ok(None);
        };
        let draco = primitive.extensions.draco.as_ref();
        let source = draco.and_then(|it| Some((it.buffer_view.0, it.attributes.get(semantic)?.0)));
        self.read_floats_from(index, width, source).map(Some)
    }

    /// The accessor at `index`, whose elements must have `width` components.
    pub fn read_floats(&mut self, index: usize, width: usize) -> Result<Floats, GltfError> {
        self.read_floats_from(index, width, None)
    }

    /// The indices of `primitive`, if it has any.
    pub fn read_indices(&mut self, primitive: &Primitive) -> Result<Option<Rc<[u32]>>, GltfError> {
        if let Some(draco) = &primitive.extensions.draco {
            return Ok(Some(self.decode_draco_mesh(draco.buffer_view.0)?.1));
        }
        let Some(Integer(index)) = primitive.indices else {
            return Ok(None);
        };
        if !self.indices.contains_key(&index) {
            let accessor: &Accessor = get_item(&self.document.accessors, "accessor", index)?;
            if ![U8, U16, U32].contains(&accessor.component_type.0) {
                return Err(create_error("accessor", index, "indices must be unsigned integers"));
            }
            let indices: Vec<u32> = self.decode_accessor(index, 1, decode_unsigned)?;
            self.indices.insert(index, indices.into());
        }
        Ok(self.indices.get(&index).cloned())
    }

    /// `draco_source` is the buffer view of a compressed mesh, and the id of an attribute in it.
    fn read_floats_from(
        &mut self,
        index: usize,
        width: usize,
        draco_source: Option<(usize, usize)>,
    ) -> Result<Floats, GltfError> {
        let accessor: &Accessor = get_item(&self.document.accessors, "accessor", index)?;
        let expected: String = if width == 16 { "MAT4".into() } else { format!("VEC{width}") };
        if accessor.element_type != expected {
            let problem = format!("its type is {:?}; expected {expected:?}", accessor.element_type);
            return Err(create_error("accessor", index, problem));
        }
        let key = (index, draco_source.map(|(view, _)| view));
        if let Some(floats) = self.floats.get(&key) {
            return Ok(floats.clone());
        }
        let component_type: usize = accessor.component_type.0;
        let mut floats: Vec<f32> = match draco_source {
            Some((view, id)) => self.decode_draco_attribute(view, id, width)?,
            None => self.decode_accessor(index, width, |it| decode_float(it, component_type))?,
        };
        let ranges = [(I8, 127.0), (U8, 255.0), (I16, 32_767.0), (U16, 65_535.0)];
        if let Some((_, max)) =
            ranges.iter().find(|it| accessor.normalized && it.0 == component_type)
        {
            floats.iter_mut().for_each(|value| *value = (*value / max).max(-1.0));
        }
        Ok(self.floats.entry(key).or_insert(floats.into()).clone())
    }

    fn decode_accessor<T: Copy + Default>(
        &mut self,
        index: usize,
        width: usize,
        decode_component: impl Fn(&[u8]) -> T,
    ) -> Result<Vec<T>, GltfError> {
        let accessor: &Accessor = &self.document.accessors[index];
        let (count, size) = (accessor.count.0, get_component_size(index, accessor.component_type)?);
        self.buffers
            .reserve_bytes(count, width * size_of::<T>())
            .map_err(|problem| create_error("accessor", index, problem))?;
        let mut components: Vec<T> = match accessor.buffer_view {
            Some(view) => {
                let elements =
                    self.read_elements(index, [view, accessor.byte_offset], count, width * size)?;
                elements.flat_map(|element| element.chunks(size).map(&decode_component)).collect()
            }
            None => vec![T::default(); count * width],
        };
        if let Some(sparse) = &accessor.sparse {
            let index_size: usize = get_component_size(index, sparse.indices.component_type)?;
            let [indices, values] =
                [&sparse.indices, &sparse.values].map(|it| [it.buffer_view, it.byte_offset]);
            let sparse_count: usize = sparse.count.0.min(count);
            let targets = self.read_elements(index, indices, sparse_count, index_size)?;
            let targets: Vec<u32> = targets.map(decode_unsigned).collect();
            let elements = self.read_elements(index, values, sparse_count, width * size)?;
            for (target, element) in targets.into_iter().zip(elements) {
                let slots = components.chunks_mut(width).nth(target as usize).ok_or_else(|| {
                    create_error(
                        "accessor",
                        index,
                        format!("sparse index {target} is not below {count}"),
                    )
                })?;
                slots
                    .iter_mut()
                    .zip(element.chunks(size))
                    .for_each(|(slot, it)| *slot = decode_component(it));
            }
        }
        Ok(components)
    }

    /// The `size` bytes of each of `count` elements, from an offset in a buffer view.
    fn read_elements(
        &mut self,
        accessor: usize,
        [Integer(view), Integer(offset)]: [Integer; 2],
        count: usize,
        size: usize,
    ) -> Result<impl Iterator<Item = &[u8]>, GltfError> {
        let stride =
            get_item(&self.document.buffer_views, "buffer view", view)?.byte_stride.0.max(size);
        let bytes: &[u8] = (self.buffers.read_view(view)?.get(offset..))
            .filter(|bytes| {
                count <= bytes.len().checked_sub(size).map_or(0, |rest| rest / stride + 1)
            })
            .ok_or_else(|| {
                create_error("accessor", accessor, "it runs past the end of its data")
            })?;
        Ok(bytes.chunks(stride).take(count).map(move |element| &element[..size]))
    }

    fn decode_draco_attribute(
        &mut self,
        view: usize,
        id: usize,
        width: usize,
    ) -> Result<Vec<f32>, GltfError> {
        let (mesh, _) = self.decode_draco_mesh(view)?;
        let attribute = (mesh.attribute_by_unique_id(id as u32))
            .ok_or_else(|| format!("its Draco mesh has no attribute {id}"));
        (self.buffers.reserve_bytes(mesh.num_points(), width * size_of::<f32>()))
            .and_then(|()| Ok(attribute?.read_f32s(mesh.num_points(), width)))
            .map_err(|problem| create_error("buffer view", view, problem))
    }

    fn decode_draco_mesh(&mut self, view: usize) -> Result<(Rc<Mesh>, Rc<[u32]>), GltfError> {
        if !self.draco_meshes.contains_key(&view) {
            let limits = DecodeLimits::default()
                .with_max_faces(MAX_TRIANGLE_COUNT)
                .with_max_points(3 * MAX_TRIANGLE_COUNT)
                .with_max_decoded_bytes(self.buffers.remaining_bytes as u64);
            let mut source = DecoderBuffer::new(self.buffers.read_view(view)?).with_limits(limits);
            let mut mesh = Mesh::new();
            (MeshDecoder::new().decode(&mut source, &mut mesh))
                .map_err(|error| format!("invalid Draco data: {error}"))
                .and_then(|()| {
                    self.buffers.reserve_bytes(mesh.num_faces(), 2 * size_of::<[u32; 3]>())
                })
                .map_err(|problem| create_error("buffer view", view, problem))?;
            let indices: Rc<[u32]> = mesh.faces().iter().flatten().map(|point| point.0).collect();
            self.draco_meshes.insert(view, (Rc::new(mesh), indices));
        }
        Ok(self.draco_meshes[&view].clone())
    }
}

fn get_component_size(accessor: usize, component_type: Integer) -> Result<usize, GltfError> {
    match component_type.0 {
        I8 | U8 => Ok(1),
        I16 | U16 => Ok(2),
        U32 | F32 => Ok(4),
        other => {
            Err(create_error("accessor", accessor, format!("componentType {other} is unknown")))
        }
    }
}

fn decode_unsigned(bytes: &[u8]) -> u32 {
    bytes.iter().rfold(0, |value, &byte| value << 8 | u32::from(byte))
}

fn decode_float(bytes: &[u8], component_type: usize) -> f32 {
    let bits: u32 = decode_unsigned(bytes);
    match component_type {
        F32 => f32::from_bits(bits),
        I8 => f32::from(bits as i8),
        I16 => f32::from(bits as i16),
        _ => bits as f32,
    }
}
