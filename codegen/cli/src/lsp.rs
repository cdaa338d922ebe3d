//! `opsmith lsp`

use std::io::{self, BufReader};

use opsmith_editor::{Ending, ServerOptions, serve};
use opsmith_tablegen::Diagnostic;

use crate::input::Includes;
use crate::session::Result;

/// Serve an editor over standard input and output, by the Language Server Protocol
#[derive(clap::Args)]
#[command(after_help = "Example:\n  opsmith lsp -I llvm/include")]
pub struct Lsp {
    #[command(flatten)]
    includes: Includes,
    /// Some editors pass this to every server
    #[arg(long, hide = true)]
    stdio: bool,
}

impl Lsp {
    pub fn run(&self) -> Result {
        let options = ServerOptions { config: self.includes.config(), cache_dir: None };
        let failure = match serve(BufReader::new(io::stdin()), io::stdout().lock(), options) {
            Ok(Ending::Orderly) => return Ok(()),
            Ok(Ending::Abrupt) => "the editor left without `shutdown`".to_owned(),
            Err(error) => format!("cannot write to the editor: {error}"),
        };
        Err(Diagnostic::unlocated(failure).into())
    }
}
