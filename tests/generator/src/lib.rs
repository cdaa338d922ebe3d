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

/// A dialect with rewrite rules that call Rust.
pub mod calc {
    opsmith_ir::include_dialect!("calc");
}

/// Ops that share their hooks.
pub mod kin {
    mod hooks;

    opsmith_ir::include_dialect!("kin");
}

/// A dialect that has a version.
pub mod ledger {
    mod hooks;

    opsmith_ir::include_dialect!("ledger");
}

/// An op whose hooks are those of another dialect's families.
pub mod nets {
    opsmith_ir::include_dialect!("nets");
}

/// A dialect from C++, with each of its hooks written once.
pub mod ported {
    mod hooks;

    opsmith_ir::include_dialect!("ported");
}

/// The same with a hook for each op and each use of a directive.
pub mod ported_per_op {
    mod hooks;

    opsmith_ir::include_dialect!("ported_per_op");
}

/// The same with every hook left out.
pub mod ported_bare {
    opsmith_ir::include_dialect!("ported_bare");
}

/// Rules alone, over two dialects, with C++ that hooks stand in for.
pub mod lowering {
    mod hooks;

    opsmith_ir::include_dialect!("lowering");
}

/// Rules that nobody applies, and whose hooks are therefore not needed.
pub mod unused {
    opsmith_ir::include_dialect!("unused");
}

pub mod passes;
