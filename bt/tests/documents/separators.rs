//! Commas in lists of numbers.

use crate::{assert_error, tree};

fn declare_variable(type_name: &str, default: &str) -> String {
    format!("tree a {{ var v type=\"{type_name}\" default=\"{default}\"; idle }}")
}

#[test]
fn a_possible_thousands_separator_is_an_error() {
    for (type_name, default) in [
        ("list<number>", "1,000, 2,500"),
        ("list<number>", "1,000"),
        ("list<number>", "1,500"),
        ("list<number>", "7, -12,500.25"),
        ("list<number>", "[1,234,567]"),
        ("list<number>", "1,000,2,500"),
        ("list<number>", "1,00,000"),
        ("list<integer>", "1,500, 2,500"),
        ("list<duration>", "3,600"),
        ("list<entity>", "1,000"),
        ("list<list<integer>>", "[1, 2], [3,500]"),
        ("list<vector2>", "[1,500, 2]"),
        ("vector2", "1,000"),
        ("vector2", "1,500, 2,500"),
        ("vector4", "1,000, 2,500"),
    ] {
        assert_error(&declare_variable(type_name, default), "may be a thousands separator");
    }
}

#[test]
fn the_error_gives_both_spellings() {
    let expected: &str = "write `2500` for one number, or `2, 500` for separate items";
    assert_error(&declare_variable("list<number>", "1, 2,500"), expected);
    assert_error(
        "tree a { wait seconds=1,000 }",
        "thousands separator, which a number cannot have",
    );
    assert_error("tree a { wait seconds=1,000 }", "write `1000`");
}

#[test]
fn a_possible_decimal_comma_is_an_error() {
    for (type_name, default) in
        [("list<number>", "1,5, 2,5"), ("list<duration>", "0,05"), ("vector2", "0,125, 3")]
    {
        assert_error(&declare_variable(type_name, default), "may be a decimal separator");
    }
}

#[test]
fn only_a_comma_separates_items() {
    for default in ["1;2", "1,5;2,5", "1\t2", "1 000, 2 500"] {
        assert_error(
            &declare_variable("list<number>", default),
            "expected one comma between items",
        );
    }
}

#[test]
fn unambiguous_lists_load_without_spaces() {
    for (type_name, default, expected) in [
        ("list<number>", "1,2,3", "[1, 2, 3]"),
        ("list<number>", "1,5", "[1, 5]"),
        ("list<number>", "0,100,200", "[0, 100, 200]"),
        ("list<number>", "10,20,300", "[10, 20, 300]"),
        ("list<number>", "1000,200", "[1000, 200]"),
        ("list<number>", "1.5,200", "[1.5, 200]"),
        ("list<number>", "1,0.5,0", "[1, 0.5, 0]"),
        ("list<number>", "1, 500, 1_000", "[1, 500, 1000]"),
        ("list<number>", "1,2,3, 4,5,6", "[1, 2, 3, 4, 5, 6]"),
        ("list<integer>", "1,2, 3,4", "[1, 2, 3, 4]"),
        ("list<integer>", "01,02,03", "[1, 2, 3]"),
        ("list<text>", "1,000", r#"["1", "000"]"#),
        ("vector2", "10,200", "[10, 200]"),
        ("vector3", "255,128,100", "[255, 128, 100]"),
        ("vector3", "1,2, 3", "[1, 2, 3]"),
        ("list<vector2>", "[10,200], [1,5]", "[[10, 200], [1, 5]]"),
    ] {
        let text: String = declare_variable(type_name, default);
        assert_eq!(tree(&text).variables[0].default.to_string(), expected, "{text}");
    }
}
