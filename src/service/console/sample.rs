//! The start of what was read from a document, on which mappings are previewed.

use chrono::Utc;
use serde::{Deserialize, Serialize};
use serde_json::json;
use tokio::runtime::Handle;
use utoipa::ToSchema;

use crate::job::{Extraction, Stage};
use crate::mapping::{Context, Fields, Mapped, Mapping};
use crate::read::{Item, Record};
use crate::service::Store;
use crate::service::store::Json;
use crate::table::Layout;
use crate::{Rect, Result};

/// How many of a reader's records a sample holds.
const RECORDS: usize = 300;

/// How many pages with tables a sample holds.
const PAGES: usize = 3;

/// A mapping's input: a reader's records, or else tables.
#[derive(Serialize, Deserialize)]
pub struct Sample {
    records: Vec<Record>,
    layouts: Vec<Layout>,
    /// Whether the document has more.
    pub is_partial: bool,
}

/// A record, a table's row or a mapping's result, and where it is printed.
#[derive(Serialize, Deserialize, ToSchema)]
pub struct Placed {
    #[schema(value_type = Object)]
    pub fields: serde_json::Value,
    /// From 1.
    page: Option<u32>,
    /// Top, left, bottom and right, in points.
    #[serde(rename = "box")]
    #[schema(value_type = Option<Vec<f64>>)]
    bounds: Option<Rect>,
}

impl Sample {
    pub fn of(extraction: &Extraction) -> Self {
        let records = &extraction.reading.records;
        let pages = || extraction.layouts.iter().filter(|page| !page.tables.is_empty());
        Self {
            records: records.iter().take(RECORDS).cloned().collect(),
            layouts: pages().take(PAGES).cloned().collect(),
            is_partial: records.len() > RECORDS || pages().count() > PAGES,
        }
    }

    /// What a job would make of it.
    pub fn map(&self, mapping: &Mapping, context: &Context) -> Result<Mapped<Placed>> {
        if self.records.is_empty() {
            return map_tables(&self.layouts, mapping, context);
        }
        let Mapped { items, diagnostics, phases } =
            mapping.map_records(self.records.clone(), context)?;
        Ok(Mapped { items: placed(&items), diagnostics, phases })
    }
}

pub fn map_tables(
    pages: &[Layout],
    mapping: &Mapping,
    context: &Context,
) -> Result<Mapped<Placed>> {
    let Mapped { items, diagnostics, phases } = mapping.map_tables(pages, context)?;
    let place = |fields: Fields, page, bounds| Placed { fields: json!(fields), page, bounds };
    let items = items.into_iter().map(|it| place(it.fields, it.place.page, it.place.bounds));
    Ok(Mapped { items: items.collect(), diagnostics, phases })
}

/// All records but the document's own.
pub fn placed(records: &[Record]) -> Vec<Placed> {
    let facts = records.iter().filter(|it| !matches!(it.item, Item::Document(_)));
    facts
        .map(|it| Placed { fields: json!(it.item), page: Some(it.page), bounds: Some(it.bounds) })
        .collect()
}

/// The stage that keeps a sample of each job's last reading, and the one that it goes before.
pub fn stage(store: Store) -> (&'static str, Stage) {
    const KEEP: &str =
        "INSERT INTO samples (institution, job, sample, taken) VALUES ($1, $2, $3, $4)
        ON CONFLICT (institution, job) DO UPDATE SET sample = $3, taken = $4";
    let runtime = Handle::current();
    let stage = Stage::new("sample", move |envelope| {
        let sample = Json(Sample::of(&envelope.payload.extraction));
        if sample.0.records.is_empty() && sample.0.layouts.is_empty() {
            return Ok(());
        }
        let (institution, job) = (&envelope.file().institution.id, &envelope.job.settings.name);
        let kept = runtime.block_on(store.execute(KEEP, &[institution, job, &sample, &Utc::now()]));
        // No reason to withhold the job's data.
        if let Err(error) = kept {
            tracing::warn!(%error, "cannot keep a job's records for previews");
        }
        Ok(())
    });
    ("map", stage)
}
