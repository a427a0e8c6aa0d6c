use super::{AgentId, trace_encoder::TraceEncoder};
use crate::debug::wire::{self, RECORDING_BYTES, RECORDING_MAGIC, RECORDING_VERSION, Trace};
use crate::{Brain, Change, Context, NodeId};
use alloc::boxed::Box;
use std::io::{self, BufWriter, Write};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::{fs::File, path::Path, thread};

/// How many traces may wait for the disk. Beyond that the recording skips ahead.
const QUEUE: usize = 1 << 18;

pub struct Recorder {
    wanted: Box<dyn Fn(u64) -> bool + Send>,
    encoder: TraceEncoder,
    // Dropped first, which ends the thread.
    queue: SyncSender<Trace>,
    writer: Joined,
}

struct Joined(Option<thread::JoinHandle<()>>);

impl Drop for Joined {
    fn drop(&mut self) {
        self.0.take().map(thread::JoinHandle::join);
    }
}

impl Recorder {
    pub fn start(path: &Path, wanted: impl Fn(u64) -> bool + Send + 'static) -> io::Result<Self> {
        let mut file = File::create(path)?;
        file.write_all(&[&RECORDING_MAGIC[..], &RECORDING_VERSION.to_le_bytes()].concat())?;
        let (queue, traces) = sync_channel(QUEUE);
        let writer = thread::Builder::new().name("bt recorder".into()).spawn(move || {
            if let Err(error) = write(BufWriter::new(file), &traces) {
                ::log::error!(target: "bt", "the recording has stopped: {error}");
            }
        })?;
        Ok(Self {
            wanted: Box::new(wanted),
            encoder: TraceEncoder::default(),
            queue,
            writer: Joined(Some(writer)),
        })
    }

    pub fn wants(&self, agent: u64) -> bool {
        let is_writing = self.writer.0.as_ref().is_some_and(|writer| !writer.is_finished());
        is_writing && (self.wanted)(agent)
    }

    pub fn after_tick<C: Context>(
        &mut self,
        agent: &dyn AgentId,
        brain: &Brain<C>,
        events: &[(NodeId, Change)],
    ) {
        if self.wants(agent.id()) {
            self.encoder
                .tick(agent, brain, Some(events), |trace| self.queue.try_send(trace).is_ok());
        }
    }
}

fn write(mut file: impl Write, traces: &Receiver<Trace>) -> io::Result<()> {
    let mut written = (RECORDING_MAGIC.len() + size_of::<u32>()) as u64;
    for first in traces {
        for trace in core::iter::once(first).chain(traces.try_iter()) {
            let frame = wire::frame(&trace);
            written += frame.len() as u64;
            if written > RECORDING_BYTES {
                return Err(io::Error::other("the file has reached its limit of 1 GiB"));
            }
            file.write_all(&frame)?;
        }
        file.flush()?;
    }
    Ok(())
}
