//! Material's blog: the addresses of its posts, and the list of them on its first page.

use jiff::civil::Date;
use serde_json::{Map, Value, json};

use crate::files::address;
use crate::files::setting::Setting;
use crate::markdown::{self, PythonAnchors};
use crate::project::{Page, Placed, date, line_of_setting};

pub struct Blog {
    /// Each is empty, or ends in `/`.
    folder: String,
    posts: String,
    pub authors_file: String,
    /// The patterns of addresses: of a post and its date, of a year's page and its date, of a category's.
    formats: [String; 5],
    slugs: PythonAnchors,
    /// Whether a post is a draft until its date.
    waits: bool,
}

impl Blog {
    pub fn new(plugin: &Setting) -> Self {
        let folder = plugin.text("blog_dir").unwrap_or("blog");
        let text = |key, usual| plugin.text(key).unwrap_or(usual).replace("{blog}", folder);
        let path = |typed: &str| address::climb("", &format!("{typed}/"));
        Self {
            folder: path(folder),
            posts: path(&text("post_dir", "{blog}/posts")),
            authors_file: address::climb("", &text("authors_file", "{blog}/.authors.yml")),
            formats: [
                text("post_url_format", "{date}/{slug}"),
                text("post_url_date_format", "yyyy/MM/dd"),
                text("archive_url_format", "archive/{date}"),
                text("archive_url_date_format", "yyyy"),
                text("categories_url_format", "category/{slug}"),
            ],
            slugs: PythonAnchors {
                separator: text("post_slugify_separator", "-"),
                keeps_unicode: true,
                keeps_case: false,
                joins_gaps: false,
            },
            waits: plugin.get("draft_if_future_date").is_some()
                && plugin.flag("draft_if_future_date") != Some(false),
        }
    }

    pub fn adopt(&self, page: &mut Page, metadata: &Map<String, Value>) {
        if page.path == format!("{}index.md", self.folder) {
            page.extra.insert(
                "listing".into(),
                json!({ "contents": format!("/{}", self.posts), "group": "year" }),
            );
        } else if page.path.starts_with(&self.posts) {
            // The one place where a build reads the clock: the post would otherwise be out too early.
            let now = || std::time::UNIX_EPOCH.elapsed().ok();
            let is_due = || {
                date::published(metadata)
                    .zip(now())
                    .is_some_and(|(date, now)| date.as_second() <= now.as_secs().cast_signed())
            };
            page.draft |= self.waits && metadata.get("draft") != Some(&false.into()) && !is_due();
            if let Some(day) = date::day(metadata) {
                self.place(page, metadata, day);
            }
        }
    }

    /// The pages of a year and of a category become old addresses of the blog's first page.
    fn place(&self, page: &mut Page, metadata: &Map<String, Value>, day: Date) {
        let [post, post_date, archive, archive_date, category] = &self.formats;
        let dated = |format: &str| {
            let parts = [
                ("yyyy", i32::from(day.year())),
                ("MM", day.month().into()),
                ("dd", day.day().into()),
            ];
            parts.iter().fold(format.to_owned(), |text, (mark, part)| {
                text.replace(mark, &format!("{part:02}"))
            })
        };
        let text = |key| metadata.get(key).and_then(Value::as_str).map(String::from);
        let title = text("title").unwrap_or_else(|| markdown::plain_text(&page.text.title));
        let file = address::page_stem(address::split(&page.path).1).unwrap_or_default();
        let slug = text("slug")
            .unwrap_or_else(|| self.slugs.slug(if title.is_empty() { file } else { &title }));
        let categories = metadata.get("categories").and_then(Value::as_array).into_iter().flatten();
        let categories: Vec<String> =
            categories.filter_map(|category| Some(self.slugs.slug(category.as_str()?))).collect();
        let parts = [
            ("{date}", dated(post_date)),
            ("{slug}", slug),
            ("{file}", file.into()),
            ("{categories}", categories.first().cloned().unwrap_or_default()),
        ];
        let path = parts.iter().fold(post.clone(), |path, (mark, part)| path.replace(mark, part));
        let within = |path: &str| {
            address::join(&self.folder, path.trim_matches('/'))
                .filter(|path| !address::is_hidden(path))
                .map(|path| path + ".md")
        };
        if let Some(path) = within(&path) {
            page.address = address::of_page(&path, &[], page.address.ends_with("/index.html"));
        }
        let old = categories.iter().map(|slug| category.replace("{slug}", slug));
        let old = old.chain([archive.replace("{date}", &dated(archive_date))]);
        let first = Placed {
            text: format!("{}index.md", self.folder),
            span: line_of_setting(&page.source, "date"),
        };
        page.aliases = old.filter_map(|old| Some((within(&old)?, first.clone()))).collect();
    }
}
