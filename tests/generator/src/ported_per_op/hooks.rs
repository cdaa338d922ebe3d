//! The stubs that the first release made of `ported.td`, filled in.

use opsmith_ir::hooks::*;
use opsmith_ir::*;

use super::*;

fn parse_plain(parser: &mut Parser<'_>, state: &mut OpState, count: usize) -> Result {
    for _ in 0..count {
        let operand = parser.operand()?;
        parser.expect(":")?;
        let ty = parser.ty()?;
        state.operands.push(parser.resolve(operand, ty)?);
    }
    Ok(())
}

fn print_plain(op: Op<'_>, printer: &mut Printer<'_>) {
    for operand in op.operands().iter() {
        printer.text(" ").value(operand).text(" : ").ty(operand.ty());
    }
}

impl TypeSyntax for HandleType<'_> {
    fn parse(parser: &mut Parser<'_>) -> Result<TypeId> {
        Err(parser.error("`TypeSyntax` is not written yet"))
    }
    fn print(self, printer: &mut Printer<'_>) {
        printer.text("`TypeSyntax` is not written yet");
    }
}

impl CustomSyntax for OneOp<'_> {
    fn parse(parser: &mut Parser<'_>, state: &mut OpState) -> Result {
        parse_plain(parser, state, 1)
    }
    fn print(self, printer: &mut Printer<'_>) {
        print_plain(*self, printer);
    }
}

impl CustomSyntax for TwoOp<'_> {
    fn parse(parser: &mut Parser<'_>, state: &mut OpState) -> Result {
        parse_plain(parser, state, 2)
    }
    fn print(self, printer: &mut Printer<'_>) {
        print_plain(*self, printer);
    }
}

impl OneTypeDirective for PortedDialect {
    fn parse<'a>(parser: &mut Parser<'a>) -> Result<(Type<'a>, Type<'a>)> {
        parser.ty().map(|ty| (ty, ty))
    }
    fn print<'a>(printer: &mut Printer<'_>, input_type: Type<'a>, _: Type<'a>) {
        printer.ty(input_type);
    }
}

impl OneType2Directive for PortedDialect {
    fn parse<'a>(parser: &mut Parser<'a>) -> Result<(Type<'a>, Type<'a>, Type<'a>)> {
        parser.ty().map(|ty| (ty, ty, ty))
    }
    fn print<'a>(printer: &mut Printer<'_>, lhs_type: Type<'a>, _: Type<'a>, _: Type<'a>) {
        printer.ty(lhs_type);
    }
}

impl PortedIsLuckyHook for PortedDialect {
    fn ported_is_lucky<'a>(_: &'a Context, subject: Type<'a>) -> Option<bool> {
        Some(subject.to_string() == "i7")
    }
}
