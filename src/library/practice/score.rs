//! TopCoder's score, which falls with the time taken and with each earlier submission.

use std::time::Duration;

const ROUND: Duration = Duration::from_secs(75 * 60);
/// A solved problem always earns at least this share of its points.
const LEAST: f64 = 0.3;
/// Each earlier submission costs this share of the points.
const RESUBMISSION: f64 = 0.1;

/// Returns the score with two decimals, or a percentage if the problem's points are not known.
pub fn score(points: Option<u32>, taken: Duration, earlier_submissions: usize) -> String {
    let by_time = LEAST + (1.0 - LEAST) / (10.0 * taken.div_duration_f64(ROUND).powi(2) + 1.0);
    let share = (by_time - RESUBMISSION * earlier_submissions as f64).max(LEAST);
    match points {
        Some(points) => format!("{:.2}", f64::from(points) * share),
        None => format!("{:.2}%", 100.0 * share),
    }
}

#[test]
fn scores_are_as_worked_out_by_hand() {
    let minutes = |minutes: u64| Duration::from_secs(60 * minutes);
    assert_eq!(score(Some(250), minutes(0), 0), "250.00");
    // A fifth of the round: 0.3 + 0.7 / 1.4 = 0.8.
    assert_eq!(score(Some(500), minutes(15), 0), "400.00");
    assert_eq!(score(Some(500), minutes(15), 2), "300.00");
    assert_eq!(score(Some(500), minutes(15), 9), "150.00");
    // The whole round: 0.3 + 0.7 / 11.
    assert_eq!(score(None, minutes(75), 0), "36.36%");
}
