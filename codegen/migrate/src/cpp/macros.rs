//! Tells whether a macro may depend on the name of a function's parameter.

use rustc_hash::{FxHashMap, FxHashSet};
use tree_sitter::Node;

use super::file::CppFile;
use super::syntax::{call_of, walk};
use crate::edit::words;

/// The words in the body of each macro of the given files, without its own parameters.
pub(super) struct Macros<'a>(FxHashMap<&'a str, Vec<&'a str>>);

impl<'a> Macros<'a> {
    pub fn read(files: &[CppFile<'a>]) -> Self {
        let mut macros = FxHashMap::<_, Vec<_>>::default();
        for file in files {
            for node in walk(file.tree.root_node()) {
                if !matches!(node.kind(), "preproc_def" | "preproc_function_def") {
                    continue;
                }
                let part = |name| node.child_by_field_name(name).map_or("", |it| file.text_of(it));
                let parameters: Vec<_> = words(part("parameters")).collect();
                // The node of the value ends at a comment, and the macro may go on after that.
                let body = words(file.text_of(node)).skip(2).filter(|it| !parameters.contains(it));
                macros.entry(part("name")).or_default().extend(body);
            }
        }
        Self(macros)
    }

    /// Whether `identifier` is a macro that breaks, or may, if the variable `parameter` goes.
    pub fn relies_on(&self, identifier: Node<'_>, parameter: &str, file: &CppFile<'_>) -> bool {
        let name = file.text_of(identifier);
        let call = call_of(identifier).map(|(call, _)| call);
        if self.0.contains_key(name) {
            // It may paste an argument, quote it, or put a `.` after it.
            let is_passed =
                call.is_some_and(|it| words(file.text_of(it)).any(|it| it == parameter));
            return is_passed || self.may_expand_to(name, parameter);
        }
        let is_statement =
            identifier.parent().is_some_and(|it| it.kind() == "expression_statement");
        is_unknown_macro(name) && (call.is_some() || is_statement)
    }

    fn may_expand_to(&self, name: &str, wanted: &str) -> bool {
        let (mut pending, mut seen) = (vec![name], FxHashSet::default());
        while let Some(word) = pending.pop() {
            match self.0.get(word) {
                _ if word == wanted => return true,
                Some(body) if seen.insert(word) => pending.extend(body),
                None if is_unknown_macro(word) => return true,
                _ => {}
            }
        }
        false
    }
}

/// Whether a name looks like that of a macro from a header that was not given. Those of LLVM and
/// of the language name no variable.
fn is_unknown_macro(name: &str) -> bool {
    name.len() > 2
        && name.starts_with(char::is_uppercase)
        && !name.contains(char::is_lowercase)
        && !name.starts_with("LLVM_")
}
