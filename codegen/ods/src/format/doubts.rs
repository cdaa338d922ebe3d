//! Warns of a format that is accepted, though some of its text would not read back.
//!
//! No IR is lost by such a one: the printer then takes the generic form.

use std::ops::Range;

use opsmith_spec::DefSpec;
use opsmith_spec::readback::{Definitions, Doubt, Position, Proof, Token};
use opsmith_tablegen::Diagnostic;
use rustc_hash::FxHashMap;

use super::source::Source;
use super::syntax::{Form, FormatNode};

const FALLBACK: &str = "what would not read back is printed in the generic form; \
                        `let allowAmbiguousFormat = 1;` accepts that in silence";

/// The dialect's own types and attributes whose formats have been resolved.
#[derive(Default)]
pub(super) struct ResolvedDefs<'a> {
    pub(super) types: FxHashMap<&'a str, DefSpec<'a>>,
    pub(super) attrs: FxHashMap<&'a str, DefSpec<'a>>,
}

impl<'a> Definitions<'a> for ResolvedDefs<'a> {
    fn type_spec(&self, name: &str) -> Option<DefSpec<'a>> {
        self.types.get(name).copied()
    }

    fn attr_spec(&self, name: &str) -> Option<DefSpec<'a>> {
        self.attrs.get(name).copied()
    }
}

impl Source<'_, '_, '_> {
    /// Reports the first doubt that the author can mend. `may_be_followed` is whether an op can
    /// come after this text.
    pub(super) fn warn_of_doubts(
        &self,
        nodes: &[FormatNode<'_>],
        proof: &Proof<'_>,
        may_be_followed: bool,
    ) {
        let mut ranges = Vec::new();
        number(nodes, &mut ranges);
        let span = |position: Position| self.span(&ranges[position]);
        let warning =
            |position| Diagnostic::warning(span(position), "this format may not read back");

        let inside = proof.doubts.iter().find_map(|&doubt| match doubt {
            Doubt::Clash(earlier, later, token) => Some(
                warning(later)
                    .label(format!("this may start with {token}"))
                    .also(span(earlier), "but this would read that as its own")
                    .help("put a keyword between them, or brackets around the first"),
            ),
            Doubt::Glued(position) => Some(
                warning(position)
                    .label("this may run into the text before it")
                    .help("put a space or punctuation before it"),
            ),
            Doubt::Lost(position) => Some(
                warning(position)
                    .label("this may hold something while its branch is not printed")
                    .help("give it an optional group of its own"),
            ),
            Doubt::Shifted(position) => Some(
                warning(position)
                    .label("a value here may be read as part of an earlier parameter")
                    .help("name the parameters, with `struct(params)`"),
            ),
            Doubt::Unproven => None,
        });
        // A keyword clashes only with an op of that very name, which is not worth a warning.
        let mut trailing = proof.trailing.iter().filter(|_| may_be_followed);
        let at_end = trailing.find(|(token, _)| matches!(token, Token::Value | Token::String));
        let at_end = at_end.map(|&(token, position)| {
            warning(position)
                .label(format!("where this is absent, it takes {token} that starts the next op"))
                .help("put it in brackets, or in a group that starts with a keyword")
        });
        if let Some(warning) = inside.or(at_end) {
            self.cx.report.warn(warning.note(FALLBACK));
        }
    }
}

/// Lists the places of the elements by their [`Position`]s.
fn number(nodes: &[FormatNode<'_>], ranges: &mut Vec<Range<usize>>) {
    for node in nodes {
        ranges.push(node.range.clone());
        match &node.form {
            Form::Group { then, otherwise } => {
                number(then, ranges);
                number(otherwise, ranges);
            }
            Form::Oilist(clauses) => clauses.iter().for_each(|clause| number(clause, ranges)),
            _ => {}
        }
    }
}
