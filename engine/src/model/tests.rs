use crate::testing::{Case, Scenario, check};
use crate::*;
use std::sync::mpsc::{Receiver, Sender, channel};

/// `sum of xs <= total`, where a run looks only at the variables that changed.
struct IncrementalSum {
    xs: Vec<Int>,
    total: i64,
    /// By variable: the lower bound that `least_sum` has of it.
    counted: Vec<Trailed>,
    least_sum: Trailed,
}

impl Propagator for IncrementalSum {
    fn watch(&self, wake: &mut Watches) {
        for (index, &x) in self.xs.iter().enumerate() {
            wake.tagged(index).min(x);
        }
    }

    fn propagate(&mut self, now: &mut Context) -> Result<(), Conflict> {
        while let Some(index) = now.next_change() {
            let min = now.min(self.xs[index]);
            now.set(self.least_sum, now.get(self.least_sum) + min - now.get(self.counted[index]));
            now.set(self.counted[index], min);
        }
        if now.get(self.least_sum) <= self.total {
            return Ok(());
        }
        now.fail_because(|because| {
            for &x in &self.xs {
                because.cite_min(x);
            }
        })
    }
}

#[test]
fn tags_and_trailed_integers_keep_step_through_any_search() {
    check(|case| {
        let (xs, total) = (case.list(4, Case::int), case.number(-2..=4));
        let model = case.model();
        let counted = xs.iter().map(|_| model.trailed(0)).collect();
        let least_sum = model.trailed(0);
        model.post(IncrementalSum { xs: xs.clone(), total, counted, least_sum });
        case.means(move |point| point.ints(&xs).iter().sum::<i64>() <= total);
    });
}

/// Reports the tags that it reads.
struct Spy {
    watch: Box<dyn Fn(&mut Watches) + Send>,
    priority: Priority,
    tags: Sender<usize>,
}

impl Propagator for Spy {
    fn watch(&self, wake: &mut Watches) {
        (self.watch)(wake);
    }

    fn propagate(&mut self, now: &mut Context) -> Result<(), Conflict> {
        while let Some(tag) = now.next_change() {
            self.tags.send(tag).unwrap();
        }
        Ok(())
    }

    fn priority(&self) -> Priority {
        self.priority
    }
}

/// The tags read since the last call.
fn read(tags: &Receiver<usize>) -> Vec<usize> {
    tags.try_iter().collect()
}

#[test]
fn each_event_wakes_its_own_subscribers() {
    let [min, max, fixed, domain, atom] = [0, 1, 2, 3, 4];
    for width in [9, 9_000_000] {
        let (sender, tags) = channel();
        let mut scenario = Scenario::new([0..=width]).post(|model, [x]| {
            // One equality literal is made before the subscription, and the others after.
            model.lit(x.equals(4));
            let watch = move |wake: &mut Watches| {
                wake.tagged(min).min(x);
                wake.tagged(max).max(x);
                wake.tagged(fixed).fixed(x);
                wake.tagged(domain).domain(x);
                wake.tagged(atom).when(x.at_least(7));
            };
            model.post(Spy { watch: Box::new(watch), priority: Priority::Normal, tags: sender });
        });
        assert_eq!(read(&tags), [min, max, fixed, domain, atom]);
        for (given, expected) in [
            ("x0 >= 2", vec![min, domain]),
            ("x0 <= 8", vec![max, domain]),
            ("x0 != 4", vec![domain]),
            ("x0 != 5", vec![domain]),
            ("x0 >= 7", vec![min, domain, atom]),
            ("x0 = 3", vec![min, max, fixed, domain]),
        ] {
            scenario = scenario.given([given]).undo();
            let mut woken = read(&tags);
            woken.sort();
            woken.dedup();
            assert_eq!(woken, expected, "{given}");
        }
    }
}

#[test]
fn propagators_run_by_priority() {
    let (sender, tags) = channel();
    Scenario::new([0..=9])
        .post(|model, [x]| {
            for priority in [Priority::Lowest, Priority::Normal, Priority::High, Priority::Low] {
                let watch = move |wake: &mut Watches| wake.tagged(priority as usize).min(x);
                model.post(Spy { watch: Box::new(watch), priority, tags: sender.clone() });
            }
        })
        .given(["x0 >= 1"]);
    assert_eq!(read(&tags), [0, 1, 2, 3, 0, 1, 2, 3]);
}

#[test]
fn a_propagator_under_a_condition_gets_the_changes_that_it_slept_through() {
    Scenario::new([0..=1, 0..=9, 0..=9])
        .post(|model, [guard, x, y]| {
            let [of_x, of_y, least_sum] = [(); 3].map(|()| model.trailed(0));
            let sum = IncrementalSum { xs: vec![x, y], total: 9, counted: vec![of_x, of_y], least_sum };
            model.when(guard.equals(1)).post(sum);
        })
        .given(["x1 >= 5"])
        .given(["x2 >= 5"])
        .given(["x0 = 1"])
        .fails_because(["x0 >= 1", "x1 >= 5", "x2 >= 5"])
        .undo()
        .undo()
        .given(["x0 = 1"])
        .narrows_to([1..=1, 5..=9, 0..=9]);
}
