//! How a context got its dialects, so that another can get the same.

use super::Context;
use crate::dialect::Dialect;

/// The dialects that a context has taken, and the later parts of those, in order.
#[derive(Clone, Default)]
pub struct Registrations(pub(super) Vec<Registration>);

#[derive(Clone, Copy)]
pub(super) enum Registration {
    Dialect(&'static Dialect),
    Part(&'static Dialect),
}

impl Registrations {
    /// A context with these dialects, and nothing else.
    pub fn new_context(&self) -> Context {
        let mut context = Context::new();
        for &registration in &self.0 {
            match registration {
                Registration::Dialect(dialect) => context.register(dialect),
                Registration::Part(part) => context.add_part(part),
            }
        }
        context
    }
}

impl Context {
    /// How it got its dialects.
    #[doc(hidden)]
    pub fn registrations(&self) -> &Registrations {
        &self.registrations
    }
}
