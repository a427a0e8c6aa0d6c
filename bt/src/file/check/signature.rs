use super::Origin;
use super::report::{Form, Report};
use crate::ParamInfo;
use crate::ParamType::{self, Any, Text};
use crate::file::document::words::{DEFAULT, TYPE};
use crate::file::names::{brief, fold};
use crate::file::syntax::{Element, Part};
use crate::file::{Catalog, Declaration, DiagnosticMessage, FileSet};
use alloc::{format, string::String, vec::Vec};
use std::collections::{HashMap, HashSet};

const VARIABLE: Form = Form {
    example: "var sight type=number default=2.0",
    arguments: &[Text],
    properties: &[(TYPE, Text), (DEFAULT, Any)],
    has_children: false,
};
const SIGNAL: Form =
    Form { example: "signal alarm", arguments: &[Text], properties: &[], has_children: false };

/// What a tree declares, which is all that its callers need to know of it.
pub struct Signature<'a> {
    pub name: &'a str,
    pub origin: Origin,
    /// To a call they are parameters. One whose type is in error is `Any`.
    pub variables: Vec<ParamInfo>,
    indices: HashMap<String, usize>,
}

impl Signature<'_> {
    pub fn index_of(&self, variable: &str) -> Option<usize> {
        self.indices.get(&fold(variable)).copied()
    }
}

pub fn read_all<'a>(
    files: &'a FileSet,
    catalog: &Catalog,
    report: &mut Report,
) -> Vec<Signature<'a>> {
    let declarations = |tree: Origin| files.file(tree.file).1.variables(tree.key);
    let all = files.trees().flat_map(|(_, tree)| declarations(tree));
    let signals: HashSet<String> =
        all.filter(Declaration::is_signal).map(|s| fold(s.name)).collect();

    let read = |(name, origin): (&'a str, Origin)| {
        let mut signature =
            Signature { name, origin, variables: Vec::new(), indices: HashMap::new() };
        for declaration in declarations(origin) {
            let origin = Origin { key: declaration.key, ..origin };
            let element = &files.file(origin.file).1.syntax[origin.key];
            let variable = read_variable(&declaration, origin, element, catalog, report);
            let name = fold(declaration.name);
            let clash = if signature.indices.contains_key(&name) {
                Some("is declared twice")
            } else if !declaration.is_signal() && signals.contains(&name) {
                Some("is also the name of a signal")
            } else {
                name.starts_with('@').then_some("starts with `@`, which no variable may")
            };
            if let Some(clash) = clash {
                let fault =
                    DiagnosticMessage::new(format!("`{}` {clash}", brief(declaration.name)));
                report.add(origin, Part::Name, fault);
            }
            signature.indices.entry(name).or_insert(signature.variables.len());
            signature.variables.push(variable);
        }
        signature
    };
    files.trees().map(read).collect()
}

fn read_variable(
    declaration: &Declaration,
    origin: Origin,
    element: &Element,
    catalog: &Catalog,
    report: &mut Report,
) -> ParamInfo {
    let place = |name| element.entries.iter().position(|entry| entry.is(name));
    let place = |name| place(name).map_or(Part::Name, Part::Value);
    report.expect(origin, element, if declaration.is_signal() { &SIGNAL } else { &VARIABLE });
    let variable = declaration.describe(catalog);
    match (&variable.ty, declaration.default) {
        (Any, _) if declaration.type_name.is_empty() => {
            let fault = DiagnosticMessage::new("a variable needs a type");
            report.add(origin, place(TYPE), fault.help(format!("write `{}`", VARIABLE.example)));
        }
        (Any, _) => {
            let known: Vec<String> = catalog.variable_types().map(|ty| ty.name()).collect();
            let advice = "write bool, integer, number, duration, text, vector3 or list<number>, or \
                          register the type in the game";
            let known = known.iter().map(String::as_str);
            let fault = report.unknown(("type", declaration.type_name), known, advice);
            report.add(origin, place(TYPE), fault);
        }
        (ParamType::Signal, _) | (_, None) => {}
        (ty, Some(literal)) => {
            if let Err(fault) = ty.read(literal) {
                report.add(origin, place(DEFAULT), fault);
            }
        }
    }
    variable
}
