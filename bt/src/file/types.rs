//! The types of variables: their names, and what binds to what.

use super::{Catalog, limits, names::same_name};
use crate::{ParamType, Value};
use alloc::{boxed::Box, string::String, vec, vec::Vec};

const INTEGER: ParamType = ParamType::Integer { min: i64::MIN as i128, max: i64::MAX as i128 };

impl ParamType {
    /// The value of a variable that is declared with no default: zero, empty or the first choice.
    pub fn zero(&self) -> Value {
        match self {
            Self::Bool | Self::Signal | Self::Any => Value::Bool(false),
            Self::Integer { min, max } => Value::Integer(0.max(*min).min(*max)),
            Self::Number | Self::Duration => Value::Number(0.0),
            Self::Text => Value::Text(String::new()),
            Self::Choice(names) => Value::Text(names.first().cloned().unwrap_or_default()),
            Self::Vector(length) => Value::List(vec![Value::Number(0.0); *length]),
            Self::List(_) => Value::List(Vec::new()),
            Self::Named(_, values) => values.zero(),
        }
    }

    /// Whether a parameter of this type can be bound to a variable of that one. An input takes
    /// some types that an output does not.
    pub fn binds(&self, variable: &Self, output: bool) -> bool {
        match (self, variable) {
            (Self::Any, _) => *variable != Self::Signal,
            (Self::Integer { .. }, Self::Integer { .. }) => true,
            (Self::Number, Self::Integer { .. } | Self::Duration)
            | (Self::Duration, Self::Number) => !output,
            (Self::List(item), Self::List(other)) => item.binds(other, true),
            (Self::Named(name, _), Self::Named(other, _)) => name == other,
            _ => self == variable,
        }
    }

    pub(super) fn is_numeric(&self) -> bool {
        matches!(self, Self::Integer { .. } | Self::Number | Self::Duration)
    }
}

impl Catalog {
    /// The usual types of a variable, then the game's own. Each can also be in a list.
    pub fn variable_types(&self) -> impl Iterator<Item = ParamType> {
        use ParamType::{Bool, Duration, Number, Text, Vector};
        let usual = [Bool, INTEGER, Number, Duration, Text, Vector(2), Vector(3), Vector(4)];
        usual.into_iter().chain(self.types.iter().cloned())
    }

    /// The type that a variable has if it is declared with this [name](ParamType::name).
    pub fn variable_type(&self, name: &str) -> Option<ParamType> {
        let (mut name, mut lists) = (name, 0);
        while let Some(item) = name.strip_prefix("list<").and_then(|rest| rest.strip_suffix('>')) {
            (name, lists) = (item, lists + 1);
        }
        let length = name.strip_prefix("vector").and_then(|length| length.parse().ok());
        let vector = length.filter(|length| (1..=limits::VECTOR).contains(length));
        let item = (vector.map(ParamType::Vector))
            .or_else(|| self.variable_types().find(|ty| same_name(&ty.name(), name)))?;
        (lists <= limits::LIST_DEPTH)
            .then(|| (0..lists).fold(item, |item, _| ParamType::List(Box::new(item))))
    }
}
