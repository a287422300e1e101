//! Pipes and terminals. A thread of its own waits on them, so that Ctrl-C need not.

use std::io::{self, Cursor, ErrorKind, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender};

use crate::files::read::Origin;
use crate::runtime::{Stop, Stopped};

const BLOCK: usize = 64 << 10;
/// How many reads the thread may be ahead. A slow writer may send one line in each.
const BLOCKS: usize = 64;
/// How often a wait looks at the stop flag.
const PATIENCE: Duration = Duration::from_millis(50);
const PAUSE: Duration = Duration::from_millis(500);

type Block = io::Result<Vec<u8>>;

/// The bytes of what `open` opens. Reading fails once `stop` is raised, and if it `tells_pauses`, with a
/// time-out whenever nothing comes for a while. It adds them to the count of `piped` bytes.
pub fn origin<R: Read>(
    open: impl FnOnce() -> io::Result<R> + Send + 'static,
    tells_pauses: bool,
    piped: &Arc<AtomicU64>,
    stop: &Stop,
) -> Origin {
    let (send, blocks) = crossbeam_channel::bounded(BLOCKS);
    // Nobody joins the thread: it may still be waiting when the process ends.
    std::thread::spawn(move || {
        if let Err(error) = open().and_then(|input| pump(input, &send)) {
            let _ = send.send(Err(error));
        }
    });
    Origin::Stream(Box::new(Live {
        blocks,
        block: Cursor::default(),
        tells_pauses,
        piped: piped.clone(),
        stop: stop.clone(),
    }))
}

fn pump(mut input: impl Read, send: &Sender<Block>) -> io::Result<()> {
    let mut buffer = vec![0; BLOCK];
    loop {
        match input.read(&mut buffer) {
            Ok(count) if count > 0 && send.send(Ok(buffer[..count].to_vec())).is_ok() => {}
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            ended => return ended.map(drop),
        }
    }
}

struct Live {
    blocks: Receiver<Block>,
    block: Cursor<Vec<u8>>,
    tells_pauses: bool,
    piped: Arc<AtomicU64>,
    stop: Stop,
}

impl Read for Live {
    /// Gives all that has arrived, and waits only if that is nothing.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (mut count, began) = (self.block.read(buffer)?, Instant::now());
        while count < buffer.len() && (count == 0 || !self.blocks.is_empty()) {
            match self.blocks.recv_timeout(PATIENCE) {
                _ if self.stop.is_raised() => return Err(io::Error::other(Stopped)),
                Ok(block) => self.block = Cursor::new(block?),
                Err(RecvTimeoutError::Timeout) if self.tells_pauses && began.elapsed() > PAUSE => {
                    return Err(ErrorKind::TimedOut.into());
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
            count += self.block.read(&mut buffer[count..])?;
        }
        self.piped.fetch_add(count as u64, Ordering::Relaxed);
        Ok(count)
    }
}
