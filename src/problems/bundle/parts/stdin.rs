fn read_stdin() -> String {
    match std::io::read_to_string(std::io::stdin()) {
        Ok(text) => text.replace('\u{feff}', ""),
        Err(error) => refuse(&format!("cannot read stdin: {error}")),
    }
}
