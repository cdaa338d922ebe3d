//! The pieces of syntax that ops with regions have in common, in any dialect.

use opsmith_ir::{
    Argument, Delimiter, Op, OpState, Operand, Parser, Printer, Region, RegionId, RegionStyle,
    Result, Type, TypeId, Values,
};

use crate::regions::terminator;

/// Arguments of a region, whose types come later, and the values that they start with.
#[derive(Default)]
pub(crate) struct Assignments<'a> {
    pub(crate) arguments: Vec<Argument<'a>>,
    pub(crate) values: Vec<Operand<'a>>,
}

impl<'a> Assignments<'a> {
    /// Reads `(%argument = %value, ...)`.
    pub(crate) fn parse(parser: &mut Parser<'a>) -> Result<Self> {
        let mut list = Self::default();
        parser.list(Delimiter::Paren, |parser| {
            list.arguments.push(parser.argument_of_type(TypeId::NONE)?);
            parser.expect("=")?;
            parser.operand().map(|value| list.values.push(value))
        })?;
        Ok(list)
    }

    pub(crate) fn typed_arguments(self, types: &[Type<'a>]) -> impl Iterator<Item = Argument<'a>> {
        self.arguments.into_iter().zip(types).map(|(mut argument, ty)| {
            argument.ty = ty.id();
            argument
        })
    }
}

/// Writes `PREFIX(%argument = %value, ...)`, unless there are none.
pub(crate) fn print_assignments(
    printer: &mut Printer<'_>,
    prefix: &str,
    arguments: Values<'_>,
    values: Values<'_>,
) {
    if !values.is_empty() {
        printer
            .text(prefix)
            .text("(")
            .list(arguments.iter().zip(values), |printer, (argument, value)| {
                printer.value(argument).text(" = ").value(value)
            });
        printer.text(")");
    }
}

/// Reads `(%i, %j)`.
pub(crate) fn parse_induction_variables<'a>(parser: &mut Parser<'a>) -> Result<Vec<Argument<'a>>> {
    let mut variables = Vec::new();
    parser.list(Delimiter::Paren, |parser| {
        parser.argument_of_type(TypeId::INDEX).map(|variable| variables.push(variable))
    })?;
    Ok(variables)
}

/// Reads a region whose terminator may be left out.
pub(crate) fn parse_body<'a>(
    parser: &mut Parser<'a>,
    arguments: &[Argument<'a>],
    terminator: &str,
    state: &mut OpState,
) -> Result<RegionId> {
    let body = parser.region(arguments)?;
    parser.ensure_terminator(body, terminator, state.location);
    state.regions.push(body);
    Ok(body)
}

/// Writes a region whose arguments the op has declared. An op with no results leaves out a
/// terminator that says nothing.
pub(crate) fn print_body(printer: &mut Printer<'_>, op: Op<'_>, body: Region<'_>) {
    let is_empty = |last: Op<'_>| {
        last.attrs().next().is_none()
            && last.walk().nth(1).is_none()
            && last.regions().all(|region| region.arguments().is_empty())
    };
    let style = RegionStyle::default().without_arguments();
    let is_implied = op.results().is_empty() && terminator(body).is_some_and(is_empty);
    printer.region(body, if is_implied { style.without_terminators() } else { style });
}

/// Writes ` -> (types)`, unless there are none.
pub(crate) fn print_result_types(printer: &mut Printer<'_>, results: Values<'_>) {
    if !results.is_empty() {
        printer.text(" -> (").types(results.types()).text(")");
    }
}

/// Checks that the first block of a region ends in the op of this name.
pub(crate) fn check_terminator(
    op: Op<'_>,
    region: Region<'_>,
    name: &str,
    subject: &str,
) -> Result {
    let error = || op.error(format!("expects {subject} to terminate with '{name}'"));
    match terminator(region) {
        Some(last) if last.name() == name => Ok(()),
        Some(last) => Err(error().note_at(last.position(), "terminator here")),
        None => Err(error()),
    }
}
