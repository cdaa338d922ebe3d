//! What was written for a release still works.

use std::collections::BTreeSet;
use std::fs;

use serde_json::Value;

use crate::scratch::{Scratch, checkout};

#[test]
fn command_lines() {
    let transcript = checkout().join("tests/released/7aa18fa/commands/opsmith.txt");
    transcript::run(env!("CARGO_BIN_EXE_opsmith"), &transcript);
}

/// A name that is gone would break a user's file, and a new one could clash with a name in it.
#[test]
fn the_prelude_has_the_names_that_it_had() {
    let scratch = Scratch::new("prelude_names");
    scratch.write("empty.ops", r#"include "prelude.ops""#);
    let output = scratch.opsmith(&["records", "empty.ops"]).output().unwrap();
    let records: Value = serde_json::from_slice(&output.stdout).unwrap();
    let classes = records["!instanceof"].as_object().unwrap().keys();
    let defs = records.as_object().unwrap().iter().filter(|(_, def)| def["!anonymous"] == false);
    let today: BTreeSet<_> =
        classes.chain(defs.map(|(name, _)| name)).map(String::as_str).collect();

    let released = checkout().join("tests/released/7aa18fa/prelude-names.txt");
    let released = fs::read_to_string(released).unwrap();
    let changed: Vec<_> = (&today ^ &released.lines().collect()).into_iter().collect();
    assert_eq!(changed, [""; 0], "a new class goes in a file that prelude.ops does not include");
}
