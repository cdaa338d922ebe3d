//! Which fields and classes a record has. Records that agree on that share one shape.

use rustc_hash::FxHashMap;

use super::{Origin, RecordId, Symbol, Ty};

#[derive(Clone, Copy)]
pub(crate) struct FieldDecl {
    pub name: Symbol,
    pub ty: Ty,
    /// The name in the first declaration.
    pub origin: Origin,
    /// Declared with the `field` keyword, which lets it stay unresolved.
    pub may_stay_open: bool,
}

#[derive(Clone, Default)]
pub(crate) struct Shape {
    fields: Vec<FieldDecl>,
    indices: FxHashMap<Symbol, u32>,
    /// Every superclass, each after its own.
    pub classes: Vec<RecordId>,
    /// The direct superclasses.
    pub parents: Vec<RecordId>,
    /// An error kept a parent or a field out, so finding one missing is no news.
    pub incomplete: bool,
}

impl Shape {
    pub fn fields(&self) -> &[FieldDecl] {
        &self.fields
    }

    pub fn index_of(&self, name: Symbol) -> Option<usize> {
        self.indices.get(&name).map(|&index| index as usize)
    }

    pub fn field(&self, name: Symbol) -> Option<FieldDecl> {
        self.index_of(name).map(|index| self.fields[index])
    }

    pub fn is_a(&self, class: RecordId) -> bool {
        self.classes.contains(&class)
    }

    /// Roughly the memory in use.
    pub fn bytes(&self) -> usize {
        size_of::<Shape>() + 2 * size_of_val(&*self.fields) + size_of_val(&*self.classes)
    }

    /// Adds a field. A name that is here already keeps its place and its type.
    pub fn declare(&mut self, field: FieldDecl) {
        self.indices.entry(field.name).or_insert_with(|| {
            self.fields.push(field);
            self.fields.len() as u32 - 1
        });
    }

    /// Adds the fields and classes of one more parent.
    pub fn inherit(&mut self, parent: &Shape) {
        parent.fields.iter().for_each(|&field| self.declare(field));
        self.classes.extend(&parent.classes);
        self.parents.extend(&parent.parents);
        self.incomplete |= parent.incomplete;
    }
}
