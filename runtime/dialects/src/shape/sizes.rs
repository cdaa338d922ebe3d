//! The hooks of the ops that give a size or an index.

use opsmith_ir::hooks::{CastTypes, Fold, Folded, InferTypes, ValueNames, Verify};
use opsmith_ir::{DYNAMIC, Int, IntegerAttr, Op, Result, ShapedType, Sign, Type, TypeId, Value};

use super::hooks::{check_errors_pass, known_extents, known_size};
use super::*;

fn size(op: Op<'_>, value: i64) -> Folded {
    IntegerAttr::index(op.context(), value).into()
}

/// `!shape.size` if `is_size`, and otherwise `index`.
fn size_or_index(op: Op<'_>, is_size: bool) -> Result<Vec<TypeId>> {
    Ok(vec![if is_size { SizeType::get(op.context()).id() } else { TypeId::INDEX }])
}

/// Either type may be written for these ops, so long as no error is lost.
macro_rules! infer_size {
    ($($inputs:ident: |$op:ident| $is_size:expr;)*) => {$(
        impl InferTypes for $inputs<'_> {
            fn infer_types(self) -> Result<Vec<TypeId>> {
                let $op = self;
                size_or_index(*$op, $is_size)
            }

            fn compatible(_: &[Type<'_>], written: &[Type<'_>]) -> bool {
                matches!(written, [ty] if ty.is_index() || ty.is::<SizeType>())
            }
        }
    )*};
}

infer_size! {
    AddOpInputs: |op| op.operands().types().any(Type::is::<SizeType>);
    MulOpInputs: |op| op.operands().types().any(Type::is::<SizeType>);
    DivOpInputs: |op| op.operands().types().any(Type::is::<SizeType>);
    RankOpInputs: |op| op.shape().ty().is::<ShapeType>();
    NumElementsOpInputs: |op| op.shape().ty().is::<ShapeType>();
    GetExtentOpInputs: |op| !op.dim().ty().is_index() || op.shape().ty().is::<ShapeType>();
    DimOpInputs: |op| op.index().ty().is::<SizeType>();
}

macro_rules! errors_pass {
    ($($op:ident)*) => {$(
        impl Verify for $op<'_> {
            fn verify(self) -> Result {
                check_errors_pass(*self, "size", self.results().types().all(Type::is::<SizeType>))
            }
        }
    )*};
}

errors_pass!(AddOp MulOp DivOp RankOp NumElementsOp GetExtentOp);

impl Fold for ConstSizeOp<'_> {
    fn fold(self) -> Option<Folded> {
        Some(size(*self, self.value()))
    }
}

impl ValueNames for ConstSizeOp<'_> {
    fn value_names(self, name: &mut dyn FnMut(Value<'_>, &str)) {
        name(self.result(), &format!("c{}", self.value()));
    }
}

impl Fold for AddOp<'_> {
    fn fold(self) -> Option<Folded> {
        match (known_size(self.lhs()), known_size(self.rhs())?) {
            (Some(lhs), rhs) => Some(size(*self, lhs.wrapping_add(rhs))),
            (None, rhs) => (rhs == 0).then(|| self.lhs().into()),
        }
    }
}

impl Fold for MulOp<'_> {
    fn fold(self) -> Option<Folded> {
        Some(size(*self, known_size(self.lhs())?.wrapping_mul(known_size(self.rhs())?)))
    }
}

impl Fold for DivOp<'_> {
    fn fold(self) -> Option<Folded> {
        let [lhs, rhs] = [self.lhs(), self.rhs()].map(|it| Some(Int::new(64, known_size(it)?)));
        Some(size(*self, lhs?.checked_div_floor(&rhs?, Sign::Signed)?.to_i64()?))
    }
}

impl Fold for IndexToSizeOp<'_> {
    fn fold(self) -> Option<Folded> {
        match self.arg().defined_by::<SizeToIndexOp>() {
            Some(inverse) => Some(inverse.arg().into()),
            None => self.arg().constant().map(Folded::from),
        }
    }
}

impl CastTypes for SizeToIndexOp<'_> {
    fn can_cast(inputs: &[Type<'_>], outputs: &[Type<'_>]) -> bool {
        matches!((inputs, outputs), ([from], [to]) if to.is_index() && (from.is_index() || from.is::<SizeType>()))
    }
}

impl Fold for SizeToIndexOp<'_> {
    fn fold(self) -> Option<Folded> {
        match self.arg().defined_by::<IndexToSizeOp>() {
            Some(inverse) => Some(inverse.arg().into()),
            None => self.arg().constant().map(Folded::from),
        }
    }
}

/// What is known of the sizes of a shape: all for a constant, and what its type says for a value.
pub(super) fn partial_extents(shape: Value<'_>) -> Option<Vec<i64>> {
    match shape.defined_by::<ShapeOfOp>() {
        Some(op) => Some(op.arg().ty().cast::<ShapedType>()?.shape()?.to_vec()),
        None => known_extents(shape),
    }
}

impl Fold for RankOp<'_> {
    fn fold(self) -> Option<Folded> {
        Some(size(*self, partial_extents(self.shape())?.len().try_into().ok()?))
    }
}

impl Fold for NumElementsOp<'_> {
    fn fold(self) -> Option<Folded> {
        Some(size(*self, known_extents(self.shape())?.into_iter().try_fold(1, i64::checked_mul)?))
    }
}

fn static_extent(extents: &[i64], dim: Value<'_>) -> Option<i64> {
    extents.get(usize::try_from(known_size(dim)?).ok()?).copied().filter(|&it| it != DYNAMIC)
}

impl Fold for GetExtentOp<'_> {
    fn fold(self) -> Option<Folded> {
        Some(size(*self, static_extent(&partial_extents(self.shape())?, self.dim())?))
    }
}

impl Fold for DimOp<'_> {
    fn fold(self) -> Option<Folded> {
        Some(size(*self, static_extent(self.value_type().shape()?, self.index())?))
    }
}
