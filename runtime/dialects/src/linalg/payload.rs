//! `linalg.map` and `linalg.reduce`, whose body may be written as the name of its one op.

use opsmith_ir::hooks::{CustomSyntax, ValueNames, Verify};
use opsmith_ir::{
    AffineMapAttr, Attr, Delimiter, DictionaryAttr, Op, OpState, Parser, Printer, RegionStyle,
    Result, Value, ValueId, Values,
};

use super::generic::name_arguments;
use super::structured::{dropping, element_of, shape_of};
use super::syntax::{self, OperandTypes, joined};
use super::{MapOp, ReduceOp, StructuredOp, YieldOp};
use crate::arith::FastMathFlagsAttr;

/// The operands of the one op of a body, given the arguments of that.
type Wiring = fn(&[ValueId]) -> Vec<ValueId>;

fn without_init(arguments: &[ValueId]) -> Vec<ValueId> {
    arguments.split_last().map_or_else(Vec::new, |(_, inputs)| inputs.to_vec())
}

fn init_first(arguments: &[ValueId]) -> Vec<ValueId> {
    arguments.last().copied().into_iter().chain(without_init(arguments)).collect()
}

/// `{ arith.addf {attributes} }`.
struct ShortBody<'a> {
    name: &'a str,
    attrs: Option<DictionaryAttr<'a>>,
}

impl<'a> ShortBody<'a> {
    fn parse(parser: &mut Parser<'a>) -> Result<Option<Self>> {
        if !parser.eat("{") {
            return Ok(None);
        }
        let (name, attrs) = (parser.keyword()?, parser.eat_dictionary()?);
        parser.expect("}")?;
        Ok(Some(Self { name, attrs }))
    }
}

/// Builds the body that was written short, or else reads `(arguments) { ... }`.
fn parse_body<'a>(
    parser: &mut Parser<'a>,
    state: &mut OpState,
    short: Option<ShortBody<'a>>,
    types: &OperandTypes<'a>,
    wiring: Wiring,
) -> Result {
    let elements: Vec<_> = types.elements().iter().map(|ty| ty.id()).collect();
    let region = match (short, elements.last()) {
        (Some(short), Some(&result)) => {
            syntax::builder(parser, state).build_body(&elements, |b, arguments| {
                let mut payload = b.state(short.name);
                payload.operands.extend(wiring(arguments));
                payload.result_types.push(result);
                short.attrs.into_iter().for_each(|attrs| payload.set_attrs(attrs));
                let payload = b.insert(payload)?;
                let results = b.op(payload).results().ids().to_vec();
                YieldOp::build(b, &results).map(drop)
            })?
        }
        (Some(_), None) => parser.ir().create_region(),
        (None, _) => {
            let mut arguments = Vec::new();
            parser.list_in(Delimiter::Paren, " in argument list", |parser| {
                parser.argument().map(|argument| arguments.push(argument))
            })?;
            parser.region(&arguments)?
        }
    };
    state.regions.push(region);
    Ok(())
}

/// The one op of a body that the short form says all about.
fn payload<'a>(op: StructuredOp<'a>, wiring: Wiring) -> Option<Op<'a>> {
    let body = op.body()?;
    let (payload, last) = (body.first_op()?, body.last_op()?);
    let is_plain = payload.next() == Some(last)
        && !payload.operands().is_empty()
        && payload.operands().ids() == wiring(body.arguments().ids())
        && payload.results().len() == 1
        && payload.results().ids() == last.operands().ids()
        && payload.regions().len() == 0
        && payload.opaque_properties().is_none()
        && last.attrs().next().is_none();
    let is_name = |c: char| c.is_ascii_alphanumeric() || "_.$".contains(c);
    let can_be_named = payload.name().starts_with(|c: char| c.is_ascii_alphabetic())
        && payload.name().chars().all(is_name);
    (is_plain && can_be_named).then_some(payload)
}

/// Writes the op, with `after_operands` in its place.
fn print(
    printer: &mut Printer<'_>,
    op: Op<'_>,
    wiring: Wiring,
    after_operands: impl FnOnce(&mut Printer<'_>, StructuredOp<'_>),
) {
    let Some(op) = op.cast::<StructuredOp>() else { return };
    let payload = payload(op, wiring);
    if let Some(payload) = payload {
        let flags = payload.attr("fastmath").and_then(Attr::cast::<FastMathFlagsAttr>);
        let is_default = flags.is_some_and(|flags| flags.value().is_empty());
        printer.text(" { ").text(payload.name());
        printer.attr_dict(payload, if is_default { &["fastmath"] } else { &[] }).text(" }");
    }
    syntax::print_operands(printer, op);
    after_operands(printer, op);
    if let (None, Some(body)) = (payload, op.region(0)) {
        printer.indent().newline().text("(");
        printer.list(body.arguments(), |printer, argument| printer.argument(argument, None));
        printer.text(") ").region(body, RegionStyle::default().without_arguments()).dedent();
    }
}

fn name_values(op: Op<'_>, result: &str, name: &mut dyn FnMut(Value<'_>, &str)) {
    op.results().first().into_iter().for_each(|first| name(first, result));
    name_arguments(op, "init", name);
}

impl CustomSyntax for MapOp<'_> {
    fn parse(parser: &mut Parser<'_>, state: &mut OpState) -> Result {
        let short = ShortBody::parse(parser)?;
        let types = syntax::parse_operands(parser, state)?;
        types.imply_results(state);
        parser.attr_dict(state)?;
        parse_body(parser, state, short, &types, without_init)
    }

    fn print(self, printer: &mut Printer<'_>) {
        print(printer, *self, without_init, |printer, op| _ = printer.attr_dict(*op, &[]));
    }
}

impl ValueNames for MapOp<'_> {
    fn value_names(self, name: &mut dyn FnMut(Value<'_>, &str)) {
        name_values(*self, "mapped", name);
    }
}

impl Verify for MapOp<'_> {
    fn verify(self) -> Result {
        let (operands, arguments) = (self.operands().len(), self.mapper().arguments());
        if operands != arguments.len() {
            return Err(self.error(format!(
                "expects number of operands to match the arity of mapper, but got: {operands} and {}",
                arguments.len()
            )));
        }
        for (element, argument) in self.inputs().types().map(element_of).zip(arguments.types()) {
            self.require(
                element == argument,
                format_args!(
                    "expected element type of input '{element}' to match bbArg type '{argument}'"
                ),
            )?;
        }
        let output = shape_of(self.init().ty());
        match self.inputs().types().map(shape_of).find(|&input| input != output) {
            Some(input) => Err(self.error(format!(
                "expected shape of input ({}) to match shape of output ({})",
                joined(input),
                joined(output)
            ))),
            None => Ok(()),
        }
    }
}

impl<'a> ReduceOp<'a> {
    pub(super) fn maps(self) -> Vec<AffineMapAttr<'a>> {
        let rank = self.inputs().first().map_or(0, |input| shape_of(input.ty()).len());
        let mut maps = vec![AffineMapAttr::identity(self.context(), rank); self.inputs().len()];
        maps.resize(self.operands().len(), dropping(self.context(), rank, self.dimensions()));
        maps
    }

    /// The shape that all of the inputs, or all of the outputs, have.
    fn common_shape(self, values: Values<'a>, noun: &str) -> Result<&'a [i64]> {
        let first = values.first().ok_or_else(|| self.error(format!("expects an {noun}")))?;
        let shape = shape_of(first.ty());
        match values.types().position(|ty| shape_of(ty) != shape) {
            Some(index) => Err(self.error(format!(
                "expects all {noun}s to have the same shapes. Shape at {noun}-index {index} is not \
                 equal to the shape at {noun}-index 0."
            ))),
            None => Ok(shape),
        }
    }
}

impl CustomSyntax for ReduceOp<'_> {
    fn parse(parser: &mut Parser<'_>, state: &mut OpState) -> Result {
        let short = ShortBody::parse(parser)?;
        let types = syntax::parse_operands(parser, state)?;
        types.imply_results(state);
        syntax::parse_numbers(parser, state, "dimensions")?;
        parse_body(parser, state, short, &types, init_first)
    }

    fn print(self, printer: &mut Printer<'_>) {
        print(printer, *self, init_first, |printer, op| {
            syntax::print_numbers(printer, op, "dimensions", self.dimensions());
        });
    }
}

impl ValueNames for ReduceOp<'_> {
    fn value_names(self, name: &mut dyn FnMut(Value<'_>, &str)) {
        name_values(*self, "reduced", name);
    }
}

impl Verify for ReduceOp<'_> {
    fn verify(self) -> Result {
        let input = self.common_shape(self.inputs(), "input")?;
        let init = self.common_shape(self.inits(), "output")?;
        let rank = input.len() as i64;
        self.require(
            self.dimensions().iter().all(|dim| (0..rank).contains(dim)),
            format_args!("dimensions for reduction should be in the range [0, {}].", rank - 1),
        )?;
        let kept = (0..).zip(input).filter(|(dim, _)| !self.dimensions().contains(dim));
        let kept: Vec<_> = kept.map(|(_, &size)| size).collect();
        if kept.len() != init.len() {
            return Err(self.error(format!(
                "number of dimensions after reduction {} doesn't match the init rank {}",
                kept.len(),
                init.len()
            )));
        }
        if kept != init {
            return Err(self.error(format!(
                "init dimensions [{}] doesn't match input dimensions after reduction [{}]",
                joined(init),
                joined(&kept)
            )));
        }

        let arguments = self.combiner().arguments();
        self.require(
            arguments.len() == self.operands().len(),
            "mismatching number of operands and block arguments",
        )?;
        let elements = self.operands().types().map(element_of);
        for (index, (element, argument)) in elements.zip(arguments.types()).enumerate() {
            let noun = if index < self.inputs().len() { "input" } else { "output" };
            self.require(
                element == argument,
                format_args!(
                    "{noun} element type '{element}' does not match corresponding block argument \
                     type '{argument}'"
                ),
            )?;
        }
        Ok(())
    }
}
