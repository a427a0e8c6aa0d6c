//! Variables that are passed to a callee's variable of another numeric type.

use crate::{assert_error, catalog, errors, shape, tree};
use bt::file::{Diagnostic, Registry, load};
use bt::prelude::*;

/// A tree that passes an integer through `b` to the number `y` of `c`, whose root is `root`.
fn write_call_chain(root: &str) -> String {
    format!(
        "tree a {{ var count type=integer default=2; subtree b x=(var)count }}
         tree b {{ var x type=number; subtree c y=(var)x }}
         tree c {{ var y type=number; var local type=number; {root} }}"
    )
}

#[test]
fn a_variable_that_the_callee_only_reads_converts_as_an_input_does() {
    for (argument_type, parameter_type) in
        [("integer", "number"), ("duration", "number"), ("number", "duration")]
    {
        let text: String = format!(
            "tree a {{ var v type={argument_type}; subtree b x=(var)v }}
             tree b {{ var x type={parameter_type}; wait seconds=(var)x }}"
        );
        assert_eq!(shape(&tree(&text)), "subtree tree=\"b\"(wait seconds=$0)");
    }
    let text: &str = "tree a { var v type=number; subtree b x=(var)v }
                      tree b { var x type=integer; idle }";
    assert_error(text, "`x` takes integer, but `v` is number");
}

#[test]
fn a_write_through_any_chain_of_calls_requires_the_same_type() {
    for root in ["set variable=(var)y value=0.5", "invert { add variable=(var)y amount=1 }"] {
        let expected: &str = "1:56 `x` takes number, but `count` is integer; the types must \
                              match, because `b` or a tree that it calls writes `x`";
        assert_error(&write_call_chain(root), expected);
    }
}

#[test]
fn a_write_to_another_variable_or_in_a_disabled_branch_is_allowed() {
    for root in
        ["set variable=(var)local value=(var)y", "set variable=(var)y value=1 @disabled=#true"]
    {
        assert_eq!(tree(&write_call_chain(root)).variables[0].ty.name(), "integer");
    }
}

#[test]
fn a_mismatch_in_a_disabled_call_is_a_warning() {
    let text: String = write_call_chain("set variable=(var)y value=1")
        .replace("(var)count", "(var)count @disabled=#true");
    let warnings: Vec<Diagnostic> = load("a", &[("a", text)], &catalog(), None).unwrap().warnings;
    let messages: Vec<&String> = warnings.iter().map(|it| &it.fault.message).collect();
    assert_eq!(messages, ["`x` takes number, but `count` is integer"]);
}

#[test]
fn writes_are_found_in_a_cycle_of_calls() {
    let root: &str = "sequence { subtree b x=(var)y; set variable=(var)y value=1 }";
    let errors: Vec<String> = errors(&write_call_chain(root));
    assert!(errors.len() == 2 && errors[0].contains("writes `x`"), "{errors:?}");
}

#[derive(Context, Default)]
struct Recorder {
    speeds: Vec<f32>,
}

#[bt::action]
fn record(recorder: &mut Recorder, #[param(min = 2.5, max = 9.5)] speed: f32) {
    recorder.speeds.push(speed);
}

fn spawn_brain(text: &str) -> Brain<Recorder> {
    let mut registry: Registry<Recorder> = Registry::new();
    registry.add::<Record>();
    registry.load_from(&[("a", text)], "a", None).unwrap().spawn(0)
}

#[test]
fn the_callee_computes_with_an_integer_as_with_a_number() {
    let mut brain: Brain<Recorder> = spawn_brain(&write_call_chain(
        "sequence {
            compare left=(var)y right=2.0
            compare left=(var)y is=less right=2.5
            set variable=(var)local value=(var)y
            add variable=(var)local amount=0.25
            add variable=(var)local amount=(var)y
            record speed=(var)local
            wait seconds=(var)y
        }",
    ));
    let mut recorder = Recorder::default();
    let statuses: [Status; 3] = [0.0, 1.5, 0.75].map(|dt| brain.tick(&mut recorder, dt));
    assert_eq!(statuses, [Status::Running, Status::Running, Status::Success]);
    assert_eq!(recorder.speeds, [4.25]);
}

#[test]
fn an_integer_is_clamped_to_the_fractional_bounds_of_a_number_input() {
    let mut brain: Brain<Recorder> = spawn_brain(&write_call_chain("record speed=(var)y"));
    let mut recorder = Recorder::default();
    for count in [2_i64, 4, 10] {
        brain.set(bt::Key::new("count"), count).unwrap();
        brain.tick(&mut recorder, 0.0);
    }
    assert_eq!(recorder.speeds, [2.5, 4.0, 9.5]);
}
