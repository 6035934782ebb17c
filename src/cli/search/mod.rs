//! `walecki search`

mod bent;
mod choices;
mod files;

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use clap::ValueEnum;
use indicatif::{ProgressBar, ProgressStyle};
use itertools::Itertools;
use serde_json::{Map, Value as Json};

use super::Failure;
use super::output::{deliver, note};
use super::threads::Threads;
use crate::catalog::{Refusal, Value};
use crate::check::MOST_VERTICES;
use crate::files::shell_word;
use crate::topics::designs::graphs::tiling::{self, Ending, Tiling};
use crate::topics::designs::methods::hunt::{self, Engine, Family, Hunt, Report};
use crate::topics::designs::{Design, Outcome, Problem, Shape};

const BUDGET: u64 = 1_000_000_000;

/// Search for a graph design, and write its certificate
#[derive(clap::Args)]
#[command(after_help = "Examples:
  walecki search C3xC7 -o C3xC7.json
  walecki search P3xP3 --vertices 16
  walecki search K3 --vertices 15 --resolvable
  walecki search C4 --host K6,6
  walecki search P7xP7 --group paley --seed 2 --budget 5e9

The answer is `exists`, `impossible` or `unknown`. Without -o, the certificate is printed instead of `exists`.")]
pub struct Arguments {
    /// A graph such as P7xP7, C8xP2, K4, K3,3, Q3, petersen, star5 or g6:Bw
    shape: Shape,
    /// The number of vertices [default: as many as the shape has]
    #[arg(long, value_name = "V", value_parser = clap::value_parser!(u16).range(2..=MOST_VERTICES as i64))]
    vertices: Option<u16>,
    /// The graph to decompose [default: the complete graph]
    #[arg(long, value_name = "SHAPE", conflicts_with_all = ["group", "engine", "start"])]
    host: Option<Shape>,
    /// How often each edge is used
    #[arg(long, value_name = "L", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..), conflicts_with_all = ["group", "engine", "start"])]
    lambda: u16,
    /// Require that the copies form parallel classes ("days"), each covering every vertex once
    #[arg(long, conflicts_with = "start")]
    resolvable: bool,
    /// Different seeds give independent searches
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// The most steps to take, such as 5000000 or 5e6
    #[arg(long, value_name = "N", default_value_t = BUDGET, value_parser = steps)]
    budget: u64,
    /// Try only these kinds of symmetry group [default: all]
    #[arg(long, value_name = "KIND,…", value_delimiter = ',')]
    group: Vec<Family>,
    /// How the base blocks are filled [default: beam, or anneal if --vertices exceeds the shape's]
    #[arg(long, value_name = "E")]
    engine: Option<Engine>,
    /// Complete the blocks of this unfinished certificate
    #[arg(long, value_name = "FILE")]
    start: Option<String>,
    #[command(flatten)]
    threads: Threads,
    /// Write the certificate to a file. It is not touched unless a design is found
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

fn steps(typed: &str) -> Result<u64, &'static str> {
    let number = typed.replace(['_', ','], "").parse::<f64>().ok();
    let whole = number.filter(|number| number.fract() == 0.0 && (0.0..=1e15).contains(number));
    whole
        .map(|number| number as u64)
        .ok_or("expected a whole number up to 1e15, such as 5000000 or 5e6")
}

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Blocks that are not yet checked, and their symmetry in words.
type Found = (Design, String);

impl Arguments {
    pub fn run(self) -> Result<(), Failure> {
        ctrlc::set_handler(|| INTERRUPTED.store(true, Relaxed)).map_err(Refusal::call)?;
        self.threads.limit()?;
        self.output.as_deref().map_or(Ok(()), files::check_output)?;
        let problem = Problem {
            lambda: self.lambda.into(),
            resolvable: self.resolvable,
            ..Problem::on(&self.shape, self.vertices.map(usize::from), self.host.clone())?
        };
        if let Some(square) = bent::asked(&self, &problem) {
            return bent::run(&self, &problem, &square, || !INTERRUPTED.load(Relaxed));
        }
        let known = match problem.settle()?.outcome {
            Outcome::Impossible { reason, .. } => {
                note(reason);
                return deliver(b"impossible\n", None);
            }
            Outcome::Exists(..) => Some(format!(
                "the program has such a design already: walecki show designs.find {} --format \
                 certificate",
                problem.arguments()
            )),
            Outcome::Unknown => None,
        };
        let refuse = |limit: String| Refusal { hint: known.clone(), ..Refusal::call(limit) };
        if problem.vertices > hunt::MOST_VERTICES {
            let limit = format!("a search takes at most {} vertices", hunt::MOST_VERTICES);
            return Err(refuse(limit).into());
        }
        let sought = problem.sought()?.sorted();
        let found = if problem.is_simple() {
            self.hunt(&problem, sought)?
        } else {
            let tiling =
                Tiling::new(&problem, &sought).ok_or_else(|| refuse(tiling::LIMITS.into()))?;
            self.announce(&problem);
            match tiling.run(self.budget, self.seed, &|| !INTERRUPTED.load(Relaxed)) {
                Ending::Found(design, symmetry) => {
                    note(format_args!("found with {symmetry}"));
                    Some((design, symmetry))
                }
                Ending::Impossible { method, .. } => {
                    note(method);
                    return deliver(b"impossible\n", None);
                }
                Ending::Unsettled => {
                    note(if INTERRUPTED.load(Relaxed) {
                        "interrupted"
                    } else {
                        "the budget is spent"
                    });
                    None
                }
            }
        };
        let Some((design, symmetry)) = found else {
            known.into_iter().for_each(note);
            return deliver(b"unknown\n", None);
        };
        self.write(&problem, design, &symmetry, None)
    }

    fn announce(&self, Problem { shape, vertices, .. }: &Problem) {
        note(format_args!("searching for {shape} on {vertices} vertices with seed {}", self.seed));
    }

    fn hunt(&self, problem: &Problem, sought: Shape) -> Result<Option<Found>, Refusal> {
        let vertices = problem.vertices;
        let start = self.start.as_ref().map(|file| files::start(file, &self.shape, vertices));
        let hunt = Hunt {
            start: start.transpose()?.unwrap_or_default(),
            engine: self.engine.unwrap_or(Engine::suiting(&sought, vertices)),
            shape: sought,
            vertices,
            seed: self.seed,
            budget: self.budget,
            families: self.families(),
        };
        self.announce(problem);
        let bar = progress_bar(self.budget);
        let watch = |report: &Report| {
            bar.set_position(report.steps);
            bar.set_message(nearest(report));
        };
        let report = hunt.run(watch, || !INTERRUPTED.load(Relaxed));
        bar.finish_and_clear();
        note(match (&report.found, INTERRUPTED.load(Relaxed), report.plans) {
            (Some((_, symmetry)), ..) => format!("found with {symmetry}"),
            (_, true, _) => "interrupted".into(),
            (.., 0) => "no symmetry group of these kinds fits this shape and leaves few enough cells to fill".into(),
            _ => format!("the budget is spent; {}", nearest(&report)),
        });
        note(effort(&report));
        Ok(report.found)
    }

    /// The chosen kinds of group, in an order that does not depend on how they were typed.
    fn families(&self) -> Vec<Family> {
        let wanted = |family: &Family| self.group.is_empty() || self.group.contains(family);
        Family::value_variants().iter().copied().filter(wanted).collect()
    }

    fn write(
        &self,
        problem: &Problem,
        design: Design,
        symmetry: &str,
        recipe: Option<Json>,
    ) -> Result<(), Failure> {
        let design = problem.answered_by(design).expect("the search had the sought shape, sorted");
        let verified = design.check().map_err(Refusal::from)?;
        note(format_args!("verified: {}", verified.shows.summary()));
        let provenance = [
            ("command", self.command(problem)),
            ("program", concat!("walecki ", env!("CARGO_PKG_VERSION")).into()),
            ("symmetry", symmetry.into()),
        ];
        let provenance = provenance.map(|(key, text)| (key.into(), Json::from(text)));
        let provenance = provenance.into_iter().chain(recipe.map(|json| ("recipe".into(), json)));
        let certificate = design.certificate(&Map::from_iter(provenance));
        let Some(file) = &self.output else { return deliver(&certificate, None) };
        // A design that took hours to find must not be lost to a full disk.
        deliver(&certificate, Some(file))
            .or_else(|failure| deliver(&certificate, None).and(Err(failure)))?;
        deliver(b"exists\n", None)
    }

    /// The command that finds the same design again.
    fn command(&self, problem: &Problem) -> String {
        fn name(value: impl ValueEnum) -> String {
            value.to_possible_value().expect("no value is hidden").get_name().into()
        }
        let groups = self.families().into_iter().map(name).join(",");
        let options = [
            self.vertices.map(|vertices| format!(" --vertices {vertices}")),
            Some(problem.options()),
            (!self.group.is_empty()).then(|| format!(" --group {groups}")),
            self.engine.map(|engine| format!(" --engine {}", name(engine))),
            self.start.as_ref().map(|file| format!(" --start {}", shell_word(file))),
            Some(format!(" --seed {}", self.seed)),
            (self.budget != BUDGET).then(|| format!(" --budget {}", self.budget)),
        ];
        format!(
            "walecki search {}{}",
            self.shape.quoted(),
            options.into_iter().flatten().format("")
        )
    }
}

fn progress_bar(budget: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{elapsed} [{bar:20}] {percent}% {wide_msg}");
    ProgressBar::new(budget).with_style(style.expect("the template is sound"))
}

fn nearest(report: &Report) -> String {
    let words = |(plan, short_by): &(String, usize)| format!("short by {short_by} with {plan}");
    report.nearest.as_ref().map_or_else(|| "the budget was too small for one attempt".into(), words)
}

fn effort(report: &Report) -> String {
    let [steps, proposals] = [report.steps, report.proposals].map(|n| Value::from(n).grouped(","));
    format!("{} plans, {steps} steps, {proposals} proposals", report.plans)
}
