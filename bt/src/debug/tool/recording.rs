use super::{Gathered, Timeline};
use crate::debug::wire::{self, AgentInfo, RECORDING_BYTES, RECORDING_MAGIC, RECORDING_VERSION};
use std::io::{self, BufRead, BufReader, Read};
use std::{fs::File, path::Path};

/// What [`Debugger::record`](crate::debug::Debugger::record) wrote.
pub struct Recording {
    gathered: Gathered,
    whole: bool,
}

/// Why a recording does not open.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RecordingError {
    /// The file cannot be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It is some other kind of file.
    #[error("it is not a recording")]
    NotARecording,
    /// A later release wrote it.
    #[error("the recording has version {0}, and this release reads up to {RECORDING_VERSION}")]
    NewerVersion(u32),
    /// No game writes one so large.
    #[error("the recording is larger than the limit of 1 GiB")]
    TooLarge,
}

impl Recording {
    /// Reads a file. One that was cut short or damaged opens as far as it makes sense.
    ///
    /// # Errors
    /// If it cannot be read, or is no recording that this release knows.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, RecordingError> {
        // A pipe or a device may never end.
        match path.as_ref().metadata()? {
            file if !file.is_file() => Err(RecordingError::NotARecording),
            file if file.len() > RECORDING_BYTES => Err(RecordingError::TooLarge),
            _ => Self::read(BufReader::new(File::open(path)?.take(RECORDING_BYTES))),
        }
    }

    fn read(mut file: impl BufRead) -> Result<Self, RecordingError> {
        let (mut magic, mut version) = ([0; RECORDING_MAGIC.len()], [0; 4]);
        if file.read_exact(&mut magic).and_then(|()| file.read_exact(&mut version)).is_err()
            || magic != *RECORDING_MAGIC
        {
            return Err(RecordingError::NotARecording);
        }
        match u32::from_le_bytes(version) {
            RECORDING_VERSION => {}
            0 => return Err(RecordingError::NotARecording),
            newer => return Err(RecordingError::NewerVersion(newer)),
        }
        let mut recording = Self { gathered: Gathered::default(), whole: true };
        while recording.whole && !file.fill_buf()?.is_empty() {
            let trace = wire::receive(&mut file, wire::TO_TOOL_BYTES).ok();
            recording.whole = trace.and_then(|trace| recording.gathered.add(trace)).is_some();
        }
        Ok(recording)
    }

    /// Whether all of the file made sense.
    pub fn is_whole(&self) -> bool {
        self.whole
    }

    /// The agents in it, by id.
    pub fn agents(&self) -> impl Iterator<Item = &AgentInfo> {
        self.gathered.agents.values().map(|(agent, _)| agent)
    }

    /// What one of them did.
    pub fn timeline(&self, agent: u64) -> Option<&Timeline> {
        self.gathered.agents.get(&agent).map(|(_, timeline)| timeline)
    }
}
