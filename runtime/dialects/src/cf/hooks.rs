//! The hand-written parts of the dialect.

use opsmith_ir::hooks::*;
use opsmith_ir::*;

use super::*;

impl Canonicalize for AssertOp<'_> {
    fn canonicalize(_op: Id<Self>, _rewriter: &mut Rewriter<'_, '_>) -> Result {
        Ok(())
    }
}

impl Canonicalize for BranchOp<'_> {
    fn canonicalize(_op: Id<Self>, _rewriter: &mut Rewriter<'_, '_>) -> Result {
        Ok(())
    }
}

impl Branch for BranchOp<'_> {
    fn successor_operands(&self, _successor: usize) -> Values<'_> {
        Op::operands(**self).slice(..0)
    }
}

impl Verify for CondBranchOp<'_> {
    fn verify(self) -> Result {
        Err(Diagnostic::error("`Verify` is not written yet"))
    }
}

impl Canonicalize for CondBranchOp<'_> {
    fn canonicalize(_op: Id<Self>, _rewriter: &mut Rewriter<'_, '_>) -> Result {
        Ok(())
    }
}

impl Branch for CondBranchOp<'_> {
    fn successor_operands(&self, _successor: usize) -> Values<'_> {
        Op::operands(**self).slice(..0)
    }
}

impl Verify for SwitchOp<'_> {
    fn verify(self) -> Result {
        Err(Diagnostic::error("`Verify` is not written yet"))
    }
}

impl Canonicalize for SwitchOp<'_> {
    fn canonicalize(_op: Id<Self>, _rewriter: &mut Rewriter<'_, '_>) -> Result {
        Ok(())
    }
}

impl Branch for SwitchOp<'_> {
    fn successor_operands(&self, _successor: usize) -> Values<'_> {
        Op::operands(**self).slice(..0)
    }
}

#[allow(unused_variables)]
impl SwitchCasesDirective for CfDialect {
    fn parse<'a>(
        parser: &mut Parser<'a>,
        flag_type: Type<'a>,
    ) -> Result<
        (
            BlockId,
            Vec<Operand<'a>>,
            Vec<Type<'a>>,
            Option<DenseElementsAttr<'a>>,
            Vec<BlockId>,
            Vec<Vec<Operand<'a>>>,
            Vec<Vec<Type<'a>>>,
        ),
    > {
        Err(parser.error("custom<SwitchCases> is not written yet"))
    }
    fn print<'a>(
        printer: &mut Printer<'_>,
        flag_type: Type<'a>,
        default_destination: Block<'a>,
        default_operands: &[Value<'a>],
        default_operands_type: &[Type<'a>],
        case_values: Option<DenseElementsAttr<'a>>,
        case_destinations: &[Block<'a>],
        case_operands: Vec<Vec<Value<'a>>>,
        case_operands_type: Vec<Vec<Type<'a>>>,
    ) {
        printer.text("custom<SwitchCases> is not written yet");
    }
}
