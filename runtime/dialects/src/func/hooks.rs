use opsmith_ir::hooks::{
    CustomSyntax, Fold, Folded, MaterializeConstant, ValueNames, Verify, VerifySymbolUses,
};
use opsmith_ir::{
    AttrId, Builder, FlatSymbolRefAttr, FunctionType, Op, OpState, Parser, Printer, Result,
    SymbolTables, Type, TypeId, Value, ValueId,
};

use super::{CallOp, ConstantOp, FuncDialect, FuncOp, ReturnOp};

impl MaterializeConstant for FuncDialect {
    fn materialize_constant(b: &mut Builder<'_, '_>, value: AttrId, ty: TypeId) -> Option<ValueId> {
        let context = b.context();
        let name = context.attr(value).cast::<FlatSymbolRefAttr>()?;
        let ty = context.ty(ty).cast::<FunctionType>()?;
        Some(ConstantOp::build(b, ty, name.value()).ok()?.result())
    }
}

impl CustomSyntax for FuncOp<'_> {
    fn parse(parser: &mut Parser<'_>, state: &mut OpState) -> Result {
        parser.function(state)
    }

    fn print(self, printer: &mut Printer<'_>) {
        printer.function(*self);
    }
}

impl Verify for ReturnOp<'_> {
    fn verify(self) -> Result {
        let Some(function) = self.parent_op().and_then(Op::cast::<FuncOp>) else { return Ok(()) };
        let (found, wanted) = (self.operands(), function.function_type().results());
        if found.len() != wanted.len() {
            return Err(self.error(format!(
                "has {} operands, but enclosing function (@{}) returns {}",
                found.len(),
                function.sym_name(),
                wanted.len()
            )));
        }
        match first_difference(found.types(), wanted) {
            Some((index, found, wanted)) => Err(self.plain_error(format!(
                "type of return operand {index} ('{found}') doesn't match function result type \
                 ('{wanted}') in function @{}",
                function.sym_name()
            ))),
            None => Ok(()),
        }
    }
}

impl VerifySymbolUses for CallOp<'_> {
    fn verify_symbol_uses(self, symbols: &mut SymbolTables) -> Result {
        let name = self.callee();
        let Some(callee) = symbols.lookup(*self, name).and_then(Op::cast::<FuncOp>) else {
            return Err(self.error(format!("'{name}' does not reference a valid function")));
        };
        let signature = callee.function_type();
        if self.operands().len() != signature.inputs().len() {
            return Err(self.error("incorrect number of operands for callee"));
        }
        if let Some((index, found, wanted)) =
            first_difference(self.operands().types(), signature.inputs())
        {
            return Err(self.error(format!(
                "operand type mismatch: expected operand type '{wanted}', but provided '{found}' \
                 for operand number {index}"
            )));
        }
        if self.results().len() != signature.results().len() {
            return Err(self.error("incorrect number of results for callee"));
        }
        match first_difference(self.results().types(), signature.results()) {
            Some((index, ..)) => Err(self
                .error(format!("result type mismatch at index {index}"))
                .note(format!("      op result types: {}", quoted(self.results().types())))
                .note(format!("function result types: {}", quoted(signature.results().iter())))),
            None => Ok(()),
        }
    }
}

impl VerifySymbolUses for ConstantOp<'_> {
    fn verify_symbol_uses(self, symbols: &mut SymbolTables) -> Result {
        let name = self.value();
        let Some(function) = symbols.lookup(*self, name).and_then(Op::cast::<FuncOp>) else {
            return Err(self.error(format!("reference to undefined function '{name}'")));
        };
        if self.result().ty() != function.function_type() {
            return Err(self.error("reference to function with mismatched type"));
        }
        Ok(())
    }
}

impl Fold for ConstantOp<'_> {
    fn fold(self) -> Option<Folded> {
        self.attr("value").map(Folded::from)
    }
}

impl ValueNames for ConstantOp<'_> {
    fn value_names(self, name: &mut dyn FnMut(Value<'_>, &str)) {
        name(self.result(), "f");
    }
}

/// The first place where two lists differ, and the type that each has there.
fn first_difference<'a>(
    found: impl Iterator<Item = Type<'a>>,
    wanted: impl IntoIterator<Item = Type<'a>>,
) -> Option<(usize, Type<'a>, Type<'a>)> {
    let mut pairs = found.zip(wanted).enumerate();
    pairs.find_map(|(index, (found, wanted))| (found != wanted).then_some((index, found, wanted)))
}

fn quoted<'a>(types: impl Iterator<Item = Type<'a>>) -> String {
    types.map(|ty| format!("'{ty}'")).collect::<Vec<_>>().join(", ")
}
