/// The braces, quoted strings and numbers of a text.
#[derive(Clone)]
struct Literals<'a>(&'a str);

impl<'a> Literals<'a> {
    fn after_id(text: &'a str, id: &str) -> Self {
        let mut rest = Literals(text);
        if rest.next() == Some(id) {
            rest
        } else {
            Literals(text)
        }
    }

    fn next(&mut self) -> Option<&'a str> {
        let is_gap = |c: char| c.is_whitespace() || c == ',';
        let text = self.0.trim_start_matches(is_gap);
        let length = match text.chars().next()? {
            '{' | '}' => Some(1),
            '"' => text[1..].find('"').map(|inside| inside + 2),
            _ => text.find(|c| is_gap(c) || c == '{' || c == '}'),
        };
        let token;
        (token, self.0) = text.split_at(length.unwrap_or(text.len()));
        Some(token)
    }
}

/// No argument of this problem can hold a quote or a backslash, so nothing is escaped.
fn scalar<T: std::str::FromStr>(input: &mut Literals, name: &str) -> T {
    let token = input.next().unwrap_or_else(|| refuse(&format!("`{name}`: the input ends early")));
    let quoted = token.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    // Only a `String` can be read from nothing.
    let text = if "".parse::<T>().is_ok() { quoted } else { Some(token) };
    let value = text.and_then(|text| text.parse().ok());
    value.unwrap_or_else(|| refuse(&format!("`{name}`: cannot read {:?}", format!("{token:.30}"))))
}
