//! The author's data files.

use crate::harness::{Project, Run, repository};

const CLEAN: &str = "solver,puzzles,seconds\nlinks,12000,1.25\nErdős,6670903752021072936960,-0.5\n";

fn show(file: &str, contents: &str, arguments: &str) -> Run {
    Project::new()
        .with(&format!("content/data/{file}"), contents)
        .run(&format!("show data.runs {arguments}"))
}

#[track_caller]
fn table(file: &str, contents: &str, arguments: &str) -> String {
    show(file, contents, &format!("{arguments} --format csv")).exits(0).stdout
}

#[test]
fn a_cell_is_reported_exactly() {
    let cell = show("runs.csv", CLEAN, "row=Erdős column=puzzles").exits(0);
    assert_eq!(
        cell.says("reported: read from content/data/runs.csv").stdout,
        "6670903752021072936960\n"
    );
    assert_eq!(show("runs.csv", CLEAN, "fact=rows").stdout, "2\n");
    show("runs.csv", CLEAN, "row=links column=second").exits(2).says("did you mean `seconds`?");
    show("run.csv", CLEAN, "").exits(2).says("did you mean `run`?");
}

#[test]
fn files_as_people_save_them_give_the_clean_table() {
    for saved in [
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace(',', "\t"),
        CLEAN.replace(',', " , ").replace('ő', "o\u{30b}"),
        CLEAN.replace(',', ";").replace('.', ",").replace("12000", "12.000"),
        CLEAN.replace("12000", "\"12,000\"").replace("-0.5", "−.5"),
        CLEAN.replace(",1.25", ", \"1.25\"").replace("12000", "12\u{a0}000"),
        CLEAN.replace('\n', ",,\n,,,,\n\n"),
        format!("Timings,,\n\n# by solver, on one core\n{CLEAN}"),
        format!("sep=;\n{}", CLEAN.replace(',', ";")),
    ] {
        assert_eq!(table("runs.csv", &saved, ""), CLEAN, "from {saved:?}");
    }
}

#[test]
fn every_shape_of_json_gives_the_same_table() {
    for json in [
        r#"[{"solver": "links", "puzzles": 12000, "seconds": 1.25},
            {"seconds": -0.5, "puzzles": 6670903752021072936960, "solver": "Erd\u0151s"}]"#,
        r#"{"solver": ["links", "Erdős"], "puzzles": [12000, "6670903752021072936960"],
            "seconds": [1.25, -0.5]}"#,
        r#"{"runs": [["solver", "puzzles", "seconds"], ["links", 12000, 1.25],
            ["Erdős", 6670903752021072936960, -0.5]]}"#,
    ] {
        assert_eq!(table("runs.json", json, ""), CLEAN);
    }
    let values = r#"{"n": 9, "best": {"moves": [1, 2], "found": true}, "note": null}"#;
    let flat = "key,value\nn,9\nbest.moves,\"[1, 2]\"\nbest.found,true\nnote,\n";
    assert_eq!(table("runs.json", values, ""), flat);
    assert_eq!(
        table("runs.json", r#"{"a": {"x": 1}, "b": {"y": 2}}"#, ""),
        "key,x,y\na,1,\nb,,2\n"
    );
}

#[test]
fn an_ambiguous_file_is_refused_at_its_line() {
    for (csv, message) in [
        ("n,t\n\n\n1,2\n3\n", "5: the header on line 1 has 2 fields, but this row has 1"),
        ("n,t\n1,2,5\n", "2: the header on line 1 has 2 fields, but this row has 3"),
        ("n,t\n1,\"two\n3,4\n", "2: this quote is never closed"),
        ("a,2\nb,4\n", "1: the first row should name the columns, but has the number `2`"),
        ("n,t,t\n1,2,3\n", "1: two columns are named `t`"),
        ("n,,t\n1,2,3\n", "1: column 2 has no name"),
        ("n,t\n1,2\nn,t\n3,4\n", "3: the header is repeated here"),
        ("n;t\n1;1.234\n", "2: `1.234` may mean 1.234 or 1234"),
        ("n,t\n1,\"1,234\"\n", "2: `1,234` may mean 1234 or 1.234"),
        ("n,edge\n1,\"1,2\"\n", "2: `1,2` may be a number with a decimal comma, or a pair"),
        ("n;t\n1;1.5\n2;2,5\n", "3: `2,5` has a decimal comma, but `1.5` does not"),
        ("k;v\na;1,234\nb;n.a.\n", "2: `1,234` may mean 1234 or 1.234"),
        ("k;v\na;1.234\nb;<0.5\n", "2: `1.234` may mean 1.234 or 1234"),
        ("k,v\na,\"1\"2\n", "2: `\"1\"2` has text after its closing quote"),
        ("k,v\r\n\"a\r\nb\",1\r\n\"c\"d,2", "4: `\"c\"d` has text after its closing quote"),
        ("x,\nann,NA\nbo,3\n", "1: column 2 has no name"),
        ("n,t\n", "1: this table has a header, but no rows"),
    ] {
        let (line, message) = message.split_once(" ").unwrap();
        show("runs.csv", csv, "")
            .exits(1)
            .says(&format!("content/data/runs.csv:{line}"))
            .says(message);
    }
    for (json, message) in [
        ("[{\"n\": 1,\n\"n\": 2}]", "2: the key `n` is repeated"),
        ("{\"n\": [1, 2],\n\"t\": [1]}", "2: `n` has 2 values, but `t` has 1"),
        ("[[1, 2], [3, 4]]", "1: the first row should name the columns"),
        ("[1,\n2,]", "2: this is not JSON"),
        (&("[".repeat(100_000) + &"]".repeat(100_000)), "1: values are nested more than 32 deep"),
    ] {
        let (line, message) = message.split_once(" ").unwrap();
        show("runs.json", json, "")
            .exits(1)
            .says(&format!("content/data/runs.json:{line}"))
            .says(message);
    }
}

#[test]
fn parameters_settle_what_the_file_does_not() {
    assert_eq!(table("runs.csv", "n;t\n1;1.234\n", "decimal=comma"), "n,t\n1,1234\n");
    assert_eq!(table("runs.csv", "n;t\n1;1.234\n", "decimal=point"), "n,t\n1,1.234\n");
    assert_eq!(table("runs.csv", "Made,today\nk,2,3\na,5,6\n", "header=2"), "k,2,3\na,5,6\n");
    let named = "n,\"t,s\",u\n1,2,3\n";
    assert_eq!(table("runs.csv", named, "columns=u,t,s"), "u,\"t,s\"\n3,2\n");
}

#[test]
fn codes_keep_their_zeros() {
    let codes = "id,clues\n003020,2\n103020,3\n";
    assert_eq!(table("runs.csv", codes, ""), codes);
    show("runs.csv", codes, "--format tex").prints("\n103020 & 3");
}

#[test]
fn a_cell_stays_text_in_every_format() {
    let hostile = "name,=n\n\"<b>&\"\"\",1\n=1+1,2\n50%_\\,-3\n";
    let csv = "name,'=n\n\"<b>&\"\"\",1\n'=1+1,2\n50%_\\,-3\n";
    assert_eq!(table("runs.csv", hostile, ""), csv);
    show("runs.csv", hostile, "--format svg").prints("&lt;b&gt;&amp;");
    for format in ["tex", "tikz"] {
        show("runs.csv", hostile, &format!("--format {format}"))
            .prints(r"\textless{}b\textgreater{}\&")
            .prints(r"50\%\_\textbackslash{}");
    }
}

#[test]
fn a_chart_suits_the_first_column_and_leaves_nothing_out() {
    let by_size = "n,time\n1,5\n2,NA\n4,0\n";
    show("runs.csv", by_size, "--format svg").prints("Line chart of time by n");
    show("runs.csv", by_size, "view=bar --format svg").prints("Bar chart of time by n");
    show("runs.csv", CLEAN, "--format svg").prints("Bar chart of puzzles, seconds by solver");
    show("runs.csv", by_size, "scale=log --format svg")
        .exits(1)
        .says("runs.csv:4:3: `0` cannot be on a logarithmic axis");
    show("runs.csv", "n,t\n1,5\n2,6O\n", "--format svg")
        .exits(1)
        .says("runs.csv:3:3: `6O` is not a number");
}

#[test]
fn extreme_values_are_charted() {
    for values in ["0,0\n", "1,1e-290\n2,1e290\n", "-1e290,-1e290\n1e290,1e290\n", "1,-7\n1,-7\n"] {
        for view in ["line", "bar"] {
            show("runs.csv", &format!("x,y\n{values}"), &format!("view={view} --format pdf"))
                .exits(0);
        }
    }
    show("runs.csv", "x,y\n1,1e-290\n2,1e290\n", "scale=log --format svg").exits(0);
}

#[test]
fn a_file_past_the_limit_is_refused() {
    let rows = "a,b,c,d,e\n".to_owned() + &"1,2,3,4,5\n".repeat(100_001);
    show("runs.csv", &rows, "").exits(2).says("at most 500000 cells");
    for separator in [",", ";", "\t"] {
        let row = format!("1{separator}").repeat(7_000_000);
        show("runs.csv", &row, "").exits(2).says("runs.csv:1:1: a data file may have at most 1000");
    }
    let project = Project::new().with("content/data/runs.csv", "");
    let file = std::fs::File::create(project.path("content/data/runs.csv")).unwrap();
    file.set_len(300 << 20).unwrap();
    project.run("show data.runs").exits(2).says("larger than 256 MiB");
}

#[test]
fn what_pandas_writes_is_the_table_that_it_means() {
    for (name, text) in [
        ("a.json", r#"{"columns":["n","t"],"index":[0,1],"data":[[10,0.5],[20,1e-05]]}"#),
        ("a.json", r#"{"n":{"0":10,"1":20},"t":{"0":0.5,"1":1e-05}}"#),
        ("a.tsv", "n\tt\n10\t0.5\n20\t1e-05\n"),
    ] {
        let project = Project::new().with(&format!("content/data/{name}"), text);
        let run =
            project.run("show data.a --format csv").exits(0).says(&format!("content/data/{name}"));
        assert_eq!(run.stdout, "n,t\n10,0.5\n20,1e-05\n");
        project.run("show data.a --format tex").prints(r"1\times10^{-5}");
    }
}

#[test]
fn a_whole_number_with_a_point_is_the_same_key() {
    let project = Project::new().with("content/data/a.csv", "n,t\n100.0,0.5\n1000.0,7\n");
    assert_eq!(project.run("show data.a row=100 column=t").exits(0).stdout, "0.5\n");
}

#[test]
fn a_line_that_could_name_the_columns_does() {
    for (csv, clean) in [
        ("\"\",\"x\"\n\"ann\",NA\n\"bo\",3\n\"cy\",4\n", ",x\nann,NA\nbo,3\ncy,4\n"),
        ("Ages\n,x\nann,unknown\nbo,3\n", ",x\nann,unknown\nbo,3\n"),
        ("# of cores,seconds\nall,slow\n1,2\n", "# of cores,seconds\nall,slow\n1,2\n"),
        ("Runs\n# of cores, seconds\n1, 2\n", "# of cores,seconds\n1,2\n"),
        ("# by hand, \"roughly\" timed\nn,t\n1,2\n", "n,t\n1,2\n"),
        ("\"Hard\" runs\nn,None\n1,2\n", "n,None\n1,2\n"),
        (",Timings,\n,n,t\n,1,2\n", "n,t\n1,2\n"),
    ] {
        assert_eq!(table("runs.csv", csv, "").replace("\"\"", ""), clean, "from {csv:?}");
    }
}

#[test]
fn the_separator_is_the_one_that_cuts_nothing_in_two() {
    for (csv, clean) in [
        ("P(A|B),name\nP(x|y),one\nP(y|x),two\n", "P(A|B),name\nP(x|y),one\nP(y|x),two\n"),
        ("f(a;b),n\nf(c;d),1\n", "f(a;b),n\nf(c;d),1\n"),
        ("a|b,name\nx|y,one\n", "a|b,name\nx|y,one\n"),
        ("last, first|id\nRoe, Ann|one\n", "\"last, first\",id\n\"Roe, Ann\",one\n"),
        ("t,s;n\n1,5;2\n", "\"t,s\",n\n1.5,2\n"),
    ] {
        assert_eq!(table("runs.csv", csv, ""), clean, "from {csv:?}");
    }
}

#[test]
fn an_index_of_pandas_may_have_gaps_and_any_order() {
    for [a, b, c] in [[0, 2, 3], [2, 0, 1], [1, 3, 4]] {
        let json =
            format!(r#"{{"n":{{"{a}":5,"{b}":6,"{c}":7}},"t":{{"{a}":1,"{b}":2,"{c}":3}}}}"#);
        assert_eq!(table("runs.json", &json, ""), "n,t\n5,1\n6,2\n7,3\n");
    }
    let by_size = r#"{"sat":{"100":5,"1000":6},"links":{"100":1,"1000":2}}"#;
    assert_eq!(table("runs.json", by_size, ""), "key,100,1000\nsat,5,6\nlinks,1,2\n");
    let with_schema = r#"{"schema":{"fields":[]},"data":[{"n":5},{"n":6}]}"#;
    assert_eq!(table("runs.json", with_schema, ""), "n\n5\n6\n");
}

#[test]
fn json_lines_are_rows() {
    let lines =
        "\u{feff}{\"n\": 1}\r\n\r\n{\"n\": 2, \"t\": {\"cpu\": 0.50}}\r\n{\"t\": {\"cpu\": 1}}";
    assert_eq!(table("runs.jsonl", lines, ""), "n,t.cpu\n1,\n2,0.50\n,1\n");
    show("runs.jsonl", "{\"n\": 1}\n\n{\"n\": 2", "")
        .exits(1)
        .says("runs.jsonl:3:1: this is not JSON");
    show("runs.json", "{\"n\": 1}\n{\"n\": 2}", "").exits(1).says("must be named NAME.jsonl");
}

#[test]
fn a_workbook_gives_what_its_first_visible_sheet_shows() {
    let project = Project::new().with("content/data/text.xlsx", "n,t\n1,2\n");
    for name in ["runs", "uncomputed", "cover"] {
        let bytes = std::fs::read(repository(&format!("tests/fixtures/data/{name}.xlsx")));
        project.write(&format!("content/data/{name}.xlsx"), bytes.unwrap());
    }
    let runs = "solver,day,seconds,solved,note\nlinks,2024-02-01,1.234,true,first\n\
        links,2024-02-03,0.3,false,\nErdős,2024-02-04,12000,true,\n";
    for keys in ["", "decimal=comma", "sheet=runs header=3"] {
        assert_eq!(project.run(&format!("show data.runs {keys} --format csv")).stdout, runs);
    }
    project.run("show data.runs sheet=Errors row=b column=v").prints("#DIV/0!");
    project.run("show data.runs sheet=Eror").exits(2).says("Errors");
    project.run("show data.runs sheet=Merged").exits(1).says("xlsx:2:1: the number 5 is merged");
    project
        .run("show data.uncomputed")
        .exits(1)
        .says(":3:1: the formula in column 2 has no stored");
    project.run("show data.cover").exits(1).says("`About`, has no numbers").says("are `Runs`");
    project.run("show data.cover sheet=Runs column=v").exits(0).prints("1");
    project
        .run("show data.text")
        .exits(1)
        .says("text.xlsx: this file cannot be read as a workbook");
}

#[test]
fn hidden_cells_like_sheets_and_blank_lines_need_a_choice() {
    let bytes = std::fs::read(repository("tests/fixtures/data/hidden.xlsx")).unwrap();
    let project = Project::new()
        .with("content/data/a.xlsx", bytes)
        .with("content/data/b.csv", "v\n1\n\n3\n\n");
    let run = |keys: &str| project.run(&format!("show data.{keys} --format csv"));
    run("a").exits(1).says("`2023`, shares its columns with `2024`");
    run("a sheet=Rows").exits(1).says("a.xlsx:3:1: this row is hidden");
    run("a sheet=Columns").exits(1).says("column 2 is hidden");
    run("a sheet=Gaps").exits(1).says("a.xlsx:3:1: this blank line");
    run("b").exits(1).says("b.csv:3:1: this blank line");
    for (keys, table) in [
        ("a sheet=2024", "site,n\na,2\n"),
        ("a sheet=Rows hidden=skip", "name,age\nAnn,30\nCy,50\n"),
        ("a sheet=Rows hidden=keep", "name,age\nAnn,30\nBo,40\nCy,50\n"),
        ("a sheet=Columns hidden=skip", "name,age\nAnn,30\n"),
        ("a sheet=Gaps blank=keep stat=count", "count\n3\n"),
        ("b blank=keep stat=count", "count\n3\n"),
        ("b blank=skip", "v\n1\n3\n"),
    ] {
        assert_eq!(run(keys).exits(0).stdout, table, "{keys}");
    }
}

#[test]
fn a_unit_in_the_header_is_converted() {
    let project = Project::page("[0.9](claim:data.t?row=a&column=ms) s")
        .with("content/data/t.csv", "k,ms\na,900\n");
    project.run("check").exits(0);
    project.write("content/index.md", "[900](claim:data.t?row=a&column=ms) s");
    project.run("check").exits(1).says("false claim");
}

#[test]
fn dates_are_shown_as_typed_unless_their_order_is_given() {
    let days = "day,t\n01/02/2024,1\n";
    assert_eq!(table("runs.csv", days, ""), days);
    assert_eq!(table("runs.csv", days, "dates=dmy"), "day,t\n2024-02-01,1\n");
    assert_eq!(table("runs.csv", days, "dates=mdy"), "day,t\n2024-01-02,1\n");
}
