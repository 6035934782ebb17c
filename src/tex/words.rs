//! TeX's text mode, as it stands in `\text{…}` and in a BibTeX field.

use unicode_normalization::UnicodeNormalization;

use super::escape::{symbol, take_token, unbraced};
use super::tables::{ACCENTS, LETTERS};
use super::tokens::{among, tokens};
use super::tree::{DEEPEST, typed_argument};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Font {
    pub bold: bool,
    pub italic: bool,
    /// `\texttt` or `\textsf`
    pub family: Option<&'static str>,
    /// `\underline` or `\sout`
    pub line: Option<&'static str>,
    /// `^` or `_`
    pub script: Option<char>,
    pub colour: Option<String>,
    pub link: Option<String>,
    /// Whether it is between braces, which in BibTeX keep its letter case.
    pub braced: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Run {
    Text(String, Font),
    Math(String, Font),
    /// `@eq-name`, without its sign.
    Mention(String),
}

/// Commands that stand for text, beside those of [`LETTERS`].
#[rustfmt::skip]
const SPELLINGS: &[(&str, &str)] = &[
    ("ldots", "…"), ("textellipsis", "…"), ("slash", "/"), ("j", "ȷ"), ("aa", "å"), ("AA", "Å"),
    ("dh", "ð"), ("DH", "Ð"), ("th", "þ"), ("TH", "Þ"), ("dj", "đ"), ("DJ", "Đ"), ("ng", "ŋ"),
    ("SS", "SS"), ("cprime", "ʹ"), ("cdprime", "ʺ"), ("textendash", "–"), ("textemdash", "—"),
    ("textquoteleft", "‘"), ("textquoteright", "’"), ("textquotedblleft", "“"), ("lq", "‘"),
    ("textquotedblright", "”"), ("textquotesingle", "'"), ("textquotedbl", "\""), ("rq", "’"),
    ("textunderscore", "_"), ("textdollar", "$"), ("textbraceleft", "{"), ("textbraceright", "}"),
    ("textcopyright", "©"), ("textdagger", "†"), ("textdaggerdbl", "‡"), ("textsterling", "£"),
    ("textsection", "§"), ("textperiodcentered", "·"), ("textminus", "−"), ("texttimes", "×"),
    ("textpm", "±"), ("guillemotleft", "«"), ("guillemotright", "»"), ("backslash", "\\"),
    ("TeX", "TeX"), ("LaTeX", "LaTeX"), ("LaTeXe", "LaTeX2e"), ("BibTeX", "BibTeX"),
    ("KaTeX", "KaTeX"), ("space", " "), ("nobreakspace", "\u{a0}"), ("qquad", "\u{2003}\u{2003}"),
    ("thinspace", "\u{2009}"), (",", "\u{2009}"), (":", " "), (";", " "), ("\\", " "),
    ("circledR", "®"), ("degree", "°"), ("maltese", "✠"), ("sect", "§"), ("yen", "¥"),
    ("textbardbl", "‖"), ("medspace", " "), ("thickspace", " "), ("hyphen", "-"), ("newblock", " "),
];
/// Commands that leave no mark.
const SILENT: &str = "- / @ ! relax protect noop xspace unskip ignorespaces nobreak allowbreak \
    sc scshape tiny sixptsize scriptsize footnotesize small normalsize large Large LARGE huge Huge";
/// Commands that are no switches: they hold for their argument alone.
const WRAPPERS: &str = "text mbox hbox textsc underline underbar uline sout NoCaseChange";

/// The runs of a text that is the argument of `command`, or the reason why it cannot be shown.
pub fn read(command: &str, tex: &str) -> Result<Vec<Run>, String> {
    let mut reader = Reader { runs: Vec::new(), depth: 0 };
    reader.group(
        tex,
        restyled(command.trim_start_matches('\\'), &Font::default()).unwrap_or_default(),
    )?;
    for run in &mut reader.runs {
        if let Run::Text(text, font) = run {
            *text = text.nfc().collect();
            if font.family != Some(r"\texttt") && font.link.as_ref() != Some(text) {
                let ligatures = [("---", "—"), ("--", "–"), ("``", "“"), ("''", "”")];
                ligatures.iter().for_each(|(typed, set)| *text = text.replace(typed, set));
            }
        }
    }
    Ok(reader.runs)
}

/// The font that a command or a switch chooses.
fn restyled(name: &str, font: &Font) -> Option<Font> {
    let mut font = font.clone();
    match name {
        "textbf" | "bf" | "bfseries" | "mkbibbold" => font.bold = true,
        "textmd" | "mdseries" => font.bold = false,
        "textit" | "textsl" | "it" | "sl" | "itshape" | "slshape" | "mkbibitalic" => {
            font.italic = true
        }
        "emph" | "em" | "mkbibemph" => font.italic = !font.italic,
        "textup" | "upshape" => font.italic = false,
        "texttt" | "tt" | "ttfamily" => font.family = Some(r"\texttt"),
        "textsf" | "sf" | "sffamily" => font.family = Some(r"\textsf"),
        "textrm" | "rmfamily" => font.family = None,
        "textnormal" | "rm" | "normalfont" => {
            (font.bold, font.italic, font.family) = (false, false, None)
        }
        "underline" | "underbar" | "uline" => font.line = Some(r"\underline"),
        "sout" => font.line = Some(r"\sout"),
        "textsuperscript" => font.script = Some('^'),
        "textsubscript" => font.script = Some('_'),
        _ if among(WRAPPERS, name) => {}
        _ => return None,
    }
    Some(font)
}

struct Reader {
    runs: Vec<Run>,
    depth: usize,
}

impl Reader {
    fn text(&mut self, more: &str, font: &Font) {
        match self.runs.last_mut() {
            Some(Run::Text(text, same)) if same == font => *text += more,
            _ => self.runs.push(Run::Text(more.into(), font.clone())),
        }
    }

    fn group(&mut self, mut tex: &str, mut font: Font) -> Result<(), String> {
        self.depth += 1;
        if self.depth > DEEPEST {
            return Err(format!("it nests more than {DEEPEST} braces"));
        }
        let mut in_word = false;
        while let Some(first) = tex.chars().next() {
            let after = &tex[first.len_utf8()..];
            match first {
                '{' => {
                    // To BibTeX, a group that starts with a command is one special character.
                    let braced = font.braced || !after.starts_with('\\');
                    self.group(unbraced(take_token(&mut tex)), Font { braced, ..font.clone() })?;
                }
                '\\' => self.command(&mut tex, &mut font)?,
                '$' if let Some(math) = closed(after, "$") => {
                    self.runs.push(Run::Math(math.into(), font.clone()));
                    tex = &after[math.len() + 1..];
                }
                '@' if let Some(name) = mention(after).filter(|_| !in_word) => {
                    self.runs.push(Run::Mention(name.into()));
                    tex = &after[name.len()..];
                }
                '%' if let Some((_, next)) = after.split_once('\n') => tex = next.trim_start(),
                ' ' | '\t' | '\n' => {
                    self.text(" ", &font);
                    tex = after.trim_start_matches([' ', '\t', '\n']);
                }
                _ => {
                    let shown = if first == '~' { '\u{a0}' } else { first };
                    self.text(shown.encode_utf8(&mut [0; 4]), &font);
                    tex = after;
                }
            }
            in_word = first.is_alphanumeric();
        }
        self.depth -= 1;
        Ok(())
    }

    fn command(&mut self, tex: &mut &str, font: &mut Font) -> Result<(), String> {
        let command = take_token(tex);
        let name = &command[1..];
        if name.starts_with(|c: char| c.is_ascii_alphabetic()) {
            *tex = tex.trim_start();
        }
        let ahead = *tex;
        let mut argument = || typed_argument(tex, command);
        if let Some(restyled) = restyled(name, font) {
            if name.starts_with("text")
                || name.starts_with("mkbib")
                || name == "emph"
                || among(WRAPPERS, name)
            {
                return self.group(argument()?, Font { braced: true, ..restyled });
            }
            *font = restyled;
            return Ok(());
        }
        if let Some(mark) = accent(command) {
            let (typed, is_braced) = (argument()?, ahead.trim_start().starts_with('{'));
            // As after any command, the space in `\'\i a` only ends its name.
            if !is_braced && typed.starts_with('\\') {
                *tex = tex.trim_start();
            }
            let base = typed.trim().replace(r"\i", "i").replace(r"\j", "j");
            let before = std::mem::take(&mut self.runs);
            self.group(&base, Font::default())?;
            let mut letters = plain(&std::mem::replace(&mut self.runs, before));
            match letters.chars().next() {
                Some(first) => letters.insert(first.len_utf8(), mark),
                None => letters = name.into(),
            }
            self.text(&letters, font);
            return Ok(());
        }
        match name {
            "(" => {
                let math = closed(tex, r"\)").ok_or(r"a `\(` is never closed")?;
                self.runs.push(Run::Math(math.into(), font.clone()));
                *tex = &tex[math.len() + 2..];
            }
            "ensuremath" => self.runs.push(Run::Math(argument()?.into(), font.clone())),
            "ref" | "eqref" | "hspace" | "phantom" | "hphantom" | "vphantom" => {
                self.runs.push(Run::Math(format!("{command}{{{}}}", argument()?), font.clone()))
            }
            "color" => font.colour = Some(argument()?.into()),
            "textcolor" => {
                let font = Font { colour: Some(argument()?.into()), ..font.clone() };
                self.group(argument()?, font)?;
            }
            "url" | "href" | "path" | "nolinkurl" | "doi" => {
                let typed = address(argument()?);
                let link =
                    if name == "doi" { format!("https://doi.org/{typed}") } else { typed.clone() };
                let font = Font { link: Some(link), braced: true, ..font.clone() };
                if name == "href" {
                    self.group(argument()?, font)?
                } else {
                    self.text(&typed, &font)
                }
            }
            "enquote" | "mkbibquote" => self.group(&format!("“{}”", argument()?), font.clone())?,
            "noopsort" => _ = argument()?,
            "#" | "$" | "%" | "&" | "_" | "{" | "}" => self.text(name, font),
            _ if name.trim().is_empty() => self.text(" ", font),
            _ if among(SILENT, name) => {}
            _ => match spelling(name) {
                Some(text) => self.text(&text, font),
                None if symbol(name).is_some() => {
                    self.runs.push(Run::Math(command.into(), font.clone()))
                }
                None => return Err(format!("`{command}` is not a command of text")),
            },
        }
        Ok(())
    }
}

/// The characters of some runs, without their fonts. A formula stays TeX.
pub fn plain(runs: &[Run]) -> String {
    let characters = |run: &Run| match run {
        Run::Text(text, _) | Run::Math(text, _) => text.clone(),
        Run::Mention(name) => format!("@{name}"),
    };
    runs.iter().map(characters).collect()
}

/// A URL without the backslashes and braces that people put in it for TeX's sake.
pub fn address(typed: &str) -> String {
    let typed = typed.replace(r"\textasciitilde", "~").replace(r"\textunderscore", "_");
    typed.chars().filter(|&c| !"\\{}".contains(c) && !c.is_whitespace()).collect()
}

/// What comes before the first `end` outside braces.
fn closed<'a>(tex: &'a str, end: &str) -> Option<&'a str> {
    let mut depth = 0;
    let found = tokens(tex).find(|&token| {
        depth += i32::from(token == "{") - i32::from(token == "}");
        depth == 0 && token == end
    })?;
    Some(&tex[..found.as_ptr().addr() - tex.as_ptr().addr()])
}

/// A label such as `eq-name` at the start of a text.
fn mention(text: &str) -> Option<&str> {
    let name = text.split(|c: char| !c.is_alphanumeric() && !"-_".contains(c)).next()?;
    let name = name.trim_end_matches(['-', '_']);
    name.split_once('-').filter(|(kind, _)| (2..=3).contains(&kind.len())).map(|_| name)
}

fn accent(command: &str) -> Option<char> {
    let others =
        [('\u{328}', r"\k"), ('\u{331}', r"\b"), ('\u{361}', r"\t"), ('\u{328}', r"\polhk")];
    ACCENTS.iter().chain(&others).find(|(_, known)| *known == command).map(|&(mark, _)| mark)
}

fn spelling(name: &str) -> Option<String> {
    let spelling =
        SPELLINGS.iter().find(|(known, _)| *known == name).map(|(_, text)| text.to_string());
    let is_named = |latex: &str| {
        latex.strip_prefix('\\').and_then(|rest| rest.strip_suffix("{}")) == Some(name)
    };
    spelling.or_else(|| {
        LETTERS.iter().find(|(_, latex)| is_named(latex)).map(|(letter, _)| letter.to_string())
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn text_reads_as_tex_sets_it() {
        for (tex, read) in [
            (r"Garc{\'\i}a, Erd\H{o}s, \v Cech, {\L}uczak, \~{}", "García, Erdős, Čech, Łuczak, ~"),
            (r"a_b # 50% \& 1--2 ``x''", "a_b # 50% & 1–2 “x”"),
            (r"\url{http://a.org/~b--c\#d} \texttt{--x}", "http://a.org/~b--c#d --x"),
        ] {
            assert_eq!(super::plain(&super::read("", tex).unwrap()), read);
        }
        assert!(super::read("", r"\foo").unwrap_err().contains(r"`\foo`"));
    }
}
