use crate::{Describe, Param, ParamType, Tick, Value};
use alloc::string::String;
use core::marker::PhantomData;

/// A leaf's parameter through which it writes a variable of a tree file.
///
/// If the file binds it to none, as in a tree built in code, writing does nothing.
///
/// ```
/// use bt::prelude::*;
///
/// /// Rolls a die.
/// #[derive(Action)]
/// struct Roll {
///     result: Output<u32>,
/// }
///
/// impl<Ctx> Action<Ctx> for Roll {
///     fn tick(&self, _: &mut Ctx, tick: &mut Tick<Self>) -> Status {
///         let pips = tick.rng().between(1.0, 7.0) as u32;
///         self.result.set(tick, &pips);
///         Status::Success
///     }
/// }
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Output<T> {
    variable: Option<usize>,
    ty: PhantomData<fn(T) -> T>,
}

impl<T> Default for Output<T> {
    fn default() -> Self {
        Self { variable: None, ty: PhantomData }
    }
}

impl<T: Param> Output<T> {
    /// Writes the variable.
    #[inline]
    pub fn set(&self, tick: &mut Tick<impl Describe>, value: &T) {
        if let (Some(index), Some(variables)) = (self.variable, &mut tick.env.variables)
            && let Some(variable) = variables.values.get_mut(index)
        {
            value.store(variable);
        }
    }

    /// What the variable holds now.
    #[inline]
    pub fn get(&self, tick: &Tick<impl Describe>) -> Option<T> {
        T::from_value(tick.env.variables.as_ref()?.values.get(self.variable?)?)
    }
}

impl<T: Param> Param for Output<T> {
    const OUTPUT: bool = true;

    fn param_type() -> ParamType {
        T::param_type()
    }

    fn to_value(&self) -> Value {
        Value::Text(String::new())
    }

    fn from_value(_: &Value) -> Option<Self> {
        None
    }

    fn create_output() -> Option<Self> {
        Some(Self::default())
    }

    fn link(&mut self, variable: usize) {
        self.variable = Some(variable);
    }
}
