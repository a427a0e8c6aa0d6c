//! A turn-based game in a plain loop: rats wake, close in on the hero a cell a turn, and bite.

use bt::prelude::*;
use bt_nav::glam::{IVec2, Vec2};
use bt_nav::{Agent, Grid, GridError, MoveId};
use std::collections::HashSet;

const CELLAR: &str = "\
############
#.....#....#
#.....#....#
#..........#
#.....#....#
############";
const HERO: IVec2 = IVec2::new(2, 2);

/// What a rat can know and do on its turn.
#[derive(Context)]
struct Rat<'a> {
    body: &'a mut Agent<Vec2>,
    cellar: &'a Grid,
    hero_health: &'a mut u32,
}

impl Rat<'_> {
    fn cell(&self) -> IVec2 {
        self.body.position().as_ivec2()
    }
}

#[bt::condition]
fn beside_hero(rat: &Rat) -> bool {
    rat.cell().chebyshev_distance(HERO) == 1
}

#[bt::action]
fn bite(rat: &mut Rat) {
    *rat.hero_health = rat.hero_health.saturating_sub(1);
}

/// Heads for the hero until it is interrupted.
#[derive(Action)]
#[action(run = Option<MoveId>)]
struct Approach;

impl Action<Rat<'_>> for Approach {
    fn tick(&self, rat: &mut Rat, tick: &mut Tick<Self>) -> Status {
        *tick.run = Some(rat.body.move_to(rat.cellar.centre(HERO), 0.0));
        Status::Running
    }

    fn stop(&self, rat: &mut Rat, tick: &mut Tick<Self>, _: Outcome) {
        tick.run.iter().for_each(|&order| rat.body.cancel(order));
    }
}

struct Game {
    cellar: Grid,
    rats: Vec<(Brain<Rat<'static>>, Agent<Vec2>)>,
    occupied: HashSet<IVec2>,
    hero_health: u32,
}

impl Game {
    fn new() -> Result<Self, GridError> {
        // A turn is a `dt` of 1, so these times are in turns.
        let fight = sequence().child(Bite).child(wait(2.0)).guard(BesideHero);
        let awake = selector().child(fight).child(Approach).forever();
        let tree = sequence().child(wait_between(0.0, 3.0)).child(awake).build::<Rat>();

        let (cellar, nests) =
            (Grid::from_ascii(CELLAR)?, [[8, 1], [10, 2], [9, 4]].map(IVec2::from));
        let rats =
            (0..).zip(nests).map(|(seed, at)| (tree.spawn(seed), Agent::new(cellar.centre(at))));
        let (rats, occupied) = (rats.collect(), nests.into_iter().chain([HERO]).collect());
        Ok(Self { cellar, rats, occupied, hero_health: 20 })
    }

    fn turn(&mut self) {
        let Self { cellar, rats, occupied, hero_health } = self;
        for (brain, body) in rats {
            brain.tick(&mut Rat { body, cellar, hero_health }, 1.0);
            body.take_turn(cellar, occupied);
        }
    }

    fn print(&self) {
        for (y, row) in (0..).zip(CELLAR.lines()) {
            let sign = |(x, floor)| match IVec2::new(x, y) {
                HERO => '@',
                cell if self.occupied.contains(&cell) => 'r',
                _ => floor,
            };
            println!("{}", (0..).zip(row.chars()).map(sign).collect::<String>());
        }
    }
}

fn main() -> Result<(), GridError> {
    let mut game = Game::new()?;
    for turn in (0..=15).step_by(5) {
        println!("\nTurn {turn}: the hero has {} health", game.hero_health);
        game.print();
        (0..5).for_each(|_| game.turn());
    }
    Ok(())
}

#[test]
fn rats_surround_the_hero_a_cell_at_a_time_and_bite_every_other_turn() {
    let mut game = Game::new().unwrap();
    let cells = |game: &Game| {
        game.rats.iter().map(|(_, body)| body.position().as_ivec2()).collect::<Vec<_>>()
    };
    for _ in 0..15 {
        let before = cells(&game);
        game.turn();
        assert!(before.iter().zip(cells(&game)).all(|(a, b)| a.chebyshev_distance(b) <= 1));
        assert_eq!(game.occupied.len(), 4);
    }
    assert!(cells(&game).iter().all(|cell| cell.chebyshev_distance(HERO) == 1));
    let health = game.hero_health;
    (0..4).for_each(|_| game.turn());
    assert_eq!(health - game.hero_health, 6);
}
