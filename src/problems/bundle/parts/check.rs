/// Called as `check INPUT ANSWER FEEDBACK_DIR < OUTPUT`. Exits 42 for right, and 43 for wrong.
fn judge(none: &str, verify: impl FnOnce(&str) -> Result<(), String>) -> ! {
    let mut bytes = Vec::new();
    std::io::Read::read_to_end(&mut std::io::stdin(), &mut bytes).expect("cannot read OUTPUT");
    let output = String::from_utf8_lossy(&bytes);
    let verdict = match output.trim_end() {
        line if line.contains('\n') => Err("expected nothing after the answer".to_string()),
        line => witness::check(line, none, verify, || file(2).trim_end().to_string()),
    };
    let Err(reason) = verdict else { std::process::exit(42) };
    let feedback = std::path::PathBuf::from(std::env::args_os().nth(3).unwrap_or_default());
    std::fs::write(feedback.join("judgemessage.txt"), reason + "\n").expect("cannot write why");
    std::process::exit(43)
}

fn file(argument: usize) -> String {
    let path = std::env::args_os().nth(argument).unwrap_or_default();
    std::fs::read_to_string(path).unwrap_or_else(|error| refuse(&error.to_string()))
}
