//! The hooks of the ops that make a tensor longer: `tensor.pad` and `tensor.concat`.

use opsmith_ir::hooks::{Canonicalize, Verify, VerifyRegions};
use opsmith_ir::slices::Mixed;
use opsmith_ir::{Builder, DYNAMIC, Id, RankedTensorType, Result, Rewriter, Value, ValueId};

use super::creation::yielded;
use super::{ConcatOp, PadOp, replace_by_cast, reshaped, uncast};
use crate::arith::AddIOp;
use crate::regions::{is_defined_outside, retyped};
use crate::sizes::{count_dynamic, implies, may_all_equal, may_equal, plus, value_of};

/// How many elements come before and after a tensor, in each dimension.
#[derive(PartialEq)]
struct Padding {
    low: Vec<Mixed>,
    high: Vec<Mixed>,
}

impl Padding {
    fn amounts(&self) -> impl Iterator<Item = Mixed> {
        self.low.iter().chain(&self.high).copied()
    }

    fn around(&self, shape: &[i64]) -> Vec<i64> {
        let sides = Mixed::numbers(&self.low).into_iter().zip(Mixed::numbers(&self.high));
        shape.iter().zip(sides).map(|(&size, (low, high))| plus(size, plus(low, high))).collect()
    }

    fn store(&self, b: &mut Builder<'_, '_>, op: Id<PadOp<'_>>) -> Result {
        PadOp::set_low(b, op, &Mixed::values(&self.low))?;
        PadOp::set_high(b, op, &Mixed::values(&self.high))?;
        PadOp::set_static_low(b, op, &Mixed::numbers(&self.low))?;
        PadOp::set_static_high(b, op, &Mixed::numbers(&self.high))
    }
}

impl<'a> PadOp<'a> {
    fn padding(self) -> Padding {
        Padding {
            low: Mixed::list(self.static_low(), self.low()),
            high: Mixed::list(self.static_high(), self.high()),
        }
    }

    /// Whether its result could be said to have a shape.
    pub(super) fn can_give(self, shape: &[i64]) -> bool {
        implies(shape, &self.padding().around(self.source_type().shape()))
    }

    /// Whether it is known to add nothing. No amount that is a value may be negative.
    fn adds_nothing(self, padding: &Padding) -> bool {
        let (from, to) = (self.source_type(), self.result_type());
        let keeps_size = from == to && from.has_static_shape();
        let is_nothing =
            |amount: Mixed| amount == Mixed::Static(0) || (keeps_size && amount.value().is_some());
        !self.nofold()
            && from.element_type() == to.element_type()
            && padding.amounts().all(is_nothing)
    }

    /// The one value of all new elements, if it is there before the op.
    fn filler(self) -> Option<Value<'a>> {
        yielded(self.region()).filter(|&value| is_defined_outside(value, *self) && !self.nofold())
    }
}

impl Verify for PadOp<'_> {
    fn verify(self) -> Result {
        let (from, to) = (self.source_type(), self.result_type());
        let sides = [(self.static_low(), self.low()), (self.static_high(), self.high())];
        if !sides.iter().all(|(numbers, values)| {
            numbers.len() == from.rank() && count_dynamic(numbers) == values.len()
        }) {
            return Err(self.plain_error(format!(
                "failed to infer expectedType from sourceType '{from}', specified resultType is '{to}'"
            )));
        }
        if self.can_give(to.shape()) {
            return Ok(());
        }
        let wanted = RankedTensorType::get(
            self.context(),
            &self.padding().around(from.shape()),
            from.element_type(),
        )?;
        Err(self.plain_error(format!(
            "specified type '{to}' does not match the inferred type '{wanted}'"
        )))
    }
}

impl VerifyRegions for PadOp<'_> {
    fn verify_regions(self) -> Result {
        let (ty, indices) = (self.result_type(), self.region().arguments());
        if indices.len() != ty.rank() {
            return Err(
                self.plain_error(format!("expected the block to have {} arguments", ty.rank()))
            );
        }
        if let Some(place) = indices.types().position(|ty| !ty.is_index()) {
            return Err(self.error(format!("expected block argument {} to be an index", place + 1)));
        }
        self.require(
            yielded(self.region()).is_some_and(|element| element.ty() == ty.element_type()),
            "expected yield type to match shape element type",
        )
    }
}

fn sum(b: &mut Builder<'_, '_>, first: Mixed, second: Mixed) -> Result<Mixed> {
    Ok(match (first, second) {
        (Mixed::Static(0), other) | (other, Mixed::Static(0)) => other,
        (Mixed::Static(first), Mixed::Static(second)) if plus(first, second) != DYNAMIC => {
            Mixed::Static(first + second)
        }
        _ => {
            let (first, second) = (value_of(b, first)?, value_of(b, second)?);
            Mixed::Dynamic(AddIOp::build(b, first, second)?.result())
        }
    })
}

/// The source and the padding of an earlier op, if `op` only adds more of the same.
fn earlier_padding(op: PadOp<'_>) -> Option<(ValueId, Padding)> {
    let inner = op.source().defined_by::<PadOp>().filter(|inner| inner.source() != op.source())?;
    // What a negative amount has cut off does not come back.
    let cuts =
        inner.padding().amounts().any(|amount| amount.number().is_some_and(i64::is_negative));
    (inner.filler()? == op.filler()? && !cuts).then(|| (inner.source().id(), inner.padding()))
}

impl Canonicalize for PadOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        let context = rewriter.context();
        let Some(view) = rewriter.get(op) else { return Ok(()) };
        let (written, old) = (view.padding(), context.ty(view.result_type()));
        let fold =
            |side: &[Mixed]| side.iter().map(|amount| amount.folded_size(rewriter)).collect();
        let mut padding = Padding { low: fold(&written.low), high: fold(&written.high) };
        if view.adds_nothing(&padding) {
            let source = view.source().id();
            return replace_by_cast(rewriter, op.into(), source);
        }
        let mut source = uncast(view.source()).id();
        if let Some((original, earlier)) = earlier_padding(view) {
            source = original;
            let amounts = padding.low.iter_mut().chain(&mut padding.high);
            for (amount, more) in amounts.zip(earlier.amounts()) {
                *amount = sum(rewriter, *amount, more)?;
            }
        } else if source == view.source().id() && padding == written {
            return Ok(());
        }
        let types =
            rewriter.type_of(source).cast::<RankedTensorType>().zip(old.cast::<RankedTensorType>());
        let Some((from, old)) = types else { return Ok(()) };
        let inferred = padding.around(from.shape());
        if !may_all_equal(&inferred, old.shape()) {
            return Ok(());
        }
        // `DYNAMIC` is the least number, so this takes a size from whichever has one.
        let shape: Vec<_> =
            inferred.iter().zip(old.shape()).map(|(&new, &old)| new.max(old)).collect();
        let Ok(ty) = reshaped(old, &shape) else { return Ok(()) };
        let new = retyped(rewriter, op, ty.id())?;
        Self::set_source(rewriter, new, source)?;
        padding.store(rewriter, new)?;
        replace_by_cast(rewriter, op.into(), new.result())
    }
}

impl Verify for ConcatOp<'_> {
    fn verify(self) -> Result {
        let ty = self.result_type();
        let inputs: Vec<RankedTensorType<'_>> =
            self.inputs().types().filter_map(|it| it.cast()).collect();
        self.require(!inputs.is_empty(), "requires at least one input")?;
        self.require(
            inputs.iter().all(|it| it.rank() == ty.rank()),
            "rank of concatenated inputs must match result rank",
        )?;
        self.require(
            inputs.iter().all(|it| it.element_type() == ty.element_type()),
            "inputs and result element type must match",
        )?;
        let joined = usize::try_from(self.dim()).ok().filter(|&dim| dim < ty.rank());
        let joined = joined
            .ok_or_else(|| self.error("concatenation dim must be less than the tensor rank"))?;
        let mut shape = Vec::new();
        for dim in 0..ty.rank() {
            let mut sizes = inputs.iter().map(|input| input.shape()[dim]);
            let size = if dim == joined {
                sizes.clone().fold(0, plus)
            } else {
                sizes.clone().max().unwrap_or(DYNAMIC)
            };
            self.require(
                dim == joined || sizes.all(|other| may_equal(size, other)),
                format_args!(
                    "static concatenation size mismatch along non-concatenated dimension {dim}"
                ),
            )?;
            shape.push(size);
        }
        let inferred = RankedTensorType::get(self.context(), &shape, ty.element_type())?;
        self.require(
            may_all_equal(&shape, ty.shape()),
            format_args!(
                "result type '{ty}'does not match inferred shape '{inferred}' static sizes"
            ),
        )
    }
}
