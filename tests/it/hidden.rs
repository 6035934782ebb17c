//! What another tool leaves out of its site is in none of our outputs. Each `SECRET` is something
//! that the tool hides, and each `WANTED` something that it shows.

use crate::harness::Project;

/// Files, each after a line `== PATH`.
pub fn project(files: &str) -> Project {
    let files =
        files.split("\n== ").skip(1).map(|file| file.split_once('\n').unwrap_or((file, "")));
    files.fold(Project::new(), |project, (path, text)| project.with(path, format!("{text}\n")))
}

/// Gives what the build said.
#[track_caller]
fn hides(files: &str) -> String {
    let project = project(files);
    let run = project.run("build --lenient").exits(0);
    let mut all = String::new();
    for (name, bytes) in
        project.tree("site").into_iter().filter(|(name, _)| !name.ends_with("woff2"))
    {
        let text = String::from_utf8_lossy(&bytes);
        assert!(
            !format!("{name}{text}").contains("SECRET"),
            "{name} has a secret:\n{}",
            run.stderr
        );
        all += &text;
    }
    for word in
        files.split(|c: char| !c.is_alphanumeric()).filter(|word| word.starts_with("WANTED"))
    {
        assert!(all.contains(word), "{word} is lost:\n{}", run.stderr);
    }
    run.stderr
}

#[test]
fn settings_that_name_content_win_over_our_layout() {
    hides(
        "
== mkdocs.yml
docs_dir: content
draft_docs: wip.md
== content/index.md
WANTED
== content/wip.md
SECRET
== content/site.toml
exclude = ['ours.md'] # SECRET
== content/ours.md
SECRET",
    );
    hides(
        "
== book.toml
book.src = './content'
== content/SUMMARY.md
- [A](a.md)
<!--
- [B](b.md)

- [C](c.md)
-->
== content/a.md
WANTED
== content/b.md
SECRET
== content/c.md
SECRET",
    );
}

#[test]
fn a_project_that_may_be_either_must_choose() {
    let files = "
== _quarto.yml
website: {drafts: [content/exam.qmd]}
== index.qmd
WANTED
== content/_key.md
SECRET
== content/exam.qmd
SECRET";
    let either = project(files);
    either
        .run("build --lenient")
        .exits(2)
        .says("layout = \"_quarto.yml\"")
        .says("content/site.toml");
    assert!(!either.path("site").exists());
    hides(&format!("{files}\n== walecki.toml\nlayout = '_quarto.yml'"));
    hides(
        "\n== mkdocs.yml\n== docs/index.md\nSECRET\n== content/index.md\nWANTED\n== content/site.toml",
    );
}

#[test]
fn quarto_renders_only_what_its_patterns_leave() {
    hides(
        r#"
== _quarto.yml
project:
  render: ["*.qmd", "*.md", "notes/", "!*-solutions.qmd", "!key.qmd", "!private/", "!/top.qmd"]
  resources: ["*.csv", "!private/"]
website:
  navbar: {left: [index.qmd, week/key.qmd, _own.qmd]}
== index.qmd
WANTED1
== week/top.qmd
WANTED2
== week/open.csv
WANTED3
== top.qmd
SECRET
== _own.qmd
SECRET
== week/hw-solutions.qmd
SECRET
== week/key.qmd
SECRET
== week/private/exam.qmd
SECRET
== week/private/marks.csv
SECRET
== notes/_drafts/a.qmd
SECRET
== notes/env/a.md
SECRET
== notes/packrat/a.md
SECRET
== CLAUDE.md
SECRET
== notes/AGENTS.md
SECRET
== index.html.md
SECRET"#,
    );
}

#[test]
fn quarto_joins_the_drafts_of_all_its_settings_files() {
    let page = |name| format!("\n== {name}.qmd\nSECRET");
    let pages = ["a", "b", "c", "d", "e", "f/g/page", "h/page", "i/page"].map(page).concat();
    hides(&format!(
        "
== _quarto.yml
project: {{type: course}}
website: {{drafts: [a.qmd]}}
metadata-files: [_more.yml]
profile: {{group: [[student, teacher]]}}
== _more.yml
website: {{drafts: b.qmd}}
== _quarto-student.yml
website: {{drafts: [c.qmd]}}
== _quarto-teacher.yml
website: {{drafts: [index.qmd]}}
== _quarto.yml.local
website: {{drafts: [d.qmd]}}
== _extensions/us/course/_extension.yml
contributes: {{project: {{website: {{drafts: [e.qmd]}}}}}}
== f/_metadata.yaml
draft: true
== f/out.qmd
---
draft: false
---
WANTED1
== h/_metadata.yml
metadata-files: [../_draft.yml]
== _draft.yml
format: {{html: {{draft: true}}}}
== i/_metadata.yml
draft: [
== own.qmd
---
metadata-files: [_draft.yml]
---
SECRET
== later.qmd
SECRET

---
draft: true
---
== including.qmd
SECRET

{{{{< include _head.qmd >}}}}
== _head.qmd
---
draft: true
---
== index.qmd
WANTED2{pages}"
    ));
}

#[test]
fn quarto_s_conditions_see_the_profile_the_format_and_inherited_metadata() {
    let said = hides(
        r#"
== _quarto.yml
filters: [answers.lua]
== _environment
QUARTO_PROFILE="student"
== answers.lua
function Div(el)
  if el.classes:includes("answer") then return {} end
end
== week/_metadata.yml
exam: {closed: true}
== week/index.qmd
::: {.content-hidden when-profile="student"}
SECRET
:::

::: {.content-hidden when-meta="exam.closed"}
SECRET
:::

::: {.content-hidden when-format="html" when-format="epub"}
SECRET
:::

::: {.content-visible when-format="html" when-format="pdf"}
WANTED1
:::

::: {.content-visible when-format="html5"}
SECRET
:::

::: answer
SECRET
:::

<div class="answer">SECRET</div>

```{.hidden}
SECRET
```

$$\text{SECRET}$$ {.content-hidden when-profile="student"}

| Answer |
|---|
| SECRET |

: SECRET {#tbl-answers .hidden}

::: notes
WANTED2
:::
== slides.qmd
---
format: revealjs
---
WANTED3 [SECRET]{.content-hidden when-format="revealjs"}

::: notes
SECRET
:::
== sheet.qmd
---
format: pdf
---
WANTED4 [SECRET]{.content-visible unless-format="pdf"}"#,
    );
    assert!(said.contains("may remove blocks of the class `answer`"), "{said}");
}

#[test]
fn quarto_s_code_is_shown_only_if_it_surely_would_be() {
    hides(
        "
== _quarto.yml
== quiet/_metadata.yml
execute: {echo: false}
== quiet/a.qmd
```{r}
SECRET
```
== index.qmd
```{r}
WANTED1
```

```{r}
#| echo: !expr is_teacher
SECRET
```

```{r, echo=-1}
SECRET
```

```{comment}
SECRET
```

```{mermaid}
%%| include: false
SECRET
```
== setup.qmd
```{r, include=FALSE}
knitr::opts_chunk$set(fig.width = 5, echo = FALSE)
```

```{r}
SECRET
```

```{r, echo=TRUE}
WANTED2
```",
    );
}

#[test]
fn mkdocs_and_material_leave_out_drafts_and_exclusions() {
    let long = "words ".repeat(300);
    hides(&format!(
        "
== mkdocs.yml
exclude_docs: '*.private.md'
draft_docs: |
  wip/
  !a.private.md
markdown_extensions:
  - pymdownx.critic: {{mode: accept}}
plugins:
  - macros
  - group:
      enabled: !ENV [CI, false]
      plugins:
        - material/meta: {{meta_file: meta.yml}}
        - exclude: {{glob: ['*/old/*.md']}}
  - blog: {{draft_if_future_date: true}}
== docs/index.md
{{++WANTED1++}} {{--SECRET--}} {{~~SECRET~>WANTED2~~}} {{>>SECRET<<}}

{{# {long} SECRET #}}

{{% set answer %}}SECRET{{% endset %}} {{% if teacher %}}SECRET{{% endif %}}
== docs/README.md
SECRET
== docs/a.private.md
SECRET
== docs/wip/a.md
SECRET
== docs/a/b/old/c/d.md
SECRET
== docs/locked.md
---
password: SECRET
---
SECRET
== docs/blog/index.md
# Blog
== docs/blog/posts/drafts/meta.yml
draft: true # SECRET
== docs/blog/posts/drafts/more/a.md
SECRET
== docs/blog/posts/future.md
---
date: 2999-01-01
---
SECRET
== docs/blog/posts/past.md
---
date: 2001-01-01
---
WANTED3"
    ));
}

#[test]
fn a_plugin_that_may_hide_pages_stops_the_build_until_the_author_says_which() {
    for files in [
        "\n== mkdocs.yml\nplugins: [file-filter]\n== docs/index.md\nWANTED\n== docs/a.md\nSECRET",
        "\n== mkdocs.yml\nexclude_docs: !ENV HIDDEN\n== docs/index.md\nWANTED\n== docs/a.md\nSECRET",
        "\n== book.toml\n[preprocessor.private]\n== src/SUMMARY.md\n- [I](i.md)\n- [A](a.md)\n== src/i.md\nWANTED\n== src/a.md\nSECRET",
        "\n== mkdocs.yml\nplugins: [audience]\n== docs/index.md\nWANTED\n== docs/a.md\nSECRET",
        "\n== mkdocs.yml\nplugins: [{audience: {enabled: !ENV [CI, false]}}]\n== docs/index.md\nWANTED\n== docs/a.md\nSECRET",
        "\n== mkdocs.yml\nhooks: [h.py]\n== h.py\ndef on_files(files, config): pass\n== docs/index.md\nWANTED\n== docs/a.md\nSECRET",
        "\n== mkdocs.yml\nplugins: [{mkdocs-simple-hooks: {hooks: {on_files: 'h:f'}}}]\n== docs/index.md\nWANTED\n== docs/a.md\nSECRET",
        "\n== mkdocs.yml\nplugins: [macros]\n== main.py\ndef on_post_page_macros(env): pass\n== docs/index.md\nWANTED\n== docs/a.md\nSECRET",
        "\n== book.toml\npreprocessor.toc.command = 'python toc.py'\n== src/SUMMARY.md\n- [I](i.md)\n- [A](a.md)\n== src/i.md\nWANTED\n== src/a.md\nSECRET",
        "\n== _quarto.yml\nproject: {post-render: tidy.py}\n== index.md\nWANTED\n== a.md\nSECRET",
        "\n== _quarto.yml\nfilters: [f.py]\n== f.py\n== index.md\nWANTED\n== a.md\nSECRET",
        "\n== _quarto.yml\n== f.lua\nfunction Note() return {} end\n== index.md\nWANTED\n== a.md\n---\nfilters: [f.lua]\n---\nSECRET",
        "\n== _quarto.yml\n== _quarto-public.yml\nwebsite: {drafts: [a.md]}\n== index.md\nWANTED\n== a.md\nSECRET",
        "\n== _quarto.yml\n== index.md\nWANTED\n== a.md\n[SECRET]{.content-hidden when-profile=public}",
        "\n== _config.yml\nexclude: [a.md]\n== index.md\nWANTED\n== a.md\nSECRET",
        "\n== _config.yml\n== index.md\nWANTED\n== _drafts/a.md\nSECRET",
        "\n== hugo.toml\nignoreFiles = ['a.md']\n== content/index.md\nWANTED\n== content/a.md\nSECRET",
    ] {
        project(files).run("build --lenient").exits(1).says("`exclude = []`");
        hides(&format!("{files}\n== walecki.toml\nexclude = ['a.md']"));
    }
}

#[test]
fn stale_results_bring_back_no_text_that_was_deleted() {
    let frozen = r#"{"hash": "0", "result": {"markdown": "SECRET\n\nThis year we filled WANTED1 jars.\n\n::: {.cell}\n::: {#tbl-a}\nWANTED2\n\nJars\n:::\n:::\n\n::: {.cell}\n::: {#tbl-b}\nSECRET\n:::\n:::\n"}}"#;
    let said = hides(&format!(
        "
== _quarto.yml
== _freeze/index/execute-results/html.json
{frozen}
== index.qmd
WANTED3

This year we filled `r n` jars.

```{{r}}
#| label: tbl-a
jars
```"
    ));
    assert!(said.contains("are stale"), "{said}");
}

#[test]
fn a_notebook_shows_only_the_cells_and_outputs_that_are_on_show() {
    use serde_json::json;
    let printed = |text| json!([{ "output_type": "stream", "name": "stdout", "text": [text] }]);
    let code = |source, tags: &[&str], outputs| json!({ "cell_type": "code", "metadata": { "tags": tags }, "source": source, "outputs": outputs });
    let shown = |data| json!([{ "output_type": "display_data", "data": data }]);
    let notebook = json!({
        "metadata": { "widgets": "SECRET", "authors": ["SECRET"] },
        "cells": [
            code("#| echo: false\nSECRET", &[], printed("WANTED1")),
            code("#| output: false\nWANTED2", &[], printed("SECRET")),
            code("#| include: false\nSECRET", &[], printed("SECRET")),
            code("#|hide\nSECRET", &[], printed("SECRET")),
            code("WANTED3\nSECRET #| hide_line", &["remove-output"], printed("SECRET")),
            code("%%time\n# Slow\n#| hide\nSECRET", &[], printed("SECRET")),
            code("WANTED6 = '''\n#| hide\n'''", &[], json!([])),
            code("SECRET", &["remove_cell"], printed("SECRET")),
            code("plot", &[], shown(json!({ "text/html": "<script>draw('SECRET')</script>", "application/vnd.plotly.v1+json": { "x": ["SECRET"] } }))),
            code("table", &[], shown(json!({ "text/html": "<b>WANTED4</b>", "text/plain": "SECRET", "application/vnd.dataresource+json": ["SECRET"] }))),
            code("1/0", &[], json!([{ "output_type": "error", "ename": "WANTED5", "evalue": "", "traceback": ["/home/SECRET"] }])),
            { "cell_type": "markdown", "metadata": { "tags": ["remove-cell"] }, "source": "SECRET" },
            { "cell_type": "markdown", "metadata": { "tags": ["remove-input"] }, "source": "SECRET" },
            { "cell_type": "markdown", "metadata": { "jupyter": { "source_hidden": true } }, "source": "SECRET" },
            { "cell_type": "code", "metadata": { "collapsed": true }, "source": "WANTED7", "outputs": printed("SECRET") },
            { "cell_type": "code", "metadata": { "cellView": "form" }, "source": "SECRET", "outputs": printed("WANTED8") },
        ],
    });
    let draft = json!({ "cells": [{ "cell_type": "raw", "source": "---\ndraft: true\n---" }, code("SECRET", &[], json!([]))] });
    hides(&format!("\n== content/index.ipynb\n{notebook}\n== content/draft.ipynb\n{draft}"));
    hides(&format!(
        "\n== README.md\nWANTED\n== explore.ipynb\n{}",
        json!({ "cells": [code("SECRET", &[], json!([]))] })
    ));
    let quiet = json!({ "cells": [code("SECRET", &[], printed("WANTED"))] });
    hides(&format!("\n== _quarto.yml\nexecute: {{echo: false}}\n== index.ipynb\n{quiet}"));
}

#[test]
fn jekyll_s_unpublished_pages_stay_hidden() {
    hides(
        "
== _config.yml
title: Notes
== docs/index.md
WANTED
== docs/plan.md
---
published: false
---
SECRET",
    );
}

#[test]
fn the_environment_chooses_quarto_s_profile() {
    let project = project(
        "
== _quarto.yml
project: { type: website }
== index.qmd
WANTED

::: {.content-hidden when-profile=\"public\"}
SECRET
:::",
    );
    let build = project.command("build --lenient").env("QUARTO_PROFILE", "public").output();
    assert!(build.unwrap().status.success());
    let page = project.read("site/index.html");
    assert!(page.contains("WANTED") && !page.contains("SECRET"));
}

#[test]
fn a_folder_of_pages_is_not_built_without_the_settings_above_it() {
    for (settings, text, pages) in [
        ("mkdocs.yml", "site_name: A\nexclude_docs: private.md", "docs"),
        ("content/site.toml", "exclude = ['private.md']", "content/notes"),
        ("walecki.toml", "exclude = ['private.md']", "docs"),
    ] {
        let project = Project::new().with(settings, text);
        project.write(&format!("{pages}/index.md"), "# Hi");
        project.write(&format!("{pages}/private.md"), "Secret");
        project.run(&format!("build {pages} --lenient --out out")).exits(2).says(settings);
        assert!(!project.path("out").exists());
        project.write("other/index.md", "# Unrelated");
        project.run("check other").exits(0);
        project.write(&format!("{pages}/walecki.toml"), "");
        project.run(&format!("check {pages}")).exits(0);
    }
    let unreadable = Project::new().with("mkdocs.yml", "exclude_docs: [private.md");
    unreadable.with("docs/private.md", "Secret").run("check docs").exits(2).says("mkdocs.yml");
}
