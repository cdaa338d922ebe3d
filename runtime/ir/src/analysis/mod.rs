//! Questions about IR that change nothing: dominance, effects, control flow and symbols.

mod buffers;
mod dominance;
mod effects;
mod flow;
mod symbol_uses;
mod symbols;

pub use self::buffers::Buffers;
pub(crate) use self::buffers::WriteClock;
pub use self::dominance::Dominance;
pub use self::effects::{EffectSummary, Effects};
pub use self::flow::Edge;
pub use self::symbols::{SymbolTables, Visibility};
