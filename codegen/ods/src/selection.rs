//! Hooks that a user names, to leave them out or to ask for their stubs.

use opsmith_spec::{AttrSpec, Class, Element, Hook};
use opsmith_tablegen::Diagnostic;

use crate::model::{Body, CodedFunction, Def, Dialect, Directive, Extent, Family, Kind};

/// Some hooks, each as `coverage` names it: `Fold`, `toy.add:Fold`, `SliceRanges`, or else `all`.
#[derive(Clone, Debug, Default)]
pub struct HookSelection(Vec<String>);

impl HookSelection {
    /// The name that stands for all the C++ of a file's rewrite rules.
    pub const RULES: &'static str = "RuleHooks";

    /// Adds a name.
    pub fn push(&mut self, name: String) {
        self.0.push(name);
    }

    /// Whether it names nothing.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether it has a hook that belongs to no op, type or attribute.
    pub fn has(&self, hook: &str) -> bool {
        self.0.iter().any(|name| name == "all" || name == hook)
    }

    /// Whether it has a hook of an op, type or attribute, which goes by its name in IR text.
    pub fn has_own(&self, owner: &str, hook: &str) -> bool {
        self.has(hook) || self.0.iter().any(|name| name.split_once(':') == Some((owner, hook)))
    }

    /// Whether it has the hooks of a family.
    pub fn has_family(&self, family: &Family<'_>) -> bool {
        self.has(family.name) || self.has(family.class)
    }

    /// Whether it has a directive.
    pub fn has_directive(&self, directive: &Directive<'_>) -> bool {
        self.has(directive.stem)
    }

    /// Whether it has a function that stands in for C++.
    pub fn has_function(&self, function: &CodedFunction<'_>) -> bool {
        matches!(function.body, Body::Cpp(_)) && self.has(function.name)
    }

    /// Refuses a name that is none of the dialect's hooks.
    pub fn check(&self, dialect: &Dialect<'_>) -> Result<(), Diagnostic> {
        if self.is_empty() {
            return Ok(());
        }
        let known = dialect.hook_names();
        match self.0.iter().find(|name| !known.contains(name)) {
            Some(name) => {
                Err(Diagnostic::unlocated(format!("`{}` has no hook `{name}`", dialect.name))
                    .did_you_mean(name, known.iter().map(String::as_str))
                    .note("`opsmith coverage` lists the hooks"))
            }
            None => Ok(()),
        }
    }
}

impl Def<'_> {
    /// The name of the trait for one of its hooks. `kind` is `Type` or `Attr`.
    pub fn hook_name(hook: Hook, kind: Kind) -> &'static str {
        match (hook, kind) {
            (Hook::CustomSyntax, Kind::Type) => "TypeSyntax",
            (Hook::CustomSyntax, _) => "AttrSyntax",
            _ => hook.name(),
        }
    }
}

impl<'a> Dialect<'a> {
    /// Its types, and then its attributes.
    pub fn defs(&self) -> impl Iterator<Item = (Kind, &Def<'a>)> {
        let types = self.types.iter().map(|def| (Kind::Type, def));
        types.chain(self.attrs.iter().map(|def| (Kind::Attr, def)))
    }

    /// The hooks of the dialect itself.
    pub fn own_hooks(&self) -> Vec<&'static str> {
        let constants = self.materializes_constants.then_some("MaterializeConstant");
        constants
            .into_iter()
            .chain(self.verifies_attributes.then_some("VerifyAttributes"))
            .chain((self.bytecode_version > 0).then_some("Upgrade"))
            .collect()
    }

    /// The names of the directives that need a hook for several lists of arguments.
    pub fn shared_directives(&self) -> Vec<&'a str> {
        let stems = self.directives.iter().filter(|it| it.ready.is_none()).map(|it| it.stem);
        let stems: Vec<_> = stems.collect();
        let seconds = (0..stems.len())
            .filter(|&at| stems[..at].iter().filter(|&&stem| stem == stems[at]).count() == 1);
        seconds.map(|at| stems[at]).collect()
    }

    /// Whether a type or attribute may be kept as text, since a hook of its syntax is left out.
    pub fn may_keep_as_text(&self, kind: Kind, def: &Def<'_>) -> bool {
        let is_unbounded_text = |param: &AttrSpec<'_>| {
            let (kind, name) = match param.storage.item_class() {
                Some(Class::DialectAttr(name)) => (Kind::Attr, name),
                Some(Class::DialectType(name)) => (Kind::Type, name),
                _ => return false,
            };
            let inner = self.defs().find(|it| it.0 == kind && it.1.spec.name == name);
            inner.is_some_and(|(_, it)| !it.spec.is_bracketed() && self.lacks_syntax(kind, it))
        };
        self.lacks_syntax(kind, def) || def.spec.params.iter().any(is_unbounded_text)
    }

    fn lacks_syntax(&self, kind: Kind, def: &Def<'_>) -> bool {
        let is_left_out = |element: &Element<'_>| {
            let Element::Custom(hook, _) = *element else { return false };
            let directive = &self.directives[usize::from(hook.0)];
            directive.ready.is_none() && self.left_out.has_directive(directive)
        };
        let syntax = Def::hook_name(Hook::CustomSyntax, kind);
        def.spec.hooks.contains(&Hook::CustomSyntax) && self.left_out.has_own(def.spec.name, syntax)
            || Element::any(def.spec.format, &is_left_out)
    }

    fn hook_names(&self) -> Vec<String> {
        let mut own = Vec::new();
        for op in &self.ops {
            own.extend(op.spec.hooks.iter().map(|hook| (op.spec.name, hook.name())));
        }
        for (kind, def) in self.defs() {
            own.extend(def.spec.hooks.iter().map(|&it| (def.spec.name, Def::hook_name(it, kind))));
        }
        let mut names = vec!["all", HookSelection::RULES];
        names.extend(own.iter().map(|&(_, hook)| hook));
        names.extend(self.families.iter().flat_map(|family| [family.name, family.class]));
        names.extend(self.directives.iter().map(|directive| directive.stem));
        let functions = self.functions.iter().filter(|it| it.extent != Extent::Superseded);
        names.extend(functions.map(|function| function.name));
        names.extend(self.own_hooks());
        let qualified = own.iter().map(|(owner, hook)| format!("{owner}:{hook}"));
        names.into_iter().map(str::to_owned).chain(qualified).collect()
    }
}
