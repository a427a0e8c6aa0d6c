//! Estimates that know about walls. If a landmark is 90 m from here and 20 m from the goal, the
//! goal is at least 70 m away, however near it looks.

use std::collections::BTreeMap;

use glam::Vec4;

/// An island with fewer places is searched quickly enough without landmarks.
const MIN_PLACES: usize = 24;

/// How strongly the choice of landmarks prefers the rim of a level.
const OUTWARDNESS: usize = 6;

/// How far one place is from each landmark of its island, of which there are `4 * N`.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(crate) struct Distances<const N: usize>([Vec4; N]);

impl<const N: usize> Distances<N> {
    pub const fn all(distance: f32) -> Self {
        Self([Vec4::splat(distance); N])
    }

    /// Without the padding to a cache line.
    pub fn unpadded(self) -> [Vec4; N] {
        self.0
    }

    pub fn get_mut(&mut self, landmark: usize) -> &mut f32 {
        &mut self.0[landmark / 4][landmark % 4]
    }

    /// Lowers each distance to that by way of a place `step` away.
    #[inline]
    pub fn lower_to(&mut self, place: &Self, step: f32) {
        self.0 = std::array::from_fn(|i| self.0[i].min(place.0[i] + step));
    }

    /// Raises each distance to the least that it can be, given a place `step` away.
    #[inline]
    pub fn raise_to(&mut self, place: &Self, step: f32) {
        self.0 = std::array::from_fn(|i| self.0[i].max(place.0[i] - step));
    }

    /// The most by which a distance exceeds that in `other`.
    pub fn get_max_excess(&self, other: &Self) -> f32 {
        (0..N).map(|i| (self.0[i] - other.0[i]).max_element()).fold(f32::MIN, f32::max)
    }

    /// The least distance to a goal that is `at_most` and `at_least` so far from the landmarks,
    /// as reckoned from every place by which it can be entered.
    #[inline]
    pub fn bound(&self, at_most: &Self, at_least: &Self) -> f32 {
        let mut bound = Vec4::MIN;
        for i in 0..N {
            bound = bound.max((at_most.0[i] - self.0[i]).max(self.0[i] - at_least.0[i]));
        }
        bound.max_element()
    }
}

/// The distances of each place, and the places that are the landmarks of each island.
pub(crate) type LandmarkTable<const N: usize> = (Vec<Distances<N>>, BTreeMap<u32, Vec<u32>>);

/// Picks landmarks, each far from those before. `measure` is given one place on each
/// island that gets some, and writes every place's distance from the one on its island.
pub(crate) fn compute_landmark_distances<const N: usize>(
    islands: &[u32],
    mut measure: impl FnMut(&[u32], &mut [f32]),
) -> LandmarkTable<N> {
    let island = |place: &u32| islands[*place as usize];
    let mut places: Vec<_> = (0..islands.len() as u32).collect();
    places.sort_by_key(island);
    let groups = places.chunk_by(|a, b| island(a) == island(b));
    let groups: Vec<_> = groups.filter(|group| group.len() >= MIN_PLACES).collect();

    let (mut table, mut landmarks) = (vec![Distances::all(0.0); islands.len()], BTreeMap::new());
    if groups.is_empty() {
        return (table, landmarks);
    }
    // A landmark helps the paths that lead towards or away from it, so one in the middle of a
    // level is of little use. How far a place is from all of them tells how far out it lies.
    let [mut nearest, mut total, mut distances] = [1.0, 1.0, 0.0].map(|n| vec![n; islands.len()]);
    measure(&groups.iter().map(|group| group[0]).collect::<Vec<_>>(), &mut nearest);
    for landmark in 0..4 * N {
        let score = |&place: &u32| {
            // Not `powi`, whose rounding may differ between platforms.
            let outwards = [f64::from(total[place as usize]); OUTWARDNESS];
            f64::from(nearest[place as usize]) * outwards.iter().product::<f64>()
        };
        let best =
            |group: &&[u32]| group.iter().copied().max_by(|a, b| score(a).total_cmp(&score(b)));
        let sources: Vec<_> = groups.iter().filter_map(best).collect();
        measure(&sources, &mut distances);
        for source in sources {
            landmarks.entry(island(&source)).or_insert_with(Vec::new).push(source);
        }
        for (place, &distance) in distances.iter().enumerate() {
            *table[place].get_mut(landmark) = distance;
            nearest[place] = if landmark == 0 { distance } else { nearest[place].min(distance) };
            total[place] += distance;
        }
    }
    (table, landmarks)
}
