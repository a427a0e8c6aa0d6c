//! Counts the bytes that an expanded tree's bindings copy from their variables.
//!
//! Each bound input stores its variable's initial value, and each binding stores its variable's
//! name. So a short file can need far more memory than the text of its expanded nodes.

use super::{Role, Template};
use crate::Value;
use crate::file::Argument;
use alloc::{vec, vec::Vec};

/// The copies in one tree and in all that it calls.
pub struct Copies {
    /// The total if the tree is given no arguments. It saturates.
    pub byte_count: usize,
    variables: Vec<VariableCopies>,
}

/// The copies of one variable's name and initial value.
#[derive(Clone, Copy, Default)]
struct VariableCopies {
    name_count: usize,
    value_count: usize,
    name_bytes: usize,
    value_bytes: usize,
}

/// Counts the copies in `template`, given those of each callee by its index. Returns `None` if a
/// callee's are unknown.
pub fn count_copies(template: &Template, callees: &[Option<Copies>]) -> Option<Copies> {
    let declarations = &template.signature.variables;
    let mut variables: Vec<VariableCopies> = vec![VariableCopies::default(); declarations.len()];
    let mut byte_count: usize = 0;
    for step in template.iter_steps() {
        match step.role {
            Role::Node(node) => {
                for (index, argument) in &step.arguments {
                    if let &Argument::Variable(variable) = argument {
                        variables[variable].add(1, usize::from(!node.params[*index].output));
                    }
                }
            }
            Role::Call(callee) => {
                let call_bytes: usize =
                    count_call(callees[callee].as_ref()?, &step.arguments, &mut variables);
                byte_count = byte_count.saturating_add(call_bytes);
            }
            Role::RunOnce | Role::Absent => {}
        }
    }
    for (copies, declaration) in variables.iter_mut().zip(declarations) {
        let value_size: usize = declaration.default.as_ref().map_or(0, measure_heap_bytes);
        copies.name_bytes = copies.name_count.saturating_mul(declaration.name.len());
        copies.value_bytes = copies.value_count.saturating_mul(value_size);
        byte_count =
            byte_count.saturating_add(copies.name_bytes).saturating_add(copies.value_bytes);
    }
    Some(Copies { byte_count, variables })
}

/// Returns the bytes copied from the variables that one call owns, and adds the copies of those
/// that it is passed to `caller_variables`.
fn count_call(
    callee: &Copies,
    arguments: &[(usize, Argument)],
    caller_variables: &mut [VariableCopies],
) -> usize {
    let (mut default_bytes, mut literal_bytes): (usize, usize) = (callee.byte_count, 0);
    for (index, argument) in arguments {
        let copies: VariableCopies = callee.variables[*index];
        default_bytes = default_bytes.saturating_sub(copies.value_bytes);
        match argument {
            Argument::Variable(variable) => {
                default_bytes = default_bytes.saturating_sub(copies.name_bytes);
                caller_variables[*variable].add(copies.name_count, copies.value_count);
            }
            Argument::Literal(value) => {
                let bytes: usize = copies.value_count.saturating_mul(measure_heap_bytes(value));
                literal_bytes = literal_bytes.saturating_add(bytes);
            }
            Argument::Unbound => {}
        }
    }
    default_bytes.saturating_add(literal_bytes)
}

impl VariableCopies {
    fn add(&mut self, name_count: usize, value_count: usize) {
        self.name_count = self.name_count.saturating_add(name_count);
        self.value_count = self.value_count.saturating_add(value_count);
    }
}

/// The bytes that a clone of `value` allocates.
fn measure_heap_bytes(value: &Value) -> usize {
    match value {
        Value::Text(text) => text.len(),
        Value::List(items) => {
            items.iter().map(|item| size_of::<Value>() + measure_heap_bytes(item)).sum()
        }
        Value::Bool(_) | Value::Integer(_) | Value::Number(_) => 0,
    }
}
