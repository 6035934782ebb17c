//! Folders and files from elsewhere in a project, published among its pages.

use crate::harness::{Project, assert_has};

fn mounting(mounts: &str) -> Project {
    Project::page("[By its file](../docs/a.md#part), [by its address](guide/a.md).")
        .with("content/site.toml", format!("edit = 'https://example.org/content/{{path}}'\nexclude = ['guide/secret*']\n[mounts]\n{mounts}"))
        .with("docs/README.md", "# Guide")
        .with("docs/a.md", "# A\n\n## Part")
        .with("docs/secret.md", "Hush.")
}

#[test]
fn a_mounted_page_links_from_where_it_really_is() {
    let links = "[Home](../../content/index.md) [A](../a.md) [News](../../NEWS.md) [Code](../../run.py) \
        [Top](/index.md) ![A dot](dot.svg)\n\n{{< include words.txt >}}";
    let project = mounting("guide = '../docs/'\n'news.md' = '../NEWS.md'\ndata = '../out'")
        .with("docs/deep/b.md", links)
        .with("docs/deep/dot.svg", "<svg/>")
        .with("docs/deep/words.txt", "Included words.")
        .with("NEWS.md", "[A](docs/a.md) took [2](claim:data.runs?row=a&column=t) s.")
        .with("out/runs.csv", "name,t\na,2\n")
        .with("run.py", "");
    assert_has(&project.built("index.html"), &["\"guide/a.html#part\"", "\"guide/a.html\""]);
    assert_has(
        &project.main("guide/deep/b.html"),
        &[
            "\"../../index.html\">Home",
            "\"../a.html\">A",
            "\"../../news.html\">News",
            "\"../../_root/run.py\"",
            "\"../../index.html\">Top",
            "src=\"dot.svg\"",
            "Included words.",
            "https://example.org/content/../docs/deep/b.md",
        ],
    );
    assert_has(&project.main("news.html"), &["\"guide/a.html\">A"]);
    assert!(project.tree("site").keys().all(|file| !file.contains("secret")));
    project.write("docs/a.md", "## Part\n[Hush](secret.md)");
    project.errors().says("secret.md is excluded").says("docs/a.md:2:1");
    project.run("build --out docs/site").exits(2).says("lies inside docs");
}

#[test]
fn a_false_number_is_fixed_in_the_mounted_file() {
    let page = |count| {
        format!("<!--+++\ngiven = [12]\n+++-->\n## Part\n12 and [{count}](claim:sudoku.cubes)")
    };
    let project = mounting("").with("docs/a.md", page(786));
    project.write("content/site.toml", "numbers = 'strict'\nmounts.guide = '../docs'");
    project.run("check --fix").exits(0).prints("docs/a.md:5:9: 786 → 768");
    assert_eq!(project.read("docs/a.md"), page(768));
    assert!(!project.built("guide/a.html").contains("given ="));
}

#[test]
fn a_mount_that_would_give_a_file_two_addresses_or_none_is_refused() {
    for (mounts, message) in [
        ("guide = '../dogs'", "the project has no dogs"),
        ("guide = '../..'", "the project has no"),
        ("guide = '/etc'", "must be a path from the folder of pages"),
        ("guide = ['../docs']", "must be a path from the folder of pages"),
        ("'../up' = '../docs'", "cannot be a path in the site"),
        ("'' = '../docs'", "cannot be a path in the site"),
        ("guide = '..'", "contains the folder of pages"),
        ("guide = 'index.md'", "or is inside it"),
        ("'index.md' = '../docs/a.md'", "content/index.md already exists at this mount's path"),
        ("guide = '../docs'\n'z.md' = '../docs/a.md'", "`z.md` and `guide` overlap"),
    ] {
        mounting(mounts).errors().says(message).says("content/site.toml:");
    }
}
