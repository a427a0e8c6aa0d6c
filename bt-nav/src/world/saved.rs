use std::{fmt, marker::PhantomData};

use serde::{
    Deserialize, Deserializer, Serialize,
    de::{self, DeserializeOwned, MapAccess, SeqAccess, Visitor, value::MapAccessDeserializer},
};

use super::{
    RestoreError, World,
    saved_level::{DoorStates, SavedLevel, restore_level, save_level},
};
use crate::{
    Agent, Colliders, Crowd, InvalidValue, Level, Noises, Point,
    collections::arena::Arena,
    glam::Vec3,
    math::validation::{check_position, check_range},
};

/// A [`World`] with the changes to its level, for any serde format. Needs the `serde` feature.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent, bound(serialize = "P: Point + Serialize"))]
pub struct SavedWorld<P = Vec3>(Contents<P>);

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(
    rename = "SavedWorld",
    bound(deserialize = "P: Point + DeserializeOwned", serialize = "P: Point + Serialize")
)]
struct Contents<P> {
    version: u32,
    doors: DoorStates,
    agents: Arena<Agent<P>>,
    colliders: Colliders<P>,
    noises: Noises<P>,
    crowd: Crowd,
    /// Since version 2.
    #[serde(default)]
    level: SavedLevel,
}

const VERSION: u32 = 2;

impl<'de, P: Point + DeserializeOwned> Deserialize<'de> for SavedWorld<P> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let fields = &["version", "doors", "agents", "colliders", "noises", "crowd", "level"];
        deserializer
            .deserialize_struct("SavedWorld", fields, ContentsVisitor(PhantomData))
            .map(Self)
    }
}

/// A format such as postcard does not mark the end of a struct, so the version has to decide.
struct ContentsVisitor<P>(PhantomData<P>);

impl<'de, P: Point + DeserializeOwned> Visitor<'de> for ContentsVisitor<P> {
    type Value = Contents<P>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a saved world")
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Contents<P>, A::Error> {
        Contents::deserialize(MapAccessDeserializer::new(map))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<Contents<P>, A::Error> {
        let version: u32 = read_field(&mut fields, "version")?;
        Ok(Contents {
            version,
            doors: read_field(&mut fields, "doors")?,
            agents: read_field(&mut fields, "agents")?,
            colliders: read_field(&mut fields, "colliders")?,
            noises: read_field(&mut fields, "noises")?,
            crowd: read_field(&mut fields, "crowd")?,
            level: if version < 2 {
                SavedLevel::Unknown
            } else {
                read_field(&mut fields, "level")?
            },
        })
    }
}

fn read_field<'de, T: Deserialize<'de>, A: SeqAccess<'de>>(
    fields: &mut A,
    name: &'static str,
) -> Result<T, A::Error> {
    fields.next_element()?.ok_or_else(|| de::Error::missing_field(name))
}

impl<P: Point> Contents<P> {
    fn validate(&self) -> Result<(), InvalidValue> {
        for (index, (_, agent)) in self.agents.iter().enumerate() {
            agent.validate().map_err(|error| error.in_element("agents", index))?;
        }
        for (index, noise) in self.noises.iter().enumerate() {
            check_position("position", noise.position.to_3d())
                .and(check_range("range", noise.range, 0.0..=f32::MAX))
                .and(check_range("seconds", noise.seconds, 0.0..=f32::MAX))
                .map_err(|error| error.in_element("noises", index))?;
        }
        Ok(())
    }
}

impl<L: Level> World<L> {
    /// The agents with their paths, pending plans and targets, the colliders, the noises, and what
    /// has changed in the level: a grid's cells, or a navmesh's doors, links and
    /// [added parts](crate::Baker::add). Save each brain beside it.
    ///
    /// ```
    /// use bt_nav::{Agent, Grid, World};
    ///
    /// let grid = Grid::from_ascii("..#..\n.....")?;
    /// let mut world = World::new(grid.clone());
    /// let rat = world.spawn(Agent::new([0.5, 0.5]));
    /// let saved = world.save(); // for serde
    ///
    /// let mut loaded = World::new(grid);
    /// loaded.restore(saved)?;
    /// assert!(loaded.agent(rat).is_some());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn save(&self) -> SavedWorld<L::Point> {
        let (level, mut agents) = (self.level.parts().0, self.agents.clone());
        // The record of the level's latest changes is not saved.
        agents.values_mut().for_each(|agent| agent.check_path_validity(level));
        let (level, doors) = save_level(&self.level);
        let (colliders, noises, crowd) =
            (self.colliders.clone(), self.noises.clone(), self.crowd.clone());
        SavedWorld(Contents { version: VERSION, doors, agents, colliders, noises, crowd, level })
    }

    /// Replaces the agents, colliders and noises, and gives the level the saved changes in place of
    /// its own. Ids mean what they meant when it was saved.
    ///
    /// On the same level, the world goes on exactly as the saved one did. On another, agents plan
    /// again. Tiles whose parts differ are baked again; to go on changing them, take a new baker
    /// from [`Baker::from_navmesh`](crate::Baker::from_navmesh).
    pub fn restore(&mut self, saved: SavedWorld<L::Point>) -> Result<(), RestoreError> {
        let SavedWorld(saved) = saved;
        if !(1..=VERSION).contains(&saved.version) {
            return Err(RestoreError::Version(saved.version));
        }
        saved.validate()?;
        let Contents { doors, agents, colliders, noises, crowd, level, .. } = saved;
        restore_level(&mut self.level, level, &doors)?;
        (self.agents, self.colliders, self.noises, self.crowd) = (agents, colliders, noises, crowd);
        Ok(())
    }
}
