//! The engine through its public interface, on models too large for brute force.

mod edges;
mod effort;
mod layers;
mod limits;
mod models;
mod observers;
mod optimise;
mod questions;
mod search;
mod wide;
