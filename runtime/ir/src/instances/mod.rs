//! Makes instances of an op, type or attribute from its table alone, to test hooks and formats with.
//!
//! A [`Recipe`] settles every choice, so it gives the same instance each time. A [`Generator`] draws
//! an [`Instance`] that keeps to what the table says of each part. Only the verifier knows the rest,
//! so a [`Search`] learns from its verdicts which recipes to try next.
//!
//! An instance stands among ops of the unregistered dialect `any`, which define its operands and use
//! its results. The symbols that it refers to need not exist.

mod menus;
mod op;
mod recipe;
mod search;
mod signature;
mod text;
mod vocabulary;

use opsmith_spec::Presence;

use self::menus::Menus;
use self::recipe::Choices;
pub use self::recipe::Recipe;
pub use self::search::Search;
pub use self::text::Form;
use crate::base::{Diagnostic, Result};
use crate::context::Context;
use crate::declared::{create_attr, create_type, infer_from_inputs};
use crate::dialect::{Dialect, OpDef, ParamDef};
use crate::graph::{Ir, OpId};
use crate::interned::{Attr, AttrId, TypeAttr};
use crate::text::{PrintOptions, has_own_syntax};

/// What to make instances of.
#[derive(Clone, Copy)]
pub enum Subject {
    /// A type.
    Type(&'static ParamDef),
    /// An attribute.
    Attr(&'static ParamDef),
    /// An op.
    Op(&'static OpDef),
}

impl Subject {
    /// All that a dialect defines: its types, its attributes, and then its ops.
    pub fn all_of(dialect: &Dialect) -> impl Iterator<Item = Self> {
        let types = dialect.types.iter().map(|&def| Self::Type(def));
        let attrs = dialect.attrs.iter().map(|&def| Self::Attr(def));
        types.chain(attrs).chain(dialect.ops.iter().map(|&def| Self::Op(def)))
    }

    /// Its full name, with the sigil of a type or attribute.
    pub fn name(self) -> String {
        match self {
            Self::Type(def) => format!("!{}", def.name()),
            Self::Attr(def) => format!("#{}", def.name()),
            Self::Op(def) => def.name().to_owned(),
        }
    }
}

/// Draws instances of one subject.
pub struct Generator<'c> {
    subject: Subject,
    menus: Menus<'c>,
}

/// A file with one use of a subject.
pub struct Instance<'c> {
    /// The IR.
    pub ir: Ir<'c>,
    /// The op at the top of the file.
    pub top: OpId,
    /// The instance of an op, or the op that has a type or attribute as its `value`.
    pub op: OpId,
    /// What makes this instance again, and lists every choice that went into it.
    pub recipe: Recipe,
    subject: Subject,
    /// The parameters of a type or attribute.
    params: Vec<Option<AttrId>>,
    /// The op, or the outermost of the parents that it needs.
    outermost: OpId,
}

impl<'c> Generator<'c> {
    /// The context must have the subject's dialect, and allow unregistered ones.
    pub fn new(context: &'c Context, subject: Subject) -> Self {
        debug_assert!(context.allows_unregistered_dialects());
        Self { subject, menus: Menus::new(context, subject) }
    }

    /// Makes the instance of a recipe, unless there is no value for some part of it. This runs no
    /// hook of the subject itself.
    pub fn draw(&mut self, recipe: &Recipe) -> Option<Instance<'c>> {
        let mut choices = Choices::new(recipe);
        let mut params = Vec::new();
        let file = match self.subject {
            Subject::Op(def) => op::file_with(def, &mut self.menus, &mut choices)?,
            Subject::Type(def) | Subject::Attr(def) => {
                params = self.menus.draw_attrs(def.name(), def.spec.params, &mut choices)?;
                op::plain_file(self.menus.context)
            }
        };
        let op::File { ir, top, outermost, op } = file;
        Some(Instance {
            ir,
            top,
            op,
            recipe: choices.finish(),
            subject: self.subject,
            params,
            outermost,
        })
    }
}

impl Instance<'_> {
    /// Fills in what only hooks know, and verifies the instance. Call it once.
    pub fn complete(&mut self) -> Result {
        let context = self.ir.context();
        let value = match self.subject {
            // The parser keeps such a one as text, and never makes it of parameters.
            Subject::Type(def) | Subject::Attr(def) if !has_own_syntax(context, def) => {
                return Err(Diagnostic::error("its syntax needs a hook that is not there"));
            }
            Subject::Type(def) => {
                TypeAttr::get(context, create_type(context, def, &self.params)?).id()
            }
            Subject::Attr(def) => create_attr(context, def, &self.params)?.id(),
            Subject::Op(_) => {
                let ops: Vec<_> = self.ir.op(self.outermost).walk().map(|op| op.id()).collect();
                for op in ops {
                    self.infer_results(op)?;
                    self.give_successors_arguments(op);
                }
                return self.ir.op(self.outermost).verify();
            }
        };
        self.ir.set_attr(self.op, "value", value);
        Ok(())
    }

    fn infer_results(&mut self, op: OpId) -> Result {
        let view = self.ir.op(op);
        if view.def().is_none_or(|def| def.infer_types.is_none()) {
            return Ok(());
        }
        let (results, types) = (view.results().ids().to_vec(), infer_from_inputs(view)?);
        if results.len() != types.len() {
            return Err(Diagnostic::error("it has another number of results than is inferred"));
        }
        for (result, ty) in results.into_iter().zip(types) {
            self.ir.set_type(result, ty);
        }
        Ok(())
    }

    fn give_successors_arguments(&mut self, op: OpId) {
        let (view, mut arguments) = (self.ir.op(op), Vec::new());
        for (index, block) in view.successors().enumerate() {
            let types = view.successor_operands(index).into_iter().flat_map(|it| it.types());
            arguments.extend(types.map(|ty| (block.id(), ty.id())));
        }
        let location = view.location();
        for (block, ty) in arguments {
            self.ir.add_argument(block, ty, location);
        }
    }

    /// The instance in the generic form, which needs no hook of the subject.
    pub fn to_generic_text(&self) -> String {
        let context = self.ir.context();
        let (sigil, def) = match self.subject {
            Subject::Op(_) => {
                let options = PrintOptions::default().generic(true).local_scope(true);
                return self.ir.op(self.top).to_text(options);
            }
            Subject::Type(def) => ("!", def),
            Subject::Attr(def) => ("#", def),
        };
        let (dialect, mnemonic) = def.name().split_once('.').unwrap_or_default();
        let mut entries = Vec::new();
        for (spec, &value) in def.spec.params.iter().zip(&self.params) {
            let value: Option<Attr<'_>> = value.map(|id| context.attr(id));
            entries.extend(value.map(|value| format!("{} = {value}", spec.name)));
        }
        format!("{sigil}{dialect}<\"{mnemonic}\"{{{}}}>", entries.join(", "))
    }
}

/// Whether an attribute or a parameter may be left out when its owner is made.
fn may_be_left_out(spec: &opsmith_spec::AttrSpec<'_>) -> bool {
    spec.presence != Presence::Required || spec.storage == opsmith_spec::Storage::Unit
}
