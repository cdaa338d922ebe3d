//! Chooses the file from which to evaluate a document.
//!
//! A part of a dialect often includes nothing, and means something only where it is included.

use std::path::{Path, PathBuf};

use opsmith_build::Config;
use opsmith_tablegen::{Inspector, Severity, Sources};

use super::{Analysis, Workspace, coordinates};
use crate::files::{DEFINITIONS, files};

/// A file to evaluate, and how.
#[derive(Clone)]
pub(crate) struct Root {
    pub path: PathBuf,
    pub config: Config,
}

/// How many files are evaluated in the search for one that gives a part its meaning.
const MOST_INCLUDERS: usize = 16;

impl Workspace {
    /// Evaluates a file, which need not be open.
    pub fn analyse_file(&self, path: &Path) -> Option<Analysis> {
        self.analyse_from_best_root(path, &mut Vec::new())
    }

    /// Evaluates `root`, provided that it leads to `path`.
    pub(super) fn analyse(
        &self,
        root: Root,
        path: &Path,
        inspector: &mut Inspector,
    ) -> Option<Analysis> {
        let buffers = self.documents.iter().map(|(path, it)| (path.clone(), it.text.clone()));
        let analysis =
            Analysis::new(root, Sources::with_buffers(buffers), inspector, &self.builtins)?;
        analysis.file(path).map(|_| analysis)
    }

    /// Evaluates a file alone, or if it has fewer errors so, from a file that includes it.
    pub(super) fn analyse_from_best_root(
        &self,
        path: &Path,
        complaints: &mut Vec<String>,
    ) -> Option<Analysis> {
        let mut from = |root: &Path| {
            let config = self.settings.config_for(root, self.config.clone(), complaints);
            let analysis = self.analyse(
                Root { path: root.to_owned(), config },
                path,
                &mut Inspector::default(),
            )?;
            Some((errors_in(&analysis, path), analysis))
        };
        let (mut fewest, mut best) = from(path)?;
        if fewest == 0 {
            return Some(best);
        }
        for includer in self.includers(path) {
            if let Some((errors, analysis)) = from(&includer)
                && errors < fewest
            {
                (fewest, best) = (errors, analysis);
            }
            if fewest == 0 {
                break;
            }
        }
        Some(best)
    }

    /// The files that name this one, then those that name them, and so on.
    fn includers(&self, path: &Path) -> Vec<PathBuf> {
        let nearby =
            path.ancestors().skip(1).take(2).flat_map(|folder| files(folder, 1, DEFINITIONS));
        let nearby = nearby.flatten().map(|path| coordinates::canonical(&path));
        let candidates = nearby.chain(self.files()).filter_map(|it| Some((self.text(&it)?, it)));
        let candidates: Vec<_> = candidates.collect();

        let mut found = vec![path.to_owned()];
        for index in 0..MOST_INCLUDERS {
            let Some(name) = found.get(index).and_then(|it| it.file_name()?.to_str()) else {
                break;
            };
            let spellings = [format!("\"{name}\""), format!("/{name}\"")];
            for (text, candidate) in &candidates {
                if spellings.iter().any(|it| text.contains(it)) && !found.contains(candidate) {
                    found.push(candidate.clone());
                }
            }
        }
        found.into_iter().skip(1).take(MOST_INCLUDERS).collect()
    }
}

fn errors_in(analysis: &Analysis, path: &Path) -> usize {
    let errors = analysis.diagnostics.iter().filter(|it| it.severity() == Severity::Error);
    errors.filter(|it| it.span().and_then(|span| analysis.path(span.file)) == Some(path)).count()
}
