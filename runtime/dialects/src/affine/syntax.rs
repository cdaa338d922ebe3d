//! The two ways to write the operands of a map: after it, and inside its results.

use std::collections::HashSet;

use opsmith_ir::{
    AffineExpr, AffineKind, AffineMapAttr, Delimiter, Diagnostic, IntegerAttr, MemRefType, OpState,
    Operand, OperandVec, Parser, Printer, Result, TypeId, Value, Values,
};

/// An error at the name of the op that is being read.
pub(super) fn op_error(parser: &Parser<'_>, message: impl std::fmt::Display) -> Diagnostic {
    parser.error_at(parser.name_position(), message)
}

/// Reads an attribute that must be an integer, and has this type unless it is written with one.
pub(super) fn parse_integer<'a>(parser: &mut Parser<'a>, ty: TypeId) -> Result<IntegerAttr<'a>> {
    let start = parser.position();
    let number = parser.attr_of_type(Some(ty))?.cast();
    number.ok_or_else(|| parser.error_at(start, "invalid kind of attribute specified"))
}

/// Reads `: memref<...>`. MLIR points at the colon if it is another type.
pub(super) fn parse_buffer_type<'a>(parser: &mut Parser<'a>) -> Result<MemRefType<'a>> {
    let colon = parser.position();
    parser.expect(":")?;
    let ty = parser.ty()?;
    let fault = "invalid kind of type specified: expected builtin.memref";
    ty.cast().ok_or_else(|| parser.error_at(colon, format!("{fault}, but found '{ty}'")))
}

/// Reads `(%dim, ...)[%symbol, ...]` into the operands of an op, and gives the two counts.
pub(super) fn parse_inputs(parser: &mut Parser<'_>, state: &mut OpState) -> Result<(usize, usize)> {
    let dims = parser.operands(Delimiter::Paren)?;
    let symbols =
        if parser.at("[") { parser.operands(Delimiter::Square)? } else { OperandVec::new() };
    parser.resolve_each(&dims, TypeId::INDEX, state)?;
    parser.resolve_each(&symbols, TypeId::INDEX, state)?;
    Ok((dims.len(), symbols.len()))
}

/// The same for a map or a set, which `noun` names, that takes so many of each.
pub(super) fn parse_exact_inputs(
    parser: &mut Parser<'_>,
    state: &mut OpState,
    noun: &str,
    wanted: (usize, usize),
) -> Result {
    let found = parse_inputs(parser, state)?;
    if found == wanted {
        return Ok(());
    }
    let kind = if found.0 == wanted.0 { "symbol" } else { "dim" };
    Err(op_error(parser, format!("{kind} operand count and {noun} {kind} count must match")))
}

pub(super) fn print_inputs(printer: &mut Printer<'_>, operands: Values<'_>, dims: usize) {
    printer.text("(").values(operands.slice(..dims)).text(")");
    if operands.len() > dims {
        printer.text("[").values(operands.slice(dims..)).text("]");
    }
}

/// `%buffer[%i + 1, symbol(%n)]`, as it was read.
pub(super) struct WrittenPlace<'a> {
    buffer: Operand<'a>,
    operands: OperandVec<'a>,
}

impl<'a> WrittenPlace<'a> {
    /// The map goes in the attribute `name`.
    pub(super) fn parse(parser: &mut Parser<'a>, state: &mut OpState, name: &str) -> Result<Self> {
        let buffer = parser.operand()?;
        let (map, operands) = parser.affine_map_of_values(Delimiter::Square)?;
        state.set_attr(parser.context(), name, map);
        Ok(Self { buffer, operands })
    }

    pub(super) fn resolve(
        self,
        parser: &mut Parser<'a>,
        state: &mut OpState,
        ty: impl Into<TypeId>,
    ) -> Result {
        parser.resolve_each(&[self.buffer], ty, state)?;
        parser.resolve_each(&self.operands, TypeId::INDEX, state)
    }
}

/// Writes some results of a map that has `dims` dimensions, with its operands inside.
pub(super) fn print_results<'a>(
    printer: &mut Printer<'_>,
    results: impl IntoIterator<Item = AffineExpr<'a>>,
    operands: Values<'_>,
    dims: usize,
) {
    let (dims, symbols) = (operands.slice(..dims).ids(), operands.slice(dims..).ids());
    printer.list(results, |printer, result| printer.affine_expr_of_values(result, dims, symbols));
}

/// Whether the results of a map, with the operands inside, read back as the same map. They do not
/// if an operand is repeated or unused, or first occurs out of turn. And mlir-opt cannot read a
/// name such as `%0` for a second time if it has a number after it, as in `[%0#0, %0#1]`.
pub(super) fn results_tell_all(map: AffineMapAttr<'_>, operands: Values<'_>) -> bool {
    let (mut dims, mut symbols, mut mentioned) = (0, 0, HashSet::new());
    for leaf in map.results().flat_map(AffineExpr::leaves) {
        let (position, seen, first) = match leaf {
            AffineKind::Dim(position) => (position, &mut dims, 0),
            AffineKind::Symbol(position) => (position, &mut symbols, map.num_dims()),
            _ => continue,
        };
        let definer = operands.get(first + position).and_then(Value::defining_op);
        let is_named_again =
            definer.is_some_and(|op| op.results().len() > 1 && !mentioned.insert(op.id()));
        if position > *seen || is_named_again {
            return false;
        }
        *seen += usize::from(position == *seen);
    }
    let distinct: HashSet<_> = operands.ids().iter().collect();
    dims + symbols == map.num_inputs() && distinct.len() == map.num_inputs()
}
