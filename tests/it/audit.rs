//! `audit`, and `numbers = "strict"`.

use crate::harness::{Project, Run};

fn audit(markdown: &str) -> Run {
    Project::page(markdown).run("audit")
}

#[test]
fn each_unchecked_number_is_listed_at_its_place() {
    let page = "+++\ntitle = 'The 3 runs'\n+++\n\
        \"Quoted\" -- and \\*escaped\\* 12, or *1,250.5* and twenty-four.\n\n\
        | a | b |\n|-|-|\n| x | 73% |\n\n: Over 40 days {#tbl-a}\n\n<div>Raw 17 <code>18</code></div>\n\n\
        [The 786 cubes of order 3](claim:latin.squares?n=3&is=12), not 12.";
    assert_eq!(
        audit(page).exits(1).stdout.replace("content/index.md:", ""),
        "2:14: 3\n4:29: 12  →  [12](claim:latin.squares?n=3)\n4:37: 1,250.5\n4:50: twenty-four\n8:7: 73%\n10:8: 40\n\
         12:10: 17\n14:6: 786\n14:64: 12  →  [12](claim:latin.squares?n=3)\n1 checked, 0 given, 9 unchecked\n"
    );
}

#[test]
fn code_references_and_formulas_are_not_counted() {
    let page = "## 2.1 Setup {#sec-a}\n\n3. `42` and <code>43</code>, in @sec-a and [-@sec-a, page 7][^1], <https://a.org/44>\n4. [Task 12012](https://a.org)\n\n\
        ```\n45\n```\n\n$x = 4$, $1 + 1 \\equiv 0 \\pmod 2$, $(1\\,2)(2\\,3) = (1\\,2\\,3)$ <!-- 47 -->\n\n[^1]: A note.";
    audit(page).exits(0).prints("0 checked, 0 given, 0 unchecked");
}

#[test]
fn results_in_formulas_and_attributes_are_counted_at_their_place() {
    let page = "> With &ldquo;it&rdquo; -- and\n> \\* 12, $n = 40$ and $\\claim{768}{sudoku.cubes} \\pm 0.5$.\n\n\
        ![](a.svg){fig-alt=\"13 cups\"} [see @sec-a, where 45% agree]\n\n## A {#sec-a}";
    let run = Project::page(page).with("content/a.svg", "<svg/>").run("audit").exits(1);
    assert_eq!(
        run.stdout.replace("content/index.md:", ""),
        "2:6: 12\n2:15: 40\n2:54: 0.5\n4:1: 13\n4:50: 45%\n1 checked, 0 given, 5 unchecked\n"
    );
}

#[test]
fn what_is_passed_over_is_counted_and_listed_with_its_rule() {
    let project = Project::page("In Table 2, M13 has $x^2$ and `7`.\n\n```\nx = 45\n```");
    project.run("audit").exits(0).says("skipped 5 numbers; `--all` lists them");
    assert_eq!(
        project.run("audit --all").exits(0).stdout.replace("content/index.md:", ""),
        "1:10: 2  (pointer)\n1:14: 13  (name)\n1:24: 2  (formula)\n1:32: 7  (code)\n4:5: 45  (code)\n\
         0 checked, 0 given, 0 unchecked\n"
    );
    project.run("audit --all --format json").exits(0).prints("\"rule\": \"pointer\"");
}

#[test]
fn arithmetic_in_a_formula_is_evaluated() {
    let page = "$\\binom{16}{2} = 120 = 5 \\cdot 24$, $1/7 = 0.\\overline{142857}$ and [$1 + 1 = 0$]{.given}\n\n\
        $$\\begin{aligned} n &= 2^8 \\cdot 3 \\\\ &= 786 \\end{aligned}$$";
    audit(page)
        .exits(1)
        .prints("index.md:3:1: 2^{8}·3 = 786 is false\n3 checked, 1 given, 1 unchecked");
}

#[test]
fn premises_are_given_in_a_span_a_block_a_page_or_the_site() {
    let page = "+++\ngiven = ['16', 0.5]\n+++\n## In [2005]{.given}\n\n\
        “A” [*about* 30 [sic] or 31]{.given}, sixteen, 50% and 9.\n\n::: {.given}\n- 70 and 71\n:::";
    let project =
        Project::page(page).with("content/site.toml", "numbers = 'strict'\ngiven = ['9']");
    project.run("audit").exits(0).prints("0 checked, 8 given, 0 unchecked");
    let html = project.built("index.html");
    assert!(
        html.contains("<h2 id=\"in-2005\">In <span class=\"given\">2005</span></h2>"),
        "{html}"
    );
    Project::page("2005]{.given}").errors().says("has no `[` before it");
}

#[test]
fn a_strict_site_does_not_build_with_a_finding() {
    let project = Project::page("[12](claim:latin.squares?n=3) and 12, as $2 + 2 = 5$.");
    project.run("check").exits(0);
    project.write("content/site.toml", "numbers = 'strict'");
    (project.errors().says("nothing checks the number 12").says("content/index.md:1:35"))
        .says("write `[12](claim:latin.squares?n=3)`")
        .says("false arithmetic: 2+2 = 5");
    project.write("content/index.md", r"$x_\text{model} = 2 + 3 = 6$, and $2 + 3 = 1 \pmod 4$.");
    project.errors().says("false arithmetic: 2+3 = 6").says("1 error");
    project.write("content/site.toml", "numbers = 'strikt'\ngiven = [[9]]");
    project.errors().says("'strict' or 'loose'").says("a list such as");
}

#[test]
fn json_is_a_list_and_other_errors_do_not_stop_the_audit() {
    let run = Project::page("é 12 [x](gone.md)")
        .run("audit --format json")
        .exits(1)
        .says("also has 1 error");
    let found: serde_json::Value = serde_json::from_str(&run.stdout).unwrap();
    assert_eq!(
        found,
        serde_json::json!([{"file": "content/index.md", "line": 1, "column": 3, "text": "12"}])
    );
}
