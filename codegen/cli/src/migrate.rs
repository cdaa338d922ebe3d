//! `opsmith migrate`

use std::io::{self, Write};
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use opsmith_migrate::Rule;
use opsmith_tablegen::{Diagnostic, Diagnostics, Severity};

use crate::input::Includes;
use crate::session::{Result, Session, print};

/// Replace deprecated fields, and move their code into Rust or C++ files
#[derive(clap::Args)]
#[command(after_help = "Example:\n  opsmith migrate -I llvm/mlir/include --write include lib")]
pub struct Migrate {
    #[command(flatten)]
    includes: Includes,
    /// Change the files, rather than print a diff
    #[arg(long, conflicts_with = "check")]
    write: bool,
    /// Print no diff, and fail if anything is left to migrate
    #[arg(long)]
    check: bool,
    /// Apply this rule rather than `verifier`; repeatable
    #[arg(long = "rule", value_name = "NAME", value_parser = rule_parser())]
    rules: Vec<Rule>,
    /// Describe the rules
    #[arg(long, exclusive = true)]
    list: bool,
    /// The files and folders to migrate: the definitions, and their Rust or C++
    #[arg(value_name = "PATH", required_unless_present = "list")]
    paths: Vec<PathBuf>,
}

fn rule_parser() -> impl TypedValueParser<Value = Rule> {
    PossibleValuesParser::new(Rule::ALL.iter().flat_map(|rule| rule.names())).try_map(|name| {
        Rule::ALL.iter().copied().find(|rule| rule.names().contains(&&*name)).ok_or("no such rule")
    })
}

impl Migrate {
    pub fn run(self, session: &mut Session) -> Result {
        if self.list {
            let line = |out: &mut dyn Write, rule: &Rule| {
                writeln!(out, "{:22}{}", rule.names().join(", "), rule.description())
            };
            return print(|out| -> io::Result<()> {
                Rule::ALL.iter().try_for_each(|rule| line(out, rule))
            });
        }
        let rules = if self.rules.is_empty() { vec![Rule::DEFAULT] } else { self.rules };
        let options = self.includes.options();
        let migration = opsmith_migrate::plan(
            &self.paths,
            &rules,
            &options,
            &mut session.sources,
            &mut session.diagnostics,
        )?;
        if self.write {
            migration.write()?;
        } else if !self.check {
            print(|out| out.write_all(migration.diff().as_bytes()))?;
        }
        let (migrated, left) = (migration.migrated(), migration.left());
        let verb = if self.write { "migrated" } else { "to migrate" };
        let count = Diagnostic::unlocated(format!("sites {verb}: {migrated}; left alone: {left}"));
        session.diagnostics.push(count.with_severity(Severity::Note));
        if self.check && migrated + left > 0 { Err(Diagnostics::default()) } else { Ok(()) }
    }
}
