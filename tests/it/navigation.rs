//! What shapes a site round its pages: written contents, addresses, redirects, exclusions, the feed.

use crate::harness::{Project, assert_has, attributes};

/// The addresses that the links to the next page lead through, from the one at `start`.
pub fn reading_order(project: &Project, start: &str) -> Vec<String> {
    let next = |address: &String| {
        let file = if address.ends_with(".html") { "" } else { "index.html" };
        let html = project.read(&format!("site/{address}{file}"));
        let mut link = attributes(html.split_once(" rel=\"next\"")?.1, "href")[0];
        let mut folders: Vec<&str> =
            address.split_inclusive('/').filter(|path| path.ends_with('/')).collect();
        while let Some(rest) = link.strip_prefix("../") {
            folders.pop();
            link = rest;
        }
        Some(folders.concat() + link.trim_start_matches("./"))
    };
    std::iter::successors(Some(start.to_owned()), next).collect()
}

fn sidebar_html(project: &Project, address: &str) -> String {
    let html = project.read(&format!("site/{address}"));
    html.split_once("<nav class=\"pages\"").unwrap().1.split("</nav>").next().unwrap().into()
}

/// The words of each line of the navigation.
pub fn sidebar(project: &Project, address: &str) -> Vec<String> {
    let words = |line: &str| {
        line.split('<').filter_map(|tag| Some(tag.split_once('>')?.1)).collect::<String>()
    };
    sidebar_html(project, address)
        .split("<li")
        .skip(1)
        .map(|line| words(line).trim().into())
        .collect()
}

const SUMMARY: &str = "# Contents

[Foreword](index.md)

# Soil

- [Digging with a `fork`](soil/dig.md)
  - [Clay](<soil/heavy clay.md>)
  - [Sand]()
- [Compost](compost.md)

# Water

- [Rain](rain.md)

---

[Thanks](thanks.md)
[Seeds](https://example.org/seeds)
";

fn garden() -> Project {
    let pages = ["soil/dig", "soil/heavy clay", "compost", "rain", "thanks", "aside"];
    let project = Project::page("# Garden\n").with("content/SUMMARY.md", SUMMARY);
    pages
        .iter()
        .for_each(|page| project.write(&format!("content/{page}.md"), format!("# On {page}\n")));
    project
}

#[test]
fn a_summary_gives_the_order_the_parts_and_the_numbers() {
    let project = garden();
    assert_has(&project.built("rain.html"), &["<span class=\"number\">3</span> On rain", "Water"]);
    let lines = [
        "Foreword",
        "Soil",
        "1 Digging with a fork",
        "1.1 Clay",
        "1.2 Sand",
        "2 Compost",
        "Water",
        "3 Rain",
        "",
        "Thanks",
        "Seeds",
    ];
    assert_eq!(sidebar(&project, "rain.html"), lines);
    assert_eq!(
        reading_order(&project, "compost.html"),
        ["compost.html", "rain.html", "thanks.html"]
    );
    // A page that is left out is published and searched, and the summary itself is not.
    assert_eq!(reading_order(&project, "aside.html").len(), 1);
    assert_has(&project.read("site/theme/search-index/t0.js"), &["aside.html"]);
    assert!(!project.path("site/SUMMARY.html").exists());

    project.run("report --out book.html").exits(0);
    assert_has(
        &project.read("book.html"),
        &["<p class=\"part\">Water</p>", "1.1</span> On soil/heavy clay"],
    );
    project.run("report --out book --format tex").exits(0);
    assert_has(
        &project.read("book/report.tex"),
        &["\\part{Water}\n\\chapter{3 On rain}", "\\section{1.1 On"],
    );
}

#[test]
fn a_summary_that_names_no_such_page_is_an_error_at_its_line() {
    let project =
        garden().with("content/SUMMARY.md", "- [Rain](rain.md)\n- [Compost](compsot.md)\n");
    project.errors().says("content/SUMMARY.md:2:3").says("did you mean `compost.md`");
    project
        .write("content/SUMMARY.md", "- [Rain](rain.md#gone)\n- [11](claim:latin.squares?n=3)\n");
    project.errors().says("has no anchor `gone`").says("2 errors");
    project.write("content/SUMMARY.md", "- [Rain](rain.md#on-rain)\n");
    project.built("index.html");
    assert_eq!(attributes(&sidebar_html(&project, "index.html"), "href"), ["rain.html#on-rain"]);
    project.write(
        "content/SUMMARY.md",
        "# In short\n\nWater [often](rain.md).\n\n- Dig [deep](soil/dig.md)\n",
    );
    assert_has(&project.built("SUMMARY.html"), &["In short"]);
}

#[test]
fn a_long_book_folds_all_but_the_readers_chapter() {
    let mut summary = String::new();
    let project = Project::page("# Long\n");
    for page in 0..50 {
        summary +=
            &format!("{}- [Leaf {page}]({page}.md)\n", if page % 10 == 0 { "" } else { "  " });
        project.write(&format!("content/{page}.md"), "Text.\n");
    }
    project.write("content/SUMMARY.md", summary);
    assert_has(&project.built("23.html"), &["3.3</span> Leaf 23</h1>"]);
    let html = sidebar_html(&project, "23.html");
    assert_eq!(attributes(&html, "href").len(), 50);
    let counts = ["<details>", "<details open>", "</details>"].map(|tag| html.matches(tag).count());
    assert_eq!(counts, [4, 1, 5]);
    assert_has(
        html.split("<details open>").nth(1).unwrap().split("</details>").next().unwrap(),
        &["aria-current"],
    );
}

#[test]
fn folder_addresses_are_used_by_every_link() {
    let project = Project::page("[Dig](soil/dig.md#depth)\n")
        .with("content/site.toml", "addresses = 'folders'\nurl = 'https://example.org/garden'")
        .with("content/soil/dig.md", "## Depth\n\n[Home](../index.md) ![A spade](spade.png)\n")
        .with("content/soil/spade.png", "");
    assert_has(&project.built("index.html"), &["href=\"soil/dig/#depth\""]);
    assert_has(&project.main("soil/dig/index.html"), &["href=\"../../\"", "src=\"../spade.png\""]);
    assert_has(
        &project.read("site/sitemap.xml"),
        &["<loc>https://example.org/garden/soil/dig/</loc>"],
    );
    assert_has(&project.read("site/theme/search-index/t0.js"), &["\"soil/dig/\""]);
}

#[test]
fn a_redirect_leads_to_the_end_of_its_chain_and_is_checked() {
    let settings = |lines: &str| format!("[redirects]\n{lines}");
    let project = Project::page("[Old](wet/old.html)\n").with("content/rain.md", "## Gauges\n").with(
        "content/site.toml",
        settings("'wet/old.html' = 'older/'\n'older/' = 'rain.md#gauges'\nshop = 'https://example.org/?a&b'"),
    );
    assert_has(&project.built("index.html"), &["href=\"rain.html\""]);
    assert_has(&project.read("site/wet/old.html"), &["content=\"0; url=../rain.html#gauges\""]);
    assert_has(&project.read("site/shop/index.html"), &["url=https://example.org/?a&amp;b"]);
    project.write("content/index.md", "");
    for (lines, message) in [
        ("'a.html' = 'b.html'\n'b.html' = 'a.html'", "form a loop"),
        ("'a.html' = 'rain.md#guages'", "has no anchor `guages`"),
        ("'a.html' = 'snow.md'", "there is no page or file content/snow.md"),
        ("'rain.html' = 'index.md'", "is still published"),
        ("'../a.html' = 'rain.md'", "is not an address in the site"),
    ] {
        project.write("content/site.toml", settings(lines));
        project.errors().says(message).says("site.toml:2:1");
    }
}

#[test]
fn what_is_excluded_is_never_published() {
    let project = Project::page("[3](claim:data.beds?row=a&column=n)\n")
        .with(
            "content/site.toml",
            "exclude = ['private/', '*.csv', '!open.csv']\npublish = ['*.csv']",
        )
        .with("content/data/beds.csv", "bed,n\na,3\n")
        .with("content/open.csv", "")
        .with("content/private/plan.md", "[broken](nowhere.md)");
    project.run("build").exits(0);
    let published = ["open.csv", "data/beds.csv", "private"]
        .map(|path| project.path("site").join(path).exists());
    assert_eq!(published, [true, false, false]);
    project.write("content/index.md", "[Plan](private/plan.md) [Again](../content/data/beds.csv)");
    project.errors().says("private/plan.md is excluded").says("beds.csv is excluded");
    project.write("content/site.toml", "exclude = ['private/'");
    project.run("build --lenient").exits(1);
}

#[test]
fn a_link_reaches_any_file_under_the_root_and_leaves_it_only_if_allowed() {
    let project = Project::new()
        .with("book/content/index.md", "[Code](../../src/dig.rs) [Terms](../TERMS.md#fees)\n")
        .with("book/TERMS.md", "# Fees\n")
        .with("src/dig.rs", "fn dig() {}")
        .with(".env", "");
    project.run("check book").exits(1).says("../../src/dig.rs lies outside the project");
    project.run("build book --root . --out site").exits(0);
    assert_has(
        &project.main("index.html"),
        &["\"_root/src/dig.rs\"", "\"_root/book/TERMS.md#fees\""],
    );
    assert_eq!(project.read("site/_root/src/dig.rs"), "fn dig() {}");
    project.run("check book --root src").exits(2).says("does not contain");

    project.write(
        "book/content/a/b.md",
        "[x](../../../.env) [y](../../TERMS.md#feez) [z](../api/x.html#y)",
    );
    project
        .run("check book --root .")
        .exits(1)
        .says(".env is hidden")
        .says("no anchor `feez`")
        .says("3 errors");
    project.write("book/content/a/b.md", "[z](../api/x.html#y) [w](../../shed/)");
    project.write("book/content/site.toml", "allow_links = ['api/', '../shed/']");
    project.run("build book --root . --out site").exits(0);
    assert_has(&project.main("a/b.html"), &["\"../api/x.html#y\"", "\"../../shed/\""]);
}

#[test]
fn the_frame_takes_a_logo_styles_and_links_to_the_source() {
    let settings =
        "logo = 'mark.svg'\ncss = ['../look/extra.css']\nedit = 'https://example.org/edit/{path}'";
    let project = Project::page("")
        .with("content/site.toml", settings)
        .with("content/a/b c.md", "")
        .with("content/mark.svg", "<svg/>")
        .with("look/extra.css", "body { background: url('paper.png?v=2') }")
        .with("look/paper.png", "");
    assert_has(&project.built("a/b c.html"), &["href=\"https://example.org/edit/a/b%20c.md\""]);
    assert_has(
        &project.read("site/a/b c.html"),
        &["<img src=\"../mark.svg\"", "\"../_root/look/extra.css\""],
    );
    assert!(project.path("site/_root/look/paper.png").exists());
    assert!(!project.main("a/index.html").contains("Edit this page"));
    project.write("content/site.toml", "logo = 'mrak.svg'\nedit = 'https://example.org/'");
    project.errors().says("did you mean `mark.svg`").says("a URL with `{path}`");
}

#[test]
fn the_feed_has_the_dated_pages_newest_first() {
    let project = Project::page("# Garden\n")
        .with(
            "content/a.md",
            "+++\ndate = 2026-03-01\n+++\n# Peas & <beans>\n\nSown\nearly.\n\nMore.",
        )
        .with("content/b.md", "---\ndate: 2026-04-01T09:30:00+02:00\nupdated: 2026-05-01\n---\n")
        .with("content/c.md", "---\ndate: spring\n---\n")
        .with("content/d.md", "---\ndate: 2026-06-01\ndraft: true\n---\n");
    project.run("build --base-url https://example.org/").exits(0).says("c.md:2:1");
    let feed = project.read("site/feed.xml");
    let links =
        ["", "feed.xml", "b.html", "a.html"].map(|path| format!("https://example.org/{path}"));
    assert_eq!(attributes(&feed, "href"), links);
    assert_has(
        &feed,
        &["<title>Peas &amp;", "<summary>Sown early.</summary>", "<published>2026-04-01T07:30:00Z"],
    );
    assert_has(feed.split("<entry>").next().unwrap(), &["<updated>2026-05-01T00:00:00Z"]);
    assert_has(&project.read("site/a.html"), &["application/atom+xml"]);
    project.run("build").exits(0);
    assert!(!project.path("site/feed.xml").exists());
}

#[test]
fn a_style_in_a_title_stays_on_its_page() {
    let title = "# Red <style>p { color: red }</style><span style=\"font-size: 9em\">hot</span><sup>2</sup>";
    let project = Project::page("").with("content/red.md", title);
    assert_has(&project.built("red.html"), &["<style>p { color: red }</style>"]);
    let home = project.read("site/index.html");
    assert!(!home.contains("color: red") && !home.contains("9em"), "{home}");
    assert_has(&home, &["Red <span>hot</span><sup>2</sup>"]);
    assert_has(&project.read("site/red.html"), &["<title>Red hot2 "]);
}
