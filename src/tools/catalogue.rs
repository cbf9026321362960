//! The built-in tools' descriptions, read from `tools/`, and the scenes that they may name.

use super::built_in::BUILT_IN;
use crate::config::{Config, Settings, UsageError};
use crate::domain::text::plain_words;
use crate::domain::{Scene, ToolPolicies, ToolPolicy, ToolSpec};

#[derive(Clone, Debug)]
pub struct Catalogue {
    specs: Vec<ToolSpec>,
    pub scenes: Vec<Scene>,
}

impl Catalogue {
    pub fn read(config: &Config, scenes: &[Scene]) -> Result<Self, UsageError> {
        check_switched_off(&config.settings)?;
        let specs = BUILT_IN.iter().map(|tool| config.tool(tool.name())).collect::<Result<_, _>>()?;
        Ok(Self { specs, scenes: scenes.to_vec() })
    }

    pub(super) fn spec(&self, name: &str) -> ToolSpec {
        let found = self.specs.iter().find(|spec| spec.name == name);
        found.cloned().unwrap_or_else(|| ToolSpec::undescribed(name))
    }

    /// What the director needs to know of the built-in tools. It gives any other the strictest access.
    pub fn policies() -> ToolPolicies {
        let policies = BUILT_IN.iter().map(|tool| {
            let rules = tool.rules();
            (tool.name().to_owned(), ToolPolicy { access: rules.access, untrusted: rules.untrusted })
        });
        ToolPolicies(policies.collect())
    }
}

/// Whether two names of a tool are the same, whatever their case and dashes.
pub fn is_same(a: &str, b: &str) -> bool {
    plain_words(a) == plain_words(b)
}

fn check_switched_off(settings: &Settings) -> Result<(), UsageError> {
    let built_in: Vec<&str> = BUILT_IN.iter().map(|tool| tool.name()).collect();
    let mut known: Vec<String> = built_in.iter().map(|name| (*name).to_owned()).collect();
    for (server, mcp) in &settings.mcp {
        known.extend(mcp.tools.iter().flat_map(|tool| [tool.clone(), format!("{server}_{tool}")]));
    }
    match settings.tools.off.iter().find(|off| !known.iter().any(|name| is_same(name, off))) {
        Some(unknown) => Err(UsageError(format!(
            "`tools.off` holds {unknown:?}, which is no tool; besides your own, the tools are: {}",
            built_in.join(", ")
        ))),
        None => Ok(()),
    }
}
