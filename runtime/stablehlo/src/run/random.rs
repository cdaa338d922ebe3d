//! Random numbers, from the two generators of Salmon et al., "Parallel random numbers: as easy as
//! 1, 2, 3" (2011). Each turns a key and a counter into a few words.

use std::cell::Cell;
use std::f64::consts::TAU;

use opsmith_ir::run::{Datum, Machine};
use opsmith_ir::{Float, Op, Result};

use super::numbers::{Codec, Ints, Kind};
use super::tensor::Tensor;
use crate::{RngAlgorithm, RngBitGeneratorOp, RngDistribution, RngOp};

const WORDS: Ints = Ints { width: 64, is_signed: false };

fn halves(number: u64) -> [u32; 2] {
    [number as u32, (number >> 32) as u32]
}

fn joined([low, high]: [u32; 2]) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

/// Threefry-2x32 with 20 rounds.
fn threefry(key: u64, counter: u64) -> u64 {
    const ROTATIONS: [[u32; 4]; 2] = [[13, 15, 26, 6], [17, 29, 16, 24]];
    let ([k0, k1], [c0, c1]) = (halves(key), halves(counter));
    let keys = [k0, k1, k0 ^ k1 ^ 0x1BD1_1BDA];
    let (mut x, mut y) = (c0.wrapping_add(k0), c1.wrapping_add(k1));
    for group in 1..=5 {
        for rotation in ROTATIONS[(group - 1) % 2] {
            x = x.wrapping_add(y);
            y = y.rotate_left(rotation) ^ x;
        }
        x = x.wrapping_add(keys[group % 3]);
        y = y.wrapping_add(keys[(group + 1) % 3]).wrapping_add(group as u32);
    }
    joined([x, y])
}

/// Philox-4x32 with 10 rounds.
fn philox(key: u64, counter: u128) -> u128 {
    let [mut k0, mut k1] = halves(key);
    let mut x = [0, 32, 64, 96].map(|shift| (counter >> shift) as u32);
    for _ in 0..10 {
        let [low0, high0] = halves(u64::from(x[0]) * 0xD251_1F53);
        let [low1, high1] = halves(u64::from(x[2]) * 0xCD9E_8D57);
        x = [high1 ^ x[1] ^ k0, low1, high0 ^ x[3] ^ k1, low0];
        (k0, k1) = (k0.wrapping_add(0x9E37_79B9), k1.wrapping_add(0xBB67_AE85));
    }
    x.iter().rev().fold(0, |bits, &word| bits << 32 | u128::from(word))
}

/// The state is 64 bits of key, and then the counter. An element takes 32 bits, or 64 if it has so many.
pub(super) fn rng_bit_generator(
    op: RngBitGeneratorOp<'_>,
    machine: &mut Machine<'_>,
) -> Result<Vec<Tensor>> {
    let state = Tensor::take(machine, op.initial_state())?;
    let mut words =
        Vec::from_iter(state.bytes().chunks_exact(8).take(3).map(|it| WORDS.read(it) as u64));
    let [key, low, ref rest @ ..] = words[..] else { fail!("needs a state of at least 128 bits") };
    // With no word for the high half of Philox's counter, XLA takes the key.
    let mut counter = u128::from(rest.first().copied().unwrap_or(key)) << 64 | u128::from(low);
    let is_threefry = op.rng_algorithm() == RngAlgorithm::ThreeFry;

    let kind = Kind::of(op.output())?;
    let elements = Ints { width: kind.width(), is_signed: false };
    let taken = kind.width().max(32);
    let in_a_block = (if is_threefry { 64 } else { 128 } / taken) as usize;
    let output = Tensor::new(machine.memory(), kind, op.output_type().shape(), |bytes| {
        for block in bytes.chunks_mut(in_a_block * kind.size()) {
            let mut bits = if is_threefry {
                threefry(key, counter as u64).into()
            } else {
                philox(key, counter)
            };
            counter = counter.wrapping_add(1);
            for element in block.chunks_exact_mut(kind.size()) {
                elements.write(bits as i64, element);
                bits >>= taken;
            }
        }
    })?;

    words[1] = counter as u64;
    if !is_threefry && let Some(high) = words.get_mut(2) {
        *high = (counter >> 64) as u64;
    }
    let next = Tensor::new(machine.memory(), state.kind(), state.shape(), |bytes| {
        bytes.copy_from_slice(state.bytes());
        bytes.chunks_exact_mut(8).zip(words).for_each(|(out, word)| WORDS.write(word as i64, out));
    })?;
    Ok(vec![next, output])
}

/// How many numbers the `rng` ops of a program have drawn.
#[derive(Debug, Default, PartialEq)]
struct Drawn(Cell<u128>);

/// Some random bits as a number from 0 up to 1.
fn fraction(bits: u64) -> f64 {
    libm::ldexp((bits >> 11) as f64, -53)
}

pub(super) fn rng(op: RngOp<'_>, machine: &mut Machine<'_>) -> Result<Tensor> {
    let (a, b) = (Tensor::take(machine, op.a())?, Tensor::take(machine, op.b())?);
    let shape = Tensor::take(machine, op.shape())?.integers()?;
    let program = Op::ancestors(*op).last().unwrap_or(*op);
    let state = machine.global(program, |_| Ok(Datum::other(Drawn::default())))?;
    let Drawn(drawn) = state.as_other()?;
    let draw = || philox(0, drawn.replace(drawn.get() + 1));

    match (op.rng_distribution(), a.kind()) {
        (RngDistribution::Normal, _) => {
            let (mean, deviation) = (a.numbers::<f64>()?[0], b.numbers::<f64>()?[0]);
            let is_valid = deviation >= 0.0;
            ensure!(is_valid, "needs a deviation that is not negative, but got {deviation}");
            // The method of Box and Muller.
            let normal = |bits: u128| {
                let radius = (-2.0 * libm::log(1.0 - fraction(bits as u64))).sqrt();
                mean + deviation * radius * libm::cos(TAU * fraction((bits >> 64) as u64))
            };
            Tensor::from_numbers(machine.memory(), &shape, std::iter::repeat_with(draw).map(normal))
        }
        (RngDistribution::Uniform, Kind::Int(ints)) => {
            let [low, high] = [&a, &b].map(|limit| ints.value(ints.read(limit.bytes())));
            ensure!(low < high, "has no numbers from {low} up to {high} to draw");
            Tensor::new(machine.memory(), a.kind(), &shape, |bytes| {
                for element in bytes.chunks_exact_mut(ints.size()) {
                    ints.write((low + (draw() % high.abs_diff(low)) as i128) as i64, element);
                }
            })
        }
        (RngDistribution::Uniform, Kind::Float(floats)) => {
            let [low, high] = [&a, &b].map(|limit| floats.read(limit.bytes()));
            let has_numbers = low < high;
            ensure!(has_numbers, "has no numbers from {low} up to {high} to draw");
            let uniform = |bits: u128| {
                let share = fraction(bits as u64);
                let rounded = Float::new(floats.0, low * (1.0 - share) + high * share).to_f64();
                if (low..high).contains(&rounded) { rounded } else { low }
            };
            Tensor::from_numbers(
                machine.memory(),
                &shape,
                std::iter::repeat_with(draw).map(uniform),
            )
        }
        (RngDistribution::Uniform, Kind::Complex(_)) => fail!("cannot draw complex numbers"),
    }
}
