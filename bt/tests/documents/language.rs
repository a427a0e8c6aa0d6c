use crate::{catalog, shape, tree};
use bt::file::{Argument, load};
use bt::{Param, ParamType, Value};

#[test]
fn defaults_are_filled_in_and_an_output_may_be_left_out() {
    let tree = tree("tree a { see-target }");
    assert_eq!(tree.nodes[0].arguments, [Argument::Literal(Value::Number(2.0)), Argument::Unbound]);
}

#[test]
fn each_call_sees_its_own_arguments_at_any_depth() {
    let tree = tree(
        "tree main {
            var mine type=number default=7
            sequence { subtree outer time=1; subtree outer time=(var)mine; subtree outer }
        }
        tree outer { var time type=number default=3; subtree inner pause=(var)time }
        tree inner { var pause type=number; wait seconds=(var)pause }",
    );
    let waits = tree.nodes.iter().filter(|node| node.description.name == "wait");
    let seen = waits.map(|wait| match wait.arguments[0] {
        Argument::Variable(index) => &tree.variables[index],
        _ => panic!("it is bound"),
    });
    let seen: Vec<_> = seen
        .map(|it| (&*it.name, it.scope.map(|call| call.index()), it.default.as_number().unwrap()))
        .collect();
    assert_eq!(seen, [("time", Some(1), 1.0), ("mine", None, 7.0), ("time", Some(7), 3.0)]);
    assert_eq!(tree.variables.len(), 3);
}

#[test]
fn trees_that_declare_a_signal_share_it() {
    let tree = tree(
        "tree a { sequence { subtree b; subtree c } }
         tree b { signal alarm; has-signal signal=(var)alarm }
         tree c { signal Alarm; wait-signal signal=(var)alarm }",
    );
    let [alarm] = &tree.variables[..] else { panic!("{:?}", tree.variables) };
    assert_eq!((&alarm.ty, alarm.scope), (&ParamType::Signal, None));
    assert_eq!(alarm.default, Value::Bool(false));
    assert_eq!(tree.nodes[2].arguments, tree.nodes[4].arguments);
}

#[test]
fn a_run_once_tree_gets_its_decorator_also_when_called() {
    let tree = tree("tree a run-once=#true { subtree b }; tree b run-once=#true { idle }");
    assert_eq!(shape(&tree), "run-once(subtree tree=\"b\"(run-once(idle)))");
}

#[test]
fn a_tree_is_chosen_by_name() {
    let files = [("a", "tree first { idle }; tree second { fail }")];
    let named = |name| load("a", &files, &catalog(), Some(name));
    assert_eq!(shape(&named("second").unwrap().tree), "fail");
    assert!(named("secnod").unwrap_err().to_string().contains("did you mean `second`?"));
}

#[test]
fn a_renamed_type_still_loads_by_its_alias() {
    assert_eq!(tree("tree a { SpotEnemy range=3 }"), tree("tree a { see-target range=3 }"));
}

#[test]
fn a_file_as_people_save_it_gives_the_same_tree() {
    let clean = "tree 守卫 {\n    var 视野 type=number\n    selector {\n        reactive-sequence {\n            \
                 wait seconds=1.0 up-to=(var)视野 @label=休息\n        }\n    }\n}\n";
    let variants = [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace('\n', "  \n\n"),
        clean.replace("    ", "\t"),
        clean.replace(' ', "\u{3000}"),
        format!("\u{feff}{clean}"),
        clean.trim_end().into(),
        clean.replace("1.0", "1"),
        clean.replace('=', " = "),
        clean.replace("reactive-sequence", "ReactiveSequence").replace("up-to", "upTo"),
        clean.replace("reactive-sequence", "reactive_sequence").replace("up-to", "up_to"),
        clean.replace("selector", "Selector").replace("tree", "Tree"),
        clean.replace("wait", "/-idle { a }\n/* so /* that */ */ wait /-x=1 \\ // more\n"),
    ];
    for variant in variants {
        assert_eq!(tree(&variant), tree(clean), "{variant:?}");
    }
}

#[test]
fn parameters_may_be_called_id_label_x_and_position() {
    let tree =
        tree(r#"tree a { walk route="" id=7 label=L x=#true position="1,2,3" @id=w @label=W }"#);
    assert_eq!(shape(&tree), "walk route=[] position=[1, 2, 3] id=7 label=\"L\" x=true");
    let walk = &tree.nodes[0];
    assert_eq!((walk.id.as_deref(), walk.label.as_deref()), (Some("w"), Some("W")));
}

#[test]
fn literals_take_the_type_of_their_parameter() {
    let tree = tree(
        r##"tree a { sequence {
            walk route="[0, 1], [2.5, -3]," position="[1, 2, 3]" id=2.0 calls=#"go on, "a, b", 7"#
            chase gait=FlatOut give-up=2
            log tick="(var)sight"
        } }"##,
    );
    let literal = |node: usize, param: usize| match &tree.nodes[node].arguments[param] {
        Argument::Literal(value) => value.clone(),
        other => panic!("{other:?}"),
    };
    assert_eq!(literal(1, 0), vec![[0.0_f32, 1.0], [2.5, -3.0]].to_value());
    assert_eq!(literal(1, 1), [1.0_f32, 2.0, 3.0].to_value());
    assert_eq!(literal(1, 2), Value::Integer(2));
    assert_eq!(literal(1, 5), ["go on", "a, b", "7"].map(String::from).to_vec().to_value());
    assert_eq!(
        (literal(2, 0), literal(2, 1)),
        (Value::Text("flat-out".into()), Value::Number(2.0))
    );
    assert_eq!(literal(3, 1), Value::Text("(var)sight".into()));
}

#[test]
fn open_parameters_take_the_type_of_their_variable() {
    let tree = tree(
        r#"tree a {
            var home type=vector2; var gait type=gait; var time type=duration
            sequence {
                set variable=(var)home value="1, 2"
                compare left=FlatOut right=(var)gait
                add variable=(var)time amount=1
            }
        }"#,
    );
    assert_eq!(tree.nodes[1].arguments[1], Argument::Literal([1.0_f32, 2.0].to_value()));
    assert_eq!(tree.nodes[2].arguments[0], Argument::Literal(Value::Text("flat-out".into())));
    assert_eq!(tree.nodes[3].arguments[1], Argument::Literal(Value::Number(1.0)));
}

#[test]
fn inputs_take_the_other_numeric_types() {
    let tree = tree(
        "tree a {
            var n type=integer; var t type=duration; var f type=number
            repeat times=(var)n { race { wait seconds=(var)n up-to=(var)t; chase give-up=(var)f } }
        }",
    );
    assert_eq!(shape(&tree), "repeat times=$0(race(wait seconds=$0 up-to=$1, chase give-up=$2))");
    assert_eq!(tree.variables[0].ty, i64::param_type());
}

#[test]
fn a_disabled_branch_is_left_out_but_keeps_a_place_that_matters() {
    for (nodes, expected) in [
        ("sequence { idle OFF; succeed }", "sequence(succeed)"),
        ("sequence { invert { forever { idle OFF } }; succeed }", "sequence(succeed)"),
        ("if-else { succeed; idle OFF; idle }", "if-else(succeed, fail, idle)"),
        ("switch index=1 { idle OFF; succeed }", "switch index=1(fail, succeed)"),
        ("sequence OFF { idle }", "fail"),
        ("idle OFF; succeed", "succeed"),
    ] {
        let text = format!("tree a {{ {} }}", nodes.replace("OFF", "@disabled=#true"));
        assert_eq!(shape(&tree(&text)), expected);
    }
}

#[test]
fn what_never_runs_cannot_keep_a_file_from_loading() {
    let text = "tree a { sequence { dance @disabled=#true }; unconnected { invert; subtree a } }";
    let loaded = load("a", &[("a", text)], &catalog(), None).unwrap();
    assert_eq!(shape(&loaded.tree), "sequence");
    let warnings: Vec<_> = loaded.warnings.iter().map(|it| &it.fault.message).collect();
    let unconnected = "this node is not connected, so it never runs";
    let childless = "`invert` takes one child, but has 0";
    assert_eq!(warnings, ["unknown node `dance`", unconnected, childless, unconnected]);
}

#[test]
fn a_branch_that_waits_behind_an_endless_one_gets_a_warning() {
    let warnings = |nodes: &str| {
        let files = [("a", format!("tree a {{\n{nodes}\n}}"))];
        let warnings = load("a", &files, &catalog(), None).unwrap().warnings;
        warnings.iter().map(|it| format!("{} {}", it.column, it.fault.message)).collect::<Vec<_>>()
    };
    let behind = |column, name| {
        format!(
            "{column} unreachable node: the preceding sibling `{name}` always returns `Running`"
        )
    };
    assert_eq!(
        warnings("selector { fail; idle; wait; fail }"),
        [behind(24, "idle"), behind(30, "idle")]
    );
    assert_eq!(warnings("Sequence { invert { forever { wait } }; wait }"), [behind(41, "forever")]);
    for all_can_run in [
        "selector { wait; idle }",
        "selector { idle @disabled=#true; wait }",
        "selector { timeout { idle }; wait }",
        "selector { sequence { fail; idle }; wait }",
        "random-selector { idle; wait }",
        "race { idle; wait }",
    ] {
        assert_eq!(warnings(all_can_run), [""; 0], "{all_can_run}");
    }
}
