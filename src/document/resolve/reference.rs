//! What each `@name` is: a label, a work, or just somebody's handle.

use super::works::{self, nodes};
use super::{On, Resolver};
use crate::bibliography::{Cite, Part};
use crate::catalog::Refusal;
use crate::diagnostic::{Code, Diagnostic, Span, did_you_mean};
use crate::document::{Citation, Content, Filling, Link, Node, Reference, Target};
use crate::markdown::{self, LabelKind, Manner};
use crate::tex::hole::Hole;

fn text(text: &str, span: &Span) -> Node {
    Node { content: Content::Text(text.into()), span: span.clone() }
}

impl Resolver<'_> {
    /// `@name` within a sentence.
    pub(super) fn mention(&mut self, name: &str, span: &Span) -> Content {
        match self.cite(&works::one(name, Manner::InSentence, false), &mut Vec::new(), span) {
            Some(nodes) => Content::Brackets(nodes.into()),
            None => self.named(name, Manner::InSentence, span),
        }
    }

    /// Works are cited between the style's brackets; labels alone need none.
    pub(super) fn brackets(
        &mut self,
        citations: Box<[markdown::Citation]>,
        span: &Span,
    ) -> Content {
        let group =
            works::group(&citations).and_then(|group| self.cite(&group, &mut Vec::new(), span));
        let (Some(On { scope, .. }), None) = (self.on_page(span), &group) else {
            return Content::Brackets(group.unwrap_or_default().into());
        };
        let has_work = citations.iter().any(|citation| {
            citation.manner != Manner::InSentence && scope.works.by_key.contains_key(&citation.key)
        });
        let mut follows_locator = false;
        let [open, between, close] = [0, 1, 2].map(|at| &scope.works.punctuation[at][..]);
        let mut all = nodes(if has_work { open } else { &[] }, span).into_vec();
        for (index, citation) in citations.into_iter().enumerate() {
            match index {
                0 => {}
                // A comma would run a locator into the next number.
                _ if has_work && !follows_locator => all.extend(nodes(between, span)),
                _ => all.push(text("; ", span)),
            }
            follows_locator = works::is_located(&citation);
            all.extend(self.cited_with_words(citation));
        }
        all.extend(nodes(if has_work { close } else { &[] }, span));
        Content::Brackets(all.into())
    }

    fn cited_with_words(&mut self, citation: markdown::Citation) -> Vec<Node> {
        let (located, span) = (works::is_located(&citation), self.span(citation.span));
        let markdown::Citation { key, manner, before, after, .. } = citation;
        let (mut all, mut after) = (self.all(before).into_vec(), self.all(after).into_vec());
        let cited = self.cite(&works::one(&key, manner, located), &mut after, &span);
        if manner == Manner::InSentence && !after.is_empty() {
            after.insert(0, text(" [", &span));
            after.push(text("]", &span));
        }
        all.extend(
            cited.unwrap_or_else(|| vec![Node { content: self.named(&key, manner, &span), span }]),
        );
        all.into_iter().chain(after).collect()
    }

    /// A citation as the style has it, if it is of works. Takes the locator if the style has a place for it.
    fn cite(&mut self, cite: &Cite, locator: &mut Vec<Node>, span: &Span) -> Option<Vec<Node>> {
        let (works, mut all) = (&self.on?.scope.works, Vec::new());
        for part in works.citations.get(cite)? {
            match part {
                Part::Between(piece) => all.extend(nodes(std::slice::from_ref(piece), span)),
                Part::Work(key, pieces) => {
                    let (work, text) = (works.by_key.get(key)?.clone(), nodes(pieces, span));
                    all.push(Node {
                        content: Content::Citation(Citation { work, text }.into()),
                        span: span.clone(),
                    });
                }
                Part::Locator => {
                    if let Some(Node { content: Content::Text(first), .. }) = locator.first_mut() {
                        *first = first.trim_start_matches(',').trim_start().into();
                    }
                    all.append(locator);
                }
            }
        }
        // A range such as [1–3] cites a work that it does not show.
        self.cited.extend(
            cite.keys()
                .iter()
                .filter_map(|key| works.by_key.get(key))
                .map(|work| (work.order, work.clone())),
        );
        Some(all)
    }

    /// `\ref{name}`
    pub(super) fn number(&mut self, name: &str, span: &Span) -> Content {
        self.on_page(span);
        self.named(name, Manner::Number, span)
    }

    /// What goes in a place of a formula.
    pub(super) fn filling(&mut self, hole: &Hole, span: &Span) -> Filling {
        let (id, content) = match hole {
            Hole::Number(name) => (None, self.number(name, span)),
            Hole::Mention(name) => (None, self.named(name, Manner::InSentence, span)),
            Hole::Label(name, tag) => {
                let found = self.on.and_then(|on| on.scope.labels.on_page(on.index, name));
                if found.is_none() {
                    self.report(Diagnostic::new(
                        Code::UnknownReference,
                        span.clone(),
                        r"a formula here cannot have a `\label`",
                    ));
                }
                let number = found.filter(|_| tag.is_none()).map(|(_, given)| given.label.number());
                (found.map(|(id, _)| id.into()), Content::Text(number.unwrap_or_default().into()))
            }
        };
        Filling { id, node: Node { content, span: span.clone() } }
    }

    fn named(&mut self, name: &str, manner: Manner, span: &Span) -> Content {
        let handle = || Content::Text(format!("@{name}").into());
        let Some(on @ On { scope, .. }) = self.on else { return handle() };
        let short = matches!(manner, Manner::Short | Manner::Number);
        let Some((id, given)) = scope.labels.on_page(on.index, name) else {
            self.diagnostics.extend(
                on.unknown(name, manner)
                    .map(|refusal| refusal.at(Code::UnknownReference, span.clone())),
            );
            return handle();
        };
        if given.page != on.index && scope.labels.is_repeated(id) {
            let message =
                format!("several pages have the label `{name}`, so this reference is ambiguous");
            self.report(
                Diagnostic::new(Code::InvalidLabel, span.clone(), message)
                    .hint("give the equation that you mean a different label"),
            );
            return handle();
        }
        let (target, label) = (Target::Page(given.page, Some(id.into())), given.label);
        match &given.tag {
            Some(tag) => {
                let words =
                    if short { tag.clone() } else { format!("{}\u{a0}{tag}", label.kind.name) };
                let link = Link { target, title: String::new(), text: [text(&words, span)].into() };
                Content::Brackets(
                    [Node { content: Content::Link(link.into()), span: span.clone() }].into(),
                )
            }
            None => Content::Reference(
                Reference { target, label, short, heading: scope.headings.get(id).cloned() }.into(),
            ),
        }
    }
}

impl On<'_> {
    /// Outside brackets, a name that is nothing like a label or a key is somebody's handle.
    fn unknown(&self, name: &str, manner: Manner) -> Option<Refusal> {
        let labels = self.scope.labels;
        if LabelKind::of(name).is_some() || manner == Manner::Number {
            let way = if manner == Manner::Number { r"\label{" } else { "{#" };
            let hint =
                labels.suggest(name).unwrap_or(format!("label something with `{way}{name}}}`"));
            return Some(Refusal::input(format!("no page has the label `{name}`")).hint(hint));
        }
        // Where the file of works could not be read, no citation can be judged.
        let works = self.scope.project.bibliography.as_ref()?;
        let keys = works.near(name);
        let has_year = name.as_bytes().windows(2).any(|two| two.iter().all(u8::is_ascii_digit));
        let (message, hint) = match (did_you_mean(name, labels.near(name).chain(keys)), LabelKind::meant_by(name)) {
            (None, Some(kind)) => (
                format!("`{name}` is not a label"),
                format!("start it with `{}-`, here and where it is given", kind.prefix),
            ),
            (None, _) if manner == Manner::InSentence && (works.is_empty() || !has_year) => return None,
            (None, _) => (
                format!("there is no work with the key `{name}`"),
                r"add it to references.bib, or to a file that `bibliography` names in the settings. For a plain @, write `\@`".into(),
            ),
            (Some(near), _) => (
                format!("`{name}` is neither a label nor the key of a work"),
                format!(r"{near} For a plain @, write `\@`"),
            ),
        };
        Some(Refusal::input(message).hint(hint))
    }
}
