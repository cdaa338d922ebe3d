//! `opsmith coverage`

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};

use opsmith_ods::{Dialect, Need, Purpose};
use serde_json::json;

use crate::generate::DialectInput;
use crate::session::{Result, Session, print};

/// Show which ops are fully declared, and which hooks the others need
#[derive(clap::Args)]
#[command(after_help = "Example:\n  opsmith coverage -I llvm/mlir/include MathOps.td")]
pub struct Coverage {
    #[command(flatten)]
    dialect: DialectInput,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Coverage {
    pub fn run(&self, session: &mut Session) -> Result {
        let dialect = session.take(self.dialect.config().leak(&self.dialect.input.file))?;
        let table = Table::of(&dialect);
        print(|out| if self.json { table.write_json(out) } else { table.write(out) })
    }
}

struct Table<'a> {
    dialect: &'a str,
    ops: Vec<(&'a str, Vec<Need<'a>>)>,
    /// Each hook and the number of ops that need it, the most needed first.
    hooks: Vec<(Need<'a>, usize)>,
}

fn is_translated(needs: &[Need<'_>]) -> bool {
    needs.iter().all(|need| need.purpose != Purpose::Constraint)
}

fn is_declared(needs: &[Need<'_>]) -> bool {
    needs.iter().all(|need| need.purpose == Purpose::Transform)
}

impl<'a> Table<'a> {
    fn of(dialect: &Dialect<'a>) -> Self {
        let ops: Vec<_> = dialect.ops.iter().map(|op| (op.spec.name, dialect.needs(op))).collect();
        let mut uses = BTreeMap::<_, usize>::new();
        ops.iter()
            .flat_map(|(_, needs)| needs)
            .for_each(|&need| *uses.entry(need).or_default() += 1);
        let mut hooks: Vec<_> = uses.into_iter().collect();
        hooks.sort_by_key(|&(_, uses)| Reverse(uses));
        Table { dialect: dialect.name, ops, hooks }
    }

    fn count(&self, test: fn(&[Need<'_>]) -> bool) -> usize {
        self.ops.iter().filter(|(_, needs)| test(needs)).count()
    }

    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let width = self.ops.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
        for (name, needs) in &self.ops {
            let hooks: Vec<_> = needs.iter().map(|need| need.name).collect();
            let verdict = if is_declared(needs) { "declared" } else { "needs" };
            writeln!(
                out,
                "{}",
                format!("{name:width$}  {verdict:8}  {}", hooks.join(", ")).trim_end()
            )?;
        }
        if !self.hooks.is_empty() {
            writeln!(out, "\n  ops  purpose     hook")?;
        }
        for (need, uses) in &self.hooks {
            let words: Vec<_> = need.cpp.into_iter().flat_map(str::split_whitespace).collect();
            let colon = if words.is_empty() { "" } else { ": " };
            writeln!(
                out,
                "{uses:5}  {:10}  {}{colon}{}",
                need.purpose.name(),
                need.name,
                words.join(" ")
            )?;
        }
        writeln!(out, "\nops in `{}`: {}", self.dialect, self.ops.len())?;
        writeln!(out, "with every declared constraint translated: {}", self.count(is_translated))?;
        writeln!(
            out,
            "fully declared, needing no hook to parse, verify or print: {}",
            self.count(is_declared)
        )
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let op = |(name, needs): &(&str, Vec<Need<'_>>)| {
            let hooks: Vec<_> = needs.iter().map(|need| need.name).collect();
            json!({"name": name, "translated": is_translated(needs), "declared": is_declared(needs), "hooks": hooks})
        };
        let hook = |(need, uses): &(Need<'_>, usize)| json!({"name": need.name, "purpose": need.purpose.name(), "ops": uses, "cpp": need.cpp});
        let report = json!({
            "dialect": self.dialect,
            "total": {"ops": self.ops.len(), "translated": self.count(is_translated), "declared": self.count(is_declared)},
            "ops": self.ops.iter().map(op).collect::<Vec<_>>(),
            "hooks": self.hooks.iter().map(hook).collect::<Vec<_>>(),
        });
        writeln!(out, "{report:#}")
    }
}
