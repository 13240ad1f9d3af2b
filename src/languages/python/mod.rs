//! A class, for Python 2.7 or 3. One interpreter starts, and forks a copy of itself for each case.

use super::build::words_of;
use super::{Build, Built, Language, OUT_OF_MEMORY, Shape, Source, names};
use crate::process::{Launch, Mode};
use crate::text::is_among;
use crate::value::{Signature, Value};
use anyhow::Result;

pub const LANGUAGE: Language = Language {
    extensions: &["py"],
    starter,
    shape: |_, _| Shape::Method,
    build,
    bundle,
    hints: &[(
        &[
            "Missing parentheses in call to",
            "exception types must be",
            "leading zeros in",
            "invalid decimal literal",
            "TabError",
            "parameters cannot be parenthesized",
            "name 'xrange'",
            "name 'raw_input'",
            "name 'long'",
            "name 'reduce'",
            "name 'cmp'",
            "name 'unicode'",
            "name 'unichr'",
            "name 'basestring'",
            "'has_key'",
            "'iteritems'",
            "'itervalues'",
            "'iterkeys'",
            "'maxint'",
            "'izip'",
            "'imap'",
            "named 'Queue'",
            "named 'sets'",
            "'map' object",
            "'filter' object",
            "'zip' object",
            "'range' object",
            "of type 'map'",
            "of type 'filter'",
            "'float' object cannot be interpreted",
            "or slices, not float",
        ],
        "This may be Python 2, which the arena ran. If so, set PYTHON, as in `PYTHON=python2.7`.",
    )],
};

const RESERVED: &str = "False None True and as assert async await break class continue def del elif else except \
    exec finally for from global if import in is lambda nonlocal not or pass print raise return self try while with yield";

fn starter(signature: &Signature, placeholder: &Value) -> String {
    let parameters =
        names::parameters(signature, RESERVED, str::to_string, |name, _| name.to_string());
    let suffix = if is_among(RESERVED, &signature.method) { "_" } else { "" };
    let (Signature { class, method, .. }, mut answer) = (signature, names::literals(placeholder));
    if signature.returns.is_array {
        answer = format!("[{answer}]");
    }
    format!(
        "class {class}:\n    # {}\n    def {method}{suffix}(self, {parameters}):\n        return {answer}\n",
        types(signature)
    )
}

/// The types alone: a parameter's name is the statement's text.
fn types(signature: &Signature) -> String {
    let types: Vec<_> = signature.params.iter().map(|param| param.ty.to_string()).collect();
    format!("({}) -> {}", types.join(", "), signature.returns)
}

fn build(build: &mut Build) -> Result<Built> {
    let copy = build.write_copy("tcrun_solution.py", bytes(build.source))?;
    build.write("tcrun_call.py", include_str!("tcrun_call.py"))?;
    let driver = build.write("tcrun_driver.py", include_str!("driver.py"))?;
    let mut python = words_of("PYTHON", &["python3"])?;
    let checker = Launch::new(&python).args(["-B", "-W", "ignore"]).args([&driver, &copy]);
    let said =
        build.run(&checker, "Python solutions need python3, or an interpreter named in PYTHON")?;
    // `python3` is often a slow launcher, so cases run on the interpreter that it named.
    if let ("python3", Some(real)) = (&python[0][..], said.log.lines().last()) {
        python[0] = real.to_string();
    }
    python[0] = if python[0].contains('/') {
        std::path::absolute(&python[0])?.display().to_string()
    } else {
        python[0].clone()
    };
    let server = Launch::new(python).arg("-B").args([&driver, &copy, &build.source.folder()?]);
    Ok(said.then(
        server.arg(OUT_OF_MEMORY.to_string()).args(description(build.signature)).mode(Mode::Server),
    ))
}

/// The source is run as a module of its own, so that its `__main__` block stays idle.
fn bundle(build: &mut Build) -> Result<String> {
    let mut source = String::new();
    for &byte in bytes(build.source) {
        match byte {
            b'\\' => source += "\\\\",
            b'"' if source.ends_with('"') => source += "\\\"",
            b'\n' | b' '..=b'~' => source.push(byte.into()),
            _ => source += &format!("\\x{byte:02x}"),
        }
    }
    let (call, main) = (include_str!("tcrun_call.py"), include_str!("bundle.py"));
    let main =
        main.lines().filter(|line| !line.contains("tcrun_call")).collect::<Vec<_>>().join("\n");
    let (description, stack) = (description(build.signature), build.fill("$STACK_BYTES", &[]));
    Ok(format!(
        "SOLUTION = b\"\"\"\\\n{source}\n\"\"\"\n\n{call}\n{main}\n\n\nmain(SOLUTION, {description:?}, {stack})\n"
    ))
}

/// The class, the method, the parameters' types and the return type.
fn description(signature: &Signature) -> Vec<String> {
    let names = [signature.class.clone(), signature.method.clone()];
    names.into_iter().chain(signature.types().map(|ty| ty.to_string())).collect()
}

/// A file that declares its encoding is Python's to decode.
fn bytes(source: &Source) -> &[u8] {
    let declares = |line: &str| {
        line.trim_start().starts_with('#')
            && (line.contains("coding:") || line.contains("coding="))
            && !line.to_lowercase().contains("utf")
    };
    if source.text.lines().take(2).any(declares) { &source.bytes } else { source.text.as_bytes() }
}
