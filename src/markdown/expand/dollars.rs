//! TeX between dollar signs, in a site whose settings turn on no formulas.

use super::{Expander, Spliced};
use crate::diagnostic::{Code, Diagnostic};
use crate::markdown::delimiters::looks_like_tex;
use crate::markdown::{Dialect, Tool, mask};

impl Expander<'_> {
    /// Warns of the first on a page, since a script that we cannot see may have set it.
    pub(super) fn name_unset_formula(&mut self, spliced: &Spliced) {
        let (text, start) = (spliced.text(), self.page.start);
        if !self.dialect.plain_dollars || !text[start..].contains('$') {
            return;
        }
        let formulas = mask::mask(text, start, &Dialect::default(), &mut Vec::new()).formulas;
        let mut typed = formulas.into_iter().map(|range| (&text[range.clone()], range));
        if let Some((_, range)) = typed.find(|(tex, _)| tex.starts_with('$') && looks_like_tex(tex))
        {
            let hint = match self.dialect.tool {
                Tool::MdBook => "for formulas, add `[preprocessor.katex]` to book.toml",
                _ => "for formulas, add `pymdownx.arithmatex` to `markdown_extensions`",
            };
            let message = "the site's settings turn on no formulas, so dollar signs are text";
            self.diagnostics.push(
                Diagnostic::new(Code::InvalidFormula, spliced.span(range), message)
                    .hint(hint)
                    .warning(),
            );
        }
    }
}
