//! A dialect as the context sees it: tables beside hooks.

use opsmith_spec::OpSpec;

use crate::hooks::Verify;
use crate::{Op, OpKind, Result};

/// A dialect, ready to be registered.
pub struct Dialect {
    pub(crate) name: &'static str,
    pub(crate) ops: &'static [&'static OpDef],
}

impl Dialect {
    /// A dialect with these ops.
    pub const fn new(name: &'static str, ops: &'static [&'static OpDef]) -> Self {
        Self { name, ops }
    }
}

/// An op's table and its hooks.
pub struct OpDef {
    pub(crate) spec: OpSpec<'static>,
    pub(crate) verify: Option<fn(Op<'_>) -> Result>,
}

impl OpDef {
    /// An op with no hooks.
    pub const fn new(spec: OpSpec<'static>) -> Self {
        Self { spec, verify: None }
    }

    /// Adds the [`Verify`] hook of `T`.
    pub const fn verify<T: OpKind>(mut self) -> Self
    where
        for<'a> T::View<'a>: Verify,
    {
        self.verify = Some(|op| T::wrap(op).verify());
        self
    }
}
