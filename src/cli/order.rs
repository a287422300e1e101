//! Shared by the commands: order.
