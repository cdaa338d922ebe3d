//! Constants, counts and random numbers.

use opsmith_ir::hooks::{Fold, Folded, InferTypes, MaterializeConstant, ValueNames, Verify};
use opsmith_ir::{
    AttrId, Builder, DYNAMIC, ElementsAttr, IntegerType, Result, TypeId, Value, ValueId,
};

use crate::checks::{MAX_RANK, check_output_shape, constant_integers};
use crate::types::{element, plain_tensor, shape, shapes_agree};
use crate::{
    ConstantOp, ConstantOpInputs, DynamicIotaOp, IotaOp, RngBitGeneratorOp, RngDistribution,
    RngOpInputs, StablehloDialect,
};

const IOTA_OUT_OF_RANGE: &str = "iota dimension cannot go beyond the output rank.";

impl InferTypes for ConstantOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        Ok(vec![self.value().ty().id()])
    }
}

impl Fold for ConstantOp<'_> {
    fn fold(self) -> Option<Folded> {
        Some(self.value().into())
    }
}

impl ValueNames for ConstantOp<'_> {
    fn value_names(self, name: &mut dyn FnMut(Value<'_>, &str)) {
        name(self.output(), if element(self.output()).is::<IntegerType>() { "c" } else { "cst" });
    }
}

impl MaterializeConstant for StablehloDialect {
    fn materialize_constant(b: &mut Builder<'_, '_>, value: AttrId, ty: TypeId) -> Option<ValueId> {
        if b.context().attr(value).cast::<ElementsAttr>()?.ty().id() != ty {
            return None;
        }
        Some(ConstantOp::build(b, value).ok()?.result())
    }
}

impl Verify for IotaOp<'_> {
    fn verify(self) -> Result {
        let rank = self.output_type().rank() as i64;
        ensure!(rank > 0, "does not support scalars.");
        ensure!(self.iota_dimension() < rank, "{IOTA_OUT_OF_RANGE}");
        Ok(())
    }
}

impl Verify for DynamicIotaOp<'_> {
    fn verify(self) -> Result {
        let rank = self.result_type().rank() as i64;
        ensure!(self.iota_dimension() < rank, "{IOTA_OUT_OF_RANGE}");
        check_output_shape(self.output_shape(), self.result())?;
        ensure!(
            shape(self.output_shape()) == [rank],
            "output should have a rank equal to the number of elements in output_shape"
        );
        Ok(())
    }
}

impl InferTypes for RngOpInputs<'_> {
    accept_compatible_types!();

    fn infer_types(self) -> Result<Vec<TypeId>> {
        let element = element(self.a());
        let is_normal = self.rng_distribution() == RngDistribution::Normal;
        ensure!(!(is_normal && element.is::<IntegerType>()), "mu and sigma must be floats");
        let rank = shape(self.shape()).first().map_or(0, |&rank| rank as usize);
        self.require(rank <= MAX_RANK, format_args!("exceeds the limit of {MAX_RANK} dimensions"))?;
        let sizes = constant_integers(self.shape()).unwrap_or_else(|| vec![DYNAMIC; rank]);
        Ok(vec![plain_tensor(element, &sizes)?])
    }
}

impl Verify for RngBitGeneratorOp<'_> {
    fn verify(self) -> Result {
        let (before, after) = (self.initial_state(), self.output_state());
        ensure!(
            shapes_agree(shape(before), shape(after)),
            "output state shape must be compatible with initial state shape. Got: '{}' and '{}'",
            before.ty(),
            after.ty()
        );
        Ok(())
    }
}
