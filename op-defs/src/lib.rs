//! The prelude and the dialect definitions that ship with opsmith.

/// Each built-in file: the name that `include` knows it by, and its text.
pub const FILES: &[(&str, &str)] = &[("prelude.ops", include_str!("../prelude/prelude.ops"))];
