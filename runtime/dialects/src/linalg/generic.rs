//! `linalg.generic`, and the ops that stand in a body.

use opsmith_ir::hooks::{CustomSyntax, Fold, Folded, ValueNames, Verify};
use opsmith_ir::{
    ArrayAttr, Attr, AttrId, Delimiter, DictionaryAttr, IntegerAttr, Op, OpState, Parser, Printer,
    RegionStyle, Result, StringAttr, Value,
};

use super::structured::{element_of, shape_of};
use super::syntax::{self, INDEXING_MAPS, SEGMENT_SIZES};
use super::{GenericOp, IndexOp, IteratorType, IteratorTypeAttr, StructuredOp, YieldOp};

const ITERATOR_TYPES: &str = "iterator_types";

/// What the syntax has a place for. All but the last stand in the dictionary after the op's name.
const OWN_ATTRS: [&str; 5] = ["doc", INDEXING_MAPS, ITERATOR_TYPES, "library_call", SEGMENT_SIZES];

impl CustomSyntax for GenericOp<'_> {
    fn parse(parser: &mut Parser<'_>, state: &mut OpState) -> Result {
        let (context, start) = (parser.context(), parser.position());
        let attrs = parser.attr_as::<DictionaryAttr>()?;
        let Some(written) = attrs.lookup(ITERATOR_TYPES).and_then(Attr::cast::<ArrayAttr>) else {
            return Err(parser.error_at(start, "expected \"iterator_types\" array attribute"));
        };
        let iterators = written.iter().map(|item| iterator_type(parser, item));
        let iterators = ArrayAttr::get(context, iterators.collect::<Result<Vec<_>>>()?);
        state.set_attrs(attrs.with(ITERATOR_TYPES, Some(iterators.id())));

        syntax::parse_operand_groups(parser, state)?;
        if parser.eat("attrs") {
            parser.expect("=")?;
            parser.attr_dict(state)?;
        }
        state.regions.push(parser.region(&[])?);
        syntax::parse_results(parser, state)
    }

    fn print(self, printer: &mut Printer<'_>) {
        let (context, Some(op)) = (self.context(), self.cast::<StructuredOp>()) else { return };
        let iterators = op.iterator_types().into_iter();
        let iterators = iterators.map(|iterator| StringAttr::get(context, &iterator.to_string()));
        let leading = self.attrs().filter(|(name, _)| OWN_ATTRS[..4].contains(name));
        let leading = leading.map(|(name, value)| (StringAttr::get(context, name), value));
        let leading = DictionaryAttr::get(context, leading)
            .with(ITERATOR_TYPES, Some(ArrayAttr::get(context, iterators).id()));
        printer.text(" ").attr(leading);
        syntax::print_operands(printer, op);
        if self.attrs().any(|(name, _)| !OWN_ATTRS.contains(&name)) {
            printer.text(" attrs = ").attr_dict(*self, &OWN_ATTRS);
        }
        printer.text(" ").region(self.region(), RegionStyle::default());
        syntax::print_results(printer, op);
    }

    /// With no operands, the body would be taken for a dictionary.
    fn fits_custom_syntax(&self) -> bool {
        !self.operands().is_empty()
    }
}

/// The attribute for `"parallel"` or `"reduction"`.
fn iterator_type(parser: &Parser<'_>, written: Attr<'_>) -> Result<AttrId> {
    if written.is::<IteratorTypeAttr>() {
        return Ok(written.id());
    }
    let text =
        written.cast::<StringAttr>().map_or_else(|| written.to_string(), |it| it.value().into());
    match IteratorType::from_text(&text) {
        Some(iterator) => Ok(IteratorTypeAttr::get(parser.context(), iterator)?.into()),
        None => Err(parser.error(format!("unexpected iterator_type ({text})"))),
    }
}

impl ValueNames for GenericOp<'_> {
    fn value_names(self, name: &mut dyn FnMut(Value<'_>, &str)) {
        name_arguments(*self, "out", name);
    }
}

/// Calls the elements of the inputs `in`, and those of the inits `init`.
pub(super) fn name_arguments(op: Op<'_>, init: &str, name: &mut dyn FnMut(Value<'_>, &str)) {
    let Some(op) = op.cast::<StructuredOp>() else { return };
    for (index, argument) in op.body().into_iter().flat_map(|body| body.arguments()).enumerate() {
        name(argument, if index < op.inputs().len() { "in" } else { init });
    }
}

impl CustomSyntax for YieldOp<'_> {
    fn parse(parser: &mut Parser<'_>, state: &mut OpState) -> Result {
        let start = parser.position();
        let values = parser.operands(Delimiter::None)?;
        parser.attr_dict(state)?;
        if values.is_empty() {
            return Ok(());
        }
        parser.expect(":")?;
        let types = parser.types()?;
        parser.resolve_all(&values, types, start, state)
    }

    fn print(self, printer: &mut Printer<'_>) {
        let values = self.values();
        if values.is_empty() {
            printer.attr_dict(*self, &[]);
        } else {
            printer
                .text(" ")
                .values(values)
                .attr_dict(*self, &[])
                .text(" : ")
                .types(values.types());
        }
    }
}

impl Verify for YieldOp<'_> {
    fn verify(self) -> Result {
        if self.parent_op().is_none_or(|parent| parent.regions().len() != 1) {
            return Err(self.error("expected single non-empty parent region"));
        }
        let inits = enclosing(*self)?.inits();
        if self.values().len() != inits.len() {
            return Err(self.error(format!(
                "expected number of yield values ({}) to match the number of inits / outs operands \
                 of the enclosing LinalgOp ({})",
                self.values().len(),
                inits.len()
            )));
        }
        let elements = inits.types().map(element_of);
        for (number, (ty, element)) in (1..).zip(self.values().types().zip(elements)) {
            if ty != element {
                return Err(self.error(format!(
                    "type of yield operand {number} ('{ty}') doesn't match the element type of the \
                     enclosing linalg.generic op ('{element}')"
                )));
            }
        }
        Ok(())
    }
}

fn enclosing(op: Op<'_>) -> Result<StructuredOp<'_>> {
    let parent = op.parent_op().and_then(Op::cast);
    parent.ok_or_else(|| op.error("expected parent op with LinalgOp interface"))
}

impl Verify for IndexOp<'_> {
    fn verify(self) -> Result {
        let (dim, loops) = (self.dim(), enclosing(*self)?.iterator_types().len());
        if usize::try_from(dim).is_ok_and(|dim| dim < loops) {
            return Ok(());
        }
        Err(self.error(format!(
            "expected dim ({dim}) to be lower than the number of loops ({loops}) of the enclosing \
             LinalgOp"
        )))
    }
}

impl Fold for IndexOp<'_> {
    fn fold(self) -> Option<Folded> {
        let parent = enclosing(*self).ok()?;
        let source = *parent.loop_sources()?.get(usize::try_from(self.dim()).ok()?)?;
        let length = shape_of(parent.operands().get(source.operand)?.ty()).get(source.dim);
        (length == Some(&1)).then(|| IntegerAttr::index(self.context(), 0).into())
    }
}
