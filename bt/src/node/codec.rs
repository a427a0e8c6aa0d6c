//! One node's state, to and from bytes.

use alloc::{format, string::String, vec::Vec};
use serde::{Serialize, de::DeserializeOwned};

/// How a state type is saved. A node's `save` option provides it.
pub struct Codec<T> {
    pub(crate) encode: fn(&T) -> Result<Vec<u8>, String>,
    pub(crate) decode: fn(&[u8]) -> Result<T, String>,
}

#[doc(hidden)]
pub const fn codec<T: Serialize + DeserializeOwned>() -> Codec<T> {
    Codec { encode: encode_state, decode: decode_state }
}

/// Marks a state that is encoded as RON. No CBOR item starts with this byte.
const RON_PREFIX: u8 = 0xff;
const CBOR_NULL: u8 = 0xf6;

/// Encodes a node's state as CBOR, unless that changes it: CBOR has one null for `None`, `Some(None)`
/// and `Some(())`. RON distinguishes those, but supports fewer of serde's attributes.
fn encode_state<T: Serialize + DeserializeOwned>(state: &T) -> Result<Vec<u8>, String> {
    let bytes: Vec<u8> = encode(state)?;
    if bytes.contains(&CBOR_NULL)
        && let Ok(text) = ron::to_string(state)
        && decode::<T>(&bytes).ok().and_then(|decoded| ron::to_string(&decoded).ok()).as_ref()
            != Some(&text)
    {
        match ron::from_str::<T>(&text) {
            Ok(_) => return Ok([&[RON_PREFIX], text.as_bytes()].concat()),
            Err(error) if text.contains("Some(None)") => {
                return Err(format!(
                    "it holds `Some(None)`, and a type that cannot be saved beside that: {}",
                    error.code
                ));
            }
            // The texts may differ only in the order of a hash map.
            Err(_) => {}
        }
    }
    Ok(bytes)
}

fn decode_state<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    match bytes {
        [RON_PREFIX, text @ ..] => {
            ron::de::from_bytes(text).map_err(|error| format!("{}", error.code))
        }
        _ => decode(bytes),
    }
}

pub fn encode<T: Serialize>(value: &T) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    match ciborium::into_writer(value, &mut bytes) {
        Ok(()) => Ok(bytes),
        Err(ciborium::ser::Error::Value(reason)) => Err(reason),
        Err(error) => Err(format!("{error}")),
    }
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    ciborium::from_reader(bytes).map_err(|error| match error {
        ciborium::de::Error::Semantic(_, reason) => reason,
        ciborium::de::Error::Syntax(offset) => format!("invalid CBOR at byte {offset}"),
        ciborium::de::Error::Io(_) => "it is truncated".into(),
        ciborium::de::Error::RecursionLimitExceeded => "it is nested too deeply".into(),
    })
}

/// A state's bytes, if the node holds that state.
pub type Encoded = Option<serde_bytes::ByteBuf>;
