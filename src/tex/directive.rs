//! `\result{QUERY}` and `\claim{TEXT}{QUERY}` in a formula.

use super::escape::{take_token, unbraced};
use super::tokens::tokens;

pub const COMMANDS: [&str; 2] = [r"\result", r"\claim"];

/// A directive, and the TeX that comes before it.
#[derive(Debug, Clone)]
pub struct Directive {
    pub before: String,
    /// All of it, as the page has it unless a macro made it.
    pub typed: String,
    /// What is claimed. An inserted value has none.
    pub text: Option<String>,
    pub query: String,
}

/// A formula that has directives.
#[derive(Debug, Clone)]
pub struct Template {
    pub directives: Vec<Directive>,
    after: String,
}

impl Template {
    /// `None` if there is no directive. A query is taken as it is, so `%20` in it is no comment.
    pub(super) fn read(mut tex: &str) -> Result<Option<Self>, String> {
        let mut directives = Vec::new();
        while let Some(command) = tokens(tex).find(|token| COMMANDS.contains(token)) {
            let (before, whole) = tex.split_at(command.as_ptr().addr() - tex.as_ptr().addr());
            tex = &whole[command.len()..];
            let mut group = || {
                tex = tex.trim_start();
                let group = take_token(&mut tex);
                (group.starts_with('{') && group.ends_with('}')).then(|| unbraced(group).to_owned())
            };
            let text = if command == r"\claim" { group().map(Some) } else { Some(None) };
            let (text, query) =
                text.zip(group()).ok_or(r"write `\result{QUERY}` or `\claim{1.6}{QUERY}`")?;
            let typed = whole[..whole.len() - tex.len()].into();
            directives.push(Directive {
                before: before.into(),
                typed,
                text,
                query: query.trim().into(),
            });
        }
        Ok((!directives.is_empty()).then(|| Self { directives, after: tex.into() }))
    }

    /// The formula with each directive replaced by the TeX that `fill` gives for its index. That
    /// stays one unit: a power of `-3` is `(-3)^2`.
    pub fn filled(&self, fill: impl Fn(usize) -> String) -> String {
        let mut tex = String::new();
        for (index, directive) in self.directives.iter().enumerate() {
            let next = self.directives.get(index + 1).map_or(&self.after, |next| &next.before);
            let filled = fill(index);
            let is_compound = directive.text.is_none() && filled.contains(['-', '^', '%']);
            let [open, close] = if is_compound && next.trim_start().starts_with(['^', '!']) {
                ["{(", ")}"]
            } else {
                ["{", "}"]
            };
            tex.extend([&directive.before, open, &filled, close]);
        }
        tex + &self.after
    }
}
