//! Compiles each kernel with clang, and runs it on an OpenCL device.
//!
//! A line `// CHECK NAME: ARGUMENTS -> RESULTS` gives the known results of one call.

#![expect(unsafe_code, reason = "OpenCL is a C API")]

use std::path::PathBuf;
use std::process::Command;

use opencl3::command_queue::CommandQueue;
use opencl3::device::{CL_DEVICE_TYPE_ALL, Device, get_all_devices};
use opencl3::kernel::{ExecuteKernel, Kernel};
use opencl3::memory::{Buffer, CL_MEM_COPY_HOST_PTR};
use opencl3::program::Program;
use opencl3::types::CL_BLOCKING;
use opsmith_dialects::func::FuncOp;
use opsmith_ir::{Attr, FloatAttr, IntegerAttr, Ir, TypeList};

/// The files that `tests/source.rs` holds to be the output.
fn sources() -> Vec<PathBuf> {
    let paths = std::fs::read_dir("tests/kernels").unwrap().map(|entry| entry.unwrap().path());
    let sources: Vec<_> = paths.filter(|path| path.extension().unwrap() == "cl").collect();
    assert!(!sources.is_empty());
    sources
}

#[test]
fn clang_compiles_every_kernel() {
    for source in sources() {
        let flags = ["-x", "cl", "-cl-std=CL1.2", "-target", "spir64", "-Werror", "-fsyntax-only"];
        let output = Command::new("clang-14").args(flags).arg(&source).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
}

#[test]
fn kernels_give_the_known_results() {
    let device = Device::new(get_all_devices(CL_DEVICE_TYPE_ALL).unwrap()[0]);
    let runtime = opencl3::context::Context::from_device(&device).unwrap();
    let has_half = device.extensions().unwrap().contains("cl_khr_fp16");
    let mut calls = 0;
    for path in sources() {
        let source = std::fs::read_to_string(&path).unwrap();
        if source.contains("cl_khr_fp16") && !has_half {
            println!("skipped {}: the device has no `half`", path.display());
            continue;
        }
        let program = Program::create_and_build_from_source(&runtime, &source, "").unwrap();
        let text = std::fs::read_to_string(path.with_extension("mlir")).unwrap();
        let context = opencl::context();
        let (ir, module) = Ir::parse(&context, "kernel.mlir", &text).unwrap();
        for check in text.lines().filter_map(|line| line.strip_prefix("// CHECK ")) {
            let (name, values) = check.split_once(": ").unwrap();
            let (arguments, results) = values.split_once(" -> ").unwrap();
            let mut functions = ir.op(module).walk().filter_map(|op| op.cast::<FuncOp>());
            let ty =
                functions.find(|function| function.sym_name() == name).unwrap().function_type();
            let kernel = Kernel::create(&program, &format!("{name}_kernel")).unwrap();
            let found = run(&runtime, &kernel, bits(arguments, ty.inputs()), ty.results().len());
            assert_eq!(found, bits(results, ty.results()), "{check}");
            calls += 1;
        }
    }
    assert!(calls > 0);
}

fn bits(literals: &str, types: TypeList<'_>) -> Vec<u64> {
    let values = literals.split(", ").zip(types).map(|(literal, ty)| {
        let attr = Attr::parse(ty.context(), &format!("{literal} : {ty}")).unwrap();
        let float = || attr.cast::<FloatAttr>().unwrap().value().to_bits();
        attr.cast::<IntegerAttr>().map_or_else(float, |integer| integer.value().low_bits()) as u64
    });
    values.collect()
}

/// Runs one work item. Each array is one little-endian `u64`, of which it uses the low bytes.
fn run(
    runtime: &opencl3::context::Context,
    kernel: &Kernel,
    inputs: Vec<u64>,
    results: usize,
) -> Vec<u64> {
    let queue = CommandQueue::create_default(runtime, 0).unwrap();
    let mut words = [inputs, vec![0; results]].concat();
    // SAFETY: each buffer is a copy of one `u64`, and the kernel takes that many buffers, of which
    // it touches only the first element. Each read blocks, so its target outlives it.
    unsafe {
        let copy = |word: &mut u64| {
            let host = std::ptr::from_mut(word).cast();
            Buffer::<u64>::create(runtime, CL_MEM_COPY_HOST_PTR, 1, host).unwrap()
        };
        let buffers: Vec<_> = words.iter_mut().map(copy).collect();
        let mut call = ExecuteKernel::new(kernel);
        for buffer in &buffers {
            call.set_arg(buffer);
        }
        call.set_global_work_size(1).enqueue_nd_range(&queue).unwrap();
        for (buffer, word) in buffers.iter().zip(words.chunks_mut(1)) {
            queue.enqueue_read_buffer(buffer, CL_BLOCKING, 0, word, &[]).unwrap();
        }
    }
    words.split_off(words.len() - results)
}
