//! The code that a bundle holds besides the engine and the puzzles. There each module is a crate.

#![allow(dead_code, reason = "only bundles call this code")]

mod fxhash;
mod player;
mod rand_core;
mod rand_pcg;
