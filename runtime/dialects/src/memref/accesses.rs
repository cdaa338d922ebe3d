//! The hooks of the ops that read and write elements.

use opsmith_ir::hooks::{Canonicalize, Verify};
use opsmith_ir::{
    FloatType, Id, IntegerType, Parser, Printer, Result, Rewriter, ShapedType, Value,
};

use super::{
    AccessDirective, AtomicRMWKind, AtomicRMWOp, AtomicYieldOp, CacheDirective, CopyOp,
    GenericAtomicRMWOp, LoadOp, MemrefDialect, PrefetchOp, StoreOp, uncast,
};
use crate::sizes::may_all_equal;

impl Verify for LoadOp<'_> {
    fn verify(self) -> Result {
        let (wanted, given) = (self.memref_type().rank(), self.indices().len());
        self.require(
            given == wanted,
            format_args!("incorrect number of indices for load, expected {wanted} but got {given}"),
        )
    }
}

impl Verify for StoreOp<'_> {
    fn verify(self) -> Result {
        let fits = self.indices().len() == self.memref_type().rank();
        self.require(fits, "store index operand count not equal to memref rank")
    }
}

impl Canonicalize for CopyOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        let Some(view) = rewriter.get(op) else { return Ok(()) };
        let (source, target) = (uncast(view.source()), uncast(view.target()));
        let shapes =
            [source, target].map(|it: Value<'_>| it.ty().cast().and_then(ShapedType::shape));
        if shapes.iter().flatten().any(|shape| shape.contains(&0)) {
            return rewriter.erase_op(op);
        }
        let would_clash =
            matches!(shapes, [Some(first), Some(second)] if !may_all_equal(first, second));
        if would_clash || (source, target) == (view.source(), view.target()) {
            return Ok(());
        }
        let operands = [source.id(), target.id()];
        rewriter.set_operands(op, &operands)
    }
}

impl Verify for PrefetchOp<'_> {
    fn verify(self) -> Result {
        self.require(self.indices().len() == self.memref_type().rank(), "too few indices")
    }
}

/// Reads one of two words, and tells whether it was the second.
fn parse_choice(parser: &mut Parser<'_>, [no, yes]: [&str; 2], otherwise: &str) -> Result<bool> {
    let word = parser.keyword()?;
    if word != no && word != yes {
        return Err(parser.error_at(parser.name_position(), otherwise));
    }
    Ok(word == yes)
}

impl AccessDirective for MemrefDialect {
    fn parse<'a>(parser: &mut Parser<'a>) -> Result<bool> {
        parse_choice(parser, ["read", "write"], "rw specifier has to be 'read' or 'write'")
    }

    fn print<'a>(printer: &mut Printer<'_>, is_write: bool) {
        printer.text(if is_write { "write" } else { "read" });
    }
}

impl CacheDirective for MemrefDialect {
    fn parse<'a>(parser: &mut Parser<'a>) -> Result<bool> {
        parse_choice(parser, ["instr", "data"], "cache type has to be 'data' or 'instr'")
    }

    fn print<'a>(printer: &mut Printer<'_>, is_data: bool) {
        printer.text(if is_data { "data" } else { "instr" });
    }
}

impl Verify for AtomicRMWOp<'_> {
    fn verify(self) -> Result {
        use AtomicRMWKind::*;
        self.require(
            self.indices().len() == self.memref_type().rank(),
            "expects the number of subscripts to be equal to memref rank",
        )?;
        let (kind, ty) = (self.kind(), self.value().ty());
        let (fits, wanted) = match kind {
            Assign => return Ok(()),
            Addf | Mulf | Maximumf | Minimumf | Maxnumf | Minnumf => {
                (ty.is::<FloatType>(), "a floating-point")
            }
            _ => (ty.is::<IntegerType>(), "an integer"),
        };
        self.require(fits, format_args!("with kind '{kind}' expects {wanted} type"))
    }
}

impl Verify for GenericAtomicRMWOp<'_> {
    fn verify(self) -> Result {
        let arguments = self.atomic_body().arguments();
        self.require(arguments.len() == 1, "expected single number of entry block arguments")?;
        self.require(
            arguments.types().eq([self.result().ty()]),
            "expected block argument of the same type result type",
        )?;
        match self.walk_post_order().find(|&op| op != *self && !op.has_no_effects()) {
            Some(op) => Err(op.plain_error(
                "body of 'memref.generic_atomic_rmw' should contain only operations with no side effects",
            )),
            None => Ok(()),
        }
    }
}

impl Verify for AtomicYieldOp<'_> {
    fn verify(self) -> Result {
        let given = self.result().ty();
        let wanted =
            self.parent_op().and_then(|parent| parent.results().types().next()).unwrap_or(given);
        self.require(
            given == wanted,
            format_args!("types mismatch between yield op: '{given}' and its parent: '{wanted}'"),
        )
    }
}
