//! Whether each claim is true, and each erratum false. What is judged is what the reader sees.

mod fix;
mod touching;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::passage::{Passage, Placed, readings};
use super::{Claim, Content, Page, Quote, Role, walk};
use crate::catalog::Refusal;
use crate::diagnostic::{Code, Diagnostic};
use crate::files::address;
use crate::number::{Number, Numeral, Statement, Style};
use crate::tex;

pub fn page(page: &Page, diagnostics: &mut Vec<Diagnostic>) {
    for text in page.texts() {
        readings(text, &mut |passage| diagnostics.extend(errors(passage)));
    }
}

fn errors<'a>(passage: &'a Passage) -> impl Iterator<Item = Diagnostic> + 'a {
    passage.claims.iter().filter_map(|placed| {
        let (claim, own) = (placed.claim, &passage.text[placed.range.clone()]);
        let seen = touching::seen(&passage.text, placed);
        let refusal = match claim.role {
            Role::Value if seen.text == own => return None,
            _ => judge(claim, own, &seen, placed).err()?,
        };
        let is_fixable = claim.role == Role::Claim && seen.text == own;
        let edits = is_fixable.then(|| fix::edits(claim, own)).flatten().unwrap_or_default();
        Some(Diagnostic { edits: edits.into(), ..refusal.at(Code::FalseClaim, claim.span.clone()) })
    })
}

fn judge(claim: &Claim, own: &str, seen: &touching::Seen, placed: &Placed) -> Result<(), Refusal> {
    let quote = claim.quote();
    let is = quote.request.is.as_deref();
    let says = |text: &str| match is {
        Some(is) => with_is(claim, is, text),
        None if claim.quotes.len() > 1 => several(claim, text),
        None => Ok((verdict(claim, text).ok_or_else(|| not_a_number(claim, text))?, text.into())),
    };
    let mut outcome = says(seen.text);
    // A unit may follow a value that is already in that unit.
    if let Some(bare) = seen.without_unit.filter(|_| !matches!(outcome, Ok((true, _)))) {
        outcome = if claim.role == Role::Value && bare == own {
            Ok((true, bare.into()))
        } else {
            says(bare)
        };
    }
    let hint = touching::hint(own, seen, placed).or_else(|| tex_hint(claim));
    let hinted = |refusal: Refusal| hint.iter().fold(refusal, Refusal::hint);
    let ((is_true, said), value) = (outcome.map_err(hinted)?, values(claim));
    let refusal = match (claim.role, is_true) {
        (Role::Erratum, true) => {
            Refusal::input(format!("this is no erratum: {said} is right, as the value is {value}"))
                .hint("use `claim:` for a value that is right")
        }
        (Role::Erratum, false) if quote.fact.evidence.undecided => Refusal::input(format!(
            "this is not shown to be an erratum, as the value is only `{value}`"
        )),
        (Role::Erratum, false) | (_, true) => return Ok(()),
        (_, false) => {
            let commands = claim.quotes.iter().map(|quote| quote.request.command()).join("; ");
            Refusal::input(format!("false claim: the page says {said}, but the value is {value}"))
                .hint(format!("correct the page; `{commands}` repeats the computation"))
        }
    };
    Err(hinted(refusal))
}

/// `None` if the value is a number and the text is not, so that the two cannot be compared.
fn verdict(claim: &Claim, text: &str) -> Option<bool> {
    let quote = claim.quote();
    match quote.fact.value.exact() {
        Some(value) => Statement::read(text).map(|said| {
            // A source is not wrong for giving more digits than were asked for.
            let is_right =
                claim.role == Role::Erratum && said.is_true_of(value, Style::default(), None);
            is_right || quote.agrees_with(&said)
        }),
        None if claim.role == Role::Erratum => {
            Some(letters(text) == letters(quote.fact.value.plain()))
        }
        None => Some(same_words(quote.fact.value.plain(), text) || is_typed_as_tex(claim)),
    }
}

/// The value must be `is`. A text that is only a number must be that too, and any other is free.
fn with_is(claim: &Claim, is: &str, text: &str) -> Result<(bool, String), Refusal> {
    let (quote, as_tex) = (claim.quote(), tex::reading(&is.replace('%', r"\%")));
    let is_true = match claim.quotes.len() {
        1 => verdict(claim, is)
            .or_else(|| verdict(claim, &as_tex))
            .ok_or_else(|| not_a_number(claim, is))?,
        _ => several(claim, is)?.0,
    };
    let Some(statement) = stated(claim, text) else {
        let is_stray = is_true && claim.role == Role::Claim && gives_other_numbers(claim, text);
        return Ok(if is_stray {
            (false, text.replace(tex::OPAQUE, "…"))
        } else {
            (is_true, is.into())
        });
    };
    if claim.role == Role::Erratum {
        let quoted = Statement::read(is).or_else(|| Statement::read(&as_tex));
        let quoted = quoted.as_ref().and_then(Statement::number);
        let style = quote.request.selection.style;
        if !quoted.is_some_and(|quoted| statement.is_true_of(quoted, style, None)) {
            let refusal = Refusal::input(format!("the text says {text}, but `is=` says {is}"));
            return Err(refusal.hint("drop `is=`, so that the text itself is checked"));
        }
        return Ok((is_true || quote.agrees_with(&statement), text.into()));
    }
    let agrees = quote.agrees_with(&statement) || same_words(quote.fact.value.plain(), text);
    Ok(if is_true { (agrees, text.into()) } else { (false, is.into()) })
}

/// What the text of a claim with `is=` says of the value, unless it is prose. `n = 5` and
/// `7 × 7` are prose where they only repeat the query, and an equation always is.
pub(super) fn stated(claim: &Claim, text: &str) -> Option<Statement> {
    let statement = Statement::read(text).filter(|_| claim.quotes.len() == 1)?;
    let is_number = claim.quote().fact.value.exact().is_some();
    let asked = numbers_in_query(claim);
    let repeats_query = || runs(text).all(|number| asked.contains(&number));
    let is_prose = match (is_number, &statement.name) {
        (true, None) => false,
        (true, Some(name)) => {
            name.contains(['+', '−', '×', '·', '/', '^'])
                || (repeats_query() && !is_in_is(claim, text))
        }
        (false, name) => name.is_some() || repeats_query(),
    };
    (!is_prose).then_some(statement)
}

/// Whether a text without words, such as `786 ± 3`, gives neither the value nor what was asked.
fn gives_other_numbers(claim: &Claim, text: &str) -> bool {
    let asked = numbers_in_query(claim);
    let is_value = |(_, numeral): (_, Numeral)| claim.quote().agrees_with(&numeral.into());
    !text.contains(char::is_alphabetic)
        && claim.quote().fact.value.exact().is_some()
        && !runs(text).all(|number| asked.contains(&number))
        && !Numeral::all_in(text).into_iter().flatten().any(is_value)
}

fn is_in_is(claim: &Claim, text: &str) -> bool {
    let is = claim.quote().request.is.as_deref().unwrap_or("");
    runs(text).any(|number| runs(is).any(|other| other == number))
}

/// The numbers that stand in a claim's query, `is=` included.
pub(super) fn numbers_in_query(claim: &Claim) -> Vec<Number> {
    let query = address::decoded(&claim.typed);
    let whole = query.split(['=', '&']).filter_map(Numeral::read).map(|numeral| numeral.number);
    runs(&query).chain(whole).collect()
}

/// Each run of digits, with its decimal point.
fn runs(text: &str) -> impl Iterator<Item = Number> {
    let runs = text.split(|c: char| !c.is_ascii_digit() && c != '.');
    runs.filter_map(|run| Number::read(run.trim_matches('.')))
}

/// The text's numbers are the columns, in order.
fn several(claim: &Claim, text: &str) -> Result<(bool, String), Refusal> {
    let numerals =
        Numeral::all_in(text).filter(|all| all.len() == claim.quotes.len()).ok_or_else(|| {
            let (count, values) = (claim.quotes.len(), values(claim));
            Refusal::input(format!(
                "`{text}` does not give {count} numbers, and the values are {values}"
            ))
            .hint("give one for each name, in order, as in `86.0 ± 8.0`, `1.3–1.8` or `5 of 9`")
        })?;
    let mut pairs = claim.quotes.iter().zip(numerals);
    Ok((pairs.all(|(quote, (_, numeral))| quote.agrees_with(&numeral.into())), text.into()))
}

impl Quote {
    pub(super) fn agrees_with(&self, statement: &Statement) -> bool {
        let ends = |(low, high)| Number::from_f64(low).zip(Number::from_f64(high));
        let (interval, style) =
            (self.fact.evidence.interval().and_then(ends), self.request.selection.style);
        self.fact
            .value
            .exact()
            .is_some_and(|value| statement.is_true_of(value, style, interval.as_ref()))
    }
}

fn values(claim: &Claim) -> String {
    let value = |Quote { fact, .. }: &Quote| match fact.evidence.interval() {
        Some(_) => format!("{} ({})", fact.value, fact.evidence.detail()),
        None => fact.value.to_string(),
    };
    claim.quotes.iter().map(value).join(" and ")
}

fn not_a_number(claim: &Claim, text: &str) -> Refusal {
    let has_comma =
        text.split(',').skip(1).any(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    let hint = match Numeral::all_in(text).map(|all| all.len()) {
        Some(0) if claim.quote().request.is.is_none() => {
            "put the number between the brackets, or insert it with `[](show:…)`"
        }
        Some(2..) if has_comma => {
            "a comma parts groups of three digits; the decimal mark is a point"
        }
        Some(2..) => "for several numbers, name a column for each, as in `column=mean,sd`",
        _ => "put only the number between the brackets, and the other words outside",
    };
    let text = text.replace(tex::OPAQUE, "…");
    Refusal::input(format!("`{text}` is not a number, and the value is {}", values(claim)))
        .hint(hint)
}

/// The TeX of a claim's text.
fn formulas(claim: &Claim) -> Vec<&str> {
    let mut formulas = Vec::new();
    walk(&claim.text, &mut |node| {
        if let Content::Math(math) = &node.content {
            formulas.push(math.formula.tex.as_str());
        }
    });
    formulas
}

/// A text value may be a formula, such as `x^2 + 1`, and be claimed in its own spelling.
fn is_typed_as_tex(claim: &Claim) -> bool {
    let is_value = |tex: &str| same_words(claim.quote().fact.value.plain(), tex);
    claim.quote().request.is.is_none()
        && claim.text.len() == 1
        && matches!(formulas(claim)[..], [tex] if is_value(tex) && tex_hint(claim).is_none())
}

/// For TeX that is not set as it looks.
fn tex_hint(claim: &Claim) -> Option<String> {
    formulas(claim).into_iter().find_map(tex::surprise)
}

/// Ignores how lines are broken, typographic punctuation, and a capital that starts a sentence.
fn same_words(value: &str, typed: &str) -> bool {
    let plain = |text: &str| {
        let text =
            text.nfc().collect::<String>().replace(['‘', '’'], "'").replace(['“', '”'], "\"");
        let text = text.replace('—', "---").replace('–', "--").replace('…', "...");
        text.split_whitespace().join(" ")
    };
    let (value, typed) = (plain(value), plain(typed));
    let mut letters = value.chars();
    let capitalised: String =
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
    typed == value || typed == capitalised
}

/// A source is not wrong for its capitals, spaces or final stop.
fn letters(text: &str) -> String {
    let text = text.trim_matches(|c: char| c.is_whitespace() || ".!,;:'\"‘’“”".contains(c));
    let folded = text.nfkc().flat_map(char::to_lowercase).filter(|c| !c.is_whitespace());
    folded.map(|c| if "−–‐".contains(c) { '-' } else { c }).collect()
}
