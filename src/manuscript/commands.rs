//! Which arguments of LaTeX's commands and environments are not printed, and so hold no numbers.
//! A shape is spelled as for [`Cursor::arguments`](super::token::Cursor::arguments).

use crate::tex::among;

/// What stands after these arguments is read as usual.
const COMMANDS: [(&str, &str); 13] = [
    (
        "om",
        "documentclass usepackage color textcolor colorbox cellcolor rowcolor columncolor arrayrulecolor \
        author affil affiliation address institute email bibitem rotatebox includepdf \
        lstinputlisting captionsetup setlist todo addbibresource raisebox hyperlink hypertarget",
    ),
    ("poo", "makebox framebox"),
    ("som", "includegraphics includesvg vspace hspace"),
    (
        "m",
        "label bibliography bibliographystyle graphicspath hypersetup sisetup pagestyle thispagestyle \
        pagenumbering date orcid orcidlink inst index phantom hphantom vphantom linespread setstretch \
        noalign cline hhline Xhline tikzset pgfplotsset lstset stepcounter refstepcounter tnote nocite \
        adjustbox scalebox verbatiminput captionof theoremstyle",
    ),
    ("mm", "setlength addtolength setcounter addtocounter fontsize numberwithin pdfbookmark"),
    ("smm", "resizebox DeclareMathOperator"),
    ("mmm", "specialrule addcontentsline definecolor"),
    ("omm", "rule fcolorbox inputminted"),
    ("ooom", "parbox"),
    ("opm", "cmidrule cdashline"),
    (
        "so",
        "\\ addlinespace linebreak pagebreak footnotemark hyperref makecell thead shortstack tabularnewline \
        toprule midrule bottomrule",
    ),
    ("momo", "newtheorem"),
    ("omomo", "multirow"),
];

const ENVIRONMENTS: [(&str, &str); 5] = [
    (
        "o",
        "figure table sidewaystable sidewaysfigure enumerate itemize description algorithm algorithmic \
        tcolorbox threeparttable tablenotes",
    ),
    ("m", "multicols adjustbox spacing alignat"),
    ("ooom", "minipage subfigure subtable"),
    ("omom", "wrapfigure wraptable"),
    ("om", "thebibliography"),
];

pub const DRAWINGS: &str = "tikzpicture picture pgfpicture forest circuitikz tikzcd axis";
pub const FORMULAS: &str =
    "math displaymath equation align alignat flalign gather multline eqnarray";
pub const HEADINGS: &str =
    "title part chapter section subsection subsubsection paragraph subparagraph";
/// Commands whose argument is a passage of its own.
pub const ASIDES: &str = "caption subcaption footnote footnotetext marginpar thanks";
/// Commands that change only the look of their argument, or of what follows.
pub const STYLES: &str = "emph textit textsl textsc textsf textrm textup textmd textnormal text mbox hbox \
    underline uline mathrm em it itshape small footnotesize scriptsize protect relax xspace unskip ignorespaces \
    nobreak allowbreak robustify @ / - !";
/// Lines of a table that run its whole width.
pub const RULES: &str = "toprule midrule bottomrule hline Xhline specialrule hhline";

pub fn hidden_arguments(command: &str) -> Option<&'static str> {
    COMMANDS.iter().find(|(_, names)| among(names, command)).map(|(shape, _)| *shape)
}

pub fn environment_arguments(name: &str) -> &'static str {
    ENVIRONMENTS.iter().find(|(_, names)| among(names, name)).map_or("", |(shape, _)| shape)
}

/// The arguments of a table's environment that come before its columns.
pub fn tabular_arguments(name: &str) -> Option<&'static str> {
    match name {
        "tabular" | "longtable" | "xtabular" | "supertabular" | "NiceTabular" | "tblr"
        | "longtblr" => Some("o"),
        "tabular*" | "tabularx" | "tabulary" | "xltabular" => Some("mo"),
        _ => None,
    }
}

/// Whether a command prints a citation or a reference, whose numerals are LaTeX's.
pub fn is_reference(command: &str) -> bool {
    let name = command.to_ascii_lowercase();
    name != "hyperref" && name != "nocite" && (name.contains("cite") || name.ends_with("ref"))
}
