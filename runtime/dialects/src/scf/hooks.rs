//! The hand-written parts of the dialect.

use opsmith_ir::hooks::*;
use opsmith_ir::*;

use super::*;

impl Verify for ExecuteRegionOp<'_> {
    fn verify(self) -> Result {
        Err(Diagnostic::error("`Verify` is not written yet"))
    }
}

impl Canonicalize for ExecuteRegionOp<'_> {
    fn canonicalize(_op: Id<Self>, _rewriter: &mut Rewriter<'_, '_>) -> Result {
        Ok(())
    }
}

impl CustomSyntax for ExecuteRegionOp<'_> {
    fn parse(parser: &mut Parser<'_>, _state: &mut OpState) -> Result {
        Err(parser.error("`CustomSyntax` is not written yet"))
    }
    fn print(self, printer: &mut Printer<'_>) {
        printer.text("`CustomSyntax` is not written yet");
    }
}

impl RegionBranch for ExecuteRegionOp<'_> {
    fn edges(&self) -> Vec<Edge<'_>> {
        Vec::new()
    }
}

impl Verify for IfOp<'_> {
    fn verify(self) -> Result {
        Err(Diagnostic::error("`Verify` is not written yet"))
    }
}

impl Canonicalize for IfOp<'_> {
    fn canonicalize(_op: Id<Self>, _rewriter: &mut Rewriter<'_, '_>) -> Result {
        Ok(())
    }
}

impl CustomSyntax for IfOp<'_> {
    fn parse(parser: &mut Parser<'_>, _state: &mut OpState) -> Result {
        Err(parser.error("`CustomSyntax` is not written yet"))
    }
    fn print(self, printer: &mut Printer<'_>) {
        printer.text("`CustomSyntax` is not written yet");
    }
}

impl RegionBranch for IfOp<'_> {
    fn edges(&self) -> Vec<Edge<'_>> {
        Vec::new()
    }
}

impl Verify for IndexSwitchOp<'_> {
    fn verify(self) -> Result {
        Err(Diagnostic::error("`Verify` is not written yet"))
    }
}

impl Canonicalize for IndexSwitchOp<'_> {
    fn canonicalize(_op: Id<Self>, _rewriter: &mut Rewriter<'_, '_>) -> Result {
        Ok(())
    }
}

impl RegionBranch for IndexSwitchOp<'_> {
    fn edges(&self) -> Vec<Edge<'_>> {
        Vec::new()
    }
}

impl Verify for ForOp<'_> {
    fn verify(self) -> Result {
        Err(Diagnostic::error("`Verify` is not written yet"))
    }
}

impl VerifyRegions for ForOp<'_> {
    fn verify_regions(self) -> Result {
        Err(Diagnostic::error("`VerifyRegions` is not written yet"))
    }
}

impl Canonicalize for ForOp<'_> {
    fn canonicalize(_op: Id<Self>, _rewriter: &mut Rewriter<'_, '_>) -> Result {
        Ok(())
    }
}

impl CustomSyntax for ForOp<'_> {
    fn parse(parser: &mut Parser<'_>, _state: &mut OpState) -> Result {
        Err(parser.error("`CustomSyntax` is not written yet"))
    }
    fn print(self, printer: &mut Printer<'_>) {
        printer.text("`CustomSyntax` is not written yet");
    }
}

impl RegionBranch for ForOp<'_> {
    fn edges(&self) -> Vec<Edge<'_>> {
        Vec::new()
    }
}

impl Verify for WhileOp<'_> {
    fn verify(self) -> Result {
        Err(Diagnostic::error("`Verify` is not written yet"))
    }
}

impl Canonicalize for WhileOp<'_> {
    fn canonicalize(_op: Id<Self>, _rewriter: &mut Rewriter<'_, '_>) -> Result {
        Ok(())
    }
}

impl CustomSyntax for WhileOp<'_> {
    fn parse(parser: &mut Parser<'_>, _state: &mut OpState) -> Result {
        Err(parser.error("`CustomSyntax` is not written yet"))
    }
    fn print(self, printer: &mut Printer<'_>) {
        printer.text("`CustomSyntax` is not written yet");
    }
}

impl RegionBranch for WhileOp<'_> {
    fn edges(&self) -> Vec<Edge<'_>> {
        Vec::new()
    }
}

impl Verify for ParallelOp<'_> {
    fn verify(self) -> Result {
        Err(Diagnostic::error("`Verify` is not written yet"))
    }
}

impl Canonicalize for ParallelOp<'_> {
    fn canonicalize(_op: Id<Self>, _rewriter: &mut Rewriter<'_, '_>) -> Result {
        Ok(())
    }
}

impl CustomSyntax for ParallelOp<'_> {
    fn parse(parser: &mut Parser<'_>, _state: &mut OpState) -> Result {
        Err(parser.error("`CustomSyntax` is not written yet"))
    }
    fn print(self, printer: &mut Printer<'_>) {
        printer.text("`CustomSyntax` is not written yet");
    }
}

impl VerifyRegions for ReduceOp<'_> {
    fn verify_regions(self) -> Result {
        Err(Diagnostic::error("`VerifyRegions` is not written yet"))
    }
}

impl Verify for ReduceReturnOp<'_> {
    fn verify(self) -> Result {
        Err(Diagnostic::error("`Verify` is not written yet"))
    }
}

impl Verify for ForallOp<'_> {
    fn verify(self) -> Result {
        Err(Diagnostic::error("`Verify` is not written yet"))
    }
}

impl Canonicalize for ForallOp<'_> {
    fn canonicalize(_op: Id<Self>, _rewriter: &mut Rewriter<'_, '_>) -> Result {
        Ok(())
    }
}

impl CustomSyntax for ForallOp<'_> {
    fn parse(parser: &mut Parser<'_>, _state: &mut OpState) -> Result {
        Err(parser.error("`CustomSyntax` is not written yet"))
    }
    fn print(self, printer: &mut Printer<'_>) {
        printer.text("`CustomSyntax` is not written yet");
    }
}

impl Verify for InParallelOp<'_> {
    fn verify(self) -> Result {
        Err(Diagnostic::error("`Verify` is not written yet"))
    }
}

#[allow(unused_variables)]
impl SwitchCasesDirective for ScfDialect {
    fn parse<'a>(parser: &mut Parser<'a>) -> Result<(Vec<i64>, Vec<RegionId>)> {
        Err(parser.error("custom<SwitchCases> is not written yet"))
    }
    fn print<'a>(
        printer: &mut Printer<'_>,
        cases: &'a [i64],
        case_regions: &[Region<'a>],
    ) {
        printer.text("custom<SwitchCases> is not written yet");
    }
}
