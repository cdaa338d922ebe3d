//! The hooks that belong to no larger subject. New stubs arrive here.

use opsmith_ir::hooks::{MaterializeConstant, ValueNames};
use opsmith_ir::{AttrId, Builder, TypeId, Value, ValueId};

use super::{VectorDialect, VectorScaleOp};
use crate::arith;

impl MaterializeConstant for VectorDialect {
    fn materialize_constant(b: &mut Builder<'_, '_>, value: AttrId, ty: TypeId) -> Option<ValueId> {
        arith::materialize(b, value, ty)
    }
}

impl ValueNames for VectorScaleOp<'_> {
    fn value_names(self, name: &mut dyn FnMut(Value<'_>, &str)) {
        name(self.res(), "vscale");
    }
}
