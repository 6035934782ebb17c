//! The commands that a page's formulas may use, and that LaTeX with `mathtools` and `amssymb` lacks.

use std::sync::LazyLock;

use itertools::Itertools;

use super::colour::Colour;
use super::converter;
use super::macros::Macros;
use super::tokens::{among, tokens};
use super::tree::{Cursor, Item, append, length, parse, spelled};
use super::{layout, lower, rows};

/// Those that can be made from LaTeX's own, with their definitions.
#[rustfmt::skip]
const DEFINED: &[(&str, &str)] = &[
    ("N", r"\mathbb{N}"), ("Z", r"\mathbb{Z}"), ("R", r"\mathbb{R}"), ("natnums", r"\mathbb{N}"),
    ("Reals", r"\mathbb{R}"), ("reals", r"\mathbb{R}"), ("Complex", r"\mathbb{C}"),
    ("cnums", r"\mathbb{C}"), ("lt", "<"), ("gt", ">"), ("degree", r"{}^\circ"),
    ("argmax", r"\operatorname*{arg\,max}"), ("argmin", r"\operatorname*{arg\,min}"),
    ("plim", r"\operatorname*{plim}"), ("llbracket", r"[\![\mathopen{}"), ("rrbracket", r"]\!]"),
    ("bra", r"\langle#1\rvert"), ("ket", r"\lvert#1\rangle"), ("braket", r"\langle#1\rangle"),
    ("Bra", r"\left\langle#1\right\rvert"), ("Ket", r"\left\lvert#1\right\rangle"),
    ("lang", r"\langle"), ("rang", r"\rangle"), ("isin", r"\in"), ("notni", r"\not\ni"),
    ("sub", r"\subset"), ("sube", r"\subseteq"), ("supe", r"\supseteq"), ("infin", r"\infty"),
    ("nsubset", r"\not\subset"), ("nsupset", r"\not\supset"), ("nequiv", r"\not\equiv"),
    ("exist", r"\exists"), ("larr", r"\leftarrow"), ("rarr", r"\rightarrow"),
    ("harr", r"\leftrightarrow"), ("lArr", r"\Leftarrow"), ("rArr", r"\Rightarrow"),
    ("hArr", r"\Leftrightarrow"), ("plusmn", r"\pm"), ("bull", r"\bullet"),
    ("colonequals", r"\coloneqq"), ("equalscolon", r"\eqqcolon"), ("empty", r"\emptyset"),
    ("eqdef", r"\overset{\mathrm{def}}{=}"), ("questeq", r"\overset{?}{=}"), ("symbf", r"\bm{#1}"),
    ("Alpha", r"\mathrm{A}"), ("Beta", r"\mathrm{B}"), ("Epsilon", r"\mathrm{E}"),
    ("Zeta", r"\mathrm{Z}"), ("Eta", r"\mathrm{H}"), ("Iota", r"\mathrm{I}"),
    ("Kappa", r"\mathrm{K}"), ("Mu", r"\mathrm{M}"), ("Nu", r"\mathrm{N}"),
    ("Omicron", r"\mathrm{O}"), ("omicron", "o"), ("Rho", r"\mathrm{P}"), ("Tau", r"\mathrm{T}"),
    ("Chi", r"\mathrm{X}"), ("real", r"\Re"), ("image", r"\Im"), ("hdashline", r"\hline"),
    ("widecheck", r"\check"),
];

/// Functions, which are set under their names.
const FUNCTIONS: &str = "arcctg arctg ch cosec cotg ctg cth erf erfc sh tg th";

/// The others, for which nothing can stand.
const UNKNOWN: &str = "Dagger Darr Harr Larr Lrarr Overrightarrow Rarr Uarr VDash Yleft Yright \
    alef alefsym approxcoloncolon arceq ascnode awint bcancel bigcupdot bigdoublevee \
    bigdoublewedge bigsqcap botdoteq cancel cirfnint clubs coloncolon coloncolonapprox \
    coloncolonequals coloncolonminus coloncolonsim colonminus dArr darr diamonds dotsminusdots \
    equalscoloncolon fcmp fint hearts imageof intBar intbar intclockwise kernelcontraction lAngle \
    lBrace lightning llangle llparenthesis mapsfrom utilde lrArr lrarr measeq minuscolon minuscoloncolon minuso \
    ngtrless ngtrsim nlessgt nlesssim oiiint oiint ointctrclockwise origof overgroup \
    overleftharpoon overparen overrightharpoon rAngle rBrace rrangle rrparenthesis rupee sect \
    simcoloncolon sixptsize slashed sout spades stareq sumint thetasym uArr uarr undergroup \
    underparen varointclockwise veeeq vertoverlay wedgeq weierp xcancel xlongequal xtofrom \
    xtwoheadleftarrow xtwoheadrightarrow";

/// What stands for each command that LaTeX lacks.
static SUBSTITUTES: LazyLock<Macros> = LazyLock::new(|| {
    let functions = FUNCTIONS.split(' ').map(|name| (name, format!("\\operatorname{{{name}}}")));
    let unknown =
        UNKNOWN.split(' ').map(|name| (name, format!("\\texttt{{\\textbackslash {name}}}")));
    DEFINED.iter().map(|&(name, tex)| (name, tex.into())).chain(functions).chain(unknown).collect()
});

/// A formula as LaTeX can take it inside a box.
pub fn for_latex(formula: &str) -> String {
    finished(formula, |items| rewritten(items, false))
}

/// A formula as pandoc can take it, which knows no colours and no space in an operator's name.
pub fn for_pandoc(formula: &str) -> String {
    static PLAINER: LazyLock<Macros> = LazyLock::new(|| {
        let all = [
            ("textcolor", "{#2}"),
            ("colorbox", r"\text{#2}"),
            ("textnormal", r"\text{#1}"),
            ("mathrlap", "{#1}"),
        ];
        all.into_iter().map(|(name, tex)| (name, tex.to_owned())).collect()
    });
    // LibreOffice shows an error where an operator lacks an operand, as in `N =` or `&= 2`.
    const OPERAND: &str = "\\text{\u{200b}}";
    let seen = super::reading(formula);
    let before = if seen.starts_with(['=', '<', '>', '/']) { OPERAND } else { "" };
    let after = if seen.ends_with(['=', '<', '>', '/', '+', '−']) { OPERAND } else { "" };
    let latex = [before, &unpaired_as_text(for_latex(formula)), after].concat();
    let latex = latex.replace("[HTML]", "").replace("&=", &format!("&{OPERAND}="));
    let latex = PLAINER.expand(&latex).unwrap_or(latex.as_str().into());
    let mut colours = latex.split(r"\color{");
    let first = colours.next().unwrap_or_default();
    let latex: String =
        [first].into_iter().chain(colours.filter_map(|part| part.get("RRGGBB}".len()..))).collect();
    let mut operators = latex.split(r"\operatorname");
    let first = operators.next().unwrap_or_default().to_owned();
    operators.fold(first, |all, part| match part.trim_start_matches('*').split_once('}') {
        Some((name, rest)) if name.contains(r"\,") => {
            format!(r"{all}\mathop{{\mathrm{name}}}}}{rest}")
        }
        _ => format!(r"{all}\operatorname{part}"),
    })
}

/// LibreOffice also shows an error for brackets that do not pair, as in `[0, 1)`, unless they are text.
fn unpaired_as_text(latex: String) -> String {
    let Ok(mut items) = parse(&latex) else { return latex };
    let count = |bracket| items.iter().filter(|item| **item == Item::Token(bracket)).count();
    // These commands may take a bracket as their argument.
    let has_command =
        [r"\left", r"\big", r"\Big", r"\sqrt", r"\\"].iter().any(|name| latex.contains(name));
    if has_command || (count("(") == count(")") && count("[") == count("]")) {
        return latex;
    }
    for item in &mut items {
        if let Item::Token(bracket @ ("(" | ")" | "[" | "]")) = *item {
            *item = Item::Words(r"\text", bracket);
        }
    }
    spelled(&items)
}

/// A whole display, if the formula has tags or text that belong at the margins of the page.
pub fn lines_for_latex(formula: &str) -> Option<String> {
    let items = parse(formula).ok()?;
    let [Item::Environment(name, inside)] = &items[..] else { return None };
    let rows = rows::rows(inside);
    let outer = if *name == "aligned" { "align*" } else { "gather*" };
    let write = |items: &[Item]| match items {
        [Item::Environment(_, inside)] => Ok(match (outer, rows.len(), inside.split_last()) {
            ("gather*", 1, Some((tag, body))) => {
                format!(
                    "\\fit{{{}}}{}",
                    rewritten(body, false)?,
                    rewritten(std::slice::from_ref(tag), true)?
                )
            }
            _ => rewritten(inside, true)?,
        }),
        _ => rewritten(items, false),
    };
    layout::is_wide(&rows)
        .then(|| format!("\\begin{{{outer}}}{}\\end{{{outer}}}", finished(formula, write)))
}

fn finished(formula: &str, write: impl Fn(&[Item]) -> Result<String, String>) -> String {
    let expanded = SUBSTITUTES.expand(formula).unwrap_or(formula.into());
    // A formula that was set as MathML has been read like this before.
    let latex = super::math(
        &parse(&expanded).and_then(|items| write(&items)).unwrap_or(expanded.to_string()),
    );
    let mut latex = latex.lines().filter(|line| !line.trim().is_empty()).join("\n");
    // A comment must not swallow the end of the formula.
    if latex.replace("\\%", "").contains('%') {
        latex.push('\n');
    }
    latex
}

/// `in_lines` says that these are the rows of a display, where alone LaTeX takes tags and text.
fn rewritten(items: &[Item], in_lines: bool) -> Result<String, String> {
    let (mut rest, mut out) = (Cursor(items), String::new());
    let colour = |rest: &mut Cursor| {
        Colour::take(rest, "").map(|colour| format!("[HTML]{{{}}}", colour.hexadecimal()))
    };
    while let Some(item) = rest.next() {
        match item {
            Item::Group(inside) => out += &format!("{{{}}}", rewritten(inside, false)?),
            Item::Environment(name, inside) => out += &environment(name, inside)?,
            Item::Words(command @ (r"\tag*" | r"\intertext"), text) => {
                let math = rewritten(&parse(text.trim_matches('$'))?, false)?;
                out += &match (in_lines, *command) {
                    (true, _) => format!("{command}{{${math}$}}"),
                    (false, r"\tag*") => format!("\\qquad{{{math}}}"),
                    (false, _) => format!("\\mathrlap{{{math}}}\\\\"),
                };
            }
            Item::Words(command, text) => {
                // In LaTeX's older encodings these three are other signs in text.
                let text = text
                    .replace('<', r"\textless{}")
                    .replace('>', r"\textgreater{}")
                    .replace('|', r"\textbar{}");
                out += &format!("{command}{{{text}}}");
            }
            Item::Token(command @ (r"\color" | r"\textcolor" | r"\colorbox")) => {
                out += &format!("{command}{}", colour(&mut rest)?)
            }
            Item::Token(command @ r"\fcolorbox") => {
                out += &format!("{command}{}{}", colour(&mut rest)?, colour(&mut rest)?)
            }
            Item::Token(command @ (r"\hspace" | r"\mspace")) => {
                out +=
                    &format!("\\hspace{{{}}}", length(&rest.name(command)?).unwrap_or("0pt".into()))
            }
            Item::Token(size) if lower::SIZES.iter().any(|(known, _)| known == size) => {}
            // Only an operator takes limits, and MathJax is less strict.
            Item::Token(r"\limits" | r"\nolimits")
                if !takes_limits(&items[..items.len() - rest.0.len() - 1]) => {}
            Item::Token(token) => append(&mut out, token),
        }
    }
    Ok(out)
}

fn takes_limits(before: &[Item]) -> bool {
    match super::tree::trimmed(before) {
        [.., Item::Token(command), Item::Group(_)] => {
            matches!(*command, r"\mathop" | "*" | "_" | "^")
        }
        [.., Item::Group(_)] => false,
        _ => true,
    }
}

fn environment(name: &str, inside: &[Item]) -> Result<String, String> {
    let mut rest = Cursor(inside);
    let columns = if name.ends_with("array") {
        format!("{{{}}}", spelled(rest.argument(name)?).replace(':', "|"))
    } else {
        String::new()
    };
    let (body, width) = (rewritten(rest.0, false)?, rows::width(&rows::rows(rest.0))?);
    // `aligned` looks ahead for an option, and inside a box stumbles on an `&` there.
    let body = if body.starts_with('&') { format!("{{}}{body}") } else { body };
    Ok(match name {
        "cases" if width > 2 => {
            format!("\\left\\{{\\begin{{array}}{{*{{{width}}}l}}{body}\\end{{array}}\\right.")
        }
        "darray" => format!("\\begin{{array}}{columns}{body}\\end{{array}}"),
        _ => format!("\\begin{{{name}}}{columns}{body}\\end{{{name}}}"),
    })
}

/// Whether the converter and LaTeX both have a command of this name.
pub(super) fn is_of_latex(name: &str) -> bool {
    SUBSTITUTES.get(name).is_none() && !converter::lacks(&format!("\\{name}"))
}

/// The commands of a formula that LaTeX can only print by name.
pub fn unknown_to_latex(formula: &str) -> impl Iterator<Item = &str> {
    let names = tokens(formula).filter_map(|token| token.strip_prefix('\\'));
    names.filter(|name| among(UNKNOWN, name))
}

#[cfg(test)]
mod tests {
    #[test]
    fn word_gets_no_dangling_operator_or_unpaired_bracket() {
        for (tex, padded) in
            [("N=", "N=_"), ("<2", "_<2"), ("-1", "-1"), ("[0,1)", r"\text{[}0,1\text{)}")]
        {
            assert_eq!(super::for_pandoc(tex).replace("\\text{\u{200b}}", "_"), padded);
        }
    }

    #[test]
    fn commands_that_latex_lacks_are_replaced() {
        assert_eq!(
            super::for_latex(r"\ket{\R} a^\N \tg x"),
            r"\lvert\mathbb{R}\rangle a^{\mathbb{N}}\operatorname{tg}x"
        );
    }
}
