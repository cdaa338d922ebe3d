//! `opsmith completions`

use clap::CommandFactory;

use crate::session::{Result, print};

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(opsmith completions bash)")]
pub struct Completions {
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(&self) -> Result {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut crate::Cli::command(), "opsmith", &mut script);
        print(|out| out.write_all(&script))
    }
}
