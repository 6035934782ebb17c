//! Reads a certificate. The formats are described in `docs/certificates.md`.
//!
//! The text is read in passes, from the format to the sizes to the long lists, so that a
//! certificate which is too new or too large is refused before it takes any memory.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Map, Value};

use super::graph::Written;
use super::refutation::{Encoding, Refutation, Source};
use super::rejection::{FORMAT, MOST_WORK};
use super::{Graph, Kind, Rejection, Square, Terms, Verified, shape};

/// The most MiB of a file of squares or colours.
const MOST_SMALL: usize = 32;

/// A certificate that is well formed, but not yet known to be true.
#[derive(Debug, Clone)]
pub struct Certificate {
    pub claim: Claim,
    /// Every further key. None of these is checked.
    pub provenance: Map<String, Value>,
}

#[derive(Debug, Clone)]
pub enum Claim {
    Blocks(Blocks),
    Latin(Vec<Square>),
    Colouring { host: Graph, colours: Vec<i64> },
    Refutation(Refutation),
}

/// A decomposition, covering or packing.
#[derive(Debug, Clone)]
pub struct Blocks {
    pub terms: Terms,
    pub blocks: Vec<Vec<i64>>,
}

/// Read first and alone, as a later format may change every other key.
#[derive(Deserialize)]
#[serde(expecting = "an object with the keys format, kind, shape, vertices and blocks")]
struct Version {
    format: u64,
}

#[derive(Deserialize)]
struct Heading {
    kind: String,
    shape: Option<Written>,
    vertices: Option<usize>,
}

/// The keys that format 2 adds to the heading. In format 1 they are further keys, of any type.
#[derive(Deserialize, Default)]
struct Additions {
    host: Option<Written>,
    lambda: Option<usize>,
    blocks: Option<IgnoredAny>,
    classes: Option<IgnoredAny>,
    squares: Option<IgnoredAny>,
    colours: Option<IgnoredAny>,
}

/// The keys that format 3 adds. In earlier formats they are further keys, of any type.
#[derive(Deserialize, Default)]
struct Paths {
    proof: Option<String>,
    cnf: Option<String>,
}

#[derive(Deserialize)]
struct FirstBody {
    blocks: Vec<Vec<i64>>,
    #[serde(flatten)]
    rest: Map<String, Value>,
}

#[derive(Deserialize)]
struct Body {
    blocks: Option<Vec<Vec<i64>>>,
    classes: Option<Vec<Vec<i64>>>,
    squares: Option<Vec<Square>>,
    colours: Option<Vec<i64>>,
    /// Named so that they stay out of `rest`.
    #[serde(rename = "shape")]
    _shape: Option<IgnoredAny>,
    #[serde(rename = "host")]
    _host: Option<IgnoredAny>,
    #[serde(rename = "lambda")]
    _lambda: Option<IgnoredAny>,
    #[serde(flatten)]
    rest: Map<String, Value>,
}

impl Certificate {
    pub fn read(json: &str) -> Result<Self, Rejection> {
        let (claim, mut provenance) = match serde_json::from_str(json)? {
            Version { format: 1 } => first_format(json)?,
            Version { format: format @ 2..=FORMAT } => later_format(json, format)?,
            Version { format } => return Err(Rejection::Format(format)),
        };
        provenance.retain(|key, _| !["format", "kind", "shape", "vertices"].contains(&&**key));
        Ok(Self { claim, provenance })
    }
}

impl Blocks {
    pub fn check(&self) -> Result<Verified, Rejection> {
        super::design(&self.terms, self.blocks.iter().map(Vec::as_slice))
    }
}

type Read = Result<(Claim, Map<String, Value>), Rejection>;

fn first_format(json: &str) -> Read {
    let heading: Heading = serde_json::from_str(json)?;
    let newer = match (&*heading.kind, &heading.shape) {
        ("refutation", _) => return Err(Rejection::Newer("the kind `refutation`".into(), 3)),
        (kind @ ("packing" | "latin" | "colouring"), _) => format!("the kind `{kind}`"),
        (_, Some(Written::List(_))) => "a shape that lists its edges".into(),
        _ => {
            let terms = terms(heading, Additions::default())?;
            if terms.shape.name().is_some_and(shape::is_grid) {
                let FirstBody { blocks, rest } = serde_json::from_str(json)?;
                return Ok((Claim::Blocks(Blocks { terms, blocks }), rest));
            }
            format!("the shape `{}`", terms.shape)
        }
    };
    Err(Rejection::Newer(newer, 2))
}

fn later_format(json: &str, format: u64) -> Read {
    let (heading, more): (Heading, Additions) =
        (serde_json::from_str(json)?, serde_json::from_str(json)?);
    let paths: Paths = if format == 2 { Paths::default() } else { serde_json::from_str(json)? };
    let kind = heading.kind.clone();
    let lacks = |key| Rejection::Lacks { kind: kind.clone(), key };
    let meant: &[&str] = match &*kind {
        "latin" => &["squares"],
        "colouring" => &["host", "vertices", "colours"],
        "refutation" if format == 2 => {
            return Err(Rejection::Newer(format!("the kind `{kind}`"), 3));
        }
        "refutation" => &["shape", "host", "vertices", "proof", "cnf"],
        _ => &["shape", "host", "vertices", "lambda", "blocks", "classes"],
    };
    let given = [
        ("shape", heading.shape.is_some()),
        ("vertices", heading.vertices.is_some()),
        ("host", more.host.is_some()),
        ("lambda", more.lambda.is_some()),
        ("blocks", more.blocks.is_some()),
        ("classes", more.classes.is_some()),
        ("squares", more.squares.is_some()),
        ("colours", more.colours.is_some()),
        ("proof", paths.proof.is_some()),
        ("cnf", paths.cnf.is_some()),
    ];
    let is_small = ["latin", "colouring"].contains(&&*kind);
    if is_small {
        Rejection::beyond(json.len().div_ceil(1 << 20), MOST_SMALL, "MiB for squares or colours")?;
    } else if kind != "refutation" {
        kind_of_blocks(&kind)?;
    }
    if let Some((key, _)) = given.into_iter().find(|(key, there)| *there && !meant.contains(key)) {
        return Err(Rejection::Misplaced { kind, key });
    }
    let body = || serde_json::from_str::<Body>(json);
    match &*kind {
        "latin" => {
            let Body { squares, rest, .. } = body()?;
            Ok((Claim::Latin(squares.ok_or_else(|| lacks("squares"))?), rest))
        }
        "colouring" => {
            let host = more.host.ok_or_else(|| lacks("host"))?.graph("host")?;
            if let Some(vertices) = heading.vertices.filter(|&given| given != host.order()) {
                return Err(Rejection::HostOrder { vertices, order: host.order() });
            }
            let Body { colours, rest, .. } = body()?;
            Ok((Claim::Colouring { host, colours: colours.ok_or_else(|| lacks("colours"))? }, rest))
        }
        "refutation" => {
            let proof = paths.proof.ok_or_else(|| lacks("proof"))?;
            let source = match (paths.cnf, heading.shape, heading.vertices, more.host) {
                (Some(cnf), None, None, None) => Source::Cnf(cnf),
                (None, Some(shape), vertices, host) => {
                    let host = host.map(|host| host.graph("host")).transpose()?;
                    let vertices = vertices.or(host.as_ref().map(Graph::order));
                    let vertices = vertices.ok_or_else(|| lacks("vertices"))?;
                    Source::Design(Encoding::new(shape.graph("shape")?, vertices, host)?)
                }
                _ => return Err(Rejection::Source),
            };
            let Body { mut rest, .. } = body()?;
            rest.retain(|key, _| key != "proof" && key != "cnf");
            Ok((Claim::Refutation(Refutation { source, proof }), rest))
        }
        _ => {
            let terms = terms(heading, more)?;
            let Body { blocks, classes, rest, .. } = body()?;
            let blocks = blocks.ok_or_else(|| lacks("blocks"))?;
            let work = blocks.len() * terms.shape.edges().len();
            Rejection::beyond(work, MOST_WORK, "edges over all the blocks")?;
            Ok((Claim::Blocks(Blocks { terms: Terms { classes, ..terms }, blocks }), rest))
        }
    }
}

fn kind_of_blocks(name: &str) -> Result<Kind, Rejection> {
    let mut kinds = [Kind::Decomposition, Kind::Covering, Kind::Packing].into_iter();
    let unknown = || Rejection::Kind(name.chars().take(shape::LONGEST_SHOWN).collect());
    kinds.find(|known| known.name() == name).ok_or_else(unknown)
}

/// The terms without their classes.
fn terms(heading: Heading, more: Additions) -> Result<Terms, Rejection> {
    let kind = kind_of_blocks(&heading.kind)?;
    let lacks = |key| Rejection::Lacks { kind: kind.name().into(), key };
    let shape = heading.shape.ok_or_else(|| lacks("shape"))?.graph("shape")?;
    let host = more.host.map(|host| host.graph("host")).transpose()?;
    let vertices = heading.vertices.or(host.as_ref().map(Graph::order));
    let (vertices, lambda) = (vertices.ok_or_else(|| lacks("vertices"))?, more.lambda.unwrap_or(1));
    let terms = Terms { kind, shape, vertices, host, lambda, classes: None };
    terms.are_sound().map(|()| terms)
}
