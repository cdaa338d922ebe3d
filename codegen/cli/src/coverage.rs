//! `opsmith coverage`

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use opsmith_ods::{Dialect, Need, Purpose, Ranking, Step};
use opsmith_tablegen::Diagnostic;
use serde_json::{Value, json};

use crate::generate::DialectInput;
use crate::session::{Result, Session, print};

/// Where lists of hooks are wrapped, and C++ is cut short. JSON has all of it.
const WIDTH: usize = 80;
/// A longer name of an op pushes its own line to the right, and no other.
const MAX_NAME_WIDTH: usize = 34;

/// Show which ops are fully declared, and which hooks the others need
#[derive(clap::Args)]
#[command(after_help = "Example:\n  opsmith coverage -I llvm/mlir/include MathOps.td")]
pub struct Coverage {
    #[command(flatten)]
    dialect: DialectInput,
    /// Rank the hooks by how many of these files of IR each would unlock
    #[arg(value_name = "FILE.mlir")]
    ir: Vec<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Coverage {
    pub fn run(&self, session: &mut Session) -> Result {
        let dialect = session.take(self.dialect.config().leak(&self.dialect.input.file))?;
        let mut texts = Vec::new();
        for path in &self.ir {
            texts.push(fs::read_to_string(path).map_err(|error| {
                Diagnostic::unlocated(format!("cannot read {}: {error}", path.display()))
            })?);
        }
        let table = Table::of(&dialect);
        let ranking = (!texts.is_empty()).then(|| Ranking::of(&dialect, &texts));
        print(|out| match &ranking {
            _ if self.json => {
                let mut report = table.json();
                if let Some(ranking) = &ranking {
                    report["ranking"] = ranking_json(ranking, texts.len());
                }
                writeln!(out, "{report:#}")
            }
            Some(ranking) => write_ranking(out, ranking, texts.len()),
            None => table.write(out),
        })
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
        let width =
            self.ops.iter().map(|(name, _)| name.len()).max().unwrap_or(0).min(MAX_NAME_WIDTH);
        for (name, needs) in &self.ops {
            let verdict = if is_declared(needs) { "declared" } else { "needs" };
            let mut line = format!("{name:width$}  {verdict:8} ");
            for (index, need) in needs.iter().enumerate() {
                let comma = if index + 1 < needs.len() { "," } else { "" };
                let item = format!(" {}{comma}", need.name);
                if line.len() + item.len() > WIDTH {
                    writeln!(out, "{}", line.trim_end())?;
                    line = "   ".to_owned();
                }
                line.push_str(&item);
            }
            writeln!(out, "{}", line.trim_end())?;
        }
        if !self.hooks.is_empty() {
            writeln!(out, "\n  ops  purpose     hook")?;
        }
        for (need, uses) in &self.hooks {
            let words: Vec<_> = need.cpp.into_iter().flat_map(str::split_whitespace).collect();
            let line = format!("{uses:5}  {:10}  {}", need.purpose.name(), need.name);
            if words.is_empty() {
                writeln!(out, "{line}")?;
            } else {
                writeln!(out, "{}", shortened(format!("{line}: {}", words.join(" "))))?;
            }
        }
        writeln!(out, "\nops in `{}`: {}", self.dialect, self.ops.len())?;
        writeln!(out, "with every declared constraint translated: {}", self.count(is_translated))?;
        writeln!(
            out,
            "fully declared, needing no hook to parse, verify or print: {}",
            self.count(is_declared)
        )
    }

    fn json(&self) -> Value {
        let op = |(name, needs): &(&str, Vec<Need<'_>>)| {
            let hooks: Vec<_> = needs.iter().map(|need| need.name).collect();
            json!({"name": name, "translated": is_translated(needs), "declared": is_declared(needs), "hooks": hooks})
        };
        let hook = |(need, uses): &(Need<'_>, usize)| json!({"name": need.name, "purpose": need.purpose.name(), "ops": uses, "cpp": need.cpp});
        json!({
            "dialect": self.dialect,
            "total": {"ops": self.ops.len(), "translated": self.count(is_translated), "declared": self.count(is_declared)},
            "ops": self.ops.iter().map(op).collect::<Vec<_>>(),
            "hooks": self.hooks.iter().map(hook).collect::<Vec<_>>(),
        })
    }
}

fn write_ranking(out: &mut dyn Write, ranking: &Ranking, files: usize) -> io::Result<()> {
    writeln!(out, "files   read  checked  purpose     hook")?;
    writeln!(out, "{files:5}  {:5}  {:7}              (with none)", ranking.read, ranking.checked)?;
    for Step { hook, purpose, files, read, checked } in &ranking.steps {
        writeln!(out, "{files:5}  {read:5}  {checked:7}  {:10}  {hook}", purpose.name())?;
    }
    Ok(())
}

fn ranking_json(ranking: &Ranking, files: usize) -> Value {
    let step = |Step { hook, purpose, files, read, checked }: &Step| json!({"name": hook, "purpose": purpose.name(), "files": files, "read": read, "checked": checked});
    let hooks: Vec<_> = ranking.steps.iter().map(step).collect();
    json!({"files": files, "read": ranking.read, "checked": ranking.checked, "hooks": hooks})
}

fn shortened(line: String) -> String {
    if line.chars().count() <= WIDTH {
        return line;
    }
    line.chars().take(WIDTH - 3).chain("...".chars()).collect()
}
