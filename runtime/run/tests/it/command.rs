//! The command's arguments, files and exit status.

use std::fs;
use std::path::Path;

use snapbox::cmd::{Command, OutputAssert};
use tempfile::tempdir;

const TWICE: &str = "func.func @main(%m: tensor<2x?xi16>) -> tensor<2x?xi16> {
  %0 = arith.addi %m, %m : tensor<2x?xi16>
  return %0 : tensor<2x?xi16>
}";

fn run(folder: &Path, arguments: &[&str], program: impl AsRef<[u8]>) -> OutputAssert {
    Command::new(env!("CARGO_BIN_EXE_opsmith-run"))
        .current_dir(folder)
        .args(arguments)
        .stdin(program.as_ref())
        .assert()
}

/// A file as NumPy's specification lays it out.
fn npy(dtype: &str, is_fortran: bool, shape: &str, data: &[u8]) -> Vec<u8> {
    let order = if is_fortran { "True" } else { "False" };
    let header = format!(
        "{:117}\n",
        format!("{{'descr': '{dtype}', 'fortran_order': {order}, 'shape': {shape}, }}")
    );
    [b"\x93NUMPY\x01\x00\x76\x00", header.as_bytes(), data].concat()
}

#[test]
fn literals_go_in_and_attributes_come_out() {
    let program =
        "func.func @pick(%n: i32, %x: f32, %v: vector<2xi1>) -> (f32, i32, vector<2xi1>) {
      vector.print %n : i32
      return %x, %n, %v : f32, i32, vector<2xi1>
    }";
    let arguments =
        ["-e", "pick", "--input=-3 : i32", "--input=0.5", "--input=dense<[true, false]>"];
    for program in [program.to_owned(), format!("\u{FEFF}{}", program.replace('\n', "\r\n"))] {
        run(Path::new("."), &arguments, program)
            .success()
            .stdout_eq("-3\n5.000000e-01 : f32\n-3 : i32\ndense<[true, false]> : vector<2xi1>\n");
    }
}

#[test]
fn any_byte_order_and_any_layout_is_read() {
    let folder = tempdir().unwrap();
    for file in [
        npy("<i2", false, "(2, 3)", &[1, 0, 2, 0, 3, 0, 4, 0, 5, 0, 6, 1]),
        npy(">i2", false, "(2, 3)", &[0, 1, 0, 2, 0, 3, 0, 4, 0, 5, 1, 6]),
        npy("<i2", true, "(2, 3)", &[1, 0, 4, 0, 2, 0, 5, 0, 3, 0, 6, 1]),
    ] {
        fs::write(folder.path().join("m.npy"), file).unwrap();
        run(folder.path(), &["--input=m.npy"], TWICE)
            .success()
            .stdout_eq("dense<[[2, 4, 6], [8, 10, 524]]> : tensor<2x3xi16>\n");
    }
    run(folder.path(), &["--input=m.npy", "--output=r.npy"], TWICE).success().stdout_eq("");
    let written = fs::read(folder.path().join("r.npy")).unwrap();
    assert!(written.ends_with(&[b'\n', 2, 0, 4, 0, 6, 0, 8, 0, 10, 0, 12, 2]));
    assert!(
        String::from_utf8_lossy(&written)
            .contains("'descr': '<i2', 'fortran_order': False, 'shape': (2, 3")
    );
}

#[test]
fn integers_that_numpy_lacks_are_read() {
    let folder = tempdir().unwrap();
    let program =
        "func.func @main(%m: tensor<2xi24>) -> tensor<2xi24> { return %m : tensor<2xi24> }";
    for file in [
        npy("<i4", false, "(2,)", &[3, 2, 1, 0, 254, 255, 255, 255]),
        npy(">i4", false, "(2,)", &[0, 1, 2, 3, 255, 255, 255, 254]),
    ] {
        fs::write(folder.path().join("m.npy"), file).unwrap();
        run(folder.path(), &["--input=m.npy"], program)
            .success()
            .stdout_eq("dense<[66051, -2]> : tensor<2xi24>\n");
    }
    fs::write(folder.path().join("m.npy"), npy("<V1", false, "(2,)", &[3, 14])).unwrap();
    run(folder.path(), &["--input=m.npy"], program.replace("i24", "i4"))
        .success()
        .stdout_eq("dense<[3, -2]> : tensor<2xi4>\n");
}

#[test]
fn a_file_that_does_not_fit_is_an_error_with_both_shapes() {
    let folder = tempdir().unwrap();
    for (file, why) in [
        (npy("<i2", false, "(3, 1)", &[0; 6]), "it holds '<i2' of shape [3, 1]"),
        (npy("<f4", false, "(2, 1)", &[0; 8]), "it holds '<f4' of shape [2, 1]"),
        (
            npy("<i2", false, "(2, 3)", &[0; 5]),
            "it holds '<i2' of shape [2, 3] in 5 bytes, where 12 are due",
        ),
        (npy("<i2", false, "(2, 1000000000000)", &[]), "[..] in 0 bytes[..]"),
        (npy("<i2", false, "(2, 9223372036854775807)", &[]), "its header [..]"),
        (npy("<i2", false, "(2,\n9223372036854775807)", &[]), "its header [..]"),
    ] {
        fs::write(folder.path().join("m.npy"), file).unwrap();
        let error = format!(
            "<stdin>:1:1: error: 'm.npy' cannot be argument #0, of type 'tensor<2x?xi16>': {why}\n...\n"
        );
        run(folder.path(), &["--input=m.npy"], TWICE).code(1).stderr_eq(error);
    }
    let whole = npy("<i2", false, "(2, 1)", &[0; 4]);
    for length in (0..14).chain([60, 127, 128, 131]) {
        fs::write(folder.path().join("m.npy"), &whole[..length]).unwrap();
        run(folder.path(), &["--input=m.npy"], TWICE)
            .code(1)
            .stderr_eq("[..]'m.npy' cannot be argument #0[..]\n...\n");
    }
}

#[test]
fn no_file_is_lost() {
    let folder = tempdir().unwrap();
    let (kept, file) = (folder.path().join("m.npy"), npy("<i2", false, "(2, 1)", &[0; 4]));
    fs::write(&kept, &file).unwrap();
    run(folder.path(), &["--input=m.npy", "--output=m.npy"], TWICE).code(1);
    let half = "func.func @main() -> (i8, i8) {
      %0 = arith.constant 1 : i8
      %1 = ub.poison : i8
      return %0, %1 : i8, i8
    }";
    run(folder.path(), &["--output=m.npy", "--output=n.npy"], half)
        .code(1)
        .stderr_eq("[..]cannot give result #1: it has poison[..]\n...\n");
    assert_eq!(fs::read(kept).unwrap(), file);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn slips_on_the_command_line_are_told() {
    let fails = |arguments: &[&str], program: &[u8], error: &str| {
        _ = run(Path::new("."), arguments, program).code(1).stdout_eq("").stderr_eq(error)
    };
    fails(
        &["-e", "mian"],
        TWICE.as_bytes(),
        "[..]there is no function @mian\n...\n[..]picks one of @main\n...\n",
    );
    fails(&[], TWICE.as_bytes(), "[..]but got 0 `--input` and 0 `--output`\n...\n");
    fails(
        &["--input=1 : i8"],
        TWICE.as_bytes(),
        "[..]cannot be argument #0[..]: it is 1 : i8\n...\n",
    );
    fails(&["missing.mlir"], b"", "error: cannot read 'missing.mlir': [..]\n");
    fails(&[], b"\n\xFF", "<stdin>:2:1: error: [..]UTF-8[..]\n...\n");
}

#[test]
fn the_limits_have_flags() {
    let program = "func.func @main(%n: index) {
      %size = vector.vscale
      %m = memref.alloc(%n) : memref<?xi8>
      vector.print %size : index
      call @main(%n) : (index) -> ()
      return
    }";
    let stops = |flag, what| {
        let error = format!(
            "[..]{what}[..]\n...\n[..]`--max-steps`, `--max-depth` and `--max-memory` set the limits\n...\n"
        );
        run(Path::new("."), &["--input=1000", "--vscale=4", flag], program).code(1).stderr_eq(error)
    };
    stops("--max-depth=2", "limit of 2 nested calls").stdout_eq("4\n4\n");
    stops("--max-steps=50", "limit of 50 steps");
    stops("--max-memory=100", "limit of 100 bytes").stdout_eq("");
    // The stack grows to hold what the default allows.
    stops("--max-steps=1000000", "limit of 10000 nested calls");
}

#[test]
fn recursion_counts_against_the_memory() {
    let program = "func.func @main() {
      call @main() : () -> ()
      return
    }";
    run(Path::new("."), &["--max-depth=1000000000", "--max-memory=100000"], program)
        .code(1)
        .stderr_eq("<stdin>:2:7: error: [..]limit of 100000 bytes\n...\n");
}

#[test]
fn memory_that_the_system_refuses_is_an_error() {
    let program = "func.func @main(%n: index) {
      %0 = tensor.empty(%n) : tensor<?xi8>
      return
    }";
    let no_limit = format!("--max-memory={}", usize::MAX);
    run(Path::new("."), &["--input=4611686018427387904", &no_limit], program)
        .code(1)
        .stderr_eq("<stdin>:2:12: error: [..]which the system refuses\n...\n");
}
