//! Generates the dialect.

fn main() {
    opsmith_build::compile("ops/stablehlo.ops");
}
