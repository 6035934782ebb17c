//! A scene as SVG: a file of its own, or an element of a page.

use svg::Node;
use svg::node::Blob;
use svg::node::element::Element;

use super::dots::{pen, touches};
use super::elements::{escape, is_alike, shape, sharing, texts};
use super::geometry::rounded;
use super::outline::Glyphs;
use super::print::Print;
use super::style::Palette;
use super::{Group, Ink, Item, Path, Point, Scene, Style, fonts, frames};

/// The width at which an elastic figure is drawn for a phone, which shows it at about 330.
const NARROW: f64 = 340.0;

/// Gives the address of a result's page, if it has one.
type Links<'a> = &'a dyn Fn(&super::Link) -> Option<String>;

impl Print<'_> {
    /// A file that shows the still figure on white, and the same whatever fonts its viewer has.
    pub fn svg(&self) -> String {
        let scene = &self.scene;
        let glyphs = Glyphs::default();
        let writer = Writer {
            poster: scene.poster,
            palette: self.palette,
            page: None,
            lettering: Lettering::Both(&glyphs),
        };
        let mut root = scene.root();
        if self.look.width.is_some() {
            let millimetres = |length| format!("{}mm", rounded(length * self.scale * 25.4 / 72.0));
            root.assign("width", millimetres(scene.width));
            root.assign("height", millimetres(scene.height));
        }
        root.assign("xmlns", "http://www.w3.org/2000/svg");
        root.assign("xmlns:xlink", "http://www.w3.org/1999/xlink");
        root.assign("font-family", format!("'{}', 'Times New Roman', serif", fonts::FAMILY));
        root.append(Blob::new(format!("<title>{}</title>", escape(&scene.description))));
        let paper = Path::new().rect((0.0, 0.0), scene.width, scene.height);
        writer.append(&mut root, &[Item::Path(paper, Style::fill(Ink::Paper))]);
        writer.append(&mut root, &scene.items);
        root.append(Blob::new(glyphs.definitions()));
        format!("{root}\n")
    }

    /// The still figure at its natural size, with no background and no need of a font.
    pub(super) fn outlined_svg(&self) -> String {
        let (poster, palette) = (self.scene.poster, self.palette);
        let mut root = self.scene.root();
        root.assign("xmlns", "http://www.w3.org/2000/svg");
        Writer { poster, palette, page: None, lettering: Lettering::Outlines }
            .append(&mut root, &self.scene.items);
        root.to_string()
    }
}

impl Scene {
    /// An element for a page. It has no ids, so a page may show it twice, and each colour has a
    /// class (`f-NAME` for a fill, `s-NAME` for a stroke) by which the theme recolours it.
    ///
    /// An elastic figure is followed by a narrow one, which stays hidden unless the theme shows it.
    pub fn to_inline_svg(&self, links: Links) -> String {
        let packed = |element: Element| element.to_string().replace('\n', "");
        let Some(narrow) = self.at_width(NARROW) else {
            return packed(self.inline("scene", links));
        };
        let mut narrow = narrow.inline("scene narrow", links);
        narrow.assign("style", "display:none");
        packed(self.inline("scene wide", links)) + &packed(narrow)
    }

    fn inline(&self, class: &str, links: Links) -> Element {
        let mut root = self.root();
        root.assign("class", class);
        root.assign("role", if self.links().is_empty() { "img" } else { "group" });
        root.assign("aria-label", self.description.replace(char::is_control, " "));
        let writer = Writer {
            poster: self.poster,
            palette: Palette::Colour,
            page: Some(links),
            lettering: Lettering::Text,
        };
        writer.append(&mut root, &self.items);
        root
    }

    fn root(&self) -> Element {
        let (width, height) = (rounded(self.width), rounded(self.height));
        let mut root = Element::new("svg");
        root.assign("viewBox", format!("0 0 {width} {height}"));
        root.assign("width", width);
        root.assign("height", height);
        root.assign("fill", "none");
        root.assign("stroke-linecap", "round");
        root.assign("stroke-linejoin", "round");
        root.assign("text-anchor", "middle");
        root
    }
}

struct Writer<'a> {
    poster: usize,
    palette: Palette,
    page: Option<Links<'a>>,
    lettering: Lettering<'a>,
}

/// How labels are written.
#[derive(Clone, Copy)]
enum Lettering<'a> {
    Text,
    Outlines,
    /// Outlines to see, under unpainted text for a search to find.
    Both(&'a Glyphs),
}

impl Writer<'_> {
    fn append(&self, parent: &mut Element, items: &[Item]) {
        let frames = self.page.and_then(|_| frames::relabelled(items, self.poster));
        let mut at = 0;
        for run in items.chunk_by(is_alike) {
            match &run[0] {
                // In a file they stay circles, for whoever edits it.
                first
                    if self.page.is_some()
                        && run.len() > 1
                        && let Some(style) = pen(first) =>
                {
                    let dots = touches(run.iter().map(|item| (Point::default(), item)), 0.0);
                    self.append(parent, &[Item::Path(dots, style)]);
                }
                Item::Path(_, style) | Item::Circle(_, _, style) => {
                    let shapes = run.iter().filter_map(shape).collect();
                    sharing(parent, shapes, |element| self.paint(element, style));
                }
                Item::Label(..) => self.labels(parent, run),
                Item::Group(group, _) if self.page.is_none() && !group.is_shown_at(self.poster) => {
                }
                Item::Group(group, items) => {
                    let mut element = self.group(group);
                    if frames.as_ref().is_some_and(|(model, _)| *model == at) {
                        element.assign("data-model", "");
                    }
                    match frames.as_ref().and_then(|(_, words)| words[at].as_deref()) {
                        Some(words) => element.assign("data-words", words),
                        None => self.append(&mut element, items),
                    }
                    parent.append(element);
                }
            }
            at += run.len();
        }
    }

    fn paint(&self, element: &mut Element, style: &Style) {
        let mut classes = Vec::new();
        if let Some(ink) = style.fill {
            element.assign("fill", format!("#{:06x}", self.palette.rgb(ink)));
            classes.push(format!("f-{}", ink.name()));
        }
        if let Some((ink, width)) = style.stroke {
            element.assign("stroke", format!("#{:06x}", self.palette.rgb(ink)));
            element.assign("stroke-width", rounded(width));
            classes.push(format!("s-{}", ink.name()));
            let pattern: Vec<f64> = self.palette.dashes(style).into_iter().map(rounded).collect();
            if !pattern.is_empty() {
                element.assign("stroke-dasharray", pattern);
            }
        }
        if let Some(opacity) = style.opacity {
            // Plain `opacity` would cost a renderer a layer for each shape.
            let painted = [
                ("fill-opacity", style.fill.is_some()),
                ("stroke-opacity", style.stroke.is_some()),
            ];
            for (name, _) in painted.into_iter().filter(|&(_, painted)| painted) {
                element.assign(name, opacity);
            }
        }
        if self.page.is_some() {
            element.assign("class", classes.join(" "));
            // The theme works out the dark version of an author's colour from this.
            let inks = style.stroke.map(|(ink, _)| ink).into_iter().chain(style.fill);
            for ink in inks {
                if let Ink::Custom(colour) | Ink::CustomTint(colour) = ink {
                    element.assign("color", format!("#{colour:06x}"));
                }
            }
        }
    }

    /// The labels are of one ink, and only a lone one is turned.
    fn labels(&self, parent: &mut Element, run: &[Item]) {
        let labels = run.iter().filter_map(|item| match item {
            Item::Label(at, label) => Some((*at, label)),
            _ => None,
        });
        // What our fonts lack is left to the viewer's.
        let (outlined, plain): (Vec<_>, Vec<_>) =
            labels.partition(|(_, label)| match self.lettering {
                Lettering::Text => false,
                Lettering::Outlines => true,
                Lettering::Both(_) => fonts::first_missing(&label.plain()).is_none(),
            });
        if let Some((_, first)) = plain.first() {
            texts(parent, &plain, |element| self.paint(element, &Style::fill(first.ink)));
        }
        let Some(&(at, first)) = outlined.first() else { return };
        let mut element = Element::new("g");
        self.paint(&mut element, &Style::fill(first.ink));
        if first.angle != 0.0 {
            element.assign("transform", format!("rotate({} {})", rounded(first.angle), pair(at)));
        }
        element.append(Blob::new(match self.lettering {
            Lettering::Both(glyphs) => glyphs.refer(&outlined),
            _ => outlined.iter().map(|(at, label)| label.outlines(*at)).collect(),
        }));
        parent.append(element);
        if let Lettering::Both(_) = self.lettering {
            texts(parent, &outlined, |_| {});
        }
    }

    fn group(&self, group: &Group) -> Element {
        let link = self.page.zip(group.link.as_ref());
        let link = link.and_then(|(links, (link, title))| Some((links(link)?, title)));
        let mut element = Element::new(if link.is_some() { "a" } else { "g" });
        if let Some((address, title)) = link {
            element.assign("href", address);
            element.append(Blob::new(format!("<title>{}</title>", escape(title))));
        }
        if group.offset != Point::default() {
            element.assign("transform", format!("translate({})", pair(group.offset)));
        }
        if self.page.is_some() {
            for (name, value) in &group.tags {
                element.assign(format!("data-{name}"), value.as_str());
            }
            if let Some(steps) = group.steps.as_ref().filter(|steps| !steps.is_empty()) {
                element.assign("data-steps", format!("{} {}", steps.start, steps.end));
            }
            if !group.is_shown_at(self.poster) {
                element.assign("display", "none");
            }
        }
        element
    }
}

fn pair(point: Point) -> String {
    format!("{} {}", rounded(point.x), rounded(point.y))
}
