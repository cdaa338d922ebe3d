//! The hooks that belong to no larger subject. New stubs arrive here.

use opsmith_ir::hooks::{InferTypes, MaterializeConstant, Verify};
use opsmith_ir::{AttrId, Builder, Result, Type, TypeId, ValueId};

use super::{AssumeAlignmentOp, DistinctObjectsOp, DistinctObjectsOpInputs, MemrefDialect};
use crate::arith;

impl MaterializeConstant for MemrefDialect {
    fn materialize_constant(b: &mut Builder<'_, '_>, value: AttrId, ty: TypeId) -> Option<ValueId> {
        arith::materialize(b, value, ty)
    }
}

impl Verify for AssumeAlignmentOp<'_> {
    fn verify(self) -> Result {
        self.require(self.alignment().count_ones() == 1, "alignment must be power of 2")
    }
}

impl InferTypes for DistinctObjectsOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        Ok(self.operands().types().map(Type::id).collect())
    }
}

impl Verify for DistinctObjectsOp<'_> {
    fn verify(self) -> Result {
        let (operands, results) = (self.operands(), self.results());
        self.require(
            operands.types().eq(results.types()),
            "operand types and result types must match",
        )?;
        self.require(!operands.is_empty(), "expected at least one operand")
    }
}
