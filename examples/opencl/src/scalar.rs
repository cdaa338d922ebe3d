//! The C types that hold the IR's scalars.
//!
//! An integer is kept in the unsigned type of its width, where arithmetic wraps. `i1` is a `uchar`
//! that holds 0 or 1, since a kernel cannot take a `bool`.

use opsmith_ir::{FloatFormat, FloatType, Op, Result, Type};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scalar {
    Int(u32),
    Float(u32),
}

impl Scalar {
    /// The scalar for a type, or an error at the op that has it.
    pub(crate) fn of(ty: Type<'_>, op: Op<'_>) -> Result<Self> {
        use FloatFormat::{F16, F32, F64};
        match (ty.storage_width(), ty.cast().map(FloatType::format)) {
            (Some(width), Some(F16 | F32 | F64)) => Ok(Self::Float(width)),
            (Some(width @ (1 | 8 | 16 | 32 | 64)), None) => Ok(Self::Int(width)),
            _ => Err(op.error(format!("has the type '{ty}', which OpenCL C lacks"))),
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Int(..=8) => "uchar",
            Self::Int(16) => "ushort",
            Self::Int(32) => "uint",
            Self::Int(_) => "ulong",
            Self::Float(16) => "half",
            Self::Float(32) => "float",
            Self::Float(_) => "double",
        }
    }

    /// `value` with exactly this type. C promotes what is narrower than `int`, and a call of `min`
    /// or `max` with one promoted operand is ambiguous.
    pub(crate) fn exact(self, value: &str) -> String {
        format!("({}){value}", self.name())
    }

    /// `value` with exactly the signed type of this width.
    pub(crate) fn signed(self, value: &str) -> String {
        match self {
            Self::Int(1) => format!("(char)-{value}"),
            _ => format!("({}){value}", self.name().trim_start_matches('u')),
        }
    }

    /// `value` in a type that is not promoted to `int`, whose overflow would be undefined.
    pub(crate) fn wrapping(self, value: &str) -> String {
        if matches!(self, Self::Int(..32)) { format!("(uint){value}") } else { value.to_owned() }
    }

    /// An expression, cut down to what a variable of this type may hold.
    pub(crate) fn fitted(self, expression: &str) -> String {
        if self == Self::Int(1) { format!("({expression}) & 1") } else { expression.to_owned() }
    }
}
