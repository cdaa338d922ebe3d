//! Writes a method with a field's code: in which file, at what place, and with which namespaces.

use super::CppCode;
use super::file::{CppFile, Function};
use super::snippet::Snippet;
use crate::affinity::{Tie, best};
use crate::definitions::{DialectIndex, OpRecord};
use crate::edit::{self, Edit, words};
use crate::request::{CodeMove, MoveRequest};

/// What a file holds for one field of one dialect's ops.
#[derive(Clone, Copy, Default)]
pub(super) struct DialectMethods {
    /// How many functions look like the code of that field.
    count: usize,
    /// The position of the last of them among the file's functions.
    last: Option<usize>,
    /// It has any method of those ops, or a helper of theirs. This very run puts their methods
    /// beside such a helper.
    serves_dialect: bool,
}

/// How a file spells the names of MLIR and of one dialect.
#[derive(Clone, Copy)]
pub(super) struct Spellings {
    uses_dialect_namespace: bool,
    has_bare_op: bool,
    uses_mlir_namespace: bool,
    qualifies_mlir: bool,
}

impl<'a> CppCode<'a> {
    /// The method goes after the helpers that it calls.
    pub(super) fn new_method(
        &self,
        snippet: &Snippet,
        request: &MoveRequest<'_>,
    ) -> Result<CodeMove, String> {
        let MoveRequest { op, field, code, .. } = request;
        let file = self.home(snippet, request)?;
        let helper = helpers(file, snippet).max_by_key(|helper| helper.range.start);
        let anchor = helper.or_else(|| Some(&file.functions[self.methods(file, request).last?]));

        // A method is defined in a namespace that encloses its class, and `mlir::impl` does not.
        let class_namespace = format!("{}::", self.definitions.dialects[op.dialect].namespace);
        let (end, namespace) = match anchor {
            Some(anchor) if class_namespace.contains(&anchor.namespace) => {
                (anchor.unnamed_namespace_end.unwrap_or(anchor.end), anchor.namespace.as_str())
            }
            _ => (file.text.trim_end().len(), ""),
        };

        let spellings = self.spellings(file, op.dialect);
        let knows_mlir = anchor.is_some() && !spellings.qualifies_mlir
            || spellings.uses_mlir_namespace
            || namespace.starts_with("mlir::");
        let qualify = |ty: &str| {
            if knows_mlir || ty == "void" { ty.to_owned() } else { format!("::mlir::{ty}") }
        };
        let parameters: Vec<_> =
            field.parameters.iter().map(|(ty, name)| format!("{} &{name}", qualify(ty))).collect();
        let (returns, class) = (qualify(field.returns), self.class_in(file, op, namespace));
        let head = format!("{returns} {class}::{}({})", field.method, parameters.join(", "));
        let body = if snippet.has_multiline_literal {
            code.trim().to_owned()
        } else {
            edit::reindent(code, "  ")
        };
        let text = format!("\n\n{head} {{\n{body}\n}}");
        Ok(CodeMove::Copied(vec![Edit::insert(file.id, edit::line_end(file.text, end), text)]))
    }

    fn home(&self, snippet: &Snippet, request: &MoveRequest<'_>) -> Result<&CppFile<'a>, String> {
        let MoveRequest { op, field, .. } = request;
        let mut homes = Vec::new();
        for file in self.files.iter().filter(|file| !file.is_header) {
            let Some(score) = file.affinity.with(op.dialect) else { continue };
            let has_helper = helpers(file, snippet).any(|helper| helper.is_definition);
            let methods = self.methods(file, request);
            let is_its = file.affinity.lead(op.dialect).is_some()
                && (has_helper || score.compiles_its_ops() || methods.serves_dialect);
            if methods.count > 0 || is_its {
                homes.push(((has_helper, methods.count, score), file));
            }
        }
        let class = &op.class;
        match best(homes.into_iter()) {
            Ok(Some(file)) => Ok(file),
            Ok(None) => {
                Err(format!("no given C++ file holds the code of the dialect of `{class}`"))
            }
            Err(Tie) => {
                Err(format!("several C++ files may be the place for `{class}::{}`", field.method))
            }
        }
    }

    fn methods(&self, file: &CppFile<'a>, request: &MoveRequest<'_>) -> DialectMethods {
        let MoveRequest { op, field, dialect_code, .. } = request;
        let is_of_dialect = |ty| file.affinity.claims_any(ty, op.dialect, self.definitions);
        self.methods.get((file.id, op.dialect, field.name), || {
            let mut methods = DialectMethods::default();
            for (position, function) in file.functions.iter().enumerate() {
                if !function.is_definition {
                    continue;
                }
                if function.name.starts_with(field.method) && function.types().any(is_of_dialect) {
                    methods.count += 1;
                    methods.last = Some(position);
                }
                methods.serves_dialect |= match &function.owner {
                    Some(owner) => is_of_dialect(owner),
                    None => dialect_code.mentioning(&function.name).len() > 0,
                };
            }
            methods
        })
    }

    fn spellings(&self, file: &CppFile<'a>, dialect: DialectIndex) -> Spellings {
        self.spellings.get((file.id, dialect), || {
            let full = &self.definitions.dialects[dialect].namespace;
            let uses = |namespace| file.text.contains(&format!("using namespace {namespace};"));
            let mut bare_types = file.evidence.types.iter().filter(|ty| ty.qualifier.is_none());
            Spellings {
                uses_dialect_namespace: uses(full.as_str()) || uses(last_segment(full)),
                has_bare_op: bare_types.any(|ty| {
                    self.definitions.ops_of_class(&ty.class).any(|op| op.dialect == dialect)
                }),
                uses_mlir_namespace: uses("mlir"),
                qualifies_mlir: file.text.contains("mlir::LogicalResult"),
            }
        })
    }

    /// How code inside `namespace` in a file names an op's class.
    pub(super) fn class_in(&self, file: &CppFile<'a>, op: &OpRecord, namespace: &str) -> String {
        let full = &self.definitions.dialects[op.dialect].namespace;
        let last = last_segment(full);
        let Spellings { uses_dialect_namespace, has_bare_op, .. } =
            self.spellings(file, op.dialect);
        let mut types = file.involving(&op.class).flat_map(Function::types);
        let is_qualified =
            types.any(|ty| ty.qualifier.is_some() && ty.may_be(op, self.definitions));
        if full.is_empty()
            || words(namespace).any(|word| word == last)
            || !is_qualified && (uses_dialect_namespace || has_bare_op)
        {
            op.class.clone()
        } else if is_qualified || uses_dialect_namespace {
            format!("{last}::{}", op.class)
        } else {
            format!("{full}::{}", op.class)
        }
    }
}

/// For each name that the code calls, the file's last function of that name, and its last definition.
fn helpers<'f>(file: &'f CppFile<'_>, snippet: &Snippet) -> impl Iterator<Item = &'f Function> {
    snippet.callees.iter().flat_map(|name| {
        let free = || file.named(name).rev().filter(|function| function.owner.is_none());
        free().next().into_iter().chain(free().find(|function| function.is_definition))
    })
}

fn last_segment(namespace: &str) -> &str {
    namespace.rsplit("::").next().unwrap_or_default()
}
