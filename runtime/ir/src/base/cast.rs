//! From an untyped view to a typed one.

/// A typed view of an op, a type or an attribute. The `cast` method of those asks for one.
pub trait Cast<Source>: Sized {
    /// The class that a message names when something else is found.
    #[doc(hidden)]
    const CLASS: Option<opsmith_spec::Class<'static>> = None;

    /// The view, if `source` is of this kind.
    fn cast(source: Source) -> Option<Self>;
}
