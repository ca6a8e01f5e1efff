//! Scales and their ticks.

use crate::Measure;

const MOST_STEPS: f64 = 6.0;

#[derive(Clone, Copy)]
pub enum Axis {
    /// Whole numbers, from 0 to this.
    Count(f64),
    /// Powers of ten, from the first to the second.
    Log(Measure, i32, i32),
}

impl Axis {
    pub fn counting_to(highest: f64) -> Axis {
        Axis::Count(highest.max(1.0))
    }

    /// The fewest powers of ten that hold the efforts.
    pub fn around(efforts: impl Iterator<Item = f64>, measure: Measure) -> Axis {
        let powers: Vec<f64> = efforts.map(|effort| effort.max(measure.least()).log10()).collect();
        let lowest = powers.iter().copied().reduce(f64::min).unwrap_or(0.0).floor();
        let highest = powers.iter().copied().fold(lowest + 1.0, f64::max).ceil();
        Axis::Log(measure, lowest as i32, highest as i32)
    }

    /// How far along it a value is, from 0 to 1.
    pub fn share(self, value: f64) -> f64 {
        match self {
            Axis::Count(highest) => value / highest,
            Axis::Log(measure, lowest, highest) => {
                (value.max(measure.least()).log10() - f64::from(lowest)) / f64::from(highest - lowest)
            }
        }
    }

    /// Each with its value and its label.
    pub fn ticks(self) -> Vec<(f64, String)> {
        match self {
            Axis::Count(highest) => {
                let mut round_steps = (0..).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10f64.powi(power)));
                let step = round_steps.find(|step| highest / step <= MOST_STEPS).expect("the steps grow for ever");
                let values = (0..).map(|index| f64::from(index) * step).take_while(|&value| value <= highest);
                values.map(|value| (value, value.to_string())).collect()
            }
            Axis::Log(measure, lowest, highest) => {
                (lowest..=highest).map(|power| (10f64.powi(power), power_in_words(measure, power))).collect()
            }
        }
    }
}

/// Such as `100 µs`.
fn power_in_words(measure: Measure, power: i32) -> String {
    match (measure, power) {
        (Measure::Conflicts, _) => 10f64.powi(power).to_string(),
        (Measure::Seconds, 0..) => format!("{} s", 10f64.powi(power)),
        (Measure::Seconds, -3..0) => format!("{} ms", 10f64.powi(power + 3)),
        (Measure::Seconds, _) => format!("{} µs", 10f64.powi(power + 6)),
    }
}
