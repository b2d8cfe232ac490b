//! Facts about messages: where a variant or a typed value is built, and which code takes it.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::ir::ids::NameId;

/// How a place says which message it means.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct MessageName {
    pub at: u32,
    /// The text that tells the message. Without it, the message is the target of the site at `at`.
    pub tag: Option<NameId>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Build {
    pub name: MessageName,
    /// The whole value, which may hold other messages.
    pub extent: Range<u32>,
    pub is_sent: bool,
    /// If an arm in this file takes it, no other file's does.
    pub prefers_own_file: bool,
    /// The key of the symbol around it.
    pub caller: u32,
}

/// Code that runs only for certain messages.
#[derive(Debug, Serialize, Deserialize)]
pub struct Arm {
    /// All that its pattern names, in source order. Never empty.
    pub names: Vec<MessageName>,
    pub body: Range<u32>,
    pub takes_only_sent: bool,
    /// The key of the symbol around it.
    pub caller: u32,
}
