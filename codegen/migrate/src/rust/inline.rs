//! Takes the Rust in a field to a hand-written file, where its names must mean what they did.
//!
//! In generated code it saw all of the runtime, also as `ir`, and all of the including module.

use proc_macro2::TokenTree;
use syn::Block;
use syn::visit::Visit;

use super::RUNTIME;
use super::file::{File, is_punct, tokens};
use crate::affinity::stem;
use crate::edit::{self, Edit};

const INDENT: &str = "        ";

/// The file that gets the code.
pub(super) struct Home<'h> {
    pub file: &'h File<'h>,
    /// The file that includes the generated code: the same one, or its parent.
    pub parent: &'h File<'h>,
    /// The types of the dialect's ops.
    pub classes: Vec<&'h str>,
}

impl Home<'_> {
    fn is_child(&self) -> bool {
        self.file.id != self.parent.id
    }

    pub fn sees_parent(&self) -> bool {
        !self.is_child() || self.file.has_glob("super::")
    }

    fn sees_runtime(&self) -> bool {
        self.file.has_glob(RUNTIME) || self.sees_parent() && self.parent.has_glob(RUNTIME)
    }

    /// The statements of `block`, whose text is `text`, after any imports that they need.
    pub fn body(&self, text: &str, block: &Block) -> String {
        let mut names = Names::default();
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
                _ if self.parent.knows(&name) || self.classes.contains(&&*name) => {
                    needs_parent = true
                }
                _ => is_unsure |= is_imported_type(&name) || names.values.contains(&name),
            }
        }

        let globs = [
            (is_unsure && !self.sees_runtime()).then_some("opsmith_ir::*"),
            ((is_unsure || needs_parent) && !self.sees_parent()).then_some("super::*"),
        ];
        let allow =
            if is_unsure { format!("{INDENT}#[allow(unused_imports)]\n") } else { String::new() };
        let imports = match globs.into_iter().flatten().collect::<Vec<_>>()[..] {
            [] => String::new(),
            [glob] => format!("{allow}{INDENT}use {glob};\n"),
            ref globs => format!("{allow}{INDENT}use {{{}}};\n", globs.join(", ")),
        };
        let code = edit::apply(text, file.id, &respelt).unwrap_or_else(|| text.to_owned());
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
struct Names {
    /// Those that stand alone as values, such as functions.
    values: Vec<String>,
    /// The variables that the code binds.
    bound: Vec<String>,
}

impl Visit<'_> for Names {
    fn visit_expr_path(&mut self, path: &syn::ExprPath) {
        let name = path.path.get_ident().map(ToString::to_string);
        self.values
            .extend(name.filter(|name| name != "self" && name.starts_with(char::is_lowercase)));
    }

    fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
        self.bound.push(pattern.ident.to_string());
    }
}
