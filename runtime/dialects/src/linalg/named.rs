//! Named ops, whose definitions give their maps and their bodies.

use opsmith_ir::hooks::{CustomSyntax, Verify};
use opsmith_ir::{
    AffineExpr, AffineMapAttr, ArrayAttr, Attr, AttrId, Builder, Context, DenseElementsAttr,
    Diagnostic, Id, OpKind, OpName, OpState, Parser, Printer, Result, Type, ValueId, support,
};

use super::scalar::ScalarBody;
use super::structured::{element_of, maps_in, projection, shape_of};
use super::syntax::{self, INDEXING_MAPS, OperandTypes, SEGMENT_SIZES};
use super::{ConvolutionOp, NamedOp, StructuredOp, TypeFn, TypeFnAttr};

/// MLIR's generic form shows the maps of a named op under this name. They are never read here.
pub(super) const SHOWN_MAPS: &str = "linalg.memoized_indexing_maps";

const WINDOW_ATTRS: [&str; 2] = ["strides", "dilations"];

/// A kind of named op beside the attributes of one, which may be yet to be made.
struct Named<'a, 's> {
    context: &'a Context,
    name: OpName,
    attr: &'s dyn Fn(&str) -> Option<Attr<'a>>,
}

impl<'a> Named<'a, '_> {
    /// The declared maps, with the strides and dilations in place of the symbols. An op that works
    /// at any rank has none.
    fn declared_maps(&self) -> Vec<AffineMapAttr<'a>> {
        let declared = NamedOp::declared_maps_of(self.context, self.name).into_iter();
        let mut maps: Vec<AffineMapAttr<'a>> = declared.filter_map(|map| map?.cast()).collect();
        let rank = NamedOp::window_rank_of(self.context, self.name);
        let numbers = WINDOW_ATTRS.iter().flat_map(|name| window((self.attr)(name), rank));
        let symbols: Vec<_> = numbers.map(|it| AffineExpr::constant(self.context, it)).collect();
        for map in maps.iter_mut().filter(|_| rank > 0) {
            let indices: Vec<_> = map.results().map(|index| index.replace(&[], &symbols)).collect();
            *map = AffineMapAttr::get(self.context, map.num_dims(), 0, indices).unwrap_or(*map);
        }
        maps
    }

    fn body(&self, elements: Vec<Type<'a>>) -> Result<ScalarBody<'a>> {
        let names = NamedOp::operand_names_of(self.context, self.name);
        let cast = (self.attr)("cast").and_then(Attr::cast::<TypeFnAttr>);
        let signedness = cast.map_or(TypeFn::CastSigned, TypeFnAttr::value);
        let mut body = ScalarBody::new(self.context, elements);
        for step in NamedOp::body_steps_of(self.context, self.name) {
            match names.iter().position(|&name| step.strip_prefix('$') == Some(name)) {
                Some(place) => body.push_argument(place)?,
                None => body.step(step, signedness)?,
            }
        }
        Ok(body)
    }
}

/// The numbers of `strides` or `dilations`.
fn window(attr: Option<Attr<'_>>, rank: i64) -> impl Iterator<Item = i64> {
    let given = attr.and_then(Attr::cast::<DenseElementsAttr>);
    (0..usize::try_from(rank).unwrap_or(0))
        .map(move |axis| given.and_then(|it| it.element(axis)?.to_i64()).unwrap_or(1))
}

/// Gives an op the maps that it implies, unless it has others, and returns its body.
fn complete<'a>(
    context: &'a Context,
    state: &mut OpState,
    types: &OperandTypes<'a>,
) -> Result<ScalarBody<'a>> {
    let named = Named { context, name: state.name, attr: &|name| state.attr(context, name) };
    let (maps, body) = (named.declared_maps(), named.body(types.elements())?);
    let name = if NamedOp::takes_maps_of(context, state.name) { INDEXING_MAPS } else { SHOWN_MAPS };
    if !maps.is_empty() && state.attr(context, name).is_none() {
        state.set_attr(context, name, ArrayAttr::get(context, maps));
    }
    Ok(body)
}

impl<'a> NamedOp<'a> {
    /// Builds a named op with its body, and with a result for each tensor among `inits`:
    /// `NamedOp::build::<MatmulOp>(b, &[x, y], &[z], &[])`.
    pub fn build<T: OpKind>(
        b: &mut Builder<'_, '_>,
        inputs: &[ValueId],
        inits: &[ValueId],
        attrs: &[(&str, AttrId)],
    ) -> Result<Id<T>> {
        let (context, name) = (b.context(), T::def().name());
        let mut state = b.state(name);
        let fault =
            |error: Diagnostic| Diagnostic::error(format!("'{name}' op {}", error.message()));
        let wanted = NamedOp::operand_names_of(context, state.name).len();
        if wanted == 0 {
            return Err(fault(Diagnostic::error("is no named op, or is not registered")));
        }
        if inputs.len() + 1 != wanted || inits.len() != 1 {
            let message = format!("takes {} inputs and one init", wanted - 1);
            return Err(fault(Diagnostic::error(message)));
        }
        state.push_operand_group(inputs);
        state.push_operand_group(inits);
        attrs.iter().for_each(|&(name, value)| state.set_attr(context, name, value));
        let [inputs, inits] =
            [inputs, inits].map(|values| values.iter().map(|&value| b.type_of(value)).collect());
        let types = OperandTypes { inputs, inits };
        types.imply_results(&mut state);
        let region = complete(context, &mut state, &types).map_err(fault)?.build(b)?;
        state.regions.push(region);
        let op = b.insert(state)?;
        Ok(support::id(b.op(op)))
    }

    /// The maps of its definition, whatever others it has been given.
    pub(super) fn default_maps(self) -> Vec<AffineMapAttr<'a>> {
        let (context, name) = (self.context(), self.op_name());
        Named { context, name, attr: &|name| self.attr(name) }.declared_maps()
    }

    fn given_maps(self) -> Option<Vec<AffineMapAttr<'a>>> {
        self.attr(INDEXING_MAPS).filter(|_| self.takes_maps()).map(maps_in)
    }

    pub(super) fn maps(self) -> Vec<AffineMapAttr<'a>> {
        if let Some(given) = self.given_maps() {
            return given;
        }
        let declared = self.default_maps();
        if !declared.is_empty() {
            return declared;
        }
        let rank = self.cast().map_or(0, StructuredOp::output_rank);
        let map = |ty| {
            let is_scalar = shape_of(ty).is_empty();
            projection(self.context(), rank, 0..if is_scalar { 0 } else { rank })
        };
        self.operands().types().map(map).collect()
    }

    /// The map that tells which loops are reductions. Other maps do not change that of a declared
    /// loop.
    pub(super) fn output_map(self) -> Option<AffineMapAttr<'a>> {
        self.default_maps().pop().or_else(|| self.maps().pop())
    }

    /// Whether its region is what its definition implies. The generic form can give it any.
    pub(super) fn has_implied_body(self) -> bool {
        let (context, name) = (self.context(), self.op_name());
        let elements: Vec<_> = self.operands().types().map(element_of).collect();
        if elements.len() != self.operand_names().len() {
            return false;
        }
        let implied = Named { context, name, attr: &|name| self.attr(name) }.body(elements);
        let actual = self.cast().and_then(StructuredOp::body);
        implied.is_ok_and(|implied| actual.is_some_and(|block| implied.matches(block)))
    }
}

impl Verify for NamedOp<'_> {
    fn verify(self) -> Result {
        // MLIR would go by them, and so compute something else.
        if self.attr(SHOWN_MAPS).is_some_and(|shown| maps_in(shown) != self.maps()) {
            return Err(self.error(format!("has other maps than '{SHOWN_MAPS}' says: remove that")));
        }
        Ok(())
    }
}

impl CustomSyntax for NamedOp<'_> {
    fn parse(parser: &mut Parser<'_>, state: &mut OpState) -> Result {
        let context = parser.context();
        let takes_maps = Self::takes_maps_of(context, state.name);
        let maps = if takes_maps { parse_maps(parser, state.name)? } else { None };
        let start = parser.position();
        let operands = Self::operand_names_of(context, state.name).len();
        let types = syntax::parse_signature(parser, state, operands)?;
        if takes_maps {
            syntax::refuse_second_maps(parser, state)?;
        }
        if let Some(maps) = maps {
            state.set_attr(context, INDEXING_MAPS, maps);
        }
        let body = complete(context, state, &types).map_err(|error| parser.locate(start, error))?;
        syntax::add_body(parser, state, &body)
    }

    fn print(self, printer: &mut Printer<'_>) {
        let Some(op) = self.cast::<StructuredOp>() else { return };
        if let Some(maps) = self.given_maps().filter(|maps| *maps != self.default_maps()) {
            printer.text(" indexing_maps = ").attr(ArrayAttr::get(self.context(), maps));
        }
        let elided = [SEGMENT_SIZES, SHOWN_MAPS, INDEXING_MAPS];
        printer.attr_dict(*self, if self.takes_maps() { &elided } else { &elided[..2] });
        syntax::print_operands(printer, op);
        syntax::print_results(printer, op);
    }

    fn fits_custom_syntax(&self) -> bool {
        self.has_implied_body()
    }
}

/// Reads `indexing_maps = [...]`, which an op with maps of its own may leave out.
fn parse_maps<'a>(parser: &mut Parser<'a>, op: OpName) -> Result<Option<ArrayAttr<'a>>> {
    if !parser.eat(INDEXING_MAPS) {
        if NamedOp::declared_maps_of(parser.context(), op).is_empty() {
            return Err(parser.error("expected 'indexing_maps' attribute"));
        }
        return Ok(None);
    }
    parser.expect("=")?;
    let maps = parser.attr_as::<ArrayAttr>()?;
    if !maps.iter().all(|map| map.is::<AffineMapAttr>()) {
        return Err(parser.error("element of indexing_maps array is not an affine_map"));
    }
    Ok(Some(maps))
}

impl Verify for ConvolutionOp<'_> {
    fn verify(self) -> Result {
        let Some(op) = self.cast::<StructuredOp>() else { return Ok(()) };
        if op.inputs().len() < 2 || op.inits().len() != 1 {
            return Err(self.plain_error("expected op with 2 inputs and 1 output"));
        }
        // With a 0, a loop no longer moves through the image, and the other's is all of the index.
        let rank = self.cast().map_or(0, NamedOp::window_rank);
        let [strides, dilations] = WINDOW_ATTRS.map(|name| window(self.attr(name), rank));
        let stuck: Vec<_> =
            strides.zip(dilations).filter(|axis| axis.0 == 0 || axis.1 == 0).collect();
        if stuck.iter().any(|&(stride, dilation)| stride + dilation != 1) {
            return Err(self.plain_error("unexpected input index map for convolutions"));
        }
        if !stuck.is_empty() {
            return Err(self.plain_error("unexpected loop dimension for convolution op"));
        }
        Ok(())
    }
}
