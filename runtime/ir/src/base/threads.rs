//! The one place where work is shared among threads.

use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{panic, thread};

/// What `work` gives for each item, in order. It runs on at most `wanted` threads, each with its own
/// `State`, and on this one alone if no other can be started.
pub(crate) fn map_on_threads<Item: Sync, State: Default, Output: Send>(
    items: &[Item],
    wanted: usize,
    work: impl Fn(&mut State, &Item) -> Output + Sync,
) -> Vec<Output> {
    let next = AtomicUsize::new(0);
    let take_turns = || {
        let (mut state, mut outputs) = (State::default(), Vec::new());
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(item) = items.get(index) else { return outputs };
            outputs.push((index, work(&mut state, item)));
        }
    };
    let available = || thread::available_parallelism().map_or(1, NonZero::get);
    let threads = if wanted > 1 { wanted.min(available()) } else { 1 };
    let mut outputs = thread::scope(|scope| {
        let start = |_| thread::Builder::new().spawn_scoped(scope, take_turns).ok();
        let workers: Vec<_> = (1..threads).filter_map(start).collect();
        let mut outputs = take_turns();
        for worker in workers {
            outputs.extend(worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
        }
        outputs
    });
    outputs.sort_by_key(|&(index, _)| index);
    outputs.into_iter().map(|(_, output)| output).collect()
}
