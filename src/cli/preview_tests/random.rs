//! Random edits, renames and deletions.
//!
//! A file is a row of slots, each of which holds one of a few texts. The texts name each other's
//! anchors, labels, works and results, so that most edits make or break something on another page.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::sample::select;

use super::scratch::{Scratch, Tool};

type Slots = &'static [&'static [&'static str]];

const PAGES: &[&str] =
    &["index.md", "a.md", "b.md", "c.md", "notes/_index.md", "notes/d.md", "../parts/p.md"];

const PAGE: Slots = &[
    &[
        "---\ntitle: First\n---",
        "---\ntitle: Second\ndescription: Of *this* page\n---",
        "---\ntitle: '[](show:values.total) runs'\n---",
        "---\nweight: 1\norder: 1\n---",
        "---\ndraft: true\n---",
        "---\ndarft: true\n---",
        "---\ntitle: 'never closed\n---",
        "---\ndate: 2026-03-01\n---",
        "---\ndate: 2026-04-01\ngiven: ['12']\n---",
        "---\ndate: soon\nsearch: false\n---",
        "---\ntemplate: own.html\n---",
        "---\ntemplate: result.html\n---",
        "---\naliases: [b.html]\n---",
        "---\ntitle: Old\naliases: [b.html]\n---",
        "---\nlisting: default\n---",
    ],
    &["# Title", "# Other $x$", "# Chapter {-}", "# Labelled {#sec-top}"],
    &["Some prose.", "More\nprose, with 12 words.", "`code` and $\\Z$", "$\\oops$", "::: {.open}"],
    &["## One", "## Two", "## One\n\n## Two", "[here]{#top}", "## Café"],
    &[
        "[x](/a.md#one)",
        "[x](/b.md#two) [y](#one)",
        "[x](/a.md#top) [y](/b.md#caf%C3%A9)",
        "<a href=\"/a.md#two\">x</a> [y](/old.html#two)",
        "[x](/c.md) [y](/notes/d.md) [z](/notes/)",
        "![x](/plot.svg)",
        "[x](../parts/p.md#one) [y](../parts/look.css)",
        "[x](/results/index.html)",
    ],
    &[
        "$$a$$ {#eq-a}",
        "$$b$$ {#eq-b}",
        "$$c \\label{line}$$",
        "$$d \\label{line} \\tag{7}$$",
        "::: {#thm-a}\nTrue.\n:::",
        "## Part {#sec-a}",
        "## *Other* part {#sec-a}",
        "## Of [](show:values.total) and [x](/b.md#one) {#sec-a}",
        "## Of [3]{.given} and $\\result{values.total}$ {#sec-a}",
        "![Runs](show:data.runs){#tbl-a}",
    ],
    &["@eq-a @eq-b", "@sec-a @sec-top", "@thm-a [-@tbl-a]", "$\\ref{line}$", "::: {#line}\nx\n:::"],
    &["[@roe]", "[@doe; @roe]", "@doe [p. 3]", "[@poe2001]", "::: {#refs}\n:::"],
    &[
        "[](show:data.runs?row=a&column=t)",
        "[](show:data.runs?row=b&column=t&places=1)",
        "[](show:data.sum) and $\\result{values.total}$",
        "[2](claim:data.runs?row=b&column=t)",
        "[9](erratum:data.sum)",
        "[](show:data.more?row=a&column=t)",
    ],
    &[
        "{{< include ../parts/p.md >}}",
        "{{< include /c.md >}}",
        "```{include=../parts/look.css}\n```",
    ],
];

pub const WORKS: &str = "@misc{roe, author = {Roe, R.}, title = {One}, year = 2004}
    @misc{doe, author = {Roe, R.}, title = {Another}, year = 2004}";

/// A record whose output is `plot.svg`, while that is `<svg/>`.
pub const LOCK: &str = "format = 1\n[[record]]\ncommand = ['draw']\n\
    out.'content/plot.svg' = 'd4dc56669143034f31aa309635d4113d9ad76a02b1739da22c965ed2049be9e6'";

/// The other files. A project starts with the first text of each, unless that is empty.
const FILES: &[(&str, &[&str])] = &[
    (
        "data/runs.csv",
        &["k,t\na,1\nb,2\n", "k,t\na,5\nb,2\n", "k,t\na,1\nb,3\n", "->../parts/t.csv"],
    ),
    ("data/more.csv", &["", "k,t\na,7\n", "k,t\na,\"8\n"]),
    ("data/sum.sql", &["select sum(t) from runs", "select max(t) from more", "select oops"]),
    ("values.toml", &["total = { query = 'data.sum' }", "total = { sql = 'select 4' }", "total"]),
    ("../parts/t.csv", &["k,t\na,6\nb,2\n", "k,t\na,0\nb,2\n"]),
    ("../parts/look.css", &["a {}", "a { background: url(t.csv) }"]),
    ("../parts/macros.tex", &["\\def\\Z{\\mathbb{Z}}", "\\def\\Z{z} \\def\\oops{o}"]),
    ("plot.svg", &["<svg/>", "<svg></svg>"]),
    ("plot.pdf", &["", "%PDF"]),
    ("linked.md", &["", "->../parts/p.md", "->a.md"]),
    ("linked", &["", "->../parts"]),
    ("references.bib", &[WORKS, "@misc{poe2001, author = {Poe, E.}, year = 2001}", "@misc{"]),
    ("SUMMARY.md", &["", "- [B](b.md)\n  - [](a.md)", "- [One](a.md#one)\n- [C](c.md)", "Prose."]),
    ("/walecki.lock", &["", LOCK]),
    ("/templates/own.html", &["", "{{ page.title }} {{ site.claims }}", "{% if"]),
    ("/templates/footer.html", &["", "{% if site.title == 'First' %}{{ oops }}{% endif %}"]),
    ("/templates/theme/own.css", &["", "a {}", "b {}"]),
];

const SETTINGS: &[&str] = &[
    "author = 'Roe'",
    "bibliography = 'parts/none.bib'",
    "title = 'Site'\ncsl = 'numeric'\nmacro_files = ['parts/macros.tex']",
    "description = 'Of [](show:values.total), see @sec-a'\n[macros]\nZ = 'Z'",
    "numbers = 'strict'\naddresses = 'folders'",
    "exclude = ['c.md']\n[redirects]\n'old.html' = 'a.md#one'",
    "[mounts]\nmore = '../parts'",
    "[mounts]\n'one.md' = '../parts/p.md'",
    "title = ",
];

fn files(tool: Tool) -> Vec<(&'static str, &'static [&'static str])> {
    let special: &[(&str, &[&str])] = match tool {
        Tool::Native => &[("site.toml", SETTINGS)],
        Tool::MkDocs => &[
            ("/walecki.toml", SETTINGS),
            ("/mkdocs.yml", &["site_name: M", "nav: [a.md, Two: 'b.md#two', index.md]", "nav: ["]),
        ],
        Tool::Quarto => &[
            ("/walecki.toml", SETTINGS),
            ("notes/_metadata.yml", &["", "draft: true"]),
            (
                "/_quarto.yml",
                &[
                    "project: {type: website}\nwebsite: {sidebar: {contents: [index.md, a.md]}}",
                    "project: {type: book}\nbook: {chapters: [index.md, a.md, b.md, c.md]}",
                ],
            ),
        ],
    };
    [FILES, special].concat()
}

#[derive(Debug, Clone)]
enum Edit {
    /// Puts a text in a slot of a file, which is made if need be.
    Set(&'static str, usize, &'static str),
    Rename(&'static str, &'static str),
    Delete(&'static str),
}

/// What each file has in its slots.
type State = BTreeMap<&'static str, BTreeMap<usize, &'static str>>;

fn page_edit() -> impl Strategy<Value = Edit> {
    let text = |slot: usize| prop_oneof![1 => Just(""), 3 => select(PAGE[slot])];
    (select(PAGES), 0..PAGE.len()).prop_flat_map(move |(page, slot)| {
        text(slot).prop_map(move |text| Edit::Set(page, slot, text))
    })
}

fn edit(tool: Tool) -> impl Strategy<Value = Edit> {
    let set = |(path, texts)| select(texts).prop_map(move |text| Edit::Set(path, 0, text));
    prop_oneof![
        24 => page_edit(),
        6 => select(files(tool)).prop_flat_map(set),
        1 => (select(PAGES), select(PAGES)).prop_map(|(old, new)| Edit::Rename(old, new)),
        1 => select(PAGES).prop_map(Edit::Delete),
        1 => select(files(tool)).prop_map(|(path, _)| Edit::Delete(path)),
    ]
}

fn apply(edits: &[Edit], mut state: State) -> State {
    for edit in edits {
        match *edit {
            Edit::Set(path, _, "") if !PAGES.contains(&path) => _ = state.remove(path),
            Edit::Set(path, slot, text) => _ = state.entry(path).or_default().insert(slot, text),
            Edit::Rename(old, new) => _ = state.remove(old).map(|text| state.insert(new, text)),
            Edit::Delete(path) => _ = state.remove(path),
        }
    }
    state
}

/// Tells whether the project then has errors.
fn save(project: &mut Scratch, old: &State, new: &State) -> bool {
    for path in old.keys().chain(new.keys()).filter(|path| old.get(*path) != new.get(*path)) {
        let texts = new.get(path).map(|slots| slots.values().filter(|text| !text.is_empty()));
        project.write(path, texts.map(|texts| itertools::join(texts, "\n\n")).as_deref());
    }
    project.compare().has_diagnostics
}

/// Some edits, and whether they are taken back if they leave errors. Most are, as a project with
/// errors has no pages to compare.
type Save = (Vec<Edit>, bool);

/// The tool, the edits that make the first pages, and the saves that follow.
fn history() -> impl Strategy<Value = (Tool, Vec<Edit>, Vec<Save>)> {
    use proptest::collection::vec;
    let tools = [Tool::Native, Tool::Native, Tool::Native, Tool::MkDocs, Tool::Quarto];
    select(tools.to_vec()).prop_flat_map(|tool| {
        let edits = prop_oneof![3 => vec(edit(tool), 1), 1 => vec(edit(tool), 2..5)];
        let saves = vec((edits, proptest::bool::weighted(0.9)), 1..40);
        (Just(tool), vec(page_edit(), 0..40), saves)
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: std::env::var("PROPTEST_CASES").map_or(8, |cases| cases.parse().unwrap()),
        max_shrink_iters: 300,
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn after_random_edits_the_preview_is_a_fresh_build(
        (tool, first, saves) in history(),
        is_lenient in proptest::bool::weighted(0.9),
    ) {
        let mut project = Scratch::new(tool, is_lenient);
        let others = files(tool).into_iter().map(|(path, texts)| Edit::Set(path, 0, texts[0]));
        let pages = PAGES.iter().map(|page| Edit::Set(page, 2, "Prose."));
        let mut state = apply(&others.chain(pages).chain(first).collect::<Vec<_>>(), State::new());
        let mut had_diagnostics = save(&mut project, &State::new(), &state);
        for (edits, is_taken_back) in saves {
            let next = apply(&edits, state.clone());
            let has_diagnostics = save(&mut project, &state, &next);
            if has_diagnostics && !had_diagnostics && is_taken_back {
                save(&mut project, &next, &state);
            } else {
                (state, had_diagnostics) = (next, has_diagnostics);
            }
        }
    }
}
