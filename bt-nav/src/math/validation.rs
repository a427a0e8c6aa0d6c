//! Range checks for the values in a saved world.

use std::{fmt::Debug, ops::RangeInclusive};

use glam::Vec3;

/// A field of a saved world is out of range.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{field}` is {value}; expected a value in {range}")]
#[non_exhaustive]
pub struct InvalidValue {
    /// The path of the field, such as `agents[2].settings.radius`.
    pub field: String,
    /// Its value.
    pub value: String,
    /// The values that it may have.
    pub range: String,
}

impl InvalidValue {
    /// Prefixes the field with the element at `index` of `collection`.
    pub(crate) fn in_element(self, collection: &str, index: usize) -> Self {
        Self { field: format!("{collection}[{index}].{}", self.field), ..self }
    }
}

pub(crate) fn check_range<T: PartialOrd + Debug>(
    field: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<(), InvalidValue> {
    range.contains(&value).then_some(()).ok_or_else(|| InvalidValue {
        field: field.into(),
        value: format!("{value:?}"),
        range: format!("{range:?}"),
    })
}

/// Checks that no component of `vector` is greater than `limit` in magnitude.
pub(crate) fn check_vector(field: &str, vector: Vec3, limit: f32) -> Result<(), InvalidValue> {
    vector.to_array().into_iter().try_for_each(|value| check_range(field, value, -limit..=limit))
}

/// Checks that `position` is finite. One that is far from any level only makes a move fail.
pub(crate) fn check_position(field: &str, position: Vec3) -> Result<(), InvalidValue> {
    check_vector(field, position, f32::MAX)
}
