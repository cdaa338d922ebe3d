//! Bytes that are being written. Large constants are only borrowed, and so are never copied.

use std::borrow::Cow;
use std::io;

use crate::bytecode::codes::{PADDING, section};

/// Fewer bytes than this are copied, as each loan costs a call to write.
const MIN_LENT_LENGTH: usize = 1 << 12;
/// A buffer of so many bytes is not copied into another, but kept as if it were lent.
const MIN_KEPT_LENGTH: usize = 1 << 20;

#[derive(Default)]
pub(super) struct Buffer<'a> {
    pub(super) own: Vec<u8>,
    /// Each with its place in `own`.
    lent: Vec<(usize, Cow<'a, [u8]>)>,
    lent_length: usize,
    /// What its start must be a multiple of, if that is more than one.
    alignment: usize,
}

impl<'a> Buffer<'a> {
    pub(super) fn len(&self) -> usize {
        self.own.len() + self.lent_length
    }

    #[inline]
    pub(super) fn byte(&mut self, byte: u8) -> &mut Self {
        self.own.push(byte);
        self
    }

    pub(super) fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.own.extend_from_slice(bytes);
        self
    }

    pub(super) fn lend(&mut self, bytes: &'a [u8]) -> &mut Self {
        if bytes.len() < MIN_LENT_LENGTH {
            return self.bytes(bytes);
        }
        self.lent.push((self.own.len(), bytes.into()));
        self.lent_length += bytes.len();
        self
    }

    /// Each byte holds seven bits, and the trailing zeros of the first count the others.
    #[inline]
    pub(super) fn varint(&mut self, value: u64) -> &mut Self {
        if value < 1 << 7 { self.byte((value << 1 | 1) as u8) } else { self.long_varint(value) }
    }

    fn long_varint(&mut self, value: u64) -> &mut Self {
        match value.ilog2() / 7 {
            more @ ..8 => {
                // A copy of a fixed length needs no call.
                let end = self.own.len() + 1 + more as usize;
                self.own.extend_from_slice(&((value << 1 | 1) << more).to_le_bytes());
                self.own.truncate(end);
                self
            }
            _ => self.byte(0).bytes(&value.to_le_bytes()),
        }
    }

    #[inline]
    pub(super) fn count(&mut self, count: usize) -> &mut Self {
        self.varint(count as u64)
    }

    pub(super) fn flagged(&mut self, number: usize, flag: bool) -> &mut Self {
        self.varint((number as u64) << 1 | u64::from(flag))
    }

    /// A number with a flag, or in a version from before that flag, without.
    pub(super) fn flagged_if(&mut self, has_flag: bool, number: usize, flag: bool) -> &mut Self {
        if has_flag { self.flagged(number, flag) } else { self.count(number) }
    }

    pub(super) fn align(&mut self, alignment: usize) -> &mut Self {
        let gap = self.len().next_multiple_of(alignment) - self.len();
        self.own.resize(self.own.len() + gap, PADDING);
        self.alignment = self.alignment.max(alignment);
        self
    }

    pub(super) fn append(&mut self, other: Self) -> &mut Self {
        let start = self.own.len();
        if other.lent.is_empty() && other.own.len() >= MIN_KEPT_LENGTH {
            self.lent_length += other.own.len();
            self.lent.push((start, other.own.into()));
            return self;
        }
        self.lent.extend(other.lent.into_iter().map(|(place, bytes)| (start + place, bytes)));
        self.lent_length += other.lent_length;
        self.bytes(&other.own)
    }

    pub(super) fn section(&mut self, id: u8, content: Self) -> &mut Self {
        match content.alignment {
            ..=1 => self.byte(id).count(content.len()),
            alignment => {
                let header = self.byte(id | section::IS_ALIGNED).count(content.len());
                header.count(alignment).align(alignment)
            }
        };
        self.append(content)
    }

    pub(super) fn write_to(&self, out: &mut dyn io::Write) -> io::Result<()> {
        let mut done = 0;
        for (place, bytes) in &self.lent {
            out.write_all(&self.own[done..*place])?;
            out.write_all(bytes)?;
            done = *place;
        }
        out.write_all(&self.own[done..])
    }
}
