//! Canonicalizing a random chain of vector ops does not change what it computes.
//!
//! Each chain is evaluated lane by lane before and after, with its inputs as constants and as
//! arguments. The evaluator shares no code with the folders.

use std::collections::HashMap;
use std::fmt::Write;

use fastrand::Rng;
use opsmith_dialects::vector::AnyVectorOp;
use opsmith_dialects::{ALL, ub};
use opsmith_ir::passes::CANONICALIZE;
use opsmith_ir::{Context, DYNAMIC, DenseElementsAttr, Ir, Op, Value, ValueId, Values, VectorType};

/// The shape of a vector, or `None` for a scalar.
type Shape = Option<Vec<i64>>;

fn type_name(shape: &Shape) -> String {
    let Some(shape) = shape else { return "index".into() };
    format!("vector<{}index>", shape.iter().map(|size| format!("{size}x")).collect::<String>())
}

/// A function that is being written.
struct Chain {
    rng: Rng,
    arguments: Vec<String>,
    body: String,
    values: Vec<(String, Shape)>,
    /// The value of each dynamic index, which the canonicalizer cannot see.
    indices: Vec<i64>,
}

impl Chain {
    fn below(&mut self, limit: i64) -> i64 {
        self.rng.i64(0..limit)
    }

    fn sizes(&mut self, most: usize) -> Vec<i64> {
        (0..self.rng.usize(..=most)).map(|_| [1, 1, 2, 2, 3, 4][self.rng.usize(..6)]).collect()
    }

    fn define(&mut self, text: &str, shape: Shape) -> String {
        let name = format!("%v{}", self.values.len());
        writeln!(self.body, "  {name} = {text}").unwrap();
        self.values.push((name.clone(), shape));
        name
    }

    /// A value of a shape: an earlier one, or a new input.
    fn input(&mut self, shape: &Shape) -> String {
        let ty = type_name(shape);
        let earlier: Vec<_> = self.values.iter().filter(|it| it.1 == *shape).collect();
        match (self.rng.u8(..10), self.rng.choice(earlier), shape) {
            (..5, Some((name, _)), _) => name.clone(),
            (..1, ..) => self.define(&format!("ub.poison : {ty}"), shape.clone()),
            (5 | 6, _, Some(sizes)) => {
                let lanes = if self.rng.u8(..4) == 0 { 1 } else { sizes.iter().product() };
                let hex: String =
                    (0..lanes).map(|_| format!("{:016X}", self.rng.u64(..))).collect();
                self.define(&format!("arith.constant dense<\"0x{hex}\"> : {ty}"), shape.clone())
            }
            (5 | 6, _, None) => {
                let value = self.rng.i32(..);
                self.define(&format!("arith.constant {value} : index"), None)
            }
            _ => {
                let name = format!("%v{}", self.values.len());
                self.arguments.push(format!("{name}: {ty}"));
                self.values.push((name.clone(), shape.clone()));
                name
            }
        }
    }

    /// A position in a shape, and the shape of what is there.
    fn position(&mut self, shape: &[i64]) -> (String, Shape) {
        let (leading, rest) = shape.split_at(self.rng.usize(..=shape.len()));
        let mut position = Vec::new();
        for &size in leading {
            let index = self.below(size);
            position.push(match self.rng.u8(..60) {
                0 => "-1".into(),
                1..10 => {
                    let known = self.indices.iter().position(|&other| other == index);
                    self.indices.extend(known.is_none().then_some(index));
                    format!("%i{}", known.unwrap_or(self.indices.len() - 1))
                }
                _ => index.to_string(),
            });
        }
        (position.join(", "), (!rest.is_empty()).then(|| rest.to_vec()))
    }

    /// Offsets and sizes of a box in a shape.
    fn area(&mut self, shape: &[i64]) -> (Vec<i64>, Vec<i64>) {
        let part = |&size: &i64| {
            let length = if self.rng.bool() { size } else { 1 + self.below(size) };
            (self.below(size - length + 1), length)
        };
        shape.iter().map(part).unzip()
    }

    /// Another shape with as many lanes.
    fn regrouped(&mut self, shape: &[i64]) -> Vec<i64> {
        let kept = if self.rng.bool() { 0 } else { self.rng.usize(..=shape.len()) };
        let (mut rest, mut sizes) = (shape[kept..].iter().product::<i64>(), shape[..kept].to_vec());
        while rest > 1 || self.rng.u8(..4) == 0 {
            let divisors: Vec<_> = (1..=rest).filter(|size| rest % size == 0).collect();
            let size = self.rng.choice(divisors).unwrap();
            sizes.insert(if self.rng.bool() { 0 } else { sizes.len() }, size);
            rest /= size;
        }
        sizes
    }

    /// Applies a random op to one of the last values.
    fn step(&mut self) {
        let recent = self.values.len().saturating_sub(1 + self.rng.usize(..8) / 6);
        let (x, from) = self.values[recent].clone();
        let (ty, shape) = (type_name(&from), from.clone().unwrap_or_default());
        let (rank, lanes) = (shape.len(), shape.iter().product::<i64>());
        let (text, result) = match self.rng.u8(..10) {
            _ if from.is_none() && self.rng.bool() => {
                let to = Some(self.sizes(2));
                let others = (1..to.iter().flatten().product()).map(|_| self.input(&None));
                let elements: Vec<_> = [x].into_iter().chain(others).collect();
                (format!("vector.from_elements {} : {}", elements.join(", "), type_name(&to)), to)
            }
            choice if from.is_none() || (choice == 0 && lanes < 30) => {
                let mut to = self.sizes(2);
                to.extend(
                    shape.iter().map(|&size| if size == 1 { 1 + self.below(2) } else { size }),
                );
                let to = Some(to);
                (format!("vector.broadcast {x} : {ty} to {}", type_name(&to)), to)
            }
            1 => {
                let mut order: Vec<_> = (0..rank).collect();
                self.rng.shuffle(&mut order);
                let to = Some(order.iter().map(|&dim| shape[dim]).collect());
                (format!("vector.transpose {x}, {order:?} : {ty} to {}", type_name(&to)), to)
            }
            2 => {
                let (position, to) = self.position(&shape);
                (format!("vector.extract {x}[{position}] : {} from {ty}", type_name(&to)), to)
            }
            3 | 4 => {
                let (position, part) = self.position(&shape);
                let (value, part) = (self.input(&part), type_name(&part));
                (format!("vector.insert {value}, {x}[{position}] : {part} into {ty}"), from)
            }
            5 if rank > 0 => {
                let cut = self.rng.usize(1..=rank);
                let ((offsets, sizes), strides) = (self.area(&shape[..cut]), vec![1; cut]);
                let to = Some([&sizes, &shape[cut..]].concat());
                let attrs =
                    format!("offsets = {offsets:?}, sizes = {sizes:?}, strides = {strides:?}");
                let types = format!("{ty} to {}", type_name(&to));
                (format!("vector.extract_strided_slice {x} {{{attrs}}} : {types}"), to)
            }
            6 if rank > 0 => {
                let (offsets, mut sizes) = self.area(&shape);
                let sizes = sizes.split_off(self.rng.usize(..rank));
                let attrs = format!("offsets = {offsets:?}, strides = {:?}", vec![1; sizes.len()]);
                let part = Some(sizes);
                let (value, types) = (self.input(&part), format!("{} into {ty}", type_name(&part)));
                (format!("vector.insert_strided_slice {value}, {x} {{{attrs}}} : {types}"), from)
            }
            7 => {
                let (other, rows) = (self.input(&from), 2 * shape.first().unwrap_or(&1));
                let (start, count, in_order) =
                    (self.below(rows), 1 + self.below(4), self.rng.bool());
                let row =
                    |at| if in_order { (start + at) % rows } else { self.below(rows + 1) - 1 };
                let mask: Vec<_> = (0..count).map(row).collect();
                let to = Some([count].into_iter().chain(shape.into_iter().skip(1)).collect());
                (format!("vector.shuffle {x}, {other} {mask:?} : {ty}, {ty}"), to)
            }
            8 if lanes <= 16 => {
                let parts = format!("%parts{}", self.values.len());
                writeln!(self.body, "  {parts}:{lanes} = vector.to_elements {x} : {ty}").unwrap();
                let (start, count) = (self.below(lanes), 1 + self.below(lanes));
                let start = if self.rng.bool() { start / count * count } else { start };
                let elements =
                    (start..start + count).map(|lane| format!("{parts}#{}", lane % lanes));
                let (elements, to) = (elements.collect::<Vec<_>>(), Some(self.regrouped(&[count])));
                (format!("vector.from_elements {} : {}", elements.join(", "), type_name(&to)), to)
            }
            _ => {
                let to = Some(self.regrouped(&shape));
                (format!("vector.shape_cast {x} : {ty} to {}", type_name(&to)), to)
            }
        };
        self.define(&text, result);
    }
}

/// The text of a function, and the values of its first arguments, which are indices.
fn random_function(seed: u64) -> (String, Vec<i64>) {
    let (arguments, values, indices) = Default::default();
    let mut chain =
        Chain { rng: Rng::with_seed(seed), arguments, body: String::new(), values, indices };
    let shape = chain.sizes(3);
    if chain.rng.u8(..5) == 0 && !shape.is_empty() {
        let set: Vec<_> = shape.iter().map(|&size| 1 + chain.below(size)).collect();
        let ty = type_name(&Some(shape.clone())).replace("index>", "i1>");
        chain.define(&format!("vector.constant_mask {set:?} : {ty}"), Some(shape));
        return finish(chain, true);
    }
    chain.input(&Some(shape));
    finish(chain, false)
}

fn finish(mut chain: Chain, of_flags: bool) -> (String, Vec<i64>) {
    for _ in 0..chain.rng.usize(1..8) {
        chain.step();
    }
    let (result, shape) = chain.values.last().unwrap();
    let ty = type_name(shape);
    let mut rest = format!(
        "{}) -> {ty} {{\n{}  return {result} : {ty}\n}}",
        chain.arguments.join(", "),
        chain.body
    );
    if of_flags {
        rest = as_flags(&rest);
    }
    let indices: Vec<_> = (0..chain.indices.len()).map(|at| format!("%i{at}: index")).collect();
    let comma = if indices.is_empty() || chain.arguments.is_empty() { "" } else { ", " };
    (format!("func.func @f({}{comma}{rest}", indices.join(", ")), chain.indices)
}

/// The same ops on `i1`, with each constant made `true`.
fn as_flags(text: &str) -> String {
    let line = |line: &str| match line.split_once("arith.constant ") {
        Some((name, rest)) if rest.starts_with("dense") => {
            format!("{name}arith.constant dense<true> :{}", rest.rsplit(':').next().unwrap())
        }
        Some((name, _)) => format!("{name}arith.constant true"),
        None => line.to_owned(),
    };
    text.lines().map(line).collect::<Vec<_>>().join("\n").replace("index", "i1")
}

/// The lanes of a value in row-major order. `None` is poison.
type Lanes = Vec<Option<i64>>;

fn shape(value: Value<'_>) -> &[i64] {
    value.ty().cast().map_or(&[], VectorType::shape)
}

/// Every position of a shape, in row-major order.
fn positions(shape: &[i64]) -> Vec<Vec<i64>> {
    shape.iter().fold(vec![Vec::new()], |heads, &size| {
        heads.iter().flat_map(|head| (0..size).map(move |at| [&head[..], &[at]].concat())).collect()
    })
}

#[derive(Default)]
struct Evaluator(HashMap<ValueId, Lanes>);

impl Evaluator {
    fn lane(&self, value: Value<'_>, position: &[i64]) -> Option<i64> {
        assert_eq!(position.len(), shape(value).len());
        let steps = position.iter().zip(shape(value));
        assert!(steps.clone().all(|(index, &size)| (0..size).contains(index)));
        self.0[&value.id()][steps.fold(0, |lane, (index, size)| lane * size + index) as usize]
    }

    fn position(&self, statics: &[i64], dynamics: Values<'_>) -> Option<Vec<i64>> {
        let mut dynamics = dynamics.iter();
        let index = |&index: &i64| match index {
            DYNAMIC => self.lane(dynamics.next().unwrap(), &[]),
            _ => (index != -1).then_some(index),
        };
        statics.iter().map(index).collect()
    }

    /// One lane of the result of an op that has one.
    fn result(&self, op: AnyVectorOp<'_>, lane: usize, at: &[i64]) -> Option<i64> {
        match op {
            AnyVectorOp::Broadcast(op) => {
                let sizes = shape(op.source());
                let from = at[at.len() - sizes.len()..].iter().zip(sizes);
                self.lane(op.source(), &from.map(|(index, size)| index % size).collect::<Vec<_>>())
            }
            AnyVectorOp::Transpose(op) => {
                let mut from = vec![0; at.len()];
                op.permutation()
                    .iter()
                    .zip(at)
                    .for_each(|(&dim, &index)| from[dim as usize] = index);
                self.lane(op.vector(), &from)
            }
            AnyVectorOp::ShapeCast(op) => self.0[&op.source().id()][lane],
            AnyVectorOp::FromElements(op) => self.lane(op.elements().get(lane).unwrap(), &[]),
            AnyVectorOp::Extract(op) => {
                let position = self.position(op.static_position(), op.dynamic_position())?;
                self.lane(op.source(), &[&position, at].concat())
            }
            AnyVectorOp::Insert(op) => {
                let position = self.position(op.static_position(), op.dynamic_position())?;
                match at.strip_prefix(&position[..]) {
                    Some(rest) => self.lane(op.value_to_store(), rest),
                    None => self.lane(op.dest(), at),
                }
            }
            AnyVectorOp::ExtractStridedSlice(op) => {
                let from =
                    at.iter().enumerate().map(|(dim, at)| at + op.offsets().get(dim).unwrap_or(0));
                self.lane(op.source(), &from.collect::<Vec<_>>())
            }
            AnyVectorOp::InsertStridedSlice(op) => {
                let sizes = shape(op.value_to_store());
                let relative: Vec<_> =
                    at.iter().zip(op.offsets()).map(|(at, start)| at - start).collect();
                let (leading, rest) = relative.split_at(at.len() - sizes.len());
                let inside = leading.iter().all(|&index| index == 0)
                    && rest.iter().zip(sizes).all(|(index, &size)| (0..size).contains(index));
                if inside { self.lane(op.value_to_store(), rest) } else { self.lane(op.dest(), at) }
            }
            AnyVectorOp::Shuffle(op) => {
                let all = [op.v1(), op.v2()].map(|value| self.0[&value.id()].clone()).concat();
                let row = shape(op.vector())[1..].iter().product::<i64>() as usize;
                all[usize::try_from(op.mask()[lane / row]).ok()? * row + lane % row]
            }
            AnyVectorOp::Interleave(op) => self.0[&[op.lhs(), op.rhs()][lane % 2].id()][lane / 2],
            AnyVectorOp::ConstantMask(op) => {
                let at = if at.is_empty() { &[0] } else { at };
                Some(at.iter().zip(op.mask_dim_sizes()).all(|(index, set)| index < set).into())
            }
            _ => panic!("the evaluator does not know this op"),
        }
    }

    fn run(mut self, function: Op<'_>, indices: &[i64]) -> Lanes {
        let (body, mut rng) = (function.region(0).unwrap(), Rng::with_seed(0));
        for (at, argument) in body.arguments().iter().enumerate() {
            let limit = if argument.ty().scalar_type().is_bool() { 2 } else { i64::MAX };
            let lane = |_| Some(indices.get(at).copied().unwrap_or_else(|| rng.i64(0..limit)));
            self.0.insert(argument.id(), positions(shape(argument)).iter().map(lane).collect());
        }
        for op in body.ops() {
            for (index, result) in op.results().iter().enumerate() {
                let lane = |(lane, at): (usize, &Vec<i64>)| match (result.constant(), op.cast()) {
                    (Some(constant), _) if ub::is_poison(constant) => None,
                    (Some(constant), _) => match constant.cast::<DenseElementsAttr>() {
                        Some(dense) => dense.element(lane).unwrap().to_i64(),
                        None => constant.to_i64(),
                    },
                    (_, Some(AnyVectorOp::ToElements(op))) => self.0[&op.source().id()][index],
                    (_, op) => self.result(op.unwrap(), lane, at),
                };
                let lanes = positions(shape(result)).iter().enumerate().map(lane).collect();
                self.0.insert(result.id(), lanes);
            }
        }
        self.0[&body.ops().last().unwrap().operands().ids()[0]].clone()
    }
}

#[test]
fn chains_compute_the_same_after_canonicalization() {
    let mut context = Context::new();
    ALL.iter().for_each(|dialect| context.register(dialect));
    let cases = std::env::var("OPSMITH_CASES").map_or(1500, |count| count.parse().unwrap());
    let mut shortened = 0;
    for seed in 0..cases {
        let (text, indices) = random_function(seed);
        let (mut ir, top) =
            Ir::parse(&context, "chain", &text).unwrap_or_else(|it| panic!("{it}\n{text}"));
        let evaluate = |ir: &Ir<'_>| {
            ir.op(top).verify().unwrap_or_else(|error| panic!("seed {seed}: {error}\n{text}"));
            let function = ir.op(top).walk().nth(1).unwrap();
            (Evaluator::default().run(function, &indices), function.walk().count())
        };
        let (before, old_size) = evaluate(&ir);
        CANONICALIZE
            .run(&mut ir, top)
            .unwrap_or_else(|error| panic!("seed {seed}: {error}\n{text}"));
        let (after, new_size) = evaluate(&ir);
        // A poison lane may become anything.
        let same = before.iter().zip(&after).all(|(old, new)| old.is_none() || old == new);
        assert!(same, "seed {seed}, indices {indices:?}:\n{text}\nbecame\n{}", ir.op(top));
        shortened += u64::from(new_size < old_size);
    }
    assert!(shortened > cases / 2, "only {shortened} chains were shortened");
}
