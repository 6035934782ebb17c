//! `certificates.*`: a certificate in the project's `content/certificates/`, checked and drawn.

use itertools::Itertools;
use serde_json::Value;

use super::names::{NAMES, Names};
use super::present::{MOST_LISTED, present};
use super::{Design, Shape, draw, refutation};
use crate::catalog::{Call, Entry, Fact, Files, Finding, Format, Refusal, Table, literal};
use crate::check::{self, Blocks, Certificate, Claim, Established, Graph, Kind, Square};

pub const ENTRY: Entry = Entry::new(
    "certificates.*",
    "A design, Latin squares, a colouring or a refutation from content/certificates/, checked",
    checked,
)
.taking(&[NAMES], &[])
.family("certificates", &["json"], true);

/// Checks the certificate that was read from `path`, and gives what it shows.
pub fn verify(files: &Files, path: &str, claim: &Claim) -> Result<Established, Refusal> {
    let shown = match claim {
        Claim::Blocks(blocks) => blocks.check().map(|verified| verified.shows),
        Claim::Latin(squares) => check::squares(squares).map(|verified| verified.shows),
        Claim::Colouring { host, colours } => {
            check::colouring(host, colours).map(|verified| verified.shows)
        }
        Claim::Refutation(claim) => return Ok(refutation::check(files, path, claim)?.shows),
    };
    shown.map_err(|rejection| Refusal::from(rejection).in_file(path))
}

fn checked(call: &Call) -> Result<Finding, Refusal> {
    let path = call.member()?;
    let text = call.files().read(&path)?;
    let in_file = |refusal: Refusal| refusal.in_file(&path);
    let Certificate { claim, provenance } =
        Certificate::read(&text).map_err(|error| in_file(error.into()))?;
    let title = format!(
        "The certificate {}",
        literal(path.strip_prefix(&call.files().content("certificates/")).unwrap_or(&path))
    );
    let as_it_is = |finding: Finding| finding.download(Format::Certificate, move || text.clone());
    let (finding, read) = match claim {
        Claim::Blocks(blocks) => (design(call, title, &blocks), "every edge of every block"),
        _ if call.has("names") => return Err(in_file(Refusal::call("only blocks take `names=`"))),
        Claim::Latin(squares) => {
            (latin(title, squares).map(as_it_is), "every line, and every pair of squares,")
        }
        Claim::Colouring { host, colours } => {
            (colouring(title, &host, colours).map(as_it_is), "every edge of the host")
        }
        Claim::Refutation(claim) => {
            let refuted = refutation::check(call.files(), &path, &claim)?;
            let finding = refutation::finding(title, claim.source, refuted);
            (finding.map(as_it_is), "every step of its proof")
        }
    };
    let mut method = format!("The file was read, and {read} was checked.");
    let mut notes = provenance.iter().map(|(key, value)| match value {
        Value::String(text) => literal(&format!("{key}: {text}")),
        _ => literal(&format!("{key}: {value}")),
    });
    if !provenance.is_empty() {
        method += &format!(" It also says, unchecked:\n\n- {}", notes.join("\n- "));
    }
    Ok(finding.map_err(in_file)?.method(method))
}

fn design(call: &Call, mut title: String, blocks: &Blocks) -> Result<Finding, Refusal> {
    let (design, verified) = Design::of_certificate(blocks)?;
    let (shape, vertices, kind) = (design.shape(), design.vertices(), design.kind());
    let names = Names::asked(call, shape, vertices)?;
    title.extend(names.iter().map(|names| format!(", with {}", names.in_title())));
    let host = design.host().map_or(format!("$K_{{{vertices}}}$"), Shape::markdown);
    let mut statement = format!("A {} of {host} by copies of {}.", kind.name(), shape.markdown());
    if !design.is_exact() {
        statement += &format!(" Each edge is used {}.", kind.often(design.lambda()));
    }
    if verified.classes.is_some() {
        statement += " The copies fall into classes, or days, that each hold every vertex once.";
    }
    let facts = [
        ("kind", "Kind", Some(&verified.kind)),
        ("shape", "Shape", Some(&verified.shape)),
        ("host", "Host", Some(&verified.host)),
        ("lambda", r"$\lambda$", Some(&verified.lambda)),
        ("copies", "Copies", Some(&verified.copies)),
        ("vertices", "Vertices", Some(&verified.vertices)),
        ("pairs", "Edges of the host", Some(&verified.pairs)),
        ("classes", "Days, or classes", verified.classes.as_ref()),
        ("repeats", "Edges to spare", (kind == Kind::Covering).then_some(&verified.repeats)),
        ("leave", "Edges left over", (kind == Kind::Packing).then_some(&verified.leave)),
    ];
    let mut finding = Finding::new(title, Fact::certified(&verified.shows, &verified.subject))
        .statement(statement);
    for (name, label, value) in facts {
        if let Some(value) = value {
            finding = finding.fact(name, label, Fact::verified(value));
        }
    }
    match names {
        Some(names) => names.present(finding, design),
        None => Ok(present(finding, design, Vec::new())),
    }
}

fn latin(title: String, squares: Vec<Square>) -> Result<Finding, Refusal> {
    let verified = check::squares(&squares)?;
    let (count, order) = (squares.len(), squares[0].len());
    let mut finding = Finding::new(title, Fact::certified(&verified.shows, &verified.subject))
        .statement(match count {
            1 => format!("A Latin square of order {order}."),
            _ => format!(
                "{count} Latin squares of order {order}, orthogonal in pairs. A cell of the table \
                 has its symbol in each square."
            ),
        })
        .fact("kind", "Kind", Fact::verified(&verified.shows))
        .fact("order", "Order", Fact::verified(&verified.order))
        .fact("squares", "Squares", Fact::verified(&verified.squares));
    if count * order * order <= MOST_LISTED {
        let columns = (1..=order).map(|column| format!("c{column}"));
        let mut table = Table::new(std::iter::once("row".into()).chain(columns));
        for row in 0..order {
            let cell = |at: usize| squares.iter().map(|square| square[row][at]).join(" ").into();
            table.row(std::iter::once((row + 1).into()).chain((0..order).map(cell)));
        }
        finding = finding.table(table);
    }
    if let [first, second, ..] = &squares[..] {
        let (first, second) = (first.clone(), second.clone());
        finding = finding.figure("pair", move || draw::squares::superimposed(&first, &second));
    }
    Ok(finding.figure("squares", move || draw::squares::side_by_side(&squares)))
}

fn colouring(title: String, host: &Graph, colours: Vec<i64>) -> Result<Finding, Refusal> {
    let verified = check::colouring(host, &colours)?;
    let host = Shape::of_graph(host)?;
    let mut table = Table::new(["colour", "size", "vertices"]);
    let classes = (0..colours.len()).into_group_map_by(|&vertex| colours[vertex]);
    for (colour, vertices) in classes.into_iter().sorted() {
        table.row([colour.into(), vertices.len().into(), vertices.iter().join(" ").into()]);
    }
    Ok(Finding::new(title, Fact::certified(&verified.shows, &verified.subject))
        .statement(format!(
            "A proper colouring of {}. It does not show that no fewer colours would do.",
            host.markdown()
        ))
        .fact("kind", "Kind", Fact::verified(&verified.shows))
        .fact("host", "Host", Fact::verified(&verified.host))
        .fact("colours", "Colours", Fact::verified(&verified.colours))
        .fact("vertices", "Vertices", Fact::verified(&verified.vertices))
        .fact("edges", "Edges", Fact::verified(&verified.edges))
        .table(table)
        .figure("colouring", move || draw::colouring::figure(&host, &colours)))
}
