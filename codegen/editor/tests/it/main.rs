//! Runs the formatter on files, and talks to the server as an editor does.

mod format;
