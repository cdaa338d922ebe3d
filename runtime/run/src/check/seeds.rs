//! Seeded data of any builtin type, with the values at which rewrites tend to go wrong.

use fastrand::Rng;
use opsmith_ir::run::{Array, Datum, Dims, Element, Machine};
use opsmith_ir::{DYNAMIC, Float, FloatFormat, Int, ShapedType, Sign, Type};

/// A source of data. Equal seeds give equal data for equal types, and for a tensor and a memref of
/// one shape.
pub struct Seeds {
    rng: Rng,
    /// What every dynamic size is, so that the shapes of a function's arguments agree.
    size: i64,
    /// Whether to keep to small numbers, with which indices are in bounds and loops end.
    is_tame: bool,
}

impl Seeds {
    /// Every other seed keeps to small numbers.
    pub fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed.wrapping_mul(0x9E37_79B9_7F4A_7C15));
        Self { size: rng.i64(1..=4), rng, is_tame: seed.is_multiple_of(2) }
    }

    /// Whether it can make data of a type.
    pub fn can_make(ty: Type<'_>) -> bool {
        Element::of(ty.cast().map_or(ty, ShapedType::element_type)) != Element::Other
    }

    /// A scalar, or for a shaped type an array. There is none if that is too large.
    pub fn datum(&mut self, machine: &Machine<'_>, ty: Type<'_>) -> Option<Datum> {
        const MAX_ELEMENTS: i64 = 1 << 16;
        let Some(shaped) = ty.cast::<ShapedType>() else { return self.scalar(Element::of(ty)) };
        let stated = if shaped.rank().is_some() {
            machine.shape_of(shaped)
        } else {
            Dims::from_elem(DYNAMIC, 2)
        };
        let shape: Dims =
            stated.iter().map(|&size| if size == DYNAMIC { self.size } else { size }).collect();
        shape
            .iter()
            .try_fold(1_i64, |count, &size| count.checked_mul(size))
            .filter(|&it| it <= MAX_ELEMENTS)?;
        let element = Element::of(shaped.element_type());
        let (everywhere, is_splat) = (self.scalar(element)?, self.rng.u8(..4) == 0);
        let lane = |_| Ok(if is_splat { everywhere.clone() } else { self.scalar(element).into() });
        Array::from_fn(machine.memory(), element, &shape, lane).ok().map(Datum::Array)
    }

    fn scalar(&mut self, element: Element) -> Option<Datum> {
        Some(match element {
            Element::Int(width) => self.integer(width).into(),
            Element::Float(format) => self.float(format).into(),
            Element::Complex(format) => [self.float(format), self.float(format)].into(),
            _ => return None,
        })
    }

    fn integer(&mut self, width: u32) -> Int {
        if self.is_tame {
            return Int::new(width, self.rng.i64(0..=self.size));
        }
        let (least, greatest) =
            (Int::min_value(width, Sign::Signed), Int::max_value(width, Sign::Signed));
        match self.rng.u8(..10) {
            0 => least,
            1 => greatest,
            2 => least.wrapping_add(&Int::new(width, 1)),
            3 => Int::new(width, -1),
            4 => Int::new(width, 1).shift_left(self.rng.u32(..width.max(1))),
            5 => Int::from_unsigned(width, self.rng.u128(..)),
            6 => Int::new(width, 0),
            _ => Int::new(width, self.rng.i64(-9..=9)),
        }
    }

    fn float(&mut self, format: FloatFormat) -> Float {
        const EDGES: [f64; 9] =
            [0.0, -0.0, 1.0, -1.0, 0.1, 1e30, f64::INFINITY, f64::NEG_INFINITY, f64::NAN];
        match self.rng.usize(..EDGES.len() + 4) {
            _ if self.is_tame => Float::new(format, f64::from(self.rng.i8(-4..=4)) / 2.0),
            0 => Float::from_bits(format, 1),
            1..4 => Float::new(format, (self.rng.f64() - 0.5) * 600.0),
            edge => Float::new(format, EDGES[edge - 4]),
        }
    }
}
