//! The author's definitions. Only a simple one is expanded: one whose body does no programming.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::token::{Cursor, Token, spelled};

/// A body that has one of these, a conditional or a name with `@` is a program.
const PROGRAMMING: [&str; 12] = [
    "expandafter",
    "csname",
    "def",
    "edef",
    "gdef",
    "xdef",
    "let",
    "futurelet",
    "loop",
    "foreach",
    "pgfmathparse",
    "fpeval",
];

pub struct Macro {
    body: Vec<Token>,
    arguments: usize,
    /// The first argument, if that may be left out.
    default: Option<Vec<Token>>,
}

/// By name. An environment's are `begin NAME` and `end NAME`. `None` is one that is not simple.
#[derive(Default)]
pub struct Macros(FxHashMap<String, Option<Rc<Macro>>>);

impl Macro {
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
        self.arguments == arguments
            && used.peek().is_some()
            && used.all(|number| number == 1)
            && !has_bar
    }
}

fn parameter(token: &Token) -> Option<usize> {
    token.text().strip_prefix('#')?.parse().ok()
}

impl Macros {
    pub fn get(&self, name: &str) -> Option<&Option<Rc<Macro>>> {
        self.0.get(name)
    }

    /// Takes a definition if `command` starts one, and tells whether it did.
    pub fn define(&mut self, command: &str, cursor: &mut Cursor) -> bool {
        let name =
            |cursor: &mut Cursor| spelled(cursor.argument()).trim_start_matches('\\').to_owned();
        let shape = |cursor: &mut Cursor| {
            let count = cursor.option().and_then(|count| spelled(count).parse().ok()).unwrap_or(0);
            (usize::min(count, 9), cursor.option().map(<[Token]>::to_vec))
        };
        match command {
            "newcommand"
            | "renewcommand"
            | "providecommand"
            | "DeclareRobustCommand"
            | "newrobustcmd" => {
                cursor.eat("*");
                let (name, (arguments, default)) = (name(cursor), shape(cursor));
                let body = cursor.argument().to_vec();
                if command != "providecommand" || !self.0.contains_key(&name) {
                    self.insert(name, Some(Macro { body, arguments, default }));
                }
            }
            "newenvironment" | "renewenvironment" => {
                cursor.eat("*");
                let (name, (arguments, default)) = (name(cursor), shape(cursor));
                let [begin, end] = [(); 2].map(|()| cursor.argument().to_vec());
                let is_simple = is_simple(&begin) && is_simple(&end);
                self.insert(
                    format!("begin {name}"),
                    is_simple.then_some(Macro { body: begin, arguments, default }),
                );
                self.insert(
                    format!("end {name}"),
                    is_simple.then_some(Macro { body: end, arguments: 0, default: None }),
                );
            }
            "def" | "gdef" | "edef" | "xdef" => {
                let name = name(cursor);
                let count =
                    cursor.0.iter().take(100).take_while(|token| token.text() != "{").count();
                let parameters = cursor.0.split_off(..count).unwrap_or_default();
                let arguments = parameters.iter().filter_map(parameter).count();
                let is_plain = parameters.iter().all(|token| parameter(token).is_some());
                let body = cursor.argument().to_vec();
                self.insert(name, is_plain.then_some(Macro { body, arguments, default: None }));
            }
            "NewDocumentCommand" | "RenewDocumentCommand" | "DeclareDocumentCommand" => {
                let (name, shape) = (name(cursor), spelled(cursor.argument()).replace(' ', ""));
                let (body, is_plain) =
                    (cursor.argument().to_vec(), shape.chars().all(|kind| kind == 'm'));
                self.insert(
                    name,
                    is_plain.then_some(Macro {
                        body,
                        arguments: shape.len().min(9),
                        default: None,
                    }),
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

    fn insert(&mut self, name: String, definition: Option<Macro>) {
        let is_ours =
            |arguments| definition.as_ref().is_some_and(|one| one.prints_first_of(arguments));
        let definition = match name.as_str() {
            "claim" if is_ours(2) => return,
            "given" if is_ours(1) => return,
            _ => definition.filter(|one| is_simple(&one.body)),
        };
        self.0.insert(name, definition.map(Rc::new));
    }
}

fn is_simple(body: &[Token]) -> bool {
    let is_program = |name: &str| {
        PROGRAMMING.contains(&name)
            || is_conditional(name)
            || (name.len() > 1 && name.contains('@'))
    };
    !body.iter().filter_map(Token::command).any(is_program)
}

/// Whether a command is one that `\fi` ends.
pub fn is_conditional(name: &str) -> bool {
    name.starts_with("if") && !["iff", "ifthenelse", "iftoggle", "ifbool", "ifdef"].contains(&name)
}
