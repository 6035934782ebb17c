//! What is in the search index. `tests/browser/search.test.mjs` puts queries to it.

use crate::harness::{Project, assert_has};

fn indexed(project: &Project) -> String {
    project.run("build").exits(0);
    project.read("site/theme/search-index/t0.js")
}

#[test]
fn the_index_has_the_text_as_a_reader_sees_it() {
    let project = Project::page(
        "## Counts\n\nSee @thm-a and @tbl-a: $2^6 \\cdot 9$ is [](show:latin.squares?n=4), not \
         [786](erratum:latin.squares?n=4 \"Page 9 of the survey\").\n\n\
         ::: {#thm-a title=\"Hall\"}\nWithin.\n:::\n\nAfter.\n\n\
         ![The runs.](show:data.runs){#tbl-a}\n\n<p>R&amp;D <b>b</b>old 10<sup>3</sup></p>\n",
    )
    .with("content/data/runs.csv", "name,seconds\nquick,1.5\nslow,20\n");
    assert_has(
        &indexed(&project),
        &[
            r#"["counts","Counts","See Theorem 1 and Table 1: 2⁶ ⋅ 9 is 576, not 786.\tAfter."#,
            r#"["thm-a","Theorem 1 (Hall)","Within."]"#,
            r#"["tbl-a","Table 1","The runs.\tname | seconds\tquick | 1.5\tslow | 20"]"#,
            "R&D bold 10^3",
            r"Page 9 of the survey\tSays 786\tFound 576",
            "Rows: 2",
        ],
    );
}

#[test]
fn what_is_hidden_is_not_in_the_index() {
    let project = Project::page(
        "::: {.content-hidden}\nsecret\n:::\n\n[secret]{.hidden} [secret]{style=\"display: none\"} one\n\n\
         <div hidden><div>secret</div>\n\n## secret\n\nsecret\n\n</div>\n\ntwo <!-- secret > secret -->\n\
         <span class='a hidden'>secret</span> <script>if (a<b) secret('</p>')</script> three\n\n\
         <template><p>secret</p></template>\n\n<p title=\"not hidden > secret\">four</p>\n\n\
         <p hidden>secret\n\nsix\n\n<ul><li hidden>secret<ul><li>secret</ul><li>seven<li hidden>secret</ul>\n\neight\n\n\
         ```rust,hidelines=#\n# secret\nfive\n```\n",
    )
    .with("content/apart.md", "+++\nsearch = false\n+++\n[7](erratum:latin.squares?n=4 \"secret\")");
    assert_has(
        &indexed(&project),
        &["one", "two", "three", "four", "five", "six", "seven", "eight"],
    );
    for (name, bytes) in project.tree("site/theme/search-index") {
        assert!(!String::from_utf8(bytes).unwrap().contains("secret"), "{name}");
    }
}

#[test]
fn the_index_is_the_same_on_any_number_of_threads() {
    let project = Project::new();
    for page in 0..40 {
        let words: String = (0..600).map(|at| format!("the w{} ", at * page % 997)).collect();
        project.write(&format!("content/p{page}.md"), format!("# Page {page}\n\n{words}"));
    }
    let [one, three] = ["1", "3"].map(|threads| {
        let built = project.command("build").env("RAYON_NUM_THREADS", threads).output().unwrap();
        assert!(built.status.success());
        project.tree("site/theme/search-index")
    });
    assert!(one.len() > 10 && one == three);
}

#[test]
fn the_folder_of_the_index_is_its_own() {
    let project = Project::page("Hello.").with("content/theme/search-index/t0.js", "mine");
    project.errors().says("among the files of the search index");
}
