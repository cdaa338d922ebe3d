//! Speaks the Language Server Protocol.
//!
//! One thread does all the work, in the order of the messages. An edit only marks what it makes
//! stale. That is evaluated when a request needs it or no message waits, so fast typing piles
//! nothing up.

mod capabilities;
mod notifications;
mod requests;

use std::io::{self, BufRead, Write};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{Exit, Notification as _, PublishDiagnostics, ShowMessage};
use lsp_types::request::{Initialize, Request as _, Shutdown};
use lsp_types::{ClientCapabilities, InitializeParams, MessageType, ShowMessageParams};
use opsmith_build::Config;
use opsmith_tablegen::syntax::with_deep_stack;

use crate::features::diagnostics;
use crate::workspace::{Builtins, Workspace, path_of};

/// What the server starts with.
#[derive(Clone, Debug, Default)]
pub struct ServerOptions {
    /// How to read definitions, before the editor's settings add to it.
    pub config: Config,
    /// Where the built-in files are copied for the editor to open, if not to the user's cache.
    pub cache_dir: Option<PathBuf>,
}

/// How a conversation ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The editor asked for `shutdown` first.
    Orderly,
    /// It did not.
    Abrupt,
}

/// Answers an editor until it says `exit` or closes `input`.
pub fn serve(
    input: impl BufRead + Send + 'static,
    mut output: impl Write,
    options: ServerOptions,
) -> io::Result<Ending> {
    let mut server = Server {
        output: &mut output,
        phase: Phase::Starting,
        client: ClientCapabilities::default(),
        workspace: Workspace::new(options.config, Builtins::new(options.cache_dir)),
    };
    with_deep_stack(|| server.run(&read_ahead(input)))
}

/// Reads on a thread of its own, so that the server can tell whether a message waits.
fn read_ahead(mut input: impl BufRead + Send + 'static) -> Receiver<io::Result<Message>> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        while let Some(message) = Message::read(&mut input).transpose() {
            let is_lost = message.as_ref().is_err_and(|it| it.kind() != io::ErrorKind::InvalidData);
            if is_lost || sender.send(message).is_err() {
                break;
            }
        }
    });
    receiver
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Starting,
    Running,
    ShutDown,
}

struct Server<'a> {
    output: &'a mut dyn Write,
    phase: Phase,
    client: ClientCapabilities,
    workspace: Workspace,
}

impl Server<'_> {
    fn run(&mut self, messages: &Receiver<io::Result<Message>>) -> io::Result<Ending> {
        while let Some(message) = self.next_message(messages)? {
            match message {
                Ok(Message::Request(request)) => {
                    self.refresh()?;
                    let response = self.respond(request);
                    self.send(response)?;
                }
                Ok(Message::Notification(it)) if it.method == Exit::METHOD => break,
                Ok(Message::Notification(it)) if self.phase == Phase::Running => {
                    self.notified(it)?
                }
                Ok(Message::Notification(_) | Message::Response(_)) => {}
                Err(error) => self.complain(format!("cannot read a message: {error}"))?,
            }
            // syn keeps the text of all the Rust that it has read, and nothing here refers to that.
            proc_macro2::extra::invalidate_current_thread_spans();
        }
        Ok(if self.phase == Phase::ShutDown { Ending::Orderly } else { Ending::Abrupt })
    }

    fn next_message<T>(&mut self, messages: &Receiver<T>) -> io::Result<Option<T>> {
        if let Ok(waiting) = messages.try_recv() {
            return Ok(Some(waiting));
        }
        self.refresh()?;
        Ok(messages.recv().ok())
    }

    /// Evaluates what is stale, and publishes its diagnostics.
    fn refresh(&mut self) -> io::Result<()> {
        while let Some(path) = self.workspace.refresh_one() {
            if let Some(published) = diagnostics::of(&self.workspace, &path) {
                self.notify::<PublishDiagnostics>(published)?;
            }
        }
        for complaint in self.workspace.take_complaints() {
            self.complain(complaint)?;
        }
        Ok(())
    }

    fn respond(&mut self, request: Request) -> Response {
        let refuse = |code: ErrorCode, reason: &str| {
            Response::new_err(request.id.clone(), code as i32, reason.to_owned())
        };
        match (self.phase, request.method.as_str()) {
            (Phase::Starting, Initialize::METHOD) => {
                requests::answer::<Initialize>(request, |params| Ok(self.initialize(params)))
            }
            (Phase::Starting, _) => {
                refuse(ErrorCode::ServerNotInitialized, "send `initialize` first")
            }
            (Phase::ShutDown, _) => refuse(ErrorCode::InvalidRequest, "the server is shut down"),
            (Phase::Running, Shutdown::METHOD) => {
                self.phase = Phase::ShutDown;
                Response::new_ok(request.id, ())
            }
            (Phase::Running, _) => requests::respond(&self.workspace, request),
        }
    }

    fn initialize(&mut self, params: InitializeParams) -> lsp_types::InitializeResult {
        #[expect(deprecated, reason = "some editors send only this")]
        let root = params.root_uri;
        let folders = params.workspace_folders.into_iter().flatten().map(|folder| folder.uri);
        self.workspace.add_folders(folders.chain(root).map(|uri| path_of(&uri)));
        self.workspace.configure(params.initialization_options.unwrap_or_default());
        (self.phase, self.client) = (Phase::Running, params.capabilities);
        capabilities::of_server()
    }

    fn send(&mut self, message: impl Into<Message>) -> io::Result<()> {
        message.into().write(&mut self.output)
    }

    fn notify<N: lsp_types::notification::Notification>(
        &mut self,
        params: N::Params,
    ) -> io::Result<()> {
        self.send(Notification::new(N::METHOD.to_owned(), params))
    }

    fn complain(&mut self, message: String) -> io::Result<()> {
        self.notify::<ShowMessage>(ShowMessageParams { typ: MessageType::ERROR, message })
    }
}
