//! Shares isolated ops among threads. Each takes a stretch of them, so errors keep their order.

use std::num::NonZero;
use std::{panic, thread};

use super::Verifier;
use crate::base::Diagnostic;
use crate::graph::Op;

/// Starting a thread for fewer costs more than it saves.
const MIN_OPS_PER_THREAD: usize = 32;

/// The errors of all the ops, or `None` if threads would not pay.
pub(super) fn errors(isolated: &[Op<'_>]) -> Option<Vec<Diagnostic>> {
    let wanted = isolated.len() / MIN_OPS_PER_THREAD;
    if wanted < 2 {
        return None;
    }
    let threads = thread::available_parallelism().map_or(1, NonZero::get).min(wanted);
    let (own, others) = isolated.split_at(isolated.len() / threads);
    thread::scope(|scope| {
        let start = |ops| thread::Builder::new().spawn_scoped(scope, move || on_this_thread(ops));
        let workers: Result<Vec<_>, _> = others.chunks(own.len() + 1).map(start).collect();
        let workers = workers.ok()?;
        let mut errors = on_this_thread(own);
        for worker in workers {
            errors.extend(worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
        }
        Some(errors)
    })
}

fn on_this_thread(isolated: &[Op<'_>]) -> Vec<Diagnostic> {
    let mut verifier = Verifier::default();
    isolated.iter().for_each(|&op| verifier.isolated(op));
    verifier.errors
}
