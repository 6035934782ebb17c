//! A citation style, in the Citation Style Language: one of the two built in, or the project's own.

use std::sync::Arc;

use hayagriva::citationberg::{IndependentStyle, Locale, LocaleCode, StyleClass};

use crate::diagnostic::{Code, Diagnostic, Source};

const HEAD: &str = include_str!("styles/common.xml");
/// The first is the default.
const BUILT_IN: [(&str, &str); 2] = [
    ("author-date", include_str!("styles/author-date.xml")),
    ("numeric", include_str!("styles/numeric.xml")),
];

pub enum Style {
    /// By its index. It is read only if something is cited.
    BuiltIn(usize),
    /// With the language of the site.
    Own(Box<IndependentStyle>, String),
}

impl Style {
    pub fn named(name: &str) -> Option<Self> {
        BUILT_IN.iter().position(|(known, _)| *known == name).map(Self::BuiltIn)
    }

    pub fn read(source: &Arc<Source>, language: &str) -> Result<Self, Diagnostic> {
        let wrong = |cause: &str| {
            Diagnostic::in_file(
                Code::InvalidBibliography,
                &source.name,
                format!("bad citation style: {cause}"),
            )
        };
        if source.text.contains("independent-parent") {
            return Err(wrong("it is a dependent style")
                .hint("use the style that its `independent-parent` links to"));
        }
        let style = IndependentStyle::from_xml(&source.text)
            .map_err(|error| wrong(&error.source.to_string()))?;
        if style.settings.class == StyleClass::Note || style.bibliography.is_none() {
            return Err(wrong("it cites in footnotes, or has no list of references")
                .hint("choose a style that cites in the text"));
        }
        if !macros_are_sound(&source.text) {
            return Err(wrong("a macro is missing, or uses itself"));
        }
        Ok(Self::Own(style.into(), language.into()))
    }

    /// The style, the words of every language that it may need, and the language to use.
    pub(super) fn load(&self) -> (IndependentStyle, Vec<Locale>, Option<LocaleCode>) {
        match self {
            Self::BuiltIn(index) => {
                let xml = HEAD.replace("<!-- layouts -->", BUILT_IN[*index].1);
                (
                    IndependentStyle::from_xml(&xml).expect("the built-in styles are valid"),
                    Vec::new(),
                    None,
                )
            }
            Self::Own(style, language) => {
                let language = style.default_locale.is_none().then(|| LocaleCode(language.clone()));
                ((**style).clone(), hayagriva::archive::locales(), language)
            }
        }
    }
}

/// Whether each macro that is used is defined, and none uses itself. hayagriva would follow such a
/// one until the stack runs out.
fn macros_are_sound(xml: &str) -> bool {
    fn named<'a>(text: &'a str, attribute: &str) -> Vec<&'a str> {
        let quoted = |rest: &'a str| rest.split(['"', '\'']).nth(1);
        text.split(attribute).skip(1).filter_map(quoted).collect()
    }
    let parts = xml.split("<!--").enumerate();
    let xml: &String = &parts
        .filter_map(|(at, part)| if at == 0 { Some(part) } else { Some(part.split_once("-->")?.1) })
        .collect();
    let bodies = xml.split("<macro").skip(1).filter_map(|rest| rest.split("</macro").next());
    let mut open: Vec<_> = bodies
        .filter_map(|body| Some((*named(body, "name=").first()?, named(body, " macro="))))
        .collect();
    let mut ended = std::collections::BTreeSet::new();
    while let Some(at) =
        open.iter().position(|(_, used)| used.iter().all(|name| ended.contains(name)))
    {
        ended.insert(open.swap_remove(at).0);
    }
    open.is_empty() && named(xml, " macro=").iter().all(|name| ended.contains(name))
}
