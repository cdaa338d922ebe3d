//! Writing the IR before and after passes.

use std::io::Write;

use opsmith_ir::passes::PassInstance;
use opsmith_ir::{Op, PrintOptions};

/// When a pipeline writes the IR to its log. By default it never does.
#[derive(Clone, Debug, Default)]
pub struct Dumps {
    before: Choice,
    after: Choice,
    only_after_change: bool,
    after_failure: bool,
    print: PrintOptions,
}

#[derive(Clone, Debug, Default)]
struct Choice {
    all: bool,
    names: Vec<String>,
}

impl Choice {
    fn has(&self, pass: &PassInstance) -> bool {
        self.all || self.names.iter().any(|name| name == pass.name())
    }
}

/// How a pass has left its op.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ending {
    Unchanged,
    Changed,
    Failed,
}

impl Dumps {
    /// Also before the pass of this name.
    pub fn before(mut self, pass: impl Into<String>) -> Self {
        self.before.names.push(pass.into());
        self
    }

    /// Also after the pass of this name.
    pub fn after(mut self, pass: impl Into<String>) -> Self {
        self.after.names.push(pass.into());
        self
    }

    /// Whether before every pass.
    pub fn before_all(mut self, all: bool) -> Self {
        self.before.all = all;
        self
    }

    /// Whether after every pass.
    pub fn after_all(mut self, all: bool) -> Self {
        self.after.all = all;
        self
    }

    /// Whether to leave out the dump after a pass that has changed nothing.
    pub fn only_after_change(self, only_after_change: bool) -> Self {
        Self { only_after_change, ..self }
    }

    /// Whether after a pass that fails.
    pub fn after_failure(self, after_failure: bool) -> Self {
        Self { after_failure, ..self }
    }

    /// Sets how the IR is written.
    pub fn print_options(self, print: PrintOptions) -> Self {
        Self { print, ..self }
    }

    pub(super) fn write_before(&self, pass: &PassInstance, op: Op<'_>, log: &mut dyn Write) {
        if self.before.has(pass) {
            self.write("Before", "", pass, op, log);
        }
    }

    pub(super) fn write_after(
        &self,
        pass: &PassInstance,
        op: Op<'_>,
        ending: Ending,
        log: &mut dyn Write,
    ) {
        match ending {
            Ending::Failed if self.after_failure || self.after.has(pass) => {
                self.write("After", " Failed", pass, op, log);
            }
            Ending::Unchanged if self.only_after_change => {}
            _ if self.after.has(pass) => self.write("After", "", pass, op, log),
            _ => {}
        }
    }

    fn write(&self, when: &str, how: &str, pass: &PassInstance, op: Op<'_>, log: &mut dyn Write) {
        if op.is_erased() {
            return;
        }
        let options = self.print.assume_verified(false);
        let options = if op.parent_op().is_some() { options.local_scope(true) } else { options };
        let (title, name, text) = (pass.spec().title, pass.name(), op.to_text(options));
        // A log that cannot be written is no reason to stop compiling.
        _ = writeln!(
            log,
            "// -----// IR Dump {when} {title}{how} ({name}) //----- //\n{}\n",
            text.trim_end()
        );
    }
}
