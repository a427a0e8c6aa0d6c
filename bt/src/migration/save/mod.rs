//! Brains in saved games.

mod fingerprint;
mod record;
mod signatures;
mod state_bytes;
mod version_1;

pub use signatures::{decode_signatures, encode_signatures};

use crate::{
    Brain, Context, DropReason, MigrationReport, Tree, model::hash::hash_parts, node::codec,
};
use alloc::{string::String, vec::Vec};
use record::BrainRecord;
use serde::{Deserialize, Serialize};

const VERSION: u32 = 2;

/// A brain's whole state, to put in a saved game in any serde format.
///
/// It holds what is running, every node's run and memory, the variables, the clock and the random generator.
///
/// ```
/// use bt::{SavedBrain, prelude::*};
///
/// let tree = wait(2.0).build::<()>();
/// let mut brain = tree.spawn(0);
/// brain.tick(&mut (), 0.0);
/// brain.tick(&mut (), 1.5);
/// let json = serde_json::to_string(&brain.save()?)?;
///
/// let saved: SavedBrain = serde_json::from_str(&json)?;
/// let mut brain = tree.restore(&saved)?;
/// assert_eq!(brain.tick(&mut (), 0.5), Status::Success);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedBrain {
    version: u32,
    checksum: u32,
    /// A [`BrainRecord`] as CBOR. It is exact whatever the game's own format does to floats, and
    /// describes itself, so that a node's state can gain fields.
    #[serde(with = "state_bytes")]
    state: Vec<u8>,
}

/// Why a brain cannot be saved. Each `node` is an [`Outline::path`](crate::Outline::path).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say what the fields are")]
pub enum SaveError {
    /// A node has state, and its declaration lacks `save`. Whether it is running does not matter,
    /// so that the fault shows at the first save.
    #[error("`{name}` has state that cannot be saved: add `save` to its declaration (at {node})")]
    NotSavable { name: String, node: String },
    /// A node's `Serialize` failed.
    #[error("the state of {node} cannot be saved: {reason}")]
    Refused { node: String, reason: String },
}

/// Why a save cannot be restored.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say what the fields are")]
pub enum RestoreError {
    /// A later release wrote it.
    #[error("the saved brain has version {found}, and this release reads up to {VERSION}")]
    NewerVersion { found: u32 },
    /// It has been damaged.
    #[error("the saved brain is corrupt: its checksum does not match its state")]
    Corrupt,
    /// Its checksum matches, but no release has written it.
    #[error("the saved brain is corrupt: {reason}")]
    Malformed { reason: String },
    /// A node's memory would be lost, because more than one node of the edited tree could be it.
    #[error(
        "the memory of {node} cannot be restored, because that node is ambiguous in the edited tree; `restore_with_report` drops the memory, and an id in both trees prevents this"
    )]
    Ambiguous { node: String },
    /// It is from another tree. The fields are the trees' [names](crate::Outline::name).
    #[error("the saved brain is from {}, which is unrelated to {}", describe_tree(saved.as_deref()), describe_tree(given.as_deref()))]
    OtherTree { saved: Option<String>, given: Option<String> },
    /// A node's state has changed its type.
    #[error("the saved state does not fit {node}: {reason}")]
    Misfit { node: String, reason: String },
}

impl<C: Context> Brain<C> {
    /// The brain's whole state, for [`Tree::restore`].
    ///
    /// # Errors
    /// If the tree has a node whose state cannot be saved.
    pub fn save(&self) -> Result<SavedBrain, SaveError> {
        let state = codec::encode(&BrainRecord::from_brain(self)?).expect("a record is plain data");
        Ok(SavedBrain { version: VERSION, checksum: hash_parts([&state]), state })
    }
}

impl<C: Context> Tree<C> {
    /// A brain that goes on exactly as the saved one would have. No hook is called.
    ///
    /// The tree may have been edited since. Nodes are identified as by [`Brain::reload`], and the
    /// state of those that are gone is dropped. A running node continues with its new parameters,
    /// and a new ancestor of it starts in the next tick, halt or reload.
    ///
    /// # Errors
    /// If the save is corrupt, or from an unrelated tree. Two trees are related if they have the
    /// same [name](crate::Outline::name) or, where one has none, if most of the saved tree's
    /// leaves are still there. Also if a memory would be lost because its node is ambiguous.
    pub fn restore(&self, saved: &SavedBrain) -> Result<Brain<C>, RestoreError> {
        let (brain, report) = self.restore_with_report(saved)?;
        match report
            .dropped
            .into_iter()
            .find(|it| it.has_memory && it.reason == DropReason::Ambiguous)
        {
            Some(dropped) => Err(RestoreError::Ambiguous { node: dropped.node }),
            None => Ok(brain),
        }
    }

    /// As [`restore`](Self::restore), with a report of what was kept and dropped. An ambiguous memory
    /// is dropped and reported, and is no error.
    ///
    /// ```
    /// use bt::prelude::*;
    ///
    /// let mut brain = sequence().child(wait(5.0)).child(idle()).label("guard").build::<()>().spawn(0);
    /// brain.tick(&mut (), 0.0);
    ///
    /// let edited = sequence().child(idle()).label("guard").build::<()>();
    /// let (_restored, report) = edited.restore_with_report(&brain.save()?)?;
    /// assert_eq!(report.dropped[0].reason, bt::DropReason::Removed);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the save is corrupt, or from an unrelated tree.
    pub fn restore_with_report(
        &self,
        saved: &SavedBrain,
    ) -> Result<(Brain<C>, MigrationReport), RestoreError> {
        let report_malformed = |reason: String| RestoreError::Malformed { reason };
        match saved.version {
            0 => Err(report_malformed("its version is 0".into())),
            found if found > VERSION => Err(RestoreError::NewerVersion { found }),
            _ if saved.checksum != hash_parts([&saved.state]) => Err(RestoreError::Corrupt),
            1 => {
                let (record, tree_match) = version_1::convert_record(&saved.state, self.outline())?;
                record.restore(self, &tree_match)
            }
            _ => {
                let record: BrainRecord = codec::decode(&saved.state).map_err(report_malformed)?;
                let tree_match = record.match_tree(&self.0.data)?;
                record.restore(self, &tree_match)
            }
        }
    }
}

fn describe_tree(name: Option<&str>) -> String {
    name.map_or("a tree with no name".into(), |name| alloc::format!("the tree `{name}`"))
}
