//! BibTeX as BibTeX reads it, and citations as Pandoc and Quarto spell them.

use crate::harness::{Project, assert_has, assert_unique_ids, attributes};

const WORKS: &str = "@book{roe, author = {Roe, Jan}, title = {Tiles}, year = 2004}
    @book{roe2, author = {Roe, Jan}, title = {Arcs}, year = 2004}
    @book{doe, author = {Doe, Al and Poe, Bo and Moe, Cy}, title = {Knots}, year = 1999}
    @misc{x?, author = {Lee, Di}, title = {One}} @misc{y, author = {Lee, Di}, title = {Two}}";

fn citing(markdown: &str) -> Project {
    Project::page(markdown).with("content/references.bib", WORKS)
}

/// What a reader sees of the home page.
fn read(project: &Project) -> String {
    let html = project.built("index.html");
    let words = html.split('<').filter_map(|piece| Some(piece.split_once('>')?.1));
    words.collect::<String>().replace('\u{a0}', " ")
}

#[test]
fn each_spelling_is_one_citation() {
    let cases = [
        ("[@roe, Theorem $3$]", "(Roe 2004, Theorem 3)"),
        (
            "[see *also* @roe; cf. -@doe, ch. 2; emphasis added]",
            "(see also Roe 2004; cf. 1999, ch. 2; emphasis added)",
        ),
        ("@roe [p. 33] says", "Roe (2004, p. 33) says"),
        ("[@{x?}]", "(Lee n.d.)"),
        ("[@doe; @roe]", "(Doe et al. 1999; Roe 2004)"),
        (r"\[@roe\]", "[Roe (2004)]"),
        ("[Theorem @thm-a], [Thm. @thm-a], [see @thm-a]", "Theorem 1, Thm. 1, see Theorem 1"),
        ("@thm-a/@thm-b", "Theorem 1/Theorem 2"),
        ("@thm-a [sic] @someone [sic]", "Theorem 1 [sic] @someone [sic]"),
    ];
    let page =
        cases.map(|(typed, _)| typed).join("\n\n") + "\n\n::: {#thm-a}\n:::\n::: {#thm-b}\n:::";
    assert_has(&read(&citing(&page)), &cases.map(|(_, shown)| shown));
    citing("[@missing, *passim*]").errors().says("no work with the key `missing`");
}

#[test]
fn letters_part_only_works_that_are_cited_anywhere_on_the_site() {
    let project = citing("[@roe], @y, [-@{x?}]");
    assert_has(&read(&project), &["(Roe 2004), Lee (n.d.-b), (n.d.-a)", "Di Lee (n.d.-a). One."]);
    project.write("content/other.md", "[@roe2]");
    assert_has(&read(&project), &["(Roe 2004b)", "Jan Roe (2004b). Tiles."]);
}

#[test]
fn a_numeric_style_counts_through_the_site() {
    let project = citing("[@y] @roe [p. 3] [@doe; @y; @roe] [see @roe, p. 5; @y]")
        .with("content/other.md", "[@roe2; @y]")
        .with("content/site.toml", "csl = 'numeric'");
    assert_has(
        &read(&project),
        &["[1] Roe [2, p. 3] [1–3] [see 2, p. 5; 1]", "[2] Jan Roe (2004). Tiles."],
    );
    assert_eq!(attributes(&project.main("other.html"), "id")[1..], ["work:y", "work:roe2"]);
    project.run("report --out report --format tex").exits(0);
    assert_has(&project.read("report/report.tex"), &["{[}4{]} Jan Roe"]);
}

#[test]
fn a_project_may_have_its_own_style_and_files_of_works() {
    let style = r#"<style xmlns="http://purl.org/net/xbiblio/csl" version="1.0" class="in-text">
        <info><title>Capitals</title><id>capitals</id></info>
        <!-- <text macro="gone"/> -->
        <macro name="who"><names variable="author"><name form="short" and="text"/></names></macro>
        <citation><layout prefix="/" suffix="/" delimiter="+"><text macro="who"/></layout></citation>
        <bibliography><layout><text variable="title" text-case="uppercase" font-weight="bold"/></layout></bibliography>
        </style>"#;
    let project = Project::page("[@doe; @new, p. 1]")
        .with("content/a.bib", WORKS)
        .with("content/b.bib", "@book{new, author = {Ng}, title = {On {pH} of $x$}}")
        .with("content/own.csl", style)
        .with(
            "content/site.toml",
            "language = 'de'\ncsl = 'own.csl'\nbibliography = ['a.bib', 'b.bib']",
        );
    assert_has(&read(&project), &["/Doe, Poe, und Moe+Ng, p. 1/", "ON pH OF x"]);
    assert!(!project.path("site/a.bib").exists());
    for (typed, wrong, message) in [
        ("<names", "<text macro=\"who\"/><names", "uses itself"),
        ("macro=\"who\"", "macro=\"nobody\"", "is missing"),
        ("in-text", "note", "footnotes"),
        ("</style>", "", "bad citation style"),
    ] {
        project.write("content/own.csl", style.replace(typed, wrong));
        project.errors().says("own.csl").says(message);
    }
}

#[test]
fn a_block_says_where_the_references_go() {
    let project = citing("[@roe]\n\n::: {#refs}\n:::\n\nAfter.")
        .with("content/a.md", "[@doe]")
        .with("content/all.md", "::: {#refs}\n:::");
    let html = project.built("index.html");
    assert_unique_ids(&html);
    assert!(html.find("Tiles").unwrap() < html.find("After.").unwrap() && !html.contains("Knots"));
    assert_eq!(attributes(&project.main("all.html"), "id")[1..], ["refs", "work:doe", "work:roe"]);
}

#[test]
fn a_file_is_read_as_bibtex_reads_it() {
    let works = r#"Notes by me@example.org. @comment{ @book{a, title = {Old}} }
        @preamble{"\newcommand{\nice}[1]{#1!}"} @STRING(pub = "Big" # { Press})
        @Book(a, Author = "Garc{\'\i}a, Jos\'e and van der Berg, Jr., K. and {Smith and Co}", year = {in press},
          title = "A {"}b{"} \nice{c}", subtitle = {On \emph{Homo}}, publisher = pub, file = {C:\},
          url = {https://a.org/p\#b}, note = {See \href{https://b.org}{this}})
        @incollection{b, author = {B}, title = {Part}, crossref = {WHOLE}, pages = {3--4}}
        @article{d, author = {Ed de la Rue}, title = {T}, journal = {J}, volume = {007}, pages = {012345}, year = 1901}
        @article{e, author = {E}, title = {T}, journal = {J}, volume = {IV}, pages = {1234--56, 78}, year = 1901}
        @book{whole, editor = {Ed Itor}, title = {Whole}, series = {Notes}, volume = 7, edition = 2, date = {2001-02-03}}
        @phdthesis{c, author = {C}, title = {Why?}, school = {MIT}, year = 1990, month = jun}
        @misc{unknown, journal = nowhere} @misc{twice, title = {1}} @misc{twice, title = {2}}"#;
    let project = Project::page("[@a; @b; @c] [@d; @e]").with("content/references.bib", works);
    assert_has(
        &read(&project),
        &[
            "(García et al. in press; B 2001; C 1990)",
            "José García, K. van der Berg Jr. and Smith and Co (in press). A &quot;b&quot; c! On Homo. Big Press. See this.",
            "B (2001). Part. Whole, edited by Ed Itor, Notes 7, edition 2, 3–4.",
            "C (1990). Why? MIT.",
            "(de la Rue 1901; E 1901)",
            "Ed de la Rue (1901). T. J 007, 012345.",
            "J IV, 1234–56, 78.",
        ],
    );
    assert_has(
        &project.main("index.html"),
        &["\"https://a.org/p#b\"", "\"https://b.org\"", "<em>A", "</em>Homo"],
    );
    project.write("content/index.md", "[@unknown; @twice]");
    project.errors().says("there is no string `nowhere`").says("two works have the key `twice`");
}

#[test]
fn a_bibliography_that_refers_to_itself_is_an_error() {
    for circular in [
        "@string{a = b}\n@string{b = a}\n@book{k, title = a}",
        "@book{k, crossref = {j}}\n@book{j, xdata = {i, k}}",
        "@string{s = {k}}\n@book{k, CrossRef = s}",
    ] {
        let project = Project::page("[@k]").with("content/references.bib", circular);
        project.errors().says("references.bib:").says("refers to itself");
    }
    let inherited = "@string{me = {Ann Lee}}\n@inbook{k, crossref = {j}}\n@book{j, author = me}";
    let project = Project::page("[@k]").with("content/references.bib", inherited);
    assert_has(&project.built("index.html"), &["Lee"]);
}

#[test]
fn citations_come_from_bibtex() {
    let bib = r#"@article{erdos, author = {Erd\H{o}s, Paul and R{\'e}nyi, A.}, title = {On $K_n$ \& <b>}, journal = {J}, volume = 6, pages = {1--9}, year = 1959, doi = {10.1/x}}
        @book{unused, author = {Nobody}, title = {T}, year = 2000}"#;
    let project = Project::page(
        r"[see @erdos, Theorem 3], @erdos; write to a@b.org or @handle, not \@fig-x.",
    )
    .with("content/references.bib", bib);
    let html = project.built("index.html");
    assert_has(
        &html,
        &[
            "(see <a class=\"citation\" href=\"#work:erdos\">Erdős and Rényi 1959</a>, Theorem 3)",
            "Erdős and Rényi (1959)",
            "a@b.org or @handle, not @fig-x",
        ],
    );
    assert_has(
        &html,
        &["id=\"work:erdos\"", "&amp; &lt;b&gt;", "J 6, 1–9", "https://doi.org/10.1/x"],
    );
    assert!(!html.contains("Nobody"));
    project.write("content/references.bib", "@book{a,\n title = {open");
    project.errors().says("bad BibTeX").says("references.bib:2").says("1 error");
}

#[test]
fn a_bibliography_as_databases_export_it_reads_well() {
    let bib = r"@book{a, author = {Arnol\cprime d, V.~I. and others}, series = {GTM}, volume = 60, month = June,
          title = {On {\it new} \emph{maps} of $\scr D$, 50\% \(x^2\)}, edition = {Second}, abstract = {$5}}
        @misc{b, title = {``U''}, howpublished = {\url{https://a.org/~x_y}}, file = {/home/me/b.pdf}}
        @article{c, title = {V}, doi = {10.1/a\_5;2-#}, eprint = {https://a.org/x.pdf}}
        @misc{d, title = {The \mystery{} of $\nope$}}
        @misc{e, title = {The 2\textsuperscript{4} grids}}";
    let project = Project::page("[@a; @b; @c]").with("content/references.bib", bib);
    let html = project.built("index.html");
    assert_has(
        &html,
        &[
            "I. Arnolʹd et al.",
            "<em>On </em>new<em> </em>maps<em> of </em>",
            "50% </em><span",
            "“U”",
        ],
    );
    assert_has(&html, &["GTM 60, Second edition", "\"https://a.org/~x_y\"", "10.1/a_5;2-%23\""]);
    assert!(!html.contains('\\') && !html.contains("arXiv"), "{html}");
    assert!(!project.path("site/references.bib").exists());
    project.write("content/index.md", "[@d]");
    project.errors().says("references.bib:5").says(r"`\mystery`");
    project.write("content/index.md", "[@e]");
    assert_has(&project.built("index.html"), &["The 2</em><math><msup>"]);
}
