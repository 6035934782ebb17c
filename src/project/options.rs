//! The settings for addresses, styles and what is published. A layout fills them in from another tool's
//! settings, and ours then add to the lists and replace the rest.

use crate::diagnostic::{Code, Diagnostic, Span};
use crate::files::Patterns;
use crate::files::address::is_web;
use crate::files::setting::{Setting, Value};

#[derive(Debug, Clone, Default)]
pub struct Options {
    /// Where the site is published, unless the command says.
    pub url: Option<Placed>,
    /// Whether `a/b.md` is published as `a/b/`.
    pub folder_addresses: bool,
    /// Each is a URL, or a path from the folder of pages.
    pub logo: Option<Placed>,
    pub icon: Option<Placed>,
    pub css: Vec<Placed>,
    pub scripts: Vec<Placed>,
    pub repository: Option<String>,
    /// A URL in which `{path}` stands for a page's path from the folder of pages.
    pub edit: Option<String>,
    /// HTML.
    pub footer: Option<String>,
    /// [`Patterns`] of what is never published.
    pub exclude: Vec<String>,
    /// What another tool's settings exclude.
    pub excluded_by_tool: Patterns,
    /// Patterns of what is published whole, though it would be held back.
    pub publish: Vec<String>,
    /// The starts of paths, from the site's root, that links may name though the site lacks them.
    pub allow_links: Vec<String>,
    /// Each old address, and a link from the folder of pages to where it has moved.
    pub redirects: Vec<(String, Placed)>,
}

/// A text, and where it was set.
#[derive(Debug, Clone)]
pub struct Placed {
    pub text: String,
    pub span: Span,
}

impl Placed {
    pub fn of(setting: &Setting) -> Option<Self> {
        let text = setting.text("").filter(|text| !text.is_empty())?;
        Some(Self { text: text.into(), span: setting.span.clone() })
    }

    pub fn at(settings: &Setting, path: &str) -> Option<Self> {
        Self::of(settings.get(path)?)
    }

    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(Code::InvalidSetting, self.span.clone(), message)
    }
}

impl Options {
    /// All that is never published.
    pub fn excluded(&self) -> Patterns {
        let mut all = Patterns::new(&self.exclude);
        all.add(self.excluded_by_tool.clone());
        all
    }

    /// Reads one of our settings. A key that is not an option is ignored.
    pub(super) fn set(&mut self, key: &str, setting: &Setting) -> Result<(), Diagnostic> {
        let wrong = |expected: &str| setting.error(format!("`{key}` must be {expected}"));
        let text = || Placed::of(setting).ok_or_else(|| wrong("text"));
        let texts = || {
            let texts = setting.list("").iter().map(Placed::of).collect::<Option<Vec<_>>>();
            texts.ok_or_else(|| wrong("a list of texts"))
        };
        let url = || {
            let url = text()?.text;
            is_web(&url).then_some(url).ok_or_else(|| wrong("a URL that starts with https://"))
        };
        match key {
            "url" => self.url = Some(text()?),
            "addresses" => match setting.text("") {
                Some(word @ ("files" | "folders")) => self.folder_addresses = word == "folders",
                _ => return Err(wrong("\"files\" or \"folders\"")),
            },
            "logo" => self.logo = Some(text()?),
            "icon" => self.icon = Some(text()?),
            "css" => self.css.extend(texts()?),
            "scripts" => self.scripts.extend(texts()?),
            "repository" => self.repository = Some(url()?),
            "edit" if !url()?.contains("{path}") => return Err(wrong("a URL with `{path}` in it")),
            "edit" => self.edit = Some(url()?),
            "footer" => self.footer = Some(text()?.text),
            // To go on without an exclusion would publish what it names.
            "exclude" | "publish" => {
                let patterns = if key == "exclude" { &mut self.exclude } else { &mut self.publish };
                for pattern in texts().map_err(Diagnostic::fatal)? {
                    Patterns::check(&pattern.text).map_err(|why| pattern.error(why).fatal())?;
                    patterns.push(pattern.text);
                }
            }
            "allow_links" => self.allow_links.extend(texts()?.into_iter().map(|path| path.text)),
            "redirects" => {
                let expected = "a table of lines such as `\"old.html\" = \"new.md\"`";
                let Value::Table(table) = &setting.value else { return Err(wrong(expected)) };
                for (old, new) in table {
                    let wrong = || new.error(format!("`{key}` must be {expected}"));
                    self.redirects.push((old.clone(), Placed::of(new).ok_or_else(wrong)?));
                }
            }
            _ => {}
        }
        Ok(())
    }
}
