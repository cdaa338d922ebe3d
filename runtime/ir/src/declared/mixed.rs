//! Lists in which each item is a number or a value, and the three of them that make a slice.

use crate::base::Result;
use crate::graph::{Ir, Op, OpId, ValueId, Values};
use crate::interned::{DYNAMIC, DenseArrayAttr};
use opsmith_spec::Trait;

/// An item of a `custom<DynamicIndexList>`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mixed {
    /// A number.
    Static(i64),
    /// A value.
    Dynamic(ValueId),
}

impl Mixed {
    /// Each number, with the next value in place of each [`DYNAMIC`].
    pub fn list(numbers: &[i64], values: Values<'_>) -> Vec<Self> {
        let mut values = values.ids().iter().copied().map(Self::Dynamic);
        let item = |&it: &i64| if it == DYNAMIC { values.next() } else { Some(Self::Static(it)) };
        numbers.iter().filter_map(item).collect()
    }

    /// The numbers of a list, with [`DYNAMIC`] for each value.
    pub fn numbers(list: &[Self]) -> Vec<i64> {
        list.iter().map(|item| item.number().unwrap_or(DYNAMIC)).collect()
    }

    /// The values of a list.
    pub fn values(list: &[Self]) -> Vec<ValueId> {
        list.iter().filter_map(|item| item.value()).collect()
    }

    /// The number, if it is one.
    pub fn number(self) -> Option<i64> {
        match self {
            Self::Static(number) => Some(number),
            Self::Dynamic(_) => None,
        }
    }

    /// The value, if it is one.
    pub fn value(self) -> Option<ValueId> {
        match self {
            Self::Static(_) => None,
            Self::Dynamic(value) => Some(value),
        }
    }
}

/// What an op with `OffsetSizeAndStrideOpInterface` picks from each dimension.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Slice {
    /// The first index.
    pub offsets: Vec<Mixed>,
    /// How many indices there are.
    pub sizes: Vec<Mixed>,
    /// How far apart they are.
    pub strides: Vec<Mixed>,
}

/// The names of one list: of an item, of its operands, and of its attribute.
#[derive(Clone, Copy)]
struct ListNames {
    item: &'static str,
    values: &'static str,
    numbers: &'static str,
}

const OFFSETS: ListNames =
    ListNames { item: "offset", values: "offsets", numbers: "static_offsets" };
const SIZES: ListNames = ListNames { item: "size", values: "sizes", numbers: "static_sizes" };
const STRIDES: ListNames =
    ListNames { item: "stride", values: "strides", numbers: "static_strides" };

impl ListNames {
    fn group(self, op: Op<'_>) -> Option<usize> {
        op.spec()?.operands.iter().position(|group| group.name == self.values)
    }

    fn stored(self, op: Op<'_>) -> Option<(&[i64], Values<'_>)> {
        let numbers = op.attr(self.numbers)?.cast::<DenseArrayAttr>()?.as_slice()?;
        Some((numbers, op.operand_group(self.group(op)?)))
    }

    fn list(self, op: Op<'_>) -> Option<Vec<Mixed>> {
        self.stored(op).map(|(numbers, values)| Mixed::list(numbers, values))
    }
}

impl Slice {
    /// The slice of an op that declares the interface, and satisfies its declaration.
    pub fn of(op: Op<'_>) -> Option<Self> {
        if !op.has_trait(Trait::HasOffsetsSizesAndStrides) || op.check_declared().is_err() {
            return None;
        }
        Some(Self {
            offsets: OFFSETS.list(op)?,
            sizes: SIZES.list(op)?,
            strides: STRIDES.list(op)?,
        })
    }

    /// Makes this the slice of an op.
    pub fn store(&self, ir: &mut Ir<'_>, op: impl Into<OpId>) -> Result {
        let op = op.into();
        for (names, list) in [OFFSETS, SIZES, STRIDES].into_iter().zip(self.lists()) {
            let group = names.group(ir.op(op));
            let group = group.ok_or_else(|| ir.op(op).error(format!("has no {}", names.values)))?;
            ir.set_operand_group(op, group, &Mixed::values(list))?;
            ir.set_attr(
                op,
                names.numbers,
                DenseArrayAttr::get(ir.context(), &Mixed::numbers(list)),
            );
        }
        Ok(())
    }

    fn lists(&self) -> [&[Mixed]; 3] {
        [&self.offsets, &self.sizes, &self.strides]
    }

    /// For the verifier of `op`: there are so many offsets, and a size and a stride for each of
    /// `rank` dimensions. An op may have one offset for them all.
    pub fn verify_lengths(&self, op: Op<'_>, offsets: usize, rank: usize) -> Result {
        if offsets != 1 {
            same_length(op, (OFFSETS, self.offsets.len()), (SIZES, self.sizes.len()))?;
        }
        let wanted = [(OFFSETS, offsets), (SIZES, rank), (STRIDES, rank)];
        for ((ListNames { item, .. }, wanted), list) in wanted.into_iter().zip(self.lists()) {
            if list.len() != wanted {
                let message = format!("expected {wanted} {item} values, got {}", list.len());
                return Err(op.plain_error(message));
            }
        }
        Ok(())
    }

    /// Why it surely does not lie inside a shape, if so.
    pub fn out_of_bounds(&self, shape: &[i64]) -> Option<String> {
        let lists = self.offsets.iter().zip(&self.sizes).zip(&self.strides);
        for (dim, (((offset, size), stride), &extent)) in lists.zip(shape).enumerate() {
            let Some(offset) = offset.number().filter(|_| extent != DYNAMIC) else { continue };
            if offset >= extent {
                return Some(format!("offset {dim} is out-of-bounds: {offset} >= {extent}"));
            }
            let (Some(size), Some(stride)) = (size.number(), stride.number()) else { continue };
            let last = i128::from(offset) + (i128::from(size) - 1) * i128::from(stride);
            if last >= i128::from(extent) {
                return Some(format!(
                    "slice along dimension {dim} runs out-of-bounds: {last} >= {extent}"
                ));
            }
        }
        None
    }
}

/// Checks what the interface promises of any op whose declared constraints hold.
pub(crate) fn check_slice(op: Op<'_>) -> Result {
    let (Some(offsets), Some(sizes), Some(strides)) =
        (OFFSETS.stored(op), SIZES.stored(op), STRIDES.stored(op))
    else {
        return Err(op.error("has no offsets, sizes and strides"));
    };
    for (names, (numbers, values)) in [(SIZES, sizes), (STRIDES, strides), (OFFSETS, offsets)] {
        let dynamic = numbers.iter().filter(|&&number| number == DYNAMIC).count();
        if values.len() != dynamic {
            return Err(op.plain_error(format!(
                "expected the number of '{}' to match the number of dynamic entries in '{}' ({} vs \
                 {dynamic})",
                names.values,
                names.numbers,
                values.len()
            )));
        }
    }
    let (offsets, sizes, strides) = (offsets.0, sizes.0, strides.0);
    if offsets.len() != 1 {
        same_length(op, (OFFSETS, offsets.len()), (SIZES, sizes.len()))?;
    }
    same_length(op, (SIZES, sizes.len()), (STRIDES, strides.len()))?;
    for (ListNames { values, .. }, numbers) in [(OFFSETS, offsets), (SIZES, sizes)] {
        if let Some(number) = numbers.iter().find(|&&number| number < 0 && number != DYNAMIC) {
            let message = format!("expected {values} to be non-negative, but got {number}");
            return Err(op.plain_error(message));
        }
    }
    Ok(())
}

fn same_length(op: Op<'_>, first: (ListNames, usize), second: (ListNames, usize)) -> Result {
    if first.1 == second.1 {
        return Ok(());
    }
    Err(op.plain_error(format!(
        "expected mixed {} rank to match mixed {} rank ({} vs {}) so the rank of the result type is \
         well-formed.",
        first.0.values, second.0.values, first.1, second.1
    )))
}
