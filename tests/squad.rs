//! A game's own context and nodes beside `bt-nav`'s leaves, in a tree from a file.

use bt::{file::Registry, prelude::*, testing::Rig};
use bt_nav::{Agent, Grid, NavView, Noise, World, glam::Vec2};

#[derive(Context)]
struct Soldier<'a> {
    nav: NavView<'a, Grid>,
}

bt_nav::navigates!(Soldier<'_>, nav, Grid);

const COVER: Key<Vec2> = Key::new("cover");

fn load(root: &str) -> Tree<Soldier<'static>> {
    let mut registry = Registry::new();
    bt_nav::register(&mut registry);
    let text = format!("tree soldier {{ var cover type=vector2; {root} }}");
    registry.load_from(&[("tree", text)], "tree", None).unwrap()
}

/// Where a soldier who starts in a corner of a field is after five seconds.
fn walk(
    rig: &mut Rig<Soldier<'static>>,
    mut meddle: impl FnMut(u32, &mut Brain<Soldier<'static>>, &mut Soldier),
) -> Vec2 {
    let mut world = World::new(Grid::from_fn(10, 10, |_, _| true).unwrap());
    let id = world.spawn(Agent::new([0.5, 0.5]));
    world.noises_mut().emit(Noise::new([5.0, 5.0], 20.0));
    for frame in 0..100 {
        let soldier = &mut Soldier { nav: world.view(id).unwrap() };
        meddle(frame, rig.brain_mut(), soldier);
        rig.tick(soldier, 0.05);
        world.step(0.05);
    }
    world.agent(id).unwrap().position()
}

#[test]
fn it_hears_and_runs_to_a_vector_that_the_game_has_set() {
    let mut rig =
        Rig::new(load("sequence { hear-noise; move-to position=(var)cover; idle }").spawn(0));
    let cover = Vec2::new(8.5, 2.5);
    rig.brain_mut().set(COVER, cover).unwrap();
    assert_eq!(walk(&mut rig, |_, _, _| ()), cover);
    assert_eq!(rig.brain().get(COVER), Ok(cover));
}

#[test]
fn a_move_under_way_follows_an_edit_of_its_position() {
    let [first, edited] =
        ["9, 1", "1, 6"].map(|to| load(&format!("sequence {{ move-to position=\"{to}\"; idle }}")));
    let edit = |frame, brain: &mut Brain<Soldier<'static>>, soldier: &mut Soldier| {
        brain.reload(if frame < 10 { &first } else { &edited }, soldier);
    };
    assert_eq!(walk(&mut Rig::new(first.spawn(0)), edit), Vec2::new(1.0, 6.0));
}
