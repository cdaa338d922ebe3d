//! The hooks of the dialect itself, of its attribute, and the verifiers of its ops.

use opsmith_ir::hooks::{AttrSyntax, MaterializeConstant, ValueNames, Verify};
use opsmith_ir::{
    ArrayAttr, Attr, AttrId, Builder, ComplexType, Diagnostic, FloatAttr, FloatType, IntegerAttr,
    Parser, Printer, Result, Type, TypeId, TypedAttr, Value, ValueId,
};

use super::{BitcastOp, ComplexDialect, ConstantOp, NumberAttr};

impl MaterializeConstant for ComplexDialect {
    fn materialize_constant(b: &mut Builder<'_, '_>, value: AttrId, ty: TypeId) -> Option<ValueId> {
        let Some(parts) = b.context().attr(value).cast::<ArrayAttr>() else {
            return crate::arith::materialize(b, value, ty);
        };
        check_parts(parts, b.context().ty(ty).cast()?).ok()?;
        Some(ConstantOp::build(b, ty, parts).ok()?.result())
    }
}

fn check_parts(parts: ArrayAttr<'_>, ty: ComplexType<'_>) -> Result<(), String> {
    let number_type = |part: Attr<'_>| {
        let is_number = part.is::<FloatAttr>() || part.is::<IntegerAttr>();
        Some(part.cast::<TypedAttr>().filter(|_| is_number)?.ty().id())
    };
    let element = ty.element_type();
    match parts.iter().map(number_type).collect::<Vec<_>>()[..] {
        [Some(re), Some(im)] if element == re && element == im => Ok(()),
        [Some(re), Some(im)] => Err(format!(
            "requires attribute's element types ('{}', '{}') to match the element type of the \
             op's return type ('{element}')",
            ty.context().ty(re),
            ty.context().ty(im)
        )),
        [_, _] => Err("requires attribute's elements to be float or integer attributes".into()),
        _ => {
            Err("requires 'value' to be a complex constant, represented as array of two values"
                .into())
        }
    }
}

impl Verify for ConstantOp<'_> {
    fn verify(self) -> Result {
        check_parts(self.value(), self.complex_type()).map_err(|fault| self.error(fault))
    }
}

impl ValueNames for ConstantOp<'_> {
    fn value_names(self, name: &mut dyn FnMut(Value<'_>, &str)) {
        name(self.complex(), "cst");
    }
}

fn bit_width(ty: Type<'_>) -> Option<u32> {
    match ty.cast::<ComplexType>() {
        Some(complex) => Some(complex.element_type().bit_width()? * 2),
        None => ty.bit_width(),
    }
}

impl Verify for BitcastOp<'_> {
    fn verify(self) -> Result {
        let (from, to) = (self.operand().ty(), self.result().ty());
        if from == to {
            return Ok(());
        }
        self.require(bit_width(from).is_some(), "operand must be int/float/complex")?;
        self.require(bit_width(to).is_some(), "result must be int/float/complex")?;
        self.require(
            from.is::<ComplexType>() != to.is::<ComplexType>(),
            "requires that either input or output has a complex type",
        )?;
        self.require(bit_width(from) == bit_width(to), "casting bitwidths do not match")
    }
}

impl Verify for NumberAttr<'_> {
    fn verify(self) -> Result {
        let Some(element) = self.r#type().cast().map(ComplexType::element_type) else {
            return Err(Diagnostic::error("complex attribute must be a complex type."));
        };
        for (name, part) in [("real", self.real()), ("imag", self.imag())] {
            if *part.ty() != element {
                let message = format!("type doesn't match the type implied by its `{name}` value");
                return Err(Diagnostic::error(message));
            }
        }
        Ok(())
    }
}

impl AttrSyntax for NumberAttr<'_> {
    /// The type of the parts settles that of the whole.
    fn parse(parser: &mut Parser<'_>, _: Option<TypeId>) -> Result<AttrId> {
        let context = parser.context();
        parser.expect("<")?;
        parser.expect(":")?;
        let element = parser.ty_as::<FloatType>()?;
        let real = FloatAttr::get(context, parser.float(element.format())?);
        parser.expect(",")?;
        let imag = FloatAttr::get(context, parser.float(element.format())?);
        parser.expect(">")?;
        NumberAttr::get(context, real, imag, ComplexType::get(context, element)?).map(Into::into)
    }

    fn print(self, printer: &mut Printer<'_>) {
        printer.text("<:").ty(self.real().ty()).text(" ");
        printer.list([self.real().value(), self.imag().value()], Printer::float).text(">");
    }
}
