//! Infers the results of the ops that work element by element.

use opsmith_ir::hooks::{InferTypes, Speculate};
use opsmith_ir::{ComplexType, Result, ShapedType, Type, TypeId};

use crate::checks::{check_same_elements, joined};
use crate::types::{compatible, element, most_specific, shape, shapes_agree, sizes};
use crate::{
    AddOpInputs, ClampOpInputs, CompareOpInputs, ComplexOpInputs, IsFiniteOpInputs, RealValued,
    SafeIfStatic, SameTypes, SelectOpInputs,
};

const INCOMPATIBLE: &str = "requires compatible types for all operands and results";
const MIXED_ELEMENTS: &str = "op requires the same element type for all operands and results";

impl Speculate for SafeIfStatic<'_> {
    fn is_speculatable(&self) -> bool {
        let mut types = self.operands().types().chain(self.results().types());
        types.all(|ty| ty.cast().is_some_and(ShapedType::has_static_shape))
    }
}

impl SameTypes<'_> {
    fn check_like_first<'t>(self, mut types: impl Iterator<Item = Type<'t>>) -> Result {
        let first = self.operands().first().map(|first| first.ty());
        self.require(first.is_some_and(|first| types.all(|ty| compatible(ty, first))), INCOMPATIBLE)
    }
}

impl InferTypes for SameTypes<'_> {
    accept_compatible_types!();

    fn infer_types(self) -> Result<Vec<TypeId>> {
        self.check_like_first(self.operands().types())?;
        Ok(vec![most_specific(self.operands())?])
    }

    fn check_written(self, _: &[Type<'_>], written: &[Type<'_>]) -> Result {
        self.check_like_first(written.iter().copied())
    }
}

impl InferTypes for AddOpInputs<'_> {
    accept_compatible_types!();

    fn infer_types(self) -> Result<Vec<TypeId>> {
        ensure!(element(self.lhs()) == element(self.rhs()), "{MIXED_ELEMENTS}");
        Ok(vec![most_specific(self.operands())?])
    }

    fn check_written(self, _: &[Type<'_>], written: &[Type<'_>]) -> Result {
        ensure!(
            written.iter().all(|ty| ty.scalar_type() == element(self.lhs())),
            "{MIXED_ELEMENTS}"
        );
        Ok(())
    }
}

impl InferTypes for RealValued<'_> {
    accept_compatible_types!();

    fn infer_types(self) -> Result<Vec<TypeId>> {
        let real = |ty: Type<'_>| match ty.scalar_type().cast::<ComplexType>() {
            Some(complex) => Ok(ty.with_scalar_type(complex.element_type())?.id()),
            None => Ok(ty.id()),
        };
        self.operands().types().map(real).collect()
    }
}

impl InferTypes for IsFiniteOpInputs<'_> {
    accept_compatible_types!();

    fn infer_types(self) -> Result<Vec<TypeId>> {
        Ok(vec![self.x().ty().with_scalar_type(TypeId::I1)?.id()])
    }
}

impl InferTypes for ComplexOpInputs<'_> {
    accept_compatible_types!();

    fn infer_types(self) -> Result<Vec<TypeId>> {
        let complex = ComplexType::get(self.context(), element(self.lhs()))?;
        Ok(vec![self.lhs().ty().with_scalar_type(complex)?.id()])
    }
}

impl InferTypes for CompareOpInputs<'_> {
    accept_compatible_types!();

    fn infer_types(self) -> Result<Vec<TypeId>> {
        let are_alike = element(self.lhs()) == element(self.rhs());
        self.require(are_alike, "requires compatible element types for all operands")?;
        Ok(vec![self.lhs().ty().with_scalar_type(TypeId::I1)?.id()])
    }
}

impl InferTypes for SelectOpInputs<'_> {
    accept_compatible_types!();

    fn infer_types(self) -> Result<Vec<TypeId>> {
        let (pred, on_true) = (shape(self.pred()), self.on_true().ty());
        ensure!(
            compatible(on_true, self.on_false().ty()),
            "requires compatible types for non-predicate operands"
        );
        ensure!(
            pred.is_empty() || shapes_agree(pred, sizes(on_true)),
            "requires the same shape for all operands"
        );
        Ok(vec![most_specific(self.operands().slice(1..))?])
    }
}

impl InferTypes for ClampOpInputs<'_> {
    accept_compatible_types!();

    fn infer_types(self) -> Result<Vec<TypeId>> {
        check_same_elements(*self, self.operands().types())?;
        let operand = shape(self.operand());
        for (name, limit) in [("min", shape(self.min())), ("max", shape(self.max()))] {
            ensure!(
                limit.is_empty() || shapes_agree(limit, operand),
                "{name} shape [{}] is not scalar and is not compatible to operand shape [{}]",
                joined(limit),
                joined(operand)
            );
        }
        Ok(vec![self.operand().ty().id()])
    }

    fn check_written(self, inferred: &[Type<'_>], written: &[Type<'_>]) -> Result {
        check_same_elements(*self, [inferred, written].concat())
    }
}
