//! Refutations as results: reading a certificate's files, and what a reader is shown.

use std::path::Path;
use std::sync::Arc;

use super::{Problem, Shape, draw};
use crate::catalog::{Fact, Files, Finding, Format, Refusal, literal};
use crate::check::Rejection;
use crate::check::refutation::{Encoding, Formula, LARGEST_FILE, Refutation, Refuted, Source};
use crate::topics::formats;

/// Checks the refutation in the certificate at `path`. An error names the file that it is in.
pub fn check(files: &Files, path: &str, refutation: &Refutation) -> Result<Refuted, Refusal> {
    let beside = |name: &str| Path::new(path).with_file_name(name).to_string_lossy().into_owned();
    // Opened first, so that one which is missing or too large is refused before any work.
    let proof = beside(&refutation.proof);
    let mut file = files.stream(&proof, LARGEST_FILE)?;
    let formula = match &refutation.source {
        Source::Design(encoding) => {
            Formula::of_design(encoding).map_err(|error| Refusal::from(error).in_file(path))?
        }
        Source::Cnf(name) => {
            let cnf = beside(name);
            let read = Formula::of_dimacs(name, &mut files.stream(&cnf, LARGEST_FILE)?);
            read.map_err(|error| Refusal::from(error).in_file(&cnf))?
        }
    };
    formula.refute(&mut file).map_err(|error| with_hint(error).in_file(&proof))
}

fn with_hint(rejection: Rejection) -> Refusal {
    let hint = match &rejection {
        Rejection::Malformed { .. } | Rejection::Step { step: 1, .. } => {
            "the proof must be uncompressed LRAT, for exactly this formula; CaDiCaL writes it with \
             --lrat"
        }
        Rejection::Unfinished(_) => {
            "the solver was stopped, or found the formula satisfiable, or the file was cut short"
        }
        _ => return rejection.into(),
    };
    Refusal::from(rejection).hint(hint)
}

/// The result `certificates.NAME` of a refutation that has been checked.
pub fn finding(title: String, source: Source, refuted: Refuted) -> Result<Finding, Refusal> {
    let finding = Finding::new(title, Fact::certified(&refuted.shows, &refuted.subject)).fact(
        "kind",
        "Kind",
        Fact::verified(&refuted.kind),
    );
    Ok(match source {
        Source::Cnf(name) => with_sizes(finding, &refuted, None).statement(format!(
            "No assignment satisfies the formula {}. What that formula means is not checked.",
            literal(&name)
        )),
        Source::Design(encoding) => {
            let host = encoding.host.as_ref().map(Shape::of_graph).transpose()?;
            let host =
                host.map_or(format!("$K_{{{}}}$", encoding.vertices), |host| host.markdown());
            let shape = Shape::of_graph(&encoding.shape)?.markdown();
            with_sizes(finding, &refuted, Some(&encoding))
                .statement(format!("The edges of {host} do not split into copies of {shape}."))
                .download(formats::DIMACS, move || encoding.dimacs())
        }
    })
}

fn with_sizes(finding: Finding, refuted: &Refuted, encoding: Option<&Encoding>) -> Finding {
    let (drawn, copies) =
        (refuted.clone(), encoding.map(|encoding| (encoding.copies, encoding.vertices)));
    finding
        .fact("variables", "Variables of the formula", Fact::verified(&refuted.variables))
        .fact("clauses", "Clauses of the formula", Fact::verified(&refuted.clauses))
        .fact("steps", "Steps of the proof", Fact::verified(&refuted.steps))
        .figure("trust", move || draw::trust::figure(&drawn, copies))
}

impl Problem {
    /// The formula of this problem, if it has one and that is within the checker's limits.
    pub fn encoding(&self) -> Result<Encoding, Refusal> {
        if self.lambda > 1 || self.resolvable {
            return Err(Refusal::call("there is no formula with `lambda` or `resolvable`"));
        }
        let host = self.host.as_ref().map(|host| host.for_checker("host")).transpose()?;
        Encoding::new(self.shape.for_checker("shape")?, self.vertices, host).map_err(Refusal::call)
    }
}

/// A refutation that is built into the program, and that the checker has accepted.
pub struct StoredProof {
    pub shape: Shape,
    pub vertices: usize,
    pub lrat: &'static [u8],
    pub refuted: Refuted,
    /// The solver that found it.
    pub program: String,
}

impl StoredProof {
    /// The name under which a site offers the proof, so that its downloads work side by side.
    fn file_name(&self) -> String {
        format!("shape-{}.lrat", self.shape)
    }

    /// How the proof was made and checked, in Markdown, for a question about `asked`.
    pub fn method(&self, asked: &Shape) -> String {
        let (shape, program) = (&self.shape, &self.program);
        let files = match self.fits(asked) {
            true => format!(
                "To check it yourself, save the proof as `{}` beside the certificate and run \
                 `walecki verify` on that, or give the formula and the proof to any LRAT checker.",
                self.file_name()
            ),
            false => format!(
                "The proof is for `shape={shape}`, which is the same graph with its cells numbered \
                 differently, and whose result has the files."
            ),
        };
        format!(
            "The question is written as a formula, which {program} refuted. That proof is stored, \
             and is checked step by step each time that it is used. {files}"
        )
    }

    /// Whether the formula of this shape is the one that was refuted, clause for clause.
    fn fits(&self, asked: &Shape) -> bool {
        let sorted = |shape: &Shape| {
            let mut neighbours = shape.neighbours();
            neighbours.iter_mut().for_each(|near| near.sort_unstable());
            neighbours
        };
        sorted(asked) == sorted(&self.shape)
    }
}

/// Adds a problem's formula to `designs.find`, and its proof if one is stored. A site offers a
/// formula only with a proof, as an atlas of them would take gigabytes.
pub fn attach(finding: Finding, problem: &Problem, proof: Option<Arc<StoredProof>>) -> Finding {
    let encoding = problem.encoding();
    let finding = match &proof {
        Some(proof) => with_sizes(finding, &proof.refuted, encoding.as_ref().ok()),
        None => finding,
    };
    let (Some(proof), Ok(formula)) =
        (proof.filter(|proof| proof.fits(&problem.shape)), encoding.clone())
    else {
        return finding.on_request(formats::DIMACS, move || Ok(encoding.clone()?.dimacs()));
    };
    let certificate = serde_json::json!({
        "format": 3,
        "kind": "refutation",
        "shape": proof.shape.to_string(),
        "vertices": proof.vertices,
        "proof": proof.file_name(),
    });
    finding
        .download(formats::DIMACS, move || formula.dimacs())
        .download(formats::LRAT, move || proof.lrat)
        .download(Format::Certificate, move || format!("{certificate:#}\n"))
}
