//! Shared by the commands: input.
