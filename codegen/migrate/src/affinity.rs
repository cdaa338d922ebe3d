//! Tells which dialect a file of code is about. Many dialects have a `LoadOp`, and without
//! compiling the file, only the evidence in it says whose `verify(LoadOp op)` it holds.

use std::path::Path;

use cranelift_entity::{PrimaryMap, SecondaryMap};
use opsmith_tablegen::{FileId, Sources};
use rustc_hash::FxHashSet;

use crate::definitions::{Definitions, DialectIndex, DialectRecord, OpRecord};

/// A type as some code names it, such as `vector::LoadOp`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TypeName {
    /// The last namespace before the name.
    pub qualifier: Option<String>,
    pub class: String,
}

impl TypeName {
    pub fn parse(text: &str) -> TypeName {
        let mut segments = text.rsplit("::").map(str::trim);
        let class = segments.next().unwrap_or_default().to_owned();
        TypeName { class, qualifier: segments.next().filter(|q| !q.is_empty()).map(str::to_owned) }
    }

    fn may_be_in(&self, dialect: &DialectRecord) -> bool {
        let namespace = dialect.namespace.rsplit("::").next().filter(|name| !name.is_empty());
        self.qualifier.as_deref().zip(namespace).is_none_or(|(ours, theirs)| ours == theirs)
    }

    /// The ops that it may stand for.
    fn candidates<'d>(&self, definitions: &'d Definitions) -> impl Iterator<Item = &'d OpRecord> {
        definitions.ops_of_class(&self.class).filter(|op| self.may_be(op, definitions))
    }

    pub fn may_be(&self, op: &OpRecord, definitions: &Definitions) -> bool {
        self.class == op.class && self.may_be_in(&definitions.dialects[op.dialect])
    }
}

/// What a file shows of its subject.
#[derive(Default)]
pub(crate) struct Evidence {
    /// The types whose methods it defines, or that its functions take.
    pub types: FxHashSet<TypeName>,
    /// The namespaces that it opens or uses, and the stems of the files that it includes.
    pub mentions: FxHashSet<String>,
    /// The stems of the generated definitions that it includes.
    pub compiles: FxHashSet<String>,
}

/// How surely a file is about a dialect. The fields count in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Score {
    ops: usize,
    compiles_its_ops: bool,
    names_it: bool,
    closeness: usize,
}

/// The score of one file for each dialect that it may be about.
pub(crate) struct Affinity(PrimaryMap<DialectIndex, Option<Score>>);

impl Affinity {
    pub fn new(
        file: FileId,
        evidence: &Evidence,
        definitions: &Definitions,
        sources: &Sources,
    ) -> Affinity {
        let mut ops = SecondaryMap::<DialectIndex, FxHashSet<_>>::new();
        for ty in &evidence.types {
            for op in ty.candidates(definitions) {
                ops[op.dialect].insert(&op.class);
            }
        }
        let op_like: FxHashSet<_> =
            evidence.types.iter().map(|ty| &ty.class).filter(|c| c.ends_with("Op")).collect();
        let path = Path::new(sources.name(file));
        let score = |(index, dialect): (DialectIndex, &DialectRecord)| {
            let ops = &ops[index];
            let paths = || dialect.files.iter().map(|&file| Path::new(sources.name(file)));
            let compiles_its_ops = paths().any(|other| evidence.compiles.contains(stem(other)));
            let namespace = dialect.namespace.rsplit("::").next().filter(|&name| name != "mlir");
            let names_it = paths()
                .any(|other| stem(other) == stem(path) || evidence.mentions.contains(stem(other)))
                || namespace.is_some_and(|name| evidence.mentions.contains(name));
            let closeness = paths().map(|other| closeness(path, other)).max().unwrap_or(0);
            let is_mostly_its = !ops.is_empty() && 2 * ops.len() >= op_like.len();
            let score = Score { ops: ops.len(), compiles_its_ops, names_it, closeness };
            (compiles_its_ops || names_it || is_mostly_its).then_some(score)
        };
        Affinity(definitions.dialects.iter().map(score).collect())
    }

    pub fn with(&self, dialect: DialectIndex) -> Option<Score> {
        self.0[dialect]
    }

    /// The score for `op`, if `ty` in this file stands for it rather than for a namesake.
    pub fn claim(&self, ty: &TypeName, op: &OpRecord, definitions: &Definitions) -> Option<Score> {
        if !ty.may_be(op, definitions) {
            return None;
        }
        let score = self.with(op.dialect)?;
        let mut rivals = ty.candidates(definitions).filter(|other| other.dialect != op.dialect);
        rivals.all(|rival| self.with(rival.dialect) < Some(score)).then_some(score)
    }

    /// Whether `ty` in this file stands for any op of `dialect`.
    pub fn claims_any(
        &self,
        ty: &TypeName,
        dialect: DialectIndex,
        definitions: &Definitions,
    ) -> bool {
        ty.candidates(definitions)
            .any(|op| op.dialect == dialect && self.claim(ty, op, definitions).is_some())
    }

    /// The score for `dialect`, if no other has a better one.
    pub fn lead(&self, dialect: DialectIndex) -> Option<Score> {
        self.with(dialect).filter(|&score| self.0.values().all(|&other| other <= Some(score)))
    }
}

impl Score {
    pub fn compiles_its_ops(self) -> bool {
        self.compiles_its_ops
    }
}

/// The one candidate with the best score. A tie is an error.
pub(crate) fn best<S: Ord + Copy, T>(
    candidates: impl Iterator<Item = (S, T)>,
) -> Result<Option<T>, Tie> {
    let mut candidates: Vec<_> = candidates.collect();
    candidates.sort_by_key(|candidate| candidate.0);
    match candidates.pop() {
        Some((score, _)) if candidates.last().is_some_and(|next| next.0 == score) => Err(Tie),
        best => Ok(best.map(|(_, candidate)| candidate)),
    }
}

pub(crate) struct Tie;

/// A file's name up to its first dot.
pub(crate) fn stem(path: &Path) -> &str {
    path.file_name().and_then(|name| name.to_str()?.split('.').next()).unwrap_or_default()
}

/// How many names two paths share, so that `include/X/IR/Ops.td` is close to `lib/X/IR/Ops.cpp`.
pub(crate) fn closeness(a: &Path, b: &Path) -> usize {
    a.iter().filter(|name| b.iter().any(|other| other == *name)).count()
        + usize::from(stem(a) == stem(b))
}
