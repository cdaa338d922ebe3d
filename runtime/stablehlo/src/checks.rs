//! What the checks of many ops share. Their messages are StableHLO's, which seldom name the op.

use std::collections::HashSet;
use std::fmt::Display;

use opsmith_ir::{DYNAMIC, DenseElementsAttr, Op, Result, Type, Value};

use crate::types::{shape, shapes_agree};

/// Returns an error with this message, unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            fail!($($message)+);
        }
    };
}

/// Returns an error with this message. Whoever called the hook gives it the op's place.
macro_rules! fail {
    ($($message:tt)+) => {
        return Err(opsmith_ir::Diagnostic::error(format_args!($($message)+)))
    };
}

/// In an `impl InferTypes`: a written type may say more or less about sizes than the inferred one.
macro_rules! accept_compatible_types {
    () => {
        fn compatible(inferred: &[opsmith_ir::Type<'_>], written: &[opsmith_ir::Type<'_>]) -> bool {
            $crate::types::all_compatible(inferred.iter().copied(), written.iter().copied())
        }
    };
}

/// Items with commas between them.
pub(crate) fn joined(items: impl IntoIterator<Item: Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// Types in quotes, with commas between them.
pub(crate) fn quoted<'a>(types: impl IntoIterator<Item = Type<'a>>) -> String {
    joined(types.into_iter().map(|ty| format!("'{ty}'")))
}

/// A size as a type spells it.
pub(crate) fn spelled(size: i64) -> String {
    if size == DYNAMIC { "?".to_owned() } else { size.to_string() }
}

/// Sizes as a type spells them, with commas between them.
pub(crate) fn spelled_sizes(sizes: &[i64]) -> String {
    joined(sizes.iter().copied().map(spelled))
}

/// The item that a number from an attribute names, if there is one.
pub(crate) fn at<T: Copy>(items: &[T], index: i64) -> Option<T> {
    items.get(usize::try_from(index).ok()?).copied()
}

/// The first number that is not one of `0..count`.
pub(crate) fn first_outside(numbers: &[i64], count: usize) -> Option<i64> {
    numbers.iter().copied().find(|number| !(0..count as i64).contains(number))
}

/// The first number that comes a second time.
pub(crate) fn first_repeated<'a>(numbers: impl IntoIterator<Item = &'a i64>) -> Option<i64> {
    let mut seen = HashSet::new();
    numbers.into_iter().copied().find(|&number| !seen.insert(number))
}

/// The items whose positions are not listed.
pub(crate) fn without<T: Copy>(items: &[T], lists: &[&[i64]]) -> Vec<T> {
    let is_listed = |position: &i64| lists.iter().any(|list| list.contains(position));
    (0..).zip(items).filter(|(position, _)| !is_listed(position)).map(|(_, &item)| item).collect()
}

/// Checks that two lists, each with its name, hold no dimension twice between them.
pub(crate) fn check_disjoint(first: (&str, &[i64]), second: (&str, &[i64])) -> Result {
    if let Some(dimension) = first_repeated(first.1.iter().chain(second.1)) {
        fail!("has duplicated dimension from {} and {}: {dimension}", first.0, second.0);
    }
    Ok(())
}

pub(crate) fn check_same_elements<'a>(
    op: Op<'_>,
    types: impl IntoIterator<Item = Type<'a>>,
) -> Result {
    let mut elements = types.into_iter().map(Type::scalar_type);
    let are_same = elements.next().is_none_or(|first| elements.all(|element| element == first));
    op.require(are_same, "requires compatible element types for all operands and results")
}

/// The integers in an attribute.
pub(crate) fn integers(attr: DenseElementsAttr<'_>) -> impl Iterator<Item = i64> {
    attr.iter().map(|item| item.to_i64().unwrap_or(i64::MAX))
}

/// A splat of a few bytes may claim any length, so what stands for a shape has a limit.
pub(crate) const MAX_RANK: usize = 1 << 16;

/// The integers in a tensor that stands for a shape or the like, if it is a constant.
pub(crate) fn constant_integers(value: Value<'_>) -> Option<Vec<i64>> {
    let constant: DenseElementsAttr = value.constant()?.cast()?;
    (constant.len() <= MAX_RANK).then(|| integers(constant).collect())
}

/// Checks a result against the operand that gives its shape, if that is a constant.
pub(crate) fn check_output_shape(output_shape: Value<'_>, result: Value<'_>) -> Result {
    let Some(sizes) = constant_integers(output_shape) else { return Ok(()) };
    let fits = sizes.iter().all(|&size| size >= 0) && shapes_agree(&sizes, shape(result));
    ensure!(
        fits,
        "output shape [{}] is incompatible with return type of operation '{}'",
        joined(&sizes),
        result.ty()
    );
    Ok(())
}
