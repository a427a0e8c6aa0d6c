//! A [`Catalog`] from the text of its file.

use super::{
    AT_MOST_CHILD_COUNT, Catalog, KINDS, NEWEST, ZERO_OR_AT_LEAST, list_control_flow_properties,
};
use crate::file::document::{parse_versioned, words::VERSION};
use crate::file::syntax::{Element, ElementKey, Part, Syntax};
use crate::file::{Diagnostic, DiagnosticMessage, LoadError, Resolver, limits, resolver};
use crate::{Constraint, ControlFlowInfo, Description, ParamInfo, ParamType, Value};
use alloc::{boxed::Box, format, string::String, vec, vec::Vec};
use std::path::Path;

impl Catalog {
    /// Reads the text that it displays as.
    pub fn parse(text: &str) -> Result<Self, LoadError> {
        Self::parse_file(Path::new("<text>"), text)
    }

    /// Reads and parses a catalog's file.
    pub fn open(path: &Path, resolver: &(impl Resolver + ?Sized)) -> Result<Self, LoadError> {
        Self::parse_file(path, &resolver::read(path, resolver)?)
    }

    fn parse_file(path: &Path, text: &str) -> Result<Self, LoadError> {
        let syntax = parse_versioned(path, text, NEWEST)?;
        read_catalog(&syntax).map_err(|(key, expected)| {
            let fault =
                DiagnosticMessage::new(format!("this is not a catalog: expected {expected}"))
                    .help("export it from the game again");
            let flaws = vec![(syntax.span(&syntax.write(), key, Part::Name), fault)];
            LoadError::new(path, Diagnostic::locate(path, text, flaws))
        })
    }
}

/// An element, and what was expected of it.
type Malformed = (ElementKey, &'static str);

fn read_catalog(syntax: &Syntax) -> Result<Catalog, Malformed> {
    let mut catalog = Catalog::default();
    for &key in syntax[ElementKey::FILE].children() {
        if syntax.is(key, "type") {
            catalog.types.push(read_type(syntax, key)?);
        } else if !syntax.is(key, VERSION) {
            catalog.nodes.push(read_node(syntax, key)?);
        }
    }
    if catalog.nodes.is_empty() { Err((ElementKey::FILE, "node types")) } else { Ok(catalog) }
}

fn read_node(syntax: &Syntax, key: ElementKey) -> Result<Description, Malformed> {
    let row = KINDS.into_iter().find(|row| syntax.is(key, row.1));
    let (kind, _, usual) = row.ok_or((key, "a kind of node, such as `action`"))?;
    let count = |name, usual: &usize| {
        syntax[key].property(name).and_then(Value::as_number).map_or(*usual, |count| count as usize)
    };
    let aliases = syntax.named(key, "alias").map(|alias| read_name(syntax, alias));
    let params = syntax.named(key, "param").map(|param| read_param(syntax, param));
    if syntax.named(key, "param").count() > limits::ARGUMENTS {
        return Err((key, "no more parameters than a node can be given"));
    }
    let mut control_flow = ControlFlowInfo::default();
    for (name, is_set) in list_control_flow_properties(&mut control_flow) {
        *is_set = is_true(&syntax[key], name);
    }
    Ok(Description {
        control_flow,
        name: read_name(syntax, key)?,
        aliases: aliases.collect::<Result<_, _>>()?,
        kind,
        doc: read_doc(syntax, key),
        children: count("min-children", usual.start())..=count("max-children", usual.end()),
        params: params.collect::<Result<_, _>>()?,
    })
}

fn read_param(syntax: &Syntax, key: ElementKey) -> Result<ParamInfo, Malformed> {
    let param: &Element = &syntax[key];
    let ty = read_type(syntax, syntax.named(key, "type").next().ok_or((key, "a `type`"))?)?;
    Ok(ParamInfo {
        name: read_name(syntax, key)?,
        doc: read_doc(syntax, key),
        output: is_true(param, "output"),
        constraint: match param.property(ZERO_OR_AT_LEAST).and_then(Value::as_text) {
            Some(other) => Some(Constraint::ZeroOrAtLeast(other.into())),
            None => is_true(param, AT_MOST_CHILD_COUNT).then_some(Constraint::AtMostChildCount),
        },
        // A game's default may be one that no file can give, such as NaN.
        default: param.property("default").map(|value| ty.read(value).unwrap_or(value.clone())),
        min: param.property("min").and_then(Value::as_number),
        max: param.property("max").and_then(Value::as_number),
        ty,
    })
}

fn is_true(element: &Element, property: &str) -> bool {
    element.property(property) == Some(&Value::Bool(true))
}

fn read_name(syntax: &Syntax, key: ElementKey) -> Result<String, Malformed> {
    syntax[key].subject().map(String::from).ok_or((key, "a name"))
}

fn read_doc(syntax: &Syntax, key: ElementKey) -> String {
    let lines = syntax.named(key, "doc").filter_map(|line| syntax[line].subject());
    lines.collect::<Vec<_>>().join("\n")
}

fn read_type(syntax: &Syntax, key: ElementKey) -> Result<ParamType, Malformed> {
    type_from(&syntax[key].arguments().collect::<Vec<_>>()).ok_or((key, "a type"))
}

fn type_from(words: &[&Value]) -> Option<ParamType> {
    use ParamType::*;
    let (name, rest) = words.split_first()?;
    Some(match (name.as_text()?, rest) {
        ("integer", &[&Value::Integer(min), &Value::Integer(max)]) => Integer { min, max },
        ("choice", [names]) => {
            Choice(crate::Param::from_value(&List(Text.into()).read(names).ok()?)?)
        }
        ("vector", &[&Value::Integer(length)]) => Vector(u16::try_from(length).ok()?.into()),
        ("list", _) => List(Box::new(type_from(rest)?)),
        ("named", [name, rest @ ..]) => Named(name.as_text()?.into(), Box::new(type_from(rest)?)),
        (name, []) => {
            [Bool, Number, Duration, Text, Signal, Any].into_iter().find(|ty| ty.name() == name)?
        }
        _ => return None,
    })
}
