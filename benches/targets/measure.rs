//! The cost of a child process.

use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

#[derive(Debug, Clone, Copy)]
pub struct Cost {
    /// Seconds on the clock.
    pub wall: f64,
    /// Seconds of user and system time, on all cores together.
    pub cpu: f64,
    /// Peak resident memory, in millions of bytes.
    pub memory: f64,
}

/// The program with these arguments, split at white space. `WALECKI` may name another copy.
pub fn walecki(arguments: &str) -> Command {
    let mut command =
        Command::new(std::env::var_os("WALECKI").unwrap_or(env!("CARGO_BIN_EXE_walecki").into()));
    command.args(arguments.split_whitespace());
    command
}

/// Runs a command that must succeed, discarding its output.
pub fn cost(command: &mut Command) -> Cost {
    cost_ending_in(0, command)
}

/// The same, for a command that must end with this exit status.
pub fn cost_ending_in(status: i32, command: &mut Command) -> Cost {
    let start = Instant::now();
    let child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn();
    let used = child
        .and_then(|child| child.wait4())
        .unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(used.status.code() == Some(status), "{command:?} ended with {}", used.status);
    Cost {
        wall: start.elapsed().as_secs_f64(),
        cpu: (used.rusage.utime + used.rusage.stime).as_secs_f64(),
        memory: used.rusage.maxrss as f64 / 1e6,
    }
}

/// The median of each figure over several runs.
pub fn median(runs: usize, mut run: impl FnMut() -> Cost) -> Cost {
    let costs: Vec<Cost> = (0..runs).map(|_| run()).collect();
    let middle = |figure: fn(&Cost) -> f64| {
        let mut figures: Vec<f64> = costs.iter().map(figure).collect();
        figures.sort_by(f64::total_cmp);
        figures[runs / 2]
    };
    Cost {
        wall: middle(|cost| cost.wall),
        cpu: middle(|cost| cost.cpu),
        memory: middle(|cost| cost.memory),
    }
}

/// The medians of two programs that are run by turns, as the machine's speed drifts.
pub fn by_turns(runs: usize, ours: impl Fn() -> Cost, theirs: impl Fn() -> Cost) -> (Cost, Cost) {
    let mut others = Vec::new();
    let ours = median(runs, || {
        others.push(theirs());
        ours()
    });
    (ours, median(runs, || others.swap_remove(0)))
}
