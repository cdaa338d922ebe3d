//! Each hook once, however many ops need it.

use opsmith_ir::dialect::{Parsed, Printed};
use opsmith_ir::hooks::*;
use opsmith_ir::*;

use super::*;

// As `opsmith stubs` leaves it.
impl TypeSyntax for HandleType<'_> {
    fn parse(parser: &mut Parser<'_>) -> Result<TypeId> {
        Err(parser.error("`TypeSyntax` is not written yet"))
    }
    fn print(self, printer: &mut Printer<'_>) {
        printer.fail("`TypeSyntax` is not written yet");
    }
}

impl Verify for DistinctOperandsTrait<'_> {
    fn verify(self) -> Result {
        match self.operands().ids() {
            [first, rest @ ..] if rest.contains(first) => Err(self.error("repeats an operand")),
            _ => Ok(()),
        }
    }
}

impl CustomSyntax for ParsePlain<'_> {
    fn parse(parser: &mut Parser<'_>, state: &mut OpState) -> Result {
        for _ in 0..Self::numbers_of(parser.context(), state.name)[0] {
            let operand = parser.operand()?;
            parser.expect(":")?;
            let ty = parser.ty()?;
            state.operands.push(parser.resolve(operand, ty)?);
        }
        Ok(())
    }

    fn print(self, printer: &mut Printer<'_>) {
        for operand in self.operands().iter() {
            printer.text(" ").value(operand).text(" : ").ty(operand.ty());
        }
    }
}

impl AnyOneTypeDirective for PortedDialect {
    fn parse<'a>(parser: &mut Parser<'a>, arguments: &mut [Parsed<'a>]) -> Result {
        let ty = parser.ty()?;
        arguments.iter_mut().for_each(|argument| argument.types.push(ty));
        Ok(())
    }

    fn print(printer: &mut Printer<'_>, arguments: &[Printed<'_>]) {
        printer.ty(arguments[0].types[0]);
    }
}

impl PortedIsLuckyLeaf for PortedDialect {
    fn ported_is_lucky(_: &Context, width: i64) -> Option<bool> {
        Some(width == 7)
    }
}
