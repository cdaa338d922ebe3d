//! The `custom<>` directives of a dialect.

use opsmith_spec::HookRef;
use rustc_hash::FxHashMap;

use super::ready;
use crate::model::{Directive, DirectiveArgument, Piece};
use crate::read::PropertySyntax;

#[derive(Default)]
pub(super) struct Directives<'a> {
    dialect: &'a str,
    pub(super) list: Vec<Directive<'a>>,
    /// By name, the index of each overload.
    overloads: FxHashMap<&'a str, Vec<usize>>,
}

impl<'a> Directives<'a> {
    pub(super) fn of(dialect: &'a str) -> Self {
        Self { dialect, ..Self::default() }
    }

    /// The hook of a directive. C++ overloads a name, so each list of arguments has its own.
    pub(super) fn add(
        &mut self,
        arena: &'a bumpalo::Bump,
        name: &str,
        arguments: Vec<DirectiveArgument<'a>>,
    ) -> HookRef<'a> {
        let kinds = |arguments: &[DirectiveArgument<'a>]| -> Vec<(Piece<'a>, bool)> {
            arguments.iter().map(|argument| (argument.piece, argument.given)).collect()
        };
        let stem = &*arena.alloc_str(name);
        let overloads = self.overloads.entry(stem).or_default();
        let same = overloads
            .iter()
            .copied()
            .find(|&index| kinds(&self.list[index].arguments) == kinds(&arguments));
        let index = same.unwrap_or_else(|| {
            overloads.push(self.list.len());
            let ready = ready::find(self.dialect, stem, &arguments);
            let name = match overloads.len() {
                1 => stem,
                number => arena.alloc_str(&format!("{stem}{number}")),
            };
            self.list.push(Directive { name, stem, arguments, ready, cpp: Vec::new() });
            self.list.len() - 1
        });
        HookRef(index as u16, stem)
    }

    /// The hook that reads and writes a property whose syntax is C++.
    pub(super) fn add_for_property(
        &mut self,
        arena: &'a bumpalo::Bump,
        syntax: &PropertySyntax<'a>,
        argument: DirectiveArgument<'a>,
    ) -> HookRef<'a> {
        // The suffix keeps it apart from a `custom<>` of the same name.
        let hook = self.add(arena, &format!("{}Syntax", syntax.name), vec![argument]);
        self.list[usize::from(hook.0)].cpp = syntax.cpp.to_vec();
        hook
    }
}
