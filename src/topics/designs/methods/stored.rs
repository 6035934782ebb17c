//! The certificates in `content/certificates/`, which are built into the program.

use std::sync::{Arc, LazyLock, OnceLock};

use serde_json::{Map, Value};

use crate::check::refutation::{Encoding, Formula, Refutation, Source};
use crate::check::{self, Blocks, Certificate, Claim, Kind, Terms};
use crate::topics::designs::paper::PAPER;
use crate::topics::designs::refutation::StoredProof;
use crate::topics::designs::shape::Matcher;
use crate::topics::designs::{Answer, Design, Problem, Shape};

const FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/certificates.rs"));

type Provenance = Map<String, Value>;

#[derive(Default)]
struct Store {
    /// Each decomposition, with its sorted shape.
    designs: Vec<(Shape, Blocks, Provenance)>,
    refutations: Vec<StoredRefutation>,
}

struct StoredRefutation {
    encoding: Encoding,
    /// The name of the proof's file.
    proof: String,
    provenance: Provenance,
    /// Set when it is first asked for.
    checked: OnceLock<Option<Arc<StoredProof>>>,
}

/// Only what is about a complete graph. A broken file is reported by `certificates.*`.
static STORE: LazyLock<Store> = LazyLock::new(|| {
    let mut store = Store::default();
    let texts = FILES.iter().filter(|(name, _)| name.ends_with(".json"));
    let read = texts.filter_map(|(_, bytes)| Certificate::read(str::from_utf8(bytes).ok()?).ok());
    for Certificate { claim, provenance } in read {
        match claim {
            Claim::Blocks(blocks) => {
                let Terms { kind, host, lambda, classes, shape, .. } = &blocks.terms;
                if let (Kind::Decomposition, None, 1, None) = (kind, host, lambda, classes)
                    && let Ok(shape) = Shape::of_graph(shape)
                {
                    store.designs.push((shape.sorted(), blocks, provenance));
                }
            }
            Claim::Refutation(Refutation { source: Source::Design(encoding), proof })
                if encoding.host.is_none() =>
            {
                let checked = OnceLock::new();
                store.refutations.push(StoredRefutation { encoding, proof, provenance, checked });
            }
            _ => {}
        }
    }
    store
});

pub fn lookup(shape: &Shape, vertices: usize) -> Option<Answer> {
    let (_, blocks, provenance) = STORE
        .designs
        .iter()
        .find(|(stored, found, _)| stored == shape && found.terms.vertices == vertices)?;
    let (design, _) = Design::of_certificate(blocks).ok()?;
    let said = |key: &str| provenance.get(key)?.as_str();
    let method = format!(
        "The command `{}` found it, with this symmetry: {}. Its certificate is stored, and is \
         checked each time that it is used.",
        said("command")?,
        said("symmetry")?
    );
    let credit = format!("The paper of {PAPER} does not settle this case.");
    Some(Answer::built("search", design).method(method).credit(credit))
}

/// The checked refutation of this problem, however its shape is named or numbered.
pub fn refutation(problem: &Problem) -> Option<Arc<StoredProof>> {
    let mut stored =
        STORE.refutations.iter().filter(|_| problem.is_simple() && !problem.resolvable);
    let stored = stored.find(|entry| {
        entry.encoding.vertices == problem.vertices
            && is_same(&entry.encoding.shape, &problem.shape)
    })?;
    stored.checked.get_or_init(|| stored.check().map(Arc::new)).clone()
}

/// Whether the two are isomorphic. The checker confirms it, as a decomposition with one block.
fn is_same(graph: &check::Graph, shape: &Shape) -> bool {
    let confirmed = || {
        let images =
            Matcher::new(&Shape::of_graph(graph).ok()?.neighbours(), &shape.neighbours()).any()?;
        let block: Vec<i64> = images.into_iter().map(|image| image as i64).collect();
        let (host, vertices) = (Some(shape.for_checker("host").ok()?), shape.order());
        let (kind, shape) = (Kind::Decomposition, graph.clone());
        let terms = Terms { kind, shape, vertices, host, lambda: 1, classes: None };
        check::design(&terms, std::iter::once(&*block)).ok()
    };
    (graph.order(), graph.edges().len()) == (shape.order(), shape.edge_count())
        && confirmed().is_some()
}

impl StoredRefutation {
    fn check(&self) -> Option<StoredProof> {
        let &(_, lrat) = FILES.iter().find(|(name, _)| *name == self.proof)?;
        Some(StoredProof {
            refuted: Formula::of_design(&self.encoding).ok()?.refute(&mut &*lrat).ok()?,
            shape: Shape::of_graph(&self.encoding.shape).ok()?,
            vertices: self.encoding.vertices,
            program: self.provenance.get("program")?.as_str()?.into(),
            lrat,
        })
    }
}
