//! The puzzles that a `sudoku` command works on, and the answers to them, in order.
//!
//! Each worker in turn takes a batch from the reader and, before it lets go, joins a short queue.
//! The main thread prints the batches in the order of that queue. So memory is bounded by the
//! queue's length, and an answer is printed while the next puzzle is still awaited.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use super::Threads;
use crate::catalog::Refusal;
use crate::cli::Failure;
use crate::cli::output::note;
use crate::topics::sudoku::read::Record;
use crate::topics::sudoku::{Grid, Reader};

/// A batch should take about this long: enough to be worth handing over, but too little to be
/// waited for. The size of the batches has no effect on what is printed.
const BATCH_TIME: Duration = Duration::from_millis(10);
const LARGEST_BATCH: usize = 2048;

#[derive(clap::Args)]
pub struct Input {
    /// A file of puzzles, each on a line or as a grid [default: standard input]
    file: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
}

/// What a command has to say about one puzzle, beside its answer. It goes to standard error,
/// after the file and line.
pub enum Remark {
    /// The exit status stays as it is.
    Note(String),
    /// The exit status will be 1.
    Error(String),
}

/// What is to be printed for one batch.
struct Answers {
    text: Vec<u8>,
    /// Each remark, with the length of the text that comes before it and the line that it is about.
    remarks: Vec<(usize, usize, Remark)>,
}

type Ticket = Receiver<io::Result<Answers>>;

impl Input {
    /// Prints what `answer` writes for each puzzle, line ends included, and `error -` for each
    /// that cannot be read.
    pub fn answer(
        self,
        answer: impl Fn(&Grid, &mut Vec<u8>) -> Option<Remark> + Sync,
    ) -> Result<(), Failure> {
        self.answer_together(
            |puzzles| vec![(); puzzles.len()],
            |puzzle, (), text| answer(puzzle, text),
        )
    }

    /// The same, where `work` first finds something out about each of many puzzles at once.
    pub fn answer_together<T>(
        self,
        work: impl Fn(&[Grid]) -> Vec<T> + Sync,
        answer: impl Fn(&Grid, T, &mut Vec<u8>) -> Option<Remark> + Sync,
    ) -> Result<(), Failure> {
        let file = self.file.filter(|file| file.as_os_str() != "-");
        let name = file.as_ref().map_or("<stdin>".into(), |file| file.display().to_string());
        let source: Box<dyn Read + Send> = match file {
            Some(file) => Box::new(File::open(file).map_err(|error| unreadable(&name, &error))?),
            None => Box::new(io::stdin()),
        };
        let threads = self.threads.count();
        let reader = Mutex::new(Reader::new(source));
        let answer_batch = |records: Vec<Record>| Answers::to(records, &work, &answer);
        thread::scope(|scope| {
            let (queue, tickets) = sync_channel(2 * threads);
            for queue in vec![queue; threads] {
                let worker = || serve(&reader, queue, answer_batch);
                thread::Builder::new().spawn_scoped(scope, worker).map_err(|error| {
                    Refusal::call(format!("cannot start {threads} threads: {error}"))
                })?;
            }
            print(&name, tickets)
        })
    }
}

impl Answers {
    fn to<T>(
        records: Vec<Record>,
        work: impl Fn(&[Grid]) -> Vec<T>,
        answer: impl Fn(&Grid, T, &mut Vec<u8>) -> Option<Remark>,
    ) -> Self {
        let mut puzzles = Vec::with_capacity(records.len());
        puzzles.extend(records.iter().flat_map(|record| &record.puzzle));
        let mut outcomes = work(&puzzles).into_iter();
        let (mut text, mut remarks) = (Vec::with_capacity(84 * records.len()), Vec::new());
        for Record { line, puzzle } in &records {
            let remark = match puzzle {
                Ok(puzzle) => {
                    answer(puzzle, outcomes.next().expect("one for each puzzle"), &mut text)
                }
                Err(error) => {
                    text.extend(b"error -\n");
                    Some(Remark::Error(error.to_string()))
                }
            };
            remarks.extend(remark.map(|remark| (text.len(), *line, remark)));
        }
        Self { text, remarks }
    }
}

/// Answers batches until the input ends or nobody is printing.
fn serve(
    reader: &Mutex<Reader<impl Read>>,
    queue: SyncSender<Ticket>,
    answer: impl Fn(Vec<Record>) -> Answers,
) {
    let mut size = 1;
    while let Ok(mut reader) = reader.lock() {
        let batch = reader.batch(size);
        let (reply, ticket) = sync_channel(1);
        if batch.as_ref().is_ok_and(Vec::is_empty) || queue.send(ticket).is_err() {
            return;
        }
        drop(reader);
        let start = Instant::now();
        if reply.send(batch.map(&answer)).is_err() {
            return;
        }
        size = if start.elapsed() < BATCH_TIME {
            LARGEST_BATCH.min(2 * size)
        } else {
            size.div_ceil(2)
        };
    }
}

fn print(name: &str, tickets: Receiver<Ticket>) -> Result<(), Failure> {
    let (mut out, mut outcome) = (io::stdout().lock(), Ok(()));
    // A ticket is void only if its worker panicked, which the scope then reports.
    for answers in tickets.iter().map_while(|ticket| ticket.recv().ok()) {
        let Answers { text, remarks } = answers.map_err(|error| unreadable(name, &error))?;
        let mut written = 0;
        for (end, line, remark) in remarks {
            out.write_all(&text[written..end])?;
            written = end;
            match remark {
                Remark::Note(remark) => note(format!("note: {name}:{line}: {remark}")),
                Remark::Error(remark) => {
                    note(format!("error: {name}:{line}: {remark}"));
                    outcome = Err(Failure::Input);
                }
            }
        }
        out.write_all(&text[written..])?;
        out.flush()?;
    }
    outcome
}

fn unreadable(name: &str, error: &io::Error) -> Refusal {
    Refusal::call(format!("cannot read {name}: {error}"))
}
