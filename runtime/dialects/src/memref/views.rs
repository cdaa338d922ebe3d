//! The hooks of `memref.reinterpret_cast`, `memref.view` and `memref.transpose`.

use opsmith_ir::hooks::{Canonicalize, Verify};
use opsmith_ir::slices::{Mixed, Slice};
use opsmith_ir::{
    AffineExpr, AffineMapAttr, DYNAMIC, Id, Parser, Printer, Result, Rewriter, Value, Values,
};

use super::allocations::settled_type;
use super::casts::can_stand_for;
use super::layout::{Layout, is_identity};
use super::{
    AnyMemrefOp, BareMapDirective, ExtractStridedMetadataOp, MemrefDialect, ReinterpretCastOp,
    TransposeOp, ViewOp, replace_by_cast, uncast,
};
use crate::regions::retyped;
use crate::sizes::{check_dynamic_sizes, constant_below, pick};

impl Verify for ReinterpretCastOp<'_> {
    fn verify(self) -> Result {
        let (from, to) = (self.source_type(), self.result_type());
        Slice::of(*self).unwrap_or_default().verify_lengths(*self, 1, to.rank())?;
        let differ = |what: &str| {
            let message = format!(
                "different {what} specified for source type '{from}' and result memref type '{to}'"
            );
            Err(self.plain_error(message))
        };
        if from.memory_space() != to.memory_space() {
            return differ("memory spaces");
        }
        if from.element_type() != to.element_type() {
            return differ("element types");
        }
        let Some(Layout { shape, offset, strides }) = Layout::of(to) else { return Ok(()) };
        let lists = [
            ("size", shape, self.static_sizes()),
            ("offset", vec![offset], self.static_offsets()),
            ("stride", strides, self.static_strides()),
        ];
        for (noun, stated, given) in lists {
            let mut pairs = stated.into_iter().zip(given).enumerate();
            let Some((dim, (stated, &given))) = pairs.find(|&(_, (a, &b))| a != DYNAMIC && a != b)
            else {
                continue;
            };
            let given = if given == DYNAMIC { "dynamic".into() } else { given.to_string() };
            let place = if noun == "offset" { String::new() } else { format!(" in dim = {dim}") };
            return Err(self.plain_error(format!(
                "expected result type with {noun} = {given} instead of {stated}{place}"
            )));
        }
        Ok(())
    }
}

impl<'a> ReinterpretCastOp<'a> {
    /// An earlier view of the memory under the source.
    fn earlier_source(self) -> Option<Value<'a>> {
        let earlier = match self.source().defined_by()? {
            AnyMemrefOp::ReinterpretCast(op) => op.source(),
            AnyMemrefOp::Cast(op) => op.source(),
            AnyMemrefOp::SubView(op) if op.static_offsets().iter().all(|&offset| offset == 0) => {
                op.source()
            }
            _ => return None,
        };
        (earlier != self.source()).then_some(earlier)
    }

    /// A buffer that has the offset, sizes and strides of the result already.
    fn equal_buffer(self, slice: &Slice) -> Option<Value<'a>> {
        let parts = self.source().defined_by::<ExtractStridedMetadataOp>();
        let buffer = parts.map_or(self.source(), |parts| parts.source());
        let Layout { shape, offset, strides } = Layout::of(buffer.ty().cast()?)?;
        let values: Option<Values<'_>> = parts.map(|parts| parts.results().slice(1..));
        let numbers = [offset].into_iter().chain(shape).chain(strides);
        let actual = numbers.enumerate().map(|(place, number)| match number {
            DYNAMIC => Some(Mixed::Dynamic(values?.get(place)?.id())),
            number => Some(Mixed::Static(number)),
        });
        let wanted = slice.offsets.iter().chain(&slice.sizes).chain(&slice.strides);
        let is_equal = actual.eq(wanted.copied().map(Some));
        (is_equal && can_stand_for(buffer.ty(), self.result().ty())).then_some(buffer)
    }
}

impl Canonicalize for ReinterpretCastOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        let Some(view) = rewriter.get(op) else { return Ok(()) };
        let Some(written) = Slice::of(*view) else { return Ok(()) };
        let slice = written.folded(rewriter);
        if let Some(equal) = view.equal_buffer(&slice).map(Value::id) {
            return replace_by_cast(rewriter, op.into(), equal);
        }
        let whole =
            view.source().defined_by::<ExtractStridedMetadataOp>().map(|parts| parts.source());
        if let Some(source) = view.earlier_source().or(whole).map(Value::id) {
            Self::set_source(rewriter, op, source)?;
        }
        if slice == written { Ok(()) } else { slice.store(rewriter, op) }
    }
}

impl Verify for ViewOp<'_> {
    fn verify(self) -> Result {
        let (from, to) = (self.source_type(), self.result_type());
        let fault = if !is_identity(from) {
            format!("unsupported map for base memref type '{from}'")
        } else if !is_identity(to) {
            format!("unsupported map for result memref type '{to}'")
        } else if from.memory_space() != to.memory_space() {
            format!(
                "different memory spaces specified for base memref type '{from}' and view memref type '{to}'"
            )
        } else {
            return check_dynamic_sizes(*self, to.shape(), self.sizes());
        };
        Err(self.plain_error(fault))
    }
}

impl Canonicalize for ViewOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        let Some(view) = rewriter.get(op) else { return Ok(()) };
        let (source, ty) = (uncast(view.source()), view.result_type());
        if source.ty() == *ty
            && ty.has_static_shape()
            && constant_below(view.byte_shift(), 1).is_some()
        {
            let source = source.id();
            return rewriter.replace_op(op, &[source]);
        }
        if source != view.source() && source.ty().cast().is_some_and(is_identity) {
            let source = source.id();
            return Self::set_source(rewriter, op, source);
        }
        let Some((ty, sizes)) = settled_type(*view, ty, view.sizes()) else { return Ok(()) };
        let new = retyped(rewriter, op, ty)?;
        Self::set_sizes(rewriter, new, &sizes)?;
        replace_by_cast(rewriter, op.into(), new.result())
    }
}

impl BareMapDirective for MemrefDialect {
    fn parse<'a>(parser: &mut Parser<'a>) -> Result<AffineMapAttr<'a>> {
        parser.affine_map()
    }

    fn print<'a>(printer: &mut Printer<'_>, map: AffineMapAttr<'a>) {
        printer.affine_map(map);
    }
}

impl TransposeOp<'_> {
    /// For each dimension of the result, that of the source.
    pub(super) fn source_dims(self) -> Vec<usize> {
        self.permutation().results().filter_map(AffineExpr::as_dim).collect()
    }
}

impl Verify for TransposeOp<'_> {
    fn verify(self) -> Result {
        let (from, to, map) = (self.in_type(), self.result_type(), self.permutation());
        self.require(map.is_permutation(), "expected a permutation map")?;
        self.require(
            map.num_dims() == from.rank(),
            "expected a permutation map of same rank as the input",
        )?;
        let (Some(source), Some(given)) = (Layout::of(from), Layout::of(to)) else { return Ok(()) };
        let wanted = source.picked(&self.source_dims()).to_plain_type(from)?;
        self.require(
            given.to_plain_type(to)? == wanted,
            format_args!("result type '{to}' is not equivalent to the canonical transposed input type '{wanted}'"),
        )
    }
}

impl Canonicalize for TransposeOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        let context = rewriter.context();
        let Some(view) = rewriter.get(op) else { return Ok(()) };
        let source = view.r#in();
        if view.permutation().is_identity() && source.ty() == view.result().ty() {
            let source = source.id();
            return rewriter.replace_op(op, &[source]);
        }
        let Some(inner) = source.defined_by::<TransposeOp>().filter(|inner| inner.r#in() != source)
        else {
            return Ok(());
        };
        let (dims, original) = (pick(&inner.source_dims(), &view.source_dims()), inner.r#in().id());
        let map = AffineMapAttr::get(
            context,
            dims.len(),
            0,
            dims.iter().map(|&dim| AffineExpr::dim(context, dim)),
        )?;
        Self::set_permutation(rewriter, op, map)?;
        Self::set_in(rewriter, op, original)
    }
}
