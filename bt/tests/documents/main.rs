//! Tree files, up to the point where they need a context type.

mod annotations;
mod call_arguments;
mod catalog;
mod editing;
mod errors;
mod includes;
mod language;
mod limits;
mod manual;
mod random;
mod saving;
mod separators;
mod syntax;

use bt::file::{Argument, Catalog, CheckedTree, LoadError, load};

/// The built-in nodes and those of a small game.
fn catalog() -> Catalog {
    let game = Catalog::parse(include_str!("golden/bt-catalog.kdl")).unwrap();
    let mut catalog = Catalog::built_in();
    catalog.nodes.extend(game.nodes);
    catalog.types.extend(game.types);
    catalog
}

fn try_tree(text: &str) -> Result<CheckedTree, LoadError> {
    load("a.bt.kdl", &[("a.bt.kdl", text)], &catalog(), None).map(|loaded| loaded.tree)
}

#[track_caller]
fn tree(text: &str) -> CheckedTree {
    try_tree(text).unwrap()
}

/// Each diagnostic as `line:column message; help`.
#[track_caller]
fn errors(text: &str) -> Vec<String> {
    let diagnostics = try_tree(text).expect_err("it loaded").diagnostics;
    diagnostics.iter().map(|it| format!("{}:{} {}", it.line, it.column, it.fault)).collect()
}

/// Asserts that there is one diagnostic, and that it says this.
#[track_caller]
fn assert_error(text: &str, expected: &str) {
    let errors = errors(text);
    assert!(
        errors.len() == 1 && errors[0].contains(expected),
        "wanted {expected:?} in {errors:#?}"
    );
}

/// The tree on one line, without default arguments. A variable is `$` and its index.
fn shape(tree: &CheckedTree) -> String {
    fn write(tree: &CheckedTree, index: usize) -> String {
        let node = &tree.nodes[index];
        let mut text = node.description.name.clone();
        for (param, argument) in node.description.params.iter().zip(&node.arguments) {
            match argument {
                Argument::Literal(value) if Some(value) != param.default.as_ref() => {
                    text += &format!(" {}={value}", param.name);
                }
                Argument::Variable(index) => text += &format!(" {}=${index}", param.name),
                _ => {}
            }
        }
        let children: Vec<_> = node.children.iter().map(|id| write(tree, id.index())).collect();
        if children.is_empty() { text } else { format!("{text}({})", children.join(", ")) }
    }
    write(tree, 0)
}
