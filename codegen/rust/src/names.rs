//! Rust names for whatever an author named things.

use heck::{ToShoutySnakeCase, ToSnakeCase, ToUpperCamelCase};
use opsmith_ods::{Dialect, Extent, Kind, Pass, Patterns};
use opsmith_spec::Hook;
use proc_macro2::{Ident, Span};
use rustc_hash::{FxHashMap, FxHashSet};

const KEYWORDS: &[&str] = &[
    "abstract", "as", "async", "await", "become", "box", "break", "const", "continue", "do", "dyn",
    "else", "enum", "extern", "false", "final", "fn", "for", "gen", "if", "impl", "in", "let",
    "loop", "macro", "match", "mod", "move", "mut", "override", "priv", "pub", "ref", "return",
    "static", "struct", "trait", "true", "try", "type", "typeof", "unsafe", "unsized", "use",
    "virtual", "where", "while", "yield",
];

/// What generated code uses unqualified, or defines for every dialect.
const RESERVED_ITEMS: &[&str] = &[
    "Box", "Builder", "Clone", "DIALECT", "Id", "Into", "Ir", "None", "Ok", "Option", "Result",
    "Some", "ValueId", "Vec",
];

/// Hands out identifiers, no two alike.
#[derive(Default)]
pub(crate) struct NameScope {
    taken: FxHashSet<String>,
    /// How often each name has been asked for in vain.
    clashes: FxHashMap<String, usize>,
}

impl NameScope {
    pub(crate) fn reserving(names: &[&str]) -> Self {
        Self { taken: names.iter().map(|&name| name.to_owned()).collect(), ..Self::default() }
    }

    /// `wanted` as an identifier. If that is taken, it gets an underscore, or else a number.
    pub(crate) fn claim(&mut self, wanted: &str) -> Ident {
        let mut base = wanted.to_owned();
        base.retain(|c| c.is_ascii_alphanumeric() || c == '_');
        if !base.starts_with(|c: char| c.is_ascii_alphabetic()) {
            base.insert(0, '_');
        }
        let mut name = base.clone();
        while ["_", "self", "Self", "super", "crate"].contains(&&*name)
            || self.taken.contains(&name)
        {
            let count = self.clashes.entry(base.clone()).or_default();
            *count += 1;
            name = if *count == 1 { format!("{base}_") } else { format!("{base}_{count}") };
        }
        let ident = match KEYWORDS.contains(&&*name) {
            true => Ident::new_raw(&name, Span::call_site()),
            false => Ident::new(&name, Span::call_site()),
        };
        self.taken.insert(name);
        ident
    }

    pub(crate) fn function(&mut self, wanted: &str) -> Ident {
        self.claim(&wanted.to_snake_case())
    }

    pub(crate) fn constant(&mut self, wanted: &str) -> Ident {
        self.claim(&wanted.to_shouty_snake_case())
    }

    pub(crate) fn item(&mut self, wanted: &str) -> Ident {
        self.claim(&item_name(wanted))
    }
}

/// A name in camel case. One that already is, such as `AddIOp`, stays as it is.
pub(crate) fn item_name(wanted: &str) -> String {
    let camel = wanted.starts_with(|c: char| c.is_ascii_uppercase()) && !wanted.contains('_');
    if camel { wanted.to_owned() } else { wanted.to_upper_camel_case() }
}

/// The items of a dialect's module, each list in the order of the model's.
pub(crate) struct Names {
    pub(crate) ops: Vec<OpNames>,
    pub(crate) types: Vec<Ident>,
    pub(crate) attrs: Vec<Ident>,
    pub(crate) enums: Vec<Ident>,
    pub(crate) families: Vec<Ident>,
    /// Each trait, and the alias of its boxed object.
    pub(crate) interfaces: Vec<(Ident, Ident)>,
    pub(crate) directives: Vec<Ident>,
    /// For each directive that has several lists of arguments, the trait that serves for all.
    pub(crate) shared_directives: Vec<(String, Ident)>,
    pub(crate) functions: Vec<HookNames>,
    /// The type that the dialect's own hooks are implemented on.
    pub(crate) dialect: Ident,
    pub(crate) any_op: Ident,
    /// The place of each type and attribute in its list, by its name in IR text.
    pub(crate) def_indices: FxHashMap<(Kind, String), usize>,
    /// The place of each enum in its list, by the address of its table.
    pub(crate) enum_indices: FxHashMap<usize, usize>,
}

/// A function that is code, and the trait that it is in if it is a hook.
pub(crate) struct HookNames {
    pub(crate) function: Ident,
    pub(crate) hook: Ident,
}

/// The items that go with a file's rewrite rules, each list in the order of the model's.
pub(crate) struct RuleNames {
    /// The type that their hooks are implemented on.
    pub(crate) marker: Ident,
    pub(crate) functions: Vec<HookNames>,
    pub(crate) actions: Vec<HookNames>,
}

impl RuleNames {
    pub(crate) fn new(patterns: &Patterns<'_>, dialect: Option<&Names>) -> Self {
        let mut items = NameScope::default();
        items.taken.extend(dialect.into_iter().flat_map(Names::all).map(Ident::to_string));
        let marker = items.claim("RuleHooks");
        let mut functions = NameScope::default();
        let [functions, actions] = [&patterns.functions, &patterns.actions].map(|list| {
            let names = list.iter().map(|coded| HookNames {
                function: functions.function(coded.name),
                hook: items.claim(&format!("{}RuleHook", item_name(coded.name))),
            });
            names.collect()
        });
        Self { marker, functions, actions }
    }

    /// Those that a hook may mention.
    pub(crate) fn all(&self) -> impl Iterator<Item = &Ident> {
        self.functions.iter().chain(&self.actions).map(|names| &names.hook).chain([&self.marker])
    }
}

pub(crate) struct PassNames {
    pub(crate) pass: Ident,
    pub(crate) options: Ident,
    pub(crate) statistics: Ident,
}

impl PassNames {
    pub(crate) fn all(passes: &[Pass<'_>], dialect: Option<&Names>) -> Vec<Self> {
        let mut items = NameScope::reserving(&[RESERVED_ITEMS, &["Default", "String"]].concat());
        items.taken.extend(dialect.into_iter().flat_map(Names::all).map(Ident::to_string));
        let own: Vec<_> =
            passes.iter().map(|it| items.claim(&it.class.to_upper_camel_case())).collect();
        let names = own.into_iter().map(|pass| Self {
            options: items.claim(&format!("{pass}Options")),
            statistics: items.claim(&format!("{pass}Statistics")),
            pass,
        });
        names.collect()
    }
}

pub(crate) struct OpNames {
    pub(crate) view: Ident,
    /// The view without results, for an op that infers them by a hook.
    pub(crate) inputs: Option<Ident>,
    pub(crate) builder: Ident,
}

impl Names {
    /// Those that a hook may mention.
    pub(crate) fn all(&self) -> impl Iterator<Item = &Ident> {
        let ops = self.ops.iter().flat_map(|op| op.inputs.iter().chain([&op.view]));
        let interfaces = self.interfaces.iter().flat_map(|(name, object)| [name, object]);
        let traits = interfaces.chain(self.functions.iter().map(|names| &names.hook));
        let traits = traits.chain(self.shared_directives.iter().map(|(_, name)| name));
        let lists = [&self.types, &self.attrs, &self.enums, &self.families, &self.directives];
        ops.chain(traits).chain(lists.into_iter().flatten()).chain([&self.dialect, &self.any_op])
    }

    /// What an author named comes first, so that only derived names give way.
    pub(crate) fn new(dialect: &Dialect<'_>) -> Self {
        let mut scope = NameScope::reserving(RESERVED_ITEMS);
        let mut items = |names: &mut dyn Iterator<Item = &str>| -> Vec<Ident> {
            names.map(|name| scope.item(name)).collect()
        };
        let views = items(&mut dialect.ops.iter().map(|op| op.class));
        let types = items(&mut dialect.types.iter().map(|def| def.spec.class));
        let attrs = items(&mut dialect.attrs.iter().map(|def| def.spec.class));
        let enums = items(&mut dialect.enums.iter().map(|values| values.class));
        let traits = items(&mut dialect.interfaces.iter().map(|interface| interface.name));
        let families = items(&mut dialect.families.iter().map(|family| family.class));

        let camel = dialect.name.to_upper_camel_case();
        let mut derived = |name: String| scope.claim(&name);
        let mut function_scope = NameScope::default();
        Self {
            dialect: derived(format!("{camel}Dialect")),
            any_op: derived(format!("Any{camel}Op")),
            ops: std::iter::zip(views, &dialect.ops)
                .map(|(view, op)| OpNames {
                    inputs: if op.own_hooks().any(|hook| hook == Hook::InferTypes) {
                        Some(derived(format!("{view}Inputs")))
                    } else {
                        None
                    },
                    builder: derived(format!("{view}Builder")),
                    view,
                })
                .collect(),
            interfaces: traits
                .into_iter()
                .map(|name| (name.clone(), derived(format!("Any{name}"))))
                .collect(),
            directives: (dialect.directives.iter())
                .map(|directive| derived(format!("{}Directive", item_name(directive.name))))
                .collect(),
            functions: (dialect.functions.iter())
                .map(|f| match f.extent {
                    // Named apart, so that no leaf takes the name that a whole has had.
                    Extent::Leaf(_) => HookNames {
                        function: NameScope::default().function(f.name),
                        hook: derived(format!("{}Leaf", item_name(f.name))),
                    },
                    _ => HookNames {
                        function: function_scope.function(f.name),
                        hook: derived(format!("{}Hook", item_name(f.name))),
                    },
                })
                .collect(),
            shared_directives: (dialect.shared_directives().into_iter())
                .map(|stem| (stem.to_owned(), derived(format!("Any{}Directive", item_name(stem)))))
                .collect(),
            def_indices: [(Kind::Type, &dialect.types), (Kind::Attr, &dialect.attrs)]
                .into_iter()
                .flat_map(|(kind, defs)| {
                    defs.iter().map(move |def| (kind, def.spec.name.to_owned())).zip(0..)
                })
                .collect(),
            enum_indices: dialect
                .enums
                .iter()
                .map(|it| std::ptr::from_ref(it.spec).addr())
                .zip(0..)
                .collect(),
            types,
            attrs,
            enums,
            families,
        }
    }
}
