//! Printing IR that may not be valid. A custom form could hide what is wrong, so it is checked first.

use std::{fmt, io};

use crate::graph::Op;
use crate::text::PrintOptions;

impl Op<'_> {
    /// Writes this op, in pieces as it goes. An op with no parent is written as a file: with
    /// aliases, resources and a final newline, unless the options ask for local scope.
    pub fn print(self, out: &mut impl io::Write, options: PrintOptions) -> io::Result<()> {
        self.write_to(out, self.generic_if_invalid(options))
    }

    /// What [`print`](Self::print) writes.
    pub fn to_text(self, options: PrintOptions) -> String {
        self.written(self.generic_if_invalid(options))
    }

    fn generic_if_invalid(self, options: PrintOptions) -> PrintOptions {
        if options.generic || options.assume_verified {
            return options;
        }
        options.generic(self.print_scope(options).verify().is_err())
    }
}

/// The op as text, with no final newline.
impl fmt::Display for Op<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let options = PrintOptions::default().local_scope(self.parent_op().is_some());
        f.write_str(self.to_text(options).trim_end())
    }
}
