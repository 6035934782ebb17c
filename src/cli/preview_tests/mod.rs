//! After any change to the files, the preview is what a fresh build would be: at every address, and
//! in its errors and warnings. These tests are here because only `cli` has both data and publishing.
//!
//! `PROPTEST_CASES=1000 cargo test --lib preview_tests` makes a long run.

mod random;
mod scratch;

use scratch::{Scratch, Tool};

/// Most of them take something from `a.md`, or from a file.
const PAGES: [(&str, &str); 9] = [
    ("index.md", "# Home"),
    ("a.md", "# A\n\n## One"),
    ("anchors.md", "[One](a.md#one)"),
    ("broken.md", "[Three](a.md#three)"),
    ("cites.md", "[@roe]"),
    ("figure.md", "$$x$$ {#eq-x}\n\n@eq-x @sec-two"),
    ("includes.md", "{{< include ../parts/p.md >}}"),
    ("plain.md", "[A](a.md) ![Plot](plot.svg)"),
    ("values.md", "[](show:data.runs?row=a&column=t)"),
];

/// Each line writes one file, and says how many pages are then resolved again, if not all.
#[test]
fn an_edit_redoes_the_pages_that_it_reaches_and_no_others() {
    let mut project = Scratch::new(Tool::Native, true);
    for (path, text) in PAGES.into_iter().chain([
        ("../parts/p.md", "Part"),
        ("data/runs.csv", "k,t\na,1\nb,2\n"),
        ("data/more.csv", "k,t\na,7\n"),
        ("plot.svg", "<svg/>"),
        ("references.bib", random::WORKS),
        ("site.toml", "csl = 'numeric'\n[redirects]\n'old.html' = 'a.md#kept'"),
    ]) {
        project.write(path, Some(text));
    }
    project.compare();
    for (path, text, redone) in [
        ("plain.md", "[A](a.md) ![Plot](plot.svg) and prose", Some(1)),
        ("index.md", "# A new title", Some(1)),
        ("index.md", "[A](a.md#one) [A](gone.md) $\\oops$", Some(1)),
        ("index.md", "[1](claim:data.runs?row=b&column=t)", Some(1)),
        ("index.md", "[2](claim:data.runs?row=b&column=t) [part](../parts/p.md)", Some(1)),
        ("index.md", "[see [2](claim:data.runs?row=a&column=t) in @roe]", Some(3)),
        ("index.md", "Home", Some(3)),
        ("index.md", "[](show:data.more?row=a&column=t)", Some(1)),
        ("index.md", "Home", Some(1)),
        ("../parts/p.md", "Another part", Some(1)),
        ("data/runs.csv", "k,t\na,3\nb,2\n", Some(1)),
        ("plot.svg", "<svg></svg>", Some(0)),
        ("a.md", "# A\n\n## One\n\n## Three", Some(2)),
        ("a.md", "# A\n\n## One\n\n## Three\n\n## Four", Some(1)),
        ("a.md", "# A\n\n## Three", Some(2)),
        ("a.md", "## One\n\n## Three\n\n$$y$$ {#eq-y}", Some(4)),
        ("a.md", "## One\n\n## Three\n\n## Two {#sec-two}\n\n[@doe]", Some(3)),
        ("a.md", "Prose\n\n## One\n\n## Three\n\n## Two {#sec-two}\n\n[@doe]", Some(1)),
        ("a.md", "## One\n\n## Three\n\n## Second {#sec-two}\n\n[@doe]", Some(3)),
        ("a.md", "## One\n\n## Three\n\n## Second {#sec-two}", Some(3)),
        ("a.md", "## One\n\n## Three\n\n## [](show:data.runs?row=a&column=t) {#sec-two}", Some(3)),
        ("index.md", "Home, and prose", Some(1)),
        ("data/runs.csv", "k,t\na,4\nb,2\n", Some(4)),
        ("a.md", "## One\n\n## Three\n\n## [Up](index.md#up) {#sec-two}", Some(3)),
        ("index.md", "## Up", Some(4)),
        ("a.md", "## Kept", None),
        ("a.md", "---\nweight: 1\n---\n## Kept", None),
        ("a.md", "---\nweight: 1\ndraft: true\n---\n## Kept", None),
        ("b.md", "New", None),
        ("site.toml", "title = 'Other'", None),
    ] {
        project.write(path, Some(text));
        assert_eq!(project.compare().redone, redone, "{path}: {text}");
    }
}

/// Writes the files of each save, and compares after each. Tells which left errors.
fn follow(saves: &[&[(&str, &str)]]) -> Vec<bool> {
    let mut project = Scratch::new(Tool::Native, true);
    let save = |files: &&[(&str, &str)]| {
        files.iter().for_each(|(path, text)| project.write(path, Some(text)));
        project.compare().has_diagnostics
    };
    saves.iter().map(save).collect()
}

#[test]
fn a_picture_leads_to_its_record_while_another_page_names_that() {
    let lock = random::LOCK.replace("content/", "parts/");
    let diagnostics = follow(&[
        &[("/walecki.lock", &lock), ("../parts/plot.svg", "<svg/>")],
        &[("index.md", "Home"), ("a.md", "![Plot](../parts/plot.svg){#fig-plot}")],
        &[("index.md", "![Files](show:records.parts/plot.svg)")],
        &[("index.md", "Home")],
    ]);
    assert_eq!(diagnostics, [true, false, false, false]);
}

#[test]
#[cfg(unix)]
fn a_link_that_is_turned_to_another_file_is_followed() {
    follow(&[
        &[("index.md", "->../parts/now"), ("../parts/now", "->../parts/a"), ("../parts/a", "One")],
        &[("../parts/b", "Two"), ("../parts/now", "->../parts/b")],
    ]);
}

#[test]
fn an_edit_can_make_a_template_fail_on_another_page() {
    let footer = "{% if previous and previous.title == 'Bad' %}{{ oops }}{% endif %}";
    let diagnostics = follow(&[
        &[("index.md", "# Good"), ("a.md", "A"), ("/templates/footer.html", footer)],
        &[("index.md", "# Bad")],
        &[("index.md", "# Bad\n\nStill")],
        &[("index.md", "# Good")],
    ]);
    assert_eq!(diagnostics, [false, true, true, false]);
}
