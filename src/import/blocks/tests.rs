//! Whatever the lines are, each word stays, in order, and every block that is opened is closed.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Rules, Structure};
use crate::diagnostic::Source;
use crate::markdown::{self, Dialect, Spliced};
use crate::tex::Typesetter;

#[rustfmt::skip]
const MARGINS: &[&str] = &["", "", "  ", "    ", "    ", "\t", "> ", ">", "- ", "-   ", "1. ", "10.\t", ":   ", ": ", "[^n]: "];
#[rustfmt::skip]
const WORDS: &[&str] = &[
    "", "", "", "w", "w", "é w", "# w", "```", "````c", "~~~", "!!! note", "??? tip \"w\"", "=== \"w\"", "===! \"w\"",
    "!!! note \"\"", "/// tab | w", "//// note", "///", "////", "---", "| w |",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 5000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_word_is_lost_and_no_block_is_left_open(
        lines in prop::collection::vec((prop::collection::vec(prop::sample::select(MARGINS), 0..3), prop::sample::select(WORDS)), 0..10),
        is_python: bool,
    ) {
        let line = |(at, (margins, words)): (usize, &(Vec<&str>, &str))| margins.concat() + &words.replace('w', &format!("w{at}"));
        let typed = lines.iter().enumerate().map(line).collect::<Vec<_>>().join("\n");
        let edits = Structure::of(&typed, 0, Rules { is_python, terms: 2 }).edits();
        let written = Spliced::of(&Source::new("page", typed.clone()).into()).edited(edits);
        let words = |text: &str| text.split('w').skip(1).filter_map(|rest| rest.chars().next()).collect::<String>();
        prop_assert_eq!(words(written.text()), words(&typed));
        let mut errors = Vec::new();
        markdown::parse(written.text(), 0, &Dialect::default(), Typesetter::plain(), &mut errors);
        let is_unbalanced = errors.iter().any(|error| error.message.contains("block"));
        prop_assert!(!is_unbalanced, "\n{typed}\n=====\n{}", written.text());
    }
}
