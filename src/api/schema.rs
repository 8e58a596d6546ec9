//! The JSON Schema of requests and responses, made from the types that read and write them.

use schemars::generate::SchemaSettings;
use serde_json::json;

use super::{Message, Request};

pub(crate) fn schema() -> String {
    let mut reader = SchemaSettings::draft2020_12().for_deserialize().into_generator();
    let mut writer = SchemaSettings::draft2020_12().for_serialize().into_generator();
    let kinds = [reader.subschema_for::<Request>(), writer.subschema_for::<Message>()];
    let mut definitions = reader.take_definitions(true);
    definitions.extend(writer.take_definitions(true));
    let schema = json!({
        "$schema": reader.settings().meta_schema,
        "title": "wardiary API: a request, or the message that answers it",
        "anyOf": kinds,
        "$defs": definitions,
    });
    format!("{schema:#}\n")
}
