//! Makes the anonymous defs of `Class<...>`, once for each set of arguments.

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::record::Maker;
use super::{Env, Failed, Machine, Result, Slot};
use crate::program::{Class, ExprId, Operands};
use crate::store::{Data, Origin, RecordId, RecordKind, Store, Symbol, Val};

/// Instances by their class and the encoding of their arguments.
type Table = FxHashMap<Box<[u8]>, RecordId>;

#[derive(Clone, Default)]
pub(super) struct Instances {
    /// By what the arguments are.
    identities: Table,
    /// By that, and by where their strings were written.
    twins: Table,
    key: Vec<u8>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum KeyKind {
    Identity,
    Twin,
}

impl Machine {
    pub(super) fn instance(
        &mut self,
        class: RecordId,
        operands: Operands,
        env: Env,
        origin: Origin,
    ) -> Result<Val> {
        let class = Rc::clone(self.program.classes.get(&class).ok_or(Failed)?);
        let mut arguments = SmallVec::<[Option<Val>; 4]>::new();
        for (index, parameter) in class.parameters.iter().enumerate() {
            arguments.push(match self.program.operands(operands).get(index) {
                Some(&operand) if operand != ExprId::DEFAULT => {
                    let value = self.eval(operand, env)?;
                    Some(self.convert(value, parameter.ty)?)
                }
                _ if parameter.default.is_some() => None,
                // The class was only declared when this was written.
                _ => {
                    let name = self.store.name(parameter.name);
                    return Err(self.error(origin, format!("the argument `{name}` is missing")));
                }
            });
        }
        let given = || arguments.iter().flatten().copied();
        let is_open =
            |value: Val| !matches!(value.data, Data::Bits(_)) && self.store.has_open(value.data);
        if given().any(is_open) {
            let name = self.store.record_name(class.id).to_owned();
            return self.open(&name, &given().collect::<Vec<_>>(), origin);
        }
        self.charge(given().map(|value| 1 + self.store.weight(value.data)).sum(), origin)?;

        self.instances.encode(KeyKind::Twin, class.id, &arguments, &self.store);
        let id = match self.instances.twins.get(self.instances.key.as_slice()) {
            Some(&id) if self.store.record(id).cells.is_some() => id,
            Some(&id) if self.unfinished.iter().any(|record| record.id == id) => {
                let name = self.store.record_name(class.id);
                let message =
                    format!("`{name}` instantiates itself with the same arguments, without end");
                return Err(self.error(origin, message));
            }
            Some(_) => return Err(Failed),
            None => self.new_instance(&class, &arguments, origin)?,
        };
        Ok(Data::Def(id).at(origin))
    }

    /// Expects the twin's key in `instances.key`.
    fn new_instance(
        &mut self,
        class: &Class,
        arguments: &[Option<Val>],
        origin: Origin,
    ) -> Result<RecordId> {
        const ENTRY_BYTES: usize = 64;
        let twin_key: Box<[u8]> = self.instances.key.as_slice().into();
        self.other_bytes += 2 * (twin_key.len() + ENTRY_BYTES);
        self.instances.encode(KeyKind::Identity, class.id, arguments, &self.store);
        let identity = self.instances.identities.get(self.instances.key.as_slice()).copied();
        let name = match identity {
            Some(identity) => self.store.record(identity).name,
            None => self.anonymous_name(),
        };
        let shape = Arc::clone(&self.store.record(class.id).shape);
        let id = self.store.add_record(RecordKind::Anonymous, name, origin, shape);
        self.instances.twins.insert(twin_key, id);
        match identity {
            Some(identity) => self.store.record_mut(id).identity = identity,
            None => {
                self.instances.identities.insert(self.instances.key.as_slice().into(), id);
                self.store.defs.insert(name, id);
            }
        }

        self.build(id, Maker::Instance, |machine, this| {
            let record_frame = machine.push_frame(class.body.frame_size);
            let env = Env { record_frame, this, ..Env::default() };
            for (parameter, argument) in class.parameters.iter().zip(arguments) {
                let slot = argument.map_or_else(|| Slot::default_of(parameter, env), Slot::done);
                machine.slots[(record_frame + parameter.slot) as usize] = slot;
            }
            machine.apply_body(&class.body, env)
        })?;
        Ok(id)
    }

    pub(super) fn anonymous_name(&mut self) -> Symbol {
        loop {
            let name = self.store.intern(&format!("anonymous_{}", self.anonymous_names));
            self.anonymous_names += 1;
            if !self.store.defs.contains_key(&name) {
                return name;
            }
        }
    }
}

impl Instances {
    /// Sets `key` to bytes that are equal just when the class and the arguments are.
    fn encode(&mut self, kind: KeyKind, class: RecordId, arguments: &[Option<Val>], store: &Store) {
        self.key.clear();
        self.word(0, class.index());
        for argument in arguments {
            match *argument {
                Some(value) => self.value(kind, value, store),
                None => self.key.push(0),
            }
        }
    }

    fn value(&mut self, kind: KeyKind, value: Val, store: &Store) {
        match value.data {
            Data::Unset => self.key.push(1),
            Data::Bit(bit) => self.key.extend([2, bit.into()]),
            Data::Int(number) => {
                self.key.push(3);
                self.key.extend_from_slice(&number.get().to_le_bytes());
            }
            Data::Def(def) if kind == KeyKind::Twin => self.word(4, def.index()),
            Data::Def(def) => self.word(4, store.record(def).identity.index()),
            Data::String(text) | Data::Code(text) => {
                let text = store.text(text);
                self.word(if let Data::Code(_) = value.data { 5 } else { 6 }, text.len() as u32);
                self.key.extend_from_slice(text.as_bytes());
                if kind == KeyKind::Twin {
                    self.word(0, value.origin.index());
                }
            }
            Data::OpenField(field) => self.word(7, field.index()),
            Data::OpenBit(field, bit) => {
                self.word(8, field.index());
                self.word(0, bit.into());
            }
            Data::Bits(seq) => self.seq(9, kind, store.seq(seq), store),
            Data::List(seq) => self.seq(10, kind, store.seq(seq), store),
            Data::Dag(seq) => self.seq(11, kind, store.seq(seq), store),
            Data::OpenOperator(seq) => self.seq(12, kind, store.seq(seq), store),
        }
    }

    fn seq(&mut self, tag: u8, kind: KeyKind, elements: &[Val], store: &Store) {
        self.word(tag, elements.len() as u32);
        elements.iter().for_each(|&element| self.value(kind, element, store));
    }

    fn word(&mut self, tag: u8, word: u32) {
        let [a, b, c, d] = word.to_le_bytes();
        self.key.extend_from_slice(&[tag, a, b, c, d]);
    }
}
