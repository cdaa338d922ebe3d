//! For each constraint, the types or attributes that satisfy it, the simplest first.

use std::rc::Rc;

use opsmith_spec::{
    AttrSpec, Class, Constant, Constraint, EnumSpec, EnumStyle, Expr, Scalar, Storage, Trait,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::recipe::{Choices, Recipe};
use super::vocabulary::Vocabulary;
use super::{Subject, may_be_left_out};
use crate::base::Int;
use crate::context::Context;
use crate::declared::eval::{EvalScope, mentions};
use crate::declared::storage::{default_of, fits, number_attr, scalar_type};
use crate::declared::{Dynamic, create_attr, create_type, enums, store};
use crate::dialect::ParamDef;
use crate::interned::{
    ArrayAttr, Attr, AttrId, DenseArrayAttr, FloatAttr, IntegerAttr, ShapedType, StringAttr, Type,
    TypeAttr, TypeId,
};
use crate::text::has_own_syntax;

/// How many recipes are tried of a type or attribute that is a part of the subject.
const PART_TRIALS: u64 = 16;

/// What a type may have in common with a model.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Likeness {
    Everything,
    Element,
    Shape,
    Nothing,
}

impl Likeness {
    pub(super) const ALL: [Self; 4] = [Self::Everything, Self::Element, Self::Shape, Self::Nothing];

    fn holds<'c>(self, ty: Type<'c>, model: Type<'c>) -> bool {
        let shape = |ty: Type<'c>| ty.cast::<ShapedType>().map(ShapedType::shape);
        match self {
            Self::Everything => ty == model,
            Self::Element => ty.scalar_type() == model.scalar_type(),
            Self::Shape => shape(ty) == shape(model),
            Self::Nothing => true,
        }
    }
}

pub(super) struct Menus<'c> {
    pub(super) context: &'c Context,
    vocabulary: Vocabulary<'c>,
    types: FxHashMap<*const Constraint<'static>, Rc<[Type<'c>]>>,
    alike: FxHashMap<(*const Constraint<'static>, TypeId, Likeness), Rc<[Type<'c>]>>,
    attrs: FxHashMap<*const AttrSpec<'static>, Rc<[Attr<'c>]>>,
    /// The instances of dialects' types and attributes, with types as `TypeAttr`s. The entry of one
    /// that is being made is empty, since it may hold its own kind.
    instances: FxHashMap<*const ParamDef, Vec<Attr<'c>>>,
    /// What is tried wherever any type or attribute will do.
    own: Vec<Subject>,
}

impl<'c> Menus<'c> {
    pub(super) fn new(context: &'c Context, subject: Subject) -> Self {
        let mut tests = Vec::new();
        let (name, attrs) = match subject {
            Subject::Type(def) | Subject::Attr(def) => (def.name(), def.spec.params),
            Subject::Op(def) => {
                let values = def.spec.operands.iter().chain(def.spec.results);
                tests.extend(values.map(|group| group.constraint.test));
                for declared in def.spec.traits {
                    if let Trait::Rule(rule) = declared {
                        tests.push(rule.test);
                    }
                }
                (def.name(), def.spec.attrs)
            }
        };
        tests.extend(attrs.iter().map(|attr| attr.constraint.test));

        let mut menus = Self {
            context,
            vocabulary: Vocabulary::new(context, &tests),
            types: FxHashMap::default(),
            alike: FxHashMap::default(),
            attrs: FxHashMap::default(),
            instances: FxHashMap::default(),
            own: Vec::new(),
        };
        match (subject, context.dialect_of(name)) {
            (Subject::Op(_), Some(registered)) => {
                menus.own.extend(Subject::all_of(registered.dialect))
            }
            // A fault in one of its hooks is to show in the instance, not while its parts are made.
            (Subject::Type(def) | Subject::Attr(def), _) => {
                _ = menus.instances.insert(def, Vec::new())
            }
            (Subject::Op(_), None) => {}
        }
        menus
    }

    /// A hook that the dialect lacks lets everything through, as it does in the verifier.
    fn scope(&self, owner: &'static str) -> EvalScope<'c, 'c> {
        EvalScope {
            context: self.context,
            dialect: self.context.dialect_of(owner),
            owner,
            parts: &(),
        }
    }

    /// Whether a type satisfies a constraint of `owner`. One that asks about the op has to wait
    /// until there is one.
    pub(super) fn accepts(
        &self,
        owner: &'static str,
        constraint: &Constraint<'static>,
        ty: Type<'c>,
    ) -> bool {
        constraint.key.is_none() || self.scope(owner).accepts(constraint, ty)
    }

    pub(super) fn types(
        &mut self,
        owner: &'static str,
        constraint: &'static Constraint<'static>,
    ) -> Rc<[Type<'c>]> {
        if let Some(menu) = self.types.get(&std::ptr::from_ref(constraint)) {
            return Rc::clone(menu);
        }
        let mut types = self.all_types(&constraint.test, None);
        types.retain(|&ty| self.accepts(owner, constraint, ty));
        Rc::clone(self.types.entry(constraint).or_insert(types.into()))
    }

    /// Those of [`types`](Self::types) that are like a model, if there is one.
    pub(super) fn types_like(
        &mut self,
        owner: &'static str,
        constraint: &'static Constraint<'static>,
        model: Option<Type<'c>>,
        likeness: Likeness,
    ) -> Rc<[Type<'c>]> {
        let menu = self.types(owner, constraint);
        let Some(model) = model else { return menu };
        let find = || menu.iter().copied().filter(|&ty| likeness.holds(ty, model)).collect();
        Rc::clone(self.alike.entry((constraint, model.id(), likeness)).or_insert_with(find))
    }

    /// A value for each attribute or parameter of `owner`.
    pub(super) fn draw_attrs(
        &mut self,
        owner: &'static str,
        specs: &'static [AttrSpec<'static>],
        choices: &mut Choices<'_>,
    ) -> Option<Vec<Option<AttrId>>> {
        let mut values = Vec::new();
        for spec in specs {
            let menu = self.attrs(owner, spec);
            let absent = usize::from(may_be_left_out(spec));
            let count = menu.len() + absent;
            choices.start_part();
            let index = match spec.storage {
                _ if count == 0 => return None,
                Storage::Enum(_) | Storage::EnumAttr(..) => choices.each_below(count),
                _ => choices.below(count),
            };
            values.push(index.checked_sub(absent).map(|index| menu[index].id()));
        }
        Some(values)
    }

    fn attrs(&mut self, owner: &'static str, spec: &'static AttrSpec<'static>) -> Rc<[Attr<'c>]> {
        if let Some(menu) = self.attrs.get(&std::ptr::from_ref(spec)) {
            return Rc::clone(menu);
        }
        let mut values = Vec::from_iter(default_of(self.context, spec));
        values.extend(self.values(spec.storage, &spec.constraint.test));
        let (scope, mut seen) = (self.scope(owner), FxHashSet::default());
        values.retain(|&value| {
            seen.insert(value.id())
                && fits(spec.storage, value)
                && (spec.constraint.key.is_none()
                    || scope.holds(spec.constraint, Dynamic::Attr(value)))
        });
        Rc::clone(self.attrs.entry(spec).or_insert(values.into()))
    }

    /// Attributes that may fit a storage, and may pass `test`.
    fn values(&mut self, storage: Storage<'static>, test: &Expr<'static>) -> Vec<Attr<'c>> {
        let context = self.context;
        let stored = |values: &mut dyn Iterator<Item = Constant<'static>>| -> Vec<_> {
            values.filter_map(|value| store(context, storage, value)).collect()
        };
        match storage {
            Storage::Unit | Storage::Bool => stored(&mut [0, 1].into_iter().map(Constant::Int)),
            Storage::Number(scalar) => self.numbers(scalar),
            Storage::String | Storage::SymbolName | Storage::SymbolRef => {
                let mut values =
                    stored(&mut self.vocabulary.strings.iter().map(|it| Constant::String(it)));
                values.push(*StringAttr::from_bytes(context, b"a", TypeId::I32));
                values
            }
            Storage::Enum(spec) | Storage::EnumAttr(_, spec) => {
                stored(&mut enum_values(spec).into_iter().map(|value| Constant::Int(value as i64)))
            }
            Storage::Type(class) => {
                let types = self.all_types(test, Some(class)).into_iter();
                types.map(|ty| *TypeAttr::get(context, ty)).collect()
            }
            Storage::Array(&item) => {
                let mut items = self.values(item, test);
                items.retain(|&value| fits(item, value));
                lists(&items).into_iter().map(|list| *ArrayAttr::get(context, list)).collect()
            }
            Storage::DenseArray(scalar) => {
                let Some(ty) = scalar_type(context, scalar) else { return Vec::new() };
                let bits: Vec<_> = self.numbers(scalar).into_iter().filter_map(bits_of).collect();
                let arrays = lists(&bits).into_iter();
                arrays
                    .filter_map(|list| Some(*DenseArrayAttr::from_bits(context, ty, list).ok()?))
                    .collect()
            }
            Storage::Attr(class) => {
                let mut values = self.vocabulary.attrs.clone();
                values.extend(self.dialect_instances(test, Some(class)));
                for ty in self.vocabulary.types.iter().filter(|ty| ty.is_number()) {
                    values.extend(
                        ty.storage_width().map(|width| number_attr(*ty, Int::new(width, 1))),
                    );
                }
                if class == Class::ArrayAttr {
                    values =
                        lists(&values).into_iter().map(|it| *ArrayAttr::get(context, it)).collect();
                }
                values
            }
        }
    }

    fn numbers(&self, scalar: Scalar<'static>) -> Vec<Attr<'c>> {
        let mut constants = Vec::new();
        for &number in &self.vocabulary.integers {
            // A bound in a constraint may be the first value that fails it.
            constants.extend([number, number.saturating_add(1)].map(Constant::Int));
        }
        let reals = [0.1, -1.5, f64::INFINITY, f64::NAN];
        constants.extend(reals.map(|real| Constant::Float(real.to_bits())));
        let mut seen = FxHashSet::default();
        let numbers =
            constants.into_iter().filter_map(|it| store(self.context, Storage::Number(scalar), it));
        numbers.filter(|number| seen.insert(number.id())).collect()
    }

    fn all_types(&mut self, test: &Expr<'static>, class: Option<Class<'static>>) -> Vec<Type<'c>> {
        let instances = self.dialect_instances(test, class).into_iter();
        let mut types = self.vocabulary.types.clone();
        // They come before the many containers, where a choice is likelier to reach them.
        types.splice(2..2, instances.filter_map(|it| Some(it.cast::<TypeAttr>()?.value())));
        types
    }

    /// Instances of what `test` or `class` names, and of the dialect's own types and attributes.
    fn dialect_instances(
        &mut self,
        test: &Expr<'static>,
        class: Option<Class<'static>>,
    ) -> Vec<Attr<'c>> {
        let mut classes = Vec::from_iter(class);
        mentions(test, &mut |part| {
            if let Expr::Is(_, class) = *part {
                classes.push(class);
            }
            false
        });
        let mut instances = Vec::new();
        for class in classes {
            let subject = match class {
                Class::DialectType(name) => self.context.type_def(name).map(Subject::Type),
                Class::DialectAttr(name) => self.context.attr_def(name).map(Subject::Attr),
                _ => None,
            };
            instances.extend(subject.into_iter().flat_map(|subject| self.instances_of(subject)));
        }
        for subject in self.own.clone() {
            instances.extend(self.instances_of(subject).into_iter().take(2));
        }
        instances
    }

    fn instances_of(&mut self, subject: Subject) -> Vec<Attr<'c>> {
        let (Subject::Type(def) | Subject::Attr(def)) = subject else { return Vec::new() };
        if let Some(known) = self.instances.get(&std::ptr::from_ref(def)) {
            return known.clone();
        }
        self.instances.insert(def, Vec::new());
        let (context, mut found) = (self.context, Vec::new());
        for recipe in [Recipe::default()].into_iter().chain((0..PART_TRIALS).map(Recipe::seeded)) {
            let Some(params) =
                self.draw_attrs(def.name(), def.spec.params, &mut Choices::new(&recipe))
            else {
                break;
            };
            let made = match subject {
                Subject::Type(_) => {
                    create_type(context, def, &params).map(|ty| *TypeAttr::get(context, ty))
                }
                _ => create_attr(context, def, &params),
            };
            if let Ok(made) = made
                && has_own_syntax(context, def)
                && !found.contains(&made)
            {
                found.push(made);
            }
        }
        self.instances.insert(def, found.clone());
        found
    }
}

/// Each case and, of flags, none, each two neighbours, and all.
fn enum_values(spec: &EnumSpec<'_>) -> Vec<u64> {
    let mut values: Vec<_> = spec.cases.iter().map(|&(_, value)| value).collect();
    if spec.style != EnumStyle::Choice {
        let pairs: Vec<_> = values.windows(2).map(|pair| pair[0] | pair[1]).collect();
        let all = values.iter().fold(0, |all, value| all | value);
        values.extend(pairs.into_iter().chain([0, all]));
    }
    debug_assert!(values.iter().all(|&value| enums::is_valid(spec, value)));
    values
}

fn bits_of(number: Attr<'_>) -> Option<Int> {
    match number.cast::<FloatAttr>() {
        Some(float) => Some(Int::from_unsigned(float.ty().width(), float.value().to_bits())),
        None => Some(number.cast::<IntegerAttr>()?.value().clone()),
    }
}

/// The empty list, short ones of one item or of neighbours, and a long one.
fn lists<T: Clone>(items: &[T]) -> Vec<Vec<T>> {
    const MAX_ITEMS: usize = 64;
    let items = &items[..items.len().min(MAX_ITEMS)];
    let mut lists = vec![Vec::new()];
    for length in 1..=4 {
        lists.extend(items.iter().map(|item| vec![item.clone(); length]));
        if length > 1 {
            lists.extend(items.windows(length).map(<[T]>::to_vec));
            lists
                .extend(items.windows(length).take(2).map(|it| it.iter().rev().cloned().collect()));
        }
    }
    lists.push(items.iter().cycle().take(20).cloned().collect());
    lists
}
