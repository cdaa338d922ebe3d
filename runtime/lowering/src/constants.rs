//! The indices that lowerings need as values.

use opsmith_dialects::arith::ConstantOp;
use opsmith_ir::{Builder, IntegerAttr, Result, ValueId};

pub(crate) fn constant(b: &mut Builder<'_, '_>, index: i64) -> Result<ValueId> {
    Ok(ConstantOp::build(b, IntegerAttr::index(b.context(), index))?.result())
}
