//! Points and pairs: those that are distinct, and those that are not in line.

use super::*;

grammar! {
    point_statement -> Formula {
        "All pairs (a[i], b[i]) will be distinct." means "distinct((a[i], b[i]))"
        ["each? of?" (a: points) "each? be each? pairwise? distinct"] => distinct_tuples(&[a], Order::Ordered),

        "No two points (a[i], b[i]) will coincide." means "distinct((a[i], b[i]))"
        ["no two|two_of|pair_of" (a: points) "be_equal|be_same|coincide"]
            => distinct_tuples(&[a], Order::Ordered),

        "No pair (a[i], b[i]) will appear more than once." means "distinct((a[i], b[i]))"
        ["no" (a: points) "occur greater_than_once|twice"] => distinct_tuples(&[a], Order::Ordered),

        "There will be no duplicate points." means "distinct((x[i], y[i]))"
        ["there be no duplicate|two_equal" (a: points)] => distinct_tuples(&[a], Order::Ordered),

        "a and b will describe distinct points." means "distinct((a[i], b[i]))"
        [(x: name) "and" (y: name) "describe|represent|define pairwise? distinct point|cell"]
            => distinct_tuples(&[vec![x.items()?, y.items()?]], Order::Ordered),

        "All unordered pairs (a[i], b[i]) will be distinct." means "distinct({a[i], b[i]})"
        ["each? of? unordered pair" (a: tuple) "each? be pairwise? distinct"]
            => distinct_tuples(&[a], Order::Unordered),

        "All unordered pairs {a[i], b[i]} will be distinct." means "distinct({a[i], b[i]})"
        ["each? of? unordered pair {" (x: thing) (y: thing) "} each? be pairwise? distinct"]
            => distinct_tuples(&[vec![x, y]], Order::Unordered),

        "The points (a[0], b[0]) and (n, m) will be distinct." means "n != a[0] or m != b[0]"
        ["point|pair|cell?" (a: tuple) "and" (b: tuple)
            "be_distinct|represent_distinct|not_be_equal|not_be_same point|cell?"]
            => differ(&a, &b),

        "(n, m) will not be equal to (a[0], b[0])." means "n != a[0] or m != b[0]"
        ["point|pair|cell?" (a: tuple)
            "be_distinct_from|not_be_equal_to|not_be_same_as|not_be|not_equal point|cell?" (b: tuple)]
            => differ(&a, &b),

        "For all distinct i and j, (a[i], b[i]) != (a[j], b[j])."
        means "a[i] != a[j] or b[i] != b[j] for i != j"
        [(a: tuple) "! =" (b: tuple)] => differ(&a, &b),

        "No two towers will stand at the same point." means "distinct((x[i], y[i]))"
        ["no two|two_of" (a: located) (_v: stands) "exact? same|equal" (_at: spot)]
            => distinct_tuples(&[a], Order::Ordered),

        "There will be no two towers at the same point." means "distinct((x[i], y[i]))"
        ["there be no two?" (a: located) "at|in|on|with same|equal" (_at: spot)]
            => distinct_tuples(&[a], Order::Ordered),

        "All towers will have distinct locations." means "distinct((x[i], y[i]))"
        ["each? of?" (a: located) (_v: stands) "a? pairwise? distinct" (_at: spot)]
            => distinct_tuples(&[a], Order::Ordered),

        "The locations of all towers will be distinct." means "distinct((x[i], y[i]))"
        ["each?" (_at: spot) "of each?" (a: located) "be each? pairwise? distinct"]
            => distinct_tuples(&[a], Order::Ordered),

        "All tower locations will be distinct." means "distinct((x[i], y[i]))"
        ["each?" (a: located) (_at: spot) "be each? pairwise? distinct"]
            => distinct_tuples(&[a], Order::Ordered),

        "No tower will be at (0, 0)." means "x[i] != 0 or y[i] != 0"
        ["no|none_of" (a: located) (_v: stands) "point|cell|coordinates?" (b: fixed_point)]
            => differ(&a, &b),

        "No three points will be collinear."
        means "(x[i]-x[j])*(y[k]-y[j]) != (x[k]-x[j])*(y[i]-y[j]) for j < i and i < k"
        ["no three of? distinct?" (a: points) (_v: are_in_line)] => none_are_collinear(&a),
    }

    /// The coordinates of each point.
    points -> Vec<Noun> {
        "The pairs (a[i], b[i]) will be distinct." means "distinct((a[i], b[i]))"
        ["ordered? pair|point|cell?" (a: tuple)] => Some(a),

        "All pairs a[i], b[i] will be distinct." means "distinct((a[i], b[i]))"
        ["pair" (x: thing) (y: thing)] => Some(vec![x, y]),

        "No two (a, b) pairs will be the same." means "distinct((a[i], b[i]))"
        ["(" (x: name) (y: name) ") pair|point|coordinates"] => Some(vec![x.items()?, y.items()?]),

        "The points described by a and b will be distinct." means "distinct((a[i], b[i]))"
        ["point|cell described|represented|defined|given|specified|corresponding by|to|in" (x: name)
            "and" (y: name)]
            => Some(vec![x.items()?, y.items()?]),

        "No two given points will be the same." means "distinct((x[i], y[i]))"
        ["given|described|represented|input? point in_input?" (c: context)] => c.points("point"),

        "No two of the n points will be the same." means "distinct((x[i], y[i]))"
        [(_count: name) "point" (c: context)] => c.points("point"),

        "All tower locations (a[i], b[i]) will be distinct." means "distinct((a[i], b[i]))"
        [(_things: small_things) "cell|coordinates|point" (a: tuple)] => Some(a),
    }

    /// Things that stand at points, as their coordinates.
    located -> Vec<Noun> {
        "No two stones will share the same location." means "distinct((x[i], y[i]))"
        ["given?" (things: small_things) (c: context)] => c.points(&things),
    }

    stands -> () {
        "No two trees will be located at the same point." means "distinct((x[i], y[i]))"
        ["be|stand|lie|occupy|share|contain|be_located|be_placed|be_situated at|in|on?"] => Some(()),
    }

    spot -> () {
        "No two towers will have the same coordinates." means "distinct((x[i], y[i]))"
        ["point|cell|coordinates|place|places|square|squares|spot"] => Some(()),
    }

    fixed_point -> Vec<Noun> {
        "No tower will be at (n, m)." means "n != x[i] or m != y[i]"
        [(a: tuple)] => Some(a),

        "None of the towers will be at the origin." means "x[i] != 0 or y[i] != 0"
        ["origin"] => Some(vec![Noun::number(0); 2]),
    }

    are_in_line -> () {
        "No three of the points will be collinear."
        means "(x[i]-x[j])*(y[k]-y[j]) != (x[k]-x[j])*(y[i]-y[j]) for j < i and i < k"
        ["be collinear|colinear"] => Some(()),

        "No three points will lie on a straight line."
        means "(x[i]-x[j])*(y[k]-y[j]) != (x[k]-x[j])*(y[i]-y[j]) for j < i and i < k"
        ["be|lie on|in|along same|a|one single|common? straight? line"] => Some(()),
    }

    /// Such as `(x[i], y[i])`.
    tuple -> Vec<Noun> {
        "All points (a[i], b[i]) will be distinct." means "distinct((a[i], b[i]))"
        ["(" (a: coordinate) (b: coordinate) ")"] => Some(vec![a, b]),

        "All points (a[i], b[i], c[i]) will be distinct." means "distinct((a[i], b[i], c[i]))"
        ["(" (a: coordinate) (b: coordinate) (c: coordinate) ")"] => Some(vec![a, b, c]),
    }

    coordinate -> Noun {
        "(n, m) will not be (a[1], b[1])." means "n != a[1] or m != b[1]"
        [(a: thing)] => Some(a),

        "(n, m) will not be (0, 0)." means "n != 0 or m != 0"
        [(a: signed)] => Some(a),
    }
}

/// A word for things that may stand at points: any that names no larger shape.
pub fn small_things(parser: &Parser, at: usize) -> Parses<String> {
    const LARGER: &str = "edge element character line lines segment segments rectangle rectangles \
        circle circles polygon polygons interval intervals wall walls each two starting start end \
        initial final target";
    let fits = |word: &&str| word.starts_with(char::is_alphabetic) && !is_among(LARGER, word);
    token(at, parser.word(at).filter(fits).and(parser.written(at)).map(str::to_lowercase))
}

/// For all `i < j < k`, the cross product of the vectors from point `i` to the others is not 0.
fn none_are_collinear(coordinates: &[Noun]) -> Option<Formula> {
    let [x, y] = &map(coordinates, Noun::owner)?[..] else { return None };
    let [i, j, k] = NAMED_VARIABLES.map(Noun::index);
    let offset = |axis: &Noun, to: &Noun| axis.item(to)?.apply(Subtract, &axis.item(&i)?);
    let one_way = offset(x, &j)?.apply(Multiply, &offset(y, &k)?)?;
    let other_way = offset(x, &k)?.apply(Multiply, &offset(y, &j)?)?;
    i.compare(Less, &j)?.and(j.compare(Less, &k)?).implies(one_way.compare(Unequal, &other_way)?)
}
