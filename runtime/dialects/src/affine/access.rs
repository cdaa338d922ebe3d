//! The hooks of loads, stores and `affine.prefetch`.

use opsmith_ir::hooks::{Canonicalize, CustomSyntax, Fold, Folded, Verify};
use opsmith_ir::{
    AffineMapAttr, BoolAttr, Builder, DenseElementsAttr, Id, Ir, MemRefType, Op, OpId, OpState,
    Parser, Printer, Result, Rewriter, SymbolTables, TypeId, Value, ValueId, Values, VectorType,
};

use super::scope::{Role, Scope, check_roles};
use super::syntax::{
    WrittenPlace, op_error, parse_buffer_type, parse_integer, print_results, results_tell_all,
};
use super::{Access, AppliedMap, LoadOp, PrefetchOp, StoreOp};
use crate::memref;

/// An operand that is a buffer, and the subscripts that follow it.
#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    /// The attribute that holds the map, and the position of the buffer.
    site: (&'static str, usize),
    pub(super) buffer: Value<'a>,
    pub(super) map: AffineMapAttr<'a>,
    pub(super) operands: Values<'a>,
}

impl<'a> Place<'a> {
    pub(super) fn of(op: Op<'a>, name: &'static str, position: usize) -> Option<Self> {
        let (map, buffer) = (op.attr(name)?.cast::<AffineMapAttr>()?, op.operands().get(position)?);
        let operands = op.operands().slice(position + 1..).slice(..map.num_inputs());
        Some(Self { site: (name, position), buffer, map, operands })
    }

    /// The position of the operand after it.
    pub(super) fn end(self) -> usize {
        self.site.1 + 1 + self.map.num_inputs()
    }

    pub(super) fn subscripts(self) -> AppliedMap {
        AppliedMap::held(self.map, self.operands)
    }

    pub(super) fn has_all_subscripts(self) -> bool {
        self.buffer.ty().cast().map(MemRefType::rank) == Some(self.map.num_results())
    }

    pub(super) fn print(self, printer: &mut Printer<'_>) {
        printer.value(self.buffer).text("[");
        print_results(printer, self.map.results(), self.operands, self.map.num_dims());
        printer.text("]");
    }

    pub(super) fn reads_back(self) -> bool {
        results_tell_all(self.map, self.operands)
    }

    /// Composes the subscripts of the place that `find` gives.
    pub(super) fn simplify(
        ir: &mut Ir<'_>,
        op: OpId,
        find: impl for<'o> FnOnce(Op<'o>) -> Option<Place<'o>>,
    ) -> Result {
        let Some(place) = find(ir.op(op)) else { return Ok(()) };
        let ((name, position), old) = (place.site, place.subscripts());
        let new = old.composed(ir);
        old.replace(ir, op, (name, position + 1), &new)
    }
}

impl<'a> Access<'a> {
    fn place(self) -> Option<Place<'a>> {
        Place::of(*self, "map", usize::from(self.writes()))
    }

    /// What is read or written.
    fn moved(self) -> Option<Value<'a>> {
        if self.writes() { self.operands().first() } else { self.results().first() }
    }

    /// The buffer, and where in it. A valid op has both.
    pub fn target(self) -> Option<(Value<'a>, AppliedMap)> {
        self.place().map(|place| (place.buffer, place.subscripts()))
    }
}

impl CustomSyntax for Access<'_> {
    fn parse(parser: &mut Parser<'_>, state: &mut OpState) -> Result {
        let (context, name) = (parser.context(), state.name);
        let writes = Self::writes_of(context, name);
        let stored = if writes { Some(parser.operand()?) } else { None };
        if stored.is_some() {
            parser.expect(",")?;
        }
        let place = WrittenPlace::parse(parser, state, "map")?;
        parser.attr_dict(state)?;
        let buffer = parse_buffer_type(parser)?;
        let mut moved = buffer.element_type();
        if Self::moves_vector_of(context, name) {
            parser.expect(",")?;
            moved = *parser.ty_as::<VectorType>()?;
        }
        match stored {
            Some(value) => parser.resolve_each(&[value], moved, state)?,
            None => state.result_types.push(moved.id()),
        }
        place.resolve(parser, state, buffer)
    }

    fn print(self, printer: &mut Printer<'_>) {
        let (Some(place), Some(moved)) = (self.place(), self.moved()) else { return };
        printer.text(" ");
        if self.writes() {
            printer.value(moved).text(", ");
        }
        place.print(printer);
        printer.attr_dict(*self, &["map"]).text(" : ").ty(place.buffer.ty());
        if self.moves_vector() {
            printer.text(", ").ty(moved.ty());
        }
    }

    fn fits_custom_syntax(&self) -> bool {
        self.place().is_some_and(Place::reads_back)
    }
}

impl Verify for Access<'_> {
    fn verify(self) -> Result {
        let (Some(place), Some(moved)) = (self.place(), self.moved()) else {
            return Err(self.error("requires a buffer, a map, and a value to move"));
        };
        let element = place.buffer.ty().cast().map(MemRefType::element_type);
        if !self.moves_vector() && Some(moved.ty()) != element {
            return Err(self.error(match self.writes() {
                true => "value to store must have the same type as memref element type",
                false => "result type must match element type of memref",
            }));
        }
        self.require(place.has_all_subscripts(), "affine map num results must equal memref rank")?;
        self.require(
            place.end() == self.operands().len(),
            "expects as many subscripts as affine map inputs",
        )?;
        check_roles(*self, place.operands, place.map.num_dims())?;
        self.require(
            !self.moves_vector() || moved.ty().cast().map(VectorType::element_type) == element,
            "requires memref and vector types of the same elemental type",
        )
    }
}

impl Canonicalize for Access<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        Place::simplify(rewriter, op.into(), |op| op.cast::<Access>()?.place())
    }
}

impl LoadOp<'_> {
    /// Builds a load from a buffer, whose type settles that of the result.
    pub fn build_at(b: &mut Builder<'_, '_>, memref: ValueId, at: &AppliedMap) -> Result<Id<Self>> {
        let ty = b.type_of(memref);
        let element = ty.cast().map_or(ty, MemRefType::element_type);
        Self::build(b, element, memref, at.operands(), at.map(b.context()))
    }
}

impl StoreOp<'_> {
    /// Builds a store to a buffer.
    pub fn build_at(
        b: &mut Builder<'_, '_>,
        value: ValueId,
        memref: ValueId,
        at: &AppliedMap,
    ) -> Result<Id<Self>> {
        Self::build(b, value, memref, at.operands(), at.map(b.context()))
    }
}

impl Fold for LoadOp<'_> {
    /// Reads a global that is constant.
    fn fold(self) -> Option<Folded> {
        let reference = self.memref().defined_by::<memref::GetGlobalOp>()?;
        let global = SymbolTables::new().lookup(*reference, reference.name())?;
        let global = global.cast::<memref::GlobalOp>().filter(|global| global.constant())?;
        let elements = global.initial_value()?.cast::<DenseElementsAttr>()?;
        if let Some(each) = elements.splat_value() {
            return Some(each.into());
        }
        let subscripts = AppliedMap::held(self.map(), self.indices()).evaluate(self.ir())?;
        let mut offset = 0;
        for (subscript, &size) in subscripts.into_iter().zip(elements.ty().shape()?) {
            offset = offset * size + Some(subscript).filter(|it| (0..size).contains(it))?;
        }
        elements.element(usize::try_from(offset).ok()?).map(Folded::from)
    }
}

/// Checks that each operand of a place may be a dimension or a symbol, whichever its map takes.
pub(super) fn check_subscripts<'a>(op: Op<'a>, place: Place<'a>, subject: &str) -> Result {
    let scope = Scope::around(op);
    op.require(
        place.operands.iter().all(|operand| scope.admits(operand, Role::Dim)),
        format_args!("{subject} must be a valid dimension or symbol identifier"),
    )
}

impl CustomSyntax for PrefetchOp<'_> {
    fn parse(parser: &mut Parser<'_>, state: &mut OpState) -> Result {
        let context = parser.context();
        let place = WrittenPlace::parse(parser, state, "map")?;
        parser.expect(",")?;
        let access = parser.keyword()?;
        [",", "locality", "<"].into_iter().try_for_each(|token| parser.expect(token))?;
        state.set_attr(context, "localityHint", parse_integer(parser, TypeId::I32)?);
        [">", ","].into_iter().try_for_each(|token| parser.expect(token))?;
        let cache = parser.keyword()?;
        parser.attr_dict(state)?;
        let ty = parse_buffer_type(parser)?;
        place.resolve(parser, state, ty)?;
        if !matches!(access, "read" | "write") {
            return Err(op_error(parser, "rw specifier has to be 'read' or 'write'"));
        }
        if !matches!(cache, "data" | "instr") {
            return Err(op_error(parser, "cache type has to be 'data' or 'instr'"));
        }
        state.set_attr(context, "isWrite", BoolAttr::get(context, access == "write"));
        state.set_attr(context, "isDataCache", BoolAttr::get(context, cache == "data"));
        Ok(())
    }

    fn print(self, printer: &mut Printer<'_>) {
        let Some(place) = Place::of(*self, "map", 0) else { return };
        let access = if self.is_write() { "write" } else { "read" };
        let cache = if self.is_data_cache() { "data" } else { "instr" };
        place.print(printer.text(" "));
        write!(printer, ", {access}, locality<{}>, {cache}", self.locality_hint());
        printer.attr_dict(*self, &["map", "localityHint", "isWrite", "isDataCache"]);
        printer.text(" : ").ty(self.memref().ty());
    }

    fn fits_custom_syntax(&self) -> bool {
        results_tell_all(self.map(), self.indices())
    }
}

impl Verify for PrefetchOp<'_> {
    fn verify(self) -> Result {
        let Some(place) = Place::of(*self, "map", 0) else { return Ok(()) };
        self.require(
            place.has_all_subscripts(),
            "affine.prefetch affine map num results must equal memref rank",
        )?;
        self.require(place.end() == self.operands().len(), "too few operands")?;
        check_subscripts(*self, place, "index")
    }
}

impl Canonicalize for PrefetchOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        Place::simplify(rewriter, op.into(), |op| Place::of(op, "map", 0))
    }
}
