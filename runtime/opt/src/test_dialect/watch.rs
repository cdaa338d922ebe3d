//! Runs hand-written hooks so that a panic is reported, also where a panic aborts.
//!
//! Nothing can catch a panic in a build with `panic = "abort"`, but the panic hook still runs first.
//! So the work gets a thread of its own, on which that hook sends its report and then never
//! returns. The thread stays parked until the process ends, with all that it owns.

use std::cell::RefCell;
use std::panic::{self, PanicHookInfo};
use std::sync::Once;
use std::sync::mpsc::channel;
use std::thread;

type Reporter = Box<dyn FnOnce(String)>;

thread_local! {
    /// It is there on a thread that is being watched.
    static REPORTER: RefCell<Option<Reporter>> = const { RefCell::new(None) };
}

/// What `work` returns, or the message and the place of its panic.
pub(super) fn run<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, String> {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| match REPORTER.take() {
            Some(report) => {
                report(describe(info));
                loop {
                    thread::park();
                }
            }
            None => usual(info),
        }));
    });

    let (sender, receiver) = channel();
    let spawned = thread::Builder::new().spawn(move || {
        let on_panic = sender.clone();
        REPORTER.set(Some(Box::new(move |message| _ = on_panic.send(Err(message)))));
        _ = sender.send(Ok(work()));
    });
    spawned.map_err(|error| format!("no thread could be started: {error}"))?;
    // Someone may have replaced the hook since, and then the thread has unwound.
    receiver.recv().unwrap_or_else(|_| Err("a hook panics".to_owned()))
}

fn describe(info: &PanicHookInfo<'_>) -> String {
    let place = info.location().map(|place| format!(" at {place}")).unwrap_or_default();
    format!("a hook panics{place}: {}", info.payload_as_str().unwrap_or("(no message)"))
}
