use std::path::PathBuf;

use opsmith_build::{Config, MessageFormat, write_if_changed};

fn main() {
    opsmith_build::compile("src/kit.ops");
    Config::new()
        .include("src")
        .define("WITH_SHOUT")
        .predicates("src/rows.txt")
        .dialect("legacy")
        .deny_deprecated(false)
        .compile("src/legacy.td");

    // By hand, which keeps the warning about its deprecated field out of every build.
    let report = Config::new().rust("src/flow.ops");
    for input in report.inputs() {
        println!("cargo::rerun-if-changed={}", input.display());
    }
    let messages = report.messages(MessageFormat::Short);
    let rust = report.into_output().unwrap_or_else(|| panic!("{messages}"));
    let out_dir = PathBuf::from(std::env::var_os("OUT_DIR").unwrap());
    write_if_changed(&out_dir.join("by_hand.rs"), &rust).unwrap();
}
