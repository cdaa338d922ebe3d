//! The hooks of `affine.dma_start` and `affine.dma_wait`.

use opsmith_ir::hooks::{Canonicalize, CustomSyntax, Verify};
use opsmith_ir::{
    AffineMapAttr, Delimiter, Id, MemRefType, Op, OpId, OpState, OperandVec, Parser, Printer,
    Result, Rewriter, Type, TypeId, Value, Values,
};

use super::access::{Place, check_subscripts};
use super::syntax::{WrittenPlace, op_error};
use super::{AppliedMap, DmaStartOp, DmaWaitOp};

/// One of the places that an op has: the attribute of its map, and how messages call it and its
/// subscripts.
struct Part {
    map: &'static str,
    noun: &'static str,
    index: &'static str,
}

const START: &[Part] = &[
    Part { map: "src_map", noun: "source", index: "src index" },
    Part { map: "dst_map", noun: "destination", index: "dst index" },
    Part { map: "tag_map", noun: "tag", index: "tag index" },
];
const WAIT: &[Part] = &[Part { map: "tag_map", noun: "tag", index: "index" }];

/// The places of an op, as far as it has them, and the operands that follow.
fn places<'a>(op: Op<'a>, parts: &[Part]) -> (Vec<Place<'a>>, Values<'a>) {
    let mut end = 0;
    let next = |part: &Part| Place::of(op, part.map, end).inspect(|place| end = place.end());
    let places = parts.iter().map_while(next).collect();
    (places, op.operands().slice(end..))
}

fn targets<'a>(op: Op<'a>, parts: &[Part]) -> Vec<(Value<'a>, AppliedMap)> {
    places(op, parts).0.into_iter().map(|place| (place.buffer, place.subscripts())).collect()
}

/// Reads each place with the comma after it, and the number of elements.
fn parse_places<'a>(
    parser: &mut Parser<'a>,
    state: &mut OpState,
    parts: &[Part],
) -> Result<(Vec<WrittenPlace<'a>>, OperandVec<'a>)> {
    let mut places = Vec::new();
    for part in parts {
        places.push(WrittenPlace::parse(parser, state, part.map)?);
        parser.expect(",")?;
    }
    Ok((places, [parser.operand()?].into_iter().collect()))
}

fn print(printer: &mut Printer<'_>, op: Op<'_>, parts: &[Part]) {
    let (places, counts) = places(op, parts);
    printer.text(" ");
    for place in &places {
        place.print(printer);
        printer.text(", ");
    }
    printer.values(counts).text(" : ").types(places.iter().map(|place| place.buffer.ty()));
}

/// The syntax has no place for other attributes, nor for the types of the counts.
fn fits(op: Op<'_>, parts: &[Part]) -> bool {
    let (places, counts) = places(op, parts);
    op.attrs().count() == parts.len()
        && counts.types().all(Type::is_index)
        && places.into_iter().all(Place::reads_back)
}

fn verify(op: Op<'_>, parts: &[Part], allowed_counts: &[usize]) -> Result {
    let (places, counts) = places(op, parts);
    for (position, Part { map, noun, .. }) in parts.iter().enumerate() {
        let has_map = op.attr(map).is_some_and(|it| it.is::<AffineMapAttr>());
        op.require(has_map, format_args!("requires an affine map attribute named '{map}'"))?;
        let place = places.get(position).ok_or_else(|| op.error("incorrect number of operands"))?;
        let is_memref = place.buffer.ty().is::<MemRefType>();
        op.require(is_memref, format_args!("expected DMA {noun} to be of memref type"))?;
    }
    op.require(allowed_counts.contains(&counts.len()), "incorrect number of operands")?;
    let mnemonic = op.name().trim_start_matches("affine.");
    for (&place, Part { index, .. }) in places.iter().zip(parts) {
        let are_indices = place.operands.types().all(Type::is_index);
        op.require(are_indices, format_args!("{index} to {mnemonic} must have 'index' type"))?;
        check_subscripts(op, place, index)?;
    }
    Ok(())
}

fn simplify(rewriter: &mut Rewriter<'_, '_>, op: OpId, parts: &[Part]) -> Result {
    (0..parts.len()).try_for_each(|position| {
        Place::simplify(rewriter, op, |op| places(op, parts).0.get(position).copied())
    })
}

impl<'a> DmaStartOp<'a> {
    /// The source, the destination and the tag: each a buffer, and where in it.
    pub fn targets(self) -> Vec<(Value<'a>, AppliedMap)> {
        targets(*self, START)
    }

    /// The number of elements. The stride and the number of elements in each may follow.
    pub fn counts(self) -> Values<'a> {
        places(*self, START).1
    }
}

impl CustomSyntax for DmaStartOp<'_> {
    fn parse(parser: &mut Parser<'_>, state: &mut OpState) -> Result {
        let (places, mut counts) = parse_places(parser, state, START)?;
        if parser.eat(",") {
            counts.extend(parser.operands(Delimiter::None)?);
        }
        if !matches!(counts.len(), 1 | 3) {
            return Err(op_error(parser, "expected two stride related operands"));
        }
        parser.expect(":")?;
        let types = parser.types()?;
        if types.len() != places.len() {
            return Err(op_error(parser, "expected three types"));
        }
        places
            .into_iter()
            .zip(types)
            .try_for_each(|(place, ty)| place.resolve(parser, state, ty))?;
        parser.resolve_each(&counts, TypeId::INDEX, state)
    }

    fn print(self, printer: &mut Printer<'_>) {
        print(printer, *self, START);
    }

    fn fits_custom_syntax(&self) -> bool {
        fits(**self, START)
    }
}

impl Verify for DmaStartOp<'_> {
    fn verify(self) -> Result {
        verify(*self, START, &[1, 3])
    }
}

impl Canonicalize for DmaStartOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        simplify(rewriter, op.into(), START)
    }
}

impl<'a> DmaWaitOp<'a> {
    /// The buffer of the tag, and where in it. A valid op has both.
    pub fn target(self) -> Option<(Value<'a>, AppliedMap)> {
        targets(*self, WAIT).pop()
    }

    /// The number of elements. A valid op has one.
    pub fn count(self) -> Option<Value<'a>> {
        places(*self, WAIT).1.first()
    }
}

impl CustomSyntax for DmaWaitOp<'_> {
    fn parse(parser: &mut Parser<'_>, state: &mut OpState) -> Result {
        let (places, counts) = parse_places(parser, state, WAIT)?;
        parser.expect(":")?;
        let ty = parser.ty()?;
        places.into_iter().try_for_each(|place| place.resolve(parser, state, ty))?;
        parser.resolve_each(&counts, TypeId::INDEX, state)?;
        if !ty.is::<MemRefType>() {
            return Err(op_error(parser, "expected tag to be of memref type"));
        }
        Ok(())
    }

    fn print(self, printer: &mut Printer<'_>) {
        print(printer, *self, WAIT);
    }

    fn fits_custom_syntax(&self) -> bool {
        fits(**self, WAIT)
    }
}

impl Verify for DmaWaitOp<'_> {
    fn verify(self) -> Result {
        verify(*self, WAIT, &[1])
    }
}

impl Canonicalize for DmaWaitOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        simplify(rewriter, op.into(), WAIT)
    }
}
