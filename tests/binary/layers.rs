//! Who may use whom, as `docs/architecture.md` lays it out.

use std::fs;
use std::path::Path;

fn source(folder: &Path) -> String {
    let read = |path: &Path| if path.is_dir() { source(path) } else { fs::read_to_string(path).unwrap() };
    let files = fs::read_dir(folder).unwrap().map(|entry| read(&entry.unwrap().path()));
    files.map(|text| text.split("#[cfg(test)]").next().unwrap().to_owned()).collect()
}

fn may_use(module: &str) -> Option<&'static [&'static str]> {
    Some(match module {
        "domain" | "support" => &[],
        "script" | "prompt" => &["domain", "settings"],
        "shows" => &["domain", "settings", "script", "prompt"],
        "director" | "daemon" | "cli" | "config" => return None,
        "llm" => &["domain", "support", "config", "text_models"],
        "hearing" => &["domain", "support", "config", "transcription"],
        _adapter => &["domain", "script::Cleared", "support", "config"],
    })
}

#[test]
fn modules_use_only_what_they_may() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let entries = ["src", "core/src"].into_iter().flat_map(|folder| fs::read_dir(root.join(folder)).unwrap());
    for folder in entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_dir()) {
        let module = folder.file_name().unwrap().to_str().unwrap();
        let Some(allowed) = may_use(module) else { continue };
        for used in source(&folder).split("crate::").skip(1) {
            let is_allowed = allowed.iter().chain([&module]).any(|path| used.starts_with(path));
            assert!(is_allowed, "{module} uses {}", used.lines().next().unwrap());
        }
    }
}
