//! Random clicks, drags and keys.

use super::*;
use bt::file::Document;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

const TYPES: [&str; 6] = ["sequence", "invert", "guard", "wait", "branch", "set"];

fn act(desk: &mut Desk, rng: &mut Xoshiro256PlusPlus) {
    let canvas = desk.harness.get_by_label("Canvas").rect().shrink(20.0);
    let cards = desk.harness.query_all_by_role(Role::TreeItem).map(|card| card.rect());
    let cards: Vec<Rect> = cards.filter(|card| canvas.contains_rect(*card)).collect();
    let mut point = || {
        let anywhere = canvas.lerp_inside(egui::vec2(rng.random(), rng.random()));
        let card = cards.choose(rng).copied().unwrap_or(canvas);
        *[anywhere, card.center(), card.center(), card.center_top(), card.center_bottom()]
            .choose(rng)
            .unwrap()
    };
    let (from, to) = (point(), point());
    match rng.random_range(0..10) {
        0..4 => desk.drag(from, to),
        4..6 => desk.click(from),
        6 => desk.key(
            *[Key::Delete, Key::D, Key::X, Key::C, Key::T, Key::R, Key::O, Key::Space]
                .choose(rng)
                .unwrap(),
        ),
        7 => desk.command(
            *[Key::D, Key::E, Key::ArrowLeft, Key::ArrowRight, Key::T].choose(rng).unwrap(),
        ),
        8 => desk.command(*[Key::Z, Key::Y].choose(rng).unwrap()),
        _ => desk.event(Event::Paste("race { idle; fail }".into())),
    }
    if desk.shows("Search nodes") {
        desk.enter(TYPES.choose(rng).unwrap());
        desk.key(Key::Escape);
    }
}

#[test]
fn any_edits_save_whole_and_can_all_be_undone_and_redone() {
    const ACTS: usize = 50;
    for seed in 0..std::env::var("BT_SEEDS").map_or(4, |seeds| seeds.parse().unwrap()) {
        let (mut desk, mut rng) = (Desk::with(GUARD), Xoshiro256PlusPlus::seed_from_u64(seed));
        (0..ACTS).for_each(|_| act(&mut desk, &mut rng));
        let travel = |desk: &mut Desk, key| {
            (0..ACTS).for_each(|_| desk.harness.key_press_modifiers(Modifiers::COMMAND, key));
            desk.settle();
            desk.text()
        };
        let edited = travel(&mut desk, Key::Y);
        assert_ne!(edited, GUARD, "seed {seed}");
        desk.command(Key::S);
        assert_eq!(
            Document::parse(&desk.on_disk(FILE)).unwrap().to_string(),
            edited,
            "seed {seed}"
        );
        assert_eq!(travel(&mut desk, Key::Z), GUARD, "seed {seed}");
        assert_eq!(travel(&mut desk, Key::Y), edited, "seed {seed}");
    }
}
