//! Strings, numbers, comments and conflict markers.

use crate::{assert_error, errors, shape, tree};
use bt::file::Document;

#[test]
fn triple_quotes_require_a_line_break() {
    for literal in [r##"#"""one line"""#"##, r#""""one line""""#, r###"##""""""##"###] {
        assert_error(&format!("tree a {{ log tick={literal} }}"), "expected a line break");
    }
    assert_error("tree a { log tick=\"\"\" \n  a\n  \"\"\" }", "remove the trailing whitespace");
    for literal in ["#\"\"\"\n  a\n  \"\"\"#", "\"\"\"\r\n  a\r\n  \"\"\"", "#\"a\"#"] {
        assert_eq!(shape(&tree(&format!("tree a {{ log tick={literal} }}"))), "log tick=\"a\"");
    }
}

#[test]
fn a_number_that_overflows_is_an_error() {
    let long_decimal: String = format!("type=number default={}.0", "9".repeat(400));
    for declaration in [
        "type=number default=1e400",
        "type=number default=-1.5E+400",
        "type=list<number> default=\"1, 1e400\"",
        "type=vector2 default=\"1e39, 0\"",
        &long_decimal,
        "type=integer default=0xffffffffffffffffffffffffffffffffff",
    ] {
        assert_error(&format!("tree a {{ var v {declaration}; idle }}"), "is out of range");
    }
    for (literal, expected) in
        [("1e308", 1e308), ("#inf", f64::INFINITY), ("#-inf", -f64::INFINITY)]
    {
        let text: String = format!("tree a {{ var v type=number default={literal}; idle }}");
        assert_eq!(tree(&text).variables[0].default.as_number(), Some(expected));
    }
}

#[test]
fn a_number_may_have_any_count_of_digits() {
    let zeros: String = "0".repeat(50);
    for (literal, expected) in [(format!("0.5{zeros}"), 0.5), (format!("-1_{zeros}"), -1e50)] {
        let text: String = format!("tree a {{ var v type=number default={literal}; idle }}");
        assert_eq!(tree(&text).variables[0].default.as_number(), Some(expected));
    }
    assert_error(&format!("tree a {{ repeat times=1{zeros} {{ idle }} }}"), "expected integer");
}

#[test]
fn commented_out_text_only_has_to_be_valid_kdl() {
    let many_values: String = format!("/-wait {}; idle", "1 ".repeat(300));
    for body in [
        "/-wait x=#null; idle",
        "/-wait x=1e400 'a'; idle",
        "/-(tag)wait; idle",
        "/-sequence { invert { (tag)wait #null } }; idle",
        "idle /-x=#null",
        "idle /-(tag)#null",
        "idle /-{ wait x=#null }",
        &many_values,
    ] {
        let text: String = format!("tree a {{ {body} }}");
        assert_eq!(shape(&tree(&text)), "idle", "{text}");
        assert_eq!(Document::parse(&text).unwrap().to_string(), text);
    }
    assert_error("tree a { /-wait x=true; idle }", "needs a `#`");
    assert_error("tree a { /-#null; idle }", "expected a name");
}

#[test]
fn checks_resume_after_commented_out_text() {
    for body in [
        "/-idle; wait seconds=#null",
        "wait /-x=1 seconds=#null",
        "/-sequence { idle }; wait seconds=#null",
        "invert /-{ idle } { wait seconds=#null }",
    ] {
        assert_error(&format!("tree a {{ {body} }}"), "`#null`");
    }
}

#[test]
fn a_merge_conflict_is_reported_once_at_its_first_marker() {
    let conflict: &str =
        "<<<<<<< HEAD\nwait\n||||||| 1a2b3c4\nfail\n=======\nidle\n>>>>>>> ai/fix\n";
    for text in [
        format!("tree a {{\n{conflict}}}"),
        format!("tree a {{\n{conflict}}}").replace('\n', "\r\n"),
        format!("tree a {{ wait \\\n{conflict}}}"),
        format!("tree a {{ log tick=\"\"\"\n{conflict}  \"\"\" }}"),
    ] {
        assert_error(&text, "2:1 unresolved merge conflict: found the marker `<<<<<<<`");
    }
    for marker in ["<<<<<<< HEAD", "=======", ">>>>>>> main"] {
        assert_error(&format!("tree a {{\nidle\n  {marker}\n}}"), "3:3 unresolved merge conflict");
    }
}

#[test]
fn a_marker_in_a_comment_is_not_a_conflict() {
    let comment: &str = "/*\n=======\n<<<<<<<\n*/\n// >>>>>>>\n";
    assert_eq!(shape(&tree(&format!("{comment}tree a {{ idle }}"))), "idle");
    assert_eq!(errors(&format!("{comment}tree a {{")), ["6:8 this `{` is never closed"]);
}
