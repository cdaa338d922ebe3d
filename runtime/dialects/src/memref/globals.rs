//! The hooks of `memref.global` and `memref.get_global`.

use opsmith_ir::hooks::{Verify, VerifySymbolUses};
use opsmith_ir::{
    Attr, ElementsAttr, MemRefType, Parser, Printer, RankedTensorType, Result, SymbolTables,
    UnitAttr,
};

use super::{ContentsDirective, GetGlobalOp, GlobalOp, MemrefDialect};

const NOT_STATIC: &str = "type should be static shaped memref, but got";
const NOT_ELEMENTS: &str = "initial value should be a unit or elements attribute";

impl ContentsDirective for MemrefDialect {
    fn parse<'a>(parser: &mut Parser<'a>) -> Result<(MemRefType<'a>, Option<Attr<'a>>)> {
        let (context, name, written) = (parser.context(), parser.name_position(), parser.ty()?);
        let Some(ty) = written.cast::<MemRefType>().filter(|ty| ty.has_static_shape()) else {
            return Err(parser.error_at(name, format!("{NOT_STATIC} '{written}'")));
        };
        if !parser.eat("=") {
            return Ok((ty, None));
        }
        if parser.eat("uninitialized") {
            return Ok((ty, Some(*UnitAttr::get(context))));
        }
        let tensor = RankedTensorType::get(context, ty.shape(), ty.element_type())?;
        let value = parser.attr_of_type(Some(tensor.id()))?;
        if !value.is::<ElementsAttr>() {
            return Err(parser.error_at(name, NOT_ELEMENTS));
        }
        Ok((ty, Some(value)))
    }

    fn print<'a>(printer: &mut Printer<'_>, ty: MemRefType<'a>, value: Option<Attr<'a>>) {
        printer.ty(ty);
        match value {
            Some(value) if value.is::<UnitAttr>() => _ = printer.text(" = uninitialized"),
            Some(value) => _ = printer.text(" = ").attr_without_type(value),
            None => {}
        }
    }
}

impl Verify for GlobalOp<'_> {
    fn verify(self) -> Result {
        let ty = self.r#type();
        self.require(ty.has_static_shape(), format_args!("{NOT_STATIC} '{ty}'"))?;
        let Some(value) = self.initial_value().filter(|value| !value.is::<UnitAttr>()) else {
            return Ok(());
        };
        let Some(given) = value.cast().map(ElementsAttr::ty) else {
            return Err(self.error(format!("{NOT_ELEMENTS}, but got {value}")));
        };
        let (element, given_element) = (ty.element_type(), given.element_type());
        self.require(
            element == given_element,
            format_args!("initial value element expected to be of type '{element}', but was of type '{given_element}'"),
        )?;
        let given = given.shape().unwrap_or_default();
        if given == ty.shape() {
            return Ok(());
        }
        let list = |shape: &[i64]| shape.iter().map(i64::to_string).collect::<Vec<_>>().join(", ");
        Err(self.error(format!(
            "initial value shape expected to be {} but was {}",
            list(ty.shape()),
            list(given)
        )))
    }
}

impl VerifySymbolUses for GetGlobalOp<'_> {
    fn verify_symbol_uses(self, symbols: &mut SymbolTables) -> Result {
        let (name, ty) = (self.name(), self.result_type());
        let Some(global) = symbols.lookup(*self, name).and_then(|op| op.cast::<GlobalOp>()) else {
            return Err(self.error(format!("'{name}' does not reference a valid global memref")));
        };
        self.require(
            global.r#type() == ty,
            format_args!(
                "result type '{ty}' does not match type '{}' of the global memref @{name}",
                global.r#type()
            ),
        )
    }
}
