//! The operator's own tools, from MCP servers. A server that dies is started again; meanwhile its tools are not offered.

use std::collections::BTreeMap;
use std::process::Stdio;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use rmcp::model::CallToolRequestParams;
use rmcp::service::{Peer, RoleClient, RunningService};
use rmcp::transport::StreamableHttpClientTransport;
use rmcp::transport::streamable_http_client::StreamableHttpClientTransportConfig;
use rmcp::{ServiceError, ServiceExt};
use serde_json::Value;
use tokio::sync::Notify;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, timeout};

use super::tool::{Arguments, Reporter, Services, Tool, ToolContext, ToolWork, quoted};
use crate::config::{Config, McpSettings};
use crate::domain::text::one_line;
use crate::domain::{Part, ToolOutcome, ToolSpec};
use crate::support::backoff::Backoff;
use crate::support::child::{self, Guarded};
use crate::support::{lock, net, secrets};

/// A first start may download the server.
const START_PATIENCE: Duration = Duration::from_secs(60);
const WATCH: Duration = Duration::from_millis(500);
const MAX_DESCRIPTION_CHARS: usize = 500;
const MAX_SCHEMA_BYTES: usize = 4000;
const MAX_RESULT_CHARS: usize = 3000;

/// The connection to one server, with its enabled tools while it is up.
#[derive(Default)]
struct Link {
    open: Mutex<Option<(Peer<RoleClient>, Vec<ToolSpec>)>>,
    broken: Notify,
}

/// Combines the faults of all servers into the one health report of `Part::Mcp`.
#[derive(Clone)]
pub struct Faults(Arc<Mutex<BTreeMap<String, String>>>, Reporter);

impl Faults {
    pub fn new(report: Reporter) -> Self {
        Self(Arc::default(), report)
    }

    pub fn keep_only(&self, stays: impl Fn(&str) -> bool) {
        let mut faults = lock(&self.0);
        faults.retain(|name, _| stays(name));
        let all =
            faults.iter().map(|(name, fault)| format!("[mcp.{name}] {fault}")).collect::<Vec<_>>().join(". ");
        (self.1)(Part::Mcp, if all.is_empty() { Ok(()) } else { Err(all) });
    }

    fn set(&self, server: &str, fault: Option<String>) {
        let works = fault.is_none();
        lock(&self.0).insert(server.to_owned(), fault.unwrap_or_default());
        self.keep_only(|name| !(works && name == server));
    }
}

pub struct Server {
    pub settings: McpSettings,
    link: Arc<Link>,
    /// Keeps the server running, until it is dropped.
    _supervisor: JoinSet<()>,
}

impl Server {
    pub fn start(name: &str, settings: &McpSettings, config: &Config, report: Faults) -> Self {
        let link = Arc::<Link>::default();
        let name = name.to_owned();
        let own = settings.clone();
        let config = config.clone();
        let kept = link.clone();
        let mut supervisor = JoinSet::new();
        supervisor.spawn(async move {
            let mut backoff = Backoff::new(Duration::from_millis(500), Duration::from_secs(60));
            loop {
                let started = Instant::now();
                let Err(error) = serve(&name, &own, &config, &kept, &report).await;
                *lock(&kept.open) = None;
                let unset: Vec<&str> = own
                    .env
                    .iter()
                    .chain(&own.token_env)
                    .filter(|name| crate::support::secrets::key(name).is_none())
                    .map(String::as_str)
                    .collect();
                let cause = if unset.is_empty() {
                    String::new()
                } else {
                    format!(" ({} is not set)", unset.join(", "))
                };
                report.set(&name, Some(format!("{error:#}{cause}; trying again")));
                if started.elapsed() > START_PATIENCE {
                    backoff.reset();
                }
                sleep(backoff.next_wait()).await;
            }
        });
        Self { settings: settings.clone(), link, _supervisor: supervisor }
    }
}

/// One enabled tool of a server.
pub struct McpTool {
    /// The name that the model sees. It is prefixed with the server's name if another tool has the same name.
    name: String,
    pub name_on_server: String,
    link: Arc<Link>,
}

impl Tool for McpTool {
    fn name(&self) -> &str {
        &self.name
    }

    fn spec(&self, _: &Services) -> ToolSpec {
        match self.described() {
            Some(spec) => ToolSpec { name: self.name.clone(), ..spec },
            None => ToolSpec::undescribed(&self.name),
        }
    }

    fn unavailable(&self, _: &ToolContext) -> Option<String> {
        self.described().is_none().then(|| "its server is down, or has no such tool".to_owned())
    }

    fn call(&self, arguments: &Arguments, _: &ToolContext) -> Result<ToolWork, String> {
        let result = self.send(&arguments.0);
        Ok(Box::pin(async {
            Ok(ToolOutcome { report: quoted("The result", &text_of(&result.await?)), action: None })
        }))
    }
}

impl McpTool {
    pub fn list(servers: &BTreeMap<String, Server>, is_built_in: impl Fn(&str) -> bool) -> Vec<Self> {
        let all_names = || servers.values().flat_map(|server| &server.settings.tools);
        let mut tools = Vec::new();
        for (prefix, server) in servers {
            for name_on_server in &server.settings.tools {
                let is_shared = is_built_in(name_on_server)
                    || all_names().filter(|other| *other == name_on_server).count() > 1;
                let name =
                    if is_shared { format!("{prefix}_{name_on_server}") } else { name_on_server.clone() };
                // Model servers accept only these characters in a tool's name, and 64 of them.
                let name = name.chars().map(|c| if c.is_ascii_alphanumeric() || c == '-' { c } else { '_' });
                tools.push(Self {
                    name: name.take(64).collect(),
                    name_on_server: name_on_server.clone(),
                    link: server.link.clone(),
                });
            }
        }
        tools
    }

    /// The tool's spec from its server. `None` if the server is down or has no such tool.
    pub fn described(&self) -> Option<ToolSpec> {
        lock(&self.link.open).as_ref()?.1.iter().find(|spec| spec.name == self.name_on_server).cloned()
    }

    /// Calls the tool, and returns the server's whole result.
    pub fn send(&self, arguments: &Value) -> impl Future<Output = Result<Value, String>> + use<> {
        let link = self.link.clone();
        let request = CallToolRequestParams::new(self.name_on_server.clone())
            .with_arguments(arguments.as_object().cloned().unwrap_or_default());
        async move {
            let peer = lock(&link.open).as_ref().map(|(peer, _)| peer.clone()).ok_or("its server is down")?;
            let result = peer.call_tool(request).await.map_err(|error| match error {
                ServiceError::McpError(refusal) => {
                    quoted("the tool refused", &one_line(&refusal.message, 300).into())
                }
                _ => {
                    link.broken.notify_waiters();
                    "its server has stopped".to_owned()
                }
            })?;
            let result = serde_json::to_value(result).unwrap_or_default();
            if result["isError"] == true {
                Err(quoted("the tool failed", &text_of(&result)))
            } else {
                Ok(result)
            }
        }
    }
}

fn text_of(result: &Value) -> Value {
    let parts = result["content"]
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(|part| part["text"].as_str().or(part["resource"]["text"].as_str()));
    let text = Some(parts.collect::<Vec<_>>().join(" "))
        .filter(|text| !text.is_empty())
        .or(result.get("structuredContent").map(Value::to_string));
    one_line(&text.unwrap_or_default(), MAX_RESULT_CHARS).into()
}

async fn serve(
    name: &str,
    settings: &McpSettings,
    config: &Config,
    link: &Link,
    report: &Faults,
) -> Result<std::convert::Infallible> {
    let start = async {
        let (service, process) = connect(settings, config).await?;
        let tools = service.list_all_tools().await.context("lists no tools")?;
        anyhow::Ok((service, process, tools))
    };
    let (service, _process, tools) =
        timeout(START_PATIENCE, start).await.ok().context("does not answer")??;
    let specs =
        tools.iter().filter(|tool| settings.tools.iter().any(|enabled| *enabled == tool.name)).map(|tool| {
            ToolSpec {
                name: tool.name.to_string(),
                description: one_line(tool.description.as_deref().unwrap_or_default(), MAX_DESCRIPTION_CHARS),
                parameters: Value::Object((*tool.input_schema).clone()),
            }
        });
    let specs: Vec<ToolSpec> =
        specs.filter(|spec| spec.parameters.to_string().len() <= MAX_SCHEMA_BYTES).collect();
    let missing: Vec<&str> = settings
        .tools
        .iter()
        .filter(|enabled| specs.iter().all(|spec| spec.name != **enabled))
        .map(String::as_str)
        .collect();
    let on_offer = one_line(&tools.iter().map(|tool| &*tool.name).collect::<Vec<_>>().join(", "), 300);
    *lock(&link.open) = Some((service.peer().clone(), specs));
    let fault = match missing.first() {
        _ if settings.tools.is_empty() => {
            Some(format!("enables no tool; list some of these in `tools`: {on_offer}"))
        }
        Some(tool) if tools.iter().any(|known| known.name == *tool) => {
            Some(format!("has a {tool} whose parameters take over {MAX_SCHEMA_BYTES} bytes"))
        }
        Some(tool) => Some(format!("has no {tool}; it has: {on_offer}")),
        None => None,
    };
    report.set(name, fault);
    while !service.is_transport_closed() && timeout(WATCH, link.broken.notified()).await.is_err() {}
    bail!("has stopped")
}

async fn connect(
    settings: &McpSettings,
    config: &Config,
) -> Result<(RunningService<RoleClient, ()>, Option<Guarded>)> {
    if let Some(url) = &settings.url {
        let mut options = StreamableHttpClientTransportConfig::with_uri(url.as_str());
        options.auth_header = settings.token_env.as_deref().and_then(secrets::key);
        let client = net::client().redirect(reqwest::redirect::Policy::none()).build()?;
        let service = ().serve(StreamableHttpClientTransport::with_client(client, options)).await;
        return Ok((
            service.ok().context("cannot be reached, or refuses us; check its url and token_env")?,
            None,
        ));
    }
    let (program, arguments) = settings.command.split_first().context("has no command")?;
    let mut command = child::command(
        config
            .program(program)
            .with_context(|| format!("cannot start {program}: it is not installed, or not executable"))?,
    );
    command
        .args(arguments)
        .current_dir(config.resolve("."))
        .envs(settings.env.iter().filter_map(|name| Some((name, std::env::var_os(name)?))));
    let mut process =
        child::spawn(command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()))
            .with_context(|| format!("cannot start {program}"))?;
    let pipes = process.0.stdout.take().zip(process.0.stdin.take()).context("has no pipes")?;
    Ok((
        ().serve(pipes)
            .await
            .ok()
            .context("stops, or does not speak MCP; run its command by hand to see why")?,
        Some(process),
    ))
}
