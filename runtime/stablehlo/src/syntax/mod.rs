//! The dialect's hand-written syntax.

use opsmith_ir::{Delimiter, Parser, Printer, Result};

mod attributes;
mod convolution;
mod directives;
mod ops;
mod signatures;

/// Reads items between brackets.
fn list<'a, T>(
    parser: &mut Parser<'a>,
    delimiter: Delimiter,
    mut item: impl FnMut(&mut Parser<'a>) -> Result<T>,
) -> Result<Vec<T>> {
    let mut items = Vec::new();
    parser.list(delimiter, |parser| item(parser).map(|it| items.push(it)))?;
    Ok(items)
}

/// Reads `[1, 2]`.
fn numbers(parser: &mut Parser<'_>) -> Result<Vec<i64>> {
    list(parser, Delimiter::Square, Parser::integer)
}

fn print_numbers<'p, 'a>(printer: &'p mut Printer<'a>, numbers: &[i64]) -> &'p mut Printer<'a> {
    printer.text("[").list(numbers, |printer, &number| printer.int(number)).text("]")
}

/// Reads `name =`.
fn key(parser: &mut Parser<'_>, name: &str) -> Result {
    parser.expect(name)?;
    parser.expect("=")
}
