//! Formulas. They come with a project's macros expanded, as defining one such as `\box` could break
//! TeX itself.

use super::Writer;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::document::Math;
use crate::render::columns::formula_width;
use crate::tex;

/// Whether a formula may be wider than a line, and have no place at which TeX would break it.
fn is_long_and_whole(tex: &str) -> bool {
    formula_width(tex) > 80.0 && (tex.contains("\\begin") || tex.contains("\\left"))
}

/// Numbered lines cannot stand in a box that is as wide as they are. So if one may be too long, they
/// are measured without their margins, set on a page of that width, and shrunk to ours.
fn fitted(lines: String, tex: &str) -> String {
    if lines.contains("\\fit{") || tex.split("\\\\").all(|line| formula_width(line) < 70.0) {
        return lines;
    }
    format!(
        "\\par\\noindent{{\\sbox\\measured{{$\\displaystyle {}$}}\\dimen0=\\dimexpr\\wd\\measured+2em\\relax\n\
         \\ifdim\\dimen0<\\linewidth\\dimen0=\\linewidth\\fi\\edef\\wanted{{\\the\\dimen0}}%\n\
         \\resizebox{{\\linewidth}}{{!}}{{\\begin{{minipage}}{{\\wanted}}{lines}\\end{{minipage}}}}}}\\par\\medskip\\noindent ",
        tex::for_latex(tex)
    )
}

impl<'a> Writer<'a> {
    pub(super) fn math(&mut self, math: &'a Math, span: &Span) -> String {
        let Math { formula, id, label, fillings, .. } = math;
        let stands_apart = formula.display && !self.mode.inline && label.is_none();
        let lines = stands_apart.then(|| tex::lines_for_latex(&formula.tex)).flatten();
        let lines = lines.map(|lines| fitted(lines, &formula.tex));
        let body = tex::hole::filled(
            &lines.clone().unwrap_or_else(|| tex::for_latex(&formula.tex)),
            |index| {
                let nodes = fillings
                    .get(index)
                    .map_or(&[][..], |filling| std::slice::from_ref(&filling.node));
                self.within(self.mode, nodes)
            },
        );
        let body = self.checked(span, body);
        // amsmath sets a display twice, and its own `\label` takes one to a line.
        let anchors: String =
            fillings.iter().map(|filling| self.anchor(filling.id.as_deref())).collect();
        for name in tex::unknown_to_latex(&formula.tex) {
            let message = format!("LaTeX has no `\\{name}`, and prints its name instead");
            let error = Diagnostic::new(Code::Printing, span.clone(), message);
            self.warn(
                error.hint("define it with `\\newcommand`, or under [macros] in the settings"),
            );
        }
        let (id, number) = (id.as_deref(), label.map(|label| label.number()));
        anchors
            + &match (formula.display, self.mode.inline, number) {
                _ if lines.is_some() => body,
                (false, false, _) if is_long_and_whole(&formula.tex) => {
                    format!("\\leavevmode\\hfil\\penalty0\\hfilneg\\fit{{\\textstyle {body}}}")
                }
                (false, ..) => format!("\\({body}\\)"),
                (true, true, number) => {
                    let number = number.map_or(String::new(), |number| format!("\\quad({number})"));
                    format!("{}\\(\\displaystyle {body}\\){number}", self.anchor(id))
                }
                (true, false, None) => format!("\\[\\fit{{{body}}}\\]"),
                (true, false, Some(number)) => {
                    let label = self.label(id);
                    format!(
                        "\\begin{{equation}}\\fit{{{body}}}\\tag{{{number}}}{label}\\end{{equation}}"
                    )
                }
            }
    }
}
