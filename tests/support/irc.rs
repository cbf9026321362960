//! A fake of Twitch's IRC server.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;
use tokio::sync::broadcast;

use super::{RUNTIME, Shared, listen};

type TokenCheck = Box<dyn Fn(&str) -> bool + Send>;

#[derive(Clone)]
pub struct Irc {
    token_check: Shared<Option<TokenCheck>>,
    pub port: u16,
    /// Every line that a client sent.
    pub received: Shared<Vec<String>>,
    /// `None` hangs up.
    outgoing: broadcast::Sender<Option<Vec<u8>>>,
}

pub fn user_id(login: &str) -> String {
    login
        .to_lowercase()
        .bytes()
        .fold(7u32, |id, byte| id.wrapping_mul(31).wrapping_add(byte.into()))
        .to_string()
}

pub fn fresh_id() -> String {
    static SERIAL: AtomicU64 = AtomicU64::new(1);
    format!("00000000-0000-4000-8000-{:012}", SERIAL.fetch_add(1, Relaxed))
}

/// A chat line and its id. `tags` (`key=value;…`) overrule the usual ones.
pub fn privmsg(name: &str, tags: &str, text: &str) -> (String, String) {
    let (id, login) = (fresh_id(), name.to_lowercase());
    let line = format!(
        "@{};tmi-sent-ts=1790000000000{} :{login}!{login}@{login}.tmi.twitch.tv PRIVMSG #demo :{text}",
        usual_tags(name, &id),
        if tags.is_empty() { String::new() } else { format!(";{tags}") }
    );
    (line, id)
}

fn usual_tags(name: &str, id: &str) -> String {
    format!(
        "badge-info=;badges=;color=;display-name={name};emotes=;id={id};room-id={};user-id={}",
        user_id("demo"),
        user_id(name)
    )
}

impl Irc {
    pub fn start() -> Self {
        let (listener, port) = listen();
        let irc = Self {
            port,
            token_check: Shared::default(),
            received: Shared::default(),
            outgoing: broadcast::channel(16_384).0,
        };
        let server = irc.clone();
        RUNTIME.spawn(async move {
            while let Ok((socket, _)) = listener.accept().await {
                socket.set_nodelay(true).unwrap();
                tokio::spawn(server.clone().talk(socket));
            }
        });
        irc
    }

    pub fn url(&self) -> String {
        format!("irc://127.0.0.1:{}", self.port)
    }

    pub fn raw(&self, line: impl AsRef<[u8]>) {
        self.outgoing.send(Some([line.as_ref(), b"\r\n"].concat())).unwrap();
    }

    /// Returns the message's id.
    pub fn chat(&self, name: &str, text: &str) -> String {
        self.tagged(name, "", text)
    }

    pub fn tagged(&self, name: &str, tags: &str, text: &str) -> String {
        let (line, id) = privmsg(name, tags, text);
        self.raw(line);
        id
    }

    pub fn notice(&self, name: &str, tags: &str, text: &str) {
        let text = if text.is_empty() { String::new() } else { format!(" :{text}") };
        self.raw(format!(
            "@{};login={};{tags} :tmi.twitch.tv USERNOTICE #demo{text}",
            usual_tags(name, &fresh_id()),
            name.to_lowercase()
        ));
    }

    pub fn check_tokens(&self, is_valid: impl Fn(&str) -> bool + Send + 'static) {
        *self.token_check.lock().unwrap() = Some(Box::new(is_valid));
    }

    pub fn delete(&self, id: &str) {
        self.raw(format!(
            "@login=someone;target-msg-id={id};tmi-sent-ts=1790000000000 :tmi.twitch.tv CLEARMSG #demo :text"
        ));
    }

    pub fn joins(&self) -> usize {
        self.received.lock().unwrap().iter().filter(|line| line.starts_with("JOIN")).count()
    }

    pub fn hang_up(&self) {
        self.outgoing.send(None).unwrap();
    }

    async fn talk(self, socket: TcpStream) -> std::io::Result<()> {
        let (reader, mut writer) = socket.into_split();
        let (mut lines, mut outgoing) = (BufReader::new(reader).lines(), self.outgoing.subscribe());
        let (mut nick, mut refused) = (String::new(), false);
        loop {
            let line = tokio::select! {
                line = lines.next_line() => line?,
                Ok(bytes) = outgoing.recv() => match bytes {
                    Some(bytes) => { writer.write_all(&bytes).await?; continue }
                    None => None,
                },
            };
            let Some(line) = line else { return Ok(()) };
            let reply = match line.split_once(' ').unwrap_or((&line, "")) {
                ("CAP", _) => ":tmi.twitch.tv CAP * ACK :twitch.tv/tags twitch.tv/commands\r\n".to_owned(),
                ("PASS", password) => {
                    refused = !self
                        .token_check
                        .lock()
                        .unwrap()
                        .as_ref()
                        .is_some_and(|is_valid| is_valid(password.trim_start_matches("oauth:")));
                    String::new()
                }
                ("NICK", _) if refused => {
                    self.received.lock().unwrap().push(line);
                    return writer
                        .write_all(b":tmi.twitch.tv NOTICE * :Login authentication failed\r\n")
                        .await;
                }
                ("NICK", name) => {
                    name.clone_into(&mut nick);
                    format!(":tmi.twitch.tv 001 {nick} :Welcome, GLHF!\r\n")
                }
                ("JOIN", channel) => format!(":{nick}!{nick}@{nick}.tmi.twitch.tv JOIN {channel}\r\n"),
                ("PING", token) => format!(":tmi.twitch.tv PONG tmi.twitch.tv {token}\r\n"),
                _ => String::new(),
            };
            writer.write_all(reply.as_bytes()).await?;
            self.received.lock().unwrap().push(line);
        }
    }
}
