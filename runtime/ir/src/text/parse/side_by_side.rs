//! Reads a long run of ops, such as the functions of a module, on several threads.
//!
//! The text is cut where an op seems to start, and each piece is read into an IR of its own. That is
//! taken only if the parser comes to that very place, and the piece needed nothing from around it.
//! All else is read as usual, errors included, so the outcome is that of one thread.

use std::ops::{ControlFlow, Range};
use std::sync::{Mutex, PoisonError};

use memchr::memmem::Finder;

use super::Parser;
use super::locations::Deferred;
use super::scopes::Scopes;
use crate::base::{Diagnostic, Result, stream_on_threads, usable_threads};
use crate::graph::{BlockId, Ir, Store};
use crate::text::Mark;
use crate::text::lexer::{Lexer, TokenKind};

/// A piece has at least so many bytes. Its IR should fit in the cache.
pub(super) const PIECE_LENGTH: usize = 1 << 16;

/// Each try looks through the rest of the text, and may read some of it in vain.
pub(super) const MAX_TRIES: u8 = 4;

/// A try ends once so many more pieces have been refused than taken.
const MAX_REFUSALS: i32 = 4;

/// What a thread has read.
struct Piece<'a> {
    store: Store,
    end: Mark,
    deferred: Vec<Deferred<'a>>,
    /// What it has used of the limits that hold for the whole file.
    wide_bytes: u64,
    alias_length: u64,
}

impl<'a> Parser<'a> {
    /// Reads an op into a block whose ops start at `start`, and if that proves long, more.
    #[inline]
    pub(super) fn operations(&mut self, block: BlockId, start: Mark) -> Result {
        self.operation(block)?;
        let is_long = self.position().offset() - start.offset() >= PIECE_LENGTH;
        if is_long && self.tries_left > 0 && self.scopes.is_empty() && self.at_unnamed_op() {
            return self.side_by_side(block);
        }
        Ok(())
    }

    fn at_unnamed_op(&self) -> bool {
        matches!(self.token.kind, TokenKind::Word | TokenKind::String)
    }

    #[cold]
    fn side_by_side(&mut self, block: BlockId) -> Result {
        let pieces = cut(self.lexer.text, self.position().offset());
        let threads = usable_threads(pieces.len() / 2);
        // The ops that this thread reads meanwhile start no threads of their own.
        let tries_left = std::mem::take(&mut self.tries_left) - 1;
        let outcome = if threads > 1 { self.read_pieces(block, &pieces, threads) } else { Ok(()) };
        self.tries_left = tries_left;
        outcome
    }

    fn read_pieces(&mut self, block: BlockId, pieces: &[Range<usize>], threads: usize) -> Result {
        let (context, file, text) = (self.context(), self.file.value(), self.lexer.text);
        let (aliases, dialect, depth) = (self.aliases.clone(), self.default_dialect, self.depth);
        let place = |piece: &Range<usize>| self.lines.seek(Mark::at(piece.start));
        let places: Vec<_> = pieces.iter().map(|piece| (piece, place(piece))).collect();
        let spare_stores = Mutex::new(Vec::new());
        let spare_stores = || spare_stores.lock().unwrap_or_else(PoisonError::into_inner);
        let mut refusals = 0;
        let flow = stream_on_threads(
            &places,
            threads,
            || Parser {
                aliases: aliases.clone(),
                is_aside: true,
                ..Parser::new(context, file, text, 1)
            },
            |parser, &(piece, line)| {
                parser.ir.store = spare_stores().pop().unwrap_or_default();
                (parser.default_dialect, parser.depth) = (dialect, depth);
                parser.lines.resume(line);
                parser.piece(text, piece)
            },
            |&(range, line), piece| {
                self.read_up_to(range.start, block)?;
                self.lines.resume(line);
                refusals += 1;
                if let Some(piece) = piece {
                    let mut part = Ir::new(context);
                    if self.position().offset() == range.start && self.take(piece, &mut part, block)
                    {
                        refusals -= 2;
                    }
                    spare_stores().push(part.store);
                }
                if refusals < MAX_REFUSALS {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(None)
                }
            },
        );
        flow.break_value().flatten().map_or(Ok(()), Err)
    }

    /// Reads the ops before an offset. It breaks at an error, and where no piece could follow.
    fn read_up_to(&mut self, offset: usize, block: BlockId) -> ControlFlow<Option<Diagnostic>> {
        while self.at_unnamed_op() && self.scopes.is_empty() {
            if self.position().offset() >= offset {
                return ControlFlow::Continue(());
            }
            if let Err(error) = self.operation(block) {
                return ControlFlow::Break(Some(error));
            }
        }
        ControlFlow::Break(None)
    }

    /// Reads the ops of a piece, unless they are wrong or depend on what is around them.
    fn piece(&mut self, text: &'a str, range: &Range<usize>) -> Option<Piece<'a>> {
        // It sees the line after its end, and no more: a wrong cut then costs little.
        let rest_of_line = memchr::memchr(b'\n', &text.as_bytes()[range.end..]);
        self.lexer = Lexer::new(&text[..rest_of_line.map_or(text.len(), |it| range.end + it)]);
        (self.scopes, self.labels, self.custom_op) = (Scopes::default(), Default::default(), None);
        (self.in_struct, self.deferred, self.aliases.length) = (false, Vec::new(), 0);
        self.wide_bytes.set(0);
        self.seek(range.start);
        let block = self.ir.start_part();
        while self.position().offset() < range.end && self.at_unnamed_op() {
            self.operation(block).ok()?;
            if !self.scopes.is_empty() || !self.labels.is_empty() {
                return None;
            }
        }
        if self.lexer.fault.is_some() || self.position().offset() > range.end {
            return None;
        }
        Some(Piece {
            store: std::mem::take(&mut self.ir.store),
            end: self.position(),
            deferred: std::mem::take(&mut self.deferred),
            wide_bytes: self.wide_bytes.get(),
            alias_length: self.aliases.length,
        })
    }

    /// Goes on after a piece that starts here, and tells whether it did. Its store is left in `part`.
    fn take(&mut self, piece: Piece<'a>, part: &mut Ir<'a>, block: BlockId) -> bool {
        part.store = piece.store;
        let wide_bytes = self.wide_bytes.get() + piece.wide_bytes;
        let alias_length = self.aliases.length + piece.alias_length;
        if wide_bytes > self.max_wide_bytes() || alias_length > self.max_alias_length() {
            return false;
        }
        let Some(shift) = self.ir.append_part(part, block) else { return false };
        self.wide_bytes.set(wide_bytes);
        self.aliases.length = alias_length;
        self.deferred.extend(piece.deferred.into_iter().map(|it| it.shifted(shift)));
        self.seek(piece.end.offset());
        true
    }

    /// Fails on a thread that reads a piece, for what has one identity in the whole file.
    pub(super) fn require_whole_file(&self) -> Result {
        if self.is_aside { Err(Diagnostic::error("this needs the whole file")) } else { Ok(()) }
    }
}

/// Cuts the text from the op at `start` on, before lines that are indented as its own is.
fn cut(text: &str, start: usize) -> Vec<Range<usize>> {
    let (bytes, line_start) = (text.as_bytes(), text[..start].trim_end_matches([' ', '\t']).len());
    let line_break = format!("\n{}", &text[line_start..start]);
    let line_breaks = Finder::new(&line_break);
    let next_op = |from: usize| {
        let found = line_breaks.find_iter(bytes.get(from..)?);
        let mut starts = found.map(|it| from + it + line_break.len());
        starts.find(|&it| bytes.get(it).is_some_and(|&it| it.is_ascii_alphabetic() || it == b'"'))
    };
    let (mut pieces, mut start) = (Vec::new(), start);
    while start < text.len() {
        let end = next_op(start + PIECE_LENGTH).unwrap_or(text.len());
        pieces.push(start..end);
        start = end;
    }
    pieces
}
