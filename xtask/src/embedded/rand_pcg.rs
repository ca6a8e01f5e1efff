//! A stand-in for `rand_pcg`: a multiplicative congruential generator. Its numbers are not those of the crate.

#[derive(Clone, Debug)]
pub struct Pcg64Mcg(u128);

impl Pcg64Mcg {
    pub fn seed_from_u64(seed: u64) -> Pcg64Mcg {
        // The state must be odd.
        Pcg64Mcg(u128::from(seed) << 1 | 1)
    }

    pub fn next_u64(&mut self) -> u64 {
        self.0 = self.0.wrapping_mul(0x2360_ed05_1fc6_5da4_4385_df64_9fcc_f645);
        (self.0 >> 64) as u64
    }
}
