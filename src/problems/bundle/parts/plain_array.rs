fn array<T: std::str::FromStr>(input: &mut std::str::SplitWhitespace, name: &str) -> Vec<T> {
    // The count may be wrong, so it reserves no memory.
    let mut items = Vec::new();
    for _ in 0..scalar::<usize>(input, name) {
        items.push(scalar(input, name));
    }
    items
}
