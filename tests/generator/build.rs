//! Generates the dialects.

fn main() {
    opsmith_build::compile("src/sample.ops");
    opsmith_build::compile("src/awkward.ops");
    opsmith_build::compile("src/ledger.ops");
    for file in
        ["calc.ops", "kin.ops", "lowering.td", "nets.ops", "unused.td", "tally.ops", "spelled.td"]
    {
        opsmith_build::compile(format!("src/{file}"));
    }
    opsmith_build::compile("src/ported.td");
    opsmith_build::compile("src/ported_per_op.td");
    opsmith_build::Config::new().leave_out("all").compile("src/ported_bare.td");
}
