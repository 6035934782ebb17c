//! A claim is judged as the reader sees it, and `check --fix` rewrites it in the same style.

use crate::harness::{Project, assert_has};

const DATA: &str =
    "key,v,sd,share,typed,big,p\na,86.04,7.96,0.73,1.45%,5432,0.0000004\nb,0,0,0,0%,0,0\n";

/// `(C` starts a claim of 768, and `(V` one of a column in the row `a`.
fn spelled(markdown: &str) -> String {
    (markdown.replace("(C", "(claim:sudoku.cubes").replace("{C", "{sudoku.cubes"))
        .replace("(V", "(claim:data.d?row=a&column=")
        .replace("(S", "(show:data.d?row=a&column=")
        .replace("{V", "{data.d?row=a&column=")
}

fn project(markdown: &str) -> Project {
    Project::page(&spelled(markdown)).with("content/data/d.csv", DATA)
}

#[test]
fn claims_pass_as_people_write_them() {
    let cases = [
        r"[$2^8 \cdot 3$](C), [2⁸ × 3](C), [2<sup>8</sup> · 3](C), [$\binom{4}{2} \cdot 128$](C), [$\frac{1536}{2}$](C)",
        r"[$N = 768$](C), [$N = 768$](C&is=768), [**7**68](C), [seven hundred and sixty-eight](C), [770](C&digits=2)",
        r"[86×](Vv), [5.4 thousand](Vbig), [5,400](Vbig&digits=2), [$73/100$](Vshare), [$73\%$](Vshare)",
        r"[< 0.001](Vp), [$p \le 10^{-6}$](Vp), [≥ 70%](Vshare), [at least 5,000](Vbig)",
        r"[86.0 ± 8.0](Vv,sd), [$86 \pm 8$](Vv,sd), [8–86](Vsd,v), [8 of 86](Vsd,v)",
        r"[73](Vshare)%, [86](Vv)%, [768 cubes](C), [5.4](Vbig)k, [7](C)68, 5–[768](C)",
        r"[1.5%](Vtyped) or [1.4%](Vtyped), pre-[768](C)[^n]

[^n]: A note.",
        r"[$4 \times 4$](claim:designs.find?shape=P4xP4&is=exists), [no](claim:designs.find?shape=P3xP3&is=impossible)",
        r"[768 ± 3](C&is=768), [$6(n!)^3$](C&is=768), [$x^2 + 1 = 0$](C&is=768), [$n = 3$](claim:latin.squares?n=3&is=12), [five](erratum:latin.squares?n=3&is=5), [> 12](erratum:latin.squares?n=3)",
        r"$x - \claim{768}{C}$, $(1, \claim{768}{C})$, $\claim{768}{C}^2$, $\frac\result{C}2$",
        r"p < [.001](Vp), $p < \claim{.001}{Vp}$, for n < [768](C&is=768), over [768](C) cubes, [73.0](Vshare&as=percent)",
    ];
    project(&cases.join("\n\n")).run("check").exits(0);
}

#[test]
fn no_wrong_number_gets_out() {
    let cases = [
        ("[786](C&is=768)", "the page says 786"),
        ("[$N = 786$](C&is=768)", "the page says N=786"),
        ("[$2^9$](C&is=768)", "false claim"),
        ("[786](claim:designs.find?shape=P4xP4&is=exists)", "false claim"),
        ("[768](erratum:sudoku.cubes&is=5)", "the text says 768"),
        ("[IMPOSSIBLE](erratum:designs.find?shape=P3xP3)", "not an erratum"),
        (r"[$5.4 \times 10^03$](Vbig)", "write `^{03}`"),
        ("[$73%$](Vshare)", r"write `\%`"),
        ("[$10^{3}$](C)", "false claim"),
        ("[5,4320](Vbig)", "groups of three"),
        ("[5 or 768](C)", "name a column for each"),
        ("p < [0.7](Vshare)", "the page says < 0.7"),
        ("more than [8](Vsd)", "without rounding"),
        (r"$p < \claim{0.7}{Vshare}$", "the page says <0.7"),
        ("p < [](Sshare&places=1)", "the page says < 0.7"),
        ("n < [768](C)", "`&is=768`"),
        (r"-\$[768](C)", "the page says -$768"),
        ("[767 cubes](C&is=768)", "the page says 767 cubes"),
        ("[We made 767 cubes](C&is=768)", "false claim"),
        ("[7~~8~~68](C)", "is not a number"),
        ("[7<span hidden>6</span>8](C)", "is not a number"),
        (r"[$7\phantom{6}8$](C)", "is not a number"),
        ("[![768](data/d.csv)](C)", "is not a number"),
        ("[768](C)&#8203;0", "the reader sees 7680"),
        ("[768](C)<code>0</code>", "the reader sees 7680"),
        ("[“786”](C&is=768)", "false claim"),
        ("[786 ± 3](C&is=768)", "false claim"),
        (r"[$\color{red}786$](C&is=768)", "false claim"),
        ("[768](erratum:sudoku.cubes&digits=1)", "not an erratum"),
        ("[768](C)0", "the reader sees 7680"),
        ("**1**[768](C)", "the reader sees 1768"),
        ("<b>1</b>,[768](C)", "the reader sees 1,768"),
        ("-[768](C)", "the reader sees -768"),
        ("0.[768](C)", "the reader sees 0.768"),
        ("[768](C).5", "the reader sees 768.5"),
        ("[768](C) 000", "the reader sees 768 000"),
        ("[768](C)²", "the reader sees 768²"),
        ("[768](C)$^2$", "the reader sees 768^{2}"),
        ("[768](C) million", "the reader sees 768 million"),
        ("[768](C)k", "768k"),
        ("[768](C) bn", "768 bn"),
        ("[768](C)e3", "the reader sees 768e3"),
        ("[768](C)[768](C)", "the reader sees 768768"),
        ("twenty-[two](claim:latin.squares?n=2)", "the reader sees twenty-two"),
        ("[two](claim:latin.squares?n=2) hundred", "the reader sees two hundred"),
        ("[two](claim:latin.squares?n=2) million", "the reader sees two million"),
        ("[0.73](Vshare)%", "as=percent"),
        ("[](Sshare)%", "as=percent"),
        ("[](show:sudoku.cubes)0", "the reader sees 7680"),
        ("[≥ 74%](Vshare)", "false claim"),
        ("[8.0 ± 86.0](Vv,sd)", "the value is 86.04 and 7.96"),
        ("[86.0](Vv,sd)", "does not give 2 numbers"),
        ("[86.0 ± 8.0](Vv)", "column=mean,sd"),
        ("[](Sv,sd)", "one value"),
        ("[5,400](Vbig)", "false claim"),
        ("[5,400](Vbig&digits=3)", "false claim"),
        ("[](Sbig&digits=0)", "from 1 to 100"),
        ("$$ n = [7](C) $$", r"write `\claim"),
        ("[786][c]\n[c]: claim:sudoku.cubes", "blank line above"),
        (r"$n = \claim{786}{C}$", "the page says 786"),
        (r"$1\claim{768}{C}$", "the reader sees 1768"),
        (r"$n = -\result{C}$", "the reader sees −768"),
        (r"$\result{nothing.here}$", "no result named"),
        (r"$\claim{768}$", r"write `\result{QUERY}`"),
        ("+++\ntitle = 'The [786](C) cubes'\n+++", ".md:2:14"),
        ("---\ndescription: >\n  All\n  the [786](C) cubes\n---", ".md:4:7"),
        ("::: {.note title=\"[786](C) cubes\"}\n:::", "false claim"),
        ("![[786](C)](data/d.csv)", "false claim"),
    ];
    let project = project("Text");
    for (number, (markdown, _)) in cases.iter().enumerate() {
        project.write(&format!("content/{number}.md"), spelled(markdown));
    }
    let report = project.errors().stderr;
    for (number, (markdown, message)) in cases.iter().enumerate() {
        let is_on_page = |error: &&str| error.contains(&format!("content/{number}.md:"));
        let errors = report.split("\n\n").filter(is_on_page).collect::<String>();
        assert!(errors.contains(message), "{markdown}\n{errors}");
    }
    assert!(!report.contains("with `is=`"));
}

#[test]
fn values_reach_titles_formulas_and_descriptions_of_pictures() {
    let project = project(
        "+++\ndescription = 'All [768](C) of them'\n+++\n# There are [](show:sudoku.cubes) cubes\n\n\
         $n = \\result{Vbig&as=grouped} + \\result{Vshare&as=percent}$ ![Of [](show:sudoku.cubes)](data/d.csv)",
    );
    project.run("build").exits(0);
    assert_has(
        &project.read("site/index.html"),
        &[
            "<title>There are 768 cubes<",
            "content=\"All 768 of them\"",
            "alt=\"Of 768\"",
            "432</mn>",
            "<mn>73</mn>",
        ],
    );
    assert_has(&project.read("site/theme/search-index/t0.js"), &["There are 768 cubes"]);
    project.run("report --out tex --format tex").exits(0);
    assert_has(&project.read("tex/report.tex"), &["{There are 768 cubes}", r"{5{,}432} + {73\%}"]);
}

#[test]
fn the_sites_own_title_and_contents_are_checked_too() {
    let settings = |count| {
        format!("title = 'All [{count}](C)'\ndescription = 'Of [](show:sudoku.cubes), in 12 runs'")
    };
    let project = project("Text")
        .with("content/a.md", "A")
        .with("content/site.toml", spelled(&settings(786)));
    project.write("content/SUMMARY.md", "- [Home](index.md)\n- [The 13 runs](a.md)");
    project.errors().says("content/site.toml:1:14").says("false claim");
    project.run("check --fix").exits(0);
    project.run("build").exits(0);
    assert_has(
        &project.read("site/a.html"),
        &["· All 768</title>", "content=\"Of 768, in 12 runs\""],
    );
    project.run("audit").exits(1).prints("site.toml:2:45: 12").prints("SUMMARY.md:2:8: 13");
}

#[test]
fn a_macro_may_make_a_directive_or_take_its_name() {
    let page = |macros: &str, tex: &str| {
        project(tex).with("content/site.toml", format!("[macros]\n{macros}"))
    };
    assert_has(
        &page(r"N = '\result{sudoku.cubes}'", r"$\N$").built("index.html"),
        &["<mn>768</mn>"],
    );
    assert_has(&page("result = 'r_{#1}'", r"$\result{2}$").built("index.html"), &["<msub>"]);
}

#[test]
fn keys_format_values_tables_and_exports() {
    let project = project(
        "[](Sv&places=1) [](Sbig&digits=2&as=grouped) [](Sp&as=scientific) [](Sshare&as=percent&places=1) \
         [](show:latin.squares?n=5&as=plain)\n\n![T.](show:data.d?columns=key,sd,big&places=1){#tbl-t}",
    );
    assert_has(
        &project.built("index.html"),
        &[">86.0<", ">5,400<", ">4\u{a0}×\u{a0}10⁻⁷<", ">73.0%<", ">161280<", ">5432<"],
    );
    project.run("export --out out").exits(0);
    assert_has(&project.read("out/tbl-t.csv"), &["a,8.0,5432"]);
    assert_has(&project.read("out/values.tex"), &["{data.d?row=a&column=v&places=1}{86.0}{86.0}"]);
    project.run("show data.d row=a column=big digits=2 as=scientific").exits(0).prints("5.4e3");
}

#[test]
fn a_claim_leads_to_its_own_value_and_command() {
    let project = Project::page(
        "[32%](claim:designs.scrambling?row=20&column=finished) [120](claim:designs.find?shape=P4xP4&fact=pairs)",
    );
    assert_has(
        &project.built("index.html"),
        &["designs.scrambling.html#row:20/column:finished\"", "shape-P4xP4.html#fact:pairs\""],
    );
    let page = project.main("results/designs.scrambling.html");
    let card =
        page.split("id=\"row:20/column:finished\"").nth(1).unwrap().split("</div>").next().unwrap();
    assert_has(
        card,
        &[">32.", "95% interval", "walecki show designs.scrambling row=20 column=finished"],
    );
}

#[test]
fn fix_rewrites_false_numbers_and_no_other_byte() {
    let cases = [
        ("+++\ntitle = 'The [786](C)'\n+++", "+++\ntitle = 'The [768](C)'\n+++"),
        ("“é” -- [**1,234**](Vbig) [1234](Vbig)", "“é” -- [**5,432**](Vbig) [5432](Vbig)"),
        (
            r"[$1{,}200$](Vbig&digits=2) [$1.25 \times 10^2$](Vbig)",
            r"[$5{,}400$](Vbig&digits=2) [$5.43 \times 10^3$](Vbig)",
        ),
        (
            r"[$1 \cdot 10^2$](Vp) [1.0 × 10²](Vp) [2.50e+1](Vp)",
            r"[$4 \cdot 10^{-7}$](Vp) [4.0 × 10⁻⁷](Vp) [4.00e-7](Vp)",
        ),
        (
            "[12.5%](Vshare) [.5](Vshare) [1.6×](Vv) [9.9 thousand](Vbig)",
            "[73.0%](Vshare) [.7](Vshare) [86.0×](Vv) [5.4 thousand](Vbig)",
        ),
        (
            "[86.0 ± 1.0](Vv,sd) [1–2](Vsd,v) [Three](Vsd)",
            "[86.0 ± 8.0](Vv,sd) [8–86](Vsd,v) [Eight](Vsd)",
        ),
        (
            r"$N_7 = \claim{7}{C}$ [$N_7 = 7$](C) [786](C&is=786)",
            r"$N_7 = \claim{768}{C}$ [$N_7 = 768$](C) [768](C&is=768)",
        ),
    ];
    let file = |texts: [&str; 7]| {
        spelled(&format!("\u{feff}{}\n", texts.join("\n\n"))).replace('\n', "\r\n")
    };
    let project = project("");
    project.write("content/index.md", file(cases.map(|(old, _)| old)));
    project.run("check --fix").exits(0).prints("content/index.md:2:15: 786 → 768\n");
    assert_eq!(project.read("content/index.md"), file(cases.map(|(_, new)| new)));
}

#[test]
fn fix_leaves_bounds_prose_and_errata_to_the_author() {
    let page =
        "[< 5](C) [$2^9$](C) [many](C&is=5) [768](erratum:sudoku.cubes) [76](C)9 [1](Vshare)";
    let project = project(&format!("{page} [7](C)"));
    project.run("check --fix").exits(1).says("6 errors");
    assert_eq!(project.read("content/index.md"), spelled(&format!("{page} [768](C)")));
}

#[test]
fn fix_neither_scales_a_value_twice_nor_rounds_it_away() {
    let page = "[86 million](Vv) [p = 0.03](Vp) [3%](Vp) [−1.6×](Vv) p < [0.05](Vshare)";
    let project = project(page);
    project.run("check --fix").exits(1).says("5 errors");
    assert_eq!(project.read("content/index.md"), spelled(page));
}

#[test]
fn a_table_shows_its_weakest_level() {
    let html = Project::page(
        "![T.](show:designs.find?shape=P4){#tbl-t}\n\n![F.](show:designs.find?shape=P4){#fig-f}",
    )
    .built("index.html");
    let levels: Vec<_> =
        html.split("How this was computed\">").skip(1).map(|rest| &rest[..8]).collect();
    assert_eq!(levels, ["computed", "verified"]);
}

#[test]
fn a_lone_number_is_no_percentage_until_its_scale_is_declared() {
    let run = |claim: &str| {
        Project::page(claim)
            .with("content/data/one.csv", "run,error\na,0.4\n")
            .with("content/data/two.csv", "run,error\na,0.4\nb,0.7\n")
            .with("content/data/last.json", r#"{"error": 0.4}"#)
            .run("check")
    };
    for query in [
        "data.one?row=a&column=error",
        "data.one?where=run:a&column=error&stat=mean",
        "data.last?at=/error",
    ] {
        for typed in ["40", "0.4"] {
            run(&format!("[{typed}](claim:{query})%")).exits(1).says("a fraction or a percentage");
        }
        run(&format!("[40](claim:{query}&as=percent)% and [0.4](claim:{query})")).exits(0);
        run(&format!("[41](claim:{query}&as=percent)")).exits(1).says("but the value is 40%");
    }
    run("[0.4](claim:data.one?row=a&column=error&units=error:%25)%").exits(0);
    run("[40](claim:data.two?where=run:a&column=error)%").exits(0);
}
