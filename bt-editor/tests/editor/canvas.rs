use super::*;
use egui::vec2;

const AS_WRITTEN: &str = "tree guard .selector ..sequence ...see-enemy range=(var)sight ...fire burst=2 ..wait seconds=1.5";

#[test]
fn a_tree_is_built_from_nothing_by_dropping_wires() {
    let mut desk = Desk::with_files(&[], FILE);
    for (parent, across, query) in [
        ("guard", 0.0, "sel"),
        ("selector", 120.0, "idle"),
        ("selector", -120.0, "Reactive Seq"),
        ("reactive-sequence", -90.0, "see"),
        ("reactive-sequence", 90.0, "fire"),
    ] {
        let port = desk.card(parent).center_bottom();
        desk.drag(port, port + vec2(across, 70.0));
        desk.enter(query);
    }
    assert_eq!(
        desk.outline(),
        "tree guard .selector ..reactive-sequence ...see-enemy ...fire ..idle"
    );

    desk.command(Key::S);
    let reopened = Desk::open(desk.folder.clone(), FILE);
    let apart = |desk: &Desk| desk.card("fire").center() - desk.card("idle").center();
    assert_eq!((reopened.outline(), apart(&reopened)), (desk.outline(), apart(&desk)));
    assert!(reopened.shows("No problems"));
}

#[test]
fn the_palette_groups_the_games_nodes_and_adds_one_under_the_pointer() {
    let mut desk = Desk::with(GUARD);
    let before = desk.card("wait");
    desk.stroke(PointerButton::Secondary, EMPTY, EMPTY);
    assert!(
        ["Composites", "Decorators", "Conditions", "Actions", "find-cover"]
            .iter()
            .all(|it| desk.shows(it))
    );
    desk.enter("cover");
    assert!(desk.card("find-cover").contains(EMPTY));
    assert_eq!(desk.card("wait"), before);

    desk.add(EMPTY + vec2(0.0, 100.0), "no such node");
    desk.key(Key::Escape);
    assert_eq!(desk.outline(), format!("{AS_WRITTEN} find-cover [unconnected]"));
}

#[test]
fn a_wire_never_makes_a_cycle_a_second_parent_or_a_second_child() {
    let mut desk = Desk::with("tree t { selector { invert { idle }; sequence { fail } } }");
    let before = desk.text();
    desk.wire("sequence", "selector");
    assert!(desk.shows("a node cannot go under itself"));
    desk.drag(desk.card("fail").center_top(), desk.card("idle").center());
    assert!(desk.shows("idle has no room for a child"));
    desk.wire("sequence", "t");
    assert_eq!(desk.text(), before);

    desk.wire("invert", "fail");
    assert_eq!(desk.outline(), "tree t .selector ..invert ...fail ..sequence idle [unconnected]");
    desk.wire("t", "idle");
    assert_eq!(desk.outline(), "tree t .idle selector [unconnected] .invert ..fail .sequence");
}

#[test]
fn a_wire_dropped_from_an_input_puts_a_node_above() {
    let mut desk = Desk::with(GUARD);
    let port = desk.card("wait").center_top();
    desk.drag(port, port + vec2(160.0, -30.0));
    desk.enter("forever");
    assert_eq!(desk.outline(), AS_WRITTEN.replace("..wait", "..forever ...wait"));
}

#[test]
fn deleting_a_wire_or_a_node_keeps_what_hung_from_it() {
    let mut desk = Desk::with(GUARD);
    desk.click(desk.card("wait").center_top() - vec2(0.0, 16.0));
    desk.key(Key::Delete);
    desk.select("sequence");
    desk.key(Key::Delete);
    let loose = "wait seconds=1.5 [unconnected] see-enemy range=(var)sight [unconnected] fire burst=2 [unconnected]";
    assert_eq!(desk.outline(), format!("tree guard .selector {loose}"));
    assert!(!desk.text().contains("layout"));
}

#[test]
fn a_box_selects_and_the_trees_own_card_survives() {
    let mut desk = Desk::with(GUARD);
    let leaves = desk.card("see-enemy").union(desk.card("fire")).expand(20.0);
    desk.drag(leaves.left_bottom(), leaves.right_center());
    assert!(desk.shows("2 nodes"));
    desk.key(Key::Delete);
    assert_eq!(desk.outline(), "tree guard .selector ..sequence ..wait seconds=1.5");
    desk.command(Key::A);
    desk.key(Key::Delete);
    assert_eq!(desk.outline(), "tree guard");
}

#[test]
fn moving_and_tidying_change_no_logic() {
    let mut desk = Desk::with(GUARD);
    let (from, fire) = (desk.card("sequence").center(), desk.card("fire"));
    desk.drag(from, from + vec2(400.0, 100.0));
    assert_eq!(desk.card("fire"), fire.translate(vec2(400.0, 100.0)), "its branch follows it");
    assert!(desk.text().contains(GUARD) && desk.text().contains("layout guard"));
    desk.key(Key::T);
    assert_eq!((desk.text(), desk.card("fire")), (GUARD.into(), fire));
}

#[test]
fn children_change_places_on_request() {
    let mut desk = Desk::with(GUARD);
    let swapped = "tree guard .selector ..wait seconds=1.5 ..sequence ...see-enemy range=(var)sight ...fire burst=2";
    let from = desk.card("wait").center();
    desk.drag(from, from - vec2(450.0, 0.0));
    desk.select("selector");
    desk.press("Run them as drawn");
    assert_eq!(desk.outline(), swapped);

    desk.press("Later: child 1");
    assert_eq!(desk.outline(), AS_WRITTEN);
    assert!(desk.card("sequence").right() < desk.card("wait").left());
    desk.select("wait");
    desk.command(Key::ArrowLeft);
    assert_eq!(desk.outline(), swapped);
}

#[test]
fn the_canvas_pans_zooms_and_fits() {
    let mut desk = Desk::with(GUARD);
    let before = desk.card("wait");
    desk.stroke(PointerButton::Middle, EMPTY, EMPTY + vec2(50.0, 30.0));
    let panned = desk.card("wait");
    assert_eq!(panned, before.translate(vec2(50.0, 30.0)));
    desk.harness.hover_at(panned.center());
    desk.event(Event::Zoom(2.0));
    assert_eq!(desk.card("wait"), panned.scale_from_center(2.0));
    desk.key(Key::F);
    assert_eq!((desk.card("wait"), desk.editor().has_unsaved_work()), (before, false));
}

#[test]
fn search_finds_a_node_within_a_collapsed_branch() {
    let mut desk = Desk::with(GUARD);
    desk.select("sequence");
    desk.key(Key::C);
    assert!(desk.harness.query_by_role_and_label(Role::TreeItem, "fire").is_none());
    desk.command(Key::F);
    desk.enter("BURST");
    assert!(desk.shows("1 found") && desk.shows("Reset burst") && desk.card("fire").is_positive());
}

#[test]
fn a_branch_is_cut_to_another_file_as_text_with_its_variables() {
    let mut desk =
        Desk::with_files(&[(FILE, GUARD), ("other.bt.kdl", "tree other { race }")], FILE);
    desk.select("sequence");
    let text = desk.take(Event::Cut);
    assert_eq!(desk.outline(), "tree guard .selector ..wait seconds=1.5");
    desk.press("other.bt.kdl");
    desk.press("Don't save");
    desk.harness.hover_at(EMPTY + vec2(150.0, 0.0));
    desk.event(Event::Paste(text));
    desk.wire("race", "sequence");
    assert_eq!(
        desk.outline(),
        "tree other .race ..sequence ...see-enemy range=(var)sight ...fire burst=2"
    );
    assert!(desk.text().contains("var sight type=number default=8") && desk.shows("No problems"));

    desk.event(Event::Paste("not { nodes".into()));
    assert!(desk.shows("the text is not nodes"));
}

#[test]
fn a_duplicate_has_ids_of_its_own() {
    let mut desk = Desk::with("tree t { invert @id=a { idle @id=b } }");
    desk.select("invert");
    desk.command(Key::D);
    assert_eq!(desk.outline(), "tree t .invert ..idle invert [unconnected] .idle");
    let cards: Vec<Rect> = desk
        .harness
        .get_all_by_role_and_label(Role::TreeItem, "idle")
        .map(|it| it.rect())
        .collect();
    assert!(!cards[0].intersects(cards[1]));
    assert!(desk.shows("1 warning"), "only that it is unconnected");
}

#[test]
fn an_extracted_subtree_takes_its_variables_as_arguments() {
    let mut desk = Desk::with(GUARD);
    desk.select("sequence");
    desk.command(Key::E);
    let caller = "tree guard .selector ..subtree branch sight=(var)sight ..wait seconds=1.5";
    assert_eq!(
        desk.outline(),
        format!("{caller} tree branch .sequence ..see-enemy range=(var)sight ..fire burst=2")
    );
    assert!(desk.shows("No problems") && !desk.shows("fire"));
    desk.pause();
    let call = desk.card("branch").center();
    desk.harness.hover_at(call);
    for pressed in [true, false, true, false] {
        let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
        desk.harness.event(Event::PointerButton { pos: call, button, pressed, modifiers });
    }
    desk.settle();
    assert!(desk.shows("fire"), "a double click opens it");
}

#[test]
fn a_call_opens_the_file_that_holds_its_tree() {
    let files =
        [(FILE, "tree a { idle }"), ("lib.bt.kdl", "tree first { fail }\ntree second { succeed }")];
    let mut desk = Desk::with_files(&files, FILE);
    desk.press("Include lib.bt.kdl");
    desk.select("idle");
    desk.key(Key::R);
    desk.enter("second");
    assert!(desk.shows("No problems"));
    desk.key(Key::O);
    desk.press("Save");
    assert!(desk.on_disk(FILE).contains("subtree second"));
    assert!(desk.editor().path().ends_with("lib.bt.kdl") && desk.shows("succeed"));
}

#[test]
fn no_cards_of_a_tidy_tree_overlap() {
    let desk = Desk::with(include_str!("../samples/soldier.bt.kdl"));
    let cards: Vec<Rect> =
        desk.harness.get_all_by_role(Role::TreeItem).map(|it| it.rect()).collect();
    assert!(cards.len() > 50);
    for (index, card) in cards.iter().enumerate() {
        assert!(!cards[..index].iter().any(|other| other.intersects(card.expand(2.0))));
    }
}
