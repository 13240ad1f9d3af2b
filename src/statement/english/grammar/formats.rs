//! Strings that have a format: a template of fields, or a list.

use super::*;

grammar! {
    format_statement -> Formula {
        r#"s will be formatted as "A-B", where A and B are between 1 and 9."#
        means r#"s is "<int A>-<int B>"; 1 <= A <= 9; 1 <= B <= 9"#
        [(declaration: declaration) (c: context)] => c.declared(&declaration),

        "FIELDS | In each element of g, A will be less than B." means "A[i] < B[i]"
        ["in|for each element of" (a: name) (says: bullet) (c: context)]
            => c.is_source(&a).then_some(says),

        "FIELDS | A will be less than B in each element of g." means "A[i] < B[i]"
        [(says: plain_statement) "in each element of" (a: name) (c: context)]
            => c.is_source(&a).then_some(says),

        "The concatenation of the elements of g will be a space-separated list of integers. | There will be at most 9 integers in the list."
        means "len(ints(join(g))) <= 9"
        ["there be" (n: amount) "integer|number in list" (c: context)]
            => all(c.listed_integers()?.iter().map(|item| n(&item.owner()?.length()?))),

        "s will be an integer between 10 and 99, with no leading zeros."
        means "s is an int; 10 <= int(s) <= 99; no_leading_zeros(int(s))"
        [(declaration: declaration) "with_no|without any? extra|unnecessary? leading zeros" (c: context)]
            => all([c.declared(&declaration), c.has_unpadded_fields()]),

        r#"Each element of g will be formatted as "A B": two space-separated integers between 1 and 9."#
        means r#"g[i] is "<int A> <int B>"; 1 <= A[i] <= 9; 1 <= B[i] <= 9"#
        [(declaration: declaration) "-?" (n: literal) (_by: separated) (p: numeral) (c: context)]
            => all([c.declared(&declaration), c.are_all_fields(&n, &p)]),

        "LIST | The integers in each element of g will be distinct." means "distinct(ints(g[i]))"
        ["each? integer|number in|within each element of" (a: name) "be distinct" (c: context)]
            => c.list_in(&a.array()?.items()?)?.has_no_repeats(),

        "FIELDS | No two elements of g will have the same A." means "distinct(A)"
        ["no two element of|in" (a: name) "contain same" (field: name) (c: context)]
            => are_distinct(&[field]).filter(|_| c.is_source(&a)),

        "FIELDS | The unordered pairs {A,B} in g will be distinct." means "distinct({A[i], B[i]})"
        ["each? unordered pair {|(" (x: name) (y: name) "}|) in" (a: name) "be distinct" (c: context)]
            => distinct_tuples(&[vec![x, y]], Order::Unordered).filter(|_| c.is_source(&a)),
    }

    /// The words that make a view. They open their bullet.
    declaration -> Declaration {
        r#"Each element of g will be formatted as "A B", where A and B are between 1 and 9."#
        means r#"g[i] is "<int A> <int B>"; 1 <= A[i] <= 9; 1 <= B[i] <= 9"#
        [(a: sources) "each|both?" (_v: has_format) (template: text)]
            => Declaration::template(&a, template),

        "Each element of g will be a space-separated list of integers between 1 and 9."
        means "g[i] is ints separated by ' '; 1 <= ints(g[i])[j] <= 9"
        [(a: sources) "each|both? be|contain|represent|consist_of|be_formatted_as" (list: list)]
            => Declaration::list(&a, list),

        "The concatenation of the elements of g will be a space-separated list of integers."
        means "join(g) is ints separated by ' '"
        [(a: joined) "be|form|contain|represent|be_formatted_as" (list: list)]
            => Declaration::joined_list(&a[0], list),

        "s will represent an integer between 10 and 10^18."
        means "s is an int; 10 <= int(s) <= 1000000000000000000"
        [(a: sources) "each|both? be|represent" (p: bounded_numeral)] => Declaration::numeral(&a, p),
    }

    bounded_numeral -> Property {
        "s will be an integer between 10 and 99." means "s is an int; 10 <= int(s) <= 99"
        [(p: kind_of_numeral) (n: range)] => both(p, n),

        "s will be an integer without leading zeros between 10 and 99."
        means "s is an int; 10 <= int(s) <= 99; no_leading_zeros(int(s))"
        [(p: kind_of_numeral) "with_no|without extra|unnecessary? leading zeros" (n: range)]
            => both(both(p, n)?, it(Noun::is_unpadded)?),
    }

    has_format -> () {
        r#"s will be formatted as "A:B", where A and B are between 1 and 9."#
        means r#"s is "<int A>:<int B>"; 1 <= A <= 9; 1 <= B <= 9"#
        ["be each|both? formatted exactly? as|as_follows|like?"] => Some(()),

        r#"s will be of the form "A:B", where A and B are between 1 and 9."#
        means r#"s is "<int A>:<int B>"; 1 <= A <= 9; 1 <= B <= 9"#
        ["be|be_each|be_both|be_given|be_a_string in|of following? form|format"] => Some(()),

        r#"s will have the form "A:B", where A and B are between 1 and 9."#
        means r#"s is "<int A>:<int B>"; 1 <= A <= 9; 1 <= B <= 9"#
        ["contain|follow following? form|format"] => Some(()),
    }

    sources -> Vec<Noun> {
        r#"s will be formatted as "A B", where A and B are between 1 and 9."#
        means r#"s is "<int A> <int B>"; 1 <= A <= 9; 1 <= B <= 9"#
        [(a: things)] => Some(a),
    }

    joined -> Vec<Noun> {
        "The concatenation of all elements of g will be a comma-separated list of integers."
        means "join(g) is ints separated by ','"
        ["concatenation of each? of? element_of?" (a: name)] => Some(vec![a]),

        "When the elements of g are concatenated, the result will be a space-separated list of integers."
        means "join(g) is ints separated by ' '"
        ["when element_of?" (a: name) "be concatenated result|resulting_string"] => Some(vec![a]),

        "When concatenated, the elements of g will form a space-separated list of integers."
        means "join(g) is ints separated by ' '"
        ["when concatenated element_of?" (a: name)] => Some(vec![a]),

        "The elements of g, when concatenated, will form a space-separated list of integers."
        means "join(g) is ints separated by ' '"
        ["element_of?" (a: name) "when concatenated"] => Some(vec![a]),
    }

    list -> List {
        "s will be a single space delimited list of positive integers."
        means "s is ints separated by ' '; ints(s)[i] >= 1"
        ["a valid?" (separator: separated) "list|sequence of" (items: list_items)]
            => Some(List { separator, items }),

        "s will contain 3 space-separated integers."
        means "s is ints separated by ' '; len(ints(s)) = 3"
        [(n: amount) (separator: separated) (items: list_items)]
            => Some(List { separator, items: counted_by(n, items)? }),

        "s will be a list of integers separated by single spaces."
        means "s is ints separated by ' '"
        ["a_list_of|a_sequence_of?" (items: detailed_items) (separator: separated_by)]
            => Some(List { separator, items }),

        "s will be a space-separated list of integers, with no leading or trailing spaces."
        means "s is ints separated by ' '"
        [(list: list) "and?" (detail: list_detail)]
            => Some(List { items: both(list.items, detail)?, ..list }),
    }

    separated -> char {
        "s will be a space-separated list of integers." means "s is ints separated by ' '"
        ["single? -? space -? separated|delimited"] => Some(' '),

        "s will be a comma-separated list of integers." means "s is ints separated by ','"
        ["comma -? separated|delimited"] => Some(','),
    }

    separated_by -> char {
        "s will be a list of integers separated by spaces." means "s is ints separated by ' '"
        ["each? separated|delimited by|with a|exactly_one|one? single? space character?"] => Some(' '),

        "s will be a list of integers separated by commas." means "s is ints separated by ','"
        ["each? separated|delimited by|with a|exactly_one|one? single? comma|commas"] => Some(','),
    }

    detailed_items -> Property {
        "s will be a list of positive integers separated by spaces."
        means "s is ints separated by ' '; ints(s)[i] >= 1"
        [(items: list_items)] => Some(items),

        "s will be two integers between 1 and 9, separated by a space."
        means "s is ints separated by ' '; len(ints(s)) = 2; 1 <= ints(s)[i] <= 9"
        [(items: detailed_items) (p: numeral_detail)] => both(items, it(move |list| p(&list.items()?))?),
    }

    /// The integers of a list, as a property of the list.
    list_items -> Property {
        "s will be a space-separated list of non-negative integers."
        means "s is ints separated by ' '; ints(s)[i] >= 0"
        [(p: kind_of_numeral)] => it(move |list| p(&list.items()?)),

        "s will be a space-separated list of exactly n integers."
        means "s is ints separated by ' '; n = len(ints(s))"
        [(n: amount) (p: kind_of_numeral)] => counted_by(n, it(move |list| p(&list.items()?))?),

        "s will be a space-separated list of one or more integers."
        means "s is ints separated by ' '; len(ints(s)) >= 1"
        ["one or greater" (p: kind_of_numeral)]
            => it(move |list| all([list.length()?.is_positive(), p(&list.items()?)])),

        "s will be a space-separated list of distinct integers."
        means "s is ints separated by ' '; distinct(ints(s))"
        ["distinct" (p: kind_of_numeral)]
            => it(move |list| all([list.has_no_repeats(), p(&list.items()?)])),

        "s will be a space-separated list of zero or more integers."
        means "s is ints separated by ' '"
        ["zero or greater" (p: kind_of_numeral)] => it(move |list| p(&list.items()?)),

        "s will be a space-separated list of between 1 and 3 distinct integers."
        means "s is ints separated by ' '; 1 <= len(ints(s)) <= 3; distinct(ints(s))"
        [(n: amount) "distinct" (p: kind_of_numeral)]
            => counted_by(n, it(move |list| all([list.has_no_repeats(), p(&list.items()?)]))?),
    }

    list_detail -> Property {
        "s will be a space-separated list of integers without leading or trailing spaces."
        means "s is ints separated by ' '"
        ["with_no|without any|extra?" (_implied: spacing)] => it(|_| Some(Formula::TRUE)),

        "s will be a list of integers separated by spaces, each between 1 and 9."
        means "s is ints separated by ' '; 1 <= ints(s)[i] <= 9"
        ["each|each_of_which_be?" (p: numeral_detail)] => it(move |list| p(&list.items()?)),

        "s will be a space-separated list of integers, containing at least 2 integers."
        means "s is ints separated by ' '; len(ints(s)) >= 2"
        ["contain" (n: amount) "integer|number"] => it(move |list| n(&list.length()?)),
    }

    /// What is said of a field, or of a string that has a format.
    format_predicate -> Predicate {
        "FIELDS | A and B will be integers without leading zeros between 1 and 9."
        means "1 <= A[i] <= 9; 1 <= B[i] <= 9; no_leading_zeros(A); no_leading_zeros(B)"
        ["be|represent each|both?" (p: numeral)] => each(move |a| p(a).filter(|_| a.is_field())),

        "FIELDS | A will represent an integer." means "anything"
        ["be|represent each|both?" (p: kind_of_numeral)]
            => each(move |a| p(a).filter(|_| a.is_field())),

        "FIELDS | A may contain leading zeros." means "anything"
        ["may contain|include leading zeros"] => each(|a| a.is_field().then_some(Formula::TRUE)),

        "LIST | Each element of g will contain between 1 and 9 integers."
        means "1 <= len(ints(g[i])) <= 9"
        ["contain" (n: amount) "integer|number|element" (c: context)]
            => each(move |a| n(&c.list_in(a)?.length()?)),

        "LIST | Each element of g will contain the same number of integers."
        means "len(ints(g[i])) = len(ints(g[0]))"
        ["contain same number of integer|number|element" (c: context)]
            => they(move |nouns| are_equal(&map(nouns, |a| c.list_in(a)?.length())?)),

        "FIELDS | A will be written without leading zeros." means "no_leading_zeros(A)"
        ["be given|written|formatted with_no|without any? extra|unnecessary|extraneous? leading zeros"]
            => each(Noun::is_unpadded),

        "FIELDS | A and B will be distinct integers with no leading zeros."
        means "A[i] != B[i]; no_leading_zeros(A); no_leading_zeros(B)"
        ["be distinct" (p: numeral)]
            => they(move |nouns| all([fields_differ(nouns), all(nouns.iter().map(|a| p(a)))])),

        r#"Each element of g will be formatted as "HH:MM". | HH will be exactly two digits, between 00 and 23."#
        means "0 <= HH[i] <= 23"
        ["be|contain exactly?" (width: literal) "digit" (n: range)]
            => each(move |a| all([a.has_width(&width), n(a)])),

        "FIELDS | A and B will be separated by a single space." means "anything"
        ["be" (separator: separated_by) (c: context)] => they(move |nouns| c.separates(nouns, separator)),

        "FIELDS | A and B will be integers between 1 and 9, separated by a single space."
        means "1 <= A[i] <= 9; 1 <= B[i] <= 9"
        ["be" (p: numeral) (separator: separated_by) (c: context)]
            => they(move |nouns| all([all(nouns.iter().map(|a| p(a))), c.separates(nouns, separator)])),

        r#"Each element of g will be formatted as "HH:MM". | HH will be between 00 and 23, and contain exactly 2 digits."#
        means "0 <= HH[i] <= 23"
        ["contain exactly?" (width: literal) "digit"] => each(move |a| a.has_width(&width)),
    }

    /// Fields, and the integers of lists.
    format_subject -> Vec<Noun> {
        "FIELDS | Each A and B will be between 1 and 9." means "1 <= A[i] <= 9; 1 <= B[i] <= 9"
        ["each|each_value_of|value" (a: things)] => a.iter().all(Noun::is_named_field).then_some(a),

        "FIELDS | Each A in g will be between 1 and 9." means "1 <= A[i] <= 9"
        ["each|each_value_of?" (a: things) "in each_element_of?" (source: name) (c: context)]
            => (a.iter().all(Noun::is_named_field) && c.is_source(&source)).then_some(a),

        "LIST | Each integer in g will be between 1 and 9." means "1 <= ints(g[i])[j] <= 9"
        ["each? integer|number|value represented? in|of each_element_of|concatenation_of_element_of?"
            (a: things) (c: context)]
            => Some(c.integers_in(&a)?.into_iter().map(Noun::pooled).collect()),

        "LIST | Each integer in the list will be between 1 and 9." means "1 <= ints(g[i])[j] <= 9"
        ["each? integer|number in_list?" (c: context)] => c.listed_integers(),

        "LIST | Each integer in g will be positive, and they will be at most 9."
        means "1 <= ints(g[i])[j] <= 9"
        ["they" (c: context)] => c.listed_integers(),
    }

    /// A field, with at least one detail of how it is written.
    numeral -> Property {
        "FIELDS | A will be an integer with no leading zeros." means "no_leading_zeros(A)"
        [(p: kind_of_numeral) (q: numeral_detail)] => both(p, q),

        "FIELDS | A will be between 1 and 9, with no leading zeros."
        means "1 <= A[i] <= 9; no_leading_zeros(A)"
        [(p: range) (q: numeral_detail)] => both(p, q),

        "FIELDS | A will be an integer between 1 and 9, with no leading zeros."
        means "1 <= A[i] <= 9; no_leading_zeros(A)"
        [(p: numeral) "and?" (q: numeral_detail)] => both(p, q),
    }

    kind_of_numeral -> Property {
        "FIELDS | A and B will be integers with no leading zeros."
        means "no_leading_zeros(A); no_leading_zeros(B)"
        ["a? integer|number"] => it(|a| a.is(Scalar::Long).then_some(Formula::TRUE)),

        "FIELDS | A will be a positive integer with no leading zeros."
        means "A[i] >= 1; no_leading_zeros(A)"
        ["a?" (p: adjective) "integer|number"] => Some(p),

        r#"Each element of g will be formatted as "HH:MM". | HH and MM will be two digit integers."#
        means "anything"
        ["a?" (n: literal) "-? digit integer|number"] => it(move |a| a.has_width(&n)),

        r#"Each element of g will be formatted as "HH:MM". | HH will be a zero-padded integer between 1 and 12."#
        means "1 <= HH[i] <= 12"
        ["a? zero - padded integer|number"] => it(Noun::is_padded),
    }

    numeral_detail -> Property {
        "FIELDS | A will be an integer without leading zeros between 1 and 9."
        means "1 <= A[i] <= 9; no_leading_zeros(A)"
        [(n: range)] => Some(n),

        "FIELDS | A will be an integer, with no extra leading zeroes." means "no_leading_zeros(A)"
        ["formatted|written? with_no|without any? extra|unnecessary|extraneous? leading zeros"]
            => it(Noun::is_unpadded),

        "FIELDS | A will be an integer between 1 and 9 (without leading zeros)."
        means "1 <= A[i] <= 9; no_leading_zeros(A)"
        ["(" (p: numeral_detail) ")"] => Some(p),

        "FIELDS | A will be an integer between 1 and 9, all without leading zeros."
        means "1 <= A[i] <= 9; no_leading_zeros(A)"
        ["each with_no|without any? extra|unnecessary? leading zeros"] => it(Noun::is_unpadded),
    }
}

fn both(one: Property, other: Property) -> Option<Property> {
    it(move |noun| all([one(noun), other(noun)]))
}

fn counted_by(amount: Property, items: Property) -> Option<Property> {
    both(it(move |list| amount(&list.length()?))?, items)
}

fn fields_differ(fields: &[Noun]) -> Option<Formula> {
    let [one, other] = fields else { return None };
    one.compare(Unequal, other).filter(|_| one.is_named_field() && other.is_named_field())
}
