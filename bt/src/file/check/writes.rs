//! Finds the variables that each tree writes, directly or through the trees that it calls.

use super::{Origin, Problem, Report, Role, Template};
use crate::file::Argument;
use alloc::vec::Vec;
use std::collections::{HashMap, HashSet};

/// A tree, and the index of one of its variables.
pub type VariableId = (Origin, usize);

/// Reports each of [`Report::problems_if_written`] whose variable is written.
pub fn check_writes(templates: &[Template], report: &mut Report) {
    let candidates: Vec<(VariableId, Problem)> = core::mem::take(&mut report.problems_if_written);
    if candidates.is_empty() {
        return;
    }
    let written: HashSet<VariableId> = find_written_variables(templates);
    let confirmed = candidates.into_iter().filter(|(variable, _)| written.contains(variable));
    report.problems.extend(confirmed.map(|(_, problem)| problem));
}

fn find_written_variables(templates: &[Template]) -> HashSet<VariableId> {
    let mut worklist: Vec<VariableId> = Vec::new();
    // For each variable of a callee, the callers' variables that are passed to it.
    let mut aliases: HashMap<VariableId, Vec<VariableId>> = HashMap::new();
    for template in templates {
        for step in template.iter_steps() {
            for (index, argument) in &step.arguments {
                let &Argument::Variable(variable) = argument else { continue };
                let variable: VariableId = (template.signature.origin, variable);
                match step.role {
                    Role::Node(node) if node.params[*index].output => worklist.push(variable),
                    Role::Call(callee) => {
                        let parameter: VariableId = (templates[callee].signature.origin, *index);
                        aliases.entry(parameter).or_default().push(variable);
                    }
                    _ => {}
                }
            }
        }
    }
    let mut written: HashSet<VariableId> = HashSet::new();
    while let Some(variable) = worklist.pop() {
        written.insert(variable);
        worklist.extend(aliases.remove(&variable).unwrap_or_default());
    }
    written
}
