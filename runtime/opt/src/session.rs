//! Takes one piece of input from text to transformed IR.

use std::sync::LazyLock;

use memchr::memmem::Finder;
use opsmith_ir::{Context, Diagnostic, Ir, OpId, ParseOptions, Severity};

use crate::expectations;
use crate::options::Options;

/// The line between the pieces of a split file.
pub(crate) const SEPARATOR: &str = "// -----";

/// A whole file, or what lies between two of its separators.
#[derive(Clone, Copy)]
pub(crate) struct Piece<'a> {
    pub(crate) file: &'a str,
    pub(crate) text: &'a str,
    pub(crate) first_line: u32,
}

/// What became of a piece.
pub(crate) struct Outcome<'c> {
    /// The valid IR and its top op, after all passes.
    pub(crate) ir: Option<(Ir<'c>, OpId)>,
    /// What makes the run fail. With `--verify-diagnostics`, what was not as announced.
    pub(crate) errors: Vec<Diagnostic>,
    /// The checks that were first skipped in this piece, unless they are errors.
    pub(crate) warnings: Vec<Diagnostic>,
}

impl<'a> Piece<'a> {
    pub(crate) fn whole(file: &'a str, text: &'a str) -> Self {
        Self { file, text: text.strip_prefix('\u{FEFF}').unwrap_or(text), first_line: 1 }
    }

    pub(crate) fn split(mut self) -> Vec<Self> {
        static FINDER: LazyLock<Finder<'_>> = LazyLock::new(|| Finder::new(SEPARATOR));
        let (text, mut start, mut pieces) = (self.text, 0, Vec::new());
        for found in FINDER.find_iter(text.as_bytes()) {
            let before = text[..found].trim_end_matches([' ', '\t']);
            let after = text[found + SEPARATOR.len()..].trim_start_matches([' ', '\t', '\r']);
            let Some(rest) = after.strip_prefix('\n').or(after.is_empty().then_some("")) else {
                continue;
            };
            if before.is_empty() || before.ends_with('\n') {
                let piece = Self { text: &text[start..before.len()], ..self };
                let lines = memchr::memchr_iter(b'\n', piece.text.as_bytes()).count();
                self.first_line = self.first_line.saturating_add(lines as u32 + 1);
                start = text.len() - rest.len();
                pieces.push(piece);
            }
        }
        pieces.push(Self { text: &text[start..], ..self });
        pieces
    }

    pub(crate) fn run<'c>(self, context: &'c Context, options: &Options) -> Outcome<'c> {
        let told = context.unchecked();
        let (mut ir, mut errors) = match self.transform(context, options) {
            Ok(ir) => (Some(ir), Vec::new()),
            Err(errors) => (None, errors),
        };
        let severity = if options.deny_unchecked { Severity::Error } else { Severity::Warning };
        let skipped =
            context.unchecked().into_iter().filter(|check| !told.contains(check)).map(|check| {
                let mut ops = ir.iter().flat_map(|(ir, top)| ir.op(*top).walk());
                let position = ops.find(|op| op.name() == check.owner).and_then(|op| op.position());
                Diagnostic::new(severity, position, check)
            });
        let mut warnings: Vec<_> = skipped.collect();
        if options.deny_unchecked && !warnings.is_empty() {
            errors.append(&mut warnings);
            ir = None;
        }
        if options.verify_diagnostics {
            errors = expectations::check(self, &errors);
        }
        Outcome { ir, errors, warnings }
    }

    fn transform<'c>(
        self,
        context: &'c Context,
        options: &Options,
    ) -> Result<(Ir<'c>, OpId), Vec<Diagnostic>> {
        let start = ParseOptions::default().first_line(self.first_line);
        let (mut ir, top) =
            Ir::parse_with(context, self.file, self.text, start).map_err(|error| vec![error])?;
        let errors = ir.op(top).errors();
        if !errors.is_empty() {
            return Err(errors);
        }
        options.load.apply_patterns(&mut ir, top).map_err(|error| vec![error])?;
        for pass in &options.passes {
            pass.run(&mut ir, top).map_err(|error| vec![error])?;
        }
        Ok((ir, top))
    }
}
