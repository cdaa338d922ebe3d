//! The pieces of syntax that structured ops share.

use opsmith_ir::{
    Builder, Delimiter, Mark, OpState, Operand, Parser, Printer, Result, TensorType, Type, Values,
};

use super::StructuredOp;
use super::scalar::ScalarBody;
use super::structured::element_of;

pub(super) const SEGMENT_SIZES: &str = "operandSegmentSizes";
pub(super) const INDEXING_MAPS: &str = "indexing_maps";

/// Operands beside their types, as they are written after `ins` or `outs`.
struct Listed<'a> {
    operands: Vec<Operand<'a>>,
    types: Vec<Type<'a>>,
    /// Where it is reported if their numbers differ.
    mark: Mark,
}

impl<'a> Listed<'a> {
    /// Reads `KEYWORD(%a, %b : A, B)`, if that comes next.
    fn parse(parser: &mut Parser<'a>, keyword: &str) -> Result<Self> {
        let mut list = Self { operands: Vec::new(), types: Vec::new(), mark: parser.position() };
        if parser.eat(keyword) {
            let before_paren = parser.position();
            parser.expect("(")?;
            list.mark = if keyword == "ins" { parser.position() } else { before_paren };
            list.operands = parser.operands(Delimiter::None)?.to_vec();
            parser.expect(":")?;
            list.types = parser.types()?.to_vec();
            parser.expect(")")?;
        }
        Ok(list)
    }
}

/// The types of the operands that have been read.
pub(super) struct OperandTypes<'a> {
    pub(super) inputs: Vec<Type<'a>>,
    pub(super) inits: Vec<Type<'a>>,
}

impl<'a> OperandTypes<'a> {
    pub(super) fn all(&self) -> impl Iterator<Item = Type<'a>> {
        self.inputs.iter().chain(&self.inits).copied()
    }

    /// The types of the arguments of the body.
    pub(super) fn elements(&self) -> Vec<Type<'a>> {
        self.all().map(element_of).collect()
    }

    /// Gives the op a result for each tensor among its inits.
    pub(super) fn imply_results(&self, state: &mut OpState) {
        let tensors = self.inits.iter().filter(|ty| ty.is::<TensorType>());
        state.result_types.extend(tensors.map(|ty| ty.id()));
    }
}

/// Reads `<{properties}> {attributes} ins(...) outs(...)`, of which each part may be absent.
pub(super) fn parse_operands<'a>(
    parser: &mut Parser<'a>,
    state: &mut OpState,
) -> Result<OperandTypes<'a>> {
    if parser.eat("<") {
        state.set_attrs(parser.dictionary()?);
        parser.expect(">")?;
    }
    parser.declared_attr_dict(state)?;
    let (inputs, inits) = (Listed::parse(parser, "ins")?, Listed::parse(parser, "outs")?);
    for list in [&inputs, &inits] {
        parser.resolve_all(&list.operands, list.types.iter().copied(), list.mark, state)?;
    }
    Ok(OperandTypes { inputs: inputs.types, inits: inits.types })
}

/// Does what [`parse_operands`] does, for an op that keeps the sizes of both groups.
pub(super) fn parse_operand_groups<'a>(
    parser: &mut Parser<'a>,
    state: &mut OpState,
) -> Result<OperandTypes<'a>> {
    let types = parse_operands(parser, state)?;
    let operands = std::mem::take(&mut state.operands);
    let (inputs, inits) = operands.split_at(types.inputs.len());
    state.push_operand_group(inputs);
    state.push_operand_group(inits);
    Ok(types)
}

/// Reads all that follows the maps of an op whose body is implied and has `arguments` arguments.
pub(super) fn parse_signature<'a>(
    parser: &mut Parser<'a>,
    state: &mut OpState,
    arguments: usize,
) -> Result<OperandTypes<'a>> {
    let types = parse_operand_groups(parser, state)?;
    parser.attr_dict(state)?;
    parse_results(parser, state)?;
    let given = types.all().count();
    if given != arguments {
        return Err(parser.error(format!(
            "[parseNamedStructuredOpRegion] ods-gen generated region expects {arguments} args, got \
             {given}"
        )));
    }
    Ok(types)
}

pub(super) fn parse_results(parser: &mut Parser<'_>, state: &mut OpState) -> Result {
    state.result_types.extend(parser.eat_arrow_types()?.iter().map(|ty| ty.id()));
    Ok(())
}

/// Refuses maps in the dictionary of an op whose syntax has another place for them.
pub(super) fn refuse_second_maps(parser: &Parser<'_>, state: &OpState) -> Result {
    if state.attr(parser.context(), INDEXING_MAPS).is_some() {
        let message = "attribute 'indexing_maps' occurs more than once in the attribute list";
        return Err(parser.error_at(parser.name_position(), message));
    }
    Ok(())
}

/// A builder for the ops that the text of the op at hand implies.
pub(super) fn builder<'p, 'a>(parser: &'p mut Parser<'a>, state: &OpState) -> Builder<'p, 'a> {
    let mut b = Builder::detached(parser.ir());
    b.set_location(state.location);
    b
}

pub(super) fn add_body(
    parser: &mut Parser<'_>,
    state: &mut OpState,
    body: &ScalarBody<'_>,
) -> Result {
    let region = body.build(&mut builder(parser, state))?;
    state.regions.push(region);
    Ok(())
}

/// Reads `NAME = [1, 2]` into the attribute of that name, and then any other attributes.
pub(super) fn parse_numbers(parser: &mut Parser<'_>, state: &mut OpState, name: &str) -> Result {
    parser.expect(name)?;
    parser.expect("=")?;
    state.set_attr(parser.context(), name, parser.dense_array::<i64>()?);
    parser.attr_dict(state)
}

pub(super) fn print_numbers(
    printer: &mut Printer<'_>,
    op: StructuredOp<'_>,
    name: &str,
    numbers: &[i64],
) {
    write!(printer, " {name} = [{}] ", joined(numbers)).attr_dict(*op, &[name]);
}

pub(super) fn joined(numbers: &[i64]) -> String {
    numbers.iter().map(i64::to_string).collect::<Vec<_>>().join(", ")
}

/// Writes ` ins(...) outs(...)`.
pub(super) fn print_operands(printer: &mut Printer<'_>, op: StructuredOp<'_>) {
    let mut print = |opening: &str, values: Values<'_>| {
        if !values.is_empty() {
            printer.text(opening).values(values).text(" : ").types(values.types()).text(")");
        }
    };
    print(" ins(", op.inputs());
    print(" outs(", op.inits());
}

pub(super) fn print_results(printer: &mut Printer<'_>, op: StructuredOp<'_>) {
    if !op.results().is_empty() {
        printer.arrow_types(op.results().types());
    }
}
