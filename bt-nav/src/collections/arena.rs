//! Values under keys that are safe after removal. `slotmap` forgets the order of its vacant slots
//! in a save, so that a restored game would hand out other keys than the unsaved one.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Key {
    index: u32,
    generation: u32,
}

impl Key {
    /// Names nothing in any arena.
    pub const NONE: Self = Self { index: u32::MAX, generation: 0 };
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Arena<T> {
    /// Each with its generation, which a removal ends.
    #[cfg_attr(
        feature = "serde",
        serde(
            with = "stored_slots",
            bound(serialize = "T: serde::Serialize", deserialize = "T: serde::Deserialize<'de>")
        )
    )]
    slots: Vec<(u32, Option<T>)>,
    vacant: Vec<u32>,
}

/// TOML has no null, so in text formats a vacant slot is an array of its generation alone.
#[cfg(feature = "serde")]
mod stored_slots {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    #[derive(Serialize)]
    #[serde(untagged)]
    enum WrittenSlot<'s, T> {
        Whole(&'s (u32, Option<T>)),
        Vacant((u32,)),
    }

    #[derive(Deserialize)]
    struct ReadSlot<T>(u32, #[serde(default = "Option::default")] Option<T>);

    pub fn serialize<T: Serialize, S: Serializer>(
        slots: &[(u32, Option<T>)],
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        let is_text: bool = serializer.is_human_readable();
        serializer.collect_seq(slots.iter().map(|slot| match slot {
            (generation, None) if is_text => WrittenSlot::Vacant((*generation,)),
            _ => WrittenSlot::Whole(slot),
        }))
    }

    pub fn deserialize<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Vec<(u32, Option<T>)>, D::Error> {
        let slots: Vec<ReadSlot<T>> = Vec::deserialize(deserializer)?;
        Ok(slots.into_iter().map(|ReadSlot(generation, value)| (generation, value)).collect())
    }
}

impl<T> Arena<T> {
    pub fn new() -> Self {
        Self { slots: Vec::new(), vacant: Vec::new() }
    }

    pub fn insert(&mut self, value: impl FnOnce(Key) -> T) -> Key {
        // A save may list anything as vacant.
        let is_vacant = |&index: &u32| matches!(self.slots.get(index as usize), Some((_, None)));
        let index = self.vacant.pop().filter(is_vacant).unwrap_or_else(|| {
            self.slots.push((0, None));
            self.slots.len() as u32 - 1
        });
        let (generation, slot) = &mut self.slots[index as usize];
        let key = Key { index, generation: *generation };
        *slot = Some(value(key));
        key
    }

    pub fn remove(&mut self, key: Key) -> Option<T> {
        self.get(key)?;
        self.vacant.push(key.index);
        let vacated = (key.generation.wrapping_add(1), None);
        std::mem::replace(&mut self.slots[key.index as usize], vacated).1
    }

    #[inline]
    pub fn get(&self, key: Key) -> Option<&T> {
        self.slots.get(key.index as usize).filter(|slot| slot.0 == key.generation)?.1.as_ref()
    }

    #[inline]
    pub fn get_mut(&mut self, key: Key) -> Option<&mut T> {
        self.slots.get_mut(key.index as usize).filter(|slot| slot.0 == key.generation)?.1.as_mut()
    }

    pub fn iter(&self) -> impl Iterator<Item = (Key, &T)> {
        (0..).zip(&self.slots).filter_map(|(index, &(generation, ref slot))| {
            Some((Key { index, generation }, slot.as_ref()?))
        })
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (Key, &mut T)> {
        (0..).zip(&mut self.slots).filter_map(|(index, &mut (generation, ref mut slot))| {
            Some((Key { index, generation }, slot.as_mut()?))
        })
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.iter_mut().map(|(_, value)| value)
    }
}
