//! `linalg.fill` and `linalg.copy`, and what the rules about filled tensors call.

use opsmith_ir::hooks::{Canonicalize, Verify};
use opsmith_ir::{
    BaseMemRefType, Builder, Diagnostic, Id, Op, Result, Rewriter, TensorType, Value, ValueId,
};

use super::{CopyOp, FillOp, NamedOp, StructuredOp};

impl Verify for FillOp<'_> {
    fn verify(self) -> Result {
        let (&[value], &[output]) = (self.inputs().ids(), self.outputs().ids()) else {
            return Err(self.plain_error("expected op with 1 input and 1 output"));
        };
        let (value, element) = (self.ir().type_of(value), self.ir().type_of(output).scalar_type());
        if value.is::<TensorType>() || value.is::<BaseMemRefType>() {
            return Err(self.plain_error("expected op with scalar input"));
        }
        self.require(
            value == element,
            format_args!(
                "expected fill value type ('{value}') to match output element type ('{element}')"
            ),
        )
    }
}

impl Canonicalize for CopyOp<'_> {
    /// What is overwritten need not be filled first.
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        let Some(copy) = rewriter.get(op) else { return Ok(()) };
        let overwrites = (*copy).cast().is_some_and(NamedOp::has_implied_body);
        match copy.outputs().first().and_then(init_of).filter(|_| overwrites).map(Value::id) {
            Some(init) => Self::set_outputs(rewriter, op, &[init]),
            None => Ok(()),
        }
    }
}

/// If an op fills a tensor: the value, and the tensor that gives the result its shape.
pub(super) fn value_and_init(op: Op<'_>) -> Option<[Value<'_>; 2]> {
    let fill = op.cast::<FillOp>()?;
    let (value, init) = (fill.inputs().first()?, fill.outputs().first()?);
    let is_plain = op.cast().is_some_and(StructuredOp::yields_its_input);
    // In a graph, it may be its own init.
    (is_plain && init.defining_op() != Some(op)).then_some([value, init])
}

pub(super) fn value_of(tensor: Value<'_>) -> Option<Value<'_>> {
    value_and_init(tensor.defining_op()?).map(|[value, _]| value)
}

pub(super) fn init_of(tensor: Value<'_>) -> Option<Value<'_>> {
    value_and_init(tensor.defining_op()?).map(|[_, init]| init)
}

/// The one value that all these tensors are filled with.
pub(super) fn common_value<'a>(tensors: &[Value<'a>]) -> Option<Value<'a>> {
    let value = value_of(*tensors.first()?)?;
    tensors.iter().all(|&tensor| value_of(tensor) == Some(value)).then_some(value)
}

pub(super) fn build(b: &mut Builder<'_, '_>, value: ValueId, init: ValueId) -> Result<ValueId> {
    let fill = NamedOp::build::<FillOp>(b, &[value], &[init], &[])?;
    fill.results().next().ok_or_else(|| b.op(fill).error("has no result"))
}

/// Fills `init` with the [`common_value`] of some tensors.
pub(super) fn build_like(
    b: &mut Builder<'_, '_>,
    tensors: &[ValueId],
    init: ValueId,
) -> Result<ValueId> {
    let value = tensors.first().and_then(|&first| value_of(b.value(first))).map(Value::id);
    build(b, value.ok_or_else(|| Diagnostic::error("the tensors are not filled"))?, init)
}
