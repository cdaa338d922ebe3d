//! Tests of the runtime through its command and its public API.

mod affine;
mod bytecode;
mod checked_rewrites;
mod command;
mod constraints;
mod control_flow;
mod conversion;
mod cycles;
mod dominance;
mod edits;
mod formats;
mod load;
mod pipelines;
mod released;
mod replaced_dialects;
mod reverifying;
mod rewrites;
mod rules;
mod threads;
mod transforming;

use std::path::Path;

use opsmith_opt::Tool;
use proptest::test_runner::{Config, RngSeed};

static TOOL: Tool = Tool::new("opsmith-opt");

/// The same cases on every run, and no file of failures.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

#[test]
fn ir_files() {
    let tests = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests");
    let dialects = opsmith_dialects::ALL.iter().map(|dialect| dialect.name());
    let folders = dialects.chain(["formats", "import", "passes", "verifier"]);
    folders.for_each(|it| TOOL.with_load().test(tests.join(it)));
}

#[test]
fn instances_of_the_shipped_dialects() {
    std::thread::scope(|scope| {
        opsmith_dialects::ALL
            .iter()
            .for_each(|dialect| _ = scope.spawn(|| TOOL.test_dialect(dialect.name())));
    });
}
