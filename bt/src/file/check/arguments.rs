use super::{Origin, Report, Signature};
use crate::file::document::words::{DISABLED, ID, LABEL, SUBTREE, VAR};
use crate::file::names::{brief, choices};
use crate::file::syntax::{Element, Entry, Part};
use crate::file::{Argument, DiagnosticMessage, same_name};
use crate::{Description, ParamInfo, ParamType, Value};
use alloc::{format, vec::Vec};

const REMARKS: [(&str, &ParamType); 3] =
    [(ID, &ParamType::Text), (LABEL, &ParamType::Text), (DISABLED, &ParamType::Bool)];

/// What takes the arguments.
#[derive(Clone, Copy)]
pub enum Target<'s> {
    Node(&'s Description),
    Call(&'s Signature<'s>),
    /// It has an error already, and nothing is known of its parameters.
    Unknown,
}

/// All that is written on one node.
pub struct Arguments<'s> {
    pub origin: Origin,
    pub element: &'s Element,
    pub target: Target<'s>,
    /// The tree that the node is in.
    pub scope: &'s Signature<'s>,
}

impl Arguments<'_> {
    /// Each argument that is written, with the index of its parameter.
    pub fn check(&self, report: &mut Report) -> Vec<(usize, Argument)> {
        report.refuse_repeats(self.origin, self.element);
        let (any, mut arguments) = (self.type_for_any(), Vec::new());
        let mut tree_names = usize::from(matches!(self.target, Target::Call(_)));
        self.check_callee_annotation(report);
        for (at, entry) in self.element.entries.iter().enumerate() {
            let outcome = match (&entry.name, self.target) {
                (Some(name), _) if entry.param().is_none() => remark(name, at, entry, report),
                (_, Target::Unknown) => Ok(()),
                (Some(name), _) => self.named(name, at, any, report).map(|it| arguments.push(it)),
                (None, _) if tree_names > 0 => {
                    tree_names -= 1;
                    Ok(())
                }
                (None, _) => Err((Part::Value(at), self.unnamed(entry))),
            };
            if let Err((part, fault)) = outcome {
                report.add(self.origin, part, fault);
            }
        }
        if let Target::Node(node) = self.target {
            let missing = node.params.iter().filter_map(|param| self.missing(param));
            for fault in
                missing.chain(self.untyped(node, any)).chain(not_numeric(node, any, &arguments))
            {
                report.add(self.origin, Part::Name, fault);
            }
        }
        arguments
    }

    /// Reports a call whose tree name has a type annotation. Calls are resolved at load time.
    fn check_callee_annotation(&self, report: &mut Report) {
        if same_name(&self.element.name, SUBTREE)
            && self.element.has_annotated_subject()
            && let Some(index) = self.element.entries.iter().position(|entry| entry.name.is_none())
        {
            let fault: DiagnosticMessage = match self.element.entries[index].variable() {
                Some(variable) => DiagnosticMessage::new(format!(
                    "`{SUBTREE}` takes a tree's name, not the variable `{}`",
                    brief(variable)
                ))
                .help("to select a tree at run time, put one call for each under a `switch`"),
                None => DiagnosticMessage::new("a tree's name cannot have a type annotation")
                    .help("remove it"),
            };
            report.add(self.origin, Part::Value(index), fault);
        }
    }

    /// The argument in entry `at`, with the index of the parameter that it names.
    fn named(
        &self,
        name: &str,
        at: usize,
        any: Option<&ParamType>,
        report: &mut Report,
    ) -> Result<(usize, Argument), (Part, DiagnosticMessage)> {
        let index = self.index_of(name, report).map_err(|fault| (Part::Entry(at), fault))?;
        let argument = self.argument(&self.params()[index], any, &self.element.entries[at], report);
        let argument: Argument = argument.map_err(|fault| (Part::Value(at), fault))?;
        if let (Target::Call(callee), &Argument::Variable(variable)) = (self.target, &argument)
            && let Some(fault) = check_write_type(callee, index, &self.scope.variables[variable])
        {
            report.add_if_written((callee.origin, index), self.origin, Part::Value(at), fault);
        }
        Ok((index, argument))
    }

    fn params(&self) -> &[ParamInfo] {
        match self.target {
            Target::Node(node) => &node.params,
            Target::Call(callee) => &callee.variables,
            Target::Unknown => &[],
        }
    }

    fn entry(&self, param: &ParamInfo) -> Option<&Entry> {
        self.element.entries.iter().find(|entry| entry.is(&param.name))
    }

    fn index_of(&self, name: &str, report: &mut Report) -> Result<usize, DiagnosticMessage> {
        let (found, thing) = match self.target {
            Target::Call(callee) => (callee.index_of(name), "argument"),
            _ => (self.params().iter().position(|param| same_name(&param.name, name)), "parameter"),
        };
        found.ok_or_else(|| {
            let remarks = REMARKS.map(|(remark, _)| remark);
            let remark = remarks.into_iter().find(|remark| same_name(&remark[1..], name));
            let known = || self.params().iter().map(|param| param.name.as_str());
            let advice = choices(known()).unwrap_or("remove it".into());
            report.unknown((thing, name), known().chain(remark), &advice)
        })
    }

    /// The type of the first variable that is bound to an `Any` parameter.
    fn type_for_any(&self) -> Option<&ParamType> {
        let Target::Node(node) = self.target else { return None };
        let open = node.params.iter().filter(|param| param.ty == ParamType::Any);
        let bound = open.filter_map(|param| self.scope.index_of(self.entry(param)?.variable()?));
        bound.map(|index| &self.scope.variables[index].ty).find(|&ty| *ty != ParamType::Signal)
    }

    fn argument(
        &self,
        param: &ParamInfo,
        any: Option<&ParamType>,
        entry: &Entry,
        report: &mut Report,
    ) -> Result<Argument, DiagnosticMessage> {
        let ty = any.filter(|_| param.ty == ParamType::Any).unwrap_or(&param.ty);
        // Other languages mark a variable with `$`.
        let text = entry.value.as_text().map(|text| text.trim_start_matches('$'));
        let name = brief(&param.name);
        let bind = |name: &str| format!("write `({VAR}){}`", brief(name));
        if matches!(self.target, Target::Call(_)) && *ty == ParamType::Signal {
            return Err(DiagnosticMessage::new(format!(
                "`{name}` is a signal, which all trees share"
            ))
            .help("remove it"));
        }
        if let Some(variable) = entry.variable() {
            return self.binding(param, ty, variable, report);
        }
        if entry.annotation.is_some() {
            return Err(DiagnosticMessage::new("expected a value or a variable")
                .help(bind(text.unwrap_or("name"))));
        }
        if param.output || *ty == ParamType::Signal {
            let fault =
                DiagnosticMessage::new(format!("`{name}` takes a {}, not a value", holder(ty)));
            return Err(fault.help(bind(text.unwrap_or("name"))));
        }
        let value = match ty {
            ParamType::Any => Ok(entry.value.clone()),
            _ => param.read(ty, &entry.value),
        };
        value.map(Argument::Literal).map_err(|fault| {
            match text.filter(|text| self.scope.index_of(text).is_some()) {
                Some(variable) => fault.help(bind(variable)),
                None => fault,
            }
        })
    }

    fn binding(
        &self,
        param: &ParamInfo,
        ty: &ParamType,
        name: &str,
        report: &mut Report,
    ) -> Result<Argument, DiagnosticMessage> {
        let Some(index) = self.scope.index_of(name) else {
            let known = self.scope.variables.iter().map(|variable| variable.name.as_str());
            let advice = match ty {
                ParamType::Signal => format!("declare it in this tree: `signal {}`", brief(name)),
                ParamType::Any => format!("declare it in this tree: `var {} type=…`", brief(name)),
                _ => format!("declare it in this tree: `var {} type={}`", brief(name), ty.name()),
            };
            return Err(report.unknown((holder(ty), name), known, &advice));
        };
        let own = &self.scope.variables[index].ty;
        if *own == ParamType::Any || ty.binds(own, param.output) {
            return Ok(Argument::Variable(index));
        }
        let (param, name, ty, own) = (brief(&param.name), brief(name), ty.name(), own.name());
        Err(DiagnosticMessage::new(format!("`{param}` takes {ty}, but `{name}` is {own}")))
    }

    fn unnamed(&self, entry: &Entry) -> DiagnosticMessage {
        let free = self.params().iter().take(8).find(|param| self.entry(param).is_none());
        DiagnosticMessage::new("this value has no name").help(match free {
            Some(param) => {
                format!("write `{}={}`", brief(&param.name), brief(&format!("{}", entry.setting())))
            }
            None => "put text with spaces in quotes, and each node on its own line".into(),
        })
    }

    fn missing(&self, param: &ParamInfo) -> Option<DiagnosticMessage> {
        let is_missing = param.default.is_none() && !param.output && self.entry(param).is_none();
        is_missing
            .then(|| DiagnosticMessage::new(format!("`{}` must be given", brief(&param.name))))
    }

    fn untyped(&self, node: &Description, any: Option<&ParamType>) -> Option<DiagnosticMessage> {
        let mut open = node.params.iter().filter(|param| param.ty == ParamType::Any).peekable();
        let first = *open.peek().filter(|_| any.is_none())?;
        // An entry that tried to bind, or is an output's literal, has its own error.
        let is_reported = |param: &ParamInfo| {
            self.entry(param).is_some_and(|entry| entry.annotation.is_some() || param.output)
        };
        let fault = DiagnosticMessage::new(format!("`{}` needs a variable", brief(&node.name)));
        (!open.any(is_reported)).then(|| fault.help(format!("write `{}=({VAR})name`", first.name)))
    }
}

/// The error, if any, in passing `variable` as the variable `index` of a `callee` that writes it.
fn check_write_type(
    callee: &Signature,
    index: usize,
    variable: &ParamInfo,
) -> Option<DiagnosticMessage> {
    let param: &ParamInfo = &callee.variables[index];
    if variable.ty == ParamType::Any || param.ty.binds(&variable.ty, true) {
        return None;
    }
    let (param_name, variable_name) = (brief(&param.name), brief(&variable.name));
    let (expected, found) = (param.ty.name(), variable.ty.name());
    let message = format!("`{param_name}` takes {expected}, but `{variable_name}` is {found}");
    Some(DiagnosticMessage::new(message).help(format!(
        "the types must match, because `{}` or a tree that it calls writes `{param_name}`",
        brief(callee.name)
    )))
}

fn remark(
    name: &str,
    at: usize,
    entry: &Entry,
    report: &mut Report,
) -> Result<(), (Part, DiagnosticMessage)> {
    match REMARKS.iter().find(|(known, _)| same_name(known, name)) {
        Some(_) if entry.annotation.is_some() => {
            Err((Part::Value(at), DiagnosticMessage::new("expected a plain value")))
        }
        Some((_, ty)) => ty.read(&entry.value).map(drop).map_err(|fault| (Part::Value(at), fault)),
        None => {
            let known = REMARKS.map(|(known, _)| known);
            Err((Part::Entry(at), report.unknown(("property", name), known, "remove it")))
        }
    }
}

/// Only numbers can be added to or put in order, which a description has no way to say.
fn not_numeric(
    node: &Description,
    any: Option<&ParamType>,
    arguments: &[(usize, Argument)],
) -> Option<DiagnosticMessage> {
    let ty = any.filter(|&ty| !ty.is_numeric() && *ty != ParamType::Any)?.name();
    let is_ordering = |(index, argument): &(usize, Argument)| {
        let asks_equality =
            matches!(argument, Argument::Literal(Value::Text(is)) if is.ends_with("equal"));
        node.params[*index].name == "is" && !asks_equality
    };
    match node.name.as_str() {
        "add" => Some(DiagnosticMessage::new(format!("only numbers can be added to, not {ty}"))),
        "compare" if arguments.iter().any(is_ordering) => Some(
            DiagnosticMessage::new(format!("{ty} has no order")).help("use `equal` or `not-equal`"),
        ),
        _ => None,
    }
}

fn holder(ty: &ParamType) -> &'static str {
    if *ty == ParamType::Signal { "signal" } else { "variable" }
}
