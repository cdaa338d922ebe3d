//! Gives an op its C++ method: the function that its field called, or a new one with the field's code.

mod body;
mod callers;
mod file;
mod snippet;
mod syntax;

use opsmith_tablegen::{Sources, Span};

pub(crate) use self::file::syntax_errors;
use self::file::{File, Function};
use self::snippet::{Forward, Snippet};
use crate::affinity::{Tie, TypeName, best};
use crate::definitions::{Definitions, Op};
use crate::edit::{self, Edit, words};
use crate::project::{Language, Project};
use crate::sites::{Move, Request};

pub(crate) struct Cpp<'a> {
    definitions: &'a Definitions,
    files: Vec<File<'a>>,
}

/// A function, and the file that it is in.
type Found<'s, 'a> = (&'s File<'a>, &'s Function);

impl<'a> Cpp<'a> {
    pub fn read(definitions: &'a Definitions, project: &Project, sources: &'a Sources) -> Self {
        let files =
            project.files_in(Language::Cpp).filter_map(|id| File::read(id, definitions, sources));
        Cpp { definitions, files: files.collect() }
    }

    fn functions(&self) -> impl Iterator<Item = Found<'_, 'a>> {
        self.files
            .iter()
            .flat_map(|file| file.functions.iter().map(move |function| (file, function)))
    }

    fn definitions_named(&self, name: &str) -> impl Iterator<Item = Found<'_, 'a>> {
        // A function that is defined as `ns::name` is no method.
        let is_free = |f: &Function| {
            f.owner.as_ref().is_none_or(|owner| !owner.class.starts_with(char::is_uppercase))
        };
        self.functions().filter(move |(_, f)| f.is_definition && f.name == name && is_free(f))
    }

    /// Returns the reason, if the op cannot have its method.
    pub fn method(&self, request: &Request<'_>) -> Result<Move, String> {
        let Request { op, hook, .. } = request;
        let is_its_method = |(file, function): Found<'_, '_>| {
            function.name == hook.method
                && function.parameters.len() == hook.parameters.len()
                && function
                    .owner
                    .as_ref()
                    .is_some_and(|ty| file.affinity.claim(ty, op, self.definitions).is_some())
        };
        if self.functions().any(is_its_method) {
            return Err(format!("`{}::{}` is defined already", op.class, hook.method));
        }
        let snippet = Snippet::parse(request.code, hook).ok_or("its code does not parse as C++")?;
        if let Some(forward) = &snippet.forward
            && let Some((file, function)) = self.callee(forward, request)?
            && let Some(moved) = self.in_place(file, function, forward, request)
        {
            return Ok(moved);
        }
        self.new_method(&snippet, request)
    }

    /// The function that only this op's field calls, if there is one.
    fn callee(
        &self,
        forward: &Forward,
        request: &Request<'_>,
    ) -> Result<Option<Found<'_, 'a>>, String> {
        let Request { op, hook, peers, .. } = request;
        let name = &forward.name;
        let candidates =
            || self.definitions_named(name).filter(|(_, f)| f.parameters.len() >= forward.arity);
        let peers: Vec<_> =
            peers.iter().filter(|code| words(code).any(|word| word == name)).collect();
        let ambiguous =
            |Tie| format!("several functions `{name}` may be the one for `{}`", op.class);

        let own_type = |(file, function): Found<'_, 'a>| {
            let parameter = function.parameters.get(forward.op_index?).filter(|p| !p.is_pointer)?;
            file.affinity.claim(&parameter.ty, op, self.definitions)
        };
        let overloads = candidates().filter(|(_, f)| f.parameters.len() == forward.arity);
        if let Some(found) = best(overloads.filter_map(|found| Some((own_type(found)?, found))))
            .map_err(ambiguous)?
        {
            // Another op's plain call picks that op's own overload.
            let only_forward = peers
                .iter()
                .all(|code| Snippet::parse(code, hook).is_some_and(|s| s.forward.is_some()));
            return Ok(Some(found).filter(|_| only_forward && !forward.passes_operation));
        }

        // What takes some other op's type cannot be meant.
        let takes_any_op = |function: &Function| {
            let parameter = forward.op_index.and_then(|index| function.parameters.get(index));
            function.is_template
                || parameter.is_none_or(|p| {
                    p.is_pointer
                        || p.ty.class.ends_with("Interface")
                        || p.ty.class == "OpState"
                        || self.is_interface(&p.ty)
                })
        };
        let general = candidates().filter(|(_, function)| takes_any_op(function));
        let general: Vec<_> =
            general.filter_map(|found| Some((found.0.affinity.with(op.dialect)?, found))).collect();
        if general.is_empty()
            && !forward.is_qualified
            && (name == hook.method || name.contains(&op.class) || peers.is_empty())
        {
            return Err(format!("no function `{name}` for `{}` is in the given files", op.class));
        }
        let takes_operation = |function: &Function| {
            let parameter = forward.op_index.and_then(|index| function.parameters.get(index));
            function.parameters.len() == forward.arity
                && parameter.is_none_or(|p| p.is_pointer && p.ty.class == "Operation")
        };
        let found = best(general.into_iter()).unwrap_or(None);
        Ok(found.filter(|(_, function)| peers.is_empty() && takes_operation(function)))
    }

    /// Whether a type is no op that is known, and so may be an interface of one.
    fn is_interface(&self, ty: &TypeName) -> bool {
        !ty.class.ends_with("Op") && !self.definitions.ops.iter().any(|op| op.class == ty.class)
    }

    /// Turns a function into the method, unless it or one of its callers stands in the way.
    fn in_place(
        &self,
        file: &File<'a>,
        function: &Function,
        forward: &Forward,
        request: &Request<'_>,
    ) -> Option<Move> {
        if function.is_template || function.unnamed_namespace_end.is_some() || file.is_header {
            return None;
        }
        let parameter = forward
            .op_index
            .and_then(|index| function.parameters.get(index))
            .filter(|p| !p.is_pointer);
        let class = parameter.map_or_else(
            || self.class_in(file, request.op, &function.namespace),
            |p| p.written.clone(),
        );
        let method = callers::Method {
            class: &class,
            name: request.hook.method,
            op_index: forward.op_index,
        };
        let mut edits = self.follow_callers(file, function, &method)?;
        let node = file.node_of(function)?;
        edits.extend(body::into_method(file, node, &method)?);
        let name = node.child_by_field_name("declarator")?.child_by_field_name("declarator")?;
        let function = Some((
            Span::new(file.id, function.range.clone()),
            Span::new(file.id, name.byte_range()),
        ));
        Some(Move { edits, function })
    }

    /// How code inside `namespace` in a file names an op's class.
    fn class_in(&self, file: &File<'a>, op: &Op, namespace: &str) -> String {
        let full = &self.definitions.dialects[op.dialect].namespace;
        let last = full.rsplit("::").next().unwrap_or_default();
        let spellings: Vec<_> =
            file.evidence.types.iter().filter(|ty| ty.may_be(op, self.definitions)).collect();
        let is_qualified = spellings.iter().any(|ty| ty.qualifier.is_some());
        let is_used = file.text.contains(&format!("using namespace {full};"))
            || file.text.contains(&format!("using namespace {last};"));
        let siblings = || self.definitions.ops.iter().filter(|other| other.dialect == op.dialect);
        let has_bare_sibling = file
            .evidence
            .types
            .iter()
            .any(|ty| ty.qualifier.is_none() && siblings().any(|s| s.class == ty.class));
        if full.is_empty()
            || words(namespace).any(|word| word == last)
            || !is_qualified && (is_used || has_bare_sibling)
        {
            op.class.clone()
        } else if is_qualified || is_used {
            format!("{last}::{}", op.class)
        } else {
            format!("{full}::{}", op.class)
        }
    }

    /// Writes a method with the field's code, after the helpers that it calls.
    fn new_method(&self, snippet: &Snippet, request: &Request<'_>) -> Result<Move, String> {
        let Request { op, hook, code, peers } = request;
        let helpers_in = |file: &File<'a>| {
            let functions = file.functions.iter().filter(|f| f.is_definition && f.owner.is_none());
            functions.filter(|f| snippet.callees.contains(&f.name)).count()
        };
        let is_sibling = |file: &File<'a>, ty: &TypeName| {
            let mut ops = self.definitions.ops.iter().filter(|other| other.dialect == op.dialect);
            ops.any(|other| file.affinity.claim(ty, other, self.definitions).is_some())
        };
        let is_verifier = |file: &File<'a>, function: &Function| {
            let mut types = function.owner.iter().chain(function.parameters.iter().map(|p| &p.ty));
            function.is_definition
                && function.name.starts_with(hook.method)
                && types.any(|ty| is_sibling(file, ty))
        };
        // A helper of other ops counts too, as this very run puts their methods beside it.
        let serves_siblings = |file: &File<'a>| {
            file.functions.iter().filter(|f| f.is_definition).any(|f| match &f.owner {
                Some(owner) => is_sibling(file, owner),
                None => peers.iter().any(|code| words(code).any(|word| word == f.name)),
            })
        };
        let homes = self.files.iter().filter(|file| !file.is_header).filter_map(|file| {
            let (score, helpers) = (file.affinity.with(op.dialect)?, helpers_in(file));
            let others =
                file.functions.iter().filter(|function| is_verifier(file, function)).count();
            let is_its = file.affinity.lead(op.dialect).is_some()
                && (helpers > 0 || score.compiles_its_ops() || serves_siblings(file));
            (others > 0 || is_its).then_some(((helpers > 0, others, score), file))
        });
        let file = match best(homes) {
            Ok(Some(file)) => file,
            Ok(None) => {
                return Err(format!(
                    "no given C++ file holds the code of the dialect of `{}`",
                    op.class
                ));
            }
            Err(Tie) => {
                return Err(format!(
                    "several C++ files may be the place for `{}::{}`",
                    op.class, hook.method
                ));
            }
        };

        let helper =
            file.functions.iter().rfind(|f| f.owner.is_none() && snippet.callees.contains(&f.name));
        let anchor =
            helper.or_else(|| file.functions.iter().rfind(|function| is_verifier(file, function)));
        let end =
            anchor.map_or(file.text.trim_end().len(), |f| f.unnamed_namespace_end.unwrap_or(f.end));
        let namespace = anchor.map_or("", |function| &function.namespace);
        // A method is defined in a namespace that encloses its class, and `mlir::impl` does not.
        let encloses =
            format!("{}::", self.definitions.dialects[op.dialect].namespace).contains(namespace);
        let (end, namespace) =
            if encloses { (end, namespace) } else { (file.text.trim_end().len(), "") };

        let knows_mlir = anchor.is_some() && !file.text.contains("mlir::LogicalResult")
            || file.text.contains("using namespace mlir;")
            || namespace.starts_with("mlir::");
        let qualify = |ty: &str| {
            if knows_mlir || ty == "void" { ty.to_owned() } else { format!("::mlir::{ty}") }
        };
        let parameters: Vec<_> =
            hook.parameters.iter().map(|(ty, name)| format!("{} &{name}", qualify(ty))).collect();
        let head = format!(
            "{} {}::{}({})",
            qualify(hook.returns),
            self.class_in(file, op, namespace),
            hook.method,
            parameters.join(", ")
        );
        let body = if snippet.has_multiline_literal {
            code.trim().to_owned()
        } else {
            edit::reindent(code, "  ")
        };
        let text = format!("\n\n{head} {{\n{body}\n}}");
        Ok(Move {
            edits: vec![Edit::insert(file.id, edit::line_end(file.text, end), text)],
            function: None,
        })
    }
}
