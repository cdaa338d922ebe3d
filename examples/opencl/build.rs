//! Generates the interface.

fn main() {
    opsmith_build::compile("src/opencl.ops");
}
