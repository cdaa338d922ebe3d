//! The parts of ops' formats that are neither types nor about convolutions.

use std::iter::zip;

use opsmith_ir::hooks::AttrSyntax;
use opsmith_ir::{ArrayOf, Delimiter, Operand, Parser, Printer, Result, Value};

use super::{key, list, numbers, print_numbers};
use crate::checks::joined;
use crate::{
    DotAlgorithmAttr, DotDimensionNumbersAttr, DotDimensionsDirective, DotOptionsDirective,
    FloatFormatDirective, LeadingOperandsDirective, NumbersDirective, Precision,
    PrecisionConfigDirective, RangesDirective, StablehloDialect, TargetDirective,
};

impl NumbersDirective for StablehloDialect {
    fn parse(parser: &mut Parser<'_>) -> Result<Vec<i64>> {
        numbers(parser)
    }

    fn print(printer: &mut Printer<'_>, numbers: &[i64]) {
        print_numbers(printer, numbers);
    }
}

/// `%a, %b,`: each operand has a comma after it.
impl LeadingOperandsDirective for StablehloDialect {
    fn parse<'a>(parser: &mut Parser<'a>) -> Result<Vec<Operand<'a>>> {
        let mut operands = Vec::new();
        while let Some(operand) = parser.eat_operand()? {
            operands.push(operand);
            parser.expect(",")?;
        }
        Ok(operands)
    }

    fn print(printer: &mut Printer<'_>, operands: &[Value<'_>]) {
        if !operands.is_empty() {
            printer.values(operands.iter().copied()).text(",");
        }
    }
}

/// `e5m10`.
impl FloatFormatDirective for StablehloDialect {
    fn parse(parser: &mut Parser<'_>) -> Result<(i32, i32)> {
        let (mark, word) = (parser.position(), parser.keyword()?);
        let is_number = |text: &str| !text.is_empty() && text.bytes().all(|it| it.is_ascii_digit());
        let parts = word.strip_prefix('e').and_then(|rest| rest.split_once('m'));
        let Some((exponent, mantissa)) = parts.filter(|(a, b)| is_number(a) && is_number(b)) else {
            return Err(parser
                .error_at(mark, format!("expected exponent mantissa in format e#m#, saw {word}")));
        };
        let bits = |what, text: &str| {
            text.parse()
                .map_err(|_| parser.error_at(mark, format!("unable to parse {what} '{text}'")))
        };
        Ok((bits("exponent", exponent)?, bits("mantissa", mantissa)?))
    }

    fn print(printer: &mut Printer<'_>, exponent: i32, mantissa: i32) {
        write!(printer, "e{exponent}m{mantissa}");
    }
}

/// `[0:4, 1:9:2]`.
impl RangesDirective for StablehloDialect {
    fn parse(parser: &mut Parser<'_>) -> Result<(Vec<i64>, Vec<i64>, Vec<i64>)> {
        let ranges = list(parser, Delimiter::Square, |parser| {
            let start: i64 = parser.integer()?;
            parser.expect(":")?;
            let limit: i64 = parser.integer()?;
            Ok((start, limit, if parser.eat(":") { parser.integer()? } else { 1_i64 }))
        })?;
        Ok(ranges.into_iter().collect())
    }

    fn print(printer: &mut Printer<'_>, starts: &[i64], limits: &[i64], strides: &[i64]) {
        printer.text("[").list(
            zip(zip(starts, limits), strides),
            |printer, ((start, limit), stride)| {
                if *stride == 1 {
                    write!(printer, "{start}:{limit}")
                } else {
                    write!(printer, "{start}:{limit}:{stride}")
                }
            },
        );
        printer.text("]");
    }
}

/// `@name`, which is a string and no symbol.
impl TargetDirective for StablehloDialect {
    fn parse<'a>(parser: &mut Parser<'a>) -> Result<&'a str> {
        Ok(parser.symbol_name()?.value())
    }

    fn print(printer: &mut Printer<'_>, name: &str) {
        printer.symbol_name(name);
    }
}

/// `batching_dims = [0] x [0], contracting_dims = [2] x [1]`.
impl DotDimensionsDirective for StablehloDialect {
    fn parse<'a>(parser: &mut Parser<'a>) -> Result<DotDimensionNumbersAttr<'a>> {
        let pair = |parser: &mut Parser<'a>, name| -> Result<_> {
            key(parser, name)?;
            let lhs = numbers(parser)?;
            parser.expect("x")?;
            Ok((lhs, numbers(parser)?))
        };
        let mut batching = (Vec::new(), Vec::new());
        if parser.at("batching_dims") {
            batching = pair(parser, "batching_dims")?;
            parser.expect(",")?;
        }
        let contracting = pair(parser, "contracting_dims")?;
        DotDimensionNumbersAttr::get(
            parser.context(),
            &batching.0,
            &batching.1,
            &contracting.0,
            &contracting.1,
        )
    }

    fn print(printer: &mut Printer<'_>, numbers: DotDimensionNumbersAttr<'_>) {
        if !numbers.lhs_batching_dimensions().is_empty() {
            print_numbers(printer.text("batching_dims = "), numbers.lhs_batching_dimensions());
            print_numbers(printer.text(" x "), numbers.rhs_batching_dimensions()).text(", ");
        }
        print_numbers(printer.text("contracting_dims = "), numbers.lhs_contracting_dimensions());
        print_numbers(printer.text(" x "), numbers.rhs_contracting_dimensions());
    }
}

/// Reads `precision = [HIGH, HIGH]`.
fn precisions(parser: &mut Parser<'_>) -> Result<Vec<Precision>> {
    key(parser, "precision")?;
    list(parser, Delimiter::Square, |parser| {
        let (mark, word) = (parser.position(), parser.keyword()?);
        Precision::from_text(word).ok_or_else(|| {
            parser.error_at(
                mark,
                format!(
                    "expected ::mlir::stablehlo::Precision to be one of: {}",
                    joined(Precision::ALL)
                ),
            )
        })
    })
}

fn print_precisions(printer: &mut Printer<'_>, config: Option<ArrayOf<'_, Precision>>) {
    if let Some(config) = config {
        write!(printer, ", precision = [{}]", joined(config));
    }
}

impl PrecisionConfigDirective for StablehloDialect {
    fn parse(parser: &mut Parser<'_>) -> Result<Option<Vec<Precision>>> {
        if parser.eat(",") { precisions(parser).map(Some) } else { Ok(None) }
    }

    fn print(printer: &mut Printer<'_>, config: Option<ArrayOf<'_, Precision>>) {
        print_precisions(printer, config);
    }
}

/// `, precision = [...], algorithm = <...>`, of which either may be left out.
impl DotOptionsDirective for StablehloDialect {
    fn parse<'a>(
        parser: &mut Parser<'a>,
    ) -> Result<(Option<Vec<Precision>>, Option<DotAlgorithmAttr<'a>>)> {
        let mut config = None;
        while parser.eat(",") {
            if config.is_some() || parser.at("algorithm") {
                key(parser, "algorithm")?;
                return Ok((config, Some(DotAlgorithmAttr::parse_body(parser)?)));
            }
            config = Some(precisions(parser)?);
        }
        Ok((config, None))
    }

    fn print<'a>(
        printer: &mut Printer<'_>,
        config: Option<ArrayOf<'a, Precision>>,
        algorithm: Option<DotAlgorithmAttr<'a>>,
    ) {
        print_precisions(printer, config);
        if let Some(algorithm) = algorithm {
            algorithm.print(printer.text(", algorithm = "));
        }
    }
}
