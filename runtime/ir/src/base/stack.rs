//! Keeps deep IR from overflowing the stack.

/// Runs one level of a recursion whose depth the input decides, on a new stack if this one is low.
#[inline]
pub(crate) fn recurse<T>(level: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(256 << 10, 4 << 20, level)
}
