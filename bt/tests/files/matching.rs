//! Which node of an edited tree is which. Each case holds for a reload and for a restore.

use crate::reload::after_edit;
use crate::*;

const GO: &str = "tree go { var pace type=number default=1; sequence { walk speed=(var)pace } }";

/// `nodes` in a sequence, beside the tree `go`.
fn file(nodes: &str) -> String {
    format!("tree t {{ sequence {{ {nodes} }} }}\n{GO}")
}

#[track_caller]
fn goes_on(before: &str, after: &str, speed: u32) {
    let expected = format!("walk 2 at {speed}");
    assert_eq!(after_edit(before, after), [&*expected; 2], "{after}");
}

/// The node is matched and has new parameters: a reload restarts it, and a restore continues it.
#[track_caller]
fn assert_retuned(before: &str, after: &str, speed: u32) {
    let expected = [format!("stop, walk 1 at {speed}"), format!("walk 2 at {speed}")];
    assert_eq!(after_edit(before, after), expected, "{after}");
}

#[track_caller]
fn starts_anew(before: &str, after: &str, speed: u32) {
    let expected = format!("walk 1 at {speed}");
    assert_eq!(after_edit(before, after), [format!("stop, {expected}"), expected], "{after}");
}

/// The labels of the running nodes.
#[track_caller]
fn runs_under(before: &str, after: &str, labels: &[&str]) {
    let (mut brain, mut world) = start(before);
    world.tick(&mut brain, 0.0);
    let edited = load(after);
    let restored = edited.restore(&brain.save().unwrap()).unwrap();
    brain.reload(&edited, &mut world);
    for brain in [brain, restored] {
        let running = brain.running().into_iter().map(|node| &edited.outline()[node]);
        assert_eq!(Vec::from_iter(running.filter_map(|node| node.label.as_deref())), labels);
    }
    goes_on(before, after, 1);
}

#[test]
fn a_run_follows_its_branch_when_named_twins_are_swapped() {
    for (a, b) in [
        ("subtree go @id=a @label=a", "subtree go @id=b @label=b"),
        ("subtree go @label=a", "subtree go @label=b"),
        ("sequence @id=a @label=a { walk }", "sequence @id=b @label=b { walk }"),
        ("sequence @label=a { walk @label=go }", "sequence @label=b { walk @label=go }"),
    ] {
        let labels = if a.contains("label=go") { &["a", "go"][..] } else { &["a"] };
        runs_under(&file(&format!("{a}; {b}")), &file(&format!("{b}; {a}")), labels);
    }
}

#[test]
fn calls_are_told_apart_by_their_arguments() {
    let calls: String = file("subtree go pace=2; subtree go pace=3");
    goes_on(&calls, &file("subtree go pace=4; subtree go pace=2; subtree go pace=3"), 2);
    starts_anew(&calls, &file("subtree go pace=3; subtree go pace=2"), 3);
    let passing = |calls, body| {
        format!(
            "tree t {{ var a type=number default=2; var b type=number default=3
                sequence {{ {calls} }} }}
            tree go {{ var pace type=number; sequence {{ {body} walk speed=(var)pace }} }}"
        )
    };
    let both: &str = "subtree go pace=(var)b; subtree go pace=(var)a";
    goes_on(&passing("subtree go pace=(var)a", ""), &passing(both, "say text=new;"), 2);
}

#[test]
fn a_run_never_passes_to_a_node_or_branch_with_another_name() {
    for (before, after) in [
        ("walk @id=a", "walk @id=b"),
        ("walk @id=a @label=go", "walk @id=b @label=go"),
        ("sequence @id=a { walk }", "sequence @id=b { walk }"),
        ("sequence @label=a { walk }", "sequence @label=b { walk; fail }"),
        ("subtree go @id=a", "subtree go @id=b"),
        ("race @id=a { walk; idle }; race @id=b { idle }", "race @id=b { walk; idle }"),
    ] {
        starts_anew(&file(before), &file(after), 1);
    }
}

#[test]
fn edits_of_a_disabled_branch_disturb_nothing() {
    for disabled in ["say text=b @disabled=#true;", ""] {
        assert_retuned(
            &file("say text=a @disabled=#true; walk"),
            &file(&format!("{disabled} walk speed=2")),
            2,
        );
    }
}

#[test]
fn the_children_of_a_relabelled_branch_continue() {
    goes_on(&file("sequence @label=a { walk }"), &file("sequence @label=b { walk }"), 1);
    goes_on(&file("sequence @label=a { walk }"), &file("fail; sequence @label=b { walk }"), 1);
}

#[test]
fn a_run_never_passes_to_a_newcomer_in_another_place() {
    starts_anew(&file("walk; walk speed=2"), &file("walk speed=2; walk speed=3; idle"), 2);
    starts_anew(&file("walk; succeed; walk"), &file("succeed; walk"), 1);
}

#[test]
fn beside_a_new_sibling_edited_nodes_are_known_by_what_they_keep_or_else_stopped() {
    let file = |nodes| {
        format!("tree t {{ var p type=bool; var q type=bool; sequence {{ {nodes}; idle }} }}")
    };
    assert_retuned(
        &file("walk stopped=(var)p; walk stopped=(var)q speed=2"),
        &file("fail; walk stopped=(var)p speed=3; walk stopped=(var)q speed=4"),
        3,
    );
    starts_anew(&file("walk; walk speed=2"), &file("succeed; walk speed=3; walk speed=4"), 3);
}

#[test]
fn another_call_or_an_edited_copy_of_a_branch_leaves_the_first_alone() {
    let branch = "sequence @label=a { walk }";
    for (before, after) in [
        ("subtree go", "subtree go pace=2; subtree go"),
        ("subtree go @id=a", "subtree go @id=b; subtree go @id=a"),
        ("subtree go @id=a; subtree go @id=b", "subtree go @id=a"),
        (branch, &format!("sequence @label=a {{ walk speed=2 }}; {branch}")),
    ] {
        goes_on(&file(before), &file(after), 1);
    }
}

#[test]
fn a_node_that_has_been_duplicated_is_ambiguous() {
    for node in ["walk", "subtree go", "sequence @label=a { walk }"] {
        starts_anew(&file(node), &file(&format!("{node}; {node}")), 1);
    }
}

#[test]
fn identical_siblings_are_told_apart_by_their_positions() {
    goes_on(&file("walk; succeed; walk"), &file("fail; walk; succeed; walk"), 1);
    goes_on(&file("walk; succeed; walk"), &file("walk; succeed; walk; walk"), 1);
}

#[test]
fn another_call_leaves_cooldowns_and_variables_alone() {
    let file = |calls| {
        format!(
            "tree t {{ selector {{ {calls} }} }}
            tree shout {{ var n type=integer; sequence {{ add variable=(var)n amount=1
                selector {{ cooldown seconds=9 {{ say text=shout }}; compare left=(var)n right=2 }}
                say text=done }} }}"
        )
    };
    let [one, two] = ["subtree shout @id=a", "subtree shout @id=a; subtree shout @id=b"].map(file);
    assert_eq!(after_edit(&one, &two), ["done"; 2]);
    assert_eq!(after_edit(&two, &one), ["done"; 2]);
}

#[test]
fn extracting_inlining_renaming_and_adding_ids_disturb_nothing() {
    let forms = |[s, w, c]: [&str; 3]| {
        let body = format!("timeout {s} {{ walk {w} }}");
        let calling = |name| {
            format!("{}\ntree {name} {{ {body} }}", file(&format!("subtree {name} {c}; walk")))
        };
        [file(&format!("{body}; walk")), calling("part"), calling("renamed")]
    };
    let [plain, named] = [["", "", ""], ["@id=s", "@id=w", "@id=c"]].map(forms);
    for (forms, edits) in [(&plain, &plain), (&plain, &named), (&named, &named)] {
        for before in forms {
            edits.iter().for_each(|after| goes_on(before, after, 1));
        }
    }
}

#[test]
fn a_node_with_an_id_or_a_label_of_its_own_is_followed_into_another_branch() {
    for name in ["@id=w", "@label=w"] {
        assert_retuned(
            &file(&format!("sequence @id=a {{ walk {name} }}; sequence @id=b")),
            &file(&format!("sequence @id=a; sequence @id=b {{ walk {name} speed=2 }}")),
            2,
        );
    }
}

#[test]
fn a_wrapped_node_is_not_mistaken_for_a_new_sibling() {
    goes_on(&file("walk"), &file("walk speed=2; race { walk; idle }"), 1);
}

#[test]
fn a_new_default_or_argument_reaches_a_running_node() {
    assert_retuned(&file("subtree go"), &file("subtree go").replace("default=1", "default=2"), 2);
    assert_retuned(&file("subtree go pace=2"), &file("subtree go pace=3"), 3);

    let setting = |default| {
        format!(
            "tree t {{ var pace type=number default={default}
                sequence {{ set variable=(var)pace value=5; walk speed=(var)pace }} }}"
        )
    };
    goes_on(&setting(1), &setting(2), 5);
}

#[test]
fn a_node_goes_on_under_a_new_decorator_with_state() {
    for decorator in ["cooldown", "timeout", "delay", "repeat", "retry", "throttle"] {
        let after = file(&format!("say text=a; {decorator} {{ walk speed=2 }}"));
        assert_retuned(&file("say text=a; walk"), &after, 2);
    }
}

#[test]
fn a_timeout_that_a_save_lacks_counts_from_the_next_tick() {
    let (mut brain, mut world) = start("tree t { walk }");
    world.tick(&mut brain, 100.0);
    let edited = load("tree t { timeout seconds=2 { walk } }");
    let mut brain = edited.restore(&brain.save().unwrap()).unwrap();
    let logs = [(); 3].map(|()| world.tick(&mut brain, 1.0));
    assert_eq!(logs, ["walk 2 at 1", "walk 3 at 1", "walk 4 at 1, stop"]);
}
