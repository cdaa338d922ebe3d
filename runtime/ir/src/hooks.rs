//! The traits that hand-written code implements, one for each flag of a definition.

use crate::Result;

/// The checks that a declaration cannot state. They run before nested ops are verified.
#[diagnostic::on_unimplemented(
    message = "`{Self}` sets `hasVerifier`, but has no `impl Verify`",
    note = "`opsmith stubs FILE.ops --into FILE.rs` writes the stub"
)]
pub trait Verify: flags::HasVerifier {
    /// Says what is wrong, if anything.
    fn verify(self) -> Result;
}

/// Generated code marks each op with its flags, so that a hook that would never run is an error.
#[doc(hidden)]
pub mod flags {
    #[diagnostic::on_unimplemented(
        message = "`impl Verify for {Self}` would never run",
        note = "add `let hasVerifier = 1;` to its definition"
    )]
    pub trait HasVerifier {}
}
