//! The certificates in `content/certificates/`, which are built into the program.

use std::sync::LazyLock;

use serde_json::{Map, Value};

use crate::check::{Blocks, Certificate, Claim, Kind};
use crate::topics::designs::paper::PAPER;
use crate::topics::designs::{Answer, Design, Shape};

const FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/certificates.rs"));

type Stored = (Shape, Blocks, Map<String, Value>);

/// Each decomposition with its sorted shape. A broken file is reported by `certificates.*`.
static STORED: LazyLock<Vec<Stored>> = LazyLock::new(|| {
    let read = |(_, bytes): &(&str, &[u8])| {
        let certificate = Certificate::read(str::from_utf8(bytes).ok()?).ok()?;
        let Claim::Blocks(blocks) = certificate.claim else { return None };
        let terms = &blocks.terms;
        let shape = Shape::of_graph(&terms.shape).ok()?.sorted();
        let is_exact =
            terms.kind == Kind::Decomposition && terms.host.is_none() && terms.lambda == 1;
        (is_exact && terms.classes.is_none()).then_some((shape, blocks, certificate.provenance))
    };
    FILES.iter().filter_map(read).collect()
});

pub fn lookup(shape: &Shape, vertices: usize) -> Option<Answer> {
    let (_, blocks, provenance) = STORED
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
