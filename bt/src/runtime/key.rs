use super::VariableError;
use crate::node::Variables;
use crate::{Brain, Context, Param, Signal, Value};
use core::{fmt, marker::PhantomData};

/// The name and type by which the game reads and writes a variable of a tree file.
///
/// It belongs to no tree, so it outlasts reloads and can be a constant: see [`Brain::set`].
pub struct Key<'n, T>(&'n str, PhantomData<fn(T) -> T>);

impl<'n, T> Key<'n, T> {
    /// The key of the variable that the main tree declares with this name.
    pub const fn new(name: &'n str) -> Self {
        Self(name, PhantomData)
    }
}

impl<T> Clone for Key<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Key<'_, T> {}

impl<T> fmt::Debug for Key<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Key").field(&self.0).finish()
    }
}

impl<C: Context> Brain<C> {
    /// The value of a variable.
    ///
    /// # Errors
    /// If the tree has no such variable of this type.
    pub fn get<T: Param>(&self, key: Key<T>) -> Result<T, VariableError> {
        let index = self.get_program().variables.find::<T>(key.0)?[0];
        let value = &self.values()[index];
        T::from_value(value).ok_or_else(|| VariableError::Misfit {
            name: key.0.into(),
            value: value.clone(),
            rust_type: core::any::type_name::<T>(),
        })
    }

    /// Writes a variable. A node that is running keeps the value that it started with, unless it
    /// is declared `live`.
    ///
    /// # Errors
    /// If the tree has no such variable of this type.
    pub fn set<T: Param>(&mut self, key: Key<T>, value: T) -> Result<(), VariableError> {
        self.update::<T>(key.0, |variables, index| value.store(&mut variables.values[index]))
    }

    /// Raises a signal. It holds throughout the next tick, whenever that comes, and no longer.
    ///
    /// # Errors
    /// If the tree has no such signal.
    #[doc(alias = "event")]
    pub fn signal(&mut self, name: &str) -> Result<(), VariableError> {
        self.env.needs_cleanup = true;
        self.update::<Signal>(name, Variables::raise_signal)
    }

    /// The value of each of [`Outline::variables`](crate::Outline::variables).
    pub fn values(&self) -> &[Value] {
        self.env.variables.as_ref().map_or(&[], |variables| &variables.values)
    }

    /// Writes a variable by its index, if the value fits. Any value raises a signal.
    #[cfg(feature = "debug")]
    pub(crate) fn set_value(&mut self, index: usize, value: Value) {
        let declared = self.block.get_shared().data.outline.variables().get(index);
        match (declared.map(|variable| &variable.ty), &mut self.env.variables) {
            (Some(crate::ParamType::Signal), Some(variables)) => {
                variables.raise_signal(index);
                self.env.needs_cleanup = true;
            }
            (Some(ty), Some(variables)) if ty.holds(&value) => variables.values[index] = value,
            _ => {}
        }
    }

    /// Calls `change` with the index of each variable that is called `name`.
    fn update<T: Param>(
        &mut self,
        name: &str,
        change: impl Fn(&mut Variables, usize),
    ) -> Result<(), VariableError> {
        let indices: &[usize] = self.block.get_shared().data.variables.find::<T>(name)?;
        if let Some(variables) = &mut self.env.variables {
            indices.iter().for_each(|&index| change(variables, index));
        }
        Ok(())
    }
}
