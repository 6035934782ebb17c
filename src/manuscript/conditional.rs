//! TeX's conditionals. A branch is hidden only if it certainly does not print; otherwise both are read.

use std::collections::BTreeMap;

use super::reader::DEEPEST;
use super::token::{Cursor, Token, spelled};
use crate::tex::among;

/// The most tokens before the `<`, `=` or `>` of a comparison.
const LONGEST_OPERAND: usize = 40;

#[derive(Default)]
pub struct Conditionals {
    /// The switches that `\newif` made, each with its value if that is known.
    switches: BTreeMap<String, Option<bool>>,
    /// The outcome of each open conditional, if that is known.
    open: Vec<Option<bool>>,
}

impl Conditionals {
    pub fn outcome(&self, conditional: &str) -> Option<bool> {
        match conditional.strip_prefix("if")? {
            "true" => Some(true),
            "false" => Some(false),
            switch => *self.switches.get(switch)?,
        }
    }

    /// Whether TeX certainly reaches this point. Only the innermost conditionals are looked at.
    pub fn is_certain(&self) -> bool {
        self.open.iter().rev().take(DEEPEST).all(Option::is_some)
    }

    /// If `command` is one like `\drafttrue`, sets its switch, and returns true. A command that may
    /// not run leaves the value unknown.
    pub fn set(&mut self, command: &str, is_certain: bool) -> bool {
        [("true", true), ("false", false)].into_iter().any(|(ending, value)| {
            let switch = command.strip_suffix(ending).and_then(|name| self.switches.get_mut(name));
            switch.map(|switch| *switch = is_certain.then_some(value)).is_some()
        })
    }

    /// Acts on a command if it belongs to a conditional, and tells whether it does.
    pub fn read(&mut self, token: &Token, cursor: &mut Cursor, out: &mut Vec<Token>) -> bool {
        match token.command().unwrap_or_default() {
            "newif" => {
                self.switches
                    .insert(spelled(cursor.argument()).replacen(r"\if", "", 1), Some(false));
            }
            "fi" => _ = self.open.pop(),
            "else" if self.open.pop_if(|outcome| *outcome == Some(true)).is_some() => {
                skip_branch(cursor);
            }
            // The digits of two branches are not one number.
            "else" => out.push(Token::made(" ", &token.span)),
            command if is_conditional(command) => match self.outcome(command) {
                Some(false) => self.open.extend(skip_branch(cursor).then_some(Some(false))),
                // One like etoolbox's `\ifcsdef{a}{b}{c}` has no `\fi`.
                None if cursor.peek() == "{" && !self.switches.contains_key(&command[2..]) => {}
                outcome => {
                    self.open.push(outcome);
                    skip_test(command, cursor);
                }
            },
            command => return self.set(command, self.is_certain()),
        }
        true
    }
}

/// Whether a command is one that `\fi` ends.
pub fn is_conditional(name: &str) -> bool {
    name.starts_with("if")
        && !among("iff ifthenelse iftoggle ifbool ifdef ifstrequal ifblank", name)
}

/// Skips to the `\else` or `\fi` of a conditional, and tells whether it was an `\else`. If there is
/// neither, nothing is skipped.
pub fn skip_branch(cursor: &mut Cursor) -> bool {
    let (mut ahead, mut depth) = (*cursor, 0);
    while let Some(token) = ahead.take() {
        match token.command() {
            Some(end @ ("fi" | "else")) if depth == 0 => {
                *cursor = ahead;
                return end == "else";
            }
            Some("fi") => depth -= 1,
            Some("newif") => _ = ahead.take(),
            Some(command) if is_conditional(command) => depth += 1,
            _ => {}
        }
    }
    false
}

/// Takes what a conditional tests, such as the `\x > 5` of `\ifnum`.
pub fn skip_test(conditional: &str, cursor: &mut Cursor) {
    match conditional {
        "ifx" => _ = cursor.arguments("mm"),
        "ifdefined" => _ = cursor.argument(),
        "ifnum" | "ifdim" | "ifcase" | "ifodd" => {
            if matches!(conditional, "ifnum" | "ifdim") {
                let mut left = cursor.0.iter().take(LONGEST_OPERAND);
                let sign = left.position(|token| matches!(token.text(), "<" | "=" | ">"));
                cursor.0 = &cursor.0[sign.map_or(0, |at| at + 1)..];
            }
            cursor.skip_spaces();
            let digits = cursor.0.iter().take_while(|token| token.is_numeric()).count();
            cursor.0 = &cursor.0[digits..];
        }
        _ => {}
    }
}
