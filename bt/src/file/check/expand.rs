use super::{Origin, Role, Step, Template, given};
use crate::file::names::fold;
use crate::file::{Argument, CheckedNode, CheckedTree, FileSet};
use crate::nodes::{Fail, RunOnce, Subtree};
use crate::{Describe, Description, NodeId, ParamInfo, ParamType, Value, Variable};
use alloc::{string::String, sync::Arc, vec, vec::Vec};
use std::collections::HashMap;

struct Expander<'a> {
    files: &'a FileSet,
    templates: &'a [Template<'a>],
    tree: CheckedTree,
    origins: Vec<Origin>,
    signals: HashMap<String, usize>,
    /// For each variable, whether a call gives it a literal argument.
    is_literal: Vec<bool>,
    /// One for each type in use, which its nodes share.
    descriptions: HashMap<&'a str, Arc<Description>>,
    subtree: Arc<Description>,
    run_once: Arc<Description>,
    fail: Arc<Description>,
}

/// One call of a template, with the tree's index for each of its variables.
struct Scope {
    file: usize,
    variables: Vec<usize>,
}

/// Expands a template that has no errors, and tells where each node is written.
pub fn expand(files: &FileSet, templates: &[Template], main: usize) -> (CheckedTree, Vec<Origin>) {
    let name = templates[main].signature.name.into();
    let mut expander = Expander {
        files,
        templates,
        tree: CheckedTree { name, variables: Vec::new(), nodes: Vec::new() },
        origins: Vec::new(),
        signals: HashMap::new(),
        is_literal: Vec::new(),
        descriptions: HashMap::new(),
        subtree: Arc::new(Subtree::description()),
        run_once: Arc::new(RunOnce::description()),
        fail: Arc::new(Fail::description()),
    };
    expander.call(main, None, &[]);
    (expander.tree, expander.origins)
}

impl<'a> Expander<'a> {
    fn call(
        &mut self,
        callee: usize,
        node: Option<NodeId>,
        arguments: &[(usize, Argument)],
    ) -> NodeId {
        let Template { signature, root } = &self.templates[callee];
        let variables = signature.variables.iter().enumerate();
        let variables =
            variables.map(|(index, own)| self.variable(own, node, given(arguments, index)));
        let scope = Scope { file: signature.origin.file, variables: variables.collect() };
        self.step(root, &scope)
    }

    fn variable(
        &mut self,
        own: &ParamInfo,
        call: Option<NodeId>,
        given: Option<&Argument>,
    ) -> usize {
        let (next, is_signal) = (self.tree.variables.len(), own.ty == ParamType::Signal);
        let (index, default) = match given {
            Some(&Argument::Variable(index)) => (index, None),
            Some(Argument::Literal(value)) => (next, Some(value)),
            _ if is_signal => (*self.signals.entry(fold(&own.name)).or_insert(next), None),
            _ => (next, own.default.as_ref()),
        };
        if index == next {
            self.is_literal.push(given.is_some());
            self.tree.variables.push(Variable {
                name: own.name.clone(),
                scope: call.filter(|_| !is_signal),
                ty: own.ty.clone(),
                default: default.cloned().unwrap_or_else(|| own.ty.zero()),
                is_argument: false,
            });
        }
        index
    }

    fn step(&mut self, step: &'a Step, scope: &Scope) -> NodeId {
        let id = NodeId(self.tree.nodes.len() as u32);
        let in_scope = |(index, argument): &(usize, Argument)| match argument {
            Argument::Variable(own) => (*index, Argument::Variable(scope.variables[*own])),
            _ => (*index, argument.clone()),
        };
        let arguments: Vec<_> = step.arguments.iter().map(in_scope).collect();
        let node = self.node(step, scope, &arguments);
        for (param, argument) in node.description.params.iter().zip(&node.arguments) {
            if let (true, &Argument::Variable(index)) = (param.output, argument) {
                self.tree.variables[index].is_argument = self.is_literal[index];
            }
        }
        self.tree.nodes.push(node);
        self.origins.push(Origin { file: scope.file, key: step.key });
        self.tree.nodes[id.index()].children = match step.role {
            Role::Call(callee) => vec![self.call(callee, Some(id), &arguments)],
            _ => step.children.iter().map(|child| self.step(child, scope)).collect(),
        };
        id
    }

    fn node(
        &mut self,
        step: &'a Step,
        scope: &Scope,
        written: &[(usize, Argument)],
    ) -> CheckedNode {
        let (description, arguments) = match step.role {
            Role::Node(description) => {
                let argument = |(index, param): (usize, &ParamInfo)| match given(written, index) {
                    Some(argument) => argument.clone(),
                    None if param.output => Argument::Unbound,
                    None => param.default.clone().map_or(Argument::Unbound, Argument::Literal),
                };
                let shared = self.descriptions.entry(&description.name);
                let shared = shared.or_insert_with(|| Arc::new(description.clone()));
                (&*shared, description.params.iter().enumerate().map(argument).collect())
            }
            Role::Call(callee) => {
                let name = Value::Text(self.templates[callee].signature.name.into());
                (&self.subtree, vec![Argument::Literal(name)])
            }
            Role::RunOnce => (&self.run_once, Vec::new()),
            Role::Absent => (&self.fail, Vec::new()),
        };
        // A stand-in must not take over the state of the node that it stands for.
        let document =
            (!matches!(step.role, Role::Absent)).then_some(self.files.file(scope.file).1);
        CheckedNode {
            description: description.clone(),
            id: document.and_then(|document| document.id(step.key)).map(String::from),
            label: document.and_then(|document| document.label(step.key)).map(String::from),
            arguments,
            children: Vec::new(),
            argument_hashes: step.argument_hashes.clone(),
        }
    }
}
