//! `opsmith records`

use crate::input::Input;
use crate::session::{Result, Session, print};

/// Print the records of a file, as `llvm-tblgen --dump-json` does
#[derive(clap::Args)]
#[command(after_help = "Example:\n  opsmith records -I include poly.ops | jq .AddOp.arguments")]
pub struct Records {
    #[command(flatten)]
    input: Input,
}

impl Records {
    pub fn run(&self, session: &mut Session) -> Result {
        let records = self.input.records(session)?;
        print(|out| records.write_json(&session.sources, out))
    }
}
