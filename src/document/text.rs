//! Nodes as plain text, for titles, the search index and exported cells.

use super::{Content, Link, Medium, Node, Role, Target};

/// The words of some nodes on a screen, with `$K_8$` as `K8`. A space parts one block from the next.
pub fn plain_text(nodes: &[Node]) -> String {
    plain_text_for(Medium::Screen, nodes)
}

pub fn plain_text_for(medium: Medium, nodes: &[Node]) -> String {
    let mut text = String::new();
    push_words(medium, nodes, &mut text);
    text
}

fn push_words(medium: Medium, nodes: &[Node], text: &mut String) {
    // Within a line, the code between these tags is parsed as if it were words.
    let mut is_code = false;
    for node in nodes.iter().filter(|node| node.is_for(medium)) {
        if let Content::Html(html) = &node.content {
            let tag = html.raw.html.split([' ', '\n', '>']).next().unwrap_or_default();
            let opens =
                ["<style", "<script"].iter().any(|opening| opening.eq_ignore_ascii_case(tag));
            is_code = opens && !html.raw.html.contains("</");
        }
        match &node.content {
            _ if is_code => {}
            Content::Text(words) | Content::Code(words) => *text += words,
            Content::Math(math) => *text += &math.formula.plain_text(),
            Content::CodeBlock(block) => text.extend([" ", &block.text]),
            Content::Html(html) => *text += &html.raw.text,
            Content::Claim(claim) if claim.role == Role::Value => {
                *text += &claim.quote().fact.value.grouped(",")
            }
            Content::Reference(reference) => match &reference.heading {
                Some(heading) => push_words(medium, heading, text),
                None if reference.short => *text += &reference.label.short(" "),
                None => *text += &reference.label.name(" "),
            },
            Content::Break => text.push(' '),
            _ => node.parts(|part| {
                text.extend(node.is_block().then_some(' '));
                push_words(medium, part, text);
            }),
        }
    }
}

impl Link {
    /// The address of the file that it leads to, if it has words and they do not name that file.
    pub fn unnamed_file(&self) -> Option<&str> {
        let Target::File(file, _) = &self.target else { return None };
        let is_image = |node: &Node| matches!(node.content, Content::Image(_));
        let is_named = plain_text_for(Medium::Paper, &self.text).contains(file.rsplit('/').next()?);
        (!is_named && !self.text.iter().all(is_image)).then_some(file)
    }
}

/// A part of a line.
pub enum Stretch<'a> {
    Words(String),
    /// As TeX.
    Formula(&'a str),
}

/// A typed cell on paper as words and formulas, without the space round it.
pub fn stretches(cell: &[Node]) -> Vec<Stretch<'_>> {
    let mut all = Vec::new();
    push_stretches(cell, &mut all);
    if let Some(Stretch::Words(first)) = all.first_mut() {
        *first = first.trim_start().into();
    }
    if let Some(Stretch::Words(last)) = all.last_mut() {
        *last = last.trim_end().into();
    }
    all
}

fn push_stretches<'a>(nodes: &'a [Node], all: &mut Vec<Stretch<'a>>) {
    for node in nodes.iter().filter(|node| node.is_for(Medium::Paper)) {
        let mut words = String::new();
        match &node.content {
            Content::Math(math) => all.push(Stretch::Formula(&math.formula.tex)),
            Content::Claim(claim) if claim.role == Role::Value => {
                words = claim.quote().fact.value.to_string()
            }
            _ => {
                let mut is_leaf = true;
                node.parts(|part| {
                    is_leaf = false;
                    push_stretches(part, all);
                });
                words.extend(is_leaf.then(|| plain_text(std::slice::from_ref(node))));
            }
        }
        match all.last_mut() {
            Some(Stretch::Words(last)) => *last += &words,
            _ => all.push(Stretch::Words(words)),
        }
    }
}
