//! Products and reductions. Lanes are joined in row-major order, after the accumulator.
#![allow(deprecated, reason = "retired ops run too")]

use opsmith_ir::run::{Array, Datum, Dims, Element, Machine, for_each_index, lanewise};
use opsmith_ir::{AffineMapAttr, Attr, Context, Float, Result, Rounding, Sign, Value};

use super::super::*;
use super::{is_set, vector};
use crate::arith::meaning::is_allowed;
use crate::joins::Join;
use crate::running::{attach, attach_results, element_of, fault, spend_on_each};

pub(super) fn attach(context: &mut Context) {
    attach_results!(context, |op, machine| {
        ReductionOp => reduction(op, machine, None)?;
        MultiDimReductionOp => multi_reduction(op, machine, None)?;
        ContractionOp => contraction(op, machine, None)?;
        OuterProductOp => outer_product(op, machine, None)?;
        MatmulOp => flat_product(op, machine)?;
    });
    context.attach_meaning::<ScanOp<'static>>(scan);
    attach!(context.attach_prepared_meaning, |op, _| {
        FMAOp => lanewise([op.lhs(), op.rhs(), op.acc()], op.result(), |[a, b, c]| Ok(fused(a, b, c)));
    });
}

impl CombiningKind {
    fn join(self) -> Join {
        match self {
            Self::Add => Join::Add,
            Self::Mul => Join::Mul,
            Self::MinUi => Join::MinUnsigned,
            Self::MinSi => Join::MinSigned,
            Self::MaxUi => Join::MaxUnsigned,
            Self::MaxSi => Join::MaxSigned,
            Self::And => Join::And,
            Self::Or => Join::Or,
            Self::Xor => Join::Xor,
            Self::MinNumF => Join::MinNum,
            Self::MaxNumF => Join::MaxNum,
            Self::MinimumF => Join::Minimum,
            Self::MaximumF => Join::Maximum,
        }
    }
}

fn fused(a: &Datum, b: &Datum, c: &Datum) -> Datum {
    if let (&Datum::Float(a), &Datum::Float(b), &Datum::Float(c)) = (a, b, c) {
        a.mul_add(b, c).into()
    } else {
        Datum::Poison
    }
}

pub(super) fn reduction(
    op: ReductionOp<'_>,
    machine: &Machine<'_>,
    mask: Option<&Array>,
) -> Result<Datum> {
    let source = vector(machine, op.vector())?;
    let (join, mut total) = (op.kind().join(), op.acc().map(|acc| machine.get(acc).clone()));
    let is_forbidden = |x: &Datum| matches!(*x, Datum::Float(x) if !is_allowed(op.fastmath(), x));
    let joined = |a: &Datum, b: &Datum| {
        Some(join.apply(a, b)).filter(|total| ![a, b, total].into_iter().any(is_forbidden)).into()
    };
    for (lane, next) in source.iter().enumerate() {
        if is_set(mask, lane)? {
            total = Some(total.map_or_else(|| next.clone(), |total| joined(&total, &next)));
        }
    }
    Ok(total.unwrap_or_else(|| join.neutral(source.element())))
}

/// Joins a term into an accumulator, which may be a scalar, for each point of a shape that a mask sets.
/// `term` also gives the index that it goes to.
fn accumulate(
    machine: &mut Machine<'_>,
    (acc, kind): (Value<'_>, CombiningKind),
    (points, mask): (&[i64], Option<&Array>),
    term: impl Fn(&[i64]) -> Result<(Dims, Datum)>,
) -> Result<Datum> {
    spend_on_each(machine, points)?;
    let (join, mut totals, mut lanes) = (kind.join(), machine.get(acc).clone(), 0..);
    for_each_index(points, |point| {
        if !is_set(mask, lanes.next().unwrap_or_default())? {
            return Ok(());
        }
        let (index, term) = term(point)?;
        match &mut totals {
            Datum::Array(totals) => {
                return totals
                    .set(totals.place_of(&index)?, &join.apply(&totals.at(&index)?, &term));
            }
            total => *total = join.apply(total, &term),
        }
        Ok(())
    })?;
    Ok(totals)
}

pub(super) fn multi_reduction(
    op: MultiDimReductionOp<'_>,
    machine: &mut Machine<'_>,
    mask: Option<&Array>,
) -> Result<Datum> {
    let source = vector(machine, op.source())?.clone();
    accumulate(machine, (op.acc(), op.kind()), (source.shape(), mask), |point| {
        let kept = (0..).zip(point).filter(|(dim, _)| !op.reduction_dims().contains(dim));
        Ok((kept.map(|(_, &at)| at).collect(), source.at(point)?))
    })
}

/// A factor in the type of the accumulator, which may be wider.
fn widened(factor: Datum, element: Element) -> Datum {
    match (factor, element) {
        (Datum::Int(number), Element::Int(width)) => number.resize(width, Sign::Signed).into(),
        (Datum::Float(number), Element::Float(format)) => {
            number.convert(format, Rounding::NearestEven).0.into()
        }
        (Datum::Int(number), Element::Float(format)) => {
            Float::from_int(format, &number, Sign::Signed).into()
        }
        _ => Datum::Poison,
    }
}

pub(super) fn contraction(
    op: ContractionOp<'_>,
    machine: &mut Machine<'_>,
    mask: Option<&Array>,
) -> Result<Datum> {
    let maps: Vec<AffineMapAttr<'_>> = op.indexing_maps().iter().filter_map(Attr::cast).collect();
    let (Some(space), &[lhs_map, rhs_map, acc_map]) = (op.iteration_space(), &maps[..]) else {
        return fault("has no iteration space");
    };
    let (lhs, rhs) = (vector(machine, op.lhs())?.clone(), vector(machine, op.rhs())?.clone());
    let (element, points) = (element_of(op.acc()), machine.shape_of(space));
    accumulate(machine, (op.acc(), op.kind()), (&points, mask), |point| {
        let index = |map: AffineMapAttr<'_>| {
            map.results().filter_map(|it| it.evaluate(point, &[])).collect::<Dims>()
        };
        let (a, b) = (
            widened(lhs.at(&index(lhs_map))?, element),
            widened(rhs.at(&index(rhs_map))?, element),
        );
        Ok((index(acc_map), Join::Mul.apply(&a, &b)))
    })
}

pub(super) fn outer_product(
    op: OuterProductOp<'_>,
    machine: &Machine<'_>,
    mask: Option<&Array>,
) -> Result<Datum> {
    let (lhs, rhs, element) =
        (vector(machine, op.lhs())?, machine.get(op.rhs()), element_of(op.result()));
    let acc = op.acc().map(|acc| vector(machine, acc)).transpose()?;
    let is_fused = op.kind() == CombiningKind::Add && matches!(element, Element::Float(_));
    let product =
        Array::from_fn(machine.memory(), element, &machine.shape_of(op.result_type()), |lane| {
            let (a, b) = match rhs {
                Datum::Array(row) => (lhs.get(lane / row.len()), row.get(lane % row.len())),
                scalar => (lhs.get(lane), scalar.clone()),
            };
            let product = Join::Mul.apply(&a, &b);
            Ok(match acc.map(|acc| acc.get(lane)) {
                old if !is_set(mask, lane)? => old.into(),
                Some(old) if is_fused => fused(&a, &b, &old),
                Some(old) => op.kind().join().apply(&old, &product),
                None => product,
            })
        });
    product.map(Datum::Array)
}

/// The matrices are stored column by column.
fn flat_product(op: MatmulOp<'_>, machine: &Machine<'_>) -> Result<Array> {
    let (lhs, rhs, element) =
        (vector(machine, op.lhs())?, vector(machine, op.rhs())?, element_of(op.res()));
    let (rows, inner) = (op.lhs_rows().max(1) as usize, op.lhs_columns().max(0) as usize);
    Array::from_fn(machine.memory(), element, &machine.shape_of(op.res_type()), |lane| {
        let term = |k: usize| {
            Join::Mul.apply(&lhs.get(k * rows + lane % rows), &rhs.get(lane / rows * inner + k))
        };
        Ok((0..inner.min(lhs.len()))
            .map(term)
            .fold(element.zero(), |sum, term| Join::Add.apply(&sum, &term)))
    })
}

fn scan<'a>(op: ScanOp<'a>, machine: &mut Machine<'a>) -> Result {
    let (source, dim) = (vector(machine, op.source())?.clone(), op.reduction_dim() as usize);
    let (mut dest, mut totals) = (source.clone(), vector(machine, op.initial_value())?.clone());
    let join = op.kind().join();
    for_each_index(source.shape(), |index| {
        let (mut others, mut before) = (Dims::from(index), Dims::from(index));
        others.remove(dim);
        before[dim] -= 1;
        // An inclusive scan has no use for the initial value.
        let total = match (index[dim], op.inclusive()) {
            (0, true) => source.at(index)?,
            (0, false) => totals.at(&others)?,
            (_, inclusive) => join
                .apply(&totals.at(&others)?, &source.at(if inclusive { index } else { &before })?),
        };
        totals.set(totals.place_of(&others)?, &total)?;
        dest.set(source.place_of(index)?, &total)
    })?;
    machine.set_all(op.results(), [dest.into(), totals.into()]);
    Ok(())
}
