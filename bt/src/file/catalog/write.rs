//! A [`Catalog`] as the text of its file.

use super::{
    AT_MOST_CHILD_COUNT, Catalog, KINDS, NEWEST, ZERO_OR_AT_LEAST, list_control_flow_properties,
};
use crate::file::document::words::VERSION;
use crate::file::syntax::{encode, encode_text, quoted};
use crate::{Constraint, Description, ParamType, Value};
use alloc::{format, string::String};
use core::fmt;

impl fmt::Display for Catalog {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "// The node types of a game, exported from its code for tools.")?;
        writeln!(f, "{VERSION} {NEWEST}")?;
        self.types.iter().try_for_each(|ty| writeln!(f, "\ntype {}", spell_type(ty)))?;
        self.nodes.iter().try_for_each(|node| write_node(f, node))
    }
}

fn write_node(f: &mut fmt::Formatter, node: &Description) -> fmt::Result {
    let (_, kind, usual_children) =
        KINDS.iter().find(|row| row.0 == node.kind).ok_or(fmt::Error)?;
    write!(f, "\n{kind} {}", encode_text(&node.name))?;
    if node.children.start() != usual_children.start() {
        write!(f, " min-children={}", node.children.start())?;
    }
    if node.children.end() != usual_children.end() {
        write!(f, " max-children={}", node.children.end())?;
    }
    for (name, is_set) in list_control_flow_properties(&mut { node.control_flow }) {
        if *is_set {
            write!(f, " {name}=#true")?;
        }
    }
    writeln!(f, " {{")?;
    write_doc(f, "    ", &node.doc)?;
    node.aliases.iter().try_for_each(|alias| writeln!(f, "    alias {}", encode_text(alias)))?;
    for param in &node.params {
        write!(f, "    param {}", encode_text(&param.name))?;
        let properties = [
            ("output", param.output.then_some(Value::Bool(true))),
            ("default", param.default.clone()),
            ("min", param.min.map(Value::Number)),
            ("max", param.max.map(Value::Number)),
            match &param.constraint {
                Some(Constraint::ZeroOrAtLeast(other)) => {
                    (ZERO_OR_AT_LEAST, Some(Value::Text(other.clone())))
                }
                constraint => (AT_MOST_CHILD_COUNT, constraint.as_ref().map(|_| Value::Bool(true))),
            },
        ];
        for (name, value) in properties {
            value.iter().try_for_each(|value| write!(f, " {name}={}", encode(value)))?;
        }
        writeln!(f, " {{")?;
        write_doc(f, "        ", &param.doc)?;
        writeln!(f, "        type {}\n    }}", spell_type(&param.ty))?;
    }
    writeln!(f, "}}")
}

fn write_doc(f: &mut fmt::Formatter, indent: &str, doc: &str) -> fmt::Result {
    let mut lines = doc.split('\n').filter(|_| !doc.is_empty());
    lines.try_for_each(|line| writeln!(f, "{indent}doc {}", quoted(line)))
}

fn spell_type(ty: &ParamType) -> String {
    match ty {
        ParamType::Integer { min, max } => format!("integer {min} {max}"),
        ParamType::Choice(names) => {
            let names = names.iter().cloned().map(Value::Text).collect();
            format!("choice {}", encode(&Value::List(names)))
        }
        ParamType::Vector(length) => format!("vector {length}"),
        ParamType::List(item) => format!("list {}", spell_type(item)),
        ParamType::Named(name, values) => {
            format!("named {} {}", encode_text(name), spell_type(values))
        }
        _ => ty.name(),
    }
}
