//! How far an input may go. `docs/language.md` lists the same figures.

/// The text of one run, counting a file again each time that it is included.
pub(crate) const SOURCE_BYTES: usize = 256 << 20;
/// The `include`s that one run follows.
pub(crate) const INCLUDES: usize = 100_000;
/// The depth of brackets, statements, includes, inheritance, and lists or dags in one another.
pub(crate) const NESTING: usize = 1000;
/// The depth of expressions that wait for one another, across fields and class instances.
pub(crate) const EVALUATION_DEPTH: usize = 20_000;
/// The width of `bits<n>`.
pub(crate) const BITS: usize = 1 << 16;
/// The elements of a list or a dag, with those of the lists and dags in it.
pub(crate) const ELEMENTS: usize = 1 << 20;
/// The length of a string, or of all the strings in one list or dag.
pub(crate) const STRING_BYTES: usize = 16 << 20;
/// The memory that records and their values take.
pub(crate) const MEMORY_BYTES: usize = 512 << 20;
/// The expressions, fields and elements that one run evaluates.
pub(crate) const STEPS: usize = 100_000_000;
/// The errors after which a run gives up.
pub(crate) const ERRORS: usize = 100;

/// Runs `job` on a stack that holds the depths above, whatever the caller's stack and the build.
pub fn with_deep_stack<T>(job: impl FnOnce() -> T) -> T {
    // Only address space: pages are mapped as they are touched.
    const STACK_BYTES: usize = 192 << 20;
    stacker::grow(STACK_BYTES, job)
}
