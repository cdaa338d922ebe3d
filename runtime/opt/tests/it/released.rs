//! What was written for a release still works.

use std::path::Path;

#[test]
fn command_lines() {
    let released = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/released");
    let transcript = released.join("7aa18fa/commands/opsmith-opt.txt");
    transcript::run(env!("CARGO_BIN_EXE_opsmith-opt"), &transcript);
}
