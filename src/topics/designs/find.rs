//! `designs.find`: whether a design exists, and the design if it does.

use super::names::{NAMES, Names};
use super::present::present;
use super::{Outcome, Problem, Shape, refutation};
use crate::catalog::{Call, Entry, Fact, Finding, Parameter, Refusal};
use crate::check::{MOST_LAMBDA, MOST_VERTICES};

fn standard(typed: &str) -> Result<String, String> {
    typed.parse::<Shape>().map(|shape| shape.to_string()).map_err(|error| error.to_string())
}

/// The parameter `shape`, for any entry that takes one. [`Shape::asked`] reads it.
pub const SHAPE: Parameter =
    Parameter::text("shape", "a graph such as C9, P4xP4, K4, K3,3, Q3 or petersen", standard);

const PARAMETERS: &[Parameter] = &[
    SHAPE,
    Parameter::integer(
        "vertices",
        "how many; by default, the shape's own",
        2,
        MOST_VERTICES as u64,
    )
    .optional(),
    Parameter::text("host", "the graph to split, if not a complete one", standard).optional(),
    Parameter::integer("lambda", "how often each edge is used", 1, MOST_LAMBDA as u64).or("1"),
    Parameter::choice(
        "resolvable",
        "whether the copies fall into days that each hold every vertex",
        &["no", "yes"],
    )
    .or("no"),
    NAMES,
];

pub const ENTRY: Entry = Entry::new("designs.find", "Split a graph into copies of a shape", find)
    .taking(
        PARAMETERS,
        &["shape=P4xP4", "shape=C9", "shape=P3xP3", "shape=K3&vertices=15&resolvable=yes"],
    );

impl Shape {
    /// The argument of [`SHAPE`].
    pub fn asked(call: &Call) -> Self {
        call.text("shape").parse().expect("the parameter holds a standard spelling")
    }
}

fn asked(call: &Call) -> Result<Problem, Refusal> {
    let vertices = call.has("vertices").then(|| call.integer("vertices") as usize);
    let host = call.has("host").then(|| call.text("host").parse()).transpose();
    Ok(Problem {
        lambda: call.integer("lambda") as usize,
        resolvable: call.text("resolvable") == "yes",
        ..Problem::on(&Shape::asked(call), vertices, host.map_err(Refusal::call)?)?
    })
}

fn title(problem: &Problem, names: Option<&Names>) -> String {
    let mut title = problem.shape.markdown().replacen("the P", "The P", 1);
    if let Some(host) = &problem.host {
        title += &format!(" in {}", host.markdown());
    }
    match names {
        Some(names) => title += &format!(" on {}", names.in_title()),
        None if problem.host.is_none() => title += &format!(" on {} vertices", problem.vertices),
        None => {}
    }
    if problem.lambda > 1 {
        title += &format!(r", with $\lambda = {}$", problem.lambda);
    }
    title + if problem.resolvable { ", by days" } else { "" }
}

fn find(call: &Call) -> Result<Finding, Refusal> {
    let problem = asked(call)?;
    let &Problem { ref shape, vertices, lambda, .. } = &problem;
    let names = Names::asked(call, shape, vertices)?;
    let verdict = problem.settle()?;
    let mut finding = Finding::new(title(&problem, names.as_ref()), verdict.status())
        .method(verdict.account.method)
        .credit(verdict.account.credit)
        .fact("cells", "Vertices in one copy", Fact::computed(shape.order()))
        .fact("edges", "Edges in one copy", Fact::computed(shape.edge_count()))
        .fact(
            "pairs",
            if problem.host.is_some() { "Edges of the host" } else { "Pairs of vertices" },
            Fact::computed(problem.pairs()),
        );
    if let Some(count) = verdict.account.candidates {
        finding = finding.fact("candidates", "Choices that the search had", Fact::computed(count));
    }
    finding = refutation::attach(finding, &problem, verdict.account.proof);
    let host = problem.host.as_ref().map_or(format!("$K_{{{vertices}}}$"), Shape::markdown);
    let taken = if lambda > 1 { format!(", each taken {lambda} times,") } else { String::new() };
    let (edges, name) = (format!("edges of {host}{taken}"), shape.markdown());
    let by_days =
        if problem.resolvable { ", in days that each hold every vertex once" } else { "" };
    let instead = match names.is_some() && vertices == shape.order() && problem.is_simple() {
        true => " `designs.cover` gives a plan in which a few pairs meet more than once.",
        false => "",
    };
    Ok(match verdict.outcome {
        Outcome::Exists(design, verified) => {
            let copies = design.copies();
            let noun = if copies == 1 { "copy" } else { "copies" };
            finding = finding
                .statement(format!("The {edges} split into {copies} {noun} of {name}{by_days}."))
                .fact("copies", "Copies", Fact::verified(&verified.copies));
            if let Some(classes) = &verified.classes {
                finding = finding.fact("classes", "Days, or classes", Fact::verified(classes));
            }
            match names {
                Some(names) => names.present(finding, design.starting_in_order())?,
                None => present(finding, design, verdict.account.views),
            }
        }
        Outcome::Impossible { reason, .. } => finding.statement(format!(
            "The {edges} do not split into copies of {name}{by_days}. {reason}{instead}"
        )),
        Outcome::Unknown => finding.statement(format!(
            "This program cannot say whether the {edges} split into copies of {name}{by_days}. \
             Counting edges and degrees does not rule it out.{instead}"
        )),
    })
}
