//! Affine maps and integer sets.

use smallvec::SmallVec;

use super::{AffineExpr, AffineKind, ExprId};
use crate::base::{Diagnostic, Result};
use crate::context::Context;
use crate::interned::attrs::AttrData;
use crate::interned::views::attr_view;
use crate::interned::{Attr, AttrId};

#[derive(PartialEq, Eq, Hash)]
pub(crate) struct AffineMap {
    dims: u32,
    symbols: u32,
    results: SmallVec<[ExprId; 4]>,
}

#[derive(PartialEq, Eq, Hash)]
pub(crate) struct IntegerSet {
    dims: u32,
    symbols: u32,
    /// Each expression, and whether it is zero rather than at least zero.
    constraints: Box<[(ExprId, bool)]>,
}

/// The id of an expression that uses only so many dimensions and symbols.
fn within(expr: AffineExpr<'_>, dims: usize, symbols: usize) -> Result<ExprId> {
    let is_outside = |leaf| match leaf {
        AffineKind::Dim(position) => position >= dims,
        AffineKind::Symbol(position) => position >= symbols,
        _ => false,
    };
    if expr.leaves().any(is_outside) {
        let message = format!("'{expr}' needs more than {dims} dimensions and {symbols} symbols");
        return Err(Diagnostic::error(message));
    }
    Ok(expr.id)
}

attr_view! {
    /// `affine_map<(d0, d1)[s0] -> (d0 + s0, d1)>`.
    AffineMapAttr<'a>(&'a AffineMap), AttrData::AffineMap(map) => map
}

impl<'a> AffineMapAttr<'a> {
    /// The map from so many dimensions and symbols to these results.
    pub fn get(
        context: &'a Context,
        dims: usize,
        symbols: usize,
        results: impl IntoIterator<Item = AffineExpr<'a>>,
    ) -> Result<Self> {
        let results = results.into_iter().map(|expr| within(expr, dims, symbols));
        Ok(Self::intern(context, dims, symbols, results.collect::<Result<_>>()?))
    }

    fn intern(
        context: &'a Context,
        dims: usize,
        symbols: usize,
        results: SmallVec<[ExprId; 4]>,
    ) -> Self {
        let map = AffineMap { dims: dims as u32, symbols: symbols as u32, results };
        Self::known(Attr::intern(context, AttrData::AffineMap(map)))
    }

    /// The map that gives its dimensions as they are.
    pub fn identity(context: &'a Context, dims: usize) -> Self {
        Self::minor_identity(context, dims, dims)
    }

    /// The map that gives its last `results` dimensions, or all if it has fewer.
    pub fn minor_identity(context: &'a Context, dims: usize, results: usize) -> Self {
        let kept = dims.saturating_sub(results)..dims;
        Self::intern(context, dims, 0, kept.map(|dim| AffineExpr::dim(context, dim).id).collect())
    }

    /// How many dimensions it takes.
    pub fn num_dims(self) -> usize {
        self.1.dims as usize
    }

    /// How many symbols it takes.
    pub fn num_symbols(self) -> usize {
        self.1.symbols as usize
    }

    /// How many dimensions and symbols it takes in all.
    pub fn num_inputs(self) -> usize {
        self.num_dims() + self.num_symbols()
    }

    /// How many results it gives.
    pub fn num_results(self) -> usize {
        self.1.results.len()
    }

    /// The results.
    pub fn results(
        self,
    ) -> impl DoubleEndedIterator<Item = AffineExpr<'a>> + ExactSizeIterator + Clone {
        self.1.results.iter().map(move |&id| AffineExpr { context: self.context(), id })
    }

    /// The result at an index.
    pub fn result(self, index: usize) -> Option<AffineExpr<'a>> {
        self.1.results.get(index).map(|&id| AffineExpr { context: self.context(), id })
    }

    /// Whether it gives its dimensions as they are.
    pub fn is_identity(self) -> bool {
        self.results().map(AffineExpr::as_dim).eq((0..self.num_dims()).map(Some))
    }

    /// Whether it takes no symbol, and gives its last dimensions as they are.
    pub fn is_minor_identity(self) -> bool {
        let kept = self.num_dims().saturating_sub(self.num_results())..self.num_dims();
        self.num_symbols() == 0 && self.results().map(AffineExpr::as_dim).eq(kept.map(Some))
    }

    /// Whether it takes no symbol, and each result is a dimension that no other result is.
    pub fn is_projected_permutation(self) -> bool {
        let mut seen = vec![false; self.num_dims()];
        let mut is_new = |dim: usize| !std::mem::replace(&mut seen[dim], true);
        self.num_symbols() == 0 && self.results().all(|expr| expr.as_dim().is_some_and(&mut is_new))
    }

    /// Whether it gives its dimensions in some order.
    pub fn is_permutation(self) -> bool {
        self.num_dims() == self.num_results() && self.is_projected_permutation()
    }
}

attr_view! {
    /// `affine_set<(d0)[s0] : (d0 >= 0, s0 - d0 == 0)>`.
    IntegerSetAttr<'a>(&'a IntegerSet), AttrData::IntegerSet(set) => set
}

impl<'a> IntegerSetAttr<'a> {
    /// The set over so many dimensions and symbols with these [`constraints`](Self::constraints).
    pub fn get(
        context: &'a Context,
        dims: usize,
        symbols: usize,
        constraints: impl IntoIterator<Item = (AffineExpr<'a>, bool)>,
    ) -> Result<Self> {
        let constraints = constraints
            .into_iter()
            .map(|(expr, is_equality)| Ok((within(expr, dims, symbols)?, is_equality)))
            .collect::<Result<_>>()?;
        let set = IntegerSet { dims: dims as u32, symbols: symbols as u32, constraints };
        Ok(Self::known(Attr::intern(context, AttrData::IntegerSet(set))))
    }

    /// How many dimensions it has.
    pub fn num_dims(self) -> usize {
        self.1.dims as usize
    }

    /// How many symbols it has.
    pub fn num_symbols(self) -> usize {
        self.1.symbols as usize
    }

    /// Each expression that is at least zero in the set, and whether it is exactly zero.
    pub fn constraints(self) -> impl ExactSizeIterator<Item = (AffineExpr<'a>, bool)> + Clone {
        let context = self.context();
        self.1.constraints.iter().map(move |&(id, equal)| (AffineExpr { context, id }, equal))
    }
}
