//! What all brains of a tree share about its variables.

use crate::model::spelling::{letters, same_name};
use crate::node::{Environment, Variables};
use crate::{Param, ParamType, Value, Variable};
use alloc::{boxed::Box, collections::BTreeMap, string::String, vec::Vec};

/// Why a variable or signal cannot be reached.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say what the fields are")]
pub enum VariableError {
    /// The tree does not declare it. `help` suggests a name that is near.
    #[error("the tree declares no `{name}`{}", help.as_ref().map_or(String::new(), |help| alloc::format!("; {help}")))]
    Unknown { name: String, help: Option<String> },
    /// The tree declares it with another type.
    #[error("`{name}` is declared as {}, not {}", declared.name(), asked.name())]
    WrongType { name: String, declared: ParamType, asked: ParamType },
    /// Its value is beyond the Rust type.
    #[error("`{name}` is {value}, which `{rust_type}` cannot hold")]
    Misfit { name: String, value: Value, rust_type: &'static str },
}

pub struct VariableTable {
    defaults: Vec<Value>,
    /// The type and the indices of each name. Each file of a tree may declare it, in any spelling.
    by_name: BTreeMap<String, (ParamType, Vec<usize>)>,
}

impl VariableTable {
    pub fn new(variables: &[Variable]) -> Self {
        let mut groups: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        for index in (0..variables.len()).filter(|&index| variables[index].scope.is_none()) {
            groups.entry(letters(&variables[index].name).collect()).or_default().push(index);
        }
        let mut by_name = BTreeMap::new();
        for group in groups.values() {
            for Variable { name, ty, .. } in group.iter().map(|&index| &variables[index]) {
                let indices = group.iter().copied().filter(|&other| variables[other].ty == *ty);
                by_name.entry(name.clone()).or_insert_with(|| (ty.clone(), indices.collect()));
            }
        }
        Self { defaults: variables.iter().map(|it| it.default.clone()).collect(), by_name }
    }

    /// A new brain's variables, or `None` if the tree has none.
    pub fn create_variables(&self) -> Option<Box<Variables>> {
        (!self.defaults.is_empty()).then(|| Box::new(Variables::new(self.defaults.clone())))
    }

    /// Sets the variables at `indices` to their defaults.
    #[inline]
    pub fn reset(&self, env: &mut Environment, indices: &[usize]) {
        if !indices.is_empty()
            && let Some(variables) = &mut env.variables
        {
            core::hint::cold_path();
            indices
                .iter()
                .for_each(|&index| variables.values[index].clone_from(&self.defaults[index]));
        }
    }

    /// The indices of the main tree's variables that are called `name`.
    pub fn find<T: Param>(&self, name: &str) -> Result<&[usize], VariableError> {
        let found = self.by_name.get(name).or_else(|| {
            self.by_name.iter().find(|(own, _)| same_name(own, name)).map(|(_, found)| found)
        });
        match found {
            Some((ty, indices)) if T::is(ty) => Ok(indices),
            Some((ty, _)) => Err(VariableError::WrongType {
                name: name.into(),
                declared: ty.clone(),
                asked: T::param_type(),
            }),
            None => {
                // Only files declare variables.
                let help: Option<String> = cfg_select! {
                    feature = "files" => crate::model::spelling::nearest(name, self.by_name.keys().map(String::as_str)),
                    _ => None,
                };
                Err(VariableError::Unknown { name: name.into(), help })
            }
        }
    }
}
