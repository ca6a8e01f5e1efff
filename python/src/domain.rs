//! Sets of integers.

use crate::arguments::{integer, list};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use smallvec::SmallVec;
use std::ops::RangeInclusive;

/// The integers from `lb` to `ub`, or another set made by one of the static methods.
///
/// `INT_MIN` and `INT_MAX` stand for no bound.
#[pyclass(frozen, eq, module = "cpz.cp_model")]
#[derive(Clone, PartialEq)]
pub struct Domain {
    /// The first and the last value of each interval. They are in order, and no two touch.
    intervals: SmallVec<[(i64, i64); 1]>,
}

impl Domain {
    pub fn between(first: i64, last: i64) -> Domain {
        Domain::of([(first, last)])
    }

    fn of(intervals: impl IntoIterator<Item = (i64, i64)>) -> Domain {
        let mut intervals: SmallVec<[(i64, i64); 1]> =
            intervals.into_iter().filter(|(first, last)| first <= last).collect();
        intervals.sort_unstable();
        intervals.dedup_by(|next, kept| {
            let touches = next.0 <= kept.1.saturating_add(1);
            if touches {
                kept.1 = kept.1.max(next.1);
            }
            touches
        });
        Domain { intervals }
    }

    pub fn intervals(&self) -> &[(i64, i64)] {
        &self.intervals
    }

    pub fn ranges(&self) -> impl Iterator<Item = RangeInclusive<i64>> {
        self.intervals.iter().map(|&(first, last)| first..=last)
    }

    /// The least and the greatest value, if there is any.
    pub fn bounds(&self) -> Option<(i64, i64)> {
        Some((self.intervals.first()?.0, self.intervals.last()?.1))
    }

    fn bounds_or_error(&self) -> PyResult<(i64, i64)> {
        self.bounds().ok_or_else(|| PyValueError::new_err("the domain is empty"))
    }
}

#[pymethods]
impl Domain {
    #[new]
    fn new(lb: &Bound<PyAny>, ub: &Bound<PyAny>) -> PyResult<Domain> {
        Ok(Domain::between(integer(lb)?, integer(ub)?))
    }

    /// Every integer.
    #[staticmethod]
    fn all_values() -> Domain {
        Domain::between(i64::MIN, i64::MAX)
    }

    /// The integers from `value` up.
    #[staticmethod]
    fn greater_or_equal(value: i64) -> Domain {
        Domain::between(value, i64::MAX)
    }

    /// The integers up to `value`.
    #[staticmethod]
    fn lower_or_equal(value: i64) -> Domain {
        Domain::between(i64::MIN, value)
    }

    /// Just these values.
    #[staticmethod]
    fn from_values(values: &Bound<PyAny>) -> PyResult<Domain> {
        Ok(Domain::of(list(values, integer)?.into_iter().map(|value| (value, value))))
    }

    /// The union of intervals, each `[first, last]` or `[value]`.
    #[staticmethod]
    fn from_intervals(intervals: &Bound<PyAny>) -> PyResult<Domain> {
        let interval = |ends: &Bound<PyAny>| match list(ends, integer)?[..] {
            [value] => Ok((value, value)),
            [first, last] => Ok((first, last)),
            _ => Err(PyValueError::new_err(format!("expected one or two ends for an interval, found {ends}"))),
        };
        Ok(Domain::of(list(intervals, interval)?))
    }

    /// The union of intervals whose ends are in one list: first, last, first, last and so on.
    #[staticmethod]
    fn from_flat_intervals(flat_intervals: &Bound<PyAny>) -> PyResult<Domain> {
        match list(flat_intervals, integer)?.as_chunks() {
            (pairs, []) => Ok(Domain::of(pairs.iter().map(|&[first, last]| (first, last)))),
            _ => Err(PyValueError::new_err("expected an even number of ends")),
        }
    }

    /// The ends of the intervals, in one list.
    fn flattened_intervals(&self) -> Vec<i64> {
        self.intervals.iter().flat_map(|&(first, last)| [first, last]).collect()
    }

    /// Whether the value is in the domain.
    pub fn contains(&self, value: i64) -> bool {
        self.ranges().any(|range| range.contains(&value))
    }

    /// Whether the domain has no value.
    fn is_empty(&self) -> bool {
        self.intervals.is_empty()
    }

    /// The number of values.
    pub fn size(&self) -> u128 {
        self.intervals.iter().map(|&(first, last)| u128::from(last.abs_diff(first)) + 1).sum()
    }

    /// The least value.
    fn min(&self) -> PyResult<i64> {
        Ok(self.bounds_or_error()?.0)
    }

    /// The greatest value.
    fn max(&self) -> PyResult<i64> {
        Ok(self.bounds_or_error()?.1)
    }

    /// The integers that are not in the domain.
    pub fn complement(&self) -> Domain {
        let firsts = [Some(i64::MIN)].into_iter().chain(self.intervals.iter().map(|&(_, last)| last.checked_add(1)));
        let lasts = self.intervals.iter().map(|&(first, _)| first.checked_sub(1)).chain([Some(i64::MAX)]);
        Domain::of(firsts.zip(lasts).filter_map(|(first, last)| first.zip(last)))
    }

    /// The negation of each value.
    fn negation(&self) -> Domain {
        let negate = |end: i64| if end == i64::MAX { i64::MIN } else { end.saturating_neg() };
        Domain::of(self.intervals.iter().map(|&(first, last)| (negate(last), negate(first))))
    }

    /// The values that are in either domain.
    fn union_with(&self, domain: &Domain) -> Domain {
        Domain::of(self.intervals.iter().chain(&domain.intervals).copied())
    }

    /// The values that are in both domains.
    fn intersection_with(&self, domain: &Domain) -> Domain {
        self.complement().union_with(&domain.complement()).complement()
    }

    /// The sums of a value from each domain.
    fn addition_with(&self, domain: &Domain) -> Domain {
        let add = |a: i64, b: i64, open: i64| if a == open || b == open { open } else { a.saturating_add(b) };
        let pairs = self.intervals.iter().flat_map(|a| domain.intervals.iter().map(move |b| (a, b)));
        Domain::of(pairs.map(|(a, b)| (add(a.0, b.0, i64::MIN), add(a.1, b.1, i64::MAX))))
    }

    /// Whether every value is in the other domain too.
    fn is_included_in(&self, domain: &Domain) -> bool {
        self.union_with(domain) == *domain
    }

    /// Whether some value is in the other domain too.
    fn overlaps_with(&self, domain: &Domain) -> bool {
        !self.intersection_with(domain).is_empty()
    }

    pub fn __str__(&self) -> String {
        let spell = |&(first, last): &(i64, i64)| {
            if first == last { format!("[{first}]") } else { format!("[{first},{last}]") }
        };
        if self.is_empty() { "[]".into() } else { self.intervals.iter().map(spell).collect() }
    }

    fn __repr__(&self) -> String {
        format!("Domain({})", self.__str__())
    }
}
