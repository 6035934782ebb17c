//! Colours for code, from the grammars of bat. They are loaded only when a page names a language.
//!
//! Only what the theme colours is marked, and no element runs past the end of a line.

use std::cell::RefCell;
use std::fmt::Write;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use syntect::easy::ScopeRegionIterator;
use syntect::parsing::{ParseState, Scope, ScopeStack, SyntaxSet};

use super::Escaped;
use crate::document::Code;

/// Longer blocks, in bytes, are left plain, as the grammars' patterns can be slow.
const LONGEST: usize = 100_000;
const PLAIN: [&str; 7] = ["", "text", "txt", "plain", "plaintext", "nohighlight", "none"];
/// Names that other highlighters know.
#[rustfmt::skip]
const ALIASES: [(&str, &str); 12] = [
    ("shell", "sh"), ("csharp", "cs"), ("golang", "go"), ("python3", "py"), ("starlark", "py"), ("objc", "m"),
    ("jsx", "js"), ("json5", "js"), ("docker", "Dockerfile"), ("batch", "bat"), ("pwsh", "ps1"), ("fortran", "f90"),
];

static GRAMMARS: LazyLock<SyntaxSet> = LazyLock::new(two_face::syntax::extra_newlines);

/// Each scope with its classes, the narrower first. An operator has none.
static CLASSES: LazyLock<[(Scope, &str); 11]> = LazyLock::new(|| {
    [
        ("comment", "h-comment"),
        ("string", "h-string"),
        ("constant", "h-constant"),
        ("keyword.operator", ""),
        ("keyword", "h-keyword"),
        ("storage", "h-storage"),
        ("entity.name.tag", "h-name h-tag"),
        ("entity.name", "h-entity h-name"),
        ("variable.function", "h-variable h-function"),
        ("markup.inserted", "h-inserted"),
        ("markup.deleted", "h-deleted"),
    ]
    .map(|(scope, classes)| (Scope::new(scope).expect("it has few words"), classes))
});

/// All that the colours of a line depend on, besides its text.
type State = (ParseState, ScopeStack);

/// A line that was coloured from one state, and left another.
struct Known {
    before: State,
    after: State,
    html: String,
}

/// Lines such as `}` come again and again, and cost nearly as much as long ones. Those of at most
/// this many bytes are remembered, up to a number of lines and of states for each.
const SHORT: usize = 64;
const MOST_LINES: usize = 8192;
const MOST_STATES: usize = 16;

thread_local! {
    static KNOWN: RefCell<FxHashMap<Box<str>, Vec<Known>>> = RefCell::default();
}

/// It has no state if the language is not known, or once its grammar has failed.
pub struct Highlighter(Option<State>);

impl Highlighter {
    pub fn new(code: &Code) -> Self {
        let language = code.language.as_str();
        let size = code.lines().map(|(line, _)| line.len()).sum::<usize>();
        let token =
            ALIASES.iter().find(|(alias, _)| *alias == language).map_or(language, |alias| alias.1);
        let is_wanted = !PLAIN.contains(&language) && size <= LONGEST;
        let grammar = is_wanted.then(|| GRAMMARS.find_syntax_by_token(token)).flatten();
        Self(grammar.map(|grammar| (ParseState::new(grammar), ScopeStack::new())))
    }

    pub fn line(&mut self, line: &str, out: &mut String) {
        let start = out.len();
        if self.recall_or_colour(line, out).is_none() {
            self.0 = None;
            out.truncate(start);
            let _ = write!(out, "{}", Escaped(line));
        }
    }

    fn recall_or_colour(&mut self, line: &str, out: &mut String) -> Option<()> {
        if line.len() > SHORT {
            return self.colour(line, out);
        }
        KNOWN.with_borrow_mut(|all| {
            let state = self.0.as_mut()?;
            if all.len() == MOST_LINES {
                all.clear();
            }
            let earlier = all.entry(line.into()).or_default();
            if let Some(known) = earlier.iter().find(|known| known.before == *state) {
                state.clone_from(&known.after);
                *out += &known.html;
                return Some(());
            }
            let (before, start) = (state.clone(), out.len());
            self.colour(line, out)?;
            earlier.truncate(MOST_STATES - 1);
            earlier.insert(0, Known { before, after: self.0.clone()?, html: out[start..].into() });
            Some(())
        })
    }

    fn colour(&mut self, line: &str, out: &mut String) -> Option<()> {
        let (parser, stack) = self.0.as_mut()?;
        let (changes, mut open) = (parser.parse_line(line, &GRAMMARS).ok()?, "");
        let mut switch = |classes: &'static str, out: &mut String| {
            if classes != open {
                out.extend((!open.is_empty()).then_some("</span>"));
                out.extend(
                    (!classes.is_empty())
                        .then_some(["<span class=\"", classes, "\">"])
                        .into_iter()
                        .flatten(),
                );
                open = classes;
            }
        };
        for (text, change) in ScopeRegionIterator::new(&changes, line) {
            stack.apply(change).ok()?;
            if !text.is_empty() {
                let classes =
                    |scope: &Scope| CLASSES.iter().find(|(prefix, _)| prefix.is_prefix_of(*scope));
                let mut all =
                    stack.scopes.iter().rev().filter_map(classes).map(|(_, classes)| *classes);
                switch(all.find(|classes| !classes.is_empty()).unwrap_or(""), out);
                write!(out, "{}", Escaped(text)).ok()?;
            }
        }
        switch("", out);
        Some(())
    }
}
