//! Searching the web, and showing a page on the stage.

use std::future::ready;

use crate::config::SearchProvider;
use crate::domain::{StageAction, ToolAccess, ToolSpec};
use crate::tools::tool::{Arguments, Services, Tool, ToolContext, ToolRules, ToolWork, done};

const READS_THE_WEB: ToolRules =
    ToolRules { access: ToolAccess::Reading, untrusted: true, ..ToolRules::USUAL };
const NO_PAGE: &str = "no page is open";
const MAX_SITES_LISTED: usize = 20;

pub struct Search;

impl Tool for Search {
    fn name(&self) -> &str {
        "search"
    }

    fn rules(&self) -> ToolRules {
        READS_THE_WEB
    }

    fn is_set_up(&self, services: &Services) -> bool {
        services.settings.search.provider != SearchProvider::None
    }

    fn unavailable(&self, context: &ToolContext) -> Option<String> {
        context.services.search.unavailable(context.now)
    }

    fn call(&self, arguments: &Arguments, context: &ToolContext) -> Result<ToolWork, String> {
        let Services { search, web, is_safe, .. } = context.services;
        let page = arguments.0["page"].as_u64().or(arguments.optional("page").parse().ok()).unwrap_or(1);
        Ok(Box::pin(search.clone().run(web.clone(), arguments.required("query")?, page, is_safe.clone())))
    }
}

pub struct OpenPage;

impl Tool for OpenPage {
    fn name(&self) -> &str {
        "open_page"
    }

    fn rules(&self) -> ToolRules {
        ToolRules { uses: 8, ..READS_THE_WEB }
    }

    fn spec(&self, services: &Services) -> ToolSpec {
        let sites = &services.settings.browse.allow;
        let mut spec = services.catalogue.spec(self.name());
        spec.description +=
            &format!(" Allowed sites: {}.", sites[..sites.len().min(MAX_SITES_LISTED)].join(", "));
        spec
    }

    fn is_set_up(&self, services: &Services) -> bool {
        !services.settings.browse.allow.is_empty()
    }

    fn unavailable(&self, context: &ToolContext) -> Option<String> {
        (!self.is_set_up(context.services)).then(|| "browse.allow lists no site".to_owned())
    }

    fn call(&self, arguments: &Arguments, context: &ToolContext) -> Result<ToolWork, String> {
        let Services { web, is_safe, report, .. } = context.services;
        let from = context.props.page.clone();
        Ok(Box::pin(web.clone().open(arguments.required("url")?, from, is_safe.clone(), report.clone())))
    }
}

pub struct ScrollPage;

impl Tool for ScrollPage {
    fn name(&self) -> &str {
        "scroll_page"
    }

    fn rules(&self) -> ToolRules {
        ToolRules { uses: 60, ..READS_THE_WEB }
    }

    fn is_set_up(&self, services: &Services) -> bool {
        !services.settings.browse.allow.is_empty()
    }

    fn unavailable(&self, context: &ToolContext) -> Option<String> {
        context.props.page.is_none().then(|| NO_PAGE.to_owned())
    }

    fn call(&self, arguments: &Arguments, context: &ToolContext) -> Result<ToolWork, String> {
        let page = context.props.page.clone().ok_or(NO_PAGE)?;
        let web = &context.services.web;
        Ok(Box::pin(ready(web.scroll(page, arguments.optional("direction"), arguments.optional("find")))))
    }
}

pub struct ClosePage;

impl Tool for ClosePage {
    fn name(&self) -> &str {
        "close_page"
    }

    fn rules(&self) -> ToolRules {
        ToolRules { access: ToolAccess::Reading, uses: 60, ..ToolRules::USUAL }
    }

    fn is_set_up(&self, services: &Services) -> bool {
        !services.settings.browse.allow.is_empty()
    }

    fn unavailable(&self, context: &ToolContext) -> Option<String> {
        context.props.page.is_none().then(|| NO_PAGE.to_owned())
    }

    fn call(&self, _: &Arguments, _: &ToolContext) -> Result<ToolWork, String> {
        Ok(done("The page is put away.", Some(StageAction::Page(None))))
    }
}
