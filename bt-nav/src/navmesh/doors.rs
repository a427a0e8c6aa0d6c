use std::{collections::HashMap, sync::Arc};

use super::Navmesh;
use crate::{
    UnknownDoor,
    math::{content_hash::ContentHash, plane::union},
};

/// The doors of a navmesh, numbered from 1. The number of a removed door is reused, so hashes and
/// stored files go by name.
#[derive(Clone, Debug)]
pub(crate) struct Doors {
    table: Arc<DoorTable>,
    /// By number, less one.
    closed: Vec<bool>,
    /// Of the set of closed doors.
    pub state_hash: ContentHash,
    /// By [mask bit](Self::get_mask_bit), the number of closed doors. The mask has those with any.
    closed_counts: [u32; 32],
    pub closed_mask: u32,
}

#[derive(Clone, Debug, Default)]
struct DoorTable {
    numbers: HashMap<Arc<str>, u32>,
    /// By number, less one: the name and its hash, unless the number is vacant.
    names: Vec<Option<(Arc<str>, u64)>>,
    vacant_numbers: Vec<u32>,
}

impl Default for Doors {
    fn default() -> Self {
        Self {
            table: Arc::default(),
            closed: Vec::new(),
            state_hash: ContentHash::NONE,
            closed_counts: [0; 32],
            closed_mask: 0,
        }
    }
}

impl Doors {
    pub fn find_number(&self, name: &str) -> Option<u32> {
        self.table.numbers.get(name).copied()
    }

    /// Returns the number of a door, which is added if it is new. `None` gives 0.
    pub fn get_or_insert(&mut self, name: Option<&str>) -> u32 {
        let Some(name) = name else {
            return 0;
        };
        self.find_number(name).unwrap_or_else(|| {
            let table: &mut DoorTable = Arc::make_mut(&mut self.table);
            let number: u32 = table.vacant_numbers.pop().unwrap_or_else(|| {
                table.names.push(None);
                self.closed.push(false);
                table.names.len() as u32
            });
            let hash =
                name.bytes().fold(ContentHash::NONE.with(0), |hash, byte| hash.with(byte.into()));
            let name: Arc<str> = name.into();
            table.names[number as usize - 1] = Some((name.clone(), hash.to_bits()));
            table.numbers.insert(name, number);
            number
        })
    }

    /// Removes each door whose number is not among `used_numbers`.
    pub fn retain(&mut self, used_numbers: impl Iterator<Item = u32>) {
        let mut is_used: Vec<bool> = vec![false; self.closed.len() + 1];
        used_numbers.for_each(|number| is_used[number as usize] = true);
        let unused: Vec<u32> =
            self.iter().map(|it| it.1).filter(|&it| !is_used[it as usize]).collect();
        for number in unused {
            self.set_closed(number, false);
            let table: &mut DoorTable = Arc::make_mut(&mut self.table);
            if let Some((name, _)) = table.names[number as usize - 1].take() {
                table.numbers.remove(&name);
                table.vacant_numbers.push(number);
            }
        }
    }

    fn get_entry(&self, number: u32) -> Option<&(Arc<str>, u64)> {
        self.table.names.get((number as usize).wrapping_sub(1))?.as_ref()
    }

    pub fn get_name(&self, number: u32) -> Option<&str> {
        self.get_entry(number).map(|(name, _)| &**name)
    }

    /// 0 for a number that no door has.
    pub fn get_name_hash(&self, number: u32) -> u64 {
        self.get_entry(number).map_or(0, |&(_, hash)| hash)
    }

    /// One of 32, by the door's name.
    pub fn get_mask_bit(&self, number: u32) -> usize {
        (self.get_name_hash(number) % 32) as usize
    }

    #[inline]
    pub fn is_closed(&self, number: u32) -> bool {
        self.closed.get((number as usize).wrapping_sub(1)) == Some(&true)
    }

    /// Each name and number, by number.
    pub fn iter(&self) -> impl Iterator<Item = (&str, u32)> {
        (1..=self.closed.len() as u32).filter_map(|number| Some((self.get_name(number)?, number)))
    }

    /// Returns whether that changed the door's state.
    pub fn set_closed(&mut self, number: u32, closed: bool) -> bool {
        let has_changed =
            std::mem::replace(&mut self.closed[number as usize - 1], closed) != closed;
        if has_changed {
            self.state_hash.toggle(self.get_name_hash(number));
            let bit: usize = self.get_mask_bit(number);
            let count: &mut u32 = &mut self.closed_counts[bit];
            *count = if closed { *count + 1 } else { *count - 1 };
            self.closed_mask = self.closed_mask & !(1 << bit) | u32::from(*count > 0) << bit;
        }
        has_changed
    }
}

impl Navmesh {
    /// Opens or closes a door, at once and with no baking. The agents whom that affects plan again.
    ///
    /// ```
    /// use bt_nav::{Geometry, Level, Navmesh, Volume};
    ///
    /// let hall = Geometry::new()
    ///     .floor([0.0, 0.0], [10.0, 3.0], 0.0)
    ///     .door("gate", Volume::cuboid([5.0, 0.0, 0.0], [5.1, 2.0, 3.0]));
    /// let mut mesh = Navmesh::bake(&hall, &Default::default())?;
    /// mesh.set_door_open("gate", false)?;
    /// assert!(!mesh.is_reachable([1.0, 0.0, 1.5], [9.0, 0.0, 1.5]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_door_open(&mut self, name: &str, open: bool) -> Result<(), UnknownDoor> {
        let number =
            self.doors.find_number(name).ok_or_else(|| UnknownDoor { name: name.into() })?;
        if self.doors.set_closed(number, !open) {
            let maps = [&self.network.zones.door_bounds, &self.links.door_bounds];
            let bounds = maps.into_iter().filter_map(|it| it.get(&number).copied()).reduce(union);
            self.record_change(None, bounds.filter(|_| open));
        }
        Ok(())
    }

    /// The name of each door, in alphabetical order, and whether it is open. All start open.
    pub fn doors(&self) -> impl Iterator<Item = (&str, bool)> {
        let mut doors: Vec<(&str, u32)> = self.doors.iter().collect();
        doors.sort_unstable();
        doors.into_iter().map(|(name, number)| (name, !self.doors.is_closed(number)))
    }
}
