//! Compares paths on navmeshes with those of a brute-force oracle.

use bt_nav::{
    BakeSettings, Baker, ConvexPolygon, Geometry, Grid, Level, Navmesh, OffMeshLink, PartId, Path,
    QueryOptions, Search, Volume,
    glam::{Quat, Vec3, Vec3Swizzles},
};
use rand::{RngExt, rngs::Xoshiro256PlusPlus};

use crate::{
    levels::{bake, cluttered, floor, paved, rng},
    path_oracle::PathOracle,
};

/// The ranges of a path's cost, as a multiple of the oracle's. With area costs the oracle is itself
/// up to a hundredth too dear.
const EXACT: [f64; 2] = [0.9995, 1.0005];
const WEIGHTED: [f64; 2] = [0.9, 1.04];

/// Set `BT_PATH_SEEDS` for a longer run.
fn get_seeds(default_count: u64) -> impl Iterator<Item = u64> {
    0..std::env::var("BT_PATH_SEEDS").map_or(default_count, |count| count.parse().unwrap())
}

/// A point inside a polygon, often next to one of its vertices.
fn pick_point(mesh: &Navmesh, rng: &mut Xoshiro256PlusPlus) -> Vec3 {
    let vertices: Vec<Vec3> =
        mesh.polygons().nth(rng.random_range(0..mesh.polygons().len())).unwrap().collect();
    let centre: Vec3 = vertices.iter().sum::<Vec3>() / vertices.len() as f32;
    let fraction: f32 = rng.random_range(0.0_f32..1.2).min(0.999);
    let point: Vec3 = centre.lerp(vertices[rng.random_range(0..vertices.len())], fraction);
    mesh.nearest_point(point, f32::INFINITY).unwrap()
}

struct Comparison<'a> {
    mesh: &'a Navmesh,
    options: QueryOptions,
    links: &'a [[Vec3; 2]],
    ratio_range: [f64; 2],
}

impl<'a> Comparison<'a> {
    fn new(mesh: &'a Navmesh) -> Self {
        Self { mesh, options: QueryOptions::new(), links: &[], ratio_range: EXACT }
    }

    /// Returns the paths, of which at least one bends.
    #[track_caller]
    fn assert_cheapest(&self, seed: u64, query_count: usize) -> Vec<Path> {
        let (oracle, mut rng) = (PathOracle::new(self.mesh, &self.options, self.links), rng(seed));
        let (level, mut paths) = (self.mesh.with(&self.options), Vec::<Path>::new());
        let (with_crossings, sliced) =
            (self.options.clone().crossings(true), self.options.clone().budget(3));
        for _ in 0..50 * query_count {
            let [from, to]: [Vec3; 2] = [(); 2].map(|()| pick_point(self.mesh, &mut rng));
            if paths.len() == query_count {
                break;
            }
            let Some(path) = level.find_path(from, to).filter(Path::is_complete) else {
                continue;
            };
            let (start, context) =
                (path.corners().next().unwrap(), format!("seed {seed}: {from} to {to}"));
            let expected: f64 = oracle.find_least_cost(start, path.end()).expect(&context);
            let (cost, [min, max]) = (f64::from(path.cost()), self.ratio_range);
            assert!(
                (min * expected - 1e-3..max * expected + 1e-3).contains(&cost),
                "{context}: {cost}, not {expected}, by {path:?}"
            );

            let detailed: Path = self.mesh.with(&with_crossings).find_path(from, to).unwrap();
            assert!(detailed.corners().eq(path.corners()), "{context}");
            assert!(
                (detailed.cost() - path.cost()).abs() <= 1e-3 * path.cost() + 1e-3,
                "{context}"
            );
            let points: Vec<Vec3> = detailed.points().collect();
            let is_link = |leg: &[Vec3; 2]| detailed.links().any(|link| link.1 == *leg);
            let mut legs = points.array_windows().filter(|leg| !is_link(leg));
            assert!(
                legs.all(|&[a, b]| oracle.is_on_ground(a.midpoint(b))),
                "{context}: {points:?}"
            );

            let mut search: Search = Search::new(from, to);
            let mut results =
                std::iter::repeat_with(|| search.advance(&self.mesh.with(&sliced)).unwrap());
            assert_eq!(results.find(|it| !it.is_cut_short()).unwrap(), path, "{context}");
            paths.push(path);
        }
        assert!(paths.iter().any(|path| path.corners().count() > 2), "seed {seed}");
        paths
    }
}

#[test]
fn a_path_takes_the_nearer_side_of_a_box() {
    let mesh: Navmesh = bake(&floor(20.0).cuboid([9.0, 0.0, 9.0], [11.0, 1.5, 11.0]));
    let length: f32 = mesh.find_path([10.0, 0.0, 8.0], [8.0, 0.0, 12.0]).unwrap().length();
    assert!((4.7..4.9).contains(&length), "{length}");
}

#[test]
fn a_path_follows_the_border_of_dear_ground_and_then_crosses_it() {
    let mesh: Navmesh =
        bake(&floor(40.0).area(1, Volume::cuboid([20.0, -1.0, 0.0], [40.0, 1.0, 40.0])));
    for (price, max_cost) in [(10.0, 44.3), (120.0, 154.5)] {
        let options: QueryOptions = QueryOptions::new().area_cost(1, price);
        let cost: f32 =
            mesh.with(&options).find_path([18.0, 0.0, 3.0], [21.0, 0.0, 37.0]).unwrap().cost();
        assert!((max_cost - 1.0..max_cost).contains(&cost), "{cost}");
    }
}

#[test]
fn a_path_turns_a_corner_of_dear_ground_and_enters_it_further_along() {
    let mesh: Navmesh =
        bake(&floor(12.0).area(1, Volume::cuboid([0.0, -1.0, 4.0], [8.0, 1.0, 12.0])));
    let options: QueryOptions = QueryOptions::new().area_cost(1, 100.0);
    let cost: f32 =
        mesh.with(&options).find_path([11.0, 0.0, 8.0], [4.0, 0.0, 5.0]).unwrap().cost();
    assert!((cost - (5.0 + 4.0 + 100.0)).abs() < 0.2, "{cost}");
}

#[test]
fn a_path_uses_a_cheap_road_beside_the_straight_line() {
    let mesh: Navmesh =
        bake(&floor(40.0).area(1, Volume::cuboid([20.0, -1.0, 0.0], [22.0, 1.0, 40.0])));
    let options: QueryOptions = QueryOptions::new().area_cost(1, 0.5);
    let cost: f32 =
        mesh.with(&options).find_path([17.0, 0.0, 3.0], [17.0, 0.0, 37.0]).unwrap().cost();
    // It joins and leaves the road at 30 degrees to the normal.
    let expected: f32 = 17.0 + 3.0 * 3.0_f32.sqrt();
    assert!((expected - 0.01..1.01 * expected).contains(&cost), "{cost}");
}

#[test]
fn paths_among_crates_and_ramps_are_the_shortest() {
    for seed in get_seeds(6) {
        Comparison::new(&bake(&cluttered(seed))).assert_cheapest(seed, 20);
    }
}

#[test]
fn paths_over_ready_polygons_with_collinear_corners_are_the_shortest() {
    for seed in get_seeds(6) {
        let mut rng = rng(seed);
        let squares: Navmesh = paved(&Grid::from_fn(14, 14, |_, _| rng.random_bool(0.8)).unwrap());
        Comparison::new(&squares).assert_cheapest(seed, 20);
        let rotation = Quat::from_rotation_y(rng.random_range(0.0..3.0));
        let turned =
            squares.polygons().map(|it| ConvexPolygon::new(it.map(|vertex| rotation * vertex)));
        Comparison::new(&Navmesh::from_polygons(turned).unwrap()).assert_cheapest(seed, 20);
    }
}

#[test]
fn paths_across_floors_and_links_are_the_shortest() {
    let mut link_count: usize = 0;
    for seed in get_seeds(5) {
        let level: Geometry = cluttered(seed)
            .floor([10.0, 5.0], [25.0, 25.0], 5.5)
            .ramp([1.0, 0.0, 8.0], [10.0, 5.5, 8.0], 3.0)
            .cuboid([15.0, 5.5, 5.0], [16.0, 7.0, 20.0]);
        let (mut mesh, mut rng) = (bake(&level), rng(!seed));
        let mut links: Vec<[Vec3; 2]> = Vec::new();
        for index in 0..6 {
            let [mut from, mut to]: [Vec3; 2] = [(); 2].map(|()| pick_point(&mesh, &mut rng));
            if index < 2 {
                // From the upper floor to the ground.
                [from, to] = [5.5, 0.0].map(|y| {
                    mesh.nearest_point([24.0, y, 7.0 + 16.0 * index as f32], 5.0).unwrap()
                });
            }
            let link = if index % 2 == 0 {
                OffMeshLink::one_way(from, to)
            } else {
                OffMeshLink::two_way(from, to)
            };
            mesh.add_links([link]).unwrap();
            links.extend([[from, to], [to, from]].into_iter().take(1 + index % 2));
        }
        let paths: Vec<Path> =
            Comparison { links: &links, ..Comparison::new(&mesh) }.assert_cheapest(seed, 30);
        link_count += paths.iter().flat_map(Path::links).count();
    }
    assert!(link_count >= 5, "{link_count}");
}

fn create_volume(rng: &mut Xoshiro256PlusPlus, max_size: f32) -> Volume {
    let corner = Vec3::new(rng.random_range(0.0..28.0), -1.0, rng.random_range(0.0..28.0));
    let size = Vec3::new(rng.random_range(0.2..max_size), 4.0, rng.random_range(0.2..max_size));
    match rng.random_bool(0.7) {
        true => Volume::cuboid(corner, corner + size),
        false => Volume::cylinder(corner, size.xz().min_element() / 2.0, size.y),
    }
}

#[test]
fn paths_are_the_shortest_after_obstacles_doors_ground_and_links_change() {
    for seed in get_seeds(3) {
        let (level, mut rng) = (cluttered(seed).merge(floor(45.0)), rng(!seed));
        let mut baker = Baker::new(&level, &BakeSettings::default()).unwrap();
        let (mut mesh, mut parts) = (baker.bake().unwrap(), Vec::<PartId>::new());
        let mut links: Vec<[Vec3; 2]> = Vec::new();
        for round in 0..7 {
            let volume: Volume = create_volume(&mut rng, 6.0);
            match round {
                1 | 5 => parts.push(
                    baker.add(&Geometry::new().door(format!("door {round}"), volume)).unwrap(),
                ),
                3 => _ = baker.remove(parts[0]),
                4 => _ = baker.add(&Geometry::new().floor([-6.0, 0.0], [0.0, 30.0], 0.0)).unwrap(),
                _ => parts.push(baker.add(&Geometry::new().obstacle(volume)).unwrap()),
            }
            mesh.update(baker.bake().unwrap());
            mesh.set_door_open(&format!("door {round}"), false).ok();
            if round == 2 {
                // The ends are beyond every obstacle and door.
                let ends: [Vec3; 2] = [Vec3::new(38.0, 0.0, 3.0), Vec3::new(3.0, 0.0, 38.0)];
                mesh.add_links([OffMeshLink::one_way(ends[0], ends[1])]).unwrap();
                links.push(ends);
            }
            Comparison { links: &links, ..Comparison::new(&mesh) }
                .assert_cheapest(100 * seed + round, 8);
        }
    }
}

#[test]
fn paths_over_areas_with_costs_are_nearly_the_cheapest() {
    for seed in get_seeds(4) {
        let (mut level, mut rng) = (floor(30.0), rng(!seed));
        for index in 0..9 {
            level = level.area(1 + index % 3, create_volume(&mut rng, 9.0));
            level = level.obstacle(create_volume(&mut rng, 3.0));
        }
        let options: QueryOptions = match seed % 4 {
            0 => QueryOptions::new().area_cost(1, 1.5).area_cost(2, 4.0).exclude(3),
            1 => QueryOptions::new().area_cost(1, 0.3).area_cost(2, 10.0),
            2 => QueryOptions::new().area_cost(0, 3.0).area_cost(3, 120.0),
            _ => QueryOptions::new().area_cost(1, 1.1).area_cost(2, 2.0).area_cost(3, 30.0),
        };
        let mesh: Navmesh = bake(&level);
        Comparison { options, ratio_range: WEIGHTED, ..Comparison::new(&mesh) }
            .assert_cheapest(seed, 10);
    }
}
