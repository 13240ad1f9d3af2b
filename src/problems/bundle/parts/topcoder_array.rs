fn array<T: std::str::FromStr>(input: &mut Literals, name: &str) -> Vec<T> {
    if input.next() != Some("{") {
        refuse(&format!("`{name}`: expected an array in braces"));
    }
    let mut items = Vec::new();
    while input.clone().next() != Some("}") {
        items.push(scalar(input, name));
    }
    input.next();
    items
}
