//! The one place where work is shared among threads.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::{panic, thread};

/// How many outputs may wait to be taken, for each thread.
const LEAD_PER_THREAD: usize = 4;

/// So many of `wanted` threads can run at once.
pub(crate) fn usable_threads(wanted: usize) -> usize {
    // Asking reads several files.
    if wanted <= 1 {
        return 1;
    }
    wanted.min(thread::available_parallelism().map_or(1, NonZero::get))
}

/// Runs `own` here and `help` on each other thread that can be started. A panic is passed on.
fn with_helpers<T, U: Send>(
    threads: usize,
    help: impl Fn() -> U + Sync,
    own: impl FnOnce() -> T,
) -> (T, Vec<U>) {
    thread::scope(|scope| {
        let start = |_| thread::Builder::new().spawn_scoped(scope, &help).ok();
        let helpers: Vec<_> = (1..threads).filter_map(start).collect();
        let outcome = own();
        let ends = helpers.into_iter().map(|helper| helper.join());
        (outcome, ends.map(|end| end.unwrap_or_else(|cause| panic::resume_unwind(cause))).collect())
    })
}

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
    let (mut outputs, others) = with_helpers(usable_threads(wanted), take_turns, take_turns);
    outputs.extend(others.into_iter().flatten());
    outputs.sort_by_key(|&(index, _)| index);
    outputs.into_iter().map(|(_, output)| output).collect()
}

/// Hands `take` what `work` gives for each item, in order and on this thread, until it breaks. Each
/// thread has a state from `start`. Only a few outputs exist at a time.
pub(crate) fn stream_on_threads<Item: Sync, State, Output: Send, Break>(
    items: &[Item],
    threads: usize,
    start: impl Fn() -> State + Sync,
    work: impl Fn(&mut State, &Item) -> Output + Sync,
    mut take: impl FnMut(&Item, Output) -> ControlFlow<Break>,
) -> ControlFlow<Break> {
    let stream = Stream::new(items.len(), threads * LEAD_PER_THREAD);
    let help = || {
        let (_guard, mut state) = (CloseOnPanic(&stream), start());
        while let Some(index) = stream.wait_for_work() {
            stream.deliver(index, work(&mut state, &items[index]));
        }
    };
    let own = || {
        let (_guard, mut state) = (CloseOnPanic(&stream), start());
        let mut flow = ControlFlow::Continue(());
        while flow.is_continue() {
            match stream.wait_for_turn() {
                Turn::Take(index, output) => flow = take(&items[index], output),
                Turn::Work(index) => stream.deliver(index, work(&mut state, &items[index])),
                Turn::End => break,
            }
        }
        stream.close();
        flow
    };
    with_helpers(threads, help, own).0
}

struct Stream<Output> {
    progress: Mutex<Progress<Output>>,
    changed: Condvar,
}

/// Invariant: `taken <= claimed <= taken + lead`.
struct Progress<Output> {
    count: usize,
    lead: usize,
    claimed: usize,
    taken: usize,
    ready: BTreeMap<usize, Output>,
    is_closed: bool,
}

/// What the thread that takes the outputs is to do next.
enum Turn<Output> {
    Take(usize, Output),
    Work(usize),
    End,
}

impl<Output> Progress<Output> {
    fn claim(&mut self) -> Option<usize> {
        if self.claimed >= self.count.min(self.taken + self.lead) {
            return None;
        }
        self.claimed += 1;
        Some(self.claimed - 1)
    }
}

impl<Output> Stream<Output> {
    fn new(count: usize, lead: usize) -> Self {
        let ready = BTreeMap::new();
        let progress = Progress { count, lead, claimed: 0, taken: 0, ready, is_closed: false };
        Self { progress: Mutex::new(progress), changed: Condvar::new() }
    }

    fn lock(&self) -> MutexGuard<'_, Progress<Output>> {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait_for_work(&self) -> Option<usize> {
        let mut progress = self.lock();
        while !progress.is_closed && progress.claimed < progress.count {
            if let Some(index) = progress.claim() {
                return Some(index);
            }
            progress = self.changed.wait(progress).unwrap_or_else(PoisonError::into_inner);
        }
        None
    }

    fn wait_for_turn(&self) -> Turn<Output> {
        let mut progress = self.lock();
        while !progress.is_closed && progress.taken < progress.count {
            let next = progress.taken;
            if let Some(output) = progress.ready.remove(&next) {
                progress.taken += 1;
                self.changed.notify_all();
                return Turn::Take(next, output);
            }
            if let Some(index) = progress.claim() {
                return Turn::Work(index);
            }
            progress = self.changed.wait(progress).unwrap_or_else(PoisonError::into_inner);
        }
        Turn::End
    }

    fn deliver(&self, index: usize, output: Output) {
        self.lock().ready.insert(index, output);
        self.changed.notify_all();
    }

    fn close(&self) {
        self.lock().is_closed = true;
        self.changed.notify_all();
    }
}

/// Keeps the other threads from waiting for one that has panicked.
struct CloseOnPanic<'s, Output>(&'s Stream<Output>);

impl<Output> Drop for CloseOnPanic<'_, Output> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.close();
        }
    }
}
