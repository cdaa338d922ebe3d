//! What generated code calls. Nothing else should.
//!
//! A typed view exists only where the declared constraints hold, and those imply all that is read
//! here. So [`known`] fails only if the generator and the runtime disagree.

#![allow(missing_docs, reason = "the module is hidden")]

mod draft;
mod family;
mod glue;
mod macros;
mod read;
mod report;
mod write;

pub use self::draft::{Draft, set_attr, set_operand_lists, set_operands};
pub use self::family::field;
pub use self::glue::{answer, argument, first_written, flatten, given, required, split};
pub use self::read::*;
pub use self::report::Reporter;
pub use self::write::{Plain, ToPlain, make_attr, make_type, plain, plain_attr, plain_type};
pub use crate::context::{Definition, Implementor, Registrations};
pub use crate::declared::enums::{
    from_text as enum_value, is_valid as is_enum_value, to_text as enum_text,
};
pub use crate::rewrite::{RuleCode, held, rule_set};
pub use crate::{
    __any_op as any_op, __canonicalize_by_rules as canonicalize_by_rules, __choice as choice,
    __dialect_attr as dialect_attr, __dialect_type as dialect_type, __family as family,
    __flags as flags, __interface as interface, __op as op, __written as written,
};

/// The traits with which generated code says what a definition declares.
pub mod markers {
    pub use crate::OneResult;
    pub use crate::hooks::flags::*;
}

#[inline]
#[track_caller]
pub fn known<T>(value: Option<T>) -> T {
    value.expect("the declared constraints hold")
}

pub fn enum_choice(spec: &opsmith_spec::EnumSpec<'_>) -> String {
    let cases: Vec<_> = spec.cases.iter().map(|&(text, _)| text).collect();
    format!("one of {}", cases.join(", "))
}

pub fn id<T>(op: crate::Op<'_>) -> crate::Id<T> {
    crate::Id::new(op)
}

/// What an author's Rust in a definition sees of the runtime: all but its modules, whose names the
/// author's own modules may have.
#[allow(hidden_glob_reexports)]
pub mod names {
    pub use crate::*;

    mod dialect {}
    mod hooks {}
    mod passes {}
    mod patterns {}
    mod run {}
    mod slices {}
    mod support {}
}
