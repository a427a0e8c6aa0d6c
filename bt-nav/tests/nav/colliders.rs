use bt_nav::{
    Collider, ColliderError, ColliderId, Colliders,
    glam::{Vec2, Vec3},
};
use rand::RngExt;

use crate::levels::rng;

fn found(
    colliders: &Colliders,
    centre: impl Into<Vec3>,
    radius: f32,
    layer: u32,
) -> Vec<ColliderId> {
    let mut ids: Vec<_> =
        colliders.overlap_sphere(centre.into(), radius, layer).map(|o| o.id).collect();
    ids.sort();
    ids
}

#[test]
fn a_collider_that_reaches_into_the_sphere_is_found() {
    let shapes = [
        (Collider::ball(1.0), [2.9, 0.0, 0.0]),
        (Collider::cuboid([10.0, 1.0, 1.0]), [6.9, 0.0, 0.0]),
        (Collider::capsule(0.3, 2.0), [0.0, -3.9, 0.0]),
    ];
    for (shape, position) in shapes {
        let mut colliders = Colliders::new();
        let id = colliders.insert(shape, position).unwrap();
        assert_eq!(found(&colliders, Vec3::ZERO, 2.0, 0), [id]);
        assert_eq!(found(&colliders, Vec3::ZERO, 1.8, 0), []);
    }
}

#[test]
fn flat_and_pointlike_colliders_are_found() {
    let mut colliders = Colliders::new();
    colliders.insert(Collider::cuboid([2.0, 2.0]), [3.0, 0.0]).unwrap();
    colliders.insert(Collider::ball(0.0), [0.0, 2.0]).unwrap();
    let distances: Vec<_> =
        colliders.overlap_sphere(Vec2::ZERO, 2.5, 0).map(|o| o.distance).collect();
    assert_eq!(distances, [2.0, 2.0]);
    assert_eq!(colliders.overlap_sphere([0.0, 2.0], 0.0, 0).count(), 1);
}

#[test]
fn a_removed_id_never_names_the_next_collider() {
    let mut colliders = Colliders::new();
    let old = colliders.insert(Collider::ball(1.0), Vec3::ZERO).unwrap();
    assert!(colliders.remove(old));
    let new = colliders.insert(Collider::ball(1.0), Vec3::ZERO).unwrap();
    assert_eq!(colliders.position(old), None);
    assert_eq!(colliders.set_position(old, Vec3::X), Err(ColliderError::Removed));
    assert!(!colliders.remove(old));
    assert_eq!(found(&colliders, Vec3::ZERO, 1.0, 0), [new]);
}

#[test]
fn numbers_that_are_not_finite_are_refused_and_hide_nothing() {
    let mut colliders = Colliders::new();
    let id = colliders.insert(Collider::ball(1.0), Vec3::ZERO).unwrap();
    for bad in [f32::NAN, f32::INFINITY, -1e30] {
        assert_eq!(colliders.insert(Collider::ball(1.0), [bad; 3]), Err(ColliderError::Position));
        assert_eq!(colliders.insert(Collider::ball(bad), Vec3::ZERO), Err(ColliderError::Size));
        assert_eq!(colliders.set_position(id, [0.0, bad, 0.0]), Err(ColliderError::Position));
        assert_eq!(found(&colliders, [bad, 0.0, 0.0], 1.0, 0), []);
    }
    assert_eq!(found(&colliders, Vec3::ZERO, f32::NAN, 0), []);
    assert_eq!(found(&colliders, Vec3::ZERO, f32::INFINITY, 0), [id]);
}

#[test]
fn overlaps_agree_with_a_plain_scan_through_any_series_of_changes() {
    // Few colliders as well as many: the index only looks up squares when there are many.
    for most in [2, 5, 200] {
        let mut rng = rng(6);
        let mut colliders = Colliders::new();
        let mut all: Vec<(ColliderId, u32, Vec3, f32)> = Vec::new();
        for _ in 0..3000 {
            let mut point =
                || Vec3::from(rng.random::<[f32; 3]>()) * Vec3::new(60.0, 2.0, 60.0) - 30.0;
            let (position, centre, layer) = (point(), point(), rng.random_range(0..2));
            let chosen = rng.random_range(0..most);
            if chosen >= all.len() {
                let radius = [0.5, 3.0, 12.0][rng.random_range(0..3)];
                let id =
                    colliders.insert(Collider::ball(radius).on_layer(layer), position).unwrap();
                all.push((id, layer, position, radius));
            } else if rng.random_bool(0.3) {
                colliders.remove(all.swap_remove(chosen).0);
            } else {
                all[chosen].2 = all[chosen].2.lerp(position, rng.random());
                colliders.set_position(all[chosen].0, all[chosen].2).unwrap();
            }
            let near = all
                .iter()
                .filter(|(_, on, at, radius)| *on == layer && at.distance(centre) <= 6.0 + radius);
            let mut expected: Vec<_> = near.map(|(id, ..)| *id).collect();
            expected.sort();
            assert_eq!(found(&colliders, centre, 6.0, layer), expected);
        }
    }
}
