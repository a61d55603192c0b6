//! The news that a job has started failing or has recovered, kept until it has been passed on.
//!
//! An event is written in the transaction that ends its run. A subscriber gets events in order and
//! at least once, across outages and restarts.

use std::sync::Arc;

use serde::Serialize;

use super::{POLL, Run, Service};
use crate::Result;

/// A change in a job's health.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, sqlx::Type)]
#[serde(rename_all = "lowercase")]
#[sqlx(type_name = "text", rename_all = "lowercase")]
pub enum Turn {
    /// It failed for a reason that will not pass, or twice in a row.
    Failing,
    /// It was failing, and has ended well.
    Recovered,
}

/// A turn, and the run that made it.
#[derive(sqlx::FromRow)]
pub struct Event {
    /// Counts up, and tells a repeat.
    #[sqlx(rename = "event")]
    pub id: i64,
    pub turn: Turn,
    #[sqlx(flatten)]
    pub run: Run,
}

/// One subscriber's place among an institution's events.
pub struct Subscription {
    service: Arc<Service>,
    name: String,
    institution: String,
    reached: i64,
}

impl Subscription {
    /// Carries on where the institution's subscriber `name` left off. A new one starts from now.
    pub async fn open(service: &Arc<Service>, institution: &str, name: &str) -> Result<Self> {
        let name = format!("{institution}/{name}");
        let mut transaction = service.store.write().await?;
        let sql = "INSERT INTO subscribers VALUES ($1, (SELECT COALESCE(MAX(id), 0) FROM events))
            ON CONFLICT (name) DO UPDATE SET name = $1 RETURNING reached";
        let reached = transaction.fetch::<(i64,)>(sql, &[&name]).await?.pop().map_or(0, |it| it.0);
        transaction.commit().await?;
        Ok(Self { service: service.clone(), name, institution: institution.to_owned(), reached })
    }

    /// Waits for events that are not yet acknowledged, and gives the first `limit`.
    pub async fn next(&self, limit: i64) -> Result<Vec<Event>> {
        // CROSS JOIN keeps SQLite from starting at all of the institution's runs.
        let sql = "SELECT events.id AS event, turn, runs.* FROM events CROSS JOIN runs
            WHERE runs.id = run AND events.id > $1 AND institution = $2
            ORDER BY events.id LIMIT $3";
        let (store, mut news) = (&self.service.store, self.service.news.subscribe());
        loop {
            let events = store.fetch(sql, &[&self.reached, &self.institution, &limit]).await?;
            if !events.is_empty() {
                return Ok(events);
            }
            let _ = tokio::time::timeout(POLL, news.changed()).await;
        }
    }

    /// Notes that the event `id` and all before it have been dealt with.
    pub async fn acknowledge(&mut self, id: i64) -> Result<()> {
        self.reached = id;
        let sql = "UPDATE subscribers SET reached = $2 WHERE name = $1 AND reached < $2";
        self.service.store.execute(sql, &[&self.name, &id]).await.map(drop)
    }
}
