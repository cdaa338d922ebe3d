//! Structured control flow: conditionals and loops as ops with regions.

mod conditionals;
mod for_loop;
mod forall;
#[rustfmt::skip]
mod generated;
mod parallel;
mod reshape;
mod syntax;
mod while_loop;

pub use self::generated::*;
