//! Reads the numbers and sections of a part of a file, and never past its end.

use std::fmt::Display;

use crate::base::{Diagnostic, Position, Result};
use crate::bytecode::codes::{PADDING, section};

#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub(super) file: &'a str,
    pub(super) rest: &'a [u8],
    /// Where `rest` starts in the file.
    pub(super) offset: usize,
}

impl<'a> Cursor<'a> {
    #[cold]
    pub(super) fn error(self, message: impl Display) -> Diagnostic {
        self.locate(Diagnostic::error(message))
    }

    /// Puts an error that has no place yet at this byte.
    #[cold]
    pub(super) fn locate(self, error: Diagnostic) -> Diagnostic {
        if error.position().is_some() {
            return error;
        }
        let position = Position { file: self.file.into(), line: 0, column: 0 };
        error.prefixed(format_args!("at byte {}: ", self.offset)).or_at(Some(position))
    }

    /// Splits off the next bytes.
    #[inline]
    pub(super) fn take(&mut self, length: u64) -> Result<Self> {
        let split = usize::try_from(length).ok().and_then(|it| self.rest.split_at_checked(it));
        let Some((taken, rest)) = split else {
            let left = self.rest.len();
            return Err(self.error(format_args!("expected {length} more bytes, but found {left}")));
        };
        let taken = Self { rest: taken, ..*self };
        (self.rest, self.offset) = (rest, self.offset + taken.rest.len());
        Ok(taken)
    }

    #[inline]
    pub(super) fn byte(&mut self) -> Result<u8> {
        Ok(self.take(1)?.rest[0])
    }

    /// The trailing zeros of the first byte count the bytes that follow.
    #[inline]
    pub(super) fn varint(&mut self) -> Result<u64> {
        let Some(&word) = self.rest.first_chunk().filter(|word| word[0] != 0) else {
            return self.varint_by_bytes();
        };
        let word = u64::from_le_bytes(word);
        let length = word.trailing_zeros() as usize + 1;
        (self.rest, self.offset) = (&self.rest[length..], self.offset + length);
        Ok(word << (64 - 8 * length) >> (64 - 7 * length))
    }

    fn varint_by_bytes(&mut self) -> Result<u64> {
        let first = self.byte()?;
        if first & 1 == 1 {
            return Ok(u64::from(first >> 1));
        }
        let more = first.trailing_zeros();
        let bytes = self.take(more.into())?.rest.iter().rev().chain([&first]);
        let bits = bytes.fold(0, |bits, &byte| bits << 8 | u128::from(byte));
        Ok((bits >> (more + 1).min(8)) as u64)
    }

    /// A number, and the flag in its lowest bit.
    #[inline]
    pub(super) fn flagged(&mut self) -> Result<(u64, bool)> {
        self.varint().map(|bits| (bits >> 1, bits & 1 == 1))
    }

    /// A number with a flag, or in a version from before that flag, without.
    pub(super) fn flagged_if(&mut self, has_flag: bool) -> Result<(u64, Option<bool>)> {
        if has_flag {
            return self.flagged().map(|(number, flag)| (number, Some(flag)));
        }
        Ok((self.varint()?, None))
    }

    /// The number of the items that follow, each of which takes at least a byte.
    #[inline]
    pub(super) fn count(&mut self) -> Result<usize> {
        let count = self.varint()?;
        self.bounded(count)
    }

    #[inline]
    pub(super) fn bounded(self, count: u64) -> Result<usize> {
        let left = self.rest.len();
        if count > left as u64 {
            return Err(self.error(format_args!("{count} items cannot fit in {left} bytes")));
        }
        Ok(count as usize)
    }

    /// Checks an index that has just been read against the length of its table.
    #[inline]
    pub(super) fn index(self, index: u64, length: usize, what: &str) -> Result<usize> {
        if index >= length as u64 {
            return Err(
                self.error(format_args!("invalid {what} index {index}: there are {length}"))
            );
        }
        Ok(index as usize)
    }

    /// Skips the padding up to a multiple of `alignment`.
    pub(super) fn align(&mut self, alignment: u64) -> Result {
        if !alignment.is_power_of_two() {
            return Err(self.error(format_args!("alignment {alignment} is not a power of two")));
        }
        let padding = self.take((self.offset as u64).wrapping_neg() % alignment)?;
        if padding.rest.iter().any(|&byte| byte != PADDING) {
            return Err(padding.error("expected padding"));
        }
        Ok(())
    }

    /// The id and the content of a section.
    pub(super) fn section(&mut self) -> Result<(u8, Self)> {
        let (id, length) = (self.byte()?, self.varint()?);
        if id & section::IS_ALIGNED != 0 {
            let alignment = self.varint()?;
            self.align(alignment)?;
        }
        Ok((id & !section::IS_ALIGNED, self.take(length)?))
    }

    pub(super) fn section_of(&mut self, wanted: u8) -> Result<Self> {
        let start = *self;
        match self.section()? {
            (id, content) if id == wanted => Ok(content),
            (id, _) => Err(start.error(format_args!("expected section {wanted}, but found {id}"))),
        }
    }

    pub(super) fn expect_end(self) -> Result {
        match self.rest.len() {
            0 => Ok(()),
            left => Err(self.error(format_args!("found {left} unexpected trailing bytes"))),
        }
    }
}
