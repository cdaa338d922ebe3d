//! Puts a dialect's hooks in the order in which they unlock the most files of IR.
//!
//! The IR is not parsed, since that is what the hooks are wanted for. Its words are looked up.

use std::collections::{BTreeMap, BTreeSet};

use opsmith_spec::Hook;
use rustc_hash::FxHashMap;

use crate::coverage::{Need, Purpose};
use crate::model::{Dialect, Kind};

/// The hooks that some files need: first those to read them, and then those to check them.
#[derive(Debug)]
pub struct Ranking {
    /// How many of the files are read with no hook.
    pub read: usize,
    /// How many are checked in full with none.
    pub checked: usize,
    /// The hooks, the most useful first.
    pub steps: Vec<Step>,
}

/// One hook of a [`Ranking`].
#[derive(Debug)]
pub struct Step {
    /// Its name, after that of its owner if it has one.
    pub hook: String,
    /// What it is for.
    pub purpose: Purpose,
    /// How many of the files need it.
    pub files: usize,
    /// How many are read once it and the earlier ones are written.
    pub read: usize,
    /// How many are then checked in full.
    pub checked: usize,
}

type Wanted = (String, Purpose);

/// The hooks that one file still needs.
#[derive(Default)]
struct Lacks {
    to_read: BTreeSet<Wanted>,
    /// These include the others.
    to_check: BTreeSet<Wanted>,
}

impl Ranking {
    /// Ranks the hooks of a dialect for the texts of some files.
    pub fn of(dialect: &Dialect<'_>, texts: &[String]) -> Self {
        let mut files: Vec<_> = texts.iter().map(|text| Lacks::of(dialect, text)).collect();
        let done = |files: &[Lacks]| {
            let count = |test: fn(&&Lacks) -> bool| files.iter().filter(test).count();
            (count(|file| file.to_read.is_empty()), count(|file| file.to_check.is_empty()))
        };
        let ((read, checked), mut steps) = (done(&files), Vec::new());
        while let Some(wanted) = most_useful(files.iter().map(|file| &file.to_read))
            .or_else(|| most_useful(files.iter().map(|file| &file.to_check)))
        {
            let mut users = 0;
            for file in &mut files {
                file.to_read.remove(&wanted);
                users += usize::from(file.to_check.remove(&wanted));
            }
            let ((hook, purpose), (read, checked)) = (wanted, done(&files));
            steps.push(Step { hook, purpose, files: users, read, checked });
        }
        Self { read, checked, steps }
    }
}

/// Each file has one vote, which it shares among the hooks that it lacks.
fn most_useful<'l>(files: impl Iterator<Item = &'l BTreeSet<Wanted>>) -> Option<Wanted> {
    let mut votes = BTreeMap::<_, f64>::new();
    for lacks in files {
        for hook in lacks {
            *votes.entry(hook).or_default() += 1.0 / lacks.len() as f64;
        }
    }
    // Of equals, the last one wins.
    votes.into_iter().rev().max_by(|a, b| a.1.total_cmp(&b.1)).map(|(hook, _)| hook.clone())
}

impl Lacks {
    fn of(dialect: &Dialect<'_>, text: &str) -> Self {
        let ops: FxHashMap<_, _> = dialect.ops.iter().map(|op| (op.spec.name, op)).collect();
        let mut lacks = Self::default();
        for (sigil, name) in mentions(text) {
            let kind = if sigil == '!' { Kind::Type } else { Kind::Attr };
            let name = name.as_str();
            if sigil == '!' || sigil == '#' {
                let mut defs = dialect.defs().filter(|it| (it.0, it.1.spec.name) == (kind, name));
                let needs = defs.next().map(|(_, def)| dialect.needs_of_def(kind, def));
                lacks.to_check.extend(wanted(name, needs.unwrap_or_default()));
            } else if let Some(op) = ops.get(name) {
                if sigil != '"' {
                    lacks.to_read.extend(wanted(name, dialect.needs_to_read(op)));
                }
                let checks =
                    dialect.needs(op).into_iter().filter(|it| it.purpose <= Purpose::Check);
                lacks.to_check.extend(wanted(name, checks.collect()));
            }
        }
        lacks.to_check.extend(lacks.to_read.iter().cloned());
        lacks
    }
}

fn wanted(owner: &str, needs: Vec<Need<'_>>) -> impl Iterator<Item = Wanted> {
    needs.into_iter().filter(|need| need.name != Hook::ValueNames.name()).map(move |need| {
        let hook =
            if need.is_own { format!("{owner}:{}", need.name) } else { need.name.to_owned() };
        (hook, need.purpose)
    })
}

/// The dotted names outside comments, each after `!`, `#`, the `"` of a generic op, or else a blank.
fn mentions(text: &str) -> BTreeSet<(char, String)> {
    let word = |text: &str| {
        text.find(|c: char| !c.is_ascii_alphanumeric() && !"_$.-".contains(c)).unwrap_or(text.len())
    };
    let (mut found, mut rest) = (BTreeSet::new(), text);
    while let Some(first) = rest.chars().next() {
        let after = &rest[first.len_utf8()..];
        rest = match first {
            '/' if after.starts_with('/') => after.split_once('\n').map_or("", |(_, next)| next),
            '"' => {
                let mut is_escaped = false;
                let end = after.find(|c| {
                    let is_end = c == '"' && !is_escaped;
                    is_escaped = c == '\\' && !is_escaped;
                    is_end
                });
                let Some(end) = end else { break };
                if after[end + 1..].trim_start().starts_with('(') {
                    found.insert(('"', after[..end].to_owned()));
                }
                &after[end + 1..]
            }
            '!' | '#' => {
                let (name, next) = after.split_at(word(after));
                // `#dialect<mnemonic ...>` is `#dialect.mnemonic`.
                found.insert(match next.strip_prefix('<').filter(|_| !name.contains('.')) {
                    Some(body) => (first, format!("{name}.{}", &body[..word(body)])),
                    None => (first, name.to_owned()),
                });
                next
            }
            '%' | '@' | '^' => &after[word(after)..],
            _ if first.is_ascii_alphabetic() => {
                let (name, next) = rest.split_at(word(rest));
                if name.contains('.') {
                    found.insert((' ', name.to_owned()));
                }
                next
            }
            _ => after,
        };
    }
    found
}
