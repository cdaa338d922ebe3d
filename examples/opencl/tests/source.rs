//! Compares the C for each file of `tests/kernels` with the `.cl` file beside it.

use snapbox::{Data, assert_data_eq};

#[test]
fn kernels_match_their_sources() {
    let paths = std::fs::read_dir("tests/kernels").unwrap().map(|entry| entry.unwrap().path());
    let inputs: Vec<_> = paths.filter(|path| path.extension().unwrap() == "mlir").collect();
    assert!(!inputs.is_empty());
    for path in inputs {
        let text = std::fs::read_to_string(&path).unwrap();
        let source = opencl::translate(&opencl::context(), "kernel.mlir", &text).unwrap();
        assert_data_eq!(source, Data::read_from(&path.with_extension("cl"), None).raw());
    }
}

#[test]
fn what_cannot_be_written_gets_a_located_error() {
    for (body, message) in [
        ("%0 = ub.poison : i32", "2:8: error: 'ub.poison' op cannot be written as OpenCL C"),
        (
            "%0:2 = arith.mului_extended %a, %a : i32",
            "2:10: error: 'arith.mului_extended' op cannot be written as OpenCL C",
        ),
        (
            "%0 = arith.trunci %a : i32 to i7",
            "2:8: error: 'arith.trunci' op has the type 'i7', which OpenCL C lacks",
        ),
    ] {
        let text = format!("func.func @f(%a: i32) {{\n  {body}\n  return\n}}");
        let error = opencl::translate(&opencl::context(), "f.mlir", &text).unwrap_err();
        assert_eq!(error.to_string(), format!("f.mlir:{message}"));
    }
}
