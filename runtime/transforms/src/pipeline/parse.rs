//! Pipelines as text: `builtin.module(func.func(cse,canonicalize{max-iterations=3}))`.

use opsmith_ir::passes::{Pass, PassInstance, split_outside_brackets};
use opsmith_ir::{Diagnostic, Result};

use super::Pipeline;

/// How deeply pipelines may nest.
const MAX_DEPTH: usize = 64;

impl Pipeline {
    /// Reads `ANCHOR(STEP, ...)`, where the anchor is the name of an op or `any`. A step is such a
    /// pipeline, or the name of one of `passes` with its options in braces: `NAME{a=1 b=2}`.
    pub fn parse(text: &str, passes: &[Pass]) -> Result<Self> {
        let Some((anchor, steps)) = enclosed(text, '(', ')')? else {
            return Err(Diagnostic::error(
                "expected pass pipeline to be wrapped with the anchor operation type, e.g. \
                 'builtin.module(...)'",
            ));
        };
        Self::anchored(anchor).with_steps(steps, passes, 0)
    }

    /// Adds the steps of a text that has commas between them, and no anchor around them.
    pub(crate) fn parse_steps(self, text: &str, passes: &[Pass]) -> Result<Self> {
        self.with_steps(text, passes, 0)
    }

    /// Adds a pass with the options of a text such as `a=1 b=2`.
    #[doc(hidden)]
    pub fn pass_with_options(self, pass: Pass, options: &str) -> Result<Self> {
        let mut pass = PassInstance::from(pass);
        for option in split_outside_brackets(options, char::is_whitespace) {
            let (name, value) = option.split_once('=').unwrap_or((option, ""));
            pass.set_option(name, value)?;
        }
        Ok(self.pass(pass))
    }

    fn anchored(anchor: &str) -> Self {
        if anchor == "any" { Self::new() } else { Self::on(anchor) }
    }

    fn with_steps(mut self, text: &str, passes: &[Pass], depth: usize) -> Result<Self> {
        if depth > MAX_DEPTH {
            let message = format!("pipelines nest more than the limit of {MAX_DEPTH} levels");
            return Err(Diagnostic::error(message));
        }
        let steps = split_outside_brackets(text, |c| c == ',').into_iter().map(str::trim);
        for step in steps.filter(|step| !step.is_empty()) {
            self = if let Some((anchor, steps)) = enclosed(step, '(', ')')? {
                self.nest(Self::anchored(anchor).with_steps(steps, passes, depth + 1)?)
            } else {
                let (name, options) = enclosed(step, '{', '}')?.unwrap_or((step, ""));
                self.pass_with_options(find(name, passes)?, options)?
            };
        }
        Ok(self)
    }
}

/// The name before `open` and the text between the brackets, if `open` is the first bracket.
fn enclosed(text: &str, open: char, close: char) -> Result<Option<(&str, &str)>> {
    let text = text.trim();
    let Some(start) = text.find(['(', '{']).filter(|&at| text[at..].starts_with(open)) else {
        return Ok(None);
    };
    let (name, rest) = (text[..start].trim(), &text[start + 1..]);
    if name.is_empty() {
        return Err(Diagnostic::error(format!("expected a name before '{text}'")));
    }
    match rest.strip_suffix(close) {
        Some(inside) => Ok(Some((name, inside))),
        None => Err(Diagnostic::error(format!("expected '{close}' at the end of '{text}'"))),
    }
}

fn find(name: &str, passes: &[Pass]) -> Result<Pass> {
    passes.iter().copied().find(|pass| pass.name() == name).ok_or_else(|| {
        let mut known: Vec<_> = passes.iter().map(Pass::name).collect();
        known.sort_unstable();
        Diagnostic::error(format!("'{name}' does not refer to a registered pass or pass pipeline"))
            .note(format!("the passes are: {}", known.join(", ")))
    })
}
