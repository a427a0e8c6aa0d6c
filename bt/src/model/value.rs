use alloc::{borrow::ToOwned, boxed::Box, string::String, vec::Vec};
use core::fmt;

/// The type of a parameter, as tools see it.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "debug", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum ParamType {
    /// A [`Value::Bool`].
    Bool,
    /// A [`Value::Integer`] that the Rust type can hold.
    Integer {
        /// The type's least value.
        min: i128,
        /// The type's greatest value.
        max: i128,
    },
    /// A [`Value::Number`].
    Number,
    /// A [`Value::Number`] of seconds.
    Duration,
    /// A [`Value::Text`].
    Text,
    /// A [`Value::Text`] that is one of these names.
    Choice(Vec<String>),
    /// A [`Value::List`] of this many numbers.
    Vector(usize),
    /// A [`Value::List`] of any length.
    List(Box<ParamType>),
    /// A game's own type, such as `entity`, with the values of another. A variable of it binds only
    /// to parameters of the same name.
    Named(String, Box<ParamType>),
    /// What the game raises for one tick. It takes a signal and never a literal.
    Signal,
    /// Any type but a signal, the same for all such parameters of one node.
    Any,
}

impl ParamType {
    /// Its name in a tree file, such as `number`, `vector3` or `list<text>`.
    pub fn name(&self) -> String {
        match self {
            Self::Bool => "bool".into(),
            Self::Integer { .. } => "integer".into(),
            Self::Number => "number".into(),
            Self::Duration => "duration".into(),
            Self::Text => "text".into(),
            Self::Choice(_) => "choice".into(),
            Self::Vector(length) => alloc::format!("vector{length}"),
            Self::List(item) => alloc::format!("list<{}>", item.name()),
            Self::Named(name, _) => name.clone(),
            Self::Signal => "signal".into(),
            Self::Any => "any".into(),
        }
    }

    /// Whether a variable of this type can hold `value`.
    pub(crate) fn holds(&self, value: &Value) -> bool {
        match (self, value) {
            (Self::Named(_, ty), _) => ty.holds(value),
            (Self::Integer { min, max }, Value::Integer(number)) => (min..=max).contains(&number),
            (Self::Choice(names), Value::Text(name)) => names.contains(name),
            (Self::Vector(len), Value::List(items)) => {
                items.len() == *len && items.iter().all(|item| Self::Number.holds(item))
            }
            (Self::List(ty), Value::List(items)) => items.iter().all(|item| ty.holds(item)),
            (Self::Bool, Value::Bool(_))
            | (Self::Text, Value::Text(_))
            | (Self::Number | Self::Duration, Value::Number(_) | Value::Integer(_))
            | (Self::Signal, Value::Integer(_))
            | (Self::Any, _) => true,
            _ => false,
        }
    }
}

/// The value of a parameter, as tools see it.
#[derive(Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Value {
    /// True or false.
    Bool(bool),
    /// A whole number.
    Integer(i128),
    /// A number with a fraction.
    Number(f64),
    /// Text, or the name of a choice.
    Text(String),
    /// A list or a vector.
    List(Vec<Value>),
}

impl Value {
    /// The number, whole or not, if this is one.
    #[inline]
    pub fn as_number(&self) -> Option<f64> {
        match *self {
            // Converting an `i128` is a slow library call.
            Self::Integer(number) => {
                Some(i64::try_from(number).map_or_else(|_| widest(number), |number| number as f64))
            }
            Self::Number(number) => Some(number),
            _ => None,
        }
    }

    /// Whether every number in it is in the range. NaN never is.
    #[inline]
    pub(crate) fn is_within(&self, min: f64, max: f64) -> bool {
        let within = |number| {
            (number >= min || is_equal_as_f32(number, min))
                && (number <= max || is_equal_as_f32(number, max))
        };
        match self {
            Self::List(items) => items.iter().all(|item| item.is_within(min, max)),
            _ => self.as_number().is_none_or(within),
        }
    }

    /// As `==`, but NaN is itself.
    #[cfg(feature = "debug")]
    pub(crate) fn is_identical(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Number(a), Self::Number(b)) => a.to_bits() == b.to_bits(),
            (Self::List(a), Self::List(b)) => {
                a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.is_identical(b))
            }
            _ => self == other,
        }
    }

    /// Becomes this text, in the room that it has if it is text already.
    #[doc(hidden)]
    pub fn set_text(&mut self, new: &str) {
        match self {
            Self::Text(text) => new.clone_into(text),
            _ => *self = Self::Text(new.into()),
        }
    }

    /// The text, if this is text.
    pub fn as_text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Bool(value) => value.fmt(f),
            Self::Integer(value) => value.fmt(f),
            Self::Number(value) if *value as i64 as f64 == *value => value.fmt(f),
            // An `f32` widened to `f64` would show 0.1 as 0.10000000149011612.
            Self::Number(value) if f64::from(*value as f32) == *value => (*value as f32).fmt(f),
            Self::Number(value) => value.fmt(f),
            Self::Text(text) => write!(f, "{text:?}"),
            Self::List(items) => {
                let items = items.iter().map(|item| fmt::from_fn(move |f| item.fmt(f)));
                f.debug_list().entries(items).finish()
            }
        }
    }
}

#[cold]
#[inline(never)]
fn widest(number: i128) -> f64 {
    number as f64
}

/// Whether two numbers differ only in that one has been through an `f32`, as 0.1 then does.
#[inline]
fn is_equal_as_f32(a: f64, b: f64) -> bool {
    a == f64::from(b as f32) || b == f64::from(a as f32)
}

impl Clone for Value {
    #[inline]
    fn clone(&self) -> Self {
        match self {
            Self::Bool(flag) => Self::Bool(*flag),
            Self::Integer(number) => Self::Integer(*number),
            Self::Number(number) => Self::Number(*number),
            Self::Text(text) => Self::Text(text.clone()),
            Self::List(items) => Self::List(items.clone()),
        }
    }

    // Written out because the derived one allocates anew.
    #[inline]
    fn clone_from(&mut self, source: &Self) {
        match (self, source) {
            (Self::List(items), Self::List(new)) => items.clone_from(new),
            (this, Self::Text(new)) => this.set_text(new),
            (this, _) => *this = source.clone(),
        }
    }
}
