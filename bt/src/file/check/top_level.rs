use super::Origin;
use super::report::{Form, Report};
use crate::ParamType::{Any, Bool, Number, Text};
use crate::file::document::words::{ID, INCLUDE, LAYOUT, RUN_ONCE, TREE, VERSION};
use crate::file::syntax::Part;
use crate::file::{DiagnosticMessage, Document, ElementKey, FileSet, Severity};

const FORMS: [(&str, Form); 4] = [
    (
        VERSION,
        Form { example: "version 1", arguments: &[Any], properties: &[], has_children: false },
    ),
    (
        INCLUDE,
        Form {
            example: "include \"combat.bt.kdl\"",
            arguments: &[Text],
            properties: &[],
            has_children: false,
        },
    ),
    (
        TREE,
        Form {
            example: "tree guard { … }",
            arguments: &[Text],
            properties: &[(RUN_ONCE, Bool)],
            has_children: true,
        },
    ),
    (
        LAYOUT,
        Form {
            example: "layout guard { … }",
            arguments: &[Text],
            properties: &[("x", Any), ("y", Any)],
            has_children: true,
        },
    ),
];

const LAYOUT_LINE: Form = Form {
    example: "wait x=0 y=100",
    arguments: &[],
    properties: &[("x", Number), ("y", Number), (ID, Text)],
    has_children: false,
};

/// Checks that each file holds only what a file may, and that there is a tree.
pub fn check(files: &FileSet, report: &mut Report) {
    let found_before = report.problems.len();
    for (file, (_, document)) in files.documents.iter().enumerate() {
        for &key in document.syntax[ElementKey::FILE].children() {
            let (origin, element) = (Origin { file, key }, &document.syntax[key]);
            if let Some((_, form)) = FORMS.iter().find(|(name, _)| document.syntax.is(key, name)) {
                report.expect(origin, element, form);
                continue;
            }
            let advice = "nodes, variables and signals go within `tree name { … }`";
            let fault =
                report.unknown(("keyword", &element.name), FORMS.map(|(name, _)| name), advice);
            report.add(origin, Part::Name, fault);
        }
    }
    if files.trees().next().is_none() && report.problems.len() == found_before {
        let fault =
            DiagnosticMessage::new("the file holds no tree").help("write `tree name { … }`");
        report.add(Origin { file: 0, key: ElementKey::FILE }, Part::Name, fault);
    }
    for (file, (_, document)) in files.documents.iter().enumerate() {
        check_layout_lines(file, document, report);
    }
}

/// Reports malformed lines in `layout` blocks as warnings, since they do not affect the logic.
fn check_layout_lines(file: usize, document: &Document, report: &mut Report) {
    report.at_most = Severity::Warning;
    for layout in document.syntax.named(ElementKey::FILE, LAYOUT) {
        for &key in document.syntax[layout].children() {
            report.expect(Origin { file, key }, &document.syntax[key], &LAYOUT_LINE);
        }
    }
    report.at_most = Severity::Error;
}
