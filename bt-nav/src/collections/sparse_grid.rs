//! A map from rows and columns, whose clones share each row until they write to it.

use std::{collections::BTreeMap, sync::Arc};

/// A row and a column.
pub(crate) type GridKey = [i32; 2];

#[derive(Clone, Debug)]
pub(crate) struct SparseGrid<T> {
    /// None is empty.
    rows: BTreeMap<i32, Arc<BTreeMap<i32, T>>>,
}

impl<T> Default for SparseGrid<T> {
    fn default() -> Self {
        Self { rows: BTreeMap::new() }
    }
}

impl<T: Clone> SparseGrid<T> {
    pub fn get(&self, [row, column]: GridKey) -> Option<&T> {
        self.rows.get(&row)?.get(&column)
    }

    pub fn get_mut(&mut self, [row, column]: GridKey) -> Option<&mut T> {
        Arc::make_mut(self.rows.get_mut(&row)?).get_mut(&column)
    }

    pub fn insert(&mut self, [row, column]: GridKey, value: T) {
        Arc::make_mut(self.rows.entry(row).or_default()).insert(column, value);
    }

    pub fn remove(&mut self, [row, column]: GridKey) {
        if let Some(columns) = self.rows.get_mut(&row) {
            Arc::make_mut(columns).remove(&column);
            if columns.is_empty() {
                self.rows.remove(&row);
            }
        }
    }

    /// The keys in the rectangle from `min` to `max`, both included, in ascending order.
    pub fn find_keys(&self, min: GridKey, max: GridKey) -> impl Iterator<Item = GridKey> {
        self.rows.range(min[0]..=max[0]).flat_map(move |(&row, columns)| {
            columns.range(min[1]..=max[1]).map(move |(&column, _)| [row, column])
        })
    }
}
