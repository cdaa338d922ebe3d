//! The hand-written parts of the dialect.

use opsmith_ir::hooks::*;
use opsmith_ir::*;

use super::*;

impl Verify for SpanAttr<'_> {
    fn verify(self) -> Result {
        if self.low() > self.high() {
            return Err(Diagnostic::error("the span runs backwards"));
        }
        Ok(())
    }
}

impl AttrSyntax for SpanAttr<'_> {
    fn parse(parser: &mut Parser<'_>, _ty: Option<TypeId>) -> Result<AttrId> {
        parser.expect("<")?;
        let start = parser.position();
        let low = parser.integer()?;
        parser.expect("to")?;
        let high = parser.integer()?;
        parser.expect(">")?;
        let span = SpanAttr::get(parser.context(), low, high);
        Ok(span.map_err(|error| parser.locate(start, error))?.id())
    }
    fn print(self, printer: &mut Printer<'_>) {
        write!(printer, "<{} to {}>", self.low(), self.high());
    }
}

impl Fold for NumberOp<'_> {
    fn fold(self) -> Option<Folded> {
        Some(IntegerAttr::i32(self.context(), self.value()).into())
    }
}

impl ValueNames for NumberOp<'_> {
    fn value_names(self, name: &mut dyn FnMut(Value<'_>, &str)) {
        name(self.result(), &format!("number{}", self.value()));
    }
}

impl Fold for PlusOp<'_> {
    fn fold(self) -> Option<Folded> {
        let rhs = self.rhs().constant()?.to_i64()?;
        if rhs == 0 {
            return Some(Folded::Value(self.lhs().id()));
        }
        let lhs = self.lhs().defined_by::<NumberOp>()?.value();
        let sum = IntegerAttr::i32(self.context(), lhs.wrapping_add(rhs as i32));
        Some(Folded::Constant(sum.id()))
    }
}

impl CustomSyntax for PlusOp<'_> {
    fn parse(parser: &mut Parser<'_>, state: &mut OpState) -> Result {
        let lhs = parser.operand()?;
        parser.expect("+")?;
        let rhs = parser.operand()?;
        parser.attr_dict(state)?;
        state.operands.push(parser.resolve(lhs, TypeId::I32)?);
        state.operands.push(parser.resolve(rhs, TypeId::I32)?);
        state.result_types.push(TypeId::I32);
        Ok(())
    }
    fn print(self, printer: &mut Printer<'_>) {
        printer.text(" ").value(self.lhs()).text(" + ").value(self.rhs()).attr_dict(*self, &[]);
    }
}

impl Canonicalize for TwiceOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        let Some(twice) = rewriter.get(op) else { return Ok(()) };
        let input = twice.input().id();
        let sum = PlusOp::build(rewriter, input, input)?.result();
        rewriter.replace_op(op, &[sum])
    }
}

impl CastTypes for BitsOp<'_> {
    fn can_cast(inputs: &[Type<'_>], outputs: &[Type<'_>]) -> bool {
        matches!((inputs, outputs), ([from], [to]) if from.bit_width() == to.bit_width())
    }
}

impl VerifySymbolUses for PeekOp<'_> {
    fn verify_symbol_uses(self, symbols: &mut SymbolTables) -> Result {
        let scope = symbols.lookup(*self, self.scope());
        self.require(scope.is_some_and(|op| op.is::<crate::kit::ScopeOp>()), "names no scope")
    }
}

impl MemoryEffects for PeekOp<'_> {
    fn memory_effects(self) -> &'static [Effect] {
        if self.volatile() { &[Effect::Read, Effect::Write] } else { &[Effect::Read] }
    }
}

impl Branch for GotoOp<'_> {
    fn successor_operands(&self, _successor: usize) -> Values<'_> {
        self.values()
    }
}

impl VerifyRegions for OnceOp<'_> {
    fn verify_regions(self) -> Result {
        let end = self.body().ops().last();
        self.require(end.is_some_and(|end| end.is::<GiveOp>()), "must end in flow.give")
    }
}

impl RegionBranch for OnceOp<'_> {
    fn edges(&self) -> Vec<Edge<'_>> {
        let none = self.values().slice(..0);
        let body = Some(self.body());
        let entry = Edge { from: **self, values: none, to: body, inputs: self.body().arguments() };
        Edge::leaving(self.body(), None, self.values()).chain([entry]).collect()
    }
}

#[allow(unused_variables)]
impl<'a> crate::kit::Cost<'a> for PlusOp<'a> {
    fn cost(&self) -> u32 {
        1
    }
}

impl MaterializeConstant for FlowDialect {
    fn materialize_constant(
        builder: &mut Builder<'_, '_>,
        value: AttrId,
        _ty: TypeId,
    ) -> Option<ValueId> {
        let value = builder.context().attr(value).to_i64()?;
        Some(NumberOp::build(builder, value as i32).ok()?.result())
    }
}

impl VerifyAttributes for FlowDialect {
    fn verify_attribute(op: Op<'_>, name: &str, value: Attr<'_>) -> Result {
        op.require(name == "flow.span" && value.is::<SpanAttr>(), "has an unknown flow attribute")
    }
}
