//! Gives an op its C++ method: the function that its field called, or a new one with the field's code.

mod body;
mod callers;
mod file;
mod macros;
mod new_method;
mod snippet;
mod syntax;

use opsmith_tablegen::{FileId, Sources, Span};

use self::callers::Calls;
pub(crate) use self::file::syntax_errors;
use self::file::{CppFile, Function};
use self::macros::Macros;
use self::new_method::{DialectMethods, Spellings};
use self::snippet::{Forward, Snippet};
use crate::affinity::{Tie, TypeName, best};
use crate::definitions::{Definitions, DialectIndex};
use crate::edit::is_same_code;
use crate::memo::Memo;
use crate::project::{Language, Project};
use crate::request::{CodeMove, MoveRequest};

pub(crate) struct CppCode<'a> {
    definitions: &'a Definitions,
    files: Vec<CppFile<'a>>,
    macros: Macros<'a>,
    /// By file and the name that is called.
    calls: Memo<(FileId, String), Calls>,
    /// By dialect, field and name: whether each op's code that has the name is one plain call.
    only_forwarded: Memo<(DialectIndex, &'static str, String), bool>,
    /// By file, dialect and field.
    methods: Memo<(FileId, DialectIndex, &'static str), DialectMethods>,
    spellings: Memo<(FileId, DialectIndex), Spellings>,
}

/// A function, and the file that it is in.
type Found<'s, 'a> = (&'s CppFile<'a>, &'s Function);

/// Why the function that a field calls is not known.
enum NoCallee {
    Missing,
    Several,
}

impl NoCallee {
    fn reason(self, name: &str, class: &str) -> String {
        match self {
            Self::Missing => format!("no function `{name}` for `{class}` is in the given files"),
            Self::Several => format!("several functions `{name}` may be the one for `{class}`"),
        }
    }
}

impl<'a> CppCode<'a> {
    pub fn read(definitions: &'a Definitions, project: &Project, sources: &'a Sources) -> Self {
        let files = project
            .files_in(Language::Cpp)
            .filter_map(|id| CppFile::read(id, definitions, sources));
        let files: Vec<_> = files.collect();
        CppCode {
            definitions,
            macros: Macros::read(&files),
            files,
            calls: Memo::default(),
            only_forwarded: Memo::default(),
            methods: Memo::default(),
            spellings: Memo::default(),
        }
    }

    /// The functions that take a class of this name, or are its methods.
    fn involving(&self, class: &str) -> impl Iterator<Item = Found<'_, 'a>> {
        self.files.iter().flat_map(move |file| file.involving(class).map(move |it| (file, it)))
    }

    fn named(&self, name: &str) -> impl Iterator<Item = Found<'_, 'a>> {
        self.files.iter().flat_map(move |file| file.named(name).map(move |it| (file, it)))
    }

    /// Returns the reason, if the op cannot have its method.
    pub fn method(&self, request: &MoveRequest<'_>) -> Result<CodeMove, String> {
        let MoveRequest { op, field, .. } = request;
        let snippet =
            Snippet::parse(request.code, field).ok_or("its code does not parse as C++")?;
        let is_its_method = |(file, function): &Found<'_, '_>| {
            let is_its = |ty| file.affinity.claim(ty, op, self.definitions).is_some();
            function.name == field.method
                && function.parameters.len() == field.parameters.len()
                && function.owner.as_ref().is_some_and(is_its)
        };
        if let Some(method) = self.involving(&op.class).find(is_its_method) {
            return self
                .moved_already(method, &snippet, request)
                .ok_or_else(|| format!("`{}::{}` is defined already", op.class, field.method));
        }
        if let Some(forward) = &snippet.forward
            && let Some((file, function)) =
                self.callee(forward, request).map_err(|why| why.reason(&forward.name, &op.class))?
            && let Some(moved) = self.in_place(file, function, forward, request)
        {
            return Ok(moved);
        }
        self.new_method(&snippet, request)
    }

    /// Recognises a method that a migration made, where the definitions did not follow.
    fn moved_already(
        &self,
        (file, method): Found<'_, 'a>,
        snippet: &Snippet,
        request: &MoveRequest<'_>,
    ) -> Option<CodeMove> {
        let body = file.text_of(file.node_of(method)?.child_by_field_name("body")?);
        if is_same_code(body, &format!("{{{}}}", request.code)) {
            return Some(CodeMove::Copied(Vec::new()));
        }
        // With the function that it calls gone, the field has nothing that could be lost.
        match self.callee(snippet.forward.as_ref()?, request) {
            Err(NoCallee::Missing) => Some(CodeMove::Done),
            Ok(_) | Err(NoCallee::Several) => None,
        }
    }

    /// The function that only this op's field calls, if there is one.
    fn callee(
        &self,
        forward: &Forward,
        request: &MoveRequest<'_>,
    ) -> Result<Option<Found<'_, 'a>>, NoCallee> {
        let MoveRequest { op, field, dialect_code, .. } = request;
        let name = &forward.name;
        let is_candidate = |(_, f): &Found<'_, 'a>| {
            f.is_definition && f.name == *name && f.is_free() && f.parameters.len() >= forward.arity
        };

        let own_type = |(file, function): Found<'_, 'a>| {
            let parameter = function.parameters.get(forward.op_index?).filter(|p| !p.is_pointer)?;
            file.affinity.claim(&parameter.ty, op, self.definitions)
        };
        let overloads = self.involving(&op.class).filter(is_candidate);
        let overloads = overloads.filter(|(_, f)| f.parameters.len() == forward.arity);
        let own = best(overloads.filter_map(|found| Some((own_type(found)?, found))));
        if let Some(found) = own.map_err(|Tie| NoCallee::Several)? {
            // Another op's plain call picks that op's own overload.
            let is_forward =
                |code| Snippet::parse(code, field).is_some_and(|it| it.forward.is_some());
            let only_forwarded =
                self.only_forwarded.get((op.dialect, field.name, name.clone()), || {
                    dialect_code.mentioning(name).all(is_forward)
                });
            return Ok(Some(found).filter(|_| only_forwarded && !forward.passes_operation));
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
        let general =
            self.named(name).filter(is_candidate).filter(|(_, function)| takes_any_op(function));
        let general: Vec<_> =
            general.filter_map(|found| Some((found.0.affinity.with(op.dialect)?, found))).collect();
        let is_shared = request.peers_mention(name);
        if general.is_empty()
            && !forward.is_qualified
            && (name == field.method || name.contains(&op.class) || !is_shared)
        {
            return Err(NoCallee::Missing);
        }
        let takes_operation = |function: &Function| {
            let parameter = forward.op_index.and_then(|index| function.parameters.get(index));
            function.parameters.len() == forward.arity
                && parameter.is_none_or(|p| p.is_pointer && p.ty.class == "Operation")
        };
        let found = best(general.into_iter()).unwrap_or(None);
        Ok(found.filter(|(_, function)| !is_shared && takes_operation(function)))
    }

    /// Whether a type is no op that is known, and so may be an interface of one.
    fn is_interface(&self, ty: &TypeName) -> bool {
        !ty.class.ends_with("Op") && self.definitions.ops_of_class(&ty.class).next().is_none()
    }

    /// Turns a function into the method, unless it or one of its callers stands in the way.
    fn in_place(
        &self,
        file: &CppFile<'a>,
        function: &Function,
        forward: &Forward,
        request: &MoveRequest<'_>,
    ) -> Option<CodeMove> {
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
            name: request.field.method,
            op_index: forward.op_index,
        };
        let mut edits = self.follow_callers(file, function, &method)?;
        let node = file.node_of(function)?;
        edits.extend(body::into_method(file, node, &method, &self.macros)?);
        let name = node.child_by_field_name("declarator")?.child_by_field_name("declarator")?;
        Some(CodeMove::InPlace {
            edits,
            function: Span::new(file.id, function.range.clone()),
            name: Span::new(file.id, name.byte_range()),
        })
    }
}
