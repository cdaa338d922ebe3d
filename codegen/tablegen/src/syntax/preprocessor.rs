//! The state of `#ifdef`, `#ifndef`, `#else`, `#endif` and `#define` in one file.

use rustc_hash::FxHashSet;

use crate::{Diagnostic, Span};

/// The macros that are defined. They have no values.
pub(super) type Macros = FxHashSet<String>;

#[derive(Clone, Copy)]
pub(super) enum Directive<'a> {
    Define(&'a str),
    Ifdef(&'a str),
    Ifndef(&'a str),
    Else,
    Endif,
}

#[derive(Default)]
pub(super) struct Conditions<'a> {
    open: Vec<Condition>,
    /// How many of them do not hold.
    failing: usize,
    guard: Guard<'a>,
}

struct Condition {
    span: Span,
    holds: bool,
    has_else: bool,
}

/// Whether one `#ifndef` encloses all of the file, so that it is empty while that macro is defined.
#[derive(Clone, Copy, Default)]
enum Guard<'a> {
    #[default]
    Undecided,
    Open(&'a str),
    Closed(&'a str),
    Absent,
}

impl<'a> Conditions<'a> {
    /// Notes a token, and returns whether it is in force.
    pub fn admit_token(&mut self) -> bool {
        if self.open.is_empty() {
            self.guard = Guard::Absent;
        }
        self.failing == 0
    }

    pub fn obey(
        &mut self,
        directive: Directive<'a>,
        span: Span,
        macros: &mut Macros,
    ) -> Result<(), Diagnostic> {
        self.guard = match (self.guard, directive, self.open.len()) {
            (Guard::Undecided, Directive::Ifndef(name), 0) => Guard::Open(name),
            (Guard::Open(name), Directive::Endif, 1) => Guard::Closed(name),
            (_, Directive::Else, 1) | (_, _, 0) => Guard::Absent,
            (guard, ..) => guard,
        };
        match directive {
            Directive::Define(_) if self.failing > 0 => {}
            Directive::Define(name) => _ = macros.insert(name.to_owned()),
            Directive::Ifdef(name) => self.push(span, macros.contains(name), false),
            Directive::Ifndef(name) => self.push(span, !macros.contains(name), false),
            Directive::Endif => _ = self.pop(span)?,
            Directive::Else => {
                let condition = self.pop(span)?;
                self.push(condition.span, !condition.holds, true);
                if condition.has_else {
                    return Err(Diagnostic::error(span, "this condition has an `#else` already"));
                }
            }
        }
        Ok(())
    }

    fn push(&mut self, span: Span, holds: bool, has_else: bool) {
        self.failing += usize::from(!holds);
        self.open.push(Condition { span, holds, has_else });
    }

    fn pop(&mut self, span: Span) -> Result<Condition, Diagnostic> {
        let unmatched = || Diagnostic::error(span, "no `#ifdef` or `#ifndef` is open here");
        let condition = self.open.pop().ok_or_else(unmatched)?;
        self.failing -= usize::from(!condition.holds);
        Ok(condition)
    }

    /// At the end of the file, the macro that guards all of it, if one does.
    pub fn finish(self) -> Result<Option<&'a str>, Diagnostic> {
        match (self.open.last(), self.guard) {
            (Some(condition), _) => {
                Err(Diagnostic::error(condition.span, "this condition never ends")
                    .help("add `#endif`"))
            }
            (None, Guard::Closed(name)) => Ok(Some(name)),
            (None, _) => Ok(None),
        }
    }
}
