//! Dialects that use every feature of the generator. That they compile is the first test.

/// Every kind of declaration.
pub mod sample {
    mod hooks;

    opsmith_ir::include_dialect!("sample");
}

/// Names and text that are hard on generated Rust.
pub mod awkward {
    opsmith_ir::include_dialect!("awkward");
}
