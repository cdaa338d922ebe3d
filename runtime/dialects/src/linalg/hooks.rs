//! The hooks of the dialect itself, and of `linalg.softmax`.

use opsmith_ir::hooks::{MaterializeConstant, MemoryEffects, Verify, VerifyAttributes};
use opsmith_ir::{
    Attr, AttrId, Builder, Effect, Op, Result, ShapedType, TypeId, Value, ValueId, Values,
};

use super::named::SHOWN_MAPS;
use super::structured::is_buffer;
use super::verify::check_destinations;
use super::{LinalgDialect, SoftmaxOp};
use crate::arith;
use crate::sizes::may_all_equal;
use crate::tensor::DestinationStyle;

impl MaterializeConstant for LinalgDialect {
    fn materialize_constant(b: &mut Builder<'_, '_>, value: AttrId, ty: TypeId) -> Option<ValueId> {
        arith::materialize(b, value, ty)
    }
}

impl VerifyAttributes for LinalgDialect {
    fn verify_attribute(op: Op<'_>, name: &str, _value: Attr<'_>) -> Result {
        if name == SHOWN_MAPS {
            return Ok(());
        }
        Err(op.plain_error(format!("attribute '\"{name}\"' not supported by the linalg dialect")))
    }
}

impl Verify for SoftmaxOp<'_> {
    fn verify(self) -> Result {
        let [input, output] = [self.input_type(), self.output_type()]
            .map(|ty| ShapedType::shape(ty).unwrap_or_default());
        self.require(may_all_equal(input, output), "incompatible output shape")?;
        let is_known = (0..input.len() as i64).contains(&self.dimension());
        self.require(is_known, "incorrect dimension specified")?;
        check_destinations(*self, 1, self.destinations())
    }
}

impl<'a> DestinationStyle<'a> for SoftmaxOp<'a> {
    fn destinations(&self) -> Values<'a> {
        self.operands().slice(1..)
    }
}

impl MemoryEffects for SoftmaxOp<'_> {
    fn memory_effects(self) -> &'static [Effect] {
        match (is_buffer(self.input()), is_buffer(self.output())) {
            (_, true) => &[Effect::Read, Effect::Write],
            (true, false) => &[Effect::Read],
            (false, false) => &[],
        }
    }

    fn affected(self, effect: Effect) -> Option<Vec<ValueId>> {
        let operands = if effect == Effect::Write { self.destinations() } else { self.operands() };
        Some(operands.iter().filter(|&it| is_buffer(it)).map(Value::id).collect())
    }
}
