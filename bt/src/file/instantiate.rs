//! Lowers a checked tree to the compiler's intermediate representation.

use super::{Argument, CheckedNode, CheckedTree, Source, same_name};
use crate::compile::{CompileNode, TreeSpec};
use crate::node::{Arguments, FromArguments};
use crate::nodes::{Subtree, fail};
use crate::runtime::{Bound, Input};
use crate::{
    Blueprint, Boxed, BuildError, Context, Description, Node, NodeId, NodeInfo, ParamInfo,
};
use crate::{ParamType, Value, Variable};
use alloc::{boxed::Box, string::String, vec, vec::Vec};

/// Creates a node of one type from the initial value of each parameter.
pub type Constructor<C> =
    Box<dyn Fn(&CheckedNode, &[Option<Value>]) -> Result<OpenNode<C>, BuildError> + Send + Sync>;

/// Opens the node in a spec. It receives each bound parameter's index with that of its variable,
/// and the node's inputs.
type OpenNode<C> = Box<
    dyn FnOnce(&mut TreeSpec<C>, &[(usize, usize)], Vec<Input>) -> Result<(), BuildError>
        + Send
        + Sync,
>;

/// The [`Constructor`] of a derived node type.
pub fn construct_node<N: FromArguments, C: CompileNode<N, N::Role>>(
    checked: &CheckedNode,
    values: &[Option<Value>],
) -> Result<OpenNode<C>, BuildError> {
    check_params(&N::description(), checked)?;
    let mut arguments = Arguments { values, taken_count: 0 };
    let mut node: N =
        N::from_arguments(&mut arguments).ok_or_else(|| report_refusal(checked, &arguments))?;
    Ok(Box::new(move |spec, links, inputs| {
        links.iter().for_each(|&(param, variable)| node.link(param, variable));
        // A node of size 0 has no inputs, and is then compiled once instead of twice.
        if const { size_of::<N>() == 0 } || inputs.is_empty() {
            return spec.open_node(node);
        }
        spec.open_bound_node::<N, N::Role, Bound<N>>(node, inputs)
    }))
}

/// Opens a call of the tree `name`, and lowers `root` as its child.
pub fn construct_call<C: Context>(name: String, root: Boxed<C>) -> OpenNode<C> {
    Box::new(move |spec, _, _| {
        spec.open_node(Subtree { tree: name })?;
        root.lower(spec)
    })
}

fn check_params(registered: &Description, checked: &CheckedNode) -> Result<(), BuildError> {
    fn get_signature(param: &ParamInfo) -> impl PartialEq {
        (&param.name, &param.ty, param.output)
    }
    let expected = checked.description.params.iter().map(get_signature);
    registered
        .params
        .iter()
        .map(get_signature)
        .eq(expected)
        .ok_or_else(|| report_unregistered(checked))
}

fn report_unregistered(node: &CheckedNode) -> BuildError {
    BuildError::Unregistered { name: node.description.name.clone() }
}

fn report_refusal(
    CheckedNode { description, .. }: &CheckedNode,
    arguments: &Arguments,
) -> BuildError {
    let index: usize = arguments.taken_count.saturating_sub(1);
    let (node, param) = (description.name.clone(), description.params[index].name.clone());
    BuildError::Refused { node, param, value: arguments.values.get(index).cloned().flatten() }
}

/// A file's tree, with its nodes created.
struct FileTree<C: Context> {
    name: String,
    source: Option<Source>,
    variables: Vec<Variable>,
    /// In pre-order.
    nodes: vec::IntoIter<(CheckedNode, Vec<Input>, OpenNode<C>)>,
}

pub fn instantiate_tree<'c, C: Context>(
    tree: CheckedTree,
    source: Option<Source>,
    find_constructor: &dyn Fn(&str) -> Option<&'c Constructor<C>>,
) -> Result<Boxed<C>, BuildError> {
    let CheckedTree { name, variables, nodes } = tree;
    let create_node = |node: CheckedNode| {
        let mut inputs: Vec<Input> = Vec::new();
        let params = node.description.params.iter().zip(&node.arguments).enumerate();
        let values = params.map(|(index, (param, argument))| match *argument {
            Argument::Literal(ref value) => Some(value.clone()),
            Argument::Variable(variable) if !param.output => inputs
                .push_mut(Input::new(index, param, variable, &variables[variable]))
                .default
                .clone(),
            _ => None,
        });
        let values: Vec<Option<Value>> = values.collect();
        let constructor =
            find_constructor(&node.description.name).ok_or_else(|| report_unregistered(&node))?;
        let open_node: OpenNode<C> = constructor(&node, &values)?;
        Ok((node, inputs, open_node))
    };
    let nodes: Vec<_> = nodes.into_iter().map(create_node).collect::<Result<_, BuildError>>()?;
    Ok(FileTree { name, source, variables, nodes: nodes.into_iter() }.boxed())
}

impl<C: Context> Blueprint for FileTree<C> {}

impl<C: Context> Node<C> for FileTree<C> {
    fn lower(mut self, spec: &mut TreeSpec<C>) -> Result<(), BuildError> {
        let outline = &mut spec.outline;
        if outline.nodes.is_empty() {
            (outline.name, outline.source) = (Some(self.name), self.source);
        }
        // All files of one tree share the signals of the same name.
        let (earlier, first) = (&outline.variables, outline.variables.len());
        let indices = self.variables.iter().enumerate().map(|(index, variable)| {
            let is_same =
                |it: &Variable| it.ty == variable.ty && same_name(&it.name, &variable.name);
            let shared =
                (variable.ty == ParamType::Signal).then(|| earlier.iter().position(is_same));
            shared.flatten().unwrap_or(first + index)
        });
        let indices: Vec<usize> = indices.collect();
        outline.variables.append(&mut self.variables);

        // The id in the spec of each node of the file. Subtrees from code lie between them.
        let mut ids: Vec<NodeId> = Vec::new();
        lower_node(&mut self.nodes, spec, &indices, &mut ids)?;
        for variable in &mut spec.outline.variables[first..first + indices.len()] {
            variable.scope = variable.scope.and_then(|call| ids.get(call.index()).copied());
        }
        Ok(())
    }
}

/// Lowers the next of `nodes` with its descendants. `indices` maps the file's variables to the spec's.
fn lower_node<C: Context>(
    nodes: &mut vec::IntoIter<(CheckedNode, Vec<Input>, OpenNode<C>)>,
    spec: &mut TreeSpec<C>,
    indices: &[usize],
    ids: &mut Vec<NodeId>,
) -> Result<(), BuildError> {
    let Some((node, mut inputs, open_node)) = nodes.next() else { return fail().lower(spec) };
    let links = node.arguments.iter().enumerate().filter_map(|(param, argument)| match *argument {
        Argument::Variable(variable) => Some((param, indices[variable])),
        _ => None,
    });
    let links: Vec<(usize, usize)> = links.collect();
    inputs.iter_mut().for_each(|input| input.variable = indices[input.variable]);
    let id: NodeId = *ids.push_mut(NodeId(spec.outline.nodes.len() as u32));
    node.label.into_iter().for_each(|label| spec.label_next_node(label));
    open_node(spec, &links, inputs)?;

    let info: &mut NodeInfo = &mut spec.outline.nodes[id.index()];
    (info.file_id, info.argument_hashes) = (node.id, node.argument_hashes);
    for (param, variable) in links {
        info.bound[param] = Some(spec.outline.variables[variable].name.clone());
    }
    node.children.iter().try_for_each(|_| lower_node(nodes, spec, indices, ids))?;
    spec.close_node();
    Ok(())
}
