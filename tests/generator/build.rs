//! Generates the dialects.

fn main() {
    opsmith_build::compile("src/sample.ops");
    opsmith_build::compile("src/awkward.ops");
    for file in ["src/calc.ops", "src/lowering.td", "src/unused.td"] {
        opsmith_build::compile(file);
    }
}
