//! The open documents, the files around them, and what evaluating those gave.
//!
//! Every path here is canonical, unless there is no such file. Each evaluation takes the place of the
//! one before, so memory does not grow with the edits.

mod analysis;
mod builtins;
mod coordinates;
mod roots;
mod settings;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use lsp_types::{
    Location, TextDocumentContentChangeEvent, TextDocumentItem, Uri,
    VersionedTextDocumentIdentifier,
};
use opsmith_build::Config;
use opsmith_tablegen::{Inspector, Span};

pub(crate) use self::analysis::Analysis;
pub(crate) use self::builtins::Builtins;
pub(crate) use self::coordinates::{offset, path_of, range};
use self::roots::Root;
pub(crate) use self::settings::COMPILATION_DATABASE;
use self::settings::Settings;
use crate::definition_files;

pub(crate) struct Workspace {
    /// What the command line says.
    config: Config,
    settings: Settings,
    folders: Vec<PathBuf>,
    documents: BTreeMap<PathBuf, Document>,
    /// The documents to evaluate again, the most urgent last.
    stale: Vec<PathBuf>,
    /// What is wrong with the settings, until the user is told.
    complaints: Vec<String>,
    pub builtins: Builtins,
}

pub(crate) struct Document {
    pub uri: Uri,
    pub version: i32,
    pub text: Arc<str>,
    /// Chosen when it is opened, and again after a save.
    root: Option<Root>,
    inspector: Inspector,
    pub analysis: Option<Rc<Analysis>>,
    /// The last analysis without errors, which still knows the dialect while the text is broken.
    pub sound: Option<Rc<Analysis>>,
}

impl Workspace {
    pub fn new(config: Config, builtins: Builtins) -> Self {
        let (settings, folders, documents, stale, complaints) = Default::default();
        Workspace { config, settings, folders, documents, stale, complaints, builtins }
    }

    pub fn add_folders(&mut self, folders: impl Iterator<Item = PathBuf>) {
        for folder in folders {
            if !self.folders.contains(&folder) {
                self.folders.push(folder);
            }
        }
        self.start_over();
    }

    pub fn remove_folders(&mut self, folders: impl Iterator<Item = PathBuf>) {
        folders.for_each(|folder| self.folders.retain(|it| *it != folder));
    }

    pub fn configure(&mut self, settings: serde_json::Value) {
        match Settings::from_json(settings, self.folders.first().map_or(Path::new(""), |it| it)) {
            Ok(Some(settings)) => self.settings = settings,
            Ok(None) => return,
            Err(error) => {
                return self.complaints.push(format!("cannot read the settings: {error}"));
            }
        }
        self.start_over();
    }

    pub fn take_complaints(&mut self) -> Vec<String> {
        std::mem::take(&mut self.complaints)
    }

    pub fn open(&mut self, TextDocumentItem { uri, version, text, .. }: TextDocumentItem) {
        let path = path_of(&uri);
        let (root, inspector, analysis, sound) = Default::default();
        let document =
            Document { uri, version, text: text.into(), root, inspector, analysis, sound };
        self.documents.insert(path.clone(), document);
        self.changed(&path);
    }

    pub fn edit(
        &mut self,
        id: &VersionedTextDocumentIdentifier,
        changes: Vec<TextDocumentContentChangeEvent>,
    ) {
        let path = path_of(&id.uri);
        let Some(document) = self.documents.get_mut(&path) else { return };
        let mut text = document.text.to_string();
        for change in changes {
            match change.range {
                Some(range) => {
                    let (start, end) = (offset(&text, range.start), offset(&text, range.end));
                    text.replace_range(start..end.max(start), &change.text);
                }
                None => text = change.text,
            }
        }
        (document.text, document.version) = (text.into(), id.version);
        self.changed(&path);
    }

    pub fn close(&mut self, uri: &Uri) {
        let path = path_of(uri);
        self.documents.remove(&path);
        self.changed(&path);
    }

    /// Marks a file and the documents that read it as stale.
    fn changed(&mut self, path: &Path) {
        let reads = |document: &Document| {
            document.analysis.as_ref().is_some_and(|it| it.file(path).is_some())
        };
        let readers = self.documents.iter().filter(|(_, document)| reads(document));
        for stale in readers.map(|(reader, _)| reader.as_path()).chain([path]) {
            self.stale.retain(|it| it != stale);
            self.stale.push(stale.to_owned());
        }
    }

    /// Marks everything as stale, since the disk or the settings changed.
    pub fn start_over(&mut self) {
        self.documents.values_mut().for_each(|document| document.root = None);
        self.stale = self.documents.keys().cloned().collect();
    }

    /// Evaluates one stale document, and returns its path.
    pub fn refresh_one(&mut self) -> Option<PathBuf> {
        let path = self.stale.pop()?;
        let Some(document) = self.documents.get_mut(&path) else { return Some(path) };
        let mut inspector = std::mem::take(&mut document.inspector);
        let known = document.root.take().and_then(|root| self.analyse(root, &path, &mut inspector));
        let mut complaints = Vec::new();
        let analysis = known.or_else(|| self.analyse_from_best_root(&path, &mut complaints));
        self.complaints.extend(complaints);

        let document = self.documents.get_mut(&path)?;
        document.inspector = inspector;
        document.root = analysis.as_ref().map(|analysis| analysis.root.clone());
        document.analysis = analysis.map(Rc::new);
        if document.analysis.as_ref().is_some_and(|it| !it.diagnostics.has_errors()) {
            document.sound = document.analysis.clone();
        }
        Some(path)
    }

    pub fn document(&self, path: &Path) -> Option<&Document> {
        self.documents.get(path)
    }

    /// The text of a file, as the editor has it if it is open.
    pub fn text(&self, path: &Path) -> Option<Arc<str>> {
        match self.documents.get(path) {
            Some(document) => Some(Arc::clone(&document.text)),
            None => fs::read_to_string(path).ok().map(Arc::from),
        }
    }

    /// The open documents, and the definitions in the workspace's folders.
    pub fn files(&self) -> Vec<PathBuf> {
        let on_disk = self.folders.iter().flat_map(|folder| definition_files(folder)).flatten();
        let on_disk = on_disk.map(|path| coordinates::canonical(&path));
        let mut files: Vec<_> = on_disk.chain(self.documents.keys().cloned()).collect();
        files.retain(|path| !self.builtins.holds(path));
        files.sort();
        files.dedup();
        files
    }

    pub fn folders(&self) -> &[PathBuf] {
        &self.folders
    }

    /// Whether a file is the user's to change.
    pub fn owns(&self, path: &Path) -> bool {
        let is_inside =
            self.folders.is_empty() || self.folders.iter().any(|it| path.starts_with(it));
        (is_inside || self.documents.contains_key(path)) && !self.builtins.holds(path)
    }

    /// The file that the settings name for a dialect's stubs.
    pub fn hooks_file(&self, dialect: &str) -> Option<&Path> {
        self.settings.hooks.get(dialect).map(PathBuf::as_path)
    }

    /// The name by which the editor can open a file.
    pub fn uri(&self, path: &Path) -> Option<Uri> {
        if let Some(document) = self.documents.get(path) {
            return Some(document.uri.clone());
        }
        if self.builtins.holds(path) {
            self.builtins.write().ok()?;
        }
        coordinates::uri_of(path)
    }

    pub fn location(&self, analysis: &Analysis, span: Span) -> Option<Location> {
        Some(Location::new(self.uri(analysis.path(span.file)?)?, range(&analysis.sources, span)))
    }
}
