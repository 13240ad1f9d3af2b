//! The fewest pool letters that leave at most `threshold` board letters hidden,
//! sorted. Of several such sets, the one that comes first in the alphabet.
//!
//! The letters that are commonest on the board give the fewest picks. Another
//! set of that size may come earlier, so go from `a` to `z`, and take a letter
//! whenever the commonest of the later ones can still finish the job in the
//! picks left. Any set that skips that letter has a later one in its place.
//!
//! Sample: `banana` and `band` have 10 letters, so a threshold of 4 needs 6
//! revealed. `a` reveals 4, `b` 2 and `n` 3, which takes two picks. `an`
//! reveals the most, but `ab` is enough, and comes first.
//!
//! O(n) time, for n letters in the pool and on the board.

pub fn get_min(pool: &str, board: &[String], threshold: i32) -> String {
    let index = |byte: u8| usize::from(byte.to_ascii_lowercase() - b'a');
    let mut copies = [0_i32; 26];
    for byte in board.iter().flat_map(|word| word.bytes()) {
        copies[index(byte)] += 1;
    }
    let mut reveals = [0_i32; 26];
    for letter in pool.bytes().map(index) {
        reveals[letter] = copies[letter];
    }

    let mut needed = copies.iter().sum::<i32>() - threshold;
    let Some(mut picks) = (0..=26).find(|&picks| most_revealed(&reveals, picks) >= needed) else {
        return "IMPOSSIBLE".to_string();
    };
    // A letter that reveals nothing is never taken, or fewer picks would do.
    let mut chosen = String::new();
    for (index, letter) in ('a'..='z').enumerate() {
        if picks > 0 && reveals[index] + most_revealed(&reveals[index + 1..], picks - 1) >= needed {
            chosen.push(letter);
            needed -= reveals[index];
            picks -= 1;
        }
    }
    chosen
}

fn most_revealed(reveals: &[i32], picks: usize) -> i32 {
    let mut sorted = reveals.to_vec();
    sorted.sort_unstable();
    sorted.iter().rev().take(picks).sum()
}
