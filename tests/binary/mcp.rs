//! The operator's own tools, from a server made with the official SDK.

use std::process::Command;

use serde_json::json;

use crate::support::app::*;
use crate::support::model::*;
use crate::support::{Running, children, command_line, free_port, until};

pub const SERVER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/web/mcp-server.mjs");

pub fn wait_for_tool(app: &TestApp, name: &str) {
    until(name, || {
        app.order("status", json!({}))["tools"]
            .as_array()
            .unwrap()
            .iter()
            .any(|tool| tool["name"] == name && tool["obstacle"].is_null())
    });
}

#[test]
fn each_failure_costs_one_call_and_a_dead_server_comes_back() {
    let model = Model::scripted([
        calls("wipe", json!({})),
        calls("weather", json!("{town:")),
        calls("weather", json!({ "town": "Corte" })),
        calls("crash", json!({})),
        says("[to: 1] It hails."),
    ]);
    let app = TestApp::new()
        .model(&model)
        .env("OPENAI_API_KEY", "secret")
        .set("mcp.almanac.command", vec!["node", SERVER]);
    let mut app = app.set("mcp.almanac.tools", vec!["weather", "crash"]).start(&[]);
    wait_for_tool(&app, "weather");
    app.type_in("what is the weather?");
    app.wait_for("done", 1);
    let turns = model.turns();
    assert_eq!(offered(&turns[0]), ["change_scene", "weather", "crash"]);
    assert_eq!(app.column("tool", "ok"), ["false", "false", "true", "false"]);
    let result = last_result(&turns[3]);
    assert!(result.contains("It hails in Corte. Key: undefined.") && result.len() < 3200, "{result}");
    assert_eq!(numbered_lines(&turns[3]).len(), 1);

    app.wait_for("recovered", 1);
    let (status, printed) = app.run(&["ctl", "tool", "weather", "town=Calvi"]);
    assert!(status == 0 && printed.contains("It hails in Calvi"), "{printed}");
    let server = children(app.pid(), "mcp-server")[0];
    app.signal(libc::SIGKILL);
    until("the server's end", || command_line(server).is_empty());
}

#[test]
fn a_server_over_http_gets_its_token() {
    let port = free_port();
    let _server = Running(Command::new("node").args([SERVER, &port.to_string()]).spawn().unwrap());
    let app = TestApp::new()
        .env("ALMANAC_TOKEN", "sesame")
        .set("mcp.far.url", format!("http://127.0.0.1:{port}/mcp"));
    let app = app.set("mcp.far.token_env", "ALMANAC_TOKEN").set("mcp.far.tools", vec!["weather"]).start(&[]);
    wait_for_tool(&app, "weather");
    let answer = app.order("tool", json!({ "name": "weather", "arguments": { "town": "Bastia" } }));
    assert!(answer["report"].as_str().unwrap().contains("It hails in Bastia"));
}

#[test]
fn a_typo_in_a_switch_or_an_argument_is_refused_and_two_faults_are_each_told_once() {
    let app = TestApp::new()
        .model(&Model::talkative())
        .set("tools.off", vec!["Change-Scene"])
        .set("mcp.a.command", "false")
        .set("mcp.a.env", "NO_SUCH_KEY")
        .set("mcp.b.command", "false")
        .start(&[]);
    assert_eq!(app.order("status", json!({}))["tools"][0]["on"], false);
    assert_eq!(
        [
            app.run(&["ctl", "set", "tools.off", "serch"]).0,
            app.run(&["ctl", "tool", "change_scene", "name=roof", "nmae=x"]).0
        ],
        [2, 2]
    );
    let both = app.wait_for("fault", 2)["error"].to_string();
    assert!(both.contains("NO_SUCH_KEY is not set") && both.contains("[mcp.b]"), "{both}");
}
