//! `reduction`, `multi_reduction` and `scan`.

use opsmith_ir::hooks::{Canonicalize, Verify};
use opsmith_ir::{Builder, FloatType, Id, Result, Rewriter, Type, Value, ValueId, VectorType};

use super::dim::{Dim, UNIT};
use super::masking::is_masked;
use super::positions::Index;
use super::simplify::{extract, reshaped};
use super::{CombiningKind, MultiDimReductionOp, ReductionOp, ScanOp};
use crate::arith::{self, FastMathFlags};
use crate::terms::{Term, apply};

impl CombiningKind {
    /// Whether it can combine elements of a type.
    pub(super) fn applies_to(self, element: Type<'_>) -> bool {
        match self {
            Self::Add | Self::Mul => element.is_number(),
            Self::MinNumF | Self::MaxNumF | Self::MinimumF | Self::MaximumF => {
                element.is::<FloatType>()
            }
            _ => element.is_int_or_index(),
        }
    }

    /// Builds the `arith` op that combines two values.
    fn build(
        self,
        b: &mut Builder<'_, '_>,
        (lhs, rhs): (ValueId, ValueId),
        flags: FastMathFlags,
    ) -> Result<ValueId> {
        macro_rules! int {
            ($op:ident) => {
                arith::$op::build(b, lhs, rhs)?.result()
            };
        }
        macro_rules! float {
            ($op:ident) => {
                arith::$op::builder(lhs, rhs).fastmath(flags).build(b)?.result()
            };
        }
        let is_float = b.value(lhs).ty().scalar_type().is::<FloatType>();
        Ok(match self {
            Self::Add if is_float => float!(AddFOp),
            Self::Mul if is_float => float!(MulFOp),
            Self::Add => int!(AddIOp),
            Self::Mul => int!(MulIOp),
            Self::MinUi => int!(MinUIOp),
            Self::MinSi => int!(MinSIOp),
            Self::MaxUi => int!(MaxUIOp),
            Self::MaxSi => int!(MaxSIOp),
            Self::And => int!(AndIOp),
            Self::Or => int!(OrIOp),
            Self::Xor => int!(XOrIOp),
            Self::MinNumF => float!(MinNumFOp),
            Self::MaxNumF => float!(MaxNumFOp),
            Self::MinimumF => float!(MinimumFOp),
            Self::MaximumF => float!(MaximumFOp),
        })
    }

    /// A term combined with an accumulator, if `arith` has an op for that.
    fn accumulate(self, term: Term, acc: Value<'_>, flags: FastMathFlags) -> Option<Term> {
        let element = acc.ty().scalar_type();
        let has_sign =
            element.is_int_or_index() && !element.is_index() && !element.is_signless_integer();
        let acc = acc.id();
        (self.applies_to(element) && !has_sign).then(|| {
            Term::op(move |b| {
                let value = term.build(b)?;
                self.build(b, (value, acc), flags)
            })
        })
    }
}

impl Verify for ReductionOp<'_> {
    fn verify(self) -> Result {
        let (rank, kind, element) = (self.vector_type().rank(), self.kind(), self.dest().ty());
        if rank > 1 {
            return Err(self.error(format!("unsupported reduction rank: {rank}")));
        }
        if !kind.applies_to(element) {
            return Err(
                self.error(format!("unsupported reduction type ''{element}'' for kind '{kind}'"))
            );
        }
        Ok(())
    }
}

impl MultiDimReductionOp<'_> {
    /// The dimensions of the source that are reduced, or else those that are kept.
    fn dims(self, reduced: bool) -> impl Iterator<Item = Dim> {
        let mut listed = self.reduction_dims().to_vec();
        listed.sort_unstable();
        let dims = Dim::all(self.source_type()).zip(0..);
        dims.filter(move |(_, dim)| listed.binary_search(dim).is_ok() == reduced).map(|it| it.0)
    }
}

impl Verify for MultiDimReductionOp<'_> {
    fn verify(self) -> Result {
        let (source, dest) = (self.source_type(), self.dest().ty());
        let fits = match dest.cast::<VectorType>() {
            Some(dest) => dest.rank() > 0 && Dim::all(dest).eq(self.dims(false)),
            None => dest == source.element_type() && self.dims(false).next().is_none(),
        };
        if !fits {
            let message =
                format!("destination type '{dest}' is incompatible with source type '{source}'");
            return Err(self.error(message));
        }
        Ok(())
    }
}

fn only_element(vector: Value<'_>, ty: VectorType<'_>) -> Term {
    extract(vector, &vec![Index::Static(0); ty.rank()])
}

// Reducing a single element only combines it with the accumulator.
impl Canonicalize for ReductionOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        apply(op, rewriter, |op| {
            if is_masked(*op) || Dim::all(op.vector_type()).any(|dim| dim != UNIT) {
                return None;
            }
            let element = only_element(op.vector(), op.vector_type());
            match op.acc() {
                Some(acc) => op.kind().accumulate(element, acc, op.fastmath()),
                None => Some(element),
            }
        })
    }
}

impl Canonicalize for MultiDimReductionOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        apply(op, rewriter, |op| {
            if is_masked(*op) || op.dims(true).any(|dim| dim != UNIT) {
                return None;
            }
            let lanes = match op.dest().ty() {
                ty if ty.is::<VectorType>() => reshaped(op.source(), ty),
                _ => only_element(op.source(), op.source_type()),
            };
            op.kind().accumulate(lanes, op.acc(), FastMathFlags::default())
        })
    }
}

impl Verify for ScanOp<'_> {
    fn verify(self) -> Result {
        let (source, initial) = (self.source_type(), self.initial_value_type());
        let (dim, rank, kind) = (self.reduction_dim(), source.rank(), self.kind());
        let others = source.shape().iter().zip(0..).filter(|&(_, other)| other != dim);
        let fault = if dim >= rank as i64 {
            format!("reduction dimension {dim} has to be less than {rank}")
        } else if initial.rank() != rank - 1 {
            format!("initial value rank {} has to be equal to {}", initial.rank(), rank - 1)
        } else if !others.map(|(size, _)| size).eq(initial.shape()) {
            "incompatible input/initial value shapes".into()
        } else if !kind.applies_to(source.element_type()) {
            format!("unsupported reduction type '{}' for kind '{kind}'", source.element_type())
        } else {
            return Ok(());
        };
        Err(self.error(fault))
    }
}
