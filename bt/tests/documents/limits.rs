use crate::{assert_error, catalog, errors, tree, try_tree};
use bt::file::{Document, EditError, FileSet, limits, load};
use std::path::Path;

fn nested(levels: usize) -> String {
    format!("tree a {{ {}idle{} }}", "invert { ".repeat(levels - 1), " }".repeat(levels - 1))
}

/// Trees that each call the next as `body` says, down to one that is `last`.
fn chain(length: usize, body: &str, last: &str) -> String {
    let link = |n| format!("tree t{n} {{ {} }}\n", body.replace("NEXT", &format!("t{}", n + 1)));
    (0..length).map(link).collect::<String>() + &format!("tree t{length} {{ {last} }}")
}

const TWICE: &str = "sequence { subtree NEXT; subtree NEXT }";

#[test]
fn the_deepest_tree_loads_on_the_stack_of_a_windows_main_thread() {
    let load = || tree(&nested(limits::DEPTH)).nodes.len();
    let thread = std::thread::Builder::new().stack_size(1 << 20).spawn(load).unwrap();
    assert_eq!(thread.join().unwrap(), limits::DEPTH);
}

#[test]
fn deeper_trees_are_refused_by_the_limit() {
    for text in [nested(limits::DEPTH + 1), nested(100_000), chain(5_000, "subtree NEXT", "idle")] {
        assert_error(&text, "the limit is 256");
    }
    assert_error(&"/-a {".repeat(100_000), "the limit is 256");
}

#[test]
fn calls_that_multiply_are_refused_without_being_expanded() {
    assert_error(&chain(30, TWICE, "idle"), "too many nodes in this tree and all that it calls");
    let variables = "var a type=bool; var b type=bool; idle";
    assert_error(&chain(13, TWICE, variables), "too many variables");
    let speech = format!("log tick={}", "a".repeat(100_000));
    assert_error(&chain(10, TWICE, &speech), "too many bytes of values");
}

#[test]
fn large_files_and_long_lines_are_refused_by_their_limits() {
    assert_error(&" ".repeat(limits::BYTES + 1), "too many bytes in the file");
    assert_error(&format!("tree a {}", "a ".repeat(300)), "too many values on one node");
    let lists = format!("tree a {{ var v type={}bool{}; idle }}", "list<".repeat(9), ">".repeat(9));
    assert_error(&lists, "unknown type");
}

#[test]
fn endless_includes_are_refused_by_their_limit() {
    let resolver = |_: &Path| Ok("include \"deeper/a\"".into());
    let error = load("a", &resolver, &catalog(), None).unwrap_err();
    assert!(error.to_string().contains("too many files: the limit is 256"));
}

#[test]
fn errors_past_the_limit_are_counted() {
    let text = format!("tree a {{ sequence {{ {} }} }}", "oops; ".repeat(1_200));
    let error = try_tree(&text).unwrap_err();
    assert_eq!((error.diagnostics.len(), error.omitted), (limits::DIAGNOSTICS, 200));
    assert!(error.to_string().contains("a.bt.kdl:1:6015"));
}

/// Each of these overflows the stack of the `kdl` crate's parser, or never ends there.
#[test]
fn comments_and_stray_braces_cost_no_more_than_their_length() {
    let idle = tree("tree a { idle }");
    let after = |comment: String| tree(&format!("tree a {{ idle }}\n{comment}"));
    assert_eq!(after(format!("/*{}/", "*".repeat(100_000))), idle);
    assert_eq!(after("/*".repeat(50_000) + &"*/".repeat(50_000)), idle);
    assert_eq!(after("/-a { b\n".repeat(100) + &"}".repeat(100)), idle);
    assert_eq!(errors(&"}".repeat(100_000)).len(), 1);
    assert_eq!(errors(&"/-".repeat(100_000)).len(), 1);
}

#[test]
fn no_edit_makes_a_tree_too_deep_to_load() {
    let mut document = Document::parse(&nested(limits::DEPTH)).unwrap();
    let tree = document.tree("a").unwrap();
    let nodes = document.nodes(tree);
    let extra = document.create(tree, "idle");
    assert_eq!(document.connect(nodes[255], 0, extra), Err(EditError::TooDeep));
    document.disconnect(nodes[0]);
    assert_eq!(document.connect(nodes[255], 0, extra), Err(EditError::TooDeep));
    assert_eq!(document.connect(nodes[254], 0, extra), Ok(()));
    assert!(Document::parse(&document.to_string()).is_ok());
}

/// Asserts that both `check` and `load` refuse `text` for the copies that its bindings make.
#[track_caller]
fn assert_too_many_copies(text: &str) {
    let files: FileSet = FileSet::open("a", &[("a", text)]).unwrap();
    let error: String = files.check(&catalog()).unwrap_err().to_string();
    assert!(error.contains("bound parameters copy"), "{error}");
    assert_error(text, "too many bytes of values");
}

/// Trees `t0` to `t10` that pass on their variable `v`, so that `leaf` is expanded 1,024 times.
fn write_forwarding_chain(type_name: &str, leaf: &str) -> String {
    let declaration: String = format!("var v type={type_name}");
    let calls: String = TWICE.replace("NEXT", "NEXT v=(var)v");
    chain(10, &format!("{declaration}; {calls}"), &format!("{declaration}; {leaf}"))
}

#[test]
fn each_bound_input_counts_a_copy_of_its_variables_initial_value() {
    let text: String = "a".repeat(100_000);
    let nodes: String = "log tick=(var)v; ".repeat(200);
    assert_too_many_copies(&format!(
        "tree a {{ var v type=text default={text}; sequence {{ {nodes} }} }}"
    ));
    let callees: String = write_forwarding_chain("text", "log tick=(var)v");
    for caller in [
        format!("var long type=text default={text}; subtree t0 v=(var)long"),
        format!("subtree t0 v={text}"),
        format!("var {text} type=text; subtree t0 v=(var){text}"),
    ] {
        assert_too_many_copies(&format!("tree a {{ {caller} }}\n{callees}"));
    }
    let leaf: String = format!(
        "var v type=text default={}; {}",
        &text[..10_000],
        "sequence { log tick=(var)v start=(var)v stop=(var)v }"
    );
    assert_too_many_copies(&chain(10, TWICE, &leaf));
}

#[test]
fn a_copied_list_item_counts_its_size_in_memory() {
    let callees: String = write_forwarding_chain("list<vector2>", "walk route=(var)v");
    let write_caller = |point_count: usize| {
        format!("tree a {{ subtree t0 v=\"{}\" }}\n{callees}", "[0,0],".repeat(point_count))
    };
    let max_point_count: usize = limits::EXPANDED_BYTES / 1_024 / (3 * size_of::<bt::Value>());
    assert_too_many_copies(&write_caller(max_point_count + 1));
    assert_eq!(tree(&write_caller(max_point_count - 2)).variables.len(), 1);
}

#[test]
fn a_value_that_no_input_copies_is_counted_once() {
    let text: String = "a".repeat(100_000);
    let writers: String = write_forwarding_chain("text", "set variable=(var)v value=b");
    assert_eq!(tree(&format!("tree a {{ subtree t0 v={text} }}\n{writers}")).variables.len(), 1);

    let nodes: String = "log tick=(var)v; ".repeat(100);
    let callee: String = format!("tree b {{ var v type=text default={text}; race {{ {nodes} }} }}");
    let calls: &str = "subtree b v=short; subtree b v=(var)v; subtree b";
    let caller: String = format!("tree a {{ var v type=text; race {{ {calls} }} }}");
    assert_eq!(tree(&format!("{caller}\n{callee}")).nodes.len(), 307);
}

#[test]
fn a_tree_near_the_node_limit_loads_with_a_vector_bound_to_every_leaf() {
    let leaves: String = "walk route=\"\" position=(var)home; ".repeat(990);
    let calls: String = "subtree b home=(var)home; ".repeat(100);
    let text: String = format!(
        "tree a {{ var home type=vector3; sequence {{ {calls} }} }}
         tree b {{ var home type=vector3; sequence {{ {leaves} }} }}"
    );
    assert_eq!(tree(&text).nodes.len(), 99_201);
}
