//! Says where each name in the signature of an interface's method comes from.
//!
//! An author writes `Type<'a>`, since all of `opsmith_ir` is in scope in a definition. The file
//! that takes the stub may import none of it.

use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use rustc_hash::FxHashSet;

use crate::names::Names;

/// The types and traits that every Rust file has in scope, apart from `Result`.
const PRELUDE: &[&str] = &[
    "AsMut",
    "AsRef",
    "Box",
    "Clone",
    "Copy",
    "Default",
    "DoubleEndedIterator",
    "Drop",
    "Eq",
    "ExactSizeIterator",
    "Extend",
    "Fn",
    "FnMut",
    "FnOnce",
    "From",
    "FromIterator",
    "Future",
    "Into",
    "IntoFuture",
    "IntoIterator",
    "Iterator",
    "Option",
    "Ord",
    "PartialEq",
    "PartialOrd",
    "Self",
    "Send",
    "Sized",
    "String",
    "Sync",
    "ToOwned",
    "ToString",
    "TryFrom",
    "TryInto",
    "Unpin",
    "Vec",
];

/// In a definition these are the runtime's, whatever the author's module has.
const ALWAYS_RUNTIME: &[&str] = &["Builder", "Id", "Result"];

pub(super) struct Origins<'o> {
    pub(super) generated: &'o Names,
    /// What the author's files declare, or import from elsewhere than the runtime.
    pub(super) own: &'o FxHashSet<Ident>,
}

impl Origins<'_> {
    /// Puts `ir::` before each name that is the runtime's.
    pub(super) fn mark_runtime_names(&self, tokens: TokenStream) -> TokenStream {
        let tokens: Vec<_> = tokens.into_iter().collect();
        let mut marked = TokenStream::new();
        for (index, token) in tokens.iter().enumerate() {
            marked.extend(match token {
                TokenTree::Group(group) => {
                    let inner = self.mark_runtime_names(group.stream());
                    Group::new(group.delimiter(), inner).into_token_stream()
                }
                TokenTree::Ident(name) if starts_path(&tokens, index) && self.is_runtime(name) => {
                    quote!(ir::#name)
                }
                _ => token.to_token_stream(),
            });
        }
        marked
    }

    fn is_runtime(&self, name: &Ident) -> bool {
        let text = name.to_string();
        if ALWAYS_RUNTIME.contains(&text.as_str()) {
            return true;
        }
        text.starts_with(char::is_uppercase)
            && !PRELUDE.contains(&text.as_str())
            && !self.own.contains(name)
            && !self.generated.all().any(|generated| generated == name)
    }
}

/// Whether the name at `index` is looked up in scope: it is not in `a::Name` or in `Name = T`.
fn starts_path(tokens: &[TokenTree], index: usize) -> bool {
    let is =
        |token: &TokenTree, mark| matches!(token, TokenTree::Punct(it) if it.as_char() == mark);
    let follows_path = matches!(&tokens[..index], [.., a, b] if is(a, ':') && is(b, ':'));
    !follows_path && !tokens.get(index + 1).is_some_and(|next| is(next, '='))
}
