//! Shared by the commands: output.
