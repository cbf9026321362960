//! Writes the TypeScript declarations of what the pages are sent, so that their type checker follows our structs.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/page-types.d.ts");

/// Each type's declaration by its name, with those of the types that it holds.
struct Declarations(Config, BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Only our own types have a path. Those of the standard library are written in place.
        if T::output_path().is_some() && self.1.insert(T::ident(&self.0), T::decl(&self.0)).is_none() {
            T::visit_dependencies(self);
        }
    }
}

#[test]
fn the_pages_types_are_up_to_date() {
    let mut found = Declarations(Config::new().with_large_int("number"), BTreeMap::new());
    found.visit::<crate::daemon::status::Status>();
    found.visit::<crate::daemon::status::Setup>();
    found.visit::<crate::daemon::guide::GuideState>();
    found.visit::<crate::config::help::SettingsSection>();
    found.visit::<crate::llm::discovery::FoundModel>();
    found.visit::<crate::config::Pack>();
    found.visit::<crate::domain::OnAir>();
    found.visit::<crate::domain::Block>();
    found.visit::<crate::salon::SalonPage>();
    found.visit::<crate::salon::hall::HallEvening>();
    found.visit::<crate::daemon::filming::FilmProgress>();
    found.visit::<crate::stage::Look>();
    let mut text = "// Written by src/page_types.rs. Do not edit.\n".to_owned();
    for declaration in found.1.values() {
        let lines: Vec<&str> = declaration.lines().map(str::trim_end).collect();
        text += &format!("\nexport {}\n", lines.join("\n"));
    }
    if std::fs::read_to_string(PATH).ok().as_ref() != Some(&text) {
        std::fs::write(PATH, text).unwrap();
        panic!("{PATH} was out of date, and has been written anew; commit it");
    }
}
