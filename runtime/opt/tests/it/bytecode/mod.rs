//! Bytecode: stored files, round trips, and the command's flags.

mod damage;
mod encodings;

use std::fs;
use std::path::{Path, PathBuf};

use opsmith_ir::bytecode::{LATEST_VERSION, WriteOptions};
use opsmith_ir::{
    Context, DenseElementsAttr, DenseResourceAttr, Ir, Op, OpId, PrintOptions, RankedTensorType,
    TypeId,
};

use crate::TOOL;
use crate::command::opt;

fn tests() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests")
}

fn stored(name: &str) -> Vec<u8> {
    fs::read(tests().join("bytecode").join(name)).unwrap()
}

fn context() -> Context {
    let mut context = TOOL.context();
    context.allow_unregistered_dialects(true);
    context
}

fn read(context: &Context, bytes: impl Into<Vec<u8>>) -> (Ir<'_>, OpId) {
    Ir::read(context, "sample.mlir", bytes.into()).unwrap()
}

fn written(op: Op<'_>, version: u64) -> Vec<u8> {
    op.to_bytecode(WriteOptions::default().version(version)).unwrap().to_vec()
}

fn in_full(op: Op<'_>) -> String {
    op.to_text(PrintOptions::default().generic(true).debug_info(true))
}

/// The uses of each value, each as the place of its op and its index there.
fn use_orders(top: Op<'_>) -> Vec<Vec<(usize, usize)>> {
    let ops: Vec<_> = top.walk().collect();
    let blocks = top.walk().flat_map(Op::regions).flat_map(|region| region.blocks());
    let values = top.walk().flat_map(Op::results).chain(blocks.flat_map(|it| it.arguments()));
    let place = |op| ops.iter().position(|&other| other == op).unwrap();
    values.map(|value| value.uses().map(|it| (place(it.op), it.index)).collect()).collect()
}

#[test]
fn stored_files_open() {
    let (context, wanted) = (context(), String::from_utf8(stored("sample.out")).unwrap());
    let (original, original_top) = read(&context, stored("sample.mlir"));
    for writer in ["first-release", "mlir-22"] {
        for version in 0..=6 {
            let name = format!("{writer}/version-{version}.mlirbc");
            let (ir, top) = read(&context, stored(&name));
            ir.op(top).verify().unwrap();
            assert!(in_full(ir.op(top)).trim().lines().eq(wanted.trim().lines()), "{name}");
            let is_kept = use_orders(ir.op(top)) == use_orders(original.op(original_top));
            assert_eq!(is_kept, version >= 3, "{name}");
        }
    }
}

#[test]
fn the_ir_of_all_tests_reads_back_from_each_version() {
    let (context, mut count) = (context(), 0);
    let folders = opsmith_dialects::ALL.iter().map(|dialect| tests().join(dialect.name()));
    for file in folders.flat_map(|folder| fs::read_dir(folder).unwrap()) {
        let path = file.unwrap().path();
        if path.extension().is_none_or(|it| it != "out") {
            continue;
        }
        // Some tests bring a dialect of their own.
        if fs::read_to_string(path.with_extension("mlir")).unwrap().contains("--load") {
            continue;
        }
        for piece in fs::read_to_string(&path).unwrap().split("// -----\n") {
            let (ir, top) = read(&context, piece);
            let (text, uses) = (in_full(ir.op(top)), use_orders(ir.op(top)));
            for version in [count % 5, 5, LATEST_VERSION] {
                let encoded = match ir.op(top).to_bytecode(WriteOptions::default().version(version))
                {
                    Err(error) if version < 5 && error.message().contains("has properties") => {
                        continue;
                    }
                    encoded => encoded.unwrap(),
                };
                let (copy, copy_top) = read(&context, encoded.to_vec());
                assert_eq!(in_full(copy.op(copy_top)), text, "{path:?}, version {version}");
                assert!(version < 3 || use_orders(copy.op(copy_top)) == uses, "{piece}");
            }
            count += 1;
        }
    }
    assert!(count > 100);
}

#[test]
fn any_order_of_uses_is_kept() {
    let (context, mut random) = (context(), fastrand::Rng::with_seed(1));
    let (mut ir, top) = read(&context, stored("sample.mlir"));
    let ops: Vec<_> = ir.op(top).walk().map(Op::id).collect();
    for _ in 0..100 {
        // Setting an operand makes it the first use of its value.
        let op = ops[random.usize(..ops.len())];
        let operands = ir.op(op).operands().ids().iter().copied().enumerate();
        if let Some((index, value)) = random.choice(operands) {
            ir.set_operand(op, index, value).unwrap();
        }
        let (copy, copy_top) = read(&context, written(ir.op(top), LATEST_VERSION));
        assert_eq!(use_orders(copy.op(copy_top)), use_orders(ir.op(top)));
    }
}

#[test]
fn large_constants_are_not_copied_and_resources_are_aligned() {
    /// Keeps the address of each long slice that it is given.
    struct Addresses(Vec<*const u8>);

    impl std::io::Write for Addresses {
        fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
            self.0.extend((bytes.len() == 5000).then_some(bytes.as_ptr()));
            Ok(bytes.len())
        }

        fn flush(&mut self) -> std::io::Result<()> {
            Ok(())
        }
    }

    let (first, second) = (context(), context());
    let ty = RankedTensorType::get(&first, &[5000], TypeId::I8).unwrap();
    let (mut ir, top) = read(&first, "");
    ir.set_attr(top, "x.dense", DenseElementsAttr::from_i64s(&first, ty, 0..5000).unwrap());
    let resource = DenseResourceAttr::create(&first, ty.into(), "r", 256, [7; 5000].into());
    ir.set_attr(top, "x.resource", resource);
    let file = written(ir.op(top), LATEST_VERSION);
    let place = file.as_ptr_range();

    let (copy, copy_top) = read(&second, file);
    let bytes = copy.op(copy_top).attr("x.resource").unwrap().cast::<DenseResourceAttr>();
    let bytes = bytes.unwrap().bytes().unwrap();
    assert_eq!((bytes, (bytes.as_ptr().addr() - place.start.addr()) % 256), (&[7; 5000][..], 0));
    let mut out = Addresses(Vec::new());
    copy.op(copy_top).to_bytecode(WriteOptions::default()).unwrap().write_to(&mut out).unwrap();
    assert!(out.0.len() == 2 && out.0.iter().all(|address| place.contains(address)));
}

#[test]
fn what_a_file_cannot_hold_is_an_error() {
    let context = context();
    let error = |text: &str, name: &str, version| {
        let (ir, top) = read(&context, text);
        let op = ir.op(top).walk().find(|op| op.name() == name).unwrap();
        op.to_bytecode(WriteOptions::default().version(version)).err().unwrap().to_string()
    };
    let text = "%0 = \"x.a\"() <{p}> : () -> i1\n\"x.b\"(%0) : (i1) -> ()";
    let wanted = "sample.mlir:1:6: error: 'x.a' op has properties, which bytecode version 4 lacks";
    assert_eq!(error(text, "builtin.module", 4), wanted);
    assert!(error(text, "builtin.module", 7).ends_with("requested 7, must be in range [0, 6]"));
    assert!(error(text, "x.a", 6).ends_with("has results, so it cannot be the top of a file"));
    assert!(error(text, "x.b", 6).ends_with("using value defined outside the region"));
    let invalid = "%0 = \"arith.constant\"() : () -> i1";
    assert!(error(invalid, "builtin.module", 6).ends_with("requires attribute 'value'"));
}

#[test]
fn the_command_reads_and_writes_it() {
    let text = "%0 = arith.constant 1 : i8";
    for (flags, version) in [(&[][..], 6), (&["--emit-bytecode-version=1"], 1)] {
        let run = opt(&[&["--emit-bytecode"], flags].concat(), text).success();
        let bytes = &run.get_output().stdout;
        assert_eq!(bytes[..5], [b'M', b'L', 0xEF, b'R', version << 1 | 1]);
        opt(&["--split-input-file"], bytes)
            .success()
            .stdout_eq("module {\n  %c1_i8 = arith.constant 1 : i8\n}\n\n");
    }
    opt(&[], b"ML\xEFR\x0F").code(1).stderr_eq(
        "<stdin>:0:0: error: at byte 4: bytecode version 7 is newer than the current version 6\n",
    );
    opt(&["--emit-bytecode-version=1"], text).code(1).stdout_eq("");
    opt(&["--emit-bytecode", "--emit-bytecode-version=7"], text).code(1).stdout_eq("");
    opt(&["--emit-bytecode", "--split-input-file"], "// -----\n")
        .code(1)
        .stderr_eq("error: a bytecode file cannot hold several pieces\n");
    opt(&[], stored("mlir-22/version-6.mlirbc"))
        .code(1)
        .stderr_eq("<stdin>:0:0: error: at byte [..]dialect[..]-allow-unregistered-dialect[..]\n");
}
