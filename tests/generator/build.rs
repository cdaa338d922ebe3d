//! Generates the dialects.

fn main() {
    opsmith_build::compile("src/sample.ops");
    opsmith_build::compile("src/awkward.ops");
}
