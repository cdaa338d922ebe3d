//! The plain tables that a definition compiles to.
//!
//! The generator writes them as statics, and `--load` builds them in an arena. One interpreter in
//! `opsmith-ir` verifies, parses and prints from them, so a dialect behaves the same either way.
//!
//! Tables refer to their own rows by index, and `opsmith-ods` has checked every index.
//!
//! ```
//! use opsmith_spec::{Hook, OpSpec, Trait};
//!
//! static HALT: OpSpec = OpSpec::new("toy.halt").traits(&[Trait::Terminator]).hooks(&[Hook::Verify]);
//! assert!(HALT.operands.is_empty());
//! ```

mod attr;
mod expr;
mod format;
mod op;
mod pattern;
pub mod readback;
mod spacing;
mod traits;

pub use attr::{
    AttrSpec, Constant, DefSpec, EnumSpec, EnumStyle, Presence, Scalar, Signedness, Storage,
};
pub use expr::{Class, Constraint, Expr, Function, HookRef};
pub use format::{Clause, Element, Format, Group, ReadyDirective, Typed};
pub use op::{Arity, Hook, Member, OpSpec, RegionSpec, SuccessorSpec, ValueSpec};
pub use pattern::{BuildStep, MatchStep, NewOp, PatternSpec, Slot};
pub use spacing::Spacing;
pub use traits::{DEFAULT_TOP_LEVEL, Effect, Trait, TraitSet};

/// The dialects that ship with opsmith, each behind a Cargo feature of its name. An error about one
/// that is not registered says so.
pub const SHIPPED_DIALECTS: &[&str] = &[
    "affine",
    "arith",
    "bufferization",
    "builtin",
    "cf",
    "complex",
    "func",
    "index",
    "linalg",
    "math",
    "memref",
    "scf",
    "shape",
    "tensor",
    "ub",
    "vector",
];

/// Declares a plain enum whose variants have a name in definition files.
macro_rules! named_enum {
    ($(#[$meta:meta])* $name:ident { $($(#[$doc:meta])* $variant:ident = $text:literal,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name { $($(#[$doc])* $variant,)* }

        impl $name {
            /// Every variant.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name that a definition uses.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $text,)* }
            }
        }
    };
}
use named_enum;
