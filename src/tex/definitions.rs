//! The ways to define a macro: LaTeX's and TeX's commands, in a formula or a file, and the settings
//! of mdbook-katex, MathJax and KaTeX.

use super::escape::take_token;
use super::lacking::is_of_latex;
use super::macros::{Macro, Macros};
use super::tokens::{among, tokens};
use super::tree::{append, typed_argument};

const COMMANDS: &str = r"\newcommand \renewcommand \providecommand \DeclareRobustCommand \DeclareMathOperator \DeclarePairedDelimiter \def \gdef \let \global";

/// Whether this is a command that defines another.
fn defines(command: &str) -> bool {
    among(COMMANDS, command)
}

/// Whether some TeX may hold a definition. This is quick, as it is asked of every formula.
pub fn may_define(tex: &str) -> bool {
    tex.match_indices('\\').any(|(at, _)| {
        ["newc", "renew", "provide", "Declare", "def", "gdef", "let"]
            .iter()
            .any(|start| tex[at + 1..].starts_with(start))
    })
}

/// Whether `tex` starts with a command that defines, and with what that would define.
pub fn starts_definition(tex: &str) -> bool {
    let mut tokens = tokens(tex);
    tokens.next().is_some_and(defines)
        && tokens.next().is_some_and(|next| next.starts_with(['{', '\\', '*']))
}

/// The length of the definition with which `tex` starts.
pub fn definition_length(tex: &str) -> Option<usize> {
    let mut rest = tex;
    tokens(tex).next().filter(|command| defines(command))?;
    Macros::default().take_definition(&mut rest).ok().map(|()| tex.len() - rest.len())
}

impl Macros {
    /// Takes in the definitions of a formula, and gives the rest of it. What stands before a
    /// definition is expanded at once, as that may change it.
    pub(super) fn learn(&mut self, mut tex: &str) -> Result<String, String> {
        let mut out = String::new();
        while let Some(command) = tokens(tex).find(|token| defines(token)) {
            let before;
            (before, tex) = tex.split_at(command.as_ptr().addr() - tex.as_ptr().addr());
            append(&mut out, &self.expand(before)?);
            self.take_definition(&mut tex)?;
        }
        append(&mut out, tex);
        Ok(out)
    }

    fn take_definition(&mut self, tex: &mut &str) -> Result<(), String> {
        let mut command = take_token(tex);
        if command == r"\global" {
            command = typed_argument(tex, command)?;
        }
        let starred = tex.strip_prefix('*').inspect(|rest| *tex = rest).is_some();
        let name = typed_argument(tex, command)?.trim();
        let name =
            name.strip_prefix('\\').ok_or_else(|| format!("`{command}` cannot define `{name}`"))?;
        let body = |tex: &mut &str| typed_argument(tex, command).map(String::from);
        let definition = match command {
            r"\DeclareMathOperator" => Macro::new(format!(
                "\\operatorname{}{{{}}}",
                if starred { "*" } else { "" },
                body(tex)?
            )),
            r"\DeclarePairedDelimiter" => Macro {
                starred: true,
                ..Macro::new(format!("\\left{} #1\\right{}", body(tex)?, body(tex)?))
            },
            r"\let" => {
                *tex = tex.trim_start().trim_start_matches('=');
                let other = body(tex)?;
                let known = other.strip_prefix('\\').and_then(|name| self.get(name)).cloned();
                known.unwrap_or(Macro { is_final: true, ..Macro::new(other) })
            }
            r"\def" | r"\gdef" => {
                let parameters;
                (parameters, *tex) = tex.split_at(tex.find('{').unwrap_or(0));
                if !"#1#2#3#4#5#6#7#8#9".starts_with(parameters.trim()) {
                    return Err(format!(
                        "the parameters of `\\{name}` must be `#1#2…`, with nothing between"
                    ));
                }
                Macro::taking(parameters.matches('#').count(), body(tex)?)
            }
            _ => {
                let count = option(tex)
                    .map_or(Some(0), |count| count.trim().parse().ok().filter(|&n| n < 10));
                let count =
                    count.ok_or_else(|| format!("`\\{name}` can have up to 9 arguments"))?;
                Macro { default: option(tex).map(String::from), ..Macro::taking(count, body(tex)?) }
            }
        };
        if command != r"\providecommand" || (self.get(name).is_none() && !is_of_latex(name)) {
            self.insert(name, definition);
        }
        Ok(())
    }

    /// Takes in the macros of a file in any of the forms, and skips all else in it. An error has its offset.
    pub fn read(&mut self, text: &str) -> Result<(), (usize, String)> {
        for line in text.lines() {
            let mut rest = line.trim();
            if let Some(name) = take_token(&mut rest).strip_prefix('\\')
                && let Some(body) = rest.strip_prefix(':')
            {
                self.insert(name, Macro::new(body.into()));
            }
        }
        let tables = text.match_indices("macros").chain(text.match_indices("Macros"));
        let mut tables = tables.filter_map(|(at, key)| {
            let rest = text[at + key.len()..].trim_start_matches(['"', '\'', ' ']);
            Some((at, rest.strip_prefix([':', '='])?.trim_start().strip_prefix('{')?))
        });
        if let Some((at, table)) = tables.next() {
            return self
                .read_script(table)
                .ok_or((at, "these macros are not plain strings and lists".into()));
        }
        let mut rest = text;
        while let Some(command) = tokens(rest).find(|token| defines(token)) {
            let at = command.as_ptr().addr() - text.as_ptr().addr();
            rest = &text[at..];
            self.take_definition(&mut rest).map_err(|cause| (at, cause))?;
        }
        Ok(())
    }

    /// Reads the inside of `{name: "body", other: ["body", 2, "default"]}`.
    fn read_script(&mut self, mut script: &str) -> Option<()> {
        let script = &mut script;
        while !eat(script, '}') {
            let name = value(script)?;
            eat(script, ':').then_some(())?;
            let mut parts = Vec::new();
            if eat(script, '[') {
                while !eat(script, ']') {
                    parts.push(value(script)?);
                    eat(script, ',');
                }
            } else {
                parts.push(value(script)?);
            }
            let mut parts = parts.into_iter();
            let (body, count) =
                (parts.next()?, parts.next().map_or(Some(0), |count| count.parse().ok())?);
            self.insert(
                name.trim_start_matches('\\'),
                Macro { default: parts.next(), ..Macro::taking(count, body) },
            );
            eat(script, ',');
        }
        Some(())
    }
}

fn option<'a>(tex: &mut &'a str) -> Option<&'a str> {
    let (inside, rest) = tex.trim_start().strip_prefix('[')?.split_once(']')?;
    *tex = rest;
    Some(inside)
}

/// Skips JavaScript's spaces and comments, and takes `sign` if it comes next.
fn eat(script: &mut &str, sign: char) -> bool {
    *script = script.trim_start();
    while let Some((_, end)) =
        [("//", "\n"), ("/*", "*/")].iter().find(|(start, _)| script.starts_with(start))
    {
        *script = script.split_once(end).map_or("", |(_, rest)| rest.trim_start());
    }
    script.strip_prefix(sign).inspect(|rest| *script = rest).is_some()
}

/// Takes a string, a name or a number.
fn value(script: &mut &str) -> Option<String> {
    let Some(quote) = ['"', '\'', '`'].into_iter().find(|&quote| eat(script, quote)) else {
        let word;
        (word, *script) = script.split_at(script.find(|c: char| !c.is_alphanumeric())?);
        return (!word.is_empty()).then(|| word.into());
    };
    let (mut characters, mut text) = (script.chars(), String::new());
    loop {
        match characters.next()? {
            '\\' => text.push(characters.next()?),
            end if end == quote => break,
            character => text.push(character),
        }
    }
    *script = characters.as_str();
    Some(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_of_file_gives_the_same_macros() {
        for file in [
            "% \\def\\R{no}\n\\usepackage{bm}\n\\def\\R{\\mathbb{R}}\\newcommand*{\\pair}[2]{(#1,#2)}",
            "# Sets\n\\R:\\mathbb{R}\n\\pair:(#1,#2)",
            "MathJax = {tex: {macros: {R: '\\\\mathbb\\{R}', // reals\n pair: [\"(#1,#2)\", 2],}}};",
            "katex({\"macros\": {\"\\\\R\": \"\\\\mathbb{R}\", \"\\\\pair\": \"(#1,#2)\"}})",
        ] {
            let mut macros = Macros::default();
            macros.read(file).unwrap();
            assert_eq!(macros.expand(r"\pair\R x").unwrap(), r"(\mathbb{R},x)", "{file}");
        }
    }

    #[test]
    fn a_definition_holds_from_there_on() {
        for (tex, expanded) in [
            (r"\def\n{1}\n\def\n{2}\n", "12"),
            (r"\newcommand\p[2][2]{#2^#1}\p{x}\p[3]y", "x^2y^3"),
            (r"\let\old\vec\renewcommand\vec[1]{\old{\bf#1}}\vec a", r"\vec{\bf a}"),
            (
                r"\DeclarePairedDelimiter\abs||\abs*{x}\abs[\big]y",
                r"\left| x\right|\left| y\right|",
            ),
            (r"\providecommand\frac{no}\providecommand\R{r}\frac\R2", r"\frac r2"),
            (r"\alpha\def\b{1}x", r"\alpha x"),
            (r"\DeclareMathOperator*{\E}{E}\providecommand\E{no}\E", r"\operatorname*{E}"),
        ] {
            let mut macros = Macros::default();
            let rest = macros.learn(tex).unwrap();
            assert_eq!(macros.expand(&rest).unwrap(), expanded);
        }
    }
}
