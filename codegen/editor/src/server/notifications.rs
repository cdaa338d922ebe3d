//! Follows what the editor tells of files and settings.

use std::io;

use lsp_server::{Notification, Request};
use lsp_types::notification::{
    DidChangeConfiguration, DidChangeTextDocument, DidChangeWatchedFiles,
    DidChangeWorkspaceFolders, DidCloseTextDocument, DidOpenTextDocument, DidSaveTextDocument,
    Initialized, Notification as Method, PublishDiagnostics,
};
use lsp_types::request::{RegisterCapability, Request as _};
use lsp_types::{PublishDiagnosticsParams, Registration, RegistrationParams};
use serde_json::{Value, json};

use super::Server;
use crate::workspace::{COMPILATION_DATABASE, path_of};

impl Server<'_> {
    pub(super) fn notified(
        &mut self,
        Notification { method, params }: Notification,
    ) -> io::Result<()> {
        match method.as_str() {
            Initialized::METHOD => self.watch_files(),
            DidOpenTextDocument::METHOD => self.on::<DidOpenTextDocument>(params, |server, it| {
                server.workspace.open(it.text_document);
                Ok(())
            }),
            DidChangeTextDocument::METHOD => {
                self.on::<DidChangeTextDocument>(params, |server, it| {
                    server.workspace.edit(&it.text_document, it.content_changes);
                    Ok(())
                })
            }
            DidCloseTextDocument::METHOD => {
                self.on::<DidCloseTextDocument>(params, |server, it| {
                    let uri = it.text_document.uri;
                    server.workspace.close(&uri);
                    server.notify::<PublishDiagnostics>(PublishDiagnosticsParams::new(
                        uri,
                        Vec::new(),
                        None,
                    ))
                })
            }
            DidSaveTextDocument::METHOD | DidChangeWatchedFiles::METHOD => {
                self.workspace.start_over();
                Ok(())
            }
            DidChangeConfiguration::METHOD => {
                self.on::<DidChangeConfiguration>(params, |server, it| {
                    server.workspace.configure(it.settings);
                    Ok(())
                })
            }
            DidChangeWorkspaceFolders::METHOD => {
                self.on::<DidChangeWorkspaceFolders>(params, |server, it| {
                    server
                        .workspace
                        .remove_folders(it.event.removed.iter().map(|it| path_of(&it.uri)));
                    server.workspace.add_folders(it.event.added.iter().map(|it| path_of(&it.uri)));
                    Ok(())
                })
            }
            _ => Ok(()),
        }
    }

    fn on<M: Method>(
        &mut self,
        params: Value,
        follow: impl FnOnce(&mut Self, M::Params) -> io::Result<()>,
    ) -> io::Result<()> {
        match serde_json::from_value(params) {
            Ok(params) => follow(self, params),
            Err(error) => self.complain(format!("cannot read `{}`: {error}", M::METHOD)),
        }
    }

    /// Asks to be told of changes on disk, if the editor can.
    fn watch_files(&mut self) -> io::Result<()> {
        let watching = self.client.workspace.as_ref().and_then(|it| it.did_change_watched_files);
        if watching.and_then(|it| it.dynamic_registration) != Some(true) {
            return Ok(());
        }
        let patterns = ["**/*.{ops,td}".to_owned(), format!("**/{COMPILATION_DATABASE}")];
        let watchers = patterns.map(|pattern| json!({ "globPattern": pattern }));
        let registration = Registration {
            id: "files".to_owned(),
            method: DidChangeWatchedFiles::METHOD.to_owned(),
            register_options: Some(json!({ "watchers": watchers })),
        };
        let params = RegistrationParams { registrations: vec![registration] };
        self.send(Request::new(0.into(), RegisterCapability::METHOD.to_owned(), params))
    }
}
