//! The files that have been read, and places in them.

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use crate::{Diagnostic, Diagnostics, limits};

pub(crate) const BYTE_ORDER_MARK: &str = "\u{feff}";
pub(crate) const BUILTIN_PREFIX: &str = "<built-in>/";

/// Names a file in its [`Sources`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FileId(u32);

/// A range of bytes in a file, as the file is on disk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    /// The file.
    pub file: FileId,
    /// The offset of the first byte.
    pub start: u32,
    /// The offset after the last byte.
    pub end: u32,
}

impl Span {
    /// The span of `range` in `file`.
    pub fn new(file: FileId, range: Range<usize>) -> Span {
        let offset = |offset| u32::try_from(offset).unwrap_or(u32::MAX);
        Span { file, start: offset(range.start), end: offset(range.end) }
    }

    /// The offsets, for slicing the file's text.
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// Whether `other` lies within this span.
    pub fn contains(self, other: Span) -> bool {
        self.file == other.file && self.start <= other.start && other.end <= self.end
    }

    /// The empty span at its start.
    pub fn start(self) -> Span {
        Span { end: self.start, ..self }
    }

    /// The empty span at its end.
    pub fn end(self) -> Span {
        Span { start: self.end, ..self }
    }

    /// From the start of this span to the end of `last`.
    pub(crate) fn to(self, last: Span) -> Span {
        Span { end: last.end, ..self }
    }
}

/// The text of every file of a run. A [`FileId`] means something only to the `Sources` it came from.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    files: Vec<SourceFile>,
    /// By canonical path, the text that takes the place of what is on disk.
    buffers: FxHashMap<PathBuf, Arc<str>>,
}

#[derive(Clone, Debug)]
struct SourceFile {
    name: String,
    path: Option<PathBuf>,
    includer: Option<FileId>,
    text: Arc<str>,
    line_starts: OnceLock<Vec<usize>>,
}

impl Sources {
    /// Sources that read an editor's unsaved text, given by canonical path, in place of the disk's.
    pub fn with_buffers(buffers: impl IntoIterator<Item = (PathBuf, Arc<str>)>) -> Self {
        Sources { files: Vec::new(), buffers: buffers.into_iter().collect() }
    }

    /// Adds a file that is not on disk. Messages call it `name`.
    pub fn add(&mut self, name: impl Into<String>, text: impl Into<Arc<str>>) -> FileId {
        self.push(name.into(), None, text.into())
    }

    /// Reads a file, unless it has been read by this path already.
    pub fn read(&mut self, path: &Path) -> Result<FileId, Diagnostics> {
        if let Some(index) = self.files.iter().position(|file| file.path.as_deref() == Some(path)) {
            return Ok(FileId(index as u32));
        }
        let name = path.display().to_string();
        if let Some(text) = self.buffer(path) {
            return Ok(self.push(name, Some(path.to_owned()), text));
        }
        let unreadable = |reason| Diagnostic::unlocated(format!("cannot read `{name}`: {reason}"));
        if fs::metadata(path).is_ok_and(|file| file.len() > limits::SOURCE_BYTES as u64) {
            let reason = format!("it passes the limit of {} MiB", limits::SOURCE_BYTES >> 20);
            return Err(unreadable(reason).into());
        }
        let bytes = fs::read(path).map_err(|error| unreadable(error.to_string()))?;
        match String::from_utf8(bytes) {
            Ok(text) => Ok(self.push(name, Some(path.to_owned()), text.into())),
            Err(error) => {
                let start = error.utf8_error().valid_up_to();
                let file = self.add(name, String::from_utf8_lossy(error.as_bytes()));
                let span = Span::new(file, start..start + char::REPLACEMENT_CHARACTER.len_utf8());
                let error = Diagnostic::error(span, "this file is not valid UTF-8");
                Err(error.help("save it as UTF-8").into())
            }
        }
    }

    fn buffer(&self, path: &Path) -> Option<Arc<str>> {
        if self.buffers.is_empty() {
            return None;
        }
        self.buffers.get(path).or_else(|| self.buffers.get(&path.canonicalize().ok()?)).cloned()
    }

    fn push(&mut self, name: String, path: Option<PathBuf>, text: Arc<str>) -> FileId {
        self.files.push(SourceFile {
            name,
            path,
            includer: None,
            text,
            line_starts: OnceLock::new(),
        });
        FileId(self.files.len() as u32 - 1)
    }

    fn file(&self, file: FileId) -> &SourceFile {
        &self.files[file.0 as usize]
    }

    /// The text of a file, with its byte-order mark and line ends as they were.
    pub fn text(&self, file: FileId) -> &str {
        &self.file(file).text
    }

    pub(crate) fn shared_text(&self, file: FileId) -> Arc<str> {
        Arc::clone(&self.file(file).text)
    }

    /// What messages call a file.
    pub fn name(&self, file: FileId) -> &str {
        &self.file(file).name
    }

    /// The name by which `include` knows a built-in file.
    pub fn builtin_name(&self, file: FileId) -> Option<&str> {
        self.name(file).strip_prefix(BUILTIN_PREFIX).filter(|_| self.path(file).is_none())
    }

    /// Where a file was read from, or `None` for a built-in one.
    pub fn path(&self, file: FileId) -> Option<&Path> {
        self.file(file).path.as_deref()
    }

    /// The file that first included a file. It always came earlier, so a chain of these ends.
    pub fn includer(&self, file: FileId) -> Option<FileId> {
        self.file(file).includer
    }

    pub(crate) fn note_include(&mut self, file: FileId, includer: FileId) {
        if includer < file {
            self.files[file.0 as usize].includer.get_or_insert(includer);
        }
    }

    /// Every file.
    pub fn files(&self) -> impl Iterator<Item = FileId> + use<> {
        (0..self.files.len() as u32).map(FileId)
    }

    /// Every file that was read from disk.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().filter_map(|file| file.path.as_deref())
    }

    /// The text that a span covers.
    pub fn snippet(&self, span: Span) -> &str {
        self.text(span.file).get(span.range()).unwrap_or_default()
    }

    /// The line and the column, in characters, at which a span starts. Both count from 1.
    pub fn line_column(&self, span: Span) -> (usize, usize) {
        let (line, start) = self.line_at(span.file, span.start as usize);
        let before = self.text(span.file).get(start..span.start as usize).unwrap_or_default();
        (line, before.chars().count() + 1)
    }

    /// The number of the line that holds `offset`, and the offset of that line's first character.
    pub(crate) fn line_at(&self, file: FileId, offset: usize) -> (usize, usize) {
        let SourceFile { text, line_starts, .. } = self.file(file);
        let starts = line_starts.get_or_init(|| {
            let first = if text.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 };
            [first].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect()
        });
        let line = starts.partition_point(|&start| start <= offset).max(1);
        (line, starts[line - 1])
    }
}
