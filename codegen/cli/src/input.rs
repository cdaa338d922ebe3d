//! The arguments that say what to read.

use std::path::PathBuf;

use opsmith_build::Config;
use opsmith_tablegen::{Diagnostics, Options, Records};

use crate::session::{Result, Session};

#[derive(clap::Args)]
pub struct Includes {
    /// Look for included files in this folder
    #[arg(short = 'I', value_name = "DIR")]
    include_dirs: Vec<PathBuf>,
    /// Define this macro for `#ifdef`
    #[arg(short = 'D', value_name = "NAME")]
    defines: Vec<String>,
}

impl Includes {
    pub fn config(&self) -> Config {
        let config = self.include_dirs.iter().fold(Config::new(), Config::include);
        self.defines.iter().fold(config, Config::define)
    }

    pub fn options(&self) -> Options {
        self.config().tablegen_options()
    }
}

#[derive(clap::Args)]
pub struct Input {
    #[command(flatten)]
    pub includes: Includes,
    /// An .ops or .td file
    pub file: PathBuf,
}

impl Input {
    pub fn records(&self, session: &mut Session) -> Result<Records> {
        let Session { sources, diagnostics } = session;
        let root = sources.read(&self.file)?;
        opsmith_tablegen::evaluate(sources, root, &self.includes.options(), diagnostics)
            .ok_or_else(Diagnostics::default)
    }
}
