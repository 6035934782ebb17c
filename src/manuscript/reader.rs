//! Turns expanded tokens into the passages and tables that a reader sees. It never fails: a
//! command that it does not know is skipped, and its arguments are read as text.

use super::commands::{self, ASIDES, DRAWINGS, FORMULAS, HEADINGS, STYLES};
use super::expand::Expanded;
use super::token::{Cursor, PAR, Token, spelled};
use crate::claims::{Block, Claim, Origin, Passage, Role, Rule, Values};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::tex::{OPAQUE, among, words};

/// The deepest nesting of groups and environments.
pub const DEEPEST: usize = 100;
const LENGTHS: [&str; 9] = ["pt", "mm", "cm", "em", "ex", "in", "bp", "sp", "mu"];

pub struct BlockReader<'a> {
    pub values: &'a Values,
    pub manuscript: &'a Expanded,
    pub passage: Passage,
    pub blocks: Vec<Block>,
    pub diagnostics: &'a mut Vec<Diagnostic>,
    /// Whether a line break or a paragraph is only a space.
    pub is_in_cell: bool,
    /// The labels that were given in the open float.
    pub labels: Vec<String>,
    pub depth: usize,
}

impl BlockReader<'_> {
    pub fn flush(&mut self) {
        if self.is_in_cell {
            return self.passage.text.push(' ');
        }
        if !self.passage.text.trim().is_empty() || !self.passage.claims.is_empty() {
            self.blocks.push(Block::Passage(self.passage.clone()));
        }
        self.passage.clear();
    }

    /// Reads a separate passage in the middle of the open one.
    pub fn apart(&mut self, read: impl FnOnce(&mut Self)) {
        let (around, was_in_cell) =
            (std::mem::take(&mut self.passage), std::mem::take(&mut self.is_in_cell));
        self.passage.look.is_given = around.look.is_given;
        read(self);
        self.flush();
        (self.passage, self.is_in_cell) = (around, was_in_cell);
    }

    /// Reads tokens as a separate passage.
    pub fn aside(&mut self, tokens: &[Token], is_heading: bool) {
        self.apart(|this| {
            this.passage.is_heading = is_heading;
            this.group(tokens);
        });
    }

    /// The same, and the audit skips its numbers if there is a rule.
    pub fn skipped_aside(&mut self, tokens: &[Token], rule: Option<Rule>) {
        self.apart(|this| {
            this.passage.look.rule = rule;
            this.group(tokens);
        });
    }

    /// If a claim or a `\thanks` comes next, reads it as a separate passage, and returns true.
    pub fn claim_or_note(&mut self, cursor: &mut Cursor) -> bool {
        let shape = match cursor.peek() {
            r"\claim" => "mmm",
            r"\result" | r"\resultdigits" | r"\thanks" => "mm",
            _ => return false,
        };
        self.aside(cursor.arguments(shape), false);
        true
    }

    /// Skips tokens that print no prose. A claim among them is still judged.
    pub fn skip(&mut self, tokens: &[Token]) {
        let mut cursor = Cursor(tokens);
        while self.claim_or_note(&mut cursor) || cursor.take().is_some() {}
    }

    /// Takes the arguments of a citation or a reference. Its notes are printed, and one that has
    /// only digits gives pages.
    pub fn reference(&mut self, cursor: &mut Cursor) {
        cursor.eat("*");
        while let Some(note) = cursor.option() {
            let is_pages = spelled(note).chars().all(|c| c.is_ascii_digit() || "-–, ~".contains(c));
            self.skipped_aside(note, is_pages.then_some(Rule::Pointer));
        }
        self.skip(cursor.argument());
    }

    /// Of the preamble, only the title and the abstract are printed.
    pub fn preamble(&mut self, tokens: &[Token]) {
        let (mut cursor, mut rest) = (Cursor(tokens), tokens);
        while let Some(token) = cursor.take() {
            let before = &rest[..rest.len() - cursor.0.len()];
            let printed = match token.text() {
                r"\title" | r"\subtitle" | r"\abstract" => {
                    cursor.option();
                    cursor.argument()
                }
                r"\begin" if spelled(cursor.argument()) == "abstract" => {
                    cursor.environment("abstract")
                }
                _ => continue,
            };
            self.skip(before);
            self.aside(printed, token.text() == r"\title");
            rest = cursor.0;
        }
        self.skip(rest);
    }

    pub fn group(&mut self, tokens: &[Token]) {
        let (mut cursor, look) = (Cursor(tokens), self.passage.look);
        if self.depth > DEEPEST {
            let message = format!("this is nested more than {DEEPEST} deep");
            let error = |token: &Token| {
                Diagnostic::new(Code::InvalidManuscript, token.span.clone(), message).fatal()
            };
            return self.diagnostics.extend(tokens.first().map(error));
        }
        self.depth += 1;
        while let Some(token) = cursor.take() {
            self.token(token, &mut cursor);
        }
        (self.passage.look, self.depth) = (look, self.depth - 1);
    }

    fn token(&mut self, token: &Token, cursor: &mut Cursor) {
        let text = match token.text() {
            _ if token.is_verbatim => {
                return self.styled(|this| {
                    this.passage.look.rule = Some(Rule::Code);
                    this.passage.push(token.printed(), token.origin());
                });
            }
            "{" => {
                self.group(cursor.until(|rest| rest[0].text() == "}"));
                // The arguments of an unknown command, as in `\pair{1}{2}`, are not one word.
                let runs_on = cursor.peek() == "{"
                    && cursor.0.get(1).is_some_and(Token::is_numeric)
                    && self.passage.text.ends_with(char::is_alphanumeric);
                return self.passage.text.extend(runs_on.then_some(OPAQUE));
            }
            "}" => return,
            "$" | r"\(" | r"\[" => {
                let is_display = token.text() == r"\["
                    || (token.text() == "$" && cursor.peek() == "$" && cursor.eat("$"));
                let inside =
                    cursor.until(|rest| ["$", r"\)", r"\]", PAR].contains(&rest[0].text()));
                if is_display && token.text() == "$" {
                    cursor.eat("$");
                }
                return self.formula(inside, &token.span, is_display);
            }
            "-" if cursor.peek() == "-" && cursor.eat("-") => {
                if cursor.peek() == "-" && cursor.eat("-") { "—" } else { "–" }
            }
            "~" => "\u{a0}",
            "&" => " ",
            "`" => "‘",
            _ => match token.command() {
                Some(command) => return self.command(command, token, cursor),
                None => token.text(),
            },
        };
        self.passage.push(text, Origin::of(text, token.span.clone()));
    }

    /// Restores the look afterwards.
    fn styled(&mut self, read: impl FnOnce(&mut Self)) {
        let look = self.passage.look;
        read(self);
        self.passage.look = look;
    }

    fn command(&mut self, command: &str, token: &Token, cursor: &mut Cursor) {
        match command {
            "par" => self.flush(),
            "item" => {
                self.flush();
                self.group(cursor.option().unwrap_or_default());
                self.passage.text.push(' ');
            }
            "begin" => {
                let name = spelled(cursor.argument());
                let inside = cursor.environment(&name);
                self.environment(&name, Cursor(inside), &token.span);
            }
            "end" => _ = cursor.argument(),
            "label" => self.labels.push(spelled(cursor.argument())),
            "claim" | "result" | "resultdigits" => {
                let (start, (claim, typed, inserted)) =
                    (self.passage.text.len(), self.directive(token, cursor));
                self.styled(|this| {
                    // A claim that has an error of its own is not reported again by the audit.
                    this.passage.look.is_given |= claim.is_none();
                    this.group(typed);
                });
                self.passage.text += &inserted;
                if let Some(claim) = claim {
                    self.passage.push_claim(start.min(self.passage.text.len()), claim);
                }
            }
            "given" | "textbf" | "mathbf" | "texttt" => self.styled(|this| {
                let look = &mut this.passage.look;
                look.is_given |= command == "given";
                look.is_bold |= command.ends_with("bf");
                look.rule = (command == "texttt").then_some(Rule::Code).or(look.rule);
                this.group(cursor.argument());
            }),
            "bf" | "bfseries" | "boldmath" => self.passage.look.is_bold = true,
            "ensuremath" => self.formula(cursor.argument(), &token.span, false),
            "textsuperscript" | "textsubscript" => {
                self.passage.text += if command == "textsubscript" { "_{" } else { "^{" };
                self.group(cursor.argument());
                self.passage.text.push('}');
            }
            "texorpdfstring" => {
                self.group(cursor.argument());
                cursor.argument();
            }
            _ if among(HEADINGS, command) || among(ASIDES, command) => {
                let is_heading = among(HEADINGS, command);
                if is_heading {
                    self.flush();
                }
                self.skip(cursor.arguments("so"));
                self.aside(cursor.argument(), is_heading);
            }
            _ if commands::is_reference(command) => {
                self.reference(cursor);
                self.passage.text.push(OPAQUE);
            }
            _ if among(STYLES, command) => {}
            _ => self.other(command, token, cursor),
        }
    }

    fn other(&mut self, command: &str, token: &Token, cursor: &mut Cursor) {
        if let Some(shape) = commands::hidden_arguments(command) {
            self.skip(cursor.arguments(shape));
            let takes_room = ["\\", "hspace", "captionof", "includegraphics"].contains(&command);
            return self.passage.text.extend(takes_room.then_some(' '));
        }
        let symbol = match command {
            "%" | "&" | "_" | "#" | "$" | "{" | "}" | " " => Some(command.into()),
            // An accent is left off its letter.
            "'" | "`" | "^" | "\"" | "~" | "=" | "." | "c" | "v" | "u" | "H" => Some(String::new()),
            _ => match words::read("", token.text()).as_deref() {
                Ok([words::Run::Text(text, _)]) => Some(text.clone()),
                _ => crate::tex::symbol(command).map(String::from),
            },
        };
        match symbol {
            Some(text) => self.passage.push(&text, Origin::Spelled(token.span.clone())),
            None => {
                self.passage.text.push(' ');
                while skip_setting(cursor) {}
            }
        }
    }

    /// Takes the arguments of `\claim` or `\result`. Gives the claim if its query has a value, with
    /// the text that is typed or inserted for it.
    pub fn directive<'t>(
        &mut self,
        token: &Token,
        cursor: &mut Cursor<'t>,
    ) -> (Option<Claim>, &'t [Token], String) {
        let (before, is_claim) = (cursor.0, token.text() == r"\claim");
        let typed = if is_claim { cursor.argument() } else { &[] };
        let name = cursor.argument();
        let role = if is_claim { Role::Claim } else { Role::Value };
        let claim = self.values.claim(role, &super::query(name), cursor.span_since(token, before));
        let claim = claim.map_err(|error| self.diagnostics.push(error)).ok();
        let mut inserted = String::new();
        if let Some(claim) = claim.as_ref().filter(|_| !is_claim) {
            let (request, fact) = &claim.values[0];
            let value = &fact.value.styled(request.selection.style);
            inserted = fact.value.for_reader(request.selection.style).grouped(",");
            let exported = self.manuscript.exported.get(&spelled(name));
            if let Some(old) = exported.filter(|old| !super::is_current(old, value)) {
                let message =
                    format!("the exported values.tex prints {old} here, but the value is {value}");
                let error = Diagnostic::new(Code::StaleExport, claim.span.clone(), message);
                self.diagnostics.push(error.hint("run `walecki export` again").fatal());
            }
        }
        (claim, typed, inserted)
    }

    fn environment(&mut self, name: &str, mut inside: Cursor, span: &Span) {
        let kind = name.trim_end_matches('*');
        self.skip(inside.arguments(commands::environment_arguments(kind)));
        if among(FORMULAS, kind) {
            return self.formula(inside.0, span, kind != "math");
        }
        self.flush();
        if let Some(shape) = commands::tabular_arguments(name) {
            inside.arguments(shape);
            return self.table(inside, span);
        } else if among(DRAWINGS, kind) {
            return self.drawing(inside);
        } else if kind == "thebibliography" {
            return self.skip(inside.0);
        }
        let (first, is_float) = (self.blocks.len(), kind.ends_with("table"));
        let outer = is_float.then(|| std::mem::take(&mut self.labels));
        self.styled(|this| {
            this.passage.look.rule =
                (kind == "algorithmic").then_some(Rule::Code).or(this.passage.look.rule);
            this.group(inside.0);
        });
        self.flush();
        if let Some(outer) = outer {
            let tables = self.blocks[first..].iter_mut().filter_map(Block::table);
            let unnamed: Vec<_> = tables.filter(|table| table.label.is_none()).collect();
            // Two tables side by side may have a label each. One that names none goes to the float round it.
            let labels = std::mem::replace(&mut self.labels, outer);
            let are_paired = labels.len() == unnamed.len();
            for (index, table) in unnamed.into_iter().enumerate() {
                table.label = labels.get(if are_paired { index } else { 0 }).cloned();
            }
        }
    }
}

/// After an unknown command, takes what can only be a setting: `=4`, `2mm`, `{0.5\textwidth}` or `[width=3]`.
fn skip_setting(cursor: &mut Cursor) -> bool {
    let length = |tokens: &[Token]| {
        let digits = tokens.iter().take_while(|token| token.is_numeric()).count();
        let unit = tokens
            .get(digits..digits + 2)
            .is_some_and(|unit| LENGTHS.contains(&spelled(unit).as_str()));
        let ends = |at: usize| {
            tokens.get(at).is_none_or(|next| !next.text().starts_with(char::is_alphabetic))
        };
        let is_register = |token: &Token| {
            ["width", "skip", "height"].iter().any(|end| token.text().ends_with(end))
        };
        match tokens.get(digits) {
            Some(_) if digits > 0 && unit && ends(digits + 2) => Some(digits + 2),
            Some(next) if digits > 0 && is_register(next) => Some(digits + 1),
            _ => None,
        }
    };
    let mut ahead = *cursor;
    let is_setting = match ahead.peek() {
        "[" => ahead.option().is_some_and(|option| {
            option.iter().any(|token| token.text() == "=") || length(option).is_some()
        }),
        "{" => {
            ahead.take();
            length(ahead.0).inspect(|count| ahead.0 = &ahead.0[*count..]).is_some()
                && ahead.eat("}")
        }
        sign => {
            let is_assigned = sign == "=" && ahead.eat("=");
            let digits = ahead.0.iter().take_while(|token| token.is_numeric()).count();
            let count = length(ahead.0).or((is_assigned && digits > 0).then_some(digits));
            count.inspect(|count| ahead.0 = &ahead.0[*count..]).is_some()
        }
    };
    *cursor = if is_setting { ahead } else { *cursor };
    is_setting
}
