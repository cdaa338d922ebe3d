//! Generates the dialects.

fn main() {
    opsmith_build::compile("src/sample.ops");
    opsmith_build::compile("src/awkward.ops");
    for file in
        ["calc.ops", "kin.ops", "lowering.td", "nets.ops", "unused.td", "tally.ops", "spelled.td"]
    {
        opsmith_build::compile(format!("src/{file}"));
    }
}
