//! From saving a page to receiving it from `serve`, as a browser would: on this repository's site,
//! and on 10,000 pages. The figure is that of the slowest kind of edit.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::Stdio;
use std::time::{Duration, Instant};
use std::{fs, io, thread};

use crate::corpus::{self, Formulas};
use crate::figures::at_most;
use crate::measure::walecki;
use crate::sites::copy_of_ours;

/// What is added to the page, on a line that starts with a new word. Each save that adds it is
/// followed by one that takes it away, and both are timed.
const EDITS: [(&str, &str); 5] = [
    ("prose", "and more words."),
    ("a heading", "\n\n## A new heading"),
    ("a claim", "[576](claim:latin.squares?n=4)"),
    ("a link", "[home](/index.html)"),
    ("a mistake", "[home](/idnex.html)"),
];
const SAVES: u8 = 12;

pub fn run() {
    let ours = copy_of_ours();
    at_most("preview.site_ms", slowest(ours.path(), "index.md"), 20.0);
    let large = tempfile::Builder::new().prefix("walecki").tempdir().unwrap();
    corpus::write(large.path(), 10_000, Formulas::None);
    at_most("preview.pages_ms", slowest(large.path(), &corpus::path(5000)), 50.0);
}

/// The largest of the edits' median times, in milliseconds.
fn slowest(project: &Path, page: &str) -> f64 {
    let mut server = walecki("serve --port 0").arg(project).stderr(Stdio::piped()).spawn().unwrap();
    let mut said = BufReader::new(server.stderr.take().unwrap());
    let host = (said.by_ref().lines().map(Result::unwrap))
        .find_map(|line| Some(line.strip_prefix("serving http://")?.split('/').next()?.to_owned()))
        .unwrap();
    thread::spawn(move || io::copy(&mut said, &mut io::sink()));

    let (file, address) = (project.join("content").join(page), page.replace(".md", ".html"));
    let text = fs::read_to_string(&file).unwrap();
    let median = |(kind, (name, edit)): (u8, (&str, &str))| {
        let save = |count: u8| {
            let word = format!("Saved{}{}", char::from(b'a' + kind), char::from(b'a' + count));
            let edit = if count.is_multiple_of(2) { edit } else { "" };
            let saved = || fs::write(&file, format!("{text}\n{word} {edit}\n")).unwrap();
            reload(&host, &address, &word, saved)
        };
        let mut times: Vec<f64> = (0..SAVES).map(save).collect();
        times.sort_by(f64::total_cmp);
        println!("    {name:<32} {:.1}", times[times.len() / 2]);
        times[times.len() / 2]
    };
    let slowest = (0..).zip(EDITS).map(median).fold(0.0, f64::max);
    server.kill().and_then(|()| server.wait()).unwrap();
    slowest
}

/// The milliseconds from the start of `save` until the page has `word`, in its text or its errors.
fn reload(host: &str, address: &str, word: &str, save: impl Fn()) -> f64 {
    thread::sleep(Duration::from_millis(200));
    let mut page = get(host, address);
    let start = Instant::now();
    save();
    while !page.contains(word) {
        let version = page.split("data-version=\"").nth(1).and_then(|rest| rest.split('"').next());
        get(host, &format!(".walecki/after/{}", version.unwrap()));
        page = get(host, address);
    }
    start.elapsed().as_secs_f64() * 1e3
}

fn get(host: &str, address: &str) -> String {
    let mut stream = TcpStream::connect(host).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    let request = format!("GET /{address} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n");
    stream.write_all(request.as_bytes()).unwrap();
    let mut response = String::new();
    stream.read_to_string(&mut response).unwrap();
    response
}
