//! Tells which ops, types and attributes are sure to read back from the text of their formats.
//!
//! This is asked of all that is printed, so it is quick. The printer rehearses the rest.

use std::sync::OnceLock;

use opsmith_spec::readback::{Definitions, Proof, Token};
use opsmith_spec::{DefSpec, Element, Storage, Trait};

use super::{FormatFacts, has_own_syntax, index_list};
use crate::context::Context;
use crate::declared::infers_own_results;
use crate::declared::storage::has_typed_string;
use crate::dialect::{OpDef, ParamDef};
use crate::graph::Op;
use crate::text::function::has_idle_attrs;

/// The proof for an op's format, and which of its conditions an op of that kind may fail.
#[derive(Default)]
pub(crate) struct Readback {
    proof: Proof<'static>,
    /// The attributes whose strings are written for the parser to read with no type.
    strings: Vec<usize>,
    /// Its types are inferred to be equal, but are valid if they are only compatible.
    has_loose_types: bool,
    /// A hook gives the result types, and may accept others too.
    has_inferring_hook: bool,
    has_regions: bool,
    has_index_lists: bool,
    is_function: bool,
    /// The format may take the start of another op, or a location, or the end of a block.
    is_open_ended: bool,
}

/// The proof for the format of a type or attribute, once it has been asked for.
#[derive(Default)]
pub(crate) struct DefProof(OnceLock<Proof<'static>>);

impl Definitions<'static> for Context {
    fn type_spec(&self, name: &str) -> Option<DefSpec<'static>> {
        self.type_def(name).filter(|def| has_own_syntax(self, def)).map(|def| def.spec)
    }

    fn attr_spec(&self, name: &str) -> Option<DefSpec<'static>> {
        self.attr_def(name).filter(|def| has_own_syntax(self, def)).map(|def| def.spec)
    }
}

impl Readback {
    /// That of an op with a custom form.
    #[inline]
    pub(crate) fn of(op: Op<'_>) -> &Self {
        let facts = op.info().format_facts(op.context());
        facts.readback.get_or_init(|| match op.def() {
            Some(def) if def.custom_syntax.is_some() => Self::of_hook(def),
            Some(def) => Self::of_format(op.context(), def, facts),
            None => Self::default(),
        })
    }

    /// Hand-written syntax is trusted, but for what it cannot see: an accessor gives a string
    /// without its type, and `Printer::function` does not tell what it leaves out.
    fn of_hook(def: &OpDef) -> Self {
        Self {
            strings: (0..def.spec.attrs.len())
                .filter(|&it| holds_strings(def.spec.attrs[it].storage))
                .collect(),
            is_function: def.spec.traits.contains(&Trait::FunctionOpInterface),
            ..Self::default()
        }
    }

    fn of_format(context: &Context, def: &OpDef, facts: &FormatFacts) -> Self {
        let spec = &def.spec;
        let proof = Proof::of_op(spec, context);
        let is_string =
            |&slot: &usize| facts.is_written[slot] && holds_strings(spec.attrs[slot].storage);
        let followers =
            [Token::Value, Token::String, Token::Word, Token::Block, Token::Literal("}")];
        let infers = spec.format.is_some_and(|format| !format.inferred.is_empty());
        Self {
            strings: (0..spec.attrs.len()).filter(is_string).collect(),
            has_loose_types: infers && spec.traits.contains(&Trait::SameOperandsAndResultType),
            has_inferring_hook: !facts.has_result_types && def.infer_types.is_some(),
            has_regions: !spec.regions.is_empty(),
            has_index_lists: has_element(def, &|it| index_list::arguments(it).is_some()),
            is_function: false,
            is_open_ended: followers.into_iter().any(|token| proof.may_take(token)),
            proof,
        }
    }

    /// Whether the text of `op` reads back, if nothing follows it.
    #[inline]
    pub(crate) fn is_sure(&self, op: Op<'_>) -> bool {
        let is_typed = |&slot: &usize| {
            op.slot(slot)
                .is_some_and(|it| has_typed_string(op.info().declared_attrs()[slot].storage, it))
        };
        self.proof.doubts.is_empty()
            && !self.strings.iter().any(is_typed)
            && (!self.has_loose_types || has_one_type(op))
            && (!self.has_inferring_hook || infers_own_results(op))
            && (!self.has_regions || has_plain_regions(op))
            && (!self.has_index_lists || has_whole_index_lists(op))
            && !(self.is_function && has_idle_attrs(op))
    }

    #[inline]
    pub(crate) fn is_open_ended(&self) -> bool {
        self.is_open_ended
    }

    /// Whether the format may take this token from the text after it.
    pub(crate) fn may_take(&self, token: Token<'_>) -> bool {
        self.proof.may_take(token)
    }
}

impl DefProof {
    pub(crate) fn get(&self, context: &Context, def: &ParamDef) -> &Proof<'static> {
        self.0.get_or_init(|| Proof::of_def(&def.spec, context))
    }
}

/// Whether [`has_typed_string`] can be true of this storage.
fn holds_strings(storage: Storage<'_>) -> bool {
    match storage {
        Storage::String | Storage::SymbolName => true,
        Storage::Array(&item) => holds_strings(item),
        _ => false,
    }
}

#[inline]
fn has_one_type(op: Op<'_>) -> bool {
    let mut types = op.operands().types().chain(op.results().types());
    types.next().is_none_or(|first| types.all(|ty| ty == first))
}

fn has_element(def: &OpDef, test: &dyn Fn(&Element<'static>) -> bool) -> bool {
    def.spec.format.is_some_and(|format| Element::any(format.elements, test))
}

fn has_whole_index_lists(op: Op<'_>) -> bool {
    let is_broken = |element: &Element<'_>| {
        index_list::arguments(element).is_some_and(|it| !index_list::is_whole(op, it))
    };
    !op.def().is_some_and(|def| has_element(def, &is_broken))
}

/// `{}` stands for no block, for an empty one, and for one with an implicit terminator.
fn has_plain_regions(op: Op<'_>) -> bool {
    op.regions().all(|region| region.entry().and_then(|entry| entry.first_op()).is_some())
}
