//! A stand-in for `rand_core`: only the names. The generator has the methods itself.

pub trait RngCore {}

pub trait SeedableRng {}
