//! A formula in its place on a page.

use std::borrow::Cow;
use std::ops::Range;

use super::delimiters::delimiter;
use super::prose::is_directive;
use super::{Dialect, LabelKind, Math, is_name_character, mask};
use crate::diagnostic::{Code, Diagnostic, Offsets};
use crate::tex::{Formula, Typesetter};

/// The formula at `span` of `source`, delimiters included, inside `quotes` block quotes.
pub fn read(
    typesetter: &mut Cow<Typesetter>,
    source: &str,
    span: Range<usize>,
    quotes: usize,
    diagnostics: &mut Vec<Diagnostic<Offsets>>,
) -> Option<Math> {
    let (length, display) = delimiter(&source[span.clone()]);
    let inside = span.start + length..span.end - length;
    let mut tex = unquoted(&source[inside.clone()], quotes);
    if source[span].starts_with(r"\\") {
        tex = unescaped(&tex);
    }
    set(typesetter, &tex, display, inside, diagnostics)
}

/// Sets the TeX that stands at `span`. What it defines holds from here on, and if that is all it
/// does, there is no formula.
pub fn set(
    typesetter: &mut Cow<Typesetter>,
    typed: &str,
    display: bool,
    span: Range<usize>,
    diagnostics: &mut Vec<Diagnostic<Offsets>>,
) -> Option<Math> {
    let start = span.start;
    if typed.len() > mask::LONGEST {
        let message = format!("this formula is longer than {} bytes", mask::LONGEST);
        diagnostics.push(Diagnostic::new(Code::InvalidFormula, span, message).hint("split it"));
        return None;
    }
    let wrong = |cause| {
        diagnostics.push(Diagnostic::new(
            Code::InvalidFormula,
            span.clone(),
            format!("bad formula: {cause}"),
        ))
    };
    let tex = Typesetter::learn(typesetter, typed).map_err(wrong).ok()?;
    if tex != typed
        && tex.lines().all(|line| line.split('%').next().is_none_or(|code| code.trim().is_empty()))
    {
        return None;
    }
    let tex = with_references_as_text(&tex);
    if let Some(at) =
        tex.match_indices("](").map(|(at, _)| at).find(|at| is_directive(&tex[at + 2..]))
    {
        let error = Diagnostic::new(
            Code::InvalidFormula,
            start + at..span.end,
            "a claim written as a Markdown link is not checked inside a formula",
        );
        diagnostics.push(
            error.hint(r"write `\claim{768}{QUERY}`, or `\result{QUERY}` to insert the value"),
        );
    }
    let template = typesetter.template(&tex).map_err(|cause| {
        Diagnostic::new(Code::InvalidFormula, 0..tex.len(), format!("bad formula: {cause}"))
    });
    let set = template.and_then(|template| {
        let Some(template) = template else {
            return Ok((typesetter.convert(&tex, display)?, None));
        };
        let typed =
            template.filled(|index| template.directives[index].text.clone().unwrap_or_default());
        Ok((
            typesetter.convert(&typed, display).map_err(|error| error.at(0..tex.len()))?,
            Some(template),
        ))
    });
    let (formula, template) = set.unwrap_or_else(|error| {
        let span =
            if tex == typed { start + error.span.start..start + error.span.end } else { span };
        diagnostics.push(error.at(span));
        // A lenient build shows it as it is typed, without its comments.
        let lines = typed.lines().map(|line| {
            line.match_indices('%')
                .find(|(at, _)| !line[..*at].ends_with('\\'))
                .map_or(line, |(at, _)| &line[..at])
                .trim()
        });
        let mut mathml = "<math><mtext class=\"as-typed\">".to_owned();
        let _ =
            pulldown_cmark_escape::escape_html(&mut mathml, &lines.collect::<Vec<_>>().join(" "));
        (
            Formula {
                tex: String::new(),
                display,
                mathml: mathml + "</mtext></math>",
                holes: Vec::new(),
            },
            None,
        )
    });
    Some(Math { formula, template, id: None })
}

/// `@eq-name` is read within `\text`, so one that stands among the symbols is put there.
fn with_references_as_text(tex: &str) -> Cow<'_, str> {
    let mut out = Cow::Borrowed(tex);
    for (at, _) in tex.rmatch_indices('@') {
        let name = tex[at + 1..]
            .split(|c| !is_name_character(c))
            .next()
            .unwrap_or("")
            .trim_end_matches('.');
        let is_open = |(from, _): (usize, &str)| {
            tex[from..at].matches('{').count() > tex[from..at].matches('}').count()
        };
        let in_text = || {
            [r"\text", r"\mbox", r"\intertext"]
                .iter()
                .any(|command| tex[..at].rmatch_indices(command).next().is_some_and(is_open))
        };
        if LabelKind::of(name).is_some()
            && !tex[..at].ends_with(char::is_alphanumeric)
            && !in_text()
        {
            out.to_mut().replace_range(at..=at + name.len(), &format!("\\text{{@{name}}}"));
        }
    }
    out
}

/// The formulas between the tags of a block of HTML, which other tools leave to a script in the browser.
pub fn in_html(html: &str, dialect: &Dialect) -> Vec<Range<usize>> {
    let is_sealed = ["<pre", "<code", "<script", "<style", "<svg", "<textarea", "<!--"]
        .iter()
        .any(|tag| html.contains(tag));
    if !dialect.formulas_in_html || !html.contains('$') || is_sealed {
        return Vec::new();
    }
    // The same bytes as one line of plain words, in which each tag is filler.
    let mut in_tag = false;
    let blank = |(at, byte): (usize, u8)| {
        let opens =
            || html[at + 1..].starts_with(|next: char| next == '/' || next.is_ascii_alphabetic());
        let is_tag = in_tag || (byte == b'<' && opens());
        in_tag = is_tag && byte != b'>';
        match byte {
            _ if is_tag => 2,
            b'\n' => b' ',
            _ => byte,
        }
    };
    let words =
        String::from_utf8(html.bytes().enumerate().map(blank).collect()).unwrap_or_default();
    let mut formulas = mask::mask(&words, 0, dialect, &mut Vec::new()).formulas;
    formulas.retain(|formula| !words[formula.clone()].contains('\u{2}'));
    formulas
}

/// mdBook gives MathJax a formula only after Markdown has taken its backslashes.
fn unescaped(tex: &str) -> String {
    let (mut out, mut characters) = (String::new(), tex.chars().peekable());
    while let Some(character) = characters.next() {
        out.push(
            characters
                .next_if(|next| character == '\\' && next.is_ascii_punctuation())
                .unwrap_or(character),
        );
    }
    out
}

/// Blanks the `>` marks that open the later lines of a formula.
fn unquoted(tex: &str, quotes: usize) -> String {
    let mut lines = tex.split('\n');
    let first = lines.next().unwrap_or("").to_owned();
    lines.fold(first, |tex, line| {
        let (marks, rest) =
            line.split_at(line.len() - line.trim_start_matches([' ', '\t', '>']).len());
        format!("{tex}\n{}{rest}", marks.replacen('>', " ", quotes))
    })
}
