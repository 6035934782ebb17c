//! Seeded pages that walecki and Hugo both build, and a bare Hugo project for them.
//!
//! A page has about 600 words, four headings, a table, a list and three links to other pages.
//! Its words follow Zipf's law, and the rarer are the longer, as in English: a small vocabulary
//! would flatter the search index. The same arguments always give the same bytes.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use itertools::Itertools;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

const PAGES_IN_FOLDER: usize = 100;
const VOCABULARY: usize = 50_000;

/// The head of the vocabulary. The rest is made of syllables.
const COMMON: &str = "the of and to a in is that for it as with be on by this are or not from at \
    an which can we each if its all but has have when then any more so than into only other value \
    file page number set time case first same use must line list name order table result";
const ONSETS: &str = "b c d f g h j k l m n p r s t v w br ch cl cr dr fl gr pl pr qu sh sp st tr";
const VOWELS: &str = "a e i o u a e i o ai ea ou";
const ENDINGS: &str = "n r s t l d m ng st nt nce ble tion ly ty";

#[derive(Clone, Copy, PartialEq)]
pub enum Formulas {
    None,
    /// Nearly all distinct, so that no cache helps. Four are displayed.
    Twenty,
}

/// What Hugo puts round a page.
#[derive(Clone, Copy, PartialEq)]
pub enum Markup {
    Bare,
    /// Pagefind reads only pages that have an `<html>` element.
    Whole,
}

/// A page's path from `content/`.
pub fn path(page: usize) -> String {
    format!("s{:03}/p{page:05}.md", page / PAGES_IN_FOLDER)
}

/// Writes the pages into the project's `content/`.
pub fn write(project: &Path, pages: usize, formulas: Formulas) {
    let mut random = Pcg64::seed_from_u64(1);
    let mut author = Author { words: vocabulary(&mut random), random, pages, formulas };
    for page in 0..pages {
        save(&project.join("content").join(path(page)), &author.page());
    }
}

/// Writes a Hugo project that has no pages of its own. Like ours, it turns links to sources into
/// links to pages, and formulas into MathML.
pub fn write_hugo(project: &Path, formulas: Formulas, markup: Markup) {
    let mut settings = String::from(
        "baseURL = 'https://example.org/'\n\
         disableKinds = ['404', 'rss', 'sitemap', 'taxonomy', 'term']\n\
         [markup.goldmark]\n\
         renderHooks.link.useEmbedded = 'always'\n",
    );
    if formulas == Formulas::Twenty {
        settings += "extensions.passthrough.enable = true\n\
            extensions.passthrough.delimiters = { inline = [['$', '$']], block = [['$$', '$$']] }\n";
    }
    let frame = |body| {
        let (title, text) =
            ("<title>{{ .Title }}</title>", format!("<h1>{{{{ .Title }}}}</h1>{body}"));
        match markup {
            Markup::Bare => format!("<!doctype html>{title}{text}"),
            Markup::Whole => {
                format!("<!doctype html><html lang=en>{title}<body>{text}</body></html>")
            }
        }
    };
    let links = r#"{{ range .Pages }}<p><a href="{{ .RelPermalink }}">{{ .Title }}</a>{{ end }}"#;
    save(&project.join("hugo.toml"), &settings);
    save(&project.join("layouts/single.html"), &frame("{{ .Content }}"));
    save(&project.join("layouts/list.html"), &frame(links));
    save(
        &project.join("layouts/_markup/render-passthrough.html"),
        r#"{{ transform.ToMath .Inner (dict "displayMode" (eq .Type "block")) }}"#,
    );
}

fn save(file: &Path, text: &str) {
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(file, text).unwrap();
}

/// Distinct words, the commonest first.
fn vocabulary(random: &mut Pcg64) -> Vec<String> {
    let [onsets, vowels, endings] =
        [ONSETS, VOWELS, ENDINGS].map(|parts| parts.split(' ').collect_vec());
    let invented = (0..).map(|rank| {
        let syllables =
            1 + random.random_range(0..=usize::from(rank > 100) + usize::from(rank > 3000));
        let parts = [&onsets, &vowels].repeat(syllables).into_iter().chain([&endings]);
        parts.map(|part| *part.choose(random).unwrap()).collect::<String>()
    });
    COMMON.split(' ').map(String::from).chain(invented).unique().take(VOCABULARY).collect()
}

struct Author {
    words: Vec<String>,
    random: Pcg64,
    pages: usize,
    formulas: Formulas,
}

impl Author {
    fn page(&mut self) -> String {
        let mut text = format!("+++\ntitle = '{}'\n+++\n", self.opening(5));
        for (section, level) in ["##", "##", "###", "##"].into_iter().enumerate() {
            write!(text, "\n{level} {}\n\n{}\n", self.opening(3), self.paragraph()).unwrap();
            if self.formulas == Formulas::Twenty {
                write!(text, "\n$$\n{}\n$$\n", self.formula()).unwrap();
            }
            write!(text, "\n{}", self.paragraph()).unwrap();
            if section < 3 {
                let other = path(self.random.random_range(0..self.pages));
                write!(text, " See [{}](../{other}).", self.phrase(2)).unwrap();
            }
            text += "\n";
            match section {
                1 => text += &self.list(),
                2 => text += &self.table(),
                _ => {}
            }
        }
        text
    }

    /// Five sentences, some with markup.
    fn paragraph(&mut self) -> String {
        let sentence = |index: usize| {
            let length = self.random.random_range(5..=15);
            let (opening, word) = (self.opening(length), self.phrase(1));
            let middle = match (index, self.random.random_range(0..12)) {
                (1 | 3, _) if self.formulas == Formulas::Twenty => format!("${}$", self.formula()),
                (_, 0) => format!("*{word}*"),
                (_, 1) => format!("**{word}**"),
                (_, 2) => format!("`{word}`"),
                _ => word,
            };
            format!("{opening} {middle} {}.", self.phrase(2))
        };
        (0..5).map(sentence).join(" ")
    }

    fn list(&mut self) -> String {
        format!("\n{}\n", (0..5).map(|_| format!("- {}", self.phrase(6))).join("\n"))
    }

    fn table(&mut self) -> String {
        let row = |_| {
            let count = self.random.random_range(1..10_000);
            format!("| {} | {count} | {} |", self.phrase(1), self.phrase(2))
        };
        format!("\n| Name | Count | Note |\n|---|--:|---|\n{}\n", (0..6).map(row).join("\n"))
    }

    fn formula(&mut self) -> String {
        let [a, b, c] = [(); 3].map(|()| self.random.random_range(2..1000));
        match self.random.random_range(0..7) {
            0 => format!(r"u_{{{a}}} - v_{{{b}}} = w^{{{c}}}"),
            1 => format!(r"\frac{{{a}}}{{k + {b}}} < \sqrt{{{c} m}}"),
            2 => format!(r"\prod_{{j = {a}}}^{{{b}}} (1 - q^{{{c} j}})"),
            3 => format!(r"\int_{{{a}}}^{{{b}}} e^{{-{c} x}} \, dx"),
            4 => format!(r"\begin{{bmatrix}} {a} & {b} \\ 0 & {c} \end{{bmatrix}}"),
            5 => format!(r"\binom{{n}}{{{a}}} \equiv {b} \pmod{{{c}}}"),
            _ => format!(r"\theta_{{{a}}} \notin \mathbb{{Z}}_{{{b}}} \cup \{{{c}\}}"),
        }
    }

    /// A phrase with a capital letter.
    fn opening(&mut self, length: usize) -> String {
        let mut phrase = self.phrase(length);
        phrase[..1].make_ascii_uppercase();
        phrase
    }

    /// A rank whose logarithm is uniform has a chance of about 1/rank.
    fn phrase(&mut self, length: usize) -> String {
        let rank = |_| libm::pow(VOCABULARY as f64, self.random.random()) as usize - 1;
        (0..length).map(rank).map(|rank| &self.words[rank]).join(" ")
    }
}
