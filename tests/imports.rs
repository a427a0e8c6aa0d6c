//! The top-level modules of a crate import each other in one direction only.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use proc_macro2::{TokenStream, TokenTree};
use syn::{Item, UseTree, visit::Visit};

/// For each top-level module, the other top-level modules that it refers to.
type ImportGraph = BTreeMap<String, BTreeSet<String>>;

/// Collects the first name below the crate root of each `crate::` or `super::` path in a file.
/// Doc comments are string literals to `syn`, so their links do not count.
struct RootNameCollector {
    /// The number of modules between the crate root and the visited item.
    depth: usize,
    names: BTreeSet<String>,
}

impl RootNameCollector {
    fn add_path(&mut self, path: &[String]) {
        let super_count = path.iter().take_while(|segment| *segment == "super").count();
        if path.first().is_some_and(|segment| segment == "crate") {
            self.names.extend(path.get(1).cloned());
        } else if super_count == self.depth {
            self.names.extend(path.get(super_count).cloned());
        }
    }
}

impl Visit<'_> for RootNameCollector {
    fn visit_item_mod(&mut self, module: &syn::ItemMod) {
        self.depth += 1;
        syn::visit::visit_item_mod(self, module);
        self.depth -= 1;
    }

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        flatten_use_tree(&item.tree, &[]).iter().for_each(|(path, _)| self.add_path(path));
    }

    fn visit_path(&mut self, path: &syn::Path) {
        let segments = path.segments.iter().map(|segment| segment.ident.to_string());
        self.add_path(&segments.collect::<Vec<String>>());
        syn::visit::visit_path(self, path);
    }

    /// The arguments of a macro call are not parsed. `$crate` in a macro's definition is resolved
    /// at the call site, and does not count.
    fn visit_token_stream(&mut self, tokens: &TokenStream) {
        let mut path: Vec<String> = Vec::new();
        for token in tokens.clone() {
            match token {
                TokenTree::Ident(name) => path.push(name.to_string()),
                TokenTree::Punct(punct) if punct.as_char() == ':' => {}
                TokenTree::Punct(punct) if punct.as_char() == '$' => path = vec!["$".into()],
                other => {
                    self.add_path(&std::mem::take(&mut path));
                    if let TokenTree::Group(group) = other {
                        self.visit_token_stream(&group.stream());
                    }
                }
            }
        }
        self.add_path(&path);
    }
}

/// Returns each path that `tree` imports, with the name that it binds.
fn flatten_use_tree(tree: &UseTree, prefix: &[String]) -> Vec<(Vec<String>, String)> {
    let append = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
    match tree {
        UseTree::Path(path) => flatten_use_tree(&path.tree, &append(&path.ident)),
        UseTree::Name(name) => vec![(append(&name.ident), name.ident.to_string())],
        UseTree::Rename(rename) => vec![(append(&rename.ident), rename.rename.to_string())],
        UseTree::Glob(_) => vec![(prefix.to_vec(), "*".into())],
        UseTree::Group(group) => {
            group.items.iter().flat_map(|tree| flatten_use_tree(tree, prefix)).collect()
        }
    }
}

fn parse_file(path: &Path) -> syn::File {
    syn::parse_file(&fs::read_to_string(path).unwrap()).unwrap()
}

/// Returns the root names used in `path`: a source file or directory of a module at `depth`.
fn collect_root_names(path: &Path, depth: usize) -> BTreeSet<String> {
    let mut collector = RootNameCollector { depth, names: BTreeSet::new() };
    if path.is_dir() {
        for child in fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()) {
            let child_depth = depth + usize::from(!child.ends_with("mod.rs"));
            collector.names.extend(collect_root_names(&child, child_depth));
        }
    } else if path.is_file() && path.extension().is_some_and(|extension| extension == "rs") {
        collector.visit_file(&parse_file(path));
    }
    collector.names
}

fn build_import_graph(source_directory: &Path) -> ImportGraph {
    let mut modules: BTreeSet<String> = BTreeSet::new();
    let mut module_by_export: BTreeMap<String, String> = BTreeMap::new();
    for item in parse_file(&source_directory.join("lib.rs")).items {
        match item {
            Item::Mod(module) => modules.extend([module.ident.to_string()]),
            Item::Use(item) => {
                for (path, name) in flatten_use_tree(&item.tree, &[]) {
                    let module = path.into_iter().find(|part| part != "crate" && part != "self");
                    module_by_export.extend(module.map(|module| (name, module)));
                }
            }
            _ => {}
        }
    }
    if let Some(module) = module_by_export.get("*") {
        panic!("lib.rs re-exports `{module}::*`; list the names so that they can be resolved");
    }
    let find_imports = |module: &String| {
        let paths = [module.clone(), format!("{module}.rs")];
        let names = paths.iter().flat_map(|it| collect_root_names(&source_directory.join(it), 1));
        let imports = names.filter_map(|name| match modules.contains(&name) {
            true => Some(name),
            false => module_by_export.get(&name).filter(|it| modules.contains(*it)).cloned(),
        });
        (module.clone(), imports.filter(|import| import != module).collect())
    };
    modules.iter().map(find_imports).collect()
}

/// Returns the modules of a shortest cycle, with the first one repeated at the end.
fn find_cycle(graph: &ImportGraph) -> Option<Vec<&str>> {
    let find_cycle_from = |start: &'_ String| {
        let (start, _) = graph.get_key_value(start)?;
        let mut chains: Vec<Vec<&str>> = vec![vec![start]];
        let mut index = 0;
        while let Some(chain) = chains.get(index).cloned() {
            for import in &graph[*chain.last()?] {
                let extended = [&chain[..], &[import.as_str()]].concat();
                if import == start {
                    return Some(extended);
                } else if chains.iter().all(|known| known.last() != extended.last()) {
                    chains.push(extended);
                }
            }
            index += 1;
        }
        None
    };
    graph.keys().filter_map(find_cycle_from).min_by_key(Vec::len)
}

/// `source_directory` is relative to the repository's root.
fn assert_no_import_cycle(source_directory: &str) {
    let graph = build_import_graph(&Path::new(env!("CARGO_MANIFEST_DIR")).join(source_directory));
    assert!(graph.values().any(|imports| !imports.is_empty()), "no imports in {source_directory}");
    if let Some(cycle) = find_cycle(&graph) {
        panic!("import cycle in {source_directory}: {}", cycle.join(" -> "));
    }
}

#[test]
fn a_cycle_is_found_through_re_exports_and_macros_but_not_doc_links() {
    let directory = Path::new(env!("CARGO_TARGET_TMPDIR")).join("import-cycle");
    fs::create_dir_all(directory.join("b")).unwrap();
    let write_file = |name: &str, text: &str| fs::write(directory.join(name), text).unwrap();
    write_file("lib.rs", "mod a; mod b; mod c; pub use crate::{a::A, b::Inner as B};");
    write_file("a.rs", "use crate::{B, std_like::X};");
    write_file("b/mod.rs", "mod inner;");
    write_file("b/inner.rs", "fn run() { super::super::c::run(); super::a(); }");
    write_file("c.rs", "/// See [`crate::A`].\npub fn run() {}");
    assert_eq!(find_cycle(&build_import_graph(&directory)), None);
    write_file("c.rs", "pub fn run() { assert!(crate::A::is_valid()); }");
    assert_eq!(find_cycle(&build_import_graph(&directory)), Some(vec!["a", "b", "c", "a"]));
}

#[test]
fn bt_nav_has_no_import_cycle() {
    assert_no_import_cycle("bt-nav/src");
}

#[test]
fn bt_has_no_import_cycle() {
    assert_no_import_cycle("bt/src");
}
