//! What the game can change in a navmesh without baking, in the form in which a world saves it.

use std::collections::BTreeSet;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Label, Navmesh, OffMeshConnection, off_mesh::GENERATED_BIT};
use crate::{
    UnknownDoor,
    math::validation::{InvalidValue, check_position, check_range},
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct NavmeshState {
    /// Each lane of the links that the game has added.
    links: Vec<SavedLink>,
    next_link_number: u32,
    removed_links: BTreeSet<u32>,
    /// The doors that only links belong to, or once did.
    link_doors: Vec<String>,
    pub is_optimised: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct SavedLink {
    number: u32,
    ends: [Vec3; 2],
    is_two_way: bool,
    area: u8,
    door: Option<String>,
}

impl NavmeshState {
    pub fn validate(&self) -> Result<(), InvalidValue> {
        let numbers = self.links.iter().map(|link| link.number).chain([self.next_link_number]);
        for number in numbers {
            check_range("level.links.number", number, 0..=GENERATED_BIT - 1)?;
        }
        self.links
            .iter()
            .flat_map(|link| link.ends)
            .try_for_each(|end| check_position("level.links.ends", end))
    }
}

impl Navmesh {
    pub(crate) fn save_state(&self) -> NavmeshState {
        let save_link = |connection: &OffMeshConnection| SavedLink {
            number: connection.number,
            ends: connection.requested_ends,
            is_two_way: connection.is_two_way,
            area: connection.label.area,
            door: self.doors.get_name(connection.label.door).map(Into::into),
        };
        let link_doors = self
            .doors
            .iter()
            .filter(|&(_, number)| !self.network.zones.door_bounds.contains_key(&number));
        let mut link_doors: Vec<String> = link_doors.map(|(name, _)| name.into()).collect();
        link_doors.sort_unstable();
        NavmeshState {
            links: self.split_connections().1.iter().map(save_link).collect(),
            next_link_number: self.next_link_number,
            removed_links: (*self.removed_links).clone(),
            link_doors,
            is_optimised: self.is_optimised,
        }
    }

    /// `state` must be valid.
    pub(crate) fn restore_state(&mut self, state: NavmeshState) {
        if self.is_optimised && !state.is_optimised {
            (self.table, self.is_optimised) = (None, false);
        }
        state.link_doors.iter().for_each(|name| _ = self.doors.get_or_insert(Some(name)));
        let restore_link = |link: SavedLink| {
            let label =
                Label { area: link.area, door: self.doors.get_or_insert(link.door.as_deref()) };
            OffMeshConnection::new(link.number, link.ends, link.is_two_way, label)
        };
        let added: Vec<OffMeshConnection> = state.links.into_iter().map(restore_link).collect();
        (self.next_link_number, self.removed_links) =
            (state.next_link_number, state.removed_links.into());
        self.set_added_connections(added);
        self.update_content_hash();
        if state.is_optimised {
            self.optimise();
        }
        self.changes.clear();
    }

    /// `doors` has each name, and whether that door is open. Other doors are opened.
    pub(crate) fn restore_doors(&mut self, doors: &[(String, bool)]) -> Result<(), UnknownDoor> {
        let numbers: Vec<u32> = self.doors.iter().map(|(_, number)| number).collect();
        numbers.into_iter().for_each(|number| _ = self.doors.set_closed(number, false));
        if let Some((name, _)) =
            doors.iter().find(|(name, is_open)| !self.copy_door_state(name, !is_open))
        {
            return Err(UnknownDoor { name: name.clone() });
        }
        self.changes.clear();
        self.update_content_hash();
        Ok(())
    }
}
