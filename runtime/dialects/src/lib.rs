//! The dialects that ship with opsmith.

pub mod shape;
