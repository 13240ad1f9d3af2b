//! A class. One JVM serves many cases if the class can keep nothing outside of itself.

mod purity;

use super::lexer::{self, Token};
use super::{Build, Built, Executable, Language, Shape, names};
use crate::process::{Launch, Mode, Resources};
use crate::value::{Scalar, Signature, Type, Value};
use anyhow::Result;
use std::time::Duration;

pub const LANGUAGE: Language = Language {
    extensions: &["java"],
    starter,
    shape: |_, _| Shape::Method,
    build,
    bundle,
    hints: &[],
};

/// For a stack that is deep at the time limit to overflow.
const GRACE: Duration = Duration::from_secs(8);

const RESERVED: &str = "abstract assert boolean break byte case catch char class const continue default do double \
    else enum extends false final finally float for goto if implements import instanceof int interface long \
    native new null package private protected public return short static strictfp super switch synchronized \
    this throw throws transient true try void volatile while";

fn starter(signature: &Signature, placeholder: &Value) -> String {
    let parameters =
        names::parameters(signature, RESERVED, str::to_string, |name, ty| format!("{ty} {name}"));
    let Signature { class, method, returns, .. } = signature;
    let new = if returns.is_array { format!("new {returns} ") } else { String::new() };
    format!(
        "import java.util.*;\n\nclass {class} {{\n    public {returns} {method}({parameters}) {{\n        \
         return {new}{placeholder};\n    }}\n}}\n"
    )
}

fn build(build: &mut Build) -> Result<Built> {
    let (source, limits) = (&build.source.text, build.limits);
    let tokens = lexer::tokens(source);
    // The call joins the solution's package, to see a class that is not public.
    let package: String = package(&tokens).iter().skip(1).map(|token| token.text).collect();
    let declaration =
        if package.is_empty() { String::new() } else { format!("package {package}\n") };
    let call = build.write("TcrunCall.java", declaration + &call(build))?;
    let driver = build.write("TcrunDriver.java", build.fill(include_str!("Driver.java"), &[]))?;
    let copy = build.write_copy(
        &format!("{}.java", public_type(&tokens).unwrap_or(&build.signature.class)),
        source,
    )?;

    let classes = build.path("classes");
    std::fs::create_dir(&classes)?;
    let options = [
        "javac",
        "-J-XX:TieredStopAtLevel=1",
        "-J-XX:-UsePerfData",
        "-proc:none",
        "-encoding",
        "UTF-8",
        "-cp",
        ".",
        "-d",
    ];
    let compiler =
        Launch::new(options).args([&classes, &copy, &call, &driver]).mode(Mode::Confined);
    let said = build.run(&compiler, "Java solutions need a JDK")?;
    if !said.is_ok {
        return Ok(Built::Failed(said.log));
    }
    let is_pure = purity::is_pure(&classes)?;
    // Without -UsePerfData, a JVM that is killed leaves a file in the system's temporary folder.
    // With reserved pages, it would walk every frame of a stack that overflows.
    let java = Launch::new([
        "java",
        "-XX:-UsePerfData",
        "-XX:StackReservedPages=0",
        "-XX:-OmitStackTraceInFastThrow",
    ])
    .arg(if build.is_debug { "-ea".to_string() } else { format!("-Xmx{}", limits.memory_bytes) })
    .arg("-cp")
    .arg(&classes)
    .arg("TcrunDriver")
    .args([
        package.replace(';', ".") + "TcrunCall",
        limits.time.as_millis().to_string(),
        is_pure.to_string(),
    ])
    .mode(if is_pure { Mode::Server } else { Mode::Driver });
    // Java holds its own heap to the memory limit, and needs room for a stack and for itself.
    let allowance = Resources { time: GRACE, memory_bytes: limits.memory_bytes + (1 << 30) };
    Ok(Built::Ready(Executable { allowance, ..Executable::new(java) }))
}

/// `Main` comes first, for `java Main.java`, and is the only public class.
fn bundle(build: &mut Build) -> Result<String> {
    const PLACE: &str = "\0";
    let source = &build.source.text;
    let tokens = lexer::tokens(source);
    let declared = package(&tokens).len();
    let first_type = tokens.iter().position(|token| token.text == "{").unwrap_or(0);
    let last_import = tokens[..first_type]
        .iter()
        .rposition(|token| token.text == ";")
        .filter(|&end| end >= declared);
    let source =
        lexer::replaced(&source.replace(PLACE, " "), &tokens, |index| match tokens[index] {
            _ if index < declared => Some(""),
            _ if Some(index) == last_import => Some(";\0"),
            Token { text: "public", depth: 0, .. } => Some(""),
            Token { text: "Main", .. } => Some("TcrunUnusedMain"),
            _ => None,
        });
    let (imports, types) = source.split_once(PLACE).unwrap_or(("", &source));
    let class = if build.signature.class == "Main" { "new TcrunUnusedMain" } else { "new Main" };
    let (main, call) = (
        build.fill(include_str!("Main.java"), &[]),
        call(build).replace("new Main(", &format!("{class}(")),
    );
    let bundle = format!("{imports}\n\n{main}\n{types}\n{call}");
    // A judge's compiler may not take the file for UTF-8.
    let escape = |unit| {
        u8::try_from(unit)
            .ok()
            .filter(u8::is_ascii)
            .map_or(format!("\\u{unit:04x}"), |byte| char::from(byte).into())
    };
    Ok(bundle.trim_start().encode_utf16().map(escape).collect())
}

fn call(build: &Build) -> String {
    let returns = build.signature.returns;
    let fields = [
        ("$READ_ARGUMENTS", &build.reads("\n        ", read)[..]),
        ("$RETURNS", &returns.to_string()),
        ("$ITEM", &returns.scalar.single().to_string()),
    ];
    build.fill(include_str!("Call.java"), &fields)
}

fn read(index: usize, ty: Type) -> String {
    let scalar = match ty.scalar {
        Scalar::Int => "java.lang.Integer.parseInt(in.next())",
        Scalar::Long => "java.lang.Long.parseLong(in.next())",
        Scalar::Double => "java.lang.Double.parseDouble(in.next())",
        Scalar::Char => "in.next().charAt(0)",
        Scalar::String => "in.next()",
    };
    if !ty.is_array {
        return format!("{ty} a{index} = {scalar};");
    }
    format!(
        "{ty} a{index} = new {}[java.lang.Integer.parseInt(in.next())];\n        \
         for (int i = 0; i < a{index}.length; i++) a{index}[i] = {scalar};",
        ty.scalar.single()
    )
}

/// The tokens from `package` to its semicolon, if there are any.
fn package<'a>(tokens: &'a [Token<'a>]) -> &'a [Token<'a>] {
    let declaration = tokens.split_inclusive(|token| token.text == ";").next();
    declaration.filter(|declaration| declaration[0].text == "package").unwrap_or_default()
}

/// javac demands that the file be named for this type.
fn public_type<'a>(tokens: &[Token<'a>]) -> Option<&'a str> {
    let words = tokens.iter().filter(|token| token.depth == 0).map(|token| token.text);
    let is_kind = |word: &&str| ["class", "interface", "enum", "record"].contains(word);
    words.skip_while(|&word| word != "public").skip_while(|word| !is_kind(word)).nth(1)
}
