//! Compiles a [`TreeSpec`], to which builders and files both lower, into a node table.

mod error;
mod factory;
mod fast_paths;
mod layout;
mod preemption;
mod spec;
mod table;
mod validation;

pub use error::BuildError;
#[cfg(feature = "files")]
pub use error::MAX_DEPTH;
pub use factory::CompileNode;
pub use spec::TreeSpec;

use crate::model::signature_tree::SignatureTree;
use crate::runtime::{Program, Shared, VariableTable};
use crate::{Context, Tree};

pub fn compile_tree<C: Context>(spec: TreeSpec<C>) -> Result<Tree<C>, BuildError> {
    let TreeSpec { outline, nodes: specs, .. } = spec;
    validation::validate_nodes(&outline, &specs)?;
    let mut allocation = layout::allocate_state(&outline, &specs);
    let completions: alloc::vec::Vec<_> = specs.iter().map(|spec| spec.completion).collect();
    let mut nodes = table::create_nodes(&outline, specs, &mut allocation);
    preemption::assign_preempted_ranges(&mut nodes, &completions);
    fast_paths::assign_fast_paths(&mut nodes);
    let program = Program {
        nodes,
        run_cell_count: allocation.run_cell_count,
        variables: VariableTable::new(outline.variables()),
        signatures: SignatureTree::of(&outline),
        outline,
    };
    Ok(Tree(Shared::new(allocation.layout, program)))
}
