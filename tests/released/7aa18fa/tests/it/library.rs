//! The steps of the commands, called as functions.

use opsmith_build::{Config, MessageFormat};
use opsmith_ir::Ir;
use opsmith_opt::Tool;

#[test]
fn a_tool_has_the_eight_dialects() {
    let context = Tool::new("plain-opt").context();
    for name in ["arith", "builtin", "cf", "func", "scf", "shape", "ub", "vector"] {
        assert!(context.dialect(name).is_some(), "{name}");
        assert!(opsmith_dialects::ALL.iter().any(|dialect| dialect.name() == name), "{name}");
    }
}

#[test]
fn no_stub_is_missing() {
    for name in ["kit", "flow"] {
        let report = Config::new().stubs(format!("src/{name}.ops"), format!("src/{name}/hooks.rs"));
        assert_eq!(report.into_output().unwrap().impls(), [""; 0]);
    }
}

#[test]
fn definitions_are_checked_and_documented() {
    let report = Config::new().check("src/flow.ops");
    assert!(report.messages(MessageFormat::Human { color: false }).contains("hasVerifier"));
    assert!(report.into_output().is_some());
    let page = Config::new().markdown("src/flow.ops").into_output().unwrap();
    assert!(page.contains("A known number"));
}

#[test]
fn a_dialect_is_loaded() {
    let mut context = Tool::new("plain-opt").context();
    opsmith_opt::load(&mut context, &opsmith_opt::Config::new(), "src/flow.ops").unwrap();
    let (ir, top) = Ir::parse(&context, "input.mlir", "%0 = flow.number 1").unwrap();
    ir.op(top).verify().unwrap();
}
