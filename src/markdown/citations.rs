//! Makes one node of `[see *also* @key, Theorem $3$; @other]`, and of `@key [page 3]`.

use std::ops::Range;

use super::{Attributes, Citation, Kind, LabelKind, Manner, Node, Tag, plain_text};

/// The most nodes between the brackets.
const MOST: usize = 200;

pub fn gather(nodes: Vec<Node>, source: &str, any_prefix: bool) -> Vec<Node> {
    if !nodes.iter().any(|node| matches!(node.kind, Kind::Reference(_))) {
        return nodes;
    }
    let (mut out, mut last_name) = (Vec::with_capacity(nodes.len()), None);
    for node in nodes {
        if matches!(node.kind, Kind::Reference(_)) {
            last_name = Some(out.len());
        }
        let halves = last_name.and_then(|_| split(&node, source, ']', str::find));
        let found = halves.and_then(|[last, rest]| {
            let (start, lead, inside) = opening(&out, last, source)?;
            let span = lead.span.end..rest.span.start;
            // Before attributes the brackets make a span, which may be meant to hide its words.
            if source[span.end..].starts_with('{')
                && Attributes::leading(&source[span.end..]).is_some()
            {
                return None;
            }
            if last_name.is_some_and(|name| name > start) {
                return Some((
                    start,
                    vec![
                        lead,
                        Node { kind: Kind::Citations(citations(inside, any_prefix)?), span },
                        rest,
                    ],
                ));
            }
            let name = &out[last_name.filter(|name| name + 1 == start)?];
            let (Kind::Reference(key), Kind::Text(gap)) = (&name.kind, &lead.kind) else {
                return None;
            };
            let (key, manner, before) = (key.to_string(), Manner::InSentence, Vec::new());
            let citation = Citation { key, manner, before, after: inside, span: name.span.clone() };
            let node =
                Node { kind: Kind::Citations([citation].into()), span: name.span.start..span.end };
            // Before `(`, `{` or `[` the brackets are the text of something else.
            let is_locator =
                matches!(&**gap, " " | "\n") && !source[span.end..].starts_with(['(', '{', '[']);
            is_locator.then(|| (start - 1, vec![node, rest]))
        });
        match found {
            Some((start, nodes)) => {
                out.truncate(start);
                out.extend(nodes.into_iter().filter(|node| !is_empty(node)));
                last_name = None;
            }
            None => out.push(node),
        }
        last_name = last_name.filter(|name| out.len() - name < MOST);
    }
    out
}

fn is_empty(node: &Node) -> bool {
    matches!(&node.kind, Kind::Text(text) if text.is_empty())
}

/// A text before and after a sign, unless that is escaped.
fn split(
    node: &Node,
    source: &str,
    sign: char,
    find: fn(&str, char) -> Option<usize>,
) -> Option<[Node; 2]> {
    let Kind::Text(text) = &node.kind else { return None };
    let (at, place) =
        (find(text, sign)?, node.span.start + find(source.get(node.span.clone())?, sign)?);
    let part = |text: &str, span: Range<usize>| Node { kind: Kind::Text(text.into()), span };
    let halves = [
        part(&text[..at], node.span.start..place),
        part(&text[at + 1..], place + 1..node.span.end),
    ];
    (!source[..place].ends_with('\\')).then_some(halves)
}

/// Looks back from a closing bracket: the index of the text that has the opening one, what stands
/// before it there, and all that is between the two.
fn opening(earlier: &[Node], last: Node, source: &str) -> Option<(usize, Node, Vec<Node>)> {
    let (mut inside, mut depth) = (Vec::new(), 0usize);
    for (back, node) in std::iter::once(&last).chain(earlier.iter().rev().take(MOST)).enumerate() {
        match &node.kind {
            Kind::Text(text) if text.rfind('[') > text.rfind(']') && depth == 0 => {
                let [lead, first] = split(node, source, '[', str::rfind)?;
                inside.push(first);
                inside.reverse();
                return Some((earlier.len() - back, lead, inside));
            }
            Kind::Text(text) if !text.contains(['[', ']']) => {}
            Kind::Formula(math) if math.template.is_none() && !math.formula.display => {}
            Kind::Code(_) | Kind::Reference(_) => {}
            Kind::Close => depth += 1,
            Kind::Open(Tag::Emphasis | Tag::Strong) => depth = depth.checked_sub(1)?,
            _ => return None,
        }
        inside.push(node.clone());
    }
    None
}

/// Splits what is between the brackets at the last `;` before each name.
fn citations(inside: Vec<Node>, any_prefix: bool) -> Option<Box<[Citation]>> {
    let (mut all, mut words, mut depth): (Vec<Citation>, Vec<Node>, _) =
        (Vec::new(), Vec::new(), 0);
    let mut parting = None;
    for node in inside {
        match &node.kind {
            Kind::Reference(key) if depth == 0 && (all.is_empty() || parting.is_some()) => {
                if let (Some(previous), Some(at)) = (all.last_mut(), parting.take()) {
                    previous.after = words.drain(..=at).collect();
                    let Node { kind: Kind::Text(text), span } = previous.after.last_mut()? else {
                        return None;
                    };
                    let (before, next) = text.rsplit_once(';')?;
                    words.insert(0, Node { kind: Kind::Text(next.into()), span: span.clone() });
                    *text = before.into();
                }
                let (key, before) = (key.to_string(), std::mem::take(&mut words));
                all.push(Citation {
                    before,
                    key,
                    after: Vec::new(),
                    manner: Manner::InBrackets,
                    span: node.span,
                });
                continue;
            }
            Kind::Text(text) if depth == 0 && text.contains(';') => parting = Some(words.len()),
            Kind::Open(_) => depth += 1,
            Kind::Close => depth -= 1,
            _ => {}
        }
        words.push(node);
    }
    all.last_mut()?.after = words;
    all.iter_mut().for_each(|citation| citation.tidy(any_prefix));
    Some(all.into())
}

impl Citation {
    fn tidy(&mut self, any_prefix: bool) {
        let edit = |node: Option<&mut Node>, cut: fn(&str) -> &str| match node
            .map(|node| &mut node.kind)
        {
            Some(Kind::Text(text)) => std::mem::replace(text, cut(text).into()) != *text,
            _ => false,
        };
        edit(self.before.first_mut(), str::trim_start);
        edit(self.after.last_mut(), str::trim_end);
        let has_minus = edit(self.before.last_mut(), |text| text.trim_end_matches('-'));
        self.before.retain(|node| !is_empty(node));
        self.after.retain(|node| !is_empty(node));

        // `[Theorem @thm-a]` brings its own word for the kind. In Quarto, any word is taken for that.
        let names_kind = |kind: LabelKind| {
            let words = plain_text(&self.before).to_lowercase();
            words.split_whitespace().last().is_some_and(|word| {
                let word = word.trim_end_matches('.').trim_end_matches('s');
                any_prefix
                    || word == kind.prefix
                    || (word.len() > 2 && kind.name.to_lowercase().starts_with(word))
            })
        };
        if has_minus || LabelKind::of(&self.key).is_some_and(names_kind) {
            self.manner = Manner::Short;
        }
    }
}
