//! From a file's bytes to those of each buffer view.

use std::{borrow::Cow, io};

use draco_gltf::meshopt::{MeshoptFilter, MeshoptMode, decode_buffer_view};

use super::{
    error::{GltfError, create_error, get_item},
    schema::{Document, Meshopt},
};

/// The limit on the total size of what is decoded, which a small file can declare to be any size.
const MAX_DECODED_BYTES: usize = 1 << 30;

/// The JSON of a file, and the binary chunk if it is a GLB that has one.
pub(super) fn split_container(contents: &[u8]) -> Result<(&[u8], Option<&[u8]>), GltfError> {
    fn split_chunk(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
        let length = u32::from_le_bytes(*bytes.first_chunk()?);
        bytes.get(8..)?.split_at_checked(length as usize)
    }
    if !contents.starts_with(b"glTF") {
        return Ok((contents, None));
    }
    let json = contents.get(12..).and_then(split_chunk);
    let (json, rest) = json.ok_or_else(|| GltfError::Syntax("the GLB is cut short".into()))?;
    Ok((json, split_chunk(rest).map(|(binary, _)| binary)))
}

/// Reads each buffer, and decompresses each view, when it is first needed.
pub(super) struct Buffers<'a> {
    document: &'a Document,
    buffers: Vec<Option<Cow<'a, [u8]>>>,
    decompressed_views: Vec<Option<Vec<u8>>>,
    read_file: &'a mut dyn FnMut(&str) -> io::Result<Vec<u8>>,
    pub remaining_bytes: usize,
}

impl<'a> Buffers<'a> {
    pub fn new(
        document: &'a Document,
        mut binary: Option<&'a [u8]>,
        read_file: &'a mut dyn FnMut(&str) -> io::Result<Vec<u8>>,
    ) -> Self {
        let buffers = document.buffers.iter();
        let buffers = buffers.map(|it| binary.take().filter(|_| it.uri.is_none()).map(Cow::from));
        Self {
            document,
            buffers: buffers.collect(),
            decompressed_views: vec![None; document.buffer_views.len()],
            read_file,
            remaining_bytes: MAX_DECODED_BYTES,
        }
    }

    /// Counts `count` elements of `size` bytes towards the limit on decoded data.
    pub fn reserve_bytes(&mut self, count: usize, size: usize) -> Result<(), String> {
        let remaining = self.remaining_bytes.checked_sub(count.saturating_mul(size));
        self.remaining_bytes = remaining.ok_or_else(|| {
            format!("its {count} elements take the decoded data over {MAX_DECODED_BYTES} bytes")
        })?;
        Ok(())
    }

    pub fn read_view(&mut self, index: usize) -> Result<&[u8], GltfError> {
        let view = get_item(&self.document.buffer_views, "buffer view", index)?;
        let Some(meshopt) = &view.extensions.meshopt else {
            return self.read_range(index, view.buffer.0, view.byte_offset.0, view.byte_length.0);
        };
        let bytes: Vec<u8> = match self.decompressed_views[index].take() {
            Some(bytes) => bytes,
            None => self.decompress_view(index, meshopt)?,
        };
        Ok(self.decompressed_views[index].insert(bytes))
    }

    fn decompress_view(&mut self, index: usize, meshopt: &Meshopt) -> Result<Vec<u8>, GltfError> {
        let Meshopt { buffer, byte_offset, byte_length, byte_stride, count, mode, filter } =
            meshopt;
        self.reserve_bytes(count.0, byte_stride.0)
            .map_err(|problem| create_error("buffer view", index, problem))?;
        let source: &[u8] = self.read_range(index, buffer.0, byte_offset.0, byte_length.0)?;
        let mut bytes: Vec<u8> = vec![0; count.0 * byte_stride.0];
        let result = MeshoptMode::from_name(mode).and_then(|mode| {
            let filter = MeshoptFilter::from_name(filter.as_deref().unwrap_or("NONE"))?;
            decode_buffer_view(&mut bytes, source, mode, filter, count.0, byte_stride.0)
        });
        result.map(|()| bytes).map_err(|error| create_error("buffer view", index, error))
    }

    /// A view that overruns its buffer is truncated, and fails only the accessors that it cuts.
    fn read_range(
        &mut self,
        view: usize,
        buffer: usize,
        offset: usize,
        length: usize,
    ) -> Result<&[u8], GltfError> {
        let bytes: &[u8] = (self.read_buffer(buffer)?.get(offset..)).ok_or_else(|| {
            create_error("buffer view", view, format!("byteOffset {offset} is outside its buffer"))
        })?;
        Ok(&bytes[..length.min(bytes.len())])
    }

    fn read_buffer(&mut self, index: usize) -> Result<&[u8], GltfError> {
        let uri = get_item(&self.document.buffers, "buffer", index)?.uri.as_deref();
        let bytes = match (self.buffers[index].take(), uri) {
            (Some(bytes), _) => bytes,
            (None, Some(uri)) => {
                self.read_uri(uri).map_err(|problem| create_error("buffer", index, problem))?.into()
            }
            (None, None) => {
                return Err(create_error("buffer", index, "it is missing or cut short"));
            }
        };
        Ok(self.buffers[index].insert(bytes))
    }

    fn read_uri(&mut self, uri: &str) -> Result<Vec<u8>, String> {
        if let Ok(url) = data_url::DataUrl::process(uri) {
            return url.decode_to_vec().map(|(bytes, _)| bytes).map_err(|error| error.to_string());
        }
        let name = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
        (self.read_file)(&name).map_err(|error| format!("{name:?}: {error}"))
    }
}
