//! Graphs and formats, against checks that are written out by hand and share no code with the model.

use super::tests::generated;
use super::*;
use crate::cases::format::tests::seeded;
use crate::statement::english::case_tests::{case, signature};
use proptest::prelude::*;

const SIZES: [Size; 3] = [Size::Small, Size::Contest, Size::Max];
const ENDS: &str = "n will be between 1 and 12. a will contain between 0 and 30 elements. \
    b will contain the same number of elements as a. Each element of a and b will be between 1 and n. ";

fn read(parameters: &str, bullets: &str, examples: &[&str]) -> Constraints {
    let signature = signature(parameters);
    let bullets: Vec<_> = bullets.split_inclusive(". ").map(String::from).collect();
    let examples: Vec<_> = examples.iter().map(|literals| case(&signature, literals)).collect();
    let examples: Vec<_> = examples.iter().map(Vec::as_slice).collect();
    crate::statement::english::read(
        &bullets,
        &signature,
        crate::statement::english::Powers::Intact,
        &examples,
    )
}

fn cases(constraints: &Constraints) -> Vec<Vec<Value>> {
    SIZES.iter().flat_map(|&size| generated(constraints, size, 60)).collect()
}

/// By Floyd and Warshall. A vertex reaches itself only by a cycle.
fn reaches(vertices: usize, edges: &[(usize, usize)], is_directed: bool) -> Vec<Vec<bool>> {
    let mut reaches = vec![vec![false; vertices]; vertices];
    for &(from, to) in edges {
        reaches[from][to] = true;
        reaches[to][from] |= !is_directed;
    }
    for via in 0..vertices {
        for (from, to) in (0..vertices).flat_map(|from| (0..vertices).map(move |to| (from, to))) {
            reaches[from][to] |= reaches[from][via] && reaches[via][to];
        }
    }
    reaches
}

fn is_connected(vertices: usize, edges: &[(usize, usize)], is_directed: bool) -> bool {
    let reaches = reaches(vertices, edges, is_directed);
    (0..vertices).all(|from| (0..vertices).all(|to| from == to || reaches[from][to]))
}

fn is_tree(vertices: usize, edges: &[(usize, usize)]) -> bool {
    edges.len() + 1 == vertices && is_connected(vertices, edges, false)
}

fn is_acyclic(vertices: usize, edges: &[(usize, usize)]) -> bool {
    let reaches = reaches(vertices, edges, true);
    (0..vertices).all(|vertex| !reaches[vertex][vertex])
}

/// No edge's ends stay joined without it.
fn is_forest(vertices: usize, edges: &[(usize, usize)]) -> bool {
    edges.iter().enumerate().all(|(index, &(from, to))| {
        from != to
            && !reaches(vertices, &[&edges[..index], &edges[index + 1..]].concat(), false)[from][to]
    })
}

fn ends(case: &[Value]) -> (usize, Vec<(usize, usize)>) {
    let edges = case[1].ints().into_iter().zip(case[2].ints());
    (case[0].int() as usize, edges.map(|(from, to)| (from as usize - 1, to as usize - 1)).collect())
}

type Naive = fn(usize, &[(usize, usize)]) -> bool;

const STRUCTURES: [(&str, Naive); 5] = [
    ("The edges described by a and b will form a tree.", is_tree),
    ("The graph will be a forest.", is_forest),
    ("The graph will be connected.", |vertices, edges| is_connected(vertices, edges, false)),
    ("The graph will be strongly connected.", |vertices, edges| {
        is_connected(vertices, edges, true)
    }),
    ("a and b will describe a directed acyclic graph.", is_acyclic),
];

#[test]
fn generated_graphs_have_their_structure() {
    for (bullet, holds) in STRUCTURES {
        for case in cases(&read("int n, int[] a, int[] b", &format!("{ENDS}{bullet}"), &[])) {
            let (vertices, edges) = ends(&case);
            assert!(holds(vertices, &edges), "{bullet} {case:?}");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, ..seeded() })]

    #[test]
    fn the_checker_agrees_with_the_naive_one(vertices in 1..6_usize, all in prop::collection::vec(prop::collection::vec((0..60_usize, 0..60_usize), 0..7), 30)) {
        for (bullet, holds) in STRUCTURES {
            let constraints = read("int n, int[] a, int[] b", &format!("{ENDS}{bullet}"), &[]);
            for edges in &all {
                let edges: Vec<_> = edges.iter().map(|(from, to)| (from % vertices, to % vertices)).collect();
                let (a, b): (Vec<_>, Vec<_>) = edges.iter().map(|&(from, to)| (from as i64 + 1, to as i64 + 1)).unzip();
                let case = [(vertices as i64).into(), a.into(), b.into()];
                prop_assert_eq!(constraints.check(&case).is_ok(), holds(vertices, &edges), "{} {:?}", bullet, case);
            }
        }
    }
}

#[test]
fn trees_come_as_paths_and_stars_and_in_any_order() {
    let constraints = read("int n, int[] a, int[] b", &format!("{ENDS}{}", STRUCTURES[0].0), &[]);
    let trees: Vec<_> =
        generated(&constraints, Size::Max, 100).iter().map(|case| ends(case).1).collect();
    let degree = |edges: &[(usize, usize)], vertex| {
        edges.iter().filter(|edge| edge.0 == vertex || edge.1 == vertex).count()
    };
    let top_degrees: Vec<_> = trees
        .iter()
        .filter_map(|edges| (0..12).map(|vertex| degree(edges, vertex)).max())
        .collect();
    assert!(top_degrees.contains(&2) && top_degrees.contains(&11));
    assert!(trees.iter().any(|edges| degree(edges, 7) == 11
        || degree(edges, 8) == 11
        || degree(edges, 9) == 11
        || degree(edges, 10) == 11));
    assert!(trees.iter().any(|edges| edges.iter().any(|edge| edge.0 < edge.1)
        && edges.iter().any(|edge| edge.0 > edge.1)));
}

#[test]
fn a_graph_keeps_the_other_bullets_too() {
    let bullets = "The graph will be connected. No road will connect a town to itself. \
        There will be at most one road between any two towns. For each i, a[i] will be less than b[i].";
    let constraints =
        read("int n, int[] a, int[] b", &format!("{ENDS}{bullets}"), &["3 {1, 2} {2, 3}"]);
    let mut has_complete = false;
    for case in cases(&constraints) {
        let (vertices, mut edges) = ends(&case);
        assert!(is_connected(vertices, &edges, false) && edges.iter().all(|(from, to)| from < to));
        edges.sort();
        assert!(edges.windows(2).all(|pair| pair[0] != pair[1]));
        has_complete |= vertices > 3 && 2 * edges.len() == vertices * (vertices - 1);
    }
    assert!(has_complete);
}

#[test]
fn where_two_senses_remain_only_what_breaks_both_is_invalid() {
    let constraints = read(
        "int n, int[] a, int[] b",
        &format!("{ENDS}There will be at most one road between any two towns."),
        &[],
    );
    let case = |literals| case(&signature("int n, int[] a, int[] b"), literals);
    assert!(
        constraints.check(&case("3 {1, 2} {2, 1}")).is_ok()
            && constraints.check_strictly(&case("3 {1, 2} {2, 1}")).is_err()
    );
    assert!(constraints.check(&case("3 {1, 1} {2, 2}")).is_err());
}

#[test]
fn a_graph_is_not_guessed() {
    let bullets =
        format!("{ENDS}Each element of c will be between 1 and n. The graph will be connected.");
    assert_eq!(read("int n, int[] a, int[] b, int[] c", &bullets, &[]).unread().count(), 1);
}

#[test]
fn too_few_edges_are_named() {
    let bullets = format!(
        "{ENDS}n will be at least 9. a will contain at most 5 elements. The graph will be connected."
    );
    let error =
        Generator::new(&read("int n, int[] a, int[] b", &bullets, &[])).err().unwrap().to_string();
    assert!(error.contains("contradict") && error.contains("will be connected"), "{error}");
}

#[test]
fn parent_arrays_and_matrices_are_graphs() {
    let bullets = "p will contain between 1 and 12 elements. Each element of p will be between -1 and 11. p will describe a tree.";
    for case in cases(&read("int[] p", bullets, &["{1, -1, 1}"])) {
        let edges = (0..)
            .zip(case[0].ints())
            .filter(|(_, parent)| *parent >= 0)
            .map(|(child, parent)| (parent as usize, child));
        assert!(is_tree(case[0].length(), &edges.collect::<Vec<_>>()));
    }
    let bullets = "boss will contain between 1 and 12 elements. \
        Element i of boss will be between 0 and i-1, inclusive, except for the first, which will be -1.";
    for case in cases(&read("int[] boss", bullets, &["{-1, 0, 0}"])) {
        assert!(
            (0..)
                .zip(case[0].ints())
                .all(|(index, boss)| boss < index && (boss >= 0) == (index > 0) && boss >= -1)
        );
    }
    let matrix = "g will contain between 1 and 9 elements. Each element of g will contain exactly N characters, where N is the number of elements in g. \
        Each character of g will be 'Y' or 'N'. ";
    let structures: [(_, Naive); 2] = [
        ("g will represent a directed acyclic graph.", is_acyclic),
        ("g will be symmetric. The graph described by g will be connected.", |vertices, edges| {
            is_connected(vertices, edges, true)
        }),
    ];
    for (bullets, holds) in structures {
        for case in cases(&read("String[] g", &format!("{matrix}{bullets}"), &["{N}"])) {
            let rows = case[0].texts();
            let edges = rows
                .iter()
                .enumerate()
                .flat_map(|(from, row)| row.match_indices('Y').map(move |(to, _)| (from, to)));
            assert!(holds(rows.len(), &edges.collect::<Vec<_>>()), "{rows:?}");
        }
    }
}

fn numbers(text: &str, separator: char) -> Vec<usize> {
    text.split(separator).map(|numeral| numeral.parse().unwrap()).collect()
}

#[test]
fn edges_may_be_strings() {
    let bullets = r#"n will be between 2 and 12. trips will contain between 1 and 20 elements. Each element of trips will be formatted as "A B", where A and B are integers between 1 and n, inclusive, with no leading zeroes. The graph described by trips will be a tree."#;
    let constraints = read("int n, String[] trips", bullets, &[r#"2 {"1 2"}"#]);
    for case in cases(&constraints) {
        let edges: Vec<_> = case[1]
            .texts()
            .iter()
            .map(|trip| numbers(trip, ' '))
            .map(|ends| (ends[0] - 1, ends[1] - 1))
            .collect();
        assert!(is_tree(case[0].int() as usize, &edges));
    }
    for invalid in [r#"2 {"1 02"}"#, r#"2 {"1  2"}"#, r#"2 {"1 3"}"#, r#"2 {"1"}"#, r#"2 {"1 1"}"#]
    {
        assert!(
            constraints.check(&case(&signature("int n, String[] trips"), invalid)).is_err(),
            "{invalid}"
        );
    }
}

#[test]
fn a_field_may_have_a_width() {
    let bullet = r#"t will be formatted as "HH:MM", where HH is a two digit integer between 00 and 23, inclusive, and MM is a two digit integer between 00 and 59, inclusive."#;
    let constraints = read("String t", bullet, &[r#""12:30""#]);
    let times: Vec<_> = cases(&constraints).iter().map(|case| case[0].bare()).collect();
    assert!(
        times.iter().all(|time| time.len() == 5
            && numbers(time, ':')[0] < 24
            && numbers(time, ':')[1] < 60)
    );
    assert!(times.iter().any(|time| time.starts_with('0')));
    assert!(constraints.check(&["1:30".to_string().into()]).is_err());
}

#[test]
fn lists_fit_their_strings() {
    let sizes = "g will contain between 1 and 4 elements. Each element of g will contain between 1 and 9 characters. ";
    for (subject, is_joined) in
        [("Each element of g", false), ("The concatenation of the elements of g", true)]
    {
        let bullets = format!(
            "{sizes}{subject} will be a space-separated list of integers between 3 and 500."
        );
        for case in cases(&read("String[] g", &bullets, &[r#"{"3 4"}"#])) {
            let elements = case[0].texts();
            assert!(
                elements.len() <= 4
                    && elements.iter().all(|element| (1..=9).contains(&element.len()))
            );
            let all = numbers(&elements.join(if is_joined { "" } else { " " }), ' ');
            assert!(all.iter().all(|number| (3..=500).contains(number)));
        }
    }
}

#[test]
fn points_are_distinct_only_where_one_pair_can_be_meant() {
    let bullet = "No two towers will stand at the same point.";
    let constraints = read("int[] x, int[] y", bullet, &[]);
    assert!(constraints.check(&case(&signature("int[] x, int[] y"), "{1, 1} {2, 2}")).is_err());
    assert!(constraints.check(&case(&signature("int[] x, int[] y"), "{1, 1} {2, 3}")).is_ok());
    assert_eq!(read("int[] x1, int[] y1, int[] x2, int[] y2", bullet, &[]).unread().count(), 1);
}

#[test]
fn a_slip_is_mended_in_the_open() {
    let constraints = read("int[] heights", "hieghts will contain at most 2 elements.", &["{1}"]);
    assert_eq!(constraints.bullets[0].assumption.as_deref(), Some("`hieghts` means `heights`"));
    assert_eq!(
        read("int[] width1, int[] width2", "width3 will contain at most 2 elements.", &["{1} {1}"])
            .unread()
            .count(),
        1
    );
}
