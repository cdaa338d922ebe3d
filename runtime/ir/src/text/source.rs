//! From byte offsets to lines and columns.

use std::cell::Cell;

/// A place in the text that is being parsed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mark(pub(super) u32);

impl Mark {
    pub(super) fn at(offset: usize) -> Self {
        Self(offset as u32)
    }

    pub(super) fn offset(self) -> usize {
        self.0 as usize
    }
}

/// Finds lines by counting from the last place asked about, which is nearly always just behind.
pub(super) struct Lines<'a> {
    text: &'a [u8],
    last: Cell<Cursor>,
}

#[derive(Clone, Copy)]
pub(super) struct Cursor {
    offset: usize,
    line: u32,
    line_start: usize,
}

impl<'a> Lines<'a> {
    pub(super) fn new(text: &'a str, first_line: u32) -> Self {
        let start = Cursor { offset: 0, line: first_line, line_start: 0 };
        Self { text: text.as_bytes(), last: Cell::new(start) }
    }

    /// Counts up to a place that may be far ahead, for another to [`resume`](Self::resume) there.
    pub(super) fn seek(&self, mark: Mark) -> Cursor {
        let Cursor { offset, line, .. } = self.last.get();
        let passed = self.text.get(offset..mark.offset()).unwrap_or_default();
        if let Some(last) = memchr::memrchr(b'\n', passed) {
            let line = line.wrapping_add(memchr::memchr_iter(b'\n', passed).count() as u32);
            self.last.set(Cursor { offset: mark.offset(), line, line_start: offset + last + 1 });
        }
        self.line_and_column(mark);
        self.last.get()
    }

    pub(super) fn resume(&self, cursor: Cursor) {
        self.last.set(cursor);
    }

    /// The line and the column of a place. Columns count bytes from 1, as MLIR's do.
    pub(super) fn line_and_column(&self, mark: Mark) -> (u32, u32) {
        let offset = mark.offset().min(self.text.len());
        let mut cursor = self.last.get();
        if offset > cursor.offset {
            for newline in memchr::memchr_iter(b'\n', &self.text[cursor.offset..offset]) {
                cursor.line = cursor.line.wrapping_add(1);
                cursor.line_start = cursor.offset + newline + 1;
            }
            cursor.offset = offset;
        } else if offset < cursor.line_start {
            let newlines = memchr::memchr_iter(b'\n', &self.text[offset..cursor.line_start]);
            cursor = Cursor {
                offset,
                line: cursor.line.wrapping_sub(newlines.count() as u32),
                line_start: memchr::memrchr(b'\n', &self.text[..offset]).map_or(0, |at| at + 1),
            };
        }
        self.last.set(cursor);
        (cursor.line, (offset - cursor.line_start + 1) as u32)
    }

    /// The end of the last token before a place, where something that is missing belongs.
    pub(super) fn end_of_previous_token(&self, mark: Mark) -> Mark {
        let mut before = &self.text[..mark.offset().min(self.text.len())];
        loop {
            match before {
                [] => return mark,
                [rest @ .., b' ' | b'\t'] => before = rest,
                [rest @ .., b'\n' | b'\r'] => {
                    let start = memchr::memrchr2(b'\n', b'\r', rest).map_or(0, |at| at + 1);
                    let comment = memchr::memmem::find(&rest[start..], b"//");
                    before = comment.map_or(rest, |at| &rest[..start + at]);
                }
                _ => return Mark::at(before.len()),
            }
        }
    }
}
