//! Letters over HTTP: a webhook's events, and the calls of any connector's mappings.

use std::convert::Infallible;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use url::Url;

use crate::Result;
use crate::job::Method;
use crate::service::blocking;
use crate::service::connectors::outbox::Receiver;
use crate::service::connectors::{
    Connector, Endpoint, Inbox, Letter, Link, Outbox, TopicRules, Undelivered,
};
use crate::service::delivery::{Call, http_url, secret};

pub struct Webhook;

/// Where a letter goes, and with what `Authorization`.
type Address = (Method, Url, Option<String>);

impl Connector for Webhook {
    fn topic_rules(&self) -> Option<TopicRules> {
        None
    }

    fn check(&self, endpoint: &Endpoint) -> Result<()> {
        if endpoint.settings.url_env.is_none() {
            http_url(&endpoint.url()?)?;
        }
        endpoint.refuse(&["ca", "certificate", "client_id", "options"])
    }

    /// It has no topics, so it is never asked to.
    fn listen<'a>(&'a self, _: &'a Endpoint, _: &'a Inbox) -> Link<'a> {
        Box::pin(std::future::pending())
    }

    fn deliver<'a>(&'a self, endpoint: &'a Endpoint, outbox: &'a mut Outbox) -> Link<'a> {
        Box::pin(async {
            let url = http_url(&endpoint.url()?)?;
            let authorization = match (&endpoint.settings.username, endpoint.password()?) {
                (Some(user), password) => {
                    let pair = format!("{user}:{}", password.unwrap_or_default());
                    Some(format!("Basic {}", BASE64_STANDARD.encode(pair)))
                }
                (None, token) => token.map(bearer),
            };
            send_each(outbox, |_| Ok((Method::Post, url.clone(), authorization.clone()))).await
        })
    }
}

pub async fn make_calls(outbox: &mut Outbox) -> Result<Infallible> {
    send_each(outbox, |letter| {
        let (method, token_env) = match &letter.receiver {
            Receiver::Url { method, token_env } => (*method, token_env.as_deref()),
            _ => (Method::Post, None),
        };
        Ok((method, http_url(&letter.topic)?, token_env.map(secret).transpose()?.map(bearer)))
    })
    .await
}

/// One at a time, so that they arrive in order.
async fn send_each(
    outbox: &mut Outbox,
    address: impl Fn(&Letter) -> Result<Address>,
) -> Result<Infallible> {
    loop {
        for letter in outbox.next(1).await? {
            let (method, url, authorization) = address(&letter)?;
            let outcome: Result<(), Undelivered> = blocking(move || {
                let (authorization, id) = (authorization.as_deref(), Some(letter.id.as_str()));
                Ok(Call { method, url: &url, authorization, id, body: &letter.body }.send())
            })
            .await?;
            outbox.settle(vec![outcome]).await?;
        }
    }
}

fn bearer(token: String) -> String {
    format!("Bearer {}", token.trim())
}
