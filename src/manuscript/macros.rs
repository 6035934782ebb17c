//! The author's macros. One that programs in TeX is not expanded, but its body is still audited.

use std::cell::Cell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::conditional::is_conditional;
use super::token::{Cursor, Token, spelled};
use crate::tex::among;

/// A body that has one of these, or a name with `@`, is a program.
const PROGRAMMING: &str =
    "expandafter csname def edef gdef xdef let futurelet loop foreach pgfmathparse fpeval";
/// The name under which a macro is stored if `\csname` builds its real name.
pub const UNNAMED: &str = "csname";

pub struct Macro {
    pub body: Vec<Token>,
    pub arguments: usize,
    /// The first argument, if that may be left out.
    default: Option<Vec<Token>>,
    /// False if we cannot take its arguments, or cannot expand the other end of its environment.
    is_callable: bool,
    pub is_program: bool,
    /// The conditionals in its body.
    conditionals: Vec<String>,
    /// Whether its body has been kept for the audit.
    pub is_kept: Cell<bool>,
}

/// By name. An environment's are `begin NAME` and `end NAME`. `None` is an alias of a LaTeX command.
#[derive(Default)]
pub struct Macros(FxHashMap<String, Option<Rc<Macro>>>);

impl Macro {
    fn new(body: &[Token], arguments: usize, default: Option<&[Token]>) -> Self {
        let commands = || body.iter().filter_map(Token::command);
        Self {
            body: body.to_vec(),
            arguments: arguments.min(9),
            default: default.map(<[Token]>::to_vec),
            is_callable: true,
            is_program: commands()
                .any(|name| among(PROGRAMMING, name) || (name.len() > 1 && name.contains('@'))),
            conditionals: commands()
                .filter(|name| is_conditional(name))
                .map(String::from)
                .collect(),
            is_kept: Cell::new(false),
        }
    }

    /// Whether we know what it prints, given the conditionals whose outcome we know.
    pub fn can_expand(&self, is_decided: impl Fn(&str) -> bool) -> bool {
        self.is_callable
            && !self.is_program
            && self.conditionals.iter().all(|name| is_decided(name))
    }

    /// Takes its arguments, and gives what it stands for, unless that is more than `most` tokens.
    pub fn expand(&self, call: &Token, cursor: &mut Cursor, most: usize) -> Option<Vec<Token>> {
        let first = self.default.as_ref().map(|default| match cursor.option() {
            Some(given) => given.to_vec(),
            None => default.iter().map(|token| token.at(&call.span)).collect(),
        });
        let others =
            (usize::from(first.is_some())..self.arguments).map(|_| cursor.argument().to_vec());
        let arguments: Vec<Vec<Token>> = first.into_iter().chain(others).collect();
        let mut made = Vec::new();
        for token in &self.body {
            match parameter(token).and_then(|number| arguments.get(number - 1)) {
                Some(argument) => made.extend_from_slice(argument),
                None => made.push(token.at(&call.span)),
            }
            (made.len() <= most).then_some(())?;
        }
        Some(made)
    }

    /// Whether it takes this many arguments, and prints the first and no other.
    fn prints_first_of(&self, arguments: usize) -> bool {
        let mut used = self.body.iter().filter_map(parameter).peekable();
        let has_bar =
            self.body.iter().any(|token| ["|", r"\mid", r"\vert"].contains(&token.text()));
        self.is_callable
            && self.arguments == arguments
            && used.peek().is_some()
            && used.all(|number| number == 1)
            && !has_bar
    }
}

pub fn parameter(token: &Token) -> Option<usize> {
    token.text().strip_prefix('#')?.parse().ok()
}

impl Macros {
    pub fn get(&self, name: &str) -> Option<&Option<Rc<Macro>>> {
        self.0.get(name)
    }

    pub fn remove(&mut self, name: &str) -> Option<Rc<Macro>> {
        self.0.remove(name)?
    }

    /// Takes a definition if `command` starts one, and tells whether it did.
    pub fn define(&mut self, command: &str, cursor: &mut Cursor) -> bool {
        let name = |cursor: &mut Cursor| match cursor.delimited(r"\csname", r"\endcsname") {
            Some(_) => UNNAMED.to_owned(),
            None => spelled(cursor.argument()).trim_start_matches('\\').to_owned(),
        };
        let definition = |cursor: &mut Cursor| {
            let count = cursor.option().and_then(|count| spelled(count).parse().ok()).unwrap_or(0);
            let default = cursor.option();
            Macro::new(cursor.argument(), count, default)
        };
        match command {
            "newcommand"
            | "renewcommand"
            | "providecommand"
            | "DeclareRobustCommand"
            | "newrobustcmd" => {
                cursor.eat("*");
                let (name, definition) = (name(cursor), definition(cursor));
                if command != "providecommand" || !self.0.contains_key(&name) {
                    self.insert(name, definition);
                }
            }
            "newenvironment" | "renewenvironment" => {
                cursor.eat("*");
                let (name, begin) = (name(cursor), definition(cursor));
                let end = Macro::new(cursor.argument(), 0, None);
                let is_callable = begin.can_expand(|_| false) && end.can_expand(|_| false);
                self.insert(format!("begin {name}"), Macro { is_callable, ..begin });
                self.insert(format!("end {name}"), Macro { is_callable, ..end });
            }
            "def" | "gdef" | "edef" | "xdef" => {
                let name = name(cursor);
                let count =
                    cursor.0.iter().take(100).take_while(|token| token.text() != "{").count();
                let parameters = cursor.0.split_off(..count).unwrap_or_default();
                let arguments = parameters.iter().filter_map(parameter).count();
                let definition = Macro::new(cursor.argument(), arguments, None);
                self.insert(name, Macro { is_callable: arguments == count, ..definition });
            }
            "NewDocumentCommand" | "RenewDocumentCommand" | "DeclareDocumentCommand" => {
                let (name, shape) = (name(cursor), spelled(cursor.argument()).replace(' ', ""));
                let is_callable = shape.chars().all(|kind| kind == 'm');
                self.insert(
                    name,
                    Macro { is_callable, ..Macro::new(cursor.argument(), shape.len(), None) },
                );
            }
            "let" => {
                let name = name(cursor);
                cursor.eat("=");
                // An alias of one of LaTeX's commands is not followed, as that may be redefined to use it.
                let other = cursor
                    .argument()
                    .first()
                    .and_then(|token| self.0.get(token.command()?))
                    .cloned();
                self.0.insert(name, other.flatten());
            }
            _ => return false,
        }
        true
    }

    /// The definitions of `\claim` and `\given` that the manual asks for are ignored.
    fn insert(&mut self, name: String, definition: Macro) {
        match name.as_str() {
            "claim" if definition.prints_first_of(2) => {}
            "given" if definition.prints_first_of(1) => {}
            _ => _ = self.0.insert(name, Some(Rc::new(definition))),
        }
    }
}
