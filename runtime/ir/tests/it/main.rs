//! The IR with no dialect registered.

mod builtin;
mod limits;
mod numbers;
