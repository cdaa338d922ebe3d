//! Checks each file of `tests/definitions`, whose messages are in the `.stderr` file beside it.
//! `SNAPSHOTS=overwrite` writes those.

use std::fs;

use snapbox::Data;

use crate::scratch::{Scratch, assert_has};

const DIALECT: &str = "include \"prelude.ops\"\ndef D : Dialect { let name = \"d\"; }\n";

#[test]
fn faulty_definitions() {
    let paths = fs::read_dir("tests/definitions").unwrap().map(|entry| entry.unwrap().path());
    let inputs: Vec<_> = paths.filter(|path| path.extension().unwrap() == "ops").collect();
    assert!(!inputs.is_empty());
    for path in inputs {
        let expected = Data::read_from(&path.with_extension("stderr"), None).raw();
        let check = crate::opsmith().current_dir("tests/definitions").arg("check");
        let run = check.arg(path.file_name().unwrap()).assert().stderr_eq(expected);
        let messages = String::from_utf8_lossy(&run.get_output().stderr).into_owned();
        run.code(i32::from(messages.lines().any(|line| line.starts_with("error"))));
    }
}

#[test]
fn plain_cpp_types_in_a_signature_become_rust() {
    let scratch = Scratch::new("signature-types");
    let method =
        r#"InterfaceMethod<"", "void", "m", (ins "unsigned":$a, "std::string":$b, "char":$c)>"#;
    scratch.write(
        "d.ops",
        format!("{DIALECT}def J : OpInterface<\"J\"> {{ let methods = [{method}]; }}"),
    );
    scratch.opsmith(&["gen", "d.ops", "-o", "d.rs"]).assert().success().stderr_eq("");
    assert_has(&scratch.read("d.rs"), "a: u32, b: String, c: char);");
}

#[test]
fn an_authors_own_region_kind_interface_is_no_clash() {
    let scratch = Scratch::new("own-region-kinds");
    let own = r#"include "mlir/IR/RegionKindInterface.td"
        def RegionKindInterface : OpInterface<"RegionKindInterface"> {
          let methods = [InterfaceMethod<"", "bool", "is_graph">];
        }
        def O : Op<D, "o", [RegionKindInterface]> { let regions = (region AnyRegion); }"#;
    scratch.write("d.ops", format!("{DIALECT}{own}"));
    scratch.opsmith(&["gen", "d.ops", "-o", "d.rs"]).assert().success().stderr_eq("");
    assert_has(&scratch.read("d.rs"), "attach_interfaces");
}

#[test]
fn doubtful_formats_are_accepted_with_warnings() {
    let folder = crate::scratch::checkout().join("tests/formats");
    let expected = Data::read_from(&folder.join("doubtful.stderr"), None).raw();
    let check = crate::opsmith().current_dir(folder).args(["check", "doubtful.ops"]);
    check.assert().success().stderr_eq(expected);
}
