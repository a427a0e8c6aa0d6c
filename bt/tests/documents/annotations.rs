//! Type annotations anywhere but on a parameter's value.

use crate::{assert_error, catalog};
use bt::file::{Diagnostic, load};

#[test]
fn a_variable_as_a_callee_is_an_error_that_suggests_switch() {
    let caller: &str = "tree a { var attack type=text default=melee; subtree (var)attack }";
    for other_tree in ["tree attack { idle }", "tree melee { idle }"] {
        let text: String = format!("{caller}\n{other_tree}");
        assert_error(&text, "1:54 `subtree` takes a tree's name, not the variable `attack`");
        assert_error(&text, "under a `switch`");
    }
}

#[test]
fn no_annotation_outside_a_parameter_is_ignored() {
    for template in [
        "tree a { subtree TAG b }; tree b { idle }",
        "tree a { Subtree @id=x TAG b }; tree b { idle }",
        "tree a { TAG idle }",
        "TAG tree a { idle }",
        "tree TAG a { idle }",
        "tree a run-once=TAG #true { idle }",
        "version TAG 1; tree a { idle }",
        "include TAG library; tree a { idle }",
        "tree a { var TAG x type=bool; idle }",
        "tree a { var x type=TAG bool; idle }",
        "tree a { var x type=text default=TAG y; idle }",
        "tree a { signal TAG x; idle }",
        "tree a { idle @id=TAG x }",
        "tree a { idle @label=TAG x }",
        "tree a { idle @disabled=TAG #false }",
        "tree a { idle }; layout TAG a",
        "tree a { idle }; layout a x=TAG 1 y=1",
    ] {
        let count_errors = |annotation: &str| {
            let text: String = template.replace("TAG ", annotation);
            let files = [("a", text.as_str()), ("library", "tree library { idle }")];
            load("a", &files, &catalog(), None).map_or_else(|error| error.diagnostics.len(), |_| 0)
        };
        assert_eq!(["", "(var)", "(u8)"].map(count_errors), [0, 1, 1], "{template}");
    }
}

#[test]
fn a_malformed_layout_line_is_a_warning() {
    for (line, expected) in [
        ("idle x=(var)left y=0", "expected a plain value"),
        ("idle x=left y=0", "expected number, found `left`"),
        ("idle x=0 y=0 z=0", "unknown property `z`"),
    ] {
        let files = [("a", format!("tree a {{ idle }}; layout a {{ {line} }}"))];
        let warnings: Vec<Diagnostic> = load("a", &files, &catalog(), None).unwrap().warnings;
        assert_eq!(Vec::from_iter(warnings.iter().map(|it| &it.fault.message)), [expected]);
    }
}
