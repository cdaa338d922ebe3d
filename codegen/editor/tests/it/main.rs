//! Runs the formatter on files, and talks to the server as an editor does.

mod actions;
mod client;
mod completion;
mod diagnostics;
mod format;
mod hover;
mod navigation;
mod protocol;
mod symbols;
