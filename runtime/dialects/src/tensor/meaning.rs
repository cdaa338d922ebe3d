//! What the ops do when a program runs. The elements of `tensor.empty` are poison.

use opsmith_ir::run::{Array, Datum, Dims, Machine, Places, for_each_index, lanewise, step};
use opsmith_ir::{Context, Region, Result, Value};

use super::*;
use crate::arith::meaning::{bits_of, with_bits};
use crate::regrouping::{check_expansion, collapsed_shape, group_lengths};
use crate::running::{
    attach, attach_results, checked_cast, element_of, fault, filled_in, insert_slice, size_of_dim,
    sliced, tabulate,
};
use crate::sizes::{kept_dims, pick};

pub(crate) fn attach(context: &mut Context) {
    attach!(context.attach_prepared_meaning, |op, _| {
        ExtractOp => {
            let (tensor, indices, result) = (op.tensor().id(), op.indices().ids(), op.result().id());
            step(move |machine| machine.get(tensor).as_array()?.at(&machine.indices(indices)?).map(|it| machine.set(result, it)))
        };
        BitcastOp => {
            let kind = element_of(op.dest());
            lanewise([op.source()], op.dest(), move |[x]| Ok(bits_of(x).map(|bits| with_bits(kind, bits)).into()))
        };
    });
    attach_results!(context, |op, machine| {
        EmptyOp => {
            let shape = filled_in(machine, op.result_type().shape(), op.dynamic_sizes())?;
            Array::filled(machine.memory(), element_of(op.result()), &shape, &Datum::Poison)?
        };
        SplatOp => {
            let shape = filled_in(machine, op.aggregate_type().shape(), op.dynamic_sizes())?;
            Array::filled(machine.memory(), element_of(op.aggregate()), &shape, machine.get(op.input()))?
        };
        FromElementsOp => {
            let element = |place| Ok(op.elements().get(place).map(|it| machine.get(it).clone()).into());
            Array::from_fn(machine.memory(), element_of(op.result()), op.result_type().shape(), element)?
        };
        GenerateOp => {
            let shape = filled_in(machine, op.result_type().shape(), op.dynamic_extents())?;
            tabulate(machine, element_of(op.result()), &shape, |machine, index| element_at(machine, op.body(), index))?
        };
        InsertOp => {
            let mut tensor = machine.take(op.dest()).into_array()?;
            tensor.set(tensor.place_of(&machine.indices(op.indices().ids())?)?, machine.get(op.scalar()))?;
            tensor
        };
        CastOp => checked_cast(machine, op.source(), op.dest())?;
        DimOp => size_of_dim(machine.get(op.source()), machine.get(op.index()))?;
        RankOp => Datum::index(machine.get(op.tensor()).as_array()?.shape().len() as i64);
        CollapseShapeOp => {
            let lengths = group_lengths(op.reassociation());
            let shape = collapsed_shape(machine.get(op.src()).shape(), &lengths);
            with_shape(machine, op.src(), &shape, op.result())?
        };
        ExpandShapeOp => {
            let lengths = group_lengths(op.reassociation());
            let shape = filled_in(machine, op.static_output_shape(), op.output_shape())?;
            check_expansion(machine.get(op.src()).shape(), &shape, &lengths)?;
            with_shape(machine, op.src(), &shape, op.result())?
        };
        ReshapeOp => {
            let shape = machine.get(op.shape()).as_array()?.iter().map(|size| size.as_i64()).collect::<Result<Dims>>()?;
            with_shape(machine, op.source(), &shape, op.result())?
        };
        ExtractSliceOp => {
            let source = machine.get(op.source()).as_array()?;
            let places = sliced(machine, *op, &source.places())?;
            let kept = kept_dims(op.static_sizes(), op.result_type().shape()).unwrap_or_default();
            source.read(&places)?.reshaped(&pick(&places.sizes, &kept))?
        };
        InsertSliceOp => {
            let mut dest = machine.take(op.dest()).into_array()?;
            insert_slice(machine, *op, &mut dest).map(|()| dest)?
        };
        ConcatOp => of_type(concat(op, machine)?, op.result())?;
        PadOp => of_type(pad(op, machine)?, op.result())?;
        GatherOp => gather(op, machine)?;
        ScatterOp => scatter(op, machine)?;
    });
}

/// An array, if what the type of `result` states of its shape is true.
fn of_type(array: Array, result: Value<'_>) -> Result<Datum> {
    let datum = Datum::Array(array);
    if !datum.fits(result.ty()) {
        return fault(format_args!("gives {datum:?}, which is no '{}'", result.ty()));
    }
    Ok(datum)
}

fn with_shape(
    machine: &mut Machine<'_>,
    source: Value<'_>,
    shape: &[i64],
    result: Value<'_>,
) -> Result<Datum> {
    of_type(machine.take(source).into_array()?.reshaped(shape)?, result)
}

fn element_at(machine: &mut Machine<'_>, body: Region<'_>, index: &[i64]) -> Result<Datum> {
    Ok(machine.run_region(body, index.iter().copied().map(Datum::index))?.pop().into())
}

fn concat(op: ConcatOp<'_>, machine: &Machine<'_>) -> Result<Array> {
    let parts = op
        .inputs()
        .iter()
        .map(|input| machine.get(input).as_array())
        .collect::<Result<Vec<_>>>()?;
    let (dim, Some(first)) = (op.dim() as usize, parts.first()) else {
        return fault("has no inputs");
    };
    let mut shape = Dims::from(first.shape());
    shape[dim] = parts.iter().map(|part| part.shape()[dim]).fold(0, i64::saturating_add);
    let mut joined = Array::from_bytes(machine.memory(), first.element(), &shape, |_| {})?;
    let mut places = joined.places();
    for part in &parts {
        places.sizes[dim] = part.shape()[dim];
        if places.sizes[..] != *part.shape() {
            return fault(format_args!(
                "cannot join the shapes {:?} and {:?}",
                first.shape(),
                part.shape()
            ));
        }
        joined.write(&places, part)?;
        // An empty part may have sizes whose product overflows.
        if !part.is_empty() {
            places.offset += places.sizes[dim] * places.strides[dim];
        }
    }
    Ok(joined)
}

fn pad(op: PadOp<'_>, machine: &mut Machine<'_>) -> Result<Array> {
    let source = machine.get(op.source()).as_array()?.clone();
    let (low, high) = (
        filled_in(machine, op.static_low(), op.low())?,
        filled_in(machine, op.static_high(), op.high())?,
    );
    if let Some(amount) = low.iter().chain(&high).find(|&&amount| amount < 0) {
        return fault(format_args!("needs amounts that are not negative, but got {amount}"));
    }
    let size = |dim: usize| source.shape()[dim].saturating_add(low[dim]).saturating_add(high[dim]);
    tabulate(
        machine,
        source.element(),
        &(0..low.len()).map(size).collect::<Dims>(),
        |machine, index| {
            let inner: Dims = index.iter().zip(&low).map(|(at, low)| at - low).collect();
            let is_inside =
                inner.iter().zip(source.shape()).all(|(at, &size)| (0..size).contains(at));
            if is_inside { source.at(&inner) } else { element_at(machine, op.region(), index) }
        },
    )
}

/// The shape of a slice of `whole` that has one index in each of `dims`.
fn slice_shape(whole: &[i64], dims: &[i64]) -> Dims {
    (0..).zip(whole).map(|(dim, &size)| if dims.contains(&dim) { 1 } else { size }).collect()
}

/// Visits each slice that the coordinates name: its places in `whole`, and among all the slices.
fn for_each_slice(
    whole: &[i64],
    coordinates: &Array,
    dims: &[i64],
    mut visit: impl FnMut(&Places, &Places) -> Result,
) -> Result {
    let (sizes, steps) = (slice_shape(whole, dims), vec![1; whole.len()]);
    let (mut coordinate, mut among_all) = (coordinates.iter(), Places::all(&sizes));
    for_each_index(batch_of(coordinates), |_| {
        let mut offsets = vec![0; whole.len()];
        for (&dim, at) in dims.iter().zip(&mut coordinate) {
            offsets[dim as usize] = at.as_i64()?;
        }
        visit(&Places::all(whole).slice(&offsets, &sizes, &steps)?, &among_all)?;
        among_all.offset += sizes.iter().copied().fold(1, i64::saturating_mul);
        Ok(())
    })
}

fn batch_of(coordinates: &Array) -> &[i64] {
    coordinates.shape().split_last().map_or(&[], |(_, batch)| batch)
}

fn gather(op: GatherOp<'_>, machine: &Machine<'_>) -> Result<Array> {
    let (source, coordinates, dims) = (
        machine.get(op.source()).as_array()?,
        machine.get(op.indices()).as_array()?,
        op.gather_dims(),
    );
    let mut shape = Dims::from(batch_of(coordinates));
    let keeps_all = op.result_type().rank() == shape.len() + source.shape().len();
    let slice = (0..).zip(slice_shape(source.shape(), dims));
    shape.extend(slice.filter(|(dim, _)| keeps_all || !dims.contains(dim)).map(|(_, size)| size));
    let mut slices = Array::from_bytes(machine.memory(), source.element(), &shape, |_| {})?;
    for_each_slice(source.shape(), coordinates, dims, |from, to| {
        slices.write(to, &source.read(from)?)
    })?;
    Ok(slices)
}

fn scatter(op: ScatterOp<'_>, machine: &mut Machine<'_>) -> Result<Array> {
    let mut dest = machine.take(op.dest()).into_array()?;
    let (slices, coordinates) =
        (machine.get(op.source()).as_array()?, machine.get(op.indices()).as_array()?);
    let whole = Dims::from(dest.shape());
    for_each_slice(&whole, coordinates, op.scatter_dims(), |to, from| {
        dest.write(to, &slices.read(from)?)
    })?;
    Ok(dest)
}
