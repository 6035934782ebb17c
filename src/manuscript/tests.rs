//! What the reader sees of LaTeX, and that no input stops the reading.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::Manuscript;
use crate::claims::{Auditor, Block, Rule, Status, Values};
use crate::files::Files;

fn blocks(tex: &str) -> Vec<Block> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.tex"), tex).unwrap();
    let manuscript = Manuscript::load(&Files::open(folder.path(), None).unwrap(), "a.tex");
    manuscript.map(|read| read.blocks(&Values::default(), &mut Vec::new())).unwrap_or_default()
}

fn findings(tex: &str, status: Status) -> String {
    let mut auditor = Auditor::new([], false);
    blocks(tex).iter().for_each(|block| auditor.read(block));
    let wanted = auditor.audit.findings.into_iter().filter(|finding| finding.status == status);
    wanted.map(|finding| finding.text).collect::<Vec<_>>().join("|")
}

#[test]
fn numbers_are_read_as_they_print() {
    for (tex, numbers) in [
        (
            r"6{,}251 and .961, $53$--$398\times$, $\mathbf{.961 \pm .001}$",
            "6,251|.961|53|398|.961|.001",
        ),
        (
            r"\num{1.2e-3} \SI[x=1]{45}{\percent} \qtyrange{1,5}{2}{\giga\byte} $\num{3+-1}$",
            "1.2e-3|45 percent|1.5|2|3|1",
        ),
        (r"\newcommand{\acc}[2][9]{#1#2\%}\def\n{40} \acc{5} of \n", "95%|40"),
        ("12% 13\n34 \\foo{15}{16} \\bar[17] $-$3.5", "1234|15|16|17|−3.5"),
        (r"\newif\ifa\atrue \ifa 11 \else 12 \fi \iffalse 13 \ifx ab \fi \else 14 \fi", "11|14"),
        (r"\documentclass[11pt]{a}\title{All 40}\x{41}\begin{document}42\end{document}43", "40|42"),
        (
            r"\newcommand\given{\,|\,} \given{12} \newenvironment{e}[1]{#1 }{ 14}\begin{e}{13}\end{e}",
            "12|13|14",
        ),
        (r"\ifx\a\b 11\else 12\fi, \ifnum\x>50\relax 13\fi, \iffalse\ifmine{14}", "11|12|13|14"),
        (
            r"\makebox{11} \framebox[2cm][l]{12} \pair{a}{13} \author{A1\thanks{All 14}}",
            "14|11|12|13",
        ),
        (r"\ifcsdef{a}{}{} \ifdefined\loaded\endinput\fi 11 \endinput 12", "11"),
        (r"\newif\ifa \ifx\b\c \atrue \else \afalse \fi \ifa 11\else 12\fi", "11|12"),
        (r"\cite[p.~33, in 45\% of 120 cases]{a} \citep[from 0.91][12--15]{b}", "45%|120|0.91"),
        (
            r"\begin{tikzpicture}[node distance=2cm, every node/.style={scale=0.8}] \node[a={1}] (b) at ($(1,2)+(3,4)$) {F1 0.93};
              \draw (19,20) -- node[above] {12\%} (21,22); \begin{axis}[title={All 40}] \end{axis}\end{tikzpicture}",
            "0.93|12%|40",
        ),
        (r"\newif\ifa \newcommand\acc{\ifa 91.2\else 90.1\fi} \acc, \atrue\acc", "90.1|91.2"),
        (
            r"\def\b{88.8}\def\no{\ifx ab 77\fi}\newcommand\a[1]{\ifnum#1>50 91.2\else\b\fi} \a{x}\a{y}",
            "91.2|88.8",
        ),
        (r"\expandafter\def\csname a-1\endcsname{91.2}", "91.2"),
        (
            r"\documentclass{a}\def\set#1#2{\@namedef{#1}{#2}}\set{a}{91.2}\begin{document}\end{document}",
            "91.2",
        ),
    ] {
        assert_eq!(findings(tex, Status::Unchecked), numbers, "{tex}");
    }
}

#[test]
fn what_is_not_printed_holds_no_numbers() {
    for tex in [
        r"\vspace{-2mm}\includegraphics[width=0.5\linewidth]{f12.png}\setlength{\x}{3pt}\tabcolsep=4pt\vskip 3mm \foo{0.4\textwidth}",
        r"\citep[p.~33]{a2005} Table~\ref{tab:12}\label{sec:13} \url{a.org/14%15} \href{http://b/16}{text} \verb|17|",
        "\\begin{verbatim}\n18 % }\n\\end{verbatim}\\begin{tikzpicture}\\draw (19,20);\\end{tikzpicture}\\begin{comment}21\\end{comment}",
        r"\begin{minipage}[t]{0.48\linewidth}\textcolor{red!50}{a}\\[2ex]\end{minipage} \given{2005} $n = \given{40}$",
    ] {
        assert_eq!(findings(tex, Status::Unchecked), "", "{tex}");
    }
}

#[test]
fn coordinates_pages_and_programs_are_listed_as_skipped() {
    let tex = r"\def\a{\@b{21}}\a \cite[22]{c} \begin{tikzpicture}\draw (23, 24);\end{tikzpicture}";
    let mut auditor = Auditor::new([], true);
    blocks(tex).iter().for_each(|block| auditor.read(block));
    let skipped = auditor.audit.skipped.iter().map(|finding| (finding.span.text(), finding.status));
    let expected =
        [("22", Rule::Pointer), ("23", Rule::Drawing), ("24", Rule::Drawing), ("21", Rule::Code)];
    assert_eq!(
        skipped.collect::<Vec<_>>(),
        expected.map(|(text, rule)| (text, Status::Skipped(rule)))
    );
}

#[test]
fn a_one_sided_p_value_is_checked_only_if_the_text_says_so() {
    for (words, unchecked) in [("", "1.8|.05"), ("In a one-tailed test,", "1.8")] {
        let tex = format!("{words} $z = 1.8$, $p < .05$");
        assert_eq!(
            [Status::Unchecked, Status::False].map(|status| findings(&tex, status)),
            [unchecked, ""]
        );
    }
}

#[test]
fn a_total_of_counts_is_false_unless_it_may_be_an_average() {
    let errors = |header: &str, total: u32| {
        let rows = format!(r"a & 100 & 3 \\ b & 20 & 1 \\ Total & {total} & 4");
        findings(
            &format!(r"\begin{{tabular}}{{lrr}} & {header} & n \\ \hline {rows}\end{{tabular}}"),
            Status::False,
        )
    };
    assert_eq!(errors("Cases", 90), "the rows add up to 120, not to 90");
    // The sum, the mean, the mean weighted by n, the largest, and a median.
    for (header, total) in
        [("Cases", 120), ("Age", 60), ("Age", 80), ("Age", 100), ("Median age", 90)]
    {
        assert_eq!(errors(header, total), "", "{header} {total}");
    }
}

#[test]
fn a_cell_is_known_by_its_labels() {
    let keys = |body: &str| {
        let mut all = blocks(&format!(r"\begin{{tabular}}{{l*{{3}}{{S}}}}{body}\end{{tabular}}"));
        let entries = all.iter_mut().find_map(Block::table).unwrap().entries();
        entries.into_iter().map(|entry| entry.key).collect::<Vec<_>>().join("; ")
    };
    for (body, expected) in [
        (
            r"& \multicolumn{2}{c}{Test} \\ \cmidrule(lr){2-3} & A & B \\ \midrule x & 1 & 2",
            "x | Test / A; x | Test / B",
        ),
        (r"P & V & F \\ \hline \multirow{2}{*}{$k$} & 3 & .9 \\ & 5 & .8", "k / 3 | F; k / 5 | F"),
        (r"T & n & T & n \\ \hline a & 1 & b & 2 \\ c & 3 & &", "a | n; b | n; c | n"),
        (
            r"M & F \\ \hline \multicolumn{2}{l}{Old} \\ a & 1 \\ \multicolumn{2}{l}{New} \\ a & 2",
            "Old / a | F; New / a | F",
        ),
        (
            r"B & \makecell{F\\1} \\ \hline 10\% & .9 \\ 20\% & --- \\ 30\%$^*$ & 5-shot",
            "10% | F 1",
        ),
    ] {
        assert_eq!(keys(body), expected);
    }
}

#[test]
fn numbers_that_follow_from_others_are_recomputed() {
    let sound = r"12 of 40 (30\%), 1/3 runs (33.3\%), 67\% (2 of 3), 3 of 5 (95\% CI), $t(31) = 2.1$, $p = .04$; $t_{31} = 2.1, p = .02$;
        $F(2,30) = 5.4$, $p < .01$; $\chi^2(1, N = 90) = 3.84$, $p = .05$; $r(28) = .5$, $p = .005$; $z = -1.96$, $p = .05$
        \begin{tabular}{lrrr} a & n & s & mean \\ \hline x & 1 & 1.4 & 5 \\ y & 2 & 1.4 & 9 \\ Total & 3 & 2.9 & 7 \end{tabular}";
    assert_eq!(findings(sound, Status::False), "");
    for (right, wrong) in [
        ("30", "33"),
        ("33.3", "33.4"),
        ("67", "66"),
        (".04", ".06"),
        (".02", ".03"),
        ("< .01", "< .001"),
        ("3.84", "2.84"),
        (".005", ".05"),
        ("-1.96", "-1.2"),
        ("& 3 &", "& 4 &"),
        ("2.9", "3.1"),
    ] {
        let found = findings(&sound.replacen(right, wrong, 1), Status::False);
        assert!(!found.is_empty() && !found.contains('|'), "{wrong}: {found}");
    }
}

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "{", "}", "{", "}", "[", "]", "$", "$$", r"\(", r"\]", "&", r"\\", "%", "\n", "\n\n", " ", "#1", "#2", "~", "--", "é", "\\", "^", "_",
    "1", "2.5", ",", "-1", "Total", "t(3)=", "p<", " of ", r"\%", r"\pm", r"\claim", r"\given", r"\result", r"\def\a", r"\a", r"\let\b", r"\b",
    r"\newcommand\b[2]", r"\newenvironment{e}", r"\begin{e}", r"\begin", r"\end", r"\begin{tabular}{lS}", r"\end{tabular}", r"\begin{table}",
    r"\begin{document}", r"\begin{align}", r"\begin{verbatim}", r"\verb", r"\url", r"\multicolumn{2}", r"\multirow{-9}", r"\hline", r"\input{a}",
    r"\input", r"\iffalse", r"\ifnum", r"\else", r"\fi", r"\num", r"\SI", r"\frac", r"\over", r"\text", r"\caption", r"\label", r"\item", r"\cite", r"\foo",
    r"\begin{tikzpicture}", r"\node", "(", ")", r"\csname", r"\endcsname", r"\documentclass", r"\newif\ifa", r"\ifa",
];

proptest! {
    // `PROPTEST_CASES` makes a longer run.
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_text_is_read_to_its_end(texts in prop::collection::vec(prop::collection::vec(prop::sample::select(PIECES), 0..40), 8)) {
        for tex in texts.iter().map(|pieces| pieces.concat()) {
            let mut auditor = Auditor::new([], true);
            for mut block in blocks(&tex) {
                auditor.read(&block);
                block.table().map(|table| table.entries());
            }
            for finding in auditor.audit.findings.iter().chain(&auditor.audit.skipped) {
                prop_assert!(finding.span.range().end <= tex.len() && !finding.span.text().is_empty(), "{}", tex);
            }
        }
    }
}
