//! The hooks of `memref.dma_start` and `memref.dma_wait`.

use opsmith_ir::hooks::{CustomSyntax, Verify};
use opsmith_ir::{
    Delimiter, MemRefType, OpState, Operand, OperandVec, Parser, Printer, Result, Type, TypeId,
    Value, Values,
};

use super::{DmaStartOp, DmaWaitOp};

/// A buffer, and the indices of one of its elements.
#[derive(Clone, Copy)]
pub(super) struct Element<'a> {
    pub(super) buffer: Value<'a>,
    pub(super) indices: Values<'a>,
}

/// The operands of a `memref.dma_start`, which only the ranks of its buffers part.
pub(super) struct Transfer<'a> {
    pub(super) source: Element<'a>,
    pub(super) target: Element<'a>,
    pub(super) count: Value<'a>,
    tag: Element<'a>,
    /// The stride and how many elements are at each, or nothing.
    pub(super) strided: Values<'a>,
}

fn are_indices(values: Values<'_>) -> bool {
    values.types().all(Type::is_index)
}

impl<'a> DmaStartOp<'a> {
    pub(super) fn transfer(self) -> Result<Transfer<'a>> {
        let operands = self.operands();
        self.require(operands.len() >= 4, "expected at least 4 operands")?;
        // Each buffer's rank adds to the operands that there must be, and moves the later ones.
        let mut indices = 0;
        let mut element = |place: usize, noun: &str| {
            let buffer = operands.get(place + indices);
            let typed = buffer.and_then(|buffer| Some((buffer, buffer.ty().cast::<MemRefType>()?)));
            let (buffer, ty) =
                typed.ok_or_else(|| self.error(format!("expected {noun} to be of memref type")))?;
            let first = place + indices + 1;
            indices += ty.rank();
            self.require(
                operands.len() >= indices + 4,
                format_args!("expected at least {} operands", indices + 4),
            )?;
            let indices = operands.slice(first..first + ty.rank());
            self.require(
                are_indices(indices),
                format_args!("expected {noun} indices to be of index type"),
            )?;
            Ok::<_, opsmith_ir::Diagnostic>(Element { buffer, indices })
        };
        let (source, target) = (element(0, "source")?, element(1, "destination")?);
        let count = operands.get(2 + source.indices.len() + target.indices.len());
        let count = count.filter(|count| count.ty().is_index());
        let count = count.ok_or_else(|| self.error("expected num elements to be of index type"))?;
        let tag = element(3, "tag")?;
        let strided = operands.slice(indices + 4..);
        self.require(matches!(strided.len(), 0 | 2), "incorrect number of operands")?;
        self.require(
            are_indices(strided),
            "expected stride and num elements per stride to be of type index",
        )?;
        Ok(Transfer { source, target, count, tag, strided })
    }
}

impl Verify for DmaStartOp<'_> {
    fn verify(self) -> Result {
        self.transfer().map(drop)
    }
}

fn parse_element<'a>(parser: &mut Parser<'a>) -> Result<(Operand<'a>, OperandVec<'a>)> {
    Ok((parser.operand()?, parser.operands(Delimiter::Square)?))
}

impl CustomSyntax for DmaStartOp<'_> {
    fn parse(parser: &mut Parser<'_>, state: &mut OpState) -> Result {
        let source = parse_element(parser)?;
        parser.expect(",")?;
        let target = parse_element(parser)?;
        parser.expect(",")?;
        let count = parser.operand()?;
        parser.expect(",")?;
        let tag = parse_element(parser)?;
        let strided =
            if parser.eat(",") { parser.operands(Delimiter::None)? } else { OperandVec::new() };
        if !matches!(strided.len(), 0 | 2) {
            return Err(
                parser.error_at(parser.name_position(), "expected two stride related operands")
            );
        }
        parser.attr_dict(state)?;
        parser.expect(":")?;
        let types = parser.types()?;
        if types.len() != 3 {
            return Err(parser.error_at(parser.name_position(), "fewer/more types expected"));
        }
        let followers: [&[Operand<'_>]; 3] = [&[], &[count], &strided];
        for (((buffer, indices), ty), followers) in
            [source, target, tag].into_iter().zip(types).zip(followers)
        {
            parser.resolve_each(&[buffer], ty, state)?;
            parser.resolve_each(&indices, TypeId::INDEX, state)?;
            parser.resolve_each(followers, TypeId::INDEX, state)?;
        }
        Ok(())
    }

    fn print(self, printer: &mut Printer<'_>) {
        let Ok(Transfer { source, target, count, tag, strided }) = self.transfer() else { return };
        let element = |printer: &mut Printer<'_>, before: &str, it: Element<'_>| {
            printer.text(before).value(it.buffer).text("[").values(it.indices).text("]");
        };
        element(printer, " ", source);
        element(printer, ", ", target);
        element(printer.text(", ").value(count), ", ", tag);
        if !strided.is_empty() {
            printer.text(", ").values(strided);
        }
        printer
            .attr_dict(*self, &[])
            .text(" : ")
            .types([source, target, tag].map(|it| it.buffer.ty()));
    }

    fn fits_custom_syntax(&self) -> bool {
        self.transfer().is_ok()
    }
}

impl Verify for DmaWaitOp<'_> {
    fn verify(self) -> Result {
        let (wanted, given) = (self.tag_mem_ref_type().rank(), self.tag_indices().len());
        self.require(
            given == wanted,
            format_args!(
                "expected tagIndices to have the same number of elements as the tagMemRef rank, \
                 expected {wanted}, but got {given}"
            ),
        )
    }
}
