//! The referee: what a game is, the table that its rules roll and ask through, pausing and
//! resuming, and the table commands. Knows no one game, no files and no terminals.

mod advice;
mod answer;
mod ask;
mod cards;
mod changes;
mod command;
mod command_reader;
mod game;
mod line;
mod orders;
mod owned_table;
mod percentile;
mod plain;
mod playout;
mod position;
mod recorder;
mod roll;
mod supply;
mod table;
mod unit_names;
mod values;
mod wording;
mod words;

pub(crate) use advice::Advice;
pub(crate) use ask::{Ask, Guess};
pub(crate) use cards::{Draw, Drawn};
pub(crate) use changes::Why;
pub(crate) use command::{Command, CommandSpec, Param, Takes};
pub(crate) use game::{Game, GameKind, Offer, Registry, Strategy};
pub(crate) use line::{Line, stored_verb};
pub(crate) use orders::{
    LINE_KINDS, ORDERS, USUAL_TAGS, USUAL_VERBS, all_orders, common_verbs, new_id, piece_reference,
};
pub(crate) use owned_table::OwnedTable;
pub(crate) use plain::{said_in_words, sentence_in_words, slot_name, without_typing};
pub(crate) use playout::{MOST_COMMANDS, Meter, play_out, try_command};
pub(crate) use position::Position;
pub(crate) use recorder::{first_difference, played_as, refuse_leftovers};
pub(crate) use roll::Roll;
pub(crate) use supply::{Autoplay, Company, Reservations, Spare, Supply};
pub(crate) use table::{Halt, Step, Table};
pub(crate) use unit_names::{side_named, unit_named};
pub(crate) use wording::{Wording, answer_in_words, order_in_words, read_command};
pub(crate) use words::{Words, in_quotes, refuse_overlong};
