//! This repository's own site.

use std::collections::BTreeSet;

use percent_encoding::percent_decode_str;

use crate::harness::{Project, Run, assert_unique_ids, attributes, repository, tree};

fn copy() -> Project {
    let project = Project::new();
    for folder in ["content", "docs", "examples", "templates"] {
        for (path, bytes) in tree(&repository(folder)) {
            project.write(&format!("{folder}/{path}"), bytes);
        }
    }
    project.with("README.md", std::fs::read(repository("README.md")).unwrap())
}

#[test]
fn it_is_the_same_on_any_number_of_threads_and_has_no_broken_link() {
    let project = copy();
    for threads in ["1", "3"] {
        Run::of(
            project.command(&format!("build --out on{threads}")).env("RAYON_NUM_THREADS", threads),
        )
        .exits(0);
    }
    let (site, again) = (project.tree("on1"), project.tree("on3"));
    assert!(site.keys().eq(again.keys()));
    assert_eq!(site.keys().find(|address| site[*address] != again[*address]), None);

    for (address, bytes) in site.iter().filter(|(address, _)| address.ends_with(".html")) {
        let html = str::from_utf8(bytes).unwrap();
        assert_unique_ids(html);
        assert!(attributes(html, "src").iter().all(|source| !source.contains("//")), "{address}");
        let links: BTreeSet<&str> =
            [attributes(html, "href"), attributes(html, "src")].concat().into_iter().collect();
        for link in links.into_iter().filter(|link| !link.starts_with("http")) {
            let link = percent_decode_str(link).decode_utf8().unwrap();
            let (path, anchor) = link.split_once('#').unwrap_or((&link, ""));
            let mut parts: Vec<&str> = address.split('/').collect();
            if !path.is_empty() {
                parts.truncate(parts.len() - 1 - path.matches("../").count());
                parts.push(path.trim_start_matches("../"));
            }
            let target =
                site.get(&parts.join("/")).unwrap_or_else(|| panic!("{address} links to {link}"));
            let id = format!(" id=\"{anchor}\"");
            assert!(
                anchor.is_empty() || str::from_utf8(target).unwrap().contains(&id),
                "{address} links to {link}"
            );
        }
    }
    let index = site.iter().filter(|(address, _)| address.starts_with("theme/search-index"));
    assert!(index.map(|(_, bytes)| bytes.len()).max().unwrap() < 30_000);
}

/// A different value of the same kind.
fn altered(value: &str) -> String {
    match value.find(|c: char| c.is_ascii_digit()) {
        Some(at) => format!(
            "{}{}{}",
            &value[..at],
            if &value[at..=at] == "9" { "1" } else { "9" },
            &value[at + 1..]
        ),
        None => "ninety-eight".into(),
    }
}

#[test]
fn changing_any_checked_number_fails_the_build() {
    let project = copy();
    let mut changed = 0;
    for (path, bytes) in
        project.tree("content").into_iter().filter(|(path, _)| path.ends_with(".md"))
    {
        let mut text = String::from_utf8(bytes).unwrap();
        let claims: Vec<usize> = text.rmatch_indices("](claim:").map(|(at, _)| at).collect();
        for close in claims {
            if text[..close].matches('`').count() % 2 == 1 {
                continue;
            }
            let end = close + text[close..].find([')', ' ']).unwrap();
            let value = match text[close..end].find("&is=").or(text[close..end].find("?is=")) {
                Some(at) => {
                    close + at + 4
                        ..text[close + at + 4..end]
                            .find('&')
                            .map_or(end, |length| close + at + 4 + length)
                }
                None => text[..close].rfind('[').unwrap() + 1..close,
            };
            text.replace_range(value.clone(), &altered(&text[value]));
            changed += 1;
        }
        project.write(&format!("content/{path}"), text);
    }
    let report = project.errors().stderr;
    assert!(changed > 200, "{changed}");
    assert_eq!(report.matches("error: false claim").count(), changed, "{report}");
}
