use super::spelling::same_name;
use crate::{Description, ParamType};
use alloc::vec::Vec;

/// The node types that files may use: all that a tool needs to know of a game.
///
/// It displays as the text of its file.
///
/// ```
/// use bt::file::Catalog;
///
/// let catalog = Catalog::built_in();
/// assert_eq!(catalog.node("ReactiveSequence").unwrap().name, "reactive-sequence");
/// assert_eq!(Catalog::parse(&catalog.to_string()), Ok(catalog));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Catalog {
    /// The node types, in the order in which they were registered.
    pub nodes: Vec<Description>,
    /// The game's own types that a variable may have. Each is a [`ParamType::Named`].
    pub types: Vec<ParamType>,
}

impl Catalog {
    /// What a catalog's file is called, so that tools find it beside tree files.
    pub const FILE_NAME: &str = "bt-catalog.kdl";

    /// The node type that a file means by this name, in any [spelling](same_name) or by an alias.
    pub fn node(&self, name: &str) -> Option<&Description> {
        let was_called = |node: &&Description| node.aliases.iter().any(|old| same_name(old, name));
        let mut nodes = self.nodes.iter();
        nodes.clone().find(|node| same_name(&node.name, name)).or_else(|| nodes.find(was_called))
    }
}
