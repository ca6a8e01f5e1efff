//! Averages, spreads and intervals. A *sample* is a list for each instance, of a number for each seed.

use cpz_engine::Random;

const RESAMPLES: usize = 2000;

/// How many of them fall off each end of a 95% interval.
const TAIL: usize = RESAMPLES / 40;

pub fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (count, sum) = values.into_iter().fold((0.0, 0.0), |(count, sum), value| (count + 1.0, sum + value));
    sum / count
}

/// Of at least one value.
pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    (values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2.0
}

/// Each instance counts once, however many seeds it has.
pub fn mean_of_means(sample: &[Vec<f64>]) -> f64 {
    mean(sample.iter().map(|seeds| mean(seeds.iter().copied())))
}

/// The standard deviation within an instance, pooled over those that have several seeds.
pub fn pooled_deviation(sample: &[Vec<f64>]) -> Option<f64> {
    let (mut squares, mut freedom) = (0.0, 0);
    for seeds in sample {
        let centre = mean(seeds.iter().copied());
        squares += seeds.iter().map(|value| (value - centre).powi(2)).sum::<f64>();
        freedom += seeds.len() - 1;
    }
    (freedom > 0).then(|| (squares / freedom as f64).sqrt())
}

/// A 95% percentile bootstrap interval of [`mean_of_means`]. It resamples the instances; if there is just
/// one, its seeds; and if it has just one of those, there is none.
pub fn bootstrap_interval(sample: &[Vec<f64>]) -> Option<[f64; 2]> {
    let mut units: Vec<f64> = match sample {
        [seeds] => seeds.clone(),
        _ => sample.iter().map(|seeds| mean(seeds.iter().copied())).collect(),
    };
    if units.len() < 2 {
        return None;
    }
    // So that the order in which shards are joined does not matter.
    units.sort_by(f64::total_cmp);
    let mut random = Random::new(0);
    let mut resample = || mean(units.iter().map(|_| units[random.below(units.len())]));
    let mut means: Vec<f64> = (0..RESAMPLES).map(|_| resample()).collect();
    means.sort_by(f64::total_cmp);
    Some([means[TAIL], means[RESAMPLES - 1 - TAIL]])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_deviation_leaves_out_what_sets_instances_apart() {
        assert_eq!(pooled_deviation(&[vec![1.0, 3.0, 5.0], vec![100.0, 102.0, 104.0], vec![7.0]]), Some(2.0));
        assert_eq!(pooled_deviation(&[vec![1.0], vec![9.0]]), None);
    }

    #[test]
    fn an_interval_is_about_two_standard_errors_each_way() {
        // The standard deviation is 1, so the standard error of 400 is 0.05.
        let values: Vec<f64> = (0..400).map(|index| if index % 2 == 0 { 2.0 } else { 4.0 }).collect();
        let by_instance: Vec<Vec<f64>> = values.iter().map(|&value| vec![value; 3]).collect();
        for sample in [by_instance, vec![values]] {
            let [low, high] = bootstrap_interval(&sample).unwrap();
            assert!((low - 2.902).abs() < 0.01 && (high - 3.098).abs() < 0.01, "{low} {high}");
        }
        assert_eq!(bootstrap_interval(&[vec![1.0]]), None);
    }
}
