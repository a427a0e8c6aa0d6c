use crate::{ParamType, Value};
use alloc::{boxed::Box, string::String, vec::Vec};
use core::time::Duration;

/// A type that a node's parameter can have.
///
/// Numbers, `bool`, `String`, `Duration`, arrays of `f32` and `Vec`s of any of these have it.
/// So do glam's vectors, with the `glam` feature, which `bt-nav` turns on.
/// An enum without fields derives it, and so does a wrapper such as `struct Entity(u64)`. Either
/// can then be the type of a variable in a tree file.
///
/// ```
/// use bt::{Param, Value};
///
/// #[derive(Param, Clone)]
/// enum Gait {
///     Walk,
///     FlatOut,
/// }
///
/// assert_eq!(Gait::FlatOut.to_value(), Value::Text("flat-out".into()));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a node's parameter",
    note = "mark the field `#[param(skip)]`, or derive or implement `Param` for its type"
)]
pub trait Param: Clone {
    #[doc(hidden)]
    const OUTPUT: bool = false;

    /// How tools should edit it.
    fn param_type() -> ParamType;

    /// The value as tools see it.
    fn to_value(&self) -> Value;

    /// The reverse of [`to_value`](Self::to_value), or `None` if the value does not fit.
    fn from_value(value: &Value) -> Option<Self>;

    /// Writes it to a variable. Override this to reuse what the variable has allocated.
    #[inline]
    fn store(&self, variable: &mut Value) {
        *variable = self.to_value();
    }

    /// Reads it from a variable, if that fits. Override this to reuse what `self` has allocated.
    #[inline]
    fn assign(&mut self, variable: &Value) {
        if let Some(value) = Self::from_value(variable) {
            *self = value;
        }
    }

    /// Whether a variable of this type can be reached as `Self`.
    #[doc(hidden)]
    fn is(ty: &ParamType) -> bool {
        use ParamType::{Duration, Integer, Number};
        match (Self::param_type(), ty) {
            (Integer { .. }, Integer { .. }) | (Number, Duration) => true,
            (own, _) => own == *ty,
        }
    }

    /// An unbound value, if this type is an output.
    #[doc(hidden)]
    fn create_output() -> Option<Self> {
        None
    }

    /// Receives the index of the variable that the parameter is bound to.
    #[doc(hidden)]
    fn link(&mut self, _variable: usize) {}
}

macro_rules! params {
    ($($($ty:ty),+: $param_type:expr, |$this:ident| $to:expr, |$value:ident| $from:expr;)+) => {$($(
        impl Param for $ty {
            fn param_type() -> ParamType {
                $param_type
            }

            #[inline]
            fn to_value(&self) -> Value {
                let $this = self;
                $to
            }

            #[inline]
            fn from_value($value: &Value) -> Option<Self> {
                $from
            }
        }
    )+)+};
}

params! {
    bool: ParamType::Bool,
        |flag| Value::Bool(*flag),
        |value| if let Value::Bool(flag) = *value { Some(flag) } else { None };
    u8, u16, u32, u64, usize, i8, i16, i32, i64, isize:
        ParamType::Integer { min: Self::MIN as i128, max: Self::MAX as i128 },
        |number| Value::Integer(*number as i128),
        |value| if let Value::Integer(number) = *value { number.try_into().ok() } else { None };
    f32, f64: ParamType::Number,
        |number| Value::Number(*number as _),
        |value| value.as_number().map(|number| number as Self);
    Duration: ParamType::Duration,
        |duration| Value::Number(duration.as_secs_f64()),
        |value| Self::try_from_secs_f64(value.as_number()?).ok();
}

impl Param for String {
    fn param_type() -> ParamType {
        ParamType::Text
    }

    fn to_value(&self) -> Value {
        Value::Text(self.clone())
    }

    fn from_value(value: &Value) -> Option<Self> {
        value.as_text().map(Into::into)
    }

    fn store(&self, variable: &mut Value) {
        variable.set_text(self);
    }

    fn assign(&mut self, variable: &Value) {
        if let Value::Text(text) = variable {
            self.clone_from(text);
        }
    }
}

/// A parameter of any type, for nodes that treat all alike.
impl Param for Value {
    fn param_type() -> ParamType {
        ParamType::Any
    }

    fn to_value(&self) -> Value {
        self.clone()
    }

    fn from_value(value: &Value) -> Option<Self> {
        Some(value.clone())
    }

    fn store(&self, variable: &mut Value) {
        variable.clone_from(self);
    }

    fn assign(&mut self, variable: &Value) {
        self.clone_from(variable);
    }
}

impl<T: Param> Param for Vec<T> {
    fn param_type() -> ParamType {
        ParamType::List(Box::new(T::param_type()))
    }

    fn to_value(&self) -> Value {
        Value::List(self.iter().map(T::to_value).collect())
    }

    fn from_value(value: &Value) -> Option<Self> {
        let Value::List(items) = value else { return None };
        items.iter().map(T::from_value).collect()
    }

    fn store(&self, variable: &mut Value) {
        store_list(self, variable);
    }

    fn assign(&mut self, variable: &Value) {
        let Value::List(items) = variable else { return };
        self.truncate(items.len());
        self.iter_mut().zip(items).for_each(|(own, item)| own.assign(item));
        self.extend(items[self.len()..].iter().filter_map(T::from_value));
    }

    fn is(ty: &ParamType) -> bool {
        matches!(ty, ParamType::List(item) if T::is(item))
    }
}

impl<const N: usize> Param for [f32; N] {
    fn param_type() -> ParamType {
        ParamType::Vector(N)
    }

    fn to_value(&self) -> Value {
        self.to_vec().to_value()
    }

    fn from_value(value: &Value) -> Option<Self> {
        let Value::List(items) = value else { return None };
        let mut vector = [0.0; N];
        for (own, item) in vector.iter_mut().zip(items.as_array::<N>()?) {
            *own = f32::from_value(item)?;
        }
        Some(vector)
    }

    fn store(&self, variable: &mut Value) {
        store_list(self, variable);
    }
}

#[cfg(feature = "glam")]
macro_rules! as_arrays {
    ($($vector:ident: $length:literal),+) => {$(
        impl Param for glam::$vector {
            fn param_type() -> ParamType {
                ParamType::Vector($length)
            }

            fn to_value(&self) -> Value {
                self.to_array().to_value()
            }

            fn from_value(value: &Value) -> Option<Self> {
                Param::from_value(value).map(Self::from_array)
            }

            fn store(&self, variable: &mut Value) {
                self.to_array().store(variable);
            }
        }
    )+};
}

#[cfg(feature = "glam")]
as_arrays!(Vec2: 2, Vec3: 3, Vec4: 4);

fn store_list<T: Param>(list: &[T], variable: &mut Value) {
    let mut items = match core::mem::replace(variable, Value::Bool(false)) {
        Value::List(items) => items,
        _ => Vec::new(),
    };
    items.resize(list.len(), Value::Bool(false));
    list.iter().zip(&mut items).for_each(|(own, item)| own.store(item));
    *variable = Value::List(items);
}
