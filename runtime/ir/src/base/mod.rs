//! What needs no context: diagnostics, exact numbers and casts.

mod cast;
mod diagnostic;
mod id_map;
mod id_set;
mod number;
mod quoted;
mod stack;
mod threads;

pub use self::cast::Cast;
pub use self::diagnostic::{Diagnostic, Position, Result, Severity};
pub(crate) use self::id_map::IdMap;
pub(crate) use self::id_set::IdSet;
pub use self::number::{Float, FloatFormat, Int, Rounding, Sign};
pub(crate) use self::quoted::{unhex, unquote};
pub(crate) use self::stack::recurse;
pub(crate) use self::threads::{map_on_threads, stream_on_threads, usable_threads};
