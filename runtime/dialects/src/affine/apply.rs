//! The hooks of `affine.apply`, `affine.min` and `affine.max`, and of the dialect itself.

use opsmith_ir::hooks::{Canonicalize, CustomSyntax, Fold, Folded, MaterializeConstant, Verify};
use opsmith_ir::{
    AffineKind, AffineMapAttr, AffineOp, AttrId, Builder, Id, IntegerAttr, Ir, Op, OpState, Parser,
    Printer, Result, Rewriter, TypeId, Value, ValueId,
};

use super::formula::{Formula, MAX_COMPARED, follows_operands};
use super::scope::{Role, Scope};
use super::syntax::{op_error, parse_inputs, print_inputs};
use super::{AffineDialect, AppliedMap, ApplyOp, Extreme, MinOp};
use crate::ub::PoisonAttr;

impl MaterializeConstant for AffineDialect {
    fn materialize_constant(b: &mut Builder<'_, '_>, value: AttrId, ty: TypeId) -> Option<ValueId> {
        crate::arith::materialize(b, value, ty)
    }
}

fn print(printer: &mut Printer<'_>, op: Op<'_>, map: AffineMapAttr<'_>) {
    print_inputs(printer.text(" ").attr(map), op.operands(), map.num_dims());
    printer.attr_dict(op, &["map"]);
}

fn check_count(op: Op<'_>, map: AffineMapAttr<'_>) -> Result {
    op.require(
        op.operands().len() == map.num_inputs(),
        "operand count and affine map dimension and symbol count must match",
    )
}

impl ApplyOp<'_> {
    /// Its map with its operands.
    pub fn applied_map(self) -> AppliedMap {
        AppliedMap::held(self.map(), self.map_operands())
    }
}

impl CustomSyntax for ApplyOp<'_> {
    fn parse(parser: &mut Parser<'_>, state: &mut OpState) -> Result {
        let map = parser.attr_as::<AffineMapAttr>()?;
        state.set_attr(parser.context(), "map", map);
        let counts = parse_inputs(parser, state)?;
        parser.attr_dict(state)?;
        if counts != (map.num_dims(), map.num_symbols()) {
            return Err(op_error(parser, "dimension or symbol index mismatch"));
        }
        state.result_types.extend(map.results().map(|_| TypeId::INDEX));
        Ok(())
    }

    fn print(self, printer: &mut Printer<'_>) {
        print(printer, *self, self.map());
    }
}

/// Whether a symbol of a map would be given what can only be a dimension.
fn takes_dim_as_symbol<'a>(ir: &'a Ir<'_>, scope: Scope<'a>, applied: &AppliedMap) -> bool {
    let symbols = applied.operands().iter().skip(applied.map(ir.context()).num_dims());
    let mut symbols = symbols.map(|&symbol| ir.value(symbol));
    symbols.any(|symbol| !scope.admits(symbol, Role::Symbol) && scope.admits(symbol, Role::Dim))
}

impl Verify for ApplyOp<'_> {
    fn verify(self) -> Result {
        check_count(*self, self.map())?;
        self.require(self.map().num_results() == 1, "mapping must produce one value")?;
        if takes_dim_as_symbol(self.ir(), Scope::around(*self), &self.applied_map()) {
            return Err(self.plain_error("dimensional operand cannot be used as a symbol"));
        }
        Ok(())
    }
}

impl Fold for ApplyOp<'_> {
    fn fold(self) -> Option<Folded> {
        let position = match self.map().result(0)?.kind() {
            AffineKind::Dim(position) => position,
            AffineKind::Symbol(position) => self.map().num_dims() + position,
            AffineKind::Binary(
                AffineOp::Mod | AffineOp::FloorDiv | AffineOp::CeilDiv,
                _,
                divisor,
            ) if divisor.as_constant() == Some(0) => {
                return Some(PoisonAttr::get(self.context()).into());
            }
            _ => {
                let result = *self.applied_map().evaluate(self.ir())?.first()?;
                return Some(IntegerAttr::index(self.context(), result).into());
            }
        };
        self.map_operands().get(position).map(Folded::from)
    }
}

impl Canonicalize for ApplyOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        let Some(old) = rewriter.get(op).map(ApplyOp::applied_map) else { return Ok(()) };
        let new = old.composed(rewriter);
        // Another rewrite has left a product of dimensions, which only `min` and `max` may take.
        if takes_dim_as_symbol(rewriter, Scope::around(rewriter.op(op)), &new) {
            let b = rewriter.builder();
            let same = MinOp::build(b, new.map(b.context()), new.operands())?.result();
            return b.replace_op(op, &[same]);
        }
        old.replace(rewriter, op.into(), ("map", 0), &new)
    }
}

impl<'a> Extreme<'a> {
    fn map(self) -> Option<AffineMapAttr<'a>> {
        self.attr("map")?.cast()
    }

    fn applied_map(self) -> Option<AppliedMap> {
        Some(AppliedMap::held(self.map()?, self.operands()))
    }
}

impl CustomSyntax for Extreme<'_> {
    fn parse(parser: &mut Parser<'_>, state: &mut OpState) -> Result {
        let map = parser.attr_as::<AffineMapAttr>()?;
        state.set_attr(parser.context(), "map", map);
        state.result_types.push(TypeId::INDEX);
        parse_inputs(parser, state)?;
        parser.attr_dict(state)
    }

    fn print(self, printer: &mut Printer<'_>) {
        if let Some(map) = self.map() {
            print(printer, *self, map);
        }
    }
}

impl Verify for Extreme<'_> {
    fn verify(self) -> Result {
        let map = self.map().ok_or_else(|| self.error("requires attribute 'map'"))?;
        check_count(*self, map)?;
        self.require(map.num_results() > 0, "affine map expect at least one result")
    }
}

impl Fold for Extreme<'_> {
    fn fold(self) -> Option<Folded> {
        let results = self.applied_map()?.evaluate(self.ir())?.into_iter();
        let picked = if self.picks_greatest() { results.max() } else { results.min() };
        Some(IntegerAttr::index(self.context(), picked?).into())
    }
}

/// In place of each result that an op of the same kind picks, puts all that it picks from.
fn merge_nested(formula: &mut Formula<'_>, greatest: bool) {
    let mut count = formula.results.len();
    for result in std::mem::take(&mut formula.results) {
        let inner = formula.value_of(result.kind()).and_then(Value::defined_by::<Extreme>);
        let inner = inner.filter(|it| it.picks_greatest() == greatest && follows_operands(**it));
        let merged = inner.and_then(|inner| formula.add(inner.ir(), &inner.applied_map()?));
        match merged.filter(|merged| count + merged.len() <= MAX_COMPARED) {
            Some(merged) => {
                count += merged.len();
                formula.results.extend(merged);
            }
            None => formula.results.push(result),
        }
    }
}

impl Canonicalize for Extreme<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        let Some(view) = rewriter.get(op) else { return Ok(()) };
        let (Some(old), greatest) = (view.applied_map(), view.picks_greatest()) else {
            return Ok(());
        };
        let new = old.refined(rewriter, |formula| {
            merge_nested(formula, greatest);
            formula.keep_contenders(greatest);
        });
        let map = new.map(rewriter.context());
        if map.num_results() == 1 && !takes_dim_as_symbol(rewriter, Scope::around(*view), &new) {
            let only = ApplyOp::build(rewriter, map, new.operands())?.result();
            return rewriter.replace_op(op, &[only]);
        }
        old.replace(rewriter, op.into(), ("map", 0), &new)
    }
}
