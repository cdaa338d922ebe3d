//! The numbers that attributes hold and folders compute with, exact to the bit.

mod float;
mod format;
mod int;

pub use self::float::Float;
pub use self::format::{FloatFormat, Rounding};
pub use self::int::{Int, Sign};
