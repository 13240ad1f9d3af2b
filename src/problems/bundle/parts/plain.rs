fn scalar<T: std::str::FromStr>(input: &mut std::str::SplitWhitespace, name: &str) -> T {
    let token = input.next().unwrap_or_else(|| refuse(&format!("`{name}`: the input ends early")));
    token.parse().unwrap_or_else(|_| refuse(&format!("`{name}`: cannot read `{token:.30}`")))
}
