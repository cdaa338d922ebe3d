//! `linalg.elementwise`, whose body follows from its `kind`.

use opsmith_ir::hooks::CustomSyntax;
use opsmith_ir::{
    AffineMapAttr, ArrayAttr, Context, Delimiter, OpState, Parser, Printer, Result, ShapedType,
    Type,
};

use super::scalar::ScalarBody;
use super::structured::{element_of, maps_in};
use super::syntax::{self, INDEXING_MAPS, SEGMENT_SIZES};
use super::{
    BinaryFn, ElementwiseKind, ElementwiseKindAttr, ElementwiseOp, StructuredOp, TypeFn, UnaryFn,
};

fn arity(kind: ElementwiseKind) -> usize {
    let name = kind.to_string();
    match (UnaryFn::from_text(&name), BinaryFn::from_text(&name)) {
        (Some(_), _) => 1,
        (_, Some(_)) => 2,
        _ => 3,
    }
}

fn body<'a>(
    context: &'a Context,
    kind: ElementwiseKind,
    elements: Vec<Type<'a>>,
) -> Result<ScalarBody<'a>> {
    let mut body = ScalarBody::new(context, elements);
    (0..arity(kind)).try_for_each(|place| body.push_argument(place))?;
    body.step(&kind.to_string(), TypeFn::CastSigned)?;
    Ok(body)
}

impl<'a> ElementwiseOp<'a> {
    fn maps(self) -> Vec<AffineMapAttr<'a>> {
        self.attr(INDEXING_MAPS).map(maps_in).unwrap_or_default()
    }

    fn has_identity_maps(self) -> bool {
        let rank = self.cast().map_or(0, StructuredOp::output_rank);
        self.maps() == vec![AffineMapAttr::identity(self.context(), rank); self.operands().len()]
    }
}

impl CustomSyntax for ElementwiseOp<'_> {
    fn parse(parser: &mut Parser<'_>, state: &mut OpState) -> Result {
        let context = parser.context();
        parser.expect("kind")?;
        parser.expect("=")?;
        let kind = parser.attr()?.cast::<ElementwiseKindAttr>();
        let kind = kind.ok_or_else(|| parser.error("expected ElementwiseKind attribute"))?;
        let mut maps = Vec::new();
        if parser.eat(INDEXING_MAPS) {
            parser.expect("=")?;
            parser.expect("[")?;
            parser.list(Delimiter::None, |parser| {
                let map = parser.attr()?.cast::<AffineMapAttr>();
                maps.push(map.ok_or_else(|| parser.error("expected affine map attribute"))?);
                Ok(())
            })?;
            parser.expect("]")?;
        }
        let (start, operands) = (parser.position(), arity(kind.value()) + 1);
        let types = syntax::parse_signature(parser, state, operands)?;
        syntax::refuse_second_maps(parser, state)?;
        let body = body(context, kind.value(), types.elements());
        let body = body.map_err(|error| parser.locate(start, error))?;
        if maps.is_empty() {
            let output = types.all().last().and_then(Type::cast::<ShapedType>);
            let output =
                output.ok_or_else(|| parser.error("return type needs to be shaped type"))?;
            maps = vec![AffineMapAttr::identity(context, output.rank().unwrap_or(0)); operands];
        }
        state.set_attr(context, "kind", kind);
        state.set_attr(context, INDEXING_MAPS, ArrayAttr::get(context, maps));
        syntax::add_body(parser, state, &body)
    }

    fn print(self, printer: &mut Printer<'_>) {
        let Some(op) = self.cast::<StructuredOp>() else { return };
        write!(printer, " kind=#linalg.elementwise_kind<{}>", self.kind());
        if !self.has_identity_maps() {
            printer.text(" indexing_maps = ").attr(ArrayAttr::get(self.context(), self.maps()));
        }
        printer.attr_dict(*self, &[SEGMENT_SIZES, "kind", INDEXING_MAPS]);
        syntax::print_operands(printer, op);
        syntax::print_results(printer, op);
    }

    fn fits_custom_syntax(&self) -> bool {
        let elements: Vec<_> = self.operands().types().map(element_of).collect();
        let actual = self.cast().and_then(StructuredOp::body);
        elements.len() == arity(self.kind()) + 1
            && body(self.context(), self.kind(), elements)
                .is_ok_and(|implied| actual.is_some_and(|block| implied.matches(block)))
    }
}
