//! The credentials for reading chat: the login while Twitch accepts it, and otherwise an anonymous user.

use std::convert::Infallible;
use std::sync::{Arc, Mutex};

use twitch_irc::login::{CredentialsPair, LoginCredentials};
use twitch_oauth2::AccessToken;

use super::account::Account;
use super::{Inbound, InboundSender};
use crate::domain::Part;
use crate::support::lock;

#[derive(Debug, Default)]
struct Tries {
    offered: Option<AccessToken>,
    refusals: u32,
}

#[derive(Clone, Debug)]
pub struct Credentials {
    account: Option<Account>,
    tries: Arc<Mutex<Tries>>,
    inbound: InboundSender,
}

impl Credentials {
    pub fn new(account: Option<Account>, inbound: InboundSender) -> Self {
        Self { account, tries: Arc::default(), inbound }
    }

    pub fn refused(&self) {
        lock(&self.tries).refusals += 1;
    }

    pub fn welcomed(&self) {
        let mut tries = lock(&self.tries);
        if tries.offered.is_some() {
            tries.refusals = 0;
        }
    }

    /// Returns the name and token to offer. One refusal causes a refresh; after two, chat is read anonymously.
    async fn login(&self) -> Option<(String, AccessToken)> {
        let account = self.account.as_ref()?;
        let (offered, refusals) = {
            let mut tries = lock(&self.tries);
            (tries.offered.take(), tries.refusals)
        };
        let grant = match (refusals, offered) {
            (0, _) | (1, None) => account.grant().await.ok()?,
            (1, Some(refused)) => account
                .refresh(&refused)
                .await
                .inspect_err(|error| self.report_trouble(format!("{error:#}")))
                .ok()?,
            _ => {
                self.report_trouble("Twitch's chat refuses the login; run `antenne login`. Until then, chat is read anonymously".to_owned());
                return None;
            }
        };
        if !grant.has("chat:read") {
            return None;
        }
        lock(&self.tries).offered = Some(grant.access.clone());
        Some((grant.login, grant.access))
    }

    fn report_trouble(&self, what: String) {
        let inbound = self.inbound.clone();
        tokio::spawn(async move { inbound.send(Inbound::Fault(Part::Login, what)).await.is_ok() });
    }
}

#[async_trait::async_trait]
impl LoginCredentials for Credentials {
    type Error = Infallible;

    async fn get_credentials(&self) -> Result<CredentialsPair, Infallible> {
        Ok(match self.login().await {
            Some((login, token)) => CredentialsPair { login, token: Some(token.take()) },
            None => {
                CredentialsPair { login: format!("justinfan{}", fastrand::u32(10_000..100_000)), token: None }
            }
        })
    }
}
