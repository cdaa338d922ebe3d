//! What `expand_shape` and `collapse_shape` mean, for memrefs and tensors alike.
//!
//! Both relate a *fine* shape to a *coarse* one, in which each size is the product of a run of fine
//! ones. The runs are given by their lengths.

use opsmith_ir::slices::Mixed;
use opsmith_ir::{ArrayOf, Builder, DYNAMIC, Ir, Op, Result, ShapedType, Value, ValueId, Values};

use crate::arith::MulIOp;
use crate::sizes::{count_dynamic, times, value_of};

pub(crate) type Reassociation<'a> = ArrayOf<'a, ArrayOf<'a, i64>>;

pub(crate) fn group_lengths(groups: Reassociation<'_>) -> Vec<usize> {
    groups.iter().map(ArrayOf::len).collect()
}

/// An op that expands or collapses.
pub(crate) struct Regrouping<'a> {
    pub(crate) source: ValueId,
    from: &'a [i64],
    to: &'a [i64],
    lengths: Vec<usize>,
    /// The sizes of the result, if it expands.
    output: Option<Vec<Mixed>>,
}

/// One op that does the work of two.
pub(crate) enum Shortcut {
    /// The shape stays as it was.
    Nothing,
    Collapse(Vec<usize>),
    /// With the factors of each new size.
    Expand(Vec<usize>, Vec<Vec<Mixed>>),
}

impl Shortcut {
    pub(crate) fn expansion(lengths: Vec<usize>, sizes: &[Mixed]) -> Self {
        Self::Expand(lengths, sizes.iter().map(|&size| vec![size]).collect())
    }

    /// Takes this way from `source`. The closures build the dialect's two ops. Both get the
    /// reassociation, and `expand` also the sizes of the result.
    pub(crate) fn build(
        self,
        b: &mut Builder<'_, '_>,
        source: ValueId,
        collapse: impl FnOnce(&mut Builder<'_, '_>, &[&[i64]]) -> Result<ValueId>,
        expand: impl FnOnce(&mut Builder<'_, '_>, &[&[i64]], &[Mixed]) -> Result<ValueId>,
    ) -> Result<ValueId> {
        match self {
            Self::Nothing => Ok(source),
            Self::Collapse(lengths) => with_groups(&lengths, |groups| collapse(b, groups)),
            Self::Expand(lengths, factors) => {
                let sizes = build_sizes(b, &factors)?;
                with_groups(&lengths, |groups| expand(b, groups, &sizes))
            }
        }
    }
}

impl<'a> Regrouping<'a> {
    /// There is none if the parts do not fit, as in an op that is not valid.
    pub(crate) fn new(
        source: Value<'a>,
        result: Value<'a>,
        groups: Reassociation<'_>,
        output: Option<Vec<Mixed>>,
    ) -> Option<Self> {
        let shape = |value: Value<'a>| value.ty().cast().and_then(ShapedType::shape);
        let (from, to, lengths) = (shape(source)?, shape(result)?, group_lengths(groups));
        let (fine, coarse) = if output.is_some() { (to, from) } else { (from, to) };
        let fits = lengths.len() == coarse.len()
            && (coarse.is_empty() || lengths.iter().sum::<usize>() == fine.len())
            && output.as_ref().is_none_or(|sizes| sizes.len() == to.len());
        fits.then_some(Self { source: source.id(), from, to, lengths, output })
    }

    pub(crate) fn lengths(&self) -> &[usize] {
        &self.lengths
    }

    /// How to get from the source of this op to the result of the `next`.
    pub(crate) fn then(&self, next: &Regrouping<'_>) -> Option<Shortcut> {
        let shortcut = self.by_groups(next).or_else(|| self.by_static_sizes(next))?;
        Some(if self.from.len() == next.to.len() { Shortcut::Nothing } else { shortcut })
    }

    fn by_groups(&self, next: &Regrouping<'_>) -> Option<Shortcut> {
        // A shape of rank 0 has no groups to go by.
        if self.lengths.is_empty() || next.lengths.is_empty() {
            return None;
        }
        let sums = |inner, outer| runs(inner, outer).map(|run| run.iter().sum()).collect();
        match (&self.output, &next.output) {
            (None, None) => Some(Shortcut::Collapse(sums(&self.lengths, &next.lengths))),
            (Some(_), Some(sizes)) => {
                Some(Shortcut::expansion(sums(&next.lengths, &self.lengths), sizes))
            }
            (Some(middle), None) => match nesting(&self.lengths, &next.lengths) {
                Some(lengths) => Some(Shortcut::Collapse(lengths)),
                None => {
                    let factors = runs(middle, &next.lengths).map(<[Mixed]>::to_vec).collect();
                    Some(Shortcut::Expand(nesting(&next.lengths, &self.lengths)?, factors))
                }
            },
            (None, Some(sizes)) => {
                let pairs = runs(self.from, &self.lengths).zip(runs(next.to, &next.lengths));
                if self.from.len() >= next.to.len() {
                    let parts = pairs.map(|(from, to)| grouping(from, to));
                    return Some(Shortcut::Collapse(parts.collect::<Option<Vec<_>>>()?.concat()));
                }
                let parts = pairs.map(|(from, to)| grouping(to, from));
                Some(Shortcut::expansion(parts.collect::<Option<Vec<_>>>()?.concat(), sizes))
            }
        }
    }

    fn by_static_sizes(&self, next: &Regrouping<'_>) -> Option<Shortcut> {
        if self.from.contains(&DYNAMIC) || next.to.contains(&DYNAMIC) {
            return None;
        }
        if self.from.len() >= next.to.len() {
            return grouping(self.from, next.to).map(Shortcut::Collapse);
        }
        let sizes: Vec<_> = next.to.iter().copied().map(Mixed::Static).collect();
        Some(Shortcut::expansion(grouping(next.to, self.from)?, &sizes))
    }

    /// For an expansion, the sizes of the result that its constants and a more precise shape of the
    /// source settle. A group is static just where its dimension of the source is.
    pub(crate) fn output_for(&self, ir: &Ir<'_>, source: &[i64]) -> Option<Vec<Mixed>> {
        let output = self.output.as_ref()?;
        if source.is_empty() {
            return Some(output.clone());
        }
        let mut sizes = Vec::new();
        for (run, &total) in runs(output, &self.lengths).zip(source) {
            let mut folded: Vec<_> = run.iter().map(|size| size.folded_size(ir)).collect();
            let numbers = Mixed::numbers(&folded);
            let known = product(numbers.iter().copied().filter(|&size| size != DYNAMIC));
            match count_dynamic(&numbers) {
                0 if total == DYNAMIC => folded = run.to_vec(),
                _ if total == DYNAMIC => {}
                0 if known == total => {}
                1 if known > 0 && total % known == 0 => {
                    *folded.iter_mut().find(|size| size.value().is_some())? =
                        Mixed::Static(total / known);
                }
                _ => return None,
            }
            sizes.extend(folded);
        }
        Some(sizes)
    }
}

/// Splits a list into runs of these lengths.
pub(crate) fn runs<'t, T>(mut items: &'t [T], lengths: &[usize]) -> impl Iterator<Item = &'t [T]> {
    lengths.iter().map_while(move |&length| items.split_off(..length))
}

/// A product, which is dynamic if any factor is.
pub(crate) fn product(sizes: impl Iterator<Item = i64> + Clone) -> i64 {
    if sizes.clone().any(|size| size == DYNAMIC) { DYNAMIC } else { sizes.fold(1, times) }
}

pub(crate) fn collapsed_shape(fine: &[i64], lengths: &[usize]) -> Vec<i64> {
    runs(fine, lengths).map(|run| product(run.iter().copied())).collect()
}

/// If each `outer` run of a list is made of whole `inner` runs, of how many.
fn nesting(inner: &[usize], outer: &[usize]) -> Option<Vec<usize>> {
    let mut inner = inner.iter();
    let mut counts = Vec::new();
    for &length in outer {
        let (mut covered, mut count) = (0, 0);
        while covered < length {
            covered += inner.next()?;
            count += 1;
        }
        if covered != length {
            return None;
        }
        counts.push(count);
    }
    Some(counts)
}

/// The runs of `fine` that make `coarse`, where both have as many elements. One dynamic size of
/// `coarse` takes what the others leave; with more, nothing says where they part.
fn grouping(fine: &[i64], coarse: &[i64]) -> Option<Vec<usize>> {
    let Some(open) = coarse.iter().position(|&size| size == DYNAMIC) else {
        let mut lengths = leading_runs(fine.iter(), coarse.iter())?;
        let rest = &fine[lengths.iter().sum()..];
        if let Some(last) = lengths.last_mut() {
            *last += rest.len();
        }
        return rest.iter().all(|&size| size == 1).then_some(lengths);
    };
    let mut lengths = leading_runs(fine.iter(), coarse[..open].iter())?;
    let rest = &fine[lengths.iter().sum()..];
    let trailing = leading_runs(rest.iter().rev(), coarse[open + 1..].iter().rev())?;
    let middle = &rest[..rest.len() - trailing.iter().sum::<usize>()];
    lengths.push(middle.len());
    lengths.extend(trailing.into_iter().rev());
    middle.contains(&DYNAMIC).then_some(lengths)
}

/// For each static size of `coarse`, the shortest next run of `fine` that has it as its product.
fn leading_runs<'s>(
    mut fine: impl Iterator<Item = &'s i64>,
    coarse: impl Iterator<Item = &'s i64>,
) -> Option<Vec<usize>> {
    let mut lengths = Vec::new();
    for &size in coarse {
        let (mut reached, mut length) = (1, 0);
        while length == 0 || reached != size {
            reached = product([reached, *fine.next()?].into_iter());
            length += 1;
            if reached == DYNAMIC {
                return None;
            }
        }
        lengths.push(length);
    }
    Some(lengths)
}

/// Calls `build` with the reassociation that runs of these lengths stand for.
fn with_groups<T>(lengths: &[usize], build: impl FnOnce(&[&[i64]]) -> T) -> T {
    let dims: Vec<i64> = (0..).take(lengths.iter().sum()).collect();
    build(&runs(&dims, lengths).collect::<Vec<_>>())
}

/// Multiplies out each size of a [`Shortcut::Expand`].
fn build_sizes(b: &mut Builder<'_, '_>, sizes: &[Vec<Mixed>]) -> Result<Vec<Mixed>> {
    let mut products = Vec::new();
    for factors in sizes {
        let mut result =
            Mixed::Static(product(factors.iter().filter_map(|factor| factor.number())));
        for value in Mixed::values(factors) {
            result = Mixed::Dynamic(match result {
                Mixed::Static(1) => value,
                _ => {
                    let others = value_of(b, result)?;
                    MulIOp::build(b, value, others)?.result()
                }
            });
        }
        products.push(result);
    }
    Ok(products)
}

/// Checks the `output_shape` of an expansion. `noun` is what the message calls its items.
pub(crate) fn check_output_shape(
    op: Op<'_>,
    rank: usize,
    (numbers, values): (&[i64], Values<'_>),
    noun: &str,
) -> Result {
    op.require(
        numbers.len() == rank,
        format_args!(
            "expected number of static shape {noun} to be equal to the output rank ({rank}) but \
             found {} inputs instead",
            numbers.len()
        ),
    )?;
    op.require(
        count_dynamic(numbers) == values.len(),
        format_args!(
            "mismatch in dynamic dims in output_shape and static_output_shape: static_output_shape \
             has {} dynamic dims while output_shape has {} values",
            count_dynamic(numbers),
            values.len()
        ),
    )
}

/// Checks that the operand of a `reshape`, of this shape, has a size for each dimension of the result.
pub(crate) fn check_shape_operand(
    op: Op<'_>,
    shape: &[i64],
    rank: Option<usize>,
    kind: &str,
) -> Result {
    let Some(rank) = rank else { return Ok(()) };
    op.require(
        shape != [DYNAMIC],
        format_args!("cannot use shape operand with dynamic length to reshape to statically-ranked {kind} type"),
    )?;
    op.require(
        shape == [rank as i64],
        format_args!("length of shape operand differs from the result's {kind} rank"),
    )
}

/// Checks, while a program runs, that runs of `fine` make the sizes that a value has.
#[cfg(feature = "run")]
pub(crate) fn check_expansion(coarse: &[i64], fine: &[i64], lengths: &[usize]) -> Result {
    let is_whole = if coarse.is_empty() {
        fine.iter().all(|&size| size == 1)
    } else {
        collapsed_shape(fine, lengths) == coarse
    };
    if is_whole && fine.iter().all(|&size| size >= 0) {
        return Ok(());
    }
    crate::running::fault(format_args!("cannot expand the shape {coarse:?} to {fine:?}"))
}
