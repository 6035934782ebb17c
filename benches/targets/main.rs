//! The speed targets, measured on the release binary. `cargo bench -- NAME` runs one group.
//! Afterwards, `walecki check --fix` brings the documents into line with the new figures.

mod corpus;
mod designs;
mod figures;
mod m13;
mod measure;
mod moved;
mod preview;
mod queries;
mod refutations;
mod sites;
mod sudoku;

fn main() {
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let groups: [(&str, fn()); 10] = [
        ("designs", designs::run),
        ("refutations", refutations::run),
        ("m13", m13::run),
        ("sudoku", sudoku::run),
        ("queries", queries::run),
        ("site", sites::ours),
        ("preview", preview::run),
        ("hugo", sites::beside_hugo),
        ("audit", sites::audit),
        ("moved", moved::run),
    ];
    for (name, run) in groups {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            println!("\n{name}");
            run();
        }
    }
}
