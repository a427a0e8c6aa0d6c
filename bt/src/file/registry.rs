use super::instantiate::{Constructor, construct_call, construct_node, instantiate_tree};
use super::names::fold;
use super::{Catalog, CheckedTree, DiagnosticMessage, Disk, FileSet, LoadError, Resolver, Source};
use crate::nodes::*;
use crate::{Blueprint, Boxed, Context, Description, Kind, Node, Param, ParamType, Tree};
use crate::{compile::CompileNode, node::FromArguments};
use alloc::string::{String, ToString};
use alloc::{boxed::Box, collections::BTreeMap, sync::Arc, vec::Vec};
use core::any::TypeId;
use std::path::{Path, PathBuf};

/// The nodes that tree files may use with the context `C`. The built-in ones are there already.
///
/// ```
/// use bt::{file::Registry, prelude::*};
///
/// #[derive(Context)]
/// struct Guard {
///     ammo: u32,
/// }
///
/// #[bt::action]
/// fn reload(guard: &mut Guard, #[param(default = 6)] rounds: u32) {
///     guard.ammo = rounds;
/// }
///
/// let mut registry = Registry::<Guard>::new();
/// registry.add::<Reload>();
///
/// let files = [("guard.bt.kdl", "tree guard { reload rounds=8 }")];
/// let tree = registry.load_from(&files, "guard.bt.kdl", None)?;
///
/// let mut guard = Guard { ammo: 0 };
/// tree.spawn(0).tick(&mut guard, 0.1);
/// assert_eq!(guard.ammo, 8);
/// # Ok::<(), bt::file::LoadError>(())
/// ```
pub struct Registry<C: Context> {
    catalog: Arc<Catalog>,
    constructors: BTreeMap<String, (TypeId, Constructor<C>)>,
}

impl<C: Context> Registry<C> {
    /// A registry of the built-in nodes.
    pub fn new() -> Self {
        let mut registry = Self { catalog: Arc::default(), constructors: BTreeMap::new() };
        macro_rules! add {
            ($($node:ty),+ $(,)?) => { $(registry.add::<$node>();)+ };
        }
        add!(
            Sequence,
            ReactiveSequence,
            ConcurrentSequence,
            SteppedSequence,
            RandomSequence,
            Selector,
            MemorySelector,
            RandomSelector,
            UtilitySelector,
            Parallel,
            Race,
            IfElse,
            SwitchOnIndex,
            Guarded,
            Invert,
            ForceSuccess,
            ForceFailure,
            Repeat,
            Forever,
            Retry,
            UntilSuccess,
            UntilFailure,
            WaitUntil,
            Timeout,
            Cooldown,
            Delay,
            Throttle,
            Chance,
            Once,
            RunOnce,
            Weight,
            Subtree,
            Succeed,
            Fail,
            Idle,
            Wait,
            Log,
            Set,
            Add,
            Compare,
            HasSignal,
            WaitSignal,
        );
        registry
    }

    /// Adds a derived action, condition, decorator or composite.
    ///
    /// # Panics
    /// If another node has its name. The derive's `name` option gives it a different one.
    #[track_caller]
    pub fn add<N: FromArguments>(&mut self) -> &mut Self
    where
        C: CompileNode<N, N::Role>,
    {
        self.insert(N::description(), TypeId::of::<N>(), Box::new(construct_node::<N, C>))
    }

    /// Adds a subtree that is built in code, which files then use as a leaf of this name.
    ///
    /// # Panics
    /// If another node has the name.
    #[track_caller]
    pub fn add_subtree<N: Node<C>, F>(&mut self, name: &str, doc: &str, subtree: F) -> &mut Self
    where
        F: Fn() -> N + Send + Sync + 'static,
    {
        let description = Description {
            name: name.into(),
            aliases: Vec::new(),
            kind: Kind::Action,
            doc: doc.into(),
            children: 0..=0,
            params: Vec::new(),
            control_flow: Default::default(),
        };
        let constructor: Constructor<C> = Box::new(move |node, _| {
            Ok(construct_call(node.description.name.clone(), subtree().boxed()))
        });
        self.insert(description, TypeId::of::<F>(), constructor)
    }

    /// Lets variables have a type of the game's own, even if no node's parameter has it.
    pub fn add_type<T: Param>(&mut self) -> &mut Self {
        self.note_type(&T::param_type());
        self
    }

    /// What tools need to know of these nodes.
    pub fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    /// The first tree of a file on disk.
    ///
    /// # Errors
    /// With all that is wrong in the file and its includes. Warnings go to the `log` crate.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Tree<C>, LoadError> {
        self.load_from(&Disk, path, None)
    }

    /// The tree of this name, or else the first, from a file that `resolver` reads.
    ///
    /// # Errors
    /// As [`load`](Self::load).
    pub fn load_from(
        &self,
        resolver: &(impl Resolver + ?Sized),
        path: impl AsRef<Path>,
        name: Option<&str>,
    ) -> Result<Tree<C>, LoadError> {
        let path = path.as_ref();
        self.build(&FileSet::open(path, resolver)?, resolver.identify(path), name)
    }

    pub(super) fn build(
        &self,
        files: &FileSet,
        identity: PathBuf,
        name: Option<&str>,
    ) -> Result<Tree<C>, LoadError> {
        let (path, loaded) = (files.file(0).0, files.expand(&self.catalog, name)?);
        for warning in &loaded.warnings {
            ::log::warn!(target: "bt", "{warning}");
        }
        let source = Source { path: identity, catalog: self.catalog.clone() };
        let tree = self.create_nodes(loaded.tree, Some(source)).and_then(Blueprint::try_build);
        tree.map_err(|error| LoadError {
            files: loaded.files,
            ..LoadError::of_file(path, DiagnosticMessage::new(error.to_string()))
        })
    }

    /// A checked tree as a node, to build or to put inside another tree.
    ///
    /// # Errors
    /// If it was checked against another catalog, or a type's own `from_value` refuses a value.
    pub fn instantiate(&self, tree: &CheckedTree) -> Result<Boxed<C>, crate::BuildError> {
        self.create_nodes(tree.clone(), None)
    }

    fn create_nodes(
        &self,
        tree: CheckedTree,
        source: Option<Source>,
    ) -> Result<Boxed<C>, crate::BuildError> {
        instantiate_tree(tree, source, &|name| {
            self.constructors.get(&fold(name)).map(|(_, constructor)| constructor)
        })
    }

    #[track_caller]
    fn insert(
        &mut self,
        description: Description,
        ty: TypeId,
        constructor: Constructor<C>,
    ) -> &mut Self {
        let name = &description.name;
        match self.constructors.insert(fold(name), (ty, constructor)) {
            Some((earlier, _)) => {
                assert!(earlier == ty, "two nodes are named `{name}`: give one a `name` option")
            }
            None => {
                description.params.iter().for_each(|param| self.note_type(&param.ty));
                Arc::make_mut(&mut self.catalog).nodes.push(description);
            }
        }
        self
    }

    fn note_type(&mut self, ty: &ParamType) {
        match ty {
            ParamType::List(item) => self.note_type(item),
            ParamType::Named(..) if !self.catalog.types.contains(ty) => {
                Arc::make_mut(&mut self.catalog).types.push(ty.clone())
            }
            _ => {}
        }
    }
}

impl<C: Context> Default for Registry<C> {
    fn default() -> Self {
        Self::new()
    }
}
