//! `serve`, through a connection on loopback to the server that each test starts.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Lines, Read, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStderr, Stdio};
use std::time::Duration;

use crate::harness::{Project, attributes};

struct Preview {
    child: Child,
    host: String,
    lines: Lines<BufReader<ChildStderr>>,
}

impl Preview {
    fn start(project: &Project) -> Self {
        let mut child = project.command("serve --port 0").stderr(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stderr.take().unwrap()).lines();
        let host = lines
            .find_map(|line| {
                Some(line.unwrap().strip_prefix("serving http://")?.split('/').next()?.to_owned())
            })
            .unwrap();
        assert!(host.starts_with("127.0.0.1:"));
        Self { child, host, lines }
    }

    fn get_as(&self, host: &str, path: &str) -> String {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        write!(stream, "GET {path} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n").unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        response
    }

    fn get(&self, path: &str) -> String {
        self.get_as(&self.host, path)
    }

    /// Reloads as a browser would, until the page has `text`.
    fn until(&self, path: &str, text: &str) -> String {
        loop {
            let page = self.get(path);
            if page.contains(text) {
                return page;
            }
            self.get(&format!("/.walecki/after/{}", attributes(&page, "data-version")[0]));
        }
    }
}

impl Drop for Preview {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

#[test]
fn the_preview_follows_every_kind_of_change() {
    let project = Project::page("Time [](show:data.runs?row=a&column=t).")
        .with("content/data/runs.csv", "k,t\na,111\n");
    let preview = Preview::start(&project);
    preview.until("/", ">111<");
    project.write("content/data/runs.csv", "k,t\na,222\n");
    preview.until("/", ">222<");
    project.write("content/new/a.md", "+++\ndraft = true\n+++\nFresh");
    preview.until("/new/a.html", "Fresh");
    fs::rename(project.path("content/new/a.md"), project.path("content/b.md")).unwrap();
    preview.until("/b.html", "Fresh");
    preview.until("/new/a.html", "404 Not Found");
    for footer in ["First footer", "Second footer"] {
        project.write("templates/footer.html", footer);
        preview.until("/", footer);
    }
    assert!(!project.path("site").exists());
}

#[test]
fn errors_show_over_the_last_good_page() {
    let project = Project::page("[<b>](gone.md)");
    let preview = Preview::start(&project);
    preview.until("/", "[&lt;b&gt;](gone.md)");
    project.write("content/index.md", "Good text");
    assert!(!preview.until("/", "Good text").contains("role=\"alert\""));
    project.write("content/index.md", "[3](claim:latin.squares?n=2)");
    assert!(preview.until("/", "false claim").contains("Good text"));
}

#[test]
fn a_page_is_whole_while_it_is_being_saved() {
    let text = |version: usize| format!("Start{version} {} End{version}.", "word ".repeat(2000));
    let project = Project::page(&text(0));
    let preview = Preview::start(&project);
    for version in 1..=20 {
        project.write("content/index.md", text(version));
        std::thread::sleep(Duration::from_millis(version as u64));
        let page = preview.get("/");
        assert!(page.starts_with("HTTP/1.1 200") && page.ends_with("</html>\n"));
        assert!((0..=version).any(|shown| page.contains(&text(shown))), "{page}");
    }
    preview.until("/", "End20.");
}

#[test]
fn every_editors_way_of_saving_redoes_one_page_and_shows_no_step_of_it() {
    let project = Project::page("[A](a.md#top-part)").with("content/a.md", "## Top part");
    let mut preview = Preview::start(&project);
    let path = |name: &str| project.path(&format!("content/{name}"));
    let rename = |old: &str, new: &str| fs::rename(path(old), path(new)).unwrap();
    let pause = || std::thread::sleep(Duration::from_millis(40));
    let ways: [&dyn Fn(&str); 4] = [
        &|text| fs::write(path("a.md"), text).unwrap(),
        &|text| {
            let mut file = File::create(path("a.md")).unwrap();
            for part in [&text[..4], &text[4..]] {
                pause();
                file.write_all(part.as_bytes()).unwrap();
            }
        },
        &|text| {
            fs::write(path("a.md"), "").unwrap();
            pause();
            fs::write(path("a.md"), text).unwrap();
        },
        &|text| {
            fs::write(path(".a.md.tmp"), text).unwrap();
            rename(".a.md.tmp", "a.md");
        },
    ];
    for (way, save) in ways.iter().enumerate() {
        save(&format!("## Top part\n\nWay{way}"));
        let mut lines = preview.lines.by_ref().map(Result::unwrap);
        let line = lines.find(|line| !line.starts_with("built 0 of")).unwrap();
        assert!(line.starts_with("built 1 of 2 pages"), "way {way}: {line}");
        assert!(preview.get("/a.html").contains(&format!("Way{way}")));
    }
    // How much these redo depends on how soon the second step follows.
    fs::write(path("a.md.tmp"), "## Top part\n\nRenamed").unwrap();
    rename("a.md.tmp", "a.md");
    preview.until("/a.html", "Renamed");
    rename("a.md", "a.md~");
    fs::write(path("a.md"), "## Top part\n\nBacked up").unwrap();
    preview.until("/a.html", "Backed up");
}

#[test]
fn a_folder_that_is_replaced_is_still_followed() {
    let project =
        Project::page("{{< include ../parts/one/a.md >}}").with("parts/one/a.md", "First");
    let preview = Preview::start(&project);
    fs::rename(project.path("parts"), project.path("old")).unwrap();
    preview.until("/", "role=\"alert\"");
    for text in ["Second", "Third"] {
        project.write("parts/one/a.md", text);
        preview.until("/", text);
    }
    fs::remove_dir_all(project.path("content")).unwrap();
    for text in ["Fourth", "Fifth"] {
        project.write("content/index.md", text);
        preview.until("/", text);
    }
}

#[test]
fn a_new_mount_is_followed() {
    let project = Project::page("Home").with("docs/a.md", "First").with("README.md", "Read");
    let preview = Preview::start(&project);
    project.write("content/site.toml", "[mounts]\nmanual = '../docs'\n'about.md' = '../README.md'");
    preview.until("/manual/a.html", "First");
    project.write("docs/new/b.md", "Second");
    preview.until("/manual/new/b.html", "Second");
    project.write("README.md", "Third");
    preview.until("/about.html", "Third");
}

#[test]
fn a_template_that_fails_on_another_page_is_reported() {
    let project = Project::page("Home")
        .with("content/a.md", "+++\ntemplate = 'own.html'\n+++")
        .with("templates/own.html", "{% if previous.title == 'Bad' %}{{ oops }}{% endif %}");
    let preview = Preview::start(&project);
    project.write("content/index.md", "# Bad");
    preview.until("/", "oops");
    project.write("content/index.md", "# Good");
    assert!(!preview.until("/", "Good").contains("oops"));
}

#[test]
fn nothing_outside_the_site_is_served() {
    let project = Project::page("Text")
        .with("private.txt", "secret")
        .with("content/.env", "secret")
        .with("content/a/b.md", "");
    let preview = Preview::start(&project);
    for path in ["/../private.txt", "/%2e%2e/private.txt", "/private.txt", "/.env", "/index.md"] {
        assert!(preview.get(path).starts_with("HTTP/1.1 404"), "{path}");
    }
    assert!(preview.get("/a").contains("location: /a/"));
    assert!(preview.get_as("example.org", "/").starts_with("HTTP/1.1 403"));
    project
        .run(&format!("serve --port {}", preview.host.split(':').nth(1).unwrap()))
        .exits(2)
        .says("--port");
}

#[test]
#[cfg(unix)]
fn the_preview_follows_files_outside_content() {
    let project = Project::page(
        "[](show:data.d?row=a&column=t) ![](show:designs.find?shape=C3&names=lists/guests.txt)",
    )
    .with("raw/d.csv", "k,t\na,111\n")
    .with("notes/a.md", "First")
    .with("lists/guests.txt", "Ada\nBo\nCy\n");
    fs::create_dir(project.path("content/data")).unwrap();
    for (link, file) in [("content/data/d.csv", "raw/d.csv"), ("content/a.md", "notes/a.md")] {
        std::os::unix::fs::symlink(project.path(file), project.path(link)).unwrap();
    }
    let preview = Preview::start(&project);
    preview.until("/", ">111<");
    project.write("raw/d.csv", "k,t\na,222\n");
    preview.until("/", ">222<");
    project.write("notes/a.md", "Second");
    preview.until("/a.html", "Second");
    fs::remove_file(project.path("notes/a.md")).unwrap();
    preview.until("/", "this symbolic link is broken");
    project.write("notes/a.md", "Third");
    preview.until("/a.html", "Third");
    project.write("lists/guests.txt", "Ada\nBo\nDmitri\n");
    preview.until("/", "Dmitri");
}

#[test]
fn another_tools_site_is_previewed_with_its_settings_and_its_warnings() {
    let project = Project::new()
        .with("mkdocs.yml", "site_name: First")
        .with("docs/index.md", "[Plan](plan.md)")
        .with("docs/plan.md", "---\ndraft: true\n---\nSoon")
        .with("text/index.md", "Moved");
    let preview = Preview::start(&project);
    preview.until("/plan/", "Soon");
    preview.until("/", "plan.md is a draft, so a build will fail");
    project.write("mkdocs.yml", "site_name: Second\ndocs_dir: text");
    assert!(preview.until("/", "Second").contains("Moved"));
    project.write("text/new.md", "Fresh");
    preview.until("/new/", "Fresh");
}
