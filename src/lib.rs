#![allow(dead_code, unused_imports)]
mod dice;
mod error;
mod event;
mod journal;
mod rules;
mod state;
mod text;
