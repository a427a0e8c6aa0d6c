/// What fills one cell of a [`Grid`](crate::Grid): what it costs to cross, and whether it blocks
/// sight. `true` converts to [`FLOOR`](Self::FLOOR) and `false` to [`WALL`](Self::WALL).
///
/// ```
/// use bt_nav::Cell;
///
/// let thicket = Cell::FLOOR.with_cost(3).with_opacity(true);
/// assert!(thicket.is_walkable() && thicket.is_opaque());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Cell {
    pub(super) cost: u8,
    opaque: bool,
}

impl Cell {
    /// Walkable at a cost of 1, and clear.
    pub const FLOOR: Self = Self { cost: 1, opaque: false };
    /// Blocked and opaque.
    pub const WALL: Self = Self { cost: 0, opaque: true };
    /// Blocked but clear, as water or a window is too.
    pub const PIT: Self = Self { cost: 0, opaque: false };

    /// The same cell with another cost; 0 blocks it. A step costs its length times the mean of
    /// its two cells' costs.
    #[must_use]
    pub const fn with_cost(self, cost: u8) -> Self {
        Self { cost, ..self }
    }

    /// The same cell, blocking sight or not.
    #[must_use]
    pub const fn with_opacity(self, opaque: bool) -> Self {
        Self { opaque, ..self }
    }

    /// The cost of crossing the cell, or 0 if it is blocked.
    pub const fn cost(self) -> u8 {
        self.cost
    }

    /// Whether the cell can be walked on.
    pub const fn is_walkable(self) -> bool {
        self.cost != 0
    }

    /// Whether the cell blocks sight.
    pub const fn is_opaque(self) -> bool {
        self.opaque
    }

    pub(crate) fn get_ink(self) -> crate::Ink {
        match self.cost {
            0 => crate::Ink::Blocked,
            1 => crate::Ink::Ground,
            cost => crate::Ink::Area(cost),
        }
    }
}

impl From<bool> for Cell {
    fn from(is_walkable: bool) -> Self {
        if is_walkable { Self::FLOOR } else { Self::WALL }
    }
}

/// The steps that can be taken on a [`Grid`](crate::Grid). A diagonal one is √2 long.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Moves {
    /// Along the axes only.
    Four,
    /// Also diagonally, if both cells beside the step are walkable.
    #[default]
    Eight,
    /// Also diagonally, if either cell beside the step is walkable.
    EightPastCorners,
    /// Also diagonally, even between two blocked cells.
    EightBetweenCorners,
}

impl Moves {
    /// Whether a diagonal step may be taken, given which of the cells beside it are open.
    pub(super) fn allows_diagonal(self, one: bool, other: bool) -> bool {
        match self {
            Self::Four => false,
            Self::Eight => one & other,
            Self::EightPastCorners => one | other,
            Self::EightBetweenCorners => true,
        }
    }
}
