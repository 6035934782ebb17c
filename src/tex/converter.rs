//! The converter that sets plain TeX as MathML.

use std::sync::LazyLock;

use math_core::{LatexError, LatexToMathML, MathCoreConfig, MathDisplay};

static CONVERTER: LazyLock<LatexToMathML> = LazyLock::new(|| {
    LatexToMathML::new(MathCoreConfig::default())
        .unwrap_or_else(|_| unreachable!("it has no macros"))
});

pub(super) fn converted(tex: &str, display: bool) -> Result<String, Box<LatexError>> {
    let mode = if display { MathDisplay::Block } else { MathDisplay::Inline };
    CONVERTER.convert_with_local_state(tex, mode).map(|converted| converted.mathml)
}

/// Whether the converter has no such command. It does not export the kinds of its errors, so the
/// label is compared with that of a command that is certainly unknown.
pub(super) fn lacks(command: &str) -> bool {
    let label = |tex| converted(tex, false).err().map(|error| error.label());
    label(command) == label(r"\nosuchcommand")
}
