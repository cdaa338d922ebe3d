//! The syntax of `transfer_read` and `transfer_write`.

use opsmith_ir::hooks::CustomSyntax;
use opsmith_ir::{
    AffineMapAttr, ArrayAttr, AttrId, Delimiter, Mark, MemRefType, OpState, Operand, Parser,
    Printer, RankedTensorType, Result, ShapedType, Type, TypeId, VectorType,
};

use super::transfer::{Transfer, mask_type};
use super::{TransferReadOp, TransferWriteOp};

const MAP: &str = "permutation_map";
const IN_BOUNDS: &str = "in_bounds";

/// What follows the operands that differ between a read and a write.
struct Tail<'a> {
    mask: Option<Operand<'a>>,
    types_mark: Mark,
    base: ShapedType<'a>,
    vector: VectorType<'a>,
    map: Option<AffineMapAttr<'a>>,
}

impl<'a> Tail<'a> {
    /// Reads `, %mask {attributes} : type, type`, and fills in the attributes that are left out.
    fn parse(parser: &mut Parser<'a>, state: &mut OpState, base_is_first: bool) -> Result<Self> {
        let mask = if parser.eat(",") { Some(parser.operand()?) } else { None };
        parser.attr_dict(state)?;
        let (context, types_mark) = (parser.context(), parser.position());
        let types = parser.expect(":").and_then(|()| parser.types())?;
        let error = |message| parser.error_at(types_mark, message);
        let [first, second] = types[..] else { return Err(error("requires two types")) };
        let as_base = |ty: Type<'a>| {
            let base = ty.cast().filter(|_| ty.is::<MemRefType>() || ty.is::<RankedTensorType>());
            base.ok_or_else(|| error("requires memref or ranked tensor type"))
        };
        let as_vector = |ty: Type<'a>| ty.cast().ok_or_else(|| error("requires vector type"));
        let (base, vector): (ShapedType<'a>, VectorType<'a>) = if base_is_first {
            (as_base(first)?, as_vector(second)?)
        } else {
            as_vector(first).and_then(|vector| Ok((as_base(second)?, vector)))?
        };

        let map = match state.attr(context, MAP) {
            Some(written) => written.cast(),
            None => {
                let element_rank = base.element_type().cast().map_or(0, VectorType::rank);
                let dims = base.rank().unwrap_or(0);
                let results =
                    vector.rank().checked_sub(element_rank).filter(|&results| results <= dims);
                let results = results.ok_or_else(|| {
                    error(
                        "expected a custom permutation_map when rank(source) != rank(destination)",
                    )
                })?;
                let map = AffineMapAttr::minor_identity(context, dims, results);
                state.set_attr(context, MAP, map);
                Some(map)
            }
        };
        if state.attr(context, IN_BOUNDS).is_none() {
            let flags =
                std::iter::repeat_n(AttrId::FALSE, map.map_or(0, AffineMapAttr::num_results));
            state.set_attr(context, IN_BOUNDS, ArrayAttr::get(context, flags));
        }
        Ok(Self { mask, types_mark, base, vector, map })
    }

    fn resolve_mask(&self, parser: &mut Parser<'a>, state: &mut OpState) -> Result {
        if let Some(mask) = self.mask {
            if self.base.element_type().is::<VectorType>() {
                let message = "does not support masks with vector element type";
                return Err(parser.error_at(mask.position(), message));
            }
            let map = self.map.filter(|map| map.num_results() == self.vector.rank());
            let ty = map.and_then(|map| mask_type(self.vector, map)).ok_or_else(|| {
                let message =
                    "expected the same rank for the vector and the results of the permutation map";
                parser.error_at(self.types_mark, message)
            })?;
            state.operands.push(parser.resolve(mask, ty)?);
        }
        state.end_operand_group();
        Ok(())
    }
}

fn resolve_group<'a>(
    parser: &mut Parser<'a>,
    state: &mut OpState,
    operands: &[Operand<'a>],
    ty: impl Into<TypeId>,
) -> Result {
    parser.resolve_each(operands, ty, state).map(|()| state.end_operand_group())
}

impl Transfer<'_> {
    fn print_place(self, printer: &mut Printer<'_>) {
        printer.value(self.base).text("[").values(self.indices).text("]");
    }

    fn print_mask_and_attrs(self, printer: &mut Printer<'_>) {
        if let Some(mask) = self.mask {
            printer.text(", ").value(mask);
        }
        let mut elided = vec!["operandSegmentSizes"];
        elided.extend(self.map.is_minor_identity().then_some(MAP));
        elided.extend(self.in_bounds.iter().all(|flag| !flag).then_some(IN_BOUNDS));
        printer.attr_dict(self.op, &elided).text(" : ");
    }
}

impl CustomSyntax for TransferReadOp<'_> {
    fn parse(parser: &mut Parser<'_>, state: &mut OpState) -> Result {
        let (base, indices) = (parser.operand()?, parser.operands(Delimiter::Square)?);
        let padding = parser.expect(",").and_then(|()| parser.operand())?;
        let tail = Tail::parse(parser, state, true)?;
        resolve_group(parser, state, &[base], tail.base)?;
        resolve_group(parser, state, &indices, TypeId::INDEX)?;
        resolve_group(parser, state, &[padding], tail.base.element_type())?;
        state.result_types.push(tail.vector.id());
        tail.resolve_mask(parser, state)
    }

    fn print(self, printer: &mut Printer<'_>) {
        let transfer = Transfer::from(self);
        transfer.print_place(printer.text(" "));
        transfer.print_mask_and_attrs(printer.text(", ").value(self.padding()));
        printer.ty(transfer.base_type).text(", ").ty(transfer.vector);
    }
}

impl CustomSyntax for TransferWriteOp<'_> {
    fn parse(parser: &mut Parser<'_>, state: &mut OpState) -> Result {
        let value = parser.operand()?;
        let base = parser.expect(",").and_then(|()| parser.operand())?;
        let indices = parser.operands(Delimiter::Square)?;
        let tail = Tail::parse(parser, state, false)?;
        resolve_group(parser, state, &[value], tail.vector)?;
        resolve_group(parser, state, &[base], tail.base)?;
        resolve_group(parser, state, &indices, TypeId::INDEX)?;
        state.result_types.extend(tail.base.is::<RankedTensorType>().then(|| tail.base.id()));
        tail.resolve_mask(parser, state)
    }

    fn print(self, printer: &mut Printer<'_>) {
        let transfer = Transfer::from(self);
        transfer.print_place(printer.text(" ").value(self.value_to_store()).text(", "));
        transfer.print_mask_and_attrs(printer);
        printer.ty(transfer.vector).text(", ").ty(transfer.base_type);
    }
}
