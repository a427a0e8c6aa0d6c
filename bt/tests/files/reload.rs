use crate::*;

/// What is logged when a brain that has run `before` for a tick goes on under `after`: through a
/// reload, and through a save.
pub fn after_edit(before: &str, after: &str) -> [String; 2] {
    let (mut brain, mut world) = start(before);
    world.tick(&mut brain, 0.0);
    let edited = load(after);
    let mut restored = edited.restore(&brain.save().unwrap()).unwrap();
    brain.reload(&edited, &mut world);
    [&mut brain, &mut restored].map(|brain| world.tick(brain, 0.0))
}

#[test]
fn a_running_node_gets_its_new_parameters_past_a_new_sibling() {
    let edits = [
        "tree t { sequence { say text=a; say text=new; walk speed=2 } }",
        "tree t { sequence { invert { walk speed=2 } } }",
        "tree t { var pace type=number default=2; sequence { walk @id=added speed=(var)pace } }",
    ];
    for edited in edits {
        assert_eq!(
            after_edit("tree t { sequence { say text=a; walk } }", edited),
            ["stop, walk 1 at 2", "walk 2 at 2"],
            "{edited}"
        );
    }
}

#[test]
fn a_sibling_of_the_same_type_does_not_steal_the_run() {
    for (before, after) in
        [("walk", "walk speed=5; walk"), ("walk @id=a", "walk @id=b; walk @id=a")]
    {
        let [before, after] =
            [before, after].map(|nodes| format!("tree t {{ sequence {{ {nodes} }} }}"));
        assert_eq!(after_edit(&before, &after), ["walk 2 at 1"; 2], "{after}");
    }
}

#[test]
fn a_removed_node_is_stopped_once_and_leaves_nothing_to_its_sibling() {
    for edited in ["walk speed=2", "walk @disabled=#true; walk speed=2"] {
        let edited = format!("tree t {{ sequence {{ {edited} }} }}");
        assert_eq!(
            after_edit("tree t { sequence { walk; walk speed=2 } }", &edited),
            ["stop, walk 1 at 2", "walk 1 at 2"]
        );
    }
}

#[test]
fn an_edit_of_a_called_tree_keeps_each_calls_own_run() {
    let file = |body| {
        format!(
            "tree t {{ sequence {{ subtree go n=0; subtree go n=1 }} }}\ntree go {{ var n type=integer; switch index=(var)n {{ succeed; {body} }} }}"
        )
    };
    assert_eq!(
        after_edit(&file("walk"), &file("sequence { say text=new; walk }")),
        ["walk 2 at 1"; 2]
    );
}

#[test]
fn variables_keep_their_values_unless_they_were_never_changed() {
    let (mut brain, mut world) = start(
        "tree t { var kept type=integer; var untouched type=integer; var retyped type=integer; var stopped type=bool
            walk stopped=(var)stopped }",
    );
    world.tick(&mut brain, 0.0);
    brain.set(Key::new("kept"), 5).and(brain.set(Key::new("retyped"), 5)).unwrap();
    let edited = load(
        "tree t { var stopped type=bool; var retyped type=text default=new; var untouched type=integer default=2
            var kept type=integer default=1; idle }",
    );
    brain.reload(&edited, &mut world);
    let values: Vec<_> = brain.values().iter().map(ToString::to_string).collect();
    assert_eq!(values, ["true", "\"new\"", "2", "5"]);
}

#[test]
fn a_calls_own_variables_are_kept() {
    let file = |first| {
        format!(
            "tree t {{ sequence {{ {first}; subtree count }} }}\ntree count {{ var n type=integer; sequence {{ add variable=(var)n amount=1; compare left=(var)n right=2; say text=two }} }}"
        )
    };
    assert_eq!(after_edit(&file("succeed"), &file("wait seconds=0")), ["two"; 2]);
}
