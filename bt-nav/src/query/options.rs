use crate::{
    Level,
    query::nav_query::{NavQuery, Parts},
};

/// How queries treat a level. Apply them with [`Level::with`], or give them to an
/// [`Agent`](crate::Agent::with_options).
///
/// ```
/// use bt_nav::{Geometry, Level, Navmesh, QueryOptions, Volume};
///
/// const RIVER: u8 = 1;
/// let valley = Geometry::new()
///     .floor([0.0, 0.0], [20.0, 10.0], 0.0)
///     .area(RIVER, Volume::cuboid([8.0, -1.0, 0.0], [12.0, 1.0, 10.0]));
/// let mesh = Navmesh::bake(&valley, &Default::default())?;
///
/// let cat = QueryOptions::new().exclude(RIVER);
/// assert!(mesh.is_reachable([2.0, 0.0, 5.0], [18.0, 0.0, 5.0]));
/// assert!(!mesh.with(&cat).is_reachable([2.0, 0.0, 5.0], [18.0, 0.0, 5.0]));
/// # Ok::<(), bt_nav::BakeError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
#[doc(alias = "filter", alias = "QueryFilter")]
pub struct QueryOptions {
    /// By area. One that is excluded has none, and those past the end cost 1.
    #[cfg_attr(feature = "serde", serde(with = "stored_costs"))]
    costs: Vec<Option<f32>>,
    /// No area costs less.
    pub(crate) least_cost: f32,
    pub(crate) budget: u32,
    pub(crate) any_angle: bool,
    pub(crate) crossings: bool,
}

pub(crate) static DEFAULT_OPTIONS: QueryOptions = QueryOptions::new();

pub(crate) static AGENT_OPTIONS: QueryOptions = {
    let mut options = QueryOptions::new();
    (options.any_angle, options.crossings) = (true, true);
    options
};

impl QueryOptions {
    /// Every area costs 1, there is no budget, and paths on a grid go from cell to cell.
    pub const fn new() -> Self {
        Self {
            costs: Vec::new(),
            least_cost: 1.0,
            budget: u32::MAX,
            any_angle: false,
            crossings: false,
        }
    }

    /// Makes a metre of a navmesh's area count as `cost` metres. Unmarked ground is area 0.
    ///
    /// The cost is held between a hundredth and a million, and NaN counts as 1. Searches are
    /// quickest when the cheapest area is also the commonest.
    pub fn area_cost(self, area: u8, cost: f32) -> Self {
        self.set(area, Some(if cost.is_nan() { 1.0 } else { cost.clamp(0.01, 1e6) }))
    }

    /// Treats a navmesh's area as if it were not there.
    pub fn exclude(self, area: u8) -> Self {
        self.set(area, None)
    }

    /// Ends a query after it has expanded this many cells, jump points or corners. A path
    /// is then [cut short](crate::Path::is_cut_short); a [`Search`](crate::Search) can go on.
    pub fn budget(self, steps: u32) -> Self {
        Self { budget: steps, ..self }
    }

    /// Whether paths on a grid are straightened, to run at any angle. They then keep about a
    /// quarter of a cell from walls. A four-way grid's paths are never straightened.
    #[doc(alias = "smooth")]
    pub fn any_angle(self, any_angle: bool) -> Self {
        Self { any_angle, ..self }
    }

    /// Whether the [points](crate::Path::points) of a path on a navmesh include each place where
    /// it crosses into another polygon, with the height of the ground there.
    pub fn crossings(self, crossings: bool) -> Self {
        Self { crossings, ..self }
    }

    /// Infinite for an area that is excluded.
    #[inline]
    pub(crate) fn cost(&self, area: u8) -> f32 {
        self.costs.get(usize::from(area)).map_or(1.0, |cost| cost.unwrap_or(f32::INFINITY))
    }

    /// The cost of each area that is not excluded, and the least cost.
    #[cfg(feature = "serde")]
    pub(crate) fn get_costs(&self) -> impl Iterator<Item = f32> {
        self.costs.iter().flatten().copied().chain([self.least_cost])
    }

    /// The areas whose cost differs from that of area 0, with each as bit `area % 32`.
    #[inline]
    pub(crate) fn get_special_area_mask(&self) -> u32 {
        if self.cost(0) != 1.0 {
            return u32::MAX;
        }
        let special = self.costs.iter().enumerate().filter(|(_, cost)| **cost != Some(1.0));
        special.fold(0, |mask, (area, _)| mask | 1 << (area % 32))
    }

    pub(crate) fn has_exclusions(&self) -> bool {
        self.costs.contains(&None)
    }

    pub(crate) fn has_costs(&self) -> bool {
        !self.costs.is_empty()
    }

    fn set(mut self, area: u8, cost: Option<f32>) -> Self {
        let area = usize::from(area);
        self.costs.resize(self.costs.len().max(area + 1), Some(1.0));
        self.costs[area] = cost;
        self.least_cost = self.costs.iter().flatten().copied().fold(1.0, f32::min);
        self
    }
}

impl Default for QueryOptions {
    fn default() -> Self {
        Self::new()
    }
}

/// A level seen through [`QueryOptions`], made by [`Level::with`]. It answers the same queries.
#[derive(Clone, Copy, Debug)]
pub struct WithOptions<'a, L> {
    pub(crate) level: &'a L,
    pub(crate) options: &'a QueryOptions,
}

impl<L: Level> Level for WithOptions<'_, L> {
    type Point = L::Point;
}

impl<L: Level> Parts for WithOptions<'_, L> {
    fn parts(&self) -> (&impl NavQuery, &QueryOptions) {
        (self.level.parts().0, self.options)
    }
}

/// TOML has no null, so in text formats an excluded area has the cost `"excluded"`.
#[cfg(feature = "serde")]
mod stored_costs {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "lowercase")]
    enum TextCost {
        Excluded,
        /// Version 1 has null for an excluded area.
        #[serde(untagged)]
        Number(Option<f32>),
    }

    pub fn serialize<S: Serializer>(
        costs: &[Option<f32>],
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        match serializer.is_human_readable() {
            true => serializer.collect_seq(
                costs
                    .iter()
                    .map(|&cost| cost.map_or(TextCost::Excluded, |_| TextCost::Number(cost))),
            ),
            false => costs.serialize(serializer),
        }
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Vec<Option<f32>>, D::Error> {
        if !deserializer.is_human_readable() {
            return Vec::deserialize(deserializer);
        }
        let costs = Vec::<TextCost>::deserialize(deserializer)?.into_iter();
        Ok(costs
            .map(|cost| if let TextCost::Number(number) = cost { number } else { None })
            .collect())
    }
}
