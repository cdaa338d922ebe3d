//! Affine expressions, and the maps and sets that are made of them.

mod expr;
mod map;
mod simplify;

pub use self::expr::{AffineExpr, AffineKind, AffineOp};
pub(crate) use self::expr::{AffineNode, ExprId};
pub(crate) use self::map::{AffineMap, IntegerSet};
pub use self::map::{AffineMapAttr, IntegerSetAttr};
