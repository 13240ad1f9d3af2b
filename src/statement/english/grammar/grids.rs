//! An array of strings as a grid: its shape, its border and its diagonal.

use super::*;

grammar! {
    grid_statement -> Formula {
        "g will be symmetric." means "len(g[i]) = len(g); g[i][j] = g[j][i]"
        [(grids: things) "each|both? be symmetric|symmetrical|a_symmetric_matrix"]
            => all(grids.iter().map(Noun::is_symmetric)),

        "g will be square." means "len(g[i]) = len(g)"
        [(grid: name) "be square|a_square|a_square_matrix|a_square_grid"]
            => rows(&grid)?.length()?.compare(Equal, &grid.length()?),

        "g will be rectangular." means "len(g[i]) = len(g[0])"
        [(grid: name) "be rectangular"] => are_equal(&[rows(&grid)?.length()?]),

        "The main diagonal of g will contain only 'N'." means "g[i][i] = 'N'"
        [(cells: region) "contain_only|only_contain|consist_only_of|consist_entirely_of" (set: alphabet)]
            => all(cells.iter().map(|cell| cell.is_in(&set))),

        "All characters on the border of g will be '#'."
        means "g[0][i] = '#'; g[len(g)-1][i] = '#'; g[i][0] = '#'; g[i][len(g[i])-1] = '#'"
        ["each? character|cell on|in|of" (cells: region) "be" (set: alphabet)]
            => all(cells.iter().map(|cell| cell.is_in(&set))),

        "g will be surrounded by '#'."
        means "g[0][i] = '#'; g[len(g)-1][i] = '#'; g[i][0] = '#'; g[i][len(g[i])-1] = '#'"
        [(grid: name) "be surrounded by" (set: alphabet)]
            => all(border(&grid)?.iter().map(|cell| cell.is_in(&set))),

        "The top left corner of g will be '.'." means "g[0][0] = '.'"
        ["top|upper -? left corner|cell|character of|in" (grid: name) "be" (set: alphabet)]
            => rows(&grid)?.first().item(&Noun::number(0))?.is_in(&set),

        "The bottom right corner of g will be '.'." means "g[len(g)-1][len(g[len(g)-1])-1] = '.'"
        ["bottom|less -? right corner|cell|character of|in" (grid: name) "be" (set: alphabet)]
            => grid.array()?.last()?.string()?.last()?.is_in(&set),
    }

    /// Some of the cells of a grid.
    region -> Vec<Noun> {
        "The diagonal of g will contain only 'N'." means "g[i][i] = 'N'"
        ["main? diagonal of" (grid: name)] => Some(vec![rows(&grid)?.item(&Noun::index(0))?]),

        "The border of g will contain only '#'."
        means "g[0][i] = '#'; g[len(g)-1][i] = '#'; g[i][0] = '#'; g[i][len(g[i])-1] = '#'"
        ["border|boundary of" (grid: name)] => border(&grid),

        "The first column of g will contain only '#'." means "g[i][0] = '#'"
        [(i: ordinal) "column of|in" (grid: name)] => Some(vec![rows(&grid)?.item(&i)?]),

        "The last column of g will contain only '#'." means "g[i][len(g[i])-1] = '#'"
        ["last column of|in" (grid: name)] => Some(vec![rows(&grid)?.last()?]),
    }
}

fn rows(grid: &Noun) -> Option<Noun> {
    grid.array()?.items()?.string().cloned()
}

fn border(grid: &Noun) -> Option<Vec<Noun>> {
    let row = rows(grid)?;
    Some(vec![
        row.first().items()?,
        grid.last()?.items()?,
        row.item(&Noun::number(0))?,
        row.last()?,
    ])
}
