//! Takes one piece of input from text to transformed IR.

use std::io::Write;
use std::sync::LazyLock;
use std::time::Instant;

use memchr::memmem::Finder;
use opsmith_ir::{Context, Diagnostic, Ir, Op, OpId, ParseOptions, Severity, Unchecked};

use crate::options::Options;
use crate::timing::Times;
use crate::{Tool, expectations};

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
#[derive(Default)]
pub(crate) struct Outcome<'c> {
    /// The valid IR and its top op, after all passes.
    pub(crate) ir: Option<(Ir<'c>, OpId)>,
    /// What makes the run fail. With `--verify-diagnostics`, what was not as announced.
    pub(crate) errors: Vec<Diagnostic>,
    /// The warnings and remarks of verifiers and passes, unless they were held to announcements.
    pub(crate) notices: Vec<Diagnostic>,
    /// The checks that were first skipped in this piece, unless they are errors.
    pub(crate) skipped: Vec<Diagnostic>,
    pub(crate) times: Times,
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
            if !(before.is_empty() || before.ends_with('\n')) {
                continue;
            }
            let after = &text[found + SEPARATOR.len()..];
            let (tail, rest) = after.split_once('\n').unwrap_or((after, ""));
            // A comment may follow, as in the dumps of `--mlir-print-ir-after`.
            if !(tail.trim().is_empty() || tail.trim().starts_with("//")) {
                continue;
            }
            let piece = Self { text: &text[start..before.len()], ..self };
            let lines = memchr::memchr_iter(b'\n', piece.text.as_bytes()).count();
            self.first_line = self.first_line.saturating_add(lines as u32 + 1);
            start = text.len() - rest.len();
            pieces.push(piece);
        }
        pieces.push(Self { text: &text[start..], ..self });
        pieces
    }

    /// Dumps of the IR go to `log`. Given `bytecode`, it reads that and not the text.
    pub(crate) fn run<'c>(
        self,
        bytecode: Option<Vec<u8>>,
        context: &'c Context,
        options: &Options,
        log: &mut dyn Write,
    ) -> Outcome<'c> {
        let told = context.unchecked();
        context.take_newly_unchecked();
        let mut outcome = self.transform(bytecode, context, options, log);
        let severity = if options.deny_unchecked { Severity::Error } else { Severity::Warning };
        let skipped = context.take_newly_unchecked().into_iter();
        for check in skipped.filter(|check| options.deny_unchecked || !told.contains(check)) {
            let mut ops = outcome.ir.iter().flat_map(|(ir, top)| ir.op(*top).walk());
            let position = ops.find(|&op| calls_for(op, &check)).and_then(|op| op.position());
            outcome.skipped.push(Diagnostic::new(severity, position, check));
        }
        if options.deny_unchecked && !outcome.skipped.is_empty() {
            outcome.errors.append(&mut outcome.skipped);
            outcome.ir = None;
        }
        if options.verify_diagnostics {
            outcome.notices.append(&mut outcome.errors);
            outcome.errors = expectations::check(self, &std::mem::take(&mut outcome.notices));
        }
        outcome
    }

    fn transform<'c>(
        self,
        bytecode: Option<Vec<u8>>,
        context: &'c Context,
        options: &Options,
        log: &mut dyn Write,
    ) -> Outcome<'c> {
        let (start, mut times) = (Instant::now(), Times::default());
        let place = ParseOptions::default().first_line(self.first_line);
        let parsed = match bytecode {
            Some(bytes) => Ir::read(context, self.file, bytes),
            None => Ir::parse_with(context, self.file, self.text, place),
        };
        let (mut ir, top) = match parsed {
            Ok(parsed) => parsed,
            Err(error) => return Outcome { errors: vec![error], ..Outcome::default() },
        };
        let mut errors = ir.op(top).errors();
        times.parsing = start.elapsed();
        check_round_trip(ir.op(top), options, &mut errors);
        if errors.is_empty() {
            let start = Instant::now();
            let report = options.passes.run(&mut ir, top, options.print_options(), log);
            (errors, times.steps, times.pipeline) = (report.errors, report.steps, start.elapsed());
            if !times.steps.is_empty() {
                check_round_trip(ir.op(top), options, &mut errors);
            }
        }
        let notices = ir.take_notices();
        let ir = errors.is_empty().then_some((ir, top));
        Outcome { ir, errors, notices, skipped: Vec::new(), times }
    }
}

/// Whether an op declares a check, or has an attribute of the dialect that does.
fn calls_for(op: Op<'_>, check: &Unchecked) -> bool {
    let is_owned = |name: &str| name.split_once('.').is_some_and(|it| it.0 == check.owner);
    op.name() == check.owner || op.attrs().any(|(name, _)| is_owned(name))
}

/// Runs `--verify-roundtrip`, unless something is wrong already.
fn check_round_trip(top: Op<'_>, options: &Options, errors: &mut Vec<Diagnostic>) {
    if options.verify_roundtrip && errors.is_empty() {
        errors.extend(Tool::check_round_trip(top).err().map(|fault| top.plain_error(fault)));
    }
}
