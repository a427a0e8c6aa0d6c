use bt_nav::{
    Agent, Collider, ColliderId, Colliders, Geometry, Grid, Level, Navmesh, Noise, Noises, Overlap,
    Physics, Sight, Volume,
    glam::{Vec2, Vec3},
};
use rand::RngExt;

use crate::levels::{bake, chasm, cluttered, floor, grid, paved, rng, walled_yard};

/// Whether one person sees another.
fn sees(mesh: &Navmesh, from: [f32; 3], to: [f32; 3]) -> bool {
    let mut colliders = Colliders::new();
    colliders.insert(Collider::capsule(0.4, 1.8), to).unwrap();
    Sight::within(50.0).nearest(&Agent::new(from), mesh, &colliders, None).is_some()
}

#[test]
fn a_wall_or_a_floor_blocks_sight_but_a_pit_or_a_low_crate_does_not() {
    let (west, east) = ([5.0, 0.0, 5.0], [15.0, 0.0, 5.0]);
    assert!(!sees(&bake(&walled_yard()), west, east));
    assert!(sees(&bake(&chasm()), west, east));
    assert!(sees(&bake(&floor(20.0).cuboid([9.0, 0.0, 0.0], [11.0, 1.2, 20.0])), west, east));
    let storeys = bake(&floor(20.0).floor([0.0, 0.0], [20.0, 20.0], 3.0));
    assert!(sees(&storeys, west, east) && !sees(&storeys, west, [6.0, 3.0, 5.0]));
}

#[test]
fn a_door_blocks_sight_while_it_is_closed() {
    let mut mesh =
        bake(&floor(20.0).door("gate", Volume::cuboid([10.0, 0.0, 0.0], [10.1, 2.5, 20.0])));
    for is_open in [false, true] {
        mesh.set_door_open("gate", is_open).unwrap();
        assert_eq!(sees(&mesh, [5.0, 0.0, 5.0], [15.0, 0.0, 5.0]), is_open);
    }
}

#[test]
fn the_edges_of_ready_polygons_block_sight_until_it_is_given_walls() {
    let (mesh, from, to) = (paved(&grid(&[".#.", "..."])), [0.5, 0.0, 0.5], [2.5, 0.0, 0.5]);
    assert!(!sees(&mesh, from, to) && sees(&mesh, [0.5, 0.0, 1.5], [2.5, 0.0, 1.5]));
    assert!(sees(&mesh.with_walls(&floor(3.0)), from, to));
}

#[test]
fn sight_is_the_same_from_either_end() {
    let mut rng = rng(0);
    let (mesh, grid) =
        (bake(&cluttered(2)), Grid::from_fn(30, 30, |_, _| rng.random_bool(0.93)).unwrap());
    let mut clear = [0, 0];
    for _ in 0..4000 {
        // On a lattice, so that many lines meet corners exactly.
        let [a, b] =
            [(); 2].map(|()| Vec3::from([60, 5, 60].map(|n| rng.random_range(0..n) as f32 / 2.0)));
        let [c, d] = [a, b].map(|at| Vec2::new(at.x, at.z));
        assert_eq!(
            [mesh.can_see(a, b), grid.can_see(c, d)],
            [mesh.can_see(b, a), grid.can_see(d, c)]
        );
        clear =
            [clear[0] + u32::from(mesh.can_see(a, b)), clear[1] + u32::from(grid.can_see(c, d))];
    }
    assert!(clear.iter().all(|clear| (400..3600).contains(clear)), "{clear:?}");
}

#[test]
fn no_line_slips_through_a_diagonal_wall_or_between_two_triangles() {
    let mut rng = rng(1);
    let diagonal = Grid::from_fn(9, 9, |x, y| x != y).unwrap();
    let [a, b] = [Vec3::new(3.1, 0.0, 1.3), Vec3::new(17.3, 3.0, 18.9)];
    let wall = Geometry::new().triangle([a, b.with_y(0.0), b]).triangle([a, b, a.with_y(3.0)]);
    let mesh = bake(&floor(20.0).merge(wall));
    for _ in 0..2000 {
        let aside = Vec2::new(rng.random_range(1.1..2.0), -rng.random_range(1.1..2.0));
        let corner = Vec2::splat(rng.random_range(2..8) as f32);
        assert!(!diagonal.can_see(corner + aside, corner - aside));
        let (seam, aside) =
            (a.lerp(b, rng.random_range(0.1..0.9)), Vec3::new(aside.x, 0.0, aside.y));
        assert!(!mesh.can_see(seam + aside, seam - aside));
    }
    assert!(!mesh.can_see(Vec3::NAN, Vec3::ONE) && !diagonal.can_see(Vec2::ONE, Vec2::INFINITY));
}

#[test]
fn a_cone_holds_what_lies_within_half_its_angle_and_ids_carry_entities() {
    let (level, mut colliders) = (grid(&["........."; 9]), Colliders::new());
    for degrees in (0..360).step_by(20) {
        let position = 4.5 + Vec2::from_angle((degrees as f32).to_radians()) * 3.0;
        colliders.insert(Collider::ball(0.1).for_entity(degrees), position).unwrap();
    }
    let (agent, mut seen) = (Agent::new([4.5, 4.5]).with_facing([0.0, 1.0]), Vec::new());
    let cone = Sight { angle: 90.0, ..Sight::within(4.0) };
    cone.each_seen(&agent, &level, &colliders, |overlap| seen.push(overlap.id.entity()));
    seen.sort();
    assert_eq!(seen, [60, 80, 100, 120]);
}

#[test]
fn the_games_own_rays_overrule_the_level() {
    struct Engine(bool);
    impl Physics<Vec2> for Engine {
        fn overlaps(&self, _: Vec2, _: f32, _: u32, found: &mut dyn FnMut(Overlap<Vec2>)) {
            found(Overlap {
                id: ColliderId::of_entity(7),
                distance: 2.0,
                head: Vec2::new(2.5, 0.5),
            });
        }

        fn position(&self, _: ColliderId) -> Option<Vec2> {
            Some(Vec2::new(2.5, 0.5))
        }

        fn can_see(&self, _: Vec2, _: Vec2) -> Option<bool> {
            Some(self.0)
        }
    }
    let look = |row, engine| {
        Sight::within(9.0).nearest(&Agent::new([0.5, 0.5]), &grid(&[row]), &engine, None)
    };
    assert_eq!(look(".#.", Engine(true)).map(ColliderId::entity), Some(7));
    assert_eq!(look("...", Engine(false)), None);
}

#[test]
fn the_loudest_noise_in_range_is_heard_but_never_ones_own() {
    let (me, mut noises) = (ColliderId::of_entity(1), Noises::new());
    noises.emit(Noise { source: Some(me), ..Noise::new([0.0, 0.0], 50.0) });
    noises.emit(Noise { layer: 1, ..Noise::new([1.0, 0.0], 50.0) });
    for (x, range) in [(2.0, 1.0), (3.0, 4.0), (9.0, 20.0), (f32::NAN, 99.0), (0.0, f32::NAN)] {
        noises.emit(Noise::new([x, 0.0], range));
    }
    assert_eq!(noises.loudest([0.0, 0.0], 0, Some(me)).map(|noise| noise.position.x), Some(9.0));
    noises.advance(0.3);
    assert_eq!(noises.iter().count(), 0);
}
