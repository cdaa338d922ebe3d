//! Takes the Rust in a field to a hand-written file, where its names must mean what they did.
//!
//! In generated code it saw all of the runtime, also as `ir`, and all of the including module.

use proc_macro2::TokenTree;
use syn::Block;
use syn::visit::Visit;

use super::RUNTIME;
use super::file::{RustFile, is_punct, tokens};
use crate::affinity::stem;
use crate::comments::{DroppedCode, Original};
use crate::definitions::{Definitions, DialectIndex};
use crate::edit::{self, Edit};
use crate::project::Language;

const INDENT: &str = "        ";

/// The file that gets the code.
pub(super) struct Home<'h> {
    pub file: &'h RustFile<'h>,
    /// The file that includes the generated code: the same one, or its parent.
    pub parent: &'h RustFile<'h>,
    pub definitions: &'h Definitions,
    pub dialect: DialectIndex,
}

impl Home<'_> {
    fn is_child(&self) -> bool {
        self.file.id != self.parent.id
    }

    pub fn sees_parent(&self) -> bool {
        !self.is_child() || self.file.has_glob("super::")
    }

    fn is_op(&self, name: &str) -> bool {
        self.definitions.ops_of_class(name).any(|op| op.dialect == self.dialect)
    }

    fn sees_runtime(&self) -> bool {
        self.file.has_glob(RUNTIME) || self.sees_parent() && self.parent.has_glob(RUNTIME)
    }

    /// The statements of `block`, whose text is `text`, after any imports that they need.
    pub fn body(&self, text: &str, block: &Block) -> String {
        let mut names = MentionedNames::default();
        names.visit_block(block);
        let (file, own_module) = (self.file, self.file.module_folder());
        let (mut respelt, mut needs_parent, mut is_unsure) = (Vec::new(), false, false);
        let all = tokens(block);
        for (index, token) in all.iter().enumerate() {
            let before = |distance| index.checked_sub(distance).map(|index: usize| &all[index]);
            let TokenTree::Ident(ident) = token else { continue };
            if is_punct(before(1), '.') || is_punct(before(1), ':') && is_punct(before(2), ':') {
                continue;
            }
            let (name, range) = (ident.to_string(), ident.span().byte_range());
            let is_path = is_punct(all.get(index + 1), ':') && is_punct(all.get(index + 2), ':');
            match (name.as_str(), all.get(index + 3).filter(|_| is_path)) {
                ("ir", Some(_)) => respelt.push(Edit::replace(file.id, range, "opsmith_ir")),
                ("super", Some(_)) if !self.is_child() => {
                    respelt.push(Edit::replace(file.id, range, "self"))
                }
                (_, Some(rest)) if self.is_child() && name == stem(&own_module) => {
                    respelt
                        .push(Edit::delete(file.id, range.start..rest.span().byte_range().start));
                }
                _ if names.bound.contains(&name) || file.knows(&name) => {}
                _ if self.parent.knows(&name) || self.is_op(&name) => needs_parent = true,
                _ => is_unsure |= is_imported_type(&name) || names.values.contains(&name),
            }
        }

        let mut globs = Vec::new();
        if is_unsure && !self.sees_runtime() {
            globs.push("opsmith_ir::*");
        }
        if (is_unsure || needs_parent) && !self.sees_parent() {
            globs.push("super::*");
        }
        let allow =
            if is_unsure { format!("{INDENT}#[allow(unused_imports)]\n") } else { String::new() };
        let imports = match globs[..] {
            [] => String::new(),
            [glob] => format!("{allow}{INDENT}use {glob};\n"),
            ref globs => format!("{allow}{INDENT}use {{{}}};\n", globs.join(", ")),
        };
        let dropped_code = &DroppedCode::new();
        let original = Original { file: file.id, text, language: Language::Rust, dropped_code };
        let code = edit::apply(original, &respelt).unwrap_or_else(|| text.to_owned());
        let code = &code[1..code.len() - 1];
        let spans_lines = |token: &TokenTree| matches!(token, TokenTree::Literal(l) if l.to_string().contains('\n'));
        if all.iter().any(spans_lines) {
            format!("{imports}{INDENT}{}", code.trim())
        } else {
            imports + &edit::reindent(code, INDENT)
        }
    }
}

/// Whether a name is like that of a type, and not one that all Rust code has.
fn is_imported_type(name: &str) -> bool {
    const PRELUDE: [&str; 12] = [
        "Box", "Default", "Err", "From", "Into", "None", "Ok", "Option", "Self", "Some", "String",
        "Vec",
    ];
    name.starts_with(char::is_uppercase) && !PRELUDE.contains(&name)
}

#[derive(Default)]
struct MentionedNames {
    /// Those that stand alone as values, such as functions.
    values: Vec<String>,
    /// The variables that the code binds.
    bound: Vec<String>,
}

impl Visit<'_> for MentionedNames {
    fn visit_expr_path(&mut self, path: &syn::ExprPath) {
        let name = path.path.get_ident().map(ToString::to_string);
        self.values
            .extend(name.filter(|name| name != "self" && name.starts_with(char::is_lowercase)));
    }

    fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
        self.bound.push(pattern.ident.to_string());
    }
}
