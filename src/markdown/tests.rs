//! No text makes the parser panic, lose its balance, or leak its mask.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Kind, front, parse, parse_line, plain_text};
use crate::diagnostic::Source;
use crate::tex::Typesetter;

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "$", "$$", "\n", "\n\n", " ", "    ", "\t", ":::", "::: {#thm-a}", "::: {.proof title=\"é $x$\"}", "{", "}", "{#fig-a}",
    "{#eq-a}", "{#tbl-a}", "[", "]", "(", ")", "![", "](", "](show:a.b)", "](claim:a.b?x=1)", "@", "@fig-a", "[@k; -@j, p]",
    "[^n]", "[^n]: ", "[r]: ", "`", "```", "*", "_", "~~", "#", "## ", "> ", "- ", "1. ", "- [ ] ", "|", "|---|", "| a | b |\n|-|-|\n",
    ": ", "\\", "\\text{", "\\begin{array}{|c|}", "\\\\ \\hline", "\\end{array}", "^", "'", "\"", "--", "...", "&amp;", "&#64;",
    "<", ">", "<div>", "</div>", "<a href=\"", "<!--", "-->", "+++\n", "---\n", "=", "x", "5", "é", "□", "𝔽", "\0", "title",
];

#[rustfmt::skip]
const TEX: &[&str] = &[
    "{", "}", "[", "]", "\\", "\\\\", "^", "_", "&", "#", "#1", "%", "\n", " ", "@", "$", "x", "é", "4pt", "t", "\\begin", "\\end",
    "{array}", "{alignat*}", "{eqnarray}", "\\frac", "\\limits", "\\smash", "\\tag", "\\text", "\\pair", "\\twice", "\\open",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 20_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_formula_is_set_or_refused_within_itself(pieces in prop::collection::vec(prop::sample::select(TEX), 0..16)) {
        let macros = [("pair", "(#1,#2)"), ("twice", "#1#1"), ("open", r"\begin{array}")];
        let tex = pieces.concat();
        match Typesetter::new(macros.into_iter().collect()).convert(&tex, true) {
            Ok(formula) => prop_assert!(formula.mathml.starts_with("<math")),
            Err(error) => prop_assert!(error.span.start <= tex.len()),
        }
    }

    #[test]
    fn any_text_is_read(pieces in prop::collection::vec(prop::sample::select(PIECES), 0..24)) {
        let source = std::sync::Arc::new(Source::new("page.md", pieces.concat()));
        let mut diagnostics = Vec::new();
        let (_, start) = front::split(&source.text, &mut diagnostics);
        let document = parse(&source.text, start, &Default::default(), Typesetter::plain(), &mut diagnostics);
        for nodes in [document.nodes, parse_line(&source.text, Typesetter::plain(), &mut Vec::new())] {
            let depth = nodes.iter().try_fold(0usize, |depth, node| match node.kind {
                Kind::Open(_) => Some(depth + 1),
                Kind::Close => depth.checked_sub(1),
                _ => Some(depth),
            });
            prop_assert_eq!(depth, Some(0));
            prop_assert!(!diagnostics.is_empty() || !format!("{nodes:?}").contains("\\u{1}"), "{}", plain_text(&nodes));
        }
        for error in diagnostics.into_iter().map(|error| source.locate(error)) {
            prop_assert!(error.to_string().contains("page.md:"));
        }
    }
}
