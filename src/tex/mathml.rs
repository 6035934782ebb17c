//! TeX to MathML, at build time: macros are expanded, `normal` normalizes, `lower` writes what the
//! converter lacks, and the converter sets the rest.

use std::borrow::Cow;
use std::sync::LazyLock;

use rustc_hash::FxHashSet;
use unicode_normalization::UnicodeNormalization;

use super::converter::{self, converted};
use super::directive::{COMMANDS, Template};
use super::hole::{self, Hole};
use super::lower::Lowering;
use super::macros::Macros;
use super::normal::{Normal, normal};
use super::tokens::tokens;
use super::{definitions, patches, tables, tree};
use crate::diagnostic::{Code, Diagnostic, Offsets};

/// Enough for the converter to recurse once for each byte of the longest formula.
const STACK: usize = 256 << 20;

/// Runs `work`, and the parallel jobs that it starts, on threads that can convert any formula.
pub fn with_deep_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let pool = rayon::ThreadPoolBuilder::new().stack_size(STACK).build();
    pool.expect("threads can be started").install(work)
}

#[derive(Debug, Clone)]
pub struct Formula {
    /// With every macro expanded, in the normal form.
    pub tex: String,
    pub display: bool,
    pub mathml: String,
    pub holes: Vec<Hole>,
}

impl Formula {
    /// The symbols alone, in ordinary letters: `K8` for `K_8`.
    pub fn plain_text(&self) -> String {
        let texts = self.mathml.split('<').filter_map(|piece| Some(piece.split_once('>')?.1));
        let invisible = |c: &char| {
            matches!(c, '\u{2061}'..='\u{2064}' | '\u{fe00}'..='\u{fe0f}')
                || hole::index(*c).is_some()
        };
        let text: String = texts.flat_map(str::chars).filter(|c| !invisible(c)).nfkc().collect();
        without_entities(&text)
    }
}

/// The text with `<`, `>` and `&` in place of their entities.
pub fn without_entities(text: &str) -> String {
    text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
}

/// Converts formulas, with a project's macros.
#[derive(Clone)]
pub struct Typesetter {
    macros: Macros,
}

static MISSING: LazyLock<Macros> = LazyLock::new(|| patches::MISSING.iter().copied().collect());
static SYNONYMS: LazyLock<Macros> = LazyLock::new(|| patches::SYNONYMS.iter().copied().collect());

/// The commonest commands. A formula that has no other goes straight to the converter.
static COMMON: LazyLock<FxHashSet<&str>> = LazyLock::new(|| {
    let others = "frac sqrt binom mathbb mathbf mathcal mathrm mathsf bar hat overline log sin cos pmod { } , ; |";
    let symbols = tables::SYMBOLS.iter().map(|(name, _)| *name).filter(|name| *name != "dots");
    symbols.chain(others.split(' ')).collect()
});

impl Typesetter {
    pub fn new(macros: Macros) -> Self {
        Self { macros }
    }

    /// The typesetter that has no project's macros.
    pub fn plain() -> &'static Self {
        static PLAIN: LazyLock<Typesetter> = LazyLock::new(|| Typesetter::new(Macros::default()));
        &PLAIN
    }

    /// Why a definition could not be used. It may be a piece of a formula, such as `\left(`.
    pub fn check_macro(&self, definition: &str) -> Result<(), String> {
        let expanded = self.macros.expand(definition)?;
        let expanded = SYNONYMS.expand(&expanded)?;
        let is_unknown = |command: &&str| {
            let fails = |arguments: &&str| {
                Self::plain().convert(&format!("{command}{arguments}"), true).is_err()
            };
            converter::lacks(command)
                && ["{a}{a}{a}", "{1pt}{1pt}", "{red}{red}{a}"].iter().all(fails)
        };
        let is_command = |token: &&str| token.starts_with('\\') && !COMMANDS.contains(token);
        let items = tree::parse(&expanded).unwrap_or_default();
        let unknown = tree::commands(&items).into_iter().filter(is_command).find(is_unknown);
        unknown.map_or(Ok(()), |command| Err(format!("there is no command `{command}`")))
    }

    /// Takes in the definitions that a formula makes, and gives the rest of it.
    pub fn learn<'a>(this: &mut Cow<Self>, typed: &'a str) -> Result<Cow<'a, str>, String> {
        match definitions::may_define(typed) {
            true => this.to_mut().macros.learn(typed).map(Cow::Owned),
            false => Ok(typed.into()),
        }
    }

    /// The directives of a formula, also those that its macros make. A macro named as one of
    /// their commands takes that one's place.
    pub fn template(&self, typed: &str) -> Result<Option<Template>, String> {
        if !COMMANDS.iter().any(|command| typed.contains(command) || self.macros.mention(command)) {
            return Ok(None);
        }
        Template::read(&self.macros.expand(typed)?)
    }

    /// The formula with the project's macros expanded, and its MathML; or an error whose span is
    /// within `typed`.
    pub fn convert(&self, typed: &str, display: bool) -> Result<Formula, Diagnostic<Offsets>> {
        let wrong = |cause: String| {
            // A message names what is wrong between quotes, and that is often still in the source.
            let named = cause.split(['`', '"']).nth(1).filter(|name| name.len() > 1);
            let span = named.and_then(|name| tokens(typed).find(|token| *token == name));
            let span =
                span.map(|token| (token.as_ptr().addr() - typed.as_ptr().addr(), token.len()));
            Diagnostic::new(Code::InvalidFormula, span.map_or(0..typed.len(), |(at, length)| at..at + length), format!("bad formula: {cause}")).hint(
                r"formulas are LaTeX with amsmath; define a missing command with `\newcommand`, or under [macros] in site.toml",
            )
        };
        let expanded = self.macros.expand(typed).map_err(wrong)?;
        let is_common =
            |token: &str| token.strip_prefix('\\').is_none_or(|name| COMMON.contains(name));
        let has_star = expanded
            .match_indices('*')
            .any(|(at, _)| expanded[..at].ends_with(char::is_alphabetic));
        if expanded.matches('{').count() <= tree::DEEPEST
            && !has_star
            && tokens(&expanded).all(is_common)
        {
            let mathml = converted(&expanded, display).map_err(|error| {
                let diagnostic = wrong(error.error_message());
                if expanded == typed { diagnostic.at(error.0.clone()) } else { diagnostic }
            })?;
            return Ok(Formula {
                tex: expanded.trim().into(),
                display,
                mathml: patches::mathml(mathml),
                holes: Vec::new(),
            });
        }
        let set = || {
            let Normal { tex, holes } = normal(&SYNONYMS.expand(&expanded)?, display)?;
            let mut lowering = Lowering::new(display);
            let lowered = lowering.items(&tree::parse(&MISSING.expand(&tex)?)?)?;
            let mathml = converted(&lowered, display).map_err(|error| error.error_message())?;
            Ok(Formula { tex, display, mathml: lowering.restored(patches::mathml(mathml)), holes })
        };
        set().map_err(wrong)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn text_keeps_its_lines() {
        let set =
            super::Typesetter::plain().convert(r"\text{\underline{a}\sout{b}5\degree}", false);
        let mathml = set.unwrap().mathml;
        assert!(
            ["<u>a</u>", "<s>b</s>", ">5°<"].iter().all(|part| mathml.contains(part)),
            "{mathml}"
        );
    }
}
