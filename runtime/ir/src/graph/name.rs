//! The names of ops, as numbers.

/// The interned name of an op, registered or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OpName(pub(crate) u32);

impl OpName {
    /// Names no op, in a state that is only used to gather parameters.
    pub(crate) const NONE: Self = Self(u32::MAX);
}
