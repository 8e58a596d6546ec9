#![allow(dead_code, unused_imports)]
mod dice;
mod error;
mod text;
