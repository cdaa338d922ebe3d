//! The IR with no dialect registered.

mod builtin;
mod context;
mod layers;
mod limits;
mod numbers;
