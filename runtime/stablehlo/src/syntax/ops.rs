//! The ops whose whole syntax is hand-written.

use std::iter::zip;

use opsmith_ir::hooks::CustomSyntax;
use opsmith_ir::{
    Argument, Builder, Delimiter, DenseArrayAttr, ElementsAttr, FunctionType, Location, Op,
    OpState, Operand, Parser, Printer, RegionId, RegionStyle, Result, Type, TypeId,
};

use super::{key, list, numbers, print_numbers};
use crate::types::{element, is_scalar, tensor};
use crate::{ConstantOp, ReduceOp, ReturnOp, WhileOp};

impl CustomSyntax for ConstantOp<'_> {
    fn parse(parser: &mut Parser<'_>, state: &mut OpState) -> Result {
        // `() {value = ...} : () -> type` is the generic form with no quotes.
        if parser.eat("(") {
            parser.expect(")")?;
            if parser.eat("<") {
                parser.attr_dict(state)?;
                parser.expect(">")?;
            }
            parser.attr_dict(state)?;
            [":", "(", ")", "->"].into_iter().try_for_each(|mark| parser.expect(mark))?;
            state.result_types.push(parser.ty()?.id());
            return Ok(());
        }
        parser.attr_dict(state)?;
        let value: ElementsAttr = parser.attr_as()?;
        state.set_attr(parser.context(), "value", value);
        state.result_types.push(value.ty().id());
        Ok(())
    }

    fn print(self, printer: &mut Printer<'_>) {
        printer.attr_dict(*self, &["value"]).text(" ").attr(self.value());
    }
}

impl CustomSyntax for WhileOp<'_> {
    fn parse(parser: &mut Parser<'_>, state: &mut OpState) -> Result {
        let mark = parser.position();
        let (names, operands): (Vec<_>, Vec<_>) = list(parser, Delimiter::Paren, |parser| {
            let name = parser.operand()?;
            parser.expect("=")?;
            Ok((name, parser.operand()?))
        })?
        .into_iter()
        .unzip();
        if !operands.is_empty() {
            parser.expect(":")?;
            state.result_types.extend(parser.types()?.into_iter().map(Type::id));
        }
        let types = state.result_types.clone();
        parser.resolve_all(&operands, types.iter().copied(), mark, state)?;
        parser.attr_dict_with_keyword(state)?;
        let arguments: Vec<_> =
            zip(names, types).map(|(name, ty)| Argument::new(name, ty)).collect();
        for keyword in ["cond", "do"] {
            parser.expect(keyword)?;
            state.regions.push(parser.region(&arguments)?);
        }
        Ok(())
    }

    fn print(self, printer: &mut Printer<'_>) {
        let pairs = zip(self.body().arguments(), self.operand());
        printer
            .text("(")
            .list(pairs, |printer, (name, start)| printer.value(name).text(" = ").value(start))
            .text(")");
        if !self.operand().is_empty() {
            printer.text(" : ").types(self.operand().types());
        }
        let style = RegionStyle::default().without_arguments();
        printer.attr_dict_with_keyword(*self, &[]).newline();
        printer.text("cond ").region(self.cond(), style).text(" do ").region(self.body(), style);
    }

    fn fits_custom_syntax(&self) -> bool {
        let others = [self.cond().arguments(), self.body().arguments(), self.outputs()];
        others.iter().all(|values| values.types().eq(self.operand().types()))
    }
}

/// Reads `(%input init: %initial), ...`, and gives the inputs and then the initial values.
fn reduced_operands<'a>(parser: &mut Parser<'a>) -> Result<Vec<Operand<'a>>> {
    let (mut inputs, mut initial) = (Vec::new(), Vec::new());
    while parser.eat("(") {
        inputs.push(parser.operand()?);
        parser.expect("init")?;
        parser.expect(":")?;
        initial.push(parser.operand()?);
        parser.expect(")")?;
        parser.eat(",");
    }
    Ok([inputs, initial].concat())
}

/// Reads `reducer(%total: type, %element: type) ... { ... }`.
fn reducer(parser: &mut Parser<'_>) -> Result<RegionId> {
    parser.expect("reducer")?;
    let (mut totals, mut elements) = (Vec::new(), Vec::new());
    while parser.eat("(") {
        totals.push(parser.argument()?);
        parser.expect(",")?;
        elements.push(parser.argument()?);
        parser.expect(")")?;
    }
    parser.region(&[totals, elements].concat())
}

/// Whether `applies` may name an op.
fn is_applicable(name: &str) -> bool {
    let commutative = ["add", "multiply", "maximum", "minimum", "and", "or", "xor"];
    name.strip_prefix("stablehlo.").is_some_and(|mnemonic| commutative.contains(&mnemonic))
}

/// Makes the region that `applies NAME` stands for.
fn applying(
    parser: &mut Parser<'_>,
    name: &str,
    scalar: TypeId,
    location: Location,
) -> Result<RegionId> {
    let mut builder = Builder::detached(parser.ir());
    builder.set_location(location);
    builder.build_body(&[scalar, scalar], |builder, arguments| {
        let mut state = builder.state(name);
        state.operands.extend_from_slice(arguments);
        state.result_types.push(scalar);
        let applied = builder.insert(state)?;
        let total = builder.op(applied).results().ids().to_vec();
        ReturnOp::build(builder, &total).map(drop)
    })
}

impl<'a> ReduceOp<'a> {
    /// The one op of the region, if `applies` says all that there is to say about that.
    fn applied(self) -> Option<Op<'a>> {
        let (arguments, mut ops) = (self.body().arguments(), self.body().ops());
        let (applied, end) = (ops.next()?, ops.next()?.cast::<ReturnOp>()?);
        let scalar = applied.results().first()?.ty();
        let is_plain = is_applicable(applied.name())
            && applied.operands().ids() == arguments.ids()
            && end.results().ids() == applied.results().ids()
            && applied.attrs().chain(end.attrs()).next().is_none()
            && arguments.types().all(|ty| ty == scalar)
            && is_scalar(scalar)
            && scalar.scalar_type() == element(self.inputs().first()?);
        is_plain.then_some(applied)
    }
}

impl CustomSyntax for ReduceOp<'_> {
    fn parse(parser: &mut Parser<'_>, state: &mut OpState) -> Result {
        let (context, mark) = (parser.context(), parser.position());
        let operands = reduced_operands(parser)?;
        let applied = if parser.eat("applies") { Some(parser.keyword()?) } else { None };
        if applied.is_some_and(|name| !is_applicable(name)) {
            return Err(parser.error_at(
                mark,
                "expected the inner-op to be a commutative binary-op from the stablehlo dialect, \
                 with zero region, producing single result",
            ));
        }
        parser.expect("across")?;
        key(parser, "dimensions")?;
        let dimensions = DenseArrayAttr::get(context, &numbers(parser)?);
        parser.attr_dict(state)?;
        state.set_attr(context, "dimensions", dimensions);
        parser.expect(":")?;
        let signature: FunctionType = parser.ty_as()?;
        parser.resolve_all(&operands, signature.inputs().iter(), mark, state)?;
        state.result_types.extend_from_slice(signature.results().ids());
        let body = match (applied, signature.inputs().get(0)) {
            (Some(name), Some(input)) => {
                applying(parser, name, tensor(input.scalar_type(), &[])?, state.location)?
            }
            (Some(_), None) => {
                return Err(parser.error_at(mark, "input types missing in reduce-op function type"));
            }
            (None, _) => reducer(parser)?,
        };
        state.regions.push(body);
        Ok(())
    }

    fn print(self, printer: &mut Printer<'_>) {
        printer.list(zip(self.inputs(), self.init_values()), |printer, (input, initial)| {
            printer.text("(").value(input).text(" init: ").value(initial).text(")")
        });
        let applied = self.applied();
        if let Some(applied) = applied {
            printer.text(" applies ").text(applied.name());
        }
        print_numbers(printer.text(" across dimensions = "), self.dimensions());
        printer.attr_dict(*self, &["dimensions"]).text(" : ");
        printer.functional_type(self.operands().types(), self.outputs().types());
        if applied.is_none() {
            let arguments = self.body().arguments();
            printer.newline().text(" reducer");
            for (total, element) in zip(arguments, arguments.iter().skip(self.inputs().len())) {
                printer
                    .text("(")
                    .argument(total, None)
                    .text(", ")
                    .argument(element, None)
                    .text(") ");
            }
            printer.text(" ").region(self.body(), RegionStyle::default().without_arguments());
        }
    }
}
