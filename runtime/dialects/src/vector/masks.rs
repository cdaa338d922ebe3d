//! `constant_mask` and `create_mask`, and what is known about a mask.

use opsmith_ir::hooks::{Canonicalize, Fold, Folded, Verify};
use opsmith_ir::{Attr, BoolAttr, Id, Result, Rewriter, Type, Value, VectorType};

use super::constants::{dense, filled_mask, known_index};
use super::dim::{Dim, UNIT};
use super::positions::Index;
use super::window::{Window, dims};
use super::{ConstantMaskOp, CreateMaskOp, VectorScaleOp};
use crate::arith::MulIOp;
use crate::terms::{Term, apply};

/// How many of the first indices of a dimension are set.
#[derive(Clone, Copy, PartialEq)]
enum Bound<'a> {
    None,
    /// More than none, and less than all.
    Some(i64),
    All,
    Unknown(Value<'a>),
}

impl<'a> Bound<'a> {
    fn known(count: i64, Dim { size, scalable }: Dim) -> Self {
        match count {
            ..=0 => Self::None,
            _ if count >= size && !scalable => Self::All,
            _ => Self::Some(count),
        }
    }

    fn of(count: Value<'a>, dim: Dim) -> Self {
        match (known_index(count), multiple_of_vscale(count)) {
            (Some(count), _) => Self::known(count, dim),
            (_, Some(factor)) if factor >= dim.size => Self::All,
            _ => Self::Unknown(count),
        }
    }
}

fn multiple_of_vscale(value: Value<'_>) -> Option<i64> {
    let is_vscale = |value: Value<'_>| value.defined_by::<VectorScaleOp>().is_some();
    match value.defined_by::<MulIOp>() {
        Some(product) if is_vscale(product.lhs()) => known_index(product.rhs()),
        Some(product) if is_vscale(product.rhs()) => known_index(product.lhs()),
        _ => is_vscale(value).then_some(1),
    }
}

/// A mask that is set in a box at the origin.
pub(super) struct Mask<'a> {
    ty: Type<'a>,
    /// One for each dimension, and one for rank 0. Each has the operand that states it, if any.
    bounds: Vec<(Bound<'a>, Option<Value<'a>>)>,
}

fn mask_dims(ty: Type<'_>) -> Vec<Dim> {
    Some(dims(ty)).filter(|dims| !dims.is_empty()).unwrap_or_else(|| vec![UNIT])
}

impl<'a> Mask<'a> {
    pub(super) fn of(value: Value<'a>) -> Option<Self> {
        let (op, ty) = (value.defining_op()?, value.ty());
        let bounds = if let Some(op) = op.cast::<ConstantMaskOp>() {
            // Here the size of a scalable dimension stands for all of it.
            let bound = |(&count, dim): (_, Dim)| (Bound::known(count, Dim::fixed(dim.size)), None);
            op.mask_dim_sizes().iter().zip(mask_dims(ty)).map(bound).collect()
        } else {
            let counts = op.cast::<CreateMaskOp>()?.operands().iter().zip(mask_dims(ty));
            counts.map(|(count, dim)| (Bound::of(count, dim), Some(count))).collect()
        };
        Some(Self { ty, bounds })
    }

    /// Whether all lanes of any mask are known to be set, or all to be clear.
    pub(super) fn uniform(value: Value<'_>) -> Option<bool> {
        match dense(value) {
            Some(constant) => Some(constant.splat_value()?.cast::<BoolAttr>()?.value()),
            None => Mask::of(value)?.fill(),
        }
    }

    fn fill(&self) -> Option<bool> {
        if self.bounds.iter().any(|bound| bound.0 == Bound::None) {
            return Some(false);
        }
        self.bounds.iter().all(|bound| bound.0 == Bound::All).then_some(true)
    }

    pub(super) fn constant(&self) -> Option<Attr<'a>> {
        filled_mask(self.ty, self.fill()?)
    }

    /// What a window on this mask shows, if that is a box again.
    pub(super) fn seen_through(&self, window: &Window<'a>) -> Option<Self> {
        let start = |dim| window.origin.get(dim).copied().unwrap_or(Index::Static(0));
        let shifted = |(dim, &(bound, operand)): (usize, &(Bound<'a>, Option<Value<'a>>))| match (
            bound,
            start(dim),
        ) {
            (Bound::Some(count), Index::Static(start)) => Some((
                Bound::known(count - start, window.extent(dim)),
                operand.filter(|_| start == 0),
            )),
            (Bound::None | Bound::All, _) | (_, Index::Static(0)) => Some((bound, operand)),
            _ => None,
        };
        let parts: Vec<_> = self.bounds.iter().enumerate().map(shifted).collect();
        let (all, mut bounds) = ((Bound::All, None), Vec::new());
        if parts.iter().flatten().any(|part| part.0 == Bound::None) {
            return Some(Self { ty: window.ty, bounds: vec![(Bound::None, None)] });
        }
        // A unit dimension of the window can carry the bound of one that it cuts down to an index.
        let mut cut = (0..parts.len()).filter(|&dim| {
            !window.axes.contains(&Some(dim)) && parts[dim].is_none_or(|part| part.0 != Bound::All)
        });
        for (axis, dim) in window.axes.iter().zip(dims(window.ty)) {
            let source_dim = if axis.is_none() && dim == UNIT { cut.next() } else { *axis };
            bounds.push(source_dim.map_or(Some(all), |dim| parts[dim])?);
        }
        cut.next().is_none().then_some(Self { ty: window.ty, bounds })
    }

    fn constant_sizes(&self) -> Option<Vec<i64>> {
        let size = |(bound, Dim { size, scalable }): (&(Bound<'_>, _), Dim)| match bound.0 {
            Bound::All => Some(size),
            Bound::Some(count) if !scalable => Some(count),
            _ => None,
        };
        self.bounds.iter().zip(mask_dims(self.ty)).map(size).collect()
    }

    /// The op that makes it, unless that needs an operand which does not exist.
    pub(super) fn into_term(self) -> Option<Term> {
        if let Some(constant) = self.constant() {
            return Some(constant.into());
        }
        let ty = self.ty.cast::<VectorType>()?.id();
        if let Some(sizes) = self.constant_sizes() {
            return Some(Term::op(move |b| Ok(ConstantMaskOp::build(b, ty, &sizes)?.result())));
        }
        let counts: Vec<_> =
            self.bounds.iter().map(|it| it.1.map(Value::id)).collect::<Option<_>>()?;
        Some(Term::op(move |b| Ok(CreateMaskOp::build(b, ty, &counts)?.result())))
    }
}

impl Verify for ConstantMaskOp<'_> {
    fn verify(self) -> Result {
        let (ty, sizes) = (self.result_type(), self.mask_dim_sizes());
        let fault = match (ty.rank(), sizes) {
            (0, [0 | 1]) => None,
            (0, [_]) => Some("mask dim size must be either 0 or 1 for 0-D vectors"),
            (0, _) => Some("array attr must have length 1 for 0-D vectors"),
            (rank, _) if rank != sizes.len() => {
                return Err(self.error("must specify array attr of size equal vector result rank"));
            }
            _ => return check_sizes(ty, sizes).map_err(|fault| self.error(fault)),
        };
        fault.map_or(Ok(()), |fault| Err(self.plain_error(fault)))
    }
}

fn check_sizes(ty: VectorType<'_>, sizes: &[i64]) -> Result<(), &'static str> {
    for (&count, (size, scalable)) in sizes.iter().zip(ty.dims()) {
        if !(0..=size).contains(&count) {
            return Err("array attr of size out of bounds of vector result dimension size");
        }
        if scalable && count != 0 && count != size {
            return Err("only supports 'none set' or 'all set' scalable dimensions");
        }
    }
    if sizes.contains(&0) && sizes.iter().any(|&count| count != 0) {
        return Err(
            "expected all mask dim sizes to be zeros, as a result of conjunction with zero mask dim",
        );
    }
    Ok(())
}

impl Fold for ConstantMaskOp<'_> {
    fn fold(self) -> Option<Folded> {
        Mask::of(self.result())?.constant().map(Folded::from)
    }
}

impl Verify for CreateMaskOp<'_> {
    fn verify(self) -> Result {
        match (self.result_type().rank(), self.operands().len()) {
            (0, 1) => Ok(()),
            (0, _) => Err(self.error("must specify exactly one operand for 0-D create_mask")),
            (rank, count) if rank == count => Ok(()),
            _ => Err(self.error("must specify an operand for each result vector dimension")),
        }
    }
}

impl Canonicalize for CreateMaskOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        apply(op, rewriter, |op| {
            Mask::of(op.result())
                .filter(|it| it.fill().is_some() || it.constant_sizes().is_some())?
                .into_term()
        })
    }
}
