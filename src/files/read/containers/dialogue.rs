//! Text from a program that sends a line and waits for its reply.

use std::io::{ErrorKind, Read};

use super::json::LineWalk;
use super::lines::Lines;
use super::{Container, Opened};
use crate::files::read::recogniser::Dialogue;
use crate::files::read::{Halt, Refusal, Sink};

struct Exchange {
    lines: Lines,
    dialogue: Dialogue,
    json: LineWalk,
}

/// `bytes` fail with a time-out whenever their sender pauses.
pub fn open(bytes: Box<dyn Read + Send>) -> Opened {
    Ok(Box::new(Exchange {
        lines: Lines::of_utf8(bytes),
        dialogue: Dialogue::default(),
        json: LineWalk::default(),
    }))
}

impl Container for Exchange {
    fn step(&mut self, sink: &mut Sink) -> Result<bool, Halt> {
        let (number, line) = match self.lines.next() {
            Ok(Some(next)) => next,
            other => {
                // A sender who pauses inside a quote may be waiting for the reply.
                self.dialogue.end_row(sink);
                return match other {
                    Err(Halt { refusal: Refusal::Io(error), .. })
                        if error.kind() == ErrorKind::TimedOut =>
                    {
                        Ok(true)
                    }
                    other => other.map(|_| false),
                };
            }
        };
        let line = line.trim_start_matches('\u{FEFF}');
        if line.trim_start().starts_with('{') && !self.dialogue.is_inside_row() {
            sink.one_record(number, |sink| self.json.read(number, line, sink));
        } else {
            self.dialogue.push(number, line, sink)?;
        }
        Ok(true)
    }

    fn is_ready(&self) -> bool {
        self.lines.is_ready()
    }
}
