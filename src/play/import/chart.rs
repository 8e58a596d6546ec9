//! A table to roll on joins the rules in force.

use std::sync::Arc;

use super::import_record;
use crate::error::Result;
use crate::event::{Event, Record};
use crate::play::session::{Reply, Session};
use crate::rules::Chart;
use crate::text::{Id, counted};

pub(crate) fn add_chart(session: &mut Session, name: &Id, chart: Chart, file: &str) -> Result<Reply> {
    session.write(|session| {
        let verb = if session.state().rules.charts.get(name).is_some() { "replaces the old one" } else { "is added" };
        let rolled_on = chart.dice.as_ref().map(|dice| format!(", on {dice}")).unwrap_or_default();
        let said = format!("Table {name} {verb}: {}{rolled_on}.", counted(chart.rows.len() as i64, "row", "rows"));
        let added = Event::ChartAdded { chart: name.clone(), content: Arc::new(chart) };
        let input = format!("import {file} --as {name}");
        import_record(session, Record { input, events: vec![added], said, ..Record::default() })
    })
}
