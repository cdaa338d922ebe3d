//! Values. Strings, lists and dags are immutable and live in the store, so a copy shares them.

use super::{Origin, RecordId, Store, Symbol};
use crate::limits;

/// A value, and where it was written.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Val {
    pub data: Data,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Data {
    /// `?`
    Unset,
    Bit(bool),
    Int(PackedInt),
    /// The least significant bit comes first.
    Bits(SeqId),
    String(TextId),
    Code(TextId),
    List(SeqId),
    /// Pairs of a value and its name, which is a string or unset. The first is the operator.
    Dag(SeqId),
    Def(RecordId),
    /// A field of the same record that has no value.
    OpenField(Symbol),
    /// A bit that has no value, in a field of the same record.
    OpenBit(Symbol, u16),
    /// An operator that lacks the value of an operand: its name as a string, then its operands.
    OpenOperator(SeqId),
}

/// An `i64` with the alignment of a `u32`, which keeps a [`Val`] at 16 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(Rust, packed(4))]
pub(crate) struct PackedInt(i64);

impl PackedInt {
    pub fn get(self) -> i64 {
        self.0
    }
}

impl Data {
    pub fn int(value: i64) -> Data {
        Data::Int(PackedInt(value))
    }

    pub fn at(self, origin: Origin) -> Val {
        Val { data: self, origin }
    }

    /// Whether this stands for a value that never came.
    pub fn is_open(self) -> bool {
        matches!(self, Data::OpenField(_) | Data::OpenBit(..) | Data::OpenOperator(_))
    }

    pub fn seq(self) -> Option<SeqId> {
        match self {
            Data::Bits(seq) | Data::List(seq) | Data::Dag(seq) | Data::OpenOperator(seq) => {
                Some(seq)
            }
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TextId(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SeqId(u32);

#[derive(Clone, Copy, Default)]
struct Extent {
    start: u32,
    len: u32,
}

impl Extent {
    fn new(start: usize, len: usize) -> Extent {
        Extent { start: start as u32, len: len as u32 }
    }

    fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}

#[derive(Clone)]
pub(super) struct Text {
    characters: Extent,
    /// The strings that were joined to make this one, which know where they were written.
    pieces: Extent,
}

/// A run of values. Its totals count shared parts each time, so they bound any walk over it.
#[derive(Clone)]
pub(super) struct Seq {
    elements: Extent,
    total_elements: u32,
    total_bytes: u32,
    depth: u16,
    has_open: bool,
}

/// The limit that a value would pass.
#[derive(Clone, Copy, Debug)]
pub(crate) enum TooBig {
    Elements,
    String,
    Nesting,
}

impl Store {
    pub fn add_text(&mut self, text: &str) -> TextId {
        let characters = Extent::new(self.characters.len(), text.len());
        self.characters.push_str(text);
        self.texts.push(Text { characters, pieces: Extent::default() });
        TextId(self.texts.len() as u32 - 1)
    }

    pub fn add_string(&mut self, text: &str) -> Data {
        Data::String(self.add_text(text))
    }

    /// Joins strings into one that remembers its pieces.
    pub fn join(&mut self, pieces: &[Val]) -> Result<TextId, TooBig> {
        let len = pieces.iter().filter_map(|piece| self.str(piece.data)).map(str::len).sum();
        if len > limits::STRING_BYTES {
            return Err(TooBig::String);
        }
        let characters = Extent::new(self.characters.len(), len);
        for piece in pieces {
            if let Data::String(text) | Data::Code(text) = piece.data {
                self.characters.extend_from_within(self.texts[text.0 as usize].characters.range());
            }
        }
        let extent = Extent::new(self.elements.len(), pieces.len());
        self.elements.extend_from_slice(pieces);
        self.texts.push(Text { characters, pieces: extent });
        Ok(TextId(self.texts.len() as u32 - 1))
    }

    pub fn text(&self, text: TextId) -> &str {
        &self.characters[self.texts[text.0 as usize].characters.range()]
    }

    /// The content of a string or of code.
    pub fn str(&self, data: Data) -> Option<&str> {
        match data {
            Data::String(text) | Data::Code(text) => Some(self.text(text)),
            _ => None,
        }
    }

    /// The strings that were joined to make this one.
    pub fn pieces(&self, data: Data) -> &[Val] {
        match data {
            Data::String(text) | Data::Code(text) => {
                &self.elements[self.texts[text.0 as usize].pieces.range()]
            }
            _ => &[],
        }
    }

    pub fn add_seq(&mut self, elements: &[Val]) -> Result<SeqId, TooBig> {
        let (mut total_elements, mut total_bytes) = (elements.len(), 0_usize);
        let (mut depth, mut has_open) = (0, false);
        for element in elements {
            has_open |= element.data.is_open();
            if let Some(text) = self.str(element.data) {
                total_bytes = total_bytes.saturating_add(text.len());
            } else if let Some(seq) = element.data.seq() {
                let seq = &self.seqs[seq.0 as usize];
                total_elements = total_elements.saturating_add(seq.total_elements as usize);
                total_bytes = total_bytes.saturating_add(seq.total_bytes as usize);
                depth = depth.max(seq.depth);
                has_open |= seq.has_open;
            }
        }
        if total_elements > limits::ELEMENTS {
            return Err(TooBig::Elements);
        } else if total_bytes > limits::STRING_BYTES {
            return Err(TooBig::String);
        } else if usize::from(depth) >= limits::NESTING {
            return Err(TooBig::Nesting);
        }
        self.seqs.push(Seq {
            elements: Extent::new(self.elements.len(), elements.len()),
            total_elements: total_elements as u32,
            total_bytes: total_bytes as u32,
            depth: depth + 1,
            has_open,
        });
        self.elements.extend_from_slice(elements);
        Ok(SeqId(self.seqs.len() as u32 - 1))
    }

    pub fn seq(&self, seq: SeqId) -> &[Val] {
        &self.elements[self.seqs[seq.0 as usize].elements.range()]
    }

    /// Whether this is open, or holds anything that is.
    pub fn has_open(&self, data: Data) -> bool {
        data.is_open() || data.seq().is_some_and(|seq| self.seqs[seq.0 as usize].has_open)
    }

    /// What a walk over all of a value costs, in steps of evaluation.
    pub fn weight(&self, data: Data) -> usize {
        const BYTES_PER_STEP: usize = 16;
        match data.seq().map(|seq| &self.seqs[seq.0 as usize]) {
            Some(seq) => seq.total_elements as usize + seq.total_bytes as usize / BYTES_PER_STEP,
            None => self.str(data).map_or(0, |text| text.len() / BYTES_PER_STEP),
        }
    }

    /// The number that an int, a bit, or bits that are all set stand for.
    pub fn int(&self, data: Data) -> Option<i64> {
        match data {
            Data::Int(value) => Some(value.get()),
            Data::Bit(bit) => Some(bit.into()),
            Data::Bits(bits) => self.seq(bits).iter().rev().try_fold(0_i64, |high, bit| {
                match bit.data {
                    // A negative `high` has used all 64 bits.
                    Data::Bit(bit) if high >= 0 => Some(high << 1 | i64::from(bit)),
                    _ => None,
                }
            }),
            _ => None,
        }
    }
}
