//! Imports point down the table in `docs/architecture.md` only.

use std::collections::BTreeMap;

use crate::harness::{repository, tree};

#[test]
fn modules_import_only_what_the_architecture_allows() {
    let manual = std::fs::read_to_string(repository("docs/architecture.md")).unwrap();
    let quoted =
        |cell: &'_ str| cell.split('`').skip(1).step_by(2).map(String::from).collect::<Vec<_>>();
    let mut allowed = BTreeMap::new();
    for row in manual
        .lines()
        .skip_while(|line| !line.starts_with("| Module"))
        .take_while(|line| line.starts_with('|'))
    {
        let cells: Vec<&str> = row.split('|').collect();
        allowed.extend(quoted(cells[1]).into_iter().map(|module| (module, quoted(cells[3]))));
    }
    for (path, text) in tree(&repository("src")) {
        let module = path.split(['/', '.']).next().unwrap();
        if matches!(module, "lib" | "main" | "cli") {
            continue;
        }
        let imports = allowed.get(module).unwrap_or_else(|| panic!("the table lacks {module}"));
        let text = String::from_utf8(text).unwrap();
        let paths = text.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
            Some(group) => group.split('}').next().unwrap().split(',').collect(),
            None => vec![rest],
        });
        for rest in paths {
            let used =
                rest.trim().split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
            assert!(
                used == module || imports.iter().any(|name| name == used),
                "{path} uses crate::{used}"
            );
        }
        assert!(!text.contains("clap::"), "{path} uses clap");
        let escape =
            "super::".repeat(path.matches('/').count() + usize::from(!path.ends_with("mod.rs")));
        assert!(
            !text.split("#[cfg(test)]").next().unwrap().contains(&escape),
            "{path} reaches the crate's root by {escape}"
        );
    }
}
