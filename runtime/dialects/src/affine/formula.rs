//! Composes a map with the ops that define its operands.

use opsmith_ir::{
    AffineExpr, AffineKind, AffineMapAttr, AffineOp, Context, Ir, Op, Value, ValueId,
};

use super::range::Range;
use super::scope::Role;
use super::{AppliedMap, ApplyOp, DelinearizeIndexOp};

/// Composing may double an expression at each step, so it stops at this many terms.
pub(super) const MAX_TERMS: usize = 256;

/// How many `affine.apply` ops one look takes in. Canonicalization comes back for the rest.
const MAX_COMPOSED: usize = 64;

/// Results are compared each with each, so only this many are.
pub(super) const MAX_COMPARED: usize = 16;

/// The number of dimensions, symbols and numbers in some expressions, up to just past the limit.
pub(super) fn size<'a>(exprs: impl IntoIterator<Item = AffineExpr<'a>>) -> usize {
    exprs.into_iter().flat_map(AffineExpr::leaves).take(MAX_TERMS + 1).count()
}

/// Expressions over values, each of which has one position.
pub(super) struct Formula<'a> {
    pub(super) context: &'a Context,
    pub(super) results: Vec<AffineExpr<'a>>,
    dims: Vec<Value<'a>>,
    symbols: Vec<Value<'a>>,
    composed: usize,
}

impl<'a> Formula<'a> {
    /// The results of a map, composed and simplified, unless they are too large to work on.
    pub(super) fn of(ir: &'a Ir<'_>, applied: &AppliedMap) -> Option<Self> {
        let (context, dims, symbols) = (ir.context(), Vec::new(), Vec::new());
        let mut formula = Self { context, results: Vec::new(), dims, symbols, composed: 0 };
        formula.results = formula.add(ir, applied)?;
        Some(formula)
    }

    /// The results of one more map, over the same positions.
    pub(super) fn add(
        &mut self,
        ir: &'a Ir<'_>,
        applied: &AppliedMap,
    ) -> Option<Vec<AffineExpr<'a>>> {
        let map = applied.map(self.context);
        let operands: Vec<_> = applied.operands().iter().map(|&it| ir.value(it)).collect();
        let results = self.import(map, &operands, Role::Dim).or_else(|| {
            self.composed = MAX_COMPOSED;
            self.import(map, &operands, Role::Dim)
        })?;
        Some(results.into_iter().map(|result| self.simplified(result)).collect())
    }

    /// The results of a map that stands where only something of `role` may.
    fn import(
        &mut self,
        map: AffineMapAttr<'a>,
        operands: &[Value<'a>],
        role: Role,
    ) -> Option<Vec<AffineExpr<'a>>> {
        if operands.len() != map.num_inputs() || operands.len().max(size(map.results())) > MAX_TERMS
        {
            return None;
        }
        let free_dims = if role == Role::Dim { map.num_dims() } else { 0 };
        let input = |(at, &operand)| self.expr_of(operand, Role::at(at, free_dims));
        let inputs: Vec<_> = operands.iter().enumerate().map(input).collect();
        let (dims, symbols) = inputs.split_at(map.num_dims());
        let results: Vec<_> = map.results().map(|it| it.replace(dims, symbols)).collect();
        (size(results.iter().copied()) <= MAX_TERMS).then_some(results)
    }

    /// What a value is. `role` counts only if it may be neither a dimension nor a symbol.
    pub(super) fn expr_of(&mut self, value: Value<'a>, role: Role) -> AffineExpr<'a> {
        if let Some(number) = value.constant().and_then(|it| it.to_i64()) {
            return AffineExpr::constant(self.context, number);
        }
        if let Some(apply) = value.defined_by::<ApplyOp>().filter(|it| follows_operands(**it))
            && self.composed < MAX_COMPOSED
        {
            self.composed += 1;
            let operands: Vec<_> = apply.map_operands().iter().collect();
            if let Some(&[result]) = self.import(apply.map(), &operands, role).as_deref() {
                return result;
            }
        }
        match Role::of(value).unwrap_or(role) {
            Role::Dim => AffineExpr::dim(self.context, position_in(&mut self.dims, value)),
            Role::Symbol => AffineExpr::symbol(self.context, position_in(&mut self.symbols, value)),
        }
    }

    /// The value that a dimension or a symbol stands for.
    pub(super) fn value_of(&self, input: AffineKind<'_>) -> Option<Value<'a>> {
        match input {
            AffineKind::Dim(position) => self.dims.get(position).copied(),
            AffineKind::Symbol(position) => self.symbols.get(position).copied(),
            _ => None,
        }
    }

    fn simplified(&mut self, expr: AffineExpr<'a>) -> AffineExpr<'a> {
        let expr = self.simplest(expr);
        let inputs = expr.leaves().filter_map(|leaf| self.value_of(leaf));
        let splits: Vec<_> = inputs.filter_map(Value::defined_by::<DelinearizeIndexOp>).collect();
        splits.into_iter().fold(expr, |expr, split| self.rejoined(expr, split).unwrap_or(expr))
    }

    /// `expr` in terms of the index that `split` takes apart, if it only puts that together again.
    fn rejoined(
        &mut self,
        expr: AffineExpr<'a>,
        split: DelinearizeIndexOp<'a>,
    ) -> Option<AffineExpr<'a>> {
        let digits = split.multi_index();
        let last = digits.iter().next_back()?;
        let at_last = expr.leaves().find(|&leaf| self.value_of(leaf) == Some(last))?;
        if !split.dynamic_basis().is_empty()
            || digits.len() > MAX_TERMS
            || !follows_operands(*split)
        {
            return None;
        }
        // The last digit is the index without what the others stand for.
        let role = if matches!(at_last, AffineKind::Dim(_)) { Role::Dim } else { Role::Symbol };
        let (mut rest, mut stride) = (self.expr_of(split.linear_index(), role), 1_i64);
        for (digit, &base) in digits.iter().rev().skip(1).zip(split.static_basis().iter().rev()) {
            stride = stride.checked_mul(base)?;
            rest = rest - self.expr_of(digit, role) * stride;
        }
        let [dims, symbols] =
            self.substitutes(|value, input| if value == last { rest } else { input });
        let joined = Some(expr.replace(&dims, &symbols)).filter(|&it| size([it]) <= MAX_TERMS)?;
        let joined = self.simplest(joined);
        let is_digit = |leaf| self.value_of(leaf).and_then(Value::defining_op) == Some(*split);
        (!joined.leaves().any(is_digit)).then_some(joined)
    }

    /// What `substitute` makes of each dimension and of each symbol, given its value.
    fn substitutes(
        &self,
        substitute: impl Fn(Value<'a>, AffineExpr<'a>) -> AffineExpr<'a>,
    ) -> [Vec<AffineExpr<'a>>; 2] {
        let each = |values: &[Value<'a>], input: fn(&'a Context, usize) -> AffineExpr<'a>| {
            let positions = values.iter().enumerate();
            positions.map(|(at, &value)| substitute(value, input(self.context, at))).collect()
        };
        [each(&self.dims, AffineExpr::dim), each(&self.symbols, AffineExpr::symbol)]
    }

    /// What `lhs - rhs` can be.
    pub(super) fn difference(&self, lhs: AffineExpr<'a>, rhs: AffineExpr<'a>) -> Range {
        self.range(self.simplest(lhs - rhs))
    }

    /// Drops each result that another one matches or beats, for the greatest or else the least.
    pub(super) fn keep_contenders(&mut self, greatest: bool) {
        let beats = |a, b| {
            let (high, low) = if greatest { (a, b) } else { (b, a) };
            self.results.len() <= MAX_COMPARED && self.difference(high, low).is_at_least(0)
        };
        let mut kept = Vec::new();
        for &result in &self.results {
            if !kept.iter().any(|&other| other == result || beats(other, result)) {
                kept.retain(|&other| !beats(result, other));
                kept.push(result);
            }
        }
        self.results = kept;
    }

    /// The results as a map, unless that would not be affine. Operands are in the order in which
    /// they first occur, as they are when subscripts are read.
    pub(super) fn applied(&self) -> Option<AppliedMap> {
        let (mut dims, mut symbols) = (Vec::<ValueId>::new(), Vec::<ValueId>::new());
        for leaf in self.results.iter().flat_map(|result| result.leaves()) {
            let Some(value) = self.value_of(leaf) else { continue };
            let used = if matches!(leaf, AffineKind::Dim(_)) { &mut dims } else { &mut symbols };
            position_in(used, value.id());
        }
        let [new_dims, new_symbols] = self.substitutes(|value, input| {
            let is_value = |&it: &ValueId| it == value.id();
            let renumbered = match input.kind() {
                AffineKind::Dim(_) => {
                    dims.iter().position(is_value).map(|at| AffineExpr::dim(self.context, at))
                }
                _ => {
                    symbols.iter().position(is_value).map(|at| AffineExpr::symbol(self.context, at))
                }
            };
            renumbered.unwrap_or(input)
        });
        let results = self.results.iter().map(|result| result.replace(&new_dims, &new_symbols));
        let map = AffineMapAttr::get(self.context, dims.len(), symbols.len(), results).ok()?;
        if size(map.results()) > MAX_TERMS || !map.results().all(is_affine) {
            return None;
        }
        AppliedMap::new(map, &[dims, symbols].concat()).ok()
    }
}

/// Where an item is in a list, to which it is added if it is new.
pub(super) fn position_in<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|it| *it == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}

/// Whether an op comes after those in its block that it uses. On a cycle in a graph, some op does not.
pub(super) fn follows_operands(op: Op<'_>) -> bool {
    let mut definers = op.operands().iter().filter_map(Value::defining_op);
    op.block().is_none_or(|block| block.is_ordered())
        || definers.all(|it| it.block() != op.block() || it.is_before(op))
}

/// Whether no dimension is multiplied by another, or is a divisor.
fn is_affine(expr: AffineExpr<'_>) -> bool {
    let AffineKind::Binary(op, lhs, rhs) = expr.kind() else { return true };
    let is_allowed = match op {
        AffineOp::Add => true,
        AffineOp::Mul => lhs.is_symbolic() || rhs.is_symbolic(),
        _ => rhs.is_symbolic(),
    };
    is_allowed && is_affine(lhs) && is_affine(rhs)
}
