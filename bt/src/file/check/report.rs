use super::writes::VariableId;
use super::{Origin, Problem};
use crate::ParamType;
use crate::file::names::{brief, nearest};
use crate::file::syntax::{Element, Part};
use crate::file::{DiagnosticMessage, Severity, same_name};
use alloc::{format, vec::Vec};

/// The problems found so far.
pub struct Report {
    pub problems: Vec<Problem>,
    /// Problems that apply only if a callee writes its variable, which is known later.
    pub problems_if_written: Vec<(VariableId, Problem)>,
    /// What is wrong in a branch that never runs is only a warning.
    pub at_most: Severity,
    /// Finding the nearest name is slow, so only so many problems get one.
    suggestions_left: usize,
}

/// What may be written on an element that is not a node.
pub struct Form {
    pub example: &'static str,
    pub arguments: &'static [ParamType],
    /// `Any` stands for a value that is checked elsewhere.
    pub properties: &'static [(&'static str, ParamType)],
    pub has_children: bool,
}

impl Report {
    pub fn new(problems: Vec<Problem>) -> Self {
        Self {
            problems,
            problems_if_written: Vec::new(),
            at_most: Severity::Error,
            suggestions_left: 100,
        }
    }

    pub fn add(&mut self, origin: Origin, part: Part, fault: DiagnosticMessage) {
        let fault = DiagnosticMessage { severity: fault.severity.min(self.at_most), ..fault };
        self.problems.push(Problem { origin, part, fault });
    }

    /// As [`add`](Self::add), on condition that `variable` is written.
    pub fn add_if_written(
        &mut self,
        variable: VariableId,
        origin: Origin,
        part: Part,
        fault: DiagnosticMessage,
    ) {
        let fault = DiagnosticMessage { severity: fault.severity.min(self.at_most), ..fault };
        self.problems_if_written.push((variable, Problem { origin, part, fault }));
    }

    /// The fault of a name that is none of `known`. `otherwise` is the help if none is near.
    pub fn unknown<'k>(
        &mut self,
        (thing, name): (&str, &str),
        known: impl IntoIterator<Item = &'k str>,
        otherwise: &str,
    ) -> DiagnosticMessage {
        let nearest = (self.suggestions_left > 0).then(|| nearest(name, known)).flatten();
        self.suggestions_left = self.suggestions_left.saturating_sub(1);
        let fault = DiagnosticMessage::new(format!("unknown {thing} `{}`", brief(name)));
        fault.help(nearest.unwrap_or_else(|| otherwise.into()))
    }

    pub fn expect(&mut self, origin: Origin, element: &Element, form: &Form) {
        let usage = || format!("write `{}`", form.example);
        let mut arguments = form.arguments.iter();
        for (index, entry) in element.entries.iter().enumerate() {
            let ty = match &entry.name {
                None => arguments
                    .next()
                    .ok_or_else(|| DiagnosticMessage::new("unexpected value").help(usage())),
                Some(name) => (form.properties.iter().find(|(known, _)| same_name(known, name)))
                    .map(|(_, ty)| ty)
                    .ok_or_else(|| {
                        let known = form.properties.iter().map(|&(known, _)| known);
                        self.unknown(("property", name), known, &usage())
                    }),
            };
            match ty {
                Err(fault) => self.add(origin, Part::Entry(index), fault),
                Ok(_) if entry.annotation.is_some() => {
                    self.add(
                        origin,
                        Part::Value(index),
                        DiagnosticMessage::new("expected a plain value"),
                    );
                }
                Ok(ParamType::Any) => {}
                Ok(ty) => {
                    if let Err(fault) = ty.read(&entry.value) {
                        self.add(origin, Part::Value(index), fault);
                    }
                }
            }
        }
        self.refuse_repeats(origin, element);
        let name = brief(&element.name);
        if arguments.next().is_some() || element.subject() == Some("") {
            self.add(
                origin,
                Part::Name,
                DiagnosticMessage::new(format!("`{name}` needs a name")).help(usage()),
            );
        }
        if !form.has_children && !element.children().is_empty() {
            self.add(
                origin,
                Part::Name,
                DiagnosticMessage::new(format!("`{name}` takes no children")),
            );
        }
    }

    /// KDL lets the last of two properties win, which would hide a slip.
    pub fn refuse_repeats(&mut self, origin: Origin, element: &Element) {
        for (index, entry) in element.entries.iter().enumerate() {
            if let Some(name) = &entry.name
                && element.entries[..index].iter().any(|earlier| earlier.is(name))
            {
                let fault = DiagnosticMessage::new(format!("`{}` is given twice", brief(name)));
                self.add(origin, Part::Entry(index), fault);
            }
        }
    }
}
