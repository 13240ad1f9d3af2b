//! Counts things by the reason that they share, and keeps the first few names of each group.

use super::text::{clip, grouped};

const MAX_NAMES: usize = 12;

/// The groups stand in the order in which their reasons first came.
pub struct ByReason<R> {
    pub groups: Vec<ReasonGroup<R>>,
}

pub struct ReasonGroup<R> {
    pub reason: R,
    pub count: u64,
    pub names: Vec<String>,
}

impl<R> Default for ByReason<R> {
    fn default() -> Self {
        ByReason { groups: Vec::new() }
    }
}

impl<R: PartialEq> ByReason<R> {
    pub fn add(&mut self, reason: R, name: &str) {
        match self.groups.iter_mut().find(|group| group.reason == reason) {
            Some(group) => {
                group.count += 1;
                if group.names.len() < MAX_NAMES {
                    group.names.push(name.into());
                }
            }
            None => self.groups.push(ReasonGroup { reason, count: 1, names: vec![name.into()] }),
        }
    }

    pub fn remove(&mut self, reason: &R, name: &str) {
        if let Some(group) = self.groups.iter_mut().find(|group| group.reason == *reason) {
            group.count -= 1;
            group.names.retain(|other| other != name);
            group.names.truncate(group.count as usize);
        }
        self.groups.retain(|group| group.count > 0);
    }

    pub fn group(&self, reason: &R) -> Option<&ReasonGroup<R>> {
        self.groups.iter().find(|group| group.reason == *reason)
    }

    pub fn count(&self) -> u64 {
        self.groups.iter().map(|group| group.count).sum()
    }
}

impl<R> ReasonGroup<R> {
    /// Lists the names, as in `a, b and 7 more`.
    pub fn listed(&self) -> String {
        let names: Vec<_> = self.names.iter().map(|name| clip(name, 200)).collect();
        match self.count - names.len() as u64 {
            0 => names.join(", "),
            more => format!("{} and {} more", names.join(", "), grouped(more)),
        }
    }
}

#[test]
fn a_group_counts_all_and_names_the_first() {
    let mut all = ByReason::default();
    (1..=30).for_each(|number| all.add(number % 2, &number.to_string()));
    assert_eq!((all.count(), all.groups[0].count), (30, 15));
    assert!(all.groups[0].listed().ends_with("21, 23 and 3 more"));
}
