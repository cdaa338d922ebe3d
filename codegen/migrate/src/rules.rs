//! The deprecations that can be migrated.

/// One deprecation, and its replacement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rule(pub(crate) Action);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    /// Code fields give way to a flag, and to one method for each.
    Flag { flag: &'static str, fields: &'static [CodeField] },
    /// A class or a def has a new name.
    Rename { old: &'static str, new: &'static str },
}

/// A code field, and the C++ method that takes its place.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct CodeField {
    pub name: &'static str,
    pub method: &'static str,
    pub returns: &'static str,
    /// The type and the name of each parameter.
    pub parameters: &'static [(&'static str, &'static str)],
    pub is_static: bool,
}

pub(crate) const VERIFIER: CodeField = CodeField {
    name: "verifier",
    method: "verify",
    returns: "LogicalResult",
    parameters: &[],
    is_static: false,
};

const PARSER: CodeField = CodeField {
    name: "parser",
    method: "parse",
    returns: "ParseResult",
    parameters: &[("OpAsmParser", "parser"), ("OperationState", "result")],
    is_static: true,
};

const PRINTER: CodeField = CodeField {
    name: "printer",
    method: "print",
    returns: "void",
    parameters: &[("OpAsmPrinter", "p")],
    is_static: false,
};

/// The field that makes MLIR ignore `parser` and `printer`.
pub(crate) const ASSEMBLY_FORMAT: &str = "assemblyFormat";

const fn rename(old: &'static str, new: &'static str) -> Rule {
    Rule(Action::Rename { old, new })
}

impl Rule {
    /// `verifier` becomes `hasVerifier`.
    pub const DEFAULT: Rule = Rule(Action::Flag { flag: "hasVerifier", fields: &[VERIFIER] });

    /// Every rule.
    pub const ALL: &[Rule] = &[
        Rule::DEFAULT,
        Rule(Action::Flag { flag: "hasCustomAssemblyFormat", fields: &[PARSER, PRINTER] }),
        rename("NoSideEffect", "Pure"),
        rename("RecursiveSideEffects", "RecursiveMemoryEffects"),
        rename("Confined", "ConfinedAttr"),
        rename("OpTrait", "Trait"),
    ];

    /// The deprecated names that it replaces. Any of them names the rule.
    pub fn names(self) -> Vec<&'static str> {
        match self.0 {
            Action::Flag { fields, .. } => fields.iter().map(|field| field.name).collect(),
            Action::Rename { old, .. } => vec![old],
        }
    }

    /// What it does, in a line.
    pub fn description(self) -> String {
        match self.0 {
            Action::Flag { flag, fields } => {
                let methods: Vec<_> =
                    fields.iter().map(|field| format!("`{}`", field.method)).collect();
                format!("sets `{flag}`, and moves the code into the op's {}", methods.join(" and "))
            }
            Action::Rename { new, .. } => format!("renames it to `{new}`"),
        }
    }

    /// Whether any rule needs to know where this field is set.
    pub(crate) fn concerns_field(name: &str) -> bool {
        let concerns = |rule: &Rule| match rule.0 {
            Action::Flag { flag, fields } => {
                flag == name || fields.iter().any(|field| field.name == name)
            }
            Action::Rename { .. } => false,
        };
        name == ASSEMBLY_FORMAT || Rule::ALL.iter().any(concerns)
    }

    pub(crate) fn renames(name: &str) -> bool {
        Rule::ALL.iter().any(|rule| matches!(rule.0, Action::Rename { old, .. } if old == name))
    }
}
