//! What the model may do besides speak. It chooses when; the toolbox decides whether, and knows no tool by name.

mod built_in;
mod catalogue;
mod composing;
mod mcp;
mod music;
mod tool;
mod usage;
mod web;

use std::collections::{BTreeMap, HashMap};
use std::time::Instant;

use serde::Serialize;
use serde_json::Value;

use self::built_in::BUILT_IN;
pub use self::catalogue::Catalogue;
use self::mcp::McpTool;
use self::music::Jukebox;
use self::tool::{Arguments, Services, Tool, ToolContext, quoted};
pub use self::tool::{IsSafe, Reporter, ToolWork};
use self::usage::Usage;
use self::web::Web;
use self::web::search::Search;
use crate::config::Config;
use crate::domain::text::one_line;
use crate::domain::{Props, Reference, Request, StageAction, ToolAccess, ToolCall, ToolSpec, Track, TurnId};

/// A tool as the control room lists it.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ToolStatus {
    pub name: String,
    /// It is not in `tools.off`.
    pub on: bool,
    /// Why it cannot work just now.
    pub obstacle: Option<String>,
    #[cfg_attr(
        test,
        ts(
            type = "{ properties?: Record<string, { type?: string, enum?: string[], description?: string }> }"
        )
    )]
    pub parameters: Value,
}

pub struct Toolbox {
    services: Services,
    servers: BTreeMap<String, mcp::Server>,
    server_faults: mcp::Faults,
    /// The servers' tools that the settings enable.
    mcp_tools: Vec<McpTool>,
    usage: Usage,
    /// What is on the air.
    scene: String,
    props: Props,
    /// What each turn under way will have made of `props` when it airs.
    drafts: HashMap<TurnId, Props>,
}

impl Toolbox {
    /// Servers start and the music is listed in the background. The catalogue's first scene is on screen.
    pub fn new(
        config: &Config,
        catalogue: Catalogue,
        on_twitch: bool,
        is_safe: IsSafe,
        report: Reporter,
    ) -> Self {
        let mut toolbox = Self {
            scene: catalogue.scenes.first().map(|scene| scene.name.clone()).unwrap_or_default(),
            servers: BTreeMap::new(),
            server_faults: mcp::Faults::new(report.clone()),
            mcp_tools: Vec::new(),
            usage: Usage::default(),
            props: Props::default(),
            drafts: HashMap::new(),
            services: Services {
                settings: config.settings.clone(),
                catalogue,
                on_twitch,
                is_safe,
                report,
                web: Web::new(config),
                search: Search::default(),
                jukebox: None,
            },
        };
        toolbox.start_services(config);
        toolbox
    }

    /// Keeps what is on the air, the cooldowns, and whatever has not changed.
    pub fn apply_settings(&mut self, config: &Config, catalogue: Catalogue, is_safe: IsSafe) {
        self.services.settings = config.settings.clone();
        self.services.catalogue = catalogue;
        self.services.is_safe = is_safe;
        self.services.web = Web::new(config);
        self.start_services(config);
    }

    fn start_services(&mut self, config: &Config) {
        let settings = &config.settings;
        let services = &mut self.services;
        services.search.settings = settings.search.clone();
        services.search.language = settings.persona.language;
        let library = settings.music.library.as_deref().map(|folder| config.resolve(folder));
        if services.jukebox.as_ref().map(|jukebox| &jukebox.folder) != library.as_ref() {
            services.jukebox = library.map(|folder| Jukebox::open(folder, services.report.clone()));
        }
        self.servers.retain(|name, server| settings.mcp.get(name) == Some(&server.settings));
        self.server_faults.keep_only(|name| self.servers.contains_key(name));
        for (name, server) in &settings.mcp {
            let start = || mcp::Server::start(name, server, config, self.server_faults.clone());
            self.servers.entry(name.clone()).or_insert_with(start);
        }
        self.mcp_tools = McpTool::list(&self.servers, |name| BUILT_IN.iter().any(|tool| tool.name() == name));
    }

    /// The tools that the model may call now, in a turn with this access.
    pub fn usable(&self, turn: Option<TurnId>, access: ToolAccess, now: Instant) -> Vec<ToolSpec> {
        let context = self.context(turn, now);
        self.all()
            .filter(|tool| tool.rules().access <= access)
            .filter(|tool| {
                tool.unavailable(&context).is_none() && self.refusal_to_the_model(*tool, now).is_none()
            })
            .map(|tool| tool.spec(&self.services))
            .collect()
    }

    /// Gives a request the tools that are usable now, and the list of all that may become so.
    pub fn add_tools(&self, request: &mut Request, turn: Option<TurnId>, access: ToolAccess, now: Instant) {
        request.tools = self.usable(turn, access, now);
        request.all_tools = self
            .all()
            .filter(|tool| tool.is_set_up(&self.services) && !self.is_off(*tool) && !self.is_for_songs(*tool))
            .map(|tool| tool.spec(&self.services))
            .collect();
    }

    pub fn status(&self, now: Instant) -> Vec<ToolStatus> {
        let context = self.context(None, now);
        self.all()
            .map(|tool| ToolStatus {
                name: tool.name().to_owned(),
                on: !self.is_off(tool),
                obstacle: tool.unavailable(&context),
                parameters: tool.spec(&self.services).parameters,
            })
            .collect()
    }

    /// Whether an MCP tool is still without its server.
    pub fn awaits_a_server(&self) -> bool {
        self.mcp_tools.iter().any(|tool| tool.described().is_none())
    }

    /// With no `turn`, it is the operator's call, or a format's.
    pub fn run(&mut self, turn: Option<TurnId>, call: &ToolCall, now: Instant) -> ToolWork {
        let limit = self.services.settings.tools.timeout_s.get();
        let work = self.start(turn, call, now);
        Box::pin(async move {
            tokio::time::timeout(limit, work?).await.map_err(|_| "it took too long, and was stopped")?
        })
    }

    fn start(&mut self, turn: Option<TurnId>, call: &ToolCall, now: Instant) -> Result<ToolWork, String> {
        let tool = registry(&self.mcp_tools)
            .find(|tool| tool.name() == call.name)
            .ok_or_else(|| format!("there is no tool named {:?}", one_line(&call.name, 60)))?;
        let context = self.context(turn, now);
        let is_the_models = turn.is_some();
        if let Some(why) = tool.unavailable(&context) {
            return Err(why);
        }
        if is_the_models && let Some(why) = self.refusal_to_the_model(tool, now) {
            return Err(why.to_owned());
        }
        let arguments = serde_json::from_str::<Value>(&call.arguments)
            .ok()
            .filter(Value::is_object)
            .ok_or("the arguments must be a JSON object")?;
        // A model's stray argument is harmless, but the operator's is a typo.
        if !is_the_models {
            check_names(&arguments, &tool.spec(&self.services))?;
        }
        let work = tool.call(&Arguments(arguments), &context)?;
        if is_the_models && tool.rules().counted_by.is_none() {
            self.usage.count(tool, now);
        }
        Ok(work)
    }

    /// A turn's tool has done something that waits for the air.
    pub fn draft(&mut self, turn: TurnId, action: &StageAction) {
        self.drafts.entry(turn).or_insert_with(|| self.props.clone()).apply(action);
    }

    pub fn drop_draft(&mut self, turn: TurnId) {
        self.drafts.remove(&turn);
    }

    /// An action has reached the air.
    pub fn commit(&mut self, action: &StageAction, now: Instant) {
        self.props.apply(action);
        if let StageAction::ChangeScene(scene) = action {
            self.scene = scene.name.clone();
        }
        for tool in registry(&self.mcp_tools) {
            if tool.rules().counted_by.is_some_and(|counts| counts(action)) {
                self.usage.count(tool, now);
            }
        }
    }

    pub fn research(&self, subject: String) -> impl Future<Output = Result<Vec<Reference>, String>> + use<> {
        let Services { web, search, is_safe, .. } = &self.services;
        web.clone().research(search.clone(), subject, is_safe.clone())
    }

    pub fn styles(&self) -> Result<Vec<String>, String> {
        let names = self.services.jukebox.as_ref().map(Jukebox::suggestions);
        names.filter(|names| !names.is_empty()).ok_or("music.library is not set, or has no track".to_owned())
    }

    pub fn has_music(&self, query: &str) -> bool {
        self.services.jukebox.as_ref().is_some_and(|jukebox| jukebox.has(query))
    }

    /// What follows a track that is ending: another like it, if there is one.
    pub fn track_after(&self, track: Track) -> impl Future<Output = Option<Track>> + use<> {
        let services = &self.services;
        let jukebox = if services.settings.music.continuous { services.jukebox.clone() } else { None };
        let is_safe = services.is_safe.clone();
        let choose = move || jukebox?.choose(&track.query, Some(&track.path), &is_safe).ok();
        let choosing = tokio::task::spawn_blocking(choose);
        async { choosing.await.ok()? }
    }

    fn all(&self) -> impl Iterator<Item = &dyn Tool> {
        registry(&self.mcp_tools)
    }

    fn context(&self, turn: Option<TurnId>, now: Instant) -> ToolContext<'_> {
        let props = turn.and_then(|turn| self.drafts.get(&turn)).unwrap_or(&self.props);
        ToolContext { services: &self.services, scene: &self.scene, props, now }
    }

    /// Why the model may not use a tool now, although the operator may.
    fn refusal_to_the_model(&self, tool: &dyn Tool, now: Instant) -> Option<&'static str> {
        if self.is_off(tool) {
            Some("the producer has switched that tool off")
        } else if self.is_for_songs(tool) {
            Some("that tool is for the song show")
        } else if self.usage.is_spent(tool, now) {
            Some("that was done a moment ago; leave it for now")
        } else {
            None
        }
    }

    fn is_off(&self, tool: &dyn Tool) -> bool {
        self.services.settings.tools.off.iter().any(|off| catalogue::is_same(off, tool.name()))
    }

    fn is_for_songs(&self, tool: &dyn Tool) -> bool {
        self.services.settings.shows.song_tool.as_deref() == Some(tool.name())
    }
}

fn registry(mcp_tools: &[McpTool]) -> impl Iterator<Item = &dyn Tool> {
    BUILT_IN.iter().map(|tool| *tool as &dyn Tool).chain(mcp_tools.iter().map(|tool| tool as &dyn Tool))
}

fn check_names(arguments: &Value, spec: &ToolSpec) -> Result<(), String> {
    let (Some(given), Some(known)) = (arguments.as_object(), spec.parameters["properties"].as_object())
    else {
        return Ok(());
    };
    match given.keys().find(|name| !known.contains_key(*name)) {
        Some(stray) => {
            let names: Vec<&str> = known.keys().map(String::as_str).collect();
            Err(format!("{} takes no {stray:?}; it takes: {}", spec.name, names.join(", ")))
        }
        None => Ok(()),
    }
}
