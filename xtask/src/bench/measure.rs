//! What whole processes cost.

use std::ffi::{OsStr, OsString};
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

use crate::Result;

const RUNS: usize = 9;

/// The task that [`print_cost`] serves.
pub(crate) const MEASURE: &str = "measure";

/// A command line, which can be run many times.
#[derive(Clone)]
pub(super) struct Job(Vec<OsString>);

/// Seconds, and MiB.
#[derive(Clone, Copy, Default)]
pub(super) struct Cost {
    pub(super) cpu: f64,
    pub(super) wall: f64,
    pub(super) memory: f64,
}

impl Job {
    pub(super) fn new(program: impl AsRef<OsStr>) -> Self {
        Self(Vec::new()).arg(program)
    }

    pub(super) fn arg(self, argument: impl AsRef<OsStr>) -> Self {
        self.args([argument])
    }

    pub(super) fn args(mut self, arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Self {
        self.0.extend(arguments.into_iter().map(|argument| argument.as_ref().to_owned()));
        self
    }

    /// On Linux a child's peak of memory starts at its parent's, so a fresh process is the parent.
    pub(super) fn run(&self) -> Result<Cost> {
        let mut parent = Command::new(std::env::current_exe()?);
        let output = parent.arg(MEASURE).args(&self.0).output()?;
        let printed = String::from_utf8(output.stdout)?;
        match printed.split_whitespace().map(str::parse).collect::<Vec<_>>()[..] {
            [Ok(cpu), Ok(wall), Ok(memory)] => Ok(Cost { cpu, wall, memory }),
            _ => Err(String::from_utf8(output.stderr)?.trim().into()),
        }
    }
}

/// Runs a command line, and prints the figures of its [`Cost`].
pub(crate) fn print_cost(command_line: &[String]) -> Result {
    let (program, arguments) = command_line.split_first().ok_or(crate::USAGE)?;
    let mut command = Command::new(program);
    command.args(arguments).stdout(Stdio::null()).stderr(Stdio::null());
    let start = Instant::now();
    let ended = command.spawn().map_err(|error| format!("{command:?}: {error}"))?.wait4()?;
    let wall = start.elapsed().as_secs_f64();
    if !ended.status.success() {
        return Err(format!("{command:?} failed").into());
    }
    let cpu = (ended.rusage.utime + ended.rusage.stime).as_secs_f64();
    println!("{cpu} {wall} {}", ended.rusage.maxrss as f64 / f64::from(1 << 20));
    Ok(())
}

/// The cost of running the jobs one after another.
pub(super) fn total(jobs: &[Job]) -> Result<Cost> {
    jobs.iter().try_fold(Cost::default(), |sum, job| {
        let Cost { cpu, wall, memory } = job.run()?;
        Ok(Cost { cpu: sum.cpu + cpu, wall: sum.wall + wall, memory: sum.memory.max(memory) })
    })
}

pub(super) fn median(jobs: &[Job]) -> Result<Cost> {
    Ok(middle(&(0..RUNS).map(|_| total(jobs)).collect::<Result<Vec<_>>>()?))
}

fn middle(costs: &[Cost]) -> Cost {
    let of = |figure: fn(&Cost) -> f64| {
        let mut figures: Vec<_> = costs.iter().map(figure).collect();
        figures.sort_by(f64::total_cmp);
        figures[figures.len() / 2]
    };
    Cost { cpu: of(|cost| cost.cpu), wall: of(|cost| cost.wall), memory: of(|cost| cost.memory) }
}

/// The medians of two works. They take turns, so that a change in the machine's speed hits both.
pub(super) fn in_turns(
    mut first: impl FnMut() -> Result<Cost>,
    mut second: impl FnMut() -> Result<Cost>,
) -> Result<(Cost, Cost)> {
    let pairs = (0..RUNS).map(|_| Ok((first()?, second()?)));
    let (first, second): (Vec<_>, Vec<_>) = pairs.collect::<Result<_>>()?;
    Ok((middle(&first), middle(&second)))
}

/// Prints our medians, and those divided by theirs if there are any.
pub(super) fn compare(name: &str, ours: &[Job], theirs: &[Job]) -> Result {
    compare_with(name, || total(ours), theirs)
}

pub(super) fn compare_with(
    name: &str,
    ours: impl FnMut() -> Result<Cost>,
    theirs: &[Job],
) -> Result {
    let (own, other) = in_turns(ours, || total(theirs))?;
    println!("  {name}: CPU {:.3} s, wall {:.3} s, {:.0} MiB", own.cpu, own.wall, own.memory);
    if !theirs.is_empty() {
        let [cpu, wall, memory] =
            [own.cpu / other.cpu, own.wall / other.wall, own.memory / other.memory];
        println!("    of MLIR's: CPU {cpu:.2}, wall {wall:.2}, memory {memory:.2}");
    }
    Ok(())
}

/// Prints what a job of ten times the size costs.
pub(super) fn print_growth(name: &str, size: usize, job: impl Fn(usize) -> Result<Job>) -> Result {
    let (small, large) = (job(size)?, job(size * 10)?);
    let (small, large) = in_turns(|| small.run(), || large.run())?;
    let (time, memory) = (large.cpu / small.cpu, large.memory / small.memory);
    println!("  {name}, {size} to {}: CPU x{time:.1}, memory x{memory:.1}", size * 10);
    Ok(())
}
