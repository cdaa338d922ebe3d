//! The hooks of `affine.parallel`.

use opsmith_ir::hooks::{Canonicalize, CustomSyntax, Verify};
use opsmith_ir::{
    AffineExpr, AffineMapAttr, ArrayAttr, Delimiter, DenseElementsAttr, FloatType, Id, IntegerAttr,
    IntegerType, OpState, Parser, Printer, RankedTensorType, Result, Rewriter, Signedness,
    StringAttr, Type, TypeId, Values,
};

use super::for_loop::{End, LOWER, UPPER};
use super::formula::position_in;
use super::scope::check_roles;
use super::syntax::{op_error, print_results, results_tell_all};
use super::{AppliedMap, ParallelOp};
use crate::memref::AtomicRMWKind;
use crate::region_syntax::{parse_body, parse_induction_variables, print_body, print_result_types};

/// The bounds of all dimensions at one end.
#[derive(Clone, Copy)]
struct Bounds<'a> {
    end: End,
    map: AffineMapAttr<'a>,
    operands: Values<'a>,
    /// How many results of the map bound each dimension.
    groups: DenseElementsAttr<'a>,
}

impl<'a> Bounds<'a> {
    fn sizes(self) -> impl Iterator<Item = usize> {
        self.groups.ints().into_iter().flatten().map(|size| size.low_bits() as usize)
    }

    /// The results that bound each dimension.
    fn each(self) -> impl Iterator<Item = Vec<AffineExpr<'a>>> {
        let mut results = self.map.results();
        self.sizes().map(move |size| results.by_ref().take(size).collect())
    }

    fn applied_maps(self) -> Vec<AppliedMap> {
        let (context, map) = (self.map.context(), self.map);
        let part =
            |results| AffineMapAttr::get(context, map.num_dims(), map.num_symbols(), results).ok();
        self.each().filter_map(part).map(|map| AppliedMap::held(map, self.operands)).collect()
    }

    fn print(self, printer: &mut Printer<'_>) {
        printer.text("(").list(self.each(), |printer, results| {
            let has_choice = results.len() != 1;
            if has_choice {
                printer.text(self.end.picks).text("(");
            }
            print_results(printer, results, self.operands, self.map.num_dims());
            printer.text(if has_choice { ")" } else { "" })
        });
        printer.text(")");
    }
}

impl<'a> ParallelOp<'a> {
    fn bounds(self) -> [Bounds<'a>; 2] {
        let split = self.lower_bounds_map().num_inputs();
        let (lower, upper) = (self.operands().slice(..split), self.operands().slice(split..));
        [
            Bounds {
                end: LOWER,
                map: self.lower_bounds_map(),
                operands: lower,
                groups: self.lower_bounds_groups(),
            },
            Bounds {
                end: UPPER,
                map: self.upper_bounds_map(),
                operands: upper,
                groups: self.upper_bounds_groups(),
            },
        ]
    }

    /// For each dimension, what it starts at the greatest result of.
    pub fn lower_bounds(self) -> Vec<AppliedMap> {
        self.bounds()[0].applied_maps()
    }

    /// For each dimension, what it stops before the least result of.
    pub fn upper_bounds(self) -> Vec<AppliedMap> {
        self.bounds()[1].applied_maps()
    }
}

/// Reads `(%i, max(%j, 0))`. Each group is read as a map of its own, and then they are joined.
fn parse_bounds(parser: &mut Parser<'_>, state: &mut OpState, end: End) -> Result {
    let (context, mut groups) = (parser.context(), Vec::new());
    parser.list(Delimiter::Paren, |parser| {
        let delimiter = if parser.eat(end.picks) { Delimiter::Paren } else { Delimiter::None };
        parser.affine_map_of_values(delimiter).map(|group| groups.push(group))
    })?;
    let (mut dims, mut symbols, mut results) = (Vec::new(), Vec::new(), Vec::new());
    for (map, operands) in &groups {
        let mut inputs = Vec::new();
        for (position, &operand) in operands.iter().enumerate() {
            let value = parser.resolve(operand, TypeId::INDEX)?;
            inputs.push(match position < map.num_dims() {
                true => AffineExpr::dim(context, position_in(&mut dims, value)),
                false => AffineExpr::symbol(context, position_in(&mut symbols, value)),
            });
        }
        let (own_dims, own_symbols) = inputs.split_at(map.num_dims());
        results.extend(map.results().map(|result| result.replace(own_dims, own_symbols)));
    }
    let map = AffineMapAttr::get(context, dims.len(), symbols.len(), results)?;
    let ty = RankedTensorType::get(context, &[groups.len() as i64], TypeId::I32)?;
    let sizes = groups.iter().map(|(map, _)| map.num_results() as i64);
    state.set_attr(context, &format!("{}BoundsMap", end.name), map);
    let sizes = DenseElementsAttr::from_i64s(context, ty, sizes)?;
    state.set_attr(context, &format!("{}BoundsGroups", end.name), sizes);
    state.operands.extend(dims.into_iter().chain(symbols));
    Ok(())
}

fn parse_steps(parser: &mut Parser<'_>, dims: usize) -> Result<Vec<i64>> {
    if !parser.eat("step") {
        return Ok(vec![1; dims]);
    }
    let (map, _) = parser.affine_map_of_values(Delimiter::Paren)?;
    let steps: Option<_> = map.results().map(AffineExpr::as_constant).collect();
    steps.ok_or_else(|| op_error(parser, "steps must be constant integers"))
}

fn parse_reductions(parser: &mut Parser<'_>) -> Result<Vec<i64>> {
    let mut kinds = Vec::new();
    if parser.eat("reduce") {
        parser.expect("(")?;
        parser.list(Delimiter::None, |parser| {
            let (start, name) = (parser.position(), parser.attr_as::<StringAttr>()?);
            let unknown = || parser.error_at(start, format!("invalid reduction value: {name}"));
            kinds.push(AtomicRMWKind::from_text(name.value()).ok_or_else(unknown)? as i64);
            Ok(())
        })?;
        parser.expect(")")?;
    }
    Ok(kinds)
}

impl CustomSyntax for ParallelOp<'_> {
    fn parse(parser: &mut Parser<'_>, state: &mut OpState) -> Result {
        let (context, variables) = (parser.context(), parse_induction_variables(parser)?);
        for (word, end) in [("=", LOWER), ("to", UPPER)] {
            parser.expect(word)?;
            parse_bounds(parser, state, end)?;
        }
        let lists = [
            ("steps", parse_steps(parser, variables.len())?),
            ("reductions", parse_reductions(parser)?),
        ];
        for (name, numbers) in lists {
            let numbers = numbers.into_iter().map(|number| IntegerAttr::i64(context, number));
            state.set_attr(context, name, ArrayAttr::get(context, numbers));
        }
        state.result_types.extend(parser.eat_arrow_types()?.into_iter().map(Type::id));
        parse_body(parser, &variables, "affine.yield", state)?;
        parser.attr_dict(state)
    }

    fn print(self, printer: &mut Printer<'_>) {
        let [lower, upper] = self.bounds();
        lower.print(printer.text(" (").values(self.region().arguments()).text(") = "));
        upper.print(printer.text(" to "));
        if self.steps().iter().any(|step| step != 1) {
            printer.text(" step (").list(self.steps(), Printer::int).text(")");
        }
        if !self.results().is_empty() {
            printer.text(" reduce (");
            printer
                .list(self.reductions(), |printer, kind| write!(printer, "\"{kind}\""))
                .text(")");
            print_result_types(printer, self.results());
        }
        print_body(printer.text(" "), *self, self.region());
        let elided = [
            "reductions",
            "lowerBoundsMap",
            "lowerBoundsGroups",
            "upperBoundsMap",
            "upperBoundsGroups",
            "steps",
        ];
        printer.attr_dict(*self, &elided);
    }

    fn fits_custom_syntax(&self) -> bool {
        let is_list = |groups: DenseElementsAttr<'_>| {
            groups
                .ty()
                .cast::<RankedTensorType>()
                .is_some_and(|it| it.rank() == 1 && it.encoding().is_none())
        };
        self.bounds().iter().all(|it| results_tell_all(it.map, it.operands) && is_list(it.groups))
            && self.region().arguments().types().all(Type::is_index)
            && !self.steps().iter().any(|step| step == i64::MIN)
    }
}

/// Whether MLIR allows a reduction on a type.
fn reduces(kind: AtomicRMWKind, ty: Type<'_>) -> bool {
    use AtomicRMWKind::*;
    let signedness = ty.cast().map(IntegerType::signedness);
    match kind {
        Assign => true,
        Addf | Mulf | Maximumf | Minimumf => ty.is::<FloatType>(),
        Addi | Muli | Andi | Ori => signedness.is_some(),
        Maxs | Mins => signedness == Some(Signedness::Signed),
        Maxu | Minu => signedness == Some(Signedness::Unsigned),
        _ => false,
    }
}

impl Verify for ParallelOp<'_> {
    fn verify(self) -> Result {
        let (variables, steps) = (self.region().arguments().len(), self.steps().len());
        let [lower, upper] = self.bounds().map(|bounds| bounds.groups.len());
        if [variables, lower, upper] != [steps; 3] {
            return Err(self.error(format!(
                "the number of region arguments ({variables}) and the number of map groups for \
                 lower ({lower}) and upper bound ({upper}), and the number of steps ({steps}) must \
                 all match"
            )));
        }
        for bounds in self.bounds() {
            let (name, total) = (bounds.end.name, bounds.sizes().sum::<usize>());
            self.require(
                bounds.sizes().all(|size| size > 0),
                format_args!("expected {name} bound map to have at least one result"),
            )?;
            self.require(
                bounds.map.num_results() == total,
                format_args!("expected {name} bounds map to have {total} results"),
            )?;
        }
        self.require(
            self.reductions().len() == self.results().len(),
            "a reduction must be specified for each output",
        )?;
        self.require(
            self.reductions()
                .iter()
                .zip(self.results().types())
                .all(|(kind, ty)| reduces(kind, ty)),
            "result type cannot match reduction attribute",
        )?;
        self.bounds().into_iter().try_for_each(|Bounds { end, map, operands, .. }| {
            check_roles(*self, operands, map.num_dims())?;
            self.require(
                operands.len() == map.num_inputs(),
                format_args!("expected an operand for each input of the {} bounds map", end.name),
            )
        })
    }
}

impl Canonicalize for ParallelOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        let Some(view) = rewriter.get(op) else { return Ok(()) };
        let [lower, upper] = view.bounds().map(|it| AppliedMap::held(it.map, it.operands));
        // The upper bounds go first, as their place depends on the lower ones.
        for (old, site) in
            [(&upper, ("upperBoundsMap", lower.operands().len())), (&lower, ("lowerBoundsMap", 0))]
        {
            let new = old.composed(rewriter);
            old.replace(rewriter, op.into(), site, &new)?;
        }
        Ok(())
    }
}
