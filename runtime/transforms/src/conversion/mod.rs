//! Dialect conversion: rewrites ops until all are legal, and changes types along the way.

mod driver;
mod retype;
mod target;

use opsmith_ir::patterns::{Pattern, PatternSet, TypeConverter};
use opsmith_ir::{Ir, Op, OpId, Result};

use self::driver::Mode;
use self::target::{Legality, Target};

/// What is legal, what each type becomes, and the patterns that get there.
///
/// Each op that is not legal is offered to the patterns, and so is each op that those make. Their
/// builder knows the operands in their new types (`converted`), and its `replace_op` takes values of
/// new types. Nothing is ever undone, so a pattern must not edit the IR before it is sure to apply.
///
/// Wherever a name is asked for, that is an op's full name, or a dialect's for all its ops. The
/// op's own rule counts first, and a later rule replaces an earlier one.
#[derive(Clone, Default)]
pub struct Conversion<'p> {
    target: Target<'p>,
    types: TypeConverter<'p>,
    patterns: PatternSet<'p>,
    is_last_first: bool,
}

impl<'p> Conversion<'p> {
    /// A conversion that calls no op legal or illegal, and changes no type.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets what each type becomes.
    pub fn types(self, types: TypeConverter<'p>) -> Self {
        Self { types, ..self }
    }

    /// These ops may stay.
    pub fn legal(self, name: &'p str) -> Self {
        self.rule(name, Legality::Legal)
    }

    /// These ops must go.
    pub fn illegal(self, name: &'p str) -> Self {
        self.rule(name, Legality::Illegal)
    }

    /// These ops may stay if `test` holds, and must go otherwise.
    pub fn legal_if(self, name: &'p str, test: impl Fn(Op<'_>) -> bool + Send + Sync + 'p) -> Self {
        self.rule(name, Legality::If(std::sync::Arc::new(test)))
    }

    /// These ops stay, with the values that they pass on in their new types. That is all that func,
    /// cf and scf need, and any op of yours that does not care what it is given.
    ///
    /// A function gets a new signature, and blocks new arguments. A branch's condition, an operand
    /// whose declaration rules the new type out, and a reduction's value that would become several
    /// or none, keep the old type.
    pub fn retype(self, name: &'p str) -> Self {
        self.rule(name, Legality::Retyped)
    }

    fn rule(mut self, name: &'p str, legality: Legality<'p>) -> Self {
        self.target.insert(name, legality);
        self
    }

    /// Adds a pattern.
    pub fn pattern(self, pattern: Pattern<'p>) -> Self {
        self.patterns([pattern])
    }

    /// Adds patterns, such as a set that `Pat` records declare.
    pub fn patterns(mut self, patterns: impl IntoIterator<Item = Pattern<'p>>) -> Self {
        self.patterns.extend(patterns);
        self
    }

    /// Whether to take the ops of a block from the last to the first. Then a pattern finds the ops
    /// that define its operands unconverted, and one that splits the block has little to move.
    pub fn last_first(self, is_last_first: bool) -> Self {
        Self { is_last_first, ..self }
    }

    /// Converts the ops inside `root`. It fails if an illegal one is left. Where converted and other
    /// ops meet, a `builtin.unrealized_conversion_cast` may stay.
    ///
    /// If any type has changed, the outcome is verified. After a failure the IR is partly converted.
    pub fn apply_partial(&self, ir: &mut Ir<'_>, root: impl Into<OpId>) -> Result {
        driver::run(self, ir, root.into(), Mode::Partial)
    }

    /// Does what [`apply_partial`](Self::apply_partial) does, and fails if any op is left that is
    /// not known to be legal, such a cast included.
    pub fn apply_full(&self, ir: &mut Ir<'_>, root: impl Into<OpId>) -> Result {
        driver::run(self, ir, root.into(), Mode::Full)
    }
}
