//! The hooks of `affine.delinearize_index` and `affine.linearize_index`.

use std::ops::Range;

use opsmith_ir::hooks::{Canonicalize, Fold, Folded, Verify};
use opsmith_ir::slices::Mixed;
use opsmith_ir::{
    AffineExpr, AffineMapAttr, Builder, DYNAMIC, Id, InsertPoint, IntegerAttr, Ir, Op, OpId,
    Result, Rewriter, TypeId, Value, ValueId, Values,
};

use super::formula::follows_operands;
use super::scope::Role;
use super::{ApplyOp, DelinearizeIndexOp, LinearizeIndexOp};
use crate::sizes::{count_dynamic, value_of};

/// One of the several indices. Only the first may lack a base.
#[derive(Clone, Copy, PartialEq)]
struct Digit {
    value: ValueId,
    base: Option<Mixed>,
}

const UNIT: Option<Mixed> = Some(Mixed::Static(1));

fn digits(values: Values<'_>, numbers: &[i64], dynamic: Values<'_>) -> Vec<Digit> {
    let mut bases = Mixed::list(numbers, dynamic);
    let digit = |value: Value<'_>| Digit { value: value.id(), base: bases.pop() };
    let mut digits: Vec<_> = values.iter().rev().map(digit).collect();
    digits.reverse();
    digits
}

fn known(value: Value<'_>) -> Option<i64> {
    value.constant()?.to_i64()
}

/// The same digits, with a number for each base that is a positive constant.
fn with_known_bases(ir: &Ir<'_>, digits: &[Digit]) -> Vec<Digit> {
    let known_base = |digit: &Digit| {
        let number = known(ir.value(digit.base?.value()?)).filter(|&number| number > 0)?;
        Some(Digit { base: Some(Mixed::Static(number)), ..*digit })
    };
    digits.iter().map(|digit| known_base(digit).unwrap_or(*digit)).collect()
}

fn bases(digits: &[Digit]) -> Vec<Mixed> {
    digits.iter().filter_map(|digit| digit.base).collect()
}

fn values(digits: &[Digit]) -> Vec<ValueId> {
    digits.iter().map(|digit| digit.value).collect()
}

/// Builds the op that splits an index into digits of these bases, and gives its results.
fn split(b: &mut Builder<'_, '_>, index: ValueId, like: &[Digit]) -> Result<Vec<ValueId>> {
    let (bases, types) = (bases(like), vec![TypeId::INDEX; like.len()]);
    let (dynamic, numbers) = (Mixed::values(&bases), Mixed::numbers(&bases));
    Ok(DelinearizeIndexOp::build(b, &types, index, &dynamic, &numbers)?.results().collect())
}

fn join(b: &mut Builder<'_, '_>, digits: &[Digit], disjoint: bool) -> Result<ValueId> {
    let bases = bases(digits);
    let draft =
        LinearizeIndexOp::builder(&values(digits), &Mixed::values(&bases), &Mixed::numbers(&bases));
    Ok(draft.disjoint(disjoint).build(b)?.result())
}

fn check_markers(op: Op<'_>, numbers: &[i64], dynamic: Values<'_>) -> Result {
    op.require(
        count_dynamic(numbers) == dynamic.len(),
        "mismatch between dynamic and static basis (kDynamic marker but no corresponding dynamic \
         basis entry) -- this can only happen due to an incorrect fold/rewrite",
    )
}

impl DelinearizeIndexOp<'_> {
    fn digits(self) -> Vec<Digit> {
        digits(self.multi_index(), self.static_basis(), self.dynamic_basis())
    }
}

impl Verify for DelinearizeIndexOp<'_> {
    fn verify(self) -> Result {
        let numbers = self.static_basis();
        self.require(
            (numbers.len()..=numbers.len() + 1).contains(&self.multi_index().len()),
            "should return an index for each basis element and up to one extra index",
        )?;
        check_markers(*self, numbers, self.dynamic_basis())?;
        self.require(
            numbers.iter().all(|&number| number > 0 || number == DYNAMIC),
            "no basis element may be statically non-positive",
        )
    }
}

impl Fold for DelinearizeIndexOp<'_> {
    fn fold(self) -> Option<Folded> {
        if self.multi_index().len() == 1 {
            return Some(self.linear_index().into());
        }
        let constant = |number| Folded::from(IntegerAttr::index(self.context(), number));
        let (mut rest, mut results) = (known(self.linear_index())?, Vec::new());
        for digit in with_known_bases(self.ir(), &self.digits()).get(1..)?.iter().rev() {
            let base = digit.base?.number().filter(|&base| base > 0)?;
            results.push(constant(rest.rem_euclid(base)));
            rest = rest.div_euclid(base);
        }
        results.push(constant(rest));
        results.reverse();
        Some(Folded::Each(results))
    }
}

/// How many of the last digits have bases whose product is `whole`.
fn tail_spanning(digits: &[Digit], whole: Mixed) -> Option<usize> {
    if digits.last()?.base == Some(whole) {
        return Some(1);
    }
    let mut product = 1_i64;
    for (index, digit) in digits.iter().rev().enumerate() {
        product = product.checked_mul(digit.base?.number()?)?;
        if product == whole.number()? {
            return Some(index + 1);
        }
    }
    None
}

impl Canonicalize for DelinearizeIndexOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        let Some(view) = rewriter.get(op) else { return Ok(()) };
        let (index, written) = (view.linear_index().id(), view.digits());
        let joined = view.linear_index().defined_by::<LinearizeIndexOp>();
        let joined = joined
            .filter(|it| it.disjoint() && follows_operands(**it))
            .map(LinearizeIndexOp::digits);
        let b = rewriter.builder();
        let digits = with_known_bases(b, &written);

        // A digit of base 1 is 0.
        let kept: Vec<_> = digits.iter().copied().filter(|digit| digit.base != UNIT).collect();
        if kept != written {
            let zero = value_of(b, Mixed::Static(0))?;
            let mut new = split(b, index, &kept)?.into_iter();
            let result = |digit: &Digit| if digit.base == UNIT { Some(zero) } else { new.next() };
            return b.replace_op(op, &digits.iter().filter_map(result).collect::<Vec<_>>());
        }

        // The last digit that was joined may be all that the last few results come from.
        let Some((last, front @ [_, ..])) = joined.as_deref().and_then(<[_]>::split_last) else {
            return Ok(());
        };
        let count = last.base.and_then(|base| tail_spanning(&digits, base));
        let Some(count) = count.filter(|&count| count < digits.len()) else { return Ok(()) };
        let (head, tail) = digits.split_at(digits.len() - count);
        let front = join(b, front, true)?;
        let results = [split(b, front, head)?, split(b, last.value, tail)?].concat();
        b.replace_op(op, &results)
    }
}

impl LinearizeIndexOp<'_> {
    fn digits(self) -> Vec<Digit> {
        digits(self.multi_index(), self.static_basis(), self.dynamic_basis())
    }
}

impl Verify for LinearizeIndexOp<'_> {
    fn verify(self) -> Result {
        let numbers = self.static_basis();
        self.require(
            (numbers.len()..=numbers.len() + 1).contains(&self.multi_index().len()),
            "should be passed a basis element for each index except possibly the first",
        )?;
        check_markers(*self, numbers, self.dynamic_basis())
    }
}

impl Fold for LinearizeIndexOp<'_> {
    fn fold(self) -> Option<Folded> {
        if self.multi_index().len() == 1 {
            return self.multi_index().first().map(Folded::from);
        }
        let mut index = 0_i64;
        for Digit { value, base } in with_known_bases(self.ir(), &self.digits()) {
            let shifted = if index == 0 { 0 } else { index.checked_mul(base?.number()?)? };
            index = shifted.checked_add(known(self.ir().value(value))?)?;
        }
        Some(IntegerAttr::index(self.context(), index).into())
    }
}

/// Digits in a row that one op has split, and that another joins again in the same bases.
struct Run {
    source: OpId,
    index: ValueId,
    parts: Vec<Digit>,
    in_source: Range<usize>,
    in_join: Range<usize>,
}

impl Run {
    fn starting_at(ir: &Ir<'_>, digits: &[Digit], start: usize, disjoint: bool) -> Option<Self> {
        let first = digits[start];
        let source = ir.value(first.value).defined_by::<DelinearizeIndexOp>()?;
        let parts = source.digits();
        let from = parts.iter().position(|part| part.value == first.value)?;
        let pairs = parts[from + 1..].iter().zip(&digits[start + 1..]);
        let length = 1 + pairs.take_while(|(part, digit)| part == digit).count();
        // The joined digit needs one base, which both ops must be able to rely on.
        let agree = parts[from].base == first.base
            || (from == 0 && (start == 0 || (disjoint && parts[0].base.is_none())))
            || length == parts.len();
        // A product of dimensions is not affine.
        let bases = [parts[from]].into_iter().chain(digits[start..start + length].iter().copied());
        let is_dim =
            |digit: Digit| Role::of(ir.value(digit.base?.value()?)).filter(|&it| it == Role::Dim);
        if length < 2
            || !agree
            || bases.filter_map(is_dim).next().is_some()
            || !follows_operands(*source)
        {
            return None;
        }
        let (in_source, in_join) = (from..from + length, start..start + length);
        Some(Self {
            source: source.id().into(),
            index: source.linear_index().id(),
            parts,
            in_source,
            in_join,
        })
    }

    /// The one digit that stands for the run. Unless that is the whole index, the source is split in
    /// two steps, so that the second is left only if something else needs its digits.
    fn merge(&self, b: &mut Builder<'_, '_>) -> Result<ValueId> {
        let (parts, Range { start, end }) = (&self.parts, self.in_source.clone());
        if end - start == parts.len() {
            return Ok(self.index);
        }
        let b = &mut b.at(InsertPoint::Before(self.source));
        let merged = Digit { base: product(b, &parts[start..end])?, ..parts[start] };
        let coarse = split(b, self.index, &[&parts[..start], &[merged], &parts[end..]].concat())?;
        let fine = split(b, coarse[start], &parts[start..end])?;
        for (part, &new) in
            parts.iter().zip(coarse[..start].iter().chain(&fine).chain(&coarse[start + 1..]))
        {
            b.replace_uses(part.value, new)?;
        }
        Ok(coarse[start])
    }
}

/// The product of the bases, unless one is missing.
fn product(b: &mut Builder<'_, '_>, digits: &[Digit]) -> Result<Option<Mixed>> {
    let (context, mut symbols) = (b.context(), Vec::new());
    let mut product = AffineExpr::constant(context, 1);
    for digit in digits {
        product = match digit.base {
            None => return Ok(None),
            Some(Mixed::Static(number)) => product * number,
            Some(Mixed::Dynamic(value)) => {
                symbols.push(value);
                product * AffineExpr::symbol(context, symbols.len() - 1)
            }
        };
    }
    if let Some(number) = product.as_constant().filter(|&number| number != DYNAMIC) {
        return Ok(Some(Mixed::Static(number)));
    }
    let map = AffineMapAttr::get(context, 0, symbols.len(), [product])?;
    Ok(Some(Mixed::Dynamic(ApplyOp::build(b, map, &symbols)?.result())))
}

impl Canonicalize for LinearizeIndexOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        let Some(view) = rewriter.get(op) else { return Ok(()) };
        let (written, disjoint) = (view.digits(), view.disjoint());
        let b = rewriter.builder();

        // A digit adds nothing if it is 0, and either comes first or has base 1.
        let is_zero = |digit: &Digit| known(b.value(digit.value)) == Some(0);
        let digits = with_known_bases(b, &written).into_iter().skip_while(is_zero);
        let is_idle = |digit: &Digit| digit.base == UNIT && (disjoint || is_zero(digit));
        let mut digits: Vec<_> = digits.filter(|digit| !is_idle(digit)).collect();

        if digits == written {
            let run =
                (0..digits.len()).find_map(|start| Run::starting_at(b, &digits, start, disjoint));
            let Some(run) = run else { return Ok(()) };
            let (value, base) = (run.merge(b)?, product(b, &digits[run.in_join.clone()])?);
            // Merging may have given the other digits new values.
            digits = b.get(op).map(LinearizeIndexOp::digits).unwrap_or(digits);
            digits.splice(run.in_join, [Digit { value, base }]);
        }
        let joined = join(b, &digits, disjoint)?;
        b.replace_op(op, &[joined])
    }
}
