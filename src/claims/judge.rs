//! Whether each claim is true, and each erratum false. What is judged is what the reader sees.

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::case::{Case, Verdict};
use super::compare::UnitError;
use super::{Claim, Passage, Role, fix, quantity};
use crate::catalog::{Fact, Request};
use crate::diagnostic::{Code, Diagnostic};
use crate::number::{Form, Scale, Style, Unit};
use crate::tex::{self, OPAQUE};

/// An error for each claim of a passage that does not hold.
pub fn judge(passage: &Passage) -> Vec<Diagnostic> {
    if passage.claims.is_empty() {
        return Vec::new();
    }
    let quantities = quantity::read(passage);
    let cases = passage.claims.iter().map(|claim| Case::new(passage, &quantities, claim));
    cases.filter_map(|case| decide(&case).err()).map(Diagnostic::fatal).collect()
}

/// The same for one of its claims.
pub fn check(passage: &Passage, claim: &Claim) -> Result<(), Diagnostic> {
    decide(&Case::new(passage, &quantity::read(passage), claim))
}

fn decide(case: &Case) -> Result<(), Diagnostic> {
    let claim = case.claim;
    let (verdict, said) = match claim.is() {
        Some(is) => with_is(case, is)?,
        None => (verdict(case)?, case.seen()),
    };
    let error = |code, message: String| Diagnostic::new(code, claim.span.clone(), message);
    if verdict && claim.role != Role::Erratum {
        return Ok(());
    }
    let value = values(claim);
    match (claim.role, verdict) {
        (Role::Erratum, true) => {
            let message = format!("this is not an erratum: {said} agrees with the value {value}");
            Err(error(Code::FalseErratum, message).hint("use `claim:` for a value that is right"))
        }
        (Role::Erratum, false) if claim.values[0].1.evidence.undecided => {
            let message =
                format!("this erratum cannot be confirmed, because the value is only `{value}`");
            Err(error(Code::FalseErratum, message))
        }
        (Role::Erratum, false) => Ok(()),
        _ => {
            // The sign of a range stands after its second number only.
            let is_unsigned = said.ends_with(|c: char| c.is_ascii_digit())
                && case.quantities.last().is_some_and(|quantity| quantity.is_percent());
            let said = if is_unsigned { said + "%" } else { said };
            let message = format!("false claim: the page says {said}, but the value is {value}");
            let commands = claim.values.iter().map(|(request, _)| request.command()).join("; ");
            let hint = hint(case).unwrap_or_else(|| "correct the page".into());
            let edits = fix::edits(case).unwrap_or_default().into();
            let error = Diagnostic { edits, ..error(Code::FalseClaim, message) };
            Err(error.hint(format!("{hint}; `{commands}` repeats the computation")))
        }
    }
}

fn verdict(case: &Case) -> Result<bool, Diagnostic> {
    let claim = case.claim;
    if claim.values.len() == 1 && !claim.is_numeric() {
        let (value, seen) = (claim.values[0].1.value.plain(), case.seen());
        // A text may be a formula, such as `x^2 + 1`, and be claimed in its own spelling.
        let is_formula = matches!(&claim.formulas[..], [tex] if same_words(value, tex)
            && tex::reading(tex) == seen && tex::surprise(tex).is_none());
        return Ok(match claim.role {
            Role::Erratum => letters(&seen) == letters(value),
            _ => same_words(value, &seen) || is_formula,
        });
    }
    match case.verdict() {
        Verdict::Holds(holds) => Ok(holds),
        Verdict::Incomparable(UnitError::Mismatch { text, value }) => {
            let message =
                format!("false claim: the text is in {text}, but the value is in {value}");
            Err(Diagnostic::new(Code::FalseClaim, claim.span.clone(), message)
                .hint("correct the unit in the text, or in the `units` of the data"))
        }
        Verdict::Incomparable(UnitError::FractionOrPercent) => {
            let message = format!(
                "the value {} has no unit, so it may be a fraction or a percentage",
                values(claim)
            );
            Err(Diagnostic::new(Code::InvalidClaim, claim.span.clone(), message).hint(
                r#"if it is a fraction, add `as=percent` to the query; if it is a percentage, declare `units = { COLUMN = "%" }`"#,
            ))
        }
        Verdict::Unreadable => Err(unreadable(case)),
    }
}

/// The value must be `is`. The text may be any prose, but must not give another number for it.
fn with_is(case: &Case, is: &str) -> Result<(bool, String), Diagnostic> {
    let claim = case.claim;
    let passage = Passage::of_is(claim, is);
    let quantities = quantity::read(&passage);
    let holds = verdict(&Case::new(&passage, &quantities, &passage.claims[0]))?;
    match (claim.role, case.stated()) {
        (Role::Erratum, Some((quantity, is_value))) => {
            let number = |quantity: &quantity::Quantity| {
                Some(quantity.term.as_ref()?.scaled(quantity.scale))
            };
            let quoted = quantities.first().and_then(number).zip(number(quantity));
            if !quoted.is_some_and(|(quoted, said)| {
                said.is_true_of(quoted.number(), claim.values[0].0.selection.style)
            }) {
                let message = format!("the text says {}, but `is=` says {is}", case.seen());
                let error = Diagnostic::new(Code::InvalidClaim, claim.span.clone(), message);
                return Err(error.hint("remove `is=`, so that the text itself is checked"));
            }
            Ok((holds || is_value, case.seen()))
        }
        (_, Some((_, false))) if holds => Ok((false, case.seen())),
        _ => Ok((holds, is.into())),
    }
}

/// A claim's values with their units, for a message.
pub fn values(claim: &Claim) -> String {
    let value = |(request, fact): &(Request, Fact)| {
        let form = request.selection.style.form.filter(|form| *form == Form::Percent);
        let value = fact.value.styled(Style { form, ..Style::default() });
        let is_bare = value.plain().ends_with(|c: char| c.is_ascii_digit());
        let unit = value.unit().filter(|unit| is_bare && *unit != Unit::fraction());
        let unit = unit.map(|unit| if unit.is_percent() { "%".into() } else { format!(" {unit}") });
        let interval = fact.evidence.interval().map(|_| format!(" ({})", fact.evidence.detail()));
        [value.to_string()].into_iter().chain(unit).chain(interval).collect::<String>()
    };
    claim.values.iter().map(value).join(" and ")
}

/// Says how the text was read, where that may surprise.
fn hint(case: &Case) -> Option<String> {
    let (claim, seen) = (case.claim, case.seen());
    if let Some(surprise) = claim.formulas.iter().find_map(|tex| tex::surprise(tex)) {
        return Some(surprise);
    }
    let (quantity, value) = (case.quantities.first()?, &claim.values[0].1.value);
    let comparison = case.compare(quantity, 0).and_then(Result::ok);
    let is_threshold = comparison.as_ref().is_some_and(|both| *both.said.number() == both.value);
    let is_beyond = |bound: &quantity::Bound| {
        comparison
            .as_ref()
            .is_some_and(|both| bound.relation.allows(both.value.cmp(both.said.number())))
    };
    Some(match quantity.bounds.first() {
        Some(_) if is_threshold => {
            format!("to claim that the limit equals the value, add `&is={value}` to the query")
        }
        Some(bound) if !bound.is_certain && is_beyond(bound) => {
            format!("if {seen} is a bound, put all of it inside the claim")
        }
        Some(_) => "a bound is compared without rounding".into(),
        None if quantity.is_percent() && value.unit().is_none() => {
            let read = if value.may_be_fraction() { "a fraction" } else { "a percentage" };
            format!(
                "the value has no unit, so it is read as {read}; declare its `units`, or add `as=percent` if it is a fraction"
            )
        }
        None if seen != case.text() => format!("the reader sees {seen}"),
        None => {
            let (unit, both) =
                quantity.unit.as_ref().filter(|_| value.unit().is_some()).zip(comparison)?;
            let style = Style { digits: Some(6), ..Default::default() };
            let converted = style.apply(&both.value, 0, Scale::One);
            (!unit.is_percent()).then(|| format!("that is {converted} {unit}"))?
        }
    })
}

fn unreadable(case: &Case) -> Diagnostic {
    let (claim, text, value) = (case.claim, case.seen().replace(OPAQUE, "…"), values(case.claim));
    let has_comma =
        text.split(',').skip(1).any(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    let (message, advice) = match (claim.values.len(), case.quantities.len()) {
        (count @ 2.., _) => (
            format!("`{text}` does not give {count} numbers, and the values are {value}"),
            "give one for each name, in order, as in `86.0 ± 8.0`, `1.3–1.8` or `5 of 9`",
        ),
        (_, found) => (
            format!("`{text}` is not a number, and the value is {value}"),
            match found {
                _ if has_comma => {
                    "a comma separates groups of three digits; the decimal mark is a point"
                }
                0 => "put the number inside the claim, or insert the value with `show:`",
                1 => {
                    "put only the number inside the claim, and put a space or a word between it and other digits"
                }
                _ => "for several numbers, name a column for each, as in `column=mean,sd`",
            },
        ),
    };
    let surprise = claim.formulas.iter().find_map(|tex| tex::surprise(tex));
    Diagnostic::new(Code::InvalidClaim, claim.span.clone(), message)
        .hint(advice)
        .maybe_hint(surprise)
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
