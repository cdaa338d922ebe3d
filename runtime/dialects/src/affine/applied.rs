//! A map with its operands.

use opsmith_ir::{
    AffineExpr, AffineMapAttr, AttrId, Context, Diagnostic, Ir, OpId, Result, ValueId, Values,
};

use super::formula::Formula;

/// An affine map, and a value for each of its dimensions and then for each of its symbols.
///
/// Like an id, it borrows nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AppliedMap {
    map: AttrId,
    operands: Vec<ValueId>,
}

impl AppliedMap {
    /// Pairs a map with as many operands as it takes.
    pub fn new(map: AffineMapAttr<'_>, operands: &[ValueId]) -> Result<Self> {
        if operands.len() != map.num_inputs() {
            let (wanted, given) = (map.num_inputs(), operands.len());
            return Err(Diagnostic::error(format!("{map} takes {wanted} operands, not {given}")));
        }
        Ok(Self { map: map.into(), operands: operands.to_vec() })
    }

    /// What an op holds. Its verifier sees to the count.
    pub(super) fn held(map: AffineMapAttr<'_>, operands: Values<'_>) -> Self {
        Self { map: map.into(), operands: operands.ids().to_vec() }
    }

    /// One result, which is a number.
    pub fn constant(context: &Context, value: i64) -> Self {
        Self::single(context, AffineExpr::constant(context, value), Vec::new())
    }

    /// One result, which is a symbol.
    pub fn symbol(context: &Context, value: ValueId) -> Self {
        Self::single(context, AffineExpr::symbol(context, 0), vec![value])
    }

    fn single<'c>(context: &'c Context, result: AffineExpr<'c>, symbols: Vec<ValueId>) -> Self {
        let map = AffineMapAttr::get(context, 0, symbols.len(), [result]);
        Self { map: map.expect("the result has no other input").into(), operands: symbols }
    }

    /// A result for each of these dimensions.
    pub fn identity(context: &Context, dims: &[ValueId]) -> Self {
        Self { map: AffineMapAttr::identity(context, dims.len()).into(), operands: dims.to_vec() }
    }

    /// The map.
    pub fn map<'c>(&self, context: &'c Context) -> AffineMapAttr<'c> {
        context.attr(self.map).cast().expect("it was made of a map of this context")
    }

    /// The dimensions, and then the symbols.
    pub fn operands(&self) -> &[ValueId] {
        &self.operands
    }

    /// The same results, simplified. Constants and the maps of `affine.apply` ops take the place of
    /// the operands that they define, and no operand is repeated or unused.
    ///
    /// It stops short of expressions with more than 256 terms.
    pub fn composed(&self, ir: &Ir<'_>) -> Self {
        self.refined(ir, |_| {})
    }

    /// What [`composed`](Self::composed) gives, after `refine` has had a look.
    pub(super) fn refined(&self, ir: &Ir<'_>, refine: impl FnOnce(&mut Formula<'_>)) -> Self {
        let refined = Formula::of(ir, self).and_then(|mut formula| {
            refine(&mut formula);
            formula.applied()
        });
        refined.unwrap_or_else(|| self.clone())
    }

    /// The results, if all operands are constants and every step is defined.
    pub(super) fn evaluate(&self, ir: &Ir<'_>) -> Option<Vec<i64>> {
        let known = |&operand: &ValueId| ir.value(operand).constant()?.to_i64();
        let inputs: Vec<i64> = self.operands.iter().map(known).collect::<Option<_>>()?;
        let map = self.map(ir.context());
        let (dims, symbols) = inputs.split_at_checked(map.num_dims())?;
        map.results().map(|result| result.evaluate(dims, symbols)).collect()
    }

    /// Puts `new` in the place of this in an op that has no segment sizes, unless it is the same.
    /// The map is in the attribute `name`, and its operands start at `first`.
    pub(super) fn replace(
        &self,
        ir: &mut Ir<'_>,
        op: OpId,
        (name, first): (&str, usize),
        new: &Self,
    ) -> Result {
        if self == new {
            return Ok(());
        }
        let mut operands = ir.op(op).operands().ids().to_vec();
        operands.splice(first..first + self.operands.len(), new.operands.iter().copied());
        ir.set_attr(op, name, new.map);
        ir.set_operands(op, &operands)
    }
}
