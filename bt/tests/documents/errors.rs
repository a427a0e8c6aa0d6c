use crate::{assert_error, errors, try_tree};

#[test]
fn an_error_reads_like_rustcs() {
    let error = try_tree("tree a {\r\n\tsee-target rnage=2\r\n}").unwrap_err();
    let expected = "\
error: unknown parameter `rnage`
 --> a.bt.kdl:2:13
  |
2 |     see-target rnage=2
  |                ^^^^^
  |
  = help: did you mean `range`?";
    assert_eq!(error.to_string(), expected);
}

#[test]
fn all_errors_come_at_once_with_their_place_and_the_nearest_name() {
    let text = "\u{feff}tree 守卫 { var sight type=numbr
var range type=text
selecter {
see-target range=(var)sihgt
see-target range=(var)range
chase gait=wlak
wait seconds=soon
subtree rets
subtree rest tiem=1
} }
tree rest { var time type=number; idle }";
    let expected = [
        "1:26 unknown type `numbr`; did you mean `number`?",
        "3:1 unknown node `selecter`; did you mean `selector`?",
        "4:18 unknown variable `sihgt`; did you mean `sight`?",
        "5:18 `range` takes number, but `range` is text",
        "6:12 `wlak` is not one of the choices; did you mean `walk`?",
        "7:14 expected number, found `soon`",
        "8:9 unknown tree `rets`; did you mean `rest`?",
        "9:14 unknown argument `tiem`; did you mean `time`?",
    ];
    assert_eq!(errors(text), expected);
}

#[test]
fn habits_from_other_languages_get_the_spelling_to_use() {
    for (node, expected) in [
        ("walk x=true", "`true` needs a `#`; write `#true`"),
        ("walk route=\"\" x=yes", "write `#true` or `#false`"),
        ("wait seconds=1,5", "a fraction takes a point and thousands no mark; write `1.5`"),
        ("wait seconds=.5", "a digit on each side of its point; write `0.5`"),
        ("wait seconds=1.5s", "times are in seconds; write `1.5`"),
        ("wait seconds=250ms", "write `0.25`"),
        ("wait seconds=1, up-to=2", "only space separates values; write `1`"),
        ("wait seconds=\"1.5\"", "write `1.5`, without quotes"),
        ("wait 2", "this value has no name; write `seconds=2`"),
        ("wait(2)", "unexpected `(`; write `node name=value"),
        ("sequence\n{\nidle\n}", "2:1 a `{` must be on the same line as its node"),
        ("walk route=[1, 2]", "put it in double quotes"),
        ("log tick='hi'", "plain double quotes"),
        ("log tick=“hi”", "plain double quotes"),
        ("log tick=7", "write `\"7\"`"),
        ("log tick=\"C:\\dir\"", "write a backslash as `\\\\`"),
        ("idle # why", "a comment starts with `//`"),
        ("idle label=rest", "did you mean `@label`?"),
        ("var n type=number; wait seconds=n", "write `(var)n`"),
        ("var s type=number; wait seconds=$s", "write `(var)s`"),
        ("signal go; has-signal signal=$go", "write `(var)go`"),
        ("signal go; has-signal signal=go", "takes a signal, not a value; write `(var)go`"),
    ] {
        assert_error(&format!("tree a {{ {node} }}"), expected);
    }
    assert_eq!(errors("tree a { wait seconds=.5 up-to=2s\n walk x=true }").len(), 3);
}

#[test]
fn what_a_node_cannot_take_is_refused() {
    let variables = "var n type=integer; var f type=number; var t type=text; var e type=entity";
    for (node, expected) in [
        ("walk", "`route` must be given"),
        ("wait seconds=-1", "`seconds` must be at least 0"),
        ("wait seconds=#nan", "expected number, found `#nan`"),
        ("wait seconds=#null", "leave it out"),
        ("wait seconds=1 Seconds=2", "`Seconds` is given twice"),
        ("see-target range=101", "between 0 and 100"),
        ("chase give-up=-1", "a duration cannot be -1.0 seconds"),
        ("repeat times=1.5 { idle }", "expected integer, found `1.5`"),
        ("repeat times=(var)f { idle }", "takes integer, but `f` is number"),
        ("walk route=\"\" id=256", "256 is not between 0 and 255"),
        ("walk route=\"1, 2\"", "each vector2 needs brackets"),
        ("walk route=\"[1, 2, 3]\"", "expected 2 numbers, found 3"),
        ("walk route=\"[1,5 2,5]\"", "expected one comma between items"),
        ("walk route=\"[1, 2\"", "do not match"),
        ("see-target found=(var)n", "takes entity, but `n` is integer"),
        ("see-target found=3", "takes a variable, not a value"),
        ("has-signal signal=(var)n", "takes signal, but `n` is integer"),
        ("wait seconds=(f32)1", "expected a value or a variable"),
        ("compare left=1 right=2", "`compare` needs a variable"),
        ("compare left=(var)t is=less right=a", "text has no order"),
        ("add variable=(var)e amount=1", "only numbers can be added to, not entity"),
        ("set variable=(var)n value=(var)t", "`value` takes integer, but `t` is text"),
        ("parallel successes=3 { idle; idle }", "at most 2, the number of children, but is 3"),
        ("wait seconds=3 up-to=2", "`up-to` must be at least 3, as `seconds` is, but is 2"),
        ("wait up-to=0.5", "`up-to` must be at least 1"),
        ("wait seconds=soon up-to=0.5", "expected number"),
        ("race { idle @id=a; fail @id=a }", "another node has the id `a`"),
        ("invert", "`invert` takes one child, but has 0"),
        ("idle { idle }", "takes no children, but has 1"),
        ("duel { idle }", "takes 2 to 3 children, but has 1"),
        ("subtree b { idle }", "takes no children"),
        ("subtree b time=(var)n", "`time` takes number, but `n` is integer"),
        ("subtree b go=#true", "is a signal, which all trees share"),
        ("subtree", "a call needs a tree's name"),
        ("idle @disabled=1", "expected bool"),
    ] {
        let callee = "tree b { var time type=number; signal go; set variable=(var)time value=1 }";
        assert_error(&format!("tree a {{ {variables}; {node} }}\n{callee}"), expected);
    }
}

#[test]
fn what_a_file_cannot_hold_is_refused() {
    for (text, expected) in [
        ("", "the file holds no tree"),
        ("sequence { idle }", "go within `tree name { … }`"),
        ("tree { idle }", "`tree` needs a name"),
        ("tree a", "the tree is empty"),
        ("tree a { idle; fail }", "1:16 a tree has only one root"),
        ("tree a { idle }\ntree a { fail }", "2:1 there is already a tree `a`"),
        ("tree a runonse=#true { idle }", "did you mean `run-once`?"),
        ("tree a { var x; idle }", "a variable needs a type"),
        ("tree a { var x type=bool default=0; idle }", "expected bool"),
        ("tree a { var x type=bool; var X type=bool; idle }", "`X` is declared twice"),
        (
            "tree a { var x type=bool; idle }; tree b { signal x; idle }",
            "also the name of a signal",
        ),
        ("version 2\ntree a { novelty }", "version 2, newer than 1"),
        ("tree a { idle", "1:8 this `{` is never closed"),
        ("tree a { idle } }", "closes nothing"),
        ("tree a { log tick=\"oh\n}", "no closing quote"),
        ("tree a { idle } /* oh", "no `*/`"),
        ("tree a { idle } \\", "must be followed by another line"),
        ("t\0r\0e\0e\0", "save the file as UTF-8"),
    ] {
        assert_error(text, expected);
    }
}
