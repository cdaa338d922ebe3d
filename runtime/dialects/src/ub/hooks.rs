//! The hooks of the `ub` dialect.

use opsmith_ir::hooks::{Fold, Folded, MaterializeConstant};
use opsmith_ir::{Attr, AttrId, Builder, TypeId, ValueId};

use super::{PoisonAttr, PoisonOp, UbDialect};

/// Whether a constant says that all of a value is poison.
pub fn is_poison(constant: Attr<'_>) -> bool {
    constant.is::<PoisonAttr>()
}

impl MaterializeConstant for UbDialect {
    fn materialize_constant(b: &mut Builder<'_, '_>, value: AttrId, ty: TypeId) -> Option<ValueId> {
        Some(PoisonOp::builder(ty).value(value).build(b).ok()?.result())
    }
}

impl Fold for PoisonOp<'_> {
    fn fold(self) -> Option<Folded> {
        Some(self.value().into())
    }
}
