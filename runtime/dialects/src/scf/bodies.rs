//! Builders that fill the regions of an op from closures, and add the terminators.

use opsmith_ir::{Builder, Id, RegionId, Result, TypeId, ValueId};

use super::{ConditionOp, ForOp, IfOp, WhileOp, YieldOp};

fn types_of(b: &Builder<'_, '_>, values: &[ValueId]) -> Vec<TypeId> {
    values.iter().map(|&value| b.type_of(value).id()).collect()
}

/// A region that yields what `fill` returns, and the types of that.
fn yielding(
    b: &mut Builder<'_, '_>,
    arguments: &[TypeId],
    fill: impl FnOnce(&mut Builder<'_, '_>, &[ValueId]) -> Result<Vec<ValueId>>,
) -> Result<(RegionId, Vec<TypeId>)> {
    let mut types = Vec::new();
    let region = b.build_body(arguments, |b, arguments| {
        let values = fill(b, arguments)?;
        types = types_of(b, &values);
        YieldOp::build(b, &values).map(drop)
    })?;
    Ok((region, types))
}

/// After a failure, nothing may be left that uses the values around.
fn or_clear<T>(b: &mut Builder<'_, '_>, regions: &[RegionId], built: Result<T>) -> Result<T> {
    if built.is_err() {
        regions.iter().try_for_each(|&region| b.clear_region(region))?;
    }
    built
}

impl ForOp<'_> {
    /// Builds a loop. `body` gets the counter and the carried values, and returns their next ones.
    pub fn build_with(
        b: &mut Builder<'_, '_>,
        [lower_bound, upper_bound, step]: [ValueId; 3],
        initial: &[ValueId],
        body: impl FnOnce(&mut Builder<'_, '_>, ValueId, &[ValueId]) -> Result<Vec<ValueId>>,
    ) -> Result<Id<Self>> {
        let types = types_of(b, &[&[step], initial].concat());
        let (region, _) = yielding(b, &types, |b, given| body(b, given[0], &given[1..]))?;
        let built = Self::build(b, &types[1..], lower_bound, upper_bound, step, initial, region);
        or_clear(b, &[region], built)
    }
}

impl IfOp<'_> {
    /// Builds a choice. Each side returns the results.
    pub fn build_with(
        b: &mut Builder<'_, '_>,
        condition: ValueId,
        then: impl FnOnce(&mut Builder<'_, '_>) -> Result<Vec<ValueId>>,
        otherwise: impl FnOnce(&mut Builder<'_, '_>) -> Result<Vec<ValueId>>,
    ) -> Result<Id<Self>> {
        let (first, types) = yielding(b, &[], |b, _| then(b))?;
        let second = yielding(b, &[], |b, _| otherwise(b));
        let (second, _) = or_clear(b, &[first], second)?;
        let built = Self::build(b, &types, condition, first, second);
        or_clear(b, &[first, second], built)
    }
}

impl WhileOp<'_> {
    /// Builds a loop. `test` gets the carried values, and returns whether to go on and what `body`
    /// or the results get. `body` returns the next carried values.
    pub fn build_with(
        b: &mut Builder<'_, '_>,
        initial: &[ValueId],
        test: impl FnOnce(&mut Builder<'_, '_>, &[ValueId]) -> Result<(ValueId, Vec<ValueId>)>,
        body: impl FnOnce(&mut Builder<'_, '_>, &[ValueId]) -> Result<Vec<ValueId>>,
    ) -> Result<Id<Self>> {
        let mut results = Vec::new();
        let before = b.build_body(&types_of(b, initial), |b, carried| {
            let (condition, passed) = test(b, carried)?;
            results = types_of(b, &passed);
            ConditionOp::build(b, condition, &passed).map(drop)
        })?;
        let after = yielding(b, &results, body);
        let (after, _) = or_clear(b, &[before], after)?;
        let built = Self::build(b, &results, initial, before, after);
        or_clear(b, &[before, after], built)
    }
}
