//! The passes that know no dialect. They work through traits and interfaces, so they take your ops too.

mod basic;
mod call_graph;
mod inline_call;
mod inliner;
mod loop_invariants;
mod propagation;
mod sccp;
mod symbol_dce;

use opsmith_ir::passes::Pass;

pub use self::basic::RegionSimplification;

include!("generated.rs");

/// Every pass of this module.
pub const ALL: &[Pass] = &[
    ApplyPatterns::PASS,
    Canonicalizer::PASS,
    Cse::PASS,
    Inliner::PASS,
    LoopInvariantCodeMotion::PASS,
    ReconcileUnrealizedCasts::PASS,
    Sccp::PASS,
    StripDebugInfo::PASS,
    SymbolDce::PASS,
];
