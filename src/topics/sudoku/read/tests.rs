use std::io::Read;

use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::{Grid, ParseError, Reader, Record};

const PUZZLE: &str =
    "7..41......5..3...93.....7..8.67.3...9.....1...7.59.6..5.....92...2..8......61..7";
const SOLUTION: &str =
    "768412953215793684934586271581674329496328715327159468653847192179235846842961537";

fn records(source: impl Read) -> Vec<Record> {
    Reader::new(source).map(Result::unwrap).collect()
}

fn read(text: &str) -> Vec<Result<Grid, ParseError>> {
    records(text.as_bytes()).into_iter().map(|record| record.puzzle).collect()
}

fn puzzle() -> Grid {
    PUZZLE.parse().unwrap()
}

/// A way to write a grid: a blank, the pattern of a row with `c` for each cell, the text between
/// rows and between bands, and the text before and after.
type Layout = [&'static str; 6];

const LAYOUTS: [Layout; 25] = [
    [".", "ccccccccc", "", "", "", "\n"],
    ["0", "ccccccccc", "", "", "0000183b305c ", "  1.2\n"],
    ["-", "ccccccccc", "", "", "\u{feff}", " ED=2.6/1.2/1.2\r\n"],
    ["x", "ccccccccc", "", "", "12,\"", "\",hard\n"],
    ["0", "ccccccccc", "", "", "https://example.org/sudoku?bd=", "\n"],
    [".", "ccccccccc", "", "", "{\"id\": 3, \"puzzle\": \"", "\"}\n"],
    [".", "ccc|ccc|ccc", "/", "/", "", " # no. 1\n"],
    ["0", "ccccccccc", " ", " ", "", "\n"],
    ["", "c,c,c,c,c,c,c,c,c", ",", ",", "", "\n"],
    ["0", "[c, c, c, c, c, c, c, c, c]", ", ", ", ", "[", "]\n"],
    ["-", "c c c | c c c | c c c", " ", " ------+-------+------ ", "", "\n"],
    ["0", "ccccccccc", "\r", "\r", "Grid 01\r", "\r"],
    [".", "ccc ccc ccc", "\n", "\n\n", "Puzzle of 25.12.2026\n", "\n\n"],
    ["_", "c c c c c c c c c", "\n\n", "\n\n", "", "\n\n"],
    [".", "ccc|ccc|ccc", "\n", "\n---|---|---\n", "", "\n"],
    ["-", "ccc|ccc|ccc", "\n", "\n---+---+---\n", "", "\n"],
    [
        ".",
        "| c c c | c c c | c c c |",
        "\n",
        "\n:-------+-------+-------:\n",
        ".-------.-------.-------.\n",
        "\n'-------'-------'-------'\n",
    ],
    [
        "·",
        "║ c c c │ c c c │ c c c ║",
        "\n",
        "\n╟───────┼───────┼───────╢\n",
        "╔═══╗\n",
        "\n╚═══╝\n",
    ],
    ["", "c;c;c;c;c;c;c;c;c", "\r\n", "\r\n", "A;B;C;D;E;F;G;H;I\r\n", "\r\n"],
    ["", "c\tc\tc\tc\tc\tc\tc\tc\tc", "\n", "\n", "", "\n"],
    ["0", "  [c,c,c,c,c,c,c,c,c],", "\n", "\n", "board = [\n", "\n]\n"],
    ["0", "[c, c, c, c, c, c, c, c, c]", ",\n", ",\n", "board = [", "]\n"],
    [" ", "|c|c|c|c|c|c|c|c|c|.", "\n", "\n", "\\begin{sudoku-block}\n", "\n\\end{sudoku-block}\n"],
    ["", "c & c & c & c & c & c & c & c & c \\\\", "\n", "\n\\hline\n", "", "\n"],
    [
        " ",
        "| c | c | c | c | c | c | c | c | c |",
        "\n",
        "\n",
        "|---|---|---|---|---|---|---|---|---|\n",
        "\n",
    ],
];

fn write(
    grid: &Grid,
    [blank, pattern, between_rows, between_bands, before, after]: Layout,
) -> String {
    let row = |digits: &[u8]| -> String {
        let cells =
            digits.iter().map(|&digit| if digit == 0 { blank.into() } else { digit.to_string() });
        pattern.split('c').map(String::from).interleave(cells).collect()
    };
    let mut bands = grid.0.chunks(27).map(|band| band.chunks(9).map(row).join(between_rows));
    format!("{before}{}{after}", bands.join(between_bands))
}

fn rows() -> String {
    write(&puzzle(), [".", "ccccccccc", "\n", "\n", "", "\n"])
}

#[test]
fn a_solution_beside_its_puzzle_is_passed_over() {
    for line in ["P,S", "S,P", "name\tP\t1\tS", "P|S", "\"P\";\"S\""] {
        let line = line.replace('P', PUZZLE).replace('S', SOLUTION);
        assert_eq!(read(&line), [Ok(puzzle())], "{line}");
    }
}

#[test]
fn a_word_processor_s_ellipses_are_dots() {
    assert_eq!(read(&PUZZLE.replace("...", "…")), [Ok(puzzle())]);
}

#[test]
fn a_broken_puzzle_is_one_error_at_its_line_and_spoils_no_other() {
    let other = PUZZLE.replace('7', "2");
    let cases = [
        (PUZZLE[1..].into(), 1, ParseError::Cells(80)),
        (format!("{} 5", &PUZZLE[1..]), 1, ParseError::Cells(80)),
        (format!("{PUZZLE}."), 1, ParseError::Cells(82)),
        (format!("{},{SOLUTION}", &PUZZLE[2..]), 1, ParseError::Cells(79)),
        (format!("{},{SOLUTION}", &PUZZLE[..20]), 1, ParseError::SolutionAlone),
        (format!(",{SOLUTION}"), 1, ParseError::SolutionAlone),
        (format!("{PUZZLE} {other}"), 1, ParseError::Several),
        (PUZZLE.replacen('1', "l", 1), 1, ParseError::Unexpected('l')),
        (PUZZLE.replacen('1', "x", 1), 1, ParseError::MixedBlanks('.', 'x')),
        (PUZZLE.replacen('7', "#", 1), 1, ParseError::Unexpected('#')),
        (PUZZLE.replacen('1', "#", 1), 1, ParseError::Unexpected('#')),
        ("a".repeat(81), 1, ParseError::Unexpected('a')),
        ("7.0041E+80,7.68413E+80".into(), 1, ParseError::Spreadsheet("7.0041E+80".into())),
        (format!("#N/A,{SOLUTION}"), 1, ParseError::Spreadsheet("#N/A".into())),
        ("123".into(), 1, ParseError::Cells(3)),
        ("1".repeat(300_000), 1, ParseError::TooLong),
        ("7\0.\0.\0".into(), 1, ParseError::NotText),
        (rows()[10..].into(), 1, ParseError::Rows { rows: 8, last: 8 }),
        (format!("123456789\n{}", rows()), 1, ParseError::Rows { rows: 10, last: 10 }),
        (rows().replace("93.", "93"), 3, ParseError::Cells(8)),
        (rows().replace("93.....7.", "93"), 3, ParseError::Cells(2)),
        (rows().replace("93.", "9ab"), 3, ParseError::Unexpected('a')),
        (rows().replace(".9...", "\n.9..."), 1, ParseError::Gaps { last: 10 }),
        ("7,,,41,,,,,\n".repeat(9), 1, ParseError::Crowded("41".into())),
        ("| 7 26 268 | 4 1 2568 | 2569 2358 35689 |\n".repeat(9), 1, ParseError::PencilMarks),
    ];
    for (text, line, error) in cases {
        for good in [PUZZLE.into(), rows()] {
            let found = records(format!("{text}\n\n{good}").as_bytes());
            assert_eq!(found[0], Record { line, puzzle: Err(error.clone()) }, "{text}");
            assert_eq!(found[1..].iter().map(|next| &next.puzzle).collect_vec(), [&Ok(puzzle())]);
        }
    }
}

#[test]
fn a_lost_row_never_shifts_the_grids_after_it() {
    let touching = read(&rows().repeat(3)[10..]);
    assert_eq!(touching, vec![Err(ParseError::Run { rows: 26, first: 1, last: 26 }); 3]);
    let banded = write(&puzzle(), [".", "ccccccccc", "\n", "\n\n", "", "\n\n"]).repeat(2);
    assert_eq!(read(&banded[10..]), [Err(ParseError::Rows { rows: 8, last: 10 }), Ok(puzzle())]);
}

#[test]
fn touching_grids_are_read_however_many_there_are() {
    assert_eq!(read(&rows().repeat(2500)), vec![Ok(puzzle()); 2500]);
}

#[test]
fn text_without_a_puzzle_is_an_error() {
    for text in ["", "\n\n", "# nothing\n", "quizzes,solutions\n"] {
        assert_eq!(read(text), [Err(ParseError::NoPuzzle)]);
    }
}

/// Grids with a clue in each row but the fifth, which is blank.
fn grids() -> impl Strategy<Value = Grid> {
    let digit = prop_oneof![2 => Just(0), 1 => 1..=9u8];
    prop::collection::vec(digit, 81).prop_map(|digits| {
        Grid(std::array::from_fn(|cell| match cell {
            36..45 => 0,
            _ if cell % 10 == 0 => digits[cell].max(1),
            _ => digits[cell],
        }))
    })
}

proptest! {
    #![proptest_config(Config {
        cases: 64,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn every_layout_is_read_back(first in grids(), second in grids()) {
        for layout in LAYOUTS {
            let text = write(&first, layout) + &write(&second, layout);
            prop_assert_eq!(read(&text), [Ok(first), Ok(second)], "{}", text);
        }
    }

    #[test]
    fn it_does_not_matter_where_the_stream_pauses(grid in grids(), at in 0.0..1.0) {
        for layout in LAYOUTS {
            let text = write(&grid, layout).repeat(2).into_bytes();
            let (early, late) = text.split_at(1 + (at * (text.len() - 1) as f64) as usize);
            prop_assert_eq!(records(early.chain(late)), records(&text[..]));
        }
    }

    #[test]
    fn a_lost_or_mistyped_clue_is_never_read_as_another_puzzle(
        grid in grids(),
        pick in any::<prop::sample::Index>(),
        typo in "|[a-wyz#%$@=]|[1-9]{2}",
    ) {
        for layout in LAYOUTS {
            // Where a field may be empty, a lost clue leaves a well-formed blank.
            if typo.is_empty() && layout[0].trim().is_empty() {
                continue;
            }
            let mut text = write(&grid, layout);
            let cells = layout[4].len()..text.len() - layout[5].len();
            let clues = cells.filter(|&at| matches!(text.as_bytes()[at], b'1'..=b'9')).collect_vec();
            let at = *pick.get(&clues);
            // A comment sign at the start of a line makes a comment.
            prop_assume!(at > 0 || !typo.starts_with(['#', '%']));
            text.replace_range(at..=at, &typo);
            let found = read(&format!("{text}\n{PUZZLE}"));
            let (last, errors) = found.split_last().unwrap();
            prop_assert!(!errors.is_empty() && errors.iter().all(Result::is_err), "{text}\n{found:?}");
            prop_assert_eq!(last, &Ok(puzzle()));
        }
    }

    #[test]
    fn whatever_comes_first_the_next_puzzle_is_read(
        text in r"([0-9.]{9}\n|[0-9.]{70,90}|[-0-9.x|,; \t]{0,24}\n|[-+=|#%&\\\r\n]|\PC){0,40}",
        bytes in prop::collection::vec(any::<u8>(), 0..60),
    ) {
        let input = [text.as_bytes(), &bytes, b"\n", PUZZLE.as_bytes()].concat();
        let found = records(&input[..]);
        prop_assert_eq!(&found.last().unwrap().puzzle, &Ok(puzzle()));
        prop_assert!(found.is_sorted_by_key(|record| record.line));
    }
}
