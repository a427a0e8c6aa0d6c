use super::arguments::{Arguments, Target};
use super::report::{Form, Report};
use super::{Origin, Role, Signature, Step, given, unreachable};
use crate::file::document::words::UNCONNECTED;
use crate::file::names::{brief, fold};
use crate::file::syntax::{Element, Part};
use crate::file::{Argument, Catalog, DiagnosticMessage, Document, ElementKey, FileSet, Severity};
use crate::{
    Description, Kind,
    model::hash::{Hash, hash_parts},
};
use alloc::{format, string::String, string::ToString, vec, vec::Vec};
use std::collections::{HashMap, HashSet};

const SHELF: Form =
    Form { example: "unconnected { … }", arguments: &[], properties: &[], has_children: true };

/// The names that a node can have, and the trees that it can call.
struct Vocabulary<'a, 's> {
    catalog: &'a Catalog,
    types: HashMap<String, &'a Description>,
    signatures: &'s [Signature<'a>],
    trees: HashMap<&'a str, usize>,
    /// If an include failed, an unknown tree is probably in it.
    is_complete: bool,
}

struct TreeChecker<'a, 's> {
    vocabulary: &'s Vocabulary<'a, 's>,
    document: &'a Document,
    signature: &'s Signature<'a>,
    ids: HashSet<&'a str>,
    report: &'s mut Report,
}

/// Checks the nodes of each tree, and gives its root.
pub fn check_all<'a>(
    files: &'a FileSet,
    catalog: &'a Catalog,
    signatures: &[Signature<'a>],
    report: &mut Report,
) -> Vec<Step<'a>> {
    // Of two entries in a map the later stays, and a name outranks an alias.
    let nodes = || catalog.nodes.iter().rev();
    let aliases = nodes().flat_map(|node| node.aliases.iter().map(move |old| (fold(old), node)));
    let types = aliases.chain(nodes().map(|node| (fold(&node.name), node))).collect();
    let mut trees = HashMap::new();
    for (index, tree) in signatures.iter().enumerate() {
        let first = *trees.entry(tree.name).or_insert(index);
        if first != index {
            let fault =
                DiagnosticMessage::new(format!("there is already a tree `{}`", brief(tree.name)));
            let path = files.file(signatures[first].origin.file).0.display();
            report.add(tree.origin, Part::Name, fault.help(format!("the first is in `{path}`")));
        }
    }
    let is_complete = files.failed_includes.is_empty();
    let vocabulary = &Vocabulary { catalog, types, signatures, trees, is_complete };
    let check = |signature: &Signature<'a>| {
        let document = files.file(signature.origin.file).1;
        TreeChecker { vocabulary, document, signature, ids: HashSet::new(), report }.tree()
    };
    signatures.iter().map(check).collect()
}

fn absent<'a>(key: ElementKey) -> Step<'a> {
    Step {
        key,
        role: Role::Absent,
        arguments: Vec::new(),
        children: Vec::new(),
        argument_hashes: Vec::new(),
    }
}

impl<'a> TreeChecker<'a, '_> {
    fn tree(&mut self) -> Step<'a> {
        let (document, tree) = (self.document, self.signature.origin.key);
        let roots = document.children(tree);
        if roots.is_empty() {
            self.fault(
                tree,
                DiagnosticMessage::new("the tree is empty").help("give it a root node"),
            );
        }
        let mut steps = Vec::new();
        for &root in roots.iter() {
            steps.extend(self.branch(root));
            if steps.len() > 1 && !document.is_disabled(root) {
                let fault = DiagnosticMessage::new("a tree has only one root");
                self.fault(root, fault.help("put its nodes under a `sequence` or a `selector`"));
            }
        }
        for shelf in document.syntax.named(tree, UNCONNECTED) {
            self.report.expect(self.origin(shelf), &document.syntax[shelf], &SHELF);
        }
        self.report.at_most = Severity::Warning;
        for node in document.unconnected(tree) {
            self.fault(
                node,
                DiagnosticMessage::warning("this node is not connected, so it never runs"),
            );
            self.branch(node);
        }
        self.report.at_most = Severity::Error;

        let root = steps.into_iter().next();
        let root = root.unwrap_or_else(|| absent(roots.first().copied().unwrap_or(tree)));
        match document.runs_once(tree) {
            true => Step { role: Role::RunOnce, children: vec![root], ..absent(tree) },
            false => root,
        }
    }

    /// `None` if it is left out: if it is disabled, or only decorates what is left out.
    fn branch(&mut self, key: ElementKey) -> Option<Step<'a>> {
        let (is_disabled, outer) = (self.document.is_disabled(key), self.report.at_most);
        if is_disabled {
            self.report.at_most = Severity::Warning;
        }
        let mut step = self.node(key);
        let children = self.document.syntax[key].children();
        let has_indexed_children =
            matches!(step.role, Role::Node(node) if has_indexed_children(node));
        for &child in children {
            step.children
                .extend(self.branch(child).or_else(|| has_indexed_children.then(|| absent(child))));
        }
        let is_idle = matches!(step.role, Role::Node(node) if node.kind == Kind::Decorator)
            && step.children.is_empty()
            && !children.is_empty();
        if !is_idle {
            self.count_children(&step);
            self.find_conflict(&step);
            for (key, fault) in unreachable::check_children(&step) {
                self.fault(key, fault);
            }
        }
        self.report.at_most = outer;
        (!is_idle && !is_disabled).then_some(step)
    }

    fn node(&mut self, key: ElementKey) -> Step<'a> {
        if let Some(id) = self.document.id(key)
            && !self.ids.insert(id)
        {
            let fault = DiagnosticMessage::new(format!("another node has the id `{}`", brief(id)));
            self.fault(key, fault.help("remove the `@id` of a copied line"));
        }
        let role = self.role(key);
        let target = match role {
            Role::Node(description) => Target::Node(description),
            Role::Call(index) => Target::Call(&self.vocabulary.signatures[index]),
            Role::RunOnce | Role::Absent => Target::Unknown,
        };
        let (origin, element) = (self.origin(key), &self.document.syntax[key]);
        let arguments = Arguments { origin, element, target, scope: self.signature };
        let mut step = Step { role, arguments: arguments.check(self.report), ..absent(key) };
        if let Role::Call(_) = role {
            step.argument_hashes = hash_arguments(element);
        }
        step
    }

    fn role(&mut self, key: ElementKey) -> Role<'a> {
        let Vocabulary { catalog, types, signatures, trees, is_complete } = self.vocabulary;
        let name = self.document.type_name(key);
        let (part, fault) = match self.document.callee(key) {
            Some("") => (
                Part::Name,
                DiagnosticMessage::new("a call needs a tree's name").help("write `subtree rest`"),
            ),
            // `Arguments::check` reports the annotation.
            Some(_) if self.document.syntax[key].has_annotated_subject() => return Role::Absent,
            Some(callee) => match trees.get(callee) {
                Some(&index) => return Role::Call(index),
                None if !is_complete => return Role::Absent,
                None => {
                    let entries = &self.document.syntax[key].entries;
                    let place = entries.iter().position(|entry| entry.name.is_none());
                    let known = signatures.iter().map(|tree| tree.name);
                    let fault = self.report.unknown(("tree", callee), known, "include its file");
                    (place.map_or(Part::Name, Part::Value), fault)
                }
            },
            None => match types.get(&fold(name)) {
                Some(description) => return Role::Node(description),
                None => {
                    let known = catalog.nodes.iter().map(|node| node.name.as_str());
                    let advice = match trees.contains_key(name) {
                        true => format!("to call that tree, write `subtree {}`", brief(name)),
                        false => "a game's own nodes must be in its registry and catalog".into(),
                    };
                    (Part::Name, self.report.unknown(("node", name), known, &advice))
                }
            },
        };
        self.report.add(self.origin(key), part, fault);
        Role::Absent
    }

    fn count_children(&mut self, step: &Step) {
        let allowed = match step.role {
            Role::Node(description) => description.children.clone(),
            Role::Call(_) => 0..=0,
            Role::RunOnce | Role::Absent => return,
        };
        let (least, most, count) = (*allowed.start(), *allowed.end(), step.children.len());
        let wanted = match (least, most) {
            _ if allowed.contains(&count) => return,
            (_, 0) => "no children".into(),
            (1, 1) => "one child".into(),
            (1, usize::MAX) => "at least one child".into(),
            (_, usize::MAX) => format!("at least {least} children"),
            _ if least == most => format!("{least} children"),
            _ => format!("{least} to {most} children"),
        };
        let name = brief(self.document.type_name(step.key));
        self.fault(
            step.key,
            DiagnosticMessage::new(format!("`{name}` takes {wanted}, but has {count}")),
        );
    }

    fn find_conflict(&mut self, step: &Step) {
        let Role::Node(node) = step.role else { return };
        let literal = |index| match given(&step.arguments, index) {
            Some(Argument::Literal(value)) => Some(value),
            Some(_) => None,
            // One that is written has an error of its own.
            None if self.document.param(step.key, &node.params[index].name).is_some() => None,
            None => node.params[index].default.as_ref(),
        };
        if let Some(reason) = node.find_conflict(step.children.len(), literal) {
            self.fault(step.key, DiagnosticMessage::new(reason));
        }
    }

    fn origin(&self, key: ElementKey) -> Origin {
        Origin { key, ..self.signature.origin }
    }

    fn fault(&mut self, key: ElementKey, fault: DiagnosticMessage) {
        self.report.add(self.origin(key), Part::Name, fault);
    }
}

/// Whether a child's meaning depends on its index, so that a disabled one must not leave a gap.
fn has_indexed_children(node: &Description) -> bool {
    node.kind == Kind::Composite
        && (node.children.start() == node.children.end() || node.control_flow.indexed)
}

/// What tells calls of one tree apart in a reload. Sorted, so that the written order does not count.
fn hash_arguments(element: &Element) -> Vec<Hash> {
    let entries = element.entries.iter();
    let mut hashes: Vec<Hash> = entries
        .filter_map(|entry| Some(hash_parts([fold(entry.param()?), entry.setting().to_string()])))
        .collect();
    hashes.sort_unstable();
    hashes
}
