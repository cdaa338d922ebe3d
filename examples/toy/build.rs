//! Generates the dialect.

fn main() {
    opsmith_build::compile("src/toy.ops");
}
