//! The hooks of shape functions, their libraries, and the attribute `shape.lib` that names those.

use std::collections::HashSet;

use opsmith_ir::hooks::{CustomSyntax, VerifyAttributes};
use opsmith_ir::spec::Trait;
use opsmith_ir::{
    ArrayAttr, Attr, Op, OpState, Parser, Printer, RegionStyle, Result, SymbolRefAttr, SymbolTables,
};

use super::{FuncOp, FunctionLibraryOp, ShapeDialect};

impl CustomSyntax for FuncOp<'_> {
    fn parse(parser: &mut Parser<'_>, state: &mut OpState) -> Result {
        parser.function(state)
    }

    fn print(self, printer: &mut Printer<'_>) {
        printer.function(*self);
    }
}

impl CustomSyntax for FunctionLibraryOp<'_> {
    fn parse(parser: &mut Parser<'_>, state: &mut OpState) -> Result {
        state.set_attr(parser.context(), "sym_name", parser.symbol_name()?);
        parser.attr_dict_with_keyword(state)?;
        state.regions.push(parser.region(&[])?);
        parser.expect("mapping")?;
        let mapping = parser.attr_as::<opsmith_ir::DictionaryAttr>()?;
        state.set_attr(parser.context(), "mapping", mapping);
        Ok(())
    }

    fn print(self, printer: &mut Printer<'_>) {
        printer.text(" ").symbol_name(self.sym_name());
        printer.attr_dict_with_keyword(*self, &["sym_name", "mapping"]).text(" ");
        printer.region(self.body(), RegionStyle::default().with_empty_block());
        printer.text(" mapping ").attr(self.mapping());
    }
}

impl VerifyAttributes for ShapeDialect {
    fn verify_attribute(op: Op<'_>, name: &str, value: Attr<'_>) -> Result {
        if name != "shape.lib" {
            return Ok(());
        }
        let fail = |message: &str| Err(op.plain_error(message));
        if !op.has_trait(Trait::SymbolTable) {
            return fail("shape.lib attribute may only be on op implementing SymbolTable");
        }
        let mut symbols = SymbolTables::new();
        if let Some(library) = value.cast::<SymbolRefAttr>() {
            return match symbols.resolve(op, library) {
                None => fail(&format!("shape function library {library} not found")),
                Some(found) if found.is::<FunctionLibraryOp>() => Ok(()),
                Some(_) => fail(&format!("{library} required to be shape function library")),
            };
        }
        let Some(libraries) = value.cast::<ArrayAttr>() else {
            return fail(
                "only SymbolRefAttr or array of SymbolRefAttrs allowed as shape.lib attribute",
            );
        };
        let mut mapped = HashSet::new();
        for library in libraries {
            let Some(library) = library.cast::<SymbolRefAttr>() else {
                return fail("only SymbolRefAttr allowed in shape.lib attribute array");
            };
            let Some(found) = symbols.resolve(op, library).and_then(Op::cast::<FunctionLibraryOp>)
            else {
                return fail(&format!("{library} does not refer to FunctionLibraryOp"));
            };
            if let Some((name, _)) =
                found.mapping().iter().find(|(name, _)| !mapped.insert(name.id()))
            {
                return fail(&format!(
                    "only one op to shape mapping allowed, found multiple for `{name}`"
                ));
            }
        }
        Ok(())
    }
}
