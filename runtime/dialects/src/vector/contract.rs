//! `contract` and `outerproduct`.

use opsmith_ir::hooks::{Canonicalize, CustomSyntax, Verify};
use opsmith_ir::{
    AffineMapAttr, ArrayAttr, Attr, Delimiter, DictionaryAttr, Id, InsertPoint, IntegerType, Mark,
    OpState, Parser, Printer, Result, Rewriter, StringAttr, TypeId, VectorType,
};

use super::dim::{Dim, vector_of};
use super::{CombiningKind, ContractionOp, IteratorType, IteratorTypeAttr, OuterProductOp};
use crate::arith::{AddIOp, known_int};

/// The attributes of a contraction that are written before its operands.
const LEADING_ATTRS: [&str; 3] = ["indexing_maps", "iterator_types", "kind"];

impl CustomSyntax for ContractionOp<'_> {
    fn parse(parser: &mut Parser<'_>, state: &mut OpState) -> Result {
        let start = parser.position();
        let leading: DictionaryAttr<'_> = parser.attr_as()?;
        let lhs = parser.operand()?;
        let rhs = parser.expect(",").and_then(|()| parser.operand())?;
        let acc = parser.expect(",").and_then(|()| parser.operand())?;
        let masks = if parser.eat(",") { parser.operands(Delimiter::None)?.len() } else { 0 };
        parser.attr_dict(state)?;
        parser.expect(":")?;
        let (mark, types) = (parser.position(), parser.types()?);
        parser.expect("into")?;
        let result = parser.ty()?;
        // Like MLIR, accept the type of the accumulator after those two.
        parser.resolve_all(&[lhs, rhs], types.into_iter().take(2), mark, state)?;
        parser.resolve_each(&[acc], result, state)?;
        state.result_types.push(result.id());
        state.set_attrs(leading);
        read_iterator_names(parser, start, state)?;
        match masks {
            0 => Ok(()),
            2 => Err(parser.error_at(parser.name_position(), "takes its mask from a vector.mask")),
            _ => {
                let message = "expected zero or exactly 2 vector mask operands";
                Err(parser.error_at(parser.name_position(), message))
            }
        }
    }

    fn print(self, printer: &mut Printer<'_>) {
        printer.text(" {indexing_maps = ").attr(self.indexing_maps()).text(", iterator_types = [");
        printer.list(self.iterator_types(), |printer, kind| write!(printer, "\"{kind}\""));
        write!(printer, "], kind = #vector.kind<{}>}} ", self.kind());
        printer.values(self.operands()).attr_dict(*self, &LEADING_ATTRS);
        printer.text(" : ").types([self.lhs_type(), self.rhs_type()]);
        printer.text(" into ").ty(self.result().ty());
    }
}

/// Turns the strings in `iterator_types` into the attributes that they name.
fn read_iterator_names(parser: &Parser<'_>, mark: Mark, state: &mut OpState) -> Result {
    let context = parser.context();
    let written = state.attr(context, "iterator_types").and_then(Attr::cast::<ArrayAttr>);
    let missing = || parser.error_at(mark, "expected \"iterator_types\" array attribute");
    let mut kinds = Vec::new();
    for item in written.ok_or_else(missing)? {
        let Some(name) = item.cast().map(StringAttr::value) else {
            kinds.push(item.id());
            continue;
        };
        let unknown = || parser.error_at(mark, format!("unexpected iterator_type ({name})"));
        kinds.push(
            IteratorTypeAttr::get(context, IteratorType::from_text(name).ok_or_else(unknown)?)?
                .id(),
        );
    }
    state.set_attr(context, "iterator_types", ArrayAttr::get(context, kinds));
    Ok(())
}

impl<'a> ContractionOp<'a> {
    /// For each operand, the loop that each of its dimensions follows.
    fn loops(self) -> Result<[Vec<usize>; 3], String> {
        if self.indexing_maps().len() != 3 {
            return Err("expected an indexing map for each vector operand".into());
        }
        let (count, mut loops) = (self.iterator_types().len(), [const { Vec::new() }; 3]);
        for (index, (map, ty)) in
            self.indexing_maps().iter().zip(self.operands().types()).enumerate()
        {
            let rank = ty.cast().map_or(0, VectorType::rank);
            let wanted = match map.cast::<AffineMapAttr>() {
                None => "be an affine map".into(),
                Some(map) if map.num_symbols() != 0 => "have no symbols".into(),
                Some(map) if map.num_dims() != count => format!("have {count} number of inputs"),
                Some(map) if map.num_results() != rank => format!("have {rank} number of outputs"),
                Some(map) if map.is_projected_permutation() => {
                    loops[index].extend(map.results().filter_map(|result| result.as_dim()));
                    continue;
                }
                Some(_) => "be a projected permutation of its inputs".into(),
            };
            return Err(format!("expected indexing map {index} to {wanted}"));
        }
        Ok(loops)
    }

    /// For each loop, its dimension in `lhs` and in `rhs`.
    fn loop_dims(self, loops: &[Vec<usize>; 3]) -> Vec<[Option<Dim>; 2]> {
        let mut dims = vec![[None; 2]; self.iterator_types().len()];
        for (side, ty) in [self.lhs_type(), self.rhs_type()].into_iter().enumerate() {
            loops[side]
                .iter()
                .zip(Dim::all(ty))
                .for_each(|(&index, dim)| dims[index][side] = Some(dim));
        }
        dims
    }

    /// A vector type with a dimension for each loop.
    pub(super) fn iteration_space(self) -> Option<VectorType<'a>> {
        let dims = self.loop_dims(&self.loops().ok()?).into_iter().map(|[lhs, rhs]| rhs.or(lhs));
        vector_of(dims.collect::<Option<Vec<_>>>()?, self.context().ty(TypeId::I1)).ok()
    }

    fn check_shapes(self) -> Result<(), String> {
        const INVALID: &str = "invalid accumulator/result vector shape";
        let loops = self.loops()?;
        let dims = self.loop_dims(&loops);
        let shared = |wanted| {
            let of_kind = self.iterator_types().iter().zip(&dims).filter(move |it| it.0 == wanted);
            of_kind.filter_map(|(_, [lhs, rhs])| Some(((*lhs)?.size, (*rhs)?.size)))
        };
        let contracted = shared(IteratorType::Reduction).count();
        if contracted == 0 {
            return Err("expected at least one contracting dimension pair".into());
        }
        for (kind, name) in
            [(IteratorType::Reduction, "contracting"), (IteratorType::Parallel, "batch")]
        {
            if shared(kind).any(|(lhs, rhs)| lhs != rhs) {
                return Err(format!("invalid {name} dimension map"));
            }
        }

        let is_scalar =
            self.lhs_type().rank() == contracted && self.rhs_type().rank() == contracted;
        let [acc, result] =
            [self.acc(), self.result()].map(|value| value.ty().cast::<VectorType>());
        let (acc, result) = match (acc, result) {
            (None, None) if is_scalar => return Ok(()),
            (Some(acc), Some(result)) if !is_scalar => (acc, result),
            _ => return Err(INVALID.into()),
        };
        let sizes =
            dims.iter().map(|[lhs, rhs]| Some(lhs.or(*rhs)?.size)).collect::<Option<Vec<_>>>();
        let sizes = sizes.ok_or("expected all dimensions to be either a LHS or a RHS dimension")?;
        let scalable = result.scalable_dims().iter().copied().chain(std::iter::repeat(false));
        let dims = loops[2].iter().map(|&index| sizes[index]).zip(scalable);
        match VectorType::from_dims(self.context(), dims, result.element_type()) {
            Ok(expected) if expected == acc && expected == result => Ok(()),
            Ok(expected) => Err(format!("{INVALID}, expected: '{expected}'")),
            Err(_) => Err(INVALID.into()),
        }
    }
}

impl Verify for ContractionOp<'_> {
    fn verify(self) -> Result {
        let element = self.lhs_type().element_type();
        if element.is::<IntegerType>() && !element.is_signless_integer() {
            return Err(self.error("only supports signless integer types"));
        }
        self.check_shapes().map_err(|fault| self.error(fault))?;
        if !self.kind().applies_to(self.result().ty().scalar_type()) {
            return Err(self.error("unsupported contraction type"));
        }
        Ok(())
    }
}

impl Canonicalize for ContractionOp<'_> {
    /// Makes what is added to a sum from zero its accumulator. Floats would round differently.
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        let found = rewriter.get(op).and_then(|op| {
            let from_zero = op.kind() == CombiningKind::Add && known_int(op.acc())?.is_zero();
            let used =
                op.result().uses().next().filter(|_| from_zero && op.result().has_one_use())?;
            let sum = used.op.cast::<AddIOp>().filter(|sum| sum.block() == op.block())?;
            Some((sum.id(), if used.index == 0 { sum.rhs() } else { sum.lhs() }.id()))
        });
        let Some((sum, addend)) = found else { return Ok(()) };
        rewriter.move_op(op, InsertPoint::Before(sum.op()))?;
        Self::set_acc(rewriter, op, addend)?;
        rewriter.replace_op(sum, &[op.result()])
    }
}

impl CustomSyntax for OuterProductOp<'_> {
    fn parse(parser: &mut Parser<'_>, state: &mut OpState) -> Result {
        let operands = parser.operands(Delimiter::None)?;
        parser.attr_dict(state)?;
        let lhs = parser.expect(":").and_then(|()| parser.ty())?;
        let rhs = parser.expect(",").and_then(|()| parser.ty())?;
        let name = parser.name_position();
        let left = match (operands.len(), lhs.cast::<VectorType>()) {
            (..2, _) => return Err(parser.error_at(name, "expected at least 2 operands")),
            (4.., _) => return Err(parser.error_at(name, "expected at most 3 operands")),
            (_, None) => return Err(parser.error_at(name, "expected vector type for operand #1")),
            (_, Some(left)) => left,
        };
        let mut dims = Vec::new();
        for (number, ty) in (1..).zip([Some(left), rhs.cast()].into_iter().flatten()) {
            let message = format!("expected 1-d vector for operand #{number}");
            dims.push(ty.dims().next().ok_or_else(|| parser.error_at(name, message))?);
        }
        let result = *VectorType::from_dims(parser.context(), dims, left.element_type())?;
        state.result_types.push(result.id());
        parser.resolve_all(
            &operands,
            [lhs, rhs, result].into_iter().take(operands.len()),
            name,
            state,
        )
    }

    fn print(self, printer: &mut Printer<'_>) {
        let is_implied = self.acc().is_none() && self.kind() == CombiningKind::Add;
        printer.text(" ").values(self.operands());
        printer.attr_dict(*self, if is_implied { &["kind"] } else { &[] });
        printer.text(" : ").types([self.lhs().ty(), self.rhs().ty()]);
    }

    /// The verifier lets the result differ from what the parser makes of the operands, in its
    /// element type and in which dimensions are scalable.
    fn fits_custom_syntax(&self) -> bool {
        let (lhs, rhs, result) = (self.lhs_type(), self.rhs().ty().cast(), self.result_type());
        let dims = [Some(lhs), rhs].into_iter().flatten().flat_map(VectorType::dims);
        result.dims().eq(dims) && result.element_type() == lhs.element_type()
    }
}

impl Verify for OuterProductOp<'_> {
    fn verify(self) -> Result {
        let (lhs, result) = (self.lhs_type(), self.result_type());
        let rhs = self.rhs().ty().cast::<VectorType>();
        let factors = || (1..).zip(std::iter::once(lhs).chain(rhs));
        let fault = if let Some((number, _)) = factors().find(|(_, ty)| ty.rank() != 1) {
            format!("expected 1-d vector for operand #{number}")
        } else if result.rank() != factors().count() {
            format!("expected {}-d vector result", factors().count())
        } else if let Some((n, _)) = factors().find(|(n, ty)| ty.shape() != [result.shape()[n - 1]])
        {
            format!("expected #{n} operand dim to match result dim #{n}")
        } else if lhs.is_scalable() && rhs.is_some_and(|rhs| !rhs.is_scalable()) {
            "expected either both or only #2 operand dim to be scalable".into()
        } else if self.acc_type().is_some_and(|acc| acc != result) {
            "expected operand #3 of same type as result type".into()
        } else if !self.kind().applies_to(result.element_type()) {
            "unsupported outerproduct type".into()
        } else {
            return Ok(());
        };
        Err(self.error(fault))
    }
}
