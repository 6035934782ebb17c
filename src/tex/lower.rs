//! A formula in normal form, brought down to what the converter takes.
//!
//! What the converter lacks is written here as MathML: text, tables, colours and boxes. Each piece
//! travels through the converter as a numbered `\text`, and is put in its place afterwards. A tag
//! and its end are two pieces in one group, so they come out as siblings.

use super::colour::Colour;
use super::hole;
use super::reach::{is_symbol, low_fence, scope};
use super::tokens::among;
use super::tree::{Cursor, Item, append, commands, length, parse, spelled};
use super::words::{self, Font, Run};

/// Starts the number of a piece.
const SIGN: char = '\u{e003}';

/// Commands that put their argument between two tags.
#[rustfmt::skip]
const WRAPPERS: &[(&str, &str, &str)] = &[
    (r"\boxed", r#"<mrow displaystyle="true" style="border:0.05em solid;padding:0.25em">"#, "</mrow>"),
    (r"\mathrlap", r#"<mpadded width="0">"#, "</mpadded>"),
    (r"\mathclap", r#"<mpadded width="0"><mrow style="translate:-50%">"#, "</mrow></mpadded>"),
    (r"\mathllap", r#"<mpadded width="0"><mrow style="translate:-100%">"#, "</mrow></mpadded>"),
];

/// Switches of size, in hundredths of the normal one.
#[rustfmt::skip]
pub const SIZES: [(&str, u8); 10] = [
    (r"\tiny", 50), (r"\scriptsize", 70), (r"\footnotesize", 80), (r"\small", 90), (r"\normalsize", 100),
    (r"\large", 120), (r"\Large", 144), (r"\LARGE", 173), (r"\huge", 207), (r"\Huge", 249),
];

/// Before one of these, `\dots` is raised to the middle of the line.
const OPERATORS: &str = r"+ - = < > * \times \cdot \le \leq \ge \geq \lt \gt \oplus \otimes \cup \cap \wedge \vee \land \lor \circ \to \rightarrow \equiv \subset \subseteq \pm \mid \int";
const STARRED: &str = r"\\ \operatorname \tag \hspace";
const SIZERS: &str = r"\left \right \middle \big \Big \bigg \Bigg \bigl \Bigl \biggl \Biggl \bigr \Bigr \biggr \Biggr \bigm \Bigm \biggm \Biggm";

#[derive(Default)]
pub struct Lowering {
    pieces: Vec<String>,
    /// Whether operators have their limits above and below.
    pub display: bool,
    /// Within `\boldsymbol`, whose digits the converter would leave light.
    bold: bool,
}

impl Lowering {
    pub fn new(display: bool) -> Self {
        Self { display, ..Self::default() }
    }

    /// The converter's MathML with the pieces in their places.
    pub fn restored(&self, mathml: String) -> String {
        if self.pieces.is_empty() {
            return mathml;
        }
        let start = format!("<mtext>{SIGN}");
        let mut parts = mathml.split(&start);
        let first = parts.next().unwrap_or("").to_owned();
        parts.fold(first, |out, part| {
            let (number, rest) = part.split_once("</mtext>").unwrap_or(("", part));
            let piece = number.parse().ok().and_then(|number: usize| self.pieces.get(number));
            out + piece.map_or("", String::as_str) + rest
        })
    }

    /// The TeX that stands for some MathML.
    pub fn piece(&mut self, mathml: impl Into<String>) -> String {
        self.pieces.push(mathml.into());
        format!("\\text{{{SIGN}{}}}", self.pieces.len() - 1)
    }

    fn between(
        &mut self,
        open: impl Into<String>,
        inside: &[Item],
        close: &str,
    ) -> Result<String, String> {
        Ok(format!("{{{}{{{}}}{}}}", self.piece(open), self.items(inside)?, self.piece(close)))
    }

    fn styled(&mut self, style: &str, inside: &[Item]) -> Result<String, String> {
        self.between(format!("<mrow style=\"{style}\">"), inside, "</mrow>")
    }

    pub fn items(&mut self, items: &[Item]) -> Result<String, String> {
        let (mut rest, mut out) = (Cursor(items), String::new());
        while let Some(item) = rest.next() {
            match item {
                Item::Group(inside) => out += &format!("{{{}}}", self.items(inside)?),
                Item::Environment(name, inside) => out += &self.table(name, inside)?,
                Item::Words(command, typed) => out += &self.words(command, typed)?,
                Item::Token(r"\limits" | r"\nolimits") if out.ends_with('}') => {}
                Item::Token(token) if token.starts_with('\\') => {
                    match self.command(token, &mut rest)? {
                        Some(tex) => out += &tex,
                        // The converter would take a star after any command for part of its name.
                        None if matches!(rest.0.first(), Some(Item::Token("*")))
                            && !among(STARRED, token) =>
                        {
                            out.extend([token, " "])
                        }
                        None => out += token,
                    }
                }
                Item::Token(digit)
                    if self.bold && digit.starts_with(|c: char| c.is_ascii_digit()) =>
                {
                    out += &format!("{{\\mathbf{digit}}}")
                }
                Item::Token(token) => append(&mut out, token),
            }
        }
        Ok(out)
    }

    /// What takes the place of a command and its arguments, unless the converter takes it as it is.
    fn command(&mut self, command: &str, rest: &mut Cursor) -> Result<Option<String>, String> {
        let measure = |typed: String| length(&typed).ok_or(format!("`{typed}` is not a length"));
        if let Some(&(_, open, close)) = WRAPPERS.iter().find(|(known, ..)| *known == command) {
            return self.between(open, rest.argument(command)?, close).map(Some);
        }
        if let Some((_, size)) = SIZES.iter().find(|(known, _)| *known == command) {
            return self.styled(&format!("font-size:{size}%"), scope(rest)).map(Some);
        }
        Ok(Some(match command {
            r"\color" => self.styled(&Colour::take(rest, command)?.ink(), scope(rest))?,
            r"\textcolor" => {
                self.styled(&Colour::take(rest, command)?.ink(), rest.argument(command)?)?
            }
            r"\colorbox" | r"\fcolorbox" => {
                let mut colour = || Colour::take(rest, command).map(Colour::hexadecimal);
                let frame = if command == r"\colorbox" {
                    String::new()
                } else {
                    format!(";border:0.05em solid #{}", colour()?)
                };
                let style = format!("padding:0.25em;color:#000;background:#{}{frame}", colour()?);
                let words = spelled(rest.argument(command)?);
                self.styled(&style, &[Item::Words("", &words)])?
            }
            r"\widetilde" | r"\widecheck" | r"\utilde" => {
                let (base, tag) = (
                    rest.argument(command)?,
                    if command == r"\utilde" { "munder" } else { "mover" },
                );
                // Browsers stretch neither sign.
                let symbols = commands(base).into_iter().filter(|token| is_symbol(token)).count();
                let (scale, sign) = (
                    1.2 * symbols.clamp(1, 4) as f32,
                    if command == r"\widecheck" { 'ˇ' } else { '˜' },
                );
                let close = format!(
                    "<mo stretchy=\"false\" style=\"scale:{scale:.1} 1\">{sign}</mo></{tag}>"
                );
                self.between(format!("<{tag} accent=\"true\">"), base, &close)?
            }
            r"\left" if let Some((open, inside, close)) = low_fence(rest) => {
                format!("{{{open} {}{close}}}", self.items(inside)?)
            }
            r"\raisebox" => {
                let open = format!("<mpadded voffset=\"{}\">", measure(rest.name(command)?)?);
                self.between(
                    open,
                    &[Item::Words("", &spelled(rest.argument(command)?))],
                    "</mpadded>",
                )?
            }
            r"\rule" => {
                let raised = measure(rest.option(|_| true).unwrap_or("0pt".into()))?;
                let (width, height) =
                    (measure(rest.name(command)?)?, measure(rest.name(command)?)?);
                let rule = format!(
                    r#"<mspace width="{width}" height="{height}" style="background:currentColor"/>"#
                );
                self.piece(format!("<mpadded voffset=\"{raised}\">{rule}</mpadded>"))
            }
            r"\hspace" | r"\mspace" => {
                let width = measure(rest.name(command)?)?;
                let points =
                    |unit, scale: f32| Some(width.strip_suffix(unit)?.parse::<f32>().ok()? * scale);
                let points = points("px", 0.75).or(points("pc", 12.0));
                format!(
                    "\\hspace{{{}}}",
                    points.map_or(width.clone(), |points| format!("{points}pt"))
                )
            }
            r"\boldsymbol" | r"\bm" => {
                let outer = std::mem::replace(&mut self.bold, true);
                let inside = self.items(rest.argument(command)?);
                self.bold = outer;
                format!("{{\\boldsymbol{{{}}}}}", inside?)
            }
            r"\mathop" | r"\operatorname" => self.operator(command, rest)?,
            r"\dots" if rest.peek().is_some_and(|next| among(OPERATORS, next)) => r"\cdots".into(),
            _ if among(SIZERS, command) && (rest.eat("<") || rest.eat(r"\lt")) => {
                format!("{command}\\langle")
            }
            _ if among(SIZERS, command) && (rest.eat(">") || rest.eat(r"\gt")) => {
                format!("{command}\\rangle")
            }
            _ => return Ok(None),
        }))
    }

    /// The converter gives limits only to an operator whose name is plain letters.
    fn operator(&mut self, command: &str, rest: &mut Cursor) -> Result<String, String> {
        let movable = command == r"\mathop" || rest.eat("*");
        let name = rest.argument(command)?;
        let (forced, refused) = (rest.eat(r"\limits"), rest.eat(r"\nolimits"));
        let is_letter =
            |item: &Item| matches!(item, Item::Token(token) if token.len() < 3 && *token != r"\_");
        let mut body = match command {
            r"\mathop" => self.items(name)?,
            _ if name.iter().all(is_letter) && !forced => {
                return Ok(format!(
                    "{command}{}{{{}}}",
                    if movable && !refused { "*" } else { "" },
                    spelled(name)
                ));
            }
            _ => format!("\\mathrm{{{}}}", self.items(name)?),
        };
        if forced || (movable && self.display && !refused) {
            while let Some(sign @ ("_" | "^")) = rest.peek() {
                rest.eat(sign);
                let side = if sign == "_" { "under" } else { "over" };
                body = format!("\\{side}set{{{}}}{{{body}}}", self.items(rest.argument(sign)?)?);
            }
        }
        Ok(format!("\\mathop{{{body}}}"))
    }

    pub fn words(&mut self, command: &str, typed: &str) -> Result<String, String> {
        let mut out = String::new();
        for run in words::read(command, typed)? {
            out += &match run {
                Run::Text(text, font) => self.piece(mtext(&text, &font)),
                Run::Math(tex, _) => format!("{{{}}}", self.items(&parse(&tex)?)?),
                Run::Mention(name) => self.piece(mtext(&format!("@{name}"), &Font::default())),
            };
        }
        Ok(format!("{{{out}}}"))
    }
}

fn mtext(text: &str, font: &Font) -> String {
    let mut html =
        text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace(' ', "\u{a0}");
    let tags = [
        (font.family == Some(r"\texttt"), "<code>", "</code>"),
        (font.family == Some(r"\textsf"), r#"<span class="sans">"#, "</span>"),
        (font.line == Some(r"\underline"), "<u>", "</u>"),
        (font.line == Some(r"\sout"), "<s>", "</s>"),
        (font.italic, "<i>", "</i>"),
        (font.bold, "<b>", "</b>"),
    ];
    for (_, open, close) in tags.into_iter().filter(|(is_on, ..)| *is_on) {
        html = format!("{open}{html}{close}");
    }
    // Each child of an `mtext` takes a line of its own, and a hole will be filled with an element.
    if text.chars().any(|character| hole::index(character).is_some()) {
        html = format!("<span>{html}</span>");
    }
    format!("<mtext>{html}</mtext>")
}
