//! What follows from a message that was received, and from a run that has ended. All of it blocks.

use serde::Serialize;
use serde_json::json;

use super::effects::Effects;
use super::kept::Kept;
use super::outbox::{Letter, Receiver};
use super::payload::{self, within_limit};
use super::rule::{Rule, Target};
use super::template::Values;
use super::{LARGEST_MESSAGE, Message, Plan};
use crate::dispatch::git::ObjectId;
use crate::job::{Direction, Status};
use crate::mapping::{Fields, Row, Value};
use crate::service::{Caller, Edition, JobRequest, Order, Role, Run, RunStatus};
use crate::{Diagnostic, Place, Result};

/// The most jobs, messages or calls that one message may lead to.
const MOST_RESULTS: usize = 1000;

/// The most bytes of `changes` in one event, which leaves room for the rest and for escapes.
const CHANGES_BYTES: usize = LARGEST_MESSAGE / 4;

/// The length of the longest `cause` or `reference` in an event, in bytes.
const LONGEST_QUOTE: usize = 4 << 10;

/// The end of a run, or the refusal of a request.
#[derive(Serialize)]
struct Event<'a> {
    id: &'a str,
    institution: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    job: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    run: Option<i64>,
    status: RunStatus,
    result: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    reference: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    commit: Option<&'a ObjectId>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    changes: &'a [String],
    #[serde(rename = "moreChanges", skip_serializing_if = "Option::is_none")]
    more_changes: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cause: Option<&'a str>,
}

impl Plan {
    /// Who the history says asked for a run. No token can have such a name.
    pub(super) fn requester(&self) -> String {
        format!("connector:{}", self.name)
    }

    /// Adds all that a message leads to or, if a part of it is wrong, sets it aside whole.
    pub(super) fn interpret(&self, message: Message, edition: &Edition, effects: &mut Effects) {
        self.snoop(Direction::Inbound, &message, effects);
        let mut requests = Vec::new();
        let outcome = if self.is_request(&message.topic) {
            payload::json(&message.payload).map(|all| requests = all)
        } else {
            // With no rule, it is only snooped on, or the broker had it from an older subscription.
            let Some(rule) = self.rule(Direction::Inbound, &message.topic) else {
                return self.pass_over(message, effects);
            };
            let results = self.map(rule, &message, effects);
            if !matches!(rule.target, Target::Job) {
                return self.forward(rule, message, results, effects);
            }
            results.map(|all| requests = all)
        };
        match outcome.and_then(|()| self.orders(&requests, edition)) {
            Ok(orders) => effects.start(orders),
            Err(error) => {
                self.refuse(&requests, &error, effects);
                effects.keep(Kept::aside(message, error.explained()));
            }
        }
    }

    /// Adds the event of a run, or what a mapping makes of it.
    pub(super) fn announce(&self, run: &Run, effects: &mut Effects) {
        let Some(journal) = run.journal.as_ref().map(|it| &it.0) else { return };
        let sizes = journal.changes.iter().scan(0, |sum, it| {
            *sum += it.len() + 3;
            Some(*sum)
        });
        let (changes, rest) =
            journal.changes.split_at(sizes.take_while(|&sum| sum <= CHANGES_BYTES).count());
        let (id, cause) = (effects.next_id(), run.cause().map(ToString::to_string));
        let event = Event {
            id: &id,
            institution: &run.institution,
            job: Some(&run.job),
            run: Some(run.id),
            status: run.status,
            result: journal.status,
            reference: run.parameters.0.reference.as_deref(),
            commit: journal.commit.as_ref(),
            changes,
            more_changes: Some(rest.len()).filter(|&count| count > 0),
            cause: cause.as_deref().map(quote),
        };
        if run.requester == Some(self.requester()) || self.wants(&event, effects) {
            self.emit(&event, effects);
        }
    }

    /// An event that the filter fails on is sent, since one too many does less harm than one lost.
    fn wants(&self, event: &Event, effects: &mut Effects) -> bool {
        let row =
            Row::new(serde_json::from_value(json!(event)).unwrap_or_default(), Place::default());
        let error = match self.filter.map_rows(vec![row], &self.context) {
            Ok(passed) => match passed.diagnostics.into_iter().find(Diagnostic::is_error) {
                Some(error) => error,
                None => return !passed.items.is_empty(),
            },
            Err(error) => error,
        };
        effects.warn(format!("the `filter` failed, so the event is sent: {}", error.message));
        true
    }

    fn emit(&self, event: &Event, effects: &mut Effects) {
        let body = json!(event).to_string();
        let job = event.job.unwrap_or_default().replace(['/', '+', '#'], "-");
        let topic = format!("{}/{job}/{}", event.institution, event.result);
        let message = Message::new(topic, body.as_bytes());
        self.snoop(Direction::Outbound, &message, effects);
        let rule = self.rule(Direction::Outbound, &message.topic);
        let is_replaced = rule.is_some_and(|rule| matches!(rule.target, Target::Events));
        if let Some(topic) = self.events.clone().filter(|_| !is_replaced) {
            effects.send(Letter {
                id: event.id.to_owned(),
                topic,
                body,
                receiver: Receiver::Events,
            });
        }
        if let Some(rule) = rule {
            let results = self.map(rule, &message, effects);
            self.forward(rule, message, results, effects);
        }
    }

    /// Replies to each request of a message that started nothing.
    fn refuse(&self, requests: &[Fields], error: &Diagnostic, effects: &mut Effects) {
        let (cause, unread) = (error.explained(), [Fields::default()]);
        let is_answerable = (1..=MOST_RESULTS).contains(&requests.len());
        for request in if is_answerable { requests } else { &unread } {
            let text = |key| match request.get(key) {
                Some(Value::Text(text)) => Some(quote(text)),
                _ => None,
            };
            let event = Event {
                id: &effects.next_id(),
                institution: &self.endpoint.institution,
                job: text("job"),
                run: None,
                status: RunStatus::Failed,
                result: Status::Failed,
                reference: text("reference"),
                commit: None,
                changes: &[],
                more_changes: None,
                cause: Some(quote(&cause)),
            };
            self.emit(&event, effects);
        }
    }

    fn orders(&self, requests: &[Fields], edition: &Edition) -> Result<Vec<Order>> {
        let institution = Some(self.endpoint.institution.clone());
        let caller = Caller { name: self.requester(), role: Role::Editor, institution };
        let mut orders = Vec::new();
        for request in check_count(requests)? {
            let request: JobRequest = serde_json::from_value(json!(request))
                .map_err(|error| Diagnostic::error(format!("this is no request: {error}")))?;
            orders.extend(request.resolve(edition, &caller)?);
        }
        Ok(orders)
    }

    fn map(&self, rule: &Rule, message: &Message, effects: &mut Effects) -> Result<Vec<Fields>> {
        let mapped = rule.open(message)?.map(&rule.mapping, &self.context)?;
        for problem in mapped.diagnostics {
            if problem.is_error() {
                return Err(problem);
            }
            effects.warn(format!("on `{}`: {problem}", rule.topic));
        }
        Ok(mapped.items.into_iter().map(|document| document.fields).collect())
    }

    /// Sends all of a message's results where its rule says, or none.
    fn forward(
        &self,
        rule: &Rule,
        message: Message,
        results: Result<Vec<Fields>>,
        effects: &mut Effects,
    ) {
        let levels = rule.levels(&message);
        let letters = results.and_then(|results| {
            let letter =
                |fields| self.letter(rule, Values { fields, levels: &levels }, effects.next_id());
            check_count(&results)?.iter().map(letter).collect::<Result<Vec<_>>>()
        });
        match letters {
            Ok(letters) => letters.into_iter().for_each(|letter| effects.send(letter)),
            Err(error) => effects.keep(Kept::aside(message, error.explained())),
        }
    }

    fn letter(&self, rule: &Rule, values: Values, id: String) -> Result<Letter> {
        let body = serde_json::to_string(values.fields).unwrap_or_default();
        within_limit(body.as_bytes())?;
        let (topic, receiver) = match &rule.target {
            Target::Publish(template, rules) => {
                let topic = template.topic(values, rules)?;
                if self.acts_on(&topic) {
                    let cause = format!("a message to `{topic}` would come back to this connector");
                    return Err(Diagnostic::error(cause));
                }
                (topic, Receiver::Topic)
            }
            Target::Call(template) => {
                let (method, token_env) =
                    (rule.settings.method.unwrap_or_default(), rule.settings.token_env.clone());
                (template.url(values)?.into(), Receiver::Url { method, token_env })
            }
            _ => (self.events.clone().unwrap_or_default(), Receiver::Events),
        };
        Ok(Letter { id, topic, body, receiver })
    }

    fn snoopers(&self, direction: Direction, message: &Message) -> impl Iterator<Item = &Rule> {
        let rules = self.rules.iter().filter(move |it| it.settings.snoop && it.serves(direction));
        rules.filter(|rule| rule.topic.matches(&message.topic))
    }

    fn snoop(&self, direction: Direction, message: &Message, effects: &mut Effects) {
        for rule in self.snoopers(direction, message) {
            effects.keep(Kept::sample(message.clone(), &rule.topic));
        }
    }

    fn pass_over(&self, message: Message, effects: &mut Effects) {
        if self.snoopers(Direction::Inbound, &message).next().is_none() {
            effects.keep(Kept::aside(message, "no mapping is for this topic".into()));
        }
    }
}

fn check_count(results: &[Fields]) -> Result<&[Fields]> {
    if results.len() > MOST_RESULTS {
        return Err(Diagnostic::error(format!("the message gives over {MOST_RESULTS} results")));
    }
    Ok(results)
}

fn quote(text: &str) -> &str {
    &text[..text.floor_char_boundary(LONGEST_QUOTE)]
}
