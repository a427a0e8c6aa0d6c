use super::words::{DEFAULT, SIGNAL, TYPE, VAR};
use super::{Document, EditError, check_name};
use crate::file::syntax::{Element, ElementKey};
use crate::file::{Catalog, same_name};
use crate::{ParamInfo, ParamType, Value};
use alloc::{string::String, vec, vec::Vec};

/// A variable or signal, as it is written in its tree.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Declaration<'d> {
    /// Its key.
    pub key: ElementKey,
    /// Its name.
    pub name: &'d str,
    /// The [name](crate::ParamType::name) of its type, which for a signal is `signal`.
    pub type_name: &'d str,
    /// Its default, as a [`Setting::Literal`](super::Setting::Literal) has it.
    pub default: Option<&'d Value>,
}

impl Declaration<'_> {
    /// Whether it is a signal.
    pub fn is_signal(&self) -> bool {
        self.type_name == SIGNAL
    }

    /// It as a parameter of a call. A type that is in error is `Any`, and such a default is zero.
    pub fn describe(&self, catalog: &Catalog) -> ParamInfo {
        let ty = match self.is_signal() {
            true => ParamType::Signal,
            false => catalog.variable_type(self.type_name).unwrap_or(ParamType::Any),
        };
        let default = self.default.and_then(|literal| ty.read(literal).ok());
        ParamInfo {
            constraint: None,
            name: self.name.into(),
            doc: String::new(),
            output: false,
            default: Some(default.unwrap_or_else(|| ty.zero())),
            min: None,
            max: None,
            ty,
        }
    }
}

/// Variables and signals.
impl Document {
    /// What a tree declares, in order.
    pub fn variables(&self, tree: ElementKey) -> impl Iterator<Item = Declaration<'_>> {
        self.syntax[tree].children().iter().filter_map(|&key| {
            let element = &self.syntax[key];
            let type_name = if self.syntax.is(key, VAR) {
                element.property(TYPE).and_then(Value::as_text).unwrap_or_default()
            } else {
                self.syntax.is(key, SIGNAL).then_some(SIGNAL)?
            };
            let (name, default) = (self.name(key), element.property(DEFAULT));
            Some(Declaration { key, name, type_name, default })
        })
    }

    /// A tree's variable or signal, by any [spelling](same_name) of its name.
    pub fn variable(&self, tree: ElementKey, name: &str) -> Option<Declaration<'_>> {
        self.variables(tree).find(|variable| same_name(variable.name, name))
    }

    /// Declares a variable, or with the type `signal` a signal.
    pub fn declare(
        &mut self,
        tree: ElementKey,
        name: &str,
        type_name: &str,
    ) -> Result<ElementKey, EditError> {
        check_name(name, self.variable(tree, name).is_some())?;
        let last = self.variables(tree).last().and_then(|last| self.syntax.place(last.key));
        let key = self.syntax.add(Element::new(VAR).with_text(name));
        self.syntax.insert(tree, last.map_or(0, |(_, index)| index + 1), key);
        self.set_variable_type(key, type_name);
        Ok(key)
    }

    /// Declares in `tree` what another tree declares, unless it has that name already.
    pub fn declare_like(&mut self, tree: ElementKey, other: &Declaration) {
        if let Ok(key) = self.declare(tree, other.name, other.type_name) {
            self.set_default(key, other.default);
        }
    }

    /// Changes a variable's type, and takes away its default.
    pub fn set_variable_type(&mut self, variable: ElementKey, type_name: &str) {
        let (element, is_signal) = (&mut self.syntax[variable], type_name == SIGNAL);
        element.rename(if is_signal { SIGNAL } else { VAR });
        element.set_property(TYPE, (!is_signal).then(|| Value::Text(type_name.into())).as_ref());
        element.set_property(DEFAULT, None);
    }

    /// Sets a variable's default, or with `None` leaves it [zero](crate::ParamType::zero).
    pub fn set_default(&mut self, variable: ElementKey, default: Option<&Value>) {
        self.syntax[variable].set_property(DEFAULT, default);
    }

    /// Renames a variable, with every binding to it and every argument for it in this file. A
    /// signal is renamed in each tree that declares it.
    pub fn rename_variable(&mut self, variable: ElementKey, name: &str) -> Result<(), EditError> {
        let old = String::from(self.name(variable));
        let declarations = match self.syntax.is(variable, SIGNAL) {
            true => (self.trees().filter_map(|tree| self.variable(tree, &old)))
                .filter_map(|other| other.is_signal().then_some(other.key))
                .collect(),
            false => vec![variable],
        };
        let declarations: Vec<(ElementKey, ElementKey)> =
            declarations.into_iter().filter_map(|key| Some((self.tree_of(key)?, key))).collect();
        for &(tree, key) in &declarations {
            check_name(name, self.variable(tree, name).is_some_and(|other| other.key != key))?;
        }
        for (tree, key) in declarations {
            self.syntax[key].set_subject(name);
            self.rename_uses(tree, &old, name);
        }
        Ok(())
    }

    fn rename_uses(&mut self, tree: ElementKey, old: &str, new: &str) {
        for node in self.nodes(tree) {
            for at in 0..self.syntax[node].entries.len() {
                if self.syntax[node].entries[at].variable().is_some_and(|v| same_name(v, old)) {
                    self.syntax[node].entries[at].set(Some(VAR), &Value::Text(new.into()));
                }
            }
        }
        for call in self.calls_of(tree) {
            let arguments = self.syntax[call].entries.iter_mut().filter(|entry| entry.is(old));
            arguments.for_each(|argument| argument.rename(new));
        }
    }
}
