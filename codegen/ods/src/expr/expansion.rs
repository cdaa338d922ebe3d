//! Applies the substitutions of a `Pred` record, and joins its parts into one piece of code.

use opsmith_tablegen::Record;

use super::code::{Code, Inline};
use super::failure::Failure;
use super::syntax::parse;
use crate::fields::Fields;

/// Bounds on predicates that share parts, whose text can double at each level.
const MAX_DEPTH: usize = 100;
const MAX_TEXT: usize = 4 << 20;

/// A walk down one predicate.
#[derive(Default)]
pub(super) struct Expansion<'r> {
    /// The pattern and replacement of each `Pred` around the one at hand, the outermost first.
    substitutions: Vec<(&'r str, Code<'r>)>,
    is_of_value: bool,
    /// A predicate that holds for the subject.
    pub(super) known: Option<Record<'r>>,
    /// Whether any part of the last leaf is C++.
    pub(super) has_cpp: bool,
    /// Whether C++ that cannot be parsed is kept out of the text, so that the rest can be.
    isolates_unparsed: bool,
    /// How much text the walk has made.
    length: usize,
}

impl<'r> Expansion<'r> {
    /// A walk in which `$_self` is the value inside the attribute that is checked.
    pub(super) fn of_value() -> Self {
        Self {
            substitutions: vec![("$_self", Code::glue("$_self.value()"))],
            is_of_value: true,
            ..Self::default()
        }
    }

    /// Whether `pred` is the one that is known, and still speaks of the same subject.
    pub(super) fn is_known(&self, pred: Record<'r>) -> bool {
        let mut inner = self.substitutions.iter().skip(usize::from(self.is_of_value));
        self.known == Some(pred) && inner.all(|(pattern, _)| pattern.is_empty())
    }

    /// Steps into a combined predicate, if the limits allow that.
    pub(super) fn enter(&mut self, pred: Record<'r>) -> Result<(), Failure> {
        self.spend(1)?;
        self.substitutions.push((pred.text("pattern"), Code::written(pred.value("replacement"))));
        Ok(())
    }

    pub(super) fn leave(&mut self) {
        self.substitutions.pop();
    }

    /// The code of a predicate as a whole.
    pub(super) fn leaf(&mut self, pred: Record<'r>) -> Result<Code<'r>, Failure> {
        (self.has_cpp, self.isolates_unparsed) = (false, false);
        self.code(pred)
    }

    /// The same, with each `CPred` inside it that cannot be parsed as inline code.
    pub(super) fn parsable_leaf(&mut self, pred: Record<'r>) -> Result<Code<'r>, Failure> {
        self.isolates_unparsed = !pred.is_a("CPred");
        self.code(pred)
    }

    fn spend(&mut self, length: usize) -> Result<(), Failure> {
        self.length += length;
        if self.substitutions.len() > MAX_DEPTH || self.length > MAX_TEXT {
            let limits = format!("{MAX_DEPTH} levels and {} MiB", MAX_TEXT >> 20);
            return Err(Failure::new(format!("it passes the limits of {limits}")));
        }
        Ok(())
    }

    fn substituted(&mut self, mut code: Code<'r>) -> Result<Code<'r>, Failure> {
        for level in (0..self.substitutions.len()).rev() {
            let (pattern, ref replacement) = self.substitutions[level];
            if !pattern.is_empty() {
                self.spend(code.text().matches(pattern).count() * replacement.text().len())?;
                code = code.replace(pattern, &self.substitutions[level].1);
            }
        }
        self.spend(code.text().len() + 1)?;
        Ok(code)
    }

    fn code(&mut self, pred: Record<'r>) -> Result<Code<'r>, Failure> {
        if let Some(code) = pred.value("rustExpr") {
            return self.substituted(Code::inline(Inline { code, cpp: None }));
        }
        if self.isolates_unparsed
            && let Some(code) = pred.value("predExpr")
            && parse(pred.text("predExpr")).is_err()
        {
            return self.substituted(Code::inline(Inline { code, cpp: Some(pred) }));
        }
        let Some(combiner) = pred.record("kind") else {
            let field = if pred.is_a("CPred") { "predExpr" } else { "expr" };
            self.has_cpp |= pred.is_a("CPred");
            return Ok(self.substituted(Code::written(pred.value(field)))?.between("(", ")"));
        };
        let before = self.substituted(Code::written(pred.value("prefix")))?;
        let after = self.substituted(Code::written(pred.value("suffix")))?;
        self.enter(pred)?;
        let children = pred.records("children").into_iter().map(|child| self.code(child));
        let parts = children.collect::<Result<Vec<_>, _>>();
        self.leave();
        Ok(match (combiner.name(), parts?) {
            ("PredCombinerOr", parts) if parts.is_empty() => Code::glue("false"),
            (_, parts) if parts.is_empty() => Code::glue("true"),
            ("PredCombinerOr", parts) => Code::join(&parts, " || ").between("(", ")"),
            ("PredCombinerNot", parts) => Code::join(&parts, "").between("!", ""),
            ("PredCombinerConcat", parts) => {
                Code::join(&[before, Code::join(&parts, ""), after], "").between("(", ")")
            }
            (_, parts) => Code::join(&parts, " && ").between("(", ")"),
        })
    }
}
