//! What the ops do when a program runs. Loops run in the order of their counters, the last the fastest.

use opsmith_ir::run::{Array, Datum, Dims, Machine, Step, for_each_index, step};
use opsmith_ir::{AffineExpr, BaseMemRefType, Context, Float, Op, Result, TensorType, Value};

use super::*;
use crate::regions::terminator;
use crate::running::{
    attach_results, element_of, fault, filled_in, read_at, spend_on_each, tabulate, write_at,
};

pub(crate) fn attach(context: &mut Context) {
    context.attach_prepared_meaning::<StructuredOp<'static>>(|op, _| structured(op));
    // The op around it sets its result.
    context.attach_prepared_meaning::<IndexOp<'static>>(|_, _| step(|_| Ok(())));
    attach_results!(context, |op, machine| {
        SoftmaxOp => softmax(op, machine)?;
        PackOp => pack(op, machine)?;
        UnPackOp => unpack(op, machine)?;
    });
}

/// How a structured op gets at one operand.
struct Access<'a> {
    operand: Value<'a>,
    /// The subscripts of an element, unless the body gets all of it.
    subscripts: Option<Vec<AffineExpr<'a>>>,
    /// The argument that gets the element, if the body uses that.
    argument: Option<Value<'a>>,
}

impl Access<'_> {
    #[inline]
    fn index(&self, point: &[i64]) -> Dims {
        let mut index = Dims::new();
        for subscript in self.subscripts.iter().flatten() {
            index.push(subscript.evaluate(point, &[]).unwrap_or(-1));
        }
        index
    }

    /// Fails if a dimension that a counter runs along has another size than the loop.
    fn check(&self, datum: &Datum, loops: &[i64]) -> Result {
        let sizes = self.subscripts.iter().flatten().zip(datum.shape());
        match sizes
            .filter_map(|(subscript, &size)| Some((subscript.as_dim()?, size)))
            .find(|&(dim, size)| loops[dim] != size)
        {
            Some((dim, size)) => {
                fault(format_args!("has the sizes {} and {size} for loop #{dim}", loops[dim]))
            }
            None => Ok(()),
        }
    }
}

fn structured(op: StructuredOp<'_>) -> Result<Step<'_>> {
    let (Some(body), Some(sources)) = (op.region(0), op.loop_sources()) else {
        return fault("has no loops");
    };
    let mut accesses = Vec::new();
    for (place, (operand, map)) in op.operands().iter().zip(op.indexing_maps()).enumerate() {
        let is_indexed = operand.ty().is::<TensorType>() || operand.ty().is::<BaseMemRefType>();
        let argument = body.arguments().get(place).filter(|argument| argument.is_used());
        accesses.push(Access {
            operand,
            subscripts: is_indexed.then(|| map.results().collect()),
            argument,
        });
    }
    let owns =
        |inner: &IndexOp<'_>| inner.ancestors().find(|it| it.is::<StructuredOp>()) == Some(*op);
    let counters: Vec<_> = op
        .walk()
        .filter_map(Op::cast)
        .filter(owns)
        .map(|it| (it.result(), it.dim() as usize))
        .collect();
    let (inputs, yielded) =
        (op.inputs().len(), terminator(body).map_or(&[][..], |last| last.operands().ids()));
    step(move |machine| {
        let mut data: Vec<_> = accesses.iter().map(|it| machine.take(it.operand)).collect();
        let size = |source: &LoopSource| data[source.operand].shape().get(source.dim).copied();
        let Some(loops) = sources.iter().map(size).collect::<Option<Dims>>() else {
            return fault("has poison as an operand");
        };
        accesses.iter().zip(&data).try_for_each(|(access, datum)| access.check(datum, &loops))?;
        for_each_index(&loops, |point| {
            for (access, datum) in accesses.iter().zip(&data) {
                let Some(argument) = access.argument else { continue };
                let element = if access.subscripts.is_some() {
                    read_at(datum, &access.index(point))?
                } else {
                    datum.clone()
                };
                machine.set(argument, element);
            }
            counters.iter().for_each(|&(result, dim)| {
                machine.set(result, point.get(dim).copied().map(Datum::index))
            });
            machine.enter(body)?;
            let mut outputs = accesses.iter().zip(&mut data).skip(inputs).zip(yielded);
            outputs.try_for_each(|((access, init), &element)| {
                write_at(init, &access.index(point), machine.get(element))
            })
        })?;
        machine.set_all(
            op.results(),
            data.into_iter().skip(inputs).filter(|init| matches!(init, Datum::Array(_))),
        );
        Ok(())
    })
}

fn softmax(op: SoftmaxOp<'_>, machine: &mut Machine<'_>) -> Result<Datum> {
    let (input, mut output, dim) =
        (machine.take(op.input()), machine.take(op.output()), op.dimension() as usize);
    let mut rows = Dims::from(input.shape());
    if input.shape() != output.shape() || dim >= rows.len() {
        return fault(format_args!("cannot put the shape {:?} in {output:?}", input.shape()));
    }
    if rows.contains(&0) {
        return Ok(output);
    }
    spend_on_each(machine, &rows)?;
    let length = std::mem::replace(&mut rows[dim], 1);
    let _room = machine.memory().lease((length as usize).saturating_mul(2 * size_of::<Float>()))?;
    for_each_index(&rows, |row| {
        let index = |at: i64| {
            (0..row.len()).map(|other| if other == dim { at } else { row[other] }).collect::<Dims>()
        };
        let numbers = (0..length)
            .map(|at| read_at(&input, &index(at))?.as_float())
            .collect::<Result<Vec<_>>>()?;
        let Some(greatest) = numbers.iter().copied().reduce(Float::max_num) else { return Ok(()) };
        let power = |&x: &Float| Float::new(x.format(), libm::exp((x - greatest).to_f64()));
        let powers: Vec<_> = numbers.iter().map(power).collect();
        let sum = powers.iter().fold(Float::new(greatest.format(), 0.0), |sum, &power| sum + power);
        (0..)
            .zip(powers)
            .try_for_each(|(at, power)| write_at(&mut output, &index(at), &(power / sum).into()))
    })?;
    Ok(output)
}

/// How a packed tensor is laid out.
struct Tiling<'a> {
    order: &'a [i64],
    dims: &'a [i64],
    sizes: Dims,
}

impl Tiling<'_> {
    /// The index in the plain tensor of an element of the packed one.
    fn plain_index(&self, packed: &[i64]) -> Dims {
        let (outer, inner) = packed.split_at(packed.len().saturating_sub(self.dims.len()));
        let mut plain = Dims::from(outer);
        self.order.iter().zip(outer).for_each(|(&dim, &at)| plain[dim as usize] = at);
        for ((&dim, &size), &at) in self.dims.iter().zip(&self.sizes).zip(inner) {
            plain[dim as usize] = plain[dim as usize].saturating_mul(size).saturating_add(at);
        }
        plain
    }

    fn check(&self, packed: &[i64]) -> Result {
        if packed.ends_with(&self.sizes) {
            return Ok(());
        }
        fault(format_args!("has tiles of {:?}, but a packed shape of {packed:?}", self.sizes))
    }
}

fn is_inside(index: &[i64], shape: &[i64]) -> bool {
    index.iter().zip(shape).all(|(at, size)| at < size)
}

fn pack(op: PackOp<'_>, machine: &mut Machine<'_>) -> Result<Array> {
    let sizes = filled_in(machine, op.static_inner_tiles(), op.inner_tiles())?;
    let tiling = Tiling { order: op.outer_dims_perm(), dims: op.inner_dims_pos(), sizes };
    let (source, shape) =
        (machine.get(op.source()).as_array()?.clone(), Dims::from(machine.get(op.dest()).shape()));
    tiling.check(&shape)?;
    tabulate(machine, element_of(op.result()), &shape, |machine, index| {
        let plain = tiling.plain_index(index);
        match op.padding_value().filter(|_| !is_inside(&plain, source.shape())) {
            Some(padding) => Ok(machine.get(padding).clone()),
            None => source.at(&plain),
        }
    })
}

fn unpack(op: UnPackOp<'_>, machine: &mut Machine<'_>) -> Result<Array> {
    let sizes = filled_in(machine, op.static_inner_tiles(), op.inner_tiles())?;
    let tiling = Tiling { order: op.outer_dims_perm(), dims: op.inner_dims_pos(), sizes };
    let (mut dest, source) =
        (machine.take(op.dest()).into_array()?, machine.get(op.source()).as_array()?);
    tiling.check(source.shape())?;
    for_each_index(source.shape(), |index| {
        let plain = tiling.plain_index(index);
        if is_inside(&plain, dest.shape()) {
            dest.set(dest.place_of(&plain)?, &source.at(index)?)
        } else {
            Ok(())
        }
    })?;
    Ok(dest)
}
