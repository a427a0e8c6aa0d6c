use std::marker::PhantomData;

use glam::Vec3;

use crate::{
    IntoPoint, Level, Path, Point, QueryOptions,
    math::content_hash::ContentHash,
    query::{endpoints::Endpoints, nav_query::NavQuery, scratch::Scratch},
};

/// A search for a path that is spread over frames, a [budget](QueryOptions::budget) at a time.
///
/// It finds the same path as [`Level::find_path`]. It has working memory of its own, as a thread
/// has; to use that again for another path, [`restart`](Self::restart) it.
///
/// ```
/// use bt_nav::{Grid, Level, QueryOptions, Search};
///
/// let grid = Grid::from_ascii(".#...#.\n.#.#.#.\n...#...")?;
/// let slice = QueryOptions::new().budget(2);
/// let mut search = Search::new([0.5, 0.5], [6.5, 0.5]);
/// let path = loop {
///     // Once a frame.
///     match search.advance(&grid.with(&slice)) {
///         Some(path) if path.is_cut_short() => continue,
///         finished => break finished,
///     }
/// };
/// assert_eq!(path, grid.find_path([0.5, 0.5], [6.5, 0.5]));
/// # Ok::<(), bt_nav::GridError>(())
/// ```
#[derive(Clone, Debug)]
#[doc(alias = "sliced", alias = "incremental")]
pub struct Search<P = Vec3> {
    from: Vec3,
    to: Vec3,
    /// What the search in `scratch` was begun with, but for the budget.
    begun: Option<(ContentHash, QueryOptions, Endpoints)>,
    scratch: Scratch,
    point: PhantomData<P>,
}

impl<P: Point> Search<P> {
    /// A search that has done no work yet.
    pub fn new(from: impl IntoPoint<P>, to: impl IntoPoint<P>) -> Self {
        let (from, to) = (from.into_point().to_3d(), to.into_point().to_3d());
        Self { from, to, begun: None, scratch: Scratch::default(), point: PhantomData }
    }

    /// Drops the work so far, and aims for another path.
    pub fn restart(&mut self, from: impl IntoPoint<P>, to: impl IntoPoint<P>) {
        *self = Self { scratch: std::mem::take(&mut self.scratch), ..Self::new(from, to) };
    }

    /// Goes on for one budget, and returns the best path so far. The search is over when there is
    /// none, or it is not [cut short](Path::is_cut_short).
    ///
    /// If the level or any option but the budget has changed, the search begins again.
    pub fn advance(&mut self, level: &impl Level<Point = P>) -> Option<Path<P>> {
        let (level, options) = level.parts();
        let rules = options.clone().budget(0);
        let ends = match &self.begun {
            Some((content_hash, begun, ends))
                if *content_hash == level.get_content_hash() && *begun == rules =>
            {
                *ends
            }
            _ => {
                let ends = Endpoints::find(level, options, self.from, self.to)?;
                self.begun = Some((level.get_content_hash(), rules, ends));
                self.scratch.is_paused = false;
                ends
            }
        };
        let mut path = Path::empty();
        ends.connect(level, options, &mut self.scratch, &mut path);
        Some(path)
    }
}
