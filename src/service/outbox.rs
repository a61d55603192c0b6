//! The news of each run's end, kept until its subscribers have dealt with it.
//!
//! An event is written in the transaction that ends its run. A subscriber gets events in order and
//! at least once, across outages and restarts.

use std::sync::Arc;

use serde::Serialize;
use sqlx::AssertSqlSafe;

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

/// The end of a run.
#[derive(Clone, Debug, sqlx::FromRow)]
pub struct Event {
    /// Counts up, and tells a repeat.
    #[sqlx(rename = "event")]
    pub id: i64,
    /// What the run did to its job's health.
    pub turn: Option<Turn>,
    /// The run, with its journal.
    #[sqlx(flatten)]
    pub run: Run,
}

/// Which of an institution's events a subscriber wants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interest {
    /// That of every run.
    Runs,
    /// Those that have a [`Turn`].
    Turns,
}

/// One subscriber's place among the events.
pub struct Subscription {
    service: Arc<Service>,
    name: String,
    institution: String,
    interest: Interest,
    reached: i64,
}

impl Service {
    /// Carries on where the institution's subscriber `name` left off. A new one starts from now.
    pub async fn subscribe(
        self: &Arc<Self>,
        institution: &str,
        name: &str,
        interest: Interest,
    ) -> Result<Subscription> {
        let name = format!("{institution}/{name}");
        let mut transaction = self.store.write().await?;
        let sql = "INSERT INTO subscribers VALUES ($1, (SELECT COALESCE(MAX(id), 0) FROM events))
            ON CONFLICT (name) DO UPDATE SET name = $1 RETURNING reached";
        let reached = transaction.fetch::<(i64,)>(sql, &[&name]).await?.pop().map_or(0, |it| it.0);
        transaction.commit().await?;
        let (service, institution) = (self.clone(), institution.to_owned());
        Ok(Subscription { service, name, institution, interest, reached })
    }

    /// Forgets a subscriber, so that a later one of its name gets no backlog.
    pub async fn unsubscribe(&self, institution: &str, name: &str) -> Result<()> {
        let name = format!("{institution}/{name}");
        self.store.execute("DELETE FROM subscribers WHERE name = $1", &[&name]).await.map(drop)
    }
}

impl Subscription {
    /// Waits for events that are not yet acknowledged, and gives the first `limit`. Safe to cancel.
    pub async fn next(&mut self, limit: u32) -> Result<Vec<Event>> {
        let wanted = if self.interest == Interest::Turns { "AND turn IS NOT NULL" } else { "" };
        // CROSS JOIN keeps SQLite from starting at all of the institution's runs.
        let sql = format!(
            "SELECT events.id AS event, turn, runs.* FROM events CROSS JOIN runs
            WHERE runs.id = run AND events.id > $1 AND institution = $2 {wanted}
            ORDER BY events.id LIMIT $3"
        );
        let store = &self.service.store;
        let mut news = self.service.news.subscribe();
        loop {
            let latest =
                store.fetch::<(i64,)>("SELECT COALESCE(MAX(id), 0) FROM events", &[]).await?;
            if let Some(&(latest,)) = latest.first().filter(|latest| latest.0 > self.reached) {
                let (sql, limit) = (AssertSqlSafe(sql.as_str()), i64::from(limit.max(1)));
                let events = store.fetch(sql, &[&self.reached, &self.institution, &limit]).await?;
                if !events.is_empty() {
                    return Ok(events);
                }
                self.reached = latest;
            }
            let _ = tokio::time::timeout(POLL, news.changed()).await;
        }
    }

    /// Notes that the event `id` and all before it have been dealt with.
    pub async fn acknowledge(&mut self, id: i64) -> Result<()> {
        self.reached = self.reached.max(id);
        let sql = "UPDATE subscribers SET reached = $2 WHERE name = $1 AND reached < $2";
        self.service.store.execute(sql, &[&self.name, &id]).await.map(drop)
    }
}
