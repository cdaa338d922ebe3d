//! The bytecode of a user's dialect, compiled or loaded, and of its older versions.

use std::fs;

use opsmith_ir::bytecode::WriteOptions;
use opsmith_ir::{Context, Ir, PrintOptions, Result};
use opsmith_opt::{Config, Tool};
use sampler::ledger;

use crate::TOOL;

const OLD: &str = r#""ledger.pay"() <{to = "Ada"}> : () -> ()
                     "ledger.book"() <{euros = 3}> : () -> ()"#;
const NEW: &str = r#""ledger.transfer"() <{to = "Ada"}> : () -> ()
                     "ledger.book"() <{cents = 300}> : () -> ()"#;

fn loaded(file: &str) -> Context {
    let mut context = Tool::new("loader").context();
    opsmith_opt::load(&mut context, &Config::new(), file).unwrap();
    context
}

fn compiled_ledger() -> Context {
    let mut context = Tool::new("ledger").context();
    context.register(&ledger::DIALECT);
    context
}

fn written(context: &Context, text: &str, version: u64) -> Result<Vec<u8>> {
    let (ir, top) = Ir::parse(context, "in", text)?;
    Ok(ir.op(top).to_bytecode(WriteOptions::default().version(version))?.to_vec())
}

fn opened(context: &Context, bytes: impl Into<Vec<u8>>) -> Result<String> {
    let (ir, top) = Ir::read(context, "in", bytes.into())?;
    ir.op(top).verify()?;
    Ok(ir.op(top).to_text(PrintOptions::default().generic(true)))
}

#[test]
fn a_file_from_before_a_rename_opens_after_it() -> Result {
    let (old, new) = (loaded("ir/ledger-1.ops"), compiled_ledger());
    let wanted = opened(&new, NEW)?;
    assert_eq!(opened(&new, fs::read("ir/ledger-1.mlirbc").unwrap())?, wanted);
    for version in 1..=6 {
        assert_eq!(opened(&new, written(&old, OLD, version)?)?, wanted);
        assert_eq!(opened(&new, written(&new, NEW, version)?)?, wanted);
    }
    Ok(())
}

#[test]
fn a_version_that_cannot_be_read_or_written_is_an_error() -> Result {
    let (old, new) = (loaded("ir/ledger-1.ops"), compiled_ledger());
    let error = opened(&old, written(&new, NEW, 6)?).unwrap_err();
    assert!(error.message().ends_with("version 2 of dialect 'ledger', which is newer than 1"));
    let error = opened(&loaded("src/ledger.ops"), written(&old, OLD, 6)?).unwrap_err();
    assert!(error.message().ends_with("only its `Upgrade` hook can read that"));
    let error = written(&new, NEW, 0).unwrap_err();
    assert_eq!(error.message(), "bytecode version 0 cannot hold the version of 'ledger'");
    Ok(())
}

#[test]
fn a_compiled_dialect_reads_what_a_loaded_one_writes() -> Result {
    let (mut compiled, mut loaded) = (TOOL.context(), loaded("src/sample.ops"));
    compiled.allow_unregistered_dialects(true);
    loaded.allow_unregistered_dialects(true);
    for file in ["ir/arguments.out", "ir/groups.out"] {
        for piece in fs::read_to_string(file).unwrap().split("// -----\n") {
            let generic = opened(&compiled, piece)?;
            let bytes = written(&loaded, &generic, 6)?;
            assert_eq!(bytes, written(&compiled, &generic, 6)?);
            assert_eq!(opened(&compiled, bytes)?, generic);
        }
    }
    Ok(())
}
