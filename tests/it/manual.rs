//! The README and `docs/` are true: their examples run, their links lead somewhere, and their
//! pictures are what the program draws.
//!
//! Each document is followed from the top in an empty folder. A block fenced as `LANGUAGE file=PATH`
//! is saved there. In a `console` block, each line after `$ ` is run, and the lines below it must
//! be among what it prints, in order; `…` stands for any text, and an error's code may be left off.
//! A command must fail exactly if it shows an error, a cell that differs or an unchecked number.
//! `WALECKI` may name another copy of the program to follow them with.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use crate::harness::{Project, Run, repository, tree, walecki};

fn documents() -> Vec<(PathBuf, String)> {
    let manual = tree(&repository("docs")).into_keys().filter(|name| name.ends_with(".md"));
    let paths = manual.map(|name| format!("docs/{name}")).chain(["README.md".into()]);
    paths
        .map(|path| repository(&path))
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
        .collect()
}

/// What follows each opening fence, and the text inside.
fn blocks(text: &str) -> Vec<(String, String)> {
    let mut events = Parser::new(text);
    let mut blocks = Vec::new();
    while let Some(event) = events.next() {
        if let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(fence))) = event {
            let lines = events.by_ref().map_while(|event| match event {
                Event::Text(line) => Some(line.into_string()),
                _ => None,
            });
            blocks.push((fence.into_string(), lines.collect()));
        }
    }
    blocks
}

fn follow(project: &Project, example: &str) {
    let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
    let program = env::var_os("WALECKI").unwrap_or(env!("CARGO_BIN_EXE_walecki").into());
    let mut shell = Command::new("sh");
    shell.current_dir(project.path("")).env("WALECKI", program).arg("-c");
    let run =
        Run::of(shell.arg(format!("walecki() {{ \"$WALECKI\" \"$@\"; }}\nexec 2>&1\n{command}")));
    let is_unchecked = shown.contains(" unchecked") && !shown.contains(" 0 unchecked");
    let fails = shown.contains("error") || shown.contains(" differs: ") || is_unchecked;
    assert_eq!(run.status == Some(0), !fails, "$ {command}\n{}", run.stdout);
    let mut printed = run.stdout.lines();
    for line in shown.lines() {
        let is_whole = |printed: &str| match line.split_once('…') {
            Some((start, end)) => printed.starts_with(start) && printed.ends_with(end),
            None => printed.trim_end() == line,
        };
        let is_line = |printed: &str| {
            let uncoded = printed.strip_suffix(']').and_then(|rest| rest.rsplit_once(" ["));
            is_whole(printed) || uncoded.is_some_and(|(message, _)| is_whole(message))
        };
        assert!(line == "…" || printed.any(is_line), "$ {command}\nno {line:?} in\n{}", run.stdout);
    }
}

#[test]
#[cfg_attr(windows, ignore = "the examples are written for a Unix shell")]
fn the_examples_run_and_draw_the_pictures() {
    let mut pictures = tree(&repository("docs/images"));
    for (_, text) in documents() {
        let project = Project::new();
        for (fence, inside) in blocks(&text) {
            if let Some((_, path)) = fence.split_once(" file=") {
                project.write(path, inside);
            } else if fence == "console" {
                format!("\n{inside}")
                    .split("\n$ ")
                    .skip(1)
                    .for_each(|example| follow(&project, example));
            }
        }
        pictures.retain(|name, stored| fs::read(project.path(name)).ok().as_ref() != Some(stored));
    }
    assert!(pictures.is_empty(), "no example draws exactly these: {:?}", pictures.keys());
}

#[test]
fn the_links_lead_to_files_and_headings() {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
        words.replace(|c: char| !c.is_alphanumeric() && c != '-', "")
    };
    for (path, text) in documents() {
        for event in Parser::new_ext(&text, pulldown_cmark::Options::ENABLE_TABLES) {
            let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event
            else {
                continue;
            };
            let (file, part) = dest_url.split_once('#').unwrap_or((&dest_url, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_part = |target: &Path| {
                let text = fs::read_to_string(target).unwrap();
                text.lines().any(|line| line.starts_with('#') && anchor(line) == part)
            };
            let is_sound = target.exists() && (part.is_empty() || has_part(&target));
            let is_elsewhere = file.starts_with("https://") || file.starts_with("claim:");
            assert!(is_sound || is_elsewhere, "{path:?} links to {dest_url}");
        }
    }
}

#[test]
fn the_headline_figures_are_those_that_the_benchmarks_wrote() {
    let readme = fs::read_to_string(repository("README.md")).unwrap();
    let speed = readme.split("\n## ").find(|part| part.starts_with("Speed")).unwrap();
    let figures = fs::read(repository("content/data/benchmarks.csv")).unwrap();
    let project = Project::page(speed)
        .with("content/data/benchmarks.csv", figures)
        .with("content/docs/performance.md", "");
    project.run("audit").exits(0).prints(" 0 given, 0 unchecked");
    assert!(speed.matches("](claim:data.benchmarks?").count() >= 3);
}

/// The pages' lists of given numbers are for limits and examples. These are the units of measures.
#[test]
fn no_time_or_memory_is_passed_off_as_given() {
    for (path, text) in documents() {
        // A claim's text is an event of its own, so its number never stands beside the unit.
        let mut is_code = false;
        for event in Parser::new(&text) {
            match event {
                Event::Start(Tag::CodeBlock(_)) => is_code = true,
                Event::End(_) => is_code = false,
                Event::Text(words) if !is_code => {
                    let words: Vec<&str> = words.split([' ', ',', ')', ';']).collect();
                    let is_measure = |pair: &&[&str]| {
                        let unit = pair[1].trim_end_matches('.');
                        pair[0].ends_with(|c: char| c.is_ascii_digit())
                            && ["ms", "s", "seconds", "min", "minutes", "MB", "GB"].contains(&unit)
                    };
                    assert_eq!(words.windows(2).find(is_measure), None, "{path:?}");
                    assert!(!words.concat().contains("{.given}"), "GitHub would show it: {path:?}");
                }
                _ => {}
            }
        }
    }
}

#[test]
fn the_reference_has_every_command_and_flag_and_each_has_an_example() {
    let reference = fs::read_to_string(repository("docs/commands.md")).unwrap();
    // The flags of every command stand above the table.
    let opening = reference.split("\n|").next().unwrap();
    let mut commands = vec![String::new()];
    while let Some(command) = commands.pop() {
        let help = walecki(&format!("{command} --help")).exits(0).stdout;
        if let Some((_, listed)) = help.split_once("Commands:\n") {
            let lines = listed.lines().take_while(|line| !line.is_empty());
            let names = lines.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
            let names = names.filter(|name| !["", "help"].contains(name));
            commands.extend(names.map(|name| format!("{command}{name} ")));
            continue;
        }
        assert!(help.contains("Example"), "{help}");
        let row =
            reference.lines().find(|line| line.starts_with(&format!("| `{}", command.trim_end())));
        let row = row.unwrap_or_else(|| panic!("no row for {command}"));
        let options = help.lines().map(str::trim).filter(|line| line.starts_with('-'));
        for flag in
            options.filter_map(|line| line.split([' ', ',']).next()).filter(|&flag| flag != "-h")
        {
            assert!(row.contains(flag) || opening.contains(flag), "{command}{flag}");
        }
    }
}
