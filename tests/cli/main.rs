//! Tests of the program as a whole, in one binary so that it is linked once.

mod architecture;
mod armies;
mod campaigns;
mod durability;
mod embedding;
mod first_release;
mod guidance;
mod manual;
mod notes;
mod opponent;
mod own_rules;
mod pack_tutorial;
mod pictures;
mod playing;
mod reports;
mod samples;
mod serve;
mod standing;
mod support;
#[cfg(target_os = "linux")]
mod template_limits;
mod the_table;
