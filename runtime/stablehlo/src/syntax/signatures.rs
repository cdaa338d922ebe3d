//! Short forms of an op's types, each of which stands for a function type where that is regular.

use opsmith_ir::{
    ComplexType, FunctionType, Mark, Operand, Parser, Printer, RankedTensorType, Result, TupleType,
    Type, Value,
};

use crate::{
    BinaryTypesDirective, ComplexTypesDirective, PairedTypesDirective, SelectTypesDirective,
    StablehloDialect, TernaryTypesDirective, TokenTypesDirective, TupleTypesDirective,
    UnaryTypesDirective,
};

/// The types of `count` operands and then one result, from a function type that starts at `mark`.
fn spread<'a>(
    parser: &Parser<'a>,
    mark: Mark,
    function: FunctionType<'a>,
    count: usize,
) -> Result<Vec<Type<'a>>> {
    let found = function.inputs().len();
    if found != count {
        return Err(
            parser.error_at(mark, format!("{count} operands present, but expected {found}"))
        );
    }
    if function.results().len() != 1 {
        return Err(parser.error_at(mark, "expected single output"));
    }
    Ok(function.inputs().iter().chain(function.results()).collect())
}

/// Reads a function type, or the one type of `count` operands and a result.
fn parse_uniform<'a>(parser: &mut Parser<'a>, count: usize) -> Result<Vec<Type<'a>>> {
    let (mark, ty) = (parser.position(), parser.ty()?);
    ty.cast()
        .map_or_else(|| Ok(vec![ty; count + 1]), |function| spread(parser, mark, function, count))
}

fn print_uniform(printer: &mut Printer<'_>, operands: &[Type<'_>], result: Type<'_>) {
    if operands.iter().all(|&ty| ty == result) {
        printer.ty(result);
    } else {
        printer.functional_type(operands.iter().copied(), [result]);
    }
}

impl UnaryTypesDirective for StablehloDialect {
    fn parse<'a>(parser: &mut Parser<'a>) -> Result<(Type<'a>, Type<'a>)> {
        parse_uniform(parser, 1).map(|types| (types[0], types[1]))
    }

    fn print<'a>(printer: &mut Printer<'_>, operand: Type<'a>, result: Type<'a>) {
        print_uniform(printer, &[operand], result);
    }
}

impl BinaryTypesDirective for StablehloDialect {
    fn parse<'a>(parser: &mut Parser<'a>) -> Result<(Type<'a>, Type<'a>, Type<'a>)> {
        parse_uniform(parser, 2).map(|types| (types[0], types[1], types[2]))
    }

    fn print<'a>(printer: &mut Printer<'_>, lhs: Type<'a>, rhs: Type<'a>, result: Type<'a>) {
        print_uniform(printer, &[lhs, rhs], result);
    }
}

impl TernaryTypesDirective for StablehloDialect {
    fn parse<'a>(parser: &mut Parser<'a>) -> Result<(Type<'a>, Type<'a>, Type<'a>, Type<'a>)> {
        parse_uniform(parser, 3).map(|types| (types[0], types[1], types[2], types[3]))
    }

    fn print<'a>(
        printer: &mut Printer<'_>,
        min: Type<'a>,
        operand: Type<'a>,
        max: Type<'a>,
        result: Type<'a>,
    ) {
        print_uniform(printer, &[min, operand, max], result);
    }
}

impl TokenTypesDirective for StablehloDialect {
    fn parse<'a>(
        parser: &mut Parser<'a>,
        inputs: &[Operand<'a>],
    ) -> Result<(Vec<Type<'a>>, Type<'a>)> {
        let types = parse_uniform(parser, inputs.len())?;
        Ok((types[..inputs.len()].to_vec(), types[inputs.len()]))
    }

    fn print<'a>(
        printer: &mut Printer<'_>,
        _: &[Value<'a>],
        inputs: &[Type<'a>],
        result: Type<'a>,
    ) {
        print_uniform(printer, inputs, result);
    }
}

/// The type of the real parts of a tensor of complex numbers.
fn parts(ty: Type<'_>) -> Option<Type<'_>> {
    let complex: ComplexType = ty.cast::<RankedTensorType>()?.element_type().cast()?;
    ty.with_scalar_type(complex.element_type()).ok()
}

impl ComplexTypesDirective for StablehloDialect {
    fn parse<'a>(parser: &mut Parser<'a>) -> Result<(Type<'a>, Type<'a>, Type<'a>)> {
        let (mark, ty) = (parser.position(), parser.ty()?);
        if let Some(function) = ty.cast() {
            return spread(parser, mark, function, 2).map(|types| (types[0], types[1], types[2]));
        }
        let part = parts(ty)
            .ok_or_else(|| parser.error_at(mark, "expected tensor with complex element type"))?;
        Ok((part, part, ty))
    }

    fn print<'a>(printer: &mut Printer<'_>, lhs: Type<'a>, rhs: Type<'a>, result: Type<'a>) {
        if lhs == rhs && parts(result) == Some(lhs) {
            printer.ty(result);
        } else {
            printer.functional_type([lhs, rhs], [result]);
        }
    }
}

impl SelectTypesDirective for StablehloDialect {
    fn parse<'a>(parser: &mut Parser<'a>) -> Result<(Type<'a>, Type<'a>, Type<'a>, Type<'a>)> {
        let (mark, types) = (parser.position(), parser.types()?);
        match (&types[..], types.first().and_then(|ty| ty.cast())) {
            (&[pred, rest], _) => Ok((pred, rest, rest, rest)),
            ([_], Some(function)) => spread(parser, mark, function, 3)
                .map(|types| (types[0], types[1], types[2], types[3])),
            _ => Err(parser.error_at(mark, "expected functional type or list of two types")),
        }
    }

    fn print<'a>(
        printer: &mut Printer<'_>,
        pred: Type<'a>,
        on_true: Type<'a>,
        on_false: Type<'a>,
        result: Type<'a>,
    ) {
        if on_true == result && on_false == result {
            printer.types([pred, result]);
        } else {
            printer.functional_type([pred, on_true, on_false], [result]);
        }
    }
}

impl PairedTypesDirective for StablehloDialect {
    fn parse<'a>(parser: &mut Parser<'a>) -> Result<(Vec<Type<'a>>, Vec<Type<'a>>)> {
        parser.types().map(|types| (types.to_vec(), types.to_vec()))
    }

    fn print<'a>(printer: &mut Printer<'_>, operands: &[Type<'a>], _: &[Type<'a>]) {
        printer.types(operands.iter().copied());
    }
}

impl TupleTypesDirective for StablehloDialect {
    fn parse<'a>(parser: &mut Parser<'a>) -> Result<(Vec<Type<'a>>, Type<'a>)> {
        let (mark, ty) = (parser.position(), parser.ty()?);
        let tuple: TupleType =
            ty.cast().ok_or_else(|| parser.error_at(mark, "expected tuple type"))?;
        Ok((tuple.members().iter().collect(), ty))
    }

    fn print<'a>(printer: &mut Printer<'_>, _: &[Type<'a>], result: Type<'a>) {
        printer.ty(result);
    }
}
