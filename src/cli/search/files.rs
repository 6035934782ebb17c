//! A search's files, which are looked at before any time is spent.

use std::path::Path;

use crate::catalog::{Files, Format, Refusal};
use crate::check::{Certificate, Claim, Kind, Rejection};
use crate::output::disk;
use crate::topics::designs::Shape;

/// The blocks of a packing, or of a decomposition that lacks only more blocks,
/// laid out for the sorted shape.
pub fn start(file: &str, shape: &Shape, vertices: usize) -> Result<Vec<Vec<u8>>, Refusal> {
    let wrong = |cause: &str| Refusal::input(cause).in_file(file);
    let rejected = |rejection: Rejection| Refusal::from(rejection).in_file(file);
    let Certificate { claim, .. } =
        Certificate::read(&Files::anywhere().read(file)?).map_err(rejected)?;
    let unrelated = || {
        wrong(&format!("this is not part of a decomposition into {shape} on {vertices} vertices"))
    };
    let Claim::Blocks(certificate) = claim else { return Err(unrelated()) };
    match certificate.check() {
        Ok(_) | Err(Rejection::MissingPair { .. }) => {}
        Err(rejection) => return Err(rejected(rejection)),
    }
    let terms = &certificate.terms;
    let is_part = terms.vertices == vertices
        && terms.kind != Kind::Covering
        && terms.host.is_none()
        && terms.lambda == 1;
    let stated = Shape::of_graph(&terms.shape)?;
    let cells = shape.sorted().isomorphism(&stated).filter(|_| is_part).ok_or_else(unrelated)?;
    if Some(certificate.blocks.len()) == shape.copies(vertices) {
        return Err(wrong("the design is complete already"));
    }
    let laid = |block: &Vec<i64>| cells.iter().map(|&cell| block[cell] as u8).collect();
    Ok(certificate.blocks.iter().map(laid).collect())
}

/// Refuses an output file that has no place, or that is not ours to replace.
pub fn check_output(file: &Path) -> Result<(), Refusal> {
    let cause = match (disk::folder_of(file).is_dir(), file.is_dir()) {
        (true, false) => return crate::cli::replace::check(file, Format::Certificate, &[], &[]),
        (false, _) => "its folder does not exist",
        (_, true) => "it is a folder",
    };
    Err(Refusal::call(format!("cannot write {}: {cause}", file.display())))
}
