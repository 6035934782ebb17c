//! The name of each kind of diagnostic. `docs/errors.md` explains them, and a test compares the two.

macro_rules! codes {
    ($($variant:ident $name:literal,)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Code { $($variant,)* }

        impl Code {
            #[cfg(test)]
            const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }
        }
    };
}

codes! {
    FalseClaim "false-claim",
    InvalidClaim "invalid-claim",
    FalseErratum "false-erratum",
    UncheckedNumber "unchecked-number",
    FalseArithmetic "false-arithmetic",
    FalseBest "false-best",
    InvalidTie "invalid-tie",
    InvalidManuscript "invalid-manuscript",
    MissingInput "missing-input",
    StaleExport "stale-export",
    InvalidQuery "invalid-query",
    FailedResult "failed-result",
    InvalidData "invalid-data",
    InvalidSql "invalid-sql",
    StaleRecord "stale-record",
    InvalidMarkup "invalid-markup",
    InvalidFormula "invalid-formula",
    InvalidInclude "invalid-include",
    InvalidLabel "invalid-label",
    UnknownReference "unknown-reference",
    BrokenLink "broken-link",
    InvalidBibliography "invalid-bibliography",
    InvalidSetting "invalid-setting",
    InvalidNavigation "invalid-navigation",
    InvalidAddress "invalid-address",
    InvalidTemplate "invalid-template",
    Unsupported "unsupported",
    Printing "printing",
    UnreadableFile "unreadable-file",
    InvalidInput "invalid-input",
    Usage "usage",
}

impl Code {
    /// Whether an error of this kind leaves a value uncomputed.
    pub fn hides_values(self) -> bool {
        use Code::*;
        let of_queries = matches!(self, InvalidQuery | FailedResult | InvalidData | InvalidSql);
        of_queries || matches!(self, InvalidTie | InvalidManuscript)
    }

    /// Whether an error of this kind can be told only from the whole site.
    pub fn needs_site(self) -> bool {
        use Code::*;
        matches!(
            self,
            BrokenLink | UnknownReference | InvalidNavigation | InvalidAddress | Unsupported
        )
    }

    /// Whether an error of this kind may keep typed tables or their ties from being read.
    pub fn hides_tables(self) -> bool {
        use Code::*;
        matches!(
            self,
            InvalidManuscript | MissingInput | InvalidTie | UnreadableFile | InvalidSetting
        )
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    #[test]
    fn the_manual_explains_every_code_and_no_other() {
        let lines = include_str!("../../docs/errors.md").lines();
        let explained = lines.filter_map(|line| line.strip_prefix("| `")?.split('`').next());
        let codes = super::Code::ALL.iter().map(|code| code.name());
        assert_eq!(explained.sorted().collect_vec(), codes.sorted().collect_vec());
    }
}
